/* Decisions: each URL that a crawl met, with the rule that took or refused it. */
#ifndef WEBARC_DECISION_H
#define WEBARC_DECISION_H

#include <webarc/query.h>

#ifdef __cplusplus
extern "C" {
#endif

/** What became of a URL. */
typedef enum webarc_outcome {
    WEBARC_OUTCOME_NONE = WEBARC_NONE,
    WEBARC_OUTCOME_WAITING = 0, /**< It was taken, and is not yet fetched. */
    WEBARC_OUTCOME_FETCHED = 1, /**< It answered. It has a capture, unless FTP had no such file. */
    WEBARC_OUTCOME_FAILED = 2, /**< It was taken, but had no answer, a 429 or 5xx, or a cut body. */
    WEBARC_OUTCOME_REFUSED = 3, /**< A rule turned it away. */
    WEBARC_OUTCOME_UNSEEN = 4   /**< Nothing led to it. Only webarc_decision_find gives this. */
} webarc_outcome;

/** What one crawl did about one URL, and why. */
typedef struct webarc_decision {
    const char *site;       /**< The site's name. */
    int64_t snapshot;       /**< The snapshot's number. */
    const char *url;        /**< As it would be asked for. */
    webarc_outcome outcome; /**< What became of it. */
    const char *rule;       /**< The rule that took or refused it; NULL if it was imported. */
    const char *detail;     /**< The pattern or trap, the failure, or where a seed leads. */
    int64_t status;         /**< The HTTP status, if there was an answer. */
    int64_t depth;          /**< How many links from a seed it lies. */
    const char *hops;       /**< A letter for each of the last steps there, as in crawl.log. */
    const char *via;        /**< The URL that led to it. */
    int guessed;            /**< Whether only a guess led to it. Then no failure counts. */
} webarc_decision;

/** The fields of webarc_decision. */
typedef enum webarc_decision_field {
    WEBARC_DECISION_SITE = 400,
    WEBARC_DECISION_SNAPSHOT = 401,
    WEBARC_DECISION_URL = 402,
    WEBARC_DECISION_OUTCOME = 403,
    WEBARC_DECISION_RULE = 404,
    WEBARC_DECISION_DETAIL = 405,
    WEBARC_DECISION_STATUS = 406,
    WEBARC_DECISION_DEPTH = 407,
    WEBARC_DECISION_HOPS = 408,
    WEBARC_DECISION_VIA = 409,
    WEBARC_DECISION_GUESSED = 410
} webarc_decision_field;

/** Describes a rule by which crawls take or refuse URLs. */
typedef struct webarc_crawl_rule_info {
    const char *name;    /**< As in webarc_decision.rule and webarc_snapshot.refused. */
    const char *meaning; /**< What is true of the URL: "lies deeper than the depth allows". */
    const char *setting; /**< The setting that would take a refused URL, or NULL. */
    const char *value;   /**< What to set it to; in capitals, what to fill in. */
} webarc_crawl_rule_info;

/** Lists the rules: the one at `index`, from 0, or NULL past the last.
 *
 * Ownership: static.
 * Errors: none.
 * Threads: any.
 */
WEBARC_API const webarc_crawl_rule_info *webarc_crawl_rule_at(size_t index);

/** Says why a URL, typed as a person would, is or is not in a snapshot. `site` may be NULL for any
 * site, and `snapshot` WEBARC_NONE for the last that met the URL. If none met it, the outcome is
 * WEBARC_OUTCOME_UNSEEN, and when the site is given or has a seed on that host, `rule` is the one
 * that a link from a seed would have met.
 *
 * Ownership: free `*out` with webarc_row_free.
 * Errors: WEBARC_ERR_NOT_FOUND if there is no such site or snapshot.
 * Threads: the store handle's.
 */
WEBARC_API webarc_status webarc_decision_find(webarc_decision **out, webarc_store *store,
                                              const char *url, const char *site, int64_t snapshot);

/** webarc_cursor_next for a query of decisions.
 *
 * Ownership: `*out` is borrowed until the cursor steps again or is freed.
 * Errors: WEBARC_ERR_INVALID if the cursor is of another kind.
 * Threads: the store handle's.
 */
WEBARC_API webarc_status webarc_decision_next(const webarc_decision **out, webarc_cursor *cursor);

#ifdef __cplusplus
}
#endif

#endif
