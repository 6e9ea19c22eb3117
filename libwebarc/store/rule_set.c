#include "store/rule_set.h"

#include "base/argument.h"
#include "base/clock.h"
#include "format/setting_value.h"
#include "store/audited.h"
#include "store/campaign_settings.h"
#include "store/row.h"

static bool is_rule(wa_setting setting)
{
    return setting == WA_SET_CUT || setting == WA_SET_REPLACE || setting == WA_SET_CUT_ELEMENT ||
           setting == WA_SET_KEEP_ELEMENT || setting == WA_SET_EXCLUDE;
}

webarc_status wa_rule_set_load(webarc_settings **out, wa_db *db, const char *name)
{
    WA_ROWS(rows);
    WA_TRY(wa_db_query(&rows, db, "SELECT rules FROM rule_set WHERE name = ?1",
                       WA_ARGS(wa_text(name))));
    return wa_settings_from_json(out, wa_rows_str(&rows, 0));
}

webarc_status wa_rule_sets_check(wa_db *db, const webarc_settings *settings)
{
    const char *name;
    for (size_t i = 0; (name = wa_settings_item(settings, WA_SET_RULES, i)); i++) {
        WA_SETTINGS(set);
        webarc_status status = name[0] ? wa_rule_set_load(&set, db, name) : WEBARC_OK;
        if (status == WEBARC_END)
            return wa_fail(WEBARC_ERR_INVALID, "rules: there is no rule set \"%s\"", name);
        WA_TRY(status);
    }
    return WEBARC_OK;
}

static webarc_status add_rules(webarc_settings *all, const webarc_settings *more)
{
    const char *value;
    for (wa_setting setting = 0; setting < WA_SETTING_COUNT; setting++)
        for (size_t i = 0; is_rule(setting) && (value = wa_settings_item(more, setting, i)); i++)
            if (value[0])
                WA_TRY(wa_settings_append(all, setting, value));
    return WEBARC_OK;
}

webarc_status wa_rule_sets_gather(webarc_settings **out, wa_db *db, const webarc_settings *settings)
{
    WA_SETTINGS(all);
    WA_TRY(webarc_settings_new(&all));
    const char *name;
    for (size_t i = 0; (name = wa_settings_item(settings, WA_SET_RULES, i)); i++) {
        WA_SETTINGS(set);
        WA_TRY(wa_end_is_ok(wa_rule_set_load(&set, db, name)));
        WA_TRY(add_rules(all, set));
    }
    WA_TRY(add_rules(all, settings));
    *out = WA_TAKE(all);
    return WEBARC_OK;
}

webarc_status webarc_rule_set_find(webarc_rule_set **out, webarc_store *store, const char *name)
{
    WA_NEED_OUT(out);
    WA_NEED(store);
    WA_NEED_TEXT(name);
    WA_ROW(row);
    webarc_status status =
        wa_row_select(&row, store, WEBARC_KIND_RULE_SET, "r.name = ?1", WA_ARGS(wa_text(name)));
    if (status == WEBARC_END)
        return wa_fail(WEBARC_ERR_NOT_FOUND, "there is no rule set \"%s\"", name);
    WA_TRY(status);
    *out = WA_ROW_GIVE(row, rule_set);
    return WEBARC_OK;
}

static webarc_status clean_name(wa_buf *out, const char *name)
{
    WA_TRY(wa_setting_value_clean(out, WA_SET_RULES, wa_str_of(name)));
    if (out->len == 0 || wa_str_is_nocase(wa_buf_str(out), "none"))
        return wa_fail(WEBARC_ERR_INVALID, "a rule set's name cannot be empty or \"none\"");
    return WEBARC_OK;
}

static webarc_status refuse_other_settings(const webarc_settings *changes)
{
    for (wa_setting setting = 0; setting < WA_SETTING_COUNT; setting++)
        if (changes->values[setting] && !is_rule(setting))
            return wa_fail(WEBARC_ERR_INVALID,
                           "a rule set holds cut, replace, cut-element, keep-element and exclude, "
                           "but not %s",
                           wa_setting_table[setting].info.name);
    return WEBARC_OK;
}

