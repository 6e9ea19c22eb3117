/* The catalogue: a store's records. All may read those that are published. A contributor adds
 * records and changes their own, and an editor anyone's. */
#ifndef WEBARC_CATALOG_H
#define WEBARC_CATALOG_H

#include <webarc/record.h>
#include <webarc/site.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Where a record stands. None is ever deleted. */
typedef enum webarc_record_state {
    WEBARC_RECORD_STATE_NONE = WEBARC_NONE,
    WEBARC_RECORD_STATE_DRAFT = 0,
    WEBARC_RECORD_STATE_PUBLISHED = 1,
    WEBARC_RECORD_STATE_WITHDRAWN = 2
} webarc_record_state;

/** What a record describes, which follows from its terms `site`, `page` and `document`. */
typedef enum webarc_resource {
    WEBARC_RESOURCE_NONE = WEBARC_NONE,
    WEBARC_RESOURCE_OUTSIDE = 0,  /**< Something that the store does not hold. */
    WEBARC_RESOURCE_SITE = 1,     /**< A whole site. */
    WEBARC_RESOURCE_PAGE = 2,     /**< One of its pages, or an issue of a journal. */
    WEBARC_RESOURCE_DOCUMENT = 3, /**< A version of a document. */
    WEBARC_RESOURCE_DOCUMENTS = 4 /**< Several, in order. */
} webarc_resource;

/** What the last check of an outside resource's link found. */
typedef enum webarc_link_state {
    WEBARC_LINK_STATE_NONE = WEBARC_NONE,
    WEBARC_LINK_STATE_UNCHECKED = 0,
    WEBARC_LINK_STATE_OK = 1,
    WEBARC_LINK_STATE_MOVED = 2,   /**< It leads for good to another address, which answers. */
    WEBARC_LINK_STATE_FAILING = 3, /**< It failed in a way that may pass. */
    WEBARC_LINK_STATE_BROKEN = 4,  /**< It is gone, or has failed three checks in a row. */
    WEBARC_LINK_STATE_REFUSED =
        5 /**< The store's rules, or the server's, keep a crawler from it. */
} webarc_link_state;

/** A record as the catalogue lists it. Each element has the values of the terms that refine it too,
 * and in a query it equals each of them. webarc_record_load gives the whole record. */
typedef struct webarc_card {
    const char *id;                 /**< Unique in the store, and never changed. */
    webarc_record_state state;      /**< Where it stands. */
    const char *heading;            /**< Its first title, by which a list can be sorted. */
    const char *const *title;       /**< Its names. */
    const char *const *creator;     /**< Who made it. */
    const char *const *subject;     /**< Its topics. */
    const char *const *description; /**< Accounts of it. */
    const char *const *publisher;   /**< Who makes it available. */
    const char *const *contributor; /**< Who else had a part in it. */
    const char *const *date;        /**< When it was made, issued or changed. */
    const char *const *type;        /**< Its genre. */
    const char *const *format;      /**< Its file format or extent. */
    const char *const *identifier;  /**< Its URLs and standard numbers. */
    const char *const *source;      /**< What it is derived from. */
    const char *const *language;    /**< Its languages. */
    const char *const *relation;    /**< Related resources. */
    const char *const *coverage;    /**< The places and times that it is about. */
    const char *const *rights;      /**< Who may do what with it. */
    webarc_resource resource;       /**< What it describes. */
    const char *site;               /**< The name of the site that holds that. */
    const char *url;                /**< The page, or else the first URL among its identifiers. */
    const char *const *documents;   /**< The ids of the versions that it describes, in order. */
    const char *external_id;        /**< What another catalogue calls it. */
    const char *const *collections; /**< Its own and its site's. It equals each, too. */
    const char *years;              /**< Those of a journal that are available. */
    const char *content;            /**< "contents", "abstracts" or "full-text". */
    const char *cost;               /**< "free", "partly-free" or "paid". */
    const char *const *indexed_in;  /**< The services that index a journal. */
    const char *owner;              /**< Who added it. Only staff are told. */
    int64_t revision;               /**< The number of its last change, from 1. */
    webarc_time added;              /**< When it was added. */
    webarc_time changed;            /**< When it, or the list of its collections, last changed. */
    webarc_time published;          /**< When it was first published. */
    webarc_link_state link;         /**< How an outside resource's `url` fares. */
    webarc_time link_checked;       /**< When that was last checked. */
    const char *link_detail;        /**< Where it has moved, or why it failed. */
} webarc_card;

