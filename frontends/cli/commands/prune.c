/* webarc prune */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "commands/commands.h"
#include "commands/lookup.h"
#include "common/scoped.h"
#include "print/figure.h"
#include "print/notation.h"
#include "print/watch.h"
#include "support/output.h"

typedef struct job {
    webarc_store *store;
    const char *subject; /* a site or what is to be erased; may be NULL */
    bool erases, is_json, is_forced;
    watch progress;
    int64_t lines, captures, bytes;
    int64_t spared; /* captures that keep bytes from being erased */
    int64_t removed, freed;
} job;

static char *describe_progress(const webarc_task *task)
{
    return text_format("%s, %s freed",
                       as_amount(webarc_task_figure(task, WEBARC_FIGURE_DONE), "capture").text,
                       as_size(webarc_task_figure(task, WEBARC_FIGURE_BYTES)).text);
}

static void print_as_json(const webarc_removal *removal)
{
    print_json_text("{\"site\":", removal->site);
    if (removal->snapshot == WEBARC_NONE)
        print(",\"snapshot\":null");
    else
        print(",\"snapshot\":%" PRId64, removal->snapshot);
    print_json_text(",\"url\":", removal->url);
    print_line(",\"captures\":%" PRId64 ",\"bytes\":%" PRId64 "}", removal->captures,
               removal->bytes);
}

static void print_as_text(const webarc_removal *removal)
{
    if (removal->snapshot == WEBARC_NONE)
        print("%s, a deposit", removal->site);
    else
        print("%s, snapshot %" PRId64, removal->site, removal->snapshot);
    print_line(": %s (%s)",
               removal->url ? removal->url : as_amount(removal->captures, "capture").text,
               as_size(removal->bytes).text);
}

static void print_removal(const webarc_removal *removal, void *context)
{
    job *j = context;
    watch_wipe(&j->progress);
    j->lines++;
    j->captures += removal->captures;
    j->bytes += removal->bytes;
    (j->is_json ? print_as_json : print_as_text)(removal);
}

static exit_code call_watched(job *j, webarc_prune_mode mode, webarc_removal_fn on_removal)
{
    TRY(watch_begin(&j->progress));
    webarc_task *task = j->progress.task;
    CHECK(webarc_store_on_log(j->store, on_removal ? watch_log : NULL, &j->progress));
    webarc_status status = (j->erases ? webarc_store_erase : webarc_store_prune)(
        j->store, j->subject, mode, on_removal, j, task);
    watch_wipe(&j->progress);
    j->spared = webarc_task_figure(task, WEBARC_FIGURE_FAILED);
    j->removed = webarc_task_figure(task, WEBARC_FIGURE_DONE);
    j->freed = webarc_task_figure(task, WEBARC_FIGURE_BYTES);
    if (status == WEBARC_ERR_CANCELLED)
        return FAIL(EXIT_FAILED, "stopped; the same command goes on from here");
    return conclude(status);
}

/* The watch ends with each call, so that Ctrl-C at the question ends the program. */
static exit_code call_library(job *j, webarc_prune_mode mode, webarc_removal_fn on_removal)
{
    j->progress = (watch){.describe = describe_progress};
    exit_code code = call_watched(j, mode, on_removal);
    release_watch(&j->progress);
    return code;
}

static bool is_confirmed(const job *j)
{
    char answer[16] = "";
    output_flush();
    note("%s this for good? Type yes to go ahead.", j->erases ? "Erase" : "Remove");
    return fgets(answer, sizeof answer, stdin) && strcmp(answer, "yes\n") == 0;
}

static exit_code preview(job *j)
{
    TRY(call_library(j, WEBARC_PRUNE_MODE_PREVIEW, print_removal));
    if (j->is_json)
        return EXIT_DONE;
    if (j->lines > 0)
        print_line("%s would %s (%s of records).", as_amount(j->captures, "capture").text,
                   j->erases ? "lose the bytes" : "go", as_size(j->bytes).text);
    else if (j->erases)
        print_line("No capture has bytes to erase.");
    else
        print_line("Nothing would go. The setting copies says how many a site keeps.");
    return EXIT_DONE;
}

static exit_code carry_out(job *j, webarc_removal_fn on_removal)
{
    TRY(call_library(j, j->is_forced ? WEBARC_PRUNE_MODE_FORCE : WEBARC_PRUNE_MODE_REMOVE,
                     on_removal));
    if (!j->is_json)
        print_line("%s: %s, %s freed.", j->erases ? "Erased" : "Pruned",
                   as_amount(j->removed, "capture").text, as_size(j->freed).text);
    return j->spared > 0 ? EXIT_ATTENTION : EXIT_DONE;
}

/* An erasure has texts to remove and notes to write, even where no capture has the bytes. */
static exit_code ask_first(job *j, bool only_shows)
{
    TRY(preview(j));
    if (only_shows || (j->lines == 0 && !j->erases))
        return EXIT_DONE;
    if (isatty(STDIN_FILENO) && is_confirmed(j))
        return carry_out(j, NULL);
    note("Nothing was removed. With --yes it is, without a question.");
    return EXIT_DONE;
}

exit_code run_prune(const invocation *call)
{
    SCOPED(store) webarc_store *store = NULL;
    SCOPED(row) webarc_site *site = NULL;
    bool erases = has_flag(call, OPTION_ERASE);
    const char *operand = call->operands[0];
    TRY(refuse_together(call, OPTION_YES, OPTION_DRY_RUN));
    TRY(refuse_together(call, OPTION_ERASE, OPTION_SITE));
    if (operand && has_flag(call, OPTION_SITE))
        return FAIL(EXIT_USAGE, "name the site once");
    TRY(open_store(&store, call));
    TRY(operand && !erases ? find_site(&site, store, operand)
                           : find_flagged_site(&site, store, call));
    job j = {store, erases ? operand : name_of(site), erases, has_flag(call, OPTION_JSON),
             has_flag(call, OPTION_FORCE)};
    return has_flag(call, OPTION_YES) ? carry_out(&j, print_removal)
                                      : ask_first(&j, has_flag(call, OPTION_DRY_RUN));
}
