/* Importing: which inputs there are, and which of them make one snapshot. */
#include <webarc/import.h>

#include <inttypes.h>

#include "archive/herald.h"
#include "archive/import/delivery.h"
#include "archive/import/probe.h"
#include "archive/open.h"
#include "archive/prune/erase.h"
#include "base/argument.h"
#include "base/task.h"
#include "format/template.h"
#include "store/site.h"
#include "store/snapshot.h"

enum {
    LONGEST_GAP_MS = 2 * 24 * 60 * 60 * 1000 /* between the starts of two files of one crawl */
};

typedef struct importer {
    wa_workshop shop;
    const char *site;
    const webarc_settings *settings;
    webarc_snapshot_fn on_snapshot;
    wa_input *inputs;
    size_t count;
} importer;

static void import_free(importer *i)
{
    free(i->inputs);
    wa_spool_clear(&i->shop.scratch);
    wa_arena_free(&i->shop.arena);
    webarc_store_free(i->shop.entering.store);
}

/* A mirror's folder may not tell its scheme or its host. */
static webarc_status find_address(importer *i)
{
    webarc_store *store = i->shop.entering.store;
    WA_ROW(site);
    const char *seed = wa_settings_item(i->settings, WA_SET_SEED, 0);
    webarc_status status = !seed && i->site ? wa_site_named(&site, store, i->site) : WEBARC_OK;
    WA_TRY(status == WEBARC_ERR_NOT_FOUND ? WEBARC_OK : status);
    seed = site ? site->as.site.seeds[0] : seed;
    if (seed)
        i->shop.address = wa_arena_copy(&i->shop.arena, wa_template_stem(wa_str_of(seed)));
    return wa_arena_status(&i->shop.arena);
}

/* One bad file must not keep the rest out. With none that is good, the call fails. */
static webarc_status prepare_inputs(importer *i, const char *const *paths, size_t count)
{
    for (size_t n = 0; n < count; n++) {
        wa_input *input = &i->inputs[i->count];
        *input = (wa_input){paths[n]};
        webarc_status status = wa_input_prepare(input, &i->shop);
        i->count += status == WEBARC_OK;
        if (status != WEBARC_ERR_UNSUPPORTED && status != WEBARC_ERR_DAMAGED)
            WA_TRY(status);
        else if (i->count == 0 && n == count - 1)
            return wa_context(WEBARC_ERR_UNSUPPORTED, "%s", paths[n]);
        else
            wa_entering_report(&i->shop.entering, (webarc_problem){paths[n], WEBARC_NONE});
    }
    return WEBARC_OK;
}

/* One without captures has no time, and takes that of the input that was named before it. */
static void lend_times(importer *i)
{
    for (size_t n = 1; n < i->count; n++)
        if (!i->inputs[n].first_page)
            i->inputs[n].time = i->inputs[n - 1].time;
}

static int by_time(const void *one, const void *other)
{
    const wa_input *a = one, *b = other;
    if (a->time != b->time)
        return a->time < b->time ? -1 : 1;
    if (!a->first_page != !b->first_page)
        return a->first_page ? -1 : 1;
    return strcmp(a->path, b->path);
}

static bool differ_only_in_digits(const char *a, const char *b)
{
    for (;; a++, b++) {
        a += strspn(a, "0123456789");
        b += strspn(b, "0123456789");
        if (*a != *b || !*a)
            return *a == *b;
    }
}

/* Whether `next` is a further file of the crawl that `first` began. */
static bool continues(const importer *i, const wa_input *first, const wa_input *next)
{
    if (first->is_whole_crawl || next->is_whole_crawl)
        return false;
    if (!next->first_page)
        return true;
    return next->time - next[-1].time <= LONGEST_GAP_MS &&
           strcmp(next->first_page, first->first_page) != 0 &&
           (i->site || differ_only_in_digits(first->name, next->name));
}

