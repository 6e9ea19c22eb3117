/* The state in which a crawl leaves its snapshot, and the reason for it. */
#ifndef WA_ARCHIVE_OUTCOME_H
#define WA_ARCHIVE_OUTCOME_H

#include "base/buf.h"
#include "crawl/decision.h"

#include <webarc/snapshot.h>

/* `reason` stays empty if it is complete. */
webarc_status wa_outcome_assess(webarc_snapshot_state *state, wa_buf *reason, wa_decisions table);

#endif
