/* A member's data is a series of ISA-L's streams, with stored blocks between them. */
#include "base/gzip.h"

#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>
#include <limits.h>

#include "base/fitted_code.h"

enum {
    LARGEST_STEP = 1 << 30, /* ISA-L counts in 32 bits */
    LARGEST_STORED_BLOCK = 0xFFFF,

    SHORTEST_JUDGED = 4096,
    SAMPLE_SIZE = 1024,
    EQUAL_PAIRS_BY_CHANCE = SAMPLE_SIZE * (SAMPLE_SIZE - 1) / 2 / (UCHAR_MAX + 1),
    LEEWAY = EQUAL_PAIRS_BY_CHANCE / 8,
    TEXT_SAMPLE_SIZE = 256
};

/* Deflate, with no name and no time, from an unknown system. */
#define HEADER "\x1F\x8B\x08\0\0\0\0\0\0\xFF"

struct wa_gzip {
    struct isal_zstream stream;
    wa_spool *out;
    bool has_header, has_stream, is_in_haste;
    struct isal_hufftables *code;       /* or NULL, and each block gets its own */
    wa_fitted_code for_short, for_long; /* headers are unlike pages */
    uint32_t crc, size;
    uint8_t workspace[ISAL_DEF_LVL2_DEFAULT];
    uint8_t chunk[WA_CHUNK_SIZE];
};

webarc_status wa_gzip_new(wa_gzip **out)
{
    *out = calloc(1, sizeof **out);
    return *out ? WEBARC_OK : wa_no_memory();
}

void wa_gzip_free(wa_gzip *gzip)
{
    free(gzip);
}

void wa_gzip_begin(wa_gzip *gzip, wa_spool *out)
{
    gzip->out = out;
    gzip->has_header = gzip->has_stream = false;
    gzip->crc = gzip->size = 0;
    gzip->code = NULL;
}

void wa_gzip_set_haste(wa_gzip *gzip, bool is_in_haste)
{
    gzip->is_in_haste = is_in_haste;
}

/* Other files have zeroes and low control characters all over. */
static bool looks_like_text(wa_str bytes)
{
    for (size_t at = 0, stride = bytes.len / TEXT_SAMPLE_SIZE + 1; at < bytes.len; at += stride)
        if ((unsigned char)bytes.data[at] < '\t')
            return false;
    return bytes.len > 0;
}

void wa_gzip_foresee(wa_gzip *gzip, wa_str bytes)
{
    wa_fitted_code *fitted = bytes.len < SHORTEST_JUDGED ? &gzip->for_short : &gzip->for_long;
    if (gzip->is_in_haste && looks_like_text(bytes))
        gzip->code = wa_fitted_code_for(fitted, bytes);
}

/* What is compressed already has as many equal bytes as chance gives, and would shrink no more.
 * With twice as many it shrinks by about a tenth, and slowly. */
static bool looks_random(const wa_gzip *gzip, wa_str block)
{
    if (block.len < SHORTEST_JUDGED)
        return false;
    uint16_t counts[UCHAR_MAX + 1] = {0};
    int equal_pairs = 0;
    for (size_t i = 0, stride = block.len / SAMPLE_SIZE; i < SAMPLE_SIZE; i++)
        equal_pairs += counts[(unsigned char)block.data[i * stride]]++;
    int excess = equal_pairs - EQUAL_PAIRS_BY_CHANCE;
    return excess > -LEEWAY && excess < (gzip->is_in_haste ? EQUAL_PAIRS_BY_CHANCE : LEEWAY);
}

static size_t compressible_length(const wa_gzip *gzip, wa_str bytes)
{
    wa_str rest = bytes;
    while (rest.len > 0 && !looks_random(gzip, wa_str_first(rest, LARGEST_STORED_BLOCK)))
        rest = wa_str_from(rest, LARGEST_STORED_BLOCK);
    return bytes.len - rest.len;
}

static webarc_status write_bytes(wa_gzip *gzip, wa_str bytes)
{
    if (!gzip->has_header)
        WA_TRY(wa_spool_add(gzip->out, WA_STR(HEADER)));
    gzip->has_header = true;
    return wa_spool_add(gzip->out, bytes);
}

