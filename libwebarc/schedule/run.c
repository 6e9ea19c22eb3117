/* The scheduler: one thread that starts crawls on the engine, and ends them. */
#include <sys/resource.h>

#include <webarc/queue.h>

#include "archive/backup/fixity.h"
#include "archive/herald.h"
#include "archive/links/check.h"
#include "archive/open.h"
#include "archive/publishing/publish.h"
#include "base/argument.h"
#include "base/clock.h"
#include "base/task.h"
#include "schedule/domain.h"
#include "schedule/finishers.h"
#include "schedule/round.h"
#include "schedule/shift.h"
#include "schedule/sideline.h"

enum {
    USUAL_JOBS = 8,
    MOST_JOBS = 10 * 1000,
    FILES_PER_JOB = 2, /* its log and its WARC file */
    BUSY_NAP_MS = 5,
    IDLE_NAP_MS = 100,
    LOOK_INTERVAL_US = 1000 * 1000,
    LEAST_LOOK_INTERVAL_US = 100 * 1000, /* however many notifications come */
    RECOVERY_INTERVAL_US = 250 * 1000,
    COUNT_INTERVAL_US = 10 * 1000 * 1000, /* a million domains may wait */
    LONGEST_STARTING_US = 50 * 1000       /* and then those that run are attended to */
};

static const wa_duty link_check = {WA_LOCK_LINKS, wa_links_are_due, wa_links_check_due,
                                   "the catalogue's links were not checked"};
static const wa_duty fixity_check = {WA_LOCK_VERIFYING, wa_fixity_is_due, wa_fixity_check_due,
                                     "verifying a slice"};
static const wa_duty publishing = {WA_LOCK_PUBLISHING, wa_publishing_is_due, wa_publish_due,
                                   "publishing"};

typedef struct scheduler {
    webarc_store *store;
    webarc_task *task;
    wa_worker worker;
    size_t most_shifts;
    bool is_once;
    wa_queue shifts;
    wa_queue_pass pass;
    wa_calendar calendar;
    wa_herald herald;
    wa_finishers finishers;
    wa_sideline links, fixity, uploads;
    wa_failure failure; /* the first, which pauses all shifts */
    int64_t last_look_us, next_look_us, next_count_us, next_request_us;
    int64_t outage_began_us; /* 0 unless the database is away */
    bool has_queued;         /* all that was due */
    bool may_have_work;
} scheduler;

/* Half of the files are left for sockets and spools. */
static size_t most_shifts(webarc_store *store, int64_t jobs)
{
    struct rlimit files = {.rlim_cur = RLIM_INFINITY};
    getrlimit(RLIMIT_NOFILE, &files);
    size_t most = (size_t)WA_MAX(WA_MIN(files.rlim_cur / 2 / FILES_PER_JOB, (rlim_t)jobs), 1);
    if (most < (size_t)jobs)
        wa_store_log(store, WEBARC_LOG_LEVEL_WARNING,
                     "the limit on open files allows only %zu crawls at once; raise it to %d", most,
                     (int)jobs * FILES_PER_JOB * 2);
    return most;
}

static webarc_status tend_campaigns(scheduler *s)
{
    WA_TRY(wa_domains_sweep(s->store));
    return wa_rounds_tend(s->store, &s->calendar, wa_db_now(s->store->db));
}

static webarc_status count_waiting(scheduler *s)
{
    int64_t visits, domains = 0;
    WA_TRY(wa_visit_count(&visits, &s->worker));
    if (!s->worker.collection)
        WA_TRY(wa_db_int(&domains, s->store->db,
                         "SELECT count(*) FROM domain WHERE state = 'waiting' AND campaign_id IN"
                         " (SELECT id FROM campaign WHERE state = 'running' AND ?1 IN (0, id))",
                         WA_ARGS(wa_int(s->worker.campaign_id))));
    wa_task_set(s->task, WEBARC_FIGURE_WAITING, visits + domains);
    s->next_count_us = wa_clock_us() + COUNT_INTERVAL_US;
    return WEBARC_OK;
}

