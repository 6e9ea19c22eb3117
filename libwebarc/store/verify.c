/* Verifying goes through every file, which marks the rows that agree with a sound record, and then
 * through the rows, to name each capture that is left unmarked. */
#include "store/verify.h"

#include <inttypes.h>

#include "base/file.h"
#include "base/json.h"
#include "base/task.h"
#include "store/snapshot.h"

void wa_verifier_free(wa_verifier *verifier)
{
    wa_bits_free(&verifier->sound_captures);
    wa_bits_free(&verifier->sound_payloads);
}

static void report(wa_verifier *verifier, webarc_problem problem)
{
    /* The callback may call the library, and so change the thread's message. */
    wa_failure copy = wa_failure_saved();
    problem.message = copy.message;
    verifier->problems++;
    wa_task_add(verifier->task, WEBARC_FIGURE_FAILED, 1);
    if (verifier->on_problem)
        verifier->on_problem(&problem, verifier->context);
}

void wa_verifier_report(wa_verifier *verifier, const char *file, int64_t offset, const char *url)
{
    report(verifier, (webarc_problem){file, offset, url});
}

static webarc_status next_file(wa_file_row *file, wa_db *db)
{
    WA_ROWS(rows);
    WA_TRY(wa_db_query(&rows, db,
                       "SELECT id, length, closed, path FROM file WHERE id > ?1 AND length > 0"
                       " ORDER BY id LIMIT 1",
                       WA_ARGS(wa_int(file->id))));
    file->id = wa_rows_int(&rows, 0);
    file->length = wa_rows_int(&rows, 1);
    file->closed = wa_rows_int(&rows, 2) != 0;
    wa_buf_clear(&file->path);
    wa_buf_add(&file->path, wa_rows_str(&rows, 3));
    return wa_buf_status(&file->path);
}

static webarc_status check_files(wa_verifier *verifier, wa_slice *slice)
{
    wa_file_row file = {slice->after};
    int64_t left, bytes = 0;
    webarc_status status = wa_db_int(&left, verifier->store->db,
                                     "SELECT count(*) FROM file WHERE length > 0 AND id > ?1",
                                     WA_ARGS(wa_int(slice->after)));
    while (status == WEBARC_OK && (status = next_file(&file, verifier->store->db)) == WEBARC_OK &&
           bytes < slice->bytes) {
        wa_task_set(verifier->task, WEBARC_FIGURE_WAITING, WA_MAX(left, 1));
        status = wa_verify_file(verifier, &file);
        left--;
        bytes += file.length;
        slice->last = file.id;
    }
    wa_task_set(verifier->task, WEBARC_FIGURE_WAITING, 0);
    wa_buf_free(&file.path);
    slice->is_last = status == WEBARC_END;
    return wa_end_is_ok(status);
}

/* Has the problem name the record that holds the capture's bytes, if a row tells which. */
static webarc_status blame_payload(webarc_problem *problem, wa_buf *file, wa_db *db, int64_t id)
{
    WA_ROWS(rows);
    WA_TRY(wa_db_query(&rows, db,
                       "SELECT f.path, p.start FROM capture c JOIN payload p ON p.id = c.payload_id"
                       " JOIN file f ON f.id = p.file_id WHERE c.id = ?1",
                       WA_ARGS(wa_int(id))));
    wa_buf_add(file, wa_rows_str(&rows, 0));
    problem->file = file->data;
    problem->offset = wa_rows_int(&rows, 1);
    return wa_buf_status(file);
}

