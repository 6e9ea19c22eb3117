#include "archive/import/finding.h"

#include <inttypes.h>

#include "archive/import/body.h"
#include "archive/import/warc_id.h"
#include "base/address.h"
#include "base/utf8.h"
#include "format/http.h"
#include "format/page_labels.h"
#include "format/robots.h"
#include "format/warc_fields.h"
#include "format/words.h"

typedef struct inquiry {
    wa_finding *finding;
    wa_arena *arena;
    wa_warc_walk *walk;
    const wa_examiner *examiner;
    wa_url url; /* empty for a deposit that has none */
    wa_buf head;
} inquiry;

static void inquiry_free(inquiry *q)
{
    wa_url_free(&q->url);
    wa_buf_free(&q->head);
}

static wa_str field(const inquiry *q, const char *name)
{
    return wa_warc_field(&q->walk->record, name);
}

/* Empty text is NULL. */
static const char *keep(const inquiry *q, wa_str text)
{
    return wa_arena_keep(q->arena, text);
}

static webarc_status keep_from_head(const char **out, inquiry *q, void (*add)(wa_buf *, wa_str))
{
    WA_BUF(text);
    add(&text, wa_buf_str(&q->head));
    *out = keep(q, wa_buf_str(&text));
    return wa_buf_status(&text);
}

static webarc_status keep_stated_digest(const char **out, inquiry *q)
{
    WA_BUF(text);
    wa_warc_add_digest(&text, &q->walk->record, "WARC-Payload-Digest");
    *out = keep(q, wa_buf_str(&text));
    return wa_buf_status(&text);
}

static webarc_status keep_id(const char **out, inquiry *q, const char *name)
{
    wa_uuid_text id;
    if (field(q, name).len == 0)
        return WEBARC_OK;
    WA_TRY(wa_warc_id_adopt(&id, field(q, name)));
    *out = keep(q, wa_str_of(id.text));
    return wa_arena_status(q->arena);
}

/* WEBARC_END if the record is not of a web address. */
static webarc_status read_name(inquiry *q)
{
    wa_capture *capture = &q->finding->capture;
    wa_address address;
    webarc_status status = wa_warc_url(&q->url, &q->walk->record, "WARC-Target-URI");
    bool is_deposit = status == WEBARC_END &&
                      (!q->examiner->is_imported || wa_warc_deposit_urn(&q->walk->record).len > 0);
    WA_TRY(is_deposit ? WEBARC_OK : status);
    capture->record.url =
        keep(q, is_deposit ? field(q, "WARC-Target-URI") : wa_buf_str(&q->url.href));
    WA_TRY(wa_arena_status(q->arena));
    capture->record.time = wa_warc_time(&q->walk->record, "WARC-Date");
    if (!capture->record.url || capture->record.time == WEBARC_NONE)
        return wa_fail(WEBARC_ERR_DAMAGED, "the record has no %s",
                       capture->record.url ? "date" : "URL");
    if (wa_address_parse(&address, field(q, "WARC-IP-Address")))
        capture->address = keep(q, wa_str_of(wa_address_format(&address).text));
    return keep_id(&capture->record.id, q, "WARC-Record-ID");
}

/* An imported capture has no validators, since a 304 would have to refer to its record. */
static webarc_status read_head(inquiry *q)
{
    wa_capture *capture = &q->finding->capture;
    WA_URL(target);
    WA_TRY(wa_record_add_head(&q->head, &q->walk->record));
    wa_str head = wa_buf_str(&q->head);
    capture->status = wa_http_status(head);
    WA_TRY(keep_from_head(&capture->media_type, q, wa_http_add_media_type));
    WA_TRY(keep_from_head(&capture->encoding, q, wa_http_add_encoding));
    for (wa_headers tags = wa_headers_of(head); wa_headers_next(&tags, "X-Robots-Tag");)
        capture->robots |= wa_robots_directives(tags.value, q->examiner->agent);
    if (!q->examiner->is_imported) {
        capture->etag = keep(q, wa_http_validator(head, "ETag"));
        capture->last_modified = keep(q, wa_http_validator(head, "Last-Modified"));
    }
    if (wa_http_is_redirect(capture->status) && q->url.href.len > 0)
        WA_TRY(wa_end_is_ok(wa_http_location(&target, head, &q->url)));
    capture->redirect = keep(q, wa_buf_str(&target.href));
    return WEBARC_OK;
}

