/* webarc backup, restore and reindex */
#include "commands/commands.h"
#include "commands/lookup.h"
#include "common/scoped.h"
#include "print/figure.h"
#include "print/problem.h"
#include "print/watch.h"
#include "support/output.h"

static char *describe_copying(const webarc_task *task)
{
    return text_format("%s of files copied",
                       as_size(webarc_task_figure(task, WEBARC_FIGURE_STORED)).text);
}

static webarc_problem_fn printer_for(const invocation *call)
{
    return has_flag(call, OPTION_JSON) ? print_problem_as_json : print_problem;
}

static exit_code sum_up(webarc_status status, watch *progress, const invocation *call,
                        const char *outcome)
{
    watch_wipe(progress);
    CHECK(status);
    SCOPED(memory) char *figures = progress->describe(progress->task);
    int64_t problems = webarc_task_figure(progress->task, WEBARC_FIGURE_FAILED);
    if (!has_flag(call, OPTION_JSON))
        print_line("%s: %s.", outcome, figures);
    if (problems == 0)
        return EXIT_DONE;
    return FAIL(EXIT_ATTENTION, "%s; \"webarc verify\" may say more",
                as_amount(problems, "problem").text);
}

exit_code run_backup(const invocation *call)
{
    SCOPED(store) webarc_store *store = NULL;
    SCOPED(watch) watch progress = {.describe = describe_copying};
    TRY(open_store(&store, call));
    TRY(watch_begin(&progress));
    CHECK(webarc_store_on_log(store, watch_log, &progress));
    webarc_status status = webarc_store_backup(
        store, call->operands[0], has_flag(call, OPTION_CHECK) ? WEBARC_BACKUP_CHECK : 0,
        printer_for(call), &progress, progress.task);
    return sum_up(status, &progress, call, "The backup is up to date");
}

exit_code run_restore(const invocation *call)
{
    SCOPED(watch) watch progress = {.describe = describe_copying};
    if (has_flag(call, OPTION_USER))
        return FAIL(EXIT_USAGE, "a store has no users until it is restored; leave --user out");
    TRY(watch_begin(&progress));
    webarc_status status =
        webarc_store_restore(store_folder(call), flag_value(call, OPTION_DATABASE),
                             call->operands[0], printer_for(call), &progress, progress.task);
    return sum_up(status, &progress, call, "The store is restored");
}

static char *describe_reindexing(const webarc_task *task)
{
    return text_format("%s entered",
                       as_amount(webarc_task_figure(task, WEBARC_FIGURE_DONE), "capture").text);
}

exit_code run_reindex(const invocation *call)
{
    SCOPED(store) webarc_store *store = NULL;
    SCOPED(watch) watch progress = {.describe = describe_reindexing};
    TRY(recover_store(&store, call));
    TRY(watch_begin(&progress));
    CHECK(webarc_store_on_log(store, watch_log, &progress));
    webarc_status status = webarc_store_reindex(store, printer_for(call), &progress, progress.task);
    return sum_up(status, &progress, call, "The store is reindexed");
}
