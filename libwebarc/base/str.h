/* Borrowed runs of bytes, and ASCII tests that no locale can change. */
#ifndef WA_BASE_STR_H
#define WA_BASE_STR_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "base/macros.h"

/* Owns nothing, need not end in NUL, and may hold NULs. `data` may be NULL when `len` is 0. */
typedef struct wa_str {
    const char *data;
    size_t len;
} wa_str;

#define WA_STR(literal) ((wa_str){"" literal, sizeof(literal) - 1})

/* The arguments for printf's "%.*s". */
#define WA_STR_ARG(s) (int)(s).len, ((s).data ? (s).data : "")

/* NULL gives the empty run. */
static inline wa_str wa_str_of(const char *text)
{
    return (wa_str){text, text ? strlen(text) : 0};
}

/* At most the first `count` bytes. */
static inline wa_str wa_str_first(wa_str s, size_t count)
{
    WA_ASSUME(s.data || s.len == 0);
    return (wa_str){s.data, count < s.len ? count : s.len};
}

/* What follows the first `count` bytes. */
static inline wa_str wa_str_from(wa_str s, size_t count)
{
    count = count < s.len ? count : s.len;
    return count ? (wa_str){s.data + count, s.len - count} : s;
}

static inline bool wa_str_equal(wa_str a, wa_str b)
{
    WA_ASSUME((a.data || a.len == 0) && (b.data || b.len == 0));
    return a.len == b.len && (a.len == 0 || memcmp(a.data, b.data, a.len) == 0);
}

static inline bool wa_str_is(wa_str s, const char *text)
{
    return wa_str_equal(s, wa_str_of(text));
}

static inline bool wa_str_starts(wa_str s, wa_str prefix)
{
    return wa_str_equal(wa_str_first(s, prefix.len), prefix);
}

static inline bool wa_str_ends(wa_str s, wa_str suffix)
{
    return s.len >= suffix.len && wa_str_equal(wa_str_from(s, s.len - suffix.len), suffix);
}

/* Takes `prefix` off `rest`, and says whether it was there. */
static inline bool wa_str_take(wa_str *rest, wa_str prefix)
{
    bool is_there = wa_str_starts(*rest, prefix);
    *rest = wa_str_from(*rest, is_there ? prefix.len : 0);
    return is_there;
}

/* The offset of the first `byte`, or `s.len`. */
static inline size_t wa_str_find(wa_str s, char byte)
{
    if (s.len == 0)
        return 0;
    WA_ASSUME(s.data);
    const char *found = memchr(s.data, byte, s.len);
    return found ? (size_t)(found - s.data) : s.len;
}

static inline bool wa_is_digit(int c)
{
    return c >= '0' && c <= '9';
}

static inline bool wa_is_alpha(int c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

/* For UTF-8 that is not decoded: all that is not ASCII counts as a letter. */
static inline bool wa_is_in_word(char c)
{
    return wa_is_alpha(c) || wa_is_digit(c) || (c & 0x80);
}

/* The WHATWG standards' ASCII whitespace. */
static inline bool wa_is_space(int c)
{
    return c == ' ' || c == '\t' || c == '\n' || c == '\f' || c == '\r';
}

static inline char wa_lower(char c)
{
    return (char)(c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : c);
}

/* The value of a hexadecimal digit, or -1. */
static inline int wa_hex_value(char c)
{
    if (wa_is_digit(c))
        return c - '0';
    c = wa_lower(c);
    return c >= 'a' && c <= 'f' ? c - 'a' + 10 : -1;
}

bool wa_str_equal_nocase(wa_str a, wa_str b);
bool wa_str_is_nocase(wa_str s, const char *text);
bool wa_str_starts_nocase(wa_str s, wa_str prefix);
wa_str wa_str_trim(wa_str s);

/* Its place in a list that ends with NULL, or -1. */
int wa_str_index(wa_str s, const char *const *words);

/* Returns what precedes the first `separator`, or everything, and leaves what follows in `rest`. */
wa_str wa_str_cut(wa_str *rest, char separator);

/* Reads a run that is all decimal digits. False if it is not, or is too large. */
bool wa_str_to_int(int64_t *out, wa_str s);

/* A NUL-terminated copy from malloc, or NULL. */
char *wa_str_dup(wa_str s);

#endif
