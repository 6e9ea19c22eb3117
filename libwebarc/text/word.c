#include "text/word.h"

#include <utf8proc.h>

#include "base/utf8.h"

typedef enum character_class {
    SPACE,
    SPACED,  /* part of a word that ends at a space */
    UNSPACED /* a word by itself */
} character_class;

/* In ascending order. */
static const struct range {
    uint32_t first, last;
    character_class class;
} ranges[] = {
    {0x0080, 0x00A0, SPACE},      /* controls, no-break space */
    {0x0E00, 0x0FFF, UNSPACED},   /* Thai, Lao, Tibetan */
    {0x1000, 0x109F, UNSPACED},   /* Myanmar */
    {0x1680, 0x1680, SPACE},      /* Ogham space */
    {0x1780, 0x17FF, UNSPACED},   /* Khmer */
    {0x1950, 0x19FF, UNSPACED},   /* Tai Le, New Tai Lue */
    {0x1A20, 0x1AAF, UNSPACED},   /* Tai Tham */
    {0x2000, 0x200B, SPACE},      /* spaces of all widths */
    {0x2028, 0x2029, SPACE},      /* line and paragraph separators */
    {0x202F, 0x202F, SPACE},      /* narrow no-break space */
    {0x205F, 0x205F, SPACE},      /* mathematical space */
    {0x2E80, 0x2FDF, UNSPACED},   /* radicals */
    {0x3000, 0x3000, SPACE},      /* ideographic space */
    {0x3001, 0x312F, UNSPACED},   /* punctuation, kana, Bopomofo */
    {0x3190, 0xA4CF, UNSPACED},   /* ideographs, Yi */
    {0xF900, 0xFAFF, UNSPACED},   /* compatibility ideographs */
    {0xFEFF, 0xFEFF, SPACE},      /* byte order mark */
    {0xFF01, 0xFF9F, UNSPACED},   /* full-width forms, half-width kana */
    {0x20000, 0x3FFFF, UNSPACED}, /* more ideographs */
};

static character_class class_of(uint32_t c)
{
    const struct range *range = ranges;
    while (range < ranges + WA_COUNT(ranges) - 1 && c > range->last)
        range++;
    return c >= range->first && c <= range->last ? range->class : SPACED;
}

bool wa_word_is_unspaced(uint32_t c)
{
    return class_of(c) == UNSPACED;
}

/* Takes a character off `rest`, which must not be empty. */
static inline character_class take(wa_str *rest)
{
    unsigned char first = (unsigned char)rest->data[0];
    if (first >= 0x80)
        return class_of(wa_utf8_next(rest));
    rest->data++, rest->len--;
    return first <= ' ' ? SPACE : SPACED;
}

static inline void skip_all(wa_str *rest, character_class class)
{
    for (wa_str ahead = *rest; ahead.len > 0 && take(&ahead) == class;)
        *rest = ahead;
}

static bool is_mark(uint32_t c)
{
    utf8proc_category_t category = utf8proc_category((utf8proc_int32_t)c);
    return category >= UTF8PROC_CATEGORY_MN && category <= UTF8PROC_CATEGORY_ME;
}

static void skip_marks(wa_str *rest)
{
    for (wa_str ahead = *rest; ahead.len > 0 && is_mark(wa_utf8_next(&ahead));)
        *rest = ahead;
}

static inline wa_str take_word(wa_str *rest, character_class *class)
{
    skip_all(rest, SPACE);
    wa_str from = *rest;
    *class = rest->len > 0 ? take(rest) : SPACE;
    if (*class == UNSPACED)
        skip_marks(rest);
    else
        skip_all(rest, SPACED);
    return wa_str_first(from, from.len - rest->len);
}

wa_str wa_word_next(wa_str *rest)
{
    character_class class;
    return take_word(rest, &class);
}

size_t wa_word_count(wa_str text)
{
    size_t count = 0;
    while (wa_word_next(&text).len > 0)
        count++;
    return count;
}

/* Of whole words: the last may go on in other characters, and so is left out. */
static size_t tidy_words_length(wa_str text)
{
    size_t length = wa_word_tidy_length(text);
    while (length > 0 && (length == text.len || text.data[length] != ' '))
        length--;
    return length;
}

void wa_word_add_all(wa_buf *out, wa_str text)
{
    character_class last = SPACE, class;
    for (wa_str word; (word = take_word(&text, &class)).len > 0; last = class) {
        if (last == SPACED || (last == UNSPACED && class == SPACED))
            wa_buf_add_char(out, ' ');
        size_t more = class == SPACED ? tidy_words_length(text) : 0;
        wa_buf_add(out, (wa_str){word.data, word.len + more});
        text = wa_str_from(text, more);
    }
}
