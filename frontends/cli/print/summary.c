#include "print/summary.h"

#include <inttypes.h>

#include "common/scoped.h"
#include "print/advice.h"
#include "print/document.h"
#include "print/figure.h"
#include "print/flow.h"
#include "support/output.h"

enum {
    SHOWN_STATUSES = 8,
    SHOWN_TYPES = 5,
    SHOWN_FAILURES = 5,
    SHOWN_SEEDS = 5,
    SHOWN_TRAPS = 10,
    FIRST_ERROR_STATUS = 400
};

static exit_code print_headline(const webarc_snapshot *snapshot)
{
    SCOPED(text) char *state = NULL;
    CHECK(webarc_row_text(&state, snapshot, WEBARC_SNAPSHOT_STATE));
    print("Snapshot %" PRId64 " of %s %s %s", snapshot->number, snapshot->site,
          snapshot->state == WEBARC_SNAPSHOT_STATE_FAILED ? "has" : "is", state);
    if (snapshot->reason)
        print(": %s", snapshot->reason);
    print_line(".");
    end_line();
    return EXIT_DONE;
}

static void print_origin(const webarc_snapshot *snapshot)
{
    if (snapshot->title)
        print_detail("Title", "%s", snapshot->title);
    print_seeds(snapshot->seeds, SHOWN_SEEDS);
    if (snapshot->imported[0])
        print_detail("Imported", "%s%s", snapshot->imported[0],
                     snapshot->imported[1] ? " and others" : "");
    if (snapshot->imported[0] && snapshot->ended != WEBARC_NONE)
        print_detail("Dated", "%s to %s", as_moment(snapshot->started).text,
                     as_moment(snapshot->ended).text);
    else if (snapshot->ended == WEBARC_NONE)
        print_detail("Started", "%s", as_moment(snapshot->started).text);
    else
        print_detail("Started", "%s, and took %s", as_moment(snapshot->started).text,
                     as_duration(snapshot->ended - snapshot->started).text);
    if (snapshot->pruned != WEBARC_NONE)
        print_detail("Pruned", "%s; it has only the captures that others need",
                     as_moment(snapshot->pruned).text);
}

void print_seeds(const char *const *seeds, size_t most)
{
    size_t count = 0;
    for (; seeds[count]; count++) {
        if (count < most)
            print_detail(count > 0 ? "" : seeds[1] ? "Seeds" : "Seed", "%s", seeds[count]);
    }
    if (count > most)
        print_detail("", "and %s more", as_count((int64_t)(count - most)).text);
}

static void print_sizes(const webarc_snapshot *snapshot)
{
    if (snapshot->imported[0])
        print_detail("Captured", "%s, %s in all", as_amount(snapshot->captures, "URL").text,
                     as_size(snapshot->bytes).text);
    else
        print_detail("Captured", "%s, %s in all, of which %s downloaded",
                     as_amount(snapshot->captures, "URL").text, as_size(snapshot->bytes).text,
                     as_size(snapshot->received_bytes).text);
    if (snapshot->waiting > 0)
        print_detail("Waiting", "%s", as_amount(snapshot->waiting, "URL").text);
    print_detail("Stored", "%s of WARC, in the store's %s", as_size(snapshot->stored_bytes).text,
                 snapshot->folder);
    if (snapshot->duplicates + snapshot->not_modified == 0)
        print_detail("Spared", "nothing");
    else
        print_detail("Spared", "%s that the store had: %s not modified, %s",
                     as_size(snapshot->spared_bytes).text, as_count(snapshot->not_modified).text,
                     as_amount(snapshot->duplicates, "duplicate").text);
}

static exit_code print_verdict(const webarc_snapshot *snapshot)
{
    SCOPED(text) char *verdict = NULL;
    if (snapshot->added == WEBARC_NONE)
        return EXIT_DONE;
    CHECK(webarc_row_text(&verdict, snapshot, WEBARC_SNAPSHOT_VERDICT));
    if (snapshot->verdict == WEBARC_VERDICT_UNCHANGED) {
        print_detail("Verdict", "%s since snapshot %" PRId64, verdict, snapshot->baseline);
        return EXIT_DONE;
    }
    print_detail("Verdict", "%s: %g%% lost and %g%% changed since snapshot %" PRId64, verdict,
                 snapshot->lost_percent, snapshot->changed_percent, snapshot->baseline);
    print_detail("Changes", "%s added, %s modified, %s moved, %s removed",
                 as_count(snapshot->added).text, as_count(snapshot->modified).text,
                 as_count(snapshot->moved).text, as_count(snapshot->removed).text);
    return EXIT_DONE;
}

