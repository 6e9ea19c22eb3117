#include "archive/prune/chores.h"

#include "base/file.h"
#include "store/files_lock.h"
#include "store/snapshot.h"

webarc_status wa_chore_remove(wa_db *db, const char *path)
{
    return wa_db_post(db, "INSERT INTO chore (path) VALUES (?1)", WA_ARGS(wa_text(path)));
}

/* One that is unfinished gets its description from the holder of its lease. */
webarc_status wa_chore_describe(wa_db *db, int64_t snapshot_id)
{
    return wa_db_post(db,
                      "INSERT INTO chore (snapshot_id) SELECT id FROM snapshot"
                      " WHERE id = ?1 AND number > 0 AND ended IS NOT NULL",
                      WA_ARGS(wa_int(snapshot_id)));
}

webarc_status wa_chore_spare(wa_db *db, const char *path)
{
    WA_TRY(wa_db_run(db, "DELETE FROM chore WHERE path = ?1", WA_ARGS(wa_text(path))));
    return wa_db_changes(db) > 0 ? WEBARC_OK
                                 : wa_fail(WEBARC_ERR_BUSY, "another prune has taken over");
}

/* A commit whose sync failed reads as undone, yet may come true until a later one takes its place.
 * It may be the one that spares a new file, so another must succeed before any file is removed. */
static webarc_status rule_out_failed_commit(wa_db *db)
{
    return wa_db_run_in_turn(db, "UPDATE chore SET tries = tries + 1", NULL);
}

static webarc_status remove_file(const webarc_store *store, const char *name)
{
    WA_BUF(path);
    WA_TRY(wa_store_path(&path, store->path, name, NULL));
    WA_TRY(wa_path_remove(path.data));
    webarc_status status = wa_path_sync_parent(path.data);
    return status == WEBARC_ERR_NOT_FOUND ? WEBARC_OK : status;
}

/* The transaction keeps a pruner that has lost its lock from sparing a file that is gone. */
static webarc_status remove_files(webarc_store *store)
{
    WA_TRANSACTION(transaction);
    WA_ROWS(rows);
    WA_TRY(wa_transaction_begin(&transaction, store->db));
    webarc_status status =
        wa_db_query(&rows, store->db, "SELECT path FROM chore WHERE path IS NOT NULL", NULL);
    for (; status == WEBARC_OK; status = wa_rows_next(&rows))
        WA_TRY(remove_file(store, wa_rows_str(&rows, 0).data));
    WA_TRY(wa_end_is_ok(status));
    wa_rows_close(&rows);
    WA_TRY(wa_db_post(store->db, "DELETE FROM chore WHERE path IS NOT NULL", NULL));
    return wa_transaction_commit(&transaction);
}

/* WEBARC_END if none is left. */
static webarc_status describe_next(webarc_store *store)
{
    WA_ROWS(rows);
    WA_TRY(wa_db_query(&rows, store->db,
                       "SELECT n.id, n.epoch FROM chore JOIN snapshot n ON n.id = snapshot_id"
                       " LIMIT 1",
                       NULL));
    int64_t id = wa_rows_int(&rows, 0), epoch = wa_rows_int(&rows, 1);
    wa_rows_close(&rows);
    WA_TRY(wa_snapshot_count(store, id, epoch));
    WA_TRY(wa_snapshot_describe(store, id));
    return wa_db_run(store->db, "DELETE FROM chore WHERE snapshot_id = ?1", WA_ARGS(wa_int(id)));
}

/* WEBARC_END if there is none. */
static webarc_status look_for_any(wa_db *db)
{
    int64_t id;
    return wa_db_int(&id, db, "SELECT id FROM chore LIMIT 1", NULL);
}

webarc_status wa_chores_do(webarc_store *store)
{
    WA_ACT_FOR_STORE(&store->actor);
    webarc_status status = look_for_any(store->db);
    if (status == WEBARC_OK) {
        WA_TRY(rule_out_failed_commit(store->db));
        WA_TRY(remove_files(store));
    }
    while (status == WEBARC_OK)
        status = describe_next(store);
    return wa_end_is_ok(status);
}

webarc_status wa_chores_catch_up(webarc_store *store)
{
    WA_LOCK(lock);
    webarc_status status = look_for_any(store->db);
    if (status != WEBARC_OK)
        return wa_end_is_ok(status);
    WA_TRY(wa_files_try(&lock, store));
    return wa_chores_do(store);
}
