/* Verifying one WARC file: its records' digests, and their rows. */
#include <inttypes.h>

#include "base/digest.h"
#include "base/task.h"
#include "db/url_key.h"
#include "format/http.h"
#include "format/warc_fields.h"
#include "store/stored.h"
#include "store/verify.h"

typedef struct record {
    wa_warc_reader warc;
    int64_t start, length;
    bool has_payload;
    int status; /* 0 if it has no HTTP head */
    int64_t payload_size;
} record;

static void record_close(record *r)
{
    wa_warc_close(&r->warc);
}

static wa_str field(const record *r, const char *name)
{
    return wa_warc_field(&r->warc, name);
}

static webarc_status check_digest(const record *r, const char *name, wa_hashing_reader *bytes)
{
    wa_digest stated, found;
    WA_TRY(wa_hashing_reader_finish(&found, bytes));
    if (!wa_digest_parse(&stated, field(r, name)) || !wa_digest_equal(&stated, &found))
        return wa_fail(WEBARC_ERR_DAMAGED, "the record does not match its %s", name);
    return WEBARC_OK;
}

/* A record may be gigabytes long, so progress and cancelling cannot wait for its end. */
static webarc_status read_with_progress(wa_reader *reader, webarc_task *task)
{
    wa_str chunk;
    webarc_status status;
    while ((status = wa_read(reader, &chunk)) == WEBARC_OK)
        WA_TRY(wa_task_tick(task));
    return wa_end_is_ok(status);
}

static webarc_status read_record(record *r, wa_file_reader *in, webarc_task *task)
{
    WA_TRY(wa_warc_open(&r->warc, &in->reader));
    WA_AUTO(wa_hashing_reader_free) wa_hashing_reader block = wa_hashing_read(&r->warc.reader);
    WA_AUTO(wa_hashing_reader_free) wa_hashing_reader payload = wa_hashing_read(&block.reader);
    bool is_empty = r->warc.remaining == 0;
    r->has_payload = wa_str_is(field(r, "WARC-Type"), "response") ||
                     wa_str_is(field(r, "WARC-Type"), "resource");
    if (!is_empty && wa_str_ends(field(r, "Content-Type"), WA_STR("msgtype=response"))) {
        WA_BUF(head);
        WA_TRY(wa_headers_read(&head, &block.reader));
        r->status = wa_http_status(wa_buf_str(&head));
    }
    WA_TRY(read_with_progress(&payload.reader, task));
    r->payload_size = payload.size;
    r->length = wa_file_reader_tell(in) - r->start;
    if (r->has_payload)
        WA_TRY(check_digest(r, "WARC-Payload-Digest", &payload));
    return is_empty ? WEBARC_OK : check_digest(r, "WARC-Block-Digest", &block);
}

/* Gives the capture's id, its payload's id, and the name of what differs from the record if any. */
static const char rows_sql[] =
    "SELECT c.id, p.id, CASE"
    " WHEN (c.file_id, c.start, c.length) <> (?2, ?3, ?4) THEN 'place'"
    " WHEN c.url <> ?5 THEN 'URL'"
    " WHEN c.time <> ?6 THEN 'time'"
    " WHEN c.digest <> ?7 OR (c.digest IS NULL AND p.id IS NOT NULL) THEN 'digest'"
    " WHEN coalesce(c.status, 0) <> ?8 THEN 'status'"
    " WHEN coalesce(c.truncated, '') <> coalesce(?9, '') THEN 'truncation'"
    " WHEN c.payload_id IS NULL AND c.good = 0 AND c.storage <> 'stored'" /* erased or pruned */
    "  AND CAST(?11 AS BIGINT) IS NULL THEN NULL"
    " WHEN p.id IS NULL OR (p.warc_id, p.digest, p.size) <> (?10, ?7, c.size) THEN 'payload'"
    " WHEN (c.storage = 'stored') <> (CAST(?11 AS BIGINT) IS NOT NULL) THEN 'storage'"
    " WHEN ?11 IS NOT NULL AND (p.file_id, p.start, p.length, p.size, p.time, p.url)"
    "  <> (?2, ?3, ?4, ?11, ?6, coalesce(c.long_url, c.url)) THEN 'payload'"
    " END FROM capture c LEFT JOIN payload p ON p.id = c.payload_id WHERE c.warc_id = ?1";

