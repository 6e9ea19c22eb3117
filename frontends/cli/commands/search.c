/* webarc search */
#include "commands/commands.h"
#include "commands/conditions.h"
#include "commands/list.h"
#include "commands/lookup.h"
#include "common/scoped.h"
#include "print/figure.h"
#include "print/hits.h"
#include "print/notation.h"
#include "support/output.h"

enum {
    SHOWN_HITS = 20 /* to a person */
};

static char *join_operands(const invocation *call)
{
    char *text = text_format("%s", call->operands[0]);
    for (size_t i = 1; i < call->operand_count; i++) {
        SCOPED(memory) char *so_far = text;
        text = text_format("%s %s", so_far, call->operands[i]);
    }
    return text;
}

static bool is_for_a_person(const invocation *call)
{
    return !has_flag(call, OPTION_JSON) && !has_flag(call, OPTION_CSV) &&
           !has_flag(call, OPTION_FIELDS);
}

static exit_code read_filters(webarc_query *captures, const invocation *call)
{
    int64_t limit;
    TRY(add_conditions(captures, WEBARC_KIND_CAPTURE, call, OPTION_WHERE));
    TRY(flag_number(&limit, call, OPTION_LIMIT, 0));
    if (limit == WEBARC_NONE && is_for_a_person(call))
        limit = SHOWN_HITS;
    return conclude(webarc_query_limit(captures, limit));
}

/* Only staff are told. */
static void note_backlog(webarc_store *store)
{
    int64_t backlog;
    if (webarc_index_backlog(&backlog, store) == WEBARC_OK && backlog > 0)
        note("The index lacks %s; \"webarc index\" brings it up to date.",
             as_amount(backlog, "snapshot").text);
}

static exit_code print_result(webarc_cursor *hits, const webarc_hit_counts *counts,
                              const layout *form, const invocation *call, int64_t skip)
{
    if (has_flag(call, OPTION_COUNTS) && has_flag(call, OPTION_JSON))
        return print_row(counts, WEBARC_ROW_FORMAT_JSON);
    if (has_flag(call, OPTION_COUNTS))
        return print_hit_counts(counts);
    if (is_for_a_person(call))
        return print_hits(hits, counts, skip);
    TRY(print_rows(hits, form));
    note_if_capped(counts);
    return EXIT_DONE;
}

exit_code run_search(const invocation *call)
{
    SCOPED(layout) layout form = {0};
    SCOPED(query) webarc_query *captures = NULL;
    SCOPED(memory) char *text = join_operands(call);
    int64_t skip;
    TRY(layout_read(&form, call));
    TRY(refuse_together(call, OPTION_COUNTS, OPTION_CSV));
    TRY(refuse_together(call, OPTION_COUNTS, OPTION_FIELDS));
    TRY(flag_number(&skip, call, OPTION_SKIP, 0));
    skip = skip == WEBARC_NONE ? 0 : skip;
    CHECK(webarc_query_new(&captures, WEBARC_KIND_CAPTURE));
    TRY(read_filters(captures, call));

    SCOPED(store) webarc_store *store = NULL;
    SCOPED(cursor) webarc_cursor *hits = NULL;
    SCOPED(row) webarc_hit_counts *counts = NULL;
    TRY(open_store(&store, call));
    TRY(keep_flagged_site(captures, WEBARC_CAPTURE_SITE, store, call));
    CHECK(webarc_search_run(&hits, store, text, captures, skip));
    CHECK(webarc_search_counts(&counts, hits));
    TRY(print_result(hits, counts, &form, call, skip));
    note_backlog(store);
    return EXIT_DONE;
}
