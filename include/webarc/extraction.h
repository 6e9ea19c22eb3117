/* Extractions: the text of captures, and what they say of themselves. */
#ifndef WEBARC_EXTRACTION_H
#define WEBARC_EXTRACTION_H

#include <webarc/query.h>
#include <webarc/task.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Whether a capture has text, and if not, why. All after the first two are failures. */
typedef enum webarc_text_state {
    WEBARC_TEXT_STATE_NONE = WEBARC_NONE,
    WEBARC_TEXT_STATE_EXTRACTED = 0,    /**< It has text, which may be empty. */
    WEBARC_TEXT_STATE_TEXTLESS = 1,     /**< An image, say: no text is taken from its format. */
    WEBARC_TEXT_STATE_ENCRYPTED = 2,    /**< It takes a password. */
    WEBARC_TEXT_STATE_SCANNED = 3,      /**< A PDF whose pages are only pictures. */
    WEBARC_TEXT_STATE_DAMAGED = 4,      /**< It is not what its format demands. */
    WEBARC_TEXT_STATE_NO_EXTRACTOR = 5, /**< The program for its format is not installed. */
    WEBARC_TEXT_STATE_OVER_LIMIT = 6    /**< It takes too much room, memory or time. */
} webarc_text_state;

/** The text of a capture or a file, or why there is none. A store extracts each content's text when
 * it is first wanted, and keeps it. A query lists the captures for which that has been done. */
typedef struct webarc_extraction {
    const char *capture;     /**< The capture's id. A file has neither this nor the next four. */
    const char *site;        /**< The site's name. */
    int64_t snapshot;        /**< The snapshot's number. A deposit has none. */
    const char *url;         /**< The capture's. */
    webarc_time time;        /**< The capture's. */
    const char *format;      /**< By its content, such as "pdf"; NULL if that is empty. */
    webarc_text_state state; /**< Whether it has text. */
    const char *reason;      /**< Why it has none, for a person. */
    const char *title;       /**< As the file has it. */
    const char *language;    /**< In ISO 639, such as "ru": as declared, or else guessed. */
    const char *charset;     /**< What HTML, XML or plain text is written in. */
    const webarc_pair *meta; /**< A page's meta tags, or a file's "author", "created" and so on. */
    int64_t size;            /**< Of the text, in bytes. */
    int shortened;           /**< Whether the text is only the start of the whole. */
    const char *text;        /**< UTF-8, a line for each paragraph or row. Queries leave it out. */
} webarc_extraction;

/** The fields of webarc_extraction. */
typedef enum webarc_extraction_field {
    WEBARC_EXTRACTION_CAPTURE = 2300,
    WEBARC_EXTRACTION_SITE = 2301,
    WEBARC_EXTRACTION_SNAPSHOT = 2302,
    WEBARC_EXTRACTION_URL = 2303,
    WEBARC_EXTRACTION_TIME = 2304,
    WEBARC_EXTRACTION_FORMAT = 2305,
    WEBARC_EXTRACTION_STATE = 2306,
    WEBARC_EXTRACTION_REASON = 2307,
    WEBARC_EXTRACTION_TITLE = 2308,
    WEBARC_EXTRACTION_LANGUAGE = 2309,
    WEBARC_EXTRACTION_CHARSET = 2310,
    WEBARC_EXTRACTION_META = 2311,
    WEBARC_EXTRACTION_SIZE = 2312,
    WEBARC_EXTRACTION_SHORTENED = 2313,
    WEBARC_EXTRACTION_TEXT = 2314
} webarc_extraction_field;

/** Gives the text of the capture that has this id. Content without text is no error: `state` and
 * `reason` tell of it. A store that cannot be written keeps nothing. `task` may be NULL.
 *
 * Ownership: free `*out` with webarc_row_free.
 * Errors: WEBARC_ERR_NOT_FOUND; WEBARC_ERR_CANCELLED.
 * Threads: the store handle's.
 */
WEBARC_API webarc_status webarc_extract_capture(webarc_extraction **out, webarc_store *store,
                                                const char *capture_id, webarc_task *task);

/** Likewise for the file at `path`, with no store. `charset` is a label such as "koi8-r" for HTML,
 * XML and plain text, which only a byte order mark overrules. `charset` and `task` may be NULL.
 *
 * Ownership: free `*out` with webarc_row_free.
 * Errors: WEBARC_ERR_NOT_FOUND; WEBARC_ERR_INVALID for an unknown charset; WEBARC_ERR_CANCELLED.
 * Threads: any.
 */
WEBARC_API webarc_status webarc_extract_file(webarc_extraction **out, const char *path,
                                             const char *charset, webarc_task *task);

/** Likewise for a file in memory. `charset` and `task` may be NULL.
 *
 * Ownership: free `*out` with webarc_row_free.
 * Errors: WEBARC_ERR_INVALID for an unknown charset; WEBARC_ERR_CANCELLED.
 * Threads: any.
 */
WEBARC_API webarc_status webarc_extract_buffer(webarc_extraction **out, const void *bytes,
                                               size_t size, const char *charset, webarc_task *task);

/** Tries again the failures among the extractions that a query lists, each content once, and counts
 * the contents that now have text. The task counts those as done, and the others as failed.
 * webarc_document_review then gives documents their titles and duplicates. `query` may be NULL for
 * all, and `task` NULL.
 *
 * Ownership: nothing changes hands.
 * Errors: WEBARC_ERR_INVALID if the query is of another kind; WEBARC_ERR_CANCELLED, after which
 * the texts that were got stay.
 * Threads: the store handle's.
 */
WEBARC_API webarc_status webarc_extraction_retry(int64_t *out, webarc_store *store,
                                                 const webarc_query *query, webarc_task *task);

/** webarc_cursor_next for a query of extractions.
 *
 * Ownership: `*out` is borrowed until the cursor steps again or is freed.
 * Errors: WEBARC_ERR_INVALID if the cursor is of another kind.
 * Threads: the store handle's.
 */
WEBARC_API webarc_status webarc_extraction_next(const webarc_extraction **out,
                                                webarc_cursor *cursor);

#ifdef __cplusplus
}
#endif

#endif
