#include "format/setting_value.h"

#include <inttypes.h>
#include <unistd.h>

#include "base/address.h"
#include "base/pattern.h"
#include "base/utf8.h"
#include "format/quantity.h"
#include "format/setting_text.h"
#include "format/template.h"
#include "format/url.h"

enum {
    LONGEST_VALUE = 8192,
    LONGEST_QUOTE = 200
};

bool wa_setting_value_numbers(int64_t *low, int64_t *high, wa_setting setting, wa_str value)
{
    webarc_setting_type type = wa_setting_table[setting].info.type;
    if (type == WEBARC_SETTING_TYPE_RANGE)
        return wa_duration_range_parse(low, high, value);
    bool read = (type == WEBARC_SETTING_TYPE_NUMBER && wa_str_to_int(low, value)) ||
                (type == WEBARC_SETTING_TYPE_SIZE && wa_size_parse(low, value)) ||
                (type == WEBARC_SETTING_TYPE_PERCENT && wa_percent_parse(low, value)) ||
                (type == WEBARC_SETTING_TYPE_DURATION && wa_duration_parse(low, value));
    if (read)
        *high = *low;
    return read;
}

static void describe_type(wa_buf *out, const wa_setting_row *row)
{
    webarc_setting_type type = row->info.type;
    if (type == WEBARC_SETTING_TYPE_NUMBER && row->max < INT32_MAX)
        wa_buf_printf(out, "a whole number from %" PRId64 " to %" PRId64, row->min, row->max);
    else if (type == WEBARC_SETTING_TYPE_NUMBER)
        wa_buf_printf(out, "a whole number from %" PRId64 " up", row->min);
    else if (type == WEBARC_SETTING_TYPE_SIZE)
        wa_buf_printf(out, "a size such as 500K or 2G, of %" PRId64 " or more", row->min);
    else if (type == WEBARC_SETTING_TYPE_DURATION)
        wa_buf_printf(out, "seconds such as 30 or 0.5, from %" PRId64 "ms to %" PRId64 "s",
                      row->min, row->max / 1000);
    else if (type == WEBARC_SETTING_TYPE_RANGE)
        wa_buf_printf(out, "seconds such as 0.5, or a range such as 0.3..1, up to %" PRId64,
                      row->max / 1000);
    else if (type == WEBARC_SETTING_TYPE_PERCENT)
        wa_buf_add_text(out, "a percentage from 0 to 100, such as 20 or 2.5");
    else if (type == WEBARC_SETTING_TYPE_ADDRESS)
        wa_buf_add_text(out, "an IP address such as 127.0.0.1, or a range such as 10.0.0.0/8");
    else if (type != WEBARC_SETTING_TYPE_CHOICE)
        wa_buf_add_text(out, "some text");
}

static webarc_status refuse(const wa_setting_row *row, wa_str value)
{
    WA_BUF(allowed);
    describe_type(&allowed, row);
    for (const char *const *word = row->info.words; *word; word++)
        wa_buf_printf(&allowed, "%s\"%s\"", !allowed.len ? "" : word[1] ? ", " : " or ", *word);
    WA_TRY(wa_buf_status(&allowed));
    wa_str quote = wa_str_first(value, LONGEST_QUOTE);
    return wa_fail(WEBARC_ERR_INVALID, "\"%.*s\" is not %s", WA_STR_ARG(quote), allowed.data);
}

static webarc_status check_line(wa_str value)
{
    if (value.len > LONGEST_VALUE)
        return wa_fail(WEBARC_ERR_INVALID, "the value is longer than %d bytes", LONGEST_VALUE);
    for (size_t i = 0; i < value.len; i++)
        if ((unsigned char)value.data[i] < ' ' || value.data[i] == 0x7F)
            return wa_fail(WEBARC_ERR_INVALID, "the value has a line break or a control character");
    return WEBARC_OK;
}

static webarc_status check_pattern(const char *source)
{
    wa_pattern *pattern;
    WA_TRY(wa_pattern_new(&pattern, source));
    wa_pattern_free(pattern);
    return WEBARC_OK;
}

