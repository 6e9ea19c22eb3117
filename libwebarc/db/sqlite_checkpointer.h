/* Copies SQLite's log into the database on a thread of its own. In a large store most pages that a
 * batch changes lie apart, and syncing them would take a third of the writer's time. */
#ifndef WA_DB_SQLITE_CHECKPOINTER_H
#define WA_DB_SQLITE_CHECKPOINTER_H

#include <sqlite3.h>

#include "base/error.h"

typedef struct wa_checkpointer wa_checkpointer;

/* Takes the place of the connection's own checkpoints. The thread starts once the log is long. */
webarc_status wa_checkpointer_new(wa_checkpointer **out, sqlite3 *writer);

/* Before the connection is closed. Takes NULL. */
void wa_checkpointer_free(wa_checkpointer *checkpointer);

#endif
