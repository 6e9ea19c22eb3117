#include "net/answer.h"

#include "base/clock.h"
#include "format/ftp_head.h"
#include "format/headers.h"
#include "format/http.h"
#include "net/cause.h"
#include "net/partial.h"

enum {
    LEAST_WORTH_SAVING = 64 * 1024,
    LEAST_HEADWAY = 16 * 1024 /* a resumed try that brings this much does not count as a failure */
};

static bool is_ftp(const wa_transfer *transfer)
{
    return transfer->fetch->url.scheme == WA_SCHEME_FTP;
}

static void make_ftp_head(wa_transfer *transfer)
{
    curl_off_t rest = -1, modified = -1;
    curl_easy_getinfo(transfer->easy, CURLINFO_CONTENT_LENGTH_DOWNLOAD_T, &rest);
    curl_easy_getinfo(transfer->easy, CURLINFO_FILETIME_T, &modified);
    wa_str url = wa_buf_str(&transfer->fetch->url.href);
    bool has_size = rest >= 0 && !wa_str_ends(url, WA_STR("/"));
    wa_ftp_add_head(&transfer->head, url, has_size ? transfer->offset + rest : -1, modified);
    transfer->head_is_whole = true;
}

/* Whether the two heads say the same of a header, if the new one has it at all. */
static bool agree(wa_str old, wa_str new, const char *name)
{
    wa_str value = wa_headers_get(new, name);
    return !value.data || wa_str_equal(value, wa_headers_get(old, name));
}

/* Some servers take Range and pass over If-Range, so nothing is taken on trust. */
static bool goes_on(const wa_transfer *transfer)
{
    wa_str old = wa_buf_str(&transfer->fetch->head), new = wa_buf_str(&transfer->head);
    if (is_ftp(transfer))
        return wa_str_equal(old, new);
    wa_byte_range range;
    int64_t length = wa_http_length(old), rest = wa_http_length(new);
    wa_str validator = wa_partial_validator(old);
    bool is_vouched_for = wa_str_equal(validator, wa_headers_get(new, "ETag")) ||
                          wa_str_equal(validator, wa_headers_get(new, "Last-Modified"));
    return is_vouched_for && agree(old, new, "ETag") && agree(old, new, "Last-Modified") &&
           wa_http_range(&range, new) && range.first == transfer->offset &&
           (length < 0 || range.total == length) &&
           (rest < 0 || rest - 1 == range.last - range.first) &&
           wa_str_equal(wa_headers_get(old, "Content-Encoding"),
                        wa_headers_get(new, "Content-Encoding"));
}

static bool is_unchanged(const wa_transfer *transfer)
{
    const wa_fetch *fetch = transfer->fetch;
    wa_str head = wa_buf_str(&transfer->head);
    int status = wa_http_status(head);
    if (is_ftp(transfer))
        return fetch->etag && wa_str_is(wa_headers_get(head, "ETag"), fetch->etag);
    if (status == WA_HTTP_NOT_MODIFIED)
        return fetch->etag || fetch->last_modified;
    int64_t length = wa_http_length(head);
    return status == WA_HTTP_OK && fetch->client->trusts_dates && fetch->last_modified &&
           wa_str_is(wa_headers_get(head, "Last-Modified"), fetch->last_modified) &&
           (length < 0 || length == fetch->known_size);
}

static void forget_body(wa_fetch *fetch)
{
    webarc_status status = fetch->is_saved ? wa_partial_remove(fetch) : WEBARC_OK;
    wa_fetch_clear(fetch);
    wa_fetch_break(fetch, status);
}

static void take(wa_transfer *transfer, wa_fetch_result result)
{
    wa_fetch *fetch = transfer->fetch;
    const wa_client *client = fetch->client;
    forget_body(fetch);
    if (fetch->result == WA_FETCH_BROKEN)
        return;
    fetch->result = result;
    fetch->body = (wa_spool){client->spool_folder, transfer->memory_limit};
    if (result == WA_FETCH_ANSWERED)
        wa_spool_expect(&fetch->body, transfer->declared_length);
    wa_secrets_hide(&fetch->request, wa_buf_str(&transfer->request), &client->headers,
                    client->hides_cookies);
    wa_secrets_hide(&fetch->head, wa_buf_str(&transfer->head), NULL, client->hides_cookies);
    if (transfer->request.failed || transfer->head.failed || fetch->request.failed ||
        fetch->head.failed)
        wa_fetch_break(fetch, wa_no_memory());
}

static void start_over(wa_fetch *fetch)
{
    fetch->attempt.next = WA_NEXT_STEP;
    forget_body(fetch);
}

