/* webarc index */
#include "commands/commands.h"
#include "commands/lookup.h"
#include "common/scoped.h"
#include "print/figure.h"
#include "print/watch.h"
#include "support/output.h"

static char *describe_progress(const webarc_task *task)
{
    return text_format("%s indexed, %s",
                       as_amount(webarc_task_figure(task, WEBARC_FIGURE_DONE), "capture").text,
                       as_amount(webarc_task_figure(task, WEBARC_FIGURE_STORED), "new text").text);
}

exit_code run_index(const invocation *call)
{
    SCOPED(store) webarc_store *store = NULL;
    SCOPED(watch) watch progress = {.describe = describe_progress};
    webarc_index_mode mode =
        has_flag(call, OPTION_REBUILD) ? WEBARC_INDEX_MODE_REBUILD : WEBARC_INDEX_MODE_UPDATE;
    TRY(open_store(&store, call));
    TRY(watch_begin(&progress));
    CHECK(webarc_store_on_log(store, watch_log, &progress));
    webarc_status status = webarc_index_run(store, mode, progress.task);
    watch_wipe(&progress);
    if (status == WEBARC_ERR_CANCELLED)
        return FAIL(EXIT_FAILED, "stopped; \"webarc index\" goes on from here");
    CHECK(status);
    SCOPED(memory) char *figures = describe_progress(progress.task);
    print_line("%s.", figures);
    int64_t failed = webarc_task_figure(progress.task, WEBARC_FIGURE_FAILED);
    if (failed > 0)
        return FAIL(EXIT_ATTENTION, "%s could not be read; \"webarc verify\" says more",
                    as_amount(failed, "capture").text);
    return EXIT_DONE;
}
