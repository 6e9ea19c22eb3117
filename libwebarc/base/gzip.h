/* Writing gzip members, with ISA-L: twice as fast as libdeflate's fastest, and 5% larger.
 * Stretches that are compressed already, as in most pictures, are stored as they are. */
#ifndef WA_BASE_GZIP_H
#define WA_BASE_GZIP_H

#include "base/spool.h"

/* Large, so keep one for a thread and use it again. */
typedef struct wa_gzip wa_gzip;

webarc_status wa_gzip_new(wa_gzip **out);
void wa_gzip_free(wa_gzip *gzip);
WA_DEFINE_AUTO(wa_gzip, wa_gzip_free)

/* Starts a member at the end of `out`. */
void wa_gzip_begin(wa_gzip *gzip, wa_spool *out);

/* In haste, members take about a third less time, and 5% more room. */
void wa_gzip_set_haste(wa_gzip *gzip, bool is_in_haste);

/* Before any bytes are added, shows those that will be most of the member. Haste needs that. */
void wa_gzip_foresee(wa_gzip *gzip, wa_str bytes);

webarc_status wa_gzip_add(wa_gzip *gzip, wa_str bytes);

/* Adds the last bytes and ends the member. */
webarc_status wa_gzip_end(wa_gzip *gzip, wa_str bytes);

#endif
