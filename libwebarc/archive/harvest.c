#include "archive/harvest.h"

#include <inttypes.h>

#include "archive/finish.h"
#include "archive/publishing/publish.h"
#include "base/clock.h"
#include "document/reading.h"
#include "store/rule_set.h"
#include "store/settings.h"
#include "store/site.h"
#include "store/snapshot.h"

enum {
    LOOK_INTERVAL_US = 500 * 1000
};

/* Whoever passes over robots.txt owes the sites' owners a way to complain. */
webarc_status wa_harvest_check_settings(const webarc_settings *settings)
{
    const char *agent = wa_settings_text(settings, WA_SET_USER_AGENT);
    if (!wa_settings_is(settings, WA_SET_PRESET, "national"))
        return WEBARC_OK;
    if (!strstr(agent, "http://") && !strstr(agent, "https://"))
        return wa_fail(WEBARC_ERR_INVALID,
                       "the national preset needs a contact URL in the setting user-agent, as in "
                       "\"Mozilla/5.0 (compatible; librarybot; +https://library.example/bot)\"");
    if (!wa_settings_text(settings, WA_SET_FROM))
        return wa_fail(WEBARC_ERR_INVALID,
                       "the national preset needs an address in the setting from");
    return WEBARC_OK;
}

static void log_state(const wa_harvest *harvest, const char *verb, const char *state)
{
    wa_store_log(harvest->store, WEBARC_LOG_LEVEL_INFO, "%s: snapshot %" PRId64 " %s %s",
                 wa_settings_text(harvest->settings, WA_SET_NAME), harvest->lease.number, verb,
                 state);
}

/* A server's lock may be gone a moment before that is known here. */
static bool has_lost_lease(const wa_harvest *harvest, webarc_status cause)
{
    return !wa_lock_is_held(&harvest->lease.lock) ||
           (cause == WEBARC_ERR_BUSY && wa_db_is_remote(harvest->store->db));
}

/* If even pausing fails, as on a full disk, whoever next takes the lease does it. */
static webarc_status pause_after(wa_harvest *harvest, webarc_status cause)
{
    if (has_lost_lease(harvest, cause))
        return cause == WEBARC_ERR_UNREACHABLE
                   ? cause
                   : wa_fail(WEBARC_ERR_UNREACHABLE,
                             "the crawl lost its lease, for want of contact with %s",
                             wa_db_name(harvest->store->db));
    wa_failure failure = {0};
    wa_failure_keep(&failure, cause);
    const char *reason = harvest->pause_reason ? harvest->pause_reason : "it was stopped";
    if (wa_lease_pause(&harvest->lease, harvest->store,
                       cause == WEBARC_ERR_CANCELLED ? reason : failure.message) == WEBARC_OK)
        wa_finish_the_rest(&harvest->lease, harvest->store, NULL);
    return wa_failure_raise(&failure);
}

static webarc_status check_new_snapshot(const wa_harvest *harvest,
                                        const webarc_settings *for_this_run)
{
    WA_SETTINGS(settings);
    WA_TRY(
        wa_site_settings_in_force(&settings, harvest->store, harvest->lease.site_id, for_this_run));
    WA_TRY(wa_rule_sets_check(harvest->store->db, settings));
    return wa_harvest_check_settings(settings);
}

webarc_status wa_harvest_begin(wa_harvest *harvest, const webarc_settings *for_this_run)
{
    wa_lease *lease = &harvest->lease;
    WA_TRY(wa_publishing_check_run(harvest->store, lease->site_id, for_this_run));
    WA_TRY(wa_finish_the_rest(lease, harvest->store, harvest->hooks.task));
    /* An import that was stopped is nothing that a crawl could resume. */
    if (lease->state == WEBARC_SNAPSHOT_STATE_PAUSED && lease->is_import)
        WA_TRY(wa_harvest_cut_short(harvest->store, lease));
    bool resumes = lease->state == WEBARC_SNAPSHOT_STATE_PAUSED;
    if (!resumes)
        WA_TRY(check_new_snapshot(harvest, for_this_run));
    WA_TRY(wa_lease_begin(&harvest->settings, lease, harvest->store, for_this_run));
    log_state(harvest, "has", resumes ? "resumed" : "begun");
    webarc_status status =
        wa_run_start(&harvest->run, harvest->store, lease, harvest->settings, &harvest->hooks);
    return status == WEBARC_OK ? status : pause_after(harvest, status);
}

void wa_harvest_pause(wa_harvest *harvest, const char *reason)
{
    if (!harvest->pause_reason)
        harvest->pause_reason = reason;
    if (harvest->run)
        wa_run_stop(harvest->run);
    else
        webarc_task_cancel(harvest->hooks.task);
}

