/* Rows: what a store says of its sites, snapshots, captures and so on.
 *
 * The library allocates every row, and later releases only append members. What does not apply is
 * NULL in text and WEBARC_NONE in numbers, times and enums. Lists are never NULL. Each member is
 * also a field, by which rows are filtered, sorted and printed. */
#ifndef WEBARC_ROW_H
#define WEBARC_ROW_H

#include <stddef.h>

#include <webarc/time.h>

#ifdef __cplusplus
extern "C" {
#endif

/** The kinds of row. */
typedef enum webarc_kind {
    WEBARC_KIND_SITE = 1,
    WEBARC_KIND_SNAPSHOT = 2,
    WEBARC_KIND_CAPTURE = 3,
    WEBARC_KIND_DECISION = 4,
    WEBARC_KIND_EVENT = 5,
    WEBARC_KIND_COLLECTION = 6,
    WEBARC_KIND_SERIAL = 8,
    WEBARC_KIND_ISSUE = 9,
    WEBARC_KIND_TALLY = 10,
    WEBARC_KIND_VISIT = 11,
    WEBARC_KIND_RESTRAINT = 12,
    WEBARC_KIND_CAMPAIGN = 13,
    WEBARC_KIND_DOMAIN = 14,
    WEBARC_KIND_WORKER = 15,
    WEBARC_KIND_RULE_SET = 16,
    WEBARC_KIND_RULE_PROPOSAL = 17,
    WEBARC_KIND_DIFFERENCE = 18,
    WEBARC_KIND_DOCUMENT = 19,
    WEBARC_KIND_DOCUMENT_VERSION = 20,
    WEBARC_KIND_JUDGEMENT = 21,
    WEBARC_KIND_DUPLICATE = 22,
    WEBARC_KIND_EXTRACTION = 23,
    WEBARC_KIND_USER = 24,
    WEBARC_KIND_TOKEN = 25,
    WEBARC_KIND_AUDIT_ENTRY = 26,
    WEBARC_KIND_RIGHTS = 27,
    WEBARC_KIND_GRANT = 28,
    WEBARC_KIND_BLOCK = 29,
    WEBARC_KIND_CARD = 30,
    WEBARC_KIND_REVISION = 31,
    WEBARC_KIND_HIT = 32,
    WEBARC_KIND_HIT_COUNTS = 33,
    WEBARC_KIND_OVERVIEW = 34
} webarc_kind;

/** A field of a row: WEBARC_CAPTURE_URL, for one. Each kind's header has its own. */
typedef int webarc_field;

/** The C type of a field's member. */
typedef enum webarc_field_type {
    WEBARC_FIELD_TYPE_TEXT = 0,    /**< const char * */
    WEBARC_FIELD_TYPE_INTEGER = 1, /**< int64_t */
    WEBARC_FIELD_TYPE_REAL = 2,    /**< double */
    WEBARC_FIELD_TYPE_BOOLEAN = 3, /**< int, 0 or 1 */
    WEBARC_FIELD_TYPE_TIME = 4,    /**< webarc_time */
    WEBARC_FIELD_TYPE_ENUM = 5,    /**< An enum, whose values index the field's words. */
    WEBARC_FIELD_TYPE_LIST = 6,    /**< const char *const *, ending with NULL */
    WEBARC_FIELD_TYPE_PAIRS = 7,   /**< const webarc_pair *, ending with a NULL name */
    WEBARC_FIELD_TYPE_COUNTS = 8   /**< const webarc_count *, ending with a NULL name */
} webarc_field_type;

/** A named text. A name may repeat within a list. */
typedef struct webarc_pair {
    const char *name;
    const char *value;
} webarc_pair;

/** A named number. */
typedef struct webarc_count {
    const char *name;
    int64_t count;
} webarc_count;

/** Describes a field. */
typedef struct webarc_field_info {
    webarc_field field;       /**< Its constant. */
    const char *name;         /**< That of its member, its JSON key and its CSV column. */
    webarc_field_type type;   /**< That of its member. */
    const char *const *words; /**< An enum's names, ending with NULL; otherwise NULL. */
} webarc_field_info;

/** How rows are written as one line of text, without its line end. */
typedef enum webarc_row_format {
    WEBARC_ROW_FORMAT_JSON = 0, /**< An object. Among pairs, a name that repeats gets an array. */
    WEBARC_ROW_FORMAT_CSV = 1   /**< RFC 4180. A ' precedes text that could be run as a formula. */
} webarc_row_format;

/** Lists a kind's fields: the one at `index`, from 0, or NULL past the last.
 *
 * Ownership: static.
 * Errors: an unknown kind has no fields.
 * Threads: any.
 */
WEBARC_API const webarc_field_info *webarc_field_at(webarc_kind kind, size_t index);

/** Finds a field by its name, in which '-' may stand for '_'.
 *
 * Ownership: `*out` is static.
 * Errors: WEBARC_ERR_INVALID for an unknown name, with the nearest one in the message.
 * Threads: any.
 */
WEBARC_API webarc_status webarc_field_find(const webarc_field_info **out, webarc_kind kind,
                                           const char *name);

/** Writes one field of any row for a person to read: a time in RFC 3339, an enum by its name, a
 * list with ", " between its items, and what does not apply as "".
 *
 * Ownership: free `*out` with webarc_text_free.
 * Errors: WEBARC_ERR_INVALID if the field is another kind's.
 * Threads: any.
 */
WEBARC_API webarc_status webarc_row_text(char **out, const void *row, webarc_field field);

/** Writes all the fields of any row.
 *
 * Ownership: free `*out` with webarc_text_free.
 * Errors: only the common ones.
 * Threads: any.
 */
WEBARC_API webarc_status webarc_row_write(char **out, const void *row, webarc_row_format format);

/** Frees a row of any kind that came back through a pointer without const.
 *
 * Ownership: takes `row`.
 * Errors: none.
 * Threads: any.
 */
WEBARC_API void webarc_row_free(void *row);

#ifdef __cplusplus
}
#endif

#endif