static webarc_status announce(importer *i, int64_t snapshot_id)
{
    const wa_entering *entering = &i->shop.entering;
    WA_ROW(row);
    WA_TRY(wa_snapshot_by_id(&row, entering->store, snapshot_id));
    if (i->on_snapshot)
        i->on_snapshot(&row->as.snapshot, entering->context);
    return WEBARC_OK;
}

static webarc_status pass_over(importer *i, const wa_delivery *delivery)
{
    const wa_entering *entering = &i->shop.entering;
    for (const wa_input *input = delivery->inputs; input < delivery->inputs + delivery->count;
         input++) {
        if (!input->first_page)
            WA_TRY(wa_probe_damage(input, &i->shop));
        wa_store_log(entering->store, WEBARC_LOG_LEVEL_WARNING, "%s: %s", input->path,
                     input->first_page ? "it has been imported before" : "it has no captures");
        wa_task_add(entering->task, WEBARC_FIGURE_WAITING, -1);
    }
    return WEBARC_OK;
}

static webarc_status deliver_all(importer *i)
{
    const wa_input *end = i->inputs + i->count;
    for (const wa_input *first = i->inputs; first < end;) {
        wa_delivery delivery = {first, 1, i->site, i->settings};
        int64_t snapshot_id;
        while (first->first_page && first + delivery.count < end &&
               continues(i, first, first + delivery.count))
            delivery.count++;
        webarc_status status =
            first->first_page ? wa_deliver(&snapshot_id, &delivery, &i->shop) : WEBARC_END;
        WA_TRY(status == WEBARC_ERR_BUSY ? wa_context(status, "%s", first->path)
                                         : wa_end_is_ok(status));
        WA_TRY(status == WEBARC_OK ? announce(i, snapshot_id) : pass_over(i, &delivery));
        first += delivery.count;
    }
    return WEBARC_OK;
}

/* What the law had removed must not come back, even with an import that fails. */
static webarc_status deliver_and_erase(importer *i)
{
    webarc_store *store = i->shop.entering.store;
    wa_failure failure = {0};
    wa_failure_keep(&failure, deliver_all(i));
    WA_ACT_FOR_STORE(&store->actor);
    wa_failure_keep(&failure, wa_erase_again(store, NULL));
    /* Other sites' snapshots may have gained originals. */
    wa_store_repair(store);
    wa_herald_drain(&(wa_herald){store}, i->shop.entering.task);
    return wa_failure_raise(&failure);
}

static webarc_status run(importer *i, const char *const *paths)
{
    size_t count = 0;
    for (; paths[count]; count++)
        if (!wa_path_exists(paths[count]))
            return wa_fail(WEBARC_ERR_NOT_FOUND, "%s is missing", paths[count]);
    if (!(i->inputs = calloc(count + 1, sizeof *i->inputs)))
        return wa_no_memory();
    WA_TRY(find_address(i));
    WA_TRY(prepare_inputs(i, paths, count));
    wa_task_set(i->shop.entering.task, WEBARC_FIGURE_WAITING, (int64_t)i->count);
    lend_times(i);
    qsort(i->inputs, i->count, sizeof *i->inputs, by_time);
    return deliver_and_erase(i);
}

webarc_status webarc_store_import(webarc_store *store, const char *const *paths, const char *site,
                                  const webarc_settings *settings, webarc_snapshot_fn on_snapshot,
                                  webarc_problem_fn on_problem, void *context, webarc_task *task)
{
    WA_NEED(store);
    WA_NEED(paths);
    WA_NEED_THAT(paths, paths[0], "is empty");
    WA_NEED_TEXT_OR_NULL(site);
    WA_TRY(wa_actor_needs(&store->actor, WEBARC_ROLE_EDITOR, "import archives"));
    if (settings)
        WA_TRY(wa_settings_permit(settings, &store->actor));
    wa_task_begin(task);
    WA_AUTO(import_free)
    importer i = {
        {{wa_store_keep(store), NULL, task, on_problem, context}, .scratch = {store->path}},
        site ? site : wa_settings_item(settings, WA_SET_NAME, 0),
        settings,
        on_snapshot};
    return run(&i, paths);
}
