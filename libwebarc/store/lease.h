/* The right to write a site's unfinished snapshot.
 *
 * It is a lock on the site, so a dead process's lease ends at once, and an epoch in the snapshot's
 * row, which every commit checks. Each epoch writes files of its own. A server also takes the lock
 * from a process that is silent, which may then wake and go on writing to the files it has open. */
#ifndef WA_STORE_LEASE_H
#define WA_STORE_LEASE_H

#include <webarc/snapshot.h>

#include "base/file.h"
#include "store/store.h"

#define WA_MUST_REINDEX \
    "a restore or a reindex has not ended; if it was cut short, run `webarc reindex`"

#define WA_FIRST_STEP "describe"

/* Comes before that for an imported snapshot whose revisits have found their originals since. */
#define WA_RECOUNT_STEP "recount"

/* Within a site's folder, for the downloads that a later crawl may resume. */
#define WA_PARTIAL_FOLDER "partial"

/* What an import's snapshot has in place of a crawl's. The lists are JSON, and borrowed. */
typedef struct wa_lease_import {
    const char *names, *seeds;
    webarc_time started;
} wa_lease_import;

/* All zeroes is no lease. */
typedef struct wa_lease {
    wa_lock lock;
    int64_t site_id;
    char *site_folder;
    bool is_by_hand; /* and not the scheduler's, so that a crawl that begins is in the audit log */
    wa_lease_import import; /* set if an import is to begin */

    /* The site's latest snapshot. The id is 0 if it has none. */
    int64_t snapshot_id, number, epoch;
    webarc_snapshot_state state;
    bool is_import;
    char *folder;
} wa_lease;

/* Takes the site's lease, or gives WEBARC_ERR_BUSY. A snapshot that an earlier holder left running
 * is put in order and paused. WEBARC_ERR_DAMAGED while the store's files await a reindex. Release
 * the lease after a failure too. */
webarc_status wa_lease_take(wa_lease *lease, webarc_store *store, int64_t site_id);
void wa_lease_release(wa_lease *lease);

/* As wa_lease_take, but does not wait even for a moment. */
webarc_status wa_lease_try(wa_lease *lease, webarc_store *store, int64_t site_id);

/* Begins an epoch: of the paused snapshot if there is one, or else of a new one. Gives the settings
 * in force. Those for this run, which may be NULL, lie over those of the snapshot's earlier runs.
 */
webarc_status wa_lease_begin(webarc_settings **in_force, wa_lease *lease, webarc_store *store,
                             const webarc_settings *for_this_run);

/* Begins a transaction that may commit only because the epoch is still this lease's. */
webarc_status wa_lease_transaction(wa_transaction *transaction, wa_db *db, const wa_lease *lease);

/* Likewise, for one that changes more than the snapshot's own rows, and so takes turns. */
webarc_status wa_lease_turn(wa_transaction *transaction, wa_db *db, const wa_lease *lease);

/* Changes the snapshot's state, with its event, within a wa_lease_turn. The steps of
 * finishing are then due, from WA_FIRST_STEP on. */
webarc_status wa_lease_set_state(const wa_lease *lease, wa_db *db, webarc_snapshot_state state,
                                 const char *reason);

/* Ends the epoch with the snapshot unfinished. */
webarc_status wa_lease_pause(wa_lease *lease, webarc_store *store, const char *reason);

#endif
