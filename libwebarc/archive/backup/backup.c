/* Making a backup. The rows are read first, as they are at one moment. Committed bytes never
 * change, so the files can then be copied up to the lengths that those rows give, while crawls go
 * on. */
#include <webarc/backup.h>

#include "archive/backup/keep.h"
#include "base/argument.h"
#include "base/clock.h"
#include "base/random.h"
#include "base/task.h"
#include "db/copy.h"
#include "db/schema.h"
#include "store/audited.h"
#include "store/files_lock.h"

enum {
    NAME_BYTES = 4
};

/* Each backup is in the audit log that it copies. Only the store that it was made of has that
 * entry, or one that was restored from it or from a later backup. */
static webarc_status check_descent(webarc_store *store, const wa_vault *vault)
{
    WA_ROWS(last);
    int64_t found;
    webarc_status status = WEBARC_END;
    if (vault->db)
        status = wa_db_query(&last, vault->db,
                             "SELECT id, time, action FROM audit ORDER BY id DESC LIMIT 1", NULL);
    if (status != WEBARC_OK)
        return wa_end_is_ok(status);
    status = wa_db_int(
        &found, store->db, "SELECT 1 FROM audit WHERE id = ?1 AND time = ?2 AND action = ?3",
        WA_ARGS(wa_rows_value(&last, 0), wa_rows_value(&last, 1), wa_rows_value(&last, 2)));
    if (status != WEBARC_END)
        return status;
    return wa_fail(WEBARC_ERR_EXISTS,
                   "%s is a backup of another store, or of this one before it was rebuilt or "
                   "restored from an older backup; name a new folder",
                   vault->path);
}

/* It reads on a connection of its own, since the task's callback may use the caller's. */
static webarc_status copy_rows(wa_db *draft, const webarc_store *store, webarc_task *task)
{
    WA_AUTO(webarc_store_free_p) webarc_store *reader = NULL;
    WA_TRY(wa_store_attach_again(&reader, store));
    WA_TRANSACTION(moment);
    WA_TRY(wa_transaction_begin_reading(&moment, reader->db));
    return wa_db_copy(draft, reader->db, &wa_store_schema, task);
}

static webarc_status write_draft(wa_keeper keeper, const char *path)
{
    WA_AUTO(wa_db_close_p) wa_db *draft = NULL;
    WA_TRY(wa_db_open(&draft, path, true));
    WA_TRANSACTION(transaction);
    WA_TRY(wa_transaction_begin(&transaction, draft));
    WA_TRY(copy_rows(draft, keeper.verifier->store, keeper.verifier->task));
    WA_TRY(wa_manifest_create(draft));
    keeper.draft = draft;
    WA_TRY(wa_keep_all(&keeper));
    return wa_transaction_commit(&transaction);
}

static webarc_status renew(wa_vault *vault, wa_verifier *verifier, bool rereads)
{
    WA_BUF(draft);
    wa_buf_printf(&draft, "%s/" WA_VAULT_DATABASE_PREFIX "%.14s-", vault->path,
                  wa_time_digits(wa_now()).text);
    WA_TRY(wa_random_hex(&draft, NAME_BYTES));
    wa_buf_add_text(&draft, ".db");
    WA_TRY(wa_buf_status(&draft));
    wa_failure failure = {0};
    wa_failure_keep(&failure,
                    write_draft((wa_keeper){verifier, vault, .rereads = rereads}, draft.data));
    if (failure.status != WEBARC_OK) {
        wa_vault_tidy(vault, false, NULL); /* the disk may be full */
        return wa_failure_raise(&failure);
    }
    WA_TRY(wa_vault_commit(vault, draft.data, verifier->task));
    return wa_vault_tidy(vault, true, NULL);
}

static webarc_status log_backup(webarc_store *store, const wa_vault *vault)
{
    WA_BUF(shown);
    if (wa_db_is_read_only(store->db))
        return WEBARC_OK;
    wa_utf8_add_line(&shown, wa_str_of(vault->path), WA_MESSAGE_SIZE);
    WA_TRY(wa_buf_status(&shown));
    return wa_audit_alone(store, (wa_deed){"backup", shown.data});
}

static webarc_status back_up(wa_verifier *verifier, const char *folder, bool rereads)
{
    webarc_store *store = verifier->store;
    WA_VAULT(vault);
    WA_LOCK(files);
    WA_TRY(wa_vault_claim(&vault, folder, store->path, verifier->task));
    WA_TRY(check_descent(store, &vault));
    WA_TRY(wa_context(wa_db_check(store->db, verifier->task), "no backup was made"));
    WA_TRY(wa_vault_tidy(&vault, false, verifier->task));
    WA_TRY(wa_files_share(&files, store, verifier->task));
    WA_TRY(log_backup(store, &vault));
    return renew(&vault, verifier, rereads);
}

webarc_status webarc_store_backup(webarc_store *store, const char *folder, unsigned flags,
                                  webarc_problem_fn on_problem, void *context, webarc_task *task)
{
    WA_NEED(store);
    WA_NEED(folder);
    WA_NEED_THAT(folder, folder[0], "is empty");
    WA_NEED_BITS(flags, WEBARC_BACKUP_CHECK);
    WA_TRY(wa_actor_may(&store->actor, "back the store up"));
    WA_AUTO(webarc_store_free_p) webarc_store *kept = wa_store_keep(store);
    wa_task_begin(task);
    return back_up(&(wa_verifier){kept, task, on_problem, context}, folder,
                   flags & WEBARC_BACKUP_CHECK);
}
