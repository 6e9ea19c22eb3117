/* Documents: a site's files that curators judge, followed across snapshots and addresses. */
#ifndef WEBARC_DOCUMENT_H
#define WEBARC_DOCUMENT_H

#include <webarc/dedup.h>
#include <webarc/selection.h>

#ifdef __cplusplus
extern "C" {
#endif

/** What a site's current snapshot did to a document. */
typedef enum webarc_document_change {
    WEBARC_DOCUMENT_CHANGE_NONE = WEBARC_NONE,
    WEBARC_DOCUMENT_CHANGE_NEW = 0,
    WEBARC_DOCUMENT_CHANGE_UNCHANGED = 1, /**< New bytes with the same text are no change. */
    WEBARC_DOCUMENT_CHANGE_REVISED = 2,   /**< Another version is its present one. */
    WEBARC_DOCUMENT_CHANGE_MOVED = 3,     /**< It left its address for a new one. */
    WEBARC_DOCUMENT_CHANGE_WITHDRAWN = 4 /**< It is at no address, and stays so until it is back. */
} webarc_document_change;

/** A document, with the facts and the selection of its present version. */
typedef struct webarc_document {
    const char *id;                 /**< Unique in the store, and never changed. */
    const char *site;               /**< The site's name. */
    const char *title;              /**< The best to be had. */
    const char *url;                /**< Its address, or its last. A deposit may have none. */
    const char *via;                /**< The page that linked it there. */
    const char *replay_path;        /**< Its path in the archive: "/web/TIMESTAMP/URL". */
    const char *capture;            /**< The id under which webarc_body_open reads it. */
    int64_t snapshot;               /**< In which it was collected. A deposit has none. */
    webarc_time time;               /**< When it was collected. */
    const char *format;             /**< By its content, such as "pdf". */
    int64_t size;                   /**< Of the file, in bytes. */
    const char *digest;             /**< Of the file: "sha256:" and 64 digits. */
    const char *file_name;          /**< As the server gave it, or else from the URL. */
    const char *publisher;          /**< The site's, when it was collected. */
    const char *classification;     /**< Likewise. */
    const char *depositor;          /**< Who added it by hand. */
    webarc_selection selection;     /**< The decision that is in force. */
    const char *judged_by;          /**< Who made it. */
    webarc_time judged;             /**< When. */
    const char *reason;             /**< Why. */
    webarc_document_change change;  /**< As of the site's current snapshot. */
    int64_t changed_in;             /**< The last snapshot in which it changed. */
    int64_t version;                /**< The number of its present version. */
    const char *const *urls;        /**< Where it is now; at most 100 are listed. */
    const char *const *former_urls; /**< Where it was before, likewise. */
    webarc_selection proposal;      /**< What a rule or a twin suggests. */
    const char *proposal_reason;    /**< That rule or twin. */
    const char *duplicate;          /**< The id of the document that is most like it. */
    webarc_likeness likeness;       /**< How that is like it. */
    double similarity;              /**< How much, in percent. */
    webarc_selection elsewhere;     /**< The latest decision on this file on another site. */
    const char *elsewhere_site;     /**< That site. */
    const char *elsewhere_reason;   /**< Why it was decided so there. */
} webarc_document;

/** The fields of webarc_document. */
typedef enum webarc_document_field {
    WEBARC_DOCUMENT_ID = 1900,
    WEBARC_DOCUMENT_SITE = 1901,
    WEBARC_DOCUMENT_TITLE = 1902,
    WEBARC_DOCUMENT_URL = 1903,
    WEBARC_DOCUMENT_VIA = 1904,
    WEBARC_DOCUMENT_REPLAY_PATH = 1905,
    WEBARC_DOCUMENT_CAPTURE = 1906,
    WEBARC_DOCUMENT_SNAPSHOT = 1907,
    WEBARC_DOCUMENT_TIME = 1908,
    WEBARC_DOCUMENT_FORMAT = 1909,
    WEBARC_DOCUMENT_SIZE = 1910,
    WEBARC_DOCUMENT_DIGEST = 1911,
    WEBARC_DOCUMENT_FILE_NAME = 1912,
    WEBARC_DOCUMENT_PUBLISHER = 1913,
    WEBARC_DOCUMENT_CLASSIFICATION = 1914,
    WEBARC_DOCUMENT_DEPOSITOR = 1915,
    WEBARC_DOCUMENT_SELECTION = 1916,
    WEBARC_DOCUMENT_JUDGED_BY = 1917,
    WEBARC_DOCUMENT_JUDGED = 1918,
    WEBARC_DOCUMENT_REASON = 1919,
    WEBARC_DOCUMENT_CHANGE = 1920,
    WEBARC_DOCUMENT_CHANGED_IN = 1921,
    WEBARC_DOCUMENT_VERSION = 1922,
    WEBARC_DOCUMENT_URLS = 1923,
    WEBARC_DOCUMENT_FORMER_URLS = 1924,
    WEBARC_DOCUMENT_PROPOSAL = 1925,
    WEBARC_DOCUMENT_PROPOSAL_REASON = 1926,
    WEBARC_DOCUMENT_DUPLICATE = 1927,
    WEBARC_DOCUMENT_LIKENESS = 1928,
    WEBARC_DOCUMENT_SIMILARITY = 1929,
    WEBARC_DOCUMENT_ELSEWHERE = 1930,
    WEBARC_DOCUMENT_ELSEWHERE_SITE = 1931,
    WEBARC_DOCUMENT_ELSEWHERE_REASON = 1932
} webarc_document_field;

/** One version of a document. Each stays readable, and keeps its own selection. */
typedef struct webarc_document_version {
    const char *id;             /**< The document's id, a "." and its number. */
    const char *document;       /**< The document's id. */
    int64_t number;             /**< From 1, in the order of collecting. */
    int present;                /**< Whether it is the document's present one. */
    const char *site;           /**< The site's name. */
    const char *title;          /**< The best to be had. */
    const char *url;            /**< Where it was collected. */
    const char *via;            /**< The page that linked it there. */
    const char *replay_path;    /**< Its path in the archive: "/web/TIMESTAMP/URL". */
    const char *capture;        /**< The id under which webarc_body_open reads it. */
    int64_t snapshot;           /**< In which it was collected. A deposit has none. */
    webarc_time time;           /**< When it was collected. */
    const char *format;         /**< By its content, such as "pdf". */
    int64_t size;               /**< Of the file, in bytes. */
    const char *digest;         /**< Of the file: "sha256:" and 64 digits. */
    const char *file_name;      /**< As the server gave it, or else from the URL. */
    const char *publisher;      /**< The site's, when it was collected. */
    const char *classification; /**< Likewise. */
    const char *depositor;      /**< Who added it by hand. */
    webarc_selection selection; /**< The decision that is in force. */
    const char *judged_by;      /**< Who made it. */
    webarc_time judged;         /**< When. */
    const char *reason;         /**< Why. */
} webarc_document_version;

/** The fields of webarc_document_version. */
typedef enum webarc_document_version_field {
    WEBARC_DOCUMENT_VERSION_ID = 2000,
    WEBARC_DOCUMENT_VERSION_DOCUMENT = 2001,
    WEBARC_DOCUMENT_VERSION_NUMBER = 2002,
    WEBARC_DOCUMENT_VERSION_PRESENT = 2003,
    WEBARC_DOCUMENT_VERSION_SITE = 2004,
    WEBARC_DOCUMENT_VERSION_TITLE = 2005,
    WEBARC_DOCUMENT_VERSION_URL = 2006,
    WEBARC_DOCUMENT_VERSION_VIA = 2007,
    WEBARC_DOCUMENT_VERSION_REPLAY_PATH = 2008,
    WEBARC_DOCUMENT_VERSION_CAPTURE = 2009,
    WEBARC_DOCUMENT_VERSION_SNAPSHOT = 2010,
    WEBARC_DOCUMENT_VERSION_TIME = 2011,
    WEBARC_DOCUMENT_VERSION_FORMAT = 2012,
    WEBARC_DOCUMENT_VERSION_SIZE = 2013,
    WEBARC_DOCUMENT_VERSION_DIGEST = 2014,
    WEBARC_DOCUMENT_VERSION_FILE_NAME = 2015,
    WEBARC_DOCUMENT_VERSION_PUBLISHER = 2016,
    WEBARC_DOCUMENT_VERSION_CLASSIFICATION = 2017,
    WEBARC_DOCUMENT_VERSION_DEPOSITOR = 2018,
    WEBARC_DOCUMENT_VERSION_SELECTION = 2019,
    WEBARC_DOCUMENT_VERSION_JUDGED_BY = 2020,
    WEBARC_DOCUMENT_VERSION_JUDGED = 2021,
    WEBARC_DOCUMENT_VERSION_REASON = 2022
} webarc_document_version_field;

/** A document, and another whose present version is like its own. Each pair is listed both ways;
 * `other_preferred` picks one. For a further address of one document, `other` is that same one. */
typedef struct webarc_duplicate {
    const char *id;                   /**< The document's. */
    const char *site;                 /**< Its site's name. */
    const char *title;                /**< Its title. */
    const char *url;                  /**< Its address. */
    const char *format;               /**< Its format. */
    webarc_selection selection;       /**< Its selection. */
    webarc_document_change change;    /**< As of its site's current snapshot. */
    webarc_likeness likeness;         /**< How the two are alike. */
    double similarity;                /**< In percent; 100 unless they are only near. */
    const char *other;                /**< The other document's id. */
    const char *other_site;           /**< Its site's name. */
    const char *other_url;            /**< Its address. */
    const char *other_format;         /**< Its format. */
    webarc_selection other_selection; /**< Its selection. */
    int other_preferred;              /**< It has the better format, or else came first. */
} webarc_duplicate;

/** The fields of webarc_duplicate. */
typedef enum webarc_duplicate_field {
    WEBARC_DUPLICATE_ID = 2200,
    WEBARC_DUPLICATE_SITE = 2201,
    WEBARC_DUPLICATE_TITLE = 2202,
    WEBARC_DUPLICATE_URL = 2203,
    WEBARC_DUPLICATE_FORMAT = 2204,
    WEBARC_DUPLICATE_SELECTION = 2205,
    WEBARC_DUPLICATE_CHANGE = 2206,
    WEBARC_DUPLICATE_LIKENESS = 2207,
    WEBARC_DUPLICATE_SIMILARITY = 2208,
    WEBARC_DUPLICATE_OTHER = 2209,
    WEBARC_DUPLICATE_OTHER_SITE = 2210,
    WEBARC_DUPLICATE_OTHER_URL = 2211,
    WEBARC_DUPLICATE_OTHER_FORMAT = 2212,
    WEBARC_DUPLICATE_OTHER_SELECTION = 2213,
    WEBARC_DUPLICATE_OTHER_PREFERRED = 2214
} webarc_duplicate_field;

/** Finds a document by its id, or by that of one of its versions.
 *
 * Ownership: free `*out` with webarc_row_free.
 * Errors: WEBARC_ERR_NOT_FOUND.
 * Threads: the store handle's.
 */
WEBARC_API webarc_status webarc_document_find(webarc_document **out, webarc_store *store,
                                              const char *id);

/** Finds a version by its id, or by a document's id that document's present one.
 *
 * Ownership: free `*out` with webarc_row_free.
 * Errors: WEBARC_ERR_NOT_FOUND.
 * Threads: the store handle's.
 */
WEBARC_API webarc_status webarc_document_version_find(webarc_document_version **out,
                                                      webarc_store *store, const char *id);

/** Adds the file at `path` to a site's documents, as a capture outside any snapshot, and gives the
 * document. That is one which the site had if the file, or else its original address, is known.
 * No harvest withdraws it. `url` and `title` may be NULL, and so may `task`. A NULL `who` is the
 * handle's user, or else the process's; only an administrator may name another.
 *
 * Ownership: free `*out` with webarc_row_free.
 * Errors: WEBARC_ERR_NOT_FOUND; WEBARC_ERR_INVALID for a bad URL or an empty file; WEBARC_ERR_BUSY
 * if a harvest holds the site's documents for over a minute; WEBARC_ERR_CANCELLED.
 * Threads: the store handle's.
 */
WEBARC_API webarc_status webarc_document_deposit(webarc_document **out, webarc_store *store,
                                                 const char *site, const char *path,
                                                 const char *url, const char *title,
                                                 const char *who, webarc_task *task);

/** Reads the texts that harvests left for later, which gives duplicates and better titles, and
 * makes the proposals anew by the present rules. `site` may be NULL for all, and `task` NULL.
 *
 * Ownership: nothing changes hands.
 * Errors: WEBARC_ERR_NOT_FOUND; WEBARC_ERR_CANCELLED, after which another call goes on.
 * Threads: the store handle's.
 */
WEBARC_API webarc_status webarc_document_review(webarc_store *store, const char *site,
                                                webarc_task *task);

/** webarc_cursor_next for a query of documents.
 *
 * Ownership: `*out` is borrowed until the cursor steps again or is freed.
 * Errors: WEBARC_ERR_INVALID if the cursor is of another kind.
 * Threads: the store handle's.
 */
WEBARC_API webarc_status webarc_document_next(const webarc_document **out, webarc_cursor *cursor);

/** webarc_cursor_next for a query of versions.
 *
 * Ownership: `*out` is borrowed until the cursor steps again or is freed.
 * Errors: WEBARC_ERR_INVALID if the cursor is of another kind.
 * Threads: the store handle's.
 */
WEBARC_API webarc_status webarc_document_version_next(const webarc_document_version **out,
                                                      webarc_cursor *cursor);

/** webarc_cursor_next for a query of duplicates.
 *
 * Ownership: `*out` is borrowed until the cursor steps again or is freed.
 * Errors: WEBARC_ERR_INVALID if the cursor is of another kind.
 * Threads: the store handle's.
 */
WEBARC_API webarc_status webarc_duplicate_next(const webarc_duplicate **out, webarc_cursor *cursor);

#ifdef __cplusplus
}
#endif

#endif
