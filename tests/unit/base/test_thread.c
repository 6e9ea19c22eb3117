#include <signal.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/thread.h"
#include "support/check.h"

#define NEVER (wa_clock_us() + INT64_C(3600000000))

enum {
    NODES = 2000
};

TestSuite(thread, .timeout = 60);

static void *report_sigpipe_blocked(void *blocked)
{
    sigset_t mask;
    pthread_sigmask(SIG_SETMASK, NULL, &mask);
    *(int *)blocked = sigismember(&mask, SIGPIPE);
    return NULL;
}

Test(thread, blocks_signals_in_the_new_thread_only)
{
    pthread_t thread;
    int there = 0, before, after;
    report_sigpipe_blocked(&before);
    MUST(wa_thread_start(&thread, report_sigpipe_blocked, &there));
    pthread_join(thread, NULL);
    report_sigpipe_blocked(&after);
    cr_expect_eq(there, 1);
    cr_expect_eq(after, before);
}

static void *report_niceness_after_giving_way(void *niceness)
{
    wa_thread_give_way();
    *(int *)niceness = nice(0);
    return NULL;
}

Test(thread, gives_way_by_itself_alone)
{
    enum {
        NICEST = 19
    };
    pthread_t thread;
    int there = 0, before = nice(0);
    MUST(wa_thread_start(&thread, report_niceness_after_giving_way, &there));
    pthread_join(thread, NULL);
    cr_expect_eq(nice(0), before);
#ifdef __linux__
    cr_expect(there > before || there == NICEST);
#endif
}

static wa_node nodes[NODES];

static void *send_all_and_close(void *channel)
{
    for (size_t i = 0; i < NODES; i++)
        wa_channel_send(channel, &nodes[i]);
    wa_channel_close(channel);
    return NULL;
}

Test(thread, a_channel_delivers_all_in_order_before_it_ends)
{
    WA_AUTO(wa_channel_destroy) wa_channel channel;
    pthread_t sender;
    wa_channel_init(&channel);
    MUST(wa_thread_start(&sender, send_all_and_close, &channel));
    for (size_t i = 0; i < NODES; i++)
        cr_assert_eq(wa_channel_receive(&channel, INT64_MAX), &nodes[i]);
    cr_expect_null(wa_channel_receive(&channel, INT64_MAX));
    pthread_join(sender, NULL);
}

Test(thread, a_closed_channel_gives_its_last_batch)
{
    WA_AUTO(wa_channel_destroy) wa_channel channel;
    wa_queue batch;
    wa_channel_init(&channel);
    send_all_and_close(&channel);
    cr_expect(wa_channel_receive_all(&batch, &channel, NEVER));
    cr_expect(batch.count == NODES && batch.first == &nodes[0]);
    cr_expect_not(wa_channel_receive_all(&batch, &channel, NEVER));
}

Test(thread, waking_ends_one_wait_and_the_deadline_the_next)
{
    WA_AUTO(wa_channel_destroy) wa_channel channel;
    wa_queue batch;
    wa_channel_init(&channel);
    wa_channel_wake(&channel);
    cr_expect(wa_channel_receive_all(&batch, &channel, NEVER) && batch.count == 0);
    int64_t deadline = wa_clock_us() + 20000;
    cr_expect(wa_channel_receive_all(&batch, &channel, deadline) && batch.count == 0);
    cr_expect_geq(wa_clock_us(), deadline);
}

static void *send_one(void *channel)
{
    wa_channel_send(channel, &nodes[0]);
    return NULL;
}

/* A sender that still used the channel would find it full of nonsense. It is a race, so only
 * ThreadSanitizer is sure to see it. */
Test(thread, the_receiver_may_destroy_the_channel_at_once)
{
    for (int round = 0; round < 200; round++) {
        wa_channel channel;
        pthread_t sender;
        wa_channel_init(&channel);
        MUST(wa_thread_start(&sender, send_one, &channel));
        cr_assert_eq(wa_channel_receive(&channel, INT64_MAX), &nodes[0]);
        wa_channel_destroy(&channel);
        memset(&channel, 0xFF, sizeof channel);
        pthread_join(sender, NULL);
    }
}
