/* webarc queue */
#include "commands/commands.h"
#include "commands/lookup.h"
#include "commands/selection.h"
#include "common/scoped.h"
#include "print/figure.h"
#include "support/output.h"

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
