/* The form names the revision that it was filled in from, so that saving keeps what others have
 * changed since. It also names the warnings that it has shown: a new one holds up the save once. */
#include "web/curating/editor.h"

#include "web/curating/statements.h"

enum {
    REVISIONS_SHOWN = 50
};

webarc_record_state web_editor_state(const web_call *call)
{
    const char *word = web_field(call, "state");
    return text_equals(word, "published")   ? WEBARC_RECORD_STATE_PUBLISHED
           : text_equals(word, "withdrawn") ? WEBARC_RECORD_STATE_WITHDRAWN
                                            : WEBARC_RECORD_STATE_NONE;
}

static webarc_status put_warnings(web_call *call, webarc_record *record)
{
    json_t *warnings = json_array();
    const char *text;
    TRY(web_put(call, "warnings", warnings));
    TRY(webarc_record_check(record, call->store));
    for (size_t i = 0; (text = webarc_record_warning_at(record, i)); i++)
        TRY(web_json_append(warnings, json_pack("{s:s, s:s?}", "text", text, "record",
                                                webarc_record_warning_about(record, i))));
    return WEBARC_OK;
}

static bool has_new_warning(const web_call *call, const webarc_record *record)
{
    const char *text;
    for (size_t i = 0; (text = webarc_record_warning_at(record, i)); i++)
        if (!web_field_has(call, "warned", text))
            return true;
    return false;
}

static webarc_status load(webarc_record **out, web_call *call, int64_t revision)
{
    const char *id = web_part(call, "record");
    return id ? webarc_record_load(out, call->store, id, revision) : webarc_record_new(out);
}

static webarc_status put_card(web_call *call)
{
    SCOPED(row) webarc_card *card = NULL;
    TRY(web_put(call, "terms", web_terms()));
    if (!web_part(call, "record"))
        return WEBARC_OK;
    TRY(webarc_card_find(&card, call->store, web_part(call, "record")));
    TRY(web_put_row(call, "card", card));
    const web_condition *its = WEB_WHERE({WEBARC_REVISION_RECORD, WEBARC_EQ, card->id});
    return web_list_plainly(call, "history",
                            &(web_listing){WEBARC_KIND_REVISION, its, "-number", REVISIONS_SHOWN});
}

static webarc_status show_typed(web_call *call)
{
    json_t *typed = NULL;
    TRY(put_card(call));
    TRY(web_statements_of_form(&typed, call));
    TRY(web_put(call, "statements", typed));
    TRY(web_put(call, "revision", web_json_text(web_field(call, "revision"))));
    return web_show(call, "records/editor");
}

/* With `revision` in the address, the form has that one's values, and saving brings them back. */
static webarc_status find_start(webarc_record **out, web_call *call)
{
    const json_t *card = json_object_get(call->data, "card");
    int64_t earlier;
    if (!card && web_argument(call, "site"))
        return webarc_record_draft(out, call->store, web_argument(call, "site"));
    if (!card)
        return webarc_record_new(out);
    TRY(web_put(call, "revision", json_incref(json_object_get(card, "revision"))));
    TRY(web_number(&earlier, call, NULL, web_argument(call, "revision")));
    return load(out, call,
                earlier != WEBARC_NONE ? earlier
                                       : json_integer_value(json_object_get(card, "revision")));
}

webarc_status web_editor_show(web_call *call)
{
    SCOPED(record) webarc_record *record = NULL;
    json_t *statements = NULL;
    if (call->is_returned && web_field_at(call, "term", 0))
        return show_typed(call);
    TRY(put_card(call));
    TRY(find_start(&record, call));
    TRY(web_statements_of_record(&statements, record));
    TRY(web_put(call, "statements", statements));
    return json_object_size(statements) > 0 ? put_warnings(call, record) : WEBARC_OK;
}

/* To overrule is to make the same changes in the revision that the conflict was shown with. */
static webarc_status read_form(webarc_record **out, web_call *call)
{
    SCOPED(record) webarc_record *start = NULL;
    SCOPED(json) json_t *before = NULL;
    SCOPED(json) json_t *typed = NULL;
    int64_t revision, overruled;
    if (!web_field_at(call, "term", 0))
        return web_refuse(call, NULL, "editor.no-form");
    TRY(web_number(&revision, call, NULL, web_field(call, "revision")));
    TRY(web_number(&overruled, call, NULL, web_field(call, "overrule")));
    TRY(load(&start, call, revision));
    TRY(web_statements_of_record(&before, start));
    TRY(web_statements_of_form(&typed, call));
    TRY(load(out, call, overruled != WEBARC_NONE ? overruled : revision));
    return web_statements_apply(*out, call, typed, before);
}

webarc_status web_editor_save(web_call *call)
{
    SCOPED(record) webarc_record *record = NULL;
    SCOPED(row) webarc_card *card = NULL;
    webarc_record_state state = web_editor_state(call);
    TRY(read_form(&record, call));
    TRY(put_warnings(call, record));
    bool is_held = has_new_warning(call, record) && state != WEBARC_RECORD_STATE_WITHDRAWN;
    if (is_held || web_field(call, "check")) {
        TRY(web_put(call, "unsaved", json_string(web_field(call, "check") ? "checked" : "held")));
        return show_typed(call);
    }
    webarc_status status = webarc_record_save(&card, call->store, record, state);
    if (status == WEBARC_ERR_CONFLICT)
        TRY(web_put(call, "has_conflict", json_true()));
    TRY(status);
    TRY(web_notice(call,
                   state == WEBARC_RECORD_STATE_PUBLISHED   ? "editor.published"
                   : state == WEBARC_RECORD_STATE_WITHDRAWN ? "editor.withdrawn"
                                                            : "common.saved",
                   NULL));
    return web_redirect(call, "/staff/record/%s", card->id);
}
