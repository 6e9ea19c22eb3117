#include "base/clock.h"

#include <time.h>

#include "base/argument.h"

#define START_OF_YEAR_10000 INT64_C(253402300800000)

static int64_t read_us(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (int64_t)now.tv_sec * 1000000 + now.tv_nsec / 1000;
}

static _Atomic int64_t shift_ms;

webarc_time wa_now(void)
{
    return read_us(CLOCK_REALTIME) / 1000 + shift_ms;
}

void wa_now_set(webarc_time time)
{
    shift_ms = time - read_us(CLOCK_REALTIME) / 1000;
}

int64_t wa_clock_us(void)
{
    return read_us(CLOCK_MONOTONIC);
}

void wa_nap(int milliseconds)
{
    nanosleep(&(struct timespec){milliseconds / 1000, milliseconds % 1000 * 1000000L}, NULL);
}

/* Fills the zeroes that end before `end`. */
static void write_digits(char *end, int64_t number)
{
    for (; number > 0; number /= 10)
        *--end = (char)('0' + number % 10);
}

/* Each capture needs several, and strftime is slow. */
wa_time_text wa_time_rfc3339(webarc_time time)
{
    wa_time_text out = {"0000-00-00T00:00:00.000Z"};
    struct tm civil = {0};
    time = WA_MIN(WA_MAX(time, 0), START_OF_YEAR_10000 - 1);
    gmtime_r(&(time_t){time / 1000}, &civil);
    write_digits(out.text + strlen("YYYY"), civil.tm_year + 1900);
    write_digits(out.text + strlen("YYYY-MM"), civil.tm_mon + 1);
    write_digits(out.text + strlen("YYYY-MM-DD"), civil.tm_mday);
    write_digits(out.text + strlen("YYYY-MM-DDThh"), civil.tm_hour);
    write_digits(out.text + strlen("YYYY-MM-DDThh:mm"), civil.tm_min);
    write_digits(out.text + strlen("YYYY-MM-DDThh:mm:ss"), civil.tm_sec);
    write_digits(out.text + strlen("YYYY-MM-DDThh:mm:ss.fff"), time % 1000);
    return out;
}

wa_time_text wa_time_date(webarc_time time)
{
    wa_time_text out = wa_time_rfc3339(time);
    out.text[strcspn(out.text, "T")] = '\0';
    return out;
}

wa_time_text wa_time_digits(webarc_time time)
{
    wa_time_text out = wa_time_rfc3339(time);
    char *end = out.text;
    for (const char *c = out.text; *c; c++)
        if (wa_is_digit(*c))
            *end++ = *c;
    *end = '\0';
    return out;
}

enum {
    YEAR,
    MONTH,
    DAY,
    HOUR,
    MINUTE,
    SECOND,
    PARTS
};

static bool take_digits(int *out, wa_str *rest, size_t count)
{
    int64_t value;
    if (rest->len < count || !wa_str_to_int(&value, wa_str_first(*rest, count)))
        return false;
    *out = (int)value;
    *rest = wa_str_from(*rest, count);
    return true;
}

static bool take_one_of(wa_str *rest, const char *characters)
{
    if (rest->len == 0 || !strchr(characters, rest->data[0]))
        return false;
    *rest = wa_str_from(*rest, 1);
    return true;
}

/* Returns how many parts the text gives. */
static int take_parts(int parts[PARTS], wa_str *rest)
{
    static const char *const separators[PARTS] = {"", "-", "-", "Tt ", ":", ":"};
    int given = 0;
    for (wa_str next = *rest; given < PARTS; given++, *rest = next) {
        take_one_of(&next, separators[given]);
        if (!take_digits(&parts[given], &next, given == YEAR ? 4 : 2))
            break;
    }
    /* Times do not count leap seconds, so one reads as the second before it. */
    if (parts[MINUTE] == 59 && parts[SECOND] == 60)
        parts[SECOND] = 59;
    return given;
}

/* Returns the length of the period that it names, in milliseconds, or 0 if there is none. */
static int take_fraction(int *milliseconds, wa_str *rest)
{
    if (rest->len < 2 || !wa_is_digit(rest->data[1]) || !take_one_of(rest, "."))
        return 0;
    int period = 1000;
    for (int digit; take_digits(&digit, rest, 1);) {
        *milliseconds += digit * (period / 10);
        period = WA_MAX(period / 10, 1);
    }
    return period;
}

static bool read_offset(int *seconds, wa_str text)
{
    if (text.len == 0 || wa_str_is_nocase(text, "z"))
        return true;
    int sign = text.data[0] == '-' ? -1 : 1;
    int hours, minutes = 0;
    if (!take_one_of(&text, "+-") || !take_digits(&hours, &text, 2))
        return false;
    if (text.len == sizeof ":00" - 1)
        take_one_of(&text, ":");
    take_digits(&minutes, &text, 2);
    *seconds = sign * (hours * 60 + minutes) * 60;
    return text.len == 0 && hours < 24 && minutes < 60;
}

/* False if a part was out of range, and so was carried into the next. */
static bool to_seconds(int64_t *out, const int parts[PARTS])
{
    struct tm civil = {.tm_year = parts[YEAR] - 1900,
                       .tm_mon = parts[MONTH] - 1,
                       .tm_mday = parts[DAY],
                       .tm_hour = parts[HOUR],
                       .tm_min = parts[MINUTE],
                       .tm_sec = parts[SECOND]};
    *out = timegm(&civil);
    return civil.tm_mon == parts[MONTH] - 1 && civil.tm_mday == parts[DAY] &&
           civil.tm_hour == parts[HOUR] && civil.tm_min == parts[MINUTE];
}

static bool read_period(webarc_time *first, webarc_time *last, wa_str text)
{
    int parts[PARTS] = {0, 1, 1, 0, 0, 0};
    int given = take_parts(parts, &text);
    int fraction = 0, period = 0, offset = 0;
    if (given == PARTS)
        period = take_fraction(&fraction, &text);
    int64_t start, next;
    if (given == 0 || (given <= HOUR && text.len > 0) || !read_offset(&offset, text) ||
        !to_seconds(&start, parts))
        return false;
    parts[given - 1]++;
    to_seconds(&next, parts);
    *first = (start - offset) * 1000 + fraction;
    *last = (period ? *first + period : (next - offset) * 1000) - 1;
    return *first >= 0 && *last < START_OF_YEAR_10000;
}

webarc_status webarc_time_parse(webarc_time *first, webarc_time *last, const char *text)
{
    WA_NEED_TEXT(text);
    webarc_time from, to;
    if (!read_period(&from, &to, wa_str_trim(wa_str_of(text))))
        return wa_fail(WEBARC_ERR_INVALID,
                       "\"%s\" is not a time; write one like 2026-03-14 or 2026-03-14T09:30:00Z",
                       text);
    if (first)
        *first = from;
    if (last)
        *last = to;
    return WEBARC_OK;
}
