/* What all the programs agree on. */
#ifndef COMMON_PROGRAM_H
#define COMMON_PROGRAM_H

#include <signal.h>
#include <stdlib.h>

typedef enum exit_code {
    EXIT_DONE = 0,
    EXIT_FAILED = 1,
    EXIT_USAGE = 2,
    EXIT_ATTENTION = 3
} exit_code;

/* The store's folder, unless --store names one. */
static inline const char *usual_store(void)
{
    const char *folder = getenv("WEBARC_STORE");
    return folder && *folder ? folder : "./archive";
}

/* Blocks the signals that end a server, and gives them for sigwait. Call it before any thread
 * inherits the mask. */
static inline sigset_t hold_endings(void)
{
    sigset_t endings;
    sigemptyset(&endings);
    sigaddset(&endings, SIGINT);
    sigaddset(&endings, SIGTERM);
    pthread_sigmask(SIG_BLOCK, &endings, NULL);
    return endings;
}

#endif