static void print_counts(const char *label, const webarc_count *counts, size_t most)
{
    if (!counts->name)
        return;
    flow line = flow_begin(label, DETAIL_INDENT);
    int64_t others = 0;
    for (size_t i = 0; counts[i].name; i++) {
        if (i < most)
            flow_item(&line, ",", "%s (%s)", counts[i].name, as_count(counts[i].count).text);
        else
            others += counts[i].count;
    }
    if (others > 0)
        flow_item(&line, ",", "others (%s)", as_count(others).text);
    end_line();
}

/* The common settings, and any other that is not at its default. */
static bool is_worth_showing(const webarc_pair *pair)
{
    const webarc_setting_info *setting;
    if (webarc_setting_find(&setting, pair->name) != WEBARC_OK ||
        setting->flags & WEBARC_SETTING_OF_SITE || !pair->value || !*pair->value)
        return false;
    return setting->flags & WEBARC_SETTING_COMMON ||
           !text_equals(pair->value, setting->default_value);
}

static void print_settings(const webarc_pair *settings)
{
    flow line = flow_begin("Settings", DETAIL_INDENT);
    for (const webarc_pair *pair = settings; pair->name; pair++) {
        if (is_worth_showing(pair))
            flow_item(&line, ",", "%s %s", pair->name, pair->value);
    }
    end_line();
}

static exit_code query_decisions(webarc_query **out, const webarc_snapshot *snapshot)
{
    CHECK(webarc_query_new(out, WEBARC_KIND_DECISION));
    CHECK(webarc_query_where_text(*out, WEBARC_DECISION_SITE, WEBARC_EQ, snapshot->site));
    return conclude(
        webarc_query_where_int(*out, WEBARC_DECISION_SNAPSHOT, WEBARC_EQ, snapshot->number));
}

/* Those that the snapshot counts. */
static exit_code find_failures(webarc_cursor **out, webarc_store *store,
                               const webarc_snapshot *snapshot)
{
    SCOPED(query) webarc_query *query = NULL;
    TRY(query_decisions(&query, snapshot));
    CHECK(webarc_query_where_int(query, WEBARC_DECISION_OUTCOME, WEBARC_EQ, WEBARC_OUTCOME_FAILED));
    CHECK(webarc_query_where_text(query, WEBARC_DECISION_RULE, WEBARC_NE, "prerequisite"));
    CHECK(webarc_query_where_int(query, WEBARC_DECISION_GUESSED, WEBARC_EQ, 0));
    CHECK(webarc_query_limit(query, SHOWN_FAILURES));
    return conclude(webarc_query_run(out, store, query));
}

static bool gave_nothing(const webarc_decision *seed)
{
    return seed->outcome == WEBARC_OUTCOME_REFUSED ||
           (seed->outcome == WEBARC_OUTCOME_FETCHED && seed->status >= FIRST_ERROR_STATUS);
}

/* A mistyped seed among several is no failure, and would go unnoticed. */
static exit_code print_empty_seeds(webarc_store *store, const webarc_snapshot *snapshot)
{
    SCOPED(query) webarc_query *query = NULL;
    SCOPED(cursor) webarc_cursor *cursor = NULL;
    TRY(query_decisions(&query, snapshot));
    CHECK(webarc_query_where_text(query, WEBARC_DECISION_HOPS, WEBARC_EQ, NULL));
    CHECK(webarc_query_run(&cursor, store, query));
    const webarc_decision *seed;
    webarc_status status;
    for (int count = 0; (status = webarc_decision_next(&seed, cursor)) == WEBARC_OK;) {
        if (!gave_nothing(seed))
            continue;
        if (count++ == 0) {
            end_line();
            print_line("Seeds that gave nothing:");
        }
        if (seed->outcome == WEBARC_OUTCOME_REFUSED)
            print_line("  %s (refused: %s)", seed->url, seed->rule);
        else
            print_line("  %s (%" PRId64 ")", seed->url, seed->status);
    }
    return conclude(status);
}

static void print_traps(const webarc_count *traps)
{
    end_line();
    print_line("Traps that were cut, with the URLs left in each:");
    for (size_t i = 0; traps[i].name && i <= SHOWN_TRAPS; i++) {
        if (i < SHOWN_TRAPS)
            print_line("  %s (%s)", traps[i].name, as_count(traps[i].count).text);
        else
            print_line("  and more, which --json lists");
    }
}

