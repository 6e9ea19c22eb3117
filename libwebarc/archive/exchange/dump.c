/* The dump handle: a query's records as a file. */
#include <webarc/exchange.h>

#include "archive/exchange/json_items.h"
#include "archive/exchange/layout.h"
#include "base/argument.h"
#include "base/task.h"
#include "catalog/history.h"
#include "catalog/marc.h"
#include "catalog/oai_dc.h"
#include "catalog/record_json.h"
#include "format/xml_text.h"
#include "publish/markup.h"
#include "store/cursor.h"
#include "store/kinds/catalog.h"
#include "store/query.h"
#include "store/row.h"
#include "store/store.h"

struct webarc_dump {
    const struct notation *format;
    webarc_store *store;
    webarc_cursor *cursor;
    bool has_begun, has_ended;
    wa_buf piece;

    /* CSV's columns are known only once every record is seen. The records wait here, as JSON. */
    wa_layout layout;
    wa_spool waiting;
    wa_file_reader rereading;
    wa_json_items items;
};

typedef struct notation {
    const char *head, *tail;
    webarc_status (*write)(wa_buf *out, const webarc_record *record);
} notation;

WA_DEFINE_AUTO(webarc_dump, webarc_dump_free)

/* oai_dc has no place for the ids by which an import knows the record again. */
static webarc_status write_oai_dc(wa_buf *out, const webarc_record *record)
{
    const char *external_id = wa_record_first(record, WA_TERM_EXTERNAL_ID);
    wa_buf_printf(out, "<record id=\"%s\" state=\"%s\" based-on=\"%s\"", record->id,
                  wa_record_state_names[record->state], record->based_on);
    if (external_id) {
        wa_buf_add_text(out, " external-id=\"");
        wa_xml_add_text(out, wa_str_of(external_id));
        wa_buf_add_char(out, '"');
    }
    wa_buf_add_text(out, ">\n");
    wa_oai_dc_write(out, record);
    wa_buf_add_text(out, "\n</record>");
    return wa_buf_status(out);
}

static const notation forms[] = {
    [WEBARC_DUMP_FORMAT_OAI_DC] = {WA_XML_DECLARATION "<records>\n", "</records>\n", write_oai_dc},
    [WEBARC_DUMP_FORMAT_JSON] = {NULL, NULL, wa_record_write_json},
    [WEBARC_DUMP_FORMAT_CSV] = {NULL},
    [WEBARC_DUMP_FORMAT_MARCXML] = {WA_XML_DECLARATION "<collection xmlns=\"" WA_NAMESPACE_MARC
                                                       "\">\n",
                                    "</collection>\n", wa_marc_write}};

webarc_status webarc_dump_new(webarc_dump **out, webarc_store *store, const webarc_query *query,
                              webarc_dump_format format)
{
    WA_NEED_OUT(out);
    WA_NEED(store);
    WA_NEED_THAT(query, !query || query->kind == wa_kind_of(WEBARC_KIND_CARD),
                 "is not of the catalogue");
    WA_NEED_RANGE(format, 0, WA_COUNT(forms) - 1);
    WA_AUTO(webarc_dump_free_p) webarc_dump *dump = calloc(1, sizeof *dump);
    if (!dump)
        return wa_no_memory();
    dump->format = &forms[format];
    dump->store = wa_store_keep(store);
    dump->waiting = wa_table_spool();
    wa_layout_init(&dump->layout);
    WA_TRY(wa_cursor_open(&dump->cursor, store, WEBARC_KIND_CARD, query));
    *out = WA_TAKE(dump);
    return WEBARC_OK;
}

void webarc_dump_free(webarc_dump *dump)
{
    if (!dump)
        return;
    wa_file_reader_free(&dump->rereading);
    wa_spool_clear(&dump->waiting);
    wa_layout_free(&dump->layout);
    wa_buf_free(&dump->piece);
    webarc_cursor_free(dump->cursor);
    webarc_store_free(dump->store);
    free(dump);
}

static webarc_status next_record(webarc_record **out, webarc_dump *self, webarc_task *task)
{
    const void *row;
    WA_TRY(wa_task_tick(task));
    WA_TRY(webarc_cursor_next(&row, self->cursor));
    wa_task_add(task, WEBARC_FIGURE_DONE, 1);
    return wa_history_check_out(out, self->store->db, wa_row_of(row)->id);
}

static webarc_status add_record(webarc_dump *self, webarc_task *task)
{
    WA_RECORD(record);
    WA_TRY(next_record(&record, self, task));
    WA_TRY(self->format->write(&self->piece, record));
    wa_buf_add_char(&self->piece, '\n');
    return WEBARC_OK;
}

static webarc_status set_aside(webarc_dump *self, webarc_task *task)
{
    WA_RECORD(record);
    WA_BUF(json);
    WA_TRY(next_record(&record, self, task));
    WA_TRY(wa_layout_fit(&self->layout, record));
    WA_TRY(wa_record_write_json(&json, record));
    return wa_spool_add(&self->waiting, wa_buf_str(&json));
}

static webarc_status add_header(webarc_dump *self, webarc_task *task)
{
    webarc_status status;
    while ((status = set_aside(self, task)) == WEBARC_OK)
        continue;
    WA_TRY(wa_end_is_ok(status));
    self->rereading = wa_spool_read(&self->waiting);
    self->items.text = &self->rereading.reader;
    return wa_layout_add_header(&self->piece, &self->layout);
}

static webarc_status add_row(webarc_dump *self, webarc_task *task)
{
    WA_AUTO(wa_feed_item_free) wa_feed_item item = {0};
    WA_RECORD(record);
    WA_TRY(wa_task_tick(task));
    WA_TRY(wa_json_items_next(&item, &self->items));
    WA_TRY(wa_record_unpack(&record, wa_buf_str(&item.text)));
    return wa_layout_add_row(&self->piece, &self->layout, record);
}

static webarc_status add_piece(webarc_dump *self, webarc_task *task)
{
    if (!self->format->write)
        return self->has_begun ? add_row(self, task) : add_header(self, task);
    if (!self->has_begun && self->format->head) {
        wa_buf_add_text(&self->piece, self->format->head);
        return WEBARC_OK;
    }
    webarc_status status = add_record(self, task);
    self->has_ended = status == WEBARC_END;
    if (!self->has_ended || !self->format->tail)
        return status;
    wa_buf_add_text(&self->piece, self->format->tail);
    return WEBARC_OK;
}

webarc_status webarc_dump_next(const char **out, webarc_dump *dump, webarc_task *task)
{
    WA_NEED_OUT(out);
    WA_NEED(dump);
    wa_buf_clear(&dump->piece);
    WA_TRY(dump->has_ended ? WEBARC_END : add_piece(dump, task));
    WA_TRY(wa_buf_status(&dump->piece));
    dump->has_begun = true;
    *out = dump->piece.data;
    return WEBARC_OK;
}