/* What an outage cut short may have left claims that no shift stands for. */
static webarc_status recover(scheduler *s)
{
    WA_TRANSACTION(transaction);
    WA_TRY(wa_transaction_begin(&transaction, s->store->db));
    WA_TRY(wa_visit_unclaim(&s->worker, 0));
    WA_QUEUE_EACH (wa_shift, shift, &s->shifts)
        WA_TRY(wa_visit_claim(&s->worker, shift->site_id));
    WA_TRY(wa_transaction_commit(&transaction));
    s->outage_began_us = 0;
    wa_store_log(s->store, WEBARC_LOG_LEVEL_INFO, "the work goes on");
    return WEBARC_OK;
}

/* WEBARC_END once all is queued. With --once, what falls due later is the next run's, or a slow
 * site would never end it. */
static webarc_status queue_work(scheduler *s)
{
    if (s->is_once && s->has_queued)
        return WEBARC_END;
    WA_TRY(tend_campaigns(s));
    WA_TRY(wa_sideline_start(&s->uploads, s->store));
    if (!s->worker.collection && !s->worker.campaign) {
        WA_TRY(wa_sideline_start(&s->links, s->store));
        WA_TRY(wa_sideline_start(&s->fixity, s->store));
    }
    return wa_queue_what_is_due(s->store, &s->calendar, wa_db_now(s->store->db));
}

/* While more sites are due than one transaction queues, the next look follows at once. */
static webarc_status look_at_store(scheduler *s)
{
    WA_TRY(wa_worker_enrol(&s->worker));
    if (s->outage_began_us)
        WA_TRY(recover(s));
    wa_store_repair(s->store);
    s->may_have_work = true;
    webarc_status status = queue_work(s);
    if (status != WEBARC_END)
        return status;
    s->has_queued = true;
    s->last_look_us = wa_clock_us();
    s->next_look_us = s->last_look_us + LOOK_INTERVAL_US;
    return s->last_look_us >= s->next_count_us ? count_waiting(s) : WEBARC_OK;
}

static webarc_status start_shifts(scheduler *s)
{
    int64_t until = wa_clock_us() + LONGEST_STARTING_US;
    while (s->may_have_work && s->shifts.count < s->most_shifts && wa_clock_us() < until) {
        wa_shift *shift;
        webarc_status status = wa_shift_begin(&shift, &s->worker, &s->pass, &s->calendar);
        s->may_have_work = status != WEBARC_END;
        if (status == WEBARC_ERR_FETCH)
            wa_task_add(s->task, WEBARC_FIGURE_FAILED, 1);
        else
            WA_TRY(wa_end_is_ok(status));
        if (shift)
            wa_queue_push(&s->shifts, &shift->node);
    }
    return WEBARC_OK;
}

static webarc_status take_on_work(scheduler *s)
{
    WA_TRY(wa_task_poll(s->task));
    if (wa_task_is_paused(s->task))
        return WEBARC_OK;
    bool has_lost_lock = !s->outage_began_us && !wa_lock_is_held(&s->worker.lock);
    if (wa_clock_us() >= s->next_look_us || has_lost_lock)
        WA_TRY(look_at_store(s));
    return s->outage_began_us ? WEBARC_OK : start_shifts(s);
}

/* An outage is waited out: for ever, or with --once for as long as a lease lasts. */
static void heed(scheduler *s, webarc_status status)
{
    int64_t now = wa_clock_us();
    bool is_outage = wa_is_outage(status);
    if (is_outage && !s->outage_began_us) {
        s->outage_began_us = now;
        wa_store_log(s->store, WEBARC_LOG_LEVEL_WARNING, "waiting: %s", webarc_error_message());
    }
    if (!is_outage || (s->is_once && now - s->outage_began_us > s->store->lease_ms * 1000))
        wa_failure_keep(&s->failure, status);
    else
        s->next_look_us = now + RECOVERY_INTERVAL_US;
}

static void end_shift(scheduler *s, wa_shift *shift)
{
    webarc_snapshot_state state;
    heed(s, wa_shift_end(&state, shift));
    s->may_have_work = true;
    if (state == WEBARC_SNAPSHOT_STATE_PAUSED || state == WEBARC_SNAPSHOT_STATE_RUNNING)
        return;
    wa_task_add(s->task,
                state == WEBARC_SNAPSHOT_STATE_FAILED ? WEBARC_FIGURE_FAILED : WEBARC_FIGURE_DONE,
                1);
    wa_task_add(s->task, WEBARC_FIGURE_WAITING,
                -(webarc_task_figure(s->task, WEBARC_FIGURE_WAITING) > 0));
}

