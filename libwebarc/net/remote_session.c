/* The libcurl handle behind remote.h, and why its requests fail. */
#include "net/remote_session.h"

#include <inttypes.h>
#include <poll.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/task.h"
#include "base/utf8.h"
#include "format/percent.h"

enum {
    LONGEST_CAUSE = 400,
    LONGEST_WAIT_MS = 100
};

WA_DEFINE_AUTO(wa_remote, wa_remote_free)

static size_t on_receive(const char *bytes, size_t size, size_t count, void *context)
{
    wa_remote *remote = context;
    webarc_status status = WEBARC_OK;
    if (remote->received && remote->received->size > remote->most_received)
        status = wa_fail(WEBARC_ERR_IO, "it has over %" PRId64 " bytes", remote->most_received);
    else if (remote->received)
        status = wa_spool_add(remote->received, (wa_str){bytes, size * count});
    wa_failure_keep(&remote->failure, status);
    return status == WEBARC_OK ? size * count : 0;
}

static size_t on_send(char *room, size_t size, size_t count, void *context)
{
    wa_remote *remote = context;
    wa_str chunk;
    webarc_status status = wa_read_at_most(&remote->sent.reader, &chunk, size * count);
    wa_failure_keep(&remote->failure, wa_end_is_ok(status));
    if (status != WEBARC_OK)
        return status == WEBARC_END ? 0 : CURL_READFUNC_ABORT;
    memcpy(room, chunk.data, chunk.len);
    return chunk.len;
}

/* What is sent starts where the upload resumes. */
static int on_seek(void *context, curl_off_t offset, int origin)
{
    const wa_remote *remote = context;
    return origin == SEEK_SET && offset == wa_file_reader_tell(&remote->sent) ? CURL_SEEKFUNC_OK
                                                                              : CURL_SEEKFUNC_FAIL;
}

static int on_progress(void *context, curl_off_t to_get, curl_off_t got, curl_off_t to_put,
                       curl_off_t put)
{
    (void)to_get, (void)to_put;
    wa_remote *remote = context;
    int64_t now = wa_clock_us();
    if (got + put != remote->moved) {
        remote->moved = got + put;
        remote->moved_at_us = now;
    }
    remote->has_stalled = now - remote->moved_at_us > remote->options.timeout_ms * 1000;
    wa_failure_keep(&remote->failure, wa_task_poll(remote->options.task));
    return remote->has_stalled || remote->failure.status != WEBARC_OK;
}

/* Until the server closes, or the request is given up. */
static void linger(wa_remote *remote, curl_socket_t socket)
{
    char ignored[512];
    while (!on_progress(remote, 0, 0, 0, remote->moved)) {
        struct pollfd readable = {socket, POLLIN};
        if (poll(&readable, 1, LONGEST_WAIT_MS) > 0 && read(socket, ignored, sizeof ignored) <= 0)
            return;
    }
}

/* A TLS 1.3 server talks back during an upload. If that meets a closed socket, the connection is
 * reset, and the end of the file lost. */
static int on_close(void *context, curl_socket_t socket)
{
    wa_remote *remote = context;
    if (remote->is_sending && remote->options.address->scheme == WA_REMOTE_FTPS &&
        shutdown(socket, SHUT_WR) == 0)
        linger(remote, socket);
    return close(socket);
}

static webarc_status set_callbacks(wa_remote *remote)
{
    CURL *easy = remote->easy;
    WA_CURL_SET(easy, CURLOPT_ERRORBUFFER, remote->error);
    WA_CURL_SET(easy, CURLOPT_WRITEFUNCTION, on_receive);
    WA_CURL_SET(easy, CURLOPT_WRITEDATA, remote);
    WA_CURL_SET(easy, CURLOPT_READFUNCTION, on_send);
    WA_CURL_SET(easy, CURLOPT_READDATA, remote);
    WA_CURL_SET(easy, CURLOPT_SEEKFUNCTION, on_seek);
    WA_CURL_SET(easy, CURLOPT_SEEKDATA, remote);
    WA_CURL_SET(easy, CURLOPT_XFERINFOFUNCTION, on_progress);
    WA_CURL_SET(easy, CURLOPT_XFERINFODATA, remote);
    WA_CURL_SET(easy, CURLOPT_CLOSESOCKETFUNCTION, on_close);
    WA_CURL_SET(easy, CURLOPT_CLOSESOCKETDATA, remote);
    WA_CURL_SET(easy, CURLOPT_NOPROGRESS, 0L);
    return WEBARC_OK;
}

