#include "archive/prune/replace.h"

#include "access/audit.h"
#include "archive/prune/chores.h"
#include "archive/prune/heads.h"
#include "archive/prune/kept.h"
#include "archive/prune/others.h"
#include "archive/prune/rows.h"
#include "base/task.h"
#include "search/forget.h"

enum {
    MOST_TRIES = 3 /* when crawls or curators come to need what was to go */
};

typedef struct replacement {
    wa_pruner *pruner;
    wa_plan plan;
    wa_successor successors[WA_SUCCESSOR_COUNT];
} replacement;

static void replacement_free(replacement *r)
{
    wa_plan_free(&r->plan);
    for (int i = 0; i < WA_SUCCESSOR_COUNT; i++)
        wa_successor_free(&r->successors[i]);
}

/* A chore that named a file of the store would remove it. */
static webarc_status check_name_is_free(const replacement *r, const char *path)
{
    int64_t id;
    webarc_status status = wa_db_int(&id, r->pruner->store->db,
                                     "SELECT o.id FROM file f JOIN file o"
                                     " ON o.snapshot_id = f.snapshot_id AND o.path = ?2"
                                     " WHERE f.id = ?1",
                                     WA_ARGS(wa_int(r->plan.file_id), wa_text(path)));
    return status == WEBARC_OK ? wa_fail(WEBARC_ERR_EXISTS, "the store has %s already", path)
                               : wa_end_is_ok(status);
}

/* The chores come before the files, so that no crash leaves one that nobody knows of. */
static webarc_status announce(replacement *r)
{
    wa_db *db = r->pruner->store->db;
    WA_TRANSACTION(transaction);
    WA_TRY(wa_transaction_begin(&transaction, db));
    for (wa_successor_kind kind = 0; kind < WA_SUCCESSOR_COUNT; kind++) {
        wa_successor *successor = &r->successors[kind];
        WA_TRY(wa_successor_name(successor, kind, r->plan.path.data));
        WA_TRY(check_name_is_free(r, successor->path.data));
        WA_TRY(wa_chore_remove(db, successor->draft.data));
        WA_TRY(wa_chore_remove(db, successor->path.data));
    }
    return wa_transaction_commit(&transaction);
}

/* The index may lack a capture that the store has, but never the other way round. */
static webarc_status unindex(const replacement *r)
{
    WA_BUF(ids);
    WA_EACH_ENTRY(entry, &r->plan)
    if (entry->fate != WA_FATE_STAYS)
        wa_buf_add(&ids, (wa_str){(const char *)&entry->capture_id, sizeof(int64_t)});
    WA_TRY(wa_buf_status(&ids));
    return wa_index_forget(r->pruner->store, (void *)ids.data, ids.len / sizeof(int64_t));
}

/* WEBARC_END if the plan no longer holds. */
static webarc_status switch_over(replacement *r)
{
    webarc_store *store = r->pruner->store;
    WA_TRANSACTION(transaction);
    WA_TRY(wa_pruner_turn(&transaction, r->pruner));
    WA_TRY(wa_plan_check(&r->plan, r->pruner));
    for (const wa_successor *s = r->successors; s < r->successors + WA_SUCCESSOR_COUNT; s++) {
        WA_TRY(wa_chore_spare(store->db, s->path.data));
        if (s->length > 0)
            WA_TRY(wa_successor_adopt(s, store->path));
    }
    WA_TRY(wa_successors_take_rows(r->successors, &r->plan, store->db));
    if (r->plan.is_forced)
        WA_TRY(wa_audit(store->db, &store->actor, "prune force", r->plan.path.data, NULL));
    if (r->pruner->erases)
        WA_TRY(wa_db_post(store->db, "UPDATE store SET must_scrub = 1", NULL));
    return wa_transaction_commit(&transaction);
}

static void count(const replacement *r)
{
    webarc_task *task = r->pruner->counts ? r->pruner->task : NULL;
    const wa_plan *plan = &r->plan;
    r->pruner->files_replaced++;
    wa_task_add(task, WEBARC_FIGURE_DONE, wa_plan_count_losses(plan));
    int64_t written =
        r->successors[WA_SUCCESSOR_KEPT].length + r->successors[WA_SUCCESSOR_HEADS].length;
    wa_task_add(task, WEBARC_FIGURE_BYTES, WA_MAX(plan->length - written, 0));
}

static webarc_status carry_out(replacement *r)
{
    WA_TRY(announce(r));
    WA_TRY(wa_kept_write(&r->successors[WA_SUCCESSOR_KEPT], &r->plan, r->pruner));
    WA_TRY(wa_heads_write(&r->successors[WA_SUCCESSOR_HEADS], &r->plan, r->pruner));
    WA_TRY(unindex(r));
    WA_TRY(switch_over(r));
    count(r);
    return WEBARC_OK;
}

static webarc_status name_damage(webarc_status status, const wa_plan *plan)
{
    if (status != WEBARC_ERR_DAMAGED)
        return status;
    return wa_context(status, "%s must be repaired first%s", plan->path.data,
                      plan->is_forced ? "" : ", or the removal forced");
}

/* WEBARC_END if nothing of the file is to go. */
static webarc_status make_plan(wa_plan *plan, const wa_pruner *pruner)
{
    WA_TRY(wa_plan_make(plan, pruner));
    bool has_work = wa_plan_count_losses(plan) > 0;
    if (!has_work && pruner->erases && plan->is_imported)
        WA_TRY(name_damage(wa_others_have_erased(&has_work, plan, pruner), plan));
    return has_work ? WEBARC_OK : WEBARC_END;
}

webarc_status wa_pruner_look_for_work(const wa_pruner *pruner, int64_t file_id)
{
    WA_PLAN(plan, file_id);
    return make_plan(&plan, pruner);
}

/* WEBARC_END if it is to be tried again. The chores remove the old file, or else the new ones. */
static webarc_status try_once(wa_pruner *pruner, int64_t file_id, bool is_forced)
{
    WA_AUTO(replacement_free) replacement r = {pruner, {file_id, .is_forced = is_forced}};
    webarc_status status = make_plan(&r.plan, pruner);
    if (status != WEBARC_OK)
        return wa_end_is_ok(status);
    wa_failure failure = {0};
    status = name_damage(carry_out(&r), &r.plan);
    wa_failure_keep(&failure, wa_end_is_ok(status));
    if (wa_lock_is_held(&pruner->lock))
        wa_failure_keep(&failure, wa_chores_do(pruner->store));
    WA_TRY(wa_failure_raise(&failure));
    return status;
}

static webarc_status keep_trying(wa_pruner *pruner, int64_t file_id, bool is_forced)
{
    webarc_status status = WEBARC_END;
    for (int tries = 0; status == WEBARC_END && tries < MOST_TRIES; tries++)
        status = try_once(pruner, file_id, is_forced);
    return status;
}

/* Force is used only where it is needed, so that the audit log names the files that it was. */
webarc_status wa_pruner_replace_file(wa_pruner *pruner, int64_t file_id)
{
    webarc_status status = keep_trying(pruner, file_id, false);
    if (status == WEBARC_ERR_DAMAGED && pruner->forces)
        status = keep_trying(pruner, file_id, true);
    if (status != WEBARC_ERR_DAMAGED)
        return wa_end_is_ok(status);
    wa_failure_keep(&pruner->damage, status);
    return WEBARC_OK;
}
