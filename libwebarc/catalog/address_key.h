/* One spelling for the addresses that a cataloguer would take for the same resource. */
#ifndef WA_CATALOG_ADDRESS_KEY_H
#define WA_CATALOG_ADDRESS_KEY_H

#include "format/url.h"

/* Appends a normalised URL without its scheme, "www." and index page, and with its query sorted.
 * `typed` is the text that it was parsed from, which still has its fragment. */
void wa_address_key_add(wa_buf *out, const wa_url *url, wa_str typed);

#endif
