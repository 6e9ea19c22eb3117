#include "store/fixture.h"

#define TWOS "0202020202020202020202020202020202020202020202020202020202020202"

typedef struct {
    webarc_field field;
    webarc_operator op;
    const char *value, *expected;
} condition;

static void set_up(void)
{
    store_set_up();
    add_sample_rows();
}

TestSuite(query, .init = set_up, .fini = store_tear_down);

static webarc_query *query_for(webarc_field field)
{
    return query_of(field >= WEBARC_CAPTURE_ID ? WEBARC_KIND_CAPTURE : WEBARC_KIND_SNAPSHOT);
}

static const char *list_samples(const webarc_query *query, webarc_field field)
{
    return list_field(cursor_of(query),
                      field >= WEBARC_CAPTURE_ID ? WEBARC_CAPTURE_SIZE : WEBARC_SNAPSHOT_NUMBER);
}

static void expect_selected(const condition *cases, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        webarc_query *query = query_for(cases[i].field);
        MUST(webarc_query_where_text(query, cases[i].field, cases[i].op, cases[i].value));
        const char *selected = list_samples(query, cases[i].field);
        cr_expect_str_eq(selected, cases[i].expected, "case %zu gave %s", i, selected);
    }
}

Test(query, reads_text_as_the_type_of_the_field)
{
    static const condition cases[] = {
        {WEBARC_SNAPSHOT_NUMBER, WEBARC_EQ, "2", "2|"},
        {WEBARC_SNAPSHOT_NUMBER, WEBARC_NE, "2", "1|3|"},
        {WEBARC_SNAPSHOT_NUMBER, WEBARC_LT, "2", "1|"},
        {WEBARC_SNAPSHOT_NUMBER, WEBARC_LE, "2", "1|2|"},
        {WEBARC_SNAPSHOT_NUMBER, WEBARC_GT, "2", "3|"},
        {WEBARC_SNAPSHOT_NUMBER, WEBARC_GE, "2", "2|3|"},
        {WEBARC_SNAPSHOT_BYTES, WEBARC_EQ, "2K", "1|"},
        {WEBARC_SNAPSHOT_CHANGED_PERCENT, WEBARC_EQ, "12.5", "1|"},
        {WEBARC_SNAPSHOT_STATE, WEBARC_EQ, "Partial", "2|"},
        {WEBARC_SNAPSHOT_CURRENT, WEBARC_EQ, "yes", "1|"},
        {WEBARC_SNAPSHOT_CURRENT, WEBARC_EQ, "false", "2|3|"},
        {WEBARC_CAPTURE_DIGEST, WEBARC_EQ, "sha256:" TWOS, "2|"},
    };
    expect_selected(cases, WA_COUNT(cases));
}

Test(query, a_time_is_a_period)
{
    static const condition cases[] = {
        {WEBARC_SNAPSHOT_STARTED, WEBARC_EQ, "1970-01-01", "1|2|"},
        {WEBARC_SNAPSHOT_STARTED, WEBARC_LE, "1970-01-01", "1|2|"},
        {WEBARC_SNAPSHOT_STARTED, WEBARC_GT, "1970-01-01", "3|"},
        {WEBARC_SNAPSHOT_STARTED, WEBARC_LT, "1970-01-02", "1|2|"},
        {WEBARC_SNAPSHOT_STARTED, WEBARC_GE, "1970-01-02", "3|"},
        {WEBARC_SNAPSHOT_ENDED, WEBARC_NE, "1970-01-01", "2|3|"},
    };
    expect_selected(cases, WA_COUNT(cases));
}

Test(query, text_is_compared_byte_by_byte_and_null_is_no_text)
{
    static const condition cases[] = {
        {WEBARC_SNAPSHOT_TITLE, WEBARC_EQ, "other", ""},
        {WEBARC_SNAPSHOT_TITLE, WEBARC_EQ, "' OR ''='", ""},
        {WEBARC_SNAPSHOT_TITLE, WEBARC_STARTS, "100% Ё", "1|"},
        {WEBARC_SNAPSHOT_TITLE, WEBARC_STARTS, "ther", ""},
        {WEBARC_SNAPSHOT_TITLE, WEBARC_CONTAINS, "%", "1|"},
        {WEBARC_SNAPSHOT_TITLE, WEBARC_CONTAINS, "_", ""},
        {WEBARC_SNAPSHOT_TITLE, WEBARC_CONTAINS, "% ё", "1|"},
        {WEBARC_SNAPSHOT_TITLE, WEBARC_CONTAINS, "% е", ""},
        {WEBARC_SNAPSHOT_TITLE, WEBARC_CONTAINS, "oTHER", "2|"},
        {WEBARC_SNAPSHOT_TITLE, WEBARC_CONTAINS, "", "1|2|"},
        {WEBARC_SNAPSHOT_TITLE, WEBARC_STARTS, "", "1|2|"},
        {WEBARC_SNAPSHOT_TITLE, WEBARC_LT, "O", "1|"},
        {WEBARC_SNAPSHOT_TITLE, WEBARC_NE, "Other", "1|3|"},
        {WEBARC_SNAPSHOT_TITLE, WEBARC_EQ, NULL, "3|"},
        {WEBARC_SNAPSHOT_TITLE, WEBARC_NE, NULL, "1|2|"},
    };
    expect_selected(cases, WA_COUNT(cases));
}

