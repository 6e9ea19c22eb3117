#include "archive/import/known.h"

#include <inttypes.h>

#include "archive/import/warc_id.h"
#include "db/url_key.h"

static const char holder_sql[] =
    "SELECT n.site_id, coalesce(c.long_url, c.url), c.time, c.digest"
    " FROM capture c JOIN snapshot n ON n.id = c.snapshot_id WHERE c.warc_id = ?1";

typedef enum holder {
    NOBODY,
    ITSELF,
    ANOTHER
} holder;

void wa_known_free(wa_known *known)
{
    wa_foresight_clear(&known->foresight);
    wa_map_clear(&known->admitted, NULL);
    wa_arena_free(&known->arena);
}

webarc_status wa_known_foresee(wa_known *known, const wa_finding *finding)
{
    return wa_foresight_ask(&known->foresight, holder_sql,
                            WA_ARGS(wa_text(finding->capture.record.id)));
}

/* A whole copy of a record that came damaged is news. */
static holder compare(const wa_capture *capture, wa_str url, webarc_time time, wa_str digest)
{
    bool is_same =
        wa_str_is(url, capture->record.url) && time == capture->record.time &&
        (!capture->payload || wa_str_equal(digest, wa_digest_str(&capture->payload->digest)));
    return is_same ? ITSELF : ANOTHER;
}

static webarc_status find_holder(holder *out, wa_known *known, const wa_capture *capture)
{
    WA_ROWS(rows);
    const wa_finding *peer = wa_map_get(&known->admitted, wa_str_of(capture->record.id));
    if (peer) {
        const wa_warc_name *name = &peer->capture.record;
        *out = compare(capture, wa_str_of(name->url), name->time,
                       wa_digest_str(&peer->payload.digest));
        return WEBARC_OK;
    }
    webarc_status status = wa_foresight_query(&rows, &known->foresight, holder_sql,
                                              WA_ARGS(wa_text(capture->record.id)));
    *out = status == WEBARC_OK ? ANOTHER : NOBODY;
    if (status == WEBARC_OK && known->site_id == wa_rows_int(&rows, 0))
        *out =
            compare(capture, wa_rows_str(&rows, 1), wa_rows_int(&rows, 2), wa_rows_str(&rows, 3));
    return wa_end_is_ok(status);
}

static webarc_status rename_capture(wa_known *known, wa_finding *finding)
{
    wa_warc_name *name = &finding->capture.record;
    WA_BUF(facts);
    wa_uuid_text id;
    wa_buf_printf(&facts, "%s %s %s %" PRId64 " %s", known->site_folder, name->id, name->url,
                  name->time, wa_digest_format(&finding->payload.digest).text);
    WA_TRY(wa_buf_status(&facts));
    WA_TRY(wa_warc_id_derive(&id, wa_buf_str(&facts)));
    name->id = wa_arena_copy(&known->arena, wa_str_of(id.text));
    return wa_arena_status(&known->arena);
}

webarc_status wa_known_admit(wa_known *known, wa_finding *finding)
{
    holder found;
    WA_TRY(find_holder(&found, known, &finding->capture));
    while (found == ANOTHER) {
        WA_TRY(rename_capture(known, finding));
        WA_TRY(find_holder(&found, known, &finding->capture));
    }
    if (found == ITSELF)
        return WEBARC_END;
    return wa_map_put(&known->admitted, wa_str_of(finding->capture.record.id), finding);
}

/* It may be there under an id that was made from its own, but only if that was taken. */
webarc_status wa_is_known(bool *out, wa_db *db, int64_t site_id, const wa_capture *capture)
{
    const wa_payload *payload = capture->payload;
    wa_url_key key;
    int64_t any;
    WA_TRY(wa_url_key_make(&key, wa_str_of(capture->record.url)));
    webarc_status status =
        wa_db_int(&any, db,
                  "SELECT 1 FROM capture c JOIN snapshot n ON n.id = c.snapshot_id"
                  " WHERE c.url = ?1 AND c.time = ?2 AND (c.digest = ?3 OR ?3 IS NULL)"
                  " AND coalesce(n.site_id = ?4, TRUE)"
                  " AND EXISTS (SELECT 1 FROM capture WHERE warc_id = ?5) LIMIT 1",
                  WA_ARGS(key.url, wa_int(capture->record.time),
                          payload ? wa_blob(wa_digest_str(&payload->digest)) : wa_null(),
                          wa_positive(site_id), wa_text(capture->record.id)));
    *out = status == WEBARC_OK;
    return wa_end_is_ok(status);
}
