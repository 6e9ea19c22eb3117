/* The one printer of listings: a table, JSON or CSV, of any kind of row. */
#ifndef CLI_PRINT_ROWS_H
#define CLI_PRINT_ROWS_H

#include <webarc/query.h>

#include "line/invocation.h"
#include "print/table.h"

/* How the flags ask for rows to be printed. */
typedef struct layout {
    webarc_kind kind;
    webarc_row_format notation; /* used when there are no columns */
    size_t column_count;
    table_column *columns;
    webarc_field *fields; /* of each column */
} layout;

/* Fills in a zeroed layout, which is to be released whatever the outcome. */
exit_code layout_read(layout *form, const invocation *call);
void release_layout(layout *form);

/* Prints all the rows of a cursor, or stops when nobody reads them any more. */
exit_code print_rows(webarc_cursor *cursor, const layout *form);

#endif
