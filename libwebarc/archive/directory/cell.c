#include "archive/directory/cell.h"

#include "archive/directory/field.h"
#include "base/address.h"
#include "base/clock.h"
#include "base/utf8.h"
#include "format/csv.h"
#include "format/words.h"

enum {
    LONGEST_QUOTE = 200
};

static wa_str up_to_any(wa_str text, const char *ends)
{
    size_t length = 0;
    while (length < text.len && !strchr(ends, text.data[length]))
        length++;
    return wa_str_first(text, length);
}

bool wa_cell_is_address(wa_str text)
{
    wa_str word = up_to_any(text, " \t\r\n"), host = up_to_any(word, "/:?#");
    wa_str ending = wa_after_last(host, '.');
    wa_address address;
    if (wa_has_text(word, WA_STR("://")) || wa_str_is_nocase(host, "localhost"))
        return true;
    if (wa_str_ends(host, WA_STR(".")))
        ending = wa_after_last(wa_str_first(host, host.len - 1), '.');
    if (ending.len < 2 || wa_is_digit(ending.data[0]))
        return wa_address_parse(&address, host);
    return ending.data > host.data && word.len == text.len && wa_str_find(host, '@') == host.len;
}

static webarc_status add(webarc_settings *row, wa_setting setting, wa_str value)
{
    WA_BUF(text);
    if (wa_directory_field_is((wa_directory_field)setting, WEBARC_SETTING_OF_SITE) ||
        !wa_str_is(value, WA_EMPTY_SHOWN))
        wa_buf_add(&text, value);
    WA_TRY(wa_buf_status(&text));
    return webarc_settings_add(row, wa_setting_table[setting].info.name, wa_buf_text(&text));
}

static bool starts_address(wa_str word)
{
    return wa_str_starts_nocase(word, WA_STR("www.")) || wa_has_text(word, WA_STR("://"));
}

/* Takes one address off a line. A space ends it only after a comma or a semicolon, or before what
 * is surely another, since a path may hold spaces. */
static wa_str take_address(wa_str *line)
{
    wa_str all = wa_skip_space(*line), word, ahead;
    for (;;) {
        word = wa_words_next(line);
        ahead = *line;
        wa_str next = wa_words_next(&ahead);
        bool is_listed =
            next.len > 0 && (wa_str_ends(word, WA_STR(",")) || wa_str_ends(word, WA_STR(";")));
        if (next.len == 0 || is_listed || starts_address(next))
            return wa_str_trim(wa_str_first(all, all.len - line->len - is_listed));
    }
}

static webarc_status add_addresses(webarc_settings *row, wa_str line)
{
    for (wa_str rest = line; wa_skip_space(rest).len > 0;) {
        wa_str address = take_address(&rest);
        if (!wa_cell_is_address(address)) {
            WA_BUF(quote);
            wa_utf8_add_line(&quote, line, LONGEST_QUOTE);
            return wa_fail(WEBARC_ERR_INVALID, "\"%s\" is not a URL", wa_buf_text(&quote));
        }
        WA_TRY(add(row, WA_SET_SEED, address));
    }
    return WEBARC_OK;
}

/* Spreadsheets write 3 as 3.0, and in many countries 0.5 as 0,5. 1,500 is left to be refused. */
static void clean_number(wa_buf *value, webarc_setting_type type)
{
    for (char *comma = value->data; (comma = strchr(comma, ',')); comma++)
        if (strspn(comma + 1, "0123456789") != 3)
            *comma = '.';
    size_t point = wa_str_find(wa_buf_str(value), '.');
    size_t zeroes = point < value->len ? strspn(value->data + point + 1, "0") : 0;
    if (type == WEBARC_SETTING_TYPE_NUMBER && zeroes > 0 && zeroes < 3 &&
        point + 1 + zeroes == value->len)
        wa_buf_set_len(value, point);
}

static webarc_status add_single(webarc_settings *row, wa_setting setting, const char *cell)
{
    WA_BUF(value);
    webarc_setting_type type = wa_setting_table[setting].info.type;
    if (strpbrk(cell, "\t\r\n"))
        wa_utf8_add_line(&value, wa_str_of(cell), SIZE_MAX);
    else
        wa_buf_add_text(&value, cell);
    WA_TRY(wa_buf_status(&value));
    if (value.len > 0 && type >= WEBARC_SETTING_TYPE_NUMBER && type <= WEBARC_SETTING_TYPE_RANGE)
        clean_number(&value, type);
    return add(row, setting, wa_buf_str(&value));
}

webarc_status wa_cell_read(webarc_settings *row, wa_setting setting, const char *cell)
{
    cell = wa_csv_unguarded(cell);
    if (!wa_directory_field_is((wa_directory_field)setting, WEBARC_SETTING_REPEATS))
        return add_single(row, setting, cell);
    for (wa_str rest = wa_str_of(cell); rest.len > 0;) {
        wa_str line = up_to_any(rest, "\r\n");
        rest = wa_str_from(rest, line.len + 1);
        line = wa_str_trim(line);
        if (line.len > 0)
            WA_TRY(setting == WA_SET_SEED ? add_addresses(row, line) : add(row, setting, line));
    }
    return WEBARC_OK;
}

webarc_status wa_cell_read_retired(webarc_time *out, const char *cell)
{
    webarc_time last;
    if (wa_words_have(WA_STR("no false 0"), wa_str_of(cell)))
        *out = WEBARC_NONE;
    else if (wa_words_have(WA_STR("yes true 1 x"), wa_str_of(cell)))
        *out = wa_now();
    else if (webarc_time_parse(out, &last, cell) != WEBARC_OK)
        return wa_fail(WEBARC_ERR_INVALID, "retired: write yes, no or a date such as 2026-03-14");
    return WEBARC_OK;
}
