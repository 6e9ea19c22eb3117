/* The store handle. */
#ifndef WA_STORE_STORE_H
#define WA_STORE_STORE_H

#include <webarc/store.h>
#include <webarc/task.h>

#include "access/actor.h"
#include "base/buf.h"
#include "db/db.h"
#include "db/locks.h"

#define WA_DATABASE_NAME "webarc.db"

/* See search/index_file.h. All zeroes is none. */
typedef struct wa_index_file {
    wa_db *db;
    int64_t inode;
} wa_index_file;

struct webarc_store {
    _Atomic int references;
    char *path;      /* absolute */
    char *address;   /* of its database on a server, with any password; NULL for SQLite */
    wa_buf identity; /* that the marker had when that was opened */
    wa_db *db;
    wa_index_file index_file;
    wa_locks *locks; /* made when they are first wanted */
    int64_t lease_ms;
    wa_actor actor;
    webarc_log_fn on_log;
    void *log_context;
    /* See wa_store_changed. It is set from above, where publishing is known. */
    void (*on_change)(webarc_store *store, int64_t site_id, webarc_task *task);
    bool is_scratch; /* its folder goes with it */
};

WA_DEFINE_AUTO(webarc_store, webarc_store_free)

/* One more owner, who must call webarc_store_free too. */
webarc_store *wa_store_keep(webarc_store *store);

/* As webarc_store_connect, but repairs nothing and does not look at the environment. */
webarc_status wa_store_attach(webarc_store **out, const char *path, const char *address,
                              bool create);

/* Another handle on the same store, for another thread. */
webarc_status wa_store_attach_again(webarc_store **out, const webarc_store *store);

/* The handle's own, which last as long as it does. */
webarc_status wa_store_locks(wa_locks **out, webarc_store *store);

/* As wa_lock_take, among those, for the thing of that kind and id. */
webarc_status wa_store_lock(wa_lock *lock, webarc_store *store, wa_lock_kind kind, int64_t id);

/* As webarc_store_settings, but with the secrets. */
webarc_status wa_store_settings(webarc_settings **out, wa_db *db);

/* Sets `out` to the path of something within the store at `root`. */
webarc_status wa_store_path(wa_buf *out, const char *root, const char *folder, const char *name);

/* Makes a folder within the store, and syncs every level of it: a process may have died between
 * making one and syncing it. */
webarc_status wa_store_make_folder(const webarc_store *store, const char *folder);

/* Ends each public call that may change what a site shows, or with 0 what any does, once its
 * transactions are over: published sites follow. Gives `status` back, with this thread's message.
 */
webarc_status wa_store_changed(webarc_status status, webarc_store *store, int64_t site_id,
                               webarc_task *task);

/* Tells the log callback, if there is one. For the handle's thread, outside any transaction. It
 * leaves this thread's message alone. */
void wa_store_log(const webarc_store *store, webarc_log_level level, const char *format, ...)
    WA_PRINTF(3, 4);

#endif
