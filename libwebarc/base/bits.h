/* A set of small numbers, such as row ids, as a bit for each. */
#ifndef WA_BASE_BITS_H
#define WA_BASE_BITS_H

#include "base/buf.h"

/* All zeroes is the empty set. */
typedef struct wa_bits {
    wa_buf bytes;
} wa_bits;

webarc_status wa_bits_add(wa_bits *bits, int64_t number);
bool wa_bits_have(const wa_bits *bits, int64_t number);
void wa_bits_free(wa_bits *bits);

#endif
