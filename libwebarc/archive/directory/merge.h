/* Takes one row of a directory into the store. */
#ifndef WA_ARCHIVE_DIRECTORY_MERGE_H
#define WA_ARCHIVE_DIRECTORY_MERGE_H

#include "archive/directory/listing.h"
#include "archive/directory/match.h"

typedef struct wa_merger {
    webarc_store *store;
    const webarc_settings *for_all; /* may be NULL */
    wa_claims claims;
    webarc_import_effect effect; /* these three are of the last row */
    wa_buf site, detail;
} wa_merger;

void wa_merger_free(wa_merger *merger);

/* For within a transaction. After WEBARC_ERR_INVALID or WEBARC_ERR_EXISTS, which say what is wrong
 * with the row, it has written nothing. */
webarc_status wa_merge(wa_merger *merger, const wa_listing *listing);

#endif
