/* Checks of a public function's arguments. Each returns from it, naming the argument. */
#ifndef WA_BASE_ARGUMENT_H
#define WA_BASE_ARGUMENT_H

#include "base/utf8.h"

#define WA_NEED_THAT(argument, condition, complaint)                                           \
    do {                                                                                       \
        if (!(condition))                                                                      \
            return wa_fail(WEBARC_ERR_INVALID, "%s: `%s` %s", __func__, #argument, complaint); \
    } while (0)

#define WA_NEED(pointer) WA_NEED_THAT(pointer, pointer, "is NULL")

static inline bool wa_in_range(int64_t value, int64_t low, int64_t high)
{
    return value >= low && value <= high;
}

#define WA_NEED_RANGE(value, low, high) \
    WA_NEED_THAT(value, wa_in_range(value, low, high), "is out of range")

/* A bit of a later release must not pass unheeded. */
#define WA_NEED_BITS(flags, known) \
    WA_NEED_THAT(flags, !((flags) & ~(unsigned)(known)), "has an unknown bit")

#define WA_NEED_TEXT_OR_NULL(text) \
    WA_NEED_THAT(text, wa_utf8_is_valid(wa_str_of(text)), "is not valid UTF-8")

#define WA_NEED_TEXT(text)          \
    do {                            \
        WA_NEED(text);              \
        WA_NEED_TEXT_OR_NULL(text); \
    } while (0)

/* Also clears the result, as it must be after any failure. */
#define WA_NEED_OUT(out) \
    do {                 \
        WA_NEED(out);    \
        *(out) = 0;      \
    } while (0)

#endif
