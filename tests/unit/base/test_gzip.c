#include "base/decoder.h"
#include "base/gzip.h"
#include "support/check.h"
#include "support/chunks.h"

static void add_member_in_pieces(wa_spool *out, wa_gzip *gzip, wa_str rest, rng *random)
{
    wa_gzip_begin(gzip, out);
    for (uint32_t pieces = rng_below(random, 4); pieces > 0; pieces--) {
        wa_str piece = wa_str_first(rest, rng_below(random, rest.len + 1));
        MUST(wa_gzip_add(gzip, piece));
        rest = wa_str_from(rest, piece.len);
    }
    MUST(wa_gzip_end(gzip, rest.len > 0 ? rest : (wa_str){0}));
}

/* The decoder is zlib's, so it shares no code with the writer. */
static void expect_member(const wa_spool *packed, const wa_buf *plain)
{
    wa_reader source = wa_reader_of(wa_buf_str(&packed->memory)), *member;
    MUST(wa_decoder_new(&member, WA_CODEC_GZIP_MEMBER, &source));
    EXPECT_STREAM(member, wa_buf_str(plain));
    EXPECT_STREAM(&source, WA_STR(""));
    wa_decoder_free(member);
}

Test(gzip, one_writer_makes_many_members_that_zlib_reads)
{
    static const size_t sizes[] = {0, 1, 300, WA_CHUNK_SIZE, 5 * WA_CHUNK_SIZE};
    WA_AUTO(wa_gzip_free_p) wa_gzip *gzip = NULL;
    MUST(wa_gzip_new(&gzip));
    rng random = {1};
    for (size_t round = 0; round < 4 * WA_COUNT(sizes); round++) {
        WA_AUTO(wa_spool_clear) wa_spool packed = {.memory_limit = SIZE_MAX};
        WA_BUF(plain);
        add_random(&plain, &random, sizes[round % WA_COUNT(sizes)], round % 2 ? 256 : 2);
        add_member_in_pieces(&packed, gzip, wa_buf_str(&plain), &random);
        if (round % 2 == 0 && plain.len >= WA_CHUNK_SIZE)
            cr_expect_lt(packed.memory.len, plain.len / 2);
        expect_member(&packed, &plain);
    }
}

Test(gzip, compresses_what_lies_between_random_stretches)
{
    WA_AUTO(wa_gzip_free_p) wa_gzip *gzip = NULL;
    MUST(wa_gzip_new(&gzip));
    rng random = {1};
    for (int round = 0; round < 20; round++) {
        WA_AUTO(wa_spool_clear) wa_spool packed = {.memory_limit = SIZE_MAX};
        WA_BUF(plain);
        size_t random_bytes = 0;
        for (int stretch = round; stretch < round + 4; stretch++) {
            size_t size = WA_CHUNK_SIZE + rng_below(&random, 2 * WA_CHUNK_SIZE);
            add_random(&plain, &random, size, stretch % 2 ? 256 : 2);
            random_bytes += stretch % 2 ? size : 0;
        }
        add_member_in_pieces(&packed, gzip, wa_buf_str(&plain), &random);
        cr_expect_lt(packed.memory.len, random_bytes + (plain.len - random_bytes) / 2);
        expect_member(&packed, &plain);
    }
}

Test(gzip, takes_no_pattern_for_random_though_it_has_every_byte_alike)
{
    WA_AUTO(wa_gzip_free_p) wa_gzip *gzip = NULL;
    WA_AUTO(wa_spool_clear) wa_spool packed = {.memory_limit = SIZE_MAX};
    WA_BUF(plain);
    MUST(wa_gzip_new(&gzip));
    while (plain.len < 3 * WA_CHUNK_SIZE)
        wa_buf_add_char(&plain, (char)plain.len);
    wa_gzip_begin(gzip, &packed);
    MUST(wa_gzip_end(gzip, wa_buf_str(&plain)));
    cr_expect_lt(packed.memory.len, plain.len / 20);
}

/* Gives the size of the member. */
static size_t pack_foreseen(wa_gzip *gzip, const wa_buf *plain, rng *random)
{
    WA_AUTO(wa_spool_clear) wa_spool packed = {.memory_limit = SIZE_MAX};
    wa_str first = wa_str_first(wa_buf_str(plain), rng_below(random, plain->len + 1));
    wa_gzip_begin(gzip, &packed);
    wa_gzip_foresee(gzip, wa_buf_str(plain));
    MUST(wa_gzip_add(gzip, first));
    MUST(wa_gzip_end(gzip, wa_str_from(wa_buf_str(plain), first.len)));
    expect_member(&packed, plain);
    return packed.memory.len;
}

/* One of `kinds` letters in each place, but for a random stretch in some. */
static void add_text(wa_buf *out, rng *random, int round, uint32_t kinds)
{
    for (size_t size = round % 2 ? 2000 : 6000; size > 0; size--)
        wa_buf_add_char(out, (char)('A' + rng_below(random, kinds)));
    if (round % 50 == 0)
        add_random(out, random, 2 * WA_CHUNK_SIZE, 256);
}

Test(gzip, haste_costs_a_little_room_and_no_byte)
{
    size_t sizes[2] = {0};
    for (int is_in_haste = 0; is_in_haste <= 1; is_in_haste++) {
        WA_AUTO(wa_gzip_free_p) wa_gzip *gzip = NULL;
        MUST(wa_gzip_new(&gzip));
        wa_gzip_set_haste(gzip, is_in_haste);
        rng random = {1};
        for (int round = 0; round < 400; round++) {
            WA_BUF(plain);
            add_text(&plain, &random, round, round < 390 ? 26 : 190);
            sizes[is_in_haste] += pack_foreseen(gzip, &plain, &random);
        }
    }
    cr_expect_gt(sizes[true], sizes[false]);
    cr_expect_lt(sizes[true], sizes[false] * 11 / 10);
}

Test(gzip, passes_on_the_failure_of_its_spool)
{
    WA_AUTO(wa_gzip_free_p) wa_gzip *gzip = NULL;
    WA_AUTO(wa_spool_clear) wa_spool packed = {.folder = TEST_SOURCE_DIR "/no-such-folder"};
    MUST(wa_gzip_new(&gzip));
    wa_gzip_begin(gzip, &packed);
    EXPECT_FAILURE(wa_gzip_end(gzip, WA_STR("text")), WEBARC_ERR_IO, "no-such-folder");
}
