#include "schedule/round.h"

#include "archive/harvest.h"
#include "base/argument.h"
#include "schedule/campaign.h"
#include "schedule/domain.h"
#include "schedule/domain_list.h"
#include "store/audited.h"
#include "store/event.h"

enum {
    DOMAINS_PER_TRANSACTION = 10 * 1000,
    MOST_FAILING_VISITS = 20
};

#define ITS_SITES "(SELECT site_id FROM domain WHERE campaign_id = ?1 AND state = 'running')"

static bool is_running(const wa_campaign *campaign)
{
    return campaign->state == WEBARC_CAMPAIGN_STATE_RUNNING;
}

static webarc_status set_state(wa_db *db, const wa_campaign *campaign, const char *state,
                               const char *event)
{
    WA_TRY(wa_db_run(db, "UPDATE campaign SET state = ?2, due = NULL WHERE id = ?1",
                     WA_ARGS(wa_int(campaign->id), wa_text(state))));
    WA_TRY(wa_db_notify(db));
    return wa_event_add(db, event, 0, 0, campaign->name.data);
}

/* WEBARC_END if another process has moved the campaign on since it was loaded. */
static webarc_status begin_if_unchanged(wa_transaction *transaction, wa_db *db,
                                        const wa_campaign *campaign)
{
    int64_t id;
    WA_TRY(wa_transaction_begin(transaction, db));
    return wa_db_int(&id, db, "SELECT id FROM campaign WHERE id = ?1 AND round = ?2 AND state = ?3",
                     WA_ARGS(wa_int(campaign->id), wa_int(campaign->round),
                             wa_text(wa_campaign_state_names[campaign->state])));
}

/* Each domain starts at the first stage that would have held its last snapshot. */
static webarc_status reset_domains_after(wa_db *db, const wa_campaign *campaign, int64_t after)
{
#define SOME_DOMAINS " WHERE id > ?2 AND id <= ?3 AND campaign_id + 0 = ?1"
    WA_TRANSACTION(transaction);
    wa_value id = wa_int(campaign->id), from = wa_int(after),
             to = wa_int(after + DOMAINS_PER_TRANSACTION);
    WA_TRY(begin_if_unchanged(&transaction, db, campaign));
    WA_TRY(wa_db_run(db,
                     "UPDATE domain SET links = 0, stage = 1, detail = NULL, state ="
                     " CASE state WHEN 'unlisted' THEN state ELSE 'waiting' END" SOME_DOMAINS,
                     WA_ARGS(id, from, to)));
    for (int64_t stage = 1; stage < campaign->stage_count; stage++)
        WA_TRY(wa_db_run(
            db, "UPDATE domain SET stage = ?4" SOME_DOMAINS " AND bytes >= ?5",
            WA_ARGS(id, from, to, wa_int(stage + 1), wa_int(campaign->stages[stage - 1]))));
    return wa_transaction_commit(&transaction);
}

/* A list that is gone or spoilt leaves the last one in force. */
static void read_list_again(webarc_store *store, const wa_campaign *campaign)
{
    WA_AUTO(wa_domain_list_close) wa_domain_list list = {store};
    if (campaign->list.len > 0 && (wa_domain_list_open(&list, campaign->list.data) != WEBARC_OK ||
                                   wa_domain_list_import(&list, campaign->id) != WEBARC_OK))
        wa_store_log(store, WEBARC_LOG_LEVEL_WARNING, "%s keeps its last list: %s",
                     campaign->name.data, webarc_error_message());
}

/* It can be repeated, so it needs no one long transaction that would hold all crawls up. */
static webarc_status prepare_repeat(webarc_store *store, const wa_campaign *campaign)
{
    int64_t last;
    read_list_again(store, campaign);
    WA_TRY(wa_db_int(&last, store->db, "SELECT max(id) FROM domain", NULL));
    for (int64_t after = 0; after < last; after += DOMAINS_PER_TRANSACTION)
        WA_TRY(reset_domains_after(store->db, campaign, after));
    return WEBARC_OK;
}

static webarc_status resume_visits(wa_db *db, const wa_campaign *campaign)
{
    return wa_db_run(db,
                     "UPDATE visit SET paused = 0, failures = 0, not_before = NULL, reason = NULL"
                     " WHERE site_id IN " ITS_SITES,
                     WA_ARGS(wa_int(campaign->id)));
}