static exit_code print_failures(webarc_store *store, const webarc_snapshot *snapshot)
{
    SCOPED(cursor) webarc_cursor *cursor = NULL;
    TRY(find_failures(&cursor, store, snapshot));
    end_line();
    print_line("%s failed:", as_amount(snapshot->failures, "URL").text);
    const webarc_decision *failure;
    webarc_status status;
    while ((status = webarc_decision_next(&failure, cursor)) == WEBARC_OK) {
        print_line("  %s", failure->url);
        if (failure->detail)
            print_line("    %s", failure->detail);
    }
    if (snapshot->failures > SHOWN_FAILURES)
        print_line("  and %s more", as_count(snapshot->failures - SHOWN_FAILURES).text);
    return conclude(status);
}

static void print_refusal(const webarc_count *refused, int count_width)
{
    const webarc_crawl_rule_info *rule = advice_rule(refused->name);
    SCOPED(memory)
    char *label = text_format("%*s  %s", count_width, as_count(refused->count).text, refused->name);
    flow line = flow_begin(label, DETAIL_INDENT + count_width + 1);
    if (rule)
        flow_words(&line, rule->meaning);
    if (rule && rule->setting) {
        SCOPED(memory) char *flag = advice_flag(rule->setting, rule->value);
        flow_item(&line, ";", "take with %s", flag);
    }
    end_line();
}

void print_refusals(const webarc_snapshot *snapshot)
{
    int count_width = text_width(as_count(snapshot->refused->count).text);
    print_line("URLs refused, by rule:");
    for (const webarc_count *refused = snapshot->refused; refused->name; refused++)
        print_refusal(refused, count_width);
}

static void suggest_diff(const invocation *call, const webarc_snapshot *snapshot)
{
    SCOPED(memory) char *program = advice_program(call);
    SCOPED(memory)
    char *numbers = text_format("%" PRId64 " %" PRId64, snapshot->baseline, snapshot->number);
    print_next(call, "diff", snapshot->site, numbers);
    if (snapshot->verdict == WEBARC_VERDICT_HELD)
        print_line("Then approve or reject it: %s help snapshot", program);
}

static void suggest_next(const invocation *call, const webarc_snapshot *snapshot)
{
    bool failed = snapshot->failures > 0;
    SCOPED(memory)
    char *flags = text_format(failed ? "%" PRId64 " --where outcome=failed" : "--snapshot %" PRId64,
                              snapshot->number);
    print_next(call, failed ? "snapshot log" : "capture list --site", snapshot->site, flags);
}

exit_code print_summary(const invocation *call, webarc_store *store,
                        const webarc_snapshot *snapshot)
{
    TRY(print_headline(snapshot));
    print_origin(snapshot);
    TRY(print_verdict(snapshot));
    print_sizes(snapshot);
    print_counts("Statuses", snapshot->statuses, SHOWN_STATUSES);
    print_counts("Types", snapshot->media_types, SHOWN_TYPES);
    TRY(print_document_news(store, snapshot->site, snapshot->number));
    if (!snapshot->imported[0])
        print_settings(snapshot->settings);
    if (snapshot->failures > 0 && snapshot->imported[0])
        print_detail("Failures", "%s cut, without a body, or answered with 429 or 5xx",
                     as_amount(snapshot->failures, "capture").text);
    else if (snapshot->failures > 0)
        TRY(print_failures(store, snapshot));
    if (snapshot->seeds[0] && snapshot->seeds[1])
        TRY(print_empty_seeds(store, snapshot));
    if (snapshot->traps->name)
        print_traps(snapshot->traps);
    if (snapshot->refused->name) {
        end_line();
        print_refusals(snapshot);
    }
    bool has_changes = snapshot->verdict == WEBARC_VERDICT_HELD ||
                       (snapshot->verdict == WEBARC_VERDICT_CHANGED && snapshot->failures == 0);
    (has_changes ? suggest_diff : suggest_next)(call, snapshot);
    return EXIT_DONE;
}

exit_code conclude_snapshot(const webarc_snapshot *snapshot)
{
    bool is_held = snapshot->verdict == WEBARC_VERDICT_HELD;
    if (is_held)
        note("The snapshot is held, and the current one stays current until it is approved.");
    return is_held || snapshot->state != WEBARC_SNAPSHOT_STATE_COMPLETE ? EXIT_ATTENTION
                                                                        : EXIT_DONE;
}
