#include "format/html/decode.h"

#include "format/html/reference.h"

enum {
    REFERENCES = 1 << 0,
    IN_ATTRIBUTE = 1 << 1,
    KEEP_NUL = 1 << 2 /* it is tree construction that drops them */
};

static bool is_special(char c, unsigned rules)
{
    return c == '\r' || (c == '&' && rules & REFERENCES) || (c == '\0' && !(rules & KEEP_NUL));
}

static inline bool may_have_special(uint64_t eight)
{
    return wa_eight_between(eight, '\0', '\0') | wa_eight_between(eight, '\r', '\r') |
           wa_eight_between(eight, '&', '&');
}

/* Of bytes that stand for themselves. */
static size_t ordinary_length(bool *is_ascii, wa_str raw, unsigned rules)
{
    uint64_t bits = 0;
    size_t length = 0;
    for (; length + WA_EIGHT <= raw.len && !may_have_special(wa_eight_at(raw.data + length));
         length += WA_EIGHT)
        bits |= wa_eight_at(raw.data + length);
    for (; length < raw.len && !is_special(raw.data[length], rules); length++)
        bits |= (unsigned char)raw.data[length];
    *is_ascii = !(bits & WA_EIGHT_MARKS);
    return length;
}

static webarc_status take_special(wa_buf *out, wa_str *rest, unsigned rules)
{
    if (rest->data[0] == '&')
        return wa_html_take_reference(out, rest, rules & IN_ATTRIBUTE);
    wa_utf8_add(out, rest->data[0] == '\r' ? '\n' : WA_REPLACEMENT_CHARACTER);
    *rest = wa_str_from(*rest, wa_str_starts(*rest, WA_STR("\r\n")) ? 2 : 1);
    return WEBARC_OK;
}

static webarc_status decode(wa_str *out, wa_buf *scratch, wa_str raw, const wa_charset *charset,
                            unsigned rules)
{
    bool is_ascii;
    size_t ordinary = ordinary_length(&is_ascii, raw, rules);
    *out = raw;
    if (ordinary == raw.len && is_ascii)
        return WEBARC_OK;
    wa_buf_clear(scratch);
    for (; raw.len > 0; ordinary = ordinary_length(&is_ascii, raw, rules)) {
        WA_TRY(wa_charset_decode(scratch, charset, wa_str_first(raw, ordinary)));
        raw = wa_str_from(raw, ordinary);
        if (raw.len > 0)
            WA_TRY(take_special(scratch, &raw, rules));
    }
    *out = wa_buf_str(scratch);
    return wa_buf_status(scratch);
}

webarc_status wa_html_decode_content(wa_str *out, wa_buf *scratch, const wa_html_token *token,
                                     const wa_charset *charset)
{
    static const unsigned rules_of_mode[] = {
        [WA_HTML_DATA] = REFERENCES | KEEP_NUL,
        [WA_HTML_RCDATA] = REFERENCES,
        [WA_HTML_CDATA] = KEEP_NUL,
    };
    unsigned rules = token->type == WA_HTML_TEXT ? rules_of_mode[token->mode] : 0;
    return decode(out, scratch, token->content, charset, rules);
}

webarc_status wa_html_decode_value(wa_str *out, wa_buf *scratch, wa_str value,
                                   const wa_charset *charset)
{
    return decode(out, scratch, value, charset, REFERENCES | IN_ATTRIBUTE);
}

webarc_status wa_html_decode_literal(wa_str *out, wa_buf *scratch, wa_str literal,
                                     const wa_charset *charset)
{
    return decode(out, scratch, literal, charset, 0);
}
