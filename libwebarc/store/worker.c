#include "store/worker.h"

#include <limits.h>
#include <unistd.h>

#include "base/random.h"
#include "base/utf8.h"

static webarc_status remove_worker(wa_db *db, int64_t token)
{
    WA_TRANSACTION(transaction);
    WA_TRY(wa_transaction_begin(&transaction, db));
    WA_TRY(wa_db_post(db, "UPDATE visit SET worker_token = NULL WHERE worker_token = ?1",
                      WA_ARGS(wa_int(token))));
    WA_TRY(wa_db_post(db, "DELETE FROM worker WHERE token = ?1", WA_ARGS(wa_int(token))));
    WA_TRY(wa_db_notify(db));
    return wa_transaction_commit(&transaction);
}

static webarc_status add_row(const wa_worker *worker)
{
    char name[HOST_NAME_MAX + 1] = "";
    WA_BUF(host);
    gethostname(name, sizeof name - 1);
    wa_utf8_add_line(&host, wa_str_of(name[0] ? name : "localhost"), sizeof name);
    WA_TRY(wa_buf_status(&host));
    return wa_db_run(
        worker->store->db,
        "INSERT INTO worker (token, host, process, started, jobs, collection, campaign)"
        " VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)",
        WA_ARGS(wa_int(worker->token), wa_text(host.data), wa_int(getpid()),
                wa_int(worker->started), wa_int(worker->jobs), wa_text(worker->collection),
                wa_text(worker->campaign)));
}

static webarc_status find_limit(int64_t *id, wa_db *db, const char *sql, const char *noun,
                                const char *name)
{
    webarc_status status = name ? wa_db_int(id, db, sql, WA_ARGS(wa_text(name))) : WEBARC_OK;
    return status == WEBARC_END ? wa_fail(WEBARC_ERR_NOT_FOUND, "there is no %s \"%s\"", noun, name)
                                : status;
}

webarc_status wa_worker_find_limits(wa_worker *worker)
{
    wa_db *db = worker->store->db;
    WA_TRY(find_limit(&worker->collection_id, db, "SELECT id FROM collection WHERE name = ?1",
                      "collection", worker->collection));
    return find_limit(&worker->campaign_id, db, "SELECT id FROM campaign WHERE name = ?1",
                      "campaign", worker->campaign);
}

webarc_status wa_worker_enrol(wa_worker *worker)
{
    if (wa_lock_is_held(&worker->lock))
        return WEBARC_OK;
    wa_worker_leave(worker);
    if (!worker->started)
        worker->started = wa_db_now(worker->store->db);
    WA_TRY(wa_random(&worker->token, sizeof worker->token));
    WA_TRY(wa_store_lock(&worker->lock, worker->store, WA_LOCK_WORKER, worker->token));
    webarc_status status = add_row(worker);
    if (status != WEBARC_OK)
        wa_lock_release(&worker->lock);
    return status;
}

void wa_worker_leave(wa_worker *worker)
{
    WA_AUTO(wa_failure_restore) wa_failure message = wa_failure_saved();
    if (wa_lock_is_held(&worker->lock))
        remove_worker(worker->store->db, worker->token);
    wa_lock_release(&worker->lock);
}

static webarc_status bury_if_gone(webarc_store *store, int64_t token)
{
    WA_LOCK(lock);
    webarc_status status = wa_store_lock(&lock, store, WA_LOCK_WORKER, token);
    if (status != WEBARC_OK)
        return status == WEBARC_ERR_BUSY ? WEBARC_OK : status;
    return remove_worker(store->db, token);
}

/* A worker that was buried while it was frozen may have claimed a visit on waking. */
webarc_status wa_workers_bury(webarc_store *store)
{
    webarc_status status;
    for (int64_t token = INT64_MIN;
         (status = wa_db_int(
              &token, store->db,
              "SELECT token FROM (SELECT min(token) AS token FROM worker WHERE token > ?1"
              " UNION ALL SELECT min(worker_token) FROM visit WHERE worker_token > ?1) least"
              " WHERE token IS NOT NULL ORDER BY token LIMIT 1",
              WA_ARGS(wa_int(token)))) == WEBARC_OK;)
        WA_TRY(bury_if_gone(store, token));
    return wa_end_is_ok(status);
}
