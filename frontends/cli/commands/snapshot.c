/* webarc snapshot show, log, approve and reject */
#include <inttypes.h>

#include "commands/commands.h"
#include "commands/list.h"
#include "commands/lookup.h"
#include "common/scoped.h"
#include "print/body.h"
#include "print/notation.h"
#include "print/summary.h"
#include "print/watch.h"
#include "support/output.h"

/* A lone operand such as "2" is a snapshot's number, unless a site is called so. */
static bool is_lone_number(const invocation *call, webarc_store *store)
{
    SCOPED(row) webarc_site *site = NULL;
    return call->operand_count == 1 && text_is_digits(call->operands[0]) &&
           webarc_site_find(&site, store, call->operands[0]) != WEBARC_OK;
}

/* Reads [SITE] [N], for which --site and --snapshot may stand. */
static exit_code read_operands(webarc_site **site, int64_t *number, webarc_store *store,
                               const invocation *call)
{
    const char **operand = call->operands;
    const char *name = flag_value(call, OPTION_SITE);
    const char *digits = flag_value(call, OPTION_SNAPSHOT);
    if (!name && *operand && !is_lone_number(call, store))
        name = *operand++;
    if (!digits && *operand)
        digits = *operand++;
    if (*operand)
        return FAIL(EXIT_USAGE, "\"%s\" says again what --site or --snapshot says", *operand);

    TRY(read_number(number, digits, "a snapshot's number", 1));
    return find_site(site, store, name);
}

static exit_code find_snapshot(webarc_snapshot **out, webarc_store *store, const invocation *call)
{
    SCOPED(row) webarc_site *site = NULL;
    int64_t number;
    TRY(read_operands(&site, &number, store, call));
    return conclude(webarc_snapshot_find(out, store, site->name, number));
}

exit_code run_snapshot_show(const invocation *call)
{
    SCOPED(store) webarc_store *store = NULL;
    SCOPED(row) webarc_snapshot *snapshot = NULL;
    TRY(open_store(&store, call));
    TRY(find_snapshot(&snapshot, store, call));
    if (has_flag(call, OPTION_JSON))
        return print_row(snapshot, WEBARC_ROW_FORMAT_JSON);
    return print_summary(call, store, snapshot);
}

static bool asks_for_rows(const invocation *call)
{
    return has_flag(call, OPTION_WHERE) || has_flag(call, OPTION_SORT) ||
           has_flag(call, OPTION_LIMIT) || has_flag(call, OPTION_FIELDS) ||
           has_flag(call, OPTION_JSON) || has_flag(call, OPTION_CSV);
}

exit_code run_snapshot_log(const invocation *call)
{
    SCOPED(list_request) list_request request = {0};
    SCOPED(store) webarc_store *store = NULL;
    SCOPED(row) webarc_snapshot *snapshot = NULL;
    TRY(list_request_read(&request, call));
    TRY(open_store(&store, call));
    TRY(find_snapshot(&snapshot, store, call));
    if (asks_for_rows(call))
        return list_request_run(&request, store, snapshot->site, snapshot->number);

    SCOPED(body) webarc_body *log = NULL;
    CHECK(webarc_body_open_log(&log, store, snapshot->site, snapshot->number));
    return print_body(log);
}

typedef webarc_status (*verdict_fn)(webarc_snapshot **, webarc_store *, const char *site,
                                    int64_t number, webarc_task *);

static char *describe_progress(const webarc_task *task)
{
    (void)task;
    return text_format("following the site's documents");
}

/* That a snapshot cannot have the verdict is no fault of the command line. */
static exit_code give_verdict(webarc_snapshot **out, verdict_fn give, webarc_store *store,
                              const invocation *call)
{
    SCOPED(row) webarc_site *site = NULL;
    SCOPED(watch) watch progress = {.describe = describe_progress};
    int64_t number;
    TRY(read_operands(&site, &number, store, call));
    TRY(watch_begin(&progress));
    CHECK(webarc_store_on_log(store, watch_log, &progress));
    webarc_status status = give(out, store, site->name, number, progress.task);
    webarc_store_on_log(store, NULL, NULL);
    watch_wipe(&progress);
    return conclude(status) == EXIT_DONE ? EXIT_DONE : EXIT_FAILED;
}

static exit_code decide(verdict_fn give, const invocation *call)
{
    SCOPED(store) webarc_store *store = NULL;
    SCOPED(row) webarc_snapshot *snapshot = NULL;
    TRY(open_store(&store, call));
    TRY(give_verdict(&snapshot, give, store, call));
    if (has_flag(call, OPTION_JSON))
        return print_row(snapshot, WEBARC_ROW_FORMAT_JSON);
    print_line("Snapshot %" PRId64 " of %s is %s.", snapshot->number, snapshot->site,
               snapshot->current ? "the current one" : "rejected, and its captures are kept");
    return EXIT_DONE;
}

exit_code run_snapshot_approve(const invocation *call)
{
    return decide(webarc_snapshot_approve, call);
}

exit_code run_snapshot_reject(const invocation *call)
{
    return decide(webarc_snapshot_reject, call);
}
