/* Search: the full text of pages and documents, and the catalogue's records. */
#ifndef WEBARC_SEARCH_H
#define WEBARC_SEARCH_H

#include <webarc/query.h>
#include <webarc/task.h>

#ifdef __cplusplus
extern "C" {
#endif

/** A URL of one site, or a record, that matches. Only webarc_search_run lists these. */
typedef struct webarc_hit {
    const char *url;               /**< A record has that of what it describes, if any. */
    const char *title;             /**< NULL if it has none. */
    const char *snippet;           /**< A line of plain text around what was found. */
    const char *const *highlights; /**< The snippet in pieces: each second one is a match. */
    const char *site;              /**< The site's name. */
    const char *format;            /**< By its content, such as "pdf"; or "record". */
    webarc_time time;              /**< Of the capture. */
    int64_t snapshot;              /**< The number of the capture's snapshot. */
    int current;                   /**< Whether this version is in the site's current copy. */
    const char *capture;           /**< The id of the latest capture of this version. */
    const char *document;          /**< The id of the document that it is, if any. */
    const char *record;            /**< The id of the record that it is. */
    const webarc_pair *versions;   /**< Time and capture of each that matches, this one first. */
} webarc_hit;

/** The fields of webarc_hit. */
typedef enum webarc_hit_field {
    WEBARC_HIT_URL = 3200,
    WEBARC_HIT_TITLE = 3201,
    WEBARC_HIT_SNIPPET = 3202,
    WEBARC_HIT_HIGHLIGHTS = 3203,
    WEBARC_HIT_SITE = 3204,
    WEBARC_HIT_FORMAT = 3205,
    WEBARC_HIT_TIME = 3206,
    WEBARC_HIT_SNAPSHOT = 3207,
    WEBARC_HIT_CURRENT = 3208,
    WEBARC_HIT_CAPTURE = 3209,
    WEBARC_HIT_DOCUMENT = 3210,
    WEBARC_HIT_RECORD = 3211,
    WEBARC_HIT_VERSIONS = 3212
} webarc_hit_field;

/** How many hits a search has. In each list the largest number comes first. */
typedef struct webarc_hit_counts {
    int64_t hits;                /**< In all. */
    int capped;                  /**< Whether it stopped at 10,000 matches, and there are more. */
    const webarc_count *sites;   /**< By the site's name. */
    const webarc_count *formats; /**< By format. */
    const webarc_count *years;   /**< By the year of the capture. */
} webarc_hit_counts;

/** The fields of webarc_hit_counts. */
typedef enum webarc_hit_counts_field {
    WEBARC_HIT_COUNTS_HITS = 3300,
    WEBARC_HIT_COUNTS_CAPPED = 3301,
    WEBARC_HIT_COUNTS_SITES = 3302,
    WEBARC_HIT_COUNTS_FORMATS = 3303,
    WEBARC_HIT_COUNTS_YEARS = 3304
} webarc_hit_counts_field;

/** What webarc_index_run does. */
typedef enum webarc_index_mode {
    WEBARC_INDEX_MODE_UPDATE =
        0, /**< Adds what is missing, and goes on with a rebuild that was cut. */
    WEBARC_INDEX_MODE_REBUILD =
        1 /**< Starts afresh. Searches use the old index until it is done. */
} webarc_index_mode;

/** Lists what matches `text` and the handle's actor may see: current copies and records first, and
 * the best first among those. The first `skip` hits are passed over.
 *
 * `text` has words, "phrases", OR, -word, prefix*, an element such as title:word, and the filters
 * site:, format:, date:, after: and before:. One without any of these matches nothing. The
 * conditions of `captures`, a query of that kind, narrow it further and leave records out; its
 * limit is one on the hits that are listed. `captures` may be NULL.
 *
 * Ownership: free `*out` with webarc_cursor_free.
 * Errors: WEBARC_ERR_INVALID for a date that is none, or a text of more than 4,096 bytes or 64
 * terms; WEBARC_ERR_VERSION if the index must be renewed by webarc_index_run.
 * Threads: the store handle's.
 */
WEBARC_API webarc_status webarc_search_run(webarc_cursor **out, webarc_store *store,
                                           const char *text, const webarc_query *captures,
                                           int64_t skip);

/** webarc_cursor_next for the hits of a search.
 *
 * Ownership: `*out` is borrowed until the cursor steps again or is freed.
 * Errors: WEBARC_ERR_INVALID if the cursor is of another kind.
 * Threads: the store handle's.
 */
WEBARC_API webarc_status webarc_hit_next(const webarc_hit **out, webarc_cursor *cursor);

/** Counts all the hits of the search that gave this cursor, wherever that stands.
 *
 * Ownership: free `*out` with webarc_row_free.
 * Errors: WEBARC_ERR_INVALID if the cursor is of another kind.
 * Threads: the store handle's.
 */
WEBARC_API webarc_status webarc_search_counts(webarc_hit_counts **out, webarc_cursor *cursor);

/** Brings the search index up to date. A harvest does that for its own site, unless the setting
 * `index` is "later". A capture that cannot be read is logged, and tried again the next time.
 *
 * The task counts captures as done, waiting and failed, the bytes of text read, and as stored the
 * number of new texts. `task` may be NULL.
 *
 * Ownership: nothing changes hands.
 * Errors: WEBARC_ERR_BUSY for a rebuild while another runs; WEBARC_ERR_CANCELLED.
 * Threads: the store handle's.
 */
WEBARC_API webarc_status webarc_index_run(webarc_store *store, webarc_index_mode mode,
                                          webarc_task *task);

/** Counts the snapshots that wait for webarc_index_run. It is for staff.
 *
 * Ownership: nothing changes hands.
 * Errors: only the common ones.
 * Threads: the store handle's.
 */
WEBARC_API webarc_status webarc_index_backlog(int64_t *out, webarc_store *store);

#ifdef __cplusplus
}
#endif

#endif
