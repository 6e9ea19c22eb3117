#include "store/site.h"

#include "base/clock.h"
#include "base/presets.h"
#include "base/random.h"
#include "store/event.h"
#include "store/membership.h"
#include "store/record_stamp.h"
#include "store/rule_set.h"
#include "store/seeds.h"
#include "store/site_hosts.h"

enum {
    FOLDER_ID_BYTES = 8
};

/* The settings that have a column of their own, in the order of the statements below. */
static const wa_setting described[] = {
    WA_SET_NAME,           WA_SET_TITLE,     WA_SET_EXTERNAL_ID,
    WA_SET_CLASSIFICATION, WA_SET_PUBLISHER, WA_SET_PUBLISHER_NORMALIZED,
    WA_SET_ACTIVITY,       WA_SET_CONTACT,   WA_SET_NOTES};

webarc_status wa_no_such_site(const char *name)
{
    return wa_fail(WEBARC_ERR_NOT_FOUND, "there is no site \"%s\"", name);
}

webarc_status wa_site_select(wa_row **out, webarc_store *store, const char *name)
{
    return wa_row_select(out, store, WEBARC_KIND_SITE, "s.name = ?1", WA_ARGS(wa_text(name)));
}

webarc_status wa_site_named(wa_row **out, webarc_store *store, const char *name)
{
    webarc_status status = wa_site_select(out, store, name);
    return status == WEBARC_END ? wa_no_such_site(name) : status;
}

webarc_status wa_site_id(int64_t *out, webarc_store *store, const char *name)
{
    WA_ROW(site);
    if (name)
        WA_TRY(wa_site_named(&site, store, name));
    *out = site ? site->id : 0;
    return WEBARC_OK;
}

webarc_status wa_site_load(webarc_settings **out, webarc_store *store, int64_t id)
{
    WA_ROWS(rows);
    WA_SETTINGS(site);
    WA_TRY(wa_db_query(&rows, store->db,
                       "SELECT name, title, external_id, classification, publisher,"
                       " publisher_normalized, activity, contact, notes, seeds, collections,"
                       " whole_settings FROM site WHERE id = ?1",
                       WA_ARGS(wa_int(id))));
    WA_TRY(wa_settings_from_json(&site, wa_rows_str(&rows, 11)));
    WA_TRY(wa_json_parse(&site->values[WA_SET_SEED], wa_rows_str(&rows, 9)));
    if (wa_rows_str(&rows, 10).data)
        WA_TRY(wa_json_parse(&site->values[WA_SET_COLLECTION], wa_rows_str(&rows, 10)));
    for (int i = 0; i < (int)WA_COUNT(described); i++)
        if (wa_rows_str(&rows, i).data)
            WA_TRY(wa_settings_append(site, described[i], wa_rows_str(&rows, i).data));
    *out = WA_TAKE(site);
    return WEBARC_OK;
}

webarc_status wa_site_settings_in_force(webarc_settings **out, webarc_store *store, int64_t site_id,
                                        const webarc_settings *run)
{
    WA_SETTINGS(all);
    WA_SETTINGS(of_store);
    WA_SETTINGS(of_site);
    WA_TRY(webarc_settings_new(&all));
    WA_TRY(wa_store_settings(&of_store, store->db));
    WA_TRY(wa_site_load(&of_site, store, site_id));
    WA_TRY(wa_settings_overlay(all, of_store));
    WA_TRY(wa_settings_overlay_preset(all, run, of_site));
    WA_TRY(wa_settings_overlay(all, of_site));
    WA_TRY(wa_settings_overlay(all, run));
    all->values[WA_SET_SEED] = WA_TAKE(of_site->values[WA_SET_SEED]);
    all->values[WA_SET_NAME] = WA_TAKE(of_site->values[WA_SET_NAME]);
    *out = WA_TAKE(all);
    return WEBARC_OK;
}

webarc_status wa_site_check_name(webarc_store *store, const char *name, int64_t id)
{
    if (!name)
        return wa_fail(WEBARC_ERR_INVALID, "a site needs a name");
    int64_t other;
    webarc_status status =
        wa_db_int(&other, store->db, "SELECT id FROM site WHERE name = ?1", WA_ARGS(wa_text(name)));
    if (status == WEBARC_OK && other != id)
        return wa_fail(WEBARC_ERR_EXISTS, "there is a site \"%s\" already", name);
    return wa_end_is_ok(status);
}

static webarc_status choose_name(webarc_store *store, webarc_settings *site)
{
    WA_BUF(name);
    WA_TRY(wa_seeds_name(&name, site));
    size_t stem = name.len;
    webarc_status status;
    for (int n = 2; (status = wa_site_check_name(store, name.data, 0)) == WEBARC_ERR_EXISTS; n++) {
        wa_buf_set_len(&name, stem);
        wa_buf_printf(&name, "-%d", n);
        WA_TRY(wa_buf_status(&name));
    }
    WA_TRY(status);
    return webarc_settings_set(site, "name", name.data);
}

