/* webarc harvest */
#include "commands/harvest.h"
#include "commands/commands.h"
#include "commands/lookup.h"
#include "commands/seeds.h"
#include "common/scoped.h"
#include "print/advice.h"
#include "print/figure.h"
#include "print/notation.h"
#include "print/summary.h"
#include "print/watch.h"
#include "support/output.h"

static bool is_site_name(webarc_store *store, const char *operand)
{
    SCOPED(row) webarc_site *site = NULL;
    return webarc_site_find(&site, store, operand) == WEBARC_OK && text_equals(site->name, operand);
}

/* Names such as "example.org" are good seeds too, and would quietly make one more site. */
static exit_code refuse_several_sites(const invocation *call, webarc_store *store)
{
    const char *first = NULL;
    for (const char **operand = call->operands; *operand; operand++) {
        if (!is_site_name(store, *operand))
            continue;
        if (first)
            return FAIL(EXIT_USAGE,
                        "%s and %s are both sites, and a harvest takes one site at a time; as "
                        "seeds of one site, write them as full URLs",
                        first, *operand);
        first = *operand;
    }
    return EXIT_DONE;
}

/* Makes a store only for a harvest that has good seeds. */
static exit_code prepare_store(webarc_store **out, const invocation *call)
{
    const char *target = call->operands[0];
    TRY(open_store_if_any(out, call));
    if (*out)
        TRY(refuse_several_sites(call, *out));
    TRY(add_further_seeds(call));
    if (*out)
        return EXIT_DONE;
    TRY(check_seed(target));
    if (is_bare_word(target))
        return FAIL(EXIT_FAILED, "there is no site \"%s\", for there is no store yet; give a URL",
                    target);
    return create_store(out, call);
}

static char *describe_progress(const webarc_task *task)
{
    return text_format("%s captured, %s waiting, %s failed, %s received",
                       as_count(webarc_task_figure(task, WEBARC_FIGURE_DONE)).text,
                       as_count(webarc_task_figure(task, WEBARC_FIGURE_WAITING)).text,
                       as_count(webarc_task_figure(task, WEBARC_FIGURE_FAILED)).text,
                       as_size(webarc_task_figure(task, WEBARC_FIGURE_BYTES)).text);
}

/* EXIT_ATTENTION if it was stopped. */
static exit_code run_crawl(webarc_store *store, webarc_crawl *crawl)
{
    SCOPED(watch) watch progress = {.describe = describe_progress};
    TRY(watch_begin(&progress));
    CHECK(webarc_store_on_log(store, watch_warn, &progress));
    webarc_status status = webarc_crawl_run(crawl, progress.task);
    webarc_store_on_log(store, NULL, NULL);
    watch_wipe(&progress);
    return status == WEBARC_ERR_CANCELLED ? EXIT_ATTENTION : conclude(status);
}

static exit_code print_result(const invocation *call, webarc_store *store,
                              const webarc_snapshot *snapshot)
{
    if (has_flag(call, OPTION_JSON))
        return print_row(snapshot, WEBARC_ROW_FORMAT_JSON);
    if (snapshot->state != WEBARC_SNAPSHOT_STATE_FAILED) {
        TRY(print_summary(call, store, snapshot));
        print_how_to_view(call, snapshot->site);
        return EXIT_DONE;
    }
    if (snapshot->refused->name) /* the cause is already said; this adds the remedy */
        print_refusals(snapshot);
    return EXIT_DONE;
}

static exit_code harvest(const invocation *call, webarc_store *store, webarc_crawl *crawl)
{
    exit_code code = run_crawl(store, crawl);
    SCOPED(row) webarc_snapshot *snapshot = NULL;
    webarc_status status = webarc_crawl_snapshot(&snapshot, crawl);
    if (status != WEBARC_OK && code == EXIT_ATTENTION)
        return FAIL(code, "stopped before the harvest began");
    if (status != WEBARC_OK)
        return code != EXIT_DONE ? code : conclude(status);

    TRY(print_result(call, store, snapshot));
    if (snapshot->ended == WEBARC_NONE)
        note("The harvest is paused, and what it stored is kept. The same command resumes it.");
    exit_code outcome = conclude_snapshot(snapshot);
    return code == EXIT_DONE ? outcome : code;
}

static void note_resuming(webarc_store *store, const webarc_site *site)
{
    SCOPED(row) webarc_snapshot *latest = NULL;
    if (webarc_snapshot_find(&latest, store, site->name, WEBARC_NONE) == WEBARC_OK &&
        latest->state == WEBARC_SNAPSHOT_STATE_PAUSED)
        note("Resuming the paused snapshot, with the flags that it was begun with.");
}

exit_code harvest_site(const invocation *call, webarc_store *store, const webarc_site *site)
{
    SCOPED(crawl) webarc_crawl *crawl = NULL;
    CHECK(webarc_crawl_new(&crawl, store, site, call->settings));
    note_resuming(store, site);
    return harvest(call, store, crawl);
}

exit_code run_harvest(const invocation *call)
{
    SCOPED(store) webarc_store *store = NULL;
    SCOPED(row) webarc_site *site = NULL;
    TRY(prepare_store(&store, call));
    CHECK(webarc_site_ensure(&site, store, call->operands[0], call->settings));
    return harvest_site(call, store, site);
}
