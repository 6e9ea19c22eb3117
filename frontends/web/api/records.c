/* The catalogue's records. */
#include "web/api/handlers.h"

webarc_status api_show_record(web_call *call)
{
    SCOPED(row) webarc_card *card = NULL;
    TRY(webarc_card_find(&card, call->store, web_part(call, "record")));
    return api_send_row(call, card);
}

static webarc_status load(webarc_record **out, web_call *call)
{
    int64_t revision;
    TRY(api_number(&revision, call, "revision"));
    return webarc_record_load(out, call->store, web_part(call, "record"), revision);
}

webarc_status api_show_terms(web_call *call)
{
    SCOPED(record) webarc_record *record = NULL;
    SCOPED(text) char *text = NULL;
    TRY(load(&record, call));
    TRY(webarc_record_write(&text, record, WEBARC_RECORD_FORMAT_JSON));
    return api_send(call, json_loads(text, 0, NULL));
}

static webarc_status send_saved(web_call *call, const webarc_card *card,
                                const webarc_record *record)
{
    SCOPED(json) json_t *reply = web_json_row(card);
    json_t *warnings = json_array();
    const char *warning;
    TRY(web_json_set(reply, "warnings", warnings));
    for (size_t i = 0; (warning = webarc_record_warning_at(record, i)); i++)
        TRY(web_json_append(warnings, json_string(warning)));
    return api_send(call, TAKE(reply));
}

static webarc_status save(web_call *call, webarc_record *record, webarc_record_state state)
{
    SCOPED(row) webarc_card *card = NULL;
    TRY(webarc_record_save(&card, call->store, record, state));
    if (!web_part(call, "record"))
        TRY(api_locate(call, "/api/records", card->id));
    return send_saved(call, card, record);
}

/* These come with a whole record, which so can be read, changed and sent back. */
static const char *const beside_terms[] = {"languages", "schemes", "state", "id", "based_on", NULL};

/* Each term that the body names loses its values to those of the body. */
static webarc_status replace_terms(webarc_record *record, web_call *call)
{
    SCOPED(memory) char *text = json_dumps(call->json, JSON_COMPACT);
    SCOPED(record) webarc_record *given = NULL;
    const webarc_statement *each;
    const char *key;
    json_t *value;
    json_object_foreach (call->json, key, value)
        if (!text_is_among(key, beside_terms))
            TRY(web_blame(call, key, webarc_record_remove(record, key, NULL)));
    TRY(text ? webarc_record_parse(&given, text) : WEBARC_ERR_MEMORY);
    for (size_t i = 0; (each = webarc_record_statement_at(given, i)); i++)
        TRY(webarc_record_add(record, each->term->name, each->value, each->language, each->scheme));
    return WEBARC_OK;
}

static webarc_status save_body(web_call *call, webarc_record *record)
{
    int state;
    TRY(api_choose(&state, call, "state", web_json_get_text(call->json, "state"),
                   words_of(WEBARC_KIND_CARD, WEBARC_CARD_STATE)));
    TRY(replace_terms(record, call));
    return save(call, record, (webarc_record_state)state);
}

webarc_status api_add_record(web_call *call)
{
    SCOPED(record) webarc_record *record = NULL;
    TRY(webarc_record_new(&record));
    return save_body(call, record);
}

webarc_status api_change_record(web_call *call)
{
    SCOPED(record) webarc_record *record = NULL;
    TRY(load(&record, call));
    return save_body(call, record);
}

static webarc_status mark(web_call *call, webarc_record_state state)
{
    SCOPED(record) webarc_record *record = NULL;
    TRY(load(&record, call));
    return save(call, record, state);
}

webarc_status api_publish_record(web_call *call)
{
    return mark(call, WEBARC_RECORD_STATE_PUBLISHED);
}

webarc_status api_withdraw_record(web_call *call)
{
    return mark(call, WEBARC_RECORD_STATE_WITHDRAWN);
}