Test(query, lists_are_searched_by_item_and_not_as_json)
{
    static const condition cases[] = {
        {WEBARC_SNAPSHOT_SEEDS, WEBARC_CONTAINS, "//b/", "1|"},
        {WEBARC_SNAPSHOT_SEEDS, WEBARC_CONTAINS, "", "1|"},
        {WEBARC_SNAPSHOT_SEEDS, WEBARC_CONTAINS, "[", ""},
        {WEBARC_SNAPSHOT_META, WEBARC_CONTAINS, "a=x\"y", "1|"},
        {WEBARC_SNAPSHOT_META, WEBARC_CONTAINS, "b=2", "1|"},
        {WEBARC_SNAPSHOT_META, WEBARC_CONTAINS, "A=X", "1|"},
        {WEBARC_SNAPSHOT_META, WEBARC_CONTAINS, "b=1", ""},
        {WEBARC_SNAPSHOT_STATUSES, WEBARC_CONTAINS, "404=1", "1|"},
        {WEBARC_SNAPSHOT_STATUSES, WEBARC_CONTAINS, ",", ""},
    };
    expect_selected(cases, WA_COUNT(cases));
}

Test(query, a_url_may_be_typed_and_of_any_length)
{
    const condition cases[] = {
        {WEBARC_CAPTURE_URL, WEBARC_EQ, "Example.org:80#top", "2|"},
        {WEBARC_CAPTURE_URL, WEBARC_EQ, sample_long_url(), "3|"},
        {WEBARC_CAPTURE_URL, WEBARC_NE, sample_long_url(), "1|2|"},
        {WEBARC_CAPTURE_URL, WEBARC_STARTS, sample_long_url(), "3|"},
        {WEBARC_CAPTURE_URL, WEBARC_CONTAINS, "/end", "3|"},
        {WEBARC_CAPTURE_URL, WEBARC_CONTAINS, "#", ""},
    };
    expect_selected(cases, WA_COUNT(cases));
}

Test(query, takes_numbers_as_members_hold_them)
{
    static const struct {
        webarc_field field;
        webarc_operator op;
        int64_t value;
        const char *expected;
    } cases[] = {
        {WEBARC_SNAPSHOT_STATE, WEBARC_EQ, WEBARC_SNAPSHOT_STATE_RUNNING, "3|"},
        {WEBARC_SNAPSHOT_VERDICT, WEBARC_EQ, WEBARC_NONE, "2|3|"},
        {WEBARC_SNAPSHOT_CURRENT, WEBARC_EQ, 1, "1|"},
        {WEBARC_SNAPSHOT_STARTED, WEBARC_LT, 86399999, "1|"},
        {WEBARC_SNAPSHOT_CHANGED_PERCENT, WEBARC_EQ, 3, "2|"},
        {WEBARC_SNAPSHOT_CHANGED_PERCENT, WEBARC_LT, INT64_MAX, "1|2|"},
    };
    for (size_t i = 0; i < WA_COUNT(cases); i++) {
        webarc_query *query = query_for(cases[i].field);
        MUST(webarc_query_where_int(query, cases[i].field, cases[i].op, cases[i].value));
        EXPECT_TEXT(list_samples(query, cases[i].field), cases[i].expected);
    }
}

