#include "archive/prune/choice.h"

#include "access/place.h"
#include "access/sight.h"
#include "archive/prune/need.h"
#include "base/clock.h"
#include "base/task.h"
#include "store/erasure.h"

#define CAPTURE_URL "coalesce(c.long_url, c.url)"
#define ADD "INSERT INTO erased "
#define ONCE " ON CONFLICT DO NOTHING"

static webarc_status begin(wa_db *db)
{
    WA_TRY(wa_db_run(db,
                     wa_db_is_remote(db)
                         ? "CREATE TEMP TABLE IF NOT EXISTS erased (digest BYTEA PRIMARY KEY)"
                         : "CREATE TEMP TABLE IF NOT EXISTS erased (digest BLOB PRIMARY KEY)",
                     NULL));
    return wa_db_run(db, "DELETE FROM erased", NULL);
}

static webarc_status add(const wa_digest *digest, void *db)
{
    return wa_db_run(db, ADD "VALUES (?1)" ONCE, WA_ARGS(wa_blob(wa_digest_str(digest))));
}

/* The same content may have been sent in several codings. WEBARC_END if nothing is chosen. */
static webarc_status add_codings(wa_db *db)
{
    int64_t any;
    WA_TRY(wa_db_int(&any, db, "SELECT 1 FROM erased LIMIT 1", NULL));
    WA_TRY(wa_db_run(db,
                     ADD "SELECT DISTINCT c.content_digest FROM capture c"
                         " WHERE c.content_digest <> c.digest AND " WA_IS_ERASED ONCE,
                     NULL));
    return wa_db_run(db, ADD "SELECT DISTINCT c.digest FROM capture c WHERE " WA_IS_ERASED ONCE,
                     NULL);
}

/* Staff see all that is not blocked. */
static webarc_status around_is_unblocked(wa_buf *sql, const char *before, const char *after)
{
    wa_buf_add_text(sql, before);
    wa_sight_of_capture(sql, &(wa_actor){WEBARC_ROLE_EDITOR});
    wa_buf_add_text(sql, after);
    return wa_buf_status(sql);
}

static webarc_status add_digest(wa_db *db, const char *target)
{
    wa_digest digest;
    WA_TRY(wa_digest_parse_typed(&digest, wa_str_of(target)));
    WA_BUF(sql);
    WA_TRY(wa_db_run(db, ADD "SELECT digest FROM block WHERE digest = ?1 AND lifted IS NULL" ONCE,
                     WA_ARGS(wa_blob(wa_digest_str(&digest)))));
    WA_TRY(around_is_unblocked(&sql,
                               ADD "SELECT DISTINCT c.digest FROM capture c"
                                   " WHERE ?1 IN (c.digest, c.content_digest) AND NOT ",
                               ONCE));
    return wa_db_run(db, sql.data, WA_ARGS(wa_blob(wa_digest_str(&digest))));
}

/* A redirect's or an error's body is shared by pages that nobody means. */
/* clang-format off */
static const char at_place_sql[] =
    ADD "SELECT DISTINCT c.digest FROM capture c WHERE c.size > 0 AND coalesce(c.status, 0) < 300"
    " AND substr(" WA_PLACE_OF(CAPTURE_URL) ", 1, length(?1)) = ?1"
    " AND (" WA_PLACE_OF(CAPTURE_URL) " = ?1 OR EXISTS (SELECT 1 FROM block"
    "  WHERE place = ?1 AND extent = 'prefix' AND lifted IS NULL)) AND NOT ";
/* clang-format on */

static webarc_status add_place(wa_db *db, const char *target)
{
    WA_BUF(url);
    WA_BUF(place);
    WA_BUF(sql);
    WA_TRY(wa_place_read(&url, &place, target));
    WA_TRY(around_is_unblocked(&sql, at_place_sql, ONCE));
    return wa_db_run(db, sql.data, WA_ARGS(wa_text(place.data)));
}

static webarc_status warn_of_spared(wa_pruner *pruner, int64_t capture_id)
{
    WA_BUF(url);
    WA_TRY(wa_db_text(&url, pruner->store->db,
                      "SELECT " CAPTURE_URL " FROM capture c WHERE c.id = ?1",
                      WA_ARGS(wa_int(capture_id))));
    wa_store_log(pruner->store, WEBARC_LOG_LEVEL_WARNING,
                 "%s is not blocked and has the same bytes, which stay unless they are blocked "
                 "everywhere",
                 wa_buf_text(&url));
    wa_task_add(pruner->task, WEBARC_FIGURE_FAILED, 1);
    return WEBARC_OK;
}

/* clang-format off */
static const char spare_sql[] =
    "DELETE FROM erased WHERE digest IN (SELECT content_digest FROM capture WHERE id = ?1"
    " UNION SELECT digest FROM capture WHERE id = ?1 UNION SELECT o.digest FROM capture o"
    "  WHERE o.content_digest = (SELECT content_digest FROM capture WHERE id = ?1))";
/* clang-format on */

static webarc_status spare(wa_pruner *pruner, int64_t capture_id)
{
    WA_TRY(wa_db_run(pruner->store->db, spare_sql, WA_ARGS(wa_int(capture_id))));
    return warn_of_spared(pruner, capture_id);
}

webarc_status wa_choose_target(wa_pruner *pruner, const char *target)
{
    wa_db *db = pruner->store->db;
    WA_BUF(sql);
    WA_TRY(begin(db));
    bool is_digest = wa_str_starts_nocase(wa_str_of(target), WA_STR(WA_DIGEST_LABEL));
    WA_TRY(is_digest ? add_digest(db, target) : add_place(db, target));
    webarc_status status = add_codings(db);
    if (status == WEBARC_END)
        return wa_fail(WEBARC_ERR_NOT_FOUND, "the store has no blocked bytes of %s", target);
    WA_TRY(status);
    WA_TRY(around_is_unblocked(&sql,
                               "SELECT min(c.id) FROM capture c WHERE c.payload_id IS NOT NULL"
                               " AND " WA_IS_ERASED " AND ",
                               " GROUP BY c.digest, c.content_digest ORDER BY 1"));
    return wa_pruner_each(pruner, sql.data, NULL, spare);
}

webarc_status wa_choose_noted(wa_pruner *pruner)
{
    wa_db *db = pruner->store->db;
    WA_TRY(begin(db));
    WA_TRY(wa_erasures_each(pruner->store->path, add, db));
    return add_codings(db);
}

static webarc_status write_note(const webarc_store *store, const wa_rows *rows)
{
    wa_digest digest;
    if (!wa_rows_digest(&digest, rows, 0))
        return wa_fail(WEBARC_ERR_DAMAGED, "a capture's row has no digest");
    WA_JSON(facts) =
        json_pack("{ss ss ss}", "digest", wa_digest_format(&digest).text, "erased",
                  wa_time_rfc3339(wa_now()).text, "who", wa_actor_name(&store->actor).text);
    return wa_erasure_note(store->path, &digest, facts);
}

webarc_status wa_choice_note(const wa_pruner *pruner)
{
    WA_ROWS(rows);
    webarc_status status = wa_db_query(&rows, pruner->store->db, "SELECT digest FROM erased", NULL);
    for (; status == WEBARC_OK; status = wa_rows_next(&rows))
        WA_TRY(write_note(pruner->store, &rows));
    return wa_end_is_ok(status);
}
