/* Reports: how much a store holds, of what, and which of its sites need attention. */
#ifndef WEBARC_REPORT_H
#define WEBARC_REPORT_H

#include <webarc/query.h>
#include <webarc/task.h>

#ifdef __cplusplus
extern "C" {
#endif

/** The parts of a report, in their order. Each of the first four adds up to the total. */
typedef enum webarc_section {
    WEBARC_SECTION_NONE = WEBARC_NONE,
    WEBARC_SECTION_SITE = 0,           /**< Every site, with captures or without. */
    WEBARC_SECTION_MONTH = 1,          /**< By the captures' month in UTC, the earliest first. */
    WEBARC_SECTION_CLASSIFICATION = 2, /**< By the sites' classification, most captures first. */
    WEBARC_SECTION_FORMAT = 3,         /**< By the captures' format, most captures first. */
    WEBARC_SECTION_TOP_COUNT = 4,      /**< The ten sites with the most captures. */
    WEBARC_SECTION_TOP_SIZE = 5,       /**< The ten sites with the most bytes. */
    WEBARC_SECTION_TOTAL = 6,          /**< One row for all. */
    WEBARC_SECTION_ATTENTION = 7,      /**< A row for each concern of each site, without figures. */
    WEBARC_SECTION_HOLDER =
        8 /**< By rights holder, most downloads first, with figures of its own. */
} webarc_section;

/** Why a site needs attention. A retired site never does. */
typedef enum webarc_concern {
    WEBARC_CONCERN_NONE = WEBARC_NONE,
    WEBARC_CONCERN_FAILED = 0,          /**< Its latest snapshot got nothing. */
    WEBARC_CONCERN_PARTIAL = 1,         /**< Its latest snapshot is partial. */
    WEBARC_CONCERN_PAUSED = 2,          /**< Its latest snapshot waits to be resumed. */
    WEBARC_CONCERN_NEVER_HARVESTED = 3, /**< It has no snapshot. */
    WEBARC_CONCERN_OVERDUE = 4,         /**< Its scheduled harvest is over a day late. */
    WEBARC_CONCERN_SILENT = 5,          /**< It is a journal without a new issue for a year. */
    WEBARC_CONCERN_HELD = 6             /**< A snapshot waits to be approved or rejected. */
} webarc_concern;

/** A row of a report. Only webarc_report_run lists these; a query cannot. */
typedef struct webarc_tally {
    webarc_section section;    /**< The part that it belongs to. */
    const char *name;          /**< The site, "2026-03", the classification, format or holder. */
    int64_t sites;             /**< How many sites its captures come from. */
    int64_t captures;          /**< Responses kept, whatever their status. */
    int64_t bytes;             /**< Their bodies, as sent. */
    int64_t duplicates;        /**< Captures whose bytes came, and were in the store. */
    int64_t not_modified;      /**< Captures that the server answered with 304. */
    int64_t spared_bytes;      /**< The part of `bytes` that those two did not store again. */
    webarc_concern concern;    /**< Why the site needs attention. */
    webarc_time since;         /**< When the concern began; for a paused snapshot, when that did. */
    const char *detail;        /**< The snapshot's reason. */
    int64_t collected;         /**< Versions of documents that those captures brought. */
    int64_t accepted;          /**< Those of them that are now accepted. */
    int64_t rejected;          /**< Those of them that are now rejected. */
    int64_t downloads;         /**< Of a holder's open material, by others than staff. */
    int64_t agreements_asked;  /**< The holder's rules whose agreement was asked for. */
    int64_t agreements_signed; /**< Those whose agreement is signed. */
    int64_t agreements_refused; /**< Those whose agreement was refused. */
} webarc_tally;

/** The fields of webarc_tally. */
typedef enum webarc_tally_field {
    WEBARC_TALLY_SECTION = 1000,
    WEBARC_TALLY_NAME = 1001,
    WEBARC_TALLY_SITES = 1002,
    WEBARC_TALLY_CAPTURES = 1003,
    WEBARC_TALLY_BYTES = 1004,
    WEBARC_TALLY_DUPLICATES = 1005,
    WEBARC_TALLY_NOT_MODIFIED = 1006,
    WEBARC_TALLY_SPARED_BYTES = 1007,
    WEBARC_TALLY_CONCERN = 1008,
    WEBARC_TALLY_SINCE = 1009,
    WEBARC_TALLY_DETAIL = 1010,
    WEBARC_TALLY_COLLECTED = 1011,
    WEBARC_TALLY_ACCEPTED = 1012,
    WEBARC_TALLY_REJECTED = 1013,
    WEBARC_TALLY_DOWNLOADS = 1014,
    WEBARC_TALLY_AGREEMENTS_ASKED = 1015,
    WEBARC_TALLY_AGREEMENTS_SIGNED = 1016,
    WEBARC_TALLY_AGREEMENTS_REFUSED = 1017
} webarc_tally_field;

/** Makes one section of a report, or with WEBARC_SECTION_NONE all but those of sites and holders.
 *
 * It covers the sites that the query `sites` lists, in that order, and counts those of their
 * captures that meet the conditions of the query `captures`. Attention is about the present,
 * whichever captures are counted. `sites`, `captures` and `task` may be NULL.
 *
 * For holders, `captures` may ask only of the site and the time, and says which days' downloads
 * count.
 *
 * The sections of sites and of attention are worked out as the cursor steps. The others are counted
 * within the call, in one pass, so they agree even beside a crawl. The cursor has no token.
 *
 * Ownership: free `*out` with webarc_cursor_free.
 * Errors: WEBARC_ERR_INVALID if a query is of another kind; WEBARC_ERR_DENIED for others than
 * staff; WEBARC_ERR_CANCELLED.
 * Threads: the store handle's.
 */
WEBARC_API webarc_status webarc_report_run(webarc_cursor **out, webarc_store *store,
                                           webarc_section section, const webarc_query *sites,
                                           const webarc_query *captures, webarc_task *task);

/** webarc_cursor_next for a report.
 *
 * Ownership: `*out` is borrowed until the cursor steps again or is freed.
 * Errors: WEBARC_ERR_INVALID if the cursor is of another kind.
 * Threads: the store handle's.
 */
WEBARC_API webarc_status webarc_tally_next(const webarc_tally **out, webarc_cursor *cursor);

#ifdef __cplusplus
}
#endif

#endif
