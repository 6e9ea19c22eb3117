/* A person's decision on a held snapshot. */
#include <inttypes.h>
#include <stdio.h>

#include "archive/finish.h"
#include "archive/herald.h"
#include "archive/judge.h"
#include "base/argument.h"
#include "base/task.h"
#include "store/audited.h"
#include "store/site.h"
#include "store/snapshot.h"

static webarc_status take_lease(wa_lease *lease, webarc_store *store, const char *site)
{
    int64_t site_id;
    WA_TRY(wa_site_id(&site_id, store, site));
    webarc_status status = wa_lease_take(lease, store, site_id);
    if (status != WEBARC_ERR_BUSY)
        return status;
    return wa_fail(status, "the site \"%s\" is being harvested; decide when that has ended", site);
}

static webarc_status find(wa_row **out, webarc_store *store, const char *site, int64_t number)
{
    if (number != WEBARC_NONE)
        return wa_snapshot_numbered(out, store, site, number);
    webarc_status status = wa_row_select(
        out, store, WEBARC_KIND_SNAPSHOT,
        "s.name = ?1 AND n.verdict = 'held' ORDER BY n.number DESC", WA_ARGS(wa_text(site)));
    if (status != WEBARC_END)
        return status;
    return wa_fail(WEBARC_ERR_NOT_FOUND, "the site \"%s\" has no held snapshot", site);
}

/* Crawls are numbered in the order of time, and imports need not be. */
/* clang-format off */
static const char is_older_sql[] =
    "SELECT count(*) FROM snapshot a, snapshot b WHERE a.id = ?1 AND b.id = ?2 AND CASE"
    " WHEN coalesce(a.imported, b.imported) IS NULL THEN a.number < b.number"
    " ELSE (" WA_MOMENT_OF("a") ", a.number) < (" WA_MOMENT_OF("b") ", b.number) END";
/* clang-format on */

/* Why the snapshot cannot be given that verdict; or NULL. */
static const char *obstacle(const webarc_snapshot *snapshot, webarc_verdict verdict, bool is_older)
{
    if (snapshot->pruned != WEBARC_NONE)
        return "it has been pruned";
    if (snapshot->verdict == WEBARC_VERDICT_NONE)
        return snapshot->state == WEBARC_SNAPSHOT_STATE_FAILED ? "it has failed"
                                                               : "it has not ended";
    if (verdict == WEBARC_VERDICT_REJECTED)
        return snapshot->verdict == WEBARC_VERDICT_HELD ? NULL : "it is not held";
    return is_older ? "it is older than the current one" : NULL;
}

/* If an earlier snapshot was approved meanwhile, it is that one's copy that must be carried on. */
static webarc_status judge_again(wa_assessment *assessment, webarc_store *store,
                                 const wa_lease *lease, webarc_task *task)
{
    WA_SETTINGS(settings);
    WA_ACT_FOR_STORE(&store->actor);
    WA_TRY(wa_snapshot_settings(&settings, store->db, assessment->snapshot_id));
    WA_TRY(wa_judge(assessment, store, lease, settings, task));
    assessment->detail[0] = '\0';
    return WEBARC_OK;
}

/* The lease's epoch does not show what its next holder does after the latest snapshot has ended. */
static webarc_status check_nothing_happened(wa_db *db, const wa_lease *lease,
                                            const wa_assessment *assessment)
{
    int64_t same;
    WA_TRY(wa_db_int(&same, db,
                     "SELECT count(*) FROM site WHERE id = ?1 AND snapshots = ?2"
                     " AND current_number = ?3",
                     WA_ARGS(wa_int(lease->site_id), wa_int(lease->number),
                             wa_int(assessment->baseline_number))));
    return same ? WEBARC_OK : wa_fail(WEBARC_ERR_BUSY, "another process has taken the site over");
}

static webarc_status audit(webarc_store *store, const webarc_snapshot *snapshot,
                           webarc_verdict verdict)
{
    char number[32];
    snprintf(number, sizeof number, "snapshot %" PRId64, snapshot->number);
    return wa_audit(store->db, &store->actor,
                    verdict == WEBARC_VERDICT_APPROVED ? "snapshot approve" : "snapshot reject",
                    snapshot->site, number);
}

