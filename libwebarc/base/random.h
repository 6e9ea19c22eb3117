/* Random bytes, and the ids that are made of them. */
#ifndef WA_BASE_RANDOM_H
#define WA_BASE_RANDOM_H

#include <webarc/time.h>

#include "base/digest.h"

/* Up to 256, from the kernel, which gives a few bytes sooner than OpenSSL does. */
webarc_status wa_random(void *bytes, size_t size);

/* Appends `size` random bytes, up to 32, as twice as many digits. */
webarc_status wa_random_hex(wa_buf *buf, size_t size);

typedef struct wa_uuid {
    unsigned char bytes[16];
} wa_uuid;

typedef struct wa_uuid_text {
    char text[sizeof "urn:uuid:" + 36];
} wa_uuid_text;

/* A version 7 UUID. These sort by time, so an index of them grows at its end. */
webarc_status wa_uuid_new(wa_uuid *out, webarc_time time);

/* A version 8 UUID, which is the same for the same digest. */
wa_uuid wa_uuid_of_digest(const wa_digest *digest);

/* "urn:uuid:0195..." */
wa_uuid_text wa_uuid_urn(const wa_uuid *uuid);

#endif
