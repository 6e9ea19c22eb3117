/* Comparing text, and finding it in lists. NULL is equal to nothing, and starts with nothing. */
#ifndef COMMON_TEXT_H
#define COMMON_TEXT_H

#include <stdbool.h>
#include <string.h>

#include <webarc/user.h>

#define COUNT(array) (sizeof(array) / sizeof(__typeof__(*(array))))
#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))

static inline bool text_equals(const char *text, const char *other)
{
    return text && other && strcmp(text, other) == 0;
}

static inline bool text_starts(const char *text, const char *start)
{
    return text && strncmp(text, start, strlen(start)) == 0;
}

static inline bool text_is_digits(const char *text)
{
    return *text && !text[strspn(text, "0123456789")];
}

/* Its place among `words`, which end with NULL; or WEBARC_NONE. */
static inline int text_index(const char *text, const char *const *words)
{
    for (int i = 0; words[i]; i++)
        if (text_equals(text, words[i]))
            return i;
    return WEBARC_NONE;
}

static inline bool text_is_among(const char *text, const char *const *words)
{
    return text_index(text, words) != WEBARC_NONE;
}

/* The names of an enum's values, by a field that holds one. */
static inline const char *const *words_of(webarc_kind kind, webarc_field field)
{
    const webarc_field_info *info = webarc_field_at(kind, 0);
    for (size_t i = 1; info->field != field; i++)
        info = webarc_field_at(kind, i);
    return info->words;
}

static inline const char *const *role_words(void)
{
    return words_of(WEBARC_KIND_USER, WEBARC_USER_ROLE);
}

#endif
