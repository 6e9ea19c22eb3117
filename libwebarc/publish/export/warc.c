#include "publish/export/warc.h"

#include "base/decoder.h"
#include "base/random.h"
#include "base/task.h"
#include "base/utf8.h"
#include "format/warc_write.h"
#include "publish/export/source.h"
#include "store/body.h"

enum {
    SPOOL_MEMORY = 4 * 1024 * 1024
};

typedef struct writer {
    const wa_export *job;
    const wa_warc_order *order;
    wa_sink *out;
    wa_gzip *gzip;
    wa_spool body, member;
} writer;

static void free_writer(writer *self)
{
    wa_gzip_free(self->gzip);
    wa_spool_clear(&self->body);
    wa_spool_clear(&self->member);
}

static webarc_status put_member(writer *self)
{
    WA_AUTO(wa_file_reader_free) wa_file_reader member = wa_spool_read(&self->member);
    WA_AUTO(wa_decoder_free_p) wa_reader *plain = NULL;
    if (self->order->is_plain)
        WA_TRY(wa_decoder_new(&plain, WA_CODEC_GZIP_MEMBER, &member.reader));
    return wa_sink_pour(self->out, plain ? plain : &member.reader, self->job->task);
}

static webarc_status put(writer *self, const wa_warc_record *record)
{
    wa_spool_clear(&self->member);
    WA_TRY(wa_warc_write(&self->member, self->gzip, record));
    return put_member(self);
}

/* A record's header has its length and digest, so its body is read before any of it is written. */
static webarc_status spool_body(writer *self, wa_reader *body)
{
    webarc_status status;
    wa_spool_clear(&self->body);
    for (wa_str chunk; (status = wa_read(body, &chunk)) == WEBARC_OK;) {
        WA_TRY(wa_spool_add(&self->body, chunk));
        wa_task_add(self->job->task, WEBARC_FIGURE_BYTES, (int64_t)chunk.len);
        WA_TRY(wa_task_poll(self->job->task));
    }
    return wa_end_is_ok(status);
}

static webarc_status put_whole(writer *self, wa_warc_record *record, const wa_row *capture)
{
    WA_AUTO(webarc_body_free_p) webarc_body *body = NULL;
    WA_TRY(wa_body_open(&body, self->job->store, capture, WEBARC_PART_PAYLOAD));
    WA_TRY(spool_body(self, wa_body_reader(body)));
    record->body = &self->body;
    return put(self, record);
}

/* Becomes a revisit of the record that holds its payload, or else is entered as that record. A 304
 * reads with the head of its original, so it stays one only if that is the head that it had. */
static webarc_status put_shareable(writer *self, wa_warc_record *record, const wa_row *capture)
{
    WA_ROWS(rows);
    wa_digest head;
    wa_db *db = self->job->selection.db;
    wa_value payload = wa_blob(wa_digest_str(record->payload_digest));
    WA_TRY(wa_digest_of(&head, record->head));
    const wa_value *facts =
        WA_ARGS(payload, wa_text(record->name.url), wa_blob(wa_digest_str(&head)),
                wa_text(record->name.id), wa_int(record->name.time));
    webarc_status status = wa_db_query(
        &rows, db, "SELECT id, url, time, url = ?2 AND head = ?3 FROM holder WHERE payload = ?1",
        WA_ARGS(facts[0], facts[1], facts[2]));
    if (status == WEBARC_END) {
        WA_TRY(put_whole(self, record, capture));
        return wa_db_run(db, "INSERT INTO holder VALUES (?1, ?2, ?3, ?4, ?5)", facts);
    }
    WA_TRY(status);
    bool is_304 =
        capture->as.capture.storage == WEBARC_STORAGE_NOT_MODIFIED && wa_rows_int(&rows, 3);
    wa_warc_name holder = {wa_rows_str(&rows, 0).data, wa_rows_str(&rows, 1).data,
                           wa_rows_int(&rows, 2)};
    record->type = is_304 ? WA_WARC_NOT_MODIFIED : WA_WARC_SAME_PAYLOAD;
    wa_warc_record revisit = *record;
    revisit.refers_to = &holder;
    revisit.head.len = is_304 ? 0 : record->head.len;
    return put(self, &revisit);
}

static webarc_status put_bodiless(writer *self, wa_warc_record *record, webarc_storage storage)
{
    wa_store_log(self->job->store, WEBARC_LOG_LEVEL_WARNING,
                 "%s: the store lacks its payload, so it goes as a revisit", record->name.url);
    wa_task_add(self->job->task, WEBARC_FIGURE_FAILED, 1);
    bool is_304 = storage == WEBARC_STORAGE_NOT_MODIFIED;
    record->type = is_304 ? WA_WARC_NOT_MODIFIED : WA_WARC_SAME_PAYLOAD;
    record->head.len = is_304 ? 0 : record->head.len;
    return put(self, record);
}

static bool is_for_staff(const writer *self)
{
    return wa_actor_is_staff(&self->job->store->actor);
}

/* WARC has no word for a record that was imported damaged. */
static const char *reason_of_cut(const webarc_capture *capture)
{
    return wa_str_is(wa_str_of(capture->truncated), "damaged") ? "unspecified" : capture->truncated;
}

