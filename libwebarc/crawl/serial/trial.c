#include "crawl/serial/trial.h"

#include "crawl/serial/guess.h"
#include "crawl/serial/landing.h"
#include "format/http.h"

enum {
    ERROR_SAMPLES = 2,
    ISSUE_SAMPLES = 3,
    HTTP_UNAVAILABLE = 503
};

static const char no_issue[] = "its answer is no issue";

typedef struct evidence {
    wa_traits items[ISSUE_SAMPLES];
    size_t count;
} evidence;

#define EVIDENCE(name) WA_AUTO(evidence_free) evidence name = {0}

static void evidence_free(evidence *found)
{
    for (size_t i = 0; i < WA_COUNT(found->items); i++)
        wa_traits_free(&found->items[i]);
}

static wa_samples samples_of(const evidence *found)
{
    return (wa_samples){found->items, found->count};
}

/* It is no failure if the URL led to nothing. */
static webarc_status add_evidence(evidence *found, const wa_trial *trial, const wa_url *url)
{
    WA_TRAITS(traits);
    webarc_status status = wa_landing_read(&traits, trial->journal, wa_buf_str(&url->href));
    if (status == WEBARC_OK) {
        found->items[found->count++] = traits;
        traits = (wa_traits){0};
    }
    return wa_end_is_ok(status);
}

static webarc_status url_of(wa_url *out, const wa_trial *trial, const wa_issue *issue)
{
    WA_BUF(text);
    wa_issue_add_url(&text, trial->series->pattern, issue);
    WA_TRY(wa_buf_status(&text));
    WA_TRY(wa_url_parse(out, wa_buf_str(&text), NULL, NULL));
    return wa_canon_apply(&trial->frontier->scope.canon, out, false);
}

/* Some sites answer 500 for what they lack, so that is no trouble. */
static bool bids_stop(const wa_decision *decision)
{
    if (decision->outcome == WEBARC_OUTCOME_REFUSED)
        return decision->rule == WA_RULE_MAX_URLS || decision->rule == WA_RULE_MAX_BYTES;
    return decision->outcome == WEBARC_OUTCOME_FAILED &&
           (!decision->status || decision->status == WA_HTTP_TOO_MANY_REQUESTS ||
            decision->status == HTTP_UNAVAILABLE);
}

/* Probes for the issue, unless the crawl has met its URL. `*out` is WA_FINDING_NO_ISSUE if there is
 * an answer to judge. */
static webarc_status ask(wa_finding *out, wa_entry *entry, const wa_trial *trial,
                         const wa_issue *issue)
{
    wa_decisions table = wa_journal_table(trial->journal);
    WA_TRY(url_of(&entry->url, trial, issue));
    webarc_status status = wa_decision_find(&entry->decision, table, &entry->url);
    if (status == WEBARC_END) {
        WA_TRY(wa_frontier_offer_root(trial->frontier, &entry->url, wa_way_of_probe()));
        status = wa_decision_find(&entry->decision, table, &entry->url);
    }
    WA_TRY(status);
    *out = entry->decision.outcome == WEBARC_OUTCOME_WAITING ? WA_FINDING_WAITING
           : bids_stop(&entry->decision)                     ? WA_FINDING_STOP
                                                             : WA_FINDING_NO_ISSUE;
    return WEBARC_OK;
}

/* A site that answers the first impossible issue with an error status is not asked for another. */
static webarc_status gather_errors(wa_finding *out, evidence *errors, const wa_trial *trial,
                                   const wa_issue *like, size_t most)
{
    WA_ENTRY(entry);
    for (size_t i = 0; i < most && errors->count == i; i++) {
        wa_issue impossible = wa_guess_impossible(&trial->numbering, like, (int)i);
        WA_TRY(ask(out, &entry, trial, &impossible));
        if (*out != WA_FINDING_NO_ISSUE)
            break;
        WA_TRY(add_evidence(errors, trial, &entry.url));
    }
    return WEBARC_OK;
}

static webarc_status gather_issues(evidence *issues, const wa_trial *trial)
{
    const wa_issues *held = &trial->series->held;
    WA_URL(url);
    for (size_t i = held->count; i > 0 && issues->count < ISSUE_SAMPLES; i--) {
        if (held->items[i - 1].is_special)
            continue;
        WA_TRY(url_of(&url, trial, &held->items[i - 1]));
        WA_TRY(add_evidence(issues, trial, &url));
    }
    return WEBARC_OK;
}

