/* Keeping the search index up with what comes into the store. */
#ifndef WA_SEARCH_INDEXING_H
#define WA_SEARCH_INDEXING_H

#include "store/settings.h"
#include "store/store.h"

/* Indexes what is left of a site, unless its `settings` say "later". It cannot fail: what it does
 * not get done is logged, and left for webarc_index_run. `task` may be NULL. */
void wa_index_site(webarc_store *store, int64_t site_id, const webarc_settings *settings,
                   webarc_task *task);

/* Has the next indexing go through a snapshot again, some of whose captures have gained bodies. It
 * cannot fail either. */
void wa_index_reopen(webarc_store *store, int64_t snapshot_id);

/* As wa_index_site for all that the store has, by its own setting, but cancelling is a failure. */
webarc_status wa_index_all_sites(webarc_store *store, webarc_task *task);

/* As WEBARC_INDEX_MODE_REBUILD, for another call, whose task keeps its figures. */
webarc_status wa_index_rebuild(webarc_store *store, webarc_task *task);

#endif
