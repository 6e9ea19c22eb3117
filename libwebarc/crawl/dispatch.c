#include "crawl/dispatch.h"

#include "crawl/start.h"

enum {
    MOST_JOBS = 4096,
    DEEPEST_LANE = 2048,
    SHALLOWEST_LANE = 2,
    LANE_SPAN_MS = 3000, /* so that a writer who is behind commits several URLs at once */

    /* A lane may stop at any turn, so its turns are read a few at first. */
    FIRST_PAGE = 4,
    PAGE_GROWTH = 8,
    LARGEST_PAGE = 256,
    MOST_LANES_FORESEEN = 256
};

wa_dispatcher wa_dispatcher_new(wa_frontier *frontier, wa_brief *brief)
{
    int64_t delay = brief->client.least_delay_ms;
    int64_t depth = delay > 0 ? LANE_SPAN_MS / delay + brief->client.connections : DEEPEST_LANE;
    return (wa_dispatcher){frontier, brief,
                           .max_urls = wa_settings_number(frontier->ledger->output.settings,
                                                          WA_SET_MAX_URLS, INT64_MAX),
                           .lane_depth = WA_MIN(WA_MAX(depth, SHALLOWEST_LANE), DEEPEST_LANE)};
}

void wa_dispatcher_free(wa_dispatcher *dispatcher)
{
    wa_map_clear(&dispatcher->fetches, NULL);
}

static void count_job(wa_dispatcher *d, const wa_job *job, int64_t change)
{
    wa_lane *lane = job->lane;
    d->jobs += change;
    if (job->trail)
        job->trail->under_way += change;
    if (!lane)
        return;
    d->busy_lanes -= lane->under_way > 0;
    lane->under_way += change;
    d->busy_lanes += lane->under_way > 0;
    if (wa_job_fetches(job))
        d->attempts += change;
}

/* Takes the job over unless it fails. */
static webarc_status give_out(wa_dispatcher *d, wa_job **job)
{
    if (wa_job_fetches(*job))
        WA_TRY(wa_map_put(&d->fetches, wa_buf_str(&(*job)->fetch.url.href), *job));
    count_job(d, *job, 1);
    wa_queue_push(d->out, &WA_TAKE(*job)->fetch.node);
    return WEBARC_OK;
}

/* A URL may be both a page and on the way to a robots.txt, and origins often share their
 * robots.txt. It is fetched once. */
static bool hold_if_under_way(wa_dispatcher *d, wa_lane *lane, const wa_url *url)
{
    wa_job *job = wa_map_get(&d->fetches, wa_buf_str(&url->href));
    if (job)
        wa_lane_push(&job->lanes_held, lane);
    return job != NULL;
}

void wa_dispatcher_take_back(wa_dispatcher *dispatcher, wa_job *job)
{
    wa_lanes *lanes = &dispatcher->frontier->lanes;
    count_job(dispatcher, job, -1);
    if (job->lane)
        wa_lanes_wake(lanes, job->lane);
    if (wa_job_fetches(job))
        wa_map_remove(&dispatcher->fetches, wa_buf_str(&job->fetch.url.href));
    for (wa_lane *held; (held = wa_lane_pop(&job->lanes_held));)
        wa_lanes_wake(lanes, held);
    for (wa_lane *held; job->trail && (held = wa_lane_pop(&dispatcher->lanes_held));)
        wa_lanes_wake(lanes, held);
    wa_job_free(job);
}

static webarc_status add_conditions(wa_job *job, const wa_ledger *ledger)
{
    wa_validators known;
    webarc_status status =
        wa_earlier_validators(&known, &job->arena, ledger->foresight, ledger->output.lease->site_id,
                              wa_buf_str(&job->fetch.url.href));
    if (status != WEBARC_OK)
        return wa_end_is_ok(status);
    job->fetch.known_size = known.payload.size;
    job->earlier = (wa_own_capture){known.payload, known.payload.place};
    job->fetch.etag = known.etag;
    job->fetch.last_modified = known.last_modified;
    job->capture.has_content_digest = known.has_content_digest;
    job->capture.content_digest = known.content_digest;
    job->capture.format = known.format;
    return WEBARC_OK;
}

