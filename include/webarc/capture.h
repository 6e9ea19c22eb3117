/* Captures: the responses that a store keeps. */
#ifndef WEBARC_CAPTURE_H
#define WEBARC_CAPTURE_H

#include <webarc/query.h>

#ifdef __cplusplus
extern "C" {
#endif

/** How a capture's body is kept. All three read alike. */
typedef enum webarc_storage {
    WEBARC_STORAGE_NONE = WEBARC_NONE,
    WEBARC_STORAGE_STORED = 0,      /**< In the capture's own record. */
    WEBARC_STORAGE_DUPLICATE = 1,   /**< It came, and an earlier record has the same bytes. */
    WEBARC_STORAGE_NOT_MODIFIED = 2 /**< The server said 304; this is the earlier response. */
} webarc_storage;

/** One URL at one time. It is good if it is whole, decodes, and its status is 2xx or a redirect. */
typedef struct webarc_capture {
    const char *id;         /**< Its WARC-Record-ID: "urn:uuid:...". */
    const char *site;       /**< The site's name. */
    int64_t snapshot;       /**< The snapshot's number. A deposit has none. */
    const char *url;        /**< As it was asked for. */
    webarc_time time;       /**< When the request began. */
    int64_t status;         /**< The HTTP status; after a 304, that of the earlier response. */
    const char *media_type; /**< As declared, in lower case and without parameters. */
    const char *charset;    /**< A page's or style sheet's as found; other text's as sent. */
    const char *encoding;   /**< The Content-Encoding. */
    int64_t size;           /**< Of the body as sent. */
    const char *digest;     /**< "sha256:" and 64 digits, of the body as sent, if it is there. */
    const char *content_digest; /**< Of the decoded body, if it can be decoded. */
    const char *truncated;      /**< Why the body is cut, such as "length" or "disconnect". */
    webarc_storage storage;     /**< How the body is kept. */
    const char *redirect;       /**< Where a redirect leads. */
    const char *address;        /**< The server's IP address. */
    int noindex;                /**< Whether a robots tag or header says so. */
    int noarchive;              /**< Whether a robots tag or header says so. */
    const char *file;           /**< The WARC file of its record, within the store's folder. */
    int64_t offset;             /**< Where the record, or its gzip member, starts. */
    int64_t length;             /**< The length of that. */
    const char *format;         /**< By its content, such as "pdf"; NULL for an empty body. */
} webarc_capture;

/** The fields of webarc_capture. */
typedef enum webarc_capture_field {
    WEBARC_CAPTURE_ID = 300,
    WEBARC_CAPTURE_SITE = 301,
    WEBARC_CAPTURE_SNAPSHOT = 302,
    WEBARC_CAPTURE_URL = 303,
    WEBARC_CAPTURE_TIME = 304,
    WEBARC_CAPTURE_STATUS = 305,
    WEBARC_CAPTURE_MEDIA_TYPE = 306,
    WEBARC_CAPTURE_CHARSET = 307,
    WEBARC_CAPTURE_ENCODING = 308,
    WEBARC_CAPTURE_SIZE = 309,
    WEBARC_CAPTURE_DIGEST = 310,
    WEBARC_CAPTURE_CONTENT_DIGEST = 311,
    WEBARC_CAPTURE_TRUNCATED = 312,
    WEBARC_CAPTURE_STORAGE = 313,
    WEBARC_CAPTURE_REDIRECT = 314,
    WEBARC_CAPTURE_ADDRESS = 315,
    WEBARC_CAPTURE_NOINDEX = 316,
    WEBARC_CAPTURE_NOARCHIVE = 317,
    WEBARC_CAPTURE_FILE = 318,
    WEBARC_CAPTURE_OFFSET = 319,
    WEBARC_CAPTURE_LENGTH = 320,
    WEBARC_CAPTURE_FORMAT = 321
} webarc_capture_field;

/** Finds the copy of a URL, typed as a person would, as it was at a time: the last good capture up
 * to `at`, or else the first good one after it. Only a URL without any good capture gives another.
 * What a failed or rejected snapshot got comes after all other good captures, and so does what a
 * held one got, unless a time is given. `site` may be NULL for all sites, and `at` WEBARC_NONE for
 * now. A capture's id in place of `url` gives just that capture, whatever the time.
 *
 * Ownership: free `*out` with webarc_row_free.
 * Errors: WEBARC_ERR_NOT_FOUND.
 * Threads: the store handle's.
 */
WEBARC_API webarc_status webarc_capture_find(webarc_capture **out, webarc_store *store,
                                             const char *url, const char *site, webarc_time at);

/** webarc_cursor_next for a query of captures.
 *
 * Ownership: `*out` is borrowed until the cursor steps again or is freed.
 * Errors: WEBARC_ERR_INVALID if the cursor is of another kind.
 * Threads: the store handle's.
 */
WEBARC_API webarc_status webarc_capture_next(const webarc_capture **out, webarc_cursor *cursor);

#ifdef __cplusplus
}
#endif

#endif
