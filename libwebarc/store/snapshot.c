#include "store/snapshot.h"

#include <inttypes.h>

#include "base/argument.h"
#include "base/digest.h"
#include "base/file.h"
#include "format/words.h"
#include "store/met.h"
#include "store/settings.h"
#include "store/site.h"

#define FIGURE_COLUMNS                                                                   \
    "attempts, successes, captures, duplicates, not_modified, failures, waiting, bytes," \
    " received_bytes, spared_bytes, stored_bytes"

/* Media types are a server's to invent, so only the commonest are counted. */
#define COMMONEST_FIRST " GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 200"

wa_figures wa_figures_of(const wa_rows *rows)
{
    wa_figures all;
    int64_t *figures[] = {&all.attempts,       &all.successes,    &all.captures,    &all.duplicates,
                          &all.not_modified,   &all.failures,     &all.waiting,     &all.bytes,
                          &all.received_bytes, &all.spared_bytes, &all.stored_bytes};
    for (int i = 0; i < (int)WA_COUNT(figures); i++)
        *figures[i] = wa_rows_int(rows, i);
    return all;
}

webarc_status wa_figures_load(wa_figures *out, wa_db *db, int64_t snapshot_id)
{
    WA_ROWS(rows);
    WA_TRY(wa_db_query(&rows, db, "SELECT " FIGURE_COLUMNS " FROM snapshot WHERE id = ?1",
                       WA_ARGS(wa_int(snapshot_id))));
    *out = wa_figures_of(&rows);
    return WEBARC_OK;
}

webarc_status wa_figures_save(wa_db *db, int64_t snapshot_id, const wa_figures *figures)
{
    return wa_db_post(db,
                      "UPDATE snapshot SET (" FIGURE_COLUMNS ")"
                      " = (?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12) WHERE id = ?1",
                      WA_ARGS(wa_int(snapshot_id), wa_int(figures->attempts),
                              wa_int(figures->successes), wa_int(figures->captures),
                              wa_int(figures->duplicates), wa_int(figures->not_modified),
                              wa_int(figures->failures), wa_int(figures->waiting),
                              wa_int(figures->bytes), wa_int(figures->received_bytes),
                              wa_int(figures->spared_bytes), wa_int(figures->stored_bytes)));
}

webarc_status wa_snapshot_numbered(wa_row **out, webarc_store *store, const char *site,
                                   int64_t number)
{
    int64_t site_id;
    WA_TRY(wa_actor_needs(&store->actor, WEBARC_ROLE_CONTRIBUTOR, "see snapshots"));
    WA_TRY(wa_site_id(&site_id, store, site));
    webarc_status status = wa_row_select(
        out, store, WEBARC_KIND_SNAPSHOT, "s.id = ?1 AND n.number = coalesce(?2, s.snapshots)",
        WA_ARGS(wa_int(site_id), number == WEBARC_NONE ? wa_null() : wa_int(number)));
    if (status != WEBARC_END)
        return status;
    if (number == WEBARC_NONE)
        return wa_fail(WEBARC_ERR_NOT_FOUND, "the site \"%s\" has no snapshot yet", site);
    return wa_fail(WEBARC_ERR_NOT_FOUND, "the site \"%s\" has no snapshot %" PRId64, site, number);
}

webarc_status wa_snapshot_by_id(wa_row **out, webarc_store *store, int64_t id)
{
    webarc_status status =
        wa_row_select(out, store, WEBARC_KIND_SNAPSHOT, "n.id = ?1", WA_ARGS(wa_int(id)));
    return status == WEBARC_END ? wa_fail(WEBARC_ERR_NOT_FOUND, "there is no snapshot") : status;
}

webarc_status webarc_snapshot_find(webarc_snapshot **out, webarc_store *store, const char *site,
                                   int64_t number)
{
    WA_NEED_OUT(out);
    WA_NEED(store);
    WA_NEED_TEXT(site);
    WA_NEED_RANGE(number, WEBARC_NONE, INT64_MAX);
    WA_ROW(row);
    WA_TRY(wa_snapshot_numbered(&row, store, site, number));
    *out = WA_ROW_GIVE(row, snapshot);
    return WEBARC_OK;
}