static webarc_status read_original(inquiry *q)
{
    wa_finding *finding = q->finding;
    WA_URL(url);
    webarc_status status = wa_warc_url(&url, &q->walk->record, "WARC-Refers-To-Target-URI");
    WA_TRY(status == WEBARC_ERR_DAMAGED ? WEBARC_OK : wa_end_is_ok(status));
    finding->original.url =
        status == WEBARC_OK ? keep(q, wa_buf_str(&url.href)) : finding->capture.record.url;
    finding->original.time = wa_warc_time(&q->walk->record, "WARC-Refers-To-Date");
    WA_TRY(keep_id(&finding->original.id, q, "WARC-Refers-To"));
    return keep_stated_digest(&finding->stated_digest, q);
}

/* One without a response of its own reads as its original does. */
static webarc_status read_revisit(inquiry *q)
{
    wa_capture *capture = &q->finding->capture;
    wa_str type = field(q, "Content-Type");
    bool is_bare = q->walk->record.remaining == 0 &&
                   (type.len == 0 || wa_str_starts_nocase(type, WA_STR("application/http")));
    WA_TRY(read_head(q));
    bool has_own_head = !is_bare && capture->status != WA_HTTP_NOT_MODIFIED;
    capture->storage = has_own_head ? WEBARC_STORAGE_DUPLICATE : WEBARC_STORAGE_NOT_MODIFIED;
    capture->status = is_bare ? 0 : capture->status;
    wa_page_scan declared = {.declared_charset = wa_http_charset(wa_buf_str(&q->head))};
    capture->charset = wa_page_charset(&declared, wa_str_of(capture->media_type));
    WA_TRY(read_original(q));
    return wa_warc_walk_finish(q->walk);
}

/* Not every tool says so when a body is cut. */
static const char *why_cut(const inquiry *q)
{
    const wa_warc_reader *record = &q->walk->record;
    wa_str head = wa_buf_str(&q->head), reason = field(q, "WARC-Truncated");
    int64_t size = q->finding->payload.size;
    wa_byte_range range;
    if (reason.data)
        return wa_words_have(WA_STR("length time disconnect"), reason) ? keep(q, reason)
                                                                       : "unspecified";
    if (!q->examiner->is_imported)
        return NULL;
    bool is_part = q->finding->capture.status == WA_HTTP_PARTIAL &&
                   !(wa_http_range(&range, head) && range.total == size);
    if (is_part || field(q, "WARC-Segment-Number").data)
        return "length";
    bool is_short = size > 0 && size < wa_http_length(head) &&
                    !wa_headers_get(head, "X-Archive-Orig-Transfer-Encoding").data;
    return is_short || wa_warc_lacks_last_chunk(record) ? "disconnect" : NULL;
}

static wa_file_reader read_again(const wa_warc_walk *walk)
{
    return wa_file_read(walk->in.file, walk->start, walk->start + walk->length);
}

/* Without gzip's checksum, only its digest can tell. A flaw is passed over if the body is all that
 * the server announced. */
static webarc_status check_soundness(const inquiry *q)
{
    const wa_warc_reader *record = &q->walk->record;
    int64_t announced = wa_http_length(wa_buf_str(&q->head));
    bool is_all_there = !record->member && announced >= 0 && q->finding->payload.size >= announced;
    if (record->flaw && !is_all_there)
        return wa_fail(WEBARC_ERR_DAMAGED, "%s", record->flaw);
    if (record->member)
        return WEBARC_OK;
    WA_AUTO(wa_file_reader_free) wa_file_reader in = read_again(q->walk);
    WA_AUTO(wa_warc_close) wa_warc_reader again = {0};
    WA_TRY(wa_warc_open_any(&again, &in.reader));
    return wa_warc_check_block(&again);
}

static webarc_status describe_imported(inquiry *q)
{
    wa_payload *payload = &q->finding->payload;
    WA_TRY(keep_stated_digest(&payload->stated_digest, q));
    if (!payload->stated_digest)
        payload->stated_digest = keep(q, wa_str_of(wa_digest_format(&payload->digest).text));
    webarc_status status = check_soundness(q);
    if (status != WEBARC_ERR_DAMAGED)
        return status;
    q->finding->problem = keep(q, wa_str_of(webarc_error_message()));
    q->finding->capture.truncated = "damaged";
    return WEBARC_OK;
}

