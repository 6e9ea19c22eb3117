#include "crawl/crew.h"

#include "base/clock.h"
#include "base/task.h"
#include "crawl/examine.h"

enum {
    MOST_WORKERS = 8,
    MOST_LINK_BYTES = 4 << 20, /* on their way to the writer; a small page can unpack to many */
    TICK_US = 25 * 1000,

    /* The database is asked about the bytes of many jobs at once. Only a server is worth a wait. */
    MOST_JOBS_GATHERED = 64,
    MOST_BYTES_GATHERED = 2 << 20,
    LONGEST_GATHERING_US = 3 * 1000,

    /* So many come at once only while answers arrive faster than the crew can take them. */
    JOBS_THAT_CALL_FOR_HASTE = 16,
    HASTE_US = 500 * 1000
};

typedef struct hand {
    wa_crew *crew;
    wa_gzip *gzip;
    pthread_t thread;
    bool has_thread;
    int64_t hastens_until_us;
    wa_queue gathered; /* jobs that await their lookup */
    int64_t gathered_bytes, gathers_until_us;
} hand;

struct wa_crew {
    wa_net *net;
    wa_channel to_workers, to_writer, arrivals;
    wa_quota link_bytes;
    hand writer, workers[MOST_WORKERS];
};

static void set_pace(hand *h, const wa_queue *in_hand)
{
    int64_t now = wa_clock_us();
    if (in_hand->count >= JOBS_THAT_CALL_FOR_HASTE)
        h->hastens_until_us = now + HASTE_US;
    wa_gzip_set_haste(h->gzip, now < h->hastens_until_us);
}

static void pass_on(hand *worker, wa_job *job)
{
    wa_quota_take(&worker->crew->link_bytes, job->links.spool.size);
    wa_channel_send(&worker->crew->to_writer, &job->fetch.node);
}

static void look_up_gathered(hand *worker)
{
    set_pace(worker, &worker->gathered);
    if (worker->gathered.count > 0)
        wa_jobs_look_up(&worker->gathered, worker->gzip);
    while (worker->gathered.count > 0)
        pass_on(worker, wa_job_of(wa_queue_pop(&worker->gathered)));
    worker->gathered_bytes = 0;
}

static bool may_join(const hand *worker, const wa_job *job)
{
    const wa_job *first = wa_job_of(worker->gathered.first);
    return !first || (first->brief->depot == job->brief->depot &&
                      worker->gathered_bytes + job->fetch.body.size < MOST_BYTES_GATHERED);
}

static void gather(hand *worker, wa_job *job)
{
    if (worker->gathered.count == 0)
        worker->gathers_until_us =
            job->brief->depot->store->address ? wa_clock_us() + LONGEST_GATHERING_US : 0;
    wa_queue_push(&worker->gathered, &job->fetch.node);
    worker->gathered_bytes += job->fetch.body.size + job->links.spool.size;
    if (worker->gathered.count == MOST_JOBS_GATHERED)
        look_up_gathered(worker);
}

static void *work(void *argument)
{
    hand *worker = argument;
    /* There is one writer and one net, and while either waits for a core all else runs dry. */
    wa_thread_give_way();
    for (;;) {
        bool is_gathering = worker->gathered.count > 0;
        wa_job *job = wa_job_of(wa_channel_receive(
            &worker->crew->to_workers, is_gathering ? worker->gathers_until_us : INT64_MAX));
        if (!job && !is_gathering)
            return NULL;
        if (!job || !may_join(worker, job))
            look_up_gathered(worker);
        if (!job)
            continue;
        set_pace(worker, &worker->gathered);
        wa_job_examine(job, worker->gzip);
        (wa_job_awaits_lookup(job) ? gather : pass_on)(worker, job);
    }
}

/* Moves each session on that is due, and lets go of those that are over. Gives the next time that
 * one is due. */
static int64_t tend(wa_queue *sessions, const wa_workshop *shop)
{
    int64_t now = wa_clock_us(), due = INT64_MAX;
    wa_queue all = wa_queue_take(sessions);
    for (wa_session *session; (session = WA_QUEUE_POP(&all, wa_session));) {
        if (wa_session_due(session) <= now)
            wa_session_advance(session, shop);
        if (wa_session_is_over(session)) {
            wa_channel_close(&session->to_caller);
        } else {
            due = WA_MIN(due, wa_session_due(session));
            wa_queue_push(sessions, &session->node);
        }
    }
    return due;
}

