/* Watching a long call: a live line on a terminal, and Ctrl-C. One watch runs at a time. */
#ifndef CLI_PRINT_WATCH_H
#define CLI_PRINT_WATCH_H

#include <webarc/store.h>
#include <webarc/task.h>

#include "support/exit_code.h"

typedef struct watch {
    webarc_task *task;                          /* to give to the long call */
    char *(*describe)(const webarc_task *task); /* the live line, for free */
    int64_t started;                            /* in milliseconds, on a steady clock */
    int shown_width;
} watch;

/* Makes the task, which SIGINT and SIGTERM then cancel. A second SIGINT ends the program. The
 * caller sets `describe` and zeroes the rest, and releases the watch whatever the outcome. */
exit_code watch_begin(watch *self);

/* Wipes the live line, so that something else can be printed. */
void watch_wipe(watch *self);

/* A log callback, whose context is the watch, or NULL. */
void watch_log(webarc_log_level level, const char *message, void *self);

/* Likewise, for warnings alone. */
void watch_warn(webarc_log_level level, const char *message, void *self);

/* Whether either has had a message of WEBARC_LOG_LEVEL_ERROR. */
bool watch_has_logged_error(void);

void release_watch(watch *self);

#endif
