/* The words of UTF-8 text, as comparison counts them.
 *
 * A word is what stands between white space, its punctuation included. Chinese, Japanese, Thai and
 * the other scripts that are written without spaces would give words as long as paragraphs, so
 * there each character is a word, together with its combining marks. */
#ifndef WA_TEXT_WORD_H
#define WA_TEXT_WORD_H

#include "base/buf.h"
#include "base/eight.h"

/* Takes the next word off `rest`. After the last one it is empty, and lies at the text's end. */
wa_str wa_word_next(wa_str *rest);

/* Whether a character is a word by itself. */
bool wa_word_is_unspaced(uint32_t c);

size_t wa_word_count(wa_str text);

/* Appends the words of `text` on one line, spaced in a way that depends on nothing but them. So
 * two texts give the same bytes exactly if they have the same words. */
void wa_word_add_all(wa_buf *out, wa_str text);

/* Marks visible ASCII, and the bytes of the letters from U+00C0 to U+07FF, whose scripts all have
 * spaces. Any byte that continues a character counts too. */
static inline uint64_t wa_word_plain_bytes(uint64_t eight)
{
    uint64_t flipped = eight ^ WA_EIGHT_MARKS;
    return wa_eight_between(eight, '!', '~') | wa_eight_between(flipped, 0, 0xBF - 0x80) |
           wa_eight_between(flipped, 0xC3 - 0x80, 0xDF - 0x80);
}

/* A length for which `text` is such bytes, with at most one space before each run of them. Most
 * text is spaced as it should be, and copying it in stretches is much quicker than by words. */
static inline size_t wa_word_tidy_length(wa_str text)
{
    size_t at = 0;
    for (; at + 1 < text.len; at += WA_EIGHT - 1) {
        uint64_t eight = wa_eight_of(wa_str_from(text, at), text.len - at);
        uint64_t plain = wa_word_plain_bytes(eight);
        uint64_t tidy = plain | (wa_eight_between(eight, ' ', ' ') & plain >> CHAR_BIT);
        /* What follows the eighth is not known, so that one waits for the next round. */
        uint64_t others = ~tidy & WA_EIGHT_MARKS >> CHAR_BIT;
        if (others)
            return at + (size_t)__builtin_ctzll(others) / CHAR_BIT;
    }
    return at;
}

#endif
