/* Moving a store's database to another engine or server. Writing the marker is what moves it: until
 * then the store has its old database, whatever happens. */
#include "base/argument.h"
#include "base/clock.h"
#include "base/task.h"
#include "db/copy.h"
#include "db/schema.h"
#include "search/index_file.h"
#include "store/audited.h"
#include "store/database.h"
#include "store/marker.h"
#include "store/recovery.h"

static webarc_status fill(wa_db *target, webarc_store *store, const char *identity,
                          webarc_task *task)
{
    WA_TRANSACTION(transaction);
    WA_TRY(wa_transaction_begin(&transaction, target));
    WA_TRY(wa_database_check_is_empty(target));
    int64_t activity = wa_db_activity(store->db);
    WA_TRY(wa_db_copy(target, store->db, &wa_store_schema, task));
    if (wa_db_activity(store->db) != activity || store->references > 1)
        return wa_fail(WEBARC_ERR_BUSY, "a callback used the store while it was being moved");
    WA_TRY(wa_db_run(target, "UPDATE store SET identity = ?1", WA_ARGS(wa_text(identity))));
    WA_TRY(wa_transaction_commit(&transaction));
    /* Others could have written, had the connection that keeps them out been lost. */
    return wa_db_run(store->db, "SELECT 1", NULL);
}

/* An index that stayed would miss erasures, and come back to life with a later move to SQLite. */
static webarc_status switch_over(webarc_store *store, const char *address, const char *identity)
{
    WA_TRY(wa_index_file_remove(store));
    return wa_marker_write(store->path, address, identity);
}

static webarc_status move_to_server(webarc_store *store, const char *address, webarc_task *task)
{
    WA_AUTO(wa_db_close_p) wa_db *target = NULL;
    WA_BUF(identity);
    WA_TRY(wa_database_make_identity(&identity));
    WA_TRY(wa_db_connect(&target, address));
    WA_TRY(fill(target, store, identity.data, task));
    return switch_over(store, address, identity.data);
}

static webarc_status fill_draft(webarc_store *store, webarc_task *task)
{
    WA_AUTO(wa_db_close_p) wa_db *target = NULL;
    WA_BUF(path);
    WA_TRY(wa_store_path(&path, store->path, WA_DRAFT_NAME, NULL));
    WA_TRY(wa_database_rename(store->path, WA_DRAFT_NAME, NULL));
    WA_TRY(wa_db_open(&target, path.data, true));
    return fill(target, store, NULL, task);
}

/* The folder may still have the file that the store was once moved from. */
static webarc_status move_to_file(webarc_store *store, webarc_task *task)
{
    WA_BUF(aside);
    wa_buf_printf(&aside, "webarc-before-%s.db", wa_time_digits(wa_now()).text);
    WA_TRY(wa_buf_status(&aside));
    wa_failure failure = {0};
    wa_failure_keep(&failure, fill_draft(store, task));
    if (failure.status != WEBARC_OK) {
        wa_database_rename(store->path, WA_DRAFT_NAME, NULL);
        return wa_failure_raise(&failure);
    }
    WA_TRY(wa_database_rename(store->path, WA_DATABASE_NAME, aside.data));
    WA_TRY(wa_database_rename(store->path, WA_DRAFT_NAME, WA_DATABASE_NAME));
    return switch_over(store, NULL, NULL);
}

static webarc_status have_to_itself(webarc_store *store)
{
    if (store->references > 1)
        return wa_fail(WEBARC_ERR_BUSY, "the handle's cursors and crawls must be freed first");
    wa_locks_free(WA_TAKE(store->locks));
    wa_db_close(WA_TAKE(store->index_file.db));
    webarc_status status = wa_db_monopolize(store->db, true);
    if (status == WEBARC_ERR_BUSY)
        return wa_fail(status, "the store is in use; stop its workers and other programs first");
    return status;
}

/* The old database goes with the new handle. */
static webarc_status follow(webarc_store *store, const char *address)
{
    WA_AUTO(webarc_store_free_p) webarc_store *moved = NULL;
    WA_TRY(wa_context(wa_store_attach(&moved, store->path, address, false),
                      "the store was moved, and must be opened anew"));
    webarc_store old = {.db = store->db, .address = store->address, .identity = store->identity};
    store->db = moved->db;
    store->address = moved->address;
    store->identity = moved->identity;
    moved->db = old.db;
    moved->address = old.address;
    moved->identity = old.identity;
    return wa_database_watch(store);
}

webarc_status webarc_store_move(webarc_store *store, const char *database, webarc_task *task)
{
    WA_NEED(store);
    WA_NEED_TEXT_OR_NULL(database);
    WA_NEED_THAT(database, !database || database[0], "is empty");
    WA_TRY(wa_actor_may(&store->actor, "move the store"));
    if (!database && !store->address)
        return wa_fail(WEBARC_ERR_EXISTS, "the store has its database in SQLite already");
    wa_task_begin(task);
    wa_failure failure = {0};
    wa_failure_keep(&failure, have_to_itself(store));
    if (failure.status == WEBARC_OK)
        wa_failure_keep(&failure, database ? move_to_server(store, database, task)
                                           : move_to_file(store, task));
    if (failure.status == WEBARC_OK) {
        WA_TRY(follow(store, database));
        return wa_audit_alone(store, (wa_deed){"move", database ? "postgresql" : "sqlite"});
    }
    wa_db_monopolize(store->db, false);
    return wa_failure_raise(&failure);
}
