/* Lines that wrap, under a label that hangs to their left. */
#ifndef CLI_PRINT_FLOW_H
#define CLI_PRINT_FLOW_H

#include "support/text.h"

/* Where the text of a labelled line starts, in what `show` commands print. */
enum {
    DETAIL_INDENT = 14
};

typedef struct flow {
    int indent;
    int column;
    bool has_items;
} flow;

/* Prints the label. Text starts at column `indent`: on the next line, if the label is too long. */
flow flow_begin(const char *label, int indent);

/* Adds a piece that is never broken. `separator` and a space or a new line part it from the last.
 */
void flow_item(flow *line, const char *separator, const char *format, ...) PRINTF_LIKE(3, 4);

/* Adds text that may be broken at any space. */
void flow_words(flow *line, const char *text);

void print_paragraph(const char *label, int indent, const char *text);

/* A labelled line at DETAIL_INDENT that is not wrapped, so that it can be copied and searched. */
void print_detail(const char *label, const char *format, ...) PRINTF_LIKE(2, 3);

/* Likewise, unless `text` is NULL. */
void print_if_known(const char *label, const char *text);

#endif
