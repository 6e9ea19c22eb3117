/* Rights: who may see what was harvested, and on whose word. Editors set them, and staff see them.
 */
#ifndef WEBARC_RIGHTS_H
#define WEBARC_RIGHTS_H

#include <webarc/body.h>
#include <webarc/query.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Who may see something besides staff. */
typedef enum webarc_access {
    WEBARC_ACCESS_NONE = WEBARC_NONE, /**< As a less specific rule says, or else closed. */
    WEBARC_ACCESS_CLOSED = 0,         /**< Nobody. */
    WEBARC_ACCESS_RESEARCH = 1,       /**< Readers with a grant for the site. Each use is logged. */
    WEBARC_ACCESS_OPEN = 2            /**< Everybody. */
} webarc_access;

/** How far an agreement with a rights holder has got. It changes no access by itself. */
typedef enum webarc_agreement_state {
    WEBARC_AGREEMENT_STATE_NONE = WEBARC_NONE,
    WEBARC_AGREEMENT_STATE_ASKED = 0,
    WEBARC_AGREEMENT_STATE_SIGNED = 1,
    WEBARC_AGREEMENT_STATE_REFUSED = 2
} webarc_agreement_state;

/** A rule. A document's goes before a prefix's, a longer prefix's before a shorter's, and all
 * before the site's. */
typedef struct webarc_rights {
    const char *site;      /**< The site that it holds in. */
    const char *prefix;    /**< The URLs that it is for: any scheme, "www." or not. */
    const char *document;  /**< Or the id of the document that it is for, with all its versions. */
    webarc_access access;  /**< Who may see them. */
    webarc_time embargo;   /**< Until then they are closed. */
    int accepted_only;     /**< 1 if all but accepted documents are closed. */
    const char *holder;    /**< Who holds the rights. */
    const char *agreement; /**< The agreement's number or title. */
    webarc_agreement_state agreement_state; /**< How far that has got. */
    const char *file_name;                  /**< The name that the signed file had. */
    const char *file_digest;                /**< Its SHA-256. */
    webarc_time changed;                    /**< When the rule was last changed. */
} webarc_rights;

/** The fields of webarc_rights. */
typedef enum webarc_rights_field {
    WEBARC_RIGHTS_SITE = 2700,
    WEBARC_RIGHTS_PREFIX = 2701,
    WEBARC_RIGHTS_DOCUMENT = 2702,
    WEBARC_RIGHTS_ACCESS = 2703,
    WEBARC_RIGHTS_EMBARGO = 2704,
    WEBARC_RIGHTS_ACCEPTED_ONLY = 2705,
    WEBARC_RIGHTS_HOLDER = 2706,
    WEBARC_RIGHTS_AGREEMENT = 2707,
    WEBARC_RIGHTS_AGREEMENT_STATE = 2708,
    WEBARC_RIGHTS_FILE_NAME = 2709,
    WEBARC_RIGHTS_FILE_DIGEST = 2710,
    WEBARC_RIGHTS_CHANGED = 2711
} webarc_rights_field;

/** A reader's leave to see a site's research material. Readers see their own. */
typedef struct webarc_grant {
    const char *site;   /**< The site. */
    const char *reader; /**< A user of the store's, or of a host program's. */
    webarc_time until;  /**< The last moment at which it holds. */
    const char *note;   /**< What it is for. Only staff see it. */
    const char *who;    /**< Who gave it. Only staff see it. */
    webarc_time added;  /**< When it was last set. */
} webarc_grant;

/** The fields of webarc_grant. */
typedef enum webarc_grant_field {
    WEBARC_GRANT_SITE = 2800,
    WEBARC_GRANT_READER = 2801,
    WEBARC_GRANT_UNTIL = 2802,
    WEBARC_GRANT_NOTE = 2803,
    WEBARC_GRANT_WHO = 2804,
    WEBARC_GRANT_ADDED = 2805
} webarc_grant_field;

