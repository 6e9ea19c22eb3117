/* The format bagit. */
#include "base/utf8.h"
#include "catalog/oai_dc.h"
#include "publish/export/bag.h"
#include "publish/export/description.h"
#include "publish/export/warc.h"
#include "publish/markup.h"
#include "store/body.h"
#include "store/capture.h"

#define WARC_NAME "archive.warc.gz"

enum {
    LONGEST_TITLE = 1000
};

typedef struct packer {
    wa_export *job;
    wa_bag *bag;
} packer;

static webarc_status add_archive(const packer *self)
{
    WA_SINK(warc);
    WA_SINK(index);
    wa_warc_order order = {WARC_NAME, .is_indexed = true, WA_SURT_PYWB};
    WA_TRY(wa_bag_open_file(&warc, self->bag, "data/" WARC_NAME));
    WA_TRY(wa_export_warc(self->job, &warc, &order));
    WA_TRY(wa_bag_end_file(&warc, self->bag, "data/" WARC_NAME));
    WA_TRY(wa_bag_open_file(&index, self->bag, "data/index.cdxj"));
    WA_TRY(wa_export_index_write(self->job, &index));
    return wa_bag_end_file(&index, self->bag, "data/index.cdxj");
}

static webarc_status add_dublin_core(wa_bag *bag, const char *folder, const char *name,
                                     const webarc_record *record)
{
    WA_BUF(path);
    WA_BUF(xml);
    wa_buf_printf(&path, "%s/%s.xml", folder, name);
    WA_TRY(wa_buf_status(&path));
    wa_buf_add_text(&xml, WA_XML_DECLARATION);
    wa_oai_dc_write(&xml, record);
    return wa_bag_add_text(bag, path.data, &xml);
}

/* Named by its id, since nothing harvested may name a path. Its format is a word of ours. */
static webarc_status add_document_file(const packer *self, const webarc_document_version *version)
{
    WA_ROW(capture);
    WA_BUF(path);
    WA_SINK(file);
    WA_AUTO(webarc_body_free_p) webarc_body *body = NULL;
    wa_buf_printf(&path, "data/documents/%s.%s", version->id, version->format);
    WA_TRY(wa_buf_status(&path));
    WA_TRY(wa_capture_with_id(&capture, self->job->store, version->capture));
    WA_TRY(wa_body_open(&body, self->job->store, capture, WEBARC_PART_CONTENT));
    WA_TRY(wa_bag_open_file(&file, self->bag, path.data));
    webarc_status status = wa_sink_pour(&file, wa_body_reader(body), self->job->task);
    if (status == WEBARC_ERR_DAMAGED)
        WA_TRY(wa_bag_drop_file(self->bag, path.data));
    WA_TRY(status);
    return wa_bag_end_file(&file, self->bag, path.data);
}

static webarc_status add_document(const wa_row *row, void *context)
{
    const packer *self = context;
    WA_RECORD(record);
    int64_t has_payload;
    WA_TRY(wa_db_int(&has_payload, self->job->store->db,
                     "SELECT count(c.payload_id) FROM document_version v"
                     " JOIN capture c ON c.id = v.capture_id WHERE v.id = ?1",
                     WA_ARGS(wa_int(row->id))));
    if (has_payload)
        WA_TRY(add_document_file(self, &row->as.document_version));
    WA_TRY(wa_export_describe_version(&record, self->job, row));
    return add_dublin_core(self->bag, "metadata/documents", row->as.document_version.id, record);
}

static webarc_status add_record(const webarc_record *record, void *bag)
{
    return add_dublin_core(bag, "metadata/records", record->id, record);
}

static webarc_status add_records(const wa_row *site, void *context)
{
    const packer *self = context;
    return wa_export_each_record(self->job, site, add_record, self->bag);
}

static webarc_status finish(const packer *self)
{
    WA_RECORD(record);
    WA_BUF(title);
    WA_TRY(wa_export_describe(&record, self->job));
    WA_TRY(add_dublin_core(self->bag, "metadata", "dc", record));
    wa_utf8_add_line(&title, wa_str_of(wa_record_first(record, WA_TERM_TITLE)), LONGEST_TITLE);
    WA_TRY(wa_buf_status(&title));
    return wa_bag_finish(self->bag, wa_buf_text(&title));
}

static webarc_status write_bag(wa_export *job)
{
    WA_AUTO(wa_bag_free) wa_bag bag = {job->draft};
    packer self = {job, &bag};
    WA_TRY(wa_bag_begin(&bag));
    WA_TRY(add_archive(&self));
    WA_TRY(wa_selection_each_version(&job->selection, add_document, &self));
    WA_TRY(wa_selection_each_site(&job->selection, add_records, &self));
    return finish(&self);
}

const wa_export_format wa_format_bagit = {"bagit", .is_folder = true, .write = write_bag};
