#include "archive/import/enter.h"

#include "archive/import/known.h"
#include "archive/import/revisit.h"
#include "archive/import/survey.h"
#include "base/task.h"
#include "format/robots.h"
#include "store/settings.h"
#include "store/snapshot.h"

typedef struct entry {
    wa_entering *how;
    int64_t file_id, snapshot_id, site_id;
    const char *path, *site_folder;
    int64_t size, offset;
    bool is_imported;
    wa_arena arena;
} entry;

static void entry_free(entry *e)
{
    wa_arena_free(&e->arena);
}

webarc_status wa_entering_begin(wa_transaction *transaction, const wa_entering *entering)
{
    wa_db *db = entering->store->db;
    return entering->lease ? wa_lease_turn(transaction, db, entering->lease)
                           : wa_transaction_begin(transaction, db);
}

static webarc_status load(entry *e)
{
    WA_ROWS(rows);
    WA_TRY(wa_db_query(&rows, e->how->store->db,
                       "SELECT n.id, s.id, f.path, s.folder, f.length, f.digest FROM file f"
                       " JOIN snapshot n ON n.id = f.snapshot_id JOIN site s ON s.id = n.site_id"
                       " WHERE f.id = ?1",
                       WA_ARGS(wa_int(e->file_id))));
    e->snapshot_id = wa_rows_int(&rows, 0);
    e->site_id = wa_rows_int(&rows, 1);
    e->path = wa_arena_copy(&e->arena, wa_rows_str(&rows, 2));
    e->site_folder = wa_arena_copy(&e->arena, wa_rows_str(&rows, 3));
    e->size = wa_rows_int(&rows, 4);
    e->is_imported = wa_rows_str(&rows, 5).len > 0;
    return wa_arena_status(&e->arena);
}

/* Leaves `is_capture` set only in those that are new. */
static webarc_status sift(wa_known *known, const wa_queue *findings)
{
    WA_QUEUE_EACH (wa_finding, finding, findings)
        if (finding->is_capture)
            WA_TRY(wa_known_foresee(known, finding));
    WA_QUEUE_EACH (wa_finding, finding, findings) {
        webarc_status status = finding->is_capture ? wa_known_admit(known, finding) : WEBARC_END;
        WA_TRY(wa_end_is_ok(status));
        finding->is_capture = status == WEBARC_OK;
    }
    return WEBARC_OK;
}

static webarc_status insert(const entry *e, wa_finding *finding)
{
    wa_db *db = e->how->store->db;
    finding->capture.file_id = e->file_id;
    WA_TRY(wa_capture_insert(db, e->site_id, e->snapshot_id, &finding->capture));
    return finding->capture.payload ? WEBARC_OK : wa_revisit_insert(db, finding);
}

static webarc_status add_rows(const entry *e, const wa_queue *findings)
{
    wa_db *db = e->how->store->db;
    WA_AUTO(wa_known_free) wa_known known = {{db}, e->site_id, e->site_folder};
    WA_TRANSACTION(transaction);
    WA_TRY(wa_entering_begin(&transaction, e->how));
    WA_TRY(sift(&known, findings));
    WA_QUEUE_EACH (wa_finding, finding, findings)
        if (finding->is_capture)
            WA_TRY(insert(e, finding));
    int64_t added = (int64_t)known.admitted.count;
    WA_TRY(wa_db_post(db, "UPDATE snapshot SET captures = captures + ?2 WHERE id = ?1",
                      WA_ARGS(wa_int(e->snapshot_id), wa_int(added))));
    WA_TRY(wa_transaction_commit(&transaction));
    wa_task_add(e->how->task, WEBARC_FIGURE_DONE, added);
    return WEBARC_OK;
}

void wa_entering_report(wa_entering *entering, webarc_problem problem)
{
    /* The callback may call the library, and so change the thread's message. */
    wa_failure copy = wa_failure_saved();
    problem.message = problem.message ? problem.message : copy.message;
    entering->problems++;
    wa_task_add(entering->task, WEBARC_FIGURE_FAILED, 1);
    if (entering->on_problem)
        entering->on_problem(&problem, entering->context);
}

static void report(const entry *e, const wa_finding *finding)
{
    const char *file = e->how->shown_as ? e->how->shown_as : e->path;
    const wa_capture *capture = &finding->capture;
    wa_entering_report(
        e->how, (webarc_problem){file, capture->start, capture->record.url, finding->problem});
}

/* Its row may be an earlier epoch's, and is missing if another file had brought the record. */
static webarc_status deposit_again(const entry *e, const wa_finding *finding)
{
    int64_t capture_id;
    WA_TRY(wa_db_int(&capture_id, e->how->store->db,
                     "SELECT id FROM capture WHERE file_id = ?1 AND start = ?2"
                     " AND truncated IS NULL",
                     WA_ARGS(wa_int(e->file_id), wa_int(finding->capture.start))));
    return wa_deposit_import(&(wa_docket){e->how->store, NULL, e->site_id}, capture_id,
                             &finding->deposit);
}

static webarc_status on_findings(const wa_queue *findings, int64_t offset, void *context)
{
    entry *e = context;
    WA_TRY(add_rows(e, findings));
    WA_QUEUE_EACH (wa_finding, finding, findings) {
        if (finding->problem)
            report(e, finding);
        else if (finding->capture.is_aside && e->how->lease)
            WA_TRY(wa_end_is_ok(deposit_again(e, finding)));
    }
    wa_task_add(e->how->task, WEBARC_FIGURE_BYTES, offset - e->offset);
    e->offset = offset;
    return WEBARC_OK;
}

webarc_status wa_enter_file(wa_entering *entering, int64_t file_id)
{
    webarc_store *store = entering->store;
    WA_AUTO(entry_free) entry e = {entering, file_id};
    WA_SETTINGS(settings);
    WA_FILE(file);
    WA_TRY(load(&e));
    WA_TRY(wa_snapshot_settings(&settings, store->db, e.snapshot_id));
    WA_TRY(wa_warc_file_open(&file, store->path, e.path));
    wa_str agent = wa_robots_agent(wa_str_of(wa_settings_text(settings, WA_SET_USER_AGENT)));
    return wa_survey(&file, e.size, (wa_examiner){store->path, agent, e.is_imported}, on_findings,
                     &e, entering->task);
}
