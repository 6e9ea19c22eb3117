#include "text/fold.h"

#include <utf8proc.h>

#include "base/eight.h"
#include "base/utf8.h"
#include "text/word.h"

enum {
    SOFT_HYPHEN = 0xAD,
    FIRST_ACCENT = 0x300,
    BREVE = 0x306,
    LAST_ACCENT = 0x36F,
    CYRILLIC_CAPITAL_A = 0x410,
    CYRILLIC_SMALL_A = 0x430,
    CYRILLIC_SMALL_YA = 0x44F,
    ZERO_WIDTH_JOINER = 0x200D,
    WORD_JOINER = 0x2060,
    LONGEST_DECOMPOSITION = 18 /* of U+FDFA */
};

typedef enum role {
    GAP,
    LETTER,
    MARK, /* belongs to the character before it */
    WHOLE_WORD
} role;

static bool is_basic_cyrillic(uint32_t c)
{
    return c >= CYRILLIC_CAPITAL_A && c <= CYRILLIC_SMALL_YA;
}

static role role_beyond_ascii(uint32_t c)
{
    if (is_basic_cyrillic(c))
        return LETTER;
    utf8proc_category_t category = utf8proc_category((utf8proc_int32_t)c);
    if (category >= UTF8PROC_CATEGORY_MN && category <= UTF8PROC_CATEGORY_ME)
        return MARK;
    if (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_NO)
        return wa_word_is_unspaced(c) ? WHOLE_WORD : LETTER;
    return c == SOFT_HYPHEN || c == ZERO_WIDTH_JOINER || c == WORD_JOINER ? MARK : GAP;
}

static inline role role_of(uint32_t c)
{
    if (c >= 0x80)
        return role_beyond_ascii(c);
    return wa_is_alpha((int)c) || wa_is_digit((int)c) ? LETTER : GAP;
}

/* `rest` must not be empty. */
static inline uint32_t take_character(wa_str *rest)
{
    unsigned char first = (unsigned char)rest->data[0];
    if (first >= 0x80) {
        wa_str ahead = *rest; /* so that `rest` can stay in registers */
        uint32_t c = wa_utf8_next(&ahead);
        *rest = ahead;
        return c;
    }
    rest->data++, rest->len--;
    return first;
}

static inline uint64_t letters_of_ascii(uint64_t eight)
{
    return wa_eight_alpha(eight) | wa_eight_between(eight, '0', '9');
}

wa_str wa_letters_next(wa_str *rest)
{
    wa_str from, after = *rest;
    role first;
    do {
        from = after;
        first = after.len > 0 ? role_of(take_character(&after)) : LETTER;
    } while (first == GAP || first == MARK);
    if (first == LETTER)
        after = wa_str_from(after, wa_eight_span(after, letters_of_ascii));
    for (wa_str ahead = after; ahead.len > 0; after = ahead) {
        role next = role_of(take_character(&ahead));
        if (next != MARK && (next != LETTER || first != LETTER))
            break;
    }
    *rest = after;
    return wa_str_first(from, from.len - after.len);
}

static void add(wa_folded *out, wa_str bytes)
{
    if (bytes.len > sizeof out->bytes - out->len)
        return;
    memcpy(out->bytes + out->len, bytes.data, bytes.len);
    out->len += bytes.len;
}

/* For the letters that Unicode does not take apart. */
static const char *plain_spelling(uint32_t c)
{
    static const struct {
        uint32_t letter;
        const char *plain;
    } letters[] = {{U'æ', "ae"}, {U'ð', "d"}, {U'ø', "o"}, {U'þ', "th"}, {U'đ', "d"},
                   {U'ħ', "h"},  {U'ı', "i"}, {U'ł', "l"}, {U'œ', "oe"}};
    for (size_t i = 0; i < WA_COUNT(letters) && letters[i].letter <= c; i++)
        if (letters[i].letter == c)
            return letters[i].plain;
    return NULL;
}

static void add_part(wa_folded *out, uint32_t c)
{
    char bytes[4];
    if (c == BREVE && wa_str_ends((wa_str){out->bytes, out->len}, WA_STR("и"))) {
        out->len -= strlen("и");
        add(out, WA_STR("й"));
    } else if (plain_spelling(c)) {
        add(out, wa_str_of(plain_spelling(c)));
    } else if ((c < FIRST_ACCENT || c > LAST_ACCENT) && role_of(c) != GAP) {
        add(out, (wa_str){bytes, (size_t)utf8proc_encode_char((utf8proc_int32_t)c,
                                                              (utf8proc_uint8_t *)bytes)});
    }
}

static void add_beyond_ascii(wa_folded *out, uint32_t c)
{
    utf8proc_int32_t parts[LONGEST_DECOMPOSITION];
    utf8proc_ssize_t count = utf8proc_decompose_char(
        (utf8proc_int32_t)c, parts, LONGEST_DECOMPOSITION,
        UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE, NULL);
    for (utf8proc_ssize_t i = 0; count <= LONGEST_DECOMPOSITION && i < count; i++)
        add_part(out, (uint32_t)parts[i]);
}

wa_str wa_fold(wa_folded *room, wa_str letters)
{
    room->len = 0;
    while (letters.len > 0 && room->len < sizeof room->bytes) {
        const char *start = letters.data;
        uint32_t c = take_character(&letters);
        if (c < 0x80)
            room->bytes[room->len++] = wa_lower((char)c);
        else if (c >= CYRILLIC_SMALL_A && c <= CYRILLIC_SMALL_YA)
            add(room, (wa_str){start, (size_t)(letters.data - start)});
        else
            add_beyond_ascii(room, c);
    }
    return (wa_str){room->bytes, room->len};
}
