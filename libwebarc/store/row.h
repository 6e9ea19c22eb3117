/* Rows in memory, and reading them from the database. */
#ifndef WA_STORE_ROW_H
#define WA_STORE_ROW_H

#include <webarc/webarc.h>

#include "base/arena.h"
#include "base/json.h"
#include "store/kinds.h"
#include "store/store.h"

/* Callers get a pointer to `as`, and nothing of what lies before it. */
typedef struct wa_row {
    const wa_kind *kind;
    int64_t id;
    wa_arena arena; /* holds all that the members point at */
    union {
        webarc_site site;
        webarc_tally tally;
        webarc_overview overview;
        webarc_hit hit;
        webarc_hit_counts hit_counts;
        webarc_snapshot snapshot;
        webarc_capture capture;
        webarc_extraction extraction;
        webarc_document document;
        webarc_document_version document_version;
        webarc_judgement judgement;
        webarc_duplicate duplicate;
        webarc_card card;
        webarc_revision revision;
        webarc_difference difference;
        webarc_decision decision;
        webarc_serial serial;
        webarc_issue issue;
        webarc_event event;
        webarc_visit visit;
        webarc_worker worker;
        webarc_campaign campaign;
        webarc_domain domain;
        webarc_rule_set rule_set;
        webarc_rule_proposal rule_proposal;
        webarc_restraint restraint;
        webarc_user user;
        webarc_token token;
        webarc_audit_entry audit_entry;
        webarc_rights rights;
        webarc_grant grant;
        webarc_block block;
        webarc_collection collection;
    } as;
} wa_row;

static inline wa_row *wa_row_of(const void *public_row)
{
    return WA_CONTAINER(public_row, wa_row, as);
}

void wa_row_free(wa_row *row);
WA_DEFINE_AUTO(wa_row, wa_row_free)

#define WA_ROW(name) WA_AUTO(wa_row_free_p) wa_row *(name) = NULL

/* Hands a row over to a caller, as the public struct `member`. */
#define WA_ROW_GIVE(row, member) (&WA_TAKE(row)->as.member)

/* Makes a row with all its members zero. */
webarc_status wa_row_new(wa_row **out, webarc_kind kind);

/* Appends "id, column, ...", as wa_row_read wants them. */
void wa_row_add_columns(wa_buf *sql, const wa_kind *kind, const webarc_store *store);

/* Appends " FROM ... WHERE ...", ready for " AND". All that callers read is selected through this,
 * so the store's actor gets only what it may see. */
void wa_row_add_source(wa_buf *sql, const wa_kind *kind, const webarc_store *store);

/* Replaces all that the row holds. */
webarc_status wa_row_read(wa_row *row, const wa_rows *rows);

/* Gives the first row that meets `condition`, which may go on with ORDER BY; or WEBARC_END. */
webarc_status wa_row_select(wa_row **out, webarc_store *store, webarc_kind kind,
                            const char *condition, const wa_value *arguments);

/* The pairs of an object whose values are strings or arrays of them. `object` may be NULL. */
webarc_pair *wa_row_pairs(wa_arena *arena, json_t *object);

/* The row as a JSON object, which is the caller's. */
webarc_status wa_row_to_json(json_t **out, const wa_row *row);

#endif
