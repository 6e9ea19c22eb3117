#include "web/api/rows.h"

#include <inttypes.h>

#define JSON "application/json"

webarc_status api_send(web_call *call, json_t *value)
{
    return web_send_json(call, api_status_of(api_operation_of(call->route)), value);
}

webarc_status api_send_row(web_call *call, const void *row)
{
    return api_send(call, web_json_row(row));
}

webarc_status api_locate(web_call *call, const char *list, const char *id)
{
    WEB_TEXT(segment);
    web_text_encode(&segment, id);
    TRY(web_text_status(&segment));
    return web_reply_header(&call->reply, "Location", "%s%s/%s", web_text_string(&call->prefix),
                            list, segment.data);
}

webarc_status api_limit(int64_t *out, web_call *call)
{
    TRY(api_number(out, call, "limit"));
    if (*out == WEBARC_NONE)
        *out = WEB_USUAL_ROWS;
    if (*out >= 1 && *out <= WEB_MOST_ROWS)
        return WEBARC_OK;
    json_t *values = json_pack("{s:i}", "most", WEB_MOST_ROWS);
    return web_blame(call, "limit", web_fail(call, WEBARC_ERR_INVALID, "api.limit", values));
}

webarc_status api_skip(int64_t *out, web_call *call)
{
    if (api_number(out, call, "after") != WEBARC_OK)
        return api_refuse(call, "api.token", "after");
    *out = *out == WEBARC_NONE ? 0 : *out;
    return WEBARC_OK;
}

static bool wants_csv(const web_call *call)
{
    return web_field(call, "csv");
}

/* One more row than is sent tells whether there is a next page. */
webarc_status api_page_query(webarc_query **out, web_call *call, bool has_tokens)
{
    SCOPED(query) webarc_query *query = NULL;
    const char *after = web_field(call, "after");
    int64_t limit;
    TRY(api_limit(&limit, call));
    TRY(api_filters(&query, call));
    TRY(webarc_query_limit(query, wants_csv(call) ? WEBARC_NONE : limit + 1));
    if (after && has_tokens)
        TRY(web_blame(call, "after", webarc_query_after(query, after)));
    *out = TAKE(query);
    return WEBARC_OK;
}

static webarc_status send_csv(web_call *call, webarc_cursor *cursor)
{
    return web_send_csv(call, strrchr(call->route->path, '/') + 1,
                        api_operation_of(call->route)->kind, cursor);
}

static webarc_status add_row(web_text *out, webarc_cursor *cursor, int64_t *count)
{
    SCOPED(text) char *json = NULL;
    const void *row;
    TRY(webarc_cursor_next(&row, cursor));
    TRY(webarc_row_write(&json, row, WEBARC_ROW_FORMAT_JSON));
    web_text_put(out, (*count)++ > 0 ? ",\n" : "\n");
    web_text_put(out, json);
    return web_text_status(out);
}

/* Tokens are safe in a URL, and so need no escapes in JSON. */
static webarc_status add_token(web_text *out, const webarc_cursor *cursor, int64_t position)
{
    SCOPED(text) char *token = NULL;
    if (position != WEBARC_NONE) {
        web_text_printf(out, "\"%" PRId64 "\"", position);
    } else {
        TRY(webarc_cursor_token(&token, cursor));
        web_text_printf(out, "\"%s\"", token);
    }
    return web_text_status(out);
}

static webarc_status write_page(web_text *out, webarc_cursor *cursor, int64_t limit, int64_t skip)
{
    WEB_TEXT(token);
    const void *row;
    int64_t count = 0;
    webarc_status status = WEBARC_OK;
    web_text_put(out, "{\"rows\":[");
    while (status == WEBARC_OK && count < limit && out->length < API_FULL_PAGE)
        status = add_row(out, cursor, &count);
    TRY(end_is_ok(status));
    TRY(add_token(&token, cursor, skip == WEBARC_NONE ? skip : skip + count));
    if (status == WEBARC_OK)
        TRY(end_is_ok(status = webarc_cursor_next(&row, cursor)));
    web_text_printf(out, "\n],\"next\":%s,\"last\":%s}\n",
                    status == WEBARC_OK ? token.data : "null", token.data);
    return WEBARC_OK;
}

/* A page is made whole, so that a slow client holds no store handle. */
webarc_status api_send_page(web_call *call, webarc_cursor *cursor, int64_t skip)
{
    if (wants_csv(call))
        return send_csv(call, cursor);
    SCOPED(cursor) webarc_cursor *held = cursor;
    int64_t limit;
    TRY(api_limit(&limit, call));
    TRY(write_page(&call->reply.body, held, limit, skip));
    TRY(web_reply_header(&call->reply, "Cache-Control", "no-store"));
    return web_reply_finish(&call->reply, 200, JSON);
}

typedef struct row_stream {
    webarc_cursor *cursor;
    int64_t count;
} row_stream;

static webarc_status more_rows(web_text *out, void *state)
{
    row_stream *stream = state;
    webarc_status status = add_row(out, stream->cursor, &stream->count);
    if (status == WEBARC_END)
        web_text_put(out, "\n]}\n");
    return status;
}

static void free_stream(void *state)
{
    webarc_cursor_free(((row_stream *)state)->cursor);
    free(state);
}

webarc_status api_send_all(web_call *call, webarc_cursor *cursor)
{
    if (wants_csv(call))
        return send_csv(call, cursor);
    SCOPED(cursor) webarc_cursor *held = cursor;
    row_stream *stream = calloc(1, sizeof *stream);
    if (!stream)
        return WEBARC_ERR_MEMORY;
    stream->cursor = TAKE(held);
    web_text_put(&call->reply.body, "{\"rows\":[");
    return web_send_stream(call, JSON, NULL, (web_source){more_rows, free_stream, stream});
}
