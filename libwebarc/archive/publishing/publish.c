#include "archive/publishing/publish.h"

#include <webarc/publish.h>

#include "archive/herald.h"
#include "archive/publishing/publication.h"
#include "base/argument.h"
#include "base/task.h"
#include "store/site.h"

static bool is_failure(webarc_status status)
{
    return status != WEBARC_OK && status != WEBARC_END && status != WEBARC_ERR_BUSY;
}

static webarc_status update_or_warn(webarc_store *store, int64_t site_id, wa_urgency urgency,
                                    webarc_task *task)
{
    webarc_status status = wa_publication_update(store, site_id, urgency, task);
    if (is_failure(status))
        wa_store_log(store, WEBARC_LOG_LEVEL_ERROR,
                     "a published site is not up to date, until `webarc publish` or the scheduler"
                     " tries again: %s",
                     webarc_error_message());
    return status;
}

void wa_publish_changes(webarc_store *store, int64_t site_id, webarc_task *task)
{
    WA_AUTO(wa_failure_restore) wa_failure message = wa_failure_saved();
    update_or_warn(store, site_id, WA_IF_CHANGED, task);
}

/* The task is that of the change, so its figures are left alone. */
void wa_publish_after_change(webarc_store *store, int64_t site_id, webarc_task *task)
{
    bool has_events = false;
    for (int64_t id = WA_MAX(site_id - 1, 0);
         wa_publication_next(&id, store->db, WA_IF_CHANGED) == WEBARC_OK &&
         (site_id == 0 || id == site_id);) {
        webarc_status status = update_or_warn(store, id, WA_IF_CHANGED, task);
        has_events |= status != WEBARC_END;
        if (status == WEBARC_ERR_CANCELLED)
            break;
    }
    if (has_events)
        wa_herald_drain(&(wa_herald){store}, task);
}

static void count(webarc_task *task, webarc_status status)
{
    wa_task_add(task, WEBARC_FIGURE_DONE, status == WEBARC_OK);
    wa_task_add(task, WEBARC_FIGURE_FAILED, is_failure(status));
}

static webarc_status publish_all(webarc_store *store, wa_urgency urgency, webarc_task *task)
{
    webarc_status status;
    for (int64_t id = 0; (status = wa_publication_next(&id, store->db, urgency)) == WEBARC_OK;) {
        count(task, update_or_warn(store, id, urgency, task));
        WA_TRY(wa_task_tick(task));
    }
    return wa_end_is_ok(status);
}

webarc_status wa_publishing_is_due(bool *out, webarc_store *store)
{
    int64_t id = 0;
    webarc_status status = wa_publication_next(&id, store->db, WA_IF_DUE);
    *out = status == WEBARC_OK;
    return wa_end_is_ok(status);
}

webarc_status wa_publish_due(webarc_store *store, webarc_task *task)
{
    return publish_all(store, WA_IF_DUE, task);
}

webarc_status wa_publishing_check_run(webarc_store *store, int64_t site_id,
                                      const webarc_settings *run)
{
    static const wa_setting own[] = {WA_SET_PUBLISH_TO, WA_SET_PUBLISH_ACCESS};
    for (size_t i = 0; i < WA_COUNT(own); i++) {
        WA_SETTINGS(site);
        const char *value = wa_settings_item(run, own[i], 0);
        if (value)
            WA_TRY(wa_site_load(&site, store, site_id));
        if (value && !wa_str_is(wa_str_of(wa_settings_text(site, own[i])), value))
            return wa_fail(WEBARC_ERR_INVALID, "%s cannot hold for one run; set it for the site",
                           wa_setting_table[own[i]].info.name);
    }
    return WEBARC_OK;
}

static webarc_status publish_one(webarc_store *store, const char *site, webarc_task *task)
{
    int64_t id;
    WA_TRY(wa_site_id(&id, store, site));
    webarc_status status = wa_publication_update(store, id, WA_IN_ANY_CASE, task);
    count(task, status);
    if (status == WEBARC_END)
        status = wa_fail(WEBARC_ERR_NOT_FOUND, "it needs the setting publish-to, and a harvest");
    return wa_context(status, "cannot publish \"%s\"", site);
}

webarc_status webarc_store_publish(webarc_store *store, const char *site, webarc_task *task)
{
    WA_NEED(store);
    WA_NEED_TEXT_OR_NULL(site);
    WA_TRY(wa_actor_needs(&store->actor, WEBARC_ROLE_EDITOR, "publish a site"));
    wa_task_begin(task);
    int64_t first = 0;
    webarc_status status = site ? WEBARC_OK : wa_publication_next(&first, store->db, WA_IF_UNSURE);
    if (status != WEBARC_OK)
        return wa_end_is_ok(status);
    wa_failure failure = {0};
    wa_failure_keep(&failure,
                    site ? publish_one(store, site, task) : publish_all(store, WA_IF_UNSURE, task));
    wa_herald_drain(&(wa_herald){store}, task);
    return wa_failure_raise(&failure);
}
