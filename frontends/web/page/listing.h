/* Listing rows of any kind, as the address asks for them:
 *
 *   FIELD=VALUE, FIELD.OP=VALUE   OP is ne, lt, le, gt, ge, starts or contains. "null" is what does
 *                                 not apply, and an empty value no condition.
 *   sort=FIELD, sort=-FIELD       after=TOKEN   limit=N   csv=1
 *
 * Pages leave other arguments to their handlers. The API refuses them. */
#ifndef WEB_PAGE_LISTING_H
#define WEB_PAGE_LISTING_H

#include "web/page/page.h"

enum {
    WEB_USUAL_ROWS = 50,
    WEB_MOST_ROWS = 1000
};

typedef struct web_condition {
    webarc_field field;
    webarc_operator op;
    const char *value; /* NULL is what does not apply */
} web_condition;

#define WEB_WHERE(...) ((const web_condition[]){__VA_ARGS__, {0}})

typedef struct web_listing {
    webarc_kind kind;
    const web_condition *where; /* hold whatever the address says; may be NULL */
    const char *sort;           /* unless the address says otherwise; may be NULL */
    int64_t limit;              /* likewise; 0 is WEB_USUAL_ROWS */
    /* May add members to the JSON of each row on a page. */
    webarc_status (*enrich)(web_call *call, json_t *json, const void *row);
} web_listing;

/* Puts a page of rows as `name`: {rows, next, sort, is_filtered, mistake}. A wrong filter is told
 * by `mistake`. With csv=1 it sends all rows instead and gives WEBARC_END, which TRY passes on. */
webarc_status web_list(web_call *call, const char *name, const web_listing *listing);

/* Puts the first rows as {rows, next}, whatever the address says: for a page's further lists. */
webarc_status web_list_plainly(web_call *call, const char *name, const web_listing *listing);

/* The query of all rows that the address's filters select, in its order: for changing them all. */
webarc_status web_list_query(webarc_query **out, web_call *call, const web_listing *listing);

/* Reads up to `limit` rows of any cursor into an array. */
webarc_status web_rows(json_t **out, webarc_cursor *cursor, int64_t limit);

/* Sends all its rows, and takes over the cursor. ".csv" is added to `name`. */
webarc_status web_send_csv(web_call *call, const char *name, webarc_kind kind,
                           webarc_cursor *cursor);

#endif
