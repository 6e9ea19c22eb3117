/* webarc run, queue and restraint */
#include <sys/resource.h>

#include "commands/commands.h"
#include "commands/lookup.h"
#include "commands/selection.h"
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

typedef webarc_status (*queue_verb)(webarc_store *store, const char *site);

/* Sites that are retired, or have no visit to pause or stop, are passed over. */
static exit_code steer_selected(const invocation *call, webarc_store *store, queue_verb verb)
{
    SCOPED(query) webarc_query *sites = NULL;
    SCOPED(cursor) webarc_cursor *cursor = NULL;
    const webarc_site *site;
    int64_t count = 0;
    webarc_status status;
    TRY(select_sites(&sites, call, store, flag_value(call, OPTION_COLLECTION)));
    CHECK(webarc_query_where_text(sites, WEBARC_SITE_RETIRED, WEBARC_EQ, NULL));
    CHECK(webarc_query_run(&cursor, store, sites));
    while ((status = webarc_site_next(&site, cursor)) == WEBARC_OK) {
        webarc_status steered = verb(store, site->name);
        CHECK(steered == WEBARC_ERR_NOT_FOUND ? WEBARC_OK : steered);
        count += steered == WEBARC_OK;
    }
    TRY(conclude(status));
    print_line("Done for %s.", as_amount(count, "site").text);
    return EXIT_DONE;
}

static exit_code steer(const invocation *call, queue_verb verb)
{
    SCOPED(store) webarc_store *store = NULL;
    bool selects = has_flag(call, OPTION_WHERE) || has_flag(call, OPTION_COLLECTION);
    if (selects == (call->operand_count > 0))
        return FAIL(EXIT_USAGE, "either name the sites, or give --collection or --where");
    TRY(open_store(&store, call));
    if (selects)
        return steer_selected(call, store, verb);
    for (const char **operand = call->operands; *operand; operand++) {
        SCOPED(row) webarc_site *site = NULL;
        TRY(find_site(&site, store, *operand));
        CHECK(verb(store, site->name));
    }
    return EXIT_DONE;
}

exit_code run_queue_start(const invocation *call)
{
    return steer(call, webarc_queue_start);
}

exit_code run_queue_pause(const invocation *call)
{
    return steer(call, webarc_queue_pause);
}

exit_code run_queue_stop(const invocation *call)
{
    return steer(call, webarc_queue_stop);
}

exit_code run_queue_move(const invocation *call)
{
    SCOPED(store) webarc_store *store = NULL;
    SCOPED(row) webarc_site *site = NULL;
    SCOPED(row) webarc_site *before = NULL;
    TRY(open_store(&store, call));
    TRY(find_site(&site, store, call->operands[0]));
    if (call->operands[1])
        TRY(find_site(&before, store, call->operands[1]));
    return conclude(webarc_queue_move(store, site->name, name_of(before)));
}

exit_code run_restraint_set(const invocation *call)
{
    SCOPED(store) webarc_store *store = NULL;
    TRY(open_store(&store, call));
    return conclude(webarc_restraint_set(store, call->operands[0], call->operands[1],
                                         flag_value(call, OPTION_NOTE)));
}

exit_code run_restraint_lift(const invocation *call)
{
    SCOPED(store) webarc_store *store = NULL;
    TRY(open_store(&store, call));
    return conclude(webarc_restraint_lift(store, call->operands[0]));
}