static wa_use use_for_resumed(wa_transfer *transfer, int status)
{
    wa_fetch *fetch = transfer->fetch;
    if (wa_http_is_failure(status) && status != WA_HTTP_NOT_IMPLEMENTED)
        return WA_USE_NOTHING;
    bool has_range = wa_headers_get(wa_buf_str(&transfer->head), "Content-Range").data;
    if (!is_ftp(transfer) && status == WA_HTTP_OK && !has_range)
        return WA_USE_WHOLE;
    if (!wa_http_is_success(status) || !goes_on(transfer)) {
        start_over(fetch);
        return WA_USE_NOTHING;
    }
    fetch->result = WA_FETCH_ANSWERED;
    fetch->truncated = NULL;
    wa_buf_clear(&fetch->cause);
    return WA_USE_AS_REST;
}

void wa_answer_begin(wa_transfer *transfer)
{
    wa_fetch *fetch = transfer->fetch;
    if (is_ftp(transfer))
        make_ftp_head(transfer);
    wa_str head = wa_buf_str(&transfer->head);
    transfer->declared_length = wa_http_length(head);
    transfer->use = WA_USE_WHOLE;
    if (is_unchanged(transfer)) {
        take(transfer, WA_FETCH_UNCHANGED);
        transfer->use = WA_USE_NOTHING;
    } else if (transfer->is_probe) {
        fetch->attempt.ftp_stage = WA_FTP_FILE;
        fetch->attempt.next = WA_NEXT_STEP;
        transfer->use = WA_USE_NOTHING;
    } else if (transfer->offset > 0) {
        transfer->use = use_for_resumed(transfer, wa_http_status(head));
    }
    if (transfer->use == WA_USE_WHOLE)
        take(transfer, WA_FETCH_ANSWERED);
    if (fetch->result == WA_FETCH_BROKEN)
        transfer->use = WA_USE_NOTHING;
}

static bool is_taken(const wa_transfer *transfer)
{
    return transfer->use == WA_USE_WHOLE || transfer->use == WA_USE_AS_REST;
}

void wa_answer_save(wa_transfer *transfer)
{
    wa_fetch *fetch = transfer->fetch;
    if (is_taken(transfer) && fetch->client->partial_folder &&
        fetch->body.size >= LEAST_WORTH_SAVING &&
        wa_partial_validator(wa_buf_str(&fetch->head)).len > 0)
        wa_fetch_break(fetch, wa_partial_save(fetch));
}

/* One host may want Basic for some URLs and Digest for others. */
static void learn_login(const wa_transfer *transfer, wa_fetch *fetch, int status)
{
    wa_secret *login = wa_secret_for(fetch->client->logins.first, &fetch->url);
    if (!login || is_ftp(transfer))
        return;
    wa_str sent = wa_headers_get(wa_buf_str(&transfer->request), "Authorization");
    if (status == WA_HTTP_UNAUTHORIZED && transfer->assumes_basic) {
        fetch->attempt.doubts_basic = true;
        fetch->attempt.next = WA_NEXT_STEP;
    }
    login->is_basic = status != WA_HTTP_UNAUTHORIZED && wa_str_starts(sent, WA_STR("Basic "));
}

static void conclude_status(const wa_transfer *transfer, wa_fetch *fetch)
{
    int status = wa_http_status(wa_buf_str(&transfer->head));
    learn_login(transfer, fetch, status);
    if (!wa_http_is_failure(status) || fetch->attempt.next == WA_NEXT_STEP)
        return;
    curl_off_t seconds = 0;
    curl_easy_getinfo(transfer->easy, CURLINFO_RETRY_AFTER, &seconds);
    fetch->attempt.retry_after_ms = WA_MIN(WA_MAX(seconds, 0), INT32_MAX) * 1000;
    fetch->attempt.next = status == WA_HTTP_NOT_IMPLEMENTED ? WA_NEXT_NOTHING : WA_NEXT_RETRY;
    if (fetch->result == WA_FETCH_NO_ANSWER)
        wa_buf_printf(&fetch->cause, "the server answered %d", status);
}

/* The body's size less the whole file's, by Content-Range. A 206, asked for or not, may be whole in
 * itself and still not make up the file. */
static int64_t excess(const wa_transfer *transfer)
{
    wa_byte_range range;
    wa_str head = wa_buf_str(&transfer->head);
    bool is_part = wa_http_is_success(wa_http_status(head)) && wa_http_range(&range, head);
    return is_part ? transfer->fetch->body.size - range.total : 0;
}

