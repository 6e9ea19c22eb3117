#include "archive/links/probe.h"

#include "archive/trial.h"
#include "crawl/rule.h"
#include "dedup/earlier.h"
#include "format/http.h"
#include "store/scratch.h"
#include "store/site.h"

/* The head of the answer is all that counts. */
static const webarc_pair run_settings[] = {
    {"depth", "0"},          {"offsite", "embeds"}, {"sitemaps", "none"},
    {"documents", "within"}, {"max-urls", "none"},  {"max-file-size", "64K"},
    {"max-bytes", "none"},   {"index", "later"},    {"seed-variants", "no"},
    {"serial", "no"},        {"keep", ""},
};

typedef struct probe {
    webarc_store *scratch;
    webarc_site *site;
    int64_t snapshot_id;
} probe;

static void probe_free(probe *p)
{
    webarc_row_free(p->site);
    webarc_store_free(p->scratch);
}

static int is_seed_or_redirect(const webarc_decision *decision, void *context)
{
    (void)context;
    return !decision->hops || decision->hops[strspn(decision->hops, "R")] == '\0';
}

/* Unlike seeds that a person typed, these get no private address allowed. */
static webarc_status add_site(probe *p, wa_probed_link *links, size_t count)
{
    WA_SETTINGS(site);
    int64_t id;
    WA_TRY(webarc_settings_new(&site));
    WA_TRY(webarc_settings_set(site, "name", "links"));
    for (size_t i = 0; i < count; i++)
        WA_TRY(wa_settings_append(site, WA_SET_SEED, links[i].url.data));
    WA_TRY(wa_site_insert(&id, p->scratch, site));
    return webarc_site_find(&p->site, p->scratch, "links");
}

static webarc_status crawl(probe *p, webarc_task *task)
{
    WA_SETTINGS(run);
    WA_TRY(webarc_settings_new(&run));
    for (size_t i = 0; i < WA_COUNT(run_settings); i++)
        WA_TRY(webarc_settings_set(run, run_settings[i].name, run_settings[i].value));
    WA_TRY(wa_trial_crawl(p->scratch, p->site, run, is_seed_or_redirect, NULL, task));
    return wa_db_int(&p->snapshot_id, p->scratch->db, "SELECT max(id) FROM snapshot", NULL);
}

/* A server that bars crawlers, or wants a subscription, may well serve a reader. */
static webarc_link_state finding_for(int64_t status)
{
    if (status == 401 || status == 402 || status == 403 || status == 451)
        return WEBARC_LINK_STATE_REFUSED;
    return status == 404 || status == 410 ? WEBARC_LINK_STATE_BROKEN : WEBARC_LINK_STATE_FAILING;
}

static webarc_status explain(wa_probed_link *link, const webarc_decision *decision)
{
    wa_rule rule = wa_rule_named(wa_str_of(decision->rule));
    bool is_refused = decision->outcome == WEBARC_OUTCOME_REFUSED && rule != WA_RULE_HOPS;
    link->finding = is_refused ? WEBARC_LINK_STATE_REFUSED : finding_for(decision->status);
    if (decision->outcome == WEBARC_OUTCOME_REFUSED && rule < WA_RULE_COUNT)
        wa_buf_printf(&link->detail, "%s %s", decision->url, webarc_crawl_rule_at(rule)->meaning);
    else if (decision->status > 0)
        wa_buf_printf(&link->detail, "%s answered %d", decision->url, (int)decision->status);
    else
        wa_buf_printf(&link->detail, "%s: %s", decision->url,
                      decision->detail ? decision->detail : "no answer");
    return wa_buf_status(&link->detail);
}

/* Gives the decision on `url`, and the head of its answer, which is all zeroes if it had none. */
static webarc_status look_up(wa_row **decision, wa_own_capture *answer, wa_arena *arena,
                             const probe *p, const char *url)
{
    webarc_decision *found;
    WA_TRY(webarc_decision_find(&found, p->scratch, url, p->site->name, WEBARC_NONE));
    *decision = wa_row_of(found);
    *answer = (wa_own_capture){0};
    return wa_end_is_ok(
        wa_earlier_capture(answer, arena, p->scratch->db, p->snapshot_id, wa_str_of(found->url)));
}

static webarc_status follow(wa_probed_link *link, const probe *p)
{
    WA_AUTO(wa_arena_free) wa_arena arena = {0};
    const char *url = link->url.data, *new_home = NULL;
    for (int i = 0; i <= WA_MOST_REDIRECTS; i++) {
        WA_ROW(decision);
        wa_own_capture answer;
        webarc_status status = look_up(&decision, &answer, &arena, p, url);
        if (status == WEBARC_ERR_INVALID)
            break;
        WA_TRY(status);
        if (wa_http_is_success(answer.status)) {
            link->finding = new_home ? WEBARC_LINK_STATE_MOVED : WEBARC_LINK_STATE_OK;
            wa_buf_add_text(&link->detail, new_home);
            return wa_buf_status(&link->detail);
        }
        if (!answer.redirect)
            return explain(link, &decision->as.decision);
        if ((answer.status == 301 || answer.status == 308) && (i == 0 || new_home == url))
            new_home = answer.redirect;
        url = answer.redirect;
    }
    link->finding = WEBARC_LINK_STATE_FAILING;
    wa_buf_add_text(&link->detail, "its redirects lead to no page");
    return wa_buf_status(&link->detail);
}

webarc_status wa_links_probe(wa_probed_link *links, size_t count, webarc_store *store,
                             webarc_task *task)
{
    WA_AUTO(probe_free) probe p = {0};
    WA_TRY(wa_scratch_open(&p.scratch, store));
    p.scratch->actor.role = WEBARC_ROLE_ADMINISTRATOR;
    WA_TRY(add_site(&p, links, count));
    WA_TRY(crawl(&p, task));
    for (size_t i = 0; i < count; i++)
        WA_TRY(follow(&links[i], &p));
    return WEBARC_OK;
}
