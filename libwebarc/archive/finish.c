#include "archive/finish.h"

#include "archive/import/outcome.h"
#include "archive/judge.h"
#include "archive/outcome.h"
#include "archive/prune/prune.h"
#include "archive/publishing/publish.h"
#include "archive/start_page.h"
#include "document/follow.h"
#include "search/indexing.h"
#include "store/output.h"
#include "store/snapshot.h"

/* A download that a snapshot did not add to is no longer wanted once that has ended. */
static webarc_status drop_old_downloads(webarc_store *store, int64_t snapshot_id)
{
    WA_ROWS(rows);
    WA_BUF(path);
    webarc_status status =
        wa_db_query(&rows, store->db,
                    "SELECT s.folder, n.started FROM snapshot n JOIN site s ON s.id = n.site_id "
                    "WHERE n.id = ?1 AND n.ended IS NOT NULL",
                    WA_ARGS(wa_int(snapshot_id)));
    if (status != WEBARC_OK)
        return wa_end_is_ok(status);
    WA_TRY(wa_store_path(&path, store->path, wa_rows_str(&rows, 0).data, WA_PARTIAL_FOLDER));
    return wa_path_remove_older(path.data, wa_rows_int(&rows, 1));
}

static webarc_status describe(webarc_store *store, int64_t snapshot_id, webarc_task *task)
{
    (void)task;
    WA_TRY(wa_snapshot_describe(store, snapshot_id));
    return drop_old_downloads(store, snapshot_id);
}

static webarc_status recount(webarc_store *store, int64_t snapshot_id, webarc_task *task)
{
    (void)task;
    int64_t epoch;
    WA_TRY(wa_db_int(&epoch, store->db, "SELECT epoch FROM snapshot WHERE id = ?1",
                     WA_ARGS(wa_int(snapshot_id))));
    WA_TRY(wa_import_count(store->db, snapshot_id));
    WA_TRY(wa_snapshot_count(store, snapshot_id, epoch));
    wa_index_reopen(store, snapshot_id);
    return WEBARC_OK;
}

/* The index can always be made from the store, so nothing that goes wrong with it is a failure. */
static webarc_status index_for_search(webarc_store *store, int64_t snapshot_id, webarc_task *task)
{
    WA_SETTINGS(settings);
    int64_t site_id;
    webarc_status status = wa_db_int(
        &site_id, store->db, "SELECT site_id FROM snapshot WHERE id = ?1 AND verdict IS NOT NULL",
        WA_ARGS(wa_int(snapshot_id)));
    if (status != WEBARC_OK)
        return wa_end_is_ok(status);
    WA_TRY(wa_snapshot_settings(&settings, store->db, snapshot_id));
    wa_index_site(store, site_id, settings, task);
    return WEBARC_OK;
}

/* What a server does is no fault of the snapshot's, and publishing keeps its own account of that.
 */
static webarc_status publish(webarc_store *store, int64_t snapshot_id, webarc_task *task)
{
    int64_t site_id;
    WA_TRY(wa_db_int(&site_id, store->db, "SELECT site_id FROM snapshot WHERE id = ?1",
                     WA_ARGS(wa_int(snapshot_id))));
    wa_publish_changes(store, site_id, task);
    return WEBARC_OK;
}

/* What follows a pause, the end, or a person's verdict. Each can be repeated. The database keeps
 * the names. */
typedef struct step {
    const char *name;
    webarc_status (*take)(webarc_store *store, int64_t snapshot_id, webarc_task *task);
    bool is_for_current;   /* only for a snapshot that has become the site's current one */
    bool is_for_published; /* only for a site that publishes */
} step;

static const step steps[] = {
    {WA_RECOUNT_STEP, recount},
    {WA_FIRST_STEP, describe},
    {"documents", wa_documents_follow},
    {"index", index_for_search},
    {"publish", publish, .is_for_published = true},
    {"prune", wa_prune_after, .is_for_current = true},
    {NULL},
};

/* A snapshot that has steps left. */
typedef struct unfinished {
    int64_t id;
    const step *next;
    bool is_current, is_published;
} unfinished;

/* The site's oldest, or WEBARC_END. */
static webarc_status find_unfinished(unfinished *out, wa_db *db, int64_t site_id)
{
    WA_ROWS(rows);
    WA_TRY(wa_db_query(&rows, db,
                       "SELECT n.id, n.finishing, CASE WHEN s.current_number = n.number THEN 1 END,"
                       " (SELECT 1 FROM publication WHERE site_id = s.id)"
                       " FROM snapshot n JOIN site s ON s.id = n.site_id"
                       " WHERE n.site_id = ?1 AND n.finishing IS NOT NULL"
                       " ORDER BY n.number + 0 LIMIT 1",
                       WA_ARGS(wa_int(site_id))));
    *out = (unfinished){wa_rows_int(&rows, 0), steps, wa_rows_int(&rows, 2) != 0,
                        wa_rows_int(&rows, 3) != 0};
    while (out->next->name && !wa_str_is(wa_rows_str(&rows, 1), out->next->name))
        out->next++;
    if (!out->next->name)
        return wa_fail(WEBARC_ERR_DAMAGED, "a snapshot names an unknown step of finishing");
    return WEBARC_OK;
}

