/* Users, their API tokens, and whom a store handle acts as. */
#ifndef WEBARC_USER_H
#define WEBARC_USER_H

#include <webarc/query.h>
#include <webarc/role.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Someone who can log in. Only administrators see other users than themselves. */
typedef struct webarc_user {
    const char *name;     /**< Up to 100 bytes of letters, digits, inner spaces and .'@_+- */
    webarc_role role;     /**< From reader up. */
    int has_password;     /**< 1 if one was set. */
    webarc_time added;    /**< When the user was added. */
    webarc_time disabled; /**< Since when neither password nor tokens work. */
} webarc_user;

/** The fields of webarc_user. */
typedef enum webarc_user_field {
    WEBARC_USER_NAME = 2400,
    WEBARC_USER_ROLE = 2401,
    WEBARC_USER_HAS_PASSWORD = 2402,
    WEBARC_USER_ADDED = 2403,
    WEBARC_USER_DISABLED = 2404
} webarc_user_field;

/** An API token, without its secret. Only administrators see other users' tokens. */
typedef struct webarc_token {
    const char *id;      /**< Its secret begins with this and a dot. */
    const char *user;    /**< Whose it is. */
    const char *label;   /**< What it is for. */
    webarc_time added;   /**< When it was made. */
    webarc_time until;   /**< The last moment at which it works. */
    webarc_time revoked; /**< When it was revoked. */
} webarc_token;

/** The fields of webarc_token. */
typedef enum webarc_token_field {
    WEBARC_TOKEN_ID = 2500,
    WEBARC_TOKEN_USER = 2501,
    WEBARC_TOKEN_LABEL = 2502,
    WEBARC_TOKEN_ADDED = 2503,
    WEBARC_TOKEN_UNTIL = 2504,
    WEBARC_TOKEN_REVOKED = 2505
} webarc_token_field;

/** Makes the handle act as the user `name` with that role, whether or not the store has such a
 * user: this is for a program with logins of its own. With WEBARC_ROLE_NONE the role is that of the
 * store's user. A NULL `name` is anonymous with WEBARC_ROLE_ANONYMOUS, and with
 * WEBARC_ROLE_ADMINISTRATOR what a new handle is.
 *
 * A protocol call is anonymous unless the handle has a named user. Cursors and bodies that are open
 * keep the actor that they had.
 *
 * Ownership: nothing changes hands.
 * Errors: WEBARC_ERR_NOT_FOUND; WEBARC_ERR_DENIED for a disabled user; WEBARC_ERR_INVALID for a bad
 * name, or a role that does not go with it. The handle is then anonymous.
 * Threads: the handle's.
 */
WEBARC_API webarc_status webarc_store_act_as(webarc_store *store, const char *name,
                                             webarc_role role);

/** Checks a password, which takes 128 MiB and a good part of a second, and makes the handle act as
 * that user.
 *
 * Ownership: free `*out` with webarc_row_free.
 * Errors: WEBARC_ERR_DENIED, alike for a wrong name, a wrong password and a disabled user. The
 * handle is then anonymous.
 * Threads: the handle's.
 */
WEBARC_API webarc_status webarc_user_log_in(webarc_user **out, webarc_store *store,
                                            const char *name, const char *password);

/** Makes the handle act as the user whose token has that secret.
 *
 * Ownership: free `*out` with webarc_row_free.
 * Errors: WEBARC_ERR_DENIED if the token is unknown, expired, revoked or a disabled user's. The
 * handle is then anonymous.
 * Threads: the handle's.
 */
WEBARC_API webarc_status webarc_token_log_in(webarc_user **out, webarc_store *store,
                                             const char *secret);

/** Adds a user, who has no password yet. For administrators.
 *
 * Ownership: free `*out` with webarc_row_free.
 * Errors: WEBARC_ERR_EXISTS; WEBARC_ERR_INVALID for a bad name; WEBARC_ERR_DENIED.
 * Threads: the handle's.
 */
WEBARC_API webarc_status webarc_user_add(webarc_user **out, webarc_store *store, const char *name,
                                         webarc_role role);

/** Finds a user by name.
 *
 * Ownership: free `*out` with webarc_row_free.
 * Errors: WEBARC_ERR_NOT_FOUND.
 * Threads: the handle's.
 */
WEBARC_API webarc_status webarc_user_find(webarc_user **out, webarc_store *store, const char *name);

/** Changes a user's role, from their next login on. For administrators other than that user.
 *
 * Ownership: nothing changes hands.
 * Errors: WEBARC_ERR_NOT_FOUND; WEBARC_ERR_DENIED.
 * Threads: the handle's.
 */
WEBARC_API webarc_status webarc_user_set_role(webarc_store *store, const char *name,
                                              webarc_role role);

/** Sets a user's `password`, of 8 characters to 1,024 bytes, or with NULL removes it. For that
 * user, and for administrators.
 *
 * Ownership: nothing changes hands.
 * Errors: WEBARC_ERR_INVALID for its length; WEBARC_ERR_NOT_FOUND; WEBARC_ERR_DENIED.
 * Threads: the handle's.
 */
WEBARC_API webarc_status webarc_user_set_password(webarc_store *store, const char *name,
                                                  const char *password);

/** Keeps a user from logging in, or with 0 lets them again. For administrators other than that
 * user.
 *
 * Ownership: nothing changes hands.
 * Errors: WEBARC_ERR_NOT_FOUND; WEBARC_ERR_DENIED.
 * Threads: the handle's.
 */
WEBARC_API webarc_status webarc_user_set_disabled(webarc_store *store, const char *name,
                                                  int disabled);

/** Makes a token, and gives its secret, which the store does not keep. `label` may be NULL, and
 * `until` WEBARC_NONE. For that user, and for administrators.
 *
 * Ownership: free `*out` with webarc_text_free.
 * Errors: WEBARC_ERR_INVALID if `until` has passed; WEBARC_ERR_NOT_FOUND; WEBARC_ERR_DENIED.
 * Threads: the handle's.
 */
WEBARC_API webarc_status webarc_token_add(char **out, webarc_store *store, const char *user,
                                          const char *label, webarc_time until);

/** Revokes a token, by its id or its secret. For its user, and for administrators.
 *
 * Ownership: nothing changes hands.
 * Errors: WEBARC_ERR_NOT_FOUND.
 * Threads: the handle's.
 */
WEBARC_API webarc_status webarc_token_revoke(webarc_store *store, const char *id);

/** webarc_cursor_next for a query of users.
 *
 * Ownership: `*out` is borrowed until the cursor steps again or is freed.
 * Errors: WEBARC_ERR_INVALID if the cursor is of another kind.
 * Threads: the store handle's.
 */
WEBARC_API webarc_status webarc_user_next(const webarc_user **out, webarc_cursor *cursor);

/** webarc_cursor_next for a query of tokens.
 *
 * Ownership: `*out` is borrowed until the cursor steps again or is freed.
 * Errors: WEBARC_ERR_INVALID if the cursor is of another kind.
 * Threads: the store handle's.
 */
WEBARC_API webarc_status webarc_token_next(const webarc_token **out, webarc_cursor *cursor);

#ifdef __cplusplus
}
#endif

#endif
