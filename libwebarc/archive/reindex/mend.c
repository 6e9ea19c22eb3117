/* Putting right the rows of a file that the database knows. Only those that verifying finds fault
 * with are made anew, and they keep their row ids, which documents and copies refer to. */
#include "archive/import/revisit.h"
#include "archive/import/survey.h"
#include "archive/reindex/steps.h"
#include "base/map.h"
#include "base/task.h"
#include "format/robots.h"
#include "store/settings.h"
#include "store/snapshot.h"

typedef struct mending {
    const wa_folder *folder;
    const wa_file_row *file;
    wa_db *db;
    wa_map faults; /* by the bytes of their offsets */
    wa_failure failure;
} mending;

static void mending_free(mending *m)
{
    wa_map_clear(&m->faults, NULL);
}

static wa_str key_of(const int64_t *offset)
{
    return (wa_str){(const char *)offset, sizeof *offset};
}

static void note_fault(const webarc_problem *problem, void *context)
{
    mending *m = context;
    wa_failure_keep(&m->failure, wa_map_include(&m->faults, key_of(&problem->offset)));
}

static webarc_status find_faults(mending *m)
{
    webarc_task *task = m->folder->verifier->task;
    int64_t done = task ? webarc_task_figure(task, WEBARC_FIGURE_DONE) : 0;
    WA_AUTO(wa_verifier_free) wa_verifier quiet = {m->folder->verifier->store, task, note_fault, m};
    WA_TRY(wa_verify_file(&quiet, m->file));
    wa_task_set(task, WEBARC_FIGURE_DONE, done);
    wa_task_add(task, WEBARC_FIGURE_FAILED, -quiet.problems);
    return wa_failure_raise(&m->failure);
}

/* Each gives the id that its row had, or 0. */
static webarc_status remove_rows(int64_t *capture_id, int64_t *payload_id, wa_db *db,
                                 const wa_finding *finding)
{
    const wa_value *record = WA_ARGS(wa_text(finding->capture.record.id),
                                     wa_blob(wa_digest_str(&finding->payload.digest)));
    const wa_value *its_id = WA_ARGS(record[0]);
    WA_TRY(wa_end_is_ok(wa_db_int(payload_id, db,
                                  "DELETE FROM payload WHERE warc_id = ?1 AND id IN"
                                  " (SELECT payload_id FROM capture WHERE warc_id = ?1 UNION ALL"
                                  "  SELECT id FROM payload WHERE digest = ?2 AND shared = 1)"
                                  " RETURNING id",
                                  record)));
    WA_TRY(wa_db_run(db, "DELETE FROM revisit WHERE warc_id = ?1", its_id));
    return wa_end_is_ok(
        wa_db_int(capture_id, db, "DELETE FROM capture WHERE warc_id = ?1 RETURNING id", its_id));
}

static webarc_status renew(const mending *m, wa_finding *finding)
{
    wa_capture *capture = &finding->capture;
    int64_t capture_id, payload_id;
    WA_TRY(remove_rows(&capture_id, &payload_id, m->db, finding));
    capture->file_id = m->file->id;
    WA_TRY(wa_capture_insert(m->db, m->folder->site_id, m->folder->snapshot_id, capture));
    if (!capture->payload)
        WA_TRY(wa_revisit_insert(m->db, finding));
    else if (payload_id)
        WA_TRY(wa_db_run(m->db, "UPDATE payload SET id = ?2 WHERE id = ?1",
                         WA_ARGS(wa_int(capture->payload->id), wa_int(payload_id))));
    wa_task_add(m->folder->verifier->task, WEBARC_FIGURE_DONE, 1);
    return wa_db_run(
        m->db,
        "UPDATE capture SET id = coalesce(?2, id), payload_id = coalesce(?3, payload_id)"
        " WHERE warc_id = ?1",
        WA_ARGS(wa_text(capture->record.id), wa_positive(capture_id), wa_positive(payload_id)));
}

static webarc_status renew_faulty(const mending *m, const wa_queue *findings)
{
    WA_TRANSACTION(transaction);
    WA_TRY(wa_transaction_begin(&transaction, m->db));
    if (!wa_db_is_remote(m->db)) /* a server checks references at the commit anyway */
        WA_TRY(wa_db_run(m->db, "PRAGMA defer_foreign_keys = ON", NULL));
    WA_QUEUE_EACH (wa_finding, finding, findings)
        if (finding->is_capture && !finding->problem &&
            wa_map_get(&m->faults, key_of(&finding->capture.start)))
            WA_TRY(renew(m, finding));
    return wa_transaction_commit(&transaction);
}

static webarc_status on_findings(const wa_queue *findings, int64_t offset, void *context)
{
    (void)offset;
    const mending *m = context;
    WA_TRY(renew_faulty(m, findings));
    WA_QUEUE_EACH (wa_finding, finding, findings) {
        if (!finding->problem)
            continue;
        wa_message_set("%s", finding->problem);
        wa_verifier_report(m->folder->verifier, m->file->path.data, finding->capture.start,
                           finding->capture.record.url);
    }
    return WEBARC_OK;
}

webarc_status wa_reindex_mend(const wa_folder *folder, const wa_file_row *row)
{
    webarc_store *store = folder->verifier->store;
    WA_AUTO(mending_free) mending m = {folder, row, store->db};
    WA_SETTINGS(settings);
    WA_FILE(file);
    WA_TRY(find_faults(&m));
    if (m.faults.count == 0)
        return WEBARC_OK;
    WA_TRY(wa_snapshot_settings(&settings, store->db, folder->snapshot_id));
    WA_TRY(wa_warc_file_open(&file, store->path, row->path.data));
    wa_str agent = wa_robots_agent(wa_str_of(wa_settings_text(settings, WA_SET_USER_AGENT)));
    return wa_survey(&file, row->length, (wa_examiner){store->path, agent}, on_findings, &m,
                     folder->verifier->task);
}