static webarc_status add_all_conditions(const wa_queue *jobs, const wa_ledger *ledger)
{
    const wa_lease *lease = ledger->output.lease;
    if (lease->number == 1)
        return WEBARC_OK;
    WA_EACH_JOB (job, jobs)
        if (wa_job_fetches(job))
            WA_TRY(wa_earlier_foresee_validators(ledger->foresight, lease->site_id,
                                                 wa_buf_str(&job->fetch.url.href)));
    WA_EACH_JOB (job, jobs)
        if (wa_job_fetches(job))
            WA_TRY(add_conditions(job, ledger));
    return WEBARC_OK;
}

static webarc_status add_own_capture(wa_job *job, const wa_ledger *ledger)
{
    wa_decisions table = wa_ledger_table(ledger);
    webarc_status status = wa_earlier_capture(&job->earlier, &job->arena, table.db,
                                              table.snapshot_id, wa_buf_str(&job->fetch.url.href));
    if (status == WEBARC_END)
        return wa_fail(WEBARC_ERR_DAMAGED, "the capture of %s is missing",
                       job->fetch.url.href.data);
    return status;
}

static webarc_status new_job(wa_job **out, const wa_dispatcher *d, wa_url *url)
{
    bool is_own_host = wa_scope_has_host(&d->frontier->scope, url);
    WA_TRY(wa_job_new(out, d->brief, url));
    (*out)->fetch.round = d->frontier->round;
    (*out)->fetch.ignores_certificate = is_own_host && d->brief->ignores_certificates;
    return WEBARC_OK;
}

/* An entry whose turn has come. */
typedef struct turn {
    wa_lane *lane;
    wa_entry *entry;
    wa_trail *trail;
} turn;

static webarc_status send_entry(wa_dispatcher *d, turn *t, wa_errand errand)
{
    wa_lane *lane = t->lane;
    wa_entry *entry = t->entry;
    const wa_decision *decision = &entry->decision;
    WA_AUTO(wa_job_free_p) wa_job *job = NULL;
    WA_TRY(new_job(&job, d, &entry->url));
    job->trail = t->trail;
    job->decision_id = decision->id;
    job->turn = decision->turn;
    job->way = decision->way;
    job->fetch.is_guess = decision->way.is_guess;
    job->lane = lane;
    job->fetch.crawl_delay_ms =
        d->brief->ignores_robots ? 0 : wa_robots_delay_ms(lane->consent.rules);
    if (entry->via.len > 0)
        job->fetch.referrer = wa_arena_copy(&job->arena, wa_buf_str(&entry->via));
    WA_TRY(wa_arena_status(&job->arena));
    job->errand = errand;
    if (errand == WA_ERRAND_RESCAN)
        WA_TRY(add_own_capture(job, d->frontier->ledger));
    lane->last_sent = decision->turn;
    return give_out(d, &job);
}

static webarc_status wait_for(wa_dispatcher *d, wa_lane *lane, wa_url *prerequisite)
{
    if (hold_if_under_way(d, lane, prerequisite))
        return WEBARC_OK;
    WA_AUTO(wa_job_free_p) wa_job *fresh = NULL;
    WA_TRY(new_job(&fresh, d, prerequisite));
    wa_job *job = fresh;
    job->way = wa_way_on(&(wa_way){0}, WA_STEP_PREREQUISITE);
    job->fetch.max_body_size = WA_MAX(job->fetch.max_body_size, WA_ROBOTS_MAX_SIZE + 1);
    WA_TRY(give_out(d, &fresh));
    wa_lane_push(&job->lanes_held, lane);
    return WEBARC_OK;
}

/* Ends an entry's turn without a request. A rule that takes means that the URL has failed. */
static webarc_status pass_over(wa_dispatcher *d, const turn *t, wa_rule rule, wa_str detail)
{
    const wa_entry *entry = t->entry;
    wa_ledger *ledger = d->frontier->ledger;
    wa_decision is = entry->decision;
    is.outcome = wa_rule_takes(rule) ? WEBARC_OUTCOME_FAILED : WEBARC_OUTCOME_REFUSED;
    is.rule = rule;
    is.turn = 0;
    wa_decision_set_detail(&is, detail);
    wa_ledger_log(ledger, &(wa_log_line){&entry->url, &is, entry->via.data});
    t->lane->last_sent = entry->decision.turn;
    return wa_ledger_put(ledger, &entry->url, &entry->decision, &is);
}

