/* Trying a site, known or new, and keeping what the trial proposes. */
#include "web/harvesting/settings_form.h"
#include "web/harvesting/site.h"
#include "web/page/errand.h"

enum {
    MOST_URLS_SHOWN = 300,
    MOST_PROPOSALS = 50
};

static webarc_status add_rows(json_t *data, const char *name, webarc_cursor *cursor, int64_t most)
{
    json_t *rows;
    TRY(web_rows(&rows, cursor, most));
    return web_json_set(data, name, rows);
}

static webarc_status add_listing(json_t *data, const char *name, webarc_store *trial,
                                 const web_listing *listing)
{
    SCOPED(query) webarc_query *query = NULL;
    SCOPED(cursor) webarc_cursor *cursor = NULL;
    TRY(web_list_query(&query, NULL, listing));
    TRY(webarc_query_run(&cursor, trial, query));
    return add_rows(data, name, cursor, listing->limit);
}

static webarc_status add_results(json_t *data, webarc_store *trial)
{
    const web_listing taken = {WEBARC_KIND_DECISION,
                               WEB_WHERE({WEBARC_DECISION_OUTCOME, WEBARC_NE, "refused"}),
                               .limit = MOST_URLS_SHOWN};
    const web_listing refused = {WEBARC_KIND_DECISION,
                                 WEB_WHERE({WEBARC_DECISION_OUTCOME, WEBARC_EQ, "refused"}),
                                 .limit = MOST_URLS_SHOWN};
    TRY(add_listing(data, "snapshots", trial, &(web_listing){WEBARC_KIND_SNAPSHOT, .limit = 1}));
    TRY(add_listing(data, "taken", trial, &taken));
    return add_listing(data, "refused", trial, &refused);
}

/* The state is a new site's settings, or NULL for a site of the store. */
static webarc_status run_trial(web_errand *errand)
{
    SCOPED(store) webarc_store *trial = NULL;
    SCOPED(cursor) webarc_cursor *proposals = NULL;
    json_t *data = errand->data;
    TRY(webarc_site_try(&trial, errand->store, web_json_get_text(data, "name"), errand->state,
                        errand->task));
    TRY(add_results(data, trial));
    json_t *snapshot = json_array_get(json_object_get(data, "snapshots"), 0);
    if (text_equals(web_json_get_text(snapshot, "state"), "failed"))
        return WEBARC_OK;
    TRY(webarc_rules_propose(&proposals, trial, errand->state, errand->task));
    return add_rows(data, "proposals", proposals, MOST_PROPOSALS);
}

static void free_settings(void *settings)
{
    webarc_settings_free(settings);
}

static webarc_status show_trial(web_call *call)
{
    TRY(web_put_rules(call));
    return web_show(call, "sites/trial");
}

static const web_errand_kind trial = {"trial.title", run_trial, free_settings, show_trial};

static webarc_status try_known_site(web_call *call)
{
    SCOPED(row) webarc_site *site = NULL;
    TRY(webarc_site_find(&site, call->store, web_part(call, "site")));
    return web_errand_start(call, &trial, json_pack("{s:s}", "name", site->name), NULL);
}

static webarc_status try_new_site(web_call *call)
{
    SCOPED(settings) webarc_settings *settings = NULL;
    const char *seed;
    TRY(web_read_settings(&settings, call));
    if (webarc_settings_get(&seed, settings, "seed", 0) != WEBARC_OK)
        return web_refuse(call, "seed", "mistake.required");
    json_t *data = json_pack("{s:s, s:b}", "name", seed, "is_new", true);
    return web_errand_start(call, &trial, data, TAKE(settings));
}

/* A change replaces a list, so the site's own values must be among those that are given. */
static webarc_status add_proposal(webarc_settings *changes, const webarc_site *site,
                                  const json_t *proposal)
{
    const char *name = web_json_get_text(proposal, "setting"), *first;
    bool is_first = webarc_settings_get(&first, changes, name, 0) == WEBARC_END;
    for (const webarc_pair *own = site->settings; is_first && own->name; own++)
        if (text_equals(own->name, name))
            TRY(webarc_settings_add(changes, name, own->value));
    return webarc_settings_add(changes, name, web_json_get_text(proposal, "value"));
}

static webarc_status add_ticked(web_call *call, const webarc_site *site, const json_t *proposals)
{
    SCOPED(settings) webarc_settings *changes = NULL;
    SCOPED(row) webarc_site *changed = NULL;
    const char *ticked;
    TRY(webarc_settings_new(&changes));
    for (size_t i = 0; (ticked = web_field_at(call, "proposal", i)); i++) {
        int64_t number;
        TRY(web_number(&number, call, "proposal", ticked));
        const json_t *proposal = json_array_get(proposals, (size_t)number - 1);
        if (proposal)
            TRY(add_proposal(changes, site, proposal));
    }
    return webarc_site_update(&changed, call->store, site->name, changes);
}

static webarc_status keep(web_call *call, web_errand *errand)
{
    SCOPED(row) webarc_site *site = NULL;
    TRY(errand->state
            ? webarc_site_add(&site, call->store, NULL, errand->state)
            : webarc_site_find(&site, call->store, web_json_get_text(errand->data, "name")));
    if (web_field(call, "proposal"))
        TRY(add_ticked(call, site, json_object_get(errand->data, "proposals")));
    TRY(web_notice_of(call, errand->state ? "sites.added" : "common.saved", site->name));
    return web_redirect(call, "/staff/site/%s", site->name);
}

static webarc_status keep_trial(web_call *call)
{
    return web_errand_follow(call, &trial, keep);
}

static const web_route routes[] = {
    {"POST", "/staff/sites/try", WEBARC_ROLE_EDITOR, try_new_site, .form = "/staff/sites/new"},
    {"POST", "/staff/site/{site}/try", WEBARC_ROLE_EDITOR, try_known_site,
     .form = "/staff/site/{site}"},
    {"POST", "/staff/work/{work}/keep", WEBARC_ROLE_EDITOR, keep_trial,
     .form = "/staff/work/{work}"},
    {0},
};

const web_area web_trials_area = {routes, WEB_PAGES};
