/* Keeping a database in use for a child that was forked while it was open. */
#ifndef WA_DB_FORK_GUARD_H
#define WA_DB_FORK_GUARD_H

#include <sqlite3.h>

#include "base/error.h"

typedef struct wa_fork_guard wa_fork_guard;

/* For each connection to a file, once it is open. WEBARC_ERR_BUSY in a child that cannot use it. */
webarc_status wa_fork_guard_enter(wa_fork_guard **out, const char *path);

/* Closes the connection. `guard` is NULL if it never entered. */
void wa_fork_guard_close(wa_fork_guard *guard, sqlite3 *connection);

/* 1 before a connection may take the locks of a transaction, and -1 once it has none. */
void wa_fork_guard_count_work(int change);

#endif
