/* Snapshots: what each crawl of a site left. */
#ifndef WEBARC_SNAPSHOT_H
#define WEBARC_SNAPSHOT_H

#include <webarc/query.h>
#include <webarc/task.h>

#ifdef __cplusplus
extern "C" {
#endif

/** How far a snapshot got. */
typedef enum webarc_snapshot_state {
    WEBARC_SNAPSHOT_STATE_NONE = WEBARC_NONE,
    WEBARC_SNAPSHOT_STATE_RUNNING = 0, /**< A crawl is making it. */
    WEBARC_SNAPSHOT_STATE_PAUSED =
        1, /**< Its crawl was stopped; the site's next crawl resumes it. */
    WEBARC_SNAPSHOT_STATE_COMPLETE = 2, /**< All that the settings take was fetched. */
    WEBARC_SNAPSHOT_STATE_PARTIAL =
        3, /**< A budget ended it, or fetches failed. A 404 is no failure. */
    WEBARC_SNAPSHOT_STATE_FAILED = 4 /**< It got nothing. */
} webarc_snapshot_state;

/** How a snapshot stands to the site's current copy. */
typedef enum webarc_verdict {
    WEBARC_VERDICT_NONE = WEBARC_NONE, /**< It has not ended, or has failed. */
    WEBARC_VERDICT_FIRST = 0,          /**< The site had no copy before. */
    WEBARC_VERDICT_UNCHANGED = 1,      /**< No page or document differs. It became current. */
    WEBARC_VERDICT_CHANGED = 2,        /**< Some do, up to the threshold. It became current. */
    WEBARC_VERDICT_HELD = 3,           /**< It is above the threshold, and waits for a person. */
    WEBARC_VERDICT_APPROVED = 4,       /**< It was held, and a person made it current. */
    WEBARC_VERDICT_REJECTED = 5        /**< It was held, and a person turned it down. */
} webarc_verdict;

/** A site as one crawl saw it. Its lists of counts are made when the crawl pauses or ends. */
typedef struct webarc_snapshot {
    const char *site;                /**< The site's name. */
    int64_t number;                  /**< From 1, within the site. */
    webarc_snapshot_state state;     /**< How far it got. */
    const char *reason;              /**< Why it is paused, partial or failed. */
    webarc_verdict verdict;          /**< How it stands to its baseline. */
    int current;                     /**< Whether it is the site's current snapshot. */
    double changed_percent;          /**< What is lost or new, of all that either copy has. */
    double lost_percent;             /**< What is lost, of the baseline's pages and documents. */
    webarc_time started;             /**< When its crawl began. */
    webarc_time ended;               /**< When it became complete, partial or failed. */
    int64_t captures;                /**< Responses kept, whatever their status. */
    int64_t duplicates;              /**< Captures whose bytes came, and were in the store. */
    int64_t not_modified;            /**< Captures that the server answered with 304. */
    int64_t failures;                /**< URLs with no answer, a 429 or 5xx, or a cut body. */
    int64_t waiting;                 /**< URLs taken and not yet fetched. */
    int64_t bytes;                   /**< The bodies of all its captures, as sent. */
    int64_t received_bytes;          /**< The part of `bytes` that was downloaded. */
    int64_t spared_bytes;            /**< The part of `bytes` that was not stored again. */
    int64_t stored_bytes;            /**< The size of its WARC files. */
    const webarc_count *statuses;    /**< Captures by HTTP status, the commonest first. */
    const webarc_count *media_types; /**< Captures by media type, the commonest first. */
    const webarc_count *refused;     /**< URLs by the rule that refused them, likewise. */
    const char *title;               /**< The start page's. */
    const webarc_pair *meta;         /**< The start page's meta tags. */
    const char *const *seeds;        /**< Where its crawl started. */
    const webarc_pair *settings;     /**< All that were in force. */
    const char *folder;              /**< Where its files are, within the store's folder. */
    const webarc_count *traps;       /**< URLs left in each trap, by how its URLs look. */
    int64_t baseline;                /**< The snapshot that was current when it was judged. */
    int64_t added;                   /**< Pages and documents that the baseline's copy lacks. */
    int64_t modified;                /**< Those whose content differs from the baseline's. */
    int64_t moved;                   /**< Those that have the same content at another address. */
    int64_t removed;                 /**< Those of the baseline's copy that are gone. */
    webarc_time pruned;              /**< Since when it has only the captures that others need. */
    const char *const *imported;     /**< The files that it was imported from; none for a crawl. */
} webarc_snapshot;

/** The fields of webarc_snapshot. */
typedef enum webarc_snapshot_field {
    WEBARC_SNAPSHOT_SITE = 200,
    WEBARC_SNAPSHOT_NUMBER = 201,
    WEBARC_SNAPSHOT_STATE = 202,
    WEBARC_SNAPSHOT_REASON = 203,
    WEBARC_SNAPSHOT_VERDICT = 204,
    WEBARC_SNAPSHOT_CURRENT = 205,
    WEBARC_SNAPSHOT_CHANGED_PERCENT = 206,
    WEBARC_SNAPSHOT_LOST_PERCENT = 207,
    WEBARC_SNAPSHOT_STARTED = 208,
    WEBARC_SNAPSHOT_ENDED = 209,
    WEBARC_SNAPSHOT_CAPTURES = 210,
    WEBARC_SNAPSHOT_DUPLICATES = 211,
    WEBARC_SNAPSHOT_NOT_MODIFIED = 212,
    WEBARC_SNAPSHOT_FAILURES = 213,
    WEBARC_SNAPSHOT_WAITING = 214,
    WEBARC_SNAPSHOT_BYTES = 215,
    WEBARC_SNAPSHOT_RECEIVED_BYTES = 216,
    WEBARC_SNAPSHOT_SPARED_BYTES = 217,
    WEBARC_SNAPSHOT_STORED_BYTES = 218,
    WEBARC_SNAPSHOT_STATUSES = 219,
    WEBARC_SNAPSHOT_MEDIA_TYPES = 220,
    WEBARC_SNAPSHOT_REFUSED = 221,
    WEBARC_SNAPSHOT_TITLE = 222,
    WEBARC_SNAPSHOT_META = 223,
    WEBARC_SNAPSHOT_SEEDS = 224,
    WEBARC_SNAPSHOT_SETTINGS = 225,
    WEBARC_SNAPSHOT_FOLDER = 226,
    WEBARC_SNAPSHOT_TRAPS = 227,
    WEBARC_SNAPSHOT_BASELINE = 228,
    WEBARC_SNAPSHOT_ADDED = 229,
    WEBARC_SNAPSHOT_MODIFIED = 230,
    WEBARC_SNAPSHOT_MOVED = 231,
    WEBARC_SNAPSHOT_REMOVED = 232,
    WEBARC_SNAPSHOT_PRUNED = 233,
    WEBARC_SNAPSHOT_IMPORTED = 234
} webarc_snapshot_field;

/** Finds a site's snapshot by its number. WEBARC_NONE finds the latest.
 *
 * Ownership: free `*out` with webarc_row_free.
 * Errors: WEBARC_ERR_NOT_FOUND.
 * Threads: the store handle's.
 */
WEBARC_API webarc_status webarc_snapshot_find(webarc_snapshot **out, webarc_store *store,
                                              const char *site, int64_t number);

/** Makes a held or rejected snapshot the site's current one, and follows its documents. It does
 * nothing to the snapshot that is current. `number` may be WEBARC_NONE for the latest that is held,
 * and `task` may be NULL.
 *
 * Ownership: free `*out`, which is the snapshot as it is then, with webarc_row_free.
 * Errors: WEBARC_ERR_NOT_FOUND; WEBARC_ERR_BUSY while the site is being harvested;
 * WEBARC_ERR_INVALID if the snapshot is older than the current one, has failed or has not ended.
 * Threads: the store handle's.
 */
WEBARC_API webarc_status webarc_snapshot_approve(webarc_snapshot **out, webarc_store *store,
                                                 const char *site, int64_t number,
                                                 webarc_task *task);

/** Turns a held snapshot down. Its captures stay, and the current snapshot stays current. `number`
 * may be WEBARC_NONE for the latest that is held, and `task` may be NULL.
 *
 * Ownership: free `*out`, which is the snapshot as it is then, with webarc_row_free.
 * Errors: WEBARC_ERR_NOT_FOUND; WEBARC_ERR_BUSY while the site is being harvested;
 * WEBARC_ERR_INVALID unless the snapshot is held, or is rejected already.
 * Threads: the store handle's.
 */
WEBARC_API webarc_status webarc_snapshot_reject(webarc_snapshot **out, webarc_store *store,
                                                const char *site, int64_t number,
                                                webarc_task *task);

/** webarc_cursor_next for a query of snapshots.
 *
 * Ownership: `*out` is borrowed until the cursor steps again or is freed.
 * Errors: WEBARC_ERR_INVALID if the cursor is of another kind.
 * Threads: the store handle's.
 */
WEBARC_API webarc_status webarc_snapshot_next(const webarc_snapshot **out, webarc_cursor *cursor);

#ifdef __cplusplus
}
#endif

#endif
