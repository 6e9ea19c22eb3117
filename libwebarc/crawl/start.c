#include "crawl/start.h"

#include "format/template.h"
#include "store/met.h"

webarc_status wa_scope_catch_up(wa_scope *scope, wa_decisions table)
{
    WA_ENTRY(entry);
    const wa_decision *seed = &entry.decision;
    webarc_status status;
    while ((status = wa_entry_next_of_seeds(&entry, table)) == WEBARC_OK)
        if (seed->outcome == WEBARC_OUTCOME_FETCHED &&
            wa_url_scheme_name(wa_str_of(seed->detail)).len > 0 && seed->leads_on)
            WA_TRY(wa_scope_follow_seed(scope, &entry.url, &seed->way, wa_str_of(seed->detail)));
    return wa_end_is_ok(status);
}

static webarc_status reconsider_missed(wa_frontier *frontier)
{
    wa_decisions table = wa_ledger_table(frontier->ledger);
    bool ignores_robots =
        wa_settings_is(frontier->ledger->output.settings, WA_SET_ROBOTS, "ignore");
    WA_TRY(wa_db_run(table.db,
                     "DELETE FROM decision AS d WHERE " WA_IS_MET_BY(
                         "?1") " AND step = ?2"
                               " AND outcome <> 'fetched' AND (status IS NULL OR status >= 429)",
                     WA_ARGS(wa_int(table.snapshot_id), wa_int(WA_STEP_PREREQUISITE))));
    WA_ENTRY(entry);
    webarc_status status;
    while ((status = wa_entry_next_missed(&entry, table)) == WEBARC_OK) {
        wa_way way = entry.decision.way;
        if (way.step == WA_STEP_NOFOLLOW && ignores_robots)
            way.step = WA_STEP_LINK;
        /* Each resuming would otherwise go further into the same trap. */
        if (entry.decision.rule != WA_RULE_TRAP || frontier->traps.limit == INT64_MAX)
            WA_TRY(wa_frontier_reopen(frontier, &entry, way));
        WA_TRY(wa_ledger_yield(frontier->ledger));
    }
    return wa_end_is_ok(status);
}

static webarc_status offer_seeds(wa_frontier *frontier)
{
    const webarc_settings *settings = frontier->ledger->output.settings;
    WA_URL(url);
    for (size_t i = 0; i < wa_settings_count(settings, WA_SET_SEED); i++) {
        wa_str seed = wa_str_of(wa_settings_item(settings, WA_SET_SEED, i));
        if (wa_template_is_numbered(seed))
            continue;
        WA_TRY(wa_url_parse(&url, seed, NULL, NULL));
        WA_TRY(wa_frontier_offer_root(frontier, &url, (wa_way){.step = WA_STEP_SEED}));
    }
    return WEBARC_OK;
}

webarc_status wa_frontier_start(wa_frontier *frontier)
{
    wa_decisions table = wa_ledger_table(frontier->ledger);
    WA_TRY(wa_lanes_load(&frontier->lanes, table));
    WA_TRY(wa_scope_catch_up(&frontier->scope, table));
    WA_TRY(reconsider_missed(frontier));
    return offer_seeds(frontier);
}

static webarc_status offer_sitemap(wa_frontier *frontier, const char *text, const wa_url *base)
{
    WA_URL(url);
    webarc_status status = wa_url_parse(&url, wa_str_of(text), base, NULL);
    if (status != WEBARC_OK)
        return status == WEBARC_ERR_MEMORY ? status : WEBARC_OK;
    wa_url_normalize(&url);
    WA_TRY(wa_canon_apply(&frontier->scope.canon, &url, false));
    return wa_frontier_offer_root(frontier, &url, wa_way_guessed(&(wa_way){0}, WA_STEP_SITEMAP));
}

bool wa_frontier_wants_sitemaps(const wa_frontier *frontier, const wa_url *url)
{
    const wa_scope *scope = &frontier->scope;
    return scope->takes_sitemaps && scope->depth > 0 && wa_scope_has_host(scope, url);
}

webarc_status wa_frontier_offer_sitemaps(wa_frontier *frontier, const wa_url *url,
                                         const wa_robots *robots)
{
    WA_URL(root);
    WA_TRY(wa_url_parse(&root, WA_STR("/"), url, NULL));
    const char *listed;
    for (size_t i = 0; robots && (listed = wa_robots_sitemap(robots, i)); i++)
        WA_TRY(offer_sitemap(frontier, listed, &root));
    bool probes = wa_settings_is(frontier->ledger->output.settings, WA_SET_SITEMAPS, "probe");
    return probes ? offer_sitemap(frontier, "sitemap.xml", &root) : WEBARC_OK;
}
