/* Asking the index for what matches a question, and what of that the store's actor may see.
 * The match and the access check are one statement. */
#ifndef WA_SEARCH_MATCHES_H
#define WA_SEARCH_MATCHES_H

#include "search/question.h"
#include "store/query.h"
#include "store/store.h"
#include "text/stem.h"

#define WA_FORMAT_OF_RECORDS "record"

enum {
    WA_MOST_MATCHES = 10000 /* of pages, and again of records */
};

/* One text at one URL of a site, or a record. */
typedef struct wa_found {
    int64_t id;    /* of the capture's row, or of the record's */
    int64_t place; /* the same for all versions of a URL. Those of records are below 0. */
    int64_t score;
    webarc_time time;
    const char *facets[WA_FACET_COUNT]; /* the same text is at the same address; or NULL */
    bool is_current, is_held;
} wa_found;

static inline bool wa_found_is_record(const wa_found *found)
{
    return found->place < 0;
}

/* Starts as all zeroes. */
typedef struct wa_matches {
    wa_found *items;
    size_t count;
    bool is_capped;
    wa_arena arena;
} wa_matches;

void wa_matches_free(wa_matches *matches);

/* `captures` may be NULL. */
webarc_status wa_matches_find(wa_matches *out, webarc_store *store, const wa_question *question,
                              const webarc_query *captures, wa_stemmer *stemmer);

#endif
