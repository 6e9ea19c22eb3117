/* A store: one archive, which is a folder of WARC files and a database. */
#ifndef WEBARC_STORE_H
#define WEBARC_STORE_H

#include <webarc/settings.h>
#include <webarc/task.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Use one handle per thread. Any number of handles and processes may share a store. */
typedef struct webarc_store webarc_store;

/** The bits of webarc_store_open's flags. */
typedef enum webarc_open_flag {
    WEBARC_OPEN_CREATE = 1, /**< Make the store, and its folder, if there is none. */
    WEBARC_OPEN_RECOVER = 2 /**< If it has lost its database, give it an empty one to reindex. */
} webarc_open_flag;

/** Opens the store in the folder `path`. An older format is migrated, and a snapshot whose process
 * died is put in order and marked paused.
 *
 * Ownership: free `*out` with webarc_store_free.
 * Errors: WEBARC_ERR_NOT_FOUND if there is no store; WEBARC_ERR_VERSION, with nothing touched, if a
 * newer release wrote it.
 * Threads: any.
 */
WEBARC_API webarc_status webarc_store_open(webarc_store **out, const char *path, unsigned flags);

/** As webarc_store_open, for a store whose database is in PostgreSQL. `database` is a URL such as
 * "postgresql://user@host/name", or a libpq connection string. A new store remembers it, without
 * its password. A `database` that is NULL, as webarc_store_open has it, stands for
 * $WEBARC_DATABASE, or else for what the store remembers; "" for the latter alone.
 *
 * Ownership: free `*out` with webarc_store_free.
 * Errors: as webarc_store_open; WEBARC_ERR_UNREACHABLE if the server does not answer;
 * WEBARC_ERR_DATABASE if it refuses; WEBARC_ERR_VERSION if it is older than version 14;
 * WEBARC_ERR_INVALID if the database is not this store's; WEBARC_ERR_UNSUPPORTED in a build without
 * PostgreSQL.
 * Threads: any.
 */
WEBARC_API webarc_status webarc_store_connect(webarc_store **out, const char *path,
                                              const char *database, unsigned flags);

/** Copies the store's database to an empty `database` in PostgreSQL, or with NULL to SQLite, reads
 * the copy back and compares it, and only then makes it the store's and this handle's. The old
 * database is left as it was. `task` may be NULL; it counts rows, and its callback must leave the
 * store alone.
 *
 * Ownership: nothing changes hands.
 * Errors: as webarc_store_connect; WEBARC_ERR_BUSY if the store is open elsewhere, or the handle
 * has cursors or crawls; WEBARC_ERR_EXISTS if the database has a store; WEBARC_ERR_CANCELLED.
 * Threads: the handle's.
 */
WEBARC_API webarc_status webarc_store_move(webarc_store *store, const char *database,
                                           webarc_task *task);

/** Frees the handle. Cursors and crawls that came from it go on working.
 *
 * Ownership: takes `store`.
 * Errors: none.
 * Threads: the handle's.
 */
WEBARC_API void webarc_store_free(webarc_store *store);

/** How much a log message matters. */
typedef enum webarc_log_level {
    WEBARC_LOG_LEVEL_INFO = 0, /**< A crawl began, was resumed, paused or ended. */
    WEBARC_LOG_LEVEL_WARNING =
        1,                     /**< A URL failed, a limit was hit, or damage was worked around. */
    WEBARC_LOG_LEVEL_ERROR = 2 /**< A call did its work, but a published site could not follow. */
} webarc_log_level;

/** Gets one line for a person to read, without a line break. Its wording may change. */
typedef void (*webarc_log_fn)(webarc_log_level level, const char *message, void *context);

/** Sets the callback that hears what calls on this handle are doing, or with NULL removes it.
 * Without one the library says nothing.
 *
 * Ownership: `context` stays yours, and may be NULL. It must last as long as the handle and the
 * crawls that came from it.
 * Errors: only the common ones.
 * Threads: the handle's.
 */
WEBARC_API webarc_status webarc_store_on_log(webarc_store *store, webarc_log_fn callback,
                                             void *context);

/** The settings that were set for the whole store. For editors and administrators.
 *
 * Ownership: free `*out` with webarc_settings_free.
 * Errors: only the common ones.
 * Threads: the handle's.
 */
WEBARC_API webarc_status webarc_store_settings(webarc_settings **out, webarc_store *store);

/** Those of them that are WEBARC_SETTING_PUBLIC, for anybody: what the archive says of itself, and
 * what its crawler tells every server anyway.
 *
 * Ownership: free `*out` with webarc_settings_free.
 * Errors: only the common ones.
 * Threads: the handle's.
 */
WEBARC_API webarc_status webarc_store_public_settings(webarc_settings **out, webarc_store *store);

/** Changes the store's settings that `changes` names, and leaves the others.
 *
 * Ownership: nothing changes hands.
 * Errors: WEBARC_ERR_INVALID for a setting that is WEBARC_SETTING_OF_SITE or
 * WEBARC_SETTING_NOT_OF_STORE, and for a `database` that is not a new address of the store's own.
 * Threads: the handle's.
 */
WEBARC_API webarc_status webarc_store_update(webarc_store *store, const webarc_settings *changes);

#ifdef __cplusplus
}
#endif

#endif
