/* Reading the catalogue's records by their rows. Only the listing asks what the actor may see. */
#ifndef WA_CATALOG_SHELF_H
#define WA_CATALOG_SHELF_H

#include "catalog/record.h"
#include "store/store.h"

/* Select these from `record r`, to read many records with one query. */
#define WA_RECORD_COLUMNS                                                                      \
    "r.public_id, r.state, r.body, (SELECT name FROM site WHERE id = r.site_id),"              \
    " (SELECT CAST(json_group_array(name) AS TEXT) FROM (SELECT k.name FROM record_collection" \
    "  rc JOIN collection k ON k.id = rc.collection_id WHERE rc.record_id = r.id"              \
    "  ORDER BY rc.id) named)"

/* From WA_RECORD_COLUMNS, which start at `column`. */
webarc_status wa_record_read(webarc_record **out, const wa_rows *rows, int column);

/* The record of that row id, or WEBARC_END. */
webarc_status wa_record_load(webarc_record **out, wa_db *db, int64_t id);

/* Appends, as int64_t, the row ids of all that a query of cards lists, or for NULL of all. Work on
 * many records takes them first, since it may change which the query lists, and where. */
webarc_status wa_record_ids_list(wa_buf *ids, webarc_store *store, const webarc_query *query,
                                 webarc_task *task);

#endif
