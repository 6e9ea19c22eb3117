#include "store/site_hosts.h"

#include "db/url_key.h"
#include "format/template.h"

static wa_value key_of(const wa_url *url)
{
    return wa_span(wa_str_first(wa_url_bare_authority(url), WA_URL_KEY_PREFIX));
}

/* An imported seed may be of a kind that no crawl could ask for. */
static webarc_status add_host(wa_db *db, int64_t site_id, wa_str address)
{
    WA_URL(url);
    webarc_status status = wa_url_parse_typed(&url, address);
    if (status != WEBARC_OK)
        return status == WEBARC_ERR_INVALID || status == WEBARC_ERR_UNSUPPORTED ? WEBARC_OK
                                                                                : status;
    return wa_db_post(db,
                      "INSERT INTO site_host (site_id, host) VALUES (?1, coalesce(?2, ''))"
                      " ON CONFLICT DO NOTHING",
                      WA_ARGS(wa_int(site_id), key_of(&url)));
}

webarc_status wa_site_hosts_save(wa_db *db, int64_t site_id, const webarc_settings *site)
{
    WA_TRY(wa_db_post(db, "DELETE FROM site_host WHERE site_id = ?1", WA_ARGS(wa_int(site_id))));
    for (size_t i = 0; i < wa_settings_count(site, WA_SET_SEED); i++) {
        wa_str seed = wa_str_of(wa_settings_item(site, WA_SET_SEED, i));
        WA_TRY(add_host(db, site_id, wa_template_stem(seed)));
    }
    for (size_t i = 0; i < wa_settings_count(site, WA_SET_ALIASES); i++) {
        wa_str alias = wa_str_of(wa_settings_item(site, WA_SET_ALIASES, i));
        WA_TRY(add_host(db, site_id, wa_str_cut(&alias, '=')));
    }
    return WEBARC_OK;
}

webarc_status wa_site_on_host(wa_row **out, webarc_store *store, const wa_url *url)
{
    return wa_row_select(out, store, WEBARC_KIND_SITE,
                         "s.id = (SELECT max(site_id + 0) FROM site_host WHERE host = ?1)",
                         WA_ARGS(key_of(url)));
}
