#include "print/table.h"

#include <ctype.h>

#include "common/scoped.h"
#include "support/output.h"

enum {
    MEASURED_ROWS = 300,
    WIDEST_COLUMN = 60 /* a longer cell is printed whole, and pushes only its own row aside */
};

struct table {
    table_column *columns;
    size_t column_count;
    size_t cell_count;
    char **held; /* the first cells; NULL once they are printed */
};

static void widen(table_column *column, const char *text)
{
    int width = text_width(text);
    if (width > column->width && width <= WIDEST_COLUMN)
        column->width = width;
}

table *table_begin(table_column *columns, size_t count)
{
    table *self = allocate(1, sizeof *self);
    *self = (table){columns, count, 0, allocate(count * MEASURED_ROWS, sizeof(char *))};
    for (size_t i = 0; i < count; i++)
        columns[i].width = text_width(columns[i].name);
    return self;
}

static void print_cell(const table *self, size_t position, const char *text)
{
    const table_column *column = &self->columns[position % self->column_count];
    int spare = column->width - text_width(text);
    int padding = spare > 0 ? spare : 0;
    print("%*s%s", column->is_number ? padding : 0, "", text);
    if ((position + 1) % self->column_count == 0)
        end_line();
    else
        print("%*s  ", column->is_number ? 0 : padding, "");
}

static void print_header(const table *self)
{
    for (size_t i = 0; i < self->column_count; i++) {
        SCOPED(memory) char *heading = text_format("%s", self->columns[i].name);
        for (char *letter = heading; *letter; letter++)
            *letter = (char)toupper((unsigned char)*letter);
        print_cell(self, i, heading);
    }
}

static void print_held(table *self)
{
    if (self->cell_count > 0)
        print_header(self);
    for (size_t i = 0; i < self->cell_count; i++) {
        print_cell(self, i, self->held[i]);
        free(self->held[i]);
    }
    free(self->held);
    self->held = NULL;
}

void table_add(table *self, const char *text)
{
    const char *shown = *text ? text : "-";
    size_t position = self->cell_count++;
    if (!self->held) {
        print_cell(self, position, shown);
        return;
    }
    widen(&self->columns[position % self->column_count], shown);
    self->held[position] = text_format("%s", shown);
    if (self->cell_count == self->column_count * MEASURED_ROWS)
        print_held(self);
}

void table_end(table *self)
{
    if (self->held)
        print_held(self);
    free(self);
}
