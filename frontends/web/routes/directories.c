/* Importing a table of sites: first as a preview, and then for good. */
#include "web/harvesting/settings_form.h"
#include "web/page/errand.h"

enum {
    MOST_ENTRIES_SHOWN = 200, /* of each effect */
    MOST_MAPPED = 100
};

static const char *const effects[] = {[WEBARC_IMPORT_EFFECT_ADDED] = "added",
                                      [WEBARC_IMPORT_EFFECT_UPDATED] = "updated",
                                      [WEBARC_IMPORT_EFFECT_UNCHANGED] = "unchanged",
                                      [WEBARC_IMPORT_EFFECT_SKIPPED] = "skipped",
                                      [WEBARC_IMPORT_EFFECT_NOTED] = "noted"};

typedef struct import {
    webarc_directory *directory;
    webarc_settings *settings;
    unsigned flags;
    json_int_t counts[COUNT(effects)];
    json_t *entries; /* by effect; borrowed while it runs */
    bool has_failed;
} import;

static void import_free(void *state)
{
    import *self = state;
    if (!self)
        return;
    webarc_directory_free(self->directory);
    webarc_settings_free(self->settings);
    free(self);
}

DEFINE_SCOPED(import, import_free)

static void note_entry(const webarc_import_entry *entry, void *context)
{
    import *self = context;
    if (self->counts[entry->effect]++ >= MOST_ENTRIES_SHOWN)
        return;
    json_t *line = json_pack("{s:I, s:s?, s:s?}", "line", (json_int_t)entry->line, "site",
                             entry->site, "detail", entry->detail);
    json_t *lines = json_object_get(self->entries, effects[entry->effect]);
    self->has_failed |= web_json_append(lines, line) != WEBARC_OK;
}

static webarc_status run_import(web_errand *errand)
{
    import *self = errand->state;
    json_t *counts = json_object();
    TRY(web_json_set(errand->data, "counts", counts));
    TRY(web_json_set(errand->data, "entries", self->entries = json_object()));
    for (size_t i = 0; i < COUNT(effects); i++) {
        self->counts[i] = 0;
        TRY(web_json_set(self->entries, effects[i], json_array()));
    }
    TRY(webarc_directory_import(self->directory, errand->store, self->settings, self->flags,
                                note_entry, self, errand->task));
    for (size_t i = 0; i < COUNT(effects); i++)
        TRY(web_json_set(counts, effects[i], json_integer(self->counts[i])));
    return self->has_failed ? WEBARC_ERR_MEMORY : WEBARC_OK;
}

static webarc_status show_outcome(web_call *call)
{
    return web_show(call, "sites/imported");
}

static const web_errand_kind preview = {"directory.preview-of", run_import, import_free,
                                        show_outcome};
static const web_errand_kind for_good = {"directory.import-of", run_import, import_free,
                                         show_outcome};

/* The library's message names the file by its temporary path. */
static webarc_status blame_file(web_call *call, const web_upload *file, webarc_status failure)
{
    const char *message = webarc_error_message();
    if (text_starts(message, file->path))
        web_text_put(&call->mistake, message + (file->name - file->path));
    return web_blame(call, "file", failure == WEBARC_ERR_DAMAGED ? WEBARC_ERR_INVALID : failure);
}

static webarc_status open_directory(webarc_directory **out, web_call *call, const web_upload *file)
{
    const char *map[MOST_MAPPED + 1] = {0};
    SCOPED(memory) char *lines = strdup(web_field(call, "map") ? web_field(call, "map") : "");
    char *rest = NULL;
    TRY(lines ? WEBARC_OK : WEBARC_ERR_MEMORY);
    for (size_t i = 0; (map[i] = strtok_r(i == 0 ? lines : NULL, "\r\n", &rest)); i++)
        if (i == MOST_MAPPED)
            return web_refuse(call, "map", "directory.long-map");
    webarc_status status = webarc_directory_open(out, file->path, map, web_field(call, "encoding"),
                                                 web_field(call, "sheet"));
    return status == WEBARC_OK ? status : blame_file(call, file, status);
}

static webarc_status start_preview(web_call *call)
{
    const web_upload *file = web_upload_in(call, "file");
    if (!file)
        return web_refuse(call, "file", "mistake.no-file");
    SCOPED(import) import *self = calloc(1, sizeof *self);
    TRY(self ? web_read_settings(&self->settings, call) : WEBARC_ERR_MEMORY);
    TRY(open_directory(&self->directory, call, file));
    self->flags =
        WEBARC_IMPORT_DRY_RUN | (web_field(call, "empty") ? WEBARC_IMPORT_CLEAR_EMPTY : 0);
    json_t *data = json_pack("{s:s, s:b}", "name", file->name, "is_preview", true);
    return web_errand_start(call, &preview, data, TAKE(self));
}

static webarc_status start_import(web_call *call, web_errand *previewed)
{
    import *self = TAKE(previewed->state);
    if (!self)
        return web_fail(call, WEBARC_ERR_NOT_FOUND, "work.gone", NULL);
    self->flags &= ~(unsigned)WEBARC_IMPORT_DRY_RUN;
    json_t *data = json_pack("{s:s}", "name", web_json_get_text(previewed->data, "name"));
    return web_errand_start(call, &for_good, data, self);
}

static webarc_status confirm_import(web_call *call)
{
    return web_errand_follow(call, &preview, start_import);
}

static webarc_status show_form(web_call *call)
{
    static const char *const for_all[] = {"collection", "preset", "schedule", NULL};
    SCOPED(settings) webarc_settings *inherited = NULL;
    TRY(webarc_site_settings(&inherited, call->store, NULL));
    return web_put_settings_form(call, &(web_settings_form){.below = inherited, .only = for_all});
}

static const web_route routes[] = {
    {"GET", "/staff/sites/import", WEBARC_ROLE_EDITOR, show_form, "sites/import"},
    {"POST", "/staff/sites/import", WEBARC_ROLE_EDITOR, start_preview,
     .largest_upload = 64 * WEB_MIB},
    {"POST", "/staff/work/{work}/import", WEBARC_ROLE_EDITOR, confirm_import,
     .form = "/staff/work/{work}"},
    {0},
};

const web_area web_directories_area = {routes, WEB_PAGES};
