/* Blocks: the answers to takedown requests. Only administrators make them and see them. */
#ifndef WEBARC_BLOCK_H
#define WEBARC_BLOCK_H

#include <webarc/query.h>

#ifdef __cplusplus
extern "C" {
#endif

/** What a block covers. URLs match under any scheme, and with or without "www.". */
typedef enum webarc_extent {
    WEBARC_EXTENT_URL = 0,    /**< One URL. */
    WEBARC_EXTENT_PREFIX = 1, /**< All URLs that begin so. */
    WEBARC_EXTENT_BYTES = 2   /**< A file's bytes, at any address. */
} webarc_extent;

/** A case. It stays on record when its block is lifted. */
typedef struct webarc_block {
    webarc_extent extent;    /**< What the target is. */
    const char *target;      /**< A URL, a prefix or a digest. */
    const char *const *urls; /**< Where the store had the bytes: up to 1,000 URLs. */
    const char *reason;      /**< Why. */
    const char *requester;   /**< Who asked for it. */
    const char *who;         /**< Who blocked it. */
    webarc_time added;       /**< When. */
    webarc_time lifted;      /**< When it was lifted. */
} webarc_block;

/** The fields of webarc_block. */
typedef enum webarc_block_field {
    WEBARC_BLOCK_EXTENT = 2900,
    WEBARC_BLOCK_TARGET = 2901,
    WEBARC_BLOCK_URLS = 2902,
    WEBARC_BLOCK_REASON = 2903,
    WEBARC_BLOCK_REQUESTER = 2904,
    WEBARC_BLOCK_WHO = 2905,
    WEBARC_BLOCK_ADDED = 2906,
    WEBARC_BLOCK_LIFTED = 2907
} webarc_block_field;

/** Hides a target in all sites from all but administrators, whatever their rights say, and keeps
 * crawls from asking for it. Bytes are named by "sha256:" and 64 digits, or by a URL whose copy has
 * them; crawls then leave out the addresses at which the store has them. `reason` and `requester`
 * may be NULL.
 *
 * Ownership: free `*out` with webarc_row_free.
 * Errors: WEBARC_ERR_INVALID for a bad target, or one of over 2,000 bytes; WEBARC_ERR_NOT_FOUND if
 * the URL of the bytes has no capture; WEBARC_ERR_DENIED.
 * Threads: the handle's.
 */
WEBARC_API webarc_status webarc_block_add(webarc_block **out, webarc_store *store,
                                          webarc_extent extent, const char *target,
                                          const char *reason, const char *requester);

/** Lifts every block of that extent and target. `reason` may be NULL, and goes to the audit log.
 *
 * Ownership: nothing changes hands.
 * Errors: WEBARC_ERR_NOT_FOUND; WEBARC_ERR_DENIED.
 * Threads: the handle's.
 */
WEBARC_API webarc_status webarc_block_lift(webarc_store *store, webarc_extent extent,
                                           const char *target, const char *reason);

/** webarc_cursor_next for a query of blocks.
 *
 * Ownership: `*out` is borrowed until the cursor steps again or is freed.
 * Errors: WEBARC_ERR_INVALID if the cursor is of another kind.
 * Threads: the store handle's.
 */
WEBARC_API webarc_status webarc_block_next(const webarc_block **out, webarc_cursor *cursor);

#ifdef __cplusplus
}
#endif

#endif
