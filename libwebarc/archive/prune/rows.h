/* Moving the rows of a file to its successors, and removing those that go. */
#ifndef WA_ARCHIVE_PRUNE_ROWS_H
#define WA_ARCHIVE_PRUNE_ROWS_H

#include "archive/prune/plan.h"
#include "archive/prune/successor.h"

/* Goes within a wa_pruner_turn. Successors without bytes get no row. */
webarc_status wa_successors_take_rows(wa_successor successors[WA_SUCCESSOR_COUNT],
                                      const wa_plan *plan, wa_db *db);

#endif
