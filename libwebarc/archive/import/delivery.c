#include "archive/import/delivery.h"

#include <inttypes.h>

#include "archive/finish.h"
#include "archive/harvest.h"
#include "archive/import/home.h"
#include "archive/import/keep.h"
#include "archive/import/probe.h"
#include "archive/import/revisit.h"
#include "base/task.h"
#include "store/files_lock.h"
#include "store/snapshot.h"

typedef struct job {
    const wa_delivery *what;
    wa_workshop *shop;
    webarc_store *store;
    int64_t site_id;
    wa_lease lease;
    wa_buf names;    /* of the inputs, as a snapshot's row has them */
    bool *is_wanted; /* for each input */
    bool resumes;
} job;

static void job_free(job *j)
{
    j->shop->entering.lease = NULL;
    wa_lease_release(&j->lease);
    wa_buf_free(&j->names);
    free(j->is_wanted);
}

static webarc_status list_names(job *j)
{
    WA_JSON(names) = json_array();
    for (size_t i = 0; i < j->what->count; i++)
        WA_TRY(wa_json_append(names, json_string(j->what->inputs[i].name)));
    return wa_json_write(&j->names, names, JSON_COMPACT);
}

static webarc_status check_resumes(job *j)
{
    int64_t count;
    WA_TRY(wa_db_int(&count, j->store->db,
                     "SELECT count(*) FROM snapshot WHERE site_id = ?1 AND imported = ?2"
                     " AND state IN ('running', 'paused')",
                     WA_ARGS(wa_int(j->site_id), wa_text(j->names.data))));
    j->resumes = count > 0;
    return WEBARC_OK;
}

/* WEBARC_END if there is nothing to do. A file without captures, such as a crawl's log, is kept
 * with those that have some. */
static webarc_status choose_inputs(job *j)
{
    bool has_news = false, is_new = true;
    for (size_t i = 0; i < j->what->count; i++) {
        const wa_input *input = &j->what->inputs[i];
        bool goes_to_new_site = j->what->site && !j->site_id;
        if (input->first_page && !goes_to_new_site)
            WA_TRY(wa_probe_news(&is_new, input, j->shop, j->what->site ? j->site_id : 0));
        j->is_wanted[i] = !input->first_page || is_new;
        has_news |= input->first_page && is_new;
    }
    return has_news || j->resumes ? WEBARC_OK : WEBARC_END;
}

/* Only a site's latest snapshot can be unfinished. */
static webarc_status take_lease(job *j)
{
    wa_lease *lease = &j->lease;
    webarc_status status = wa_lease_take(lease, j->store, j->site_id);
    if (status == WEBARC_ERR_BUSY)
        return wa_fail(status,
                       "its site is being harvested or imported; import when that has ended");
    WA_TRY(status);
    WA_TRY(wa_finish_the_rest(lease, j->store, j->shop->entering.task));
    WA_TRY(check_resumes(j));
    if (lease->state != WEBARC_SNAPSHOT_STATE_PAUSED || j->resumes)
        return WEBARC_OK;
    return lease->is_import
               ? wa_harvest_cut_short(j->store, lease)
               : wa_fail(WEBARC_ERR_BUSY, "its site has a paused harvest; complete that with "
                                          "`webarc harvest`, or end it with `webarc queue stop`");
}

static webarc_status begin(job *j)
{
    WA_SETTINGS(in_force);
    WA_JSON(seeds) = json_pack("[s]", j->what->inputs[0].first_page);
    WA_BUF(text);
    WA_TRY(wa_json_write(&text, seeds, JSON_COMPACT));
    j->lease.import = (wa_lease_import){j->names.data, text.data, j->what->inputs[0].time};
    j->shop->entering.lease = &j->lease;
    return wa_lease_begin(&in_force, &j->lease, j->store, j->what->settings);
}

/* What an earlier epoch has entered is read again, so that all its damage is told and counted. */
static webarc_status take_input(job *j, const wa_input *input, bool is_wanted)
{
    wa_entering *entering = &j->shop->entering;
    WA_QUEUE_EACH (const wa_piece, piece, &input->pieces) {
        int64_t file_id;
        webarc_status status =
            (is_wanted ? wa_piece_keep : wa_piece_find_kept)(&file_id, piece, input, j->shop);
        entering->shown_as = piece->shown_as;
        WA_TRY(status == WEBARC_OK && !piece->is_original ? wa_enter_file(entering, file_id)
                                                          : wa_end_is_ok(status));
    }
    wa_task_add(entering->task, WEBARC_FIGURE_WAITING, -1);
    return WEBARC_OK;
}