static webarc_status report_capture(wa_verifier *verifier, int64_t id, bool record_is_sound)
{
    WA_ROW(row);
    WA_BUF(file);
    WA_TRY(wa_row_select(&row, verifier->store, WEBARC_KIND_CAPTURE, "c.id = ?1",
                         WA_ARGS(wa_int(id))));
    const webarc_capture *capture = &row->as.capture;
    webarc_problem problem = {capture->file ? capture->file : WA_DATABASE_NAME, capture->offset,
                              capture->url, .capture = capture->id};
    if (record_is_sound)
        WA_TRY(wa_end_is_ok(blame_payload(&problem, &file, verifier->store->db, id)));
    const char *fault = record_is_sound ? "has its bytes in a record that is damaged or missing"
                                        : "has no sound record that agrees with its row";
    if (capture->snapshot == WEBARC_NONE)
        wa_message_set("this deposit for %s %s", capture->site, fault);
    else
        wa_message_set("this capture in snapshot %" PRId64 " of %s %s", capture->snapshot,
                       capture->site, fault);
    report(verifier, problem);
    return WEBARC_OK;
}

static bool is_within(const wa_slice *slice, int64_t file_id)
{
    return file_id > slice->after && (slice->is_last || file_id <= slice->last);
}

/* Checks some captures after `*id` and moves it on. It stops at one that is unsound, so that no
 * statement is open when that is reported. */
static webarc_status check_some_captures(wa_verifier *verifier, const wa_slice *slice, int64_t *id,
                                         int64_t last)
{
    WA_ROWS(rows);
    webarc_status status =
        wa_db_query(&rows, verifier->store->db,
                    "SELECT id, payload_id, file_id, coalesce((SELECT p.file_id FROM payload p"
                    " WHERE p.id = payload_id), file_id) FROM capture"
                    " WHERE id > ?1 AND id <= ?2 ORDER BY id LIMIT 4096",
                    WA_ARGS(wa_int(*id), wa_int(last)));
    WA_TRY(status);
    for (; status == WEBARC_OK; status = wa_rows_next(&rows)) {
        *id = wa_rows_int(&rows, 0);
        int64_t payload_id = wa_rows_int(&rows, 1);
        bool record_is_sound = !is_within(slice, wa_rows_int(&rows, 2)) ||
                               wa_bits_have(&verifier->sound_captures, *id);
        bool payload_is_sound = !payload_id || !is_within(slice, wa_rows_int(&rows, 3)) ||
                                wa_bits_have(&verifier->sound_payloads, payload_id);
        if (!record_is_sound || !payload_is_sound) {
            wa_rows_close(&rows);
            return wa_end_is_ok(report_capture(verifier, *id, record_is_sound));
        }
    }
    return wa_end_is_ok(status);
}

static webarc_status check_captures(wa_verifier *verifier, const wa_slice *slice, int64_t last)
{
    int64_t id = 0;
    webarc_status status;
    while ((status = check_some_captures(verifier, slice, &id, last)) == WEBARC_OK)
        WA_TRY(wa_task_tick(verifier->task));
    return wa_end_is_ok(status);
}

static webarc_status check_log(wa_verifier *verifier, const char *folder, int64_t length)
{
    WA_BUF(path);
    WA_FILE(file);
    int64_t size = 0;
    WA_TRY(wa_store_path(&path, verifier->store->path, folder, WA_LOG_NAME));
    webarc_status status = wa_file_open(&file, path.data, WA_FILE_READ);
    if (status == WEBARC_OK)
        status = wa_file_size(&size, &file);
    if (status == WEBARC_ERR_MEMORY || size >= length)
        return status == WEBARC_ERR_MEMORY ? status : WEBARC_OK;
    if (status == WEBARC_OK || status == WEBARC_ERR_NOT_FOUND)
        wa_message_set("the file is %s", status == WEBARC_OK ? "cut short" : "missing");
    wa_verifier_report(verifier, path.data + strlen(verifier->store->path) + 1, WEBARC_NONE, NULL);
    return WEBARC_OK;
}

