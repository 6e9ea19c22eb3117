/* Listing rows: a query says which, and a cursor steps through them. */
#ifndef WEBARC_QUERY_H
#define WEBARC_QUERY_H

#include <webarc/row.h>
#include <webarc/store.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Which rows of one kind, in what order. It belongs to no store, and can be run many times. */
typedef struct webarc_query webarc_query;

/** A running query. It holds no lock between calls, and its memory is bounded. It reads a little
 * ahead, so a row may lack a change that another handle has made since the query was run.
 */
typedef struct webarc_cursor webarc_cursor;

/** How a field is compared with a value. Text compares byte by byte, but for WEBARC_CONTAINS. */
typedef enum webarc_operator {
    WEBARC_EQ = 0,
    WEBARC_NE = 1,
    WEBARC_LT = 2,
    WEBARC_LE = 3,
    WEBARC_GT = 4,
    WEBARC_GE = 5,
    WEBARC_STARTS = 6,  /**< For text. */
    WEBARC_CONTAINS = 7 /**< In any case. For text, and each item of a list, pairs or counts. */
} webarc_operator;

/** The direction of a sort. What does not apply counts as the smallest value. */
typedef enum webarc_order {
    WEBARC_ASCENDING = 0,
    WEBARC_DESCENDING = 1
} webarc_order;

/** Makes a query for all rows of a kind, in the order in which they were stored.
 *
 * Ownership: free `*out` with webarc_query_free.
 * Errors: WEBARC_ERR_INVALID for WEBARC_KIND_TALLY, whose rows are not stored.
 * Threads: any.
 */
WEBARC_API webarc_status webarc_query_new(webarc_query **out, webarc_kind kind);

/** Frees a query. Its cursors go on working.
 *
 * Ownership: takes `query`.
 * Errors: none.
 * Threads: the handle's.
 */
WEBARC_API void webarc_query_free(webarc_query *query);

/** Keeps only the rows that meet this condition too. The text is read as the field's type: "200",
 * "true", "partial", "2026-03" (any moment of that month). A NULL `value`, with WEBARC_EQ or
 * WEBARC_NE, stands for what does not apply. A query takes up to 32 conditions.
 *
 * Ownership: nothing changes hands.
 * Errors: WEBARC_ERR_INVALID if the field, the operator and the value do not fit together.
 * Threads: the handle's.
 */
WEBARC_API webarc_status webarc_query_where_text(webarc_query *query, webarc_field field,
                                                 webarc_operator op, const char *value);

/** As webarc_query_where_text, for a number, a boolean, a time or an enum.
 *
 * Ownership: nothing changes hands.
 * Errors: as webarc_query_where_text.
 * Threads: the handle's.
 */
WEBARC_API webarc_status webarc_query_where_int(webarc_query *query, webarc_field field,
                                                webarc_operator op, int64_t value);

/** Sorts by a field, and rows that are equal in it by the order in which they were stored. A
 * descending sort reverses both.
 *
 * Ownership: nothing changes hands.
 * Errors: WEBARC_ERR_INVALID for another kind's field, or for one that holds a list.
 * Threads: the handle's.
 */
WEBARC_API webarc_status webarc_query_sort(webarc_query *query, webarc_field field,
                                           webarc_order order);

/** Ends after `count` rows. WEBARC_NONE is no limit.
 *
 * Ownership: nothing changes hands.
 * Errors: only the common ones.
 * Threads: the handle's.
 */
WEBARC_API webarc_status webarc_query_limit(webarc_query *query, int64_t count);

/** Starts after the row at which webarc_cursor_token gave `token`. Tokens do not expire.
 *
 * Ownership: nothing changes hands.
 * Errors: webarc_query_run gives WEBARC_ERR_INVALID if the token is of another kind or order.
 * Threads: the handle's.
 */
WEBARC_API webarc_status webarc_query_after(webarc_query *query, const char *token);

/** Runs a query.
 *
 * Ownership: free `*out` with webarc_cursor_free.
 * Errors: only the common ones.
 * Threads: the store handle's.
 */
WEBARC_API webarc_status webarc_query_run(webarc_cursor **out, webarc_store *store,
                                          const webarc_query *query);

/** Steps to the next row, whatever its kind, or gives WEBARC_END. Each kind has a typed `_next`.
 *
 * Ownership: `*out` is borrowed until the cursor steps again or is freed.
 * Errors: only the common ones.
 * Threads: the store handle's.
 */
WEBARC_API webarc_status webarc_cursor_next(const void **out, webarc_cursor *cursor);

/** Where the cursor stands, for webarc_query_after. The text is safe in a URL.
 *
 * Ownership: free `*out` with webarc_text_free.
 * Errors: WEBARC_ERR_INVALID for the cursor of a report.
 * Threads: the store handle's.
 */
WEBARC_API webarc_status webarc_cursor_token(char **out, const webarc_cursor *cursor);

/** Frees a cursor.
 *
 * Ownership: takes `cursor`.
 * Errors: none.
 * Threads: the store handle's.
 */
WEBARC_API void webarc_cursor_free(webarc_cursor *cursor);

#ifdef __cplusplus
}
#endif

#endif
