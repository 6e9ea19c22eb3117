/* The crawl handle. */
#include <webarc/crawl.h>

#include "archive/finish.h"
#include "archive/harvest.h"
#include "archive/herald.h"
#include "base/argument.h"
#include "base/clock.h"
#include "base/task.h"
#include "store/settings.h"
#include "store/site.h"
#include "store/snapshot.h"

enum {
    RETRY_PAUSE_MS = 250
};

struct webarc_crawl {
    webarc_store *store;
    int64_t site_id, snapshot_id;
    webarc_settings *for_this_run;
    wa_hooks hooks;
};

WA_DEFINE_AUTO(webarc_crawl, webarc_crawl_free)

webarc_status webarc_crawl_new(webarc_crawl **out, webarc_store *store, const webarc_site *site,
                               const webarc_settings *settings)
{
    WA_NEED_OUT(out);
    WA_NEED(store);
    WA_NEED(site);
    WA_TRY(wa_actor_needs(&store->actor, WEBARC_ROLE_EDITOR, "harvest a site"));
    WA_TRY(wa_settings_permit(settings, &store->actor));
    WA_AUTO(webarc_crawl_free_p) webarc_crawl *crawl = calloc(1, sizeof *crawl);
    if (!crawl)
        return wa_no_memory();
    crawl->store = wa_store_keep(store);
    WA_TRY(wa_site_id(&crawl->site_id, store, site->name));
    WA_TRY(webarc_settings_new(&crawl->for_this_run));
    WA_TRY(wa_settings_edit(crawl->for_this_run, settings));
    *out = WA_TAKE(crawl);
    return WEBARC_OK;
}

void webarc_crawl_free(webarc_crawl *crawl)
{
    if (!crawl)
        return;
    webarc_settings_free(crawl->for_this_run);
    webarc_store_free(crawl->store);
    free(crawl);
}

webarc_status webarc_crawl_on_capture(webarc_crawl *crawl, webarc_capture_fn callback,
                                      void *context)
{
    WA_NEED(crawl);
    crawl->hooks.on_capture = callback;
    crawl->hooks.capture_context = context;
    return WEBARC_OK;
}

webarc_status webarc_crawl_on_filter(webarc_crawl *crawl, webarc_filter_fn callback, void *context)
{
    WA_NEED(crawl);
    crawl->hooks.on_filter = callback;
    crawl->hooks.filter_context = context;
    return WEBARC_OK;
}

static webarc_status fail_as_busy(const webarc_crawl *crawl)
{
    WA_ROW(row);
    WA_TRY(wa_row_select(&row, crawl->store, WEBARC_KIND_SITE, "s.id = ?1",
                         WA_ARGS(wa_int(crawl->site_id))));
    return wa_fail(WEBARC_ERR_BUSY, "the site \"%s\" is being harvested already",
                   row->as.site.name);
}

/* How a call stands between its tries. */
typedef struct attempt {
    webarc_task *task;
    int64_t snapshot_id, last_capture_id;
    bool has_crawled; /* in the last try */
} attempt;

static webarc_status harvest_site(webarc_crawl *crawl, attempt *a)
{
    /* The hooks are a copy, since a callback may change the crawl's. */
    WA_AUTO(wa_harvest_close) wa_harvest harvest = {crawl->store, crawl->hooks};
    harvest.hooks.task = a->task;
    harvest.hooks.last_capture_id = &a->last_capture_id;
    webarc_status status = wa_lease_take(&harvest.lease, crawl->store, crawl->site_id);
    WA_TRY(status == WEBARC_ERR_BUSY ? fail_as_busy(crawl) : status);
    if (a->snapshot_id && (a->snapshot_id != harvest.lease.snapshot_id ||
                           harvest.lease.state != WEBARC_SNAPSHOT_STATE_PAUSED))
        return wa_finish_the_rest(&harvest.lease, crawl->store, a->task);
    harvest.lease.is_by_hand = true;
    status = wa_harvest_begin(&harvest, crawl->for_this_run);
    if (harvest.settings)
        crawl->snapshot_id = a->snapshot_id = harvest.lease.snapshot_id;
    WA_TRY(status);
    a->has_crawled = true;
    for (int64_t next_look_us = 0; !wa_harvest_attend(&harvest, true);)
        if (wa_requests_may_wait(&next_look_us, crawl->store->db))
            wa_harvest_heed_request(&harvest);
    return wa_harvest_end(&harvest);
}

/* A server that is away for less than the lease costs only time. */
static webarc_status harvest_patiently(webarc_crawl *crawl, webarc_task *task)
{
    attempt a = {task, .last_capture_id = WEBARC_NONE};
    for (int64_t until = 0;; a.has_crawled = false) {
        webarc_status status = harvest_site(crawl, &a);
        bool is_away = status == WEBARC_ERR_UNREACHABLE || (until && status == WEBARC_ERR_BUSY);
        if (is_away && (!until || a.has_crawled)) {
            until = wa_clock_us() + crawl->store->lease_ms * 1000;
            wa_store_log(crawl->store, WEBARC_LOG_LEVEL_WARNING, "waiting: %s",
                         webarc_error_message());
        }
        if (!is_away || wa_clock_us() > until)
            return status;
        WA_TRY(wa_task_tick(task));
        wa_nap(RETRY_PAUSE_MS);
    }
}

webarc_status webarc_crawl_run(webarc_crawl *crawl, webarc_task *task)
{
    WA_NEED(crawl);
    WA_TRY(wa_actor_needs(&crawl->store->actor, WEBARC_ROLE_EDITOR, "harvest a site"));
    wa_task_begin(task);
    wa_failure failure = {0};
    wa_failure_keep(&failure, harvest_patiently(crawl, task));
    wa_herald_drain(&(wa_herald){crawl->store}, task);
    return wa_failure_raise(&failure);
}

webarc_status webarc_crawl_snapshot(webarc_snapshot **out, webarc_crawl *crawl)
{
    WA_NEED_OUT(out);
    WA_NEED(crawl);
    WA_ROW(row);
    WA_TRY(wa_snapshot_by_id(&row, crawl->store, crawl->snapshot_id));
    *out = WA_ROW_GIVE(row, snapshot);
    return WEBARC_OK;
}
