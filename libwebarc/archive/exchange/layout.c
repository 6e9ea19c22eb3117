#include "archive/exchange/layout.h"

#include "format/csv.h"
#include "store/kinds/catalog.h"

enum {
    LEADING_COLUMNS = 3
};

void wa_layout_init(wa_layout *layout)
{
    for (wa_term_id term = 0; term < WA_TERM_COUNT; term++)
        if (wa_terms[term].vocabulary == WEBARC_VOCABULARY_DC)
            layout->columns[layout->count++] = (wa_record_column){WA_COLUMN_TERM, term};
}

void wa_layout_free(wa_layout *layout)
{
    wa_arena_free(&layout->texts);
}

static bool holds(const wa_record_column *column, const webarc_statement *statement)
{
    return column->term == wa_term_id_of(statement->term) &&
           wa_str_equal(column->scheme, wa_str_of(statement->scheme)) &&
           wa_str_equal(column->language, wa_str_of(statement->language));
}

static webarc_status insert(wa_layout *layout, size_t at, const webarc_statement *statement)
{
    if (layout->count + LEADING_COLUMNS == WA_TABLE_MAX_COLUMNS)
        return wa_fail(WEBARC_ERR_UNSUPPORTED,
                       "these records need more than %d columns; export fewer, or as JSON",
                       WA_TABLE_MAX_COLUMNS);
    wa_record_column *column = &layout->columns[at];
    memmove(column + 1, column, (layout->count++ - at) * sizeof *column);
    *column = (wa_record_column){
        WA_COLUMN_TERM, wa_term_id_of(statement->term),
        wa_str_of(wa_arena_copy(&layout->texts, wa_str_of(statement->scheme))),
        wa_str_of(wa_arena_copy(&layout->texts, wa_str_of(statement->language)))};
    return wa_arena_status(&layout->texts);
}

webarc_status wa_layout_fit(wa_layout *layout, const webarc_record *record)
{
    wa_statements all = wa_record_all(record);
    size_t at = 0;
    for (const webarc_statement *each = all.at; each < all.at + all.count; each++) {
        while (at < layout->count && layout->columns[at].term <= wa_term_id_of(each->term) &&
               !holds(&layout->columns[at], each))
            at++;
        if (at == layout->count || !holds(&layout->columns[at], each))
            WA_TRY(insert(layout, at, each));
    }
    return WEBARC_OK;
}

static void move_cell(wa_buf *out, wa_buf *cell)
{
    wa_buf_add_char(out, ',');
    wa_csv_add_cell(out, wa_buf_text(cell));
    wa_buf_clear(cell);
}

webarc_status wa_layout_add_header(wa_buf *out, const wa_layout *layout)
{
    WA_BUF(cell);
    wa_buf_add_text(out, "id,state,based_on");
    for (size_t at = 0; at < layout->count; at++) {
        wa_record_column_add_heading(&cell, &layout->columns[at]);
        move_cell(out, &cell);
    }
    wa_buf_add_char(out, '\n');
    return wa_buf_status(&cell);
}

webarc_status wa_layout_add_row(wa_buf *out, const wa_layout *layout, const webarc_record *record)
{
    WA_BUF(cell);
    wa_statements all = wa_record_all(record);
    wa_buf_printf(out, "%s,%s,%s", record->id, wa_record_state_names[record->state],
                  record->based_on);
    for (size_t at = 0, next = 0; at < layout->count; at++) {
        while (next < all.count && holds(&layout->columns[at], &all.at[next]))
            wa_record_cell_add(&cell, all.at[next++].value);
        move_cell(out, &cell);
    }
    wa_buf_add_char(out, '\n');
    return wa_buf_status(&cell);
}
