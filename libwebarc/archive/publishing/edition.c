#include "archive/publishing/edition.h"

#include "base/file.h"
#include "format/words.h"
#include "store/files_lock.h"
#include "store/query.h"
#include "store/rule_set.h"
#include "store/site.h"

/* An editor sees all but what is blocked. */
static wa_stand_in act_as_audience(const wa_edition *edition)
{
    bool is_all = wa_settings_is(edition->settings, WA_SET_PUBLISH_ACCESS, "all");
    return wa_stand_in_begin(&edition->job.store->actor,
                             is_all ? WEBARC_ROLE_EDITOR : WEBARC_ROLE_ANONYMOUS);
}

static webarc_status choose_captures(wa_edition *edition)
{
    WA_AUTO(wa_stand_in_end) wa_stand_in audience = act_as_audience(edition);
    WA_AUTO(webarc_query_free_p) webarc_query *sites = NULL;
    WA_TRY(webarc_query_new(&sites, WEBARC_KIND_SITE));
    WA_TRY(
        webarc_query_where_text(sites, WEBARC_SITE_NAME, WEBARC_EQ, edition->site->as.site.name));
    wa_choice choice = {sites, .snapshot = WEBARC_NONE, .is_current = true, .is_copy = true};
    return wa_selection_open(&edition->job.selection, &choice);
}

static webarc_status hash_settings(wa_hasher *hasher, const wa_edition *edition)
{
    WA_BUF(text);
    WA_SETTINGS(rules);
    const webarc_site *site = &edition->site->as.site;
    WA_TRY(wa_rule_sets_gather(&rules, edition->job.store->db, edition->settings));
    WA_TRY(wa_settings_to_json(&text, rules, 0));
    WA_TRY(wa_settings_to_json(&text, edition->settings, 0));
    WA_TRY(wa_settings_join(&text, edition->settings, WA_SET_SEED));
    wa_buf_printf(&text, "%s\n%s\n", site->name, site->title ? site->title : "");
    wa_hasher_add(hasher, wa_buf_str(&text));
    return wa_buf_status(&text);
}

static webarc_status stamp(wa_edition *edition)
{
    WA_ROWS(rows);
    WA_AUTO(wa_hasher_free) wa_hasher hasher = {0};
    WA_TRY(hash_settings(&hasher, edition));
    webarc_status status =
        wa_db_query(&rows, edition->job.selection.db,
                    "SELECT capture_id || ' ' FROM chosen ORDER BY capture_id", NULL);
    for (; status == WEBARC_OK; status = wa_rows_next(&rows))
        wa_hasher_add(&hasher, wa_rows_str(&rows, 0));
    WA_TRY(wa_end_is_ok(status));
    return wa_hasher_finish(&edition->stamp, &hasher);
}

webarc_status wa_edition_choose(wa_edition *edition, webarc_store *store, int64_t site_id,
                                webarc_task *task)
{
    edition->job = (wa_export){store, task, .selection = {store, task}, .caller = store->actor};
    WA_TRY(wa_row_select(&edition->site, store, WEBARC_KIND_SITE, "s.id = ?1",
                         WA_ARGS(wa_int(site_id))));
    WA_TRY(wa_site_settings_in_force(&edition->settings, store, site_id, NULL));
    const char *address = wa_settings_text(edition->settings, WA_SET_PUBLISH_TO);
    if (!address)
        return WEBARC_END;
    WA_TRY(wa_remote_address_parse(&edition->address, address));
    WA_TRY(choose_captures(edition));
    return stamp(edition);
}

void wa_edition_free(wa_edition *edition)
{
    wa_selection_close(&edition->job.selection);
    webarc_settings_free(edition->settings);
    wa_row_free(edition->site);
    wa_remote_address_free(&edition->address);
    wa_buf_free(&edition->outcome);
}

/* With nothing to show, the folder stays empty, and so all that is on the server goes. */
static webarc_status write_draft(wa_edition *edition, const char *folder)
{
    WA_LOCK(files);
    WA_TRY(wa_files_share(&files, edition->job.store, edition->job.task));
    WA_AUTO(wa_stand_in_end) wa_stand_in audience = act_as_audience(edition);
    edition->job.draft = folder;
    edition->job.scratch = wa_path_temporary();
    return edition->job.selection.count > 0 ? wa_format_mirror.write(&edition->job) : WEBARC_OK;
}

/* The name of its folder in the store outlasts renaming, and tells nothing of it. */
static webarc_status find_owner(wa_buf *out, const wa_edition *edition)
{
    WA_ROWS(rows);
    WA_TRY(wa_db_query(&rows, edition->job.store->db, "SELECT folder FROM site WHERE id = ?1",
                       WA_ARGS(wa_int(edition->site->id))));
    wa_buf_add(out, wa_after_last(wa_rows_str(&rows, 0), '/'));
    return wa_buf_status(out);
}

static void discard(wa_buf *folder)
{
    if (folder->len > 0)
        wa_path_discard(folder->data);
    wa_buf_free(folder);
}

webarc_status wa_edition_send(wa_edition *edition)
{
    WA_BUF(owner);
    WA_AUTO(discard) wa_buf folder = {0};
    WA_TRY(find_owner(&owner, edition));
    WA_TRY(wa_path_make_private(&folder));
    WA_TRY(write_draft(edition, folder.data));
    wa_upload_job upload = {folder.data, &edition->address, edition->settings, owner.data,
                            edition->job.task};
    WA_TRY(wa_upload(&upload));
    wa_buf_printf(&edition->outcome, "%s: " WA_UPLOAD_FORMAT, edition->address.shown.data,
                  upload.sent, upload.removed);
    WA_TRY(wa_buf_status(&edition->outcome));
    if (edition->job.selection.left_out == 0)
        return WEBARC_OK;
    return wa_fail(WEBARC_ERR_DAMAGED, "%s, left out as damaged: %" PRId64, edition->outcome.data,
                   edition->job.selection.left_out);
}
