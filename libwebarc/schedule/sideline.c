#include "schedule/sideline.h"

#include "base/clock.h"
#include "base/task.h"

enum {
    PAUSE_AFTER_FAILURE_US = 10 * 60 * 1000 * 1000
};

static void *work(void *argument)
{
    wa_sideline *sideline = argument;
    wa_failure_keep(&sideline->failure, sideline->duty->perform(sideline->store, sideline->task));
    sideline->is_over = true;
    return NULL;
}

static void clear(wa_sideline *sideline)
{
    webarc_store_free(WA_TAKE(sideline->store));
    webarc_task_free(WA_TAKE(sideline->task));
    wa_lock_release(&sideline->lock);
    sideline->failure.status = WEBARC_OK;
    sideline->is_over = false;
}

static webarc_status start(wa_sideline *sideline, webarc_store *store)
{
    WA_TRY(wa_store_lock(&sideline->lock, store, sideline->duty->lock, 0));
    WA_TRY(webarc_task_new(&sideline->task));
    WA_TRY(wa_store_attach_again(&sideline->store, store));
    return wa_thread_start(&sideline->thread, work, sideline);
}

webarc_status wa_sideline_start(wa_sideline *sideline, webarc_store *store)
{
    bool is_due = false;
    if (!sideline->store && wa_clock_us() >= sideline->not_before_us)
        WA_TRY(sideline->duty->is_due(&is_due, store));
    if (!is_due)
        return WEBARC_OK;
    webarc_status status = start(sideline, store);
    if (status != WEBARC_OK)
        clear(sideline);
    return status == WEBARC_ERR_BUSY ? WEBARC_OK : status;
}

void wa_sideline_attend(wa_sideline *sideline, webarc_store *store, const webarc_task *task,
                        bool must_end)
{
    if (!sideline->store)
        return;
    if (must_end)
        webarc_task_cancel(sideline->task);
    (wa_task_is_paused(task) ? webarc_task_pause : webarc_task_resume)(sideline->task);
    if (!sideline->is_over)
        return;
    pthread_join(sideline->thread, NULL);
    if (sideline->failure.status != WEBARC_OK && !must_end) {
        wa_store_log(store, WEBARC_LOG_LEVEL_WARNING, "%s: %s", sideline->duty->complaint,
                     sideline->failure.message);
        sideline->not_before_us = wa_clock_us() + PAUSE_AFTER_FAILURE_US;
    }
    clear(sideline);
}
