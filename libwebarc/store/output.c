#include "store/output.h"

#include <inttypes.h>
#include <unistd.h>

#include "base/clock.h"
#include "format/warc_write.h"
#include "store/settings.h"
#include "store/snapshot.h"

static webarc_status open_log(wa_file *log, const webarc_store *store, const wa_lease *lease)
{
    WA_BUF(path);
    WA_TRY(wa_store_path(&path, store->path, lease->folder, WA_LOG_NAME));
    WA_TRY(wa_file_open(log, path.data, WA_FILE_APPEND));
    return wa_path_sync_parent(path.data);
}

webarc_status wa_output_open(wa_output *output)
{
    WA_TRY(open_log(&output->log, output->store, output->lease));
    return wa_file_size(&output->log_length, &output->log);
}

void wa_output_close(wa_output *output)
{
    /* Sealing would do it, but one who has taken the lease over may have sealed before it was made.
     */
    if (wa_file_is_open(&output->warc) && !output->warc_may_be_committed &&
        !wa_lock_is_held(&output->lease->lock))
        unlink(output->warc.path);
    wa_file_close(&output->warc);
    wa_file_close(&output->log);
    wa_buf_free(&output->log_lines);
}

static void add_info_fields(wa_buf *fields, const wa_output *output)
{
    static const struct {
        const char *name;
        wa_setting setting;
    } from_settings[] = {{"isPartOf", WA_SET_NAME},
                         {"robots", WA_SET_ROBOTS},
                         {"http-header-user-agent", WA_SET_USER_AGENT},
                         {"http-header-from", WA_SET_FROM}};
    wa_buf_printf(fields, "description: snapshot %" PRId64 "\r\n", output->lease->number);
    for (size_t i = 0; i < WA_COUNT(from_settings); i++) {
        const char *value = wa_settings_text(output->settings, from_settings[i].setting);
        if (value)
            wa_buf_printf(fields, "%s: %s\r\n", from_settings[i].name, value);
    }
}

static webarc_status write_records(wa_output *output, const wa_spool *records)
{
    output->warc_needs_sync = true;
    output->warc_length += records->size;
    return wa_spool_copy(records, &output->warc);
}

static webarc_status write_info(wa_output *output, wa_gzip *gzip, const char *name, webarc_time now)
{
    WA_BUF(fields);
    WA_AUTO(wa_spool_clear) wa_spool record = {.memory_limit = SIZE_MAX};
    add_info_fields(&fields, output);
    WA_TRY(wa_buf_status(&fields));
    WA_TRY(wa_warc_write_info(
        &record, gzip,
        (wa_warc_record){.name.time = now, .filename = name, .head = wa_buf_str(&fields)}));
    return write_records(output, &record);
}

/* The row comes before the file, so that no crash leaves a file that sealing does not know of. */
static webarc_status add_file_row(wa_output *output, const char *name)
{
    wa_db *db = output->store->db;
    const wa_lease *lease = output->lease;
    WA_TRANSACTION(transaction);
    WA_TRY(wa_lease_transaction(&transaction, db, lease));
    WA_TRY(
        wa_db_int(&output->file_id, db,
                  "INSERT INTO file (snapshot_id, path) VALUES (?1, ?2 || '/' || ?3) RETURNING id",
                  WA_ARGS(wa_int(lease->snapshot_id), wa_text(lease->folder), wa_text(name))));
    return wa_transaction_commit(&transaction);
}

/* The name has the site's folder in it, so it stays unique when files are copied together. */
static webarc_status begin_file(wa_output *output, wa_gzip *gzip)
{
    const wa_lease *lease = output->lease;
    webarc_time now = wa_now();
    WA_BUF(name);
    WA_BUF(path);
    wa_buf_printf(&name, "%s-%s-%" PRId64 "-%05d.warc.gz", wa_time_digits(now).text,
                  basename(lease->site_folder), lease->epoch, ++output->files_begun);
    WA_TRY(wa_buf_status(&name));
    WA_TRY(add_file_row(output, name.data));
    wa_buf_printf(&path, "%s/%s/%s" WA_OPEN_SUFFIX, output->store->path, lease->folder, name.data);
    WA_TRY(wa_buf_status(&path));
    WA_TRY(wa_file_open(&output->warc, path.data, WA_FILE_NEW));
    WA_TRY(wa_path_sync_parent(path.data));
    return write_info(output, gzip, name.data, now);
}

webarc_status wa_output_append(int64_t *start, int64_t *added, wa_output *output, wa_gzip *gzip,
                               const wa_spool *records)
{
    int64_t before = output->warc_length;
    if (!wa_file_is_open(&output->warc))
        WA_TRY(begin_file(output, gzip));
    *start = output->warc_length;
    WA_TRY(write_records(output, records));
    *added += output->warc_length - before;
    return WEBARC_OK;
}

