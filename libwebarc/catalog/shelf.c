#include "catalog/shelf.h"

#include "base/task.h"
#include "catalog/record_json.h"
#include "store/cursor.h"
#include "store/kinds/catalog.h"
#include "store/query.h"
#include "store/row.h"

enum {
    COLUMN_ID,
    COLUMN_STATE,
    COLUMN_BODY,
    COLUMN_SITE,
    COLUMN_COLLECTIONS
};

static webarc_status add_collections(webarc_record *record, wa_str list)
{
    WA_JSON(names) = NULL;
    if (list.len > 0)
        WA_TRY(wa_json_parse(&names, list));
    for (size_t i = 0; i < json_array_size(names); i++)
        WA_TRY(wa_record_put_text(record, WA_TERM_COLLECTION,
                                  json_string_value(json_array_get(names, i))));
    return WEBARC_OK;
}

webarc_status wa_record_read(webarc_record **out, const wa_rows *rows, int column)
{
    WA_RECORD(record);
    WA_TRY(wa_record_unpack(&record, wa_rows_str(rows, column + COLUMN_BODY)));
    WA_TRY(wa_record_identify(record, wa_rows_str(rows, column + COLUMN_ID)));
    WA_TRY(wa_record_put_text(record, WA_TERM_SITE, wa_rows_str(rows, column + COLUMN_SITE).data));
    WA_TRY(add_collections(record, wa_rows_str(rows, column + COLUMN_COLLECTIONS)));
    record->state = wa_record_state_named(wa_rows_str(rows, column + COLUMN_STATE));
    *out = WA_TAKE(record);
    return WEBARC_OK;
}

webarc_status wa_record_load(webarc_record **out, wa_db *db, int64_t id)
{
    WA_ROWS(rows);
    WA_TRY(wa_db_query(&rows, db, "SELECT " WA_RECORD_COLUMNS " FROM record r WHERE r.id = ?1",
                       WA_ARGS(wa_int(id))));
    return wa_record_read(out, &rows, 0);
}

webarc_status wa_record_ids_list(wa_buf *ids, webarc_store *store, const webarc_query *query,
                                 webarc_task *task)
{
    WA_AUTO(webarc_cursor_free_p) webarc_cursor *cursor = NULL;
    const webarc_card *card;
    webarc_status status;
    if (query && query->kind->kind != WEBARC_KIND_CARD)
        return wa_fail(WEBARC_ERR_INVALID, "`query` is not one of cards");
    WA_TRY(wa_cursor_open(&cursor, store, WEBARC_KIND_CARD, query));
    while ((status = webarc_card_next(&card, cursor)) == WEBARC_OK) {
        wa_buf_add(ids, (wa_str){(const char *)&wa_row_of(card)->id, sizeof(int64_t)});
        WA_TRY(wa_task_tick(task));
    }
    WA_TRY(wa_end_is_ok(status));
    return wa_buf_status(ids);
}
