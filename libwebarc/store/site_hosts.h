/* The hosts of each site's seeds and mirrors, without "www.". A site's row lists its own; the table
 * `site_host` is the index of that. */
#ifndef WA_STORE_SITE_HOSTS_H
#define WA_STORE_SITE_HOSTS_H

#include "format/url.h"
#include "store/row.h"
#include "store/settings.h"

webarc_status wa_site_hosts_save(wa_db *db, int64_t site_id, const webarc_settings *site);

/* The newest site that has the URL's host, or WEBARC_END. */
webarc_status wa_site_on_host(wa_row **out, webarc_store *store, const wa_url *url);

#endif
