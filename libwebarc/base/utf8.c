#include "base/utf8.h"

#include <utf8proc.h>

#include "base/eight.h"

/* The length of the first character, or 0 if it is not valid. */
static size_t decode(uint32_t *code_point, wa_str s)
{
    utf8proc_int32_t value = 0;
    utf8proc_ssize_t length =
        utf8proc_iterate((const utf8proc_uint8_t *)s.data, (utf8proc_ssize_t)s.len, &value);
    *code_point = length > 0 ? (uint32_t)value : WA_REPLACEMENT_CHARACTER;
    return length > 0 ? (size_t)length : 0;
}

static bool starts_with_eight_ascii(wa_str s)
{
    return s.len >= WA_EIGHT && (wa_eight_at(s.data) & WA_EIGHT_MARKS) == 0;
}

size_t wa_utf8_valid_length(wa_str s)
{
    wa_str rest = s;
    for (size_t length = 1; rest.len > 0 && length > 0; rest = wa_str_from(rest, length)) {
        uint32_t code_point = (unsigned char)rest.data[0];
        if (code_point >= 0x80)
            length = decode(&code_point, rest);
        else
            length = starts_with_eight_ascii(rest) ? WA_EIGHT : 1;
    }
    return s.len - rest.len;
}

uint32_t wa_utf8_next(wa_str *rest)
{
    uint32_t code_point;
    size_t length = decode(&code_point, *rest);
    *rest = wa_str_from(*rest, length ? length : 1);
    return code_point;
}

void wa_utf8_add(wa_buf *buf, uint32_t code_point)
{
    utf8proc_uint8_t bytes[4];
    utf8proc_ssize_t length = utf8proc_encode_char((utf8proc_int32_t)code_point, bytes);
    wa_buf_add(buf, (wa_str){(const char *)bytes, (size_t)length});
}

void wa_utf8_add_line(wa_buf *buf, wa_str bytes, size_t limit)
{
    size_t start = buf->len;
    bool gap = false;
    while (bytes.len > 0) {
        uint32_t code_point = wa_utf8_next(&bytes);
        if (code_point <= ' ' || (code_point >= 0x7F && code_point <= 0x9F)) {
            gap = buf->len > start;
            continue;
        }
        size_t before = buf->len;
        if (gap)
            wa_buf_add_char(buf, ' ');
        gap = false;
        wa_utf8_add(buf, code_point);
        if (buf->len - start > limit) {
            wa_buf_set_len(buf, before);
            return;
        }
    }
}
