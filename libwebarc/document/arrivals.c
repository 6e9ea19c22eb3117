#include "document/arrivals.h"

#include "base/map.h"
#include "store/copy.h"

/* The whole copy is gone through for each list, so lists are long. */
#define MOST_LISTED "10000"

#define AT_ITS_URL "SELECT 1 FROM document_address a WHERE a.site_id = ?2 AND a.url = c.url"

/* A document stays followed at its address when its format is no longer among the formats. */
/* clang-format off */
static const char list_sql[] =
    "SELECT c.id, c.content_digest, c.time, c.size, c.format, coalesce(c.long_url, c.url),"
    " v.document_id, v.id,"
    " CASE WHEN v.id IS NOT NULL THEN 0 WHEN EXISTS (" AT_ITS_URL ") THEN 1 ELSE 2 END,"
    " c.snapshot_id, CASE WHEN way.hops LIKE '%R' THEN via.id END, coalesce(via.long_url, via.url),"
    " c.encoding IS NOT NULL, w.path,"
    " CASE WHEN c.storage = 'duplicate' THEN c.start ELSE p.start END,"
    " CASE WHEN c.storage = 'duplicate' THEN c.length ELSE p.length END"
    " FROM capture c JOIN payload p ON p.id = c.payload_id"
    " JOIN file w ON w.id = CASE WHEN c.storage = 'duplicate' THEN c.file_id ELSE p.file_id END"
    " LEFT JOIN document_file f ON f.digest = c.content_digest AND f.site_id = ?2"
    " LEFT JOIN document_version v ON v.id = f.version_id"
    " LEFT JOIN decision way ON way.snapshot_id = c.snapshot_id AND way.url = c.url"
    " LEFT JOIN decision via ON via.id = way.via_id"
    " WHERE " WA_IS_IN_COPY("?1") " AND c.status < 300"
    " AND (" WA_HAS_FORMAT_AMONG("?3") " OR EXISTS (" AT_ITS_URL " AND c.format ="
    "  (SELECT o.format FROM document_version ov JOIN capture o ON o.id = ov.capture_id"
    "   WHERE ov.id = a.version_id)))"
    " AND NOT EXISTS (" AT_ITS_URL " AND a.digest = c.content_digest AND a.gone_in IS NULL)"
    " AND (?4 = 0 OR v.id IS NULL) ORDER BY 9, way.id, c.id LIMIT " MOST_LISTED;
/* clang-format on */

void wa_arrivals_free(wa_arrivals *arrivals)
{
    wa_buf_free(&arrivals->list);
    wa_arena_free(&arrivals->arena);
    *arrivals = (wa_arrivals){0};
}

static webarc_status add(wa_arrivals *to, const wa_rows *rows)
{
    wa_arena *arena = &to->arena;
    const char *url = wa_arena_copy(arena, wa_rows_str(rows, 5));
    wa_arrival arrival = {
        .sighting = {.capture_id = wa_rows_int(rows, 0),
                     .time = wa_rows_int(rows, 2),
                     .size = wa_rows_int(rows, 3),
                     .format = wa_arena_copy(arena, wa_rows_str(rows, 4)),
                     .captured_as = url,
                     .url = url,
                     .link = url,
                     .via = wa_arena_copy(arena, wa_rows_str(rows, 11)),
                     .home = {wa_rows_int(rows, 6), wa_rows_int(rows, 7)}},
        .has_forerunner = wa_rows_int(rows, 8) == 1,
        .snapshot_id = wa_rows_int(rows, 9),
        .redirect_id = wa_rows_int(rows, 10),
        .is_coded = wa_rows_int(rows, 12) != 0,
        .head = {wa_arena_copy(arena, wa_rows_str(rows, 13)), wa_rows_int(rows, 14),
                 wa_rows_int(rows, 15)},
    };
    if (!wa_rows_digest(&arrival.sighting.digest, rows, 1))
        return wa_fail(WEBARC_ERR_DAMAGED, "a capture's row has no digest");
    wa_buf_add(&to->list, (wa_str){(const char *)&arrival, sizeof arrival});
    WA_TRY(wa_buf_status(&to->list));
    to->items = (void *)to->list.data;
    to->count++;
    return wa_arena_status(arena);
}

static webarc_status find_repeats(wa_arrivals *arrivals)
{
    wa_map by_digest = {0};
    webarc_status status = WEBARC_OK;
    for (size_t i = 0; i < arrivals->count && status == WEBARC_OK; i++) {
        wa_arrival *arrival = &arrivals->items[i];
        wa_str digest = wa_digest_str(&arrival->sighting.digest);
        arrival->first = wa_map_get(&by_digest, digest);
        status = arrival->first ? WEBARC_OK : wa_map_put(&by_digest, digest, arrival);
    }
    wa_map_clear(&by_digest, NULL);
    return status;
}

webarc_status wa_arrivals_list(wa_arrivals *out, const wa_docket *docket, int64_t snapshot_id,
                               const char *formats)
{
    WA_ROWS(rows);
    wa_arrivals_free(out);
    webarc_status status = wa_db_query(&rows, docket->store->db, list_sql,
                                       WA_ARGS(wa_int(snapshot_id), wa_int(docket->site_id),
                                               wa_text(formats), wa_int(docket->is_past)));
    WA_TRY(status);
    for (; status == WEBARC_OK; status = wa_rows_next(&rows))
        WA_TRY(add(out, &rows));
    WA_TRY(wa_end_is_ok(status));
    return find_repeats(out);
}
