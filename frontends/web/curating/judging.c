/* Deciding on one document or a few, and going on to the next. Forms name versions, so that a
 * revision which has arrived meanwhile is not judged unseen. */
#include "web/curating/desk.h"
#include "web/page/show.h"

enum {
    MOST_TICKED = 100 /* their ids must fit into an address */
};

static void add_argument(web_text *address, const char *name, const char *value)
{
    if (!value)
        return;
    web_text_printf(address, "%s=", name);
    web_text_encode(address, value);
    web_text_put(address, "&");
}

/* Of a document, or with NULL of the list. */
static void begin_address(web_text *address, const web_call *call, const char *document,
                          const char *place)
{
    web_text_put(address, document ? "/staff/document/" : "/staff/documents");
    web_text_encode(address, document ? document : "");
    web_desk_add_view(address, call);
    add_argument(address, "after", place);
}

static webarc_status go_to(web_call *call, web_text *address, const web_text *arguments)
{
    if (arguments)
        web_text_put(address, arguments->data);
    TRY(web_text_status(address));
    web_text_shorten(address, address->length - 1);
    return web_see_other(call, address->data);
}

static webarc_status find_next(web_text *address, web_call *call)
{
    SCOPED(query) webarc_query *query = NULL;
    SCOPED(cursor) webarc_cursor *cursor = NULL;
    SCOPED(text) char *place = NULL;
    const webarc_document *next;
    TRY(web_list_query(&query, call, web_desk_listing(call)));
    TRY(webarc_query_limit(query, 2));
    if (web_argument(call, "after"))
        TRY(webarc_query_after(query, web_argument(call, "after")));
    TRY(webarc_query_run(&cursor, call->store, query));
    do
        TRY(webarc_document_next(&next, cursor));
    while (text_equals(next->id, web_part(call, "document")));
    TRY(webarc_cursor_token(&place, cursor));
    begin_address(address, call, next->id, place);
    return WEBARC_OK;
}

/* After the last comes the list, with whatever was skipped. That also tells of a wrong filter. */
static webarc_status go_on(web_call *call, const web_text *arguments)
{
    WEB_TEXT(address);
    webarc_status status = find_next(&address, call);
    if (status == WEBARC_END || status == WEBARC_ERR_INVALID)
        begin_address(&address, call, NULL, NULL);
    else
        TRY(status);
    return go_to(call, &address, arguments);
}

webarc_status web_desk_skip(web_call *call)
{
    return go_on(call, NULL);
}

static bool would_change(const json_t *version, webarc_ruling ruling, const char *reason)
{
    const char *selection = web_json_get_text(version, "selection");
    const char *earlier = web_json_get_text(version, "reason");
    if (ruling == WEBARC_RULING_UNDO)
        return !text_equals(selection, "pending");
    return !text_equals(selection, ruling == WEBARC_RULING_ACCEPT ? "accepted" : "rejected") ||
           (reason && !text_equals(reason, earlier));
}

/* Adds it to `last` only if it changed: undoing would otherwise take back an earlier decision. */
static webarc_status judge(web_text *last, web_call *call, const char *id, webarc_ruling ruling,
                           const char *reason)
{
    SCOPED(json) json_t *version = NULL;
    webarc_status status = id ? web_desk_version(&version, call->store, id) : WEBARC_END;
    TRY(status == WEBARC_END ? web_refuse(call, NULL, "desk.no-version") : status);
    if (!would_change(version, ruling, reason))
        return WEBARC_OK;
    TRY(webarc_document_judge(call->store, id, ruling, NULL, reason));
    add_argument(last, "last", id);
    return web_text_status(last);
}

static webarc_status tell_undone(web_call *call, int64_t count)
{
    return web_notice(call, count > 0 ? "desk.undone" : "desk.unchanged",
                      json_pack("{s:I}", "count", (json_int_t)count));
}

webarc_status web_desk_judge(web_call *call)
{
    WEB_TEXT(last);
    const char *twin = web_field(call, "twin");
    webarc_ruling ruling = WEBARC_RULING_ACCEPT;
    if (!twin)
        TRY(web_desk_ruling(&ruling, call));
    TRY(judge(&last, call, web_field(call, "judged"), ruling, web_field(call, "why")));
    if (twin)
        TRY(judge(&last, call, twin, WEBARC_RULING_REJECT, web_field(call, "twin_why")));
    if (ruling == WEBARC_RULING_UNDO) {
        TRY(tell_undone(call, last.length > 0));
        return web_go_back(call);
    }
    add_argument(&last, "before", last.length > 0 ? web_argument(call, "after") : NULL);
    return go_on(call, &last);
}

webarc_status web_desk_judge_ticked(web_call *call)
{
    WEB_TEXT(address);
    WEB_TEXT(last);
    webarc_ruling ruling;
    const char *id;
    int64_t count = 0;
    TRY(web_desk_ruling(&ruling, call));
    if (!web_field(call, "ticked") || web_field_at(call, "ticked", MOST_TICKED))
        return web_refuse(call, NULL, "desk.none-ticked");
    for (size_t i = 0; (id = web_field_at(call, "ticked", i)); i++) {
        size_t length = last.length;
        TRY(judge(&last, call, id, ruling, web_field(call, "why")));
        count += last.length > length;
    }
    if (ruling == WEBARC_RULING_UNDO || count == 0)
        TRY(tell_undone(call, count));
    begin_address(&address, call, NULL, web_argument(call, "after"));
    return go_to(call, &address, ruling == WEBARC_RULING_UNDO ? NULL : &last);
}

/* Leads back to the form's `document` at its `place`, or else to the list. */
webarc_status web_desk_undo(web_call *call)
{
    WEB_TEXT(address);
    const char *id;
    int64_t count = 0;
    for (size_t i = 0; i < MOST_TICKED && (id = web_field_at(call, "last", i)); i++)
        TRY(web_desk_undo_own(&count, call->store, id, call->user, NULL));
    TRY(tell_undone(call, count));
    begin_address(&address, call, web_field(call, "document"), web_field(call, "place"));
    return go_to(call, &address, NULL);
}
