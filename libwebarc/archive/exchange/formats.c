#include "archive/exchange/formats.h"

#include "archive/exchange/json_items.h"
#include "base/utf8.h"
#include "catalog/oai_dc.h"
#include "catalog/record_json.h"
#include "format/csv.h"
#include "store/kinds/catalog.h"

enum {
    LONGEST_QUOTE = 100
};

typedef struct table_source {
    wa_table *table;
    const wa_headings *headings;
    bool clears[WA_TERM_COUNT];
} table_source;

static webarc_status check_item(wa_incoming *out, const wa_feed_item *item)
{
    out->line = item->line;
    return item->fault ? wa_fail(WEBARC_ERR_INVALID, "%s", item->fault) : WEBARC_OK;
}

static webarc_status next_of_xml(wa_incoming *out, void *source)
{
    WA_AUTO(wa_feed_item_free) wa_feed_item item = {0};
    WA_TRY(wa_xml_items_next(&item, source));
    out->line = item.line;
    out->is_deleted = item.is_deleted;
    out->may_be_flat = true;
    out->is_foreign = wa_xml_items_envelope(source)->is_response;
    if (item.is_withdrawn)
        out->record->state = WEBARC_RECORD_STATE_WITHDRAWN;
    WA_TRY(wa_record_put_text(out->record, WA_TERM_EXTERNAL_ID, item.external_id.data));
    WA_TRY(wa_record_identify(out->record, wa_buf_str(&item.id)));
    wa_record_base_on(out->record, wa_buf_str(&item.based_on));
    WA_TRY(check_item(out, &item));
    return item.is_deleted ? WEBARC_OK : wa_oai_dc_parse(out->record, wa_buf_str(&item.text));
}

webarc_status wa_import_xml(wa_importer *importer, wa_xml_items *items)
{
    return wa_import_all(importer, next_of_xml, items);
}

static webarc_status next_of_json(wa_incoming *out, void *source)
{
    WA_AUTO(wa_feed_item_free) wa_feed_item item = {0};
    json_error_t error;
    WA_TRY(wa_json_items_next(&item, source));
    WA_TRY(check_item(out, &item));
    WA_JSON(object) = json_loadb(item.text.data, item.text.len, JSON_REJECT_DUPLICATES, &error);
    if (!object && json_error_code(&error) == json_error_out_of_memory)
        return wa_no_memory();
    if (!object)
        return wa_fail(WEBARC_ERR_INVALID, "bad JSON: %s", error.text);
    out->may_be_flat = json_object_get(object, "heading") != NULL;
    return wa_record_from_json(out->record, object);
}

webarc_status wa_import_json(wa_importer *importer, wa_reader *text)
{
    return wa_import_all(importer, next_of_json, &(wa_json_items){text});
}

static webarc_status read_cell(wa_incoming *out, const wa_record_column *column, const char *cell)
{
    wa_str text = wa_str_of(wa_csv_unguarded(cell));
    /* Another catalogue's column of that name may hold anything. */
    if (column->kind == WA_COLUMN_STATE)
        out->record->state = wa_record_state_named(text);
    if (column->kind == WA_COLUMN_BASED_ON)
        wa_record_base_on(out->record, text);
    return column->kind == WA_COLUMN_TERM ? wa_record_cell_read(out->record, column, text)
                                          : WEBARC_OK;
}

/* The id comes last, as it stands in for an `external_id` only where there is none. */
static webarc_status read_cells(wa_incoming *out, const table_source *self, const wa_table_row *row)
{
    const char *id = "";
    for (size_t i = 0; i < row->count; i++) {
        const wa_record_column *column = &self->headings->columns[i];
        if (column->kind == WA_COLUMN_ID && !id[0])
            id = wa_csv_unguarded(wa_table_cell(row, i));
        WA_TRY(read_cell(out, column, wa_table_cell(row, i)));
    }
    return wa_record_identify(out->record, wa_str_of(id));
}

static webarc_status next_of_table(wa_incoming *out, void *source)
{
    const table_source *self = source;
    const wa_table_row *row;
    WA_TRY(wa_table_next(&row, self->table));
    out->line = row->line;
    out->clears = self->clears;
    WA_TRY(wa_table_row_check(row, self->headings->width));
    return read_cells(out, self, row);
}

static webarc_status note(wa_importer *importer, int64_t line, const char *subject,
                          const char *text, const char *verdict)
{
    WA_BUF(quoted);
    wa_utf8_add_line(&quoted, wa_str_of(text), LONGEST_QUOTE);
    WA_TRY(wa_buf_status(&quoted));
    return wa_importer_remark(importer, line, WEBARC_IMPORT_EFFECT_NOTED, "%s \"%s\" %s", subject,
                              wa_buf_text(&quoted), verdict);
}

static webarc_status pass_header(wa_importer *importer, wa_table *table,
                                 const wa_headings *headings)
{
    const wa_table_row *row;
    for (;;) {
        WA_TRY(wa_table_next(&row, table));
        if (row->line >= headings->line)
            break;
        WA_TRY(
            note(importer, row->line, "the line", wa_table_cell(row, 0), "is taken for a title"));
    }
    for (size_t i = 0; i < row->count; i++)
        if (headings->columns[i].kind == WA_COLUMN_UNKNOWN)
            WA_TRY(note(importer, row->line, "the column", wa_table_cell(row, i),
                        "is left out, since no term has that name"));
    return WEBARC_OK;
}

webarc_status wa_import_table(wa_importer *importer, wa_table *table, const wa_headings *headings)
{
    table_source source = {table, headings};
    for (size_t i = 0; i < WA_TABLE_MAX_COLUMNS; i++)
        if (headings->columns[i].kind == WA_COLUMN_TERM)
            source.clears[headings->columns[i].term] = importer->flags & WEBARC_IMPORT_CLEAR_EMPTY;
    WA_TRY(wa_table_rewind(table));
    if (headings->line)
        WA_TRY(pass_header(importer, table, headings));
    return wa_import_all(importer, next_of_table, &source);
}
