#include "publish/export/source.h"

#include "base/utf8.h"
#include "format/warc_fields.h"

enum {
    LONGEST_LABEL = 2000
};

/* An export writes these itself, or they speak of records that it may not have. */
static bool is_rewritten(wa_str name)
{
    static const char *const prefixes[] = {
        "Content-",         "WARC-Type",      "WARC-Record-ID",     "WARC-Date",
        "WARC-Target-URI",  "WARC-Profile",   "WARC-Concurrent-To", "WARC-Refers-To",
        "WARC-Warcinfo-ID", "WARC-Truncated", "WARC-Block-Digest",  "WARC-Payload-Digest",
        "WARC-IP-Address",  "WARC-Segment-"};
    for (size_t i = 0; i < WA_COUNT(prefixes); i++)
        if (wa_str_starts_nocase(name, wa_str_of(prefixes[i])))
            return true;
    return false;
}

/* A revisit that has not found its original here may find it in another archive. */
static bool leads_to_original(wa_str name, const webarc_capture *capture)
{
    return wa_str_starts_nocase(name, WA_STR("WARC-Refers-To")) ||
           (!capture->digest && wa_str_is_nocase(name, "WARC-Payload-Digest"));
}

static webarc_status keep_fields(wa_record_source *source, const wa_stored *own,
                                 const webarc_capture *capture)
{
    for (wa_headers fields = wa_headers_of(wa_buf_str(&own->record.header));
         wa_headers_next(&fields, NULL);) {
        bool is_kept = !is_rewritten(fields.name) ||
                       (!source->has_payload && leads_to_original(fields.name, capture));
        if (is_kept && wa_str_find(fields.value, '\n') == fields.value.len)
            wa_buf_printf(&source->more_fields, "%.*s: %.*s\r\n", WA_STR_ARG(fields.name),
                          WA_STR_ARG(fields.value));
    }
    return wa_buf_status(&source->more_fields);
}

static webarc_status keep_head(wa_record_source *source, wa_stored *stored)
{
    wa_str type = wa_warc_field(&stored->record, "Content-Type");
    wa_buf_clear(&source->head);
    wa_buf_clear(&source->media_type);
    WA_TRY(wa_warc_read_head(&source->head, &stored->record));
    if (source->head.len == 0 && !wa_str_starts_nocase(type, WA_STR("application/http")))
        wa_utf8_add_line(&source->media_type, type, WA_HEADERS_MAX_SIZE);
    return wa_buf_status(&source->media_type);
}

static wa_place place_at(const wa_rows *rows, int column)
{
    return (wa_place){wa_rows_str(rows, column).data, wa_rows_int(rows, column + 1),
                      wa_rows_int(rows, column + 2)};
}

/* A revisit without a head of its own has that of its original. */
static webarc_status read_records(wa_record_source *source, const char *root, const wa_place *place,
                                  const wa_place *original, const webarc_capture *capture)
{
    WA_AUTO(wa_stored_close) wa_stored stored = {0};
    WA_TRY(wa_stored_open_block(&stored, root, place));
    WA_TRY(keep_fields(source, &stored, capture));
    WA_TRY(keep_head(source, &stored));
    bool borrows = capture->storage == WEBARC_STORAGE_NOT_MODIFIED ||
                   (capture->storage == WEBARC_STORAGE_DUPLICATE && source->head.len == 0);
    if (!borrows || !source->has_payload)
        return WEBARC_OK;
    wa_stored_close(&stored);
    WA_TRY(wa_stored_open_block(&stored, root, original));
    return keep_head(source, &stored);
}

static void add_field(wa_buf *fields, const char *name, wa_str value)
{
    wa_buf_printf(fields, "%s: ", name);
    wa_utf8_add_line(fields, value, fields->len + LONGEST_LABEL);
    wa_buf_add_text(fields, "\r\n");
}

