/* Collections, and the rights of all their sites. */
#include "web/harvesting/site.h"
#include "web/page/errand.h"

static webarc_status list_collections(web_call *call)
{
    return web_list(call, "collections", &(web_listing){WEBARC_KIND_COLLECTION, .sort = "name"});
}

static webarc_status add_collection(web_call *call)
{
    SCOPED(row) webarc_collection *made = NULL;
    const char *name = web_field(call, "name");
    if (!name)
        return web_refuse(call, "name", "mistake.required");
    TRY(web_blame(call, "name", webarc_collection_ensure(&made, call->store, name)));
    TRY(web_notice_of(call, "collections.added", made->name));
    return web_redirect(call, "/staff/collections");
}

static webarc_status show_collection(web_call *call)
{
    SCOPED(row) webarc_collection *collection = NULL;
    TRY(webarc_collection_find(&collection, call->store, web_part(call, "collection")));
    return web_put_row(call, "collection", collection);
}

static webarc_status dissolve(web_errand *errand)
{
    return webarc_collection_dissolve(errand->store, web_json_get_text(errand->data, "name"),
                                      web_json_get_text(errand->data, "heir"), errand->task);
}

static webarc_status tell_of_dissolving(web_call *call)
{
    bool has_heir = web_json_get_text(call->data, "heir");
    TRY(web_notice(call, has_heir ? "collections.renamed" : "collections.dissolved",
                   json_incref(call->data)));
    return web_redirect(call, "/staff/collections");
}

static webarc_status start_dissolving(web_call *call, const char *heir)
{
    static const web_errand_kind kind = {"collections.changing", dissolve, NULL,
                                         tell_of_dissolving};
    json_t *data = json_pack("{s:s, s:s?}", "name", web_part(call, "collection"), "heir", heir);
    return web_errand_start(call, &kind, data, NULL);
}

static webarc_status rename_collection(web_call *call)
{
    if (!web_field(call, "heir"))
        return web_refuse(call, "heir", "mistake.required");
    return web_blame(call, "heir", start_dissolving(call, web_field(call, "heir")));
}

static webarc_status dissolve_collection(web_call *call)
{
    return start_dissolving(call, NULL);
}

static webarc_status set_rights(web_errand *errand)
{
    SCOPED(query) webarc_query *sites = NULL;
    const char *const changes[] = {web_json_get_text(errand->data, "access"),
                                   web_json_get_text(errand->data, "embargo"), NULL};
    int64_t count;
    TRY(webarc_query_new(&sites, WEBARC_KIND_SITE));
    TRY(webarc_query_where_text(sites, WEBARC_SITE_COLLECTIONS, WEBARC_EQ,
                                web_json_get_text(errand->data, "name")));
    TRY(webarc_rights_set_all(&count, errand->store, sites, changes, errand->task));
    return web_json_set(errand->data, "count", json_integer(count));
}

static webarc_status tell_of_rights(web_call *call)
{
    TRY(web_notice(call, "collections.rights-set", json_incref(call->data)));
    return web_redirect(call, "/staff/rights");
}

/* Without an embargo, each site keeps its own. */
static webarc_status start_setting_rights(web_call *call)
{
    static const web_errand_kind kind = {"collections.changing", set_rights, NULL, tell_of_rights};
    const char *access = web_field(call, "access"), *embargo = web_field(call, "embargo");
    TRY(show_collection(call));
    if (!access)
        return web_refuse(call, "access", "mistake.required");
    if (embargo)
        TRY(web_blame(call, "embargo", webarc_time_parse(NULL, NULL, embargo)));
    json_t *data = json_pack("{s:s, s:s+, s:o}", "name", web_part(call, "collection"), "access",
                             "access=", access, "embargo",
                             embargo ? json_sprintf("embargo=%s", embargo) : json_null());
    return web_errand_start(call, &kind, data, NULL);
}

#define COLLECTION "/staff/collection/{collection}"

static const web_route routes[] = {
    {"GET", "/staff/collections", WEBARC_ROLE_CONTRIBUTOR, list_collections, "sites/collections"},
    {"POST", "/staff/collections", WEBARC_ROLE_EDITOR, add_collection},
    {"GET", COLLECTION, WEBARC_ROLE_EDITOR, show_collection, "sites/collection"},
    {"POST", COLLECTION, WEBARC_ROLE_EDITOR, rename_collection},
    {"POST", COLLECTION "/rights", WEBARC_ROLE_EDITOR, start_setting_rights, .form = COLLECTION},
    {"POST", COLLECTION "/dissolve", WEBARC_ROLE_EDITOR, dissolve_collection, .form = COLLECTION},
    {0},
};

const web_area web_collections_area = {routes, WEB_PAGES};
