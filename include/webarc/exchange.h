/* Exchanging records with other catalogues: files, and OAI-PMH endpoints. */
#ifndef WEBARC_EXCHANGE_H
#define WEBARC_EXCHANGE_H

#include <webarc/catalog.h>
#include <webarc/directory.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Where records come from: a file, or an OAI-PMH endpoint. It belongs to no store. */
typedef struct webarc_feed webarc_feed;

/** A file of records, which is given piece by piece. */
typedef struct webarc_dump webarc_dump;

/** What a dump is written in. A feed reads all but MARCXML. */
typedef enum webarc_dump_format {
    WEBARC_DUMP_FORMAT_OAI_DC = 0, /**< XML, with an `oai_dc:dc` element for each record. */
    WEBARC_DUMP_FORMAT_JSON = 1,   /**< An object a line, which loses nothing. */
    WEBARC_DUMP_FORMAT_CSV = 2,    /**< A column for each term, scheme and language in use. */
    WEBARC_DUMP_FORMAT_MARCXML = 3 /**< A collection of MARC 21 records. */
} webarc_dump_format;

/** Opens a file of records, whose bytes tell what it is: XML that has oai_dc, such as a saved
 * OAI-PMH response; JSON; or a table in CSV, TSV or XLSX. `map`, `charset` and `sheet` may be NULL,
 * and are as for webarc_directory_open, but a column is taken if it is named `id`, `state` or after
 * a term.
 *
 * Ownership: free `*out` with webarc_feed_free.
 * Errors: WEBARC_ERR_NOT_FOUND; WEBARC_ERR_UNSUPPORTED or WEBARC_ERR_DAMAGED if it cannot be read;
 * WEBARC_ERR_INVALID for a bad map, or a table in which no column is a term.
 * Threads: any.
 */
WEBARC_API webarc_status webarc_feed_open(webarc_feed **out, const char *path,
                                          const char *const *map, const char *charset,
                                          const char *sheet);

/** Makes the feed of an OAI-PMH endpoint, and asks nothing yet. A NULL `set` is all its records.
 *
 * Ownership: free `*out` with webarc_feed_free.
 * Errors: WEBARC_ERR_INVALID unless `url` is http or https.
 * Threads: any.
 */
WEBARC_API webarc_status webarc_feed_of_endpoint(webarc_feed **out, const char *url,
                                                 const char *set);

/** Frees a feed.
 *
 * Ownership: takes `feed`.
 * Errors: none.
 * Threads: the handle's.
 */
WEBARC_API void webarc_feed_free(webarc_feed *feed);

/** Adds or updates each of the feed's records, and withdraws those that it has deleted. A bad
 * record is skipped, and is no failure. An endpoint is asked only for what it has changed since
 * this store last read it to its end, and an import that broke off goes on where it did.
 *
 * `flags` has bits of webarc_import_flag, but not WEBARC_IMPORT_DRY_RUN. `settings` may name
 * collections for the records to join, and how an endpoint is asked: `delay`, `login` and the like.
 * It commits every 50 ms. `settings`, `on_entry`, `context` and `task` may be NULL.
 *
 * Ownership: nothing changes hands.
 * Errors: WEBARC_ERR_INVALID for any other setting; WEBARC_ERR_FETCH if an endpoint fails;
 * WEBARC_ERR_DENIED for a reader, and with an endpoint for a contributor; WEBARC_ERR_CANCELLED.
 * What was reported before is in the catalogue.
 * Threads: the handle's, and the store handle's.
 */
WEBARC_API webarc_status webarc_feed_import(webarc_feed *feed, webarc_store *store,
                                            const webarc_settings *settings, unsigned flags,
                                            webarc_import_entry_fn on_entry, void *context,
                                            webarc_task *task);

/** Begins a file of the records that a query of the catalogue finds; with a NULL `query`, of all
 * that the store's actor may see. In CSV a ' precedes text that a spreadsheet could run as a
 * formula.
 *
 * Ownership: free `*out` with webarc_dump_free.
 * Errors: WEBARC_ERR_INVALID if the query is of another kind.
 * Threads: the store handle's.
 */
WEBARC_API webarc_status webarc_dump_new(webarc_dump **out, webarc_store *store,
                                         const webarc_query *query, webarc_dump_format format);

/** Gives the next piece of the file, which is whole lines of UTF-8; or WEBARC_END. CSV's first
 * piece is its header, for which all the records are read into a temporary file. `task` may be
 * NULL.
 *
 * Ownership: `*out` is borrowed until the dump steps again or is freed.
 * Errors: WEBARC_ERR_UNSUPPORTED if CSV would need more than 1,024 columns; WEBARC_ERR_CANCELLED.
 * Threads: the store handle's.
 */
WEBARC_API webarc_status webarc_dump_next(const char **out, webarc_dump *dump, webarc_task *task);

/** Frees a dump.
 *
 * Ownership: takes `dump`.
 * Errors: none.
 * Threads: the store handle's.
 */
WEBARC_API void webarc_dump_free(webarc_dump *dump);

#ifdef __cplusplus
}
#endif

#endif