static webarc_status save(webarc_store *store, const char *name, const webarc_settings *changes)
{
    wa_db *db = store->db;
    WA_SETTINGS(set);
    WA_BUF(json);
    WA_TRANSACTION(transaction);
    WA_TRY(wa_transaction_begin(&transaction, db));
    webarc_status status = wa_rule_set_load(&set, db, name);
    WA_TRY(status == WEBARC_END ? webarc_settings_new(&set) : status);
    WA_TRY(wa_settings_edit(set, changes));
    for (wa_setting setting = 0; setting < WA_SETTING_COUNT; setting++)
        WA_TRY(wa_settings_tidy(set, setting));
    WA_TRY(wa_settings_to_json(&json, set, 0));
    WA_TRY(wa_db_run(db,
                     "INSERT INTO rule_set (name, rules, changed) VALUES (?1, ?2, ?3)"
                     " ON CONFLICT (name) DO UPDATE SET rules = ?2, changed = ?3",
                     WA_ARGS(wa_text(name), wa_text(json.data), wa_int(wa_now()))));
    WA_TRY(wa_audit_settings(store, "rules set", name, changes));
    return wa_transaction_commit(&transaction);
}

webarc_status webarc_rule_set_update(webarc_rule_set **out, webarc_store *store, const char *name,
                                     const webarc_settings *changes)
{
    WA_NEED_OUT(out);
    WA_NEED(store);
    WA_NEED_TEXT(name);
    WA_NEED(changes);
    WA_BUF(clean);
    WA_TRY(wa_actor_needs(&store->actor, WEBARC_ROLE_EDITOR, "change a rule set"));
    WA_TRY(clean_name(&clean, name));
    WA_TRY(refuse_other_settings(changes));
    WA_TRY(save(store, clean.data, changes));
    return webarc_rule_set_find(out, store, clean.data);
}

/* Looks at the next site after `*id` that may use the set, or gives WEBARC_END. */
static webarc_status refuse_if_site_uses(int64_t *id, wa_db *db, const char *name)
{
    WA_ROWS(rows);
    WA_SETTINGS(settings);
    WA_TRY(
        wa_db_query(&rows, db,
                    "SELECT id, name, settings FROM site WHERE id > ?1"
                    " AND settings LIKE '%\"rules\":%' AND has_item(settings, 'rules=' || ?2) = 1"
                    " ORDER BY id LIMIT 1",
                    WA_ARGS(wa_int(*id), wa_text(name))));
    *id = wa_rows_int(&rows, 0);
    WA_TRY(wa_settings_from_json(&settings, wa_rows_str(&rows, 2)));
    if (wa_settings_have(settings, WA_SET_RULES, name))
        return wa_fail(WEBARC_ERR_BUSY, "the site \"%s\" uses the rule set \"%s\"",
                       wa_rows_str(&rows, 1).data, name);
    return WEBARC_OK;
}

static webarc_status refuse_if_used(wa_db *db, const char *name)
{
    WA_SETTINGS(of_store);
    WA_TRY(wa_store_settings(&of_store, db));
    if (wa_settings_have(of_store, WA_SET_RULES, name))
        return wa_fail(WEBARC_ERR_BUSY, "the store's settings use the rule set \"%s\"", name);
    WA_TRY(wa_campaigns_check_rules_unused(db, name));
    webarc_status status = WEBARC_OK;
    for (int64_t id = 0; status == WEBARC_OK;)
        status = refuse_if_site_uses(&id, db, name);
    return wa_end_is_ok(status);
}

webarc_status webarc_rule_set_remove(webarc_store *store, const char *name)
{
    WA_NEED(store);
    WA_NEED_TEXT(name);
    WA_TRY(wa_actor_needs(&store->actor, WEBARC_ROLE_EDITOR, "remove a rule set"));
    WA_TRY(refuse_if_used(store->db, name));
    webarc_status status =
        wa_audited_run(store, (wa_deed){"rules remove", name},
                       "DELETE FROM rule_set WHERE name = ?1", WA_ARGS(wa_text(name)));
    if (status == WEBARC_END)
        return wa_fail(WEBARC_ERR_NOT_FOUND, "there is no rule set \"%s\"", name);
    return status;
}
