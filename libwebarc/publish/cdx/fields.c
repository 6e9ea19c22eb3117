#include "publish/cdx/fields.h"

#include <inttypes.h>

#include "base/clock.h"
#include "format/surt.h"
#include "format/words.h"

static const char *const names[WA_CDX_FIELD_COUNT][2] = {
    {"urlkey"}, {"timestamp"}, {"url", "original"}, {"mime", "mimetype"}, {"status", "statuscode"},
    {"digest"}, {"length"},    {"offset"},          {"filename"}};

const char *wa_cdx_field_name(wa_cdx_field field)
{
    return names[field][0];
}

webarc_status wa_cdx_field_named(wa_cdx_field *out, wa_str name)
{
    for (*out = 0; *out < WA_CDX_FIELD_COUNT; ++*out)
        if (wa_str_is(name, names[*out][0]) || (names[*out][1] && wa_str_is(name, names[*out][1])))
            return WEBARC_OK;
    return wa_fail(WEBARC_ERR_INVALID, "there is no field \"%.*s\"", WA_STR_ARG(name));
}

webarc_status wa_cdx_value(wa_buf *out, const webarc_capture *capture, wa_cdx_field field)
{
    const char *const texts[WA_CDX_FIELD_COUNT] = {[WA_CDX_URL] = capture->url,
                                                   [WA_CDX_MIME] = capture->media_type,
                                                   [WA_CDX_DIGEST] = capture->digest,
                                                   [WA_CDX_FILENAME] = capture->file};
    int64_t number = field == WA_CDX_STATUS   ? capture->status
                     : field == WA_CDX_LENGTH ? capture->length
                     : field == WA_CDX_OFFSET ? capture->offset
                                              : WEBARC_NONE;
    wa_buf_clear(out);
    if (field == WA_CDX_URLKEY)
        return wa_surt_add(out, wa_str_of(capture->url), WA_SURT_PYWB);
    if (field == WA_CDX_TIMESTAMP)
        wa_buf_printf(out, "%.14s", wa_time_digits(capture->time).text);
    else if (number != WEBARC_NONE)
        wa_buf_printf(out, "%" PRId64, number);
    else
        wa_buf_add_text(out, texts[field]);
    return wa_buf_status(out);
}

webarc_status wa_cdx_filter_parse(wa_cdx_filter *out, wa_str text)
{
    out->is_negated = wa_str_take(&text, WA_STR("!"));
    out->is_exact = wa_str_take(&text, WA_STR("="));
    bool is_pattern = !out->is_exact && wa_str_take(&text, WA_STR("~"));
    WA_TRY(wa_cdx_field_named(&out->field, wa_str_cut(&text, ':')));
    wa_buf_printf(&out->text, is_pattern ? "^(?:%.*s)" : "%.*s", WA_STR_ARG(text));
    WA_TRY(wa_buf_status(&out->text));
    return is_pattern ? wa_pattern_new(&out->pattern, out->text.data) : WEBARC_OK;
}

void wa_cdx_filter_free(wa_cdx_filter *filter)
{
    wa_pattern_free(filter->pattern);
    wa_buf_free(&filter->text);
}

bool wa_cdx_filter_passes(const wa_cdx_filter *filter, wa_str value)
{
    wa_str text = wa_buf_str(&filter->text);
    bool matches = filter->pattern    ? wa_pattern_matches(filter->pattern, value)
                   : filter->is_exact ? wa_str_equal(value, text)
                                      : wa_has_text(value, text);
    return matches != filter->is_negated;
}
