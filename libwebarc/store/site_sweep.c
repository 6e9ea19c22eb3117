#include "store/site_sweep.h"

#include "base/argument.h"
#include "base/task.h"
#include "store/audited.h"
#include "store/cursor.h"
#include "store/query.h"
#include "store/stint.h"

typedef struct site_sweep {
    webarc_store *store;
    webarc_cursor *sites;
    wa_site_change change;
    const void *context;
    int64_t count;
} site_sweep;

static void sweep_end(site_sweep *sweep)
{
    webarc_cursor_free(sweep->sites);
}

static webarc_status change_some(bool *is_done, site_sweep *sweep)
{
    WA_STINT(stint);
    WA_TRY(wa_stint_begin(&stint, sweep->store->db));
    while (!wa_stint_is_over(&stint)) {
        const webarc_site *site;
        WA_TRY(wa_end_is_ok(webarc_site_next(&site, sweep->sites)));
        if ((*is_done = !site))
            break;
        webarc_status status = sweep->change(sweep->store, wa_row_of(site)->id, sweep->context);
        WA_TRY(wa_context(wa_end_is_ok(status), "%s", site->name));
        sweep->count += status == WEBARC_OK;
    }
    return wa_stint_commit(&stint);
}

webarc_status wa_site_sweep(int64_t *count, webarc_store *store, const webarc_query *query,
                            wa_site_change change, const void *context, webarc_task *task)
{
    WA_AUTO(sweep_end) site_sweep sweep = {store, NULL, change, context, 0};
    if (query && query->kind->kind != WEBARC_KIND_SITE)
        return wa_fail(WEBARC_ERR_INVALID, "`query` is not one of sites");
    WA_TRY(wa_actor_needs(&store->actor, WEBARC_ROLE_EDITOR, "change sites"));
    WA_TRY(wa_cursor_open(&sweep.sites, store, WEBARC_KIND_SITE, query));
    wa_task_begin(task);
    for (bool is_done = false; !is_done;) {
        WA_TRY(wa_task_tick(task));
        WA_TRY(change_some(&is_done, &sweep));
        wa_task_set(task, WEBARC_FIGURE_DONE, sweep.count);
    }
    *count = sweep.count;
    return WEBARC_OK;
}

static webarc_status apply(webarc_store *store, int64_t site_id, const void *changes)
{
    WA_SETTINGS(site);
    WA_TRY(wa_site_load(&site, store, site_id));
    WA_TRY(wa_settings_edit(site, changes));
    WA_TRY(wa_site_save(store, site_id, site));
    return wa_audit_settings(store, "site set", wa_settings_text(site, WA_SET_NAME), changes);
}

webarc_status webarc_site_update_all(int64_t *out, webarc_store *store, const webarc_query *query,
                                     const webarc_settings *changes, webarc_task *task)
{
    WA_NEED_OUT(out);
    WA_NEED(store);
    WA_NEED(changes);
    WA_TRY(wa_settings_permit(changes, &store->actor));
    WA_TRY(wa_settings_fit_many(changes));
    return wa_store_changed(wa_site_sweep(out, store, query, apply, changes, task), store, 0, task);
}
