/* The kinds of row that tell of documents. */
#ifndef WA_STORE_KINDS_DOCUMENT_H
#define WA_STORE_KINDS_DOCUMENT_H

#include "store/kinds.h"

/* SQL for the selection of the version with that id. A document keeps its present version's. */
#define WA_SELECTION_OF(version)                             \
    "coalesce((SELECT sj.selection FROM document_version sv" \
    " JOIN judgement sj ON sj.id = sv.judgement_id WHERE sv.id = " version "), 'pending')"

extern const char *const wa_selection_names[];
extern const char *const wa_ruling_names[];

#endif
