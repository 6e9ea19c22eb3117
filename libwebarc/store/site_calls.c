/* The public calls that add, find and change a site, from what a person typed. */
#include "base/argument.h"
#include "base/presets.h"
#include "store/audited.h"
#include "store/seeds.h"
#include "store/site.h"

/* With a name that is not NULL, only that site will do. */
static webarc_status select_by_seeds(wa_row **out, webarc_store *store, const webarc_settings *site,
                                     const char *name)
{
    wa_digest digest;
    WA_TRY(wa_seeds_digest(&digest, site));
    return wa_row_select(out, store, WEBARC_KIND_SITE,
                         "s.seeds_digest = ?1 AND s.name = coalesce(?2, s.name) ORDER BY s.id",
                         WA_ARGS(wa_blob(wa_digest_str(&digest)), wa_text(name)));
}

/* Typing a private address allows it only if an administrator does. */
static webarc_status allow_typed_addresses(webarc_settings *site, const wa_actor *actor)
{
    return actor->role == WEBARC_ROLE_ADMINISTRATOR ? wa_seeds_allow_addresses(site) : WEBARC_OK;
}

/* For seeds that a person typed. */
static webarc_status insert(wa_row **out, webarc_store *store, webarc_settings *site)
{
    int64_t id;
    WA_TRY(allow_typed_addresses(site, &store->actor));
    WA_TRY(wa_site_insert(&id, store, site));
    WA_TRY(wa_settings_check_files(site));
    WA_TRY(wa_audit_settings(store, "site add", wa_settings_text(site, WA_SET_NAME), site));
    WA_TRY(wa_db_notify(store->db));
    return wa_site_named(out, store, wa_settings_text(site, WA_SET_NAME));
}

/* A copy of `settings` with `url` as its first seed. */
static webarc_status describe(webarc_settings **out, const char *url,
                              const webarc_settings *settings)
{
    WA_SETTINGS(site);
    WA_TRY(webarc_settings_new(&site));
    WA_TRY(wa_settings_edit(site, settings));
    WA_JSON(others) = WA_TAKE(site->values[WA_SET_SEED]);
    WA_TRY(webarc_settings_set(site, "seed", url ? url : ""));
    if (others && json_array_extend(site->values[WA_SET_SEED], others) != 0)
        return wa_no_memory();
    WA_TRY(wa_seeds_tidy(site));
    *out = WA_TAKE(site);
    return WEBARC_OK;
}

/* Whoever only harvests a URL has not asked for visits, unless by a schedule or a preset with one.
 */
static webarc_status leave_unscheduled(webarc_settings *site)
{
    const wa_preset *preset = wa_preset_named(wa_settings_item(site, WA_SET_PRESET, 0));
    if (wa_settings_count(site, WA_SET_SCHEDULE) > 0 || wa_preset_value(preset, "schedule"))
        return WEBARC_OK;
    return webarc_settings_set(site, "schedule", "never");
}

/* Sets `*is_new` if the site had to be added. */
static webarc_status find_or_insert(wa_row **out, bool *is_new, webarc_store *store,
                                    const char *url, const webarc_settings *settings)
{
    WA_SETTINGS(site);
    WA_TRANSACTION(transaction);
    WA_TRY(wa_actor_needs(&store->actor, WEBARC_ROLE_EDITOR, "add a site"));
    WA_TRY(describe(&site, url, settings));
    WA_TRY(wa_transaction_begin(&transaction, store->db));
    webarc_status status = select_by_seeds(out, store, site, wa_settings_text(site, WA_SET_NAME));
    *is_new = status == WEBARC_END;
    WA_TRY(*is_new ? insert(out, store, site) : status);
    return wa_transaction_commit(&transaction);
}

webarc_status webarc_site_add(webarc_site **out, webarc_store *store, const char *url,
                              const webarc_settings *settings)
{
    WA_NEED_OUT(out);
    WA_NEED(store);
    WA_NEED_TEXT_OR_NULL(url);
    WA_ROW(row);
    bool is_new;
    WA_TRY(find_or_insert(&row, &is_new, store, url, settings));
    if (!is_new)
        return wa_fail(WEBARC_ERR_EXISTS, "the site \"%s\" has these seeds already",
                       row->as.site.name);
    *out = WA_ROW_GIVE(row, site);
    return WEBARC_OK;
}

