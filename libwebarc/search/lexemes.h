/* The lexemes under which a text is indexed. Both engines get the same, and so find the same.
 *
 * | Lexeme          | Stands for                                                        |
 * |-----------------|-------------------------------------------------------------------|
 * | word            | a folded word, or an English or Russian stem                      |
 * | _hr_stem        | a stem in another language, apart from English words like it      |
 * | _title_word     | one of these two, within an element                               |
 * | _is_title_1f2e  | a whole value of an element, by its checksum                      |
 * | _on_20240300    | a date                                                            |
 * | _all            | any text                                                          |
 */
#ifndef WA_SEARCH_LEXEMES_H
#define WA_SEARCH_LEXEMES_H

#include "base/buf.h"
#include "text/fold.h"
#include "text/stem.h"

#define WA_LEXEME_OF_ALL "_all"
#define WA_LEXEME_OF_DATE "_on_"

/* A space follows each lexeme. All zeroes is none. */
typedef struct wa_lexemes {
    wa_buf words; /* in the order of the text, for phrases */
    wa_buf bag; /* the stems of its distinct words, and whatever else has no place in that order */
} wa_lexemes;

static inline void wa_lexemes_free(wa_lexemes *lexemes)
{
    wa_buf_free(&lexemes->words);
    wa_buf_free(&lexemes->bag);
}

/* These append one lexeme, without its space. `element` may be NULL. */
void wa_lexeme_of_word(wa_buf *out, const char *element, wa_str folded);
void wa_lexeme_of_stem(wa_buf *out, const char *element, wa_stemming stemming, wa_str stem);
webarc_status wa_lexeme_of_value(wa_buf *out, const char *element, wa_str value);

/* Whether a stem's lexeme names its language. If not, it is that of a word of the same spelling. */
static inline bool wa_stems_are_labelled(wa_stemming stemming)
{
    return stemming != WA_STEMMING_ENGLISH && stemming != WA_STEMMING_RUSSIAN;
}

typedef struct wa_date_digits {
    char text[sizeof "20240314"];
    size_t known; /* 4, 6 or 8, after which there are zeroes; or 0 for what is no date */
} wa_date_digits;

/* Reads the "2024", "2024-03" or "2024-03-14" that a value starts with. */
wa_date_digits wa_date_digits_of(wa_str value);

#endif
