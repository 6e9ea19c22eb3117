/* Finding out how links fare. They are the seeds of one crawl into a store that is thrown away, so
 * the address guard, restraints, robots.txt and delays hold as for any crawl. */
#ifndef WA_ARCHIVE_LINKS_PROBE_H
#define WA_ARCHIVE_LINKS_PROBE_H

#include <webarc/catalog.h>

#include "store/store.h"

typedef struct wa_probed_link {
    wa_buf url;
    webarc_link_state finding; /* BROKEN only if it is said to be gone */
    wa_buf detail;
} wa_probed_link;

/* Sets the finding and the detail of each. */
webarc_status wa_links_probe(wa_probed_link *links, size_t count, webarc_store *store,
                             webarc_task *task);

#endif