static webarc_status move_on(wa_db *db, const wa_lease *lease, const unfinished *snapshot)
{
    const step *after = snapshot->next + 1;
    while ((after->is_for_current && !snapshot->is_current) ||
           (after->is_for_published && !snapshot->is_published))
        after++;
    WA_TRANSACTION(transaction);
    WA_TRY(wa_lease_transaction(&transaction, db, lease));
    WA_TRY(wa_db_post(
        db, "UPDATE snapshot SET finishing = ?3 WHERE id = ?1 AND finishing = ?2",
        WA_ARGS(wa_int(snapshot->id), wa_text(snapshot->next->name), wa_text(after->name))));
    return wa_transaction_commit(&transaction);
}

static webarc_status take_step(webarc_store *store, const wa_lease *lease,
                               const unfinished *snapshot, webarc_task *task)
{
    WA_TRY(snapshot->next->take(store, snapshot->id, task));
    wa_failure failure = {0};
    wa_failure_keep(&failure, move_on(store->db, lease, snapshot));
    /* If the lease was lost meanwhile, the description may be older than its new holder's. */
    if (failure.status == WEBARC_ERR_BUSY && snapshot->next->take == describe)
        describe(store, snapshot->id, task);
    return wa_failure_raise(&failure);
}

webarc_status wa_finish_the_rest(const wa_lease *lease, webarc_store *store, webarc_task *task)
{
    WA_ACT_FOR_STORE(&store->actor);
    unfinished snapshot;
    webarc_status status;
    while ((status = find_unfinished(&snapshot, store->db, lease->site_id)) == WEBARC_OK)
        WA_TRY(take_step(store, lease, &snapshot, task));
    return wa_end_is_ok(status);
}

/* The state and the verdict come true together. */
static webarc_status settle(wa_lease *lease, wa_db *db, webarc_snapshot_state state,
                            const char *reason, const wa_assessment *assessment)
{
    WA_TRANSACTION(transaction);
    WA_TRY(wa_lease_turn(&transaction, db, lease));
    WA_TRY(wa_lease_set_state(lease, db, state, reason));
    WA_TRY(wa_assessment_save(assessment, db));
    WA_TRY(wa_assessment_pass(assessment, db, lease));
    WA_TRY(wa_db_run(db, "UPDATE snapshot SET run_settings = NULL, cookies = NULL WHERE id = ?1",
                     WA_ARGS(wa_int(lease->snapshot_id))));
    WA_TRY(wa_transaction_commit(&transaction));
    lease->state = state;
    return WEBARC_OK;
}

static webarc_status conclude(wa_lease *lease, webarc_store *store, const webarc_settings *settings,
                              webarc_task *task)
{
    webarc_snapshot_state state;
    wa_assessment assessment;
    WA_BUF(reason);
    webarc_time ended = WEBARC_NONE;
    WA_TRY(lease->is_import
               ? wa_import_assess(&state, &reason, &ended, store->db, lease->snapshot_id)
               : wa_outcome_assess(&state, &reason, (wa_decisions){store->db, lease->snapshot_id}));
    WA_TRY(wa_assessment_begin(&assessment, store->db, lease, lease->snapshot_id, lease->number));
    if (ended != WEBARC_NONE)
        WA_TRY(wa_assessment_date(&assessment, store->db, lease, ended));
    if (state != WEBARC_SNAPSHOT_STATE_FAILED)
        WA_TRY(wa_judge(&assessment, store, lease, settings, task));
    return settle(lease, store->db, state, reason.data, &assessment);
}

webarc_status wa_finish(wa_lease *lease, webarc_store *store, const webarc_settings *settings,
                        webarc_task *task)
{
    WA_ACT_FOR_STORE(&store->actor);
    WA_TRY(wa_output_seal(store, lease));
    if (lease->is_import)
        WA_TRY(wa_import_count(store->db, lease->snapshot_id));
    WA_TRY(wa_snapshot_count(store, lease->snapshot_id, lease->epoch));
    WA_TRY(wa_start_page_describe(store, lease, settings));
    WA_TRY(conclude(lease, store, settings, task));
    return wa_finish_the_rest(lease, store, task);
}
