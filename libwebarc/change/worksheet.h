/* A private database in which two copies of a site are compared. What outgrows memory goes to a
 * temporary file, and none of the work waits for the store's server or holds its locks.
 *
 * The tables `old_copy` and `new_copy` have a row for each URL of a copy:
 *
 *     url, capture_id, warc_id, snapshot_id, format, digest    of its capture
 *     is_body      1 for content, 0 for a redirect
 *     target       where a redirect leads, without session ids
 *     counted      1 for a page or a document
 *     decision_id, via_id, step, leads_on                        of the decision that took it
 */
#ifndef WA_CHANGE_WORKSHEET_H
#define WA_CHANGE_WORKSHEET_H

#include "store/store.h"

typedef enum wa_side {
    WA_SIDE_OLD,
    WA_SIDE_NEW
} wa_side;

/* Set `store`, whose actor must be staff, and `task` or not; then open it. */
typedef struct wa_worksheet {
    webarc_store *store;
    webarc_task *task;
    wa_db *db;
} wa_worksheet;

/* Close it after a failure too. */
webarc_status wa_worksheet_open(wa_worksheet *sheet);
void wa_worksheet_close(wa_worksheet *sheet);

/* Runs a list of statements that ends with NULL. */
webarc_status wa_worksheet_run(const wa_worksheet *sheet, const char *const *statements);

/* Enters what the snapshot itself captured, but for a journal's probes that found no issue. */
webarc_status wa_worksheet_load_own(const wa_worksheet *sheet, wa_side side, int64_t snapshot_id);

/* Enters its whole copy. */
webarc_status wa_worksheet_load(const wa_worksheet *sheet, wa_side side, int64_t snapshot_id);

/* Follows the new copy's redirects from `url`, and leaves in it where they end. */
webarc_status wa_worksheet_follow(wa_buf *url, const wa_worksheet *sheet);

#endif
