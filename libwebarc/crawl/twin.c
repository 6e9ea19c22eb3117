#include "crawl/twin.h"

#include "base/address.h"
#include "store/settings.h"

/* How a twin differs from its seed. Twins are tried in the order of these bits' sum. */
enum {
    OTHER_HOST = 1,
    SECURE = 2
};

/* One that redirects has life, and one that refuses the crawler is not to be got around. */
static bool is_lifeless(const wa_decision *seed)
{
    if (seed->way.step != WA_STEP_SEED)
        return false;
    if (seed->status == 0)
        return seed->outcome == WEBARC_OUTCOME_FAILED;
    return seed->status == 404 || seed->status == 410 || seed->status >= 500;
}

static bool can_differ(const wa_url *seed, int difference)
{
    wa_address address;
    if ((difference & OTHER_HOST) && wa_address_parse(&address, wa_url_host(seed)))
        return false;
    return !(difference & SECURE) || (seed->scheme == WA_SCHEME_HTTP && seed->port < 0);
}

/* WEBARC_END if it has no such twin. */
static webarc_status twin_of(wa_url *twin, const wa_url *seed, int difference)
{
    WA_BUF(text);
    wa_str bare = wa_url_bare_authority(seed);
    bool has_www = bare.len < wa_url_authority(seed).len;
    if (!can_differ(seed, difference))
        return WEBARC_END;
    wa_buf_add(&text, difference & SECURE ? WA_STR("https://")
                                          : wa_str_first(wa_url_origin(seed), seed->host_at));
    wa_buf_add_text(&text, has_www != (bool)(difference & OTHER_HOST) ? "www." : "");
    wa_buf_add(&text, bare);
    wa_buf_add(&text, wa_url_target(seed));
    WA_TRY(wa_buf_status(&text));
    webarc_status status = wa_url_parse(twin, wa_buf_str(&text), NULL, NULL);
    return status == WEBARC_ERR_INVALID ? WEBARC_END : status;
}

/* WEBARC_END if the crawl has met them all. */
static webarc_status find_untried(wa_url *twin, wa_decisions table, const wa_url *seed)
{
    for (int difference = 1; difference <= (OTHER_HOST | SECURE); difference++) {
        webarc_status status = twin_of(twin, seed, difference);
        if (status == WEBARC_OK &&
            (status = wa_decision_find(&(wa_decision){0}, table, twin)) == WEBARC_END)
            return WEBARC_OK;
        WA_TRY(wa_end_is_ok(status));
    }
    return WEBARC_END;
}

webarc_status wa_frontier_offer_twin(wa_frontier *frontier)
{
    const wa_ledger *ledger = frontier->ledger;
    if (ledger->figures.successes > 0 ||
        !wa_settings_is(ledger->output.settings, WA_SET_SEED_VARIANTS, "yes"))
        return WEBARC_OK;
    wa_decisions table = wa_ledger_table(ledger);
    WA_ENTRY(first);
    WA_ENTRY(last);
    WA_URL(twin);
    WA_TRY(wa_end_is_ok(wa_entry_next_of_seeds(&first, table)));
    WA_TRY(wa_end_is_ok(wa_entry_last_of_seeds(&last, table)));
    if (!last.decision.id || !is_lifeless(&last.decision))
        return WEBARC_OK;
    webarc_status status = find_untried(&twin, table, &first.url);
    if (status != WEBARC_OK)
        return wa_end_is_ok(status);
    return wa_frontier_offer_root(frontier, &twin, (wa_way){.step = WA_STEP_SEED});
}
