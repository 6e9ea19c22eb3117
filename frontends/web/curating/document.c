/* A document's page: its text beside that of its twin, or of its version before. */
#include "web/curating/desk.h"

enum {
    PREVIEW_BYTES = 8 * 1024,
    LARGEST_COMPARED = 256 * 1024, /* bytes of text */
    MOST_HUNKS = 12,
    LONGEST_HUNK = 400,
    FURTHER_ROWS = 20
};

/* A file that has been pruned or damaged can still be judged, so that is told and no failure. */
static webarc_status add_preview(json_t *side, webarc_store *store)
{
    SCOPED(row) webarc_extraction *found = NULL;
    webarc_status status =
        webarc_extract_capture(&found, store, web_json_get_text(side, "capture"), NULL);
    if (status == WEBARC_ERR_NOT_FOUND || status == WEBARC_ERR_DAMAGED)
        return web_json_set(side, "no_text", json_string(webarc_error_message()));
    TRY(status);
    TRY(web_json_set(side, "no_text", web_json_text(found->reason)));
    TRY(web_json_set(side, "text_size", json_integer(found->size)));
    return web_json_set(side, "text", web_json_excerpt(found->text, PREVIEW_BYTES));
}

static bool is_comparable(const json_t *side)
{
    json_int_t size = json_integer_value(json_object_get(side, "text_size"));
    return size > 0 && size <= LARGEST_COMPARED;
}

static webarc_status put_hunks(web_call *call, const json_t *other, const json_t *document)
{
    SCOPED(diff) webarc_diff *diff = NULL;
    const webarc_hunk *hunk;
    json_t *hunks = json_array();
    TRY(web_put(call, "hunks", hunks));
    TRY(webarc_diff_captures(&diff, call->store, web_json_get_text(other, "capture"),
                             web_json_get_text(document, "capture"), NULL, NULL));
    TRY(web_put(call, "is_compared", json_true()));
    for (size_t i = 0; i < MOST_HUNKS; i++) {
        TRY(webarc_diff_hunk_at(&hunk, diff, i));
        TRY(web_json_append(hunks, json_pack("{s:s, s:o, s:o, s:s}", "before", hunk->before, "gone",
                                             web_json_excerpt(hunk->gone, LONGEST_HUNK), "added",
                                             web_json_excerpt(hunk->added, LONGEST_HUNK), "after",
                                             hunk->after)));
    }
    return WEBARC_OK;
}

static json_t *row_at(const web_call *call, const char *list, size_t index)
{
    return json_array_get(json_object_get(json_object_get(call->data, list), "rows"), index);
}

/* The id of a document or a version: what the address asks for, or else what tells the most. */
static const char *choose_other(const web_call *call, const webarc_document *document)
{
    const json_t *row;
    if (web_argument(call, "with"))
        return web_argument(call, "with");
    for (size_t i = 0; (row = row_at(call, "twins", i)); i++)
        if (!text_equals(web_json_get_text(row, "other"), document->id))
            return web_json_get_text(row, "other");
    for (size_t i = 0; (row = row_at(call, "versions", i)); i++)
        if (!json_is_true(json_object_get(row, "present")))
            return web_json_get_text(row, "id");
    return NULL;
}

static webarc_status find_side(json_t **out, webarc_store *store, const char *id)
{
    SCOPED(row) webarc_document *document = NULL;
    if (strchr(id, '.'))
        return web_desk_version(out, store, id);
    TRY(webarc_document_find(&document, store, id));
    return (*out = web_json_row(document)) ? WEBARC_OK : WEBARC_ERR_MEMORY;
}

static webarc_status put_other(web_call *call, const char *id, const json_t *document)
{
    json_t *other = NULL;
    TRY(find_side(&other, call->store, id));
    TRY(web_put(call, "other", other));
    TRY(add_preview(other, call->store));
    if (!is_comparable(other) || !is_comparable(document))
        return WEBARC_OK;
    webarc_status status = put_hunks(call, other, document);
    return status == WEBARC_ERR_INVALID ? WEBARC_OK : end_is_ok(status); /* a rule that ran away */
}

static webarc_status put_related(web_call *call, const webarc_document *document)
{
    WEB_TEXT(version);
    const char *id = document->id;
    web_text_printf(&version, "%s.%lld", id, (long long)document->version);
    TRY(web_put(call, "version", web_text_json(&version)));
    TRY(web_list_plainly(call, "twins",
                         &(web_listing){WEBARC_KIND_DUPLICATE,
                                        WEB_WHERE({WEBARC_DUPLICATE_ID, WEBARC_EQ, id}),
                                        "-similarity", FURTHER_ROWS}));
    TRY(web_list_plainly(
        call, "versions",
        &(web_listing){WEBARC_KIND_DOCUMENT_VERSION,
                       WEB_WHERE({WEBARC_DOCUMENT_VERSION_DOCUMENT, WEBARC_EQ, id}), "-number",
                       FURTHER_ROWS}));
    TRY(web_list_plainly(call, "judgements",
                         &(web_listing){WEBARC_KIND_JUDGEMENT,
                                        WEB_WHERE({WEBARC_JUDGEMENT_DOCUMENT, WEBARC_EQ, id}),
                                        "-time", FURTHER_ROWS}));
    if (row_at(call, "judgements", 0) == NULL)
        return WEBARC_OK;
    const web_condition *describes = WEB_WHERE({WEBARC_CARD_SITE, WEBARC_EQ, document->site},
                                               {WEBARC_CARD_DOCUMENTS, WEBARC_EQ, version.data});
    return web_list_plainly(call, "records", &(web_listing){WEBARC_KIND_CARD, describes, NULL, 1});
}

webarc_status web_desk_show(web_call *call)
{
    SCOPED(row) webarc_document *document = NULL;
    TRY(webarc_document_find(&document, call->store, web_part(call, "document")));
    json_t *shown = web_json_row(document);
    TRY(web_put(call, "document", shown));
    TRY(add_preview(shown, call->store));
    TRY(web_desk_put_surroundings(call));
    TRY(put_related(call, document));
    const char *other = choose_other(call, document);
    return other ? put_other(call, other, shown) : WEBARC_OK;
}
