#include "store/access/idle.h"

#include "access/place.h"

/* clang-format off */
#define ANY_CAPTURE(condition) \
    "SELECT c.id FROM snapshot n JOIN capture c ON c.snapshot_id = n.id WHERE " condition \
    " AND substr(" WA_PLACE_OF("coalesce(c.long_url, c.url)") ", 1, length(?1) + CAST(?2 AS INTEGER)) = ?1 LIMIT 1"
/* clang-format on */

/* The change is made, so a failure to look is not the call's. */
void wa_warn_if_idle(webarc_store *store, wa_cover cover)
{
    WA_ROWS(rows);
    if (!store->on_log)
        return;
    webarc_status status = wa_db_query(
        &rows, store->db, cover.site_id ? ANY_CAPTURE("n.site_id = ?3") : ANY_CAPTURE("TRUE"),
        WA_ARGS(wa_text(cover.place), wa_int(!cover.is_prefix), wa_int(cover.site_id)));
    wa_rows_close(&rows);
    if (status == WEBARC_END)
        wa_store_log(store, WEBARC_LOG_LEVEL_WARNING, "the %s has no capture %s %s yet",
                     cover.site_id ? "site" : "store", cover.is_prefix ? "that begins with" : "of",
                     cover.url);
}
