#include "base/thread.h"

#include <sched.h>
#include <signal.h>
#include <time.h>
#include <unistd.h>

enum {
    NICENESS = 5 /* a third of the share of others */
};

webarc_status wa_thread_start(pthread_t *thread, void *(*run)(void *), void *argument)
{
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    int error = pthread_create(thread, NULL, run, argument);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    errno = error;
    return error ? wa_fail_errno("cannot start a thread") : WEBARC_OK;
}

/* Elsewhere a niceness is the whole process's. */
void wa_thread_give_way(void)
{
#ifdef __linux__
    int unused = nice(NICENESS);
    (void)unused;
#endif
}

int wa_core_count(void)
{
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 0;
}

void wa_channel_init(wa_channel *channel)
{
    *channel = (wa_channel){.lock = PTHREAD_MUTEX_INITIALIZER};
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
    pthread_cond_init(&channel->changed, &attributes);
    pthread_condattr_destroy(&attributes);
}

void wa_channel_destroy(wa_channel *channel)
{
    pthread_cond_destroy(&channel->changed);
    pthread_mutex_destroy(&channel->lock);
}

/* Signals under the lock, so that whoever gets the node may destroy the channel at once. */
void wa_channel_send(wa_channel *channel, wa_node *node)
{
    pthread_mutex_lock(&channel->lock);
    wa_queue_push(&channel->queue, node);
    pthread_cond_signal(&channel->changed);
    pthread_mutex_unlock(&channel->lock);
}

static void raise_flag(wa_channel *channel, bool *flag)
{
    pthread_mutex_lock(&channel->lock);
    *flag = true;
    pthread_cond_broadcast(&channel->changed);
    pthread_mutex_unlock(&channel->lock);
}

void wa_channel_wake(wa_channel *channel)
{
    raise_flag(channel, &channel->woken);
}

void wa_channel_close(wa_channel *channel)
{
    raise_flag(channel, &channel->closed);
}

/* False once the time has come. */
static bool wait_for_change(wa_channel *channel, int64_t until_us)
{
    struct timespec until = {.tv_sec = until_us / 1000000, .tv_nsec = until_us % 1000000 * 1000};
    return until_us > 0 && pthread_cond_timedwait(&channel->changed, &channel->lock, &until) == 0;
}

wa_node *wa_channel_receive(wa_channel *channel, int64_t until_us)
{
    pthread_mutex_lock(&channel->lock);
    while (channel->queue.count == 0 && !channel->closed && wait_for_change(channel, until_us))
        continue;
    wa_node *node = wa_queue_pop(&channel->queue);
    pthread_mutex_unlock(&channel->lock);
    return node;
}

bool wa_channel_receive_all(wa_queue *out, wa_channel *channel, int64_t until_us)
{
    pthread_mutex_lock(&channel->lock);
    while (channel->queue.count == 0 && !channel->woken && !channel->closed &&
           wait_for_change(channel, until_us))
        continue;
    channel->woken = false;
    *out = wa_queue_take(&channel->queue);
    bool open = !channel->closed || out->count > 0;
    pthread_mutex_unlock(&channel->lock);
    return open;
}

void wa_quota_init(wa_quota *quota, int64_t size)
{
    pthread_mutex_init(&quota->lock, NULL);
    pthread_cond_init(&quota->freed, NULL);
    quota->left = size;
}

void wa_quota_destroy(wa_quota *quota)
{
    pthread_cond_destroy(&quota->freed);
    pthread_mutex_destroy(&quota->lock);
}

void wa_quota_take(wa_quota *quota, int64_t amount)
{
    pthread_mutex_lock(&quota->lock);
    while (quota->left <= 0)
        pthread_cond_wait(&quota->freed, &quota->lock);
    quota->left -= amount;
    pthread_mutex_unlock(&quota->lock);
}

void wa_quota_give(wa_quota *quota, int64_t amount)
{
    pthread_mutex_lock(&quota->lock);
    quota->left += amount;
    pthread_cond_broadcast(&quota->freed);
    pthread_mutex_unlock(&quota->lock);
}
