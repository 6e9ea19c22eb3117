#include "archive/import/outcome.h"

#include "store/snapshot.h"

#define COUNT(condition) "count(CASE WHEN " condition " THEN 1 END)"
#define BYTES(condition) "CAST(sum(CASE WHEN " condition " THEN size ELSE 0 END) AS BIGINT)"

/* clang-format off */
static const char figures_sql[] =
    "SELECT count(*), " COUNT("good = 1 AND status < 300") ", count(*),"
    " " COUNT("storage = 'duplicate'") ", " COUNT("storage NOT IN ('stored', 'duplicate')") ","
    " " COUNT("truncated IS NOT NULL OR digest IS NULL OR status = 429 OR status >= 500") ", 0,"
    " " BYTES("true") ", " BYTES("storage IN ('stored', 'duplicate')") ","
    " " BYTES("storage <> 'stored'") ","
    " (SELECT CAST(sum(length) AS BIGINT) FROM file WHERE snapshot_id = ?1), min(time)"
    " FROM capture WHERE snapshot_id = ?1";
/* clang-format on */

webarc_status wa_import_count(wa_db *db, int64_t snapshot_id)
{
    WA_ROWS(rows);
    WA_TRY(wa_db_query(&rows, db, figures_sql, WA_ARGS(wa_int(snapshot_id))));
    wa_figures figures = wa_figures_of(&rows);
    wa_value started = wa_rows_value(&rows, WA_FIGURE_COLUMN_COUNT);
    wa_rows_close(&rows);
    WA_TRANSACTION(transaction);
    WA_TRY(wa_transaction_begin_beside(&transaction, db));
    WA_TRY(wa_figures_save(db, snapshot_id, &figures));
    WA_TRY(wa_db_post(db, "UPDATE snapshot SET started = coalesce(?2, started) WHERE id = ?1",
                      WA_ARGS(wa_int(snapshot_id), started)));
    return wa_transaction_commit(&transaction);
}

/* Only a deposit is whole and yet not good. Its date says nothing of the site. */
#define IS_DEPOSIT "good = 0 AND status = 200 AND truncated IS NULL AND content_digest IS NOT NULL"

webarc_status wa_import_assess(webarc_snapshot_state *state, wa_buf *reason, webarc_time *ended,
                               wa_db *db, int64_t snapshot_id)
{
    WA_ROWS(rows);
    WA_TRY(wa_db_query(&rows, db,
                       "SELECT reason, state, (SELECT coalesce(max(CASE WHEN " IS_DEPOSIT
                       " THEN NULL ELSE time END),"
                       " max(time + 0)) FROM capture WHERE snapshot_id = ?1)"
                       " FROM snapshot WHERE id = ?1",
                       WA_ARGS(wa_int(snapshot_id))));
    bool is_empty = wa_rows_value(&rows, 2).type == WA_VALUE_NULL;
    *ended = is_empty ? WEBARC_NONE : wa_rows_int(&rows, 2);
    if (wa_str_is(wa_rows_str(&rows, 1), "paused"))
        wa_buf_add_text(reason, "its import was stopped, and not resumed");
    else
        wa_buf_add(reason, wa_rows_str(&rows, 0));
    *state = reason->len > 0 ? WEBARC_SNAPSHOT_STATE_PARTIAL : WEBARC_SNAPSHOT_STATE_COMPLETE;
    if (is_empty) {
        *state = WEBARC_SNAPSHOT_STATE_FAILED;
        wa_buf_add_text(reason, reason->len > 0 ? "" : "nothing was imported");
    }
    return wa_buf_status(reason);
}
