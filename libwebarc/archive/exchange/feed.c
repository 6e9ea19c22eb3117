/* The feed handle: a file of any kind, or an endpoint. */
#include "archive/exchange/endpoint.h"
#include "archive/exchange/formats.h"
#include "archive/exchange/text.h"
#include "base/argument.h"
#include "base/task.h"
#include "format/words.h"

#define REQUEST_SETTINGS                                                                   \
    "allow-addresses bandwidth bind ca-file certificates cookies delay from header login " \
    "max-file-size proxy retries timeout user-agent"

struct webarc_feed {
    enum {
        FEED_TABLE,
        FEED_XML,
        FEED_JSON,
        FEED_ENDPOINT
    } kind;
    wa_spool file; /* of XML or JSON */
    wa_buf charset;
    wa_table *table;
    wa_headings headings;
    wa_endpoint endpoint;
};

WA_DEFINE_AUTO(webarc_feed, webarc_feed_free)
WA_DEFINE_AUTO(wa_xml_items, wa_xml_items_free)

#define TEXT_FILE(name) WA_AUTO(wa_text_file_close) wa_text_file name = {0}

/* A table may start with a bracket too, as in "[Draft] Holdings". */
static bool looks_like_json(wa_str start)
{
    wa_str rest = wa_skip_space(wa_str_from(start, 1));
    if (wa_str_starts(start, WA_STR("[")))
        return rest.len == 0 || rest.data[0] == '{' || rest.data[0] == ']';
    return wa_str_starts(start, WA_STR("{"));
}

static webarc_status find_kind(webarc_feed *feed)
{
    TEXT_FILE(text);
    WA_BUF(head);
    WA_TRY(wa_text_file_open(&text, &feed->file, feed->charset.data));
    WA_TRY(wa_read_into(&text.utf8.reader, &head, WA_CHUNK_SIZE));
    wa_str start = wa_skip_space(wa_buf_str(&head));
    if (wa_str_starts(start, WA_STR("<")))
        feed->kind = FEED_XML;
    else if (looks_like_json(start))
        feed->kind = FEED_JSON;
    return WEBARC_OK;
}

/* Spares a report on each record of a file that is, say, MARCXML. */
static webarc_status check_xml(const webarc_feed *feed)
{
    TEXT_FILE(text);
    WA_AUTO(wa_xml_items_free_p) wa_xml_items *items = NULL;
    WA_AUTO(wa_feed_item_free) wa_feed_item item = {0};
    webarc_status status;
    WA_TRY(wa_text_file_open(&text, &feed->file, feed->charset.data));
    WA_TRY(wa_xml_items_new(&items, &text.utf8.reader));
    const wa_oai_envelope *envelope = wa_xml_items_envelope(items);
    while ((status = wa_xml_items_next(&item, items)) == WEBARC_OK)
        if (item.text.len > 0 || envelope->is_response)
            return WEBARC_OK;
    WA_TRY(wa_end_is_ok(status));
    if (envelope->is_response || wa_str_is(wa_buf_str(&envelope->root), "records"))
        return WEBARC_OK;
    return wa_fail(WEBARC_ERR_UNSUPPORTED, "this is <%s>, which has no records in oai_dc",
                   wa_buf_text(&envelope->root));
}

static webarc_status open_file(webarc_feed *feed, const char *const *map, const char *sheet)
{
    WA_TRY(find_kind(feed));
    if (feed->kind != FEED_TABLE && ((map && *map) || sheet))
        return wa_fail(WEBARC_ERR_INVALID, "this is no table, so it has no columns or sheets");
    if (feed->kind != FEED_TABLE)
        return feed->kind == FEED_XML ? check_xml(feed) : WEBARC_OK;
    WA_TRY(wa_table_of(&feed->table, &feed->file, &(wa_table_hints){feed->charset.data, sheet}));
    return wa_headings_find(&feed->headings, feed->table, map);
}

webarc_status webarc_feed_open(webarc_feed **out, const char *path, const char *const *map,
                               const char *charset, const char *sheet)
{
    WA_NEED_OUT(out);
    WA_NEED(path);
    WA_NEED_TEXT_OR_NULL(charset);
    WA_NEED_TEXT_OR_NULL(sheet);
    WA_AUTO(webarc_feed_free_p) webarc_feed *feed = calloc(1, sizeof *feed);
    if (!feed)
        return wa_no_memory();
    feed->file = wa_table_spool();
    wa_buf_add_text(&feed->charset, charset);
    WA_TRY(wa_buf_status(&feed->charset));
    WA_TRY(wa_table_load(&feed->file, path));
    WA_TRY(wa_context(open_file(feed, map, sheet), "%s", path));
    *out = WA_TAKE(feed);
    return WEBARC_OK;
}