/** Changes a rule, or makes it. `within` is a URL prefix, which has a slash; a document's id; or
 * NULL for the whole site. `changes` ends with NULL, and each is "FIELD=VALUE" for access, embargo,
 * accepted_only, holder, agreement or agreement_state. An empty value clears its field, and a rule
 * with nothing left is removed. An embargo such as "2030-06" ends as that period begins.
 *
 * Ownership: nothing changes hands.
 * Errors: WEBARC_ERR_INVALID for a bad change or prefix; WEBARC_ERR_NOT_FOUND; WEBARC_ERR_DENIED.
 * Threads: the handle's.
 */
WEBARC_API webarc_status webarc_rights_set(webarc_store *store, const char *site,
                                           const char *within, const char *const *changes);

/** Likewise for each row of a query of sites or of documents, and counts them. `task` may be NULL.
 *
 * Ownership: nothing changes hands.
 * Errors: as webarc_rights_set; WEBARC_ERR_CANCELLED, with some of them changed.
 * Threads: the handle's.
 */
WEBARC_API webarc_status webarc_rights_set_all(int64_t *out, webarc_store *store,
                                               const webarc_query *query,
                                               const char *const *changes, webarc_task *task);

/** Removes the rule for `within`, which may be NULL, if there is one. Its signed file stays in the
 * store, and the audit log has its digest.
 *
 * Ownership: nothing changes hands.
 * Errors: WEBARC_ERR_INVALID for a bad prefix; WEBARC_ERR_NOT_FOUND; WEBARC_ERR_DENIED.
 * Threads: the handle's.
 */
WEBARC_API webarc_status webarc_rights_remove(webarc_store *store, const char *site,
                                              const char *within);

/** Copies a signed agreement of up to 64 MiB into the store, as the file of the rule for `within`,
 * which may be NULL. A NULL `path` leaves the rule without one. Earlier files stay in the store.
 *
 * Ownership: nothing changes hands.
 * Errors: WEBARC_ERR_INVALID for a file that is empty, too large or not a regular one;
 * WEBARC_ERR_NOT_FOUND; WEBARC_ERR_DENIED.
 * Threads: the handle's.
 */
WEBARC_API webarc_status webarc_rights_attach_agreement(webarc_store *store, const char *site,
                                                        const char *within, const char *path);

/** Opens the signed file of the rule for `within`, which may be NULL.
 *
 * Ownership: free `*out` with webarc_body_free.
 * Errors: WEBARC_ERR_NOT_FOUND; WEBARC_ERR_DENIED.
 * Threads: the handle's.
 */
WEBARC_API webarc_status webarc_body_open_agreement(webarc_body **out, webarc_store *store,
                                                    const char *site, const char *within);

/** Lets a reader see a site's research material until a time. It replaces their earlier grant for
 * the site. `note` may be NULL.
 *
 * Ownership: nothing changes hands.
 * Errors: WEBARC_ERR_INVALID for a bad name, or if `until` has passed; WEBARC_ERR_NOT_FOUND;
 * WEBARC_ERR_DENIED.
 * Threads: the handle's.
 */
WEBARC_API webarc_status webarc_grant_set(webarc_store *store, const char *site, const char *reader,
                                          webarc_time until, const char *note);

/** Takes a grant back.
 *
 * Ownership: nothing changes hands.
 * Errors: WEBARC_ERR_NOT_FOUND; WEBARC_ERR_DENIED.
 * Threads: the handle's.
 */
WEBARC_API webarc_status webarc_grant_revoke(webarc_store *store, const char *site,
                                             const char *reader);

/** webarc_cursor_next for a query of rights.
 *
 * Ownership: `*out` is borrowed until the cursor steps again or is freed.
 * Errors: WEBARC_ERR_INVALID if the cursor is of another kind.
 * Threads: the store handle's.
 */
WEBARC_API webarc_status webarc_rights_next(const webarc_rights **out, webarc_cursor *cursor);

/** webarc_cursor_next for a query of grants.
 *
 * Ownership: `*out` is borrowed until the cursor steps again or is freed.
 * Errors: WEBARC_ERR_INVALID if the cursor is of another kind.
 * Threads: the store handle's.
 */
WEBARC_API webarc_status webarc_grant_next(const webarc_grant **out, webarc_cursor *cursor);

#ifdef __cplusplus
}
#endif

#endif
