/* Serials: how a journal numbers its issues, and which of them the store holds. A site has one once
 * it is harvested with the setting `serial`, or from a seed with running numbers. */
#ifndef WEBARC_SERIAL_H
#define WEBARC_SERIAL_H

#include <webarc/query.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Where a journal's pattern comes from. */
typedef enum webarc_pattern_source {
    WEBARC_PATTERN_SOURCE_NONE = WEBARC_NONE,
    WEBARC_PATTERN_SOURCE_LINKS = 0,  /**< It was inferred from the links to issues. */
    WEBARC_PATTERN_SOURCE_SEED = 1,   /**< It is a seed. */
    WEBARC_PATTERN_SOURCE_CURATOR = 2 /**< It is the setting `serial-pattern`. */
} webarc_pattern_source;

/** A journal's numbering. Issues are named by labels such as "17", "2026/1" or "2026/2-3". */
typedef struct webarc_serial {
    const char *site;             /**< The site's name. */
    const char *pattern;          /**< Its issues' URL, with {year}, {volume} and {n}; or NULL. */
    webarc_pattern_source source; /**< Where the pattern comes from. */
    int64_t issues;               /**< How many issues of the pattern are held. */
    const char *const *holdings;  /**< Those issues, in order. */
    const char *const *gaps;      /**< What is missing between them: "2025/3", "2025/5..7". */
    const char *latest;           /**< The last regular issue. */
    const char *next;             /**< The likeliest next issue. */
    const char *next_url;         /**< Where that would be. */
    webarc_time renewed;          /**< When it last had a new issue. */
    int silent;                   /**< Whether that was a year or more ago. */
} webarc_serial;

/** The fields of webarc_serial. */
typedef enum webarc_serial_field {
    WEBARC_SERIAL_SITE = 800,
    WEBARC_SERIAL_PATTERN = 801,
    WEBARC_SERIAL_SOURCE = 802,
    WEBARC_SERIAL_ISSUES = 803,
    WEBARC_SERIAL_HOLDINGS = 804,
    WEBARC_SERIAL_GAPS = 805,
    WEBARC_SERIAL_LATEST = 806,
    WEBARC_SERIAL_NEXT = 807,
    WEBARC_SERIAL_NEXT_URL = 808,
    WEBARC_SERIAL_RENEWED = 809,
    WEBARC_SERIAL_SILENT = 810
} webarc_serial_field;

/** An issue of a journal that the store holds. Each later crawl of the site fetches it again. */
typedef struct webarc_issue {
    const char *site;  /**< The site's name. */
    const char *label; /**< As in webarc_serial.holdings. */
    int64_t year;      /**< If its URL has one. */
    int64_t volume;    /**< If its URL has one. */
    int64_t number;    /**< If it has one; the first of a double issue. */
    const char *url;   /**< Where it starts. */
    int probed;        /**< Whether it was found before anything linked to it. */
    int64_t snapshot;  /**< The number of the snapshot that first had it. */
    webarc_time found; /**< When that fetched it. */
} webarc_issue;

/** The fields of webarc_issue. */
typedef enum webarc_issue_field {
    WEBARC_ISSUE_SITE = 900,
    WEBARC_ISSUE_LABEL = 901,
    WEBARC_ISSUE_YEAR = 902,
    WEBARC_ISSUE_VOLUME = 903,
    WEBARC_ISSUE_NUMBER = 904,
    WEBARC_ISSUE_URL = 905,
    WEBARC_ISSUE_PROBED = 906,
    WEBARC_ISSUE_SNAPSHOT = 907,
    WEBARC_ISSUE_FOUND = 908
} webarc_issue_field;

/** Finds the serial of the site with this name.
 *
 * Ownership: free `*out` with webarc_row_free.
 * Errors: WEBARC_ERR_NOT_FOUND if there is no such site, or if it has no serial.
 * Threads: the store handle's.
 */
WEBARC_API webarc_status webarc_serial_find(webarc_serial **out, webarc_store *store,
                                            const char *site);

/** Corrects a site's pattern, and turns its setting `serial` on. `pattern` is a URL, or a path from
 * the first seed's folder; with NULL it is inferred again. The issues are then read anew from the
 * current snapshot, and nothing is fetched.
 *
 * Ownership: free `*out` with webarc_row_free.
 * Errors: WEBARC_ERR_NOT_FOUND; WEBARC_ERR_INVALID for a pattern without a running number.
 * Threads: the store handle's.
 */
WEBARC_API webarc_status webarc_serial_set_pattern(webarc_serial **out, webarc_store *store,
                                                   const char *site, const char *pattern);

/** webarc_cursor_next for a query of serials.
 *
 * Ownership: `*out` is borrowed until the cursor steps again or is freed.
 * Errors: WEBARC_ERR_INVALID if the cursor is of another kind.
 * Threads: the store handle's.
 */
WEBARC_API webarc_status webarc_serial_next(const webarc_serial **out, webarc_cursor *cursor);

/** webarc_cursor_next for a query of issues.
 *
 * Ownership: `*out` is borrowed until the cursor steps again or is freed.
 * Errors: WEBARC_ERR_INVALID if the cursor is of another kind.
 * Threads: the store handle's.
 */
WEBARC_API webarc_status webarc_issue_next(const webarc_issue **out, webarc_cursor *cursor);

#ifdef __cplusplus
}
#endif

#endif