/* A redirect to the start page or to the latest issue is a way of saying "not found". */
static webarc_status leads_to_new_page(bool *out, const wa_trial *trial, const wa_url *url)
{
    WA_LANDING(landing);
    wa_decision end;
    webarc_status status = wa_landing_find(&landing, trial->journal, wa_buf_str(&url->href));
    if (status == WEBARC_OK)
        status = wa_decision_find(&end, wa_journal_table(trial->journal), &landing.url);
    *out = status == WEBARC_OK && end.way.is_guess;
    return wa_end_is_ok(status);
}

static webarc_status judge_answer(wa_finding *out, const wa_trial *trial, const wa_issue *guess,
                                  const wa_url *url)
{
    EVIDENCE(answer);
    EVIDENCE(errors);
    EVIDENCE(issues);
    bool is_new;
    WA_TRY(leads_to_new_page(&is_new, trial, url));
    if (is_new)
        WA_TRY(gather_errors(out, &errors, trial, guess, ERROR_SAMPLES));
    if (!is_new || *out != WA_FINDING_NO_ISSUE)
        return WEBARC_OK;
    WA_TRY(add_evidence(&answer, trial, url));
    WA_TRY(gather_issues(&issues, trial));
    if (answer.count > 0 &&
        wa_traits_are_an_issues(answer.items, samples_of(&errors), samples_of(&issues)))
        *out = WA_FINDING_ISSUE;
    return WEBARC_OK;
}

/* It tells `why`, and spares judging the same answer again. */
static webarc_status mark_as_no_issue(const wa_trial *trial, const wa_entry *entry)
{
    wa_decision is = entry->decision;
    wa_decision_set_detail(&is, wa_str_of(no_issue));
    return wa_ledger_put(trial->frontier->ledger, &entry->url, &entry->decision, &is);
}

static bool is_worth_judging(const wa_decision *decision)
{
    return decision->outcome == WEBARC_OUTCOME_FETCHED && decision->way.is_guess &&
           (wa_http_is_success(decision->status) || wa_http_is_redirect(decision->status)) &&
           strcmp(decision->detail, no_issue) != 0;
}

webarc_status wa_try_guess(wa_finding *out, const wa_trial *trial, const wa_issue *guess)
{
    WA_ENTRY(entry);
    WA_TRY(ask(out, &entry, trial, guess));
    if (!is_worth_judging(&entry.decision))
        return WEBARC_OK;
    WA_TRY(judge_answer(out, trial, guess, &entry.url));
    if (*out != WA_FINDING_ISSUE)
        return *out == WA_FINDING_NO_ISSUE ? mark_as_no_issue(trial, &entry) : WEBARC_OK;
    WA_TRY(wa_frontier_offer_root(trial->frontier, &entry.url, wa_way_of_issue()));
    return wa_series_hold(trial->series, trial->journal, guess, wa_buf_str(&entry.url.href));
}

static webarc_status is_error_page(bool *out, const wa_trial *trial, wa_str url,
                                   const evidence *errors)
{
    WA_TRAITS(answer);
    webarc_status status =
        errors->count > 0 ? wa_landing_read(&answer, trial->journal, url) : WEBARC_END;
    *out = status == WEBARC_OK && wa_traits_beyond(&answer, samples_of(errors)) == 0;
    return wa_end_is_ok(status);
}

/* The same for all years, so that one impossible issue serves for all links. */
static wa_issue stand_in_for(const wa_issue *issue, int this_year)
{
    int years = issue->year ? this_year - issue->year : 1 - issue->volume;
    return wa_issue_after(issue, years, issue->last);
}

webarc_status wa_try_linked(wa_finding *out, const wa_trial *trial, const wa_issue *issue,
                            wa_str url)
{
    WA_LANDING(landing);
    EVIDENCE(errors);
    wa_issue like = stand_in_for(issue, trial->numbering.this_year);
    bool may_probe = wa_settings_number(trial->journal->settings, WA_SET_PROBES, 0) > 0, is_error;
    *out = WA_FINDING_NO_ISSUE;
    webarc_status status = wa_landing_find(&landing, trial->journal, url);
    if (status != WEBARC_OK)
        return wa_end_is_ok(status);
    WA_TRY(gather_errors(out, &errors, trial, &like, may_probe));
    if (*out == WA_FINDING_WAITING)
        return WEBARC_OK;
    WA_TRY(is_error_page(&is_error, trial, url, &errors));
    *out = is_error ? WA_FINDING_NO_ISSUE : WA_FINDING_ISSUE;
    return is_error ? WEBARC_OK : wa_series_hold(trial->series, trial->journal, issue, url);
}
