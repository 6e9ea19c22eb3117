#include "format/warc_write.h"

#include <inttypes.h>

#include "base/clock.h"

#define RESPONSE_TYPE "application/http; msgtype=response"
#define END_OF_RECORD "\r\n\r\n"
#define PROFILES "http://netpreserve.org/warc/1.1/revisit/"

enum {
    USUAL_HEADER_SIZE = 1024
};

static const struct {
    const char *name, *content_type, *profile;
} types[] = {
    [WA_WARC_INFO] = {"warcinfo", "application/warc-fields"},
    [WA_WARC_REQUEST] = {"request", "application/http; msgtype=request"},
    [WA_WARC_RESPONSE] = {"response", RESPONSE_TYPE},
    [WA_WARC_RESOURCE] = {"resource"},
    [WA_WARC_SAME_PAYLOAD] = {"revisit", RESPONSE_TYPE, PROFILES "identical-payload-digest"},
    [WA_WARC_NOT_MODIFIED] = {"revisit", NULL, PROFILES "server-not-modified"},
};

static void add_line(wa_buf *header, const char *name, wa_str before, const char *value,
                     wa_str after)
{
    if (!value)
        return;
    wa_buf_add_text(header, name);
    wa_buf_add(header, before);
    wa_buf_add_text(header, value);
    wa_buf_add(header, after);
}

static void add_field(wa_buf *header, const char *name, const char *value)
{
    add_line(header, name, WA_STR(": "), value, WA_STR("\r\n"));
}

static void add_id(wa_buf *header, const char *name, const char *id)
{
    add_line(header, name, WA_STR(": <"), id, WA_STR(">\r\n"));
}

static void add_fields(wa_buf *header, const wa_warc_record *record)
{
    add_field(header, "WARC-Type", types[record->type].name);
    add_id(header, "WARC-Record-ID", record->name.id);
    add_field(header, "WARC-Date", wa_time_rfc3339(record->name.time).text);
    add_field(header, "WARC-Target-URI", record->name.url);
    add_field(header, "WARC-Filename", record->filename);
    add_field(header, "WARC-IP-Address", record->address);
    add_id(header, "WARC-Concurrent-To", record->concurrent_to);
    add_field(header, "WARC-Truncated", record->truncated);
    add_field(header, "WARC-Profile", types[record->type].profile);
    if (record->refers_to) {
        add_id(header, "WARC-Refers-To", record->refers_to->id);
        add_field(header, "WARC-Refers-To-Target-URI", record->refers_to->url);
        add_field(header, "WARC-Refers-To-Date", wa_time_rfc3339(record->refers_to->time).text);
    }
    if (record->payload_digest)
        add_field(header, "WARC-Payload-Digest", wa_digest_format(record->payload_digest).text);
    add_field(header, "Content-Type",
              record->head.len > 0 ? types[record->type].content_type : record->media_type);
}

static webarc_status digest_block(wa_digest *out, wa_str head, const wa_spool *body)
{
    WA_AUTO(wa_file_reader_free) wa_file_reader in = wa_spool_read(body);
    WA_AUTO(wa_hashing_reader_free) wa_hashing_reader block = wa_hashing_read(&in.reader);
    wa_hasher_add(&block.hasher, head);
    return wa_hashing_reader_finish(out, &block);
}

static webarc_status add_header(wa_buf *header, const wa_warc_record *record, const wa_spool *body)
{
    int64_t length = (int64_t)record->head.len + body->size;
    wa_buf_add_text(header, "WARC/1.1\r\n");
    add_fields(header, record);
    wa_buf_add(header, record->more_fields);
    if (length > 0) {
        wa_digest digest;
        WA_TRY(digest_block(&digest, record->head, body));
        add_field(header, "WARC-Block-Digest", wa_digest_format(&digest).text);
    }
    wa_buf_printf(header, "Content-Length: %" PRId64 "\r\n\r\n", length);
    return WEBARC_OK;
}

static webarc_status compress_body(wa_gzip *gzip, const wa_spool *body)
{
    WA_AUTO(wa_file_reader_free) wa_file_reader in = wa_spool_read(body);
    wa_str chunk;
    webarc_status status;
    while ((status = wa_read(&in.reader, &chunk)) == WEBARC_OK)
        WA_TRY(wa_gzip_add(gzip, chunk));
    return wa_end_is_ok(status);
}

webarc_status wa_warc_write(wa_spool *out, wa_gzip *gzip, const wa_warc_record *record)
{
    static const wa_spool no_body;
    const wa_spool *body = record->body ? record->body : &no_body;
    WA_BUF(start);
    wa_buf_reserve(&start, USUAL_HEADER_SIZE + record->head.len);
    WA_TRY(add_header(&start, record, body));
    wa_buf_add(&start, record->head);
    if (body->size == 0)
        wa_buf_add_text(&start, END_OF_RECORD);
    WA_TRY(wa_buf_status(&start));

    wa_gzip_begin(gzip, out);
    wa_gzip_foresee(gzip, wa_buf_str(body->size > 0 ? &body->memory : &start));
    if (body->size == 0)
        return wa_gzip_end(gzip, wa_buf_str(&start));
    WA_TRY(wa_gzip_add(gzip, wa_buf_str(&start)));
    WA_TRY(compress_body(gzip, body));
    return wa_gzip_end(gzip, WA_STR(END_OF_RECORD));
}
