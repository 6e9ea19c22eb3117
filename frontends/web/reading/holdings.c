/* The pages of a site and of a record. */
#include "web/reading/reading.h"

enum {
    MOST_SEEDS = 10,
    MOST_RECORDS = 10,
    DOCUMENTS_ON_A_PAGE = 25
};

static webarc_status add_start_pages(json_t *copies, web_call *call, const webarc_site *site)
{
    for (size_t i = 0; site->seeds[i] && i < MOST_SEEDS; i++)
        TRY(web_add_latest_copy(copies, call, site->seeds[i], site->name));
    return WEBARC_OK;
}

webarc_status web_show_site(web_call *call)
{
    SCOPED(row) webarc_site *site = NULL;
    TRY(webarc_site_find(&site, call->store, web_part(call, "site")));
    const web_listing documents = {WEBARC_KIND_DOCUMENT,
                                   WEB_WHERE({WEBARC_DOCUMENT_SITE, WEBARC_EQ, site->name}),
                                   "-time", DOCUMENTS_ON_A_PAGE};
    const web_listing records = {WEBARC_KIND_CARD,
                                 WEB_WHERE({WEBARC_CARD_SITE, WEBARC_EQ, site->name},
                                           {WEBARC_CARD_STATE, WEBARC_EQ, "published"}),
                                 NULL, MOST_RECORDS};
    TRY(web_list(call, "documents", &documents));
    TRY(web_list_plainly(call, "records", &records));
    TRY(web_put_row(call, "site", site));
    TRY(web_put(call, "copies", json_array()));
    return add_start_pages(json_object_get(call->data, "copies"), call, site);
}

static webarc_status add_version(json_t *copies, web_call *call, const char *id)
{
    SCOPED(row) webarc_document_version *version = NULL;
    webarc_status status = webarc_document_version_find(&version, call->store, id);
    if (status == WEBARC_ERR_NOT_FOUND)
        return WEBARC_OK;
    TRY(status);
    return web_add_copy(copies, call, version, version->capture);
}

/* A published record may describe what its reader may not see. */
static webarc_status add_described(json_t *copies, web_call *call, const webarc_card *card)
{
    SCOPED(row) webarc_site *site = NULL;
    for (const char *const *id = card->documents; *id; id++)
        TRY(add_version(copies, call, *id));
    if (card->url &&
        (card->resource == WEBARC_RESOURCE_PAGE || card->resource == WEBARC_RESOURCE_OUTSIDE))
        TRY(web_add_latest_copy(copies, call, card->url, card->site));
    webarc_status status =
        card->site ? webarc_site_find(&site, call->store, card->site) : WEBARC_ERR_NOT_FOUND;
    if (status == WEBARC_ERR_NOT_FOUND)
        return WEBARC_OK;
    TRY(status);
    TRY(web_put_row(call, "site", site));
    return card->resource == WEBARC_RESOURCE_SITE ? add_start_pages(copies, call, site) : WEBARC_OK;
}

/* The Dublin Core statements, by their terms. */
static webarc_status put_terms(web_call *call, const webarc_record *record)
{
    json_t *terms = json_object();
    const webarc_statement *statement;
    TRY(web_put(call, "terms", terms));
    for (size_t i = 0; (statement = webarc_record_statement_at(record, i)); i++) {
        const char *name = statement->term->name;
        if (statement->term->vocabulary == WEBARC_VOCABULARY_WEBARC)
            continue;
        if (!json_object_get(terms, name))
            TRY(web_json_set(terms, name, json_array()));
        TRY(web_json_append(json_object_get(terms, name),
                            json_pack("{s:s, s:s?, s:s?}", "value", statement->value, "language",
                                      statement->language, "scheme", statement->scheme)));
    }
    return WEBARC_OK;
}

static webarc_status send_record(web_call *call, const webarc_record *record)
{
    SCOPED(text) char *xml = NULL;
    TRY(webarc_record_write(&xml, record, WEBARC_RECORD_FORMAT_OAI_DC));
    web_text_put(&call->reply.body, xml);
    return web_send_stream(call, "application/xml; charset=utf-8", "record.xml", (web_source){0});
}

webarc_status web_show_record(web_call *call)
{
    SCOPED(row) webarc_card *card = NULL;
    SCOPED(record) webarc_record *record = NULL;
    TRY(webarc_card_find(&card, call->store, web_part(call, "record")));
    TRY(webarc_record_load(&record, call->store, card->id, WEBARC_NONE));
    if (web_argument(call, "xml"))
        return send_record(call, record);
    TRY(web_put_row(call, "card", card));
    TRY(put_terms(call, record));
    TRY(web_put(call, "copies", json_array()));
    return add_described(json_object_get(call->data, "copies"), call, card);
}
