#include "crawl/ledger.h"

#include "base/clock.h"
#include "format/http.h"

enum {
    LONGEST_TRANSACTION_US = 50 * 1000,
    MOST_YIELDS_AFTER_STOP = 4
};

webarc_status wa_ledger_open(wa_ledger *ledger, webarc_store *store, const wa_lease *lease,
                             const webarc_settings *settings)
{
    *ledger = (wa_ledger){.output = {store, lease, settings}, .sieve = calloc(1, sizeof(wa_sieve))};
    if (!ledger->sieve)
        return wa_no_memory();
    ledger->sieve->is_whole = lease->epoch == 1;
    WA_TRY(wa_figures_load(&ledger->figures, store->db, lease->snapshot_id));
    WA_TRY(wa_ledger_count_removals(&ledger->removals, store->db));
    return wa_output_open(&ledger->output);
}

void wa_ledger_close(wa_ledger *ledger)
{
    wa_transaction_end(&ledger->transaction);
    wa_output_close(&ledger->output);
    if (ledger->sieve)
        wa_sieve_free(ledger->sieve);
    free(ledger->sieve);
}

webarc_status wa_ledger_count_removals(int64_t *out, wa_db *db)
{
    return wa_db_int(out, db, "SELECT removals FROM store", NULL);
}

webarc_status wa_ledger_begin(wa_ledger *ledger)
{
    const wa_output *output = &ledger->output;
    WA_TRY(wa_lease_transaction(&ledger->transaction, output->store->db, output->lease));
    ledger->began_us = wa_clock_us();
    return WEBARC_OK;
}

webarc_status wa_ledger_commit(wa_ledger *ledger)
{
    wa_decisions table = wa_ledger_table(ledger);
    WA_TRY(wa_output_commit_log(&ledger->output));
    WA_TRY(wa_figures_save(table.db, table.snapshot_id, &ledger->figures));
    return wa_transaction_commit(&ledger->transaction);
}

bool wa_ledger_is_overdue(const wa_ledger *ledger)
{
    return wa_clock_us() - ledger->began_us > LONGEST_TRANSACTION_US;
}

webarc_status wa_ledger_yield(wa_ledger *ledger)
{
    if (!wa_ledger_is_overdue(ledger))
        return WEBARC_OK;
    WA_TRY(wa_ledger_commit(ledger));
    if (*ledger->stopped && ++ledger->yields_since_stop > MOST_YIELDS_AFTER_STOP)
        return wa_fail(WEBARC_ERR_CANCELLED, "cancelled");
    return wa_ledger_begin(ledger);
}

void wa_ledger_log(wa_ledger *ledger, const wa_log_line *line)
{
    const wa_decision *decision = line->decision;
    const char *url = line->url->href.data;
    wa_log_add(&ledger->output.log_lines, line);
    if (decision->outcome == WEBARC_OUTCOME_FAILED && !decision->way.is_guess)
        wa_notes_add(ledger->notes, url, decision->detail);
    else if (decision->rule == WA_RULE_LENGTH || decision->rule == WA_RULE_HOPS)
        wa_notes_add(ledger->notes, url, webarc_crawl_rule_at(decision->rule)->meaning);
    else if (line->limit)
        wa_notes_add(ledger->notes, url, line->limit->meaning);
}

static void count(wa_figures *figures, const wa_decision *decision, int64_t change)
{
    const wa_way *way = &decision->way;
    webarc_outcome outcome = decision->outcome;
    if (way->step == WA_STEP_PREREQUISITE ||
        (outcome == WEBARC_OUTCOME_REFUSED && !decision->status))
        return;
    if (outcome == WEBARC_OUTCOME_WAITING)
        figures->waiting += change;
    else
        figures->attempts += change;
    if (outcome == WEBARC_OUTCOME_FAILED && !way->is_guess)
        figures->failures += change;
    if (outcome == WEBARC_OUTCOME_FETCHED && wa_http_is_success(decision->status) &&
        way->step != WA_STEP_SITEMAP)
        figures->successes += change;
}

webarc_status wa_ledger_put(wa_ledger *ledger, const wa_url *url, const wa_decision *was,
                            wa_decision *is)
{
    if (was->id)
        count(&ledger->figures, was, -1);
    count(&ledger->figures, is, 1);
    return wa_decision_save(is, wa_ledger_table(ledger), url);
}
