#include "dedup/earlier.h"

#include "db/url_key.h"

/* In the statements below, "+ 0" keeps the planner to the index of URLs. */

#define ITS_PAYLOAD " JOIN payload p ON p.id = c.payload_id JOIN file f ON f.id = p.file_id"

enum {
    MORE = WA_PAYLOAD_COLUMN_COUNT /* the first column after the payload's */
};

/* The newest is taken: bytes are stored again when their record was found damaged. */
static const char payload_sql[] =
    "SELECT " WA_PAYLOAD_COLUMNS " FROM payload p JOIN file f ON f.id = p.file_id"
    " WHERE p.id = (SELECT max(id + 0) FROM payload WHERE digest = ?1 AND shared = 1)";

webarc_status wa_earlier_foresee_payload(wa_foresight *foresight, const wa_digest *digest)
{
    return wa_foresight_ask(foresight, payload_sql, WA_ARGS(wa_blob(wa_digest_str(digest))));
}

webarc_status wa_earlier_payload(wa_payload *out, wa_arena *arena, wa_foresight *foresight,
                                 const wa_digest *digest)
{
    WA_ROWS(rows);
    WA_TRY(
        wa_foresight_query(&rows, foresight, payload_sql, WA_ARGS(wa_blob(wa_digest_str(digest)))));
    return wa_payload_read(out, arena, &rows);
}

/* A site that comes back from being parked has files that are older than the parking page, and
 * would answer its date with 304. */
#define TRUSTED_DATE \
    "CASE WHEN s.verdict IN ('held', 'rejected') THEN NULL ELSE c.last_modified END"

static const char validators_sql[] =
    "SELECT " WA_PAYLOAD_COLUMNS ", c.etag, " TRUSTED_DATE ", c.content_digest, c.format"
    " FROM capture c" ITS_PAYLOAD " JOIN capture o ON o.warc_id = p.warc_id"
    " JOIN snapshot s ON s.id = c.snapshot_id"
    " WHERE c.id = (SELECT l.id FROM capture l JOIN snapshot n ON n.id = l.snapshot_id"
    "  WHERE l.url = ?1 AND l.good = 1 AND n.site_id + 0 = ?2 ORDER BY l.time DESC LIMIT 1)"
    " AND coalesce(c.etag, " TRUSTED_DATE ") IS NOT NULL"
    " AND c.status = 200 AND o.status = 200 AND o.url = c.url"
    " AND (coalesce(o.media_type, ''), coalesce(o.charset, ''), coalesce(o.encoding, ''),"
    "  o.noindex, o.noarchive) = (coalesce(c.media_type, ''), coalesce(c.charset, ''),"
    "  coalesce(c.encoding, ''), c.noindex, c.noarchive)";

webarc_status wa_earlier_foresee_validators(wa_foresight *foresight, int64_t site_id, wa_str url)
{
    wa_url_key key;
    WA_TRY(wa_url_key_make(&key, url));
    return wa_foresight_ask(foresight, validators_sql, WA_ARGS(key.url, wa_int(site_id)));
}

webarc_status wa_earlier_validators(wa_validators *out, wa_arena *arena, wa_foresight *foresight,
                                    int64_t site_id, wa_str url)
{
    WA_ROWS(rows);
    wa_url_key key;
    WA_TRY(wa_url_key_make(&key, url));
    WA_TRY(wa_foresight_query(&rows, foresight, validators_sql, WA_ARGS(key.url, wa_int(site_id))));
    out->etag = wa_arena_copy(arena, wa_rows_str(&rows, MORE));
    out->last_modified = wa_arena_copy(arena, wa_rows_str(&rows, MORE + 1));
    out->format = wa_arena_copy(arena, wa_rows_str(&rows, MORE + 3));
    out->has_content_digest = wa_rows_digest(&out->content_digest, &rows, MORE + 2);
    return wa_payload_read(&out->payload, arena, &rows);
}

webarc_status wa_earlier_capture(wa_own_capture *out, wa_arena *arena, wa_db *db,
                                 int64_t snapshot_id, wa_str url)
{
    WA_ROWS(rows);
    wa_url_key key;
    WA_TRY(wa_url_key_make(&key, url));
    WA_TRY(wa_db_query(&rows, db,
                       "SELECT " WA_PAYLOAD_COLUMNS ", own.path, c.start, c.length, c.time,"
                       " c.truncated IS NOT NULL, c.storage = 'duplicate', c.status, c.redirect"
                       " FROM capture c" ITS_PAYLOAD " JOIN file own ON own.id = c.file_id"
                       " WHERE c.url = ?1 AND c.snapshot_id + 0 = ?2 ORDER BY c.time DESC LIMIT 1",
                       WA_ARGS(key.url, wa_int(snapshot_id))));
    out->head = (wa_place){wa_arena_copy(arena, wa_rows_str(&rows, MORE)),
                           wa_rows_int(&rows, MORE + 1), wa_rows_int(&rows, MORE + 2)};
    out->time = wa_rows_int(&rows, MORE + 3);
    out->truncated = wa_rows_int(&rows, MORE + 4) != 0;
    out->status = (int)wa_rows_int(&rows, MORE + 6);
    out->redirect = wa_arena_copy(arena, wa_rows_str(&rows, MORE + 7));
    WA_TRY(wa_payload_read(&out->payload, arena, &rows));
    if (!wa_rows_int(&rows, MORE + 5))
        out->head = out->payload.place;
    return WEBARC_OK;
}
