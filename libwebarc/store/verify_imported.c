/* Verifying a file that another tool wrote. Its digest says whether it is as it came, with whatever
 * damage it had then. Its records are held against their rows. */
#include "base/digest.h"
#include "base/task.h"
#include "db/url_key.h"
#include "format/http.h"
#include "format/warc_fields.h"
#include "format/warc_walk.h"
#include "store/stored.h"
#include "store/verify.h"

/* A record may have no row, as when another file had brought it before. */
static const char rows_sql[] =
    "SELECT c.id, CASE WHEN c.storage = 'stored' THEN p.id END"
    " FROM capture c LEFT JOIN payload p ON p.id = c.payload_id"
    " WHERE c.url = ?1 AND c.time = ?2 AND (c.file_id + 0, c.start, c.length) = (?3, ?4, ?5)"
    " AND (c.storage NOT IN ('stored', 'duplicate') OR coalesce(c.status, 0) = ?6)"
    " AND (c.storage <> 'stored' OR (c.digest, c.size) = (?7, ?8)"
    "  AND (p.file_id, p.start, p.length) = (?3, ?4, ?5))"
    " AND (p.id IS NULL OR (p.digest, p.size) = (c.digest, c.size))";

static webarc_status mark_rows(wa_verifier *verifier, const wa_value *facts)
{
    WA_ROWS(rows);
    WA_TRY(wa_db_query(&rows, verifier->store->db, rows_sql, facts));
    if (wa_rows_int(&rows, 1))
        WA_TRY(wa_bits_add(&verifier->sound_payloads, wa_rows_int(&rows, 1)));
    return wa_bits_add(&verifier->sound_captures, wa_rows_int(&rows, 0));
}

static webarc_status read_target(wa_url *out, const wa_warc_reader *record)
{
    wa_str urn = wa_warc_deposit_urn(record);
    if (urn.len == 0)
        return wa_warc_url(out, record, "WARC-Target-URI");
    wa_buf_add(&out->href, urn);
    return wa_buf_status(&out->href);
}

static webarc_status check_record(wa_verifier *verifier, int64_t file_id, wa_warc_walk *walk)
{
    wa_warc_reader *record = &walk->record;
    WA_URL(url);
    WA_BUF(head);
    wa_url_key key;
    wa_digest digest;
    int64_t size;
    webarc_status status = wa_warc_is_capture(record) ? read_target(&url, record) : WEBARC_END;
    if (status != WEBARC_OK)
        return status == WEBARC_END ? wa_warc_walk_finish(walk) : status;
    WA_TRY(wa_record_add_head(&head, record));
    WA_TRY(wa_digest_of_stream(&digest, &size, &record->reader, verifier->task));
    WA_TRY(wa_warc_walk_finish(walk));
    WA_TRY(wa_url_key_make(&key, wa_buf_str(&url.href)));
    return wa_end_is_ok(
        mark_rows(verifier, WA_ARGS(key.url, wa_int(wa_warc_time(record, "WARC-Date")),
                                    wa_int(file_id), wa_int(walk->start), wa_int(walk->length),
                                    wa_int(wa_http_status(wa_buf_str(&head))),
                                    wa_blob(wa_digest_str(&digest)), wa_int(size))));
}

static webarc_status check_records(wa_verifier *verifier, const wa_file_row *row,
                                   const wa_file *file, bool is_as_it_came)
{
    WA_AUTO(wa_warc_walk_close) wa_warc_walk walk = {0};
    WA_TRY(wa_warc_walk_open(&walk, file, 0, row->length));
    for (webarc_status status; (status = wa_warc_walk_next(&walk, INT64_MAX)) != WEBARC_END;) {
        if (status == WEBARC_OK)
            status = check_record(verifier, row->id, &walk);
        if (status == WEBARC_ERR_DAMAGED && !is_as_it_came)
            wa_verifier_report(verifier, row->path.data, walk.start, NULL);
        WA_TRY(wa_warc_walk_pass_damage(&walk, status));
        wa_task_add(verifier->task, WEBARC_FIGURE_DONE, 1);
        WA_TRY(wa_task_tick(verifier->task));
    }
    return WEBARC_OK;
}

webarc_status wa_verify_imported(wa_verifier *verifier, const wa_file_row *row, const wa_file *file,
                                 const wa_digest *digest)
{
    WA_AUTO(wa_file_reader_free) wa_file_reader in = wa_file_read(file, 0, row->length);
    wa_digest found;
    int64_t size;
    WA_TRY(wa_digest_of_stream(&found, &size, &in.reader, verifier->task));
    wa_task_add(verifier->task, WEBARC_FIGURE_BYTES, size);
    bool is_as_it_came = wa_digest_equal(&found, digest);
    if (!is_as_it_came && size == row->length) {
        wa_message_set("the file is not as it was imported");
        wa_verifier_report(verifier, row->path.data, WEBARC_NONE, NULL);
    }
    return wa_file_is_original(row->path.data) ? WEBARC_OK
                                               : check_records(verifier, row, file, is_as_it_came);
}
