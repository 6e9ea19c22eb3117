/* A site's row, and the settings that it holds. */
#ifndef WA_STORE_SITE_H
#define WA_STORE_SITE_H

#include "store/row.h"
#include "store/settings.h"

/* Fails with WEBARC_ERR_NOT_FOUND. */
webarc_status wa_no_such_site(const char *name);

/* By its name alone. If there is none, the first gives WEBARC_END, and the second fails. */
webarc_status wa_site_select(wa_row **out, webarc_store *store, const char *name);
webarc_status wa_site_named(wa_row **out, webarc_store *store, const char *name);

/* The id of the site of that name; or 0, which stands for any site, if the name is NULL. */
webarc_status wa_site_id(int64_t *out, webarc_store *store, const char *name);

/* WEBARC_ERR_EXISTS if a site other than `id` has the name. */
webarc_status wa_site_check_name(webarc_store *store, const char *name, int64_t id);

/* All that was set for the site, its name, seeds and secrets too. */
webarc_status wa_site_load(webarc_settings **out, webarc_store *store, int64_t id);

/* These two are for within a transaction, and for a site with tidy seeds. They allow no addresses.
 * After WEBARC_ERR_EXISTS or WEBARC_ERR_INVALID they have written nothing. */
webarc_status wa_site_insert(int64_t *id, webarc_store *store, webarc_settings *site);
webarc_status wa_site_save(webarc_store *store, int64_t id, webarc_settings *site);

/* Retires the site, or with WEBARC_NONE reinstates it. WEBARC_END if it was so already. */
webarc_status wa_site_set_retired(webarc_store *store, int64_t id, webarc_time since);

/* The settings of a crawl: the store's, the site's and then `run`, and the site's seeds. */
webarc_status wa_site_settings_in_force(webarc_settings **out, webarc_store *store, int64_t site_id,
                                        const webarc_settings *run);

#endif
