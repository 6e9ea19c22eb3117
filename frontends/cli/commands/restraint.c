/* webarc restraint */
#include "commands/commands.h"
#include "commands/lookup.h"
#include "common/scoped.h"

exit_code run_restraint_set(const invocation *call)
{
    SCOPED(store) webarc_store *store = NULL;
    TRY(open_store(&store, call));
    return conclude(webarc_restraint_set(store, call->operands[0], call->operands[1],
                                         flag_value(call, OPTION_NOTE)));
}

exit_code run_restraint_lift(const invocation *call)
{
    SCOPED(store) webarc_store *store = NULL;
    TRY(open_store(&store, call));
    return conclude(webarc_restraint_lift(store, call->operands[0]));
}
