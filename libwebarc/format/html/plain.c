#include "format/html/plain.h"

#include "format/html/nesting.h"

#define CLASS WA_STR(" class=\"")
#define ID WA_STR(" id=\"")

/* Of a name in lower case that is shorter than a key; otherwise 0. */
static inline size_t name_length(uint64_t eight)
{
    uint64_t letters = wa_eight_between(eight, 'a', 'z');
    uint64_t others = ~(letters | wa_eight_between(eight, '0', '9')) & WA_EIGHT_MARKS;
    return others && (uint8_t)letters ? (size_t)__builtin_ctzll(others) / CHAR_BIT : 0;
}

static inline wa_str after_attributes(wa_str rest)
{
    while (wa_str_starts(rest, CLASS) || wa_str_starts(rest, ID)) {
        rest = wa_str_from(rest, rest.data[1] == 'c' ? CLASS.len : ID.len);
        rest = wa_str_from(rest, wa_str_find(rest, '"') + 1);
    }
    return rest;
}

/* `bytes` are empty or start with '<'. 0 unless they start with a whole plain tag. */
static inline size_t tag_length(wa_str bytes)
{
    if (bytes.len < strlen("</") + WA_EIGHT)
        return 0;
    bool is_end_tag = bytes.data[1] == '/';
    wa_str rest = wa_str_from(bytes, strlen("<") + is_end_tag);
    wa_str name = {rest.data, name_length(wa_eight_at(rest.data))};
    if (name.len == 0 || (!is_end_tag && wa_html_is_special(wa_eight_of(name, WA_EIGHT))))
        return 0;
    rest = after_attributes(wa_str_from(rest, name.len));
    return wa_str_starts(rest, WA_STR(">")) ? bytes.len - rest.len + 1 : 0;
}

size_t wa_html_plain_length(wa_str bytes)
{
    wa_str rest = bytes;
    for (size_t length = 1; length > 0; rest = wa_str_from(rest, length)) {
        if (!wa_str_starts(rest, WA_STR("<")))
            rest = wa_str_from(rest, wa_str_find(rest, '<'));
        length = tag_length(rest);
    }
    return bytes.len - rest.len;
}
