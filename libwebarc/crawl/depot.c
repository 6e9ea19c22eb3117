#include "crawl/depot.h"

#include "base/clock.h"

enum {
    RENEWAL_US = 500 * 1000
};

webarc_status wa_depot_new(wa_depot **out, const webarc_store *store)
{
    WA_AUTO(wa_depot_free_p) wa_depot *depot = calloc(1, sizeof *depot);
    if (!depot)
        return wa_no_memory();
    pthread_mutex_init(&depot->lock, NULL);
    wa_restraints_init(&depot->restraints);
    WA_TRY(wa_store_attach_again(&depot->store, store));
    WA_TRY(wa_db_write_steadily(depot->store->db));
    WA_TRY(wa_store_attach_again(&depot->for_workers, store));
    wa_locks *locks;
    WA_TRY(wa_store_locks(&locks, depot->store));
    WA_TRY(wa_warden_new(&depot->warden, locks));
    *out = WA_TAKE(depot);
    return WEBARC_OK;
}

void wa_depot_free(wa_depot *depot)
{
    wa_warden_free(depot->warden);
    webarc_store_free(depot->for_workers);
    webarc_store_free(depot->store);
    wa_map_clear(&depot->uncommitted, NULL);
    wa_blocklist_free(&depot->blocks);
    pthread_mutex_destroy(&depot->lock);
    wa_restraints_destroy(&depot->restraints);
    free(depot);
}

static webarc_status read_restraints(wa_restraints *restraints, wa_db *db)
{
    WA_ROWS(rows);
    webarc_status status =
        wa_db_query(&rows, db, "SELECT target, coalesce(delay_ms, ?1) FROM restraint",
                    WA_ARGS(wa_int(WA_EXCLUDED)));
    for (; status == WEBARC_OK; status = wa_rows_next(&rows))
        WA_TRY(wa_restraints_put(restraints, wa_rows_str(&rows, 0), wa_rows_int(&rows, 1)));
    WA_TRY(wa_end_is_ok(status));
    wa_restraints_prune(restraints);
    return WEBARC_OK;
}

webarc_status wa_depot_load_restraints(wa_depot *depot, wa_db *db)
{
    depot->next_renewal_us = wa_clock_us() + RENEWAL_US;
    pthread_mutex_lock(&depot->lock);
    webarc_status status = read_restraints(&depot->restraints, db);
    pthread_mutex_unlock(&depot->lock);
    return status;
}

webarc_status wa_depot_renew_restraints(wa_depot *depot, wa_db *db)
{
    return wa_clock_us() < depot->next_renewal_us ? WEBARC_OK : wa_depot_load_restraints(depot, db);
}

webarc_status wa_depot_renew_blocks(wa_depot *depot)
{
    if (wa_clock_us() < depot->next_blocks_us)
        return WEBARC_OK;
    WA_TRY(wa_blocklist_renew(&depot->blocks, depot->store->db));
    depot->next_blocks_us = wa_clock_us() + RENEWAL_US;
    return WEBARC_OK;
}
