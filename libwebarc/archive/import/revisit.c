#include "archive/import/revisit.h"

#include "access/sight.h"
#include "base/task.h"
#include "db/url_key.h"

enum {
    BATCH_SIZE = 200
};

webarc_status wa_revisit_insert(wa_db *db, const wa_finding *finding)
{
    const wa_warc_name *original = &finding->original;
    wa_url_key key;
    WA_TRY(wa_url_key_make(&key, wa_str_of(original->url)));
    return wa_db_put(db,
                     "INSERT INTO revisit (warc_id, original_id, original_url, original_time,"
                     " stated_digest, is_due) VALUES (?1, ?2, ?3, ?4, ?5, ?6)",
                     WA_ARGS(wa_text(finding->capture.record.id), wa_text(original->id), key.url,
                             original->time == WEBARC_NONE ? wa_null() : wa_int(original->time),
                             wa_text(finding->stated_digest), wa_int(1)));
}

/* The ways to an original, the surest first. ?1 is the revisit's row, and ?2 its stated digest if
 * that is SHA-256. Tools give one date in seconds and another finer. */
#define BY_CAPTURE(condition) "capture c ON " condition " JOIN payload p ON p.id = c.payload_id"
#define BY_PAYLOAD(condition) "payload p ON " condition " JOIN capture c ON c.warc_id = p.warc_id"
#define HAS_ITS_DIGEST "(p.stated_digest = r.stated_digest OR p.digest = ?2)"
#define ITS_SECOND "r.original_time / 1000 * 1000"

static const struct {
    const char *join, *order;
} ways[] = {
    {BY_CAPTURE("c.warc_id = r.original_id"), ""},
    {BY_CAPTURE("c.url = r.original_url AND c.time BETWEEN " ITS_SECOND " AND " ITS_SECOND
                " + 999"),
     " ORDER BY CASE WHEN " HAS_ITS_DIGEST " THEN 0 ELSE 1 END, abs(c.time - r.original_time)"},
    {BY_CAPTURE("c.url = r.original_url") " AND " HAS_ITS_DIGEST, " ORDER BY c.time DESC"},
    {BY_PAYLOAD("p.stated_digest = r.stated_digest"), ""},
    {BY_PAYLOAD("p.digest = ?2 AND p.shared = 1"), ""},
    /* All that is known is that the server had nothing newer. */
    {BY_CAPTURE("coalesce(r.original_id, r.stated_digest) IS NULL AND r.original_time IS NULL"
                " AND c.url = r.original_url AND c.status = 200 AND c.time <="
                " (SELECT time FROM capture WHERE warc_id = r.warc_id)"),
     " ORDER BY c.time DESC"},
};

/* Gives the id of the capture that has the payload, or WEBARC_END. */
static webarc_status find_original(int64_t *out, webarc_store *store, int64_t revisit_id,
                                   const wa_digest *digest)
{
    webarc_status status = WEBARC_END;
    for (size_t i = 0; i < WA_COUNT(ways) && status == WEBARC_END; i++) {
        WA_BUF(sql);
        wa_buf_printf(&sql,
                      "SELECT c.id, p.digest = ?2 FROM revisit r JOIN %s"
                      " JOIN snapshot n ON n.id = c.snapshot_id WHERE r.id = ?1 AND ",
                      ways[i].join);
        wa_sight_of_capture(&sql, &store->actor);
        wa_buf_printf(&sql, "%s LIMIT 1", ways[i].order);
        WA_TRY(wa_buf_status(&sql));
        status = wa_db_int(out, store->db, sql.data,
                           WA_ARGS(wa_int(revisit_id), wa_blob(wa_digest_str(digest))));
    }
    return status;
}

/* A duplicate has a head of its own. Any other reads with its original's. */
#define OF_HEAD(column) \
    "CASE WHEN capture.storage = 'duplicate' THEN capture." column " ELSE o." column " END"
#define STATUS OF_HEAD("status")

/* clang-format off */
static const char adopt_sql[] =
    "UPDATE capture SET payload_id = o.payload_id, size = o.size, digest = o.digest,"
    " content_digest = o.content_digest, encoding = o.encoding, format = o.format,"
    " truncated = o.truncated, status = " STATUS ", redirect = " OF_HEAD("redirect") ","
    " media_type = " OF_HEAD("media_type") ", charset = coalesce(" OF_HEAD("charset") ", o.charset),"
    " etag = " OF_HEAD("etag") ", last_modified = " OF_HEAD("last_modified") ","
    " noindex = capture.noindex | o.noindex, noarchive = capture.noarchive | o.noarchive,"
    " good = CASE WHEN o.truncated IS NULL AND o.content_digest IS NOT NULL"
    "  AND " STATUS " BETWEEN 200 AND 399 AND " STATUS " <> 304 THEN 1 ELSE 0 END"
    " FROM capture o WHERE o.id = ?2"
    " AND capture.warc_id = (SELECT warc_id FROM revisit WHERE id = ?1)";
