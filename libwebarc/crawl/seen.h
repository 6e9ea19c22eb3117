/* A bounded memory of the URLs that were offered, which spares the database most links. */
#ifndef WA_CRAWL_SEEN_H
#define WA_CRAWL_SEEN_H

#include "base/error.h"
#include "base/str.h"
#include "crawl/way.h"

/* 128 bits of a URL's hash, seeded so that no site can make two collide. */
typedef struct wa_fingerprint {
    uint64_t low, high;
} wa_fingerprint;

wa_fingerprint wa_fingerprint_of(wa_str url, uint64_t seed);

/* All zeroes is empty. It may forget, but never claims what was not so. It takes up to 64 bytes for
 * a URL, and 64 MiB in all. */
typedef struct wa_seen {
    struct wa_seen_bucket *buckets;
    size_t size, count;
} wa_seen;

/* Whether the URL was offered by a way that is no worse in any respect. */
bool wa_seen_has(const wa_seen *seen, wa_fingerprint url, const wa_way *way);
webarc_status wa_seen_add(wa_seen *seen, wa_fingerprint url, const wa_way *way);
void wa_seen_clear(wa_seen *seen);

#endif