static webarc_status send_if_allowed(wa_dispatcher *d, turn *t)
{
    const wa_consent *consent = &t->lane->consent;
    const wa_decision *decision = &t->entry->decision;
    wa_str line;
    if (d->brief->ignores_robots ||
        (d->frontier->exempts_embeds && decision->way.step == WA_STEP_EMBED))
        return send_entry(d, t, WA_ERRAND_FETCH);
    if (consent->failure)
        return pass_over(d, t, decision->rule, wa_str_of(consent->failure));
    if (!wa_robots_allows(consent->rules, wa_url_target(&t->entry->url), &line))
        return line.len > 0 ? pass_over(d, t, WA_RULE_ROBOTS, line) : wa_no_memory();
    return send_entry(d, t, WA_ERRAND_FETCH);
}

/* Where robots.txt is not obeyed, it is still read for the site's sitemaps. FTP has none. */
static webarc_status send_with_consent(wa_dispatcher *d, turn *t)
{
    wa_frontier *frontier = d->frontier;
    wa_consent *consent = &t->lane->consent;
    const wa_url *url = &t->entry->url;
    bool wants_sitemaps =
        !consent->has_offered_sitemaps && wa_frontier_wants_sitemaps(frontier, url);
    if (url->scheme == WA_SCHEME_FTP || (d->brief->ignores_robots && !wants_sitemaps))
        return send_entry(d, t, WA_ERRAND_FETCH);
    WA_URL(wanted);
    WA_TRY(wa_consent_learn(consent, &wanted, wa_str_of(t->lane->origin), frontier->ledger,
                            &frontier->scope));
    if (wanted.href.len > 0)
        return wait_for(d, t->lane, &wanted);
    consent->has_offered_sitemaps = true;
    if (!wants_sitemaps)
        return send_if_allowed(d, t);
    /* This may change the row of any entry, so all turns are read anew. */
    wa_foresight_clear(frontier->ledger->foresight);
    return wa_frontier_offer_sitemaps(frontier, url, consent->rules);
}

static webarc_status send_unless_trapped(wa_dispatcher *d, turn *t)
{
    wa_trap_ruling ruling;
    WA_TRY(wa_traps_judge(&ruling, &d->frontier->traps, &t->entry->url, &t->entry->decision.way));
    t->trail = ruling.trail;
    if (ruling.action == WA_TRAP_CUT)
        return pass_over(d, t, WA_RULE_TRAP, ruling.pattern);
    if (ruling.action == WA_TRAP_PASS)
        return send_with_consent(d, t);
    wa_lane_push(&d->lanes_held, t->lane);
    return WEBARC_OK;
}

/* The scope is asked again, since a resumed crawl may have other settings. */
static webarc_status take_turn(wa_dispatcher *d, turn *t)
{
    const wa_ledger *ledger = d->frontier->ledger;
    const wa_decision *decision = &t->entry->decision;
    t->trail = NULL;
    if (decision->outcome != WEBARC_OUTCOME_WAITING)
        return send_entry(d, t, WA_ERRAND_RESCAN);
    if (hold_if_under_way(d, t->lane, &t->entry->url))
        return WEBARC_OK;
    wa_way way = decision->way;
    wa_ruling ruling = wa_scope_judge(&d->frontier->scope, &t->entry->url, &way);
    if (!wa_rule_takes(ruling.rule))
        return pass_over(d, t, ruling.rule, wa_str_of(ruling.pattern));
    if (wa_blocklist_stops(&d->brief->depot->blocks, wa_buf_str(&t->entry->url.href)))
        return pass_over(d, t, WA_RULE_BLOCK, (wa_str){0});
    if (d->brief->has_filter && decision->passed_in != ledger->output.lease->epoch)
        return send_entry(d, t, WA_ERRAND_ASK);
    if (ledger->figures.attempts >= d->max_urls)
        return pass_over(d, t, WA_RULE_MAX_URLS, (wa_str){0});
    if (!d->brief->is_staged && d->brief->client.bytes_left <= 0)
        return pass_over(d, t, WA_RULE_MAX_BYTES, (wa_str){0});
    return send_unless_trapped(d, t);
}

