#include "db/postgres/session.h"

#include <time.h>

#include "base/clock.h"

enum {
    LEAST_PAUSE_US = 100 * 1000,
    CLOCK_TOLERANCE_MS = 100 /* what is less may be the journey of the answer */
};

/* The statements are written to go by their indexes, and are planned once. A plan that scans a
 * table while it is small would be kept as it grows. */
static const char set_up_sql[] =
    "SELECT CAST(oid AS bigint), CAST(extract(epoch FROM clock_timestamp()) * 1000 AS bigint),"
    " current_setting('transaction_read_only') = 'on',"
    " set_config('plan_cache_mode', 'force_generic_plan', false),"
    " set_config('enable_seqscan', 'off', false), set_config('enable_bitmapscan', 'off', false),"
    " set_config('jit', 'off', false), set_config('max_parallel_workers_per_gather', '0', false),"
    " set_config('default_transaction_isolation', 'read committed', false),"
    " set_config('synchronous_commit', replace(current_setting('synchronous_commit'), 'off', "
    "'on'), false),"
    " set_config('bytea_output', 'hex', false), set_config('lock_timeout', '60s', false),"
    " set_config('tcp_keepalives_idle', '30', false),"
    " set_config('tcp_keepalives_interval', '10', false),"
    " set_config('tcp_keepalives_count', '3', false),"
    " set_config('idle_in_transaction_session_timeout', CAST(?1 AS text), false),"
    " pg_advisory_lock_shared(" WA_PG_USE_LOCK ", CAST(oid AS integer))"
    " FROM pg_namespace WHERE nspname = current_schema()";

static int64_t machine_time(void)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

static webarc_status set_up(wa_pg *pg)
{
    WA_ROWS(rows);
    int64_t asked = machine_time();
    webarc_status status =
        wa_db_query(&rows, &pg->base, set_up_sql, WA_ARGS(wa_int(pg->patience_ms)));
    if (status == WEBARC_END)
        return wa_fail(WEBARC_ERR_DATABASE,
                       "%s has no schema of its search_path that this user may use", pg->base.name);
    WA_TRY(status);
    int64_t theirs = wa_rows_int(&rows, 1), answered = machine_time();
    bool agrees = theirs > asked - CLOCK_TOLERANCE_MS && theirs < answered + CLOCK_TOLERANCE_MS;
    pg->space = wa_rows_int(&rows, 0);
    pg->base.clock_ahead_ms = agrees ? 0 : theirs - answered;
    pg->base.is_read_only = wa_rows_int(&rows, 2) != 0;
    return WEBARC_OK;
}

static webarc_status link_anew(wa_pg *pg)
{
    webarc_status status = wa_pg_pipeline_open(&pg->pipeline, pg->address);
    /* The address has worked, so the server's refusal may pass, as when it has too many clients. */
    WA_TRY(status == WEBARC_ERR_DATABASE && pg->links > 0 ? WEBARC_ERR_UNREACHABLE : status);
    pg->links++;
    pg->is_listening = false;
    /* As within a transaction, a connection that is lost meanwhile is not made again. */
    pg->is_in_transaction = true;
    status = set_up(pg);
    pg->is_in_transaction = false;
    pg->doom.status = WEBARC_OK;
    if (status == WEBARC_OK && pg->base.check_reconnection)
        status = pg->base.check_reconnection(pg->base.context);
    if (status != WEBARC_OK)
        wa_pg_pipeline_close(&pg->pipeline);
    return status;
}

/* A thousand crawls that wind down must not each wait for a server that is away. */
static webarc_status link_unless_just_refused(wa_pg *pg)
{
    if (pg->is_alone)
        return wa_fail(WEBARC_ERR_UNREACHABLE, "lost the connection to %s", pg->base.name);
    int64_t began = wa_clock_us();
    if (began >= pg->next_link_us) {
        pg->refusal.status = WEBARC_OK;
        wa_failure_keep(&pg->refusal, link_anew(pg));
        int64_t now = wa_clock_us();
        pg->next_link_us = pg->pipeline.link ? 0 : now + WA_MAX(now - began, LEAST_PAUSE_US);
    }
    return wa_failure_raise(&pg->refusal);
}

webarc_status wa_pg_get_ready(wa_pg *pg)
{
    if (pg->is_in_transaction)
        return wa_failure_raise(&pg->doom);
    wa_pg_pipeline_probe(&pg->pipeline);
    return pg->pipeline.link ? WEBARC_OK : link_unless_just_refused(pg);
}

webarc_status wa_pg_heed(wa_pg *pg, webarc_status status)
{
    if (pg->is_in_transaction)
        wa_failure_keep(&pg->doom, status);
    return status;
}

webarc_status wa_pg_set_patience(wa_db *db, int64_t milliseconds)
{
    wa_pg *pg = wa_pg_of(db);
    if (milliseconds == pg->patience_ms)
        return WEBARC_OK;
    pg->patience_ms = milliseconds;
    return wa_db_run(
        db, "SELECT set_config('idle_in_transaction_session_timeout', CAST(?1 AS text), false)",
        WA_ARGS(wa_int(milliseconds)));
}
