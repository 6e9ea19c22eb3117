#include <time.h>

#include "base/clock.h"
#include "support/check.h"
#include "support/random.h"

Test(clock, writes_times)
{
    EXPECT_TEXT(wa_time_rfc3339(0).text, "1970-01-01T00:00:00.000Z");
    EXPECT_TEXT(wa_time_rfc3339(1234567890007).text, "2009-02-13T23:31:30.007Z");
    EXPECT_TEXT(wa_time_rfc3339(-1).text, "1970-01-01T00:00:00.000Z");
    EXPECT_TEXT(wa_time_rfc3339(INT64_MAX).text, "9999-12-31T23:59:59.999Z");
    EXPECT_TEXT(wa_time_digits(1234567890007).text, "20090213233130007");
}

Test(clock, now_is_in_milliseconds)
{
    /* time() may lag the finer clock by a tick. */
    int64_t before = time(NULL), now = wa_now() / 1000, after = time(NULL) + 1;
    cr_expect(before <= now && now <= after);
}

Test(clock, text_names_a_period)
{
    static const char *const cases[][3] = {
        {"1970", "19700101000000000", "19701231235959999"},
        {"2024-02", "20240201000000000", "20240229235959999"},
        {" 2026-12-31 ", "20261231000000000", "20261231235959999"},
        {"2026031409", "20260314090000000", "20260314095959999"},
        {"2026-03-14 09:30", "20260314093000000", "20260314093059999"},
        {"2026-03-14t09:30:05z", "20260314093005000", "20260314093005999"},
        {"2026-03-14T09:30:05.5Z", "20260314093005500", "20260314093005599"},
        {"2026-03-14T09:30:05.123999Z", "20260314093005123", "20260314093005123"},
        {"2026-03-14T00:30+03:00", "20260313213000000", "20260313213059999"},
        {"2026-03-14T09:30-0130", "20260314110000000", "20260314110059999"},
        {"2026-03-14T09+01", "20260314080000000", "20260314085959999"},
        {"2016-12-31T23:59:60Z", "20161231235959000", "20161231235959999"},
        {"9999", "99990101000000000", "99991231235959999"},
    };
    for (size_t i = 0; i < WA_COUNT(cases); i++) {
        webarc_time first, last;
        MUST(webarc_time_parse(&first, &last, cases[i][0]));
        EXPECT_TEXT(wa_time_digits(first).text, cases[i][1]);
        EXPECT_TEXT(wa_time_digits(last).text, cases[i][2]);
    }
}

Test(clock, refuses_what_is_no_time)
{
    static const char *const cases[] = {
        "",
        "today",
        "26",
        "1969",
        "2026-13",
        "2026-00",
        "2026-02-29",
        "2026-03-",
        "2026-03-14Z",
        "202603141",
        "202603140930051",
        "2026-03-14T24",
        "2026-03-14T09:60",
        "2026-03-14T09:30:60",
        "2026-03-14T09:30.5",
        "2026-03-14T09:30:05.",
        "2026-03-14T09:30:05.Z",
        "2026-03-14T09:30+03:",
        "2026-03-14T09:30+24",
        "2026-03-14T09:30+03:60",
        "1970-01-01T00:00+00:01",
        "9999-12-31T23:59-00:01",
    };
    for (size_t i = 0; i < WA_COUNT(cases); i++)
        EXPECT_FAILURE(webarc_time_parse(NULL, NULL, cases[i]), WEBARC_ERR_INVALID, cases[i]);
    EXPECT_FAILURE(webarc_time_parse(NULL, NULL, NULL), WEBARC_ERR_INVALID, "`text` is NULL");
}

Test(clock, each_start_of_a_written_time_names_a_period_around_it)
{
    static const size_t lengths[] = {24, 22, 21, 19, 16, 13, 10, 7, 4};
    rng random = {1};
    for (int round = 0; round < 1000; round++) {
        webarc_time time = (int64_t)rng_below(&random, 2932896) * 86400000, first, last;
        time += rng_below(&random, 86400000);
        wa_time_text written = wa_time_rfc3339(time);
        for (size_t i = 0; i < WA_COUNT(lengths); i++) {
            written.text[lengths[i]] = '\0';
            MUST(webarc_time_parse(&first, &last, written.text));
            cr_assert(first <= time && time <= last && (i > 0 || first == last), "%s",
                      written.text);
        }
    }
}