/* Jobs that would spend the last of max_urls may yet be refused, so the rest wait for them. */
static bool may_go_on(wa_dispatcher *d)
{
    const wa_ledger *ledger = d->frontier->ledger;
    if (d->jobs >= MOST_JOBS ||
        (d->attempts > 0 && ledger->figures.attempts + d->attempts >= d->max_urls))
        return false;
    d->has_more = d->out->count + ledger->output.log_lines.len > 0 && wa_ledger_is_overdue(ledger);
    return !d->has_more;
}

static int64_t share_of_lane(const wa_dispatcher *d)
{
    int64_t lanes = d->busy_lanes + (int64_t)d->frontier->lanes.ready.count + 1;
    return WA_MAX(WA_MIN(d->lane_depth, MOST_JOBS / lanes), SHALLOWEST_LANE);
}

typedef struct page {
    wa_entry *entries;
    int64_t size, count;
} page;

static void page_free(page *p)
{
    for (int64_t i = 0; p->entries && i < p->size; i++)
        wa_entry_free(&p->entries[i]);
    free(p->entries);
}

/* Takes up to `size` turns. WEBARC_END if the lane has none left. */
static webarc_status take_turns(wa_dispatcher *d, wa_lane *lane, int64_t size, int64_t share)
{
    wa_decisions table = wa_ledger_table(d->frontier->ledger);
    WA_AUTO(page_free) page p = {calloc((size_t)size, sizeof(wa_entry)), size, size};
    if (!p.entries)
        return wa_no_memory();
    WA_TRY(wa_entries_next_turns(p.entries, &p.count, table, wa_str_of(lane->origin),
                                 lane->last_sent));
    for (int64_t i = 0; i < p.count && !lane->is_queued && lane->under_way < share; i++) {
        WA_TRY(take_turn(d, &(turn){lane, &p.entries[i]}));
        if (!may_go_on(d))
            wa_lanes_wake(&d->frontier->lanes, lane);
        if (lane->last_sent != p.entries[i].decision.turn)
            break;
    }
    return WEBARC_OK;
}

/* A full lane is left out of every queue: the next job that it gets back wakes it. */
static webarc_status fill_lane(wa_dispatcher *d, wa_lane *lane)
{
    int64_t share = share_of_lane(d);
    for (int64_t size = FIRST_PAGE;
         !lane->is_queued && lane->under_way < share && lane->last_sent < lane->last_given;) {
        webarc_status status = take_turns(d, lane, size, share);
        if (status == WEBARC_END)
            lane->last_sent = lane->last_given;
        WA_TRY(wa_end_is_ok(status));
        size = WA_MIN(WA_MIN(size * PAGE_GROWTH, LARGEST_PAGE), share - lane->under_way);
    }
    return WEBARC_OK;
}

static webarc_status foresee_lanes(const wa_queue *ready, wa_decisions table)
{
    int left = MOST_LANES_FORESEEN;
    WA_QUEUE_EACH (wa_lane, lane, ready) {
        if (left-- == 0)
            break;
        WA_TRY(wa_entries_foresee(FIRST_PAGE, table, wa_str_of(lane->origin), lane->last_sent));
    }
    return WEBARC_OK;
}

webarc_status wa_dispatch(wa_queue *out, wa_dispatcher *dispatcher)
{
    wa_lanes *lanes = &dispatcher->frontier->lanes;
    wa_decisions table = wa_ledger_table(dispatcher->frontier->ledger);
    dispatcher->out = out;
    dispatcher->has_more = false;
    wa_lanes_tidy(lanes);
    wa_foresight_clear(table.foresight);
    WA_TRY(wa_depot_renew_blocks(dispatcher->brief->depot));
    while (lanes->ready.count > 0 && may_go_on(dispatcher)) {
        if (table.foresight->answers.count == 0 && wa_db_is_remote(table.db))
            WA_TRY(foresee_lanes(&lanes->ready, table));
        WA_TRY(fill_lane(dispatcher, wa_lane_pop(&lanes->ready)));
    }
    wa_foresight_clear(table.foresight);
    return add_all_conditions(out, dispatcher->frontier->ledger);
}
