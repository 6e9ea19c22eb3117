/* What every call returns, and the rules that every call follows.
 *
 * - A result comes back through the first parameter, and is NULL after a failure.
 * - What comes back through a `T **` is yours, to be given to the matching `_free`. What comes back
 *   through a `const T **` is borrowed, for as long as the function says.
 * - Every `_free` takes NULL, and handles can be freed in any order.
 * - A function is named for its noun and its verb. `_new` makes a handle, and `_open` one on what
 *   is stored. `_find` gives one row, `_next` a cursor's next, and `_at` an item by its index.
 *   `_add`, `_ensure` and `_update` give the row as it is afterwards, and `_all` counts the rows.
 * - Later releases add values to enums, and members to the end of the structs that the library
 *   hands out. So give a `switch` a `default`, and allocate none of those structs.
 * - Inputs are copied. Text is UTF-8; paths are in the file system's own encoding.
 * - No pointer may be NULL unless the function says so. A NULL, text that is not UTF-8 or a value
 *   out of range gives WEBARC_ERR_INVALID. Any call that allocates can give WEBARC_ERR_MEMORY, and
 *   any that reaches a store WEBARC_ERR_IO, WEBARC_ERR_DATABASE, WEBARC_ERR_UNREACHABLE or
 *   WEBARC_ERR_DAMAGED.
 * - A handle belongs to one thread at a time, together with the store handle that it came from,
 *   unless the function says otherwise.
 * - A callback runs on the thread that made the call, outside any transaction, and what it is given
 *   is borrowed until it returns. It may use the library, but not free the handles of that call. To
 *   end the call, it cancels the task.
 * - Nothing needs setting up. After fork, the child may open handles of its own, and must leave its
 *   parent's alone. If a call was running then, it may get WEBARC_ERR_BUSY for the stores on SQLite
 *   that its parent had open.
 */
#ifndef WEBARC_STATUS_H
#define WEBARC_STATUS_H

#if defined(__GNUC__)
#define WEBARC_API __attribute__((visibility("default")))
#else
#define WEBARC_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/** The outcome of a call. Failures are negative; later releases may add more of them. */
typedef enum webarc_status {
    WEBARC_OK = 0,                /**< Done. */
    WEBARC_END = 1,               /**< No more rows or bytes. This is no failure. */
    WEBARC_ERR_INVALID = -1,      /**< An argument or a setting is wrong. */
    WEBARC_ERR_NOT_FOUND = -2,    /**< There is no such thing, or the actor may not see it. */
    WEBARC_ERR_EXISTS = -3,       /**< The name, the id or the place is taken. */
    WEBARC_ERR_BUSY = -4,         /**< Another crawl or process holds what the call needs. */
    WEBARC_ERR_DENIED = -5,       /**< The handle's actor may not do this. */
    WEBARC_ERR_CANCELLED = -6,    /**< The task was cancelled. */
    WEBARC_ERR_FETCH = -7,        /**< A harvest got nothing, or an endpoint failed. */
    WEBARC_ERR_DAMAGED = -8,      /**< Stored bytes are not what they should be. */
    WEBARC_ERR_VERSION = -9,      /**< The store was written by a newer release. */
    WEBARC_ERR_IO = -10,          /**< The operating system refused a read or a write. */
    WEBARC_ERR_DATABASE = -11,    /**< The database failed. */
    WEBARC_ERR_MEMORY = -12,      /**< Out of memory. */
    WEBARC_ERR_UNSUPPORTED = -13, /**< This build cannot do that. */
    WEBARC_ERR_UNREACHABLE = -14, /**< The database's server does not answer; it may later. */
    WEBARC_ERR_CONFLICT = -15     /**< Someone else has changed the same thing in another way. */
} webarc_status;

/** The message of this thread's last failure, which names the thing and the cause.
 *
 * Ownership: borrowed until this thread's next call that is not a `_free`.
 * Errors: none.
 * Threads: any; each has its own message.
 */
WEBARC_API const char *webarc_error_message(void);

/** The release of the library that is running, such as "1.0.0".
 *
 * Ownership: static.
 * Errors: none.
 * Threads: any.
 */
WEBARC_API const char *webarc_version(void);

/** Frees text that the library returned through a `char **`.
 *
 * Ownership: takes `text`, which may be NULL.
 * Errors: none.
 * Threads: any.
 */
WEBARC_API void webarc_text_free(char *text);

/** The release of these headers, for `#if`: 10203 would be 1.2.3. */
#define WEBARC_VERSION_NUMBER 10000

#ifdef __cplusplus
}
#endif

#endif
