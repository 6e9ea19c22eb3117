#include "schedule/domain.h"

#include <inttypes.h>
#include <stdio.h>

#include "schedule/campaign.h"
#include "schedule/domain_verdict.h"
#include "schedule/visit.h"
#include "store/site.h"

#define RUNNING_DOMAIN "site_id = ?1 AND state = 'running'"

static webarc_status add_collections(webarc_settings *site, const wa_campaign *campaign)
{
    for (size_t i = 0; i < wa_settings_count(campaign->settings, WA_SET_COLLECTION); i++)
        WA_TRY(wa_settings_append(site, WA_SET_COLLECTION,
                                  wa_settings_item(campaign->settings, WA_SET_COLLECTION, i)));
    return wa_settings_tidy(site, WA_SET_COLLECTION);
}

static webarc_status join_collections(webarc_store *store, int64_t id, const wa_campaign *campaign)
{
    WA_SETTINGS(site);
    if (wa_settings_count(campaign->settings, WA_SET_COLLECTION) == 0)
        return WEBARC_OK;
    WA_TRY(wa_site_load(&site, store, id));
    size_t before = wa_settings_count(site, WA_SET_COLLECTION);
    WA_TRY(add_collections(site, campaign));
    bool has_joined = wa_settings_count(site, WA_SET_COLLECTION) > before;
    return has_joined ? wa_site_save(store, id, site) : WEBARC_OK;
}

/* Sites are made only now, so that a list of a million costs a million short rows and no more. */
static webarc_status add_site(int64_t *id, webarc_store *store, const char *seed,
                              const wa_campaign *campaign)
{
    WA_SETTINGS(site);
    WA_TRY(webarc_settings_new(&site));
    WA_TRY(webarc_settings_set(site, "seed", seed));
    WA_TRY(webarc_settings_set(site, "schedule", "never"));
    WA_TRY(webarc_settings_set(site, "subdomains", "yes"));
    WA_TRY(webarc_settings_set(site, "seed-variants", "yes"));
    WA_TRY(add_collections(site, campaign));
    WA_TRY(wa_site_insert(id, store, site));
    /* This spares the scheduler working out that it is never due. */
    return wa_db_run(store->db, "UPDATE site SET due = ?2 WHERE id = ?1",
                     WA_ARGS(wa_int(*id), wa_int(INT64_MAX)));
}

/* Gives it a site if it has none, and puts that in the campaign's collections. */
static webarc_status take_waiting(int64_t *id, int64_t *site_id, webarc_store *store,
                                  int64_t campaign_id)
{
    WA_ROWS(rows);
    WA_BUF(seed);
    WA_CAMPAIGN(campaign);
    WA_TRY(wa_db_query(&rows, store->db,
                       "SELECT id, site_id, seed FROM domain WHERE campaign_id = ?1"
                       " AND state = 'waiting'"
                       " AND (SELECT state FROM campaign WHERE id = ?1) = 'running'"
                       " ORDER BY stage, id LIMIT 1",
                       WA_ARGS(wa_int(campaign_id))));
    *id = wa_rows_int(&rows, 0);
    *site_id = wa_rows_int(&rows, 1);
    wa_buf_add(&seed, wa_rows_str(&rows, 2));
    wa_rows_close(&rows);
    WA_TRY(wa_buf_status(&seed));
    WA_TRY(wa_campaign_load(&campaign, store->db, campaign_id));
    return *site_id ? join_collections(store, *site_id, &campaign)
                    : add_site(site_id, store, seed.data, &campaign);
}

webarc_status wa_domain_queue_next(int64_t *site_id, const wa_worker *worker, int64_t campaign_id)
{
    webarc_store *store = worker->store;
    WA_TRANSACTION(transaction);
    int64_t id;
    WA_TRY(wa_transaction_begin(&transaction, store->db));
    WA_TRY(take_waiting(&id, site_id, store, campaign_id));
    WA_TRY(wa_visit_add(store->db, *site_id));
    WA_TRY(wa_visit_claim(worker, *site_id));
    WA_TRY(wa_db_run(store->db,
                     "UPDATE domain SET state = 'running', site_id = ?2,"
                     " number = (SELECT number FROM visit WHERE site_id = ?2) WHERE id = ?1",
                     WA_ARGS(wa_int(id), wa_int(*site_id))));
    return wa_transaction_commit(&transaction);
}

