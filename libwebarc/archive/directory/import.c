/* The directory handle, and the import as a run of short transactions. */
#include "archive/directory/cell.h"
#include "archive/directory/entries.h"
#include "archive/directory/merge.h"
#include "base/argument.h"
#include "base/task.h"
#include "store/scratch.h"
#include "store/stint.h"

enum {
    LONGEST_QUOTE = 100
};

struct webarc_directory {
    wa_table *table;
    wa_header header;
};

WA_DEFINE_AUTO(webarc_directory, webarc_directory_free)

typedef struct importer {
    webarc_directory *directory;
    bool clears, is_past_titles;
    wa_merger merger;
    wa_entries entries;
} importer;

webarc_status webarc_directory_open(webarc_directory **out, const char *path,
                                    const char *const *map, const char *charset, const char *sheet)
{
    WA_NEED_OUT(out);
    WA_NEED(path);
    WA_NEED_TEXT_OR_NULL(charset);
    WA_NEED_TEXT_OR_NULL(sheet);
    WA_AUTO(webarc_directory_free_p) webarc_directory *directory = calloc(1, sizeof *directory);
    if (!directory)
        return wa_no_memory();
    WA_TRY(wa_table_open(&directory->table, path, &(wa_table_hints){charset, sheet}));
    WA_TRY(wa_context(wa_header_find(&directory->header, directory->table, map), "%s", path));
    *out = WA_TAKE(directory);
    return WEBARC_OK;
}

void webarc_directory_free(webarc_directory *directory)
{
    if (directory)
        wa_table_free(directory->table);
    free(directory);
}

static void import_end(importer *self)
{
    wa_merger_free(&self->merger);
    wa_entries_free(&self->entries);
}

/* An entry that quotes something, and says what was made of it. */
static webarc_status remark(importer *self, int64_t line, webarc_import_effect effect,
                            const char *subject, const char *quoted, const char *verdict)
{
    WA_BUF(detail);
    wa_buf_printf(&detail, "%s \"", subject);
    wa_utf8_add_line(&detail, wa_str_of(quoted), LONGEST_QUOTE);
    wa_buf_printf(&detail, "\" %s", verdict);
    wa_entries_add(&self->entries, (webarc_import_entry){line, effect, NULL, detail.data});
    return wa_buf_status(&detail);
}

static webarc_status remark_on_columns(importer *self, const wa_table_row *headings)
{
    bool lacks_url = !wa_header_has(&self->directory->header, WA_SET_SEED);
    const char *left_out = lacks_url ? "is left out; if it has the sites' addresses, map it to url"
                                     : "is left out, since no field has that name";
    for (size_t column = 0; column < headings->count; column++) {
        wa_directory_field field = self->directory->header.fields[column];
        const char *heading = wa_table_cell(headings, column);
        if (field == WA_FIELD_UNKNOWN && heading[0])
            WA_TRY(remark(self, headings->line, WEBARC_IMPORT_EFFECT_NOTED, "the column", heading,
                          left_out));
        if (wa_directory_field_is(field, WEBARC_SETTING_PRIVILEGED))
            WA_TRY(remark(self, headings->line, WEBARC_IMPORT_EFFECT_SKIPPED, "the column", heading,
                          "is left out: a privileged setting never comes from a file"));
    }
    return WEBARC_OK;
}

/* Without a header, the lines before the first address are titles, unless they try to be one. */
static bool is_title(const importer *self, const wa_table_row *row)
{
    size_t column = wa_header_column(&self->directory->header, WA_SET_SEED);
    wa_str cell = wa_str_of(wa_table_cell(row, column));
    return !self->is_past_titles && !row->fault && column < WA_TABLE_MAX_COLUMNS &&
           !wa_cell_is_address(wa_str_cut(&cell, ' '));
}