static webarc_status give_verdict(const wa_row *row, webarc_verdict verdict, webarc_store *store,
                                  const wa_lease *lease, webarc_task *task)
{
    const webarc_snapshot *snapshot = &row->as.snapshot;
    wa_assessment assessment;
    WA_TRY(wa_assessment_begin(&assessment, store->db, lease, row->id, snapshot->number));
    int64_t is_older;
    WA_TRY(wa_db_int(&is_older, store->db, is_older_sql,
                     WA_ARGS(wa_int(row->id), wa_int(assessment.baseline_id))));
    const char *why = obstacle(snapshot, verdict, is_older);
    if (why)
        return wa_fail(WEBARC_ERR_INVALID, "snapshot %" PRId64 " of \"%s\" cannot be %s: %s",
                       snapshot->number, snapshot->site, wa_verdict_names[verdict], why);
    bool is_stale =
        verdict == WEBARC_VERDICT_APPROVED && snapshot->baseline != assessment.baseline_number;
    if (is_stale)
        WA_TRY(judge_again(&assessment, store, lease, task));
    assessment.verdict = verdict;
    WA_TRANSACTION(transaction);
    WA_TRY(wa_lease_turn(&transaction, store->db, lease));
    WA_TRY(check_nothing_happened(store->db, lease, &assessment));
    if (is_stale)
        WA_TRY(wa_assessment_save(&assessment, store->db));
    WA_TRY(wa_assessment_pass(&assessment, store->db, lease));
    WA_TRY(audit(store, snapshot, verdict));
    return wa_transaction_commit(&transaction);
}

static webarc_status decide_with_lease(wa_row **out, webarc_verdict verdict, webarc_store *store,
                                       const char *site, int64_t number, webarc_task *task)
{
    WA_AUTO(wa_lease_release) wa_lease lease = {0};
    WA_ROW(row);
    WA_TRY(take_lease(&lease, store, site));
    WA_TRY(wa_finish_the_rest(&lease, store, task));
    WA_TRY(find(&row, store, site, number));
    bool is_so = verdict == WEBARC_VERDICT_APPROVED ? row->as.snapshot.current
                                                    : row->as.snapshot.verdict == verdict;
    if (!is_so)
        WA_TRY(give_verdict(row, verdict, store, &lease, task));
    WA_TRY(wa_finish_the_rest(&lease, store, task));
    return wa_snapshot_by_id(out, store, row->id);
}

static webarc_status decide(webarc_snapshot **out, webarc_verdict verdict, webarc_store *store,
                            const char *site, int64_t number, webarc_task *task)
{
    WA_ROW(row);
    WA_TRY(wa_actor_needs(&store->actor, WEBARC_ROLE_EDITOR, "approve or reject a snapshot"));
    wa_task_begin(task);
    WA_TRY(decide_with_lease(&row, verdict, store, site, number, task));
    wa_herald_drain(&(wa_herald){store}, task);
    *out = WA_ROW_GIVE(row, snapshot);
    return WEBARC_OK;
}

webarc_status webarc_snapshot_approve(webarc_snapshot **out, webarc_store *store, const char *site,
                                      int64_t number, webarc_task *task)
{
    WA_NEED_OUT(out);
    WA_NEED(store);
    WA_NEED_TEXT(site);
    WA_NEED_RANGE(number, WEBARC_NONE, INT64_MAX);
    return decide(out, WEBARC_VERDICT_APPROVED, store, site, number, task);
}

webarc_status webarc_snapshot_reject(webarc_snapshot **out, webarc_store *store, const char *site,
                                     int64_t number, webarc_task *task)
{
    WA_NEED_OUT(out);
    WA_NEED(store);
    WA_NEED_TEXT(site);
    WA_NEED_RANGE(number, WEBARC_NONE, INT64_MAX);
    return decide(out, WEBARC_VERDICT_REJECTED, store, site, number, task);
}
