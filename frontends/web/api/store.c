/* What spans the whole store: lists, search and reports. */
#include "web/api/handlers.h"

#define OF_SITES "sites."

webarc_status api_show_root(web_call *call)
{
    WEB_TEXT(document);
    web_text_printf(&document, "%s/api/openapi.json", web_text_string(&call->prefix));
    return api_send(call, json_pack("{s:s, s:o, s:s?, s:s}", "version", webarc_version(), "openapi",
                                    web_text_json(&document), "user", call->user, "role",
                                    role_words()[call->role]));
}

webarc_status api_list(web_call *call)
{
    SCOPED(query) webarc_query *query = NULL;
    webarc_cursor *cursor;
    TRY(api_page_query(&query, call, true));
    TRY(webarc_query_run(&cursor, call->store, query));
    return api_send_page(call, cursor, WEBARC_NONE);
}

webarc_status api_show_status(web_call *call)
{
    SCOPED(row) webarc_overview *overview = NULL;
    TRY(webarc_store_overview(&overview, call->store));
    return api_send_row(call, overview);
}

webarc_status api_search(web_call *call)
{
    SCOPED(query) webarc_query *captures = NULL;
    webarc_cursor *hits;
    int64_t skip;
    TRY(api_skip(&skip, call));
    TRY(api_page_query(&captures, call, false));
    TRY(webarc_search_run(&hits, call->store, web_field(call, "q"), captures, skip));
    return api_send_page(call, hits, skip);
}

webarc_status api_count_hits(web_call *call)
{
    SCOPED(query) webarc_query *captures = NULL;
    SCOPED(cursor) webarc_cursor *hits = NULL;
    SCOPED(row) webarc_hit_counts *counts = NULL;
    TRY(api_filters(&captures, call));
    TRY(webarc_search_run(&hits, call->store, web_field(call, "q"), captures, 0));
    TRY(webarc_search_counts(&counts, hits));
    return api_send_row(call, counts);
}

static webarc_status take_site_filters(json_t *filters, json_t *arguments)
{
    const char *name;
    json_t *values;
    void *next;
    json_object_foreach_safe(arguments, next, name, values)
    {
        if (!text_starts(name, OF_SITES))
            continue;
        TRY(web_json_set(filters, name + strlen(OF_SITES), json_incref(values)));
        json_object_del(arguments, name);
    }
    return WEBARC_OK;
}

/* Leaves the other filters in the call. */
static webarc_status query_sites(webarc_query **out, web_call *call)
{
    SCOPED(json) json_t *filters = json_object();
    json_t *others = call->query;
    TRY(take_site_filters(filters, others));
    call->query = filters;
    webarc_status status = web_list_query(out, call, &(web_listing){WEBARC_KIND_SITE});
    call->query = others;
    return status;
}

webarc_status api_report(web_call *call)
{
    SCOPED(query) webarc_query *sites = NULL;
    SCOPED(query) webarc_query *captures = NULL;
    webarc_cursor *tallies;
    int section;
    TRY(api_choose(&section, call, "section", web_field(call, "section"),
                   words_of(WEBARC_KIND_TALLY, WEBARC_TALLY_SECTION)));
    TRY(query_sites(&sites, call));
    TRY(api_filters(&captures, call));
    TRY(webarc_report_run(&tallies, call->store, (webarc_section)section, sites, captures, NULL));
    return api_send_all(call, tallies);
}