static webarc_status note_problems(const job *j, int64_t count)
{
    WA_BUF(reason);
    WA_TRANSACTION(transaction);
    if (count == 0)
        return WEBARC_OK;
    wa_buf_printf(&reason, "its input was damaged or unreadable in %" PRId64 " place%s", count,
                  count == 1 ? "" : "s");
    WA_TRY(wa_buf_status(&reason));
    WA_TRY(wa_lease_transaction(&transaction, j->store->db, &j->lease));
    WA_TRY(wa_db_post(j->store->db, "UPDATE snapshot SET reason = ?2 WHERE id = ?1",
                      WA_ARGS(wa_int(j->lease.snapshot_id), wa_text(reason.data))));
    return wa_transaction_commit(&transaction);
}

static webarc_status warn_of_orphans(const job *j)
{
    int64_t count;
    WA_TRY(wa_db_int(&count, j->store->db,
                     "SELECT count(*) FROM capture WHERE snapshot_id = ?1 AND digest IS NULL",
                     WA_ARGS(wa_int(j->lease.snapshot_id))));
    if (count > 0)
        wa_store_log(j->store, WEBARC_LOG_LEVEL_WARNING,
                     "%s: %" PRId64
                     " revisit%s no body until the archive with the original is imported",
                     j->what->inputs[0].name, count, count == 1 ? " has" : "s have");
    return WEBARC_OK;
}

static webarc_status fill(job *j)
{
    wa_entering *entering = &j->shop->entering;
    int64_t before = entering->problems, earlier = 0;
    WA_LOCK(files);
    WA_TRY(wa_files_share(&files, j->store, entering->task));
    for (size_t i = 0; i < j->what->count; i++) {
        WA_TRY(take_input(j, &j->what->inputs[i], j->is_wanted[i]));
        earlier += j->what->inputs[i].problems;
    }
    WA_TRY(wa_revisits_resolve(entering, j->lease.snapshot_id));
    WA_TRY(warn_of_orphans(j));
    return note_problems(j, earlier + entering->problems - before);
}

static webarc_status complete(job *j)
{
    WA_SETTINGS(settings);
    WA_TRY(fill(j));
    WA_TRY(wa_snapshot_settings(&settings, j->store->db, j->lease.snapshot_id));
    return wa_finish(&j->lease, j->store, settings, j->shop->entering.task);
}

/* If even pausing fails, as on a full disk, whoever next takes the lease does it. */
static webarc_status complete_or_pause(job *j)
{
    wa_failure failure = {0};
    wa_failure_keep(&failure, complete(j));
    const char *reason =
        failure.status == WEBARC_ERR_CANCELLED ? "its import was stopped" : failure.message;
    if (j->lease.state == WEBARC_SNAPSHOT_STATE_RUNNING &&
        wa_lease_pause(&j->lease, j->store, reason) == WEBARC_OK)
        wa_finish_the_rest(&j->lease, j->store, NULL);
    return wa_failure_raise(&failure);
}

webarc_status wa_deliver(int64_t *snapshot_id, const wa_delivery *delivery, wa_workshop *shop)
{
    WA_AUTO(job_free) job j = {delivery, shop, shop->entering.store};
    const char *seed = wa_settings_item(delivery->settings, WA_SET_SEED, 0);
    const char *page = seed ? seed : delivery->inputs[0].first_page;
    if (!(j.is_wanted = calloc(delivery->count, sizeof *j.is_wanted)))
        return wa_no_memory();
    WA_TRY(list_names(&j));
    WA_TRY(wa_end_is_ok(wa_home_find(&j.site_id, j.store, delivery->site, page)));
    WA_TRY(check_resumes(&j));
    WA_TRY(choose_inputs(&j));
    if (!j.site_id)
        WA_TRY(wa_home_add(&j.site_id, j.store, delivery->site, page, delivery->settings));
    WA_TRY(take_lease(&j));
    WA_TRY(begin(&j));
    *snapshot_id = j.lease.snapshot_id;
    return complete_or_pause(&j);
}
