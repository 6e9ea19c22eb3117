#include "archive/backup/inspection.h"

#include <inttypes.h>

#include "archive/backup/repair.h"
#include "archive/prune/erase.h"
#include "base/argument.h"
#include "base/map.h"
#include "base/queue.h"
#include "base/task.h"
#include "store/event.h"
#include "store/files_lock.h"
#include "store/settings.h"

typedef struct casualty {
    wa_node node;
    int64_t problems, captures;
    char path[];
} casualty;

typedef struct findings {
    const wa_inspection *inspection;
    wa_queue casualties; /* in the order in which they were met */
    wa_map by_path;
    wa_failure failure;
    int64_t problems; /* that are left */
} findings;

static void findings_free(findings *f)
{
    wa_map_clear(&f->by_path, free);
}

static webarc_status count(findings *f, const webarc_problem *problem)
{
    wa_str path = wa_str_of(problem->file);
    casualty *known = wa_map_get(&f->by_path, path);
    if (!known) {
        WA_AUTO(wa_free_p) casualty *added = calloc(1, sizeof *added + path.len + 1);
        WA_TRY(added ? wa_map_put(&f->by_path, path, added) : wa_no_memory());
        known = WA_TAKE(added);
        memcpy(known->path, problem->file, path.len);
        wa_queue_push(&f->casualties, &known->node);
    }
    known->problems++;
    known->captures += problem->capture != NULL;
    return WEBARC_OK;
}

static void tell(const findings *f, const webarc_problem *problem)
{
    if (f->inspection->on_problem)
        f->inspection->on_problem(problem, f->inspection->context);
}

static void hear(const webarc_problem *problem, void *context)
{
    findings *f = context;
    f->problems++;
    wa_failure_keep(&f->failure, count(f, problem));
    tell(f, problem);
}

static webarc_status add_event(const findings *f, const char *type, const casualty *file)
{
    wa_db *db = f->inspection->store->db;
    WA_BUF(detail);
    if (!f->inspection->has_events)
        return WEBARC_OK;
    wa_utf8_add_line(&detail, wa_str_of(file->path), WA_MESSAGE_SIZE);
    wa_buf_printf(&detail, " (%" PRId64 " capture%s)", file->captures,
                  file->captures == 1 ? "" : "s");
    WA_TRY(wa_buf_status(&detail));
    return wa_event_add_alone(db, type, 0, 0, detail.data);
}

static webarc_status repair(findings *f, const wa_vault *vault, const casualty *file)
{
    wa_failure outcome = {.message = "repaired from the backup"};
    webarc_status status =
        wa_repair_file(f->inspection->store, vault, file->path, f->inspection->task);
    if (status != WEBARC_OK && status != WEBARC_ERR_DAMAGED)
        return status;
    wa_failure_keep(&outcome, wa_context(status, "not repaired"));
    tell(f, &(webarc_problem){file->path, WEBARC_NONE, NULL, outcome.message,
                              .repaired = status == WEBARC_OK});
    if (status != WEBARC_OK)
        return WEBARC_OK;
    f->problems -= file->problems;
    return add_event(f, "file-repaired", file);
}

/* The backup is opened only when it is needed, so it may lie on a disk that is mostly away. */
static webarc_status repair_all(findings *f)
{
    WA_VAULT(vault);
    WA_LOCK(alone);
    if (!f->inspection->backup || f->problems == 0)
        return WEBARC_OK;
    WA_TRY(wa_vault_open(&vault, f->inspection->backup, f->inspection->task));
    WA_TRY(wa_mending_take(&alone, f->inspection->store));
    WA_QUEUE_EACH (casualty, file, &f->casualties)
        WA_TRY(repair(f, &vault, file));
    return WEBARC_OK;
}

/* The next slice begins after the last one's files, or at the start once all have had a turn. */
static webarc_status verify_slice(wa_verifier *verifier)
{
    wa_db *db = verifier->store->db;
    WA_SETTINGS(settings);
    WA_TRY(wa_store_settings(&settings, db));
    wa_slice slice = {.bytes = wa_settings_number(settings, WA_SET_VERIFY_SLICE, 0)};
    WA_TRY(wa_db_int(&slice.after, db, "SELECT verified_file_id FROM store", NULL));
    WA_TRY(wa_verify(verifier, &slice));
    return wa_db_run_in_turn(
        db, "UPDATE store SET verified_file_id = ?1, verified = ?2",
        WA_ARGS(wa_int(slice.is_last ? 0 : slice.last), wa_int(wa_db_now(db))));
}

webarc_status wa_inspect(const wa_inspection *inspection)
{
    WA_AUTO(webarc_store_free_p) webarc_store *store = wa_store_keep(inspection->store);
    WA_AUTO(findings_free) findings f = {inspection};
    WA_AUTO(wa_verifier_free) wa_verifier verifier = {store, inspection->task, hear, &f};
    WA_LOCK(files);
    wa_task_begin(inspection->task);
    WA_TRY(wa_files_share(&files, store, inspection->task));
    WA_TRY(inspection->is_slice ? verify_slice(&verifier)
                                : wa_verify(&verifier, &(wa_slice){.bytes = INT64_MAX}));
    WA_TRY(wa_failure_raise(&f.failure));
    WA_QUEUE_EACH (casualty, file, &f.casualties)
        WA_TRY(add_event(&f, "file-damaged", file));
    WA_TRY(repair_all(&f));
    wa_lock_release(&files);
    if (f.problems < verifier.problems) /* an erasure may have been waiting for a sound file */
        WA_TRY(wa_erase_again(store, inspection->task));
    if (f.problems == 0)
        return WEBARC_OK;
    return wa_fail(WEBARC_ERR_DAMAGED, "the store has %" PRId64 " problem%s", f.problems,
                   f.problems == 1 ? "" : "s");
}

webarc_status webarc_store_verify(webarc_store *store, const char *backup, unsigned flags,
                                  webarc_problem_fn on_problem, void *context, webarc_task *task)
{
    WA_NEED(store);
    WA_NEED_BITS(flags, WEBARC_VERIFY_SLICE);
    WA_NEED_THAT(backup, !backup || backup[0], "is empty");
    WA_TRY(wa_actor_may(&store->actor, "verify the store"));
    return wa_inspect(
        &(wa_inspection){store, task, on_problem, context, flags & WEBARC_VERIFY_SLICE, backup});
}
