/* Recording events. */
#ifndef WA_STORE_EVENT_H
#define WA_STORE_EVENT_H

#include "db/db.h"

/* Call it in the transaction that makes the event true, which must take turns so that events are
 * committed in their order. `snapshot` may be 0 and `detail` NULL. */
webarc_status wa_event_add(wa_db *db, const char *type, int64_t site_id, int64_t snapshot,
                           const char *detail);

/* Likewise, in a transaction of its own. */
webarc_status wa_event_add_alone(wa_db *db, const char *type, int64_t site_id, int64_t snapshot,
                                 const char *detail);

#endif