static webarc_status make_absolute(wa_buf *path)
{
    if (path->data[0] == '/')
        return WEBARC_OK;
    /* Links are not resolved: one that is pointed at a newer file should go on working. */
    WA_AUTO(wa_free_p) char *folder = getcwd(NULL, 0);
    if (!folder)
        return wa_fail_errno("cannot find the current folder");
    if (!wa_utf8_is_valid(wa_str_of(folder)))
        return wa_fail(WEBARC_ERR_INVALID, "the path %s is not UTF-8", folder);
    WA_AUTO(wa_buf_free) wa_buf relative = *path;
    *path = (wa_buf){0};
    wa_buf_printf(path, "%s/%s", folder, relative.data);
    return wa_buf_status(path);
}

static webarc_status normalize_seed(wa_buf *seed)
{
    WA_URL(url);
    webarc_status status = wa_url_parse_typed(&url, wa_buf_str(seed));
    WA_TRY(status == WEBARC_ERR_UNSUPPORTED ? WEBARC_ERR_INVALID : status);
    if (wa_url_has_credentials(&url))
        return wa_fail(WEBARC_ERR_INVALID, "a URL with a user name or password cannot be "
                                           "harvested, since it would be kept for all to read; see "
                                           "the setting login");
    wa_url_normalize(&url);
    wa_buf_clear(seed);
    wa_buf_add(seed, wa_buf_str(&url.href));
    return wa_buf_status(seed);
}

static webarc_status clean_by_type(wa_buf *value, wa_setting setting)
{
    const wa_setting_row *row = &wa_setting_table[setting];
    wa_str text = wa_buf_str(value);
    wa_address_range range;
    int64_t low, high;
    switch (row->info.type) {
    case WEBARC_SETTING_TYPE_TEXT:
        return wa_setting_text_clean(value, setting);
    case WEBARC_SETTING_TYPE_PATTERN:
        WA_TRY(check_pattern(value->data));
        return wa_setting_text_clean(value, setting);
    case WEBARC_SETTING_TYPE_PATH:
        return make_absolute(value);
    case WEBARC_SETTING_TYPE_URL:
        if (setting == WA_SET_SERIAL_PATTERN && !wa_template_is_numbered(text))
            return wa_fail(WEBARC_ERR_INVALID, "it needs {year}, {volume} or {n} in it");
        return wa_template_clean(value, normalize_seed);
    case WEBARC_SETTING_TYPE_ADDRESS:
        return wa_address_range_parse(&range, text) ? WEBARC_OK : refuse(row, text);
    default:
        if (!wa_setting_value_numbers(&low, &high, setting, text))
            return refuse(row, text);
        return low >= row->min && high <= row->max ? WEBARC_OK : refuse(row, text);
    }
}

static webarc_status clean(wa_buf *out, wa_setting setting, wa_str value)
{
    const wa_setting_row *row = &wa_setting_table[setting];
    wa_buf_clear(out);
    if (value.len == 0)
        return row->info.default_value ? refuse(row, value) : WEBARC_OK;
    WA_TRY(check_line(value));
    for (const char *const *word = row->info.words; *word; word++) {
        if (wa_str_is_nocase(value, *word)) {
            wa_buf_add_text(out, *word);
            return wa_buf_status(out);
        }
    }
    wa_buf_add(out, value);
    WA_TRY(wa_buf_status(out));
    WA_TRY(clean_by_type(out, setting));
    /* Escapes make a URL longer, and what is kept must be accepted when it is read back. */
    return check_line(wa_buf_str(out));
}

webarc_status wa_setting_value_clean(wa_buf *out, wa_setting setting, wa_str value)
{
    const webarc_setting_info *info = &wa_setting_table[setting].info;
    /* In a pattern, a space means something. */
    if (info->type != WEBARC_SETTING_TYPE_PATTERN)
        value = wa_str_trim(value);
    return wa_context(clean(out, setting, value), "%s", info->name);
}
