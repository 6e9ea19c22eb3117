/* Checking that a store still holds what it was given. */
#ifndef WEBARC_VERIFY_H
#define WEBARC_VERIFY_H

#include <webarc/store.h>
#include <webarc/task.h>
#include <webarc/time.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Something wrong in a store. */
typedef struct webarc_problem {
    const char *file;    /**< Within the store's folder. */
    int64_t offset;      /**< Of the record, or WEBARC_NONE for the whole file. */
    const char *url;     /**< Of the capture that it affects, or NULL. */
    const char *message; /**< What is wrong. */
    const char *capture; /**< The id of the capture that it affects, or NULL. */
    int repaired;        /**< 1 if this says that the file's problems have been put right. */
} webarc_problem;

/** Called for each problem, on the calling thread. `problem` is borrowed for the call. */
typedef void (*webarc_problem_fn)(const webarc_problem *problem, void *context);

/** The bits of webarc_store_verify's flags. */
typedef enum webarc_verify_flag {
    WEBARC_VERIFY_SLICE = 1 /**< Check only the next slice. */
} webarc_verify_flag;

/** Checks the digests of every WARC record and agreement, every row against the files, and the
 * database itself. It goes on past damage, and may run beside crawls.
 *
 * A slice has the files after those of the last one, until it has reached the size of the setting
 * `verify-slice` or the store's end. The first slice has the database too, and the last the logs,
 * descriptions and agreements.
 *
 * With a NULL `backup` no file is changed. Otherwise each damaged file is then replaced by the copy
 * in that backup, if that proves sound, and one more problem says whether it was `repaired`.
 * `on_problem`, `context` and `task` may be NULL.
 *
 * Ownership: nothing changes hands.
 * Errors: WEBARC_ERR_DAMAGED if any problem is left; WEBARC_ERR_NOT_FOUND if a backup is needed and
 * there is none; WEBARC_ERR_BUSY if it is being written; WEBARC_ERR_CANCELLED.
 * Threads: the store handle's.
 */
WEBARC_API webarc_status webarc_store_verify(webarc_store *store, const char *backup,
                                             unsigned flags, webarc_problem_fn on_problem,
                                             void *context, webarc_task *task);

#ifdef __cplusplus
}
#endif

#endif
