/* Differences: how a site's copy in one snapshot differs from that in another, URL by URL. */
#ifndef WEBARC_DIFFERENCE_H
#define WEBARC_DIFFERENCE_H

#include <webarc/query.h>
#include <webarc/settings.h>
#include <webarc/task.h>

#ifdef __cplusplus
extern "C" {
#endif

/** How a URL differs between two snapshots. */
typedef enum webarc_url_change {
    WEBARC_URL_CHANGE_NONE = WEBARC_NONE,
    WEBARC_URL_CHANGE_ADDED = 0,    /**< Only the new copy has it. */
    WEBARC_URL_CHANGE_MODIFIED = 1, /**< Its words differ, or its bytes if it has no text. */
    WEBARC_URL_CHANGE_MOVED = 2,    /**< The same content is at another address. */
    WEBARC_URL_CHANGE_REMOVED = 3   /**< Only the old copy has it. */
} webarc_url_change;

/** A URL that differs. Only webarc_diff_snapshots lists these. */
typedef struct webarc_difference {
    const char *site;         /**< The site's name. */
    int64_t old_snapshot;     /**< The number of the snapshot that it is compared with, if any. */
    int64_t new_snapshot;     /**< The number of the snapshot that is compared. */
    webarc_url_change change; /**< How it differs. */
    const char *url;          /**< Where it is, or where it was if it is removed. */
    const char *old_url;      /**< Where it was, if that is another address. */
    const char *format;       /**< By its content, such as "pdf"; NULL for a redirect. */
    int counted;              /**< Whether it is a page or a document, which verdicts weigh. */
    double lost_percent;      /**< How much of it is gone. */
    int64_t gone_words;       /**< If it is modified, and has text on both sides. */
    int64_t added_words;      /**< Likewise. */
    const char *old_capture;  /**< The id of its capture in the old copy. */
    const char *new_capture;  /**< The id of its capture in the new copy. */
} webarc_difference;

/** The fields of webarc_difference. */
typedef enum webarc_difference_field {
    WEBARC_DIFFERENCE_SITE = 1800,
    WEBARC_DIFFERENCE_OLD_SNAPSHOT = 1801,
    WEBARC_DIFFERENCE_NEW_SNAPSHOT = 1802,
    WEBARC_DIFFERENCE_CHANGE = 1803,
    WEBARC_DIFFERENCE_URL = 1804,
    WEBARC_DIFFERENCE_OLD_URL = 1805,
    WEBARC_DIFFERENCE_FORMAT = 1806,
    WEBARC_DIFFERENCE_COUNTED = 1807,
    WEBARC_DIFFERENCE_LOST_PERCENT = 1808,
    WEBARC_DIFFERENCE_GONE_WORDS = 1809,
    WEBARC_DIFFERENCE_ADDED_WORDS = 1810,
    WEBARC_DIFFERENCE_OLD_CAPTURE = 1811,
    WEBARC_DIFFERENCE_NEW_CAPTURE = 1812
} webarc_difference_field;

/** Compares the site's copies in any two of its snapshots, and lists the URLs that differ, by URL.
 * A snapshot's copy has what it captured and what it carried forward; a failed one's is its
 * baseline's. Texts are compared under the cleaning rules that the site has now, with `settings`
 * laid over them.
 *
 * `to` may be WEBARC_NONE for the latest snapshot that is current or held, and `from` for the
 * baseline of `to`; all of a first snapshot is added. A query of WEBARC_KIND_DIFFERENCE filters
 * and sorts. `settings`, `query` and `task` may be NULL.
 *
 * Ownership: free `*out` with webarc_cursor_free.
 * Errors: WEBARC_ERR_NOT_FOUND; WEBARC_ERR_INVALID for a snapshot that has not ended;
 * WEBARC_ERR_CANCELLED.
 * Threads: the store handle's.
 */
WEBARC_API webarc_status webarc_diff_snapshots(webarc_cursor **out, webarc_store *store,
                                               const char *site, int64_t from, int64_t to,
                                               const webarc_settings *settings,
                                               const webarc_query *query, webarc_task *task);

/** webarc_cursor_next for the differences of two snapshots.
 *
 * Ownership: `*out` is borrowed until the cursor steps again or is freed.
 * Errors: WEBARC_ERR_INVALID if the cursor is of another kind.
 * Threads: the store handle's.
 */
WEBARC_API webarc_status webarc_difference_next(const webarc_difference **out,
                                                webarc_cursor *cursor);

#ifdef __cplusplus
}
#endif

#endif
