/* webarc import */
#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>

#include "commands/commands.h"
#include "commands/lookup.h"
#include "common/scoped.h"
#include "print/figure.h"
#include "print/notation.h"
#include "print/summary.h"
#include "print/watch.h"
#include "support/output.h"

typedef struct outcome {
    const invocation *call;
    webarc_store *store;
    watch *progress;
    int snapshots;
    exit_code code;
} outcome;

static char *describe_progress(const webarc_task *task)
{
    return text_format("%s imported, %s copied, %s",
                       as_amount(webarc_task_figure(task, WEBARC_FIGURE_DONE), "capture").text,
                       as_size(webarc_task_figure(task, WEBARC_FIGURE_STORED)).text,
                       as_amount(webarc_task_figure(task, WEBARC_FIGURE_FAILED), "problem").text);
}

static void note_problem(const webarc_problem *problem, void *context)
{
    outcome *so_far = context;
    watch_wipe(so_far->progress);
    if (problem->offset == WEBARC_NONE)
        note("%s: %s", problem->file, problem->message);
    else
        note("%s, offset %" PRId64 ": %s%s%s%s", problem->file, problem->offset, problem->message,
             problem->url ? " (" : "", problem->url ? problem->url : "", problem->url ? ")" : "");
}

static void print_snapshot(const webarc_snapshot *snapshot, void *context)
{
    outcome *so_far = context;
    bool as_json = has_flag(so_far->call, OPTION_JSON);
    watch_wipe(so_far->progress);
    if (so_far->snapshots++ > 0 && !as_json)
        end_line();
    exit_code code = as_json ? print_row(snapshot, WEBARC_ROW_FORMAT_JSON)
                             : print_summary(so_far->call, so_far->store, snapshot);
    exit_code standing = conclude_snapshot(snapshot);
    if (so_far->code == EXIT_DONE)
        so_far->code = code == EXIT_DONE ? standing : code;
}

/* A mistyped name must not leave an empty store. */
static exit_code check_paths(const char *const *paths)
{
    for (struct stat facts; *paths; paths++)
        if (stat(*paths, &facts) != 0 && errno == ENOENT)
            return FAIL(EXIT_FAILED, "%s is missing", *paths);
    return EXIT_DONE;
}

exit_code run_import(const invocation *call)
{
    SCOPED(store) webarc_store *store = NULL;
    SCOPED(row) webarc_site *site = NULL;
    SCOPED(watch) watch progress = {.describe = describe_progress};
    const char *name = flag_value(call, OPTION_SITE);
    TRY(check_paths(call->operands));
    TRY(create_store(&store, call));
    if (name && strstr(name, "://"))
        TRY(find_site(&site, store, name));
    TRY(watch_begin(&progress));
    CHECK(webarc_store_on_log(store, watch_warn, &progress));
    outcome result = {call, store, &progress};
    webarc_status status =
        webarc_store_import(store, call->operands, site ? site->name : name, call->settings,
                            print_snapshot, note_problem, &result, progress.task);
    watch_wipe(&progress);
    if (status == WEBARC_ERR_CANCELLED)
        return FAIL(EXIT_ATTENTION, "stopped; the same command imports the rest");
    CHECK(status);
    bool has_problems = webarc_task_figure(progress.task, WEBARC_FIGURE_FAILED) > 0;
    return result.code == EXIT_DONE && has_problems ? EXIT_ATTENTION : result.code;
}
