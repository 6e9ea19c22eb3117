#include "store/lease.h"

#include <inttypes.h>
#include <stdio.h>

#include "base/clock.h"
#include "store/audited.h"
#include "store/event.h"
#include "store/output.h"
#include "store/renew.h"
#include "store/seed_dates.h"
#include "store/settings.h"
#include "store/site.h"
#include "store/snapshot.h"

enum {
    /* A lock may be held for a moment by a process that only checks for a dead holder. */
    LOCK_TRIES = 50,
    LOCK_PAUSE_MS = 10
};

static webarc_status taken_over(void)
{
    return wa_fail(WEBARC_ERR_BUSY, "another crawl has taken this snapshot over");
}

static webarc_status lock_site(wa_lease *lease, webarc_store *store, int tries)
{
    WA_ROWS(rows);
    WA_TRY(wa_db_query(&rows, store->db, "SELECT folder FROM site WHERE id = ?1",
                       WA_ARGS(wa_int(lease->site_id))));
    lease->site_folder = wa_str_dup(wa_rows_str(&rows, 0));
    wa_rows_close(&rows);
    if (!lease->site_folder)
        return wa_no_memory();
    webarc_status status;
    while ((status = wa_store_lock(&lease->lock, store, WA_LOCK_SITE, lease->site_id)) ==
               WEBARC_ERR_BUSY &&
           --tries > 0)
        wa_nap(LOCK_PAUSE_MS);
    return status;
}

static webarc_status read_latest(wa_lease *lease, webarc_store *store)
{
    WA_ROW(row);
    webarc_status status =
        wa_row_select(&row, store, WEBARC_KIND_SNAPSHOT, "s.id = ?1 AND n.number = s.snapshots",
                      WA_ARGS(wa_int(lease->site_id)));
    lease->state = WEBARC_SNAPSHOT_STATE_NONE;
    if (status != WEBARC_OK)
        return wa_end_is_ok(status);
    free(lease->folder);
    lease->folder = strdup(row->as.snapshot.folder);
    if (!lease->folder)
        return wa_no_memory();
    lease->snapshot_id = row->id;
    lease->number = row->as.snapshot.number;
    lease->state = row->as.snapshot.state;
    lease->is_import = row->as.snapshot.imported[0] != NULL;
    return wa_db_int(&lease->epoch, store->db, "SELECT epoch FROM snapshot WHERE id = ?1",
                     WA_ARGS(wa_int(row->id)));
}

/* From here on the last holder can commit nothing, and what it writes reaches no file of the store.
 */
static webarc_status shut_out_last_holder(wa_lease *lease, webarc_store *store)
{
    WA_TRANSACTION(transaction);
    WA_TRY(wa_lease_transaction(&transaction, store->db, lease));
    WA_TRY(wa_db_post(store->db, "UPDATE snapshot SET epoch = epoch + 1 WHERE id = ?1",
                      WA_ARGS(wa_int(lease->snapshot_id))));
    WA_TRY(wa_transaction_commit(&transaction));
    int64_t snapshot_id = lease->snapshot_id, epoch = lease->epoch + 1;
    /* It may have ended its crawl just before, and a third may have taken over since. */
    WA_TRY(read_latest(lease, store));
    if (lease->snapshot_id != snapshot_id || lease->epoch != epoch)
        return taken_over();
    return lease->state == WEBARC_SNAPSHOT_STATE_RUNNING ? wa_renew_files(store, lease) : WEBARC_OK;
}

/* A holder would cut files back to their rows, and begin a snapshot in the folder of another. */
static webarc_status check_rows_are_whole(wa_db *db)
{
    int64_t must_reindex;
    WA_TRY(wa_db_int(&must_reindex, db, "SELECT must_reindex FROM store", NULL));
    return must_reindex ? wa_fail(WEBARC_ERR_DAMAGED, WA_MUST_REINDEX) : WEBARC_OK;
}

static webarc_status take(wa_lease *lease, webarc_store *store, int64_t site_id, int tries)
{
    *lease = (wa_lease){.site_id = site_id};
    WA_TRY(check_rows_are_whole(store->db));
    WA_TRY(lock_site(lease, store, tries));
    WA_TRY(read_latest(lease, store));
    /* What was read after the lock was lost may be its next holder's. */
    if (!wa_lock_is_held(&lease->lock))
        return taken_over();
    if (lease->state == WEBARC_SNAPSHOT_STATE_RUNNING && wa_db_is_remote(store->db))
        WA_TRY(shut_out_last_holder(lease, store));
    if (lease->state == WEBARC_SNAPSHOT_STATE_RUNNING)
        WA_TRY(wa_lease_pause(lease, store, "its process ended before the crawl did"));
    return WEBARC_OK;
}