static void *write_all(void *argument)
{
    hand *writer = argument;
    wa_crew *crew = writer->crew;
    const wa_workshop shop = {crew->net, &crew->to_workers, writer->gzip};
    wa_queue sessions = {0}, come;
    for (int64_t due = INT64_MAX; wa_channel_receive_all(&come, &crew->to_writer, due);) {
        set_pace(writer, &come);
        for (wa_node *node; (node = wa_queue_pop(&come));) {
            wa_quota_give(&crew->link_bytes, wa_job_of(node)->links.spool.size);
            wa_session_receive(wa_job_of(node), &shop);
        }
        wa_channel_receive_all(&come, &crew->arrivals, 0);
        for (wa_node *node; (node = wa_queue_pop(&come));)
            wa_queue_push(&sessions, node);
        due = tend(&sessions, &shop);
    }
    return NULL;
}

static webarc_status hire(hand *h, wa_crew *crew, void *(*run)(void *))
{
    h->crew = crew;
    WA_TRY(wa_gzip_new(&h->gzip));
    WA_TRY(wa_thread_start(&h->thread, run, h));
    h->has_thread = true;
    return WEBARC_OK;
}

static void dismiss(hand *h)
{
    if (h->has_thread)
        pthread_join(h->thread, NULL);
    wa_gzip_free(h->gzip);
}

static int worker_count(void)
{
    int count = wa_core_count();
    return WA_MIN(WA_MAX(count, 2), MOST_WORKERS);
}

WA_DEFINE_AUTO(wa_crew, wa_crew_free)

webarc_status wa_crew_new(wa_crew **out)
{
    WA_AUTO(wa_crew_free_p) wa_crew *crew = calloc(1, sizeof *crew);
    if (!crew)
        return wa_no_memory();
    wa_channel_init(&crew->to_workers);
    wa_channel_init(&crew->to_writer);
    wa_channel_init(&crew->arrivals);
    wa_quota_init(&crew->link_bytes, MOST_LINK_BYTES);
    WA_TRY(wa_net_new(&crew->net, &crew->to_workers));
    WA_TRY(hire(&crew->writer, crew, write_all));
    for (int i = worker_count() - 1; i >= 0; i--)
        WA_TRY(hire(&crew->workers[i], crew, work));
    *out = WA_TAKE(crew);
    return WEBARC_OK;
}

void wa_crew_free(wa_crew *crew)
{
    if (!crew)
        return;
    wa_channel_close(&crew->to_workers);
    wa_channel_close(&crew->to_writer);
    for (size_t i = 0; i < WA_COUNT(crew->workers); i++)
        dismiss(&crew->workers[i]);
    dismiss(&crew->writer);
    wa_net_free(crew->net);
    wa_quota_destroy(&crew->link_bytes);
    wa_channel_destroy(&crew->arrivals);
    wa_channel_destroy(&crew->to_writer);
    wa_channel_destroy(&crew->to_workers);
    free(crew);
}

/* Once there is a failure, questions go back without an answer. */
static void answer(wa_crew *crew, wa_session *session, wa_attendant *attendant, wa_queue *questions)
{
    wa_failure *failure = &attendant->failure;
    for (wa_node *node; (node = wa_queue_pop(questions));) {
        if (failure->status == WEBARC_OK)
            wa_failure_keep(failure, wa_attendant_ask(attendant, wa_job_of(node)));
        if (failure->status != WEBARC_OK)
            wa_net_stop(crew->net, &session->brief.client);
        wa_channel_send(&crew->to_writer, node);
    }
}

/* Gives the time at which to call it again. */
static int64_t attend(wa_crew *crew, wa_session *session, wa_attendant *attendant)
{
    wa_failure *failure = &attendant->failure;
    int64_t until = wa_clock_us() + TICK_US;
    webarc_status status = failure->status;
    wa_notes_deliver(&session->notes, attendant->store);
    wa_failure_keep(failure, wa_depot_renew_restraints(session->brief.depot, attendant->store->db));
    wa_failure_keep(failure, wa_warden_check(session->brief.depot->warden));
    while (status == WEBARC_OK && wa_clock_us() < until)
        status = wa_attendant_tell(attendant);
    wa_failure_keep(failure, status);
    wa_net_pause(crew->net, &session->brief.client, wa_task_is_paused(session->task));
    if (failure->status != WEBARC_OK)
        wa_net_stop(crew->net, &session->brief.client);
    return until;
}

void wa_crew_take(wa_crew *crew, wa_session *session)
{
    wa_channel_send(&crew->arrivals, &session->node);
    wa_channel_wake(&crew->to_writer);
}

bool wa_crew_attend(wa_crew *crew, wa_session *session, wa_attendant *attendant, bool waits)
{
    wa_queue questions;
    int64_t until = attend(crew, session, attendant);
    if (wa_channel_receive_all(&questions, &session->to_caller, waits ? until : 0)) {
        answer(crew, session, attendant, &questions);
        return false;
    }
    wa_notes_deliver(&session->notes, attendant->store);
    for (webarc_status status = attendant->failure.status; status == WEBARC_OK;)
        wa_failure_keep(&attendant->failure, status = wa_attendant_tell(attendant));
    return true;
}
