/* Documents, and their selection. */
#include "web/api/handlers.h"

webarc_status api_show_document(web_call *call)
{
    SCOPED(row) webarc_document *document = NULL;
    TRY(webarc_document_find(&document, call->store, web_part(call, "document")));
    return api_send_row(call, document);
}

static webarc_status judge(web_call *call, webarc_ruling ruling)
{
    const char *id = web_part(call, "document");
    TRY(webarc_document_judge(call->store, id, ruling, NULL, web_field(call, "reason")));
    return api_show_document(call);
}

webarc_status api_accept_document(web_call *call)
{
    return judge(call, WEBARC_RULING_ACCEPT);
}

webarc_status api_reject_document(web_call *call)
{
    return judge(call, WEBARC_RULING_REJECT);
}

webarc_status api_undo_document(web_call *call)
{
    return judge(call, WEBARC_RULING_UNDO);
}

webarc_status api_deposit_document(web_call *call)
{
    SCOPED(row) webarc_document *document = NULL;
    const web_upload *file = web_upload_in(call, "file");
    if (file->size == 0)
        return web_refuse(call, "file", "deposit.empty");
    webarc_status status =
        webarc_document_deposit(&document, call->store, web_field_at(call, "site", 0), file->path,
                                web_field(call, "url"), web_field(call, "title"), NULL, NULL);
    if (status == WEBARC_ERR_DENIED) /* the library's message has the server's own path */
        return web_fail(call, status, "deposit.blocked", NULL);
    TRY(status);
    TRY(api_locate(call, "/api/documents", document->id));
    return api_send_row(call, document);
}

webarc_status api_show_criteria(web_call *call)
{
    SCOPED(text) char *text = NULL;
    TRY(webarc_criteria_get(&text, call->store));
    return api_send(call, json_pack("{s:s}", "text", text));
}

webarc_status api_set_criteria(web_call *call)
{
    TRY(webarc_criteria_set(call->store, web_field_at(call, "text", 0)));
    return api_show_criteria(call);
}