/* Replay tools follow a revisit only to a response, so a resource always holds its bytes. */
static webarc_status put_capture(bool *is_revisit, writer *self, const wa_row *row,
                                 const wa_record_source *source)
{
    const webarc_capture *capture = &row->as.capture;
    bool is_resource = source->head.len == 0;
    wa_digest digest;
    wa_warc_record record = {
        .type = is_resource ? WA_WARC_RESOURCE : WA_WARC_RESPONSE,
        .name = {capture->id, capture->url, capture->time},
        .media_type = source->media_type.len > 0 ? source->media_type.data : NULL,
        .address = capture->address,
        .truncated = reason_of_cut(capture),
        .payload_digest = wa_digest_parse(&digest, wa_str_of(capture->digest)) ? &digest : NULL,
        .more_fields = wa_buf_str(&source->more_fields),
        .head = wa_buf_str(&source->head),
    };
    bool can_share =
        capture->size > 0 && !capture->truncated && !is_resource && record.payload_digest;
    WA_TRY(!source->has_payload ? put_bodiless(self, &record, capture->storage)
           : can_share          ? put_shareable(self, &record, row)
                                : put_whole(self, &record, row));
    *is_revisit = record.type == WA_WARC_SAME_PAYLOAD || record.type == WA_WARC_NOT_MODIFIED;
    return WEBARC_OK;
}

static webarc_status put_request(writer *self, const wa_row *row, const wa_record_source *source)
{
    const webarc_capture *capture = &row->as.capture;
    WA_AUTO(wa_stored_close) wa_stored request = {0};
    WA_TRY(wa_record_source_open_request(&request, source, self->job->store, row));
    WA_AUTO(wa_free_p) char *id = wa_str_dup(wa_warc_field(&request.record, "WARC-Record-ID"));
    WA_TRY(id ? spool_body(self, &request.record.reader) : wa_no_memory());
    return put(self, &(wa_warc_record){WA_WARC_REQUEST,
                                       {id, capture->url, capture->time},
                                       .concurrent_to = capture->id,
                                       .media_type = "application/http; msgtype=request",
                                       .body = &self->body});
}

/* The capture has been written by now, and can do without it. */
static webarc_status put_request_if_sound(writer *self, const wa_row *row,
                                          const wa_record_source *source)
{
    webarc_status status = wa_context(wa_end_is_ok(put_request(self, row, source)),
                                      "the request for %s", row->as.capture.url);
    if (status != WEBARC_ERR_DAMAGED)
        return status;
    wa_store_log(self->job->store, WEBARC_LOG_LEVEL_WARNING, "left out, for it is damaged: %s",
                 webarc_error_message());
    wa_task_add(self->job->task, WEBARC_FIGURE_FAILED, 1);
    return WEBARC_OK;
}

static webarc_status enter(const writer *self, const webarc_capture *capture, bool is_revisit,
                           int64_t offset)
{
    wa_cdxj_entry entry = wa_export_index_entry(capture, is_revisit);
    entry.filename = self->order->filename;
    entry.offset = offset;
    entry.length = self->out->size - offset;
    return wa_export_index_add(self->job, &entry, self->order->dialect);
}

static webarc_status write_capture(const wa_row *row, void *context)
{
    writer *self = context;
    const wa_warc_order *order = self->order;
    WA_AUTO(wa_record_source_free) wa_record_source source = {0};
    int64_t offset = self->out->size;
    bool is_revisit;
    WA_TRY(wa_record_source_read(&source, self->job->store, row));
    WA_TRY(wa_export_note_use(self->job, row));
    WA_TRY(put_capture(&is_revisit, self, row, &source));
    if (order->is_indexed)
        WA_TRY(enter(self, &row->as.capture, is_revisit, offset));
    if (is_for_staff(self))
        WA_TRY(put_request_if_sound(self, row, &source));
    wa_task_set(self->job->task, WEBARC_FIGURE_STORED, self->out->size);
    return order->on_capture && source.has_payload ? order->on_capture(row, order->context)
                                                   : WEBARC_OK;
}

/* Neither the clock nor chance has a part in it, so that an upload of the same captures resumes. */
static webarc_status put_info(writer *self)
{
    const wa_selection *selection = &self->job->selection;
    wa_uuid uuid = wa_uuid_of_digest(&selection->digest);
    wa_uuid_text id = wa_uuid_urn(&uuid);
    WA_TRY(wa_warc_write_info(&self->member, self->gzip,
                              (wa_warc_record){.name = {id.text, NULL, selection->latest},
                                               .filename = self->order->filename,
                                               .head = WA_STR("description: export\r\n")}));
    return put_member(self);
}

webarc_status wa_export_warc(wa_export *job, wa_sink *out, const wa_warc_order *order)
{
    wa_spool spool = {job->scratch, SPOOL_MEMORY};
    WA_AUTO(free_writer) writer self = {job, order, out, .body = spool, .member = spool};
    WA_TRY(wa_gzip_new(&self.gzip));
    WA_TRY(wa_db_run(job->selection.db,
                     "CREATE TEMP TABLE holder (payload PRIMARY KEY, url, head, id, time)", NULL));
    if (order->is_indexed)
        WA_TRY(wa_export_index_begin(job));
    WA_TRY(put_info(&self));
    return wa_selection_each(&job->selection, write_capture, &self);
}

static webarc_status write_warc(wa_export *job)
{
    WA_SINK(out);
    WA_BUF(name);
    wa_utf8_add_line(&name, wa_str_of(strrchr(job->draft, '/') + 1), SIZE_MAX);
    WA_TRY(wa_buf_status(&name));
    wa_warc_order order = {name.data, wa_str_ends(wa_buf_str(&name), WA_STR(".warc"))};
    WA_TRY(wa_sink_open_file(&out, job->draft));
    WA_TRY(wa_export_warc(job, &out, &order));
    return wa_sink_end(&out);
}

const wa_export_format wa_format_warc = {"warc", .write = write_warc};
