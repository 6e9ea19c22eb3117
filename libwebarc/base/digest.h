/* SHA-256, and a quick checksum. */
#ifndef WA_BASE_DIGEST_H
#define WA_BASE_DIGEST_H

#include <webarc/task.h>

#include "base/reader.h"

typedef struct wa_digest {
    unsigned char bytes[32];
} wa_digest;

#define WA_DIGEST_LABEL "sha256:"

typedef struct wa_digest_text {
    char text[sizeof WA_DIGEST_LABEL + 64];
} wa_digest_text;

/* "sha256:" and 64 digits in lower case. */
wa_digest_text wa_digest_format(const wa_digest *digest);
bool wa_digest_parse(wa_digest *out, wa_str text);

/* Only the digits. */
wa_digest_text wa_digest_digits(const wa_digest *digest);

/* As wa_digest_parse, for what a person typed: WEBARC_ERR_INVALID says what a digest is. */
webarc_status wa_digest_parse_typed(wa_digest *out, wa_str text);

static inline wa_str wa_digest_str(const wa_digest *digest)
{
    return (wa_str){(const char *)digest->bytes, sizeof digest->bytes};
}

/* The other way round. False, with `out` as it was, for bytes of another length. */
static inline bool wa_digest_from_bytes(wa_digest *out, wa_str bytes)
{
    if (bytes.len != sizeof out->bytes)
        return false;
    WA_ASSUME(bytes.data);
    memcpy(out->bytes, bytes.data, sizeof out->bytes);
    return true;
}

static inline bool wa_digest_equal(const wa_digest *a, const wa_digest *b)
{
    return wa_str_equal(wa_digest_str(a), wa_digest_str(b));
}

/* All zeroes is ready. Like a buffer, it remembers failure until its result is asked for. */
typedef struct wa_hasher {
    struct evp_md_ctx_st *state;
    bool failed;
} wa_hasher;

void wa_hasher_add(wa_hasher *hasher, wa_str bytes);

/* Leaves the hasher ready for other bytes, and holding no memory. */
webarc_status wa_hasher_finish(wa_digest *out, wa_hasher *hasher);
void wa_hasher_free(wa_hasher *hasher);

webarc_status wa_digest_of(wa_digest *out, wa_str bytes);

/* Passes a stream on, and hashes and counts it on the way. */
typedef struct wa_hashing_reader {
    wa_reader reader;
    wa_reader *source;
    wa_hasher hasher;
    int64_t size;
} wa_hashing_reader;

wa_hashing_reader wa_hashing_read(wa_reader *source);

/* Reads what is left, and gives the digest of it all. */
webarc_status wa_hashing_reader_finish(wa_digest *out, wa_hashing_reader *reader);
void wa_hashing_reader_free(wa_hashing_reader *reader);

/* The digest and the size of all that is left to read. `size` and `task` may be NULL. */
webarc_status wa_digest_of_stream(wa_digest *out, int64_t *size, wa_reader *source,
                                  webarc_task *task);

/* XXH3 of all that is left to read. It tells of accidents at the speed of reading, and of nothing
 * else. */
webarc_status wa_checksum(int64_t *out, wa_reader *source);

#endif