webarc_status wa_lease_take(wa_lease *lease, webarc_store *store, int64_t site_id)
{
    return take(lease, store, site_id, LOCK_TRIES);
}

webarc_status wa_lease_try(wa_lease *lease, webarc_store *store, int64_t site_id)
{
    return take(lease, store, site_id, 1);
}

void wa_lease_release(wa_lease *lease)
{
    wa_lock_release(&lease->lock);
    free(lease->site_folder);
    free(lease->folder);
    *lease = (wa_lease){0};
}

static webarc_status add_snapshot(const wa_lease *lease, wa_db *db)
{
    WA_BUF(folder);
    int64_t number = lease->number + 1;
    wa_buf_printf(&folder, "%s/%" PRId64, lease->site_folder, number);
    WA_TRY(wa_buf_status(&folder));
    WA_TRY(wa_db_run(db, "UPDATE site SET snapshots = ?2 WHERE id = ?1",
                     WA_ARGS(wa_int(lease->site_id), wa_int(number))));
    return wa_db_run(
        db,
        "INSERT INTO snapshot (site_id, number, folder, started, epoch, state, seeds, settings)"
        " VALUES (?1, ?2, ?3, ?4, 0, '', '[]', '{}')",
        WA_ARGS(wa_int(lease->site_id), wa_int(number), wa_text(folder.data),
                wa_int(wa_db_now(db))));
}

static webarc_status make_folder(const wa_lease *lease, const webarc_store *store, int64_t number)
{
    WA_BUF(folder);
    wa_buf_printf(&folder, "%s/%" PRId64, lease->site_folder, number);
    WA_TRY(wa_buf_status(&folder));
    return wa_store_make_folder(store, folder.data);
}

static webarc_status load_run_settings(webarc_settings **out, const wa_lease *lease, wa_db *db)
{
    WA_ROWS(rows);
    WA_TRY(wa_db_query(&rows, db, "SELECT coalesce(run_settings, '{}') FROM snapshot WHERE id = ?1",
                       WA_ARGS(wa_int(lease->snapshot_id))));
    return wa_settings_from_json(out, wa_rows_str(&rows, 0));
}

static webarc_status keep_settings(webarc_settings **out, const wa_lease *lease,
                                   webarc_store *store, const webarc_settings *for_this_run)
{
    WA_SETTINGS(of_runs);
    WA_BUF(seeds);
    WA_BUF(in_force);
    WA_BUF(given);
    WA_TRY(load_run_settings(&of_runs, lease, store->db));
    WA_TRY(wa_settings_edit(of_runs, for_this_run));
    WA_TRY(wa_site_settings_in_force(out, store, lease->site_id, of_runs));
    WA_TRY(wa_seeds_fill_dates(*out, store->db, lease->snapshot_id));
    WA_TRY(wa_json_write(&seeds, (*out)->values[WA_SET_SEED], JSON_COMPACT));
    WA_TRY(wa_settings_to_json(&in_force, *out, WA_WITH_DEFAULTS));
    WA_TRY(wa_settings_to_json(&given, of_runs, WA_WITH_SECRETS));
    return wa_db_run(
        store->db, "UPDATE snapshot SET seeds = ?2, settings = ?3, run_settings = ?4 WHERE id = ?1",
        WA_ARGS(wa_int(lease->snapshot_id), wa_text(seeds.data), wa_text(in_force.data),
                wa_text(given.data)));
}

static webarc_status mark_as_import(wa_lease *lease, webarc_store *store, const char *site)
{
    const wa_lease_import *import = &lease->import;
    lease->is_import = true;
    WA_TRY(wa_db_run(store->db,
                     "UPDATE snapshot SET imported = ?2, seeds = ?3, started = ?4 WHERE id = ?1",
                     WA_ARGS(wa_int(lease->snapshot_id), wa_text(import->names),
                             wa_text(import->seeds), wa_int(import->started))));
    return wa_audit(store->db, &store->actor, "import", site, import->names);
}

/* The lock may have been lost since the site's latest snapshot was read. */
static webarc_status check_latest(const wa_lease *lease, wa_db *db)
{
    int64_t later;
    WA_TRY(wa_db_int(&later, db,
                     "SELECT count(*) FROM snapshot WHERE site_id = ?1"
                     " AND (number > ?2 OR number = ?2 AND (epoch <> ?3 OR state <> ?4))",
                     WA_ARGS(wa_int(lease->site_id), wa_int(lease->number), wa_int(lease->epoch),
                             wa_text(lease->snapshot_id ? wa_state_names[lease->state] : NULL))));
    return later > 0 ? taken_over() : WEBARC_OK;
}

