/* The settings of a whole store, and what they come to for one site. */
#include "base/argument.h"
#include "store/audited.h"
#include "store/database.h"
#include "store/rule_set.h"
#include "store/site.h"

static webarc_status copy_without_secrets(webarc_settings **out, const webarc_settings *whole)
{
    WA_BUF(shown);
    WA_TRY(wa_settings_to_json(&shown, whole, 0));
    return wa_settings_from_json(out, wa_buf_str(&shown));
}

static webarc_status inherited(webarc_settings **out, webarc_store *store)
{
    WA_SETTINGS(of_store);
    WA_TRY(wa_store_settings(&of_store, store->db));
    WA_TRY(webarc_settings_new(out));
    WA_TRY(wa_settings_overlay(*out, of_store));
    return wa_settings_overlay_preset(*out, NULL, NULL);
}

webarc_status webarc_site_settings(webarc_settings **out, webarc_store *store, const char *name)
{
    WA_NEED_OUT(out);
    WA_NEED(store);
    WA_NEED_TEXT_OR_NULL(name);
    WA_TRY(wa_actor_needs(&store->actor, WEBARC_ROLE_CONTRIBUTOR, "read a site's settings"));
    WA_SETTINGS(whole);
    int64_t id;
    WA_TRY(wa_site_id(&id, store, name));
    WA_TRY(name ? wa_site_settings_in_force(&whole, store, id, NULL) : inherited(&whole, store));
    return copy_without_secrets(out, whole);
}

webarc_status webarc_store_settings(webarc_settings **out, webarc_store *store)
{
    WA_NEED_OUT(out);
    WA_NEED(store);
    WA_TRY(wa_actor_needs(&store->actor, WEBARC_ROLE_EDITOR, "read the store's settings"));
    WA_SETTINGS(whole);
    WA_SETTINGS(settings);
    WA_TRY(wa_store_settings(&whole, store->db));
    WA_TRY(copy_without_secrets(&settings, whole));
    if (store->address) {
        WA_BUF(address);
        WA_TRY(wa_db_show_address(&address, store->address));
        WA_TRY(wa_settings_append(settings, WA_SET_DATABASE, address.data));
    }
    *out = WA_TAKE(settings);
    return WEBARC_OK;
}

webarc_status webarc_store_public_settings(webarc_settings **out, webarc_store *store)
{
    WA_NEED_OUT(out);
    WA_NEED(store);
    WA_TRY(wa_store_settings(out, store->db));
    for (wa_setting setting = 0; setting < WA_SETTING_COUNT; setting++)
        if (!(wa_setting_table[setting].info.flags & WEBARC_SETTING_PUBLIC))
            json_decref(WA_TAKE((*out)->values[setting]));
    return WEBARC_OK;
}

webarc_status wa_store_settings(webarc_settings **out, wa_db *db)
{
    WA_ROWS(rows);
    webarc_status status = wa_db_query(&rows, db, "SELECT settings FROM store", NULL);
    if (status == WEBARC_END)
        return wa_fail(WEBARC_ERR_DAMAGED, "the store's settings are missing");
    WA_TRY(status);
    return wa_settings_from_json(out, wa_rows_str(&rows, 0));
}

static webarc_status refuse_site_settings(const webarc_settings *changes)
{
    for (wa_setting setting = 0; setting < WA_SETTING_COUNT; setting++) {
        const webarc_setting_info *info = &wa_setting_table[setting].info;
        if (changes->values[setting] &&
            (info->flags & (WEBARC_SETTING_OF_SITE | WEBARC_SETTING_NOT_OF_STORE)))
            return wa_fail(WEBARC_ERR_INVALID, "%s belongs to one site, not to the whole store",
                           info->name);
    }
    return WEBARC_OK;
}

/* A new on-event program hears nothing of the past, and a new timetable makes due times void. */
static webarc_status prepare_for(wa_db *db, const webarc_settings *changes,
                                 const webarc_settings *old)
{
    json_t *const *given = changes->values;
    if (given[WA_SET_ON_EVENT] && !wa_settings_text(old, WA_SET_ON_EVENT))
        WA_TRY(wa_db_run(
            db, "UPDATE store SET last_told = (SELECT coalesce(max(id), 0) FROM event)", NULL));
    if (given[WA_SET_SCHEDULE] || given[WA_SET_WINDOW] || given[WA_SET_TIME_ZONE] ||
        given[WA_SET_PRESET])
        return wa_db_run(db, /* a campaign's million sites say "never" themselves */
                         "UPDATE site SET due = NULL WHERE due < ?1"
                         " OR NOT EXISTS (SELECT 1 FROM domain WHERE site_id = site.id)",
                         WA_ARGS(wa_int(INT64_MAX)));
    return WEBARC_OK;
}

webarc_status webarc_store_update(webarc_store *store, const webarc_settings *changes)
{
    WA_NEED(store);
    WA_NEED(changes);
    WA_TRY(wa_actor_may(&store->actor, "change the store's settings"));
    WA_TRY(refuse_site_settings(changes));
    WA_TRY(wa_settings_check_files(changes));
    if (changes->values[WA_SET_DATABASE])
        WA_TRY(wa_database_readdress(store, wa_settings_text(changes, WA_SET_DATABASE)));
    WA_SETTINGS(settings);
    WA_BUF(json);
    WA_TRANSACTION(transaction);
    WA_TRY(wa_transaction_begin(&transaction, store->db));
    WA_TRY(wa_store_settings(&settings, store->db));
    WA_TRY(wa_rule_sets_check(store->db, changes));
    WA_TRY(prepare_for(store->db, changes, settings));
    WA_TRY(wa_settings_edit(settings, changes));
    WA_TRY(webarc_settings_set(settings, "database", NULL));
    WA_TRY(wa_settings_to_json(&json, settings, WA_WITH_SECRETS));
    WA_TRY(wa_db_run(store->db, "UPDATE store SET settings = ?1", WA_ARGS(wa_text(json.data))));
    WA_TRY(wa_audit_settings(store, "config set", NULL, changes));
    return wa_transaction_commit(&transaction);
}
