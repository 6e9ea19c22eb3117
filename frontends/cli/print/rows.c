#include "print/rows.h"

#include <string.h>

#include "common/scoped.h"
#include "print/notation.h"
#include "support/output.h"

static exit_code read_columns(layout *form, const char *list)
{
    SCOPED(memory) char *names = text_format("%s", list);
    size_t most = strlen(list) + 1;
    form->columns = allocate(most, sizeof *form->columns);
    form->fields = allocate(most, sizeof *form->fields);
    for (char *rest = names; rest; form->column_count++) {
        const webarc_field_info *info;
        CHECK(webarc_field_find(&info, form->kind, strsep(&rest, ",")));
        bool is_number =
            info->type == WEBARC_FIELD_TYPE_INTEGER || info->type == WEBARC_FIELD_TYPE_REAL;
        form->columns[form->column_count] = (table_column){info->name, is_number};
        form->fields[form->column_count] = info->field;
    }
    return EXIT_DONE;
}

exit_code layout_read(layout *form, const invocation *call)
{
    TRY(refuse_together(call, OPTION_JSON, OPTION_CSV));
    TRY(refuse_together(call, OPTION_JSON, OPTION_FIELDS));
    TRY(refuse_together(call, OPTION_CSV, OPTION_FIELDS));
    form->kind = call->command->listing->kind;
    form->notation = has_flag(call, OPTION_CSV) ? WEBARC_ROW_FORMAT_CSV : WEBARC_ROW_FORMAT_JSON;
    if (has_flag(call, OPTION_JSON) || has_flag(call, OPTION_CSV))
        return EXIT_DONE;
    const char *chosen = flag_value(call, OPTION_FIELDS);
    return read_columns(form, chosen ? chosen : call->command->listing->columns);
}

void release_layout(layout *form)
{
    free(form->columns);
    free(form->fields);
}

static void print_csv_header(webarc_kind kind)
{
    const webarc_field_info *field;
    for (size_t i = 0; (field = webarc_field_at(kind, i)); i++)
        print("%s%s", i > 0 ? "," : "", field->name);
    end_line();
}

static exit_code add_to_table(table *grid, const void *row, const layout *form)
{
    for (size_t i = 0; i < form->column_count; i++) {
        SCOPED(text) char *cell = NULL;
        CHECK(webarc_row_text(&cell, row, form->fields[i]));
        table_add(grid, cell);
    }
    return EXIT_DONE;
}

/* Into `grid`, or if that is NULL in the layout's notation. */
static exit_code print_each(webarc_cursor *cursor, const layout *form, table *grid)
{
    const void *row;
    webarc_status status = WEBARC_OK;
    while (!output_error() && (status = webarc_cursor_next(&row, cursor)) == WEBARC_OK)
        TRY(grid ? add_to_table(grid, row, form) : print_row(row, form->notation));
    return conclude(status);
}

exit_code print_rows(webarc_cursor *cursor, const layout *form)
{
    if (form->notation == WEBARC_ROW_FORMAT_CSV)
        print_csv_header(form->kind);
    if (form->column_count == 0)
        return print_each(cursor, form, NULL);
    table *grid = table_begin(form->columns, form->column_count);
    exit_code code = print_each(cursor, form, grid);
    table_end(grid);
    return code;
}
