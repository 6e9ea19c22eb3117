/* Directories: tables of sites, as they are imported and exported. */
#ifndef WEBARC_DIRECTORY_H
#define WEBARC_DIRECTORY_H

#include <webarc/site.h>

#ifdef __cplusplus
extern "C" {
#endif

/** A file of sites whose columns are known. It belongs to no store. */
typedef struct webarc_directory webarc_directory;

/** What an import made of a line. */
typedef enum webarc_import_effect {
    WEBARC_IMPORT_EFFECT_ADDED = 0,
    WEBARC_IMPORT_EFFECT_UPDATED = 1,
    WEBARC_IMPORT_EFFECT_UNCHANGED = 2,
    WEBARC_IMPORT_EFFECT_SKIPPED = 3, /**< A bad row, or a privileged column, was left out. */
    WEBARC_IMPORT_EFFECT_NOTED =
        4 /**< A remark on the file: an unknown column, a guessed charset. */
} webarc_import_effect;

/** One line of an import's report. */
typedef struct webarc_import_entry {
    int64_t line;                /**< Of the file, or the row of the sheet, from 1. */
    webarc_import_effect effect; /**< What was made of it. */
    const char *site;            /**< The site's name, or NULL. */
    const char *detail;          /**< What changed, why it was skipped, or the remark; or NULL. */
    const char *record;          /**< In an import of records, the record's id; or NULL. */
} webarc_import_entry;

/** Called for each entry once it is committed, on the calling thread. `entry` is borrowed. */
typedef void (*webarc_import_entry_fn)(const webarc_import_entry *entry, void *context);

/** The bits of the flags of webarc_directory_import and webarc_feed_import. */
typedef enum webarc_import_flag {
    WEBARC_IMPORT_DRY_RUN = 1,     /**< Report the same, and change nothing. */
    WEBARC_IMPORT_CLEAR_EMPTY = 2, /**< An empty cell removes what the site or record had. */
    WEBARC_IMPORT_PUBLISH = 4,     /**< Records are published, and not left as drafts. */
    WEBARC_IMPORT_AFRESH = 8       /**< An endpoint is read from its beginning. */
} webarc_import_flag;

/** Opens a CSV, TSV or XLSX file, or a plain list of URLs, and finds its header. A column is taken
 * if it is named `id`, `url`, `retired` or after a setting. `map` is NULL, or a list that ends with
 * NULL, of "COLUMN=FIELD": a column by its name or its number from 1, and one of those names, or
 * nothing to leave the column out. A NULL `charset` is found out, and a NULL `sheet` is the first.
 *
 * Ownership: free `*out` with webarc_directory_free.
 * Errors: WEBARC_ERR_NOT_FOUND; WEBARC_ERR_UNSUPPORTED or WEBARC_ERR_DAMAGED if it cannot be read
 * as a table; WEBARC_ERR_INVALID for a bad map, or if it is unclear which column is which.
 * Threads: any.
 */
WEBARC_API webarc_status webarc_directory_open(webarc_directory **out, const char *path,
                                               const char *const *map, const char *charset,
                                               const char *sheet);

/** Frees a directory.
 *
 * Ownership: takes `directory`.
 * Errors: none.
 * Threads: the handle's.
 */
WEBARC_API void webarc_directory_free(webarc_directory *directory);

/** Adds or updates a site for each row. A row is the site with its id, or else with its name, or
 * else with its seeds. A bad row is skipped, and is no failure. Privileged settings are never read
 * from the file, and no private address is allowed because the file names it.
 *
 * `settings` hold for each row that has no value of its own; their collections are joined as well.
 * It commits every 50 ms, and importing again after a failure adds only the rest. `settings`,
 * `on_entry`, `context` and `task` may be NULL. In a dry run a NULL `store` is an empty one.
 *
 * Ownership: nothing changes hands.
 * Errors: WEBARC_ERR_INVALID if `settings` has `name`, `seed` or `external-id`;
 * WEBARC_ERR_CANCELLED.
 * Threads: the handle's, and the store handle's.
 */
WEBARC_API webarc_status webarc_directory_import(webarc_directory *directory, webarc_store *store,
                                                 const webarc_settings *settings, unsigned flags,
                                                 webarc_import_entry_fn on_entry, void *context,
                                                 webarc_task *task);

/** Writes the site called `name` as a row of CSV that an import reads back, without its line end.
 * A NULL `name` gives the header. Secret and privileged settings are left out, and a ' precedes
 * text that a spreadsheet could run as a formula.
 *
 * Ownership: free `*out` with webarc_text_free.
 * Errors: WEBARC_ERR_NOT_FOUND.
 * Threads: the store handle's.
 */
WEBARC_API webarc_status webarc_directory_row(char **out, webarc_store *store, const char *name);

#ifdef __cplusplus
}
#endif

#endif