/** The fields of webarc_card. */
typedef enum webarc_card_field {
    WEBARC_CARD_ID = 3000,
    WEBARC_CARD_STATE = 3001,
    WEBARC_CARD_HEADING = 3002,
    WEBARC_CARD_TITLE = 3003,
    WEBARC_CARD_CREATOR = 3004,
    WEBARC_CARD_SUBJECT = 3005,
    WEBARC_CARD_DESCRIPTION = 3006,
    WEBARC_CARD_PUBLISHER = 3007,
    WEBARC_CARD_CONTRIBUTOR = 3008,
    WEBARC_CARD_DATE = 3009,
    WEBARC_CARD_TYPE = 3010,
    WEBARC_CARD_FORMAT = 3011,
    WEBARC_CARD_IDENTIFIER = 3012,
    WEBARC_CARD_SOURCE = 3013,
    WEBARC_CARD_LANGUAGE = 3014,
    WEBARC_CARD_RELATION = 3015,
    WEBARC_CARD_COVERAGE = 3016,
    WEBARC_CARD_RIGHTS = 3017,
    WEBARC_CARD_RESOURCE = 3018,
    WEBARC_CARD_SITE = 3019,
    WEBARC_CARD_URL = 3020,
    WEBARC_CARD_DOCUMENTS = 3021,
    WEBARC_CARD_EXTERNAL_ID = 3022,
    WEBARC_CARD_COLLECTIONS = 3023,
    WEBARC_CARD_YEARS = 3024,
    WEBARC_CARD_CONTENT = 3025,
    WEBARC_CARD_COST = 3026,
    WEBARC_CARD_INDEXED_IN = 3027,
    WEBARC_CARD_OWNER = 3028,
    WEBARC_CARD_REVISION = 3029,
    WEBARC_CARD_ADDED = 3030,
    WEBARC_CARD_CHANGED = 3031,
    WEBARC_CARD_PUBLISHED = 3032,
    WEBARC_CARD_LINK = 3033,
    WEBARC_CARD_LINK_CHECKED = 3034,
    WEBARC_CARD_LINK_DETAIL = 3035
} webarc_card_field;

/** One change in a record's history, which only staff may read. */
typedef struct webarc_revision {
    const char *record;         /**< The record's id. */
    int64_t number;             /**< From 1, when it was added. */
    webarc_time time;           /**< When. */
    const char *who;            /**< By whom. */
    webarc_record_state state;  /**< Where the record stood afterwards. */
    const char *const *terms;   /**< Those that changed. The first revision lists none. */
    const char *const *removed; /**< Their statements that went, each as "term: value". */
    const char *const *added;   /**< And those that came. */
    const char *site;           /**< The name of the record's site. */
} webarc_revision;

/** The fields of webarc_revision. */
typedef enum webarc_revision_field {
    WEBARC_REVISION_RECORD = 3100,
    WEBARC_REVISION_NUMBER = 3101,
    WEBARC_REVISION_TIME = 3102,
    WEBARC_REVISION_WHO = 3103,
    WEBARC_REVISION_STATE = 3104,
    WEBARC_REVISION_TERMS = 3105,
    WEBARC_REVISION_REMOVED = 3106,
    WEBARC_REVISION_ADDED = 3107,
    WEBARC_REVISION_SITE = 3108
} webarc_revision_field;

/** Finds a record's card by its id, or else by another catalogue's.
 *
 * Ownership: free `*out` with webarc_row_free.
 * Errors: WEBARC_ERR_NOT_FOUND.
 * Threads: the store handle's.
 */
WEBARC_API webarc_status webarc_card_find(webarc_card **out, webarc_store *store, const char *id);

/** Gives the record that webarc_card_find finds, as it is or, for staff, as it was after a
 * `revision` other than WEBARC_NONE. A form that was filled in from some revision loads that one.
 *
 * Ownership: free `*out` with webarc_record_free.
 * Errors: WEBARC_ERR_NOT_FOUND.
 * Threads: the store handle's.
 */
WEBARC_API webarc_status webarc_record_load(webarc_record **out, webarc_store *store,
                                            const char *id, int64_t revision);

/** Adds a record to the catalogue; or, if it was loaded or saved before, makes there the changes
 * that it has had since, and keeps those that others made meanwhile. `record` then is what the
 * catalogue has, with the warnings of webarc_record_check. With WEBARC_RECORD_STATE_NONE a new
 * record is a draft, and a known one stays as it stands. After a failure `record` is unchanged.
 *
 * Ownership: free `*out` with webarc_row_free.
 * Errors: WEBARC_ERR_EXISTS, which names the record, if one that is not withdrawn has the same URL,
 * ISSN, ISBN, DOI, site or documents, or any has the same `external_id`; WEBARC_ERR_CONFLICT if
 * someone else has changed the same value in another way; WEBARC_ERR_NOT_FOUND for an unknown site
 * or document; WEBARC_ERR_INVALID if it says nothing, or was published and is to be a draft.
 * Threads: the store handle's.
 */
