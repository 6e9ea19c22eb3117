/* The queue of visits, and the scheduler that fills it and works it off. */
#ifndef WEBARC_QUEUE_H
#define WEBARC_QUEUE_H

#include <webarc/query.h>
#include <webarc/task.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Where a visit stands. */
typedef enum webarc_visit_state {
    WEBARC_VISIT_STATE_NONE = WEBARC_NONE,
    WEBARC_VISIT_STATE_WAITING = 0, /**< For its turn, its window or its next try. */
    WEBARC_VISIT_STATE_RUNNING = 1, /**< A crawl is making its snapshot. */
    WEBARC_VISIT_STATE_PAUSED = 2   /**< Until webarc_queue_start. */
} webarc_visit_state;

/** A site's place in the queue. It has one at most, until its snapshot has ended. */
typedef struct webarc_visit {
    const char *site;         /**< The site's name. */
    int64_t position;         /**< The least goes first. */
    webarc_visit_state state; /**< Where it stands. */
    webarc_time queued;       /**< When it was put in the queue. */
    webarc_time not_before;   /**< When its window opens, or its next try is due. */
    int64_t failures;         /**< How many of its tries have failed. */
    const char *reason;       /**< Why it waits until then. */
    const char *worker;       /**< The name of the worker that has it. */
} webarc_visit;

/** The fields of webarc_visit. */
typedef enum webarc_visit_field {
    WEBARC_VISIT_SITE = 1100,
    WEBARC_VISIT_POSITION = 1101,
    WEBARC_VISIT_STATE = 1102,
    WEBARC_VISIT_QUEUED = 1103,
    WEBARC_VISIT_NOT_BEFORE = 1104,
    WEBARC_VISIT_FAILURES = 1105,
    WEBARC_VISIT_REASON = 1106,
    WEBARC_VISIT_WORKER = 1107
} webarc_visit_field;

/** The bits of webarc_store_run's flags. */
typedef enum webarc_run_flag {
    WEBARC_RUN_ONCE = 1 /**< End when nothing is running or due. */
} webarc_run_flag;

/** Queues each site when its schedule says so, and harvests up to `jobs` at once, from 1 to 10,000
 * or with WEBARC_NONE 8, within their windows. It takes fewer if the process may not open enough
 * files. A harvest that fails is tried again later, and is no failure of the call. `task` may be
 * NULL; it counts visits as done, waiting and failed. Any number of processes may run one store,
 * and each is a worker. With a `collection` or a `campaign`, which may be NULL, it harvests only
 * that one's sites. If the database is away it waits: for ever, or with WEBARC_RUN_ONCE for the
 * setting `lease`.
 *
 * Ownership: nothing changes hands.
 * Errors: WEBARC_ERR_NOT_FOUND; WEBARC_ERR_CANCELLED, after all its crawls have been paused for the
 * next run to resume.
 * Threads: the handle's.
 */
WEBARC_API webarc_status webarc_store_run(webarc_store *store, const char *collection,
                                          const char *campaign, int64_t jobs, unsigned flags,
                                          webarc_task *task);

/** Puts a site first in the queue, whatever its schedule, and lets it go on if it was paused or
 * waits for another try. Its window still holds.
 *
 * Ownership: nothing changes hands.
 * Errors: WEBARC_ERR_NOT_FOUND; WEBARC_ERR_INVALID if the site is retired.
 * Threads: the handle's.
 */
WEBARC_API webarc_status webarc_queue_start(webarc_store *store, const char *site);

/** Moves a site's visit to just before that of the site `before`, or with NULL to the end.
 *
 * Ownership: nothing changes hands.
 * Errors: WEBARC_ERR_NOT_FOUND unless both are in the queue.
 * Threads: the handle's.
 */
WEBARC_API webarc_status webarc_queue_move(webarc_store *store, const char *site,
                                           const char *before);

/** Holds a site's visit back until webarc_queue_start. Its crawl, in whichever process and however
 * it was started, pauses within a second or so.
 *
 * Ownership: nothing changes hands.
 * Errors: WEBARC_ERR_NOT_FOUND if the site is neither queued nor has an unfinished snapshot.
 * Threads: the handle's.
 */
WEBARC_API webarc_status webarc_queue_pause(webarc_store *store, const char *site);

/** Takes a site out of the queue. Its unfinished snapshot ends with what it has: at once if it is
 * paused, and otherwise within a second or so.
 *
 * Ownership: nothing changes hands.
 * Errors: as webarc_queue_pause.
 * Threads: the handle's.
 */
WEBARC_API webarc_status webarc_queue_stop(webarc_store *store, const char *site);

/** webarc_cursor_next for a query of visits.
 *
 * Ownership: `*out` is borrowed until the cursor steps again or is freed.
 * Errors: WEBARC_ERR_INVALID if the cursor is of another kind.
 * Threads: the store handle's.
 */
WEBARC_API webarc_status webarc_visit_next(const webarc_visit **out, webarc_cursor *cursor);

#ifdef __cplusplus
}
#endif

#endif