/* WEBARC_ERR_EXISTS if a site other than `id` has the external id, which may be NULL. */
static webarc_status check_external_id(webarc_store *store, const char *external_id, int64_t id)
{
    WA_ROWS(rows);
    if (!external_id)
        return WEBARC_OK;
    webarc_status status =
        wa_db_query(&rows, store->db, "SELECT name FROM site WHERE external_id = ?1 AND id <> ?2",
                    WA_ARGS(wa_text(external_id), wa_int(id)));
    if (status != WEBARC_OK)
        return wa_end_is_ok(status);
    return wa_fail(WEBARC_ERR_EXISTS, "the site \"%s\" has the external id \"%s\" already",
                   wa_rows_str(&rows, 0).data, external_id);
}

static wa_value described_value(const webarc_settings *site, size_t index)
{
    return wa_text(wa_settings_text(site, described[index]));
}

static webarc_status save(webarc_store *store, int64_t id, webarc_settings *site)
{
    WA_BUF(seeds);
    WA_BUF(collections);
    WA_BUF(settings);
    WA_BUF(whole);
    wa_digest digest;
    WA_TRY(wa_settings_tidy(site, WA_SET_COLLECTION));
    WA_TRY(wa_seeds_digest(&digest, site));
    WA_TRY(wa_json_write(&seeds, site->values[WA_SET_SEED], JSON_COMPACT));
    if (site->values[WA_SET_COLLECTION])
        WA_TRY(wa_json_write(&collections, site->values[WA_SET_COLLECTION], JSON_COMPACT));
    WA_TRY(wa_settings_to_json(&settings, site, 0));
    WA_TRY(wa_settings_to_json(&whole, site, WA_WITH_SECRETS));
    WA_TRY(wa_records_follow_site(store->db, id, collections.data));
    WA_TRY(wa_db_post(
        store->db,
        "UPDATE site SET name = ?1, title = ?2, external_id = ?3, classification = ?4,"
        " publisher = ?5, publisher_normalized = ?6, activity = ?7, contact = ?8,"
        " notes = ?9, seeds = ?10, collections = ?11, whole_settings = ?12,"
        " settings = ?13, seeds_digest = ?14, due = NULL WHERE id = ?15",
        WA_ARGS(described_value(site, 0), described_value(site, 1), described_value(site, 2),
                described_value(site, 3), described_value(site, 4), described_value(site, 5),
                described_value(site, 6), described_value(site, 7), described_value(site, 8),
                wa_text(seeds.data), wa_text(collections.data), wa_text(whole.data),
                wa_text(settings.data), wa_blob(wa_digest_str(&digest)), wa_int(id))));
    if (wa_settings_text(site, WA_SET_PUBLISH_TO))
        WA_TRY(wa_db_post(store->db,
                          "INSERT INTO publication (site_id) VALUES (?1) ON CONFLICT DO NOTHING",
                          WA_ARGS(wa_int(id))));
    WA_TRY(wa_site_hosts_save(store->db, id, site));
    return wa_membership_save(store->db, id, site);
}

webarc_status wa_site_save(webarc_store *store, int64_t id, webarc_settings *site)
{
    WA_TRY(wa_site_check_name(store, wa_settings_text(site, WA_SET_NAME), id));
    WA_TRY(check_external_id(store, wa_settings_text(site, WA_SET_EXTERNAL_ID), id));
    WA_TRY(wa_rule_sets_check(store->db, site));
    WA_TRY(wa_db_notify(store->db));
    return save(store, id, site);
}

/* A site's folder has a random name, since no path may come from a URL or change with a name. Its
 * first two digits fan the folders out. */
static webarc_status insert_blank(int64_t *id, webarc_store *store)
{
    WA_BUF(digits);
    WA_TRY(wa_random_hex(&digits, FOLDER_ID_BYTES));
    return wa_db_int(id, store->db,
                     "INSERT INTO site (name, folder, seeds, seeds_digest, settings, added)"
                     " VALUES ('', 'sites/' || substr(?1, 1, 2) || '/' || ?1, '', ?2, '', ?3)"
                     " RETURNING id",
                     WA_ARGS(wa_text(digits.data), wa_blob(WA_STR("")), wa_int(wa_now())));
}

webarc_status wa_site_insert(int64_t *id, webarc_store *store, webarc_settings *site)
{
    const char *name = wa_settings_text(site, WA_SET_NAME);
    WA_TRY(wa_actor_needs(&store->actor, WEBARC_ROLE_EDITOR, "add a site"));
    WA_TRY(name ? wa_site_check_name(store, name, 0) : choose_name(store, site));
    WA_TRY(check_external_id(store, wa_settings_text(site, WA_SET_EXTERNAL_ID), 0));
    WA_TRY(wa_settings_permit_names(site, &store->actor));
    WA_TRY(wa_rule_sets_check(store->db, site));
    WA_TRY(insert_blank(id, store));
    WA_TRY(wa_event_add(store->db, "site-added", *id, 0, NULL));
    return save(store, *id, site);
}
