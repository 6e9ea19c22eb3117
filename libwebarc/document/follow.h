/* Following a site's documents into a snapshot.
 *
 * `document_address` has a row for each stay of one file at one address. Following ends the stays
 * that the snapshot's copy lacks, enters the files that have none, and derives each document's
 * `change` from those rows. So an unchanged file costs no write, and any step can be repeated. A
 * lock on the site's documents keeps a deposit out meanwhile. */
#ifndef WA_DOCUMENT_FOLLOW_H
#define WA_DOCUMENT_FOLLOW_H

#include "store/store.h"

/* Brings the documents up to the snapshot's copy of its site. That is for the current one. Of an
 * older import, the files that the site has never had become withdrawn documents, and for any other
 * snapshot it does nothing. After a crash or a cancelling, another call goes on. `task` may be
 * NULL. */
webarc_status wa_documents_follow(webarc_store *store, int64_t snapshot_id, webarc_task *task);

#endif
