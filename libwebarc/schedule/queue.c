/* Steering the queue, from any process. */
#include <webarc/queue.h>

#include "archive/harvest.h"
#include "base/argument.h"
#include "schedule/visit.h"
#include "store/audited.h"
#include "store/site.h"

/* The entry in the audit log goes with the transaction, if that is not committed. */
static webarc_status begin(wa_transaction *transaction, int64_t *site_id, webarc_store *store,
                           wa_deed deed)
{
    WA_TRY(wa_actor_needs(&store->actor, WEBARC_ROLE_EDITOR, "steer the queue"));
    WA_TRY(wa_transaction_begin(transaction, store->db));
    WA_TRY(wa_site_id(site_id, store, deed.subject));
    return wa_audit(store->db, &store->actor, deed.action, deed.subject, deed.detail);
}

/* Asks it of the site's unfinished snapshot, if it has one. */
static webarc_status request(wa_db *db, int64_t site_id, wa_request what)
{
    return wa_db_run(db, "UPDATE snapshot SET request = ?2 WHERE site_id = ?1 AND ended IS NULL",
                     WA_ARGS(wa_int(site_id), wa_int(what)));
}

static webarc_status not_queued(const char *site)
{
    return wa_fail(WEBARC_ERR_NOT_FOUND, "the site \"%s\" is not in the queue", site);
}

webarc_status webarc_queue_start(webarc_store *store, const char *site)
{
    WA_NEED(store);
    WA_NEED_TEXT(site);
    WA_TRANSACTION(transaction);
    int64_t id, retired;
    WA_TRY(begin(&transaction, &id, store, (wa_deed){"queue start", site}));
    WA_TRY(wa_db_int(&retired, store->db, "SELECT retired FROM site WHERE id = ?1",
                     WA_ARGS(wa_int(id))));
    if (retired)
        return wa_fail(WEBARC_ERR_INVALID, "the site \"%s\" is retired", site);
    WA_TRY(wa_visit_add(store->db, id));
    WA_TRY(request(store->db, id, WA_REQUEST_NONE));
    WA_TRY(wa_db_run(store->db,
                     "UPDATE visit SET paused = 0, not_before = NULL, reason = NULL,"
                     " position = (SELECT min(position) - 1 FROM visit) WHERE site_id = ?1",
                     WA_ARGS(wa_int(id))));
    WA_TRY(wa_db_notify(store->db));
    return wa_transaction_commit(&transaction);
}

static webarc_status position_before(int64_t *out, webarc_store *store, const char *site)
{
    int64_t id;
    if (!site)
        return wa_db_int(out, store->db, "SELECT max(position) + 1 FROM visit", NULL);
    WA_TRY(wa_site_id(&id, store, site));
    webarc_status status = wa_db_int(
        out, store->db, "SELECT position FROM visit WHERE site_id = ?1", WA_ARGS(wa_int(id)));
    return status == WEBARC_END ? not_queued(site) : status;
}

webarc_status webarc_queue_move(webarc_store *store, const char *site, const char *before)
{
    WA_NEED(store);
    WA_NEED_TEXT(site);
    WA_NEED_TEXT_OR_NULL(before);
    WA_TRANSACTION(transaction);
    int64_t id, position;
    WA_TRY(begin(&transaction, &id, store, (wa_deed){"queue move", site, before}));
    WA_TRY(position_before(&position, store, site));
    WA_TRY(position_before(&position, store, before));
    WA_TRY(
        wa_db_run(store->db,
                  "UPDATE visit SET position = CASE site_id WHEN ?1 THEN ?2 ELSE position + 1 END"
                  " WHERE site_id = ?1 OR position >= ?2",
                  WA_ARGS(wa_int(id), wa_int(position))));
    return wa_transaction_commit(&transaction);
}

webarc_status webarc_queue_pause(webarc_store *store, const char *site)
{
    WA_NEED(store);
    WA_NEED_TEXT(site);
    WA_TRANSACTION(transaction);
    int64_t id;
    WA_TRY(begin(&transaction, &id, store, (wa_deed){"queue pause", site}));
    WA_TRY(request(store->db, id, WA_REQUEST_PAUSE));
    if (wa_db_changes(store->db) > 0)
        WA_TRY(wa_visit_add(store->db, id));
    WA_TRY(wa_db_run(store->db, "UPDATE visit SET paused = 1 WHERE site_id = ?1",
                     WA_ARGS(wa_int(id))));
    return wa_db_changes(store->db) > 0 ? wa_transaction_commit(&transaction) : not_queued(site);
}

/* A crawl that holds the lease does it itself. */
static webarc_status end_if_paused(webarc_store *store, int64_t site_id)
{
    WA_AUTO(wa_lease_release) wa_lease lease = {0};
    webarc_status status = wa_lease_take(&lease, store, site_id);
    if (status != WEBARC_OK)
        return status == WEBARC_ERR_BUSY ? WEBARC_OK : status;
    return lease.state == WEBARC_SNAPSHOT_STATE_PAUSED ? wa_harvest_cut_short(store, &lease)
                                                       : WEBARC_OK;
}

webarc_status webarc_queue_stop(webarc_store *store, const char *site)
{
    WA_NEED(store);
    WA_NEED_TEXT(site);
    WA_TRANSACTION(transaction);
    int64_t id;
    WA_TRY(begin(&transaction, &id, store, (wa_deed){"queue stop", site}));
    WA_TRY(request(store->db, id, WA_REQUEST_STOP));
    bool is_unfinished = wa_db_changes(store->db) > 0;
    WA_TRY(wa_visit_remove(store->db, id));
    if (!is_unfinished && wa_db_changes(store->db) == 0)
        return not_queued(site);
    WA_TRY(wa_transaction_commit(&transaction));
    return is_unfinished ? end_if_paused(store, id) : WEBARC_OK;
}
