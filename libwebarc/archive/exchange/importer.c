#include "archive/exchange/importer.h"

#include <stdarg.h>
#include <stdio.h>

#include "base/task.h"
#include "base/utf8.h"
#include "catalog/filing.h"
#include "catalog/warnings.h"
#include "store/stint.h"

enum {
    LONGEST_QUOTE = 100
};

static const webarc_import_effect effects[] = {[WA_FILING_ADDED] = WEBARC_IMPORT_EFFECT_ADDED,
                                               [WA_FILING_UPDATED] = WEBARC_IMPORT_EFFECT_UPDATED,
                                               [WA_FILING_UNCHANGED] =
                                                   WEBARC_IMPORT_EFFECT_UNCHANGED};

void wa_importer_free(wa_importer *importer)
{
    wa_entries_free(&importer->entries);
    wa_bits_free(&importer->met);
}

webarc_status wa_importer_remark(wa_importer *importer, int64_t line, webarc_import_effect effect,
                                 const char *format, ...)
{
    char detail[WA_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(detail, sizeof detail, format, arguments);
    va_end(arguments);
    wa_entries_add(&importer->entries, (webarc_import_entry){line, effect, NULL, detail});
    return wa_entries_tell(&importer->entries);
}

/* Two rows of one file that share an ISSN are doubles, and the second is no update of the first. */
static bool is_unmet(int64_t row_id, void *context)
{
    const wa_importer *self = context;
    return !wa_bits_have(&self->met, row_id);
}

static void report(wa_importer *self, const wa_incoming *incoming, webarc_import_effect effect,
                   const char *id, const char *detail)
{
    wa_entries_add(&self->entries, (webarc_import_entry){incoming->line, effect, NULL, detail, id});
}

/* A file never publishes by its own word. */
static webarc_record_state state_for(const wa_importer *self, const webarc_record *record)
{
    if (record->state == WEBARC_RECORD_STATE_WITHDRAWN)
        return WEBARC_RECORD_STATE_WITHDRAWN;
    return self->flags & WEBARC_IMPORT_PUBLISH ? WEBARC_RECORD_STATE_PUBLISHED
                                               : WEBARC_RECORD_STATE_NONE;
}

static webarc_status warn(wa_importer *self, const wa_incoming *incoming, const char *id)
{
    const char *warning;
    WA_TRY(wa_record_warn(incoming->record, NULL));
    for (size_t i = 0; (warning = webarc_record_warning_at(incoming->record, i)); i++)
        report(self, incoming, WEBARC_IMPORT_EFFECT_NOTED, id, warning);
    return WEBARC_OK;
}

static webarc_status file_record(wa_importer *self, const wa_incoming *incoming)
{
    wa_filed filed;
    size_t joined = wa_settings_count(self->settings, WA_SET_COLLECTION);
    wa_import_rules rules = {.state = state_for(self, incoming->record),
                             .clears = incoming->clears,
                             .adds_collections = joined > 0,
                             .may_be_flat = incoming->may_be_flat,
                             .may_update = incoming->is_foreign ? NULL : is_unmet,
                             .context = self};
    for (size_t i = 0; i < joined; i++)
        WA_TRY(wa_record_put_text(incoming->record, WA_TERM_COLLECTION,
                                  wa_settings_item(self->settings, WA_SET_COLLECTION, i)));
    WA_TRY(wa_record_import(&filed, self->store, incoming->record, &rules));
    report(self, incoming, effects[filed.outcome], filed.id, NULL);
    WA_TRY(wa_bits_add(&self->met, filed.row_id));
    return filed.outcome == WA_FILING_ADDED ? warn(self, incoming, filed.id) : WEBARC_OK;
}

static webarc_status withdraw(wa_importer *self, const wa_incoming *incoming)
{
    wa_filed filed;
    wa_str id = wa_str_of(wa_record_first(incoming->record, WA_TERM_EXTERNAL_ID));
    webarc_status status = wa_record_withdraw_external(&filed, self->store, id);
    if (status == WEBARC_END)
        report(self, incoming, WEBARC_IMPORT_EFFECT_UNCHANGED, NULL,
               "deleted at its source, and not here");
    if (status != WEBARC_OK)
        return wa_end_is_ok(status);
    report(self, incoming, effects[filed.outcome], filed.id, "withdrawn, as its source deleted it");
    if (filed.outcome == WA_FILING_UNCHANGED)
        return WEBARC_OK;
    return wa_db_post(self->store->db, "UPDATE record SET deleted_in = revision WHERE id = ?1",
                      WA_ARGS(wa_int(filed.row_id)));
}

static bool is_refusal(webarc_status status)
{
    return status == WEBARC_ERR_INVALID || status == WEBARC_ERR_EXISTS ||
           status == WEBARC_ERR_NOT_FOUND || status == WEBARC_ERR_DENIED ||
           status == WEBARC_ERR_CONFLICT;
}

/* A line is of little use where a whole response is one, so the record is named if it can be. */
static webarc_status skip(wa_importer *self, const wa_incoming *incoming)
{
    WA_BUF(detail);
    wa_str id = wa_str_of(wa_record_first(incoming->record, WA_TERM_EXTERNAL_ID));
    wa_utf8_add_line(&detail, id, LONGEST_QUOTE);
    wa_buf_add_text(&detail, id.len > 0 ? ": " : "");
    wa_utf8_add_line(&detail, wa_str_of(webarc_error_message()), WA_MESSAGE_SIZE);
    report(self, incoming, WEBARC_IMPORT_EFFECT_SKIPPED, NULL, detail.data);
    return wa_buf_status(&detail);
}

static webarc_status take_one(wa_importer *self, wa_incoming_fn *next, void *source)
{
    WA_RECORD(record);
    WA_TRY(webarc_record_new(&record));
    wa_incoming incoming = {.record = record};
    webarc_status status = next(&incoming, source);
    if (status == WEBARC_END)
        return WEBARC_END;
    self->arrivals++;
    if (status == WEBARC_OK)
        status = incoming.is_deleted ? withdraw(self, &incoming) : file_record(self, &incoming);
    return incoming.line > 0 && is_refusal(status) ? skip(self, &incoming) : status;
}

static webarc_status take_some(bool *is_done, wa_importer *self, wa_incoming_fn *next, void *source)
{
    WA_STINT(stint);
    webarc_status status = WEBARC_OK;
    WA_TRY(wa_stint_begin(&stint, self->store->db));
    while (status == WEBARC_OK && !wa_stint_is_over(&stint))
        status = take_one(self, next, source);
    *is_done = status == WEBARC_END;
    WA_TRY(wa_end_is_ok(status));
    return wa_stint_commit(&stint);
}

webarc_status wa_import_all(wa_importer *importer, wa_incoming_fn *next, void *source)
{
    for (bool is_done = false; !is_done;) {
        WA_TRY(wa_task_tick(importer->entries.task));
        WA_TRY(take_some(&is_done, importer, next, source));
        WA_TRY(wa_entries_tell(&importer->entries));
    }
    return WEBARC_OK;
}