/* Lowest byte first. */
static webarc_status write_number(wa_gzip *gzip, uint32_t number, size_t size)
{
    char bytes[sizeof number];
    for (size_t i = 0; i < sizeof bytes; i++)
        bytes[i] = (char)(number >> i * CHAR_BIT);
    return write_bytes(gzip, (wa_str){bytes, size});
}

/* Takes that many bytes off `rest`, and into the trailer's figures. */
static void count_in(wa_gzip *gzip, wa_str *rest, size_t length)
{
    gzip->crc = crc32_gzip_refl(gzip->crc, (const unsigned char *)rest->data, length);
    gzip->size += (uint32_t)length;
    *rest = wa_str_from(*rest, length);
}

static struct isal_zstream *stream_of(wa_gzip *gzip)
{
    if (!gzip->has_stream) {
        isal_deflate_init(&gzip->stream);
        if (gzip->code)
            isal_deflate_set_hufftables(&gzip->stream, gzip->code, IGZIP_HUFFTABLE_CUSTOM);
        gzip->stream.level = gzip->code ? 0 : 2;
        gzip->stream.level_buf = gzip->workspace;
        gzip->stream.level_buf_size = sizeof gzip->workspace;
        gzip->has_stream = true;
    }
    return &gzip->stream;
}

/* Takes some bytes off `rest`, and gives at most one chunk. */
static webarc_status step(wa_gzip *gzip, wa_str *rest)
{
    struct isal_zstream *stream = stream_of(gzip);
    wa_str offered = wa_str_first(*rest, LARGEST_STEP);
    stream->next_in = (uint8_t *)(offered.data ? offered.data : "");
    stream->avail_in = (uint32_t)offered.len;
    stream->next_out = gzip->chunk;
    stream->avail_out = sizeof gzip->chunk;
    if (isal_deflate(stream) != COMP_OK)
        return wa_fail(WEBARC_ERR_IO, "compression failed");
    count_in(gzip, rest, offered.len - stream->avail_in);
    return write_bytes(gzip, (wa_str){(char *)gzip->chunk, sizeof gzip->chunk - stream->avail_out});
}

/* Ends the stream on a whole byte, and without a last block. */
static webarc_status break_off(wa_gzip *gzip)
{
    gzip->stream.flush = SYNC_FLUSH;
    do
        WA_TRY(step(gzip, &(wa_str){0}));
    while (gzip->stream.internal_state.state != ZSTATE_NEW_HDR);
    gzip->has_stream = false;
    return WEBARC_OK;
}

static webarc_status store_block(wa_gzip *gzip, wa_str *rest)
{
    wa_str block = wa_str_first(*rest, LARGEST_STORED_BLOCK);
    if (gzip->has_stream)
        WA_TRY(break_off(gzip));
    count_in(gzip, rest, block.len);
    WA_TRY(write_number(gzip, 0, 1)); /* stored, and not the last */
    WA_TRY(write_number(gzip, (uint32_t)block.len, 2));
    WA_TRY(write_number(gzip, ~(uint32_t)block.len, 2));
    return write_bytes(gzip, block);
}

webarc_status wa_gzip_add(wa_gzip *gzip, wa_str bytes)
{
    while (bytes.len > 0) {
        wa_str compressible = wa_str_first(bytes, compressible_length(gzip, bytes));
        bytes = wa_str_from(bytes, compressible.len);
        while (compressible.len > 0)
            WA_TRY(step(gzip, &compressible));
        if (bytes.len > 0)
            WA_TRY(store_block(gzip, &bytes));
    }
    return WEBARC_OK;
}

/* ISA-L clears less of its tables for a short stream that it is given whole. */
webarc_status wa_gzip_end(wa_gzip *gzip, wa_str bytes)
{
    wa_str last = bytes.len < SHORTEST_JUDGED ? bytes : (wa_str){0};
    WA_TRY(wa_gzip_add(gzip, wa_str_first(bytes, bytes.len - last.len)));
    stream_of(gzip)->end_of_stream = true;
    while (gzip->stream.internal_state.state != ZSTATE_END)
        WA_TRY(step(gzip, &last));
    WA_TRY(write_number(gzip, gzip->crc, sizeof gzip->crc));
    return write_number(gzip, gzip->size, sizeof gzip->size);
}
