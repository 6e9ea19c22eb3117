#include "web/http/reply.h"

#include "web/support/try.h"

enum {
    PIECE_SIZE = 64 * 1024
};

/* The name and the value share one allocation, which starts with the name. */
static webarc_status add_line(web_reply *reply, web_text *line, size_t value_at)
{
    TRY(web_text_status(line));
    webarc_pair *headers = realloc(reply->headers, (reply->header_count + 2) * sizeof *headers);
    if (!headers)
        return WEBARC_ERR_MEMORY;
    const char *name = TAKE(line->data);
    reply->head.headers = reply->headers = headers;
    headers[reply->header_count++] = (webarc_pair){name, name + value_at};
    headers[reply->header_count] = (webarc_pair){0};
    return WEBARC_OK;
}

webarc_status web_reply_header(web_reply *reply, const char *name, const char *format, ...)
{
    WEB_TEXT(line);
    size_t value_at = strlen(name) + 1;
    va_list arguments;
    va_start(arguments, format);
    web_text_add(&line, name, value_at);
    web_text_vprintf(&line, format, arguments);
    va_end(arguments);
    for (size_t i = value_at; i < line.length; i++)
        if ((unsigned char)line.data[i] < ' ')
            line.data[i] = ' ';
    return add_line(reply, &line, value_at);
}

webarc_status web_reply_finish(web_reply *reply, int status, const char *type)
{
    TRY(web_text_status(&reply->body));
    TRY(web_reply_header(reply, "X-Content-Type-Options", "nosniff"));
    if (type)
        TRY(web_reply_header(reply, "Content-Type", "%s", type));
    reply->head.status = status;
    reply->head.length = reply->source.more ? WEBARC_NONE : (int64_t)reply->body.length;
    return WEBARC_OK;
}

static void end_source(web_reply *reply)
{
    if (reply->source.release)
        reply->source.release(reply->source.state);
    reply->source = (web_source){0};
}

static webarc_status fill(web_reply *reply)
{
    while (reply->source.more && reply->body.length < PIECE_SIZE) {
        webarc_status status = reply->source.more(&reply->body, reply->source.state);
        if (status == WEBARC_END)
            end_source(reply);
        TRY(end_is_ok(status));
        TRY(web_text_status(&reply->body));
    }
    return WEBARC_OK;
}

webarc_status web_reply_stream(web_reply *reply, const char *type, web_source source)
{
    reply->source = source;
    TRY(fill(reply));
    return web_reply_finish(reply, 200, type);
}

static webarc_status more_of_response(web_text *out, void *response)
{
    char piece[PIECE_SIZE];
    size_t count;
    TRY(webarc_response_read(&count, response, piece, sizeof piece));
    web_text_add(out, piece, count);
    return WEBARC_OK;
}

static void release_response(void *response)
{
    webarc_response_free(response);
}

webarc_status web_reply_relay(web_reply *reply, webarc_response *response)
{
    const webarc_head *head;
    reply->source = (web_source){more_of_response, release_response, response};
    TRY(webarc_response_head(&head, response));
    for (const webarc_pair *header = head->headers; header->name; header++)
        TRY(web_reply_header(reply, header->name, "%s", header->value));
    reply->head.status = head->status;
    reply->head.length = head->length;
    return WEBARC_OK;
}

webarc_status web_reply_read(size_t *count, web_reply *reply, void *buffer, size_t size)
{
    if (reply->sent == reply->body.length) {
        web_text_shorten(&reply->body, reply->sent = 0);
        TRY(fill(reply));
    }
    size_t left = reply->body.length - reply->sent;
    *count = left < size ? left : size;
    memcpy(buffer, web_text_string(&reply->body) + reply->sent, *count);
    reply->sent += *count;
    return *count > 0 ? WEBARC_OK : WEBARC_END;
}

void web_reply_clear(web_reply *reply)
{
    end_source(reply);
    for (size_t i = 0; i < reply->header_count; i++)
        free((char *)reply->headers[i].name);
    free(reply->headers);
    web_text_free(&reply->body);
    *reply = (web_reply){0};
}
