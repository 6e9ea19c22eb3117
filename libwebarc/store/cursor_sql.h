/* The statements of a cursor. */
#ifndef WA_STORE_CURSOR_SQL_H
#define WA_STORE_CURSOR_SQL_H

#include "store/query.h"
#include "store/store.h"

/* Their own parameters, which follow the query's. */
enum {
    WA_CURSOR_LOWEST, /* sorts before every value, and stands in for NULL */
    WA_CURSOR_ID,
    WA_CURSOR_KEY,
    WA_CURSOR_LIMIT,
    WA_CURSOR_ARGUMENTS
};

/* Selects ids with their sort keys, up to the limit: the first, or those after the id and key. */
webarc_status wa_cursor_write_page_sql(wa_buf *sql, const webarc_query *query,
                                       const webarc_store *store, bool is_first);

/* Selects the row with the id, and then its sort key. The conditions are asked again, since the row
 * may have changed after its id was taken. */
webarc_status wa_cursor_write_row_sql(wa_buf *sql, const webarc_query *query,
                                      const webarc_store *store);

#endif
