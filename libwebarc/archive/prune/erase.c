/* Erasing writes the notes first. All else follows from them, and can be repeated. */
#include "archive/prune/erase.h"

#include "access/audit.h"
#include "archive/prune/choice.h"
#include "archive/prune/need.h"
#include "archive/prune/replace.h"
#include "archive/prune/scrub.h"
#include "base/argument.h"
#include "base/task.h"
#include "store/files_lock.h"

/* clang-format off */
#define HOLDERS \
    " FROM capture c JOIN payload p ON p.id = c.payload_id WHERE " WA_HAS_THE_BYTES " AND " WA_IS_ERASED

/* An imported file may have a second copy of a record, which is no capture. */
#define IS_UNSIFTED " digest IS NOT NULL AND closed = 1 AND is_sifted = 0 AND NOT " WA_IS_AN_ORIGINAL

static const char removal_sql[] =
    "SELECT s.name, n.number, coalesce(c.long_url, c.url), 1,"
    " CASE WHEN " WA_HAS_THE_BYTES " THEN c.length ELSE 0 END"
    " FROM capture c JOIN payload p ON p.id = c.payload_id"
    " JOIN snapshot n ON n.id = c.snapshot_id JOIN site s ON s.id = n.site_id WHERE c.id = ?1";
/* clang-format on */

static webarc_status tell(wa_pruner *pruner, int64_t capture_id)
{
    return wa_pruner_tell(pruner, removal_sql, capture_id);
}

/* One that was drafted when its document was accepted may quote the text. */
static webarc_status warn_of_record(wa_pruner *pruner, int64_t record_id)
{
    WA_BUF(id);
    WA_TRY(wa_db_text(&id, pruner->store->db, "SELECT public_id FROM record WHERE id = ?1",
                      WA_ARGS(wa_int(record_id))));
    wa_store_log(pruner->store, WEBARC_LOG_LEVEL_WARNING,
                 "the record %s describes what is erased, and stays as it is", wa_buf_text(&id));
    return WEBARC_OK;
}

static webarc_status preview(wa_pruner *pruner)
{
    WA_TRY(wa_pruner_each(pruner,
                          "SELECT DISTINCT d.record_id FROM record_document d"
                          " JOIN document_version v ON v.id = d.version_id"
                          " JOIN capture c ON c.id = v.capture_id"
                          " WHERE c.payload_id IS NOT NULL AND " WA_IS_ERASED " ORDER BY 1",
                          NULL, warn_of_record));
    return wa_pruner_each(pruner,
                          "SELECT c.id FROM capture c WHERE c.payload_id IS NOT NULL"
                          " AND " WA_IS_ERASED " ORDER BY c.id",
                          NULL, tell);
}

/* From its commit on, no crawl can commit bytes that have a note. */
static webarc_status log_erasure(const wa_pruner *pruner, const char *target)
{
    webarc_store *store = pruner->store;
    WA_TRANSACTION(transaction);
    WA_TRY(wa_pruner_turn(&transaction, pruner));
    WA_TRY(wa_audit(store->db, &store->actor, "prune erase", target,
                    target ? NULL : "what the notes name"));
    WA_TRY(wa_db_post(store->db, "UPDATE store SET must_scrub = 1", NULL));
    WA_TRY(wa_db_post(store->db, "UPDATE file SET is_sifted = 0 WHERE is_sifted = 1", NULL));
    return wa_transaction_commit(&transaction);
}

/* WEBARC_END if no file has any of the bytes. */
static webarc_status find_holder(wa_rows *rows, wa_db *db)
{
    return wa_db_query(rows, db,
                       "SELECT (SELECT s.name FROM snapshot n JOIN site s ON s.id = n.site_id"
                       " WHERE n.id = c.snapshot_id)" HOLDERS " LIMIT 1",
                       NULL);
}

static webarc_status check_none_is_left(wa_db *db)
{
    WA_ROWS(rows);
    webarc_status status = find_holder(&rows, db);
    if (status != WEBARC_OK)
        return wa_end_is_ok(status);
    return wa_fail(WEBARC_ERR_BUSY,
                   "the site \"%s\" is being harvested into a file that has bytes to erase; run "
                   "`webarc prune --erase` when that has ended",
                   wa_rows_str(&rows, 0).data);
}

static webarc_status each_unsifted(wa_pruner *pruner, wa_pruner_fn visit)
{
    return wa_pruner_each(pruner, "SELECT id FROM file WHERE" IS_UNSIFTED " ORDER BY id", NULL,
                          visit);
}

