/* Captures: their bytes, their texts, and the words in which two differ. */
#include <inttypes.h>

#include "web/api/handlers.h"

webarc_status api_show_capture(web_call *call)
{
    SCOPED(query) webarc_query *query = NULL;
    SCOPED(cursor) webarc_cursor *cursor = NULL;
    const char *id = web_part(call, "capture");
    const webarc_capture *capture;
    TRY(webarc_query_new(&query, WEBARC_KIND_CAPTURE));
    TRY(webarc_query_where_text(query, WEBARC_CAPTURE_ID, WEBARC_EQ, id));
    TRY(webarc_query_run(&cursor, call->store, query));
    webarc_status status = webarc_capture_next(&capture, cursor);
    if (status == WEBARC_END)
        return web_fail(call, WEBARC_ERR_NOT_FOUND, "api.no-capture",
                        json_pack("{s:s}", "name", id));
    TRY(status);
    return api_send_row(call, capture);
}

webarc_status api_find_copy(web_call *call)
{
    SCOPED(row) webarc_capture *capture = NULL;
    webarc_time at = WEBARC_NONE;
    if (web_field(call, "at"))
        TRY(web_blame(call, "at", webarc_time_parse(NULL, &at, web_field(call, "at"))));
    TRY(webarc_capture_find(&capture, call->store, web_field(call, "url"), web_field(call, "site"),
                            at));
    return api_send_row(call, capture);
}

webarc_status api_send_body(web_call *call)
{
    static const char *const parts[] = {[WEBARC_PART_CONTENT] = "content",
                                        [WEBARC_PART_PAYLOAD] = "payload",
                                        [WEBARC_PART_HEADERS] = "headers",
                                        NULL};
    const char *word = web_field(call, "part");
    webarc_body *body;
    int part;
    TRY(api_choose(&part, call, "part", word ? word : parts[WEBARC_PART_CONTENT], parts));
    TRY(webarc_body_open(&body, call->store, web_part(call, "capture"), (webarc_part)part));
    return web_send_body(call, body, parts[part]);
}

webarc_status api_show_text(web_call *call)
{
    SCOPED(row) webarc_extraction *extraction = NULL;
    TRY(webarc_extract_capture(&extraction, call->store, web_part(call, "capture"), NULL));
    return api_send_row(call, extraction);
}

static json_t *describe_hunk(const webarc_hunk *hunk)
{
    return json_pack("{s:I, s:I, s:I, s:s, s:s, s:s, s:s}", "position", (json_int_t)hunk->position,
                     "gone_words", (json_int_t)hunk->gone_words, "added_words",
                     (json_int_t)hunk->added_words, "before", hunk->before, "gone", hunk->gone,
                     "added", hunk->added, "after", hunk->after);
}

/* Gives WEBARC_END if no hunk is left for a next page. */
static webarc_status add_hunks(json_t *rows, webarc_diff *diff, size_t skip, size_t limit)
{
    const webarc_hunk *hunk;
    for (size_t count = 0, size = 0;; count++) {
        TRY(webarc_diff_hunk_at(&hunk, diff, skip + count));
        if (count == limit || size >= API_FULL_PAGE)
            return WEBARC_OK;
        TRY(web_json_append(rows, describe_hunk(hunk)));
        size += strlen(hunk->gone) + strlen(hunk->added);
    }
}

webarc_status api_diff_captures(web_call *call)
{
    SCOPED(diff) webarc_diff *diff = NULL;
    SCOPED(json) json_t *rows = json_array();
    int64_t skip, limit;
    TRY(api_skip(&skip, call));
    TRY(api_limit(&limit, call));
    TRY(webarc_diff_captures(&diff, call->store, web_field(call, "from"), web_part(call, "capture"),
                             NULL, NULL));
    webarc_status status = add_hunks(rows, diff, (size_t)skip, (size_t)limit);
    TRY(end_is_ok(status));
    SCOPED(json) json_t *token = json_sprintf("%" PRId64, skip + (int64_t)json_array_size(rows));
    return api_send(call, json_pack("{s:O, s:O?, s:O}", "rows", rows, "next",
                                    status == WEBARC_OK ? token : NULL, "last", token));
}
