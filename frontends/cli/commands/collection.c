/* webarc collection add, remove, move, rename and delete */
#include "commands/commands.h"
#include "commands/lookup.h"
#include "commands/selection.h"
#include "common/scoped.h"
#include "print/figure.h"
#include "support/output.h"

static bool names_sites(const invocation *call)
{
    return call->operand_count > 1 || has_flag(call, OPTION_WHERE);
}

static exit_code join(const invocation *call, webarc_store *store, const webarc_query *sites,
                      int64_t *count)
{
    return conclude(webarc_collection_move(count, store, NULL, call->operands[0], sites, NULL));
}

static exit_code leave(const invocation *call, webarc_store *store, const webarc_query *sites,
                       int64_t *count)
{
    return conclude(webarc_collection_move(count, store, call->operands[0], NULL, sites, NULL));
}

static exit_code cross(const invocation *call, webarc_store *store, const webarc_query *sites,
                       int64_t *count)
{
    return conclude(
        webarc_collection_move(count, store, call->operands[0], call->operands[1], sites, NULL));
}

exit_code run_collection_add(const invocation *call)
{
    SCOPED(store) webarc_store *store = NULL;
    SCOPED(row) webarc_collection *collection = NULL;
    int64_t count = 0;
    TRY((names_sites(call) ? open_store : create_store)(&store, call));
    if (names_sites(call))
        TRY(act_on_sites(&count, call, store, call->operands + 1, join));
    CHECK(webarc_collection_ensure(&collection, store, call->operands[0]));
    print_line("%s joined %s, which has %s.", as_amount(count, "site").text, collection->name,
               as_amount(collection->sites, "site").text);
    return EXIT_DONE;
}

exit_code run_collection_remove(const invocation *call)
{
    SCOPED(store) webarc_store *store = NULL;
    int64_t count;
    if (!names_sites(call))
        return FAIL(EXIT_USAGE, "name the sites, or give --where; \"collection dissolve\" ends the "
                                "whole collection");
    TRY(open_store(&store, call));
    TRY(act_on_sites(&count, call, store, call->operands + 1, leave));
    print_line("%s left %s.", as_amount(count, "site").text, call->operands[0]);
    return EXIT_DONE;
}

exit_code run_collection_move(const invocation *call)
{
    SCOPED(store) webarc_store *store = NULL;
    int64_t count;
    TRY(open_store(&store, call));
    TRY(act_on_sites(&count, call, store, call->operands + 2, cross));
    print_line("%s moved from %s to %s.", as_amount(count, "site").text, call->operands[0],
               call->operands[1]);
    return EXIT_DONE;
}

exit_code run_collection_rename(const invocation *call)
{
    SCOPED(store) webarc_store *store = NULL;
    TRY(open_store(&store, call));
    CHECK(webarc_collection_dissolve(store, call->operands[0], call->operands[1], NULL));
    print_line("The sites of %s are now in %s.", call->operands[0], call->operands[1]);
    return EXIT_DONE;
}

exit_code run_collection_dissolve(const invocation *call)
{
    SCOPED(store) webarc_store *store = NULL;
    TRY(open_store(&store, call));
    CHECK(webarc_collection_dissolve(store, call->operands[0], NULL, NULL));
    print_line("The collection %s is gone. Its sites are kept.", call->operands[0]);
    return EXIT_DONE;
}
