/* Pruning marks the snapshots that are due, and then replaces each file that has captures of a
 * marked snapshot which nobody needs. A later call takes what has ceased to be needed since. */
#include "archive/prune/prune.h"

#include <inttypes.h>
#include <stdio.h>

#include "access/audit.h"
#include "archive/prune/chores.h"
#include "archive/prune/need.h"
#include "archive/prune/replace.h"
#include "archive/prune/texts.h"
#include "base/argument.h"
#include "base/task.h"
#include "store/event.h"
#include "store/lease.h"
#include "store/site.h"
#include "store/snapshot.h"

/* clang-format off */
/* The ?2 latest copies of the site ?1 before its current one. Of a run without changes, the last
 * stands for all. */
#define EARLIER_COPIES                                                                             \
    "SELECT k.id FROM snapshot k JOIN site ks ON ks.id = k.site_id WHERE ks.id = ?1"               \
    " AND k.number <> ks.current_number AND k.pruned IS NULL AND " WA_IS_RELEASED("k")             \
    " AND k.number NOT IN (SELECT baseline_number FROM snapshot WHERE site_id = ?1"                \
    "  AND verdict = 'unchanged' AND baseline_number IS NOT NULL)"                                 \
    " ORDER BY " WA_MOMENT_OF("k") " DESC, k.number DESC LIMIT ?2"

/* The site's snapshots that go. One that could still be approved waits for a person, and an import
 * that is running may take any copy for its baseline. */
#define DUE                                                                                        \
    "SELECT n.id FROM snapshot n JOIN site s ON s.id = n.site_id"                                  \
    " JOIN snapshot cur ON cur.site_id = s.id AND cur.number = s.current_number WHERE s.id = ?1"   \
    " AND n.pruned IS NULL AND n.number > 0 AND n.ended IS NOT NULL AND n.finishing IS NULL"       \
    " AND n.number <> s.snapshots AND n.id <> cur.id AND NOT EXISTS (SELECT 1 FROM snapshot"       \
    "  WHERE site_id = ?1 AND state = 'running' AND imported IS NOT NULL)"                         \
    " AND ((n.state = 'failed' OR n.verdict = 'rejected')"                                         \
    "  AND (" WA_MOMENT_OF("n") ", n.number) < (" WA_MOMENT_OF("cur") ", cur.number)"              \
    " OR " WA_IS_RELEASED("n") " AND n.id NOT IN (" EARLIER_COPIES "))"

#define IS_NOT_DUE(n) "(" n ".pruned IS NULL AND " n ".id NOT IN (SELECT id FROM due))"

static const char removal_sql[] =
    "SELECT s.name, n.number, NULL, gone.captures, gone.bytes"
    " FROM snapshot n JOIN site s ON s.id = n.site_id,"
    " (SELECT count(*) AS captures, CAST(coalesce(sum(c.length), 0) AS BIGINT) AS bytes"
    "  FROM capture c LEFT JOIN payload p ON p.id = c.payload_id"
    "  WHERE c.snapshot_id = ?1 AND " WA_FATE(IS_NOT_DUE, "FALSE") " <> 0) gone"
    " WHERE n.id = ?1 AND (gone.captures > 0 OR n.pruned IS NULL)";

/* The site ?1, or with NULL any. */
#define IS_OF_SITE                                                                                 \
    "n.site_id BETWEEN coalesce(CAST(?1 AS BIGINT), 0) AND coalesce(?1, 9223372036854775807)"

static const char going_sql[] =
    "SELECT n.id FROM snapshot n WHERE " IS_OF_SITE " AND NOT " IS_NOT_DUE("n")
    " ORDER BY n.site_id, n.number";

static const char files_sql[] =
    "SELECT c.file_id FROM snapshot n JOIN capture c ON c.snapshot_id = n.id"
    " WHERE " IS_OF_SITE " AND n.pruned IS NOT NULL GROUP BY 1 ORDER BY max(c.id) DESC";
/* clang-format on */

/* WEBARC_END if the site keeps them all. */
static webarc_status count_earlier_copies(int64_t *out, webarc_store *store, int64_t site_id)
{
    WA_SETTINGS(settings);
    WA_TRY(wa_site_settings_in_force(&settings, store, site_id, NULL));
    *out = wa_settings_number(settings, WA_SET_COPIES, 0) - 1;
    return *out < 0 ? WEBARC_END : WEBARC_OK;
}

static webarc_status each_site(wa_pruner *pruner, int64_t site_id, wa_pruner_fn visit)
{
    if (site_id)
        return visit(pruner, site_id);
    return wa_pruner_each(pruner, "SELECT id FROM site WHERE snapshots > 1 ORDER BY id", NULL,
                          visit);
}

static webarc_status foresee_site(wa_pruner *pruner, int64_t site_id)
{
    int64_t earlier;
    webarc_status status = count_earlier_copies(&earlier, pruner->store, site_id);
    if (status != WEBARC_OK)
        return wa_end_is_ok(status);
    return wa_db_run(pruner->store->db, "INSERT INTO due " DUE,
                     WA_ARGS(wa_int(site_id), wa_int(earlier)));
}

static webarc_status tell(wa_pruner *pruner, int64_t snapshot_id)
{
    return wa_pruner_tell(pruner, removal_sql, snapshot_id);
}

static webarc_status preview(wa_pruner *pruner, int64_t site_id)
{
    wa_db *db = pruner->store->db;
    WA_TRY(wa_db_run(db, "CREATE TEMP TABLE IF NOT EXISTS due (id BIGINT PRIMARY KEY)", NULL));
    WA_TRY(wa_db_run(db, "DELETE FROM due", NULL));
    WA_TRY(each_site(pruner, site_id, foresee_site));
    return wa_pruner_each(pruner, going_sql, WA_ARGS(wa_positive(site_id)), tell);
}