static webarc_status describe_own(inquiry *q)
{
    WA_TRY(check_soundness(q));
    WA_AUTO(wa_file_reader_free) wa_file_reader in = read_again(q->walk);
    return wa_checksum(&q->finding->payload.checksum, &in.reader);
}

static webarc_status read_response(inquiry *q)
{
    wa_finding *finding = q->finding;
    WA_TRY(read_head(q));
    WA_TRY(wa_finding_read_body(finding, &q->walk->record.reader, wa_buf_str(&q->head),
                                q->url.href.len > 0 ? &q->url : NULL, q->examiner));
    WA_TRY(wa_warc_walk_finish(q->walk));
    finding->capture.storage = WEBARC_STORAGE_STORED;
    finding->capture.payload = &finding->payload;
    finding->capture.truncated = why_cut(q);
    return q->examiner->is_imported ? describe_imported(q) : describe_own(q);
}

/* ARC has no ids. */
static webarc_status make_id(inquiry *q)
{
    wa_warc_name *name = &q->finding->capture.record;
    WA_BUF(facts);
    wa_uuid_text id;
    wa_buf_printf(&facts, "%s %" PRId64 " %s", name->url, name->time,
                  wa_digest_format(&q->finding->payload.digest).text);
    WA_TRY(wa_buf_status(&facts));
    WA_TRY(wa_warc_id_derive(&id, wa_buf_str(&facts)));
    name->id = keep(q, wa_str_of(id.text));
    return WEBARC_OK;
}

static webarc_status keep_line(const char **out, inquiry *q, const char *name)
{
    WA_BUF(line);
    wa_utf8_add_line(&line, field(q, name), WA_HEADERS_MAX_SIZE);
    *out = keep(q, wa_buf_str(&line));
    return wa_buf_status(&line);
}

/* A deposit was never on the site, so it must stay out of the snapshot's copy. */
static webarc_status read_deposit(inquiry *q)
{
    wa_deposit_labels *labels = &q->finding->deposit;
    if (!q->examiner->is_imported || (q->url.href.len > 0 && !field(q, WA_DEPOSIT_FIELD).data))
        return WEBARC_OK;
    q->finding->capture.is_aside = true;
    WA_TRY(keep_line(&labels->file_name, q, WA_DEPOSIT_FIELD));
    WA_TRY(keep_line(&labels->title, q, WA_DEPOSIT_TITLE_FIELD));
    return keep_line(&labels->depositor, q, WA_DEPOSITOR_FIELD);
}

static webarc_status pass_over(inquiry *q)
{
    WA_TRY(wa_warc_walk_finish(q->walk));
    q->finding->problem = q->walk->record.flaw;
    return WEBARC_OK;
}

static webarc_status read_record(inquiry *q)
{
    wa_capture *capture = &q->finding->capture;
    webarc_status status = wa_warc_is_capture(&q->walk->record) ? read_name(q) : WEBARC_END;
    if (status != WEBARC_OK)
        return status == WEBARC_END ? pass_over(q) : status;
    bool is_revisit = wa_warc_is(&q->walk->record, "revisit");
    if (is_revisit && q->examiner->is_imported && q->url.href.len == 0)
        return pass_over(q); /* a deposit whose bytes were erased */
    WA_TRY(is_revisit ? WEBARC_OK : read_deposit(q));
    WA_TRY(is_revisit ? read_revisit(q) : read_response(q));
    if (is_revisit && q->walk->record.flaw)
        return wa_fail(WEBARC_ERR_DAMAGED, "%s", q->walk->record.flaw);
    if (!capture->record.id)
        WA_TRY(make_id(q));
    capture->length = q->walk->length;
    q->finding->is_capture = true;
    return WEBARC_OK;
}

webarc_status wa_finding_next(wa_finding **out, wa_arena *arena, wa_warc_walk *walk, int64_t limit,
                              const wa_examiner *examiner)
{
    WA_AUTO(inquiry_free) inquiry q = {wa_arena_alloc(arena, sizeof **out), arena, walk, examiner};
    if (!(*out = q.finding))
        return wa_no_memory();
    webarc_status status = wa_warc_walk_next(walk, limit);
    q.finding->capture.start = walk->start;
    if (status == WEBARC_OK)
        status = read_record(&q);
    if (status == WEBARC_ERR_DAMAGED)
        q.finding->problem = keep(&q, wa_str_of(webarc_error_message()));
    WA_TRY(wa_warc_walk_pass_damage(walk, status));
    return wa_arena_status(arena);
}
