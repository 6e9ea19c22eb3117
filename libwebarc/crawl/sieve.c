/* An open table of 32 bits of each URL's hash. */
#include "crawl/sieve.h"

#include <stdlib.h>
#include <xxhash.h>

enum {
    FIRST_SIZE = 64,
    LARGEST_SIZE = 1 << 23,
    LONGEST_SEARCH = 64 /* which only a site that picks its URLs by their hashes will reach */
};

static uint32_t mark_of(wa_str url)
{
    uint32_t mark = (uint32_t)XXH3_64bits(url.data, url.len);
    return mark ? mark : 1;
}

/* The slot that has the mark, or else the empty one where it belongs; NULL if neither is near. */
static uint32_t *slot_of(const wa_sieve *sieve, uint32_t mark)
{
    for (size_t step = 0; step < LONGEST_SEARCH; step++) {
        uint32_t *slot = &sieve->marks[(mark + step * (step + 1) / 2) & (sieve->size - 1)];
        if (*slot == mark || *slot == 0)
            return slot;
    }
    return NULL;
}

static bool put(wa_sieve *sieve, uint32_t mark)
{
    uint32_t *slot = slot_of(sieve, mark);
    if (!slot)
        return false;
    sieve->count += *slot == 0;
    *slot = mark;
    return true;
}

static bool grow(wa_sieve *sieve)
{
    wa_sieve old = *sieve;
    *sieve = (wa_sieve){true, .size = WA_MAX(old.size * 2, FIRST_SIZE)};
    bool is_whole =
        sieve->size <= LARGEST_SIZE && (sieve->marks = calloc(sieve->size, sizeof(uint32_t)));
    for (size_t i = 0; is_whole && i < old.size; i++)
        is_whole = old.marks[i] == 0 || put(sieve, old.marks[i]);
    free(old.marks);
    return is_whole;
}

void wa_sieve_add(wa_sieve *sieve, wa_str url)
{
    if (!sieve->is_whole)
        return;
    bool has_room = 2 * sieve->count < sieve->size || grow(sieve);
    if (!has_room || !put(sieve, mark_of(url)))
        wa_sieve_free(sieve);
}

bool wa_sieve_lacks(const wa_sieve *sieve, wa_str url)
{
    if (sieve->count == 0)
        return sieve->is_whole;
    const uint32_t *slot = slot_of(sieve, mark_of(url));
    return slot && *slot == 0;
}

void wa_sieve_free(wa_sieve *sieve)
{
    free(sieve->marks);
    *sieve = (wa_sieve){0};
}