static webarc_status set_route(wa_remote *remote)
{
    CURL *easy = remote->easy;
    WA_CURL_SET(easy, CURLOPT_NOSIGNAL, 1L);
    WA_CURL_SET(easy, CURLOPT_PROTOCOLS_STR, wa_remote_is_sftp(remote) ? "sftp" : "ftp,ftps");
    WA_CURL_SET(easy, CURLOPT_PROXY, "");
    WA_CURL_SET(easy, CURLOPT_TCP_KEEPALIVE, 1L); /* commands rest while a long file is sent */
    WA_CURL_SET(easy, CURLOPT_SERVER_RESPONSE_TIMEOUT,
                (long)(remote->options.timeout_ms / 1000 + 1));
    /* Commands name files from the login's folder, so libcurl must not leave that. */
    WA_CURL_SET(easy, CURLOPT_FTP_FILEMETHOD, (long)CURLFTPMETHOD_NOCWD);
    return WEBARC_OK;
}

static webarc_status set_idle(wa_remote *remote)
{
    remote->received = NULL;
    remote->is_sending = false;
    wa_file_reader_free(&remote->sent);
    WA_CURL_SET(remote->easy, CURLOPT_QUOTE, (struct curl_slist *)NULL);
    WA_CURL_SET(remote->easy, CURLOPT_RESUME_FROM_LARGE, (curl_off_t)0);
    WA_CURL_SET(remote->easy, CURLOPT_UPLOAD, 0L);
    WA_CURL_SET(remote->easy, CURLOPT_NOBODY, 1L);
    return WEBARC_OK;
}

webarc_status wa_remote_new(wa_remote **out, const wa_remote_options *options)
{
    if (curl_global_init(CURL_GLOBAL_DEFAULT) != CURLE_OK)
        return wa_fail(WEBARC_ERR_MEMORY, "libcurl cannot start");
    WA_AUTO(wa_remote_free_p) wa_remote *remote = calloc(1, sizeof *remote);
    if (!remote)
        curl_global_cleanup();
    if (!remote || !(remote->easy = curl_easy_init()) || !(remote->multi = curl_multi_init()))
        return wa_no_memory();
    remote->options = *options;
    WA_TRY(set_callbacks(remote));
    WA_TRY(set_route(remote));
    WA_TRY(wa_remote_set_trust(remote));
    WA_TRY(set_idle(remote));
    *out = WA_TAKE(remote);
    return WEBARC_OK;
}

void wa_remote_free(wa_remote *remote)
{
    if (!remote)
        return;
    remote->options.task = NULL;
    curl_multi_cleanup(remote->multi);
    curl_easy_cleanup(remote->easy);
    curl_global_cleanup();
    wa_file_reader_free(&remote->sent);
    wa_buf_free(&remote->made);
    wa_buf_free(&remote->unknown_key);
    free(remote);
}

/* Nearly all servers want TLS asked for on the plain port. Those on 990 expect it at once. */
static const char *scheme_for_curl(const wa_remote_address *address)
{
    if (address->scheme == WA_REMOTE_SFTP)
        return "sftp";
    bool is_implicit = address->scheme == WA_REMOTE_FTPS &&
                       wa_str_ends(wa_buf_str(&address->authority), WA_STR(":990"));
    return is_implicit ? "ftps" : "ftp";
}

static webarc_status set_url(wa_remote *remote, wa_str path)
{
    const wa_remote_address *address = remote->options.address;
    WA_BUF(url);
    wa_buf_printf(&url, "%s://%s", scheme_for_curl(address), address->authority.data);
    if (!wa_remote_is_sftp(remote) || !wa_str_starts(path, WA_STR("/")))
        wa_buf_add_text(&url, wa_remote_is_sftp(remote) ? "/~/" : "/");
    for (const char *c = path.data; c < path.data + path.len; c++) {
        if (wa_is_alpha(*c) || wa_is_digit(*c) || *c == '/')
            wa_buf_add_char(&url, *c);
        else
            wa_percent_add_escape(&url, *c);
    }
    WA_TRY(wa_buf_status(&url));
    WA_CURL_SET(remote->easy, CURLOPT_URL, url.data);
    return WEBARC_OK;
}

