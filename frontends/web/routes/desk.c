/* The selection desk, its criteria, and deposits. */
#include "web/curating/desk.h"
#include "web/page/patient.h"

static webarc_status list_documents(web_call *call)
{
    static const char *const indexed[] = {"selection", "site", NULL};
    TRY(web_desk_put_surroundings(call));
    return web_list_patiently(call, "documents", web_desk_listing(call), indexed);
}

static webarc_status add_title(json_t *judgement, webarc_store *store)
{
    SCOPED(row) webarc_document *document = NULL;
    webarc_status status =
        webarc_document_find(&document, store, web_json_get_text(judgement, "document"));
    if (status == WEBARC_ERR_NOT_FOUND) /* its present version is blocked */
        return WEBARC_OK;
    TRY(status);
    return web_json_set(judgement, "title", json_string(document->title));
}

static webarc_status list_decisions(web_call *call)
{
    static const char *const indexed[] = {"document", NULL};
    json_t *row;
    size_t i;
    TRY(web_list_patiently(call, "decisions",
                           &(web_listing){WEBARC_KIND_JUDGEMENT, .sort = "-time"}, indexed));
    const json_t *rows = json_object_get(json_object_get(call->data, "decisions"), "rows");
    json_array_foreach (rows, i, row)
        TRY(add_title(row, call->store));
    return WEBARC_OK;
}

static webarc_status set_criteria(web_call *call)
{
    const char *typed = web_field_at(call, "criteria", 0);
    if (!typed)
        return web_refuse(call, "criteria", "mistake.required");
    TRY(web_blame(call, "criteria", webarc_criteria_set(call->store, typed)));
    TRY(web_notice(call, "common.saved", NULL));
    return web_redirect(call, "/staff/documents/criteria");
}

static webarc_status deposit(web_call *call)
{
    SCOPED(row) webarc_document *document = NULL;
    const web_upload *file = web_upload_in(call, "file");
    const char *site = web_field(call, "site");
    if (!site)
        return web_refuse(call, "site", "mistake.required");
    if (!file || file->size == 0)
        return web_refuse(call, "file", file ? "deposit.empty" : "mistake.no-file");
    webarc_status status =
        webarc_document_deposit(&document, call->store, site, file->path, web_field(call, "url"),
                                web_field(call, "title"), NULL, NULL);
    if (status == WEBARC_ERR_DENIED) /* the library's message has the server's own path */
        return web_refuse(call, "file", "deposit.blocked");
    TRY(web_blame(call,
                  status == WEBARC_ERR_NOT_FOUND                           ? "site"
                  : status == WEBARC_ERR_INVALID && web_field(call, "url") ? "url"
                                                                           : NULL,
                  status));
    TRY(web_notice(call, "deposit.done", NULL));
    return web_redirect(call, "/staff/document/%s", document->id);
}

static const web_route routes[] = {
    {"GET", "/staff/documents", WEBARC_ROLE_CONTRIBUTOR, list_documents, "desk/list",
     .menu = "desk.title", .rank = 30},
    {"POST", "/staff/documents", WEBARC_ROLE_EDITOR, web_desk_judge_ticked},
    {"POST", "/staff/documents/undo", WEBARC_ROLE_EDITOR, web_desk_undo,
     .form = "/staff/documents"},
    {"POST", "/staff/documents/all", WEBARC_ROLE_EDITOR, web_desk_judge_all,
     .form = "/staff/documents"},
    {"POST", "/staff/documents/all/{work}/undo", WEBARC_ROLE_EDITOR, web_desk_undo_all},
    {"GET", "/staff/documents/judgements", WEBARC_ROLE_CONTRIBUTOR, list_decisions,
     "desk/decisions"},
    {"GET", "/staff/documents/criteria", WEBARC_ROLE_CONTRIBUTOR, web_desk_put_surroundings,
     "desk/criteria"},
    {"POST", "/staff/documents/criteria", WEBARC_ROLE_EDITOR, set_criteria},
    {"GET", "/staff/documents/deposit", WEBARC_ROLE_EDITOR, NULL, "desk/deposit"},
    {"POST", "/staff/documents/deposit", WEBARC_ROLE_EDITOR, deposit,
     .largest_upload = 256 * WEB_MIB},
    {"GET", "/staff/document/{document}", WEBARC_ROLE_CONTRIBUTOR, web_desk_show, "desk/document"},
    {"POST", "/staff/document/{document}", WEBARC_ROLE_EDITOR, web_desk_judge},
    {"GET", "/staff/document/{document}/next", WEBARC_ROLE_CONTRIBUTOR, web_desk_skip},
    {0},
};

const web_area web_desk_area = {routes, WEB_PAGES};
