/* webarc site import and export */
#include <string.h>

#include "commands/commands.h"
#include "commands/importing.h"
#include "commands/lookup.h"
#include "commands/selection.h"
#include "common/scoped.h"
#include "support/output.h"

DEFINE_SCOPED(directory, webarc_directory_free)

static char *describe_progress(const webarc_task *task)
{
    return describe_import(task, "site");
}

exit_code run_site_import(const invocation *call)
{
    SCOPED(directory) webarc_directory *directory = NULL;
    SCOPED(store) webarc_store *store = NULL;
    SCOPED(watch) watch progress = {.describe = describe_progress};
    SCOPED(memory) const char **map = column_map(call);
    import_report report = {call, "site", call->operands[0], &progress};
    unsigned flags = (has_flag(call, OPTION_DRY_RUN) ? WEBARC_IMPORT_DRY_RUN : 0U) |
                     (has_flag(call, OPTION_CLEAR_EMPTY) ? WEBARC_IMPORT_CLEAR_EMPTY : 0U);
    webarc_status status =
        webarc_directory_open(&directory, input_path(report.source), map,
                              flag_value(call, OPTION_CHARSET), flag_value(call, OPTION_SHEET));
    TRY(conclude_opening(status, call));
    TRY((flags & WEBARC_IMPORT_DRY_RUN ? open_store_if_any : create_store)(&store, call));
    TRY(watch_begin(&progress));
    status = webarc_directory_import(directory, store, call->settings, flags, report_entry, &report,
                                     progress.task);
    return conclude_import(status, &report);
}

static exit_code print_directory_row(webarc_store *store, const char *name)
{
    SCOPED(text) char *row = NULL;
    CHECK(webarc_directory_row(&row, store, name));
    print_data(row, strlen(row));
    end_line();
    return EXIT_DONE;
}

exit_code run_site_export(const invocation *call)
{
    SCOPED(store) webarc_store *store = NULL;
    SCOPED(query) webarc_query *sites = NULL;
    SCOPED(cursor) webarc_cursor *cursor = NULL;
    const webarc_site *site;
    webarc_status status = WEBARC_OK;
    TRY(open_store(&store, call));
    TRY(select_sites(&sites, call, store, flag_value(call, OPTION_COLLECTION)));
    CHECK(webarc_query_run(&cursor, store, sites));
    TRY(print_directory_row(store, NULL));
    while (!output_error() && (status = webarc_site_next(&site, cursor)) == WEBARC_OK)
        TRY(print_directory_row(store, site->name));
    return conclude(status);
}