static webarc_status count_round(wa_db *db, const wa_campaign *campaign)
{
    return wa_db_run(db, "UPDATE campaign SET round = round + 1, started = ?2 WHERE id = ?1",
                     WA_ARGS(wa_int(campaign->id), wa_int(wa_db_now(db))));
}

/* For one that is not running. WEBARC_END if another process has started it meanwhile. */
static webarc_status start(webarc_store *store, const wa_campaign *campaign)
{
    wa_db *db = store->db;
    bool resumes = campaign->state == WEBARC_CAMPAIGN_STATE_STOPPED;
    WA_SETTINGS(settings);
    WA_TRANSACTION(transaction);
    WA_TRY(wa_campaign_settings_in_force(&settings, db, campaign));
    WA_TRY(wa_harvest_check_settings(settings));
    if (campaign->state == WEBARC_CAMPAIGN_STATE_FINISHED)
        WA_TRY(prepare_repeat(store, campaign));
    WA_TRY(begin_if_unchanged(&transaction, db, campaign));
    WA_TRY(resumes ? resume_visits(db, campaign) : count_round(db, campaign));
    WA_TRY(set_state(db, campaign, "running", "campaign-started"));
    WA_TRY(wa_audit(db, &store->actor, "campaign start", campaign->name.data, NULL));
    return wa_transaction_commit(&transaction);
}

webarc_status webarc_campaign_start(webarc_store *store, const char *name)
{
    WA_NEED(store);
    WA_NEED_TEXT(name);
    WA_CAMPAIGN(campaign);
    WA_TRY(wa_campaign_load_named(&campaign, store, name));
    return is_running(&campaign) ? WEBARC_OK : wa_end_is_ok(start(store, &campaign));
}

/* For one that is running. WEBARC_END if it no longer is. */
static webarc_status stop(webarc_store *store, const wa_campaign *campaign)
{
    wa_db *db = store->db;
    WA_TRANSACTION(transaction);
    WA_TRY(begin_if_unchanged(&transaction, db, campaign));
    WA_TRY(wa_db_run(db, "UPDATE visit SET paused = 1 WHERE site_id IN " ITS_SITES,
                     WA_ARGS(wa_int(campaign->id))));
    WA_TRY(wa_db_run(
        db, "UPDATE snapshot SET request = ?2 WHERE ended IS NULL AND site_id IN " ITS_SITES,
        WA_ARGS(wa_int(campaign->id), wa_int(WA_REQUEST_PAUSE))));
    WA_TRY(set_state(db, campaign, "stopped", "campaign-stopped"));
    WA_TRY(wa_audit(db, &store->actor, "campaign stop", campaign->name.data, NULL));
    return wa_transaction_commit(&transaction);
}

webarc_status webarc_campaign_stop(webarc_store *store, const char *name)
{
    WA_NEED(store);
    WA_NEED_TEXT(name);
    WA_CAMPAIGN(campaign);
    WA_TRY(wa_campaign_load_named(&campaign, store, name));
    return is_running(&campaign) ? wa_end_is_ok(stop(store, &campaign)) : WEBARC_OK;
}

webarc_status wa_round_stop_if_failing(webarc_store *store, int64_t site_id)
{
    WA_CAMPAIGN(campaign);
    int64_t id, failing;
    webarc_status status = wa_db_int(
        &id, store->db, "SELECT campaign_id FROM domain WHERE site_id = ?1 AND state = 'running'",
        WA_ARGS(wa_int(site_id)));
    if (status != WEBARC_OK)
        return wa_end_is_ok(status);
    WA_TRY(wa_campaign_load(&campaign, store->db, id));
    WA_TRY(wa_db_int(&failing, store->db,
                     "SELECT count(*) FROM visit WHERE failures > 0 AND site_id IN " ITS_SITES,
                     WA_ARGS(wa_int(id))));
    if (failing < MOST_FAILING_VISITS || !is_running(&campaign))
        return WEBARC_OK;
    wa_store_log(store, WEBARC_LOG_LEVEL_WARNING,
                 "the campaign %s is stopped, since %d of its crawls could not run",
                 campaign.name.data, MOST_FAILING_VISITS);
    return wa_end_is_ok(stop(store, &campaign));
}

/* A campaign whose window is closed must not pour all its domains into the queue. */
static webarc_status queue_next_of(int64_t *site_id, const wa_worker *worker, int64_t id,
                                   wa_calendar *calendar, webarc_time now)
{
    webarc_store *store = worker->store;
    WA_CAMPAIGN(campaign);
    WA_SETTINGS(settings);
    webarc_time opens, closes;
    WA_TRY(wa_campaign_load(&campaign, store->db, id));
    WA_TRY(wa_campaign_settings_in_force(&settings, store->db, &campaign));
    WA_TRY(wa_calendar_window(&opens, &closes, calendar, settings, now));
    return opens <= now ? wa_domain_queue_next(site_id, worker, id) : WEBARC_END;
}

