/* webarc site try, and rules propose */
#include "commands/commands.h"
#include "commands/list.h"
#include "commands/lookup.h"
#include "commands/seeds.h"
#include "common/scoped.h"
#include "print/advice.h"
#include "print/figure.h"
#include "print/summary.h"
#include "print/watch.h"
#include "support/output.h"

static char *describe_progress(const webarc_task *task)
{
    return text_format("%s tried, %s waiting",
                       as_amount(webarc_task_figure(task, WEBARC_FIGURE_DONE), "URL").text,
                       as_count(webarc_task_figure(task, WEBARC_FIGURE_WAITING)).text);
}

static exit_code try_site(webarc_store **out, const invocation *call)
{
    SCOPED(store) webarc_store *store = NULL;
    SCOPED(watch) watch progress = {.describe = describe_progress};
    TRY(add_further_seeds(call));
    TRY(open_store_if_any(&store, call));
    TRY(watch_begin(&progress));
    webarc_status status =
        webarc_site_try(out, store, call->operands[0], call->settings, progress.task);
    watch_wipe(&progress);
    return conclude(status);
}

static exit_code propose(webarc_cursor **out, webarc_store *trial, const invocation *call)
{
    SCOPED(watch) watch progress = {.describe = describe_progress};
    TRY(watch_begin(&progress));
    webarc_status status = webarc_rules_propose(out, trial, call->settings, progress.task);
    watch_wipe(&progress);
    return conclude(status);
}

static void print_proposal(const webarc_rule_proposal *proposal)
{
    SCOPED(memory) char *flag = advice_flag(proposal->setting, proposal->value);
    print_line("  %s", flag);
    print_line("      on %s, as in \"%s\" and then \"%s\"", as_amount(proposal->pages, "page").text,
               proposal->old_text ? proposal->old_text : "",
               proposal->new_text ? proposal->new_text : "");
}

static exit_code print_proposals(webarc_store *trial, const invocation *call)
{
    SCOPED(cursor) webarc_cursor *cursor = NULL;
    const webarc_rule_proposal *proposal;
    TRY(propose(&cursor, trial, call));
    CHECK(webarc_rule_proposal_next(&proposal, cursor));
    end_line();
    print_line(proposal ? "Some things differ from one fetch to the next. These rules remove them:"
                        : "A second fetch of a few pages gave no cleaning rule to propose.");
    while (proposal) {
        print_proposal(proposal);
        CHECK(webarc_rule_proposal_next(&proposal, cursor));
    }
    return EXIT_DONE;
}

static bool ran_out_of_budget(const webarc_snapshot *snapshot)
{
    for (const webarc_count *rule = snapshot->refused; rule->name; rule++) {
        if (text_equals(rule->name, "max-urls") || text_equals(rule->name, "max-bytes"))
            return true;
    }
    return false;
}

static exit_code find_first_crawl(webarc_snapshot **out, webarc_store *trial)
{
    SCOPED(row) webarc_site *site = NULL;
    TRY(find_site(&site, trial, NULL));
    return conclude(webarc_snapshot_find(out, trial, site->name, 1));
}

static exit_code refuse_if_failed(const webarc_snapshot *snapshot)
{
    if (snapshot->state == WEBARC_SNAPSHOT_STATE_FAILED)
        return FAIL(EXIT_FAILED, "a harvest would get nothing: %s", snapshot->reason);
    return EXIT_DONE;
}

/* On standard error, so that standard output is just the listing. */
static exit_code conclude_trial(webarc_store *trial, const invocation *call)
{
    SCOPED(row) webarc_snapshot *snapshot = NULL;
    TRY(find_first_crawl(&snapshot, trial));
    if (output_flush())
        return EXIT_DONE;
    output_divert();
    print_line("%s fetched. Nothing was stored.", as_amount(snapshot->captures, "URL").text);
    if (ran_out_of_budget(snapshot))
        print_line("A trial has a small budget of its own; --max-urls and --max-bytes raise it.");
    if (snapshot->refused->name)
        print_refusals(snapshot);
    TRY(refuse_if_failed(snapshot));
    return print_proposals(trial, call);
}

exit_code run_site_try(const invocation *call)
{
    SCOPED(list_request) list_request request = {0};
    SCOPED(store) webarc_store *trial = NULL;
    TRY(list_request_read(&request, call));
    TRY(try_site(&trial, call));
    TRY(list_request_run(&request, trial, NULL, WEBARC_NONE));
    return conclude_trial(trial, call);
}

exit_code run_rules_propose(const invocation *call)
{
    SCOPED(layout) layout form = {0};
    SCOPED(store) webarc_store *trial = NULL;
    SCOPED(row) webarc_snapshot *snapshot = NULL;
    SCOPED(cursor) webarc_cursor *proposals = NULL;
    TRY(layout_read(&form, call));
    TRY(try_site(&trial, call));
    TRY(find_first_crawl(&snapshot, trial));
    TRY(refuse_if_failed(snapshot));
    TRY(propose(&proposals, trial, call));
    return print_rows(proposals, &form);
}
