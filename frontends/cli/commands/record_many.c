/* webarc record publish, withdraw and check-links, which take many records at once */
#include "commands/commands.h"
#include "commands/conditions.h"
#include "commands/lookup.h"
#include "common/scoped.h"
#include "print/figure.h"
#include "print/watch.h"
#include "support/output.h"

typedef webarc_status action(int64_t *count, webarc_store *store, const webarc_query *cards,
                             webarc_task *task);

typedef struct batch {
    action *act;
    webarc_store *store;
    watch progress;
    int64_t count;
} batch;

static void release_batch(batch *b)
{
    release_watch(&b->progress);
    webarc_store_free(b->store);
}

static char *describe(const webarc_task *task)
{
    return text_format("%s done", as_count(webarc_task_figure(task, WEBARC_FIGURE_DONE)).text);
}

static exit_code act_on(batch *b, const webarc_query *cards)
{
    int64_t count;
    webarc_status status = b->act(&count, b->store, cards, b->progress.task);
    watch_wipe(&b->progress);
    b->count += count;
    return conclude(status);
}

/* All are found before any is changed, so that a mistyped id changes nothing. */
static exit_code act_on_named(batch *b, const char *const *ids)
{
    for (int acts = 0; acts <= 1; acts++) {
        for (const char *const *id = ids; *id; id++) {
            SCOPED(row) webarc_card *card = NULL;
            SCOPED(query) webarc_query *query = NULL;
            CHECK(webarc_card_find(&card, b->store, *id));
            CHECK(webarc_query_new(&query, WEBARC_KIND_CARD));
            CHECK(webarc_query_where_text(query, WEBARC_CARD_ID, WEBARC_EQ, card->id));
            TRY(acts ? act_on(b, query) : EXIT_DONE);
        }
    }
    return EXIT_DONE;
}

static exit_code act_on_selected(batch *b, const invocation *call)
{
    SCOPED(query) webarc_query *query = NULL;
    TRY(query_where(&query, WEBARC_KIND_CARD, call));
    TRY(keep_flagged_site(query, WEBARC_CARD_SITE, b->store, call));
    return act_on(b, query);
}

static bool has_filter(const invocation *call)
{
    return has_flag(call, OPTION_WHERE) || has_flag(call, OPTION_SITE);
}

static exit_code act_on_records(int64_t *count, const invocation *call, action *act)
{
    SCOPED(batch) batch b = {act, .progress = {.describe = describe}};
    if (call->operand_count > 0 && has_filter(call))
        return FAIL(EXIT_USAGE, "name the records or select them with flags, but not both");
    TRY(open_store(&b.store, call));
    TRY(watch_begin(&b.progress));
    TRY(call->operand_count > 0 ? act_on_named(&b, call->operands) : act_on_selected(&b, call));
    *count = b.count;
    return EXIT_DONE;
}

static exit_code mark(const invocation *call, action *act, const char *done)
{
    int64_t count;
    if (call->operand_count == 0 && !has_filter(call))
        return FAIL(EXIT_USAGE, "name the records, or give --where or --site");
    TRY(act_on_records(&count, call, act));
    print_line("%s %s.", as_amount(count, "record").text, done);
    return EXIT_DONE;
}

static webarc_status publish(int64_t *count, webarc_store *store, const webarc_query *cards,
                             webarc_task *task)
{
    return webarc_record_mark_all(count, store, cards, WEBARC_RECORD_STATE_PUBLISHED, task);
}

static webarc_status withdraw(int64_t *count, webarc_store *store, const webarc_query *cards,
                              webarc_task *task)
{
    return webarc_record_mark_all(count, store, cards, WEBARC_RECORD_STATE_WITHDRAWN, task);
}

exit_code run_record_publish(const invocation *call)
{
    return mark(call, publish, "published");
}

exit_code run_record_withdraw(const invocation *call)
{
    return mark(call, withdraw, "withdrawn");
}

exit_code run_record_check_links(const invocation *call)
{
    int64_t bad;
    TRY(act_on_records(&bad, call, webarc_record_check_links));
    print_line("%s failing or broken.", as_amount(bad, "link").text);
    if (bad > 0)
        note(
            "See which: webarc record list --where link_detail!=null --fields id,link,link_detail");
    return bad > 0 ? EXIT_ATTENTION : EXIT_DONE;
}
