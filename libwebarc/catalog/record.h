/* The record handle. */
#ifndef WA_CATALOG_RECORD_H
#define WA_CATALOG_RECORD_H

#include <webarc/catalog.h>

#include "base/arena.h"
#include "base/buf.h"
#include "catalog/term.h"

enum {
    WA_RECORD_ID_LENGTH = 12, /* hexadecimal digits */
    WA_RECORD_BASED_ON_SIZE = 32,
    WA_RECORD_MOST_STATEMENTS = 10000,
    WA_RECORD_MOST_BYTES = 1024 * 1024
};

struct webarc_record {
    wa_buf statements; /* webarc_statement, in the order of their terms */
    size_t bytes;      /* of their values */
    wa_arena arena;    /* holds their text */

    /* What the catalogue, or the text that it was read from, said of it. */
    char id[WA_RECORD_ID_LENGTH + 1];       /* or "" */
    webarc_record_state state;              /* or NONE */
    char based_on[WA_RECORD_BASED_ON_SIZE]; /* the revision that was exported (history.h); or "" */

    webarc_record *base; /* what it was when it was loaded or saved for a caller; or NULL */
    wa_buf warnings;     /* each is another record's id or nothing, NUL, a sentence, NUL */
};

WA_DEFINE_AUTO(webarc_record, webarc_record_free)

#define WA_RECORD(name) WA_AUTO(webarc_record_free_p) webarc_record *(name) = NULL

/* A run of a record's statements, borrowed until it changes. */
typedef struct wa_statements {
    const webarc_statement *at;
    size_t count;
} wa_statements;

wa_statements wa_record_all(const webarc_record *record);
wa_statements wa_record_term(const webarc_record *record, wa_term_id term);

/* Those of one of the 15 elements, and then those of the terms that refine it. */
wa_statements wa_record_element(const webarc_record *record, wa_term_id element);

/* The term's first value, or NULL. */
const char *wa_record_first(const webarc_record *record, wa_term_id term);

bool wa_record_has(const webarc_record *record, wa_term_id term, const char *value);

/* As webarc_record_add, for any bytes. `language` and `scheme` may be empty. */
webarc_status wa_record_put(webarc_record *record, wa_term_id term, wa_str value, wa_str language,
                            wa_str scheme);

/* Likewise, with neither. NULL adds nothing. */
webarc_status wa_record_put_text(webarc_record *record, wa_term_id term, const char *value);

/* Adds statements of another record. */
webarc_status wa_record_put_all(webarc_record *record, wa_statements statements);

void wa_record_clear(webarc_record *record, wa_term_id term);

/* Its statements, id and state. */
webarc_status wa_record_copy(webarc_record **out, const webarc_record *record);

/* Takes `id` as the record's own if it has that form, and otherwise as its `external_id`, unless
 * it has one. */
webarc_status wa_record_identify(webarc_record *record, wa_str id);

/* What is too long to name a revision names none. */
void wa_record_base_on(webarc_record *record, wa_str revision);

/* Whether wa_record_put takes this as a language: "en", "en-GB" or "en_GB". */
bool wa_is_language_tag(wa_str tag);

bool wa_statement_equal(const webarc_statement *a, const webarc_statement *b);
bool wa_statements_equal(wa_statements a, wa_statements b);

#endif
