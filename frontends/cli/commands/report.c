/* webarc report */
#include "print/report.h"
#include "commands/commands.h"
#include "commands/conditions.h"
#include "commands/list.h"
#include "commands/lookup.h"
#include "common/scoped.h"
#include "print/figure.h"
#include "print/watch.h"

static exit_code read_section(webarc_section *out, const char *word)
{
    *out = text_index(word, words_of(WEBARC_KIND_TALLY, WEBARC_TALLY_SECTION));
    if (word && *out == WEBARC_SECTION_NONE)
        return FAIL(EXIT_USAGE, "there is no section \"%s\"; \"webarc help report\" names them",
                    word);
    return EXIT_DONE;
}

static exit_code read_filters(webarc_query *sites, webarc_query *captures, const invocation *call)
{
    TRY(add_conditions(sites, WEBARC_KIND_SITE, call, OPTION_SITES));
    TRY(add_conditions(captures, WEBARC_KIND_CAPTURE, call, OPTION_WHERE));
    for (const given_flag *flag = call->flags; flag->id != OPTION_END; flag++) {
        if (flag->id == OPTION_SINCE)
            CHECK(webarc_query_where_text(captures, WEBARC_CAPTURE_TIME, WEBARC_GE, flag->value));
        else if (flag->id == OPTION_UNTIL)
            CHECK(webarc_query_where_text(captures, WEBARC_CAPTURE_TIME, WEBARC_LE, flag->value));
    }
    return EXIT_DONE;
}

static char *describe_progress(const webarc_task *task)
{
    return text_format("%s counted",
                       as_amount(webarc_task_figure(task, WEBARC_FIGURE_DONE), "capture").text);
}

static exit_code count(webarc_cursor **out, webarc_store *store, webarc_section section,
                       const webarc_query *sites, const webarc_query *captures)
{
    SCOPED(watch) watch progress = {.describe = describe_progress};
    TRY(watch_begin(&progress));
    webarc_status status = webarc_report_run(out, store, section, sites, captures, progress.task);
    watch_wipe(&progress);
    return conclude(status);
}

exit_code run_report(const invocation *call)
{
    SCOPED(query) webarc_query *captures = NULL;
    SCOPED(query) webarc_query *sites = NULL;
    webarc_section section;
    TRY(read_section(&section, call->operands[0]));
    TRY(refuse_together(call, OPTION_JSON, OPTION_CSV));
    CHECK(webarc_query_new(&captures, WEBARC_KIND_CAPTURE));
    CHECK(webarc_query_new(&sites, WEBARC_KIND_SITE));
    TRY(read_filters(sites, captures, call));

    SCOPED(store) webarc_store *store = NULL;
    SCOPED(cursor) webarc_cursor *cursor = NULL;
    TRY(open_store(&store, call));
    TRY(keep_flagged_site(sites, WEBARC_SITE_NAME, store, call));
    TRY(keep_collection(sites, store, flag_value(call, OPTION_COLLECTION)));
    TRY(count(&cursor, store, section, sites, captures));
    if (has_flag(call, OPTION_JSON))
        return print_rows(cursor, &(layout){WEBARC_KIND_TALLY, WEBARC_ROW_FORMAT_JSON});
    if (has_flag(call, OPTION_CSV))
        return print_rows(cursor, &(layout){WEBARC_KIND_TALLY, WEBARC_ROW_FORMAT_CSV});
    return print_report(cursor, section);
}
