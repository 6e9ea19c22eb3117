/* The keys that find a record's doubles. Each is a row of `record_key`, and begins with its sort.
 *
 * - "URL ", "ISSN ", "ISBN ", "DOI ", "site " and "documents " name the resource. Only withdrawn
 *   records share these.
 * - "=" is a digest of all that it says, for a record that nothing else identifies. An edited
 *   record also has that of what it said before.
 * - The rest are of its titles: see title_likeness.h. */
#ifndef WA_CATALOG_KEYS_H
#define WA_CATALOG_KEYS_H

#include "catalog/referent.h"

/* Appends those that name the resource, or else the digest. A NUL follows each. */
webarc_status wa_keys_add(wa_buf *keys, const webarc_record *record, const wa_referent *referent);

/* Appends the key by which a record that has no other, and says just the same, finds it. */
webarc_status wa_keys_add_content(wa_buf *keys, const webarc_record *record);

/* Another record of the same resource. */
typedef struct wa_double {
    int64_t row_id;
    bool is_withdrawn, has_external_id;
    bool is_named; /* it does not merely say the same */
    char id[WA_RECORD_ID_LENGTH + 1];
} wa_double;

/* Finds one, other than the row `own_id`, and prefers one that is not withdrawn; or gives
 * WEBARC_END. Appends to `sentence` what the two have in common, and which record that is. */
webarc_status wa_keys_find_double(wa_double *out, wa_buf *sentence, wa_db *db, const wa_buf *keys,
                                  int64_t own_id);

/* For a record that has none. */
webarc_status wa_keys_insert(wa_db *db, int64_t row_id, const wa_buf *keys);

#endif
