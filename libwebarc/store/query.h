/* A query, as SQL conditions with their arguments. */
#ifndef WA_STORE_QUERY_H
#define WA_STORE_QUERY_H

#include <webarc/query.h>

#include "base/arena.h"
#include "base/buf.h"
#include "db/db.h"
#include "store/kinds.h"

enum {
    WA_MAX_CONDITIONS = 32,
    WA_MAX_ARGUMENTS = 2 * WA_MAX_CONDITIONS
};

typedef struct wa_condition {
    const wa_column *column;
    int equal_to; /* the number of the parameter that the column must equal, or 0 */
    size_t end;   /* of its SQL in `where` */
} wa_condition;

struct webarc_query {
    const wa_kind *kind;
    wa_buf where; /* " AND ..." for each condition */
    wa_condition conditions[WA_MAX_CONDITIONS];
    size_t condition_count;
    wa_value arguments[WA_MAX_ARGUMENTS];
    int argument_count;
    const wa_column *sort; /* NULL for the order of storing */
    webarc_order order;
    int64_t limit;
    char *after;
    wa_arena arena; /* holds the arguments' bytes */
};

WA_DEFINE_AUTO(webarc_query, webarc_query_free)

/* Their bytes go into `arena`. Fails too if the query lost a condition for want of memory. */
webarc_status wa_query_copy_arguments(wa_value *to, wa_arena *arena, const webarc_query *query);

/* WEBARC_ERR_DENIED if it compares or sorts by a field that is withheld from the actor. */
webarc_status wa_query_permit(const webarc_query *query, const wa_actor *actor);

/* Reads an enum's word, a truth or a number, as a person types it for that field. */
webarc_status wa_field_read_number(int64_t *out, const webarc_field_info *info, const char *text);

#endif
