/* Tests of eight bytes at once, in a number whose lowest byte is the first. A loop over the bytes
 * of a short word ends where the processor cannot foresee it, which costs more than the loop. */
#ifndef WA_BASE_EIGHT_H
#define WA_BASE_EIGHT_H

#include <endian.h>
#include <limits.h>

#include "base/str.h"

enum {
    WA_EIGHT = sizeof(uint64_t)
};

#define WA_EIGHT_TIMES(byte) (UINT64_C(0x0101010101010101) * (byte))

/* A test marks the bytes that pass by their top bit. */
#define WA_EIGHT_MARKS WA_EIGHT_TIMES(0x80)

static inline uint64_t wa_eight_at(const char *bytes)
{
    uint64_t eight;
    memcpy(&eight, bytes, sizeof eight);
    return le64toh(eight);
}

/* The start of `s`, which is not empty, filled up with zeroes. `room` bytes can be read there. */
static inline uint64_t wa_eight_of(wa_str s, size_t room)
{
    size_t length = WA_MIN(s.len, (size_t)WA_EIGHT);
    WA_ASSUME(length > 0);
    if (room >= WA_EIGHT)
        return wa_eight_at(s.data) & UINT64_MAX >> (WA_EIGHT - length) * CHAR_BIT;
    uint64_t eight = 0;
    while (length-- > 0)
        eight = eight << CHAR_BIT | (unsigned char)s.data[length];
    return eight;
}

/* Marks the bytes from `first` to `last`, which are ASCII. */
static inline uint64_t wa_eight_between(uint64_t eight, unsigned char first, unsigned char last)
{
    uint64_t low_bits = eight & ~WA_EIGHT_MARKS; /* so that no sum carries into the next byte */
    uint64_t from_first = low_bits + WA_EIGHT_TIMES(0x80U - first);
    uint64_t past_last = low_bits + WA_EIGHT_TIMES(0x7FU - last);
    return from_first & ~past_last & ~eight & WA_EIGHT_MARKS;
}

static inline uint64_t wa_eight_alpha(uint64_t eight)
{
    return wa_eight_between(eight | WA_EIGHT_TIMES('a' - 'A'), 'a', 'z');
}

static inline uint64_t wa_eight_lower(uint64_t eight)
{
    return eight | wa_eight_between(eight, 'A', 'Z') >> 2; /* a mark becomes 'a' - 'A' */
}

/* How many bytes at the start of `s` pass the test. The last seven may be left to the caller. */
static inline size_t wa_eight_span(wa_str s, uint64_t (*test)(uint64_t eight))
{
    size_t at = 0;
    for (; at + WA_EIGHT <= s.len; at += WA_EIGHT) {
        uint64_t others = ~test(wa_eight_at(s.data + at)) & WA_EIGHT_MARKS;
        if (others)
            return at + (size_t)__builtin_ctzll(others) / CHAR_BIT;
    }
    return at;
}

#endif
