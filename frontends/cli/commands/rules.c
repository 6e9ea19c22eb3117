/* webarc rules set, delete and preview */
#include "commands/commands.h"
#include "commands/lookup.h"
#include "common/scoped.h"
#include "print/advice.h"
#include "print/figure.h"
#include "print/notation.h"
#include "print/words.h"
#include "support/output.h"

static void print_rule_set(const webarc_rule_set *set)
{
    print_line("The rule set %s has%s", set->name, set->rules->name ? ":" : " no rules.");
    for (const webarc_pair *rule = set->rules; rule->name; rule++) {
        SCOPED(memory) char *flag = advice_flag(rule->name, rule->value);
        print_line("  %s", flag);
    }
}

exit_code run_rules_set(const invocation *call)
{
    SCOPED(store) webarc_store *store = NULL;
    SCOPED(row) webarc_rule_set *set = NULL;
    if (call->setting_count == 0 && !has_flag(call, OPTION_UNSET))
        return FAIL(EXIT_USAGE, "\"rules set\" needs a rule, as in: webarc %s",
                    call->command->example);
    TRY(apply_unset(call));
    TRY(create_store(&store, call));
    CHECK(webarc_rule_set_update(&set, store, call->operands[0], call->settings));
    if (has_flag(call, OPTION_JSON))
        return print_row(set, WEBARC_ROW_FORMAT_JSON);
    print_rule_set(set);
    return EXIT_DONE;
}

exit_code run_rules_remove(const invocation *call)
{
    SCOPED(store) webarc_store *store = NULL;
    TRY(open_store(&store, call));
    CHECK(webarc_rule_set_remove(store, call->operands[0]));
    print_line("The rule set %s is gone.", call->operands[0]);
    return EXIT_DONE;
}

static exit_code make_preview(webarc_diff **out, const invocation *call)
{
    SCOPED(store) webarc_store *store = NULL;
    SCOPED(row) webarc_site *site = NULL;
    SCOPED(row) webarc_capture *copy = NULL;
    webarc_time at;
    TRY(flag_time(&at, call, OPTION_AT));
    TRY(open_store(&store, call));
    TRY(find_flagged_site(&site, store, call));
    CHECK(webarc_capture_find(&copy, store, call->operands[0], name_of(site), at));
    return conclude(webarc_diff_preview(out, store, copy->id, call->settings, NULL));
}

exit_code run_rules_preview(const invocation *call)
{
    SCOPED(diff) webarc_diff *preview = NULL;
    const webarc_diff_summary *summary;
    TRY(make_preview(&preview, call));
    CHECK(webarc_diff_summarize(&summary, preview));
    if (!summary->by_words)
        return FAIL(EXIT_FAILED, "%s has no text, so it is compared by its digest",
                    call->operands[0]);
    if (has_flag(call, OPTION_JSON))
        return print_hunks_as_json(preview);
    TRY(print_changed_words(preview, SIZE_MAX));
    print_line("The rules remove %s of %s.", as_count(summary->gone_words).text,
               as_amount(summary->gone_words + summary->kept_words, "word").text);
    return EXIT_DONE;
}
