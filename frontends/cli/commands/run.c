/* webarc run */
#include <sys/resource.h>

#include "commands/commands.h"
#include "commands/lookup.h"
#include "common/scoped.h"
#include "print/figure.h"
#include "print/watch.h"
#include "support/output.h"

static char *describe_progress(const webarc_task *task)
{
    return text_format("%s harvested, %s failed, %s in the queue",
                       as_amount(webarc_task_figure(task, WEBARC_FIGURE_DONE), "site").text,
                       as_count(webarc_task_figure(task, WEBARC_FIGURE_FAILED)).text,
                       as_count(webarc_task_figure(task, WEBARC_FIGURE_WAITING)).text);
}

/* The usual soft limit would allow only 170 crawls at once. */
static void allow_all_files(void)
{
    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) == 0) {
        files.rlim_cur = files.rlim_max;
        setrlimit(RLIMIT_NOFILE, &files);
    }
}

exit_code run_scheduler(const invocation *call)
{
    int64_t jobs;
    TRY(flag_number(&jobs, call, OPTION_JOBS, 1));
    SCOPED(store) webarc_store *store = NULL;
    TRY(open_store(&store, call));
    SCOPED(watch) watch progress = {.describe = describe_progress};
    TRY(watch_begin(&progress));
    CHECK(webarc_store_on_log(store, watch_log, &progress));
    allow_all_files();
    bool once = has_flag(call, OPTION_ONCE);
    webarc_status status = webarc_store_run(store, flag_value(call, OPTION_COLLECTION),
                                            flag_value(call, OPTION_CAMPAIGN), jobs,
                                            once ? WEBARC_RUN_ONCE : 0, progress.task);
    watch_wipe(&progress);
    if (status != WEBARC_ERR_CANCELLED)
        CHECK(status);
    SCOPED(memory) char *figures = describe_progress(progress.task);
    print_line("%s.", figures);
    bool needs_attention =
        status != WEBARC_OK || webarc_task_figure(progress.task, WEBARC_FIGURE_FAILED) > 0;
    return once && needs_attention ? EXIT_ATTENTION : EXIT_DONE;
}
