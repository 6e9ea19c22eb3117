/* webarc rights grant and revoke */
#include "commands/commands.h"
#include "commands/lookup.h"
#include "common/scoped.h"
#include "print/figure.h"
#include "support/output.h"

exit_code run_rights_grant(const invocation *call)
{
    SCOPED(store) webarc_store *store = NULL;
    SCOPED(row) webarc_site *site = NULL;
    const char *reader = call->operands[1];
    webarc_time until;
    CHECK(webarc_time_parse(NULL, &until, call->operands[2]));
    TRY(open_store(&store, call));
    TRY(find_site(&site, store, call->operands[0]));
    CHECK(webarc_grant_set(store, site->name, reader, until, flag_value(call, OPTION_NOTE)));
    print_line("%s may see the research material of %s until %s.", reader, site->name,
               as_moment(until).text);
    return EXIT_DONE;
}

exit_code run_rights_revoke(const invocation *call)
{
    SCOPED(store) webarc_store *store = NULL;
    SCOPED(row) webarc_site *site = NULL;
    TRY(open_store(&store, call));
    TRY(find_site(&site, store, call->operands[0]));
    return conclude(webarc_grant_revoke(store, site->name, call->operands[1]));
}
