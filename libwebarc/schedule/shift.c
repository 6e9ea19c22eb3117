#include "schedule/shift.h"

#include "schedule/domain.h"
#include "schedule/round.h"
#include "store/event.h"
#include "store/site.h"

enum {
    BUSY_PAUSE_MS = 1000
};

static void shift_free(wa_shift *shift)
{
    wa_harvest_close(&shift->harvest);
    webarc_task_free(shift->harvest.hooks.task);
    free(shift);
}

/* WEBARC_END if it is closed, and the visit has been put off. */
static webarc_status enter_window(wa_shift *shift, int64_t site_id,
                                  const webarc_settings *for_this_run, wa_calendar *calendar,
                                  webarc_time now)
{
    webarc_store *store = shift->harvest.store;
    WA_SETTINGS(settings);
    webarc_time opens;
    WA_TRY(wa_site_settings_in_force(&settings, store, site_id, for_this_run));
    WA_TRY(wa_calendar_window(&opens, &shift->window_closes, calendar, settings, now));
    if (opens <= now)
        return WEBARC_OK;
    WA_TRY(wa_visit_put_off(store->db, site_id, opens, "its window is closed"));
    return WEBARC_END;
}

/* WEBARC_END if the visit is not for now. */
static webarc_status start(wa_shift *shift, int64_t site_id, wa_calendar *calendar, webarc_time now)
{
    wa_harvest *harvest = &shift->harvest;
    wa_db *db = harvest->store->db;
    WA_SETTINGS(for_this_run);
    WA_TRY(wa_domain_terms(&for_this_run, &harvest->hooks.stage_bytes, db, site_id));
    WA_TRY(enter_window(shift, site_id, for_this_run, calendar, now));
    webarc_status status = wa_lease_take(&harvest->lease, harvest->store, site_id);
    if (status == WEBARC_ERR_BUSY) {
        WA_TRY(wa_visit_put_off(db, site_id, now + BUSY_PAUSE_MS, "another process has the site"));
        return WEBARC_END;
    }
    WA_TRY(status);
    WA_TRY(wa_domain_conclude(harvest->store, site_id));
    WA_TRY(wa_visit_conclude(db, site_id));
    WA_TRY(wa_visit_check_ready(db, site_id, now));
    WA_TRY(webarc_task_new(&harvest->hooks.task));
    WA_TRY(wa_harvest_begin(harvest, for_this_run));
    /* A pause that was asked for just now found no running snapshot to ask it of. */
    if (wa_visit_check_ready(db, site_id, now) == WEBARC_END)
        wa_harvest_pause(harvest, "it was paused on request");
    return WEBARC_OK;
}

/* One site's trouble is no reason to stop visiting the others. */
static webarc_status fail_visit(webarc_store *store, int64_t site_id, webarc_status cause)
{
    wa_failure failure = {0};
    WA_ROW(site);
    wa_failure_keep(&failure, cause);
    WA_TRY(wa_row_select(&site, store, WEBARC_KIND_SITE, "s.id = ?1", WA_ARGS(wa_int(site_id))));
    wa_store_log(store, WEBARC_LOG_LEVEL_WARNING, "%s: %s", site->as.site.name, failure.message);
    /* A snapshot that failed has had an event of its own. */
    if (cause != WEBARC_ERR_FETCH)
        WA_TRY(wa_event_add_alone(store->db, "visit-failed", site_id, 0, failure.message));
    WA_TRY(wa_visit_fail(store->db, site_id, failure.message));
    return wa_round_stop_if_failing(store, site_id);
}

/* Campaigns take what room the sites leave. */
static webarc_status find_work(int64_t *site_id, const wa_worker *worker, wa_queue_pass *pass,
                               wa_calendar *calendar, webarc_time now)
{
    webarc_status status = wa_visit_claim_next(site_id, pass, worker, now);
    if (status == WEBARC_END)
        status = wa_round_queue_next(site_id, worker, calendar, now);
    if (status != WEBARC_END)
        return status;
    /* A visit that the pass has left behind may be ready by now. */
    *pass = (wa_queue_pass){0};
    return wa_visit_claim_next(site_id, pass, worker, now);
}

/* Frees the shift, and gives `status` unless the claim cannot be given up. */
static webarc_status let_go(wa_shift *shift, webarc_status status)
{
    const wa_worker *worker = shift->worker;
    int64_t site_id = shift->site_id;
    shift_free(shift);
    if (!wa_is_outage(status))
        WA_TRY(wa_visit_unclaim(worker, site_id));
    return status;
}

static webarc_status after_no_start(const wa_shift *shift, webarc_status status)
{
    if (status == WEBARC_END || wa_is_outage(status))
        return wa_end_is_ok(status);
    WA_TRY(fail_visit(shift->worker->store, shift->site_id, status));
    return WEBARC_ERR_FETCH;
}

webarc_status wa_shift_begin(wa_shift **out, const wa_worker *worker, wa_queue_pass *pass,
                             wa_calendar *calendar)
{
    webarc_time now = wa_db_now(worker->store->db);
    *out = NULL;
    WA_AUTO(wa_free_p) wa_shift *shift = calloc(1, sizeof *shift);
    if (!shift)
        return wa_no_memory();
    shift->worker = worker;
    shift->harvest.store = worker->store;
    WA_TRY(find_work(&shift->site_id, worker, pass, calendar, now));
    webarc_status status = start(shift, shift->site_id, calendar, now);
    if (status == WEBARC_OK) {
        *out = WA_TAKE(shift);
        return WEBARC_OK;
    }
    status = after_no_start(shift, status);
    return let_go(WA_TAKE(shift), status);
}

bool wa_shift_attend(wa_shift *shift, bool is_paused)
{
    (is_paused ? webarc_task_pause : webarc_task_resume)(shift->harvest.hooks.task);
    if (!shift->harvest.run)
        return true;
    if (wa_db_now(shift->worker->store->db) >= shift->window_closes)
        wa_harvest_pause(&shift->harvest, "its window closed");
    return wa_harvest_attend(&shift->harvest, false);
}

static webarc_status conclude(webarc_snapshot_state *out, wa_harvest *harvest)
{
    int64_t site_id = harvest->lease.site_id;
    webarc_status status = wa_harvest_end(harvest);
    *out = harvest->lease.state;
    if (wa_is_outage(status))
        return status;
    if (harvest->is_at_stage_end)
        return wa_domain_promote(harvest->store->db, site_id);
    wa_failure failure = {0};
    wa_failure_keep(&failure, status);
    status = wa_domain_conclude(harvest->store, site_id);
    if (status != WEBARC_OK) {
        /* That a domain is dead is a campaign's finding, and no failure. */
        *out = WEBARC_SNAPSHOT_STATE_COMPLETE;
        return wa_end_is_ok(status);
    }
    status = wa_failure_raise(&failure);
    if (status == WEBARC_OK || status == WEBARC_ERR_CANCELLED)
        return wa_end_is_ok(wa_visit_conclude(harvest->store->db, site_id));
    *out = WEBARC_SNAPSHOT_STATE_FAILED;
    return fail_visit(harvest->store, site_id, status);
}

webarc_status wa_shift_end(webarc_snapshot_state *out, wa_shift *shift)
{
    return let_go(shift, conclude(out, &shift->harvest));
}