static void conclude_body(wa_transfer *transfer, wa_fetch *fetch)
{
    if (transfer->use == WA_USE_AS_REST && excess(transfer) > 0) {
        start_over(fetch);
        return;
    }
    if (transfer->code == CURLE_OK && excess(transfer) < 0)
        transfer->code = CURLE_PARTIAL_FILE;
    if (transfer->code == CURLE_OK)
        return;
    wa_cause_explain(&fetch->cause, transfer);
    if (fetch->truncated)
        return;
    fetch->truncated = transfer->code == CURLE_OPERATION_TIMEDOUT ? "time" : "disconnect";
    bool made_headway = transfer->use == WA_USE_AS_REST && transfer->received >= LEAST_HEADWAY;
    if (wa_cause_may_pass(transfer))
        fetch->attempt.next = made_headway ? WA_NEXT_STEP : WA_NEXT_RETRY;
    wa_answer_save(transfer);
}

/* False if the outcome is no answer of an FTP server's. */
static bool conclude_ftp_refusal(const wa_transfer *transfer, wa_fetch *fetch)
{
    CURLcode code = transfer->code;
    bool is_folder = wa_str_ends(wa_url_path(&fetch->url), WA_STR("/"));
    bool is_missing = code == CURLE_REMOTE_FILE_NOT_FOUND || code == CURLE_REMOTE_ACCESS_DENIED;
    long reply = 0;
    curl_easy_getinfo(transfer->easy, CURLINFO_RESPONSE_CODE, &reply);
    /* A reply in the 400s says "not now". */
    is_missing &= reply >= 500;
    if (code == CURLE_BAD_DOWNLOAD_RESUME || code == CURLE_FTP_COULDNT_USE_REST) {
        start_over(fetch);
    } else if (fetch->attempt.ftp_stage == WA_FTP_AS_FOLDER && code == CURLE_OK) {
        fetch->result = WA_FETCH_IS_FOLDER;
    } else if (code == CURLE_REMOTE_FILE_NOT_FOUND && is_missing && !is_folder &&
               fetch->attempt.ftp_stage != WA_FTP_AS_FOLDER) {
        start_over(fetch);
        fetch->attempt.ftp_stage = WA_FTP_AS_FOLDER;
    } else if (is_missing) {
        fetch->result = WA_FETCH_NO_FILE;
    } else {
        return false;
    }
    fetch->attempt.contact = WA_CONTACT_ANSWER;
    return true;
}

/* What an earlier try brought is kept, with its own cause. */
static void conclude_silence(const wa_transfer *transfer, wa_fetch *fetch)
{
    if (transfer->was_refused && !transfer->was_admitted) {
        wa_fetch_clear(fetch);
        fetch->result = WA_FETCH_REFUSED;
        return;
    }
    if (fetch->result == WA_FETCH_NO_ANSWER)
        wa_cause_explain(&fetch->cause, transfer);
    if (transfer->would_repeat) {
        fetch->attempt.next = WA_NEXT_STEP;
    } else if (wa_cause_may_pass(transfer)) {
        fetch->attempt.next = WA_NEXT_RETRY;
        if (!fetch->client->stopped)
            fetch->attempt.contact = transfer->is_connected ? WA_CONTACT_SILENT : WA_CONTACT_NONE;
    }
}

static void conclude_answer(wa_transfer *transfer, wa_fetch *fetch)
{
    if (transfer->use == WA_USE_UNDECIDED)
        wa_answer_begin(transfer);
    fetch->attempt.contact = WA_CONTACT_ANSWER;
    if (is_taken(transfer) && fetch->result != WA_FETCH_BROKEN)
        conclude_body(transfer, fetch);
    if (fetch->result != WA_FETCH_BROKEN)
        conclude_status(transfer, fetch);
}

void wa_answer_conclude(wa_transfer *transfer)
{
    wa_fetch *fetch = transfer->fetch;
    if (fetch->result == WA_FETCH_BROKEN)
        return;
    if (fetch->result == WA_FETCH_NO_ANSWER)
        wa_buf_clear(&fetch->cause);
    if (transfer->sets_cookie)
        wa_jar_list(&fetch->cookies, &fetch->client->jar, transfer->easy);
    if (is_ftp(transfer) && !transfer->head_is_whole && conclude_ftp_refusal(transfer, fetch))
        return;
    if (transfer->head_is_whole || (is_ftp(transfer) && transfer->code == CURLE_OK))
        conclude_answer(transfer, fetch);
    else
        conclude_silence(transfer, fetch);
    if (fetch->cause.failed || fetch->cookies.failed)
        wa_fetch_break(fetch, wa_no_memory());
}
