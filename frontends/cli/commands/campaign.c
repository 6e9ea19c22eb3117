/* webarc campaign */
#include "commands/commands.h"
#include "commands/lookup.h"
#include "common/scoped.h"
#include "print/figure.h"
#include "print/watch.h"
#include "support/output.h"

static char *describe_progress(const webarc_task *task)
{
    return text_format("%s listed, %s left out",
                       as_amount(webarc_task_figure(task, WEBARC_FIGURE_DONE), "domain").text,
                       as_amount(webarc_task_figure(task, WEBARC_FIGURE_FAILED), "row").text);
}

exit_code run_campaign_set(const invocation *call)
{
    const char *list = call->operands[1];
    SCOPED(store) webarc_store *store = NULL;
    TRY((list ? create_store : open_store)(&store, call));
    SCOPED(watch) watch progress = {.describe = describe_progress};
    TRY(watch_begin(&progress));
    CHECK(webarc_store_on_log(store, watch_log, &progress));
    webarc_status status =
        webarc_campaign_set(store, call->operands[0], list, flag_value(call, OPTION_STAGES),
                            call->settings, progress.task);
    watch_wipe(&progress);
    CHECK(status);
    SCOPED(memory) char *figures = describe_progress(progress.task);
    if (list)
        print_line("%s.", figures);
    return webarc_task_figure(progress.task, WEBARC_FIGURE_FAILED) > 0 ? EXIT_ATTENTION : EXIT_DONE;
}

static exit_code steer(const invocation *call, webarc_status (*verb)(webarc_store *, const char *))
{
    SCOPED(store) webarc_store *store = NULL;
    watch unwatched = {0};
    TRY(open_store(&store, call));
    CHECK(webarc_store_on_log(store, watch_log, &unwatched));
    return conclude(verb(store, call->operands[0]));
}

exit_code run_campaign_start(const invocation *call)
{
    return steer(call, webarc_campaign_start);
}

exit_code run_campaign_stop(const invocation *call)
{
    return steer(call, webarc_campaign_stop);
}