static const char *advice(const wa_remote *remote)
{
    switch (remote->code) {
    case CURLE_LOGIN_DENIED:
        return "; see the settings upload-login and upload-key";
    case CURLE_PEER_FAILED_VERIFICATION:
        return "; see the setting ca-file";
    default:
        return "";
    }
}

static webarc_status explain(const wa_remote *remote)
{
    WA_TRY(wa_failure_raise(&remote->failure));
    if (remote->unknown_key.len > 0)
        return wa_fail(WEBARC_ERR_IO,
                       "the server's host key is not known: %s. If its operator confirms that"
                       " fingerprint, give it as the setting upload-host-key",
                       remote->unknown_key.data);
    if (remote->has_stalled)
        return wa_fail(WEBARC_ERR_IO, "the server was silent for %" PRId64 " ms",
                       remote->options.timeout_ms);
    WA_BUF(cause);
    const char *words = remote->error[0] ? remote->error : curl_easy_strerror(remote->code);
    wa_utf8_add_line(&cause, wa_str_of(words), LONGEST_CAUSE);
    wa_message_set("%s%s", wa_buf_text(&cause), advice(remote));
    return remote->code == CURLE_REMOTE_FILE_NOT_FOUND ? WEBARC_ERR_NOT_FOUND : WEBARC_ERR_IO;
}

/* libcurl 7.88 does not always watch the socket that an FTP transfer waits for, which would cost
 * curl_easy_perform a second for each file. So a wait is an eighth of the time that has passed. */
static CURLcode perform(wa_remote *remote)
{
    int running = 1, left;
    CURLMcode code = curl_multi_add_handle(remote->multi, remote->easy);
    while (code == CURLM_OK && (code = curl_multi_perform(remote->multi, &running)) == CURLM_OK &&
           running) {
        int64_t idle_ms = (wa_clock_us() - remote->moved_at_us) / 1000;
        code = curl_multi_poll(remote->multi, NULL, 0,
                               (int)WA_MIN(1 + idle_ms / 8, LONGEST_WAIT_MS), NULL);
    }
    const CURLMsg *done = code == CURLM_OK ? curl_multi_info_read(remote->multi, &left) : NULL;
    CURLcode result = done ? done->data.result : CURLE_OUT_OF_MEMORY;
    curl_multi_remove_handle(remote->multi, remote->easy);
    return result;
}

static webarc_status perform_with_any_tls(wa_remote *remote)
{
    remote->code = perform(remote);
    if (remote->code == CURLE_SSL_CONNECT_ERROR && remote->may_raise_tls) {
        WA_CURL_SET(remote->easy, CURLOPT_SSLVERSION,
                    (long)(CURL_SSLVERSION_TLSv1_2 | CURL_SSLVERSION_MAX_DEFAULT));
        remote->code = perform(remote);
    }
    remote->may_raise_tls &=
        remote->code != CURLE_OK && remote->code != CURLE_REMOTE_FILE_NOT_FOUND;
    return WEBARC_OK;
}

webarc_status wa_remote_request(wa_remote *remote, const char *path)
{
    wa_buf_clear(&remote->unknown_key);
    remote->error[0] = '\0';
    remote->has_stalled = false;
    remote->moved_at_us = wa_clock_us();
    remote->failure.status = WEBARC_OK;
    wa_failure_keep(&remote->failure, set_url(remote, wa_str_of(path)));
    if (remote->failure.status == WEBARC_OK)
        wa_failure_keep(&remote->failure, perform_with_any_tls(remote));
    WA_TRY(set_idle(remote));
    return remote->code == CURLE_OK ? wa_failure_raise(&remote->failure) : explain(remote);
}

bool wa_remote_may_recover(const wa_remote *remote)
{
    switch (remote->code) {
    case CURLE_PEER_FAILED_VERIFICATION:
    case CURLE_LOGIN_DENIED:
    case CURLE_USE_SSL_FAILED:
    case CURLE_REMOTE_ACCESS_DENIED:
    case CURLE_REMOTE_DISK_FULL:
        return false;
    default:
        return remote->failure.status == WEBARC_OK;
    }
}
