#include "web/page/patient.h"

#include "web/page/errand.h"

enum {
    MOST_ROWS = 100
};

/* Gives WEBARC_END if no row follows them. */
static webarc_status read_rows(json_t *list, webarc_cursor *cursor, int64_t limit)
{
    const void *row;
    json_t *place = json_null();
    for (int64_t count = 0; count < limit; count++) {
        SCOPED(text) char *token = NULL;
        TRY(webarc_cursor_next(&row, cursor));
        TRY(webarc_cursor_token(&token, cursor));
        json_t *json = web_json_row(row);
        TRY(web_json_append(json_object_get(list, "rows"), json));
        TRY(web_json_set(json, "place", place = json_string(token)));
    }
    TRY(webarc_cursor_next(&row, cursor));
    return web_json_set(list, "next", json_incref(place));
}

static webarc_status fill_list(json_t *list, webarc_store *store, webarc_query *query)
{
    SCOPED(cursor) webarc_cursor *cursor = NULL;
    int64_t limit = json_integer_value(json_object_get(list, "limit"));
    TRY(webarc_query_limit(query, limit + 1));
    TRY(webarc_query_run(&cursor, store, query));
    return end_is_ok(read_rows(list, cursor, limit));
}

static webarc_status look_for_rows(web_errand *errand)
{
    json_t *list = json_object_iter_value(json_object_iter(errand->data));
    return fill_list(list, errand->store, errand->state);
}

static void free_query(void *query)
{
    webarc_query_free(query);
}

/* Whether the address has a filter that is not among `names`. */
static bool filters_by_other(const web_call *call, webarc_kind kind, const char *const *names)
{
    const webarc_field_info *info;
    const char *name;
    json_t *values;
    json_object_foreach (call->query, name, values) {
        char field[64];
        snprintf(field, sizeof field, "%.*s", (int)strcspn(name, "."), name);
        if (web_argument(call, name) && !text_is_among(name, names) &&
            webarc_field_find(&info, kind, field) == WEBARC_OK)
            return true;
    }
    return false;
}

static webarc_status begin_list(json_t **list, webarc_query **query, web_call *call,
                                const web_listing *listing)
{
    static const char *const none[] = {NULL};
    const char *sort = web_argument(call, "sort"), *after = web_argument(call, "after");
    int64_t limit;
    TRY(web_number(&limit, call, "limit", web_argument(call, "limit")));
    TRY(web_list_query(query, call, listing));
    if (after)
        TRY(webarc_query_after(*query, after));
    limit = limit <= 0 ? WEB_USUAL_ROWS : limit < MOST_ROWS ? limit : MOST_ROWS;
    *list = json_pack("{s:[], s:I, s:s?, s:b}", "rows", "limit", (json_int_t)limit, "sort",
                      sort ? sort : listing->sort, "is_filtered",
                      filters_by_other(call, listing->kind, none));
    return *list ? WEBARC_OK : WEBARC_ERR_MEMORY;
}

webarc_status web_list_patiently(web_call *call, const char *name, const web_listing *listing,
                                 const char *const *indexed)
{
    static const web_errand_kind kind = {"list.looking", look_for_rows, free_query};
    SCOPED(query) webarc_query *query = NULL;
    SCOPED(json) json_t *list = NULL;
    if (call->is_returned || web_argument(call, "csv"))
        return web_list(call, name, listing);
    webarc_status status = begin_list(&list, &query, call, listing);
    if (status == WEBARC_ERR_INVALID)
        return web_list(call, name, listing); /* which tells the mistake */
    TRY(status);
    if (web_argument(call, "sort") || filters_by_other(call, listing->kind, indexed))
        return web_errand_await(call, &kind, json_pack("{s:O}", name, list), TAKE(query));
    TRY(fill_list(list, call->store, query));
    return web_put(call, name, TAKE(list));
}