WEBARC_API webarc_status webarc_record_save(webarc_card **out, webarc_store *store,
                                            webarc_record *record, webarc_record_state state);

/** Gives that state to all the records that a query of cards lists, and counts those that it
 * changed. It commits every 50 ms, so what was done before a failure stands. `task` may be NULL.
 *
 * Ownership: nothing changes hands.
 * Errors: as webarc_record_save; WEBARC_ERR_CANCELLED.
 * Threads: the store handle's.
 */
WEBARC_API webarc_status webarc_record_mark_all(int64_t *out, webarc_store *store,
                                                const webarc_query *query,
                                                webarc_record_state state, webarc_task *task);

/** Drafts the record of a site from its description and from the Dublin Core, citation and Open
 * Graph tags of its current start page. It saves nothing.
 *
 * Ownership: free `*out` with webarc_record_free.
 * Errors: WEBARC_ERR_NOT_FOUND.
 * Threads: the store handle's.
 */
WEBARC_API webarc_status webarc_record_draft(webarc_record **out, webarc_store *store,
                                             const char *site);

/** Makes a site of the outside resource that a record describes, and has the record describe that.
 * The site gets its URL, title, publisher and collections, under `settings`, which may be NULL. A
 * site that has that seed already is taken as it is, and so is one that the record names. Since a
 * record may be from anywhere, a private address is not allowed unless `settings` allow it.
 *
 * Ownership: free `*out` with webarc_row_free.
 * Errors: WEBARC_ERR_NOT_FOUND; WEBARC_ERR_INVALID if it has no URL; as webarc_site_add.
 * Threads: the store handle's.
 */
WEBARC_API webarc_status webarc_record_make_site(webarc_site **out, webarc_store *store,
                                                 const char *id, const webarc_settings *settings);

/** Checks now the links of the outside resources that a query of cards lists, or with a NULL
 * `query` of all, and counts those that are failing or broken. The scheduler does this by the
 * setting `link-check`. Each is asked for as a crawl with the store's settings would, and nothing
 * of it is kept. The task counts them as done or failed, and `task` may be NULL.
 *
 * Ownership: nothing changes hands.
 * Errors: WEBARC_ERR_INVALID if the query is of another kind; WEBARC_ERR_CANCELLED.
 * Threads: the store handle's.
 */
WEBARC_API webarc_status webarc_record_check_links(int64_t *out, webarc_store *store,
                                                   const webarc_query *query, webarc_task *task);

/** Looks for what may be wrong with a record, and saves nothing: no title, a bad check digit or a
 * bad date; and unless `store` is NULL, a similar title or the same resource in another record.
 *
 * Ownership: nothing changes hands.
 * Errors: only the common ones.
 * Threads: the store handle's.
 */
WEBARC_API webarc_status webarc_record_check(webarc_record *record, webarc_store *store);

/** Lists what the last check or save found: the sentence at `index`, from 0, or NULL past the last.
 *
 * Ownership: borrowed until the record is checked, saved or freed.
 * Errors: a NULL record has none.
 * Threads: the handle's.
 */
WEBARC_API const char *webarc_record_warning_at(const webarc_record *record, size_t index);

/** The id of the other record that this warning is about, a double or one of a similar title; or
 * NULL.
 *
 * Ownership: borrowed until the record is checked, saved or freed.
 * Errors: a NULL record has none.
 * Threads: the handle's.
 */
WEBARC_API const char *webarc_record_warning_about(const webarc_record *record, size_t index);

/** webarc_cursor_next for a query of cards.
 *
 * Ownership: `*out` is borrowed until the cursor steps again or is freed.
 * Errors: WEBARC_ERR_INVALID if the cursor is of another kind.
 * Threads: the store handle's.
 */
WEBARC_API webarc_status webarc_card_next(const webarc_card **out, webarc_cursor *cursor);

/** webarc_cursor_next for a query of revisions.
 *
 * Ownership: `*out` is borrowed until the cursor steps again or is freed.
 * Errors: WEBARC_ERR_INVALID if the cursor is of another kind.
 * Threads: the store handle's.
 */
WEBARC_API webarc_status webarc_revision_next(const webarc_revision **out, webarc_cursor *cursor);

#ifdef __cplusplus
}
#endif

#endif
