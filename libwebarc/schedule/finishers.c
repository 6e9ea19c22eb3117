#include "schedule/finishers.h"

#include "base/thread.h"
#include "store/settings.h"

enum {
    FEW_CAPTURES = 1000
};

/* Most of a campaign's domains take less time to finish than to hand over. */
static bool is_light(const wa_harvest *harvest)
{
    return wa_settings_is(harvest->settings, WA_SET_JUDGE_BY, "bytes") &&
           webarc_task_figure(harvest->hooks.task, WEBARC_FIGURE_DONE) <= FEW_CAPTURES;
}

/* With NULL, one that is idle. */
static wa_finisher *finisher_of(wa_finishers *finishers, const wa_harvest *harvest)
{
    for (size_t i = 0; i < WA_COUNT(finishers->items); i++)
        if (finishers->items[i].harvest == harvest)
            return &finishers->items[i];
    return NULL;
}

static void *work(void *argument)
{
    wa_finisher *finisher = argument;
    wa_harvest_finish(finisher->harvest, finisher->store);
    finisher->is_done = true;
    return NULL;
}

static webarc_status hand_over(wa_finisher *finisher, wa_harvest *harvest)
{
    if (!finisher->store)
        WA_TRY(wa_store_attach_again(&finisher->store, harvest->store));
    finisher->store->actor = harvest->store->actor; /* for the audit log of what is pruned */
    finisher->harvest = harvest;
    finisher->is_done = false;
    webarc_status status = wa_thread_start(&finisher->thread, work, finisher);
    if (status != WEBARC_OK)
        finisher->harvest = NULL;
    return status;
}

static bool take_back(wa_finisher *finisher)
{
    if (!finisher->is_done)
        return false;
    pthread_join(finisher->thread, NULL);
    finisher->harvest = NULL;
    return true;
}

/* A snapshot that cannot be handed over is left for the scheduler's own thread. */
bool wa_finishers_tend(wa_finishers *finishers, wa_harvest *harvest)
{
    wa_finisher *finisher = finisher_of(finishers, harvest);
    if (finisher)
        return take_back(finisher);
    if (!wa_harvest_wind_up(harvest) || is_light(harvest))
        return true;
    finisher = finisher_of(finishers, NULL);
    return finisher && hand_over(finisher, harvest) != WEBARC_OK;
}

void wa_finishers_free(wa_finishers *finishers)
{
    for (size_t i = 0; i < WA_COUNT(finishers->items); i++)
        webarc_store_free(WA_TAKE(finishers->items[i].store));
}
