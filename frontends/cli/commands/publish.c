/* webarc publish */
#include "commands/commands.h"
#include "commands/lookup.h"
#include "common/scoped.h"
#include "print/figure.h"
#include "print/watch.h"
#include "support/output.h"

static char *describe_progress(const webarc_task *task)
{
    return text_format("%s published",
                       as_amount(webarc_task_figure(task, WEBARC_FIGURE_DONE), "site").text);
}

static exit_code publish(watch *progress, const invocation *call, const char *name)
{
    SCOPED(store) webarc_store *store = NULL;
    SCOPED(row) webarc_site *site = NULL;
    TRY(open_store(&store, call));
    if (name)
        TRY(find_site(&site, store, name));
    TRY(watch_begin(progress));
    CHECK(webarc_store_on_log(store, watch_log, progress));
    webarc_status status = webarc_store_publish(store, name_of(site), progress->task);
    watch_wipe(progress);
    if (status == WEBARC_ERR_CANCELLED)
        return FAIL(EXIT_FAILED, "stopped; \"webarc publish\" goes on from here");
    CHECK(status);
    int64_t failed = webarc_task_figure(progress->task, WEBARC_FIGURE_FAILED);
    if (failed > 0)
        return FAIL(EXIT_ATTENTION, "%s could not be published", as_amount(failed, "site").text);
    return EXIT_DONE;
}

exit_code run_publish(const invocation *call)
{
    SCOPED(watch) watch progress = {.describe = describe_progress};
    TRY(publish(&progress, call, call->operands[0]));
    SCOPED(memory) char *figures = describe_progress(progress.task);
    print_line("%s.", figures);
    return EXIT_DONE;
}
