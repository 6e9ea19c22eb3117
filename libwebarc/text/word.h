/* The words of UTF-8 text, as comparison counts them.
 *
 * A word is what stands between white space, its punctuation included. Chinese, Japanese, Thai and
 * the other scripts that are written without spaces would give words as long as paragraphs, so
 * there each character is a word, together with its combining marks. */
#ifndef WA_TEXT_WORD_H
#define WA_TEXT_WORD_H

#include "base/buf.h"

/* Takes the next word off `rest`. After the last one it is empty, and lies at the text's end. */
wa_str wa_word_next(wa_str *rest);

/* Whether a character is a word by itself. */
bool wa_word_is_unspaced(uint32_t c);

size_t wa_word_count(wa_str text);

/* Appends the words of `text` on one line, spaced in a way that depends on nothing but them. So
 * two texts give the same bytes exactly if they have the same words. */
void wa_word_add_all(wa_buf *out, wa_str text);

static inline bool wa_is_visible_ascii(char c)
{
    return (unsigned char)(c - '!') <= '~' - '!';
}

/* How far `text` is visible ASCII, with at most one space before each run of it. Most text is
 * spaced as it should be, and copying such stretches whole is much quicker than word by word. */
static inline size_t wa_word_tidy_length(wa_str text)
{
    size_t at = 0;
    /* The processor could not foresee a branch at each space, so this has none. */
    while (at + 1 < text.len && wa_is_visible_ascii(text.data[at + (text.data[at] == ' ')]))
        at++;
    return at;
}

#endif