webarc_status wa_domain_terms(webarc_settings **settings, int64_t *stage_bytes, wa_db *db,
                              int64_t site_id)
{
    WA_CAMPAIGN(campaign);
    WA_ROWS(rows);
    *settings = NULL;
    *stage_bytes = 0;
    webarc_status status =
        wa_db_query(&rows, db, "SELECT campaign_id, stage FROM domain WHERE " RUNNING_DOMAIN,
                    WA_ARGS(wa_int(site_id)));
    if (status != WEBARC_OK)
        return wa_end_is_ok(status);
    int64_t stage = wa_rows_int(&rows, 1);
    WA_TRY(wa_campaign_load(&campaign, db, wa_rows_int(&rows, 0)));
    char last[sizeof "-9223372036854775808"];
    snprintf(last, sizeof last, "%" PRId64, campaign.stages[campaign.stage_count - 1]);
    WA_TRY(webarc_settings_set(campaign.settings, "max-bytes", last));
    WA_TRY(webarc_settings_set(campaign.settings, "schedule", NULL));
    WA_TRY(webarc_settings_set(campaign.settings, "collection", NULL));
    *stage_bytes = stage < campaign.stage_count ? campaign.stages[stage - 1] : 0;
    *settings = WA_TAKE(campaign.settings);
    return WEBARC_OK;
}

webarc_status wa_domain_promote(wa_db *db, int64_t site_id)
{
    WA_TRANSACTION(transaction);
    WA_TRY(wa_transaction_begin(&transaction, db));
    WA_TRY(wa_db_run(db,
                     "UPDATE domain SET state = 'waiting', stage = stage + 1, bytes = (SELECT bytes"
                     " FROM snapshot WHERE site_id = ?1 AND number = domain.number)"
                     " WHERE " RUNNING_DOMAIN,
                     WA_ARGS(wa_int(site_id))));
    WA_TRY(wa_visit_remove(db, site_id));
    return wa_transaction_commit(&transaction);
}

static webarc_status record(wa_db *db, int64_t site_id, const wa_domain_verdict *verdict)
{
    WA_TRANSACTION(transaction);
    int64_t campaign_id;
    WA_TRY(wa_transaction_begin(&transaction, db));
    WA_TRY(wa_db_int(&campaign_id, db,
                     "UPDATE domain SET state = ?2, detail = ?3, bytes = ?4 WHERE " RUNNING_DOMAIN
                     " RETURNING campaign_id",
                     WA_ARGS(wa_int(site_id), wa_text(verdict->state),
                             wa_text(verdict->detail.data), wa_int(verdict->bytes))));
    for (wa_str rest = wa_buf_str(&verdict->linked); rest.len > 0;)
        WA_TRY(wa_db_run(
            db,
            "INSERT INTO domain (campaign_id, name, state, links) VALUES (?1, ?2, 'unlisted', 1)"
            " ON CONFLICT (campaign_id, name) DO UPDATE SET links = domain.links + 1",
            WA_ARGS(wa_int(campaign_id), wa_span(wa_str_cut(&rest, ' ')))));
    WA_TRY(wa_visit_remove(db, site_id));
    return wa_transaction_commit(&transaction);
}

webarc_status wa_domain_conclude(webarc_store *store, int64_t site_id)
{
    WA_AUTO(wa_domain_verdict_free) wa_domain_verdict verdict = {0};
    int64_t snapshot_id;
    webarc_status status = wa_db_int(
        &snapshot_id, store->db,
        "SELECT n.id FROM domain m JOIN snapshot n ON n.site_id = m.site_id AND n.number = m.number"
        " WHERE m.site_id = ?1 AND m.state = 'running' AND n.ended IS NOT NULL",
        WA_ARGS(wa_int(site_id)));
    if (status != WEBARC_OK)
        return wa_end_is_ok(status);
    WA_TRY(wa_domain_judge(&verdict, store, snapshot_id));
    WA_TRY(record(store->db, site_id, &verdict));
    return WEBARC_END;
}

static webarc_status skip(wa_db *db, int64_t site_id)
{
    WA_TRANSACTION(transaction);
    WA_TRY(wa_transaction_begin(&transaction, db));
    WA_TRY(wa_db_run(db,
                     "UPDATE domain SET state = 'skipped', detail = CASE"
                     " WHEN (SELECT retired FROM site WHERE id = ?1) IS NULL"
                     " THEN 'its visit was stopped, or failed too often'"
                     " ELSE 'its site is retired' END WHERE " RUNNING_DOMAIN,
                     WA_ARGS(wa_int(site_id))));
    WA_TRY(wa_visit_remove(db, site_id));
    return wa_transaction_commit(&transaction);
}

webarc_status wa_domains_sweep(webarc_store *store)
{
    static const char stranded[] =
        "SELECT m.site_id FROM domain m JOIN site s ON s.id = m.site_id"
        " LEFT JOIN snapshot n ON n.site_id = s.id AND n.number = s.snapshots"
        " WHERE m.campaign_id IN (SELECT id FROM campaign) AND m.state = 'running'"
        " AND (s.retired IS NOT NULL OR NOT EXISTS (SELECT 1 FROM visit WHERE site_id = s.id))"
        " AND coalesce(n.state, '') <> 'running' LIMIT 1";
    int64_t site_id;
    webarc_status status;
    while ((status = wa_db_int(&site_id, store->db, stranded, NULL)) == WEBARC_OK) {
        status = wa_domain_conclude(store, site_id);
        WA_TRY(status == WEBARC_OK ? skip(store->db, site_id) : wa_end_is_ok(status));
    }
    return wa_end_is_ok(status);
}
