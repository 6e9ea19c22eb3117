/* What the desk's pages and forms have in common. */
#include "web/curating/desk.h"

const web_listing *web_desk_listing(const web_call *call)
{
    static const web_condition is_pending[] = {{WEBARC_DOCUMENT_SELECTION, WEBARC_EQ, "pending"},
                                               {0}};
    static const web_listing all = {WEBARC_KIND_DOCUMENT},
                             pending = {WEBARC_KIND_DOCUMENT, is_pending};
    return web_argument(call, "selection") || web_argument(call, "all") ? &all : &pending;
}

static const char *const of_one_page[] = {"after", "last", "before", "with", "csv", NULL};

void web_desk_add_view(web_text *address, const web_call *call)
{
    const char *name;
    json_t *values, *value;
    size_t i;
    web_text_put(address, "?");
    json_object_foreach (call->query, name, values)
        json_array_foreach (values, i, value)
            if (json_string_length(value) > 0 && !text_is_among(name, of_one_page)) {
                web_text_encode(address, name);
                web_text_put(address, "=");
                web_text_encode(address, json_string_value(value));
                web_text_put(address, "&");
            }
}

webarc_status web_desk_version(json_t **out, webarc_store *store, const char *id)
{
    SCOPED(row) webarc_document_version *version = NULL;
    webarc_status status = webarc_document_version_find(&version, store, id);
    TRY(status == WEBARC_ERR_NOT_FOUND ? WEBARC_END : status);
    if (!text_equals(version->id, id)) /* a document's id says not which version was seen */
        return WEBARC_END;
    return (*out = web_json_row(version)) ? WEBARC_OK : WEBARC_ERR_MEMORY;
}

/* An old address must not offer to undo what has been undone since. */
static webarc_status put_last(web_call *call)
{
    SCOPED(json) json_t *first = NULL;
    if (!web_argument(call, "last"))
        return WEBARC_OK;
    TRY(web_desk_version(&first, call->store, web_argument(call, "last")));
    if (!text_equals(web_json_get_text(first, "judged_by"), call->user))
        return WEBARC_OK;
    return web_put(call, "last",
                   json_pack("{s:O, s:O, s:s?}", "first", first, "ids",
                             json_object_get(call->query, "last"), "place",
                             web_argument(call, "before")));
}

webarc_status web_desk_put_surroundings(web_call *call)
{
    SCOPED(text) char *criteria = NULL;
    WEB_TEXT(view);
    web_desk_add_view(&view, call);
    TRY(web_text_status(&view));
    web_text_shorten(&view, view.length - 1);
    TRY(web_put(call, "view", web_text_json(&view)));
    TRY(end_is_ok(put_last(call)));
    json_object_del(call->query, "last"); /* the page's own links leave them behind */
    json_object_del(call->query, "before");
    TRY(webarc_criteria_get(&criteria, call->store));
    return web_put(call, "criteria", json_string(criteria));
}

webarc_status web_desk_ruling(webarc_ruling *out, web_call *call)
{
    *out = text_index(web_field(call, "ruling"),
                      words_of(WEBARC_KIND_JUDGEMENT, WEBARC_JUDGEMENT_RULING));
    return *out == WEBARC_RULING_NONE ? web_refuse(call, NULL, "desk.no-ruling") : WEBARC_OK;
}

webarc_status web_desk_undo_own(int64_t *count, webarc_store *store, const char *id,
                                const char *user, webarc_task *task)
{
    SCOPED(query) webarc_query *query = NULL;
    int64_t undone;
    TRY(webarc_query_new(&query, WEBARC_KIND_DOCUMENT_VERSION));
    TRY(webarc_query_where_text(query, WEBARC_DOCUMENT_VERSION_ID, WEBARC_EQ, id));
    TRY(webarc_query_where_text(query, WEBARC_DOCUMENT_VERSION_JUDGED_BY, WEBARC_EQ, user));
    TRY(webarc_document_judge_all(&undone, store, query, WEBARC_RULING_UNDO, NULL, NULL, task));
    *count += undone;
    return WEBARC_OK;
}
