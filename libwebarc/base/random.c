#include "base/random.h"

#include <unistd.h>

#include "base/hex.h"

webarc_status wa_random(void *bytes, size_t size)
{
    if (getentropy(bytes, size) != 0)
        return wa_fail_errno("the system has no random bytes to give");
    return WEBARC_OK;
}

webarc_status wa_random_hex(wa_buf *buf, size_t size)
{
    unsigned char bytes[32];
    char digits[2 * sizeof bytes];
    WA_TRY(wa_random(bytes, size));
    wa_hex_write(digits, bytes, size);
    wa_buf_add(buf, (wa_str){digits, 2 * size});
    return wa_buf_status(buf);
}

/* Sets the version and the variant of RFC 9562. */
static void mark(wa_uuid *uuid, int version)
{
    uuid->bytes[6] = (unsigned char)((uuid->bytes[6] & 0x0F) | version << 4);
    uuid->bytes[8] = (uuid->bytes[8] & 0x3F) | 0x80;
}

webarc_status wa_uuid_new(wa_uuid *out, webarc_time time)
{
    unsigned char *bytes = out->bytes;
    WA_TRY(wa_random(bytes + 6, sizeof out->bytes - 6));
    for (int i = 0; i < 6; i++)
        bytes[i] = (unsigned char)(time >> (40 - 8 * i));
    mark(out, 7);
    return WEBARC_OK;
}

wa_uuid wa_uuid_of_digest(const wa_digest *digest)
{
    wa_uuid uuid;
    memcpy(uuid.bytes, digest->bytes, sizeof uuid.bytes);
    mark(&uuid, 8);
    return uuid;
}

wa_uuid_text wa_uuid_urn(const wa_uuid *uuid)
{
    static const size_t groups[] = {4, 2, 2, 2, 6};
    wa_uuid_text out = {"urn:uuid"};
    char *end = out.text + strlen(out.text);
    const unsigned char *bytes = uuid->bytes;
    for (size_t i = 0; i < WA_COUNT(groups); bytes += groups[i++]) {
        *end++ = i == 0 ? ':' : '-';
        end = wa_hex_write(end, bytes, groups[i]);
    }
    return out;
}
