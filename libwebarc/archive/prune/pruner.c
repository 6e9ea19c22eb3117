#include "archive/prune/pruner.h"

#include "archive/prune/chores.h"
#include "base/arena.h"
#include "base/task.h"
#include "store/files_lock.h"
#include "store/settings.h"

webarc_status wa_pruner_open(wa_pruner *pruner, const char *action, webarc_prune_mode mode)
{
    WA_SETTINGS(settings);
    WA_TRY(wa_actor_may(&pruner->store->actor, action));
    wa_task_begin(pruner->task);
    pruner->counts = true;
    pruner->forces = mode == WEBARC_PRUNE_MODE_FORCE;
    if (mode == WEBARC_PRUNE_MODE_PREVIEW)
        return WEBARC_OK;
    WA_TRY(wa_store_settings(&settings, pruner->store->db));
    if (wa_settings_is(settings, WA_SET_PRUNE, "never"))
        return wa_fail(WEBARC_ERR_DENIED, "this store keeps everything; to allow removals, set "
                                          "its setting prune to on-request");
    if (wa_db_is_read_only(pruner->store->db))
        return wa_fail(WEBARC_ERR_IO, "cannot %s: the store is read-only", action);
    return wa_pruner_lock(pruner);
}

void wa_pruner_close(wa_pruner *pruner)
{
    wa_lock_release(&pruner->lock);
    webarc_store_free(pruner->store);
}

webarc_status wa_pruner_lock(wa_pruner *pruner)
{
    WA_TRY(wa_files_take(&pruner->lock, pruner->store, pruner->task));
    return wa_chores_do(pruner->store);
}

webarc_status wa_pruner_turn(wa_transaction *transaction, const wa_pruner *pruner)
{
    wa_db *db = pruner->store->db;
    WA_TRY(wa_transaction_begin(transaction, db));
    WA_TRY(wa_db_run(db, "SELECT id FROM snapshot WHERE state = 'running' ORDER BY id FOR UPDATE",
                     NULL));
    if (!wa_lock_is_held(&pruner->lock))
        return wa_fail(WEBARC_ERR_UNREACHABLE,
                       "the lock on the store's files was lost, for want of contact with %s",
                       wa_db_name(db));
    return wa_db_post(db, "UPDATE store SET removals = removals + 1", NULL);
}

webarc_status wa_pruner_tell(const wa_pruner *pruner, const char *sql, int64_t id)
{
    if (!pruner->on_removal)
        return WEBARC_OK;
    WA_AUTO(wa_arena_free) wa_arena arena = {0};
    WA_ROWS(rows);
    webarc_status status = wa_db_query(&rows, pruner->store->db, sql, WA_ARGS(wa_int(id)));
    if (status != WEBARC_OK)
        return wa_end_is_ok(status);
    webarc_removal removal = {
        wa_arena_copy(&arena, wa_rows_str(&rows, 0)), WA_MAX(wa_rows_int(&rows, 1), WEBARC_NONE),
        wa_arena_copy(&arena, wa_rows_str(&rows, 2)), wa_rows_int(&rows, 3), wa_rows_int(&rows, 4)};
    wa_rows_close(&rows);
    WA_TRY(wa_arena_status(&arena));
    pruner->on_removal(&removal, pruner->context);
    return WEBARC_OK;
}

webarc_status wa_pruner_each(wa_pruner *pruner, const char *sql, const wa_value *arguments,
                             wa_pruner_fn visit)
{
    WA_BUF(listed);
    WA_TRY(wa_db_ids(&listed, pruner->store->db, sql, arguments));
    const int64_t *ids = (void *)listed.data;
    for (size_t i = 0; i < listed.len / sizeof *ids; i++) {
        WA_TRY(wa_task_tick(pruner->task));
        WA_TRY(visit(pruner, ids[i]));
    }
    return WEBARC_OK;
}
