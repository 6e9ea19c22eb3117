#include "crawl/seen.h"

#include <xxhash.h>

enum {
    /* Each URL that is pushed out may cost a read from the disk, so buckets are large. */
    BUCKET_SIZE = 16,
    FIRST_BUCKETS = 4,
    MOST_BUCKETS = 1 << 18,
    URLS_PER_BUCKET = 8, /* on average, before it grows */
    STEP_BITS = 6
};

/* The step of an empty one is WA_STEP_PREREQUISITE, which is worse than that of any link. */
typedef struct sighting {
    uint64_t high;
    uint32_t low;
    uint16_t depth;
    uint8_t beyond;
    unsigned step : STEP_BITS, is_guess : 1, is_on_trail : 1;
} sighting;

/* The newest comes first, and pushes the oldest out. */
typedef struct wa_seen_bucket {
    sighting urls[BUCKET_SIZE];
} bucket;

wa_fingerprint wa_fingerprint_of(wa_str url, uint64_t seed)
{
    XXH128_hash_t hash = XXH3_128bits_withSeed(url.data, url.len, seed);
    return (wa_fingerprint){hash.low64, hash.high64};
}

static bool is_empty(const sighting *s)
{
    return s->step == WA_STEP_PREREQUISITE;
}

static bucket *bucket_of(const wa_seen *seen, uint64_t low)
{
    return &seen->buckets[low & (seen->size - 1)];
}

static sighting *find(const wa_seen *seen, wa_fingerprint url)
{
    bucket *b = seen->size ? bucket_of(seen, url.low) : NULL;
    for (size_t i = 0; b && i < BUCKET_SIZE && !is_empty(&b->urls[i]); i++)
        if (b->urls[i].high == url.high && b->urls[i].low == (uint32_t)url.low)
            return &b->urls[i];
    return NULL;
}

bool wa_seen_has(const wa_seen *seen, wa_fingerprint url, const wa_way *way)
{
    const sighting *s = find(seen, url);
    return s && s->depth <= way->depth && s->beyond <= way->beyond && s->step >= way->step &&
           s->is_guess <= way->is_guess && s->is_on_trail <= (way->trail != 0);
}

static void push(const wa_seen *seen, sighting s)
{
    WA_ASSUME(seen->buckets);
    sighting *urls = bucket_of(seen, s.low)->urls;
    memmove(urls + 1, urls, (BUCKET_SIZE - 1) * sizeof *urls);
    urls[0] = s;
}

/* In place, since a second table would be most of a long crawl's memory. A URL stays in its bucket,
 * or moves up by the old size. */
static webarc_status grow(wa_seen *seen)
{
    size_t old_size = seen->size, size = WA_MAX(old_size * 2, FIRST_BUCKETS);
    bucket *buckets = realloc(seen->buckets, size * sizeof *buckets);
    if (!buckets)
        return wa_no_memory();
    memset(buckets + old_size, 0, (size - old_size) * sizeof *buckets);
    *seen = (wa_seen){buckets, size, seen->count};
    for (size_t at = 0; at < old_size; at++) {
        bucket old = buckets[at];
        buckets[at] = (bucket){0};
        for (size_t i = BUCKET_SIZE; i-- > 0;)
            if (!is_empty(&old.urls[i]))
                push(seen, old.urls[i]);
    }
    return WEBARC_OK;
}

webarc_status wa_seen_add(wa_seen *seen, wa_fingerprint url, const wa_way *way)
{
    if ((uint64_t)way->depth > UINT16_MAX || (uint64_t)way->beyond > UINT8_MAX)
        return WEBARC_OK;
    sighting *known = find(seen, url);
    sighting s = {url.high,
                  (uint32_t)url.low,
                  (uint16_t)way->depth,
                  (uint8_t)way->beyond,
                  way->step % (1U << STEP_BITS),
                  way->is_guess,
                  way->trail != 0};
    if (known) {
        *known = s;
        return WEBARC_OK;
    }
    if (++seen->count > seen->size * URLS_PER_BUCKET && seen->size < MOST_BUCKETS)
        WA_TRY(grow(seen));
    push(seen, s);
    return WEBARC_OK;
}

void wa_seen_clear(wa_seen *seen)
{
    free(seen->buckets);
    *seen = (wa_seen){0};
}
