/* One table for each kind of row. Filters, sorting, SQL, JSON and CSV all follow it.
 * The tables are in kinds/. A new kind needs a line in tests/system/python/test_access.py. */
#ifndef WA_STORE_KINDS_H
#define WA_STORE_KINDS_H

#include <stdbool.h>

#include <webarc/row.h>

#include "access/sight.h"

/* How a value differs in the database from what its type says. Enums are always kept by name, reals
 * in hundredths, and lists as JSON. */
typedef enum wa_column_form {
    WA_FORM_PLAIN,
    WA_FORM_URL,         /* `key` is a wa_url_key */
    WA_FORM_DIGEST,      /* its bytes */
    WA_FORM_COLLECTIONS, /* a site's or a record's, which equal each of their names */
    WA_FORM_UNLISTED,    /* too large for queries, which give NULL and cannot ask for it */
    WA_FORM_ITEMS,       /* a list that equals each of its items */
    WA_FORM_SETTINGS     /* pairs whose names are settings */
} wa_column_form;

typedef struct wa_column {
    webarc_field_info info;
    size_t offset;   /* of the member */
    const char *sql; /* gives the value */
    wa_column_form form;
    const char *key; /* if not NULL, is never NULL, is indexed, and sorts as the value does */
} wa_column;

/* clang-format off */
#define WA_COLUMN(KIND, row, FIELD, member, TYPE, names, ...) \
    {{WEBARC_##KIND##_##FIELD, #member, WEBARC_FIELD_TYPE_##TYPE, names}, offsetof(row, member), __VA_ARGS__}
/* clang-format on */

typedef struct wa_kind {
    webarc_kind kind;
    const char *name;
    const char *from; /* the tables; NULL if none has the rows */
    const char *id;   /* grows in the order in which rows are stored */
    const wa_column *columns;
    size_t column_count;
    bool is_apart;      /* its tables are not the store's, but those of a call that works it out */
    wa_sight_fn *sight; /* which rows an actor may see; if NULL, only administrators see any */
    const webarc_field *for_staff; /* fields that are empty for others, ending with 0; or NULL */
    bool needs_start; /* its columns ask `start.id`, which is NULL unless the actor sees the start
                         page of `n` */
    /* If not NULL, the row id of its field "site", or "snapshot". An index has that and `id`. */
    const char *site_key, *snapshot_key;
} wa_kind;

#define WA_FIELDS(...) ((const webarc_field[]){__VA_ARGS__, 0})

/* Whether the actor must not learn what a column holds, even by comparing or sorting. */
bool wa_kind_withholds(const wa_kind *kind, const wa_column *column, const wa_actor *actor);

/* NULL for an unknown kind. */
const wa_kind *wa_kind_of(webarc_kind kind);

webarc_status wa_kind_column(const wa_column **out, const wa_kind *kind, webarc_field field);

static inline bool wa_column_is_list(const wa_column *column)
{
    webarc_field_type type = column->info.type;
    return type == WEBARC_FIELD_TYPE_LIST || type == WEBARC_FIELD_TYPE_PAIRS ||
           type == WEBARC_FIELD_TYPE_COUNTS;
}

/* The names of each enum's values, as fields give them and the database keeps them. */
extern const char *const wa_state_names[];
extern const char *const wa_verdict_names[];
extern const char *const wa_url_change_names[];
extern const char *const wa_storage_names[];
extern const char *const wa_text_state_names[];
extern const char *const wa_pattern_source_names[];
extern const char *const wa_outcome_names[];
extern const char *const wa_campaign_state_names[];

#endif
