#include "document/deposit_file.h"

#include "base/clock.h"
#include "base/random.h"
#include "dedup/earlier.h"
#include "format/file_format.h"
#include "format/ftp_head.h"
#include "format/http.h"
#include "store/erasure.h"
#include "store/output.h"

enum {
    MOST_IN_MEMORY = 1024 * 1024
};

typedef struct deposit {
    const wa_docket *docket;
    wa_sighting *sighting;
    wa_uuid_text id;
    wa_capture capture;
    wa_payload payload;
    wa_buf folder, name; /* within the store, and within that */
    wa_buf folder_path;
    wa_spool info, record;
    wa_gzip *gzip;
    wa_arena arena;
} deposit;

static void deposit_free(deposit *d)
{
    wa_buf_free(&d->folder);
    wa_buf_free(&d->name);
    wa_buf_free(&d->folder_path);
    wa_spool_clear(&d->info);
    wa_spool_clear(&d->record);
    wa_gzip_free(d->gzip);
    wa_arena_free(&d->arena);
}

static webarc_status examine(deposit *d, const wa_spool *content)
{
    wa_sighting *s = d->sighting;
    WA_AUTO(wa_file_reader_free) wa_file_reader in = wa_spool_read(content);
    WA_BUF(ending);
    wa_uuid uuid;
    s->time = s->time ? s->time : wa_now();
    s->size = content->size;
    WA_TRY(wa_digest_of_stream(&s->digest, NULL, &in.reader, NULL));
    WA_TRY(wa_file_format_of(&s->format, content));
    WA_TRY(wa_uuid_new(&uuid, s->time));
    d->id = wa_uuid_urn(&uuid);
    wa_buf_printf(&ending, ".%s", s->format);
    d->capture = (wa_capture){.record = {d->id.text, s->captured_as, s->time},
                              .status = WA_HTTP_OK,
                              .media_type = wa_ftp_media_type(wa_buf_str(&ending)),
                              .format = s->format,
                              .has_content_digest = true,
                              .content_digest = s->digest,
                              .storage = WEBARC_STORAGE_STORED,
                              .payload = &d->payload};
    d->payload = (wa_payload){.record = d->capture.record, .digest = s->digest, .size = s->size};
    return wa_buf_status(&ending);
}

static webarc_status check_is_not_erased(const deposit *d)
{
    bool is_erased;
    WA_TRY(wa_is_erased(&is_erased, d->docket->store->path, &d->payload.digest));
    return is_erased ? wa_fail(WEBARC_ERR_DENIED, "this file has been erased from the store")
                     : WEBARC_OK;
}

static webarc_status refer_to_earlier(deposit *d)
{
    webarc_store *store = d->docket->store;
    WA_FORESIGHT(foresight, store->db);
    wa_payload earlier;
    webarc_status status = wa_earlier_payload(&earlier, &d->arena, &foresight, &d->payload.digest);
    if (status == WEBARC_OK && (status = wa_payload_check(&earlier, store->path)) == WEBARC_OK) {
        d->payload = earlier;
        d->capture.storage = WEBARC_STORAGE_DUPLICATE;
    }
    return status == WEBARC_ERR_DAMAGED ? WEBARC_OK : wa_end_is_ok(status);
}

static webarc_status name_file(deposit *d)
{
    WA_ROWS(rows);
    WA_TRY(wa_db_query(&rows, d->docket->store->db, "SELECT folder FROM site WHERE id = ?1",
                       WA_ARGS(wa_int(d->docket->site_id))));
    wa_buf_printf(&d->folder, "%s/deposits", wa_rows_str(&rows, 0).data);
    wa_buf_printf(&d->name, "%s-%s.warc.gz", wa_time_digits(d->sighting->time).text,
                  d->id.text + strlen("urn:uuid:"));
    WA_TRY(wa_buf_status(&d->folder));
    WA_TRY(wa_buf_status(&d->name));
    return wa_store_path(&d->folder_path, d->docket->store->path, d->folder.data, NULL);
}

/* An archivist can tell from it who handed the file in, without the database. */
static webarc_status write_info(deposit *d)
{
    const wa_sighting *s = d->sighting;
    WA_BUF(fields);
    wa_buf_printf(&fields, "description: deposit of %s\r\nisPartOf: %s\r\noperator: %s\r\n",
                  s->file_name ? s->file_name : "a file", d->docket->site->as.site.name,
                  d->docket->depositor);
    WA_TRY(wa_buf_status(&fields));
    return wa_warc_write_info(&d->info, d->gzip,
                              (wa_warc_record){.name.time = s->time,
                                               .filename = d->name.data,
                                               .head = wa_buf_str(&fields)});
}

