#include "store/store.h"

#include "base/file.h"
#include "store/database.h"

#define LOCKS_NAME "locks"

webarc_status wa_store_path(wa_buf *out, const char *root, const char *folder, const char *name)
{
    wa_buf_clear(out);
    wa_buf_printf(out, "%s/%s%s%s", root, folder, name ? "/" : "", name ? name : "");
    return wa_buf_status(out);
}

webarc_status wa_store_make_folder(const webarc_store *store, const char *folder)
{
    WA_BUF(path);
    WA_TRY(wa_store_path(&path, store->path, folder, NULL));
    WA_TRY(wa_path_make_folders(path.data));
    for (size_t root = strlen(store->path); path.len > root;) {
        WA_TRY(wa_path_sync_parent(path.data));
        wa_buf_set_len(&path, (size_t)(strrchr(path.data, '/') - path.data));
    }
    return WEBARC_OK;
}

webarc_status wa_store_attach(webarc_store **out, const char *path, const char *address,
                              bool create)
{
    WA_AUTO(webarc_store_free_p) webarc_store *store = calloc(1, sizeof *store);
    if (!store)
        return wa_no_memory();
    store->references = 1;
    store->actor.role = WEBARC_ROLE_ADMINISTRATOR;
    if (create)
        WA_TRY(wa_path_make_folders(path));
    store->path = realpath(path, NULL);
    if (!store->path && (errno == ENOENT || errno == ENOTDIR))
        return wa_fail(WEBARC_ERR_NOT_FOUND, "there is no store in %s", path);
    if (!store->path)
        return wa_fail_errno("cannot open the store %s", path);
    WA_TRY(wa_database_open(store, path, address, create));
    *out = WA_TAKE(store);
    return WEBARC_OK;
}

webarc_status wa_store_attach_again(webarc_store **out, const webarc_store *store)
{
    return wa_store_attach(out, store->path, store->address, false);
}

/* A change to many things may have failed halfway. */
webarc_status wa_store_changed(webarc_status status, webarc_store *store, int64_t site_id,
                               webarc_task *task)
{
    WA_AUTO(wa_failure_restore) wa_failure message = wa_failure_saved();
    if (store->on_change && status != WEBARC_ERR_DENIED)
        store->on_change(store, site_id, task);
    return status;
}

webarc_status wa_store_locks(wa_locks **out, webarc_store *store)
{
    WA_BUF(path);
    if (!store->locks && store->address)
        WA_TRY(wa_locks_connect(&store->locks, store->address, store->lease_ms));
    if (!store->locks) {
        WA_TRY(wa_store_path(&path, store->path, LOCKS_NAME, NULL));
        WA_TRY(wa_locks_open(&store->locks, path.data));
    }
    *out = store->locks;
    return WEBARC_OK;
}

webarc_status wa_store_lock(wa_lock *lock, webarc_store *store, wa_lock_kind kind, int64_t id)
{
    wa_locks *locks;
    WA_TRY(wa_store_locks(&locks, store));
    return wa_lock_take(lock, locks, wa_lock_key_of_id(kind, id));
}

webarc_store *wa_store_keep(webarc_store *store)
{
    store->references++;
    return store;
}

void webarc_store_free(webarc_store *store)
{
    if (!store || --store->references > 0)
        return;
    wa_locks_free(store->locks);
    wa_db_close(store->index_file.db);
    wa_db_close(store->db);
    free(store->address);
    wa_buf_free(&store->identity);
    if (store->is_scratch)
        wa_path_discard(store->path);
    free(store->path);
    free(store);
}
