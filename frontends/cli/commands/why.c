/* webarc why */
#include <inttypes.h>

#include "commands/commands.h"
#include "commands/lookup.h"
#include "common/scoped.h"
#include "print/advice.h"
#include "print/notation.h"
#include "support/output.h"

static const char *what_happened(webarc_outcome outcome)
{
    switch (outcome) {
    case WEBARC_OUTCOME_WAITING:
        return "is waiting to be fetched";
    case WEBARC_OUTCOME_FETCHED:
        return "was fetched";
    case WEBARC_OUTCOME_FAILED:
        return "failed";
    case WEBARC_OUTCOME_REFUSED:
        return "was refused";
    default:
        return "was not met";
    }
}

static void print_outcome(const webarc_decision *decision)
{
    print("%s %s", decision->url, what_happened(decision->outcome));
    if (decision->site && decision->snapshot != WEBARC_NONE)
        print(" in snapshot %" PRId64 " of %s", decision->snapshot, decision->site);
    if (decision->outcome == WEBARC_OUTCOME_UNSEEN)
        print(": nothing that was harvested leads to it");
    else if (decision->outcome == WEBARC_OUTCOME_FAILED && decision->detail)
        print(": %s", decision->detail);
    else if (decision->status != WEBARC_NONE)
        print(", with status %" PRId64, decision->status);
    print_line(".");
}

static void print_rule(const webarc_decision *decision, const webarc_crawl_rule_info *rule)
{
    if (decision->outcome == WEBARC_OUTCOME_UNSEEN)
        print("A link to it would meet the rule \"%s\"", rule->name);
    else
        print("The rule \"%s\" %s it", rule->name,
              decision->outcome == WEBARC_OUTCOME_REFUSED ? "refused" : "took");
    print(": it %s", rule->meaning);
    if (decision->detail && decision->outcome != WEBARC_OUTCOME_FAILED)
        print(" (%s)", decision->detail);
    print_line(".");
}

static void explain(const webarc_decision *decision)
{
    const webarc_crawl_rule_info *rule = advice_rule(decision->rule);
    print_outcome(decision);
    if (rule)
        print_rule(decision, rule);
    if (decision->via)
        print_line("It was found at depth %" PRId64 ", by way of %s", decision->depth,
                   decision->via);
    if (rule && rule->setting) {
        SCOPED(memory) char *flag = advice_flag(rule->setting, rule->value);
        print_line("To take it, harvest with %s", flag);
    }
}

exit_code run_why(const invocation *call)
{
    SCOPED(store) webarc_store *store = NULL;
    SCOPED(row) webarc_site *site = NULL;
    SCOPED(row) webarc_decision *decision = NULL;
    int64_t snapshot;
    TRY(flag_number(&snapshot, call, OPTION_SNAPSHOT, 1));
    TRY(open_store(&store, call));
    TRY(find_flagged_site(&site, store, call));
    CHECK(webarc_decision_find(&decision, store, call->operands[0], name_of(site), snapshot));
    if (has_flag(call, OPTION_JSON))
        return print_row(decision, WEBARC_ROW_FORMAT_JSON);
    explain(decision);
    return EXIT_DONE;
}