static webarc_status merge_row(importer *self, const wa_table_row *row)
{
    WA_AUTO(wa_listing_free) wa_listing listing = {0};
    wa_merger *merger = &self->merger;
    webarc_status status = wa_listing_read(&listing, row, &self->directory->header, self->clears);
    if (status == WEBARC_OK)
        status = wa_merge(merger, &listing);
    bool is_bad = status == WEBARC_ERR_INVALID || status == WEBARC_ERR_EXISTS;
    WA_TRY(is_bad ? WEBARC_OK : status);
    webarc_import_entry merged = {row->line, merger->effect, merger->site.data,
                                  merger->detail.data};
    webarc_import_entry skipped = {row->line, WEBARC_IMPORT_EFFECT_SKIPPED, NULL,
                                   webarc_error_message()};
    wa_entries_add(&self->entries, is_bad ? skipped : merged);
    return WEBARC_OK;
}

static webarc_status import_row(importer *self, const wa_table_row *row)
{
    const wa_header *header = &self->directory->header;
    if (row->line == header->line)
        return remark_on_columns(self, row);
    if (row->line < header->line || (!header->line && is_title(self, row)))
        return remark(self, row->line, WEBARC_IMPORT_EFFECT_NOTED, "the line",
                      wa_table_cell(row, 0), "is taken for a title");
    self->is_past_titles = true;
    return merge_row(self, row);
}

static webarc_status import_some(bool *is_done, importer *self)
{
    WA_STINT(stint);
    WA_TRY(wa_stint_begin(&stint, self->merger.store->db));
    while (!wa_stint_is_over(&stint)) {
        const wa_table_row *row;
        webarc_status status = wa_table_next(&row, self->directory->table);
        if ((*is_done = status == WEBARC_END))
            break;
        WA_TRY(status);
        WA_TRY(import_row(self, row));
    }
    return wa_stint_commit(&stint);
}

static webarc_status import_all(importer *self)
{
    const char *charset = wa_table_guessed_charset(self->directory->table);
    WA_TRY(wa_table_rewind(self->directory->table));
    if (charset)
        WA_TRY(remark(self, 1, WEBARC_IMPORT_EFFECT_NOTED, "the charset", charset,
                      "is a guess; name the right one if letters look wrong"));
    for (bool is_done = false; !is_done;) {
        WA_TRY(wa_task_tick(self->entries.task));
        WA_TRY(import_some(&is_done, self));
        WA_TRY(wa_entries_tell(&self->entries));
    }
    return WEBARC_OK;
}

/* A dry run is a real one on a copy, so that rows which depend on each other come out the same. */
static webarc_status choose_store(webarc_store **out, webarc_store *store, bool is_dry,
                                  webarc_task *task)
{
    if (store)
        WA_TRY(wa_actor_needs(&store->actor, WEBARC_ROLE_EDITOR, "import sites"));
    if (!is_dry) {
        *out = wa_store_keep(store);
        return WEBARC_OK;
    }
    WA_TRY(wa_scratch_open(out, store));
    return store ? wa_scratch_copy_sites(*out, store, task) : WEBARC_OK;
}

webarc_status webarc_directory_import(webarc_directory *directory, webarc_store *store,
                                      const webarc_settings *settings, unsigned flags,
                                      webarc_import_entry_fn on_entry, void *context,
                                      webarc_task *task)
{
    WA_NEED(directory);
    WA_NEED_BITS(flags, WEBARC_IMPORT_DRY_RUN | WEBARC_IMPORT_CLEAR_EMPTY);
    WA_NEED_THAT(store, store || (flags & WEBARC_IMPORT_DRY_RUN), "is NULL");
    WA_AUTO(webarc_store_free_p) webarc_store *target = NULL;
    WA_TRY(wa_settings_fit_many(settings));
    wa_task_begin(task);
    WA_TRY(choose_store(&target, store, flags & WEBARC_IMPORT_DRY_RUN, task));
    WA_TRY(wa_settings_permit(settings, &target->actor));
    WA_AUTO(import_end)
    importer self = {.directory = directory,
                     .clears = flags & WEBARC_IMPORT_CLEAR_EMPTY,
                     .merger = {.store = target, .for_all = settings},
                     .entries = {on_entry, context, task}};
    return import_all(&self);
}