webarc_status wa_round_queue_next(int64_t *site_id, const wa_worker *worker, wa_calendar *calendar,
                                  webarc_time now)
{
    webarc_status status = WEBARC_END;
    for (int64_t id = 0; status == WEBARC_END && !worker->collection;) {
        WA_TRY(wa_db_int(&id, worker->store->db,
                         "SELECT c.id FROM campaign c WHERE c.state = 'running' AND c.id > ?1"
                         " AND EXISTS (SELECT 1 FROM domain WHERE campaign_id = c.id"
                         " AND state = 'waiting') ORDER BY c.id LIMIT 1",
                         WA_ARGS(wa_int(id))));
        if (!worker->campaign || id == worker->campaign_id)
            status = queue_next_of(site_id, worker, id, calendar, now);
    }
    return status;
}

/* These three see to one campaign, or give WEBARC_END if none needs it. */

static webarc_status finish_one(wa_db *db)
{
    static const char sql[] =
        "SELECT c.id FROM campaign c WHERE c.state = 'running' AND NOT EXISTS"
        " (SELECT 1 FROM domain WHERE campaign_id = c.id AND state IN ('waiting', 'running'))";
    WA_CAMPAIGN(campaign);
    WA_TRANSACTION(transaction);
    int64_t id;
    WA_TRY(wa_db_int(&id, db, sql, NULL));
    WA_TRY(wa_transaction_begin(&transaction, db));
    WA_TRY(wa_db_int(&id, db, sql, NULL));
    WA_TRY(wa_campaign_load(&campaign, db, id));
    WA_TRY(set_state(db, &campaign, "finished", "campaign-finished"));
    return wa_transaction_commit(&transaction);
}

/* Only a campaign's own schedule counts, not the one that the store has for its sites. */
static webarc_status plan_one(wa_db *db, wa_calendar *calendar, webarc_time now)
{
    WA_CAMPAIGN(campaign);
    WA_SETTINGS(settings);
    int64_t id, started, due = INT64_MAX;
    WA_TRY(wa_db_int(&id, db, "SELECT id FROM campaign WHERE state = 'finished' AND due IS NULL",
                     NULL));
    WA_TRY(
        wa_db_int(&started, db, "SELECT started FROM campaign WHERE id = ?1", WA_ARGS(wa_int(id))));
    WA_TRY(wa_campaign_load(&campaign, db, id));
    WA_TRY(wa_campaign_settings_in_force(&settings, db, &campaign));
    if (wa_settings_count(campaign.settings, WA_SET_SCHEDULE) > 0)
        WA_TRY(wa_calendar_next(&due, calendar, settings, started, now));
    return wa_db_run(db, "UPDATE campaign SET due = ?2 WHERE id = ?1",
                     WA_ARGS(wa_int(id), wa_int(due)));
}

static webarc_status repeat_one(webarc_store *store, webarc_time now)
{
    WA_CAMPAIGN(campaign);
    int64_t id;
    WA_TRY(wa_db_int(&id, store->db,
                     "SELECT id FROM campaign WHERE state = 'finished' AND due <= ?1",
                     WA_ARGS(wa_int(now))));
    WA_TRY(wa_campaign_load(&campaign, store->db, id));
    if (campaign.state != WEBARC_CAMPAIGN_STATE_FINISHED)
        return WEBARC_OK;
    webarc_status status = start(store, &campaign);
    if (status != WEBARC_ERR_INVALID)
        return status;
    wa_store_log(store, WEBARC_LOG_LEVEL_WARNING, "%s misses a round: %s", campaign.name.data,
                 webarc_error_message());
    return wa_db_run(store->db, "UPDATE campaign SET due = NULL WHERE id = ?1",
                     WA_ARGS(wa_int(id)));
}

webarc_status wa_rounds_tend(webarc_store *store, wa_calendar *calendar, webarc_time now)
{
    webarc_status status;
    do {
        status = finish_one(store->db);
        if (status == WEBARC_END)
            status = plan_one(store->db, calendar, now);
        if (status == WEBARC_END)
            status = repeat_one(store, now);
    } while (status == WEBARC_OK);
    return wa_end_is_ok(status);
}
