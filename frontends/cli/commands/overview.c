/* webarc overview */
#include "commands/commands.h"
#include "commands/lookup.h"
#include "common/scoped.h"
#include "print/figure.h"
#include "print/notation.h"
#include "support/output.h"

enum {
    MOST_PENDING_COUNTED = 10000
};

static void print_overview(const webarc_overview *now)
{
    print_line("To decide: %s, %s, %s%s.", as_amount(now->held_sites, "held snapshot").text,
               as_amount(now->failing_sites, "failing site").text,
               now->pending_documents == MOST_PENDING_COUNTED ? "at least " : "",
               as_amount(now->pending_documents, "pending document").text);
    print_line("Under way: %s, %s in the queue, %s.", as_amount(now->crawls, "crawl").text,
               as_amount(now->visits, "visit").text, as_amount(now->workers, "worker").text);
    print("Stored:    %s, %s, %s", as_amount(now->sites, "site").text,
          as_amount(now->snapshots, "snapshot").text, as_size(now->stored_bytes).text);
    if (now->free_bytes != WEBARC_NONE)
        print("; %s free", as_size(now->free_bytes).text);
    print_line(".");
}

exit_code run_overview(const invocation *call)
{
    SCOPED(store) webarc_store *store = NULL;
    SCOPED(row) webarc_overview *overview = NULL;
    TRY(open_store(&store, call));
    CHECK(webarc_store_overview(&overview, store));
    if (has_flag(call, OPTION_JSON))
        return print_row(overview, WEBARC_ROW_FORMAT_JSON);
    print_overview(overview);
    return EXIT_DONE;
}
