/* Takes records into the catalogue as a run of short transactions, and reports on each. */
#ifndef WA_ARCHIVE_EXCHANGE_IMPORTER_H
#define WA_ARCHIVE_EXCHANGE_IMPORTER_H

#include <webarc/exchange.h>

#include "archive/directory/entries.h"
#include "base/bits.h"
#include "catalog/record.h"
#include "store/settings.h"
#include "store/store.h"

/* One record as its source has it. */
typedef struct wa_incoming {
    int64_t line;
    webarc_record *record;
    bool is_deleted;  /* `record` has only its `external_id` */
    bool is_foreign;  /* it is from an OAI-PMH response, and so known by its `external_id` alone */
    bool may_be_flat; /* it is XML or a card, and so may lack schemes and refinements */
    const bool *clears; /* of a table's row: by term, whether to lack it is to remove it */
} wa_incoming;

/* Fills in an incoming record whose record is empty, or gives WEBARC_END. For a bad record it sets
 * `line`, and gives WEBARC_ERR_INVALID. */
typedef webarc_status wa_incoming_fn(wa_incoming *out, void *source);

/* Set the first four. */
typedef struct wa_importer {
    webarc_store *store;
    const webarc_settings *settings; /* may be NULL */
    unsigned flags;
    wa_entries entries;
    int64_t arrivals; /* so far, bad ones too */
    wa_bits met;      /* the rows of `record` that an incoming record has gone to */
} wa_importer;

void wa_importer_free(wa_importer *importer);

/* All is committed and reported when it returns. */
webarc_status wa_import_all(wa_importer *importer, wa_incoming_fn *next, void *source);

/* Reports something that is about no record. */
webarc_status wa_importer_remark(wa_importer *importer, int64_t line, webarc_import_effect effect,
                                 const char *format, ...) WA_PRINTF(4, 5);

#endif
