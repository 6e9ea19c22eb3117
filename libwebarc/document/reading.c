#include "document/reading.h"

#include "base/task.h"
#include "document/docket.h"
#include "document/kin.h"
#include "document/title.h"

enum {
    BATCH_SIZE = 32
};

typedef struct version {
    int64_t id, capture_id;
    bool was_read, has_sketch;
    wa_sketch sketch;
    wa_buf title;
} version;

typedef struct batch {
    size_t count;
    version versions[BATCH_SIZE];
} batch;

static void batch_free(batch *b)
{
    for (size_t i = 0; i < BATCH_SIZE; i++)
        wa_buf_free(&b->versions[i].title);
    free(b);
}

WA_DEFINE_AUTO(batch, batch_free)

webarc_status wa_read_text(wa_extract *out, webarc_store *store, int64_t capture_id,
                           webarc_task *task)
{
    webarc_status status = wa_text_of(out, store, capture_id, task);
    if (status != WEBARC_ERR_DAMAGED)
        return status;
    wa_extract_free(out);
    return WEBARC_OK;
}

#define VERSIONS(condition)                                                       \
    "SELECT v.id, v.capture_id, v.is_read FROM document_version v"                \
    " JOIN document d ON d.id = v.document_id WHERE v.site_id = ?1 AND v.id > ?2" \
    " AND d.version_id = v.id AND " condition " ORDER BY v.id LIMIT ?3"

/* WEBARC_END if none is left after `*last_id`. */
static webarc_status list(batch *b, int64_t *last_id, wa_db *db, int64_t site_id, wa_to_read which)
{
    static const char *const sql[] = {[WA_READ_STRAYS] =
                                          VERSIONS("v.is_read = 0 AND " WA_IS_AT_NO_ADDRESS),
                                      [WA_READ_UNREAD] = VERSIONS("v.is_read = 0"),
                                      [WA_READ_TEXTLESS] = VERSIONS("v.text_digest IS NULL")};
    WA_ROWS(rows);
    webarc_status status = wa_db_query(
        &rows, db, sql[which], WA_ARGS(wa_int(site_id), wa_int(*last_id), wa_int(BATCH_SIZE)));
    WA_TRY(status);
    for (b->count = 0; status == WEBARC_OK; status = wa_rows_next(&rows)) {
        version *v = &b->versions[b->count++];
        v->id = *last_id = wa_rows_int(&rows, 0);
        v->capture_id = wa_rows_int(&rows, 1);
        v->was_read = wa_rows_int(&rows, 2) != 0;
    }
    return wa_end_is_ok(status);
}

static webarc_status read_one(version *v, webarc_store *store, webarc_task *task)
{
    WA_EXTRACT(text);
    WA_TRY(wa_task_poll(task));
    WA_TRY(wa_read_text(&text, store, v->capture_id, task));
    WA_TRY(wa_title_of_file(&v->title, wa_buf_str(&text.title), wa_buf_str(&text.body)));
    webarc_status status = wa_sketch_of(&v->sketch, wa_buf_str(&text.body));
    v->has_sketch = status == WEBARC_OK;
    return wa_end_is_ok(status);
}

static webarc_status keep_one(const version *v, wa_db *db)
{
    WA_TRY(wa_db_post(
        db,
        "UPDATE document_version SET is_read = 1, text_digest = ?2,"
        " title = CASE WHEN is_titled = 1 THEN title ELSE coalesce(?3, title) END WHERE id = ?1",
        WA_ARGS(wa_int(v->id),
                v->has_sketch ? wa_blob(wa_digest_str(&v->sketch.digest)) : wa_null(),
                wa_span(wa_buf_str(&v->title)))));
    return wa_kin_find(db, v->id, v->has_sketch ? &v->sketch : NULL);
}

static webarc_status read_batch(batch *b, webarc_store *store, webarc_task *task)
{
    WA_TRANSACTION(transaction);
    bool has_news = false;
    for (version *v = b->versions; v < b->versions + b->count; v++) {
        WA_TRY(read_one(v, store, task));
        has_news |= !v->was_read || v->has_sketch || v->title.len > 0;
    }
    if (!has_news)
        return WEBARC_OK;
    WA_TRY(wa_transaction_begin(&transaction, store->db));
    for (size_t i = 0; i < b->count; i++)
        WA_TRY(keep_one(&b->versions[i], store->db));
    return wa_transaction_commit(&transaction);
}

webarc_status wa_read_versions(webarc_store *store, int64_t site_id, wa_to_read which,
                               webarc_task *task)
{
    WA_AUTO(batch_free_p) batch *b = calloc(1, sizeof *b);
    if (!b)
        return wa_no_memory();
    int64_t last_id = 0;
    webarc_status status;
    while ((status = list(b, &last_id, store->db, site_id, which)) == WEBARC_OK)
        WA_TRY(read_batch(b, store, task));
    return wa_end_is_ok(status);
}

void wa_warn_of_missing_extractor(webarc_store *store, int64_t site_id)
{
    WA_ROWS(rows);
    WA_BUF(cause);
    if (wa_db_query(&rows, store->db,
                    "SELECT s.name || ': some documents have no text, since ' || x.reason"
                    " FROM document_version v JOIN site s ON s.id = v.site_id"
                    " JOIN capture c ON c.id = v.capture_id"
                    " JOIN extraction x ON x.content_digest = c.content_digest"
                    " WHERE v.site_id = ?1 AND v.text_digest IS NULL AND x.state = 'no-extractor'"
                    " LIMIT 1",
                    WA_ARGS(wa_int(site_id))) != WEBARC_OK)
        return;
    wa_buf_add(&cause, wa_rows_str(&rows, 0));
    wa_rows_close(&rows);
    wa_store_log(store, WEBARC_LOG_LEVEL_WARNING,
                 "%s; install poppler-utils and catdoc, and retry the extractions",
                 wa_buf_text(&cause));
}
