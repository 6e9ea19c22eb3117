/* Finding records of a similar title, at a cost that does not grow with the catalogue.
 *
 * A title has three keys: its letters forwards, its letters backwards, and its words sorted. A slip
 * leaves the start or the end as it was, and another order of words leaves the third key. So only
 * a key's few neighbours in the index are compared. */
#ifndef WA_CATALOG_TITLE_LIKENESS_H
#define WA_CATALOG_TITLE_LIKENESS_H

#include "catalog/record.h"
#include "db/db.h"

/* Appends the keys of the record's first few titles, as keys.h has them. */
webarc_status wa_title_keys_add(wa_buf *keys, const webarc_record *record);

/* Appends a warning, as a record keeps it, for each of a few such records other than `except`. */
webarc_status wa_titles_find_similar(wa_buf *warnings, wa_db *db, const webarc_record *record,
                                     int64_t except);

#endif
