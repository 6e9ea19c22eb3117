/* What becomes of one closed file, and of each capture in it. */
#ifndef WA_ARCHIVE_PRUNE_PLAN_H
#define WA_ARCHIVE_PRUNE_PLAN_H

#include "archive/prune/need.h"
#include "archive/prune/pruner.h"
#include "base/digest.h"
#include "base/map.h"

typedef struct wa_plan_entry {
    int64_t capture_id;
    int64_t payload_id; /* 0 unless its record has the bytes */
    int64_t checksum;   /* of that record */
    int64_t start, length;
    wa_fate fate;
    int64_t new_start, new_length;
} wa_plan_entry;

/* Set `file_id` and `is_forced`, and leave the rest zero. */
typedef struct wa_plan {
    int64_t file_id, snapshot_id, length;
    bool is_forced; /* what stays is copied with its damage, and zeroes stand for lost bytes */
    bool is_imported;
    wa_digest digest; /* of an imported one */
    wa_buf path;
    wa_buf entries; /* in the file's order */
    int64_t counts[WA_FATE_HOLLOW + 1];
    wa_map urls; /* for the records beside the captures: whether they go */
} wa_plan;

#define WA_PLAN(name, id) WA_AUTO(wa_plan_free) wa_plan name = {id}

/* NOLINTBEGIN(bugprone-macro-parentheses): a declaration cannot stand in parentheses */
#define WA_EACH_ENTRY(entry, plan)                            \
    for (wa_plan_entry *entry = (void *)(plan)->entries.data; \
         entry && (char *)entry < (plan)->entries.data + (plan)->entries.len; entry++)
/* NOLINTEND(bugprone-macro-parentheses) */

/* WEBARC_END if the file is gone, or still open. */
webarc_status wa_plan_make(wa_plan *plan, const wa_pruner *pruner);
void wa_plan_free(wa_plan *plan);

/* How many captures go, or lose their bytes. */
static inline int64_t wa_plan_count_losses(const wa_plan *plan)
{
    return plan->counts[WA_FATE_GOES] + plan->counts[WA_FATE_HOLLOW];
}

/* WEBARC_END if something that was to go has come to be needed. */
webarc_status wa_plan_check(const wa_plan *plan, const wa_pruner *pruner);

/* Whether a record that is no capture, such as a request, goes with the captures of its URL. */
bool wa_plan_drops(const wa_plan *plan, wa_str url);

#endif