Test(query, a_refused_condition_leaves_no_trace)
{
    static const condition cases[] = {
        {WEBARC_SITE_NAME, WEBARC_EQ, "a", "not one of a snapshot's"},
        {WEBARC_SNAPSHOT_NUMBER, WEBARC_EQ, "-1", "number: \"-1\" is not a number"},
        {WEBARC_SNAPSHOT_NUMBER, WEBARC_STARTS, "1", "cannot be compared in that way"},
        {WEBARC_SNAPSHOT_NUMBER, WEBARC_LT, NULL, "null can only be equal"},
        {WEBARC_SNAPSHOT_NUMBER, WEBARC_CONTAINS + 1, "1", "`op` is out of range"},
        {WEBARC_SNAPSHOT_STATE, WEBARC_EQ, "done", "is not one of running, paused"},
        {WEBARC_SNAPSHOT_STATE, WEBARC_GT, "paused", "cannot be compared in that way"},
        {WEBARC_SNAPSHOT_STARTED, WEBARC_EQ, "May", "is not a time"},
        {WEBARC_SNAPSHOT_SEEDS, WEBARC_EQ, "a", "only be asked what it contains"},
        {WEBARC_CAPTURE_DIGEST, WEBARC_EQ, TWOS, "\"sha256:\" and 64 digits"},
        {WEBARC_CAPTURE_URL, WEBARC_EQ, "mailto:a@example.org", "url: cannot use"},
    };
    for (size_t i = 0; i < WA_COUNT(cases); i++) {
        webarc_query *query = query_for(cases[i].field);
        EXPECT_FAILURE(webarc_query_where_text(query, cases[i].field, cases[i].op, cases[i].value),
                       WEBARC_ERR_INVALID, cases[i].expected);
        EXPECT_TEXT(list_samples(query, cases[i].field), "1|2|3|");
    }
}

Test(query, refuses_numbers_and_orders_that_do_not_fit)
{
    webarc_query *query = query_of(WEBARC_KIND_SNAPSHOT);
    EXPECT_FAILURE(webarc_query_where_int(query, WEBARC_SNAPSHOT_CURRENT, WEBARC_EQ, 2),
                   WEBARC_ERR_INVALID, "neither 0 nor 1");
    EXPECT_FAILURE(webarc_query_where_int(query, WEBARC_SNAPSHOT_STATE, WEBARC_EQ, 99),
                   WEBARC_ERR_INVALID, "out of range");
    EXPECT_FAILURE(webarc_query_where_int(query, WEBARC_SNAPSHOT_TITLE, WEBARC_EQ, 1),
                   WEBARC_ERR_INVALID, "holds text");
    EXPECT_FAILURE(webarc_query_sort(query, WEBARC_SNAPSHOT_SEEDS, WEBARC_ASCENDING),
                   WEBARC_ERR_INVALID, "cannot be sorted by");
    EXPECT_FAILURE(webarc_query_limit(query, -2), WEBARC_ERR_INVALID, "`count`");
}

Test(query, takes_32_conditions_which_must_all_hold)
{
    webarc_query *query = query_of(WEBARC_KIND_SNAPSHOT);
    MUST(webarc_query_where_text(query, WEBARC_SNAPSHOT_ENDED, WEBARC_NE, "1970-01-01"));
    for (int i = 1; i < 32; i++)
        MUST(webarc_query_where_text(query, WEBARC_SNAPSHOT_STARTED, WEBARC_EQ, "1970-01-01"));
    EXPECT_FAILURE(webarc_query_where_int(query, WEBARC_SNAPSHOT_NUMBER, WEBARC_EQ, 1),
                   WEBARC_ERR_INVALID, "up to 32 conditions");
    EXPECT_TEXT(list_samples(query, WEBARC_SNAPSHOT_NUMBER), "2|");
}

Test(query, sorts_null_first_and_equals_as_stored)
{
    static const struct {
        webarc_field field;
        const char *by_order[2];
    } cases[] = {
        {WEBARC_SNAPSHOT_CHANGED_PERCENT, {"3|2|1|", "1|2|3|"}},
        {WEBARC_SNAPSHOT_TITLE, {"3|1|2|", "2|1|3|"}},
        {WEBARC_CAPTURE_MEDIA_TYPE, {"3|1|2|", "2|1|3|"}},
        {WEBARC_CAPTURE_URL, {"2|3|1|", "1|3|2|"}},
    };
    for (size_t i = 0; i < WA_COUNT(cases); i++) {
        for (webarc_order order = WEBARC_ASCENDING; order <= WEBARC_DESCENDING; order++) {
            webarc_query *query = query_for(cases[i].field);
            MUST(webarc_query_sort(query, cases[i].field, order));
            EXPECT_TEXT(list_samples(query, cases[i].field), cases[i].by_order[order]);
        }
    }
}