static webarc_status check_description(wa_verifier *verifier, const char *folder)
{
    WA_BUF(path);
    WA_JSON(description) = NULL;
    WA_TRY(wa_store_path(&path, verifier->store->path, folder, WA_DESCRIPTION_NAME));
    webarc_status status = wa_json_read_file(&description, path.data, WA_LARGEST_DESCRIPTION);
    if (status == WEBARC_OK || status == WEBARC_ERR_MEMORY)
        return status;
    if (status == WEBARC_ERR_NOT_FOUND)
        wa_message_set("the file is missing");
    wa_verifier_report(verifier, path.data + strlen(verifier->store->path) + 1, WEBARC_NONE, NULL);
    return WEBARC_OK;
}

static webarc_status check_next_snapshot(wa_verifier *verifier, int64_t *id)
{
    WA_ROWS(rows);
    WA_TRY(wa_db_query(&rows, verifier->store->db,
                       "SELECT id, folder, log_length,"
                       " number > 0 AND ended IS NOT NULL AND finishing IS NULL,"
                       " captures, (SELECT count(*) FROM capture WHERE snapshot_id = snapshot.id)"
                       " FROM snapshot WHERE id > ?1 ORDER BY id LIMIT 1",
                       WA_ARGS(wa_int(*id))));
    *id = wa_rows_int(&rows, 0);
    WA_AUTO(wa_free_p) char *folder = wa_str_dup(wa_rows_str(&rows, 1));
    int64_t log_length = wa_rows_int(&rows, 2), is_described = wa_rows_int(&rows, 3);
    int64_t counted = wa_rows_int(&rows, 4), found = wa_rows_int(&rows, 5);
    wa_rows_close(&rows);
    if (!folder)
        return wa_no_memory();
    if (counted != found) {
        wa_message_set("the snapshot made %" PRId64 " captures, and %" PRId64 " have rows", counted,
                       found);
        wa_verifier_report(verifier, folder, WEBARC_NONE, NULL);
    }
    WA_TRY(check_log(verifier, folder, log_length));
    return is_described ? check_description(verifier, folder) : WEBARC_OK;
}

static webarc_status check_snapshots(wa_verifier *verifier)
{
    int64_t id = 0;
    webarc_status status;
    while ((status = check_next_snapshot(verifier, &id)) == WEBARC_OK)
        WA_TRY(wa_task_tick(verifier->task));
    return wa_end_is_ok(status);
}

/* On a server, a batch that is still open may hold lower ids than one that is committed. */
static webarc_status await_batches(wa_db *db)
{
    webarc_status status = wa_db_is_read_only(db) ? WEBARC_END : WEBARC_OK;
    for (int64_t site_id = 0; status == WEBARC_OK;)
        status = wa_db_int(&site_id, db,
                           "SELECT site_id FROM snapshot WHERE state = 'running' AND site_id > ?1"
                           " ORDER BY site_id LIMIT 1 FOR UPDATE",
                           WA_ARGS(wa_int(site_id)));
    return wa_end_is_ok(status);
}

static webarc_status check_database(wa_verifier *verifier)
{
    webarc_status status = wa_db_check(verifier->store->db, verifier->task);
    if (status != WEBARC_ERR_DAMAGED)
        return status;
    wa_verifier_report(verifier, WA_DATABASE_NAME, WEBARC_NONE, NULL);
    return WEBARC_OK;
}

webarc_status wa_verify(wa_verifier *verifier, wa_slice *slice)
{
    wa_db *db = verifier->store->db;
    if (slice->after == 0)
        WA_TRY(check_database(verifier));
    /* Captures that a running crawl adds from here on may lie past what is read of their file. */
    int64_t last_capture;
    WA_TRY(wa_db_int(&last_capture, db, "SELECT max(id) FROM capture", NULL));
    WA_TRY(await_batches(db));
    WA_TRY(check_files(verifier, slice));
    /* That pass costs what the whole store does, which a small slice that is sound is spared. */
    if (slice->is_last || verifier->problems > 0)
        WA_TRY(check_captures(verifier, slice, last_capture));
    if (!slice->is_last)
        return WEBARC_OK;
    WA_TRY(check_snapshots(verifier));
    return wa_verify_agreements(verifier);
}
