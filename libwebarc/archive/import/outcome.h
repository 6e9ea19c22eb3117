/* What finishing needs to know of an imported snapshot, which no crawl has counted. */
#ifndef WA_ARCHIVE_IMPORT_OUTCOME_H
#define WA_ARCHIVE_IMPORT_OUTCOME_H

#include <webarc/snapshot.h>

#include "db/db.h"

/* Works out its figures and its start from its captures and files. */
webarc_status wa_import_count(wa_db *db, int64_t snapshot_id);

/* It is partial if its row has a reason. `ended` is the time of its last capture, or WEBARC_NONE.
 */
webarc_status wa_import_assess(webarc_snapshot_state *state, wa_buf *reason, webarc_time *ended,
                               wa_db *db, int64_t snapshot_id);

#endif
