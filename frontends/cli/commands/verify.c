/* webarc verify */
#include "commands/commands.h"
#include "commands/lookup.h"
#include "common/scoped.h"
#include "print/figure.h"
#include "print/problem.h"
#include "print/watch.h"
#include "support/output.h"

static char *describe_progress(const webarc_task *task)
{
    return text_format("%s checked (%s), %s",
                       as_amount(webarc_task_figure(task, WEBARC_FIGURE_DONE), "record").text,
                       as_size(webarc_task_figure(task, WEBARC_FIGURE_BYTES)).text,
                       as_amount(webarc_task_figure(task, WEBARC_FIGURE_FAILED), "problem").text);
}

exit_code run_verify(const invocation *call)
{
    SCOPED(store) webarc_store *store = NULL;
    TRY(open_store(&store, call));
    SCOPED(watch) watch progress = {.describe = describe_progress};
    TRY(watch_begin(&progress));
    bool json = has_flag(call, OPTION_JSON), is_slice = has_flag(call, OPTION_SLICE);
    webarc_status status = webarc_store_verify(
        store, flag_value(call, OPTION_REPAIR_FROM), is_slice ? WEBARC_VERIFY_SLICE : 0,
        json ? print_problem_as_json : print_problem, &progress, progress.task);
    watch_wipe(&progress);
    CHECK(status);
    SCOPED(memory) char *figures = describe_progress(progress.task);
    bool was_damaged = webarc_task_figure(progress.task, WEBARC_FIGURE_FAILED) > 0;
    if (!json)
        print_line("The %s is %s: %s.", is_slice ? "slice" : "store",
                   was_damaged ? "repaired" : "sound", figures);
    return EXIT_DONE;
}
