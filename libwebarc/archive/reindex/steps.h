/* The steps of reindexing, in their order. Each can be repeated. */
#ifndef WA_ARCHIVE_REINDEX_STEPS_H
#define WA_ARCHIVE_REINDEX_STEPS_H

#include "archive/reindex/folder.h"

/* Adds the site that has this folder, with these `folders` of snapshots and deposits in it.
 * WEBARC_END if they hold nothing. */
webarc_status wa_reindex_site(int64_t *id, wa_verifier *verifier, const char *site_folder,
                              const wa_names *folders);

/* Gives a folder that has no row one, or renews a row that the folder has outgrown. Such a
 * snapshot `is_reindexed` until it is concluded. WEBARC_END if the folder holds nothing. */
webarc_status wa_reindex_snapshot(wa_folder *folder);

/* Removes the files that a prune made from one which is there too. Their records that this one
 * lacks go to a new file. */
webarc_status wa_reindex_spares(const wa_folder *folder);

/* For a file that has no row. WEBARC_ERR_DAMAGED if one that a prune made from it has, and is there
 * too: a capture's row can point at only one of the two. */
webarc_status wa_reindex_check_not_replaced(const wa_folder *folder, const char *path);

/* Whether a file has another tool's records. */
bool wa_name_is_imported(const char *name);

/* Enters the records that have no row. Unless the snapshot `is_reindexed`, the rows of the store's
 * own files are mended too. */
webarc_status wa_reindex_files(const wa_folder *folder, bool is_reindexed);
webarc_status wa_reindex_mend(const wa_folder *folder, const wa_file_row *row);

/* Makes a snapshot's decisions from its crawl.log. */
webarc_status wa_reindex_decisions(const wa_folder *folder);

/* Once the whole store's revisits have their originals: gives each of the site's reindexed
 * snapshots its copy, and follows the documents through them and the deposits. */
webarc_status wa_reindex_conclude(wa_verifier *verifier, int64_t site_id);

#endif
