/* Changing the sites that are ticked in their list. */
#include "web/harvesting/site.h"
#include "web/page/errand.h"

static webarc_status change_site(web_errand *errand, const char *site)
{
    SCOPED(query) webarc_query *query = NULL;
    const char *deed = web_json_get_text(errand->data, "deed");
    const char *collection = web_json_get_text(errand->data, "collection");
    bool leaves = text_equals(deed, "leave");
    int64_t count;
    if (text_equals(deed, "harvest"))
        return webarc_queue_start(errand->store, site);
    TRY(webarc_query_new(&query, WEBARC_KIND_SITE));
    TRY(webarc_query_where_text(query, WEBARC_SITE_NAME, WEBARC_EQ, site));
    return webarc_collection_move(&count, errand->store, leaves ? collection : NULL,
                                  leaves ? NULL : collection, query, errand->task);
}

/* From the last, since each site that is queued goes before all others. */
static webarc_status change_sites(web_errand *errand)
{
    const json_t *sites = json_object_get(errand->data, "sites");
    for (size_t i = json_array_size(sites); i-- > 0;)
        TRY(change_site(errand, json_string_value(json_array_get(sites, i))));
    return WEBARC_OK;
}

static webarc_status tell_of_changes(web_call *call)
{
    const char *deed = web_json_get_text(call->data, "deed");
    const char *collection = web_json_get_text(call->data, "collection");
    if (text_equals(deed, "harvest")) {
        TRY(web_notice(call, "sites.were-queued", json_incref(call->data)));
        return web_redirect(call, "/staff/queue");
    }
    TRY(web_notice(call, text_equals(deed, "leave") ? "sites.have-left" : "sites.have-joined",
                   json_incref(call->data)));
    return web_redirect(call, "/staff/sites?collections=%s", collection);
}

static webarc_status change_ticked(web_call *call)
{
    static const web_errand_kind kind = {"sites.changing", change_sites, NULL, tell_of_changes};
    json_t *sites = json_deep_copy(json_object_get(call->form, "site"));
    const char *deed = web_field(call, "deed"), *collection = web_field(call, "collection");
    SCOPED(json)
    json_t *data = json_pack("{s:I, s:o?, s:s?, s:s?}", "count", (json_int_t)json_array_size(sites),
                             "sites", sites, "deed", deed, "collection", collection);
    if (!web_field(call, "site"))
        return web_refuse(call, NULL, "sites.none-ticked");
    if (!collection && !text_equals(deed, "harvest"))
        return web_refuse(call, "collection", "mistake.required");
    return web_errand_start(call, &kind, TAKE(data), NULL);
}

static const web_route routes[] = {
    {"POST", "/staff/sites", WEBARC_ROLE_EDITOR, change_ticked},
    {0},
};

const web_area web_ticked_sites_area = {routes, WEB_PAGES};