static webarc_status check_rows(wa_verifier *verifier, const wa_file_row *file, const record *r)
{
    wa_str id = field(r, "WARC-Record-ID");
    wa_digest digest = {0};
    wa_url_key key;
    wa_digest_parse(&digest, field(r, "WARC-Payload-Digest"));
    WA_TRY(wa_url_key_make(&key, field(r, "WARC-Target-URI")));
    WA_ROWS(rows);
    webarc_status status = wa_db_query(
        &rows, verifier->store->db, rows_sql,
        WA_ARGS(wa_span(id), wa_int(file->id), wa_int(r->start), wa_int(r->length), key.url,
                wa_int(wa_warc_time(&r->warc, "WARC-Date")), wa_blob(wa_digest_str(&digest)),
                wa_positive(r->status), wa_span(field(r, "WARC-Truncated")),
                wa_span(r->has_payload ? id : field(r, "WARC-Refers-To")),
                r->has_payload ? wa_int(r->payload_size) : wa_null()));
    WA_TRY(status == WEBARC_END ? wa_fail(WEBARC_ERR_DAMAGED, "the record has no row") : status);
    if (wa_rows_str(&rows, 2).data)
        return wa_fail(WEBARC_ERR_DAMAGED, "the record and its row differ in their %s",
                       wa_rows_str(&rows, 2).data);
    if (r->has_payload)
        WA_TRY(wa_bits_add(&verifier->sound_payloads, wa_rows_int(&rows, 1)));
    return wa_bits_add(&verifier->sound_captures, wa_rows_int(&rows, 0));
}

/* Reports a fault of the store, and passes on any other failure. */
static webarc_status report(wa_verifier *verifier, const wa_file_row *file, int64_t offset,
                            webarc_status status)
{
    if (status != WEBARC_ERR_DAMAGED && status != WEBARC_ERR_IO)
        return status;
    wa_verifier_report(verifier, file->path.data, offset, NULL);
    return WEBARC_OK;
}

static bool starts_record(const wa_file_reader *whole, int64_t offset)
{
    WA_AUTO(wa_file_reader_free) wa_file_reader in = wa_file_read(whole->file, offset, whole->end);
    WA_AUTO(wa_warc_close) wa_warc_reader warc = {0};
    return wa_warc_open(&warc, &in.reader) == WEBARC_OK;
}

/* Moves on to the first record after `damaged`, or to the end. */
static webarc_status skip_damage(wa_file_reader *in, int64_t damaged, webarc_task *task)
{
    wa_unread(&in->reader, (wa_str){0});
    in->offset = damaged + 1;
    wa_str chunk;
    while (wa_read(&in->reader, &chunk) == WEBARC_OK) {
        WA_TRY(wa_task_tick(task));
        while ((chunk = wa_str_from(chunk, wa_str_find(chunk, 0x1F))).len > 0) {
            bool may_be_gzip = chunk.len == 1 || (unsigned char)chunk.data[1] == 0x8B;
            if (may_be_gzip && starts_record(in, in->offset - (int64_t)chunk.len)) {
                wa_unread(&in->reader, chunk);
                return WEBARC_OK;
            }
            chunk = wa_str_from(chunk, 1);
        }
    }
    in->offset = in->end;
    return WEBARC_OK;
}

static webarc_status check_record(wa_verifier *verifier, const wa_file_row *file,
                                  wa_file_reader *in)
{
    WA_AUTO(record_close) record r = {.start = wa_file_reader_tell(in)};
    webarc_status status = read_record(&r, in, verifier->task);
    if (status != WEBARC_OK) {
        WA_TRY(report(verifier, file, r.start, status));
        return skip_damage(in, r.start, verifier->task);
    }
    wa_task_add(verifier->task, WEBARC_FIGURE_DONE, 1);
    wa_task_add(verifier->task, WEBARC_FIGURE_BYTES, r.length);
    if (r.has_payload || wa_str_is(field(&r, "WARC-Type"), "revisit"))
        WA_TRY(report(verifier, file, r.start, check_rows(verifier, file, &r)));
    return wa_task_tick(verifier->task);
}

/* WEBARC_END for one of the store's own files. */
static webarc_status load_digest(wa_digest *out, wa_db *db, int64_t file_id)
{
    WA_ROWS(rows);
    WA_TRY(
        wa_db_query(&rows, db, "SELECT digest FROM file WHERE id = ?1", WA_ARGS(wa_int(file_id))));
    return wa_rows_digest(out, &rows, 0) ? WEBARC_OK : WEBARC_END;
}

webarc_status wa_verify_file(wa_verifier *verifier, const wa_file_row *file)
{
    WA_FILE(warc);
    int64_t size = 0;
    webarc_status status = wa_warc_file_open(&warc, verifier->store->path, file->path.data);
    if (status != WEBARC_OK || (status = wa_file_size(&size, &warc)) != WEBARC_OK)
        return report(verifier, file, WEBARC_NONE, status);
    if (size < file->length || (size > file->length && file->closed)) {
        wa_message_set("the file has %" PRId64 " bytes, and should have %" PRId64, size,
                       file->length);
        wa_verifier_report(verifier, file->path.data, WEBARC_NONE, NULL);
    }
    wa_digest digest;
    if ((status = load_digest(&digest, verifier->store->db, file->id)) == WEBARC_OK)
        return report(verifier, file, WEBARC_NONE,
                      wa_verify_imported(verifier, file, &warc, &digest));
    WA_TRY(wa_end_is_ok(status));
    WA_AUTO(wa_file_reader_free)
    wa_file_reader in = wa_file_read(&warc, 0, WA_MIN(size, file->length));
    while (wa_file_reader_tell(&in) < in.end)
        WA_TRY(check_record(verifier, file, &in));
    return WEBARC_OK;
}
