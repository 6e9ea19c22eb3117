#include "print/watch.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>

#include "common/scoped.h"
#include "print/figure.h"
#include "support/output.h"

enum {
    USUAL_COLUMNS = 80
};

static _Atomic(webarc_task *) watched_task;
static atomic_bool stopping;

static void cancel(int signal_number)
{
    (void)signal_number;
    stopping = true;
    webarc_task_cancel(watched_task);
}

/* SIGTERM may come twice for one request, as from timeout(1), so only SIGINT is reset. */
static void handle_signals(void (*handler)(int))
{
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART};
    sigemptyset(&action.sa_mask);
    sigaction(SIGTERM, &action, NULL);
    action.sa_flags |= (int)SA_RESETHAND;
    sigaction(SIGINT, &action, NULL);
    /* A server blocks them while it starts its threads. */
    sigaddset(&action.sa_mask, SIGINT);
    sigaddset(&action.sa_mask, SIGTERM);
    pthread_sigmask(SIG_UNBLOCK, &action.sa_mask, NULL);
}

static int64_t steady_milliseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

/* A line that filled the terminal would wrap, and could not be written over. */
static int usable_columns(void)
{
    struct winsize size;
    bool known = ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0;
    return (known ? size.ws_col : USUAL_COLUMNS) - 1;
}

/* Spaces cover what was there, so that no escape code is needed. */
static void show(watch *self, const char *line)
{
    int columns = usable_columns();
    int echoed = stopping ? (int)strlen("^C") : 0;
    int covered = self->shown_width + echoed < columns ? self->shown_width + echoed : columns;
    fprintf(stderr, "\r%-*.*s", covered, columns, line);
    self->shown_width = text_width(line) > covered ? text_width(line) : covered;
}

static void show_progress(webarc_task *task, void *context)
{
    watch *self = context;
    if (stopping) {
        show(self, "Stopping; Ctrl-C again ends at once.");
        return;
    }
    SCOPED(memory) char *figures = self->describe(task);
    figure elapsed = as_duration(steady_milliseconds() - self->started);
    SCOPED(memory) char *line = text_format("%s, %s", figures, elapsed.text);
    show(self, line);
}

exit_code watch_begin(watch *self)
{
    CHECK(webarc_task_new(&self->task));
    self->started = steady_milliseconds();
    if (isatty(STDERR_FILENO))
        CHECK(webarc_task_on_progress(self->task, show_progress, self));
    watched_task = self->task;
    handle_signals(cancel);
    return EXIT_DONE;
}

void watch_wipe(watch *self)
{
    if (self->shown_width == 0)
        return;
    show(self, "");
    fputc('\r', stderr);
    self->shown_width = 0;
}

static _Atomic bool has_logged_error;

void watch_log(webarc_log_level level, const char *message, void *self)
{
    if (self)
        watch_wipe(self);
    if (level == WEBARC_LOG_LEVEL_ERROR)
        has_logged_error = true;
    note("%s%s", level >= WEBARC_LOG_LEVEL_WARNING ? "warning: " : "", message);
}

bool watch_has_logged_error(void)
{
    return has_logged_error;
}

void watch_warn(webarc_log_level level, const char *message, void *self)
{
    if (level >= WEBARC_LOG_LEVEL_WARNING)
        watch_log(level, message, self);
}

void release_watch(watch *self)
{
    watch_wipe(self);
    handle_signals(SIG_DFL);
    watched_task = NULL;
    webarc_task_free(self->task);
}
