/* The search page. Its fields and filters become one query in the library's language. */
#include "web/reading/reading.h"

enum {
    HITS_ON_A_PAGE = 20,
    SITES_AMONG_FILTERS = 10
};

/* The two other elements, format and date, mean the filters of those names. */
static const char *const elements[] = {
    "title",      "creator",  "subject", "description", "publisher", "contributor", "type",
    "identifier", "language", "source",  "relation",    "coverage",  "rights"};
static const char *const filters[] = {"site", "format", "date"};

/* The length of a word, or of a phrase in quotes. */
static size_t measure_term(const char *text)
{
    const char *closer = text[0] == '"' ? strchr(text + 1, '"') : NULL;
    size_t quoted = closer ? (size_t)(closer - text) : 0;
    return quoted + strcspn(text + quoted, " \t\n");
}

static void add_within(web_text *query, const char *element, const char *text)
{
    while (text && *(text += strspn(text, " \t\n"))) {
        bool is_excluded = text[0] == '-';
        int length = (int)measure_term(text += is_excluded);
        if (length == 2 && text_starts(text, "OR"))
            web_text_put(query, " OR");
        else if (length > 0)
            web_text_printf(query, " %s%s:%.*s", is_excluded ? "-" : "", element, length, text);
        text += length;
    }
}

/* The length of the quotation mark at the start, or 0. */
static size_t measure_quote(const char *text)
{
    static const char *const quotes[] = {"\"", "«", "»", "“", "”", "„"};
    for (size_t i = 0; i < COUNT(quotes); i++)
        if (text_starts(text, quotes[i]))
            return strlen(quotes[i]);
    return 0;
}

static void add_filter(web_text *query, const char *name, const char *value)
{
    web_text_printf(query, " %s:\"", name);
    for (const char *at = value; *at; at++) {
        web_text_add(query, at, measure_quote(at)); /* which doubles it */
        web_text_add(query, at, 1);
    }
    web_text_put(query, "\"");
}

/* What was typed comes last, so that a stray quote in it has no fellow. */
static void compose(web_text *query, const web_call *call)
{
    for (size_t i = 0; i < COUNT(filters); i++)
        if (web_argument(call, filters[i]))
            add_filter(query, filters[i], web_argument(call, filters[i]));
    for (size_t i = 0; i < COUNT(elements); i++)
        add_within(query, elements[i], web_argument(call, elements[i]));
    if (web_argument(call, "q"))
        web_text_printf(query, " %s", web_argument(call, "q"));
}

/* The site of a published record may be closed. */
static webarc_status add_title(json_t *titles, web_call *call, const char *name)
{
    SCOPED(row) webarc_site *site = NULL;
    if (!name || json_object_get(titles, name))
        return WEBARC_OK;
    webarc_status status = webarc_site_find(&site, call->store, name);
    TRY(status == WEBARC_ERR_NOT_FOUND ? WEBARC_OK : status);
    return web_json_set(titles, name, web_json_text(site ? site->title : NULL));
}

/* Readers know a site by its title, and not by its name. */
static webarc_status put_titles(web_call *call, const json_t *hits, const webarc_count *sites)
{
    json_t *titles = json_object();
    TRY(web_put(call, "titles", titles));
    for (size_t i = 0; i < json_array_size(hits); i++)
        TRY(add_title(titles, call, web_json_get_text(json_array_get(hits, i), "site")));
    for (size_t i = 0; i < SITES_AMONG_FILTERS && sites[i].name; i++)
        TRY(add_title(titles, call, sites[i].name));
    return WEBARC_OK;
}

static webarc_status put_hits(web_call *call, const char *text, int64_t skip)
{
    SCOPED(query) webarc_query *captures = NULL;
    SCOPED(cursor) webarc_cursor *cursor = NULL;
    SCOPED(row) webarc_hit_counts *counts = NULL;
    json_t *hits;
    TRY(webarc_query_new(&captures, WEBARC_KIND_CAPTURE));
    TRY(webarc_query_limit(captures, HITS_ON_A_PAGE));
    TRY(webarc_search_run(&cursor, call->store, text, captures, skip));
    TRY(webarc_search_counts(&counts, cursor));
    TRY(web_rows(&hits, cursor, HITS_ON_A_PAGE));
    TRY(web_put(call, "hits", hits));
    TRY(put_titles(call, hits, counts->sites));
    TRY(web_put(call, "skip", json_integer(skip)));
    TRY(web_put(call, "step", json_integer(HITS_ON_A_PAGE)));
    return web_put_row(call, "counts", counts);
}

static webarc_status put_elements(web_call *call)
{
    json_t *names = json_array();
    bool is_by_element = false;
    TRY(web_put(call, "elements", names));
    for (size_t i = 0; i < COUNT(elements); i++) {
        is_by_element |= web_argument(call, elements[i]) != NULL;
        TRY(web_json_append(names, json_string(elements[i])));
    }
    return web_put(call, "is_by_element", json_boolean(is_by_element));
}

webarc_status web_show_search(web_call *call)
{
    WEB_TEXT(query);
    int64_t skip;
    compose(&query, call);
    TRY(web_text_status(&query));
    TRY(put_elements(call));
    TRY(web_number(&skip, call, "skip", web_argument(call, "skip")));
    webarc_status status = query.data ? put_hits(call, query.data, skip > 0 ? skip : 0) : WEBARC_OK;
    if (status != WEBARC_ERR_INVALID)
        return status;
    call->status = 400;
    return web_put(call, "mistake", json_string(webarc_error_message()));
}
