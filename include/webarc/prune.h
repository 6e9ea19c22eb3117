/* The only calls that remove anything from a store. Both need an administrator, and a store whose
 * setting `prune` allows them. */
#ifndef WEBARC_PRUNE_H
#define WEBARC_PRUNE_H

#include <webarc/store.h>
#include <webarc/task.h>
#include <webarc/time.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Whether a call removes what it tells of. */
typedef enum webarc_prune_mode {
    WEBARC_PRUNE_MODE_PREVIEW = 0, /**< It changes nothing. */
    WEBARC_PRUNE_MODE_REMOVE = 1,  /**< It cannot be undone. */
    WEBARC_PRUNE_MODE_FORCE = 2    /**< Also from damaged files, which no backup can then repair. */
} webarc_prune_mode;

/** What goes from one snapshot, or with an erasure from one capture. */
typedef struct webarc_removal {
    const char *site; /**< The site's name. */
    int64_t snapshot; /**< Its number, or WEBARC_NONE for a deposit. */
    const char *url;  /**< Of the capture that is erased; otherwise NULL. */
    int64_t captures; /**< How many go, or lose their bytes. */
    int64_t bytes;    /**< The size of their records on disk. */
} webarc_removal;

/** Called on the calling thread, before anything goes. `removal` is borrowed for the call. */
typedef void (*webarc_removal_fn)(const webarc_removal *removal, void *context);

/** Removes the snapshots of `site`, or with NULL of every site, that its setting `copies` does not
 * keep. What a kept copy of any site, an accepted document or a record needs is first copied to
 * new files. It may run beside crawls, and the next call finishes one that was stopped or killed.
 * The task's DONE counts the captures that went, and its BYTES the space that was freed.
 * `on_removal`, `context` and `task` may be NULL.
 *
 * Ownership: nothing changes hands.
 * Errors: WEBARC_ERR_DENIED; WEBARC_ERR_NOT_FOUND; WEBARC_ERR_BUSY during a backup, an import or
 * a check; WEBARC_ERR_DAMAGED if a record that must stay is, unless it is forced;
 * WEBARC_ERR_CANCELLED.
 * Threads: the store handle's.
 */
WEBARC_API webarc_status webarc_store_prune(webarc_store *store, const char *site,
                                            webarc_prune_mode mode, webarc_removal_fn on_removal,
                                            void *context, webarc_task *task);

/** Removes blocked bytes and their text from every site, and leaves a note that keeps them out.
 * `target` is a digest, a URL, or a prefix that is blocked as one. Bytes that a capture has which
 * is not blocked stay, with a warning in the log, and the task's FAILED counts those captures.
 * With a NULL `target` it erases what the notes name, which finishes a call that was stopped.
 * `on_removal`, `context` and `task` may be NULL. The rest is as for webarc_store_prune.
 *
 * Ownership: nothing changes hands.
 * Errors: as for webarc_store_prune; WEBARC_ERR_NOT_FOUND if nothing of `target` is blocked;
 * WEBARC_ERR_BUSY also while a crawl has the bytes in a file that it is writing.
 * Threads: the store handle's.
 */
WEBARC_API webarc_status webarc_store_erase(webarc_store *store, const char *target,
                                            webarc_prune_mode mode, webarc_removal_fn on_removal,
                                            void *context, webarc_task *task);

#ifdef __cplusplus
}
#endif

#endif
