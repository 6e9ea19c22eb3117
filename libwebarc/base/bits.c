#include "base/bits.h"

webarc_status wa_bits_add(wa_bits *bits, int64_t number)
{
    wa_buf *bytes = &bits->bytes;
    size_t at = (size_t)number / 8;
    if (at >= bytes->len) {
        size_t extra = at + 1 - bytes->len;
        if (!wa_buf_reserve(bytes, extra))
            return wa_no_memory();
        memset(bytes->data + bytes->len, 0, extra);
        wa_buf_set_len(bytes, at + 1);
    }
    ((unsigned char *)bytes->data)[at] |= (unsigned char)(1u << (size_t)number % 8);
    return WEBARC_OK;
}

bool wa_bits_have(const wa_bits *bits, int64_t number)
{
    size_t at = (size_t)number / 8;
    return at < bits->bytes.len && (unsigned char)bits->bytes.data[at] >> (size_t)number % 8 & 1;
}

void wa_bits_free(wa_bits *bits)
{
    wa_buf_free(&bits->bytes);
}