/* It goes as a resource even if a harvested record holds its bytes. */
static webarc_status describe_deposit(wa_record_source *source, webarc_store *store,
                                      const wa_row *capture)
{
    WA_ROWS(rows);
    wa_buf_clear(&source->head);
    wa_buf_clear(&source->media_type);
    wa_buf_add(&source->media_type, wa_str_of(capture->as.capture.media_type));
    WA_TRY(wa_db_query(
        &rows, store->db,
        "SELECT v.file_name, CASE WHEN v.is_titled = 1 THEN v.title END, v.depositor FROM capture c"
        " JOIN snapshot n ON n.id = c.snapshot_id"
        " LEFT JOIN document_file f ON f.digest = c.content_digest AND f.site_id = n.site_id"
        " LEFT JOIN document_version v ON v.id = f.version_id WHERE c.id = ?1",
        WA_ARGS(wa_int(capture->id))));
    add_field(&source->more_fields, WA_DEPOSIT_FIELD, wa_rows_str(&rows, 0));
    if (wa_rows_str(&rows, 1).len > 0)
        add_field(&source->more_fields, WA_DEPOSIT_TITLE_FIELD, wa_rows_str(&rows, 1));
    if (wa_actor_is_staff(&store->actor))
        add_field(&source->more_fields, WA_DEPOSITOR_FIELD, wa_rows_str(&rows, 2));
    return source->media_type.failed ? wa_no_memory() : wa_buf_status(&source->more_fields);
}

webarc_status wa_record_source_read(wa_record_source *source, webarc_store *store,
                                    const wa_row *capture)
{
    WA_ROWS(rows);
    WA_TRY(wa_db_query(&rows, store->db,
                       "SELECT f.path, c.start, c.length, g.path, p.start, p.length, f.length"
                       " FROM capture c LEFT JOIN file f ON f.id = c.file_id"
                       " LEFT JOIN payload p ON p.id = c.payload_id"
                       " LEFT JOIN file g ON g.id = p.file_id WHERE c.id = ?1",
                       WA_ARGS(wa_int(capture->id))));
    wa_place own = place_at(&rows, 0), original = place_at(&rows, 3);
    int64_t end = own.start + own.length;
    wa_buf_add_text(&source->path, own.path);
    WA_TRY(wa_buf_status(&source->path));
    source->has_payload = original.path != NULL;
    source->after = (wa_place){source->path.data, end, wa_rows_int(&rows, 6) - end};
    webarc_status status =
        own.path ? read_records(source, store->path, &own, &original, &capture->as.capture)
                 : wa_fail(WEBARC_ERR_DAMAGED, "its record is not in the store");
    WA_TRY(wa_context(status, "%s", capture->as.capture.url));
    wa_rows_close(&rows);
    if (!wa_actor_is_staff(&store->actor))
        wa_buf_clear(&source->more_fields);
    bool is_deposit = capture->as.capture.snapshot == WEBARC_NONE;
    return is_deposit && source->has_payload ? describe_deposit(source, store, capture) : WEBARC_OK;
}

void wa_record_source_free(wa_record_source *source)
{
    wa_buf_free(&source->head);
    wa_buf_free(&source->media_type);
    wa_buf_free(&source->more_fields);
    wa_buf_free(&source->path);
}

webarc_status wa_record_source_open_request(wa_stored *request, const wa_record_source *source,
                                            const webarc_store *store, const wa_row *capture)
{
    if (source->after.length <= 0)
        return WEBARC_END;
    webarc_status status = wa_stored_open_block(request, store->path, &source->after);
    WA_TRY(status == WEBARC_ERR_DAMAGED ? WEBARC_END : status);
    const wa_warc_reader *record = &request->record;
    bool is_it = wa_warc_is(record, "request") &&
                 wa_str_is(wa_warc_field(record, "WARC-Concurrent-To"), capture->as.capture.id) &&
                 wa_warc_field(record, "WARC-Record-ID").len > 0;
    return is_it ? WEBARC_OK : WEBARC_END;
}
