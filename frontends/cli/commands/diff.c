/* webarc diff */
#include <inttypes.h>

#include "commands/commands.h"
#include "commands/list.h"
#include "commands/lookup.h"
#include "common/scoped.h"
#include "print/figure.h"
#include "print/watch.h"
#include "print/words.h"
#include "support/output.h"

enum {
    SHOWN_HUNKS = 50
};

typedef struct diff_request {
    const char *site; /* NULL for the store's only one */
    int64_t from, to;
} diff_request;

/* Reads [SITE] [FROM TO], for whose site --site may stand. */
static exit_code read_operands(diff_request *out, const invocation *call)
{
    const char **operand = call->operands;
    out->site = flag_value(call, OPTION_SITE);
    if (call->operand_count % 2 == 1 && out->site)
        return FAIL(EXIT_USAGE, "with --site, give two snapshots' numbers or none");
    if (call->operand_count == 2 && !text_is_digits(operand[0]))
        return FAIL(EXIT_USAGE, "give two snapshots' numbers after the site, or none");
    if (call->operand_count % 2 == 1)
        out->site = *operand++;
    TRY(read_number(&out->from, operand[0], "a snapshot's number", 1));
    return read_number(&out->to, operand[0] ? operand[1] : NULL, "a snapshot's number", 1);
}

static char *describe_progress(const webarc_task *task)
{
    (void)task;
    return text_format("comparing");
}

static exit_code compare(webarc_cursor **out, webarc_store *store, const diff_request *request,
                         const webarc_settings *settings, const webarc_query *query)
{
    SCOPED(watch) watch progress = {.describe = describe_progress};
    TRY(watch_begin(&progress));
    CHECK(webarc_store_on_log(store, watch_log, &progress));
    webarc_status status = webarc_diff_snapshots(out, store, request->site, request->from,
                                                 request->to, settings, query, progress.task);
    watch_wipe(&progress);
    exit_code code = conclude(status);
    webarc_store_on_log(store, NULL, NULL);
    return code;
}

static void print_heading(const webarc_difference *first)
{
    if (first->old_snapshot == WEBARC_NONE)
        print_line("Snapshot %" PRId64 " is the first copy of %s.", first->new_snapshot,
                   first->site);
    else
        print_line("From snapshot %" PRId64 " to snapshot %" PRId64 " of %s:", first->old_snapshot,
                   first->new_snapshot, first->site);
    end_line();
}

/* A rule that runs away has been warned of, and must not end the listing. */
static exit_code print_words(const webarc_difference *row, webarc_store *store,
                             const webarc_settings *rules)
{
    SCOPED(diff) webarc_diff *diff = NULL;
    webarc_status status =
        webarc_diff_captures(&diff, store, row->old_capture, row->new_capture, rules, NULL);
    if (status == WEBARC_ERR_INVALID)
        return EXIT_DONE;
    CHECK(status);
    return print_changed_words(diff, SHOWN_HUNKS);
}

static exit_code print_difference(const webarc_difference *row, webarc_store *store,
                                  const webarc_settings *rules)
{
    SCOPED(text) char *change = NULL;
    CHECK(webarc_row_text(&change, row, WEBARC_DIFFERENCE_CHANGE));
    print("%-8s  %s", change, row->url);
    if (row->old_url)
        print("  (from %s)", row->old_url);
    if (row->gone_words == WEBARC_NONE) {
        end_line();
        return EXIT_DONE;
    }
    print_line("  (%s gone, %s added)", as_amount(row->gone_words, "word").text,
               as_count(row->added_words).text);
    return print_words(row, store, rules);
}

static exit_code print_differences(webarc_cursor *cursor, webarc_store *store,
                                   const webarc_settings *rules)
{
    const webarc_difference *row;
    webarc_status status = WEBARC_OK;
    bool is_first = true;
    while (!output_error() && (status = webarc_difference_next(&row, cursor)) == WEBARC_OK) {
        if (is_first)
            print_heading(row);
        is_first = false;
        TRY(print_difference(row, store, rules));
    }
    if (is_first && status == WEBARC_END)
        note("No differences.");
    return conclude(status);
}

exit_code run_diff(const invocation *call)
{
    SCOPED(list_request) list_request rows = {0};
    SCOPED(store) webarc_store *store = NULL;
    SCOPED(row) webarc_site *site = NULL;
    SCOPED(cursor) webarc_cursor *cursor = NULL;
    diff_request request;
    TRY(read_operands(&request, call));
    TRY(list_request_read(&rows, call));
    TRY(open_store(&store, call));
    TRY(find_site(&site, store, request.site));
    request.site = site->name;
    TRY(compare(&cursor, store, &request, call->settings, rows.query));
    if (has_flag(call, OPTION_JSON) || has_flag(call, OPTION_CSV) || has_flag(call, OPTION_FIELDS))
        return print_rows(cursor, &rows.form);
    return print_differences(cursor, store, call->settings);
}
