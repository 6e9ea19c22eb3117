#include "carry.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    BLOCK_SIZE = 64 * 1024
};

static const char *parameter(const FCGX_Request *request, const char *name, const char *otherwise)
{
    const char *value = FCGX_GetParam(name, request->envp);
    return value && *value ? value : otherwise;
}

static void add_origin(web_text *origin, const FCGX_Request *request)
{
    const char *host = parameter(request, "HTTP_HOST", "/");
    bool is_secure = strcasecmp(parameter(request, "HTTPS", "off"), "off") != 0;
    web_text_put(origin, is_secure ? "https://" : "http://");
    if (!strpbrk(host, "/\\?#@"))
        web_text_put(origin, host);
    else
        web_text_printf(origin, "%s:%s", parameter(request, "SERVER_NAME", "localhost"),
                        parameter(request, "SERVER_PORT", is_secure ? "443" : "80"));
}

/* The two headers about the body have parameters of their own, which are the ones to believe. */
static const char *header_in(const char *entry)
{
    if (text_starts(entry, "CONTENT_TYPE=") || text_starts(entry, "CONTENT_LENGTH="))
        return entry;
    if (text_starts(entry, "HTTP_CONTENT_TYPE=") || text_starts(entry, "HTTP_CONTENT_LENGTH="))
        return NULL;
    return text_starts(entry, "HTTP_") ? entry + strlen("HTTP_") : NULL;
}

static webarc_status add_header(web_exchange *exchange, const char *header)
{
    WEB_TEXT(name);
    for (; *header && *header != '='; header++)
        web_text_add(&name, *header == '_' ? "-" : header, 1);
    if (!*header || !header[1] || name.has_failed)
        return web_text_status(&name);
    return web_exchange_add_header(exchange, web_text_string(&name), header + 1);
}

/* REQUEST_URI alone is as the client sent it. */
static webarc_status begin(web_exchange **out, const FCGX_Request *request, web_app *app,
                           bool is_replay)
{
    WEB_TEXT(origin);
    add_origin(&origin, request);
    web_arrival arrival = {
        parameter(request, "REQUEST_METHOD", "GET"), web_text_string(&origin),
        parameter(request, "WEBARC_PREFIX", NULL),   parameter(request, "REQUEST_URI", "/"),
        parameter(request, "REMOTE_ADDR", NULL),     is_replay};
    webarc_status status = web_exchange_new(out, app, &arrival);
    for (char **entry = request->envp; status == WEBARC_OK && *entry; entry++)
        if (header_in(*entry))
            status = add_header(*out, header_in(*entry));
    return status;
}

/* A body that is refused is read all the same, or the web server would not take the reply. */
static void read_body(web_exchange *exchange, FCGX_Request *request)
{
    char piece[BLOCK_SIZE];
    bool is_wanted = web_exchange_end_headers(exchange);
    for (int count; (count = FCGX_GetStr(piece, sizeof piece, request->in)) > 0;)
        is_wanted = is_wanted && web_exchange_feed(exchange, piece, (size_t)count);
}

static bool send_head(FCGX_Request *request, const webarc_head *head)
{
    WEB_TEXT(text);
    web_text_printf(&text, "Status: %" PRId64 " \r\n", head->status);
    for (const webarc_pair *header = head->headers; header && header->name; header++)
        /* These would steer the web server, and may come from an archived page. */
        if (strcasecmp(header->name, "Status") != 0 &&
            strncasecmp(header->name, "X-Accel-", 8) != 0)
            web_text_printf(&text, "%s: %s\r\n", header->name, header->value);
    if (head->length != WEBARC_NONE)
        web_text_printf(&text, "Content-Length: %" PRId64 "\r\n", head->length);
    web_text_put(&text, "\r\n");
    return !text.has_failed && FCGX_PutStr(text.data, (int)text.length, request->out) >= 0;
}

static bool send_body(FCGX_Request *request, web_exchange *exchange)
{
    char piece[BLOCK_SIZE];
    size_t count;
    webarc_status status;
    while ((status = web_exchange_read(&count, exchange, piece, sizeof piece)) == WEBARC_OK)
        if (FCGX_PutStr(piece, (int)count, request->out) < 0)
            return false;
    return status == WEBARC_END;
}

/* A request that was cut must not pass for a shorter one. */
static bool answer(web_exchange *exchange, FCGX_Request *request)
{
    const webarc_head *head;
    read_body(exchange, request);
    return FCGX_GetError(request->in) == 0 && web_exchange_answer(&head, exchange) == WEBARC_OK &&
           send_head(request, head) &&
           (text_equals(parameter(request, "REQUEST_METHOD", NULL), "HEAD") ||
            send_body(request, exchange));
}

/* Closing without the last record tells the web server that the reply is not whole. */
void carry(FCGX_Request *request, web_app *app, bool is_replay)
{
    web_exchange *exchange = NULL;
    bool is_whole =
        begin(&exchange, request, app, is_replay) == WEBARC_OK && answer(exchange, request);
    web_exchange_free(exchange);
    if (is_whole)
        FCGX_Finish_r(request);
    else
        FCGX_Free(request, 1);
}
