#include "archive/exchange/bookmark.h"

webarc_status wa_bookmark_load(wa_bookmark *mark, wa_db *db, const wa_endpoint *endpoint)
{
    WA_ROWS(rows);
    webarc_status status =
        wa_db_query(&rows, db,
                    "SELECT since, began, token FROM oai_bookmark"
                    " WHERE url = ?1 AND set_spec = coalesce(?2, '')",
                    WA_ARGS(wa_text(endpoint->base.href.data), wa_text(endpoint->set.data)));
    if (status != WEBARC_OK)
        return wa_end_is_ok(status);
    mark->since = wa_rows_int(&rows, 0);
    mark->began = wa_rows_int(&rows, 1);
    wa_buf_add(&mark->token, wa_rows_str(&rows, 2));
    return wa_buf_status(&mark->token);
}

webarc_status wa_bookmark_save(const wa_bookmark *mark, wa_db *db, const wa_endpoint *endpoint)
{
    return wa_db_run_in_turn(
        db,
        "INSERT INTO oai_bookmark (url, set_spec, since, began, token)"
        " VALUES (?1, coalesce(?2, ''), ?3, ?4, ?5) ON CONFLICT (url, set_spec)"
        " DO UPDATE SET since = ?3, began = ?4, token = ?5",
        WA_ARGS(wa_text(endpoint->base.href.data), wa_text(endpoint->set.data), wa_int(mark->since),
                wa_int(mark->began), wa_text(mark->token.data)));
}