webarc_status wa_output_sync(wa_output *output)
{
    if (output->warc_needs_sync)
        WA_TRY(wa_file_sync(&output->warc));
    output->warc_needs_sync = false;
    return WEBARC_OK;
}

webarc_status wa_output_commit(wa_output *output)
{
    if (!wa_file_is_open(&output->warc))
        return WEBARC_OK;
    output->warc_may_be_committed = true;
    return wa_db_post(output->store->db, "UPDATE file SET length = ?2 WHERE id = ?1",
                      WA_ARGS(wa_int(output->file_id), wa_int(output->warc_length)));
}

webarc_status wa_output_commit_log(wa_output *output)
{
    wa_buf *lines = &output->log_lines;
    WA_TRY(wa_buf_status(lines));
    if (lines->len == 0)
        return WEBARC_OK;
    WA_TRY(wa_file_write(&output->log, wa_buf_str(lines)));
    WA_TRY(wa_file_sync(&output->log));
    output->log_length += (int64_t)lines->len;
    wa_buf_free(lines);
    return wa_db_post(output->store->db, "UPDATE snapshot SET log_length = ?2 WHERE id = ?1",
                      WA_ARGS(wa_int(output->lease->snapshot_id), wa_int(output->log_length)));
}

bool wa_output_is_full(const wa_output *output)
{
    return output->warc_length >= wa_settings_number(output->settings, WA_SET_WARC_SIZE, 0);
}

static webarc_status close_on_disk(const char *path, int64_t length)
{
    WA_BUF(open_path);
    WA_FILE(file);
    wa_buf_printf(&open_path, "%s" WA_OPEN_SUFFIX, path);
    WA_TRY(wa_buf_status(&open_path));
    if (length == 0)
        WA_TRY(wa_path_remove(open_path.data));
    /* Whoever renamed it may have died before syncing that. */
    if (!wa_path_exists(open_path.data))
        return wa_path_sync_parent(path);
    WA_TRY(wa_file_open(&file, open_path.data, WA_FILE_CHANGE));
    WA_TRY(wa_file_cut(&file, length));
    return wa_path_rename(open_path.data, path);
}

/* WEBARC_END if the snapshot has no open file. The transaction keeps a lease that has been taken
 * over from touching its successor's file. */
static webarc_status close_one_file(webarc_store *store, const wa_lease *lease)
{
    WA_TRANSACTION(transaction);
    WA_ROWS(rows);
    WA_BUF(path);
    WA_TRY(wa_lease_transaction(&transaction, store->db, lease));
    WA_TRY(wa_db_query(&rows, store->db,
                       "SELECT id, length, path FROM file WHERE snapshot_id = ?1 AND closed = 0",
                       WA_ARGS(wa_int(lease->snapshot_id))));
    int64_t id = wa_rows_int(&rows, 0), length = wa_rows_int(&rows, 1);
    WA_TRY(wa_store_path(&path, store->path, wa_rows_str(&rows, 2).data, NULL));
    wa_rows_close(&rows);
    WA_TRY(close_on_disk(path.data, length));
    WA_TRY(wa_db_run(store->db,
                     length > 0 ? "UPDATE file SET closed = 1 WHERE id = ?1"
                                : "DELETE FROM file WHERE id = ?1",
                     WA_ARGS(wa_int(id))));
    return wa_transaction_commit(&transaction);
}

webarc_status wa_output_rotate(wa_output *output)
{
    wa_file_close(&output->warc);
    output->warc_length = 0;
    output->warc_may_be_committed = false;
    return wa_end_is_ok(close_one_file(output->store, output->lease));
}

static webarc_status committed_log_length(int64_t *out, wa_db *db, const wa_lease *lease)
{
    WA_TRANSACTION(transaction);
    WA_TRY(wa_lease_transaction(&transaction, db, lease));
    return wa_db_int(out, db, "SELECT log_length FROM snapshot WHERE id = ?1",
                     WA_ARGS(wa_int(lease->snapshot_id)));
}

webarc_status wa_output_seal(webarc_store *store, const wa_lease *lease)
{
    webarc_status status;
    do
        status = close_one_file(store, lease);
    while (status == WEBARC_OK);
    WA_TRY(wa_end_is_ok(status));

    WA_BUF(folder);
    WA_TRY(wa_store_path(&folder, store->path, lease->folder, NULL));
    WA_TRY(wa_path_remove_temporary(folder.data));

    /* The log is opened first: whoever takes the lease over after the check renews it. */
    WA_FILE(log);
    int64_t length;
    WA_TRY(open_log(&log, store, lease));
    WA_TRY(committed_log_length(&length, store->db, lease));
    return wa_file_cut(&log, length);
}
