#include "publish/key_walk.h"

#include "store/capture.h"

#define BATCH_ROWS 500

/* Where the next batch starts. */
typedef struct position {
    wa_buf key, id;
    int64_t rank;
} position;

static void position_free(position *self)
{
    wa_buf_free(&self->key);
    wa_buf_free(&self->id);
}

/* Without an order of closeness, the distance is that from time 0. */
static webarc_time pivot_of(const wa_key_walk *walk)
{
    return walk->order == WA_KEY_CLOSEST ? walk->closest : 0;
}

static webarc_status move_to(position *self, const wa_key_walk *walk, const webarc_capture *capture)
{
    wa_buf_clear(&self->key);
    wa_buf_clear(&self->id);
    self->rank = llabs(capture->time - pivot_of(walk));
    wa_buf_add_text(&self->id, capture->id);
    WA_TRY(wa_capture_add_key(&self->key, wa_str_of(capture->url)));
    return wa_buf_status(&self->id);
}

static webarc_status write_query(wa_buf *sql, const wa_key_walk *walk, const webarc_store *store,
                                 bool resumes)
{
    const wa_kind *kind = wa_kind_of(WEBARC_KIND_CAPTURE);
    bool descends = walk->order == WA_KEY_DESCENDING;
    wa_buf_add_text(sql, "SELECT ");
    wa_row_add_columns(sql, kind, store);
    wa_buf_add_text(sql, ", " WA_STAMP_COLUMNS);
    wa_row_add_source(sql, kind, store);
    wa_buf_add_text(sql, " AND c.urlkey >= ?1 AND c.urlkey < ?2 AND c.time BETWEEN ?3 AND ?4"
                         " AND coalesce(n.site_id = ?5, TRUE) AND c.payload_id + 0 IS NOT NULL");
    if (resumes)
        wa_buf_printf(sql, " AND (c.urlkey, abs(c.time - ?6), c.warc_id) %s (?7, ?8, ?9)",
                      descends ? "<" : ">");
    wa_buf_printf(sql, " ORDER BY c.urlkey%1$s, abs(c.time - ?6)%1$s, c.warc_id%1$s",
                  descends ? " DESC" : "");
    wa_buf_add_text(sql, " LIMIT " WA_SPELL(BATCH_ROWS));
    return wa_buf_status(sql);
}

/* Narrows the keys to those from the position on, so that no batch passes earlier rows again. */
static webarc_status ask(wa_rows *rows, const wa_key_walk *walk, webarc_store *store,
                         const position *at)
{
    WA_BUF(sql);
    WA_BUF(before);
    bool resumes = at->id.len > 0, descends = walk->order == WA_KEY_DESCENDING;
    WA_TRY(write_query(&sql, walk, store, resumes));
    wa_buf_printf(&before, "%s" WA_AFTER_KEY, wa_buf_text(&at->key));
    WA_TRY(wa_buf_status(&before));
    return wa_db_query(rows, store->db, sql.data,
                       WA_ARGS(wa_span(resumes && !descends ? wa_buf_str(&at->key) : walk->from),
                               wa_span(resumes && descends ? wa_buf_str(&before) : walk->before),
                               wa_int(walk->period.first), wa_int(walk->period.last),
                               wa_positive(walk->site_id), wa_int(pivot_of(walk)),
                               resumes ? wa_text(at->key.data) : (wa_value){WA_VALUE_END},
                               wa_int(at->rank), wa_text(at->id.data)));
}

/* WEBARC_END after the last. */
static webarc_status visit_batch(const wa_key_walk *walk, webarc_store *store, position *at)
{
    WA_ROW(row);
    WA_ROWS(rows);
    WA_TRY(wa_row_new(&row, WEBARC_KIND_CAPTURE));
    for (int i = 0; i < BATCH_ROWS; i++) {
        WA_TRY(i == 0 ? ask(&rows, walk, store, at) : wa_rows_next(&rows));
        WA_TRY(wa_row_read(row, &rows));
        wa_time_text stamp = wa_stamp_read(&rows, (int)row->kind->column_count + 1);
        WA_TRY(walk->visit(walk->context, &row->as.capture, stamp.text));
    }
    return move_to(at, walk, &row->as.capture);
}

webarc_status wa_key_walk_run(const wa_key_walk *walk, webarc_store *store)
{
    WA_AUTO(position_free) position at = {0};
    if (walk->after)
        WA_TRY(move_to(&at, walk, walk->after));
    webarc_status status;
    while ((status = visit_batch(walk, store, &at)) == WEBARC_OK)
        continue;
    return wa_end_is_ok(status);
}
