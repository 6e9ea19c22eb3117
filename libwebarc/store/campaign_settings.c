#include "store/campaign_settings.h"

webarc_status wa_campaign_settings_save(wa_db *db, int64_t id, const webarc_settings *settings)
{
    WA_BUF(shown);
    WA_BUF(whole);
    WA_TRY(wa_settings_to_json(&shown, settings, WA_WITH_COLLECTIONS));
    WA_TRY(wa_settings_to_json(&whole, settings, WA_WITH_COLLECTIONS | WA_WITH_SECRETS));
    return wa_db_run(db, "UPDATE campaign SET settings = ?2, whole_settings = ?3 WHERE id = ?1",
                     WA_ARGS(wa_int(id), wa_text(shown.data), wa_text(whole.data)));
}

/* Of the campaign after `*id`, which it moves on. WEBARC_END if there is none. */
static webarc_status load_next(webarc_settings **out, int64_t *id, wa_db *db)
{
    WA_ROWS(rows);
    WA_TRY(wa_db_query(&rows, db,
                       "SELECT id, whole_settings FROM campaign WHERE id > ?1 ORDER BY id LIMIT 1",
                       WA_ARGS(wa_int(*id))));
    *id = wa_rows_int(&rows, 0);
    return wa_settings_from_json(out, wa_rows_str(&rows, 1));
}

static webarc_status move_next(int64_t *id, wa_db *db, const char *name, const char *heir)
{
    WA_SETTINGS(settings);
    WA_TRY(load_next(&settings, id, db));
    if (!wa_settings_drop(settings, WA_SET_COLLECTION, name))
        return WEBARC_OK;
    if (heir)
        WA_TRY(wa_settings_append(settings, WA_SET_COLLECTION, heir));
    return wa_campaign_settings_save(db, *id, settings);
}

webarc_status wa_campaigns_leave_collection(wa_db *db, const char *name, const char *heir)
{
    webarc_status status = WEBARC_OK;
    for (int64_t id = 0; status == WEBARC_OK;)
        status = move_next(&id, db, name, heir);
    return wa_end_is_ok(status);
}

static webarc_status refuse_if_next_uses(int64_t *id, wa_db *db, const char *name)
{
    WA_SETTINGS(settings);
    WA_BUF(campaign);
    WA_TRY(load_next(&settings, id, db));
    if (!wa_settings_have(settings, WA_SET_RULES, name))
        return WEBARC_OK;
    WA_TRY(
        wa_db_text(&campaign, db, "SELECT name FROM campaign WHERE id = ?1", WA_ARGS(wa_int(*id))));
    return wa_fail(WEBARC_ERR_BUSY, "the campaign \"%s\" uses the rule set \"%s\"",
                   wa_buf_text(&campaign), name);
}

webarc_status wa_campaigns_check_rules_unused(wa_db *db, const char *name)
{
    webarc_status status = WEBARC_OK;
    for (int64_t id = 0; status == WEBARC_OK;)
        status = refuse_if_next_uses(&id, db, name);
    return wa_end_is_ok(status);
}
