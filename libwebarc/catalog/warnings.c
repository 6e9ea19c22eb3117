#include "catalog/warnings.h"

#include "base/argument.h"
#include "catalog/identifier.h"
#include "catalog/keys.h"
#include "catalog/title_likeness.h"
#include "format/calendar.h"

enum {
    LONGEST_QUOTE = 200
};

static void warn(webarc_record *record, const char *noun, const char *value, const char *fault)
{
    wa_buf_printf(&record->warnings, "%cthe %s \"", '\0', noun);
    wa_utf8_add_line(&record->warnings, wa_str_of(value), LONGEST_QUOTE);
    wa_buf_printf(&record->warnings, "\" %s%c", fault, '\0');
}

/* A number of just so many digits, or -1. */
static int take_number(wa_str *rest, size_t digits, int low, int high)
{
    int64_t number;
    if (rest->len < digits || !wa_str_to_int(&number, wa_str_first(*rest, digits)) ||
        number < low || number > high)
        return -1;
    *rest = wa_str_from(*rest, digits);
    return (int)number;
}

static bool take_hours_and_minutes(wa_str *rest)
{
    return take_number(rest, 2, 0, 23) >= 0 && wa_str_take(rest, WA_STR(":")) &&
           take_number(rest, 2, 0, 59) >= 0;
}

static bool is_time_of_day(wa_str rest)
{
    if (!take_hours_and_minutes(&rest) ||
        (wa_str_take(&rest, WA_STR(":")) && take_number(&rest, 2, 0, 60) < 0))
        return false;
    if (wa_str_take(&rest, WA_STR(".")))
        while (take_number(&rest, 1, 0, 9) >= 0)
            continue;
    if (wa_str_take(&rest, WA_STR("+")) || wa_str_take(&rest, WA_STR("-")))
        return take_hours_and_minutes(&rest) && rest.len == 0;
    return rest.len == 0 || wa_str_is(rest, "Z");
}

static bool is_moment(wa_str rest)
{
    int year = take_number(&rest, 4, 1, 9999);
    if (year < 0 || rest.len == 0)
        return year >= 0;
    int month = wa_str_take(&rest, WA_STR("-")) ? take_number(&rest, 2, 1, 12) : -1;
    if (month < 0 || rest.len == 0)
        return month >= 0;
    if (!wa_str_take(&rest, WA_STR("-")) ||
        take_number(&rest, 2, 1, wa_month_length(year, month)) < 0)
        return false;
    return rest.len == 0 || (wa_str_take(&rest, WA_STR("T")) && is_time_of_day(rest));
}

bool wa_is_w3c_date(wa_str text)
{
    wa_str last = text, first = wa_str_cut(&last, '/');
    if (first.len == 0 || last.len == 0)
        return is_moment(first.len > 0 ? first : last);
    return is_moment(first) && is_moment(last) &&
           memcmp(first.data, last.data, WA_MIN(first.len, last.len)) <= 0;
}

/* "1998-2004, 2007-" */
static bool is_list_of_years(wa_str list)
{
    while (list.len > 0) {
        wa_str span = wa_str_trim(wa_str_cut(&list, ','));
        int first = take_number(&span, 4, 1, 9999);
        if ((wa_str_take(&span, WA_STR("-")) || wa_str_take(&span, WA_STR("–"))) && span.len > 0 &&
            take_number(&span, 4, first, 9999) < 0)
            return false;
        if (first < 0 || span.len > 0)
            return false;
    }
    return true;
}

static void check_dates(webarc_record *record)
{
    wa_statements dates = wa_record_element(record, WA_TERM_DATE);
    const char *years = wa_record_first(record, WA_TERM_YEARS);
    for (const webarc_statement *each = dates.at; each < dates.at + dates.count; each++)
        if (!wa_str_is(wa_str_of(each->scheme), "Period") &&
            !wa_is_w3c_date(wa_str_of(each->value)))
            warn(record, "date", each->value,
                 "is not a real one in the form 2026, 2026-03, 2026-03-14 or 2020/2026");
    if (years && !is_list_of_years(wa_str_of(years)))
        warn(record, "years", years, "are not in the form 1998-2004, 2007-");
}