webarc_status wa_lease_begin(webarc_settings **in_force, wa_lease *lease, webarc_store *store,
                             const webarc_settings *for_this_run)
{
    WA_TRANSACTION(transaction);
    bool resumes = lease->state == WEBARC_SNAPSHOT_STATE_PAUSED;
    WA_TRY(make_folder(lease, store, lease->number + !resumes));
    WA_TRY(wa_transaction_begin(&transaction, store->db));
    WA_TRY(check_latest(lease, store->db));
    if (!resumes)
        WA_TRY(add_snapshot(lease, store->db));
    WA_TRY(wa_db_run(store->db,
                     "UPDATE snapshot SET epoch = epoch + 1, state = 'running', finishing = NULL,"
                     " request = 0, reason = NULL WHERE site_id = ?1 AND number = ?2",
                     WA_ARGS(wa_int(lease->site_id), wa_int(lease->number + !resumes))));
    WA_TRY(read_latest(lease, store));
    WA_TRY(keep_settings(in_force, lease, store, for_this_run));
    WA_TRY(wa_event_add(store->db, "snapshot-started", lease->site_id, lease->number,
                        resumes ? "resumed" : NULL));
    if (lease->import.names)
        WA_TRY(mark_as_import(lease, store, wa_settings_text(*in_force, WA_SET_NAME)));
    if (lease->is_by_hand)
        WA_TRY(wa_audit_settings(store, "harvest", wa_settings_text(*in_force, WA_SET_NAME),
                                 for_this_run));
    return wa_transaction_commit(&transaction);
}

static webarc_status hold_snapshot(wa_db *db, const wa_lease *lease)
{
    int64_t epoch;
    WA_TRY(wa_end_is_ok(wa_db_int(&epoch, db, "SELECT epoch FROM snapshot WHERE id = ?1 FOR UPDATE",
                                  WA_ARGS(wa_int(lease->snapshot_id)))));
    return epoch == lease->epoch ? WEBARC_OK : taken_over();
}

webarc_status wa_lease_transaction(wa_transaction *transaction, wa_db *db, const wa_lease *lease)
{
    WA_TRY(wa_transaction_begin_beside(transaction, db));
    return hold_snapshot(db, lease);
}

webarc_status wa_lease_turn(wa_transaction *transaction, wa_db *db, const wa_lease *lease)
{
    WA_TRY(wa_transaction_begin(transaction, db));
    return hold_snapshot(db, lease);
}

webarc_status wa_lease_set_state(const wa_lease *lease, wa_db *db, webarc_snapshot_state state,
                                 const char *reason)
{
    char type[32];
    snprintf(type, sizeof type, "snapshot-%s", wa_state_names[state]);
    WA_TRY(wa_db_run(
        db,
        "UPDATE snapshot SET state = ?2, reason = ?3, ended = ?4,"
        " finishing = '" WA_FIRST_STEP "' WHERE id = ?1",
        WA_ARGS(wa_int(lease->snapshot_id), wa_text(wa_state_names[state]), wa_text(reason),
                state == WEBARC_SNAPSHOT_STATE_PAUSED ? wa_null() : wa_int(wa_db_now(db)))));
    return wa_event_add(db, type, lease->site_id, lease->number, reason);
}

/* A commit whose sync failed reads as undone, yet may come true when the database is recovered,
 * until a later commit takes its place. So one must succeed before any file is cut. It writes twice
 * because a commit that changes nothing does not reach the disk. */
static webarc_status rule_out_failed_commit(const wa_lease *lease, wa_db *db, const char *reason)
{
    static const char sql[] = "UPDATE snapshot SET reason = ?2 WHERE id = ?1";
    WA_TRANSACTION(transaction);
    WA_TRY(wa_lease_transaction(&transaction, db, lease));
    WA_TRY(wa_db_run(db, sql, WA_ARGS(wa_int(lease->snapshot_id), wa_null())));
    WA_TRY(wa_db_run(db, sql, WA_ARGS(wa_int(lease->snapshot_id), wa_text(reason))));
    return wa_transaction_commit(&transaction);
}

webarc_status wa_lease_pause(wa_lease *lease, webarc_store *store, const char *reason)
{
    WA_TRY(rule_out_failed_commit(lease, store->db, reason));
    WA_TRY(wa_output_seal(store, lease));
    WA_TRY(wa_snapshot_count(store, lease->snapshot_id, lease->epoch));
    WA_TRANSACTION(transaction);
    WA_TRY(wa_lease_turn(&transaction, store->db, lease));
    WA_TRY(wa_lease_set_state(lease, store->db, WEBARC_SNAPSHOT_STATE_PAUSED, reason));
    WA_TRY(wa_transaction_commit(&transaction));
    lease->state = WEBARC_SNAPSHOT_STATE_PAUSED;
    return WEBARC_OK;
}