/* A look that fails is made again soon, and the crawl will meet any lasting fault itself. */
bool wa_requests_may_wait(int64_t *next_look_us, wa_db *db)
{
    if (wa_clock_us() < *next_look_us)
        return false;
    int64_t id;
    *next_look_us = wa_clock_us() + LOOK_INTERVAL_US;
    return wa_db_int(&id, db,
                     "SELECT id FROM snapshot WHERE state = 'running' AND request <> 0 LIMIT 1",
                     NULL) == WEBARC_OK;
}

void wa_harvest_heed_request(wa_harvest *harvest)
{
    int64_t request;
    if (wa_db_int(&request, harvest->store->db, "SELECT request FROM snapshot WHERE id = ?1",
                  WA_ARGS(wa_int(harvest->lease.snapshot_id))) != WEBARC_OK ||
        request == WA_REQUEST_NONE)
        return;
    harvest->request = (wa_request)request;
    wa_harvest_pause(harvest, "it was paused on request");
}

bool wa_harvest_attend(wa_harvest *harvest, bool waits)
{
    if (!wa_lock_is_held(&harvest->lease.lock))
        wa_run_stop(harvest->run);
    return wa_run_attend(harvest->run, waits);
}

static webarc_status fail_with_reason(webarc_store *store, int64_t snapshot_id)
{
    WA_ROW(row);
    WA_TRY(wa_snapshot_by_id(&row, store, snapshot_id));
    return wa_fail(WEBARC_ERR_FETCH, "nothing was harvested: %s", row->as.snapshot.reason);
}

/* A crawl ends by itself with URLs left only when its stage's bytes are spent. */
static webarc_status check_nothing_waits(wa_harvest *harvest)
{
    wa_figures figures;
    WA_TRY(wa_figures_load(&figures, harvest->store->db, harvest->lease.snapshot_id));
    if (figures.waiting == 0 || harvest->hooks.stage_bytes == 0)
        return WEBARC_OK;
    harvest->pause_reason = "it has had the bytes of its campaign's stage";
    harvest->is_at_stage_end = true;
    return wa_fail(WEBARC_ERR_CANCELLED, "cancelled");
}

/* WEBARC_OK if the snapshot is to be finished. */
static webarc_status end_run(wa_harvest *harvest)
{
    webarc_status status = wa_run_end(WA_TAKE(harvest->run));
    if (status == WEBARC_OK)
        status = check_nothing_waits(harvest);
    bool is_cut_short = status == WEBARC_ERR_CANCELLED && harvest->request == WA_REQUEST_STOP;
    return is_cut_short ? WEBARC_OK : status;
}

bool wa_harvest_wind_up(wa_harvest *harvest)
{
    if (harvest->run) {
        wa_failure_keep(&harvest->failure, end_run(harvest));
        harvest->must_finish = harvest->failure.status == WEBARC_OK;
    }
    return harvest->must_finish;
}

void wa_harvest_finish(wa_harvest *harvest, webarc_store *store)
{
    wa_failure_keep(&harvest->failure,
                    wa_finish(&harvest->lease, store, harvest->settings, harvest->hooks.task));
    harvest->must_finish = false;
}

webarc_status wa_harvest_end(wa_harvest *harvest)
{
    wa_lease *lease = &harvest->lease;
    if (wa_harvest_wind_up(harvest))
        wa_harvest_finish(harvest, harvest->store);
    webarc_status status = wa_failure_raise(&harvest->failure);
    if (lease->state == WEBARC_SNAPSHOT_STATE_RUNNING)
        status = pause_after(harvest, status);
    if (lease->state != WEBARC_SNAPSHOT_STATE_RUNNING)
        log_state(harvest, lease->state == WEBARC_SNAPSHOT_STATE_FAILED ? "has" : "is",
                  wa_state_names[lease->state]);
    WA_TRY(status);
    if (lease->state == WEBARC_SNAPSHOT_STATE_FAILED)
        return fail_with_reason(harvest->store, lease->snapshot_id);
    if (!wa_settings_is(harvest->settings, WA_SET_DOCUMENT_FORMATS, "none"))
        wa_warn_of_missing_extractor(harvest->store, lease->site_id);
    return WEBARC_OK;
}

void wa_harvest_close(wa_harvest *harvest)
{
    wa_lease_release(&harvest->lease);
    webarc_settings_free(WA_TAKE(harvest->settings));
}

webarc_status wa_harvest_cut_short(webarc_store *store, wa_lease *lease)
{
    WA_SETTINGS(settings);
    WA_TRY(wa_snapshot_settings(&settings, store->db, lease->snapshot_id));
    return wa_finish(lease, store, settings, NULL);
}