static webarc_status write_record(deposit *d, const wa_spool *content)
{
    bool has_body = d->capture.storage == WEBARC_STORAGE_STORED;
    WA_TRY(
        wa_warc_write(&d->record, d->gzip,
                      &(wa_warc_record){.type = has_body ? WA_WARC_RESOURCE : WA_WARC_SAME_PAYLOAD,
                                        .name = d->capture.record,
                                        .media_type = d->capture.media_type,
                                        .refers_to = has_body ? NULL : &d->payload.record,
                                        .payload_digest = &d->payload.digest,
                                        .body = has_body ? content : NULL}));
    d->capture.start = d->info.size;
    d->capture.length = d->record.size;
    WA_AUTO(wa_file_reader_free) wa_file_reader in = wa_spool_read(&d->record);
    return has_body ? wa_checksum(&d->payload.checksum, &in.reader) : WEBARC_OK;
}

/* All deposits of a site share one draft, so the next clears away what a crash left. */
static webarc_status write_file(const deposit *d)
{
    WA_BUF(draft);
    WA_BUF(path);
    WA_FILE(file);
    const char *root = d->docket->store->path;
    WA_TRY(wa_store_path(&draft, root, d->folder.data, "next.warc.gz" WA_OPEN_SUFFIX));
    WA_TRY(wa_store_path(&path, root, d->folder.data, d->name.data));
    WA_TRY(wa_path_remove(draft.data));
    WA_TRY(wa_file_open(&file, draft.data, WA_FILE_NEW));
    WA_TRY(wa_spool_copy(&d->info, &file));
    WA_TRY(wa_spool_copy(&d->record, &file));
    WA_TRY(wa_file_sync(&file));
    return wa_path_rename(draft.data, path.data);
}

static webarc_status add_rows(deposit *d)
{
    wa_db *db = d->docket->store->db;
    int64_t snapshot_id;
    WA_TRANSACTION(transaction);
    WA_TRY(wa_transaction_begin(&transaction, db));
    WA_TRY(wa_db_int(
        &snapshot_id, db,
        "INSERT INTO snapshot (site_id, number, folder, started, ended, epoch, state, seeds,"
        " settings, captures) VALUES (?1, -1, ?2, ?3, ?3, 0, 'deposits', '[]', '{}', 1)"
        " ON CONFLICT (site_id, number) DO UPDATE SET captures = snapshot.captures + 1"
        " RETURNING id",
        WA_ARGS(wa_int(d->docket->site_id), wa_text(d->folder.data), wa_int(d->sighting->time))));
    WA_TRY(wa_db_int(&d->capture.file_id, db,
                     "INSERT INTO file (snapshot_id, path, length, closed) VALUES (?1, ?2 || '/' "
                     "|| ?3, ?4, 1) RETURNING id",
                     WA_ARGS(wa_int(snapshot_id), wa_text(d->folder.data), wa_text(d->name.data),
                             wa_int(d->info.size + d->record.size))));
    WA_TRY(wa_capture_insert(db, d->docket->site_id, snapshot_id, &d->capture));
    WA_TRY(wa_db_int(&d->sighting->capture_id, db, "SELECT id FROM capture WHERE warc_id = ?1",
                     WA_ARGS(wa_text(d->id.text))));
    return wa_transaction_commit(&transaction);
}

webarc_status wa_deposit_store(const wa_docket *docket, wa_sighting *sighting,
                               const wa_spool *content)
{
    WA_AUTO(deposit_free) deposit d = {docket, sighting, .info.memory_limit = SIZE_MAX};
    WA_TRY(examine(&d, content));
    WA_TRY(check_is_not_erased(&d));
    WA_TRY(refer_to_earlier(&d));
    WA_TRY(name_file(&d));
    WA_TRY(wa_store_make_folder(docket->store, d.folder.data));
    d.record = (wa_spool){d.folder_path.data, MOST_IN_MEMORY};
    WA_TRY(wa_gzip_new(&d.gzip));
    WA_TRY(write_info(&d));
    WA_TRY(write_record(&d, content));
    WA_TRY(write_file(&d));
    return add_rows(&d);
}
