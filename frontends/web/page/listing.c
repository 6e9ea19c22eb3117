#include "web/page/listing.h"

static webarc_status read_rows(json_t *rows, web_call *call, webarc_cursor *cursor, int64_t limit,
                               const web_listing *listing)
{
    const void *row;
    for (int64_t count = 0; count < limit; count++) {
        TRY(webarc_cursor_next(&row, cursor));
        json_t *json = web_json_row(row);
        TRY(web_json_append(rows, json));
        if (listing && listing->enrich)
            TRY(end_is_ok(listing->enrich(call, json, row)));
    }
    return WEBARC_OK;
}

webarc_status web_rows(json_t **out, webarc_cursor *cursor, int64_t limit)
{
    SCOPED(json) json_t *rows = json_array();
    TRY(rows ? end_is_ok(read_rows(rows, NULL, cursor, limit, NULL)) : WEBARC_ERR_MEMORY);
    *out = TAKE(rows);
    return WEBARC_OK;
}

/* The token of the next page, or WEBARC_END if that would be empty. */
static webarc_status look_ahead(json_t *list, webarc_cursor *cursor)
{
    SCOPED(text) char *token = NULL;
    const void *row;
    TRY(webarc_cursor_token(&token, cursor));
    TRY(webarc_cursor_next(&row, cursor));
    return web_json_set(list, "next", json_string(token));
}

static webarc_status read_page(json_t **out, web_call *call, const web_listing *listing,
                               webarc_query *query, int64_t limit)
{
    SCOPED(json) json_t *list = json_pack("{s:[], s:n}", "rows", "next");
    SCOPED(cursor) webarc_cursor *cursor = NULL;
    if (limit <= 0)
        limit = listing->limit > 0 ? listing->limit : WEB_USUAL_ROWS;
    TRY(list ? webarc_query_limit(query, limit + 1) : WEBARC_ERR_MEMORY);
    TRY(webarc_query_run(&cursor, call->store, query));
    webarc_status status = read_rows(json_object_get(list, "rows"), call, cursor, limit, listing);
    TRY(end_is_ok(status == WEBARC_OK ? look_ahead(list, cursor) : status));
    *out = TAKE(list);
    return WEBARC_OK;
}

static webarc_status read_asked_page(json_t **out, web_call *call, const web_listing *listing)
{
    SCOPED(query) webarc_query *query = NULL;
    const char *after = web_argument(call, "after");
    int64_t limit;
    TRY(web_number(&limit, call, "limit", web_argument(call, "limit")));
    TRY(web_list_query(&query, call, listing));
    if (after)
        TRY(webarc_query_after(query, after));
    return read_page(out, call, listing, query, limit < WEB_MOST_ROWS ? limit : WEB_MOST_ROWS);
}

webarc_status web_list_plainly(web_call *call, const char *name, const web_listing *listing)
{
    SCOPED(query) webarc_query *query = NULL;
    json_t *list;
    TRY(web_list_query(&query, NULL, listing));
    TRY(read_page(&list, call, listing, query, 0));
    return web_put(call, name, list);
}

static webarc_status more_csv(web_text *out, void *cursor)
{
    SCOPED(text) char *line = NULL;
    const void *row;
    TRY(webarc_cursor_next(&row, cursor));
    TRY(webarc_row_write(&line, row, WEBARC_ROW_FORMAT_CSV));
    web_text_put(out, line);
    web_text_put(out, "\r\n");
    return WEBARC_OK;
}

static void free_cursor(void *cursor)
{
    webarc_cursor_free(cursor);
}

/* Without the byte order mark, spreadsheets take it for a local charset. */
webarc_status web_send_csv(web_call *call, const char *name, webarc_kind kind,
                           webarc_cursor *cursor)
{
    WEB_TEXT(file_name);
    const webarc_field_info *info;
    web_text_printf(&file_name, "%s.csv", name);
    for (size_t i = 0; (info = webarc_field_at(kind, i)); i++)
        web_text_printf(&call->reply.body, "%s%s", i > 0 ? "," : "\xEF\xBB\xBF", info->name);
    web_text_put(&call->reply.body, "\r\n");
    return web_send_stream(call, WEB_CSV, file_name.data,
                           (web_source){more_csv, free_cursor, cursor});
}

static webarc_status send_all(web_call *call, const char *name, const web_listing *listing)
{
    SCOPED(query) webarc_query *query = NULL;
    webarc_cursor *cursor;
    TRY(web_list_query(&query, call, listing));
    TRY(webarc_query_run(&cursor, call->store, query));
    TRY(web_send_csv(call, name, listing->kind, cursor));
    return WEBARC_END;
}

static bool is_filtered(const web_call *call)
{
    const char *name;
    json_t *values;
    json_object_foreach (call->query, name, values)
        if (web_argument(call, name) && !text_equals(name, "sort") && !text_equals(name, "limit"))
            return true;
    return false;
}

/* An empty list that says what is wrong, under the filters that are to be put right. */
static json_t *list_of_mistake(web_call *call)
{
    json_t *list =
        json_pack("{s:[], s:s}", "rows", "mistake",
                  call->mistake.length > 0 ? call->mistake.data : webarc_error_message());
    web_text_shorten(&call->mistake, 0);
    call->status = 400;
    return list;
}

webarc_status web_list(web_call *call, const char *name, const web_listing *listing)
{
    SCOPED(json) json_t *list = NULL;
    const char *sort = web_argument(call, "sort");
    if (web_argument(call, "csv") && !call->is_returned)
        return send_all(call, name, listing);
    webarc_status status = read_asked_page(&list, call, listing);
    if (status == WEBARC_ERR_INVALID && !call->is_returned)
        list = list_of_mistake(call);
    else
        TRY(status);
    TRY(web_json_set(list, "sort", web_json_text(sort ? sort : listing->sort)));
    TRY(web_json_set(list, "is_filtered", json_boolean(is_filtered(call))));
    return web_put(call, name, TAKE(list));
}
