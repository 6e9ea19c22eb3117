#include "crawl/settle.h"

#include <stdio.h>

#include "crawl/second_try.h"
#include "format/http.h"
#include "net/partial.h"

static bool has_links_to_offer(const wa_job *job)
{
    return job->lane && job->links.count > 0 &&
           (!wa_way_is_a_probes(&job->way) || job->capture.redirect);
}

static wa_source source_of(const wa_job *job)
{
    return (wa_source){
        .url = &job->fetch.url,
        .decision_id = job->decision_id,
        .way = &job->way,
        .via = job->fetch.referrer,
        .leads_to = job->leads_to,
        .has_news = job->news == WA_NEWS_SOME,
        .is_barren = job->news == WA_NEWS_NONE,
        .has_session_token = job->has_session_token,
        .text_mark = job->text_mark,
        .is_listing = job->is_listing,
        .says_nofollow = (job->capture.robots & WA_ROBOTS_NOFOLLOW) && !job->brief->ignores_robots,
    };
}

/* Moves `*job` on to the first whose links are not all foreseen, or to NULL. */
static webarc_status foresee_links(const wa_job **job, wa_frontier *frontier)
{
    WA_AUTO(wa_seen_clear) wa_seen asked = {0};
    wa_decisions table = wa_ledger_table(frontier->ledger);
    wa_foresight_clear(table.foresight);
    if (!wa_db_is_remote(table.db))
        *job = NULL;
    for (; *job; *job = wa_job_of((*job)->fetch.node.next)) {
        wa_source source = source_of(*job);
        if (has_links_to_offer(*job))
            WA_TRY(wa_frontier_foresee(frontier, &asked, &source, &(*job)->links));
    }
    return WEBARC_OK;
}

webarc_status wa_jobs_offer_links(const wa_queue *jobs, wa_frontier *frontier)
{
    const wa_job *unforeseen = wa_job_of(jobs->first);
    WA_EACH_JOB (job, jobs) {
        if (job == unforeseen)
            WA_TRY(wa_end_is_ok(foresee_links(&unforeseen, frontier)));
        wa_source source = source_of(job);
        bool is_too_large = job == unforeseen;
        if (has_links_to_offer(job))
            WA_TRY(wa_frontier_offer(frontier, &source, &job->links, !is_too_large));
        if (is_too_large)
            unforeseen = wa_job_of(job->fetch.node.next);
    }
    return WEBARC_OK;
}

static webarc_status add_capture(wa_ledger *ledger, const wa_capture *capture)
{
    wa_figures *figures = &ledger->figures;
    int64_t size = capture->payload->size;
    figures->captures++;
    figures->duplicates += capture->storage == WEBARC_STORAGE_DUPLICATE;
    figures->not_modified += capture->storage == WEBARC_STORAGE_NOT_MODIFIED;
    figures->bytes += size;
    figures->received_bytes += capture->storage == WEBARC_STORAGE_NOT_MODIFIED ? 0 : size;
    figures->spared_bytes += capture->storage == WEBARC_STORAGE_STORED ? 0 : size;
    wa_decisions table = wa_ledger_table(ledger);
    return wa_capture_insert(table.db, ledger->output.lease->site_id, table.snapshot_id, capture);
}

static const wa_limit *limit_met(const wa_job *job)
{
    static const wa_limit links = {"links", "it has too many links, and the last are left out"};
    static const wa_limit decoded = {"decoded", "it decodes to too much, and its end is not read"};
    return job->links.is_cut ? &links : job->decodes_to_too_much ? &decoded : NULL;
}

static void conclude_answer(wa_decision *decision, const wa_job *job)
{
    int status = job->capture.status;
    bool is_locked_out = status == WA_HTTP_UNAUTHORIZED &&
                         wa_secret_for(job->brief->client.logins.first, &job->fetch.url);
    bool has_failed = job->capture.truncated || wa_http_is_failure(status) || is_locked_out;
    decision->outcome = has_failed ? WEBARC_OUTCOME_FAILED : WEBARC_OUTCOME_FETCHED;
    decision->status = status;
    if (job->capture.truncated)
        wa_decision_set_detail(decision, wa_buf_str(&job->fetch.cause));
    else if (has_failed)
        snprintf(decision->detail, sizeof decision->detail, "the server answered %d%s", status,
                 is_locked_out ? ", and so refused the login" : "");
    else if (limit_met(job))
        wa_decision_set_detail(decision, wa_str_of(limit_met(job)->meaning));
}

static void conclude(wa_decision *decision, const wa_job *job)
{
    const wa_fetch *fetch = &job->fetch;
    decision->status = 0;
    decision->leads_on = job->links.count > 0;
    decision->outcome = WEBARC_OUTCOME_REFUSED;
    if (wa_job_has_capture(job)) {
        conclude_answer(decision, job);
    } else if (job->is_erased) {
        decision->rule = WA_RULE_BLOCK;
        decision->status = job->capture.status;
    } else if (job->dropped_format) {
        decision->rule = WA_RULE_KEEP;
        decision->status = job->capture.status;
        wa_decision_set_detail(decision, wa_str_of(job->dropped_format));
    } else if (fetch->result == WA_FETCH_NO_FILE || fetch->result == WA_FETCH_IS_FOLDER) {
        decision->outcome = WEBARC_OUTCOME_FETCHED;
        decision->status = fetch->result == WA_FETCH_NO_FILE ? WA_HTTP_NOT_FOUND : WA_HTTP_MOVED;
    } else if (fetch->result == WA_FETCH_REFUSED) {
        decision->rule = WA_RULE_ADDRESS;
        wa_decision_set_detail(decision, wa_str_of(fetch->address.text));
    } else if (fetch->result == WA_FETCH_EXCLUDED) {
        decision->rule = WA_RULE_RESTRAINT;
    } else if (fetch->result == WA_FETCH_WITHDRAWN) {
        decision->rule = WA_RULE_MAX_BYTES;
    } else {
        decision->outcome = WEBARC_OUTCOME_FAILED;
        wa_decision_set_detail(decision, wa_buf_str(&fetch->cause));
    }
}