webarc_status webarc_feed_of_endpoint(webarc_feed **out, const char *url, const char *set)
{
    WA_NEED_OUT(out);
    WA_NEED_TEXT(url);
    WA_NEED_TEXT_OR_NULL(set);
    WA_AUTO(webarc_feed_free_p) webarc_feed *feed = calloc(1, sizeof *feed);
    if (!feed)
        return wa_no_memory();
    feed->kind = FEED_ENDPOINT;
    WA_TRY(wa_endpoint_init(&feed->endpoint, url, set));
    *out = WA_TAKE(feed);
    return WEBARC_OK;
}

void webarc_feed_free(webarc_feed *feed)
{
    if (!feed)
        return;
    wa_endpoint_free(&feed->endpoint);
    wa_headings_free(&feed->headings);
    wa_table_free(feed->table);
    wa_buf_free(&feed->charset);
    wa_spool_clear(&feed->file);
    free(feed);
}

static webarc_status note_guess(wa_importer *importer, const char *charset)
{
    return wa_importer_remark(
        importer, 1, WEBARC_IMPORT_EFFECT_NOTED,
        "the charset \"%s\" is a guess; name the right one if letters look wrong", charset);
}

static webarc_status remark_on_response(wa_importer *importer, const wa_oai_envelope *envelope)
{
    if (wa_oai_envelope_check(envelope, "ListRecords GetRecord", WEBARC_ERR_INVALID) != WEBARC_OK)
        return wa_importer_remark(importer, 1, WEBARC_IMPORT_EFFECT_SKIPPED, "%s",
                                  webarc_error_message());
    if (wa_str_trim(wa_buf_str(&envelope->token)).len == 0)
        return WEBARC_OK;
    return wa_importer_remark(importer, 1, WEBARC_IMPORT_EFFECT_NOTED,
                              "the list goes on in another response");
}

static webarc_status import_text(const webarc_feed *feed, wa_importer *importer)
{
    TEXT_FILE(text);
    WA_AUTO(wa_xml_items_free_p) wa_xml_items *items = NULL;
    WA_TRY(wa_text_file_open(&text, &feed->file, feed->charset.data));
    if (text.is_guess)
        WA_TRY(note_guess(importer, wa_charset_name(text.utf8.charset)));
    if (feed->kind == FEED_JSON)
        return wa_import_json(importer, &text.utf8.reader);
    WA_TRY(wa_xml_items_new(&items, &text.utf8.reader));
    WA_TRY(wa_import_xml(importer, items));
    const wa_oai_envelope *envelope = wa_xml_items_envelope(items);
    return envelope->is_response ? remark_on_response(importer, envelope) : WEBARC_OK;
}

static webarc_status import_table(const webarc_feed *feed, wa_importer *importer)
{
    const char *guess = wa_table_guessed_charset(feed->table);
    if (guess)
        WA_TRY(note_guess(importer, guess));
    return wa_import_table(importer, feed->table, &feed->headings);
}

static webarc_status check_settings(const webarc_settings *settings)
{
    for (wa_setting setting = 0; settings && setting < WA_SETTING_COUNT; setting++) {
        const char *name = wa_setting_table[setting].info.name;
        if (settings->values[setting] && setting != WA_SET_COLLECTION &&
            !wa_words_have(WA_STR(REQUEST_SETTINGS), wa_str_of(name)))
            return wa_fail(WEBARC_ERR_INVALID, "%s has no bearing on an import of records", name);
    }
    return WEBARC_OK;
}

webarc_status webarc_feed_import(webarc_feed *feed, webarc_store *store,
                                 const webarc_settings *settings, unsigned flags,
                                 webarc_import_entry_fn on_entry, void *context, webarc_task *task)
{
    const unsigned known = WEBARC_IMPORT_CLEAR_EMPTY | WEBARC_IMPORT_PUBLISH | WEBARC_IMPORT_AFRESH;
    WA_NEED(feed);
    WA_NEED(store);
    WA_NEED_BITS(flags, known);
    WA_TRY(check_settings(settings));
    if (feed->kind == FEED_ENDPOINT)
        WA_TRY(wa_actor_needs(&store->actor, WEBARC_ROLE_EDITOR, "import from an endpoint"));
    WA_TRY(wa_actor_needs(&store->actor, WEBARC_ROLE_CONTRIBUTOR, "import records"));
    wa_task_begin(task);
    WA_AUTO(wa_importer_free)
    wa_importer importer = {store, settings, flags, {on_entry, context, task}};
    if (feed->kind == FEED_ENDPOINT)
        return wa_endpoint_import(&feed->endpoint, &importer);
    return feed->kind == FEED_TABLE ? import_table(feed, &importer) : import_text(feed, &importer);
}
