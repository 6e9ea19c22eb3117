#include "schedule/campaign.h"

#include "base/argument.h"
#include "base/task.h"
#include "format/quantity.h"
#include "schedule/domain_list.h"
#include "store/audited.h"
#include "store/campaign_settings.h"
#include "store/kinds.h"
#include "store/rule_set.h"

#define USUAL_STAGES "10M,100M,1G"

static webarc_status parse_stages(wa_campaign *campaign, wa_str text)
{
    int64_t *sizes = campaign->stages, count = 0;
    for (bool is_good = true; is_good && count < WA_MOST_STAGES; count++) {
        is_good = wa_size_parse(&sizes[count], wa_str_trim(wa_str_cut(&text, ','))) &&
                  sizes[count] > (count > 0 ? sizes[count - 1] : 0);
        campaign->stage_count = count + 1;
        if (is_good && text.len == 0)
            return WEBARC_OK;
    }
    return wa_fail(WEBARC_ERR_INVALID,
                   "the stages are up to %d growing sizes, such as " USUAL_STAGES, WA_MOST_STAGES);
}

static webarc_campaign_state state_named(wa_str name)
{
    int state = 0;
    while (wa_campaign_state_names[state + 1] && !wa_str_is(name, wa_campaign_state_names[state]))
        state++;
    return (webarc_campaign_state)state;
}

webarc_status wa_campaign_load(wa_campaign *campaign, wa_db *db, int64_t id)
{
    WA_ROWS(rows);
    WA_TRY(wa_db_query(
        &rows, db,
        "SELECT name, list, round, state, stages, whole_settings FROM campaign WHERE id = ?1",
        WA_ARGS(wa_int(id))));
    *campaign = (wa_campaign){id, wa_rows_int(&rows, 2), state_named(wa_rows_str(&rows, 3))};
    wa_buf_add(&campaign->name, wa_rows_str(&rows, 0));
    wa_buf_add(&campaign->list, wa_rows_str(&rows, 1));
    if (campaign->name.failed || campaign->list.failed)
        return wa_no_memory();
    WA_TRY(parse_stages(campaign, wa_rows_str(&rows, 4)));
    return wa_settings_from_json(&campaign->settings, wa_rows_str(&rows, 5));
}

void wa_campaign_free(wa_campaign *campaign)
{
    webarc_settings_free(campaign->settings);
    wa_buf_free(&campaign->name);
    wa_buf_free(&campaign->list);
}

webarc_status wa_campaign_load_named(wa_campaign *campaign, webarc_store *store, const char *name)
{
    int64_t id;
    WA_TRY(wa_actor_may(&store->actor, "run campaigns"));
    webarc_status status = wa_db_int(&id, store->db, "SELECT id FROM campaign WHERE name = ?1",
                                     WA_ARGS(wa_text(name)));
    if (status == WEBARC_END)
        return wa_fail(WEBARC_ERR_NOT_FOUND,
                       "there is no campaign \"%s\"; a new one needs a list of domains", name);
    WA_TRY(status);
    return wa_campaign_load(campaign, store->db, id);
}

webarc_status wa_campaign_settings_in_force(webarc_settings **out, wa_db *db,
                                            const wa_campaign *campaign)
{
    WA_TRY(wa_store_settings(out, db));
    WA_TRY(wa_settings_overlay_preset(*out, campaign->settings, NULL));
    return wa_settings_overlay(*out, campaign->settings);
}

static webarc_status save(wa_db *db, const wa_campaign *campaign, const char *stages)
{
    WA_TRY(wa_rule_sets_check(db, campaign->settings));
    WA_TRY(wa_campaign_settings_save(db, campaign->id, campaign->settings));
    return wa_db_run(db,
                     "UPDATE campaign SET stages = coalesce(?2, stages), due = NULL WHERE id = ?1",
                     WA_ARGS(wa_int(campaign->id), wa_text(stages)));
}

/* A secret without a URL would go to every domain on the list. */
static webarc_status refuse_site_settings(const webarc_settings *settings)
{
    for (wa_setting setting = 0; settings && setting < WA_SETTING_COUNT; setting++) {
        const webarc_setting_info *info = &wa_setting_table[setting].info;
        if (settings->values[setting] && setting != WA_SET_COLLECTION &&
            (info->flags & (WEBARC_SETTING_OF_SITE | WEBARC_SETTING_NOT_OF_STORE)))
            return wa_fail(WEBARC_ERR_INVALID, "%s belongs to one site, not to a campaign",
                           info->name);
    }
    if (settings && wa_settings_count(settings, WA_SET_MAX_BYTES) > 0)
        return wa_fail(WEBARC_ERR_INVALID, "a campaign's last stage is its max-bytes");
    return WEBARC_OK;
}

static webarc_status set(webarc_store *store, const char *name, wa_domain_list *list,
                         const char *stages, const webarc_settings *settings)
{
    WA_CAMPAIGN(campaign);
    WA_TRANSACTION(transaction);
    WA_TRY(wa_transaction_begin(&transaction, store->db));
    if (list->table)
        WA_TRY(wa_db_run(
            store->db, "INSERT INTO campaign (name, stages) VALUES (?1, ?2) ON CONFLICT DO NOTHING",
            WA_ARGS(wa_text(name), wa_text(USUAL_STAGES))));
    WA_TRY(wa_campaign_load_named(&campaign, store, name));
    WA_TRY(wa_settings_edit(campaign.settings, settings));
    WA_TRY(save(store->db, &campaign, stages));
    WA_TRY(wa_audit_settings(store, "campaign set", name, settings));
    WA_TRY(wa_transaction_commit(&transaction));
    return list->table ? wa_domain_list_import(list, campaign.id) : WEBARC_OK;
}

webarc_status webarc_campaign_set(webarc_store *store, const char *name, const char *path,
                                  const char *stages, const webarc_settings *settings,
                                  webarc_task *task)
{
    WA_NEED(store);
    WA_NEED_TEXT(name);
    WA_NEED_THAT(name, name[0], "is empty");
    WA_NEED_THAT(name, strlen(name) <= WA_LONGEST_NAME, "is too long");
    WA_NEED_TEXT_OR_NULL(stages);
    WA_TRY(wa_actor_may(&store->actor, "run campaigns"));
    WA_TRY(wa_settings_permit(settings, &store->actor));
    WA_TRY(refuse_site_settings(settings));
    if (stages)
        WA_TRY(parse_stages(&(wa_campaign){0}, wa_str_of(stages)));
    wa_task_begin(task);
    WA_AUTO(wa_domain_list_close) wa_domain_list list = {store, task};
    if (path)
        WA_TRY(wa_domain_list_open(&list, path));
    return set(store, name, &list, stages, settings);
}
