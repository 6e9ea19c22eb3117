/* The export format `mirror`: a folder that browses offline. */
#include "publish/mirror/mirror.h"

#include "change/rules.h"
#include "format/words.h"
#include "publish/mirror/map.h"
#include "store/rule_set.h"
#include "store/site.h"
#include "store/text.h"

static void leave_site(wa_mirror *mirror)
{
    if (mirror->cleaning.given_up > 0)
        wa_store_log(mirror->job->store, WEBARC_LOG_LEVEL_WARNING,
                     "a cleaning rule was given up: %s", mirror->cleaning.runaway.message);
    wa_buf_free(&mirror->site);
    webarc_settings_free(WA_TAKE(mirror->settings));
    wa_canon_free(&mirror->canon);
    wa_cleaning_free(&mirror->cleaning);
    mirror->cleaning = (wa_cleaning){0};
}

static webarc_status compile_rules(wa_mirror *mirror)
{
    WA_SETTINGS(rules);
    wa_db *db = mirror->job->store->db;
    WA_TRY(wa_rule_sets_check(db, mirror->job->settings));
    WA_TRY(wa_rule_sets_gather(&rules, db, mirror->settings));
    return wa_rules_compile(&mirror->cleaning, rules);
}

webarc_status wa_mirror_turn_to(wa_mirror *mirror, const char *site)
{
    if (wa_str_is(wa_buf_str(&mirror->site), site))
        return WEBARC_OK;
    int64_t id;
    webarc_store *store = mirror->job->store;
    WA_ACT_FOR_STORE(&store->actor);
    leave_site(mirror);
    WA_TRY(wa_site_id(&id, store, site));
    WA_TRY(wa_site_settings_in_force(&mirror->settings, store, id, mirror->job->settings));
    WA_TRY(wa_canon_init(&mirror->canon, mirror->settings));
    if (wa_settings_is(mirror->settings, WA_SET_MIRROR_CLEAN, "yes"))
        WA_TRY(compile_rules(mirror));
    wa_buf_add_text(&mirror->site, site);
    return wa_buf_status(&mirror->site);
}

webarc_status wa_mirror_create(wa_file *file, const wa_mirror *mirror, wa_str name)
{
    WA_BUF(path);
    wa_str last = wa_after_last(name, '/');
    wa_buf_printf(&path, "%s/%.*s", mirror->job->draft, (int)(name.len - last.len), name.data);
    WA_TRY(wa_buf_status(&path));
    WA_TRY(wa_path_exists(path.data) ? WEBARC_OK : wa_path_make_folders(path.data));
    wa_buf_add(&path, last);
    WA_TRY(wa_buf_status(&path));
    return wa_file_open(file, path.data, WA_FILE_NEW);
}

static void mirrored_free(wa_mirrored *file)
{
    wa_buf_free(&file->name);
    wa_extract_free(&file->extract);
}

static webarc_status write_file(wa_mirrored *file)
{
    wa_mirror *mirror = file->mirror;
    const wa_export *job = mirror->job;
    WA_TRY(wa_mirror_turn_to(mirror, file->row->as.capture.site));
    bool is_described = wa_settings_is(mirror->settings, WA_SET_MIRROR_GREENSTONE, "yes");
    bool is_tagged = wa_settings_is(mirror->settings, WA_SET_MIRROR_META, "yes");
    if (is_described || (is_tagged && wa_mirrored_ends_in(file, "html htm")))
        WA_TRY(wa_text_of_row(&file->extract, job->store, file->row, WA_FAILURE_STANDS, job->task));
    WA_TRY(wa_mirror_write_content(file));
    return is_described ? wa_greenstone_note(file) : WEBARC_OK;
}

static webarc_status remove_file(const wa_mirrored *file)
{
    WA_BUF(path);
    wa_buf_printf(&path, "%s/%s", file->mirror->job->draft, file->name.data);
    WA_TRY(wa_buf_status(&path));
    return wa_path_remove(path.data);
}

/* Damage may show only at a file's end. */
static webarc_status write_whole_or_not(wa_mirrored *file)
{
    wa_failure failure = {0};
    wa_failure_keep(&failure, write_file(file));
    if (failure.status == WEBARC_ERR_DAMAGED) {
        WA_TRY(remove_file(file));
        WA_TRY(wa_mirror_map_drop(file->mirror->map, wa_buf_str(&file->name)));
    }
    return wa_context(wa_failure_raise(&failure), "%s", file->row->as.capture.url);
}

static webarc_status write_capture(const wa_row *row, void *context)
{
    WA_AUTO(mirrored_free) wa_mirrored file = {context, row};
    webarc_status status = wa_mirror_map_name(&file.name, file.mirror->map, row);
    if (status != WEBARC_OK)
        return wa_end_is_ok(status);
    WA_TRY(wa_export_note_use(file.mirror->job, row));
    return write_whole_or_not(&file);
}

/* Its links may lead to a file that has been left out since. */
static webarc_status write_again(const wa_row *row, void *context)
{
    WA_AUTO(mirrored_free) wa_mirrored file = {context, row};
    webarc_status status = wa_mirror_map_name(&file.name, file.mirror->map, row);
    if (status != WEBARC_OK || !wa_mirrored_ends_in(&file, "html htm css svg"))
        return wa_end_is_ok(status);
    WA_TRY(remove_file(&file));
    return write_whole_or_not(&file);
}

static webarc_status write_mirror(wa_export *job)
{
    WA_AUTO(leave_site) wa_mirror mirror = {job, job->selection.db};
    WA_TRY(wa_mirror_map_draw(&job->selection));
    WA_TRY(wa_selection_each(&job->selection, write_capture, &mirror));
    if (job->selection.left_out > 0)
        WA_TRY(wa_selection_each(&job->selection, write_again, &mirror));
    WA_TRY(wa_greenstone_write(&mirror));
    return wa_mirror_write_index(&mirror);
}

const wa_export_format wa_format_mirror = {"mirror", .is_folder = true, .takes_copy = true,
                                           .write = write_mirror};
