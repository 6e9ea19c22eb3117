/* Replacing a closed file by what must stay of it. */
#ifndef WA_ARCHIVE_PRUNE_REPLACE_H
#define WA_ARCHIVE_PRUNE_REPLACE_H

#include "archive/prune/pruner.h"

/* It is no failure if nothing of the file can go. One that is damaged is left whole and must not
 * keep others from going, so that failure is kept in the pruner's `damage`. */
webarc_status wa_pruner_replace_file(wa_pruner *pruner, int64_t file_id);

/* WEBARC_END if nothing of it can go. It changes nothing. */
webarc_status wa_pruner_look_for_work(const wa_pruner *pruner, int64_t file_id);

#endif
