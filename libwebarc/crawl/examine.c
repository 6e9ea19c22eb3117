#include "crawl/examine.h"

#include "crawl/identify.h"
#include "crawl/recall.h"
#include "crawl/scan.h"
#include "format/headers.h"
#include "format/http.h"
#include "format/words.h"

static webarc_status read_coded_body(wa_job *job, wa_content *content)
{
    WA_AUTO(wa_hashing_reader_free) wa_hashing_reader decoded = wa_hashing_read(&content->reader);
    WA_TRY(wa_job_read_page(job, content, &decoded.reader));
    WA_TRY(wa_hashing_reader_finish(&job->capture.content_digest, &decoded));
    job->capture.has_content_digest = content->is_whole;
    job->decodes_to_too_much |= content->size > WA_MOST_DECODED;
    /* Where only the closing of the connection ends a body, its coding alone can show a cut. */
    bool is_framed = wa_http_length(content->head) >= 0 ||
                     wa_headers_get(content->head, "Transfer-Encoding").data;
    if (content->is_damaged && !is_framed && !job->capture.truncated) {
        job->capture.truncated = "disconnect";
        wa_buf_add_text(&job->fetch.cause, "the connection was closed within the compressed body");
    }
    return WEBARC_OK;
}

static webarc_status read_body(wa_job *job)
{
    WA_AUTO(wa_file_reader_free) wa_file_reader in = wa_spool_read(&job->fetch.body);
    WA_AUTO(wa_hashing_reader_free) wa_hashing_reader sent = wa_hashing_read(&in.reader);
    WA_AUTO(wa_content_close) wa_content content = {0};
    WA_TRY(wa_content_open(&content, wa_buf_str(&job->fetch.head), &sent.reader));
    WA_BUF(sample);
    content.sample = content.is_coded ? &sample : NULL;
    WA_TRY(content.is_coded ? read_coded_body(job, &content)
                            : wa_job_read_page(job, &content, &content.reader));
    job->payload = (wa_payload){.record = job->capture.record, .size = job->fetch.body.size};
    WA_TRY(wa_hashing_reader_finish(&job->payload.digest, &sent));
    if (!content.is_coded) {
        job->capture.has_content_digest = true;
        job->capture.content_digest = job->payload.digest;
    }
    return wa_job_identify(job, &content);
}

static webarc_status name_capture(wa_job *job)
{
    const wa_fetch *fetch = &job->fetch;
    wa_str head = wa_buf_str(&fetch->head);
    wa_capture *capture = &job->capture;
    wa_uuid uuid;
    WA_TRY(wa_uuid_new(&uuid, fetch->started));
    capture->record = (wa_warc_name){wa_job_keep(job, wa_str_of(wa_uuid_urn(&uuid).text)),
                                     fetch->url.href.data, fetch->started};
    capture->address = fetch->address.text[0] ? fetch->address.text : NULL;
    capture->etag = wa_job_keep(job, wa_http_validator(head, "ETag"));
    capture->last_modified = wa_job_keep(job, wa_http_validator(head, "Last-Modified"));
    capture->payload = &job->payload;
    job->sent_cookie = wa_headers_get(wa_buf_str(&fetch->request), "Cookie").data;
    return wa_arena_status(&job->arena);
}

static bool is_damage(webarc_status status)
{
    return status == WEBARC_ERR_DAMAGED || status == WEBARC_ERR_IO;
}

static webarc_status refer_to_earlier(wa_job *job)
{
    webarc_status status = wa_payload_check(&job->earlier.payload, job->brief->depot->store->path);
    if (is_damage(status)) {
        job->damaged_payload_id = job->earlier.payload.id;
        return WEBARC_OK;
    }
    job->payload = job->earlier.payload;
    job->capture.storage = WEBARC_STORAGE_DUPLICATE;
    return status;
}

/* Whatever may lead to a file is stored, and so is all that tells why there is none. */
static void apply_keep(wa_job *job)
{
    bool may_lead_on =
        job->is_listing || (job->syntax != WA_SYNTAX_NONE && job->syntax != WA_SYNTAX_CSS);
    if (job->brief->keep.len == 0 || may_lead_on || job->way.step == WA_STEP_PREREQUISITE ||
        !wa_http_is_success(job->capture.status))
        return;
    const char *format = job->capture.format ? job->capture.format : "other";
    /* An office file shows what it is only at its end. */
    bool is_unsure =
        job->capture.truncated && wa_words_have(WA_STR("zip other"), wa_str_of(format));
    if (is_unsure || wa_words_have(wa_buf_str(&job->brief->keep), wa_str_of(format)))
        return;
    job->dropped_format = format;
    if (job->syntax == WA_SYNTAX_CSS)
        wa_links_clear(&job->links);
}

static webarc_status examine_new(wa_job *job)
{
    job->capture.truncated = job->fetch.truncated;
    WA_TRY(wa_job_read_head(job, wa_buf_str(&job->fetch.head)));
    WA_TRY(read_body(job));
    apply_keep(job);
    WA_TRY(wa_job_look_for_erasure(&job->is_erased, job));
    if (job->is_erased)
        wa_links_clear(&job->links);
    return WEBARC_OK;
}

static webarc_status examine_earlier(wa_job *job)
{
    WA_AUTO(wa_recall_close) wa_recall recall = {0};
    WA_TRY(wa_recall_open(&recall, job->brief->depot->store->path, &job->earlier));
    WA_TRY(wa_job_read_head(job, recall.content.head));
    WA_TRY(wa_job_read_page(job, &recall.content, &recall.content.reader));
    return wa_arena_status(&job->arena);
}

