#include "base/digest.h"

#include <openssl/evp.h>
#include <stdatomic.h>
#include <xxhash.h>

#include "base/hex.h"
#include "base/task.h"

wa_digest_text wa_digest_format(const wa_digest *digest)
{
    wa_digest_text out = {WA_DIGEST_LABEL};
    wa_hex_write(out.text + strlen(WA_DIGEST_LABEL), digest->bytes, sizeof digest->bytes);
    return out;
}

bool wa_digest_parse(wa_digest *out, wa_str text)
{
    return wa_str_starts_nocase(text, WA_STR(WA_DIGEST_LABEL)) &&
           wa_hex_read(out->bytes, sizeof out->bytes, wa_str_from(text, strlen(WA_DIGEST_LABEL)));
}

wa_digest_text wa_digest_digits(const wa_digest *digest)
{
    wa_digest_text out = {""};
    wa_hex_write(out.text, digest->bytes, sizeof digest->bytes);
    return out;
}

webarc_status wa_digest_parse_typed(wa_digest *out, wa_str text)
{
    if (!wa_digest_parse(out, text))
        return wa_fail(WEBARC_ERR_INVALID, "a digest is \"" WA_DIGEST_LABEL "\" and 64 digits");
    return WEBARC_OK;
}

/* With EVP_sha256(), each digest would begin by searching OpenSSL's providers under a lock. What is
 * fetched here is kept as long as the process lives. */
static const EVP_MD *sha256(void)
{
    static EVP_MD *_Atomic kept;
    EVP_MD *none = NULL, *fetched = kept ? NULL : EVP_MD_fetch(NULL, "SHA256", NULL);
    if (fetched && !atomic_compare_exchange_strong(&kept, &none, fetched))
        EVP_MD_free(fetched);
    return kept;
}

void wa_hasher_add(wa_hasher *hasher, wa_str bytes)
{
    if (!hasher->state && !hasher->failed) {
        hasher->state = EVP_MD_CTX_new();
        hasher->failed = !hasher->state || !EVP_DigestInit_ex(hasher->state, sha256(), NULL);
    }
    if (!hasher->failed)
        hasher->failed = !EVP_DigestUpdate(hasher->state, bytes.data, bytes.len);
}

webarc_status wa_hasher_finish(wa_digest *out, wa_hasher *hasher)
{
    wa_hasher_add(hasher, WA_STR(""));
    bool done = !hasher->failed && EVP_DigestFinal_ex(hasher->state, out->bytes, NULL);
    wa_hasher_free(hasher);
    return done ? WEBARC_OK : wa_no_memory();
}

void wa_hasher_free(wa_hasher *hasher)
{
    EVP_MD_CTX_free(hasher->state);
    *hasher = (wa_hasher){0};
}

webarc_status wa_digest_of(wa_digest *out, wa_str bytes)
{
    wa_hasher hasher = {0};
    wa_hasher_add(&hasher, bytes);
    return wa_hasher_finish(out, &hasher);
}

static webarc_status pull_and_hash(wa_reader *self, wa_str *chunk)
{
    wa_hashing_reader *reader = WA_CONTAINER(self, wa_hashing_reader, reader);
    WA_TRY(wa_read(reader->source, chunk));
    wa_hasher_add(&reader->hasher, *chunk);
    reader->size += (int64_t)chunk->len;
    return WEBARC_OK;
}

wa_hashing_reader wa_hashing_read(wa_reader *source)
{
    return (wa_hashing_reader){{.pull = pull_and_hash}, source};
}

webarc_status wa_hashing_reader_finish(wa_digest *out, wa_hashing_reader *reader)
{
    WA_TRY(wa_read_through(&reader->reader));
    return wa_hasher_finish(out, &reader->hasher);
}

void wa_hashing_reader_free(wa_hashing_reader *reader)
{
    wa_hasher_free(&reader->hasher);
}

webarc_status wa_digest_of_stream(wa_digest *out, int64_t *size, wa_reader *source,
                                  webarc_task *task)
{
    WA_AUTO(wa_hashing_reader_free) wa_hashing_reader hashed = wa_hashing_read(source);
    webarc_status status;
    for (wa_str chunk; (status = wa_read(&hashed.reader, &chunk)) == WEBARC_OK;)
        WA_TRY(wa_task_tick(task));
    WA_TRY(wa_end_is_ok(status));
    if (size)
        *size = hashed.size;
    return wa_hasher_finish(out, &hashed.hasher);
}

webarc_status wa_checksum(int64_t *out, wa_reader *source)
{
    XXH3_state_t *state = XXH3_createState();
    if (!state)
        return wa_no_memory();
    XXH3_64bits_reset(state);
    wa_str chunk;
    webarc_status status;
    while ((status = wa_read(source, &chunk)) == WEBARC_OK)
        XXH3_64bits_update(state, chunk.data, chunk.len);
    *out = (int64_t)(XXH3_64bits_digest(state) >> 1);
    XXH3_freeState(state);
    return wa_end_is_ok(status);
}
