#include "store/files_lock.h"

#include "base/clock.h"
#include "base/task.h"

enum {
    PAUSE_MS = 20,
    TRIES_TO_TAKE = 3000 / PAUSE_MS
};

typedef webarc_status (*lock_fn)(wa_lock *lock, wa_locks *locks, int64_t key);

static webarc_status await(wa_lock *lock, webarc_store *store, lock_fn get, int64_t tries,
                           webarc_task *task)
{
    wa_locks *locks;
    WA_TRY(wa_store_locks(&locks, store));
    int64_t key = wa_lock_key_of_id(WA_LOCK_FILES, 0);
    if (wa_locks_have(locks, key))
        return wa_fail(WEBARC_ERR_BUSY, "a callback needs a handle of its own for this call");
    webarc_status status;
    while ((status = get(lock, locks, key)) == WEBARC_ERR_BUSY && --tries > 0) {
        WA_TRY(wa_task_poll(task));
        wa_nap(PAUSE_MS);
    }
    return status;
}

webarc_status wa_files_share(wa_lock *lock, webarc_store *store, webarc_task *task)
{
    return wa_db_is_read_only(store->db) ? WEBARC_OK
                                         : await(lock, store, wa_lock_share, INT64_MAX, task);
}

webarc_status wa_files_try(wa_lock *lock, webarc_store *store)
{
    return await(lock, store, wa_lock_take, 1, NULL);
}

webarc_status wa_files_take(wa_lock *lock, webarc_store *store, webarc_task *task)
{
    webarc_status status = await(lock, store, wa_lock_take, TRIES_TO_TAKE, task);
    if (status != WEBARC_ERR_BUSY)
        return status;
    return wa_fail(status, "the store's files are in use by a backup, an import, an export, a "
                           "check or another prune; try again when that has ended");
}

webarc_status wa_mending_take(wa_lock *lock, webarc_store *store)
{
    webarc_status status = wa_store_lock(lock, store, WA_LOCK_MENDING, 0);
    return status == WEBARC_ERR_BUSY
               ? wa_fail(status, "another program is repairing or reindexing the store")
               : status;
}