/* A prerequisite has no row until now, unless links have led to the same URL. */
static wa_decision before_concluding(const wa_decision *was, const wa_job *job)
{
    if (job->lane || (was->id && was->outcome != WEBARC_OUTCOME_REFUSED))
        return *was;
    return (wa_decision){was->id, .rule = WA_RULE_PREREQUISITE, .way = job->way};
}

static webarc_status settle_fetch(wa_job *job, wa_frontier *frontier, const wa_decision *was)
{
    wa_ledger *ledger = frontier->ledger;
    const wa_url *url = &job->fetch.url;
    const wa_capture *capture = wa_job_has_capture(job) ? &job->capture : NULL;
    wa_decision is = before_concluding(was, job);
    conclude(&is, job);
    frontier->has_given_up |= job->fetch.was_given_up;
    frontier->has_had_answer |= is.status > 0;
    /* A crawl that resumes learns from this how the seeds have moved. */
    if (job->leads_to && wa_way_is_a_seeds(&is.way) && is.outcome == WEBARC_OUTCOME_FETCHED)
        wa_decision_set_detail(&is, wa_str_of(job->leads_to));
    is.turn = 0;
    if (is.leads_on && wa_frontier_is_shorter(frontier, &is.way, &job->way))
        WA_TRY(wa_lanes_give_turn(&is.turn, &frontier->lanes, url));
    if (capture)
        WA_TRY(add_capture(ledger, capture));
    const wa_fetch *asked = is.outcome == WEBARC_OUTCOME_REFUSED ? NULL : &job->fetch;
    wa_ledger_log(ledger,
                  &(wa_log_line){url, &is, job->fetch.referrer, asked, capture, limit_met(job)});
    WA_TRY(wa_ledger_put(ledger, url, was, &is));
    WA_TRY(wa_retry_with_cookie(frontier, job, is.id));
    return wa_weigh_trail(frontier, job);
}

/* Keeps what the next crawl needs of the net's state, and no more. */
static webarc_status keep_for_resuming(const wa_job *job, wa_decisions table)
{
    const wa_fetch *fetch = &job->fetch;
    bool is_finished = fetch->result == WA_FETCH_ANSWERED &&
                       (!fetch->truncated || strcmp(fetch->truncated, "length") == 0);
    if (fetch->is_saved && is_finished)
        WA_TRY(wa_partial_remove(fetch));
    if (fetch->cookies.len == 0)
        return WEBARC_OK;
    return wa_db_post(table.db, "UPDATE snapshot SET cookies = ?2 WHERE id = ?1",
                      WA_ARGS(wa_int(table.snapshot_id), wa_blob(wa_buf_str(&fetch->cookies))));
}

static webarc_status settle_question(const wa_job *job, wa_frontier *frontier,
                                     const wa_decision *was)
{
    wa_ledger *ledger = frontier->ledger;
    const wa_url *url = &job->fetch.url;
    if (!job->is_answered || was->outcome != WEBARC_OUTCOME_WAITING)
        return WEBARC_OK;
    wa_decision is = *was;
    if (job->passes) {
        is.passed_in = ledger->output.lease->epoch;
        WA_TRY(wa_lanes_give_turn(&is.turn, &frontier->lanes, url));
    } else {
        is = (wa_decision){was->id, WEBARC_OUTCOME_REFUSED, WA_RULE_FILTER, .via_id = was->via_id,
                           .way = was->way};
        wa_ledger_log(ledger, &(wa_log_line){url, &is, job->fetch.referrer});
    }
    return wa_ledger_put(ledger, url, was, &is);
}

static webarc_status settle(wa_job *job, wa_frontier *frontier)
{
    WA_TRY(keep_for_resuming(job, wa_ledger_table(frontier->ledger)));
    /* Its turn is kept for the crawl that resumes. */
    if (job->fetch.result == WA_FETCH_WITHDRAWN && (wa_brief_leaves_urls(job->brief) || !job->lane))
        return WEBARC_OK;
    wa_decision was = {0};
    WA_TRY(
        wa_end_is_ok(wa_decision_find(&was, wa_ledger_table(frontier->ledger), &job->fetch.url)));
    if (wa_job_fetches(job))
        return settle_fetch(job, frontier, &was);
    if (job->errand == WA_ERRAND_ASK)
        return settle_question(job, frontier, &was);
    wa_decision is = was;
    is.turn = was.turn == job->turn ? 0 : was.turn;
    return wa_ledger_put(frontier->ledger, &job->fetch.url, &was, &is);
}

webarc_status wa_jobs_settle(const wa_queue *jobs, wa_frontier *frontier)
{
    WA_EACH_JOB (job, jobs)
        WA_TRY(wa_decision_foresee(wa_ledger_table(frontier->ledger), &job->fetch.url));
    WA_EACH_JOB (job, jobs)
        WA_TRY(settle(job, frontier));
    return WEBARC_OK;
}