/* A word with no dot, colon or slash is a mistyped name far more often than a host. */
static bool is_bare_word(const char *target)
{
    return target[0] && !strpbrk(target, ".:/") &&
           !wa_str_is_nocase(wa_str_of(target), "localhost");
}

static webarc_status ensure(wa_row **out, webarc_store *store, const char *target,
                            const webarc_settings *settings)
{
    const char *name = wa_settings_text(settings, WA_SET_NAME);
    if (wa_settings_count(settings, WA_SET_SEED) == 0 && (!name || strcmp(name, target) == 0)) {
        webarc_status status = wa_site_select(out, store, target);
        if (status != WEBARC_END)
            return status;
    }
    if (is_bare_word(target))
        return wa_fail(WEBARC_ERR_NOT_FOUND,
                       "there is no site \"%s\"; if it is a host, write http://%s/", target,
                       target);
    bool is_new;
    WA_SETTINGS(if_new);
    WA_TRY(webarc_settings_new(&if_new));
    WA_TRY(wa_settings_edit(if_new, settings));
    WA_TRY(leave_unscheduled(if_new));
    webarc_status status = find_or_insert(out, &is_new, store, target, if_new);
    if (status == WEBARC_ERR_EXISTS && name &&
        wa_site_check_name(store, name, 0) == WEBARC_ERR_EXISTS)
        return wa_fail(status, "the site \"%s\" has other seeds; change them, or use another name",
                       name);
    return status;
}

webarc_status webarc_site_ensure(webarc_site **out, webarc_store *store, const char *target,
                                 const webarc_settings *settings)
{
    WA_NEED_OUT(out);
    WA_NEED(store);
    WA_NEED_TEXT(target);
    WA_ROW(row);
    WA_TRY(ensure(&row, store, target, settings));
    *out = WA_ROW_GIVE(row, site);
    return WEBARC_OK;
}

webarc_status webarc_site_find(webarc_site **out, webarc_store *store, const char *name)
{
    WA_NEED_OUT(out);
    WA_NEED(store);
    WA_NEED_TEXT(name);
    WA_ROW(row);
    WA_SETTINGS(site);
    webarc_status status = wa_site_select(&row, store, name);
    if (status == WEBARC_END && (status = describe(&site, name, NULL)) == WEBARC_OK)
        status = select_by_seeds(&row, store, site, NULL);
    WA_TRY(status == WEBARC_END || status == WEBARC_ERR_INVALID ? wa_no_such_site(name) : status);
    *out = WA_ROW_GIVE(row, site);
    return WEBARC_OK;
}

static webarc_status update(wa_row **out, webarc_store *store, const char *name,
                            const webarc_settings *changes)
{
    WA_SETTINGS(site);
    int64_t id;
    WA_TRY(wa_site_id(&id, store, name));
    WA_TRY(wa_site_load(&site, store, id));
    WA_TRY(wa_settings_edit(site, changes));
    WA_TRY(wa_seeds_tidy(site));
    if (changes->values[WA_SET_SEED])
        WA_TRY(allow_typed_addresses(site, &store->actor));
    WA_TRY(wa_site_save(store, id, site));
    WA_TRY(wa_audit_settings(store, "site set", name, changes));
    return wa_site_named(out, store, wa_settings_text(site, WA_SET_NAME));
}

webarc_status webarc_site_update(webarc_site **out, webarc_store *store, const char *name,
                                 const webarc_settings *changes)
{
    WA_NEED_OUT(out);
    WA_NEED(store);
    WA_NEED_TEXT(name);
    WA_NEED(changes);
    WA_TRY(wa_actor_needs(&store->actor, WEBARC_ROLE_EDITOR, "change a site"));
    WA_TRY(wa_settings_permit(changes, &store->actor));
    WA_ROW(row);
    WA_TRANSACTION(transaction);
    WA_TRY(wa_transaction_begin(&transaction, store->db));
    WA_TRY(update(&row, store, name, changes));
    WA_TRY(wa_transaction_commit(&transaction));
    WA_TRY(wa_store_changed(WEBARC_OK, store, row->id, NULL));
    *out = WA_ROW_GIVE(row, site);
    return WEBARC_OK;
}
