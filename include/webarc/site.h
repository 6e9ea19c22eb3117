/* Sites: what is harvested again and again. */
#ifndef WEBARC_SITE_H
#define WEBARC_SITE_H

#include <webarc/snapshot.h>

#ifdef __cplusplus
extern "C" {
#endif

/** A site. Its name is its id. */
typedef struct webarc_site {
    const char *name;                 /**< Unique in the store. */
    const char *const *seeds;         /**< Where its crawls start. */
    const char *title;                /**< As set, or else its start page's. */
    const char *external_id;          /**< What another system calls it. */
    const char *classification;       /**< A subject code. */
    const webarc_pair *settings;      /**< Those set for this site. */
    webarc_time added;                /**< When it was added. */
    int64_t snapshots;                /**< How many it has, which is the number of the latest. */
    int64_t current;                  /**< The number of its current snapshot. */
    webarc_time harvested;            /**< When its current snapshot ended. */
    const char *publisher;            /**< By the name that it uses. */
    const char *publisher_normalized; /**< As a catalogue files it. */
    const char *activity;             /**< The publisher's field of activity. */
    const char *contact;              /**< Whom to ask about it. */
    const char *notes;                /**< For curators. */
    const char *const *collections;   /**< In a query, it equals each of these. */
    webarc_time retired;              /**< When its visits were stopped. */
    int64_t bytes;                    /**< The bodies of its current snapshot, as sent. */
    webarc_snapshot_state state;      /**< Of its latest snapshot. */
    int64_t held;                     /**< The snapshot that waits to be approved or rejected. */
    int failing; /**< Whether its latest got nothing, unless it is retired or only a campaign's. */
} webarc_site;

/** The fields of webarc_site. */
typedef enum webarc_site_field {
    WEBARC_SITE_NAME = 100,
    WEBARC_SITE_SEEDS = 101,
    WEBARC_SITE_TITLE = 102,
    WEBARC_SITE_EXTERNAL_ID = 103,
    WEBARC_SITE_CLASSIFICATION = 104,
    WEBARC_SITE_SETTINGS = 105,
    WEBARC_SITE_ADDED = 106,
    WEBARC_SITE_SNAPSHOTS = 107,
    WEBARC_SITE_CURRENT = 108,
    WEBARC_SITE_HARVESTED = 109,
    WEBARC_SITE_PUBLISHER = 110,
    WEBARC_SITE_PUBLISHER_NORMALIZED = 111,
    WEBARC_SITE_ACTIVITY = 112,
    WEBARC_SITE_CONTACT = 113,
    WEBARC_SITE_NOTES = 114,
    WEBARC_SITE_COLLECTIONS = 115,
    WEBARC_SITE_RETIRED = 116,
    WEBARC_SITE_BYTES = 117,
    WEBARC_SITE_STATE = 118,
    WEBARC_SITE_HELD = 119,
    WEBARC_SITE_FAILING = 120
} webarc_site_field;

/** Adds a site. Its seeds are `url`, typed as a person would, and the `seed` values of `settings`;
 * either may be NULL. Without a `name` it is named after its first seed. A seed that is typed as a
 * private address or as localhost is added to the site's `allow-addresses`.
 *
 * Ownership: free `*out` with webarc_row_free.
 * Errors: WEBARC_ERR_INVALID for a bad seed or none; WEBARC_ERR_EXISTS if the name or the
 * external id is taken, or if no name is given and a site has these seeds.
 * Threads: the store handle's.
 */
WEBARC_API webarc_status webarc_site_add(webarc_site **out, webarc_store *store, const char *url,
                                         const webarc_settings *settings);

/** Finds a site by its name, or else by its one seed.
 *
 * Ownership: free `*out` with webarc_row_free.
 * Errors: WEBARC_ERR_NOT_FOUND.
 * Threads: the store handle's.
 */
WEBARC_API webarc_status webarc_site_find(webarc_site **out, webarc_store *store, const char *name);

/** Finds the site that a harvest of `target`, a site's name or a URL, is about, and adds it as
 * webarc_site_add does if it is new. A known site is found by `name` if `settings` has one, and
 * otherwise by its seeds in any order. It is not changed. `settings` may be NULL. A new site's
 * `schedule` is "never", unless they or their preset have one.
 *
 * Ownership: free `*out` with webarc_row_free.
 * Errors: WEBARC_ERR_EXISTS if the named site has other seeds; WEBARC_ERR_NOT_FOUND if `target` is
 * a bare word that names no site; WEBARC_ERR_INVALID for a bad seed.
 * Threads: the store handle's.
 */
WEBARC_API webarc_status webarc_site_ensure(webarc_site **out, webarc_store *store,
                                            const char *target, const webarc_settings *settings);

/** The settings with which the site called `name` is harvested: its own, over its preset's, over
 * the store's. What none of them has is left to its default. A NULL `name` is a site that has none
 * of its own.
 *
 * Ownership: free `*out` with webarc_settings_free.
 * Errors: WEBARC_ERR_NOT_FOUND; WEBARC_ERR_DENIED for others than staff.
 * Threads: the store handle's.
 */
WEBARC_API webarc_status webarc_site_settings(webarc_settings **out, webarc_store *store,
                                              const char *name);

/** Changes the settings that `changes` names, its `name`, `seed` and `title` among them, for the
 * site called `name`. Gives the site as it is then.
 *
 * Ownership: free `*out` with webarc_row_free.
 * Errors: WEBARC_ERR_NOT_FOUND; WEBARC_ERR_EXISTS if a new name or external id is taken;
 * WEBARC_ERR_INVALID if the site would have no name or no seed.
 * Threads: the store handle's.
 */
WEBARC_API webarc_status webarc_site_update(webarc_site **out, webarc_store *store,
                                            const char *name, const webarc_settings *changes);

/** As webarc_site_update for all the sites of a query, which it counts. A NULL `query` is all
 * sites. It commits every 50 ms, so after a failure some are changed. `task` may be NULL.
 *
 * Ownership: nothing changes hands.
 * Errors: WEBARC_ERR_INVALID if `changes` has `name`, `seed` or `external-id`;
 * WEBARC_ERR_CANCELLED.
 * Threads: the store handle's.
 */
WEBARC_API webarc_status webarc_site_update_all(int64_t *out, webarc_store *store,
                                                const webarc_query *query,
                                                const webarc_settings *changes, webarc_task *task);

/** Shows what a site's settings would take and refuse. It crawls `target`, as for
 * webarc_site_ensure, into a temporary store whose decisions say so, and leaves `store` as it is.
 * The crawl ends after 50 URLs or 100 MiB, unless `settings` has `max-urls` or `max-bytes`. If it
 * gets nothing, its snapshot is failed, and the call is not. `store`, `settings` and `task` may be
 * NULL.
 *
 * Ownership: free `*out` with webarc_store_free. Its files go when nothing uses it any more.
 * Errors: as webarc_site_ensure; WEBARC_ERR_CANCELLED.
 * Threads: the store handle's.
 */
WEBARC_API webarc_status webarc_site_try(webarc_store **out, webarc_store *store,
                                         const char *target, const webarc_settings *settings,
                                         webarc_task *task);

/** Stops a site's scheduled visits. All that it has is kept, and it can still be harvested by hand.
 * A site that is retired already stays as it is.
 *
 * Ownership: free `*out` with webarc_row_free.
 * Errors: WEBARC_ERR_NOT_FOUND.
 * Threads: the store handle's.
 */
WEBARC_API webarc_status webarc_site_retire(webarc_site **out, webarc_store *store,
                                            const char *name);

/** Undoes webarc_site_retire.
 *
 * Ownership: free `*out` with webarc_row_free.
 * Errors: WEBARC_ERR_NOT_FOUND.
 * Threads: the store handle's.
 */
WEBARC_API webarc_status webarc_site_reinstate(webarc_site **out, webarc_store *store,
                                               const char *name);

/** webarc_cursor_next for a query of sites.
 *
 * Ownership: `*out` is borrowed until the cursor steps again or is freed.
 * Errors: WEBARC_ERR_INVALID if the cursor is of another kind.
 * Threads: the store handle's.
 */
WEBARC_API webarc_status webarc_site_next(const webarc_site **out, webarc_cursor *cursor);

#ifdef __cplusplus
}
#endif

#endif