webarc_status wa_snapshot_settings(webarc_settings **out, wa_db *db, int64_t id)
{
    WA_ROWS(rows);
    WA_SETTINGS(settings);
    WA_TRY(wa_db_query(&rows, db, "SELECT settings, seeds FROM snapshot WHERE id = ?1",
                       WA_ARGS(wa_int(id))));
    WA_TRY(wa_settings_from_json(&settings, wa_rows_str(&rows, 0)));
    WA_TRY(wa_json_parse(&settings->values[WA_SET_SEED], wa_rows_str(&rows, 1)));
    *out = WA_TAKE(settings);
    return WEBARC_OK;
}

/* Writes the rows of a query, each a name and a number, as a JSON object. */
static webarc_status count(wa_buf *out, wa_db *db, const char *sql, int64_t id)
{
    WA_JSON(counts) = json_object();
    WA_ROWS(rows);
    webarc_status status = wa_db_query(&rows, db, sql, WA_ARGS(wa_int(id)));
    for (; status == WEBARC_OK; status = wa_rows_next(&rows))
        WA_TRY(
            wa_json_set(counts, wa_rows_str(&rows, 0).data, json_integer(wa_rows_int(&rows, 1))));
    WA_TRY(wa_end_is_ok(status));
    return wa_json_write(out, counts, JSON_COMPACT);
}

webarc_status wa_snapshot_count(webarc_store *store, int64_t id, int64_t epoch)
{
    WA_BUF(statuses);
    WA_BUF(media_types);
    WA_BUF(refused);
    WA_BUF(traps);
    WA_TRY(count(&statuses, store->db,
                 "SELECT CAST(status AS TEXT), count(*) FROM capture"
                 " WHERE snapshot_id = ?1 AND status IS NOT NULL" COMMONEST_FIRST,
                 id));
    WA_TRY(count(&media_types, store->db,
                 "SELECT coalesce(media_type, 'unknown'), count(*) FROM capture"
                 " WHERE snapshot_id = ?1" COMMONEST_FIRST,
                 id));
    WA_TRY(count(&refused, store->db,
                 "SELECT rule, count(*) FROM decision d WHERE " WA_IS_MET_BY(
                     "?1") " AND outcome = 'refused' AND coalesce(hops, '') <> 'P'" COMMONEST_FIRST,
                 id));
    WA_TRY(count(&traps, store->db,
                 "SELECT detail, count(*) FROM decision"
                 " WHERE snapshot_id = ?1 AND rule = 'trap'" COMMONEST_FIRST,
                 id));
    return wa_db_run(store->db,
                     "UPDATE snapshot SET statuses = ?2, media_types = ?3, refused = ?4, traps = ?5"
                     " WHERE id = ?1 AND epoch = ?6",
                     WA_ARGS(wa_int(id), wa_text(statuses.data), wa_text(media_types.data),
                             wa_text(refused.data), wa_text(traps.data), wa_int(epoch)));
}

static webarc_status append_file(json_t *files, const wa_rows *rows)
{
    wa_digest digest = {0};
    wa_rows_digest(&digest, rows, 2);
    return wa_json_append(files, json_pack("{s:s, s:I, s:s}", "name",
                                           wa_after_last(wa_rows_str(rows, 0), '/').data, "length",
                                           (json_int_t)wa_rows_int(rows, 1), "digest",
                                           wa_digest_format(&digest).text));
}

/* Nothing in another tool's file vouches for the whole of it. */
static webarc_status list_imported_files(json_t *description, wa_db *db, int64_t id)
{
    WA_JSON(files) = json_array();
    WA_ROWS(rows);
    webarc_status status = wa_db_query(&rows, db,
                                       "SELECT path, length, digest FROM file"
                                       " WHERE snapshot_id = ?1 AND digest IS NOT NULL ORDER BY id",
                                       WA_ARGS(wa_int(id)));
    if (status != WEBARC_OK)
        return wa_end_is_ok(status);
    for (; status == WEBARC_OK; status = wa_rows_next(&rows))
        WA_TRY(append_file(files, &rows));
    WA_TRY(wa_end_is_ok(status));
    return wa_json_set(description, "files", WA_TAKE(files));
}

webarc_status wa_snapshot_describe(webarc_store *store, int64_t id)
{
    WA_ROW(row);
    WA_JSON(object) = NULL;
    WA_BUF(path);
    WA_TRY(wa_snapshot_by_id(&row, store, id));
    WA_TRY(wa_row_to_json(&object, row));
    /* A later snapshot would make it untrue. */
    json_object_del(object, "current");
    WA_TRY(list_imported_files(object, store->db, id));
    WA_TRY(wa_store_path(&path, store->path, row->as.snapshot.folder, WA_DESCRIPTION_NAME));
    return wa_json_write_file(path.data, object);
}
