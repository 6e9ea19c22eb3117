#include "archive/outcome.h"

#include <inttypes.h>

#include "format/http.h"
#include "store/met.h"
#include "store/snapshot.h"

static void explain_refusal(wa_buf *reason, const wa_decision *decision)
{
    const webarc_crawl_rule_info *rule = webarc_crawl_rule_at(decision->rule);
    wa_buf_printf(reason, " %s", rule->meaning);
    if (decision->detail[0])
        wa_buf_printf(reason, " (%s)", decision->detail);
    if (rule->setting)
        wa_buf_printf(reason, "; see the setting %s", rule->setting);
}

static void explain(wa_buf *reason, const wa_entry *entry)
{
    const wa_decision *decision = &entry->decision;
    wa_buf_clear(reason);
    wa_buf_add(reason, wa_buf_str(&entry->url.href));
    if (decision->outcome == WEBARC_OUTCOME_REFUSED)
        explain_refusal(reason, decision);
    else if (decision->outcome == WEBARC_OUTCOME_FAILED)
        wa_buf_printf(reason, ": %s", decision->detail);
    else if (decision->outcome == WEBARC_OUTCOME_WAITING)
        wa_buf_add_text(reason, ": the crawl was stopped before it");
    else if (wa_http_is_redirect(decision->status))
        wa_buf_printf(reason, ": the server answered %d, which leads to no page", decision->status);
    else
        wa_buf_printf(reason, ": the server answered %d", decision->status);
}

/* Tells of the first seed, or of where its redirects end. */
static webarc_status explain_nothing(wa_buf *reason, wa_decisions table)
{
    WA_ENTRY(entry);
    webarc_status status;
    while ((status = wa_entry_next_of_seeds(&entry, table)) == WEBARC_OK) {
        explain(reason, &entry);
        if (!wa_http_is_redirect(entry.decision.status))
            break;
    }
    return wa_end_is_ok(status);
}

static webarc_status add_budget(wa_buf *reason, wa_decisions table, wa_rule budget)
{
    int64_t left;
    WA_TRY(wa_db_int(&left, table.db,
                     "SELECT count(*) FROM decision d WHERE " WA_IS_MET_BY(
                         "?1") " AND rule = ?2"
                               " AND (is_guess = 0 OR hops <> 'I')",
                     WA_ARGS(wa_int(table.snapshot_id), wa_text(wa_rule_name(budget)))));
    if (left > 0)
        wa_buf_printf(reason, "%s%s was reached with %" PRId64 " URL%s left",
                      reason->len ? "; " : "", wa_rule_name(budget), left, left == 1 ? "" : "s");
    return WEBARC_OK;
}

static webarc_status explain_gaps(wa_buf *reason, wa_decisions table, const wa_figures *figures)
{
    int64_t failures = figures->failures, waiting = figures->waiting;
    if (waiting > 0)
        wa_buf_printf(reason, "it was stopped with %" PRId64 " URL%s left", waiting,
                      waiting == 1 ? "" : "s");
    if (failures > 0)
        wa_buf_printf(reason, "%s%" PRId64 " URL%s failed", waiting ? "; " : "", failures,
                      failures == 1 ? "" : "s");
    WA_TRY(add_budget(reason, table, WA_RULE_MAX_URLS));
    return add_budget(reason, table, WA_RULE_MAX_BYTES);
}

webarc_status wa_outcome_assess(webarc_snapshot_state *state, wa_buf *reason, wa_decisions table)
{
    wa_figures figures;
    WA_TRY(wa_figures_load(&figures, table.db, table.snapshot_id));
    if (figures.successes == 0) {
        WA_TRY(explain_nothing(reason, table));
        wa_buf_add_text(reason, reason->len > 0 ? "" : "no issue of the seed's pattern was found");
        *state = WEBARC_SNAPSHOT_STATE_FAILED;
    } else {
        WA_TRY(explain_gaps(reason, table, &figures));
        *state = reason->len > 0 ? WEBARC_SNAPSHOT_STATE_PARTIAL : WEBARC_SNAPSHOT_STATE_COMPLETE;
    }
    return wa_buf_status(reason);
}
