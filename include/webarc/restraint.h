/* Restraints: what an administrator rules for a domain or an address whose owner has complained. */
#ifndef WEBARC_RESTRAINT_H
#define WEBARC_RESTRAINT_H

#include <webarc/query.h>

#ifdef __cplusplus
extern "C" {
#endif

/** It holds for all of a store's crawls, over their settings. Running ones heed it within a second.
 */
typedef struct webarc_restraint {
    const char *target; /**< A domain with all its subdomains, an IP address or a CIDR range. */
    int64_t delay_ms;   /**< Between any two requests to it. None if it is excluded. */
    const char *note;   /**< Who asked, and why. */
    webarc_time added;  /**< When it was last set. */
} webarc_restraint;

/** The fields of webarc_restraint. */
typedef enum webarc_restraint_field {
    WEBARC_RESTRAINT_TARGET = 1200,
    WEBARC_RESTRAINT_DELAY_MS = 1201,
    WEBARC_RESTRAINT_NOTE = 1202,
    WEBARC_RESTRAINT_ADDED = 1203
} webarc_restraint_field;

/** Slows a target to one request in each `delay`, such as "10" or "2m", or with NULL excludes it.
 * It replaces the target's earlier restraint. `note` may be NULL.
 *
 * Ownership: nothing changes hands.
 * Errors: WEBARC_ERR_INVALID for a bad target or delay.
 * Threads: the handle's.
 */
WEBARC_API webarc_status webarc_restraint_set(webarc_store *store, const char *target,
                                              const char *delay, const char *note);

/** Lifts a target's restraint.
 *
 * Ownership: nothing changes hands.
 * Errors: WEBARC_ERR_NOT_FOUND.
 * Threads: the handle's.
 */
WEBARC_API webarc_status webarc_restraint_lift(webarc_store *store, const char *target);

/** webarc_cursor_next for a query of restraints.
 *
 * Ownership: `*out` is borrowed until the cursor steps again or is freed.
 * Errors: WEBARC_ERR_INVALID if the cursor is of another kind.
 * Threads: the store handle's.
 */
WEBARC_API webarc_status webarc_restraint_next(const webarc_restraint **out, webarc_cursor *cursor);

#ifdef __cplusplus
}
#endif

#endif
