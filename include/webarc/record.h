/* Records: Dublin Core descriptions. These calls need no store; catalog.h has those that do. */
#ifndef WEBARC_RECORD_H
#define WEBARC_RECORD_H

#include <stddef.h>

#include <webarc/status.h>

#ifdef __cplusplus
extern "C" {
#endif

/** A description: statements in the order of their terms, and those of one term as they were added.
 * It holds up to 10,000 of them, and 1 MiB of text. */
typedef struct webarc_record webarc_record;

/** Who defines a term. */
typedef enum webarc_vocabulary {
    WEBARC_VOCABULARY_DC = 0,      /**< The 15 elements. */
    WEBARC_VOCABULARY_DCTERMS = 1, /**< The other DCMI Metadata Terms. */
    WEBARC_VOCABULARY_WEBARC = 2   /**< What is described, and what a journal offers. */
} webarc_vocabulary;

/** Something that a record can say. */
typedef struct webarc_term {
    const char *name;             /**< Such as "title", "isPartOf" or "external_id". */
    const char *element;          /**< The one of the 15 that it is or refines, or NULL. */
    webarc_vocabulary vocabulary; /**< Where it is from. */
    int repeats;                  /**< Whether a record can have several values of it. */
    const char *const *words;     /**< Its only values, ending with NULL; or NULL for any text. */
    const char *help;             /**< One sentence. */
} webarc_term;

/** One value of one term. */
typedef struct webarc_statement {
    const webarc_term *term; /**< What it says. */
    const char *value;       /**< Never empty. */
    const char *language;    /**< A tag such as "ru" or "en-GB", or NULL. */
    const char *scheme;      /**< Such as "ISSN", "Eurovoc" or "BBK"; or NULL. */
} webarc_statement;

/** How a record is written as text. */
typedef enum webarc_record_format {
    WEBARC_RECORD_FORMAT_JSON = 0,  /**< An object on one line, which loses nothing. */
    WEBARC_RECORD_FORMAT_OAI_DC = 1 /**< An `oai_dc:dc` element: each term as its element. */
} webarc_record_format;

/** Lists the terms: the one at `index`, from 0, or NULL past the last.
 *
 * Ownership: static.
 * Errors: none.
 * Threads: any.
 */
WEBARC_API const webarc_term *webarc_term_at(size_t index);

/** Finds a term by its name. Letter case, '-', '_' and a prefix such as "dc:" do not count.
 *
 * Ownership: `*out` is static.
 * Errors: WEBARC_ERR_INVALID for an unknown name, with the nearest one in the message.
 * Threads: any.
 */
WEBARC_API webarc_status webarc_term_find(const webarc_term **out, const char *name);

/** Makes a record that says nothing yet.
 *
 * Ownership: free `*out` with webarc_record_free.
 * Errors: only the common ones.
 * Threads: any.
 */
WEBARC_API webarc_status webarc_record_new(webarc_record **out);

/** Frees a record.
 *
 * Ownership: takes `record`.
 * Errors: none.
 * Threads: the handle's.
 */
WEBARC_API void webarc_record_free(webarc_record *record);

/** Adds a value after the term's others, or in place of the one of a term that does not repeat.
 * Control characters become spaces, but for the line breaks of a description, and a blank value
 * adds nothing. `language` and `scheme` may be NULL.
 *
 * Ownership: nothing changes hands.
 * Errors: WEBARC_ERR_INVALID for an unknown term, a value that is not among its words, a bad
 * language tag or scheme, or a record that is full.
 * Threads: the handle's.
 */
WEBARC_API webarc_status webarc_record_add(webarc_record *record, const char *term,
                                           const char *value, const char *language,
                                           const char *scheme);

/** Removes the term's statements that have this value, or with a NULL `value` all of them.
 *
 * Ownership: nothing changes hands.
 * Errors: WEBARC_ERR_INVALID for an unknown term; WEBARC_ERR_NOT_FOUND if none has the value.
 * Threads: the handle's.
 */
WEBARC_API webarc_status webarc_record_remove(webarc_record *record, const char *term,
                                              const char *value);

/** Lists a record's statements: the one at `index`, from 0, or NULL past the last.
 *
 * Ownership: borrowed until the record is changed, saved or freed.
 * Errors: a NULL record has none.
 * Threads: the handle's.
 */
WEBARC_API const webarc_statement *webarc_record_statement_at(const webarc_record *record,
                                                              size_t index);

/** Reads a record in either format, which its first character tells. The XML may also have DCMI
 * terms, and schemes as `xsi:type`; it may not have a DOCTYPE.
 *
 * Ownership: free `*out` with webarc_record_free.
 * Errors: WEBARC_ERR_INVALID, with the line or the key; also for a text of more than 16 MiB.
 * Threads: any.
 */
WEBARC_API webarc_status webarc_record_parse(webarc_record **out, const char *text);

/** Writes a record. The XML has no declaration, so it can stand within another document.
 *
 * Ownership: free `*out` with webarc_text_free.
 * Errors: only the common ones.
 * Threads: the handle's.
 */
WEBARC_API webarc_status webarc_record_write(char **out, const webarc_record *record,
                                             webarc_record_format format);

#ifdef __cplusplus
}
#endif

#endif
