/* The kinds of row that tell of the catalogue. */
#ifndef WA_STORE_KINDS_CATALOG_H
#define WA_STORE_KINDS_CATALOG_H

#include <webarc/catalog.h>

#include "base/str.h"
#include "store/kinds.h"

/* The collections of `record r`, its own and its site's, as rows of `k`; ready for " AND". */
#define WA_RECORD_COLLECTIONS                                                                   \
    "collection k WHERE k.id IN (SELECT collection_id FROM record_collection WHERE record_id =" \
    " r.id UNION SELECT collection_id FROM membership WHERE site_id = r.site_id)"

extern const char *const wa_record_state_names[];
extern const char *const wa_resource_names[];
extern const char *const wa_link_names[];

/* WEBARC_RECORD_STATE_NONE for any other name. */
webarc_record_state wa_record_state_named(wa_str name);

#endif
