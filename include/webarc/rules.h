/* Cleaning rules that sites share, and those that a trial proposes. */
#ifndef WEBARC_RULES_H
#define WEBARC_RULES_H

#include <webarc/query.h>
#include <webarc/settings.h>
#include <webarc/task.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Rules under a name. They hold for each site whose setting `rules` has that name. */
typedef struct webarc_rule_set {
    const char *name;         /**< Unique in the store. It holds no comma. */
    const webarc_pair *rules; /**< `cut`, `replace`, `cut-element`, `keep-element`, `exclude`. */
    webarc_time changed;      /**< When it was added or last changed. */
} webarc_rule_set;

/** The fields of webarc_rule_set. */
typedef enum webarc_rule_set_field {
    WEBARC_RULE_SET_NAME = 1600,
    WEBARC_RULE_SET_RULES = 1601,
    WEBARC_RULE_SET_CHANGED = 1602
} webarc_rule_set_field;

/** A rule that removes something which differed between two fetches of a site. */
typedef struct webarc_rule_proposal {
    const char *setting;  /**< "cut-element", "cut" or "exclude". */
    const char *value;    /**< To be added to that setting. */
    int64_t pages;        /**< On how many of the pages that were fetched twice it helps. */
    const char *url;      /**< One of them. */
    const char *old_text; /**< The start of what it removes there from the first fetch. */
    const char *new_text; /**< The same for the second. */
} webarc_rule_proposal;

/** The fields of webarc_rule_proposal. */
typedef enum webarc_rule_proposal_field {
    WEBARC_RULE_PROPOSAL_SETTING = 1700,
    WEBARC_RULE_PROPOSAL_VALUE = 1701,
    WEBARC_RULE_PROPOSAL_PAGES = 1702,
    WEBARC_RULE_PROPOSAL_URL = 1703,
    WEBARC_RULE_PROPOSAL_OLD_TEXT = 1704,
    WEBARC_RULE_PROPOSAL_NEW_TEXT = 1705
} webarc_rule_proposal_field;

/** Changes a rule set, and adds it if it is new. Each setting that `changes` names replaces all
 * that the set had of it.
 *
 * Ownership: free `*out` with webarc_row_free.
 * Errors: WEBARC_ERR_INVALID for a bad name, or a setting that is no rule.
 * Threads: the store handle's.
 */
WEBARC_API webarc_status webarc_rule_set_update(webarc_rule_set **out, webarc_store *store,
                                                const char *name, const webarc_settings *changes);

/** Finds a rule set.
 *
 * Ownership: free `*out` with webarc_row_free.
 * Errors: WEBARC_ERR_NOT_FOUND.
 * Threads: the store handle's.
 */
WEBARC_API webarc_status webarc_rule_set_find(webarc_rule_set **out, webarc_store *store,
                                              const char *name);

/** Removes a rule set.
 *
 * Ownership: nothing changes hands.
 * Errors: WEBARC_ERR_NOT_FOUND; WEBARC_ERR_BUSY while a site, a campaign or the store names it.
 * Threads: the store handle's.
 */
WEBARC_API webarc_status webarc_rule_set_remove(webarc_store *store, const char *name);

/** webarc_cursor_next for a query of rule sets.
 *
 * Ownership: `*out` is borrowed until the cursor steps again or is freed.
 * Errors: WEBARC_ERR_INVALID if the cursor is of another kind.
 * Threads: the store handle's.
 */
WEBARC_API webarc_status webarc_rule_set_next(const webarc_rule_set **out, webarc_cursor *cursor);

/** Fetches up to eight pages of a trial again, into its next snapshot, and proposes rules for what
 * differs in spite of the site's own. `trial` is what webarc_site_try gave, and `settings` what
 * that was given. `settings` and `task` may be NULL.
 *
 * Ownership: free `*out` with webarc_cursor_free. It needs the trial no more.
 * Errors: WEBARC_ERR_INVALID if `trial` is another store, and with the pattern if one runs away;
 * WEBARC_ERR_CANCELLED.
 * Threads: the store handle's.
 */
WEBARC_API webarc_status webarc_rules_propose(webarc_cursor **out, webarc_store *trial,
                                              const webarc_settings *settings, webarc_task *task);

/** webarc_cursor_next for proposals.
 *
 * Ownership: `*out` is borrowed until the cursor steps again or is freed.
 * Errors: WEBARC_ERR_INVALID if the cursor is of another kind.
 * Threads: the store handle's.
 */
WEBARC_API webarc_status webarc_rule_proposal_next(const webarc_rule_proposal **out,
                                                   webarc_cursor *cursor);

#ifdef __cplusplus
}
#endif

#endif