static webarc_status examine_unchanged(wa_job *job)
{
    wa_capture *capture = &job->capture;
    capture->storage = WEBARC_STORAGE_NOT_MODIFIED;
    /* A 304 need not repeat them. */
    capture->etag = capture->etag ? capture->etag : job->fetch.etag;
    capture->last_modified =
        capture->last_modified ? capture->last_modified : job->fetch.last_modified;
    job->payload = job->earlier.payload;
    webarc_status status = wa_payload_check(&job->payload, job->brief->depot->store->path);
    if (status == WEBARC_OK)
        status = examine_earlier(job);
    job->must_fetch_afresh = is_damage(status);
    return job->must_fetch_afresh ? WEBARC_OK : status;
}

/* A calendar's exports differ for ever. And folders look alike, however their files differ. */
static void judge_bytes(wa_job *job)
{
    const wa_capture *capture = &job->capture;
    if (job->news != WA_NEWS_UNKNOWN || !job->brief->memory.slots || job->is_listing ||
        !wa_http_is_success(capture->status))
        return;
    bool is_export = wa_str_is(wa_str_of(capture->media_type), "text/calendar");
    bool is_new = wa_memory_learn_bytes(&job->brief->memory, &job->payload.digest);
    job->news = is_new && !is_export ? WA_NEWS_SOME : WA_NEWS_NONE;
}

bool wa_job_awaits_lookup(const wa_job *job)
{
    return job->errand == WA_ERRAND_FETCH && wa_job_has_capture(job) && wa_job_may_refer(job);
}

static webarc_status examine_answer(wa_job *job, wa_gzip *gzip)
{
    WA_TRY(name_capture(job));
    WA_TRY(job->fetch.result == WA_FETCH_UNCHANGED ? examine_unchanged(job) : examine_new(job));
    WA_TRY(wa_arena_status(&job->arena));
    if (job->must_fetch_afresh)
        return WEBARC_OK;
    judge_bytes(job);
    return wa_job_has_capture(job) && !wa_job_awaits_lookup(job) ? wa_job_write_records(job, gzip)
                                                                 : WEBARC_OK;
}

static webarc_status lead_to_folder(wa_job *job)
{
    const wa_url *url = &job->fetch.url;
    WA_BUF(text);
    WA_URL(folder);
    wa_buf_printf(&text, "%.*s/", (int)url->query_at, url->href.data);
    WA_TRY(wa_buf_status(&text));
    WA_TRY(wa_url_parse(&folder, wa_buf_str(&text), NULL, NULL));
    return wa_job_lead_to(job, &folder);
}

/* Damage is for `verify` to report. The links were followed once, by a longer way. */
static webarc_status rescan(wa_job *job)
{
    webarc_status status = examine_earlier(job);
    job->news = WA_NEWS_UNKNOWN;
    return status == WEBARC_ERR_DAMAGED ? WEBARC_OK : status;
}

void wa_job_examine(wa_job *job, wa_gzip *gzip)
{
    wa_fetch *fetch = &job->fetch;
    if (fetch->client->stopped && fetch->result != WA_FETCH_BROKEN)
        fetch->result = WA_FETCH_WITHDRAWN;
    else if (job->errand == WA_ERRAND_RESCAN)
        wa_fetch_break(fetch, rescan(job));
    else if (fetch->result == WA_FETCH_IS_FOLDER)
        wa_fetch_break(fetch, lead_to_folder(job));
    else if (wa_job_has_capture(job))
        wa_fetch_break(fetch, examine_answer(job, gzip));
}

/* Leaves in each job's `earlier` the payload that has its bytes, or none. */
static webarc_status look_up(const wa_queue *jobs, const wa_depot *depot)
{
    wa_db *db = depot->for_workers->db;
    WA_TRANSACTION(transaction);
    WA_FORESIGHT(foresight, db);
    /* SQLite then takes its lock once. To a server it would be a further round trip. */
    if (!wa_db_is_remote(db) && jobs->count > 1)
        WA_TRY(wa_transaction_begin_reading(&transaction, db));
    WA_EACH_JOB (job, jobs) {
        job->commits_seen = depot->commits;
        job->earlier.payload.id = 0;
    }
    WA_EACH_JOB (job, jobs)
        WA_TRY(wa_earlier_foresee_payload(&foresight, &job->payload.digest));
    WA_EACH_JOB (job, jobs)
        WA_TRY(wa_end_is_ok(wa_earlier_payload(&job->earlier.payload, &job->arena, &foresight,
                                               &job->payload.digest)));
    return WEBARC_OK;
}

static webarc_status conclude(wa_job *job, const wa_failure *lookup, wa_gzip *gzip)
{
    WA_TRY(wa_failure_raise(lookup));
    if (job->earlier.payload.id)
        WA_TRY(refer_to_earlier(job));
    return wa_job_write_records(job, gzip);
}

void wa_jobs_look_up(const wa_queue *jobs, wa_gzip *gzip)
{
    wa_depot *depot = wa_job_of(jobs->first)->brief->depot;
    wa_failure failure = {0};
    pthread_mutex_lock(&depot->lock);
    wa_failure_keep(&failure, look_up(jobs, depot));
    pthread_mutex_unlock(&depot->lock);
    WA_EACH_JOB (job, jobs)
        wa_fetch_break(&job->fetch, conclude(job, &failure, gzip));
}