static void attend_shifts(scheduler *s)
{
    wa_queue all = wa_queue_take(&s->shifts);
    bool has_requests = all.count > 0 && wa_requests_may_wait(&s->next_request_us, s->store->db);
    for (wa_shift *shift; (shift = WA_QUEUE_POP(&all, wa_shift));) {
        if (has_requests)
            wa_harvest_heed_request(&shift->harvest);
        if (s->failure.status != WEBARC_OK)
            wa_harvest_pause(&shift->harvest, "its scheduler was stopped");
        if (wa_shift_attend(shift, wa_task_is_paused(s->task)) &&
            wa_finishers_tend(&s->finishers, &shift->harvest))
            end_shift(s, shift);
        else
            wa_queue_push(&s->shifts, &shift->node);
    }
}

static bool is_over(const scheduler *s)
{
    bool is_done = s->is_once && s->has_queued && !s->may_have_work && !s->outage_began_us;
    return s->shifts.count == 0 && !s->links.store && !s->fixity.store && !s->uploads.store &&
           (is_done || s->failure.status != WEBARC_OK);
}

static void rest(scheduler *s)
{
    bool is_telling = !s->outage_began_us && wa_herald_tend(&s->herald);
    bool is_busy = is_telling || s->shifts.count > 0 || (s->may_have_work && !s->outage_began_us);
    if (wa_db_await(s->store->db, is_busy ? BUSY_NAP_MS : IDLE_NAP_MS) &&
        s->shifts.count < s->most_shifts)
        s->next_look_us = WA_MIN(s->next_look_us, s->last_look_us + LEAST_LOOK_INTERVAL_US);
}

static void work(scheduler *s)
{
    for (;;) {
        if (s->failure.status == WEBARC_OK)
            heed(s, take_on_work(s));
        attend_shifts(s);
        wa_sideline_attend(&s->links, s->store, s->task, s->failure.status != WEBARC_OK);
        wa_sideline_attend(&s->fixity, s->store, s->task, s->failure.status != WEBARC_OK);
        wa_sideline_attend(&s->uploads, s->store, s->task, s->failure.status != WEBARC_OK);
        if (is_over(s))
            return;
        rest(s);
    }
}

static webarc_status run(scheduler *s)
{
    WA_AUTO(wa_engine_leave) wa_engine_share engine = {0};
    WA_TRY(wa_worker_find_limits(&s->worker));
    WA_TRY(wa_engine_join(&engine, s->store));
    wa_task_begin(s->task);
    work(s);
    wa_finishers_free(&s->finishers);
    wa_worker_leave(&s->worker);
    if (s->failure.status == WEBARC_OK)
        wa_failure_keep(&s->failure, tend_campaigns(s));
    if (s->failure.status == WEBARC_OK)
        wa_failure_keep(&s->failure, count_waiting(s));
    wa_calendar_free(&s->calendar);
    wa_herald_drain(&s->herald, s->task);
    return wa_failure_raise(&s->failure);
}

webarc_status webarc_store_run(webarc_store *store, const char *collection, const char *campaign,
                               int64_t jobs, unsigned flags, webarc_task *task)
{
    WA_NEED(store);
    WA_NEED_TEXT_OR_NULL(collection);
    WA_NEED_TEXT_OR_NULL(campaign);
    jobs = jobs == WEBARC_NONE ? USUAL_JOBS : jobs;
    WA_NEED_RANGE(jobs, 1, MOST_JOBS);
    WA_NEED_BITS(flags, WEBARC_RUN_ONCE);
    if (collection && campaign)
        return wa_fail(WEBARC_ERR_INVALID,
                       "a worker is limited to a collection or to a campaign, not both");
    WA_TRY(wa_actor_may(&store->actor, "run the scheduler"));
    return run(&(scheduler){store,
                            task,
                            {store, jobs, collection, campaign},
                            most_shifts(store, jobs),
                            flags & WEBARC_RUN_ONCE,
                            .herald = {store},
                            .links = {&link_check},
                            .fixity = {&fixity_check},
                            .uploads = {&publishing}});
}
