/* Output for programs to read: JSON and CSV. */
#ifndef CLI_PRINT_NOTATION_H
#define CLI_PRINT_NOTATION_H

#include <webarc/row.h>

#include "support/exit_code.h"

/* One of the library's rows, as a line of JSON or CSV. */
exit_code print_row(const void *row, webarc_row_format notation);

/* For the few things that are not rows. Prints `before`, which is punctuation and a key, and then
 * `text` as a JSON string, or null. */
void print_json_text(const char *before, const char *text);

#endif
