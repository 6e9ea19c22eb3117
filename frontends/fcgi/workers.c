#include "workers.h"

#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <time.h>

#include "carry.h"
#include "common/program.h"

#define NUDGE SIGUSR2 /* libfcgi takes SIGUSR1, and then fails every write */

enum {
    THREADS = 32,
    STACK_SIZE = 8 * 1024 * 1024
};

typedef struct crew {
    int socket;
    web_app *app;
    bool is_replay;
    atomic_bool is_stopping;
    pthread_t threads[THREADS];
    size_t count;
} crew;

static void mask(int how, int signal_number)
{
    sigset_t set;
    sigemptyset(&set);
    sigaddset(&set, signal_number);
    pthread_sigmask(how, &set, NULL);
}

static void pause_briefly(void)
{
    nanosleep(&(struct timespec){.tv_nsec = 10 * 1000 * 1000}, NULL);
}

/* A nudge ends the wait for a request, and never reaches a thread that is answering one. */
static void *work(void *context)
{
    crew *c = context;
    FCGX_Request request;
    FCGX_InitRequest(&request, c->socket, FCGI_FAIL_ACCEPT_ON_INTR);
    while (!c->is_stopping) {
        mask(SIG_UNBLOCK, NUDGE);
        bool has_request = FCGX_Accept_r(&request) >= 0;
        mask(SIG_BLOCK, NUDGE);
        if (has_request)
            carry(&request, c->app, c->is_replay);
        else
            pause_briefly(); /* descriptors may have run out */
    }
    FCGX_Free(&request, 1);
    return NULL;
}

static void do_nothing(int signal_number)
{
    (void)signal_number;
}

static void hire(crew *c)
{
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
    while (c->count < THREADS && pthread_create(&c->threads[c->count], &attributes, work, c) == 0)
        c->count++;
    pthread_attr_destroy(&attributes);
}

/* A nudge may come just before the wait that it is to end, so it is repeated. */
static void dismiss(crew *c)
{
    c->is_stopping = true;
    for (size_t ended = 0; ended < c->count; pause_briefly()) {
        for (size_t i = ended; i < c->count; i++)
            pthread_kill(c->threads[i], NUDGE);
        while (ended < c->count && pthread_tryjoin_np(c->threads[ended], NULL) != EBUSY)
            ended++;
    }
}

bool run_workers(int socket, web_app *app, bool is_replay, void (*on_ready)(void))
{
    crew c = {socket, app, is_replay};
    sigset_t endings = hold_endings();
    sigaction(NUDGE, &(struct sigaction){.sa_handler = do_nothing}, NULL);
    sigaction(SIGPIPE, &(struct sigaction){.sa_handler = SIG_IGN}, NULL);
    if (FCGX_Init() == 0)
        hire(&c);
    if (c.count == 0)
        return false;
    on_ready();
    sigwait(&endings, &(int){0});
    dismiss(&c);
    return true;
}
