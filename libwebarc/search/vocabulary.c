#include "search/vocabulary.h"

#include <stdalign.h>

#define XXH_INLINE_ALL /* for a short word, the call costs as much as the hash */
#include <xxhash.h>

enum {
    FIRST_SLOT_COUNT = 64,
    LEAST_SLOTS_PER_WORD = 2
};

/* A word takes the first free slot from the one that its hash names. */
typedef struct wa_vocabulary_slot {
    uint32_t hash;
    wa_term term;
} slot;

void wa_vocabulary_clear(wa_vocabulary *vocabulary)
{
    free(vocabulary->slots);
    wa_buf_free(&vocabulary->terms);
    *vocabulary = (wa_vocabulary){0};
}

/* Words come from the web. The vocabulary's address, which a site cannot know, seeds their hash. */
static uint32_t hash_of(const wa_vocabulary *vocabulary, wa_str letters)
{
    return (uint32_t)XXH3_64bits_withSeed(letters.data, letters.len, (uintptr_t)vocabulary);
}

static slot *slot_at(const wa_vocabulary *vocabulary, size_t at)
{
    return &vocabulary->slots[at & (vocabulary->slot_count - 1)];
}

static wa_str as_written(const wa_known_word *word)
{
    return (wa_str){word->bytes + word->folded_length, word->length};
}

void wa_vocabulary_foresee(const wa_vocabulary *vocabulary, wa_written_word *words, size_t count)
{
    for (size_t i = 0; i < count; i++)
        words[i].hash = hash_of(vocabulary, words[i].letters);
    for (size_t i = 0; i < count && vocabulary->count > 0; i++)
        __builtin_prefetch(
            wa_vocabulary_word(vocabulary, slot_at(vocabulary, words[i].hash)->term)->bytes);
}

wa_term wa_vocabulary_find(const wa_vocabulary *vocabulary, const wa_written_word *written)
{
    if (vocabulary->count == 0)
        return 0;
    for (size_t at = written->hash;; at++) {
        const slot *s = slot_at(vocabulary, at);
        if (!s->term ||
            (s->hash == written->hash &&
             wa_str_equal(as_written(wa_vocabulary_word(vocabulary, s->term)), written->letters)))
            return s->term;
    }
}

static void place(wa_vocabulary *vocabulary, slot filled)
{
    size_t at = filled.hash;
    while (slot_at(vocabulary, at)->term)
        at++;
    *slot_at(vocabulary, at) = filled;
}

static webarc_status grow(wa_vocabulary *vocabulary)
{
    wa_vocabulary larger = *vocabulary;
    larger.slot_count = WA_MAX(vocabulary->slot_count * 2, (size_t)FIRST_SLOT_COUNT);
    larger.slots = calloc(larger.slot_count, sizeof(slot));
    if (!larger.slots)
        return wa_no_memory();
    for (size_t i = 0; i < vocabulary->slot_count; i++)
        if (vocabulary->slots[i].term)
            place(&larger, vocabulary->slots[i]);
    free(vocabulary->slots);
    *vocabulary = larger;
    return WEBARC_OK;
}

/* Gives room that is all zeroes, and never the first bytes. */
static webarc_status make_room(wa_term *out, wa_buf *terms, size_t size, size_t alignment)
{
    size_t start = (WA_MAX(terms->len, 1U) + alignment - 1) / alignment * alignment;
    if (start + size > UINT32_MAX || !wa_buf_reserve(terms, start + size - terms->len))
        return wa_no_memory();
    memset(terms->data + start, 0, size);
    wa_buf_set_len(terms, start + size);
    *out = (wa_term)start;
    return WEBARC_OK;
}

webarc_status wa_vocabulary_add(wa_term *out, wa_vocabulary *vocabulary,
                                const wa_written_word *written, wa_str folded)
{
    wa_str letters = written->letters;
    if (vocabulary->count >= vocabulary->slot_count / LEAST_SLOTS_PER_WORD)
        WA_TRY(grow(vocabulary));
    WA_TRY(make_room(out, &vocabulary->terms, sizeof(wa_known_word) + folded.len + letters.len,
                     alignof(wa_known_word)));
    wa_known_word *word = wa_vocabulary_word(vocabulary, *out);
    word->length = (uint32_t)letters.len;
    word->folded_length = (uint8_t)folded.len;
    memcpy(word->bytes, folded.data, folded.len);
    memcpy(word->bytes + folded.len, letters.data, letters.len);
    place(vocabulary, (slot){written->hash, *out});
    vocabulary->count++;
    return WEBARC_OK;
}

webarc_status wa_vocabulary_add_stem(wa_term *out, wa_vocabulary *vocabulary, wa_str stem)
{
    WA_TRY(make_room(out, &vocabulary->terms, stem.len + 1, 1));
    memcpy(vocabulary->terms.data + *out, stem.data, stem.len);
    return WEBARC_OK;
}

wa_str wa_vocabulary_stem(const wa_vocabulary *vocabulary, wa_term term)
{
    return wa_str_of(vocabulary->terms.data + term);
}