static webarc_status log_mark(webarc_store *store, int64_t site_id, int64_t number)
{
    WA_ROW(site);
    char detail[32];
    snprintf(detail, sizeof detail, "snapshot %" PRId64, number);
    WA_TRY(wa_row_select(&site, store, WEBARC_KIND_SITE, "s.id = ?1", WA_ARGS(wa_int(site_id))));
    WA_TRY(wa_audit(store->db, &store->actor, "prune", site->as.site.name, detail));
    return wa_event_add(store->db, "snapshot-pruned", site_id, number, NULL);
}

/* The oldest that is due, or WEBARC_END. */
static webarc_status mark_next(wa_pruner *pruner, int64_t site_id, int64_t earlier)
{
    static const char sql[] = DUE " ORDER BY n.number LIMIT 1";
    wa_db *db = pruner->store->db;
    int64_t id, number;
    WA_TRANSACTION(transaction);
    WA_TRY(wa_transaction_begin(&transaction, db));
    WA_TRY(wa_db_int(&id, db, sql, WA_ARGS(wa_int(site_id), wa_int(earlier))));
    WA_TRY(wa_db_int(&number, db,
                     "UPDATE snapshot SET pruned = now_ms() WHERE id = ?1 RETURNING number",
                     WA_ARGS(wa_int(id))));
    WA_TRY(wa_db_post(db, "DELETE FROM carried WHERE snapshot_id = ?1", WA_ARGS(wa_int(id))));
    WA_TRY(wa_chore_describe(db, id));
    WA_TRY(log_mark(pruner->store, site_id, number));
    return wa_transaction_commit(&transaction);
}

static webarc_status mark_site(wa_pruner *pruner, int64_t site_id)
{
    int64_t earlier;
    webarc_status status = count_earlier_copies(&earlier, pruner->store, site_id);
    while (status == WEBARC_OK)
        status = mark_next(pruner, site_id, earlier);
    return wa_end_is_ok(status);
}

/* A record can go only after its revisits, which are mostly in newer files. */
static webarc_status replace_files(wa_pruner *pruner, int64_t site_id)
{
    int64_t before;
    do {
        before = pruner->files_replaced;
        WA_TRY(wa_pruner_each(pruner, files_sql, WA_ARGS(wa_positive(site_id)),
                              wa_pruner_replace_file));
    } while (pruner->files_replaced > before);
    return WEBARC_OK;
}

/* Until a reindex has ended, the rows do not tell all that is needed. */
static webarc_status check_rows_are_whole(wa_db *db)
{
    int64_t any;
    webarc_status status = wa_db_int(&any, db,
                                     "SELECT 1 FROM store WHERE must_reindex = 1"
                                     " OR EXISTS (SELECT 1 FROM snapshot WHERE is_reindexed = 1)",
                                     NULL);
    return status == WEBARC_OK ? wa_fail(WEBARC_ERR_DAMAGED, WA_MUST_REINDEX)
                               : wa_end_is_ok(status);
}

static webarc_status prune(wa_pruner *pruner, int64_t site_id)
{
    WA_TRY(check_rows_are_whole(pruner->store->db));
    WA_TRY(each_site(pruner, site_id, mark_site));
    WA_TRY(wa_chores_do(pruner->store));
    return replace_files(pruner, site_id);
}

webarc_status webarc_store_prune(webarc_store *store, const char *site, webarc_prune_mode mode,
                                 webarc_removal_fn on_removal, void *context, webarc_task *task)
{
    WA_NEED(store);
    WA_NEED_TEXT_OR_NULL(site);
    WA_NEED_RANGE(mode, WEBARC_PRUNE_MODE_PREVIEW, WEBARC_PRUNE_MODE_FORCE);
    WA_PRUNER(pruner, store, task, on_removal, context);
    int64_t site_id;
    WA_TRY(wa_pruner_open(&pruner, "prune", mode));
    WA_TRY(wa_site_id(&site_id, store, site));
    if (on_removal)
        WA_TRY(preview(&pruner, site_id));
    WA_TRY(wa_task_poll(task));
    if (mode == WEBARC_PRUNE_MODE_PREVIEW)
        return WEBARC_OK;
    WA_TRY(prune(&pruner, site_id));
    WA_TRY(wa_texts_sweep(&pruner));
    return wa_failure_raise(&pruner.damage);
}

/* WEBARC_END if the store or the site is not set to it. */
static webarc_status prune_if_set(wa_pruner *pruner, int64_t snapshot_id)
{
    WA_SETTINGS(settings);
    wa_db *db = pruner->store->db;
    int64_t site_id, earlier;
    WA_TRY(wa_store_settings(&settings, db));
    if (!wa_settings_is(settings, WA_SET_PRUNE, "after-harvest"))
        return WEBARC_END;
    WA_TRY(wa_db_int(&site_id, db, "SELECT site_id FROM snapshot WHERE id = ?1",
                     WA_ARGS(wa_int(snapshot_id))));
    WA_TRY(count_earlier_copies(&earlier, pruner->store, site_id));
    WA_TRY(wa_pruner_lock(pruner));
    WA_TRY(prune(pruner, site_id));
    return wa_failure_raise(&pruner->damage);
}

webarc_status wa_prune_after(webarc_store *store, int64_t snapshot_id, webarc_task *task)
{
    WA_AUTO(wa_failure_restore) wa_failure message = wa_failure_saved();
    WA_PRUNER(pruner, store, task);
    if (wa_end_is_ok(prune_if_set(&pruner, snapshot_id)) != WEBARC_OK)
        wa_store_log(store, WEBARC_LOG_LEVEL_WARNING, "pruning is left for the next time: %s",
                     webarc_error_message());
    return WEBARC_OK;
}