/* A relation or a source may be any text, so there only a number that is called one is checked. */
static webarc_status check_numbers(webarc_record *record, wa_statements statements, bool is_own)
{
    WA_IDENTIFIER(read);
    for (size_t i = 0; i < statements.count; i++) {
        const webarc_statement *each = &statements.at[i];
        WA_TRY(wa_identifier_read(&read, each->value, each->scheme));
        if (read.fault && (is_own || each->scheme || !wa_is_digit(each->value[0])))
            warn(record, wa_identifier_names[read.kind], each->value, read.fault);
        if (is_own && wa_is_archive_path(each->value))
            warn(record, "link", each->value, "is only a path until the store has a public-url");
    }
    return WEBARC_OK;
}

static webarc_status check_alone(webarc_record *record)
{
    if (!wa_record_first(record, WA_TERM_TITLE))
        wa_buf_add(&record->warnings, WA_STR("\0the record has no title\0"));
    check_dates(record);
    WA_TRY(check_numbers(record, wa_record_term(record, WA_TERM_IDENTIFIER), true));
    WA_TRY(check_numbers(record, wa_record_term(record, WA_TERM_SOURCE), false));
    return check_numbers(record, wa_record_element(record, WA_TERM_RELATION), false);
}

static webarc_status check_for_double(webarc_record *record, webarc_store *store, int64_t own_id)
{
    WA_RECORD(copy);
    WA_REFERENT(referent);
    WA_BUF(keys);
    WA_BUF(sentence);
    wa_double other;
    WA_TRY(wa_record_copy(&copy, record));
    webarc_status status = wa_referent_find(&referent, store, copy);
    if (status == WEBARC_ERR_NOT_FOUND || status == WEBARC_ERR_INVALID ||
        status == WEBARC_ERR_DENIED) {
        wa_buf_printf(&record->warnings, "%c%s%c", '\0', webarc_error_message(), '\0');
        return WEBARC_OK;
    }
    WA_TRY(status);
    WA_TRY(wa_keys_add(&keys, copy, &referent));
    status = wa_keys_find_double(&other, &sentence, store->db, &keys, own_id);
    if (status == WEBARC_OK && other.is_named)
        wa_buf_printf(&record->warnings, "%s%c%s%c", other.id, '\0', sentence.data, '\0');
    return wa_end_is_ok(status);
}

static webarc_status check_among_others(webarc_record *record, webarc_store *store)
{
    int64_t own_id = 0;
    WA_TRY(wa_actor_needs(&store->actor, WEBARC_ROLE_CONTRIBUTOR, "compare records"));
    if (record->base)
        WA_TRY(
            wa_end_is_ok(wa_db_int(&own_id, store->db, "SELECT id FROM record WHERE public_id = ?1",
                                   WA_ARGS(wa_text(record->id)))));
    WA_TRY(check_for_double(record, store, own_id));
    return wa_titles_find_similar(&record->warnings, store->db, record, own_id);
}

webarc_status wa_record_warn(webarc_record *record, webarc_store *store)
{
    wa_buf_free(&record->warnings);
    WA_TRY(check_alone(record));
    if (store)
        WA_TRY(check_among_others(record, store));
    return wa_buf_status(&record->warnings);
}

webarc_status webarc_record_check(webarc_record *record, webarc_store *store)
{
    WA_NEED(record);
    return wa_record_warn(record, store);
}

/* A warning has two parts: the id of the record that it is about, and its sentence. */
static const char *part_of_warning(const webarc_record *record, size_t index, bool is_sentence)
{
    wa_str rest = record && !record->warnings.failed ? wa_buf_str(&record->warnings) : WA_STR("");
    for (; index > 0 && rest.len > 0; index--) {
        wa_str_cut(&rest, '\0');
        wa_str_cut(&rest, '\0');
    }
    if (is_sentence)
        wa_str_cut(&rest, '\0');
    return rest.len > 0 && rest.data[0] ? rest.data : NULL;
}

const char *webarc_record_warning_at(const webarc_record *record, size_t index)
{
    return part_of_warning(record, index, true);
}

const char *webarc_record_warning_about(const webarc_record *record, size_t index)
{
    return part_of_warning(record, index, false);
}