static webarc_status note_sifted(const wa_pruner *pruner, int64_t file_id)
{
    return wa_db_run(pruner->store->db, "UPDATE file SET is_sifted = 1 WHERE id = ?1",
                     WA_ARGS(wa_int(file_id)));
}

static webarc_status sift(wa_pruner *pruner, int64_t file_id)
{
    WA_TRY(wa_pruner_replace_file(pruner, file_id));
    return pruner->damage.status == WEBARC_OK ? note_sifted(pruner, file_id) : WEBARC_OK;
}

static webarc_status erase_chosen(wa_pruner *pruner, const char *target)
{
    WA_TRY(wa_choice_note(pruner));
    WA_TRY(log_erasure(pruner, target));
    if (target)
        WA_TRY(wa_end_is_ok(wa_choose_noted(pruner)));
    WA_TRY(wa_pruner_each(pruner, "SELECT DISTINCT c.file_id" HOLDERS " ORDER BY 1", NULL,
                          wa_pruner_replace_file));
    WA_TRY(each_unsifted(pruner, sift));
    WA_TRY(wa_failure_raise(&pruner->damage));
    WA_TRY(check_none_is_left(pruner->store->db));
    return wa_scrub(pruner);
}

webarc_status webarc_store_erase(webarc_store *store, const char *target, webarc_prune_mode mode,
                                 webarc_removal_fn on_removal, void *context, webarc_task *task)
{
    WA_NEED(store);
    WA_NEED_TEXT_OR_NULL(target);
    WA_NEED_RANGE(mode, WEBARC_PRUNE_MODE_PREVIEW, WEBARC_PRUNE_MODE_FORCE);
    WA_PRUNER(pruner, store, task, on_removal, context, .erases = true);
    int64_t any;
    WA_TRY(wa_pruner_open(&pruner, "erase anything", mode));
    WA_TRY(target ? wa_choose_target(&pruner, target) : wa_end_is_ok(wa_choose_noted(&pruner)));
    WA_TRY(preview(&pruner));
    WA_TRY(wa_task_poll(task));
    webarc_status status = wa_db_int(&any, store->db, "SELECT 1 FROM erased LIMIT 1", NULL);
    if (status != WEBARC_OK || mode == WEBARC_PRUNE_MODE_PREVIEW)
        return wa_end_is_ok(status);
    return erase_chosen(&pruner, target);
}

/* WEBARC_END, which ends the round, if the file has something to erase. One that is missing
 * is looked through once it has been repaired. */
static webarc_status look_through(wa_pruner *pruner, int64_t file_id)
{
    webarc_status status = wa_pruner_look_for_work(pruner, file_id);
    if (status == WEBARC_END)
        return note_sifted(pruner, file_id);
    if (status == WEBARC_ERR_DAMAGED)
        return WEBARC_OK;
    return status == WEBARC_OK ? WEBARC_END : status;
}

static webarc_status look_through_imports(wa_pruner *pruner)
{
    WA_LOCK(lock);
    WA_TRY(wa_files_share(&lock, pruner->store, pruner->task));
    return each_unsifted(pruner, look_through);
}

/* WEBARC_END if neither bytes nor texts are left. */
static webarc_status look_for_work(wa_pruner *pruner)
{
    wa_db *db = pruner->store->db;
    WA_ROWS(rows);
    WA_TRY(wa_choose_noted(pruner));
    webarc_status status = find_holder(&rows, db);
    if (status != WEBARC_END)
        return status;
    wa_rows_close(&rows);
    status = look_through_imports(pruner);
    if (status != WEBARC_OK)
        return wa_end_is_ok(status);
    return wa_db_query(&rows, db,
                       "SELECT 1 FROM store WHERE must_scrub = 1 OR EXISTS (SELECT 1"
                       " FROM extraction WHERE content_digest IN (SELECT digest FROM erased))",
                       NULL);
}

webarc_status wa_erase_again(webarc_store *store, webarc_task *task)
{
    WA_PRUNER(pruner, store, task, .erases = true);
    WA_ACT_FOR_STORE(&store->actor);
    webarc_status status = look_for_work(&pruner);
    if (status != WEBARC_OK)
        return wa_end_is_ok(status);
    WA_TRY(wa_pruner_lock(&pruner));
    return erase_chosen(&pruner, NULL);
}
