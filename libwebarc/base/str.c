#include "base/str.h"

#include <stdlib.h>

bool wa_str_equal_nocase(wa_str a, wa_str b)
{
    if (a.len != b.len)
        return false;
    for (size_t i = 0; i < a.len; i++)
        if (wa_lower(a.data[i]) != wa_lower(b.data[i]))
            return false;
    return true;
}

bool wa_str_is_nocase(wa_str s, const char *text)
{
    return wa_str_equal_nocase(s, wa_str_of(text));
}

bool wa_str_starts_nocase(wa_str s, wa_str prefix)
{
    return wa_str_equal_nocase(wa_str_first(s, prefix.len), prefix);
}

wa_str wa_str_trim(wa_str s)
{
    while (s.len > 0 && wa_is_space(s.data[0]))
        s = wa_str_from(s, 1);
    while (s.len > 0 && wa_is_space(s.data[s.len - 1]))
        s.len--;
    return s;
}

int wa_str_index(wa_str s, const char *const *words)
{
    for (int i = 0; words[i]; i++)
        if (wa_str_is(s, words[i]))
            return i;
    return -1;
}

wa_str wa_str_cut(wa_str *rest, char separator)
{
    wa_str first = wa_str_first(*rest, wa_str_find(*rest, separator));
    *rest = wa_str_from(*rest, first.len + 1);
    return first;
}

bool wa_str_to_int(int64_t *out, wa_str s)
{
    int64_t value = 0;
    for (size_t i = 0; i < s.len; i++) {
        if (!wa_is_digit(s.data[i]) || __builtin_mul_overflow(value, 10, &value) ||
            __builtin_add_overflow(value, s.data[i] - '0', &value))
            return false;
    }
    *out = value;
    return s.len > 0;
}

char *wa_str_dup(wa_str s)
{
    char *copy = malloc(s.len + 1);
    if (!copy)
        return NULL;
    if (s.len > 0)
        memcpy(copy, s.data, s.len);
    copy[s.len] = '\0';
    return copy;
}
