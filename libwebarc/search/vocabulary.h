/* The words that an analyzer has met, and what it has worked out about each.
 *
 * Every word of every text is looked up here, and waiting for memory is most of what that costs. So
 * the words lie packed in one block, and a look-up as a rule reads one slot and one word. */
#ifndef WA_SEARCH_VOCABULARY_H
#define WA_SEARCH_VOCABULARY_H

#include "base/buf.h"
#include "text/stem.h"

/* Names a word or a stem, or none if 0. Unlike a pointer, it stays valid as more are added. */
typedef uint32_t wa_term;

typedef struct wa_known_word {
    wa_term stems[WA_STEMMING_COUNT]; /* made when they are first wanted */
    uint32_t pass;                    /* the last that met it */
    wa_term next;                     /* of that pass's distinct words */
    uint32_t length;                  /* as it was written */
    uint8_t folded_length;
    uint8_t scripts, suggested; /* two sets of stemmings */
    char bytes[];               /* folded, and then as it was written */
} wa_known_word;

/* All zeroes is the empty one. Unless it is empty, it must not be moved. */
typedef struct wa_vocabulary {
    struct wa_vocabulary_slot *slots;
    size_t slot_count, count;
    wa_buf terms;
} wa_vocabulary;

void wa_vocabulary_clear(wa_vocabulary *vocabulary);

/* A word as it was written. */
typedef struct wa_written_word {
    wa_str letters;
    uint32_t hash;
} wa_written_word;

/* Sets their hashes, which the calls below need, and has the memory for all of them fetched at
 * once. */
void wa_vocabulary_foresee(const wa_vocabulary *vocabulary, wa_written_word *words, size_t count);

wa_term wa_vocabulary_find(const wa_vocabulary *vocabulary, const wa_written_word *written);

/* The word must not be there yet. Only its bytes and their lengths are set. */
webarc_status wa_vocabulary_add(wa_term *out, wa_vocabulary *vocabulary,
                                const wa_written_word *written, wa_str folded);

webarc_status wa_vocabulary_add_stem(wa_term *out, wa_vocabulary *vocabulary, wa_str stem);

static inline wa_known_word *wa_vocabulary_word(const wa_vocabulary *vocabulary, wa_term term)
{
    return (wa_known_word *)(void *)(vocabulary->terms.data + term);
}

wa_str wa_vocabulary_stem(const wa_vocabulary *vocabulary, wa_term term);

static inline wa_str wa_known_word_folded(const wa_known_word *word)
{
    return (wa_str){word->bytes, word->folded_length};
}

#endif
