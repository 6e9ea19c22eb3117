/* The records of a file that are no captures: requests, another tool's notes, and responses that
 * were imported from another file before. */
#ifndef WA_ARCHIVE_PRUNE_OTHERS_H
#define WA_ARCHIVE_PRUNE_OTHERS_H

#include "archive/prune/plan.h"
#include "base/file.h"

typedef struct wa_others {
    const wa_plan *plan;
    const wa_pruner *pruner;
    wa_file file;
    int64_t dropped; /* records */

    /* Gets each stretch that stays, in order. It may be NULL. */
    webarc_status (*keep)(struct wa_others *self, int64_t start, int64_t end);
} wa_others;

/* Set the plan and the pruner first. Close it after a failure too. For a plan that is forced, a
 * missing file is an empty one. */
webarc_status wa_others_open(wa_others *others);
void wa_others_close(wa_others *others);

/* Goes through what lies between two captures, either of which is NULL at an end of the file. Line
 * breaks share the fate of the record before them, and what cannot be read stays. In one of the
 * store's own files that is WEBARC_ERR_DAMAGED, unless the plan is forced. */
webarc_status wa_others_sift(wa_others *others, const wa_plan_entry *before,
                             const wa_plan_entry *after);

/* For an erasure: whether any of the file's other records is to go. */
webarc_status wa_others_have_erased(bool *out, const wa_plan *plan, const wa_pruner *pruner);

#endif
