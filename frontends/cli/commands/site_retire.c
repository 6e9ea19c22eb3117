/* webarc site retire, and site reinstate */
#include "commands/commands.h"
#include "commands/lookup.h"
#include "commands/selection.h"
#include "common/scoped.h"
#include "print/figure.h"
#include "support/output.h"

typedef webarc_status (*labelling)(webarc_site **out, webarc_store *store, const char *name);

static exit_code label_all(int64_t *count, webarc_store *store, const webarc_query *sites,
                           labelling label)
{
    SCOPED(cursor) webarc_cursor *cursor = NULL;
    const webarc_site *site;
    webarc_status status;
    CHECK(webarc_query_run(&cursor, store, sites));
    while ((status = webarc_site_next(&site, cursor)) == WEBARC_OK) {
        SCOPED(row) webarc_site *labelled = NULL;
        CHECK(label(&labelled, store, site->name));
        *count += labelled->retired != site->retired;
    }
    return conclude(status);
}

static exit_code retire_all(const invocation *call, webarc_store *store, const webarc_query *sites,
                            int64_t *count)
{
    (void)call;
    return label_all(count, store, sites, webarc_site_retire);
}

static exit_code reinstate_all(const invocation *call, webarc_store *store,
                               const webarc_query *sites, int64_t *count)
{
    (void)call;
    return label_all(count, store, sites, webarc_site_reinstate);
}

static exit_code act_and_tell(const invocation *call, site_action act, const char *outcome)
{
    SCOPED(store) webarc_store *store = NULL;
    int64_t count;
    if (!call->operand_count && !has_flag(call, OPTION_WHERE) && !has_flag(call, OPTION_COLLECTION))
        return FAIL(EXIT_USAGE, "name the sites, or give --collection or --where");
    TRY(open_store(&store, call));
    TRY(act_on_sites(&count, call, store, call->operands, act));
    print_line("%s %s.", as_amount(count, "site").text, outcome);
    return EXIT_DONE;
}

exit_code run_site_retire(const invocation *call)
{
    return act_and_tell(call, retire_all, "retired; all that was harvested is kept");
}

exit_code run_site_reinstate(const invocation *call)
{
    return act_and_tell(call, reinstate_all, "reinstated");
}
