/* Starting threads, and passing work between them. */
#ifndef WA_BASE_THREAD_H
#define WA_BASE_THREAD_H

#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>

#include "base/error.h"
#include "base/queue.h"

/* The thread blocks all signals: they are the host program's, and a broken pipe must not end it. */
webarc_status wa_thread_start(pthread_t *thread, void *(*run)(void *), void *argument);

/* Lets the process's other threads go first when the cores are all in use, if the system can. */
void wa_thread_give_way(void);

/* How many cores this process may use; 0 if that is not known. */
int wa_core_count(void);

/* A queue between threads. It has no bound of its own: senders limit what they have under way. */
typedef struct wa_channel {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    wa_queue queue;
    bool woken, closed;
} wa_channel;

void wa_channel_init(wa_channel *channel);
void wa_channel_destroy(wa_channel *channel);
void wa_channel_send(wa_channel *channel, wa_node *node);

/* Makes one wa_channel_receive_all return, with or without anything. */
void wa_channel_wake(wa_channel *channel);
void wa_channel_close(wa_channel *channel);

/* Waits for one node. NULL if there is none when wa_clock_us() is `until_us`, or it is closed. */
wa_node *wa_channel_receive(wa_channel *channel, int64_t until_us);

/* Takes all that has come, after waiting until wa_clock_us() is `until_us` if nothing has. False
 * once the channel is closed and empty. */
bool wa_channel_receive_all(wa_queue *out, wa_channel *channel, int64_t until_us);

/* Bounds what producers have made and a consumer has not yet taken. */
typedef struct wa_quota {
    pthread_mutex_t lock;
    pthread_cond_t freed;
    int64_t left;
} wa_quota;

void wa_quota_init(wa_quota *quota, int64_t size);
void wa_quota_destroy(wa_quota *quota);

/* Waits until any is left, and then takes the whole amount. */
void wa_quota_take(wa_quota *quota, int64_t amount);
void wa_quota_give(wa_quota *quota, int64_t amount);

#endif
