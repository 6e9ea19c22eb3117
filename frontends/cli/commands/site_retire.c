/* webarc site retire */
#include "commands/commands.h"
#include "commands/lookup.h"
#include "commands/selection.h"
#include "common/scoped.h"
#include "print/figure.h"
#include "support/output.h"

static exit_code label_all(const invocation *call, webarc_store *store, const webarc_query *sites,
                           int64_t *count)
{
    SCOPED(cursor) webarc_cursor *cursor = NULL;
    const webarc_site *site;
    bool undoes = has_flag(call, OPTION_UNDO);
    webarc_status status;
    CHECK(webarc_query_run(&cursor, store, sites));
    while ((status = webarc_site_next(&site, cursor)) == WEBARC_OK) {
        SCOPED(row) webarc_site *labelled = NULL;
        CHECK((undoes ? webarc_site_reinstate : webarc_site_retire)(&labelled, store, site->name));
        *count += labelled->retired != site->retired;
    }
    return conclude(status);
}

exit_code run_site_retire(const invocation *call)
{
    SCOPED(store) webarc_store *store = NULL;
    int64_t count;
    if (!call->operand_count && !has_flag(call, OPTION_WHERE) && !has_flag(call, OPTION_COLLECTION))
        return FAIL(EXIT_USAGE, "name the sites, or give --collection or --where");
    TRY(open_store(&store, call));
    TRY(act_on_sites(&count, call, store, call->operands, label_all));
    print_line("%s %s.", as_amount(count, "site").text,
               has_flag(call, OPTION_UNDO) ? "reinstated"
                                           : "retired; all that was harvested is kept");
    return EXIT_DONE;
}
