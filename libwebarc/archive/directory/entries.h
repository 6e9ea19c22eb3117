/* The entries of an import, held back until their transaction is over. */
#ifndef WA_ARCHIVE_DIRECTORY_ENTRIES_H
#define WA_ARCHIVE_DIRECTORY_ENTRIES_H

#include <webarc/directory.h>

#include "base/arena.h"
#include "base/buf.h"

/* Set the first three, which may be NULL, and leave the rest zero. It remembers failure. */
typedef struct wa_entries {
    webarc_import_entry_fn on_entry;
    void *context;
    webarc_task *task;
    wa_buf held;
    wa_arena texts;
} wa_entries;

/* Copies the texts. An empty one becomes NULL. */
void wa_entries_add(wa_entries *entries, webarc_import_entry entry);

/* Gives all that is held to the callback and to the task's figures. */
webarc_status wa_entries_tell(wa_entries *entries);

void wa_entries_free(wa_entries *entries);

#endif