/* clang-format on */

static webarc_status adopt(wa_db *db, int64_t revisit_id, int64_t original_id)
{
    WA_TRY(wa_db_post(db, adopt_sql, WA_ARGS(wa_int(revisit_id), wa_int(original_id))));
    WA_TRY(wa_db_post(db,
                      "UPDATE snapshot SET finishing = '" WA_RECOUNT_STEP "', is_followed = 0"
                      " WHERE imported IS NOT NULL AND ended IS NOT NULL AND id ="
                      " (SELECT c.snapshot_id FROM revisit r"
                      "  JOIN capture c ON c.warc_id = r.warc_id WHERE r.id = ?1)",
                      WA_ARGS(wa_int(revisit_id))));
    return wa_db_post(db, "DELETE FROM revisit WHERE id = ?1", WA_ARGS(wa_int(revisit_id)));
}

/* WEBARC_END if none is due. */
static webarc_status resolve_one(webarc_store *store)
{
    WA_ROWS(rows);
    wa_digest digest = {0};
    int64_t original_id;
    WA_TRY(wa_db_query(&rows, store->db,
                       "UPDATE revisit SET is_due = 0 WHERE id = (SELECT id FROM revisit"
                       " WHERE is_due = 1 ORDER BY id LIMIT 1) RETURNING id, stated_digest",
                       NULL));
    int64_t id = wa_rows_int(&rows, 0);
    wa_digest_parse(&digest, wa_rows_str(&rows, 1));
    wa_rows_close(&rows);
    webarc_status status = find_original(&original_id, store, id, &digest);
    return status == WEBARC_OK ? adopt(store->db, id, original_id) : wa_end_is_ok(status);
}

static webarc_status resolve_due(const wa_entering *entering)
{
    for (webarc_status status = WEBARC_OK; status == WEBARC_OK;) {
        WA_TRANSACTION(transaction);
        WA_TRY(wa_task_tick(entering->task));
        WA_TRY(wa_entering_begin(&transaction, entering));
        for (int i = 0; i < BATCH_SIZE && status == WEBARC_OK; i++)
            status = resolve_one(entering->store);
        WA_TRY(wa_end_is_ok(status));
        WA_TRY(wa_transaction_commit(&transaction));
    }
    return WEBARC_OK;
}

#define AWAITING(join) "SELECT r.id FROM some_captures c " join " JOIN revisit r ON "

/* clang-format off */
static const char wake_sql[] =
    "WITH some_captures AS (SELECT warc_id, url, payload_id FROM capture"
    " WHERE snapshot_id = ?1 AND id > ?2 AND id <= ?3 AND payload_id IS NOT NULL)"
    " UPDATE revisit SET is_due = 1 WHERE id IN ("
    AWAITING("") "r.original_id = c.warc_id UNION ALL "
    AWAITING("") "r.original_url = c.url UNION ALL "
    AWAITING("JOIN payload p ON p.id = c.payload_id") "r.stated_digest = p.stated_digest)";
/* clang-format on */

/* Makes due what may refer to the captures after `*id`, and moves that on; or gives WEBARC_END. */
static webarc_status wake_some(int64_t *id, const wa_entering *entering, int64_t snapshot_id)
{
    wa_db *db = entering->store->db;
    int64_t after = *id;
    WA_TRY(
        wa_db_int(id, db,
                  "SELECT max(id) FROM (SELECT id FROM capture WHERE snapshot_id = ?1 AND id > ?2"
                  " ORDER BY id LIMIT 5000) page WHERE EXISTS (SELECT 1 FROM revisit)",
                  WA_ARGS(wa_int(snapshot_id), wa_int(after))));
    if (*id == 0)
        return WEBARC_END;
    WA_TRANSACTION(transaction);
    WA_TRY(wa_entering_begin(&transaction, entering));
    WA_TRY(wa_db_run(db, wake_sql, WA_ARGS(wa_int(snapshot_id), wa_int(after), wa_int(*id))));
    return wa_transaction_commit(&transaction);
}

/* Its own come first, since others may name those as their originals. */
webarc_status wa_revisits_resolve(const wa_entering *entering, int64_t snapshot_id)
{
    int64_t id = 0;
    webarc_status status;
    WA_TRY(resolve_due(entering));
    while ((status = wake_some(&id, entering, snapshot_id)) == WEBARC_OK)
        WA_TRY(wa_task_tick(entering->task));
    WA_TRY(wa_end_is_ok(status));
    return resolve_due(entering);
}
