#include "archive/directory/merge.h"

#include <inttypes.h>

#include "format/url.h"
#include "store/audited.h"

void wa_merger_free(wa_merger *merger)
{
    wa_buf_free(&merger->claims.lines);
    wa_buf_free(&merger->site);
    wa_buf_free(&merger->detail);
}

/* The site as the row wants it. `before` may be NULL. */
static webarc_status compose(webarc_settings **out, const webarc_settings *before,
                             const webarc_settings *row, const webarc_settings *for_all)
{
    WA_SETTINGS(site);
    WA_TRY(webarc_settings_new(&site));
    WA_TRY(wa_settings_edit(site, before));
    WA_TRY(wa_settings_edit(site, row));
    for (wa_setting setting = 0; setting < WA_SETTING_COUNT; setting++) {
        size_t count = wa_settings_count(for_all, setting);
        if (count == 0 || (setting != WA_SET_COLLECTION && wa_settings_count(row, setting) > 0))
            continue;
        if (setting != WA_SET_COLLECTION)
            json_array_clear(site->values[setting]);
        for (size_t i = 0; i < count; i++)
            WA_TRY(wa_settings_append(site, setting, wa_settings_item(for_all, setting, i)));
    }
    WA_TRY(wa_settings_tidy(site, WA_SET_COLLECTION));
    *out = WA_TAKE(site);
    return WEBARC_OK;
}

static void add_values(wa_buf *out, const webarc_settings *site, wa_setting setting)
{
    size_t count = wa_settings_count(site, setting);
    if (count == 0 || wa_directory_field_is((wa_directory_field)setting, WEBARC_SETTING_SECRET)) {
        wa_buf_add_text(out, count ? WA_SECRET_SHOWN : "nothing");
        return;
    }
    for (size_t i = 0; i < count; i++)
        wa_buf_printf(out, "%s\"%s\"", i ? ", " : "", wa_settings_item(site, setting, i));
}

static void describe_changes(wa_buf *out, const webarc_settings *before,
                             const webarc_settings *after)
{
    for (wa_setting setting = 0; setting < WA_SETTING_COUNT; setting++) {
        if (before->values[setting] == after->values[setting] ||
            json_equal(before->values[setting], after->values[setting]))
            continue;
        wa_buf_printf(out, "%s%s: ", out->len ? "; " : "",
                      wa_directory_field_name((wa_directory_field)setting));
        add_values(out, before, setting);
        wa_buf_add_text(out, " -> ");
        add_values(out, after, setting);
    }
}

/* WEBARC_END unless one of the site's seeds has the scheme, host and port of `seed`. */
static webarc_status find_origin(const webarc_settings *site, const char *seed)
{
    WA_URL(url);
    WA_TRY(wa_url_parse(&url, wa_str_of(seed), NULL, NULL));
    wa_str origin = wa_str_first(wa_buf_str(&url.href), url.href.len - wa_url_target(&url).len + 1);
    for (size_t i = 0; i < wa_settings_count(site, WA_SET_SEED); i++)
        if (wa_str_starts(wa_str_of(wa_settings_item(site, WA_SET_SEED, i)), origin))
            return WEBARC_OK;
    return WEBARC_END;
}

/* Logins and headers go to the seeds' hosts, so a file must not be able to choose those. */
static webarc_status check_secrets_stay(const webarc_settings *before, const webarc_settings *row)
{
    bool keeps_secrets = (before->values[WA_SET_LOGIN] && !row->values[WA_SET_LOGIN]) ||
                         (before->values[WA_SET_HEADER] && !row->values[WA_SET_HEADER]);
    for (size_t i = 0; keeps_secrets && i < wa_settings_count(row, WA_SET_SEED); i++) {
        webarc_status status = find_origin(before, wa_settings_item(row, WA_SET_SEED, i));
        if (status == WEBARC_END)
            return wa_fail(WEBARC_ERR_INVALID, "the site's login or header would go to another "
                                               "host; change its seed by hand first");
        WA_TRY(status);
    }
    return WEBARC_OK;
}

/* WEBARC_END if that changed nothing. */
static webarc_status apply_retired(wa_merger *merger, int64_t id, const wa_listing *listing)
{
    if (!listing->tells_retired)
        return WEBARC_END;
    WA_TRY(wa_site_set_retired(merger->store, id, listing->retired));
    wa_buf_printf(&merger->detail, "%s%s", merger->detail.len ? "; " : "",
                  listing->retired == WEBARC_NONE ? "reinstated" : "retired");
    return WEBARC_OK;
}

static webarc_status add_site(int64_t *id, wa_merger *merger, const wa_listing *listing)
{
    WA_SETTINGS(site);
    if (wa_settings_count(listing->changes, WA_SET_SEED) == 0)
        return wa_fail(WEBARC_ERR_INVALID, "the row has no URL, and is not a known site's");
    WA_TRY(compose(&site, NULL, listing->changes, merger->for_all));
    WA_TRY(wa_site_insert(id, merger->store, site));
    wa_buf_add_text(&merger->site, wa_settings_text(site, WA_SET_NAME));
    merger->effect = WEBARC_IMPORT_EFFECT_ADDED;
    return wa_end_is_ok(apply_retired(merger, *id, listing));
}

static webarc_status update_site(int64_t id, wa_merger *merger, const wa_listing *listing)
{
    WA_SETTINGS(before);
    WA_SETTINGS(after);
    int64_t earlier_line = wa_claims_line(&merger->claims, id);
    WA_TRY(wa_site_load(&before, merger->store, id));
    WA_TRY(compose(&after, before, listing->changes, merger->for_all));
    describe_changes(&merger->detail, before, after);
    WA_TRY(wa_buf_status(&merger->detail));
    if (earlier_line && merger->detail.len > 0)
        return wa_fail(WEBARC_ERR_EXISTS, "line %" PRId64 " is the same site, \"%s\"", earlier_line,
                       wa_settings_text(before, WA_SET_NAME));
    WA_TRY(check_secrets_stay(before, listing->changes));
    if (merger->detail.len > 0)
        WA_TRY(wa_site_save(merger->store, id, after));
    if (!earlier_line)
        WA_TRY(wa_end_is_ok(apply_retired(merger, id, listing)));
    wa_buf_add_text(&merger->site, wa_settings_text(after, WA_SET_NAME));
    merger->effect =
        merger->detail.len > 0 ? WEBARC_IMPORT_EFFECT_UPDATED : WEBARC_IMPORT_EFFECT_UNCHANGED;
    return WEBARC_OK;
}

webarc_status wa_merge(wa_merger *merger, const wa_listing *listing)
{
    int64_t id;
    wa_buf_clear(&merger->site);
    wa_buf_clear(&merger->detail);
    WA_TRY(wa_directory_match(&id, merger->store, listing->changes, &merger->claims));
    WA_TRY(id ? update_site(id, merger, listing) : add_site(&id, merger, listing));
    WA_TRY(wa_buf_status(&merger->site));
    WA_TRY(wa_buf_status(&merger->detail));
    if (merger->effect != WEBARC_IMPORT_EFFECT_UNCHANGED)
        WA_TRY(
            wa_audit(merger->store->db, &merger->store->actor, "site import", merger->site.data,
                     merger->effect == WEBARC_IMPORT_EFFECT_ADDED ? "added" : merger->detail.data));
    return wa_claims_line(&merger->claims, id) ? WEBARC_OK
                                               : wa_claims_add(&merger->claims, id, listing->line);
}
