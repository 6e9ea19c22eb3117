#include "publish/upload/upload.h"

#include "base/clock.h"
#include "base/digest.h"
#include "base/task.h"
#include "format/words.h"
#include "publish/upload/manifest.h"
#include "publish/upload/target.h"

#define IS_CHANGED "NOT (is_whole AND listed IS wanted)"
#define EACH_FILE(condition) \
    "SELECT name, listed FROM file WHERE name > ?1 AND " condition " ORDER BY name LIMIT 1"

enum {
    MANIFEST_IN_MEMORY = 1 << 20,
    LEAST_SAVE_INTERVAL_US = 5 * 1000 * 1000,
    WORK_PER_SAVE = 20,       /* so that saving a long manifest takes a twentieth of the time */
    LEAST_RESUMED = 64 * 1024 /* a shorter file is sent again sooner than asked about */
};

typedef struct upload {
    wa_upload_job *job;
    const char *lone_name; /* NULL if a folder is sent */
    wa_target target;
    wa_manifest manifest;
    wa_buf manifest_name, manifest_draft;
    int64_t next_save_us;
    bool is_first;      /* the server has no manifest */
    wa_failure refusal; /* of the first name that another's file has */
} upload;

static void upload_free(upload *u)
{
    wa_target_close(&u->target);
    wa_manifest_close(&u->manifest);
    wa_buf_free(&u->manifest_name);
    wa_buf_free(&u->manifest_draft);
}

/* A lone file shares its folder with others, so it has a manifest of its own. */
static webarc_status prepare(upload *u)
{
    const wa_upload_job *job = u->job;
    wa_str folder = wa_buf_str(&job->address->path);
    if (!wa_path_is_folder(job->local)) {
        u->lone_name = wa_after_last(folder, '/').data;
        folder.len -= strlen(u->lone_name);
        wa_buf_printf(&u->manifest_name, ".%s", u->lone_name);
    }
    wa_buf_add_text(&u->manifest_name, ".webarc-manifest");
    WA_TRY(wa_buf_status(&u->manifest_name));
    wa_buf_printf(&u->manifest_draft, "%s.part", u->manifest_name.data);
    WA_TRY(wa_buf_status(&u->manifest_draft));
    WA_TRY(wa_manifest_open(&u->manifest));
    WA_TRY(wa_manifest_want(&u->manifest, job->local, u->lone_name, job->task));
    return wa_target_open(&u->target, job->address, folder, job->settings, job->task);
}

static webarc_status load_from(upload *u, const char *name)
{
    WA_AUTO(wa_spool_clear) wa_spool text = {wa_path_temporary(), MANIFEST_IN_MEMORY};
    WA_TRY(wa_target_get(&text, &u->target, name));
    WA_AUTO(wa_file_reader_free) wa_file_reader reader = wa_spool_read(&text);
    return wa_context(wa_manifest_read(&u->manifest, &reader.reader), "%s", name);
}

/* A break between removing the old manifest and renaming the new one leaves only its draft. */
static webarc_status load_manifest(upload *u)
{
    webarc_status status = load_from(u, u->manifest_name.data);
    if (status == WEBARC_ERR_NOT_FOUND)
        status = load_from(u, u->manifest_draft.data);
    u->is_first = status == WEBARC_ERR_NOT_FOUND;
    return u->is_first ? WEBARC_OK : wa_end_is_ok(status);
}

static webarc_status save_manifest(upload *u)
{
    int64_t began = wa_clock_us();
    WA_AUTO(wa_spool_clear) wa_spool text = {wa_path_temporary(), MANIFEST_IN_MEMORY};
    WA_TRY(wa_manifest_write(&text, &u->manifest));
    WA_TRY(wa_target_send(&u->target, u->manifest_name.data, &text, u->manifest_draft.data,
                          WA_DRAFT_ANEW));
    int64_t now = wa_clock_us();
    u->next_save_us = now + WA_MAX((now - began) * WORK_PER_SAVE, LEAST_SAVE_INTERVAL_US);
    return WEBARC_OK;
}

/* Two that took turns in one folder would each remove the other's files. */
static webarc_status claim(bool *is_new, upload *u)
{
    wa_buf *owner = &u->manifest.owner;
    *is_new = !wa_str_equal(wa_buf_str(owner), wa_str_of(u->job->owner));
    if (*is_new && owner->len > 0)
        return wa_fail(WEBARC_ERR_CONFLICT,
                       "another site publishes there; if it no longer does, empty that folder");
    if (*is_new)
        wa_buf_add_text(owner, u->job->owner);
    return wa_buf_status(owner);
}

/* A draft is named after the bytes that it is to hold, so whatever is in it can be built on. */
static webarc_status name_draft(wa_buf *out, const char *name, const char *digest)
{
    wa_hasher hasher = {0};
    wa_digest both;
    wa_hasher_add(&hasher, wa_str_of(digest));
    wa_hasher_add(&hasher, wa_str_of(name));
    WA_TRY(wa_hasher_finish(&both, &hasher));
    size_t folder_length = strlen(name) - wa_after_last(wa_str_of(name), '/').len;
    wa_buf_printf(out, "%.*s.webarc-%.32s.part", (int)folder_length, name,
                  wa_digest_digits(&both).text);
    return wa_buf_status(out);
}

static webarc_status remove_draft(upload *u, const char *name, const char *digest)
{
    WA_BUF(draft);
    WA_TRY(name_draft(&draft, name, digest));
    return wa_target_remove(&u->target, draft.data);
}

/* Unless a file that is still listed lies in the same folder, or under it. */
static webarc_status prune_above(upload *u, wa_str name)
{
    int64_t found;
    wa_str folder = wa_str_first(name, name.len - wa_after_last(name, '/').len);
    webarc_status status =
        wa_db_int(&found, u->manifest.db,
                  "SELECT 1 FROM file WHERE name > ?1 AND name < rtrim(?1, '/') || '0' LIMIT 1",
                  WA_ARGS(wa_span(folder)));
    return status == WEBARC_END ? wa_target_prune(&u->target, name) : status;
}

static webarc_status remove_file(upload *u, const char *name, const char *digest)
{
    (void)digest;
    WA_TRY(wa_target_remove(&u->target, name));
    WA_TRY(wa_db_run(u->manifest.db, "DELETE FROM file WHERE name = ?1", WA_ARGS(wa_text(name))));
    u->job->removed++;
    return prune_above(u, wa_str_of(name));
}

static webarc_status open_local(wa_spool *out, const upload *u, const char *name)
{
    WA_BUF(path);
    WA_FILE(file);
    int64_t size;
    wa_buf_printf(&path, u->lone_name ? "%s" : "%s/%s", u->job->local, name);
    WA_TRY(wa_buf_status(&path));
    WA_TRY(wa_file_open(&file, path.data, WA_FILE_READ));
    WA_TRY(wa_file_size(&size, &file));
    wa_spool_adopt(out, &file, size);
    return WEBARC_OK;
}

static webarc_status send_file(upload *u, const char *name, const char *digest)
{
    WA_BUF(draft);
    WA_AUTO(wa_spool_clear) wa_spool bytes = {0};
    WA_TRY(name_draft(&draft, name, digest));
    WA_TRY(open_local(&bytes, u, name));
    WA_TRY(wa_target_send(&u->target, name, &bytes, draft.data,
                          bytes.size < LEAST_RESUMED ? WA_DRAFT_ANEW : WA_DRAFT_RESUMED));
    WA_TRY(wa_db_run(u->manifest.db, "UPDATE file SET is_whole = 1 WHERE name = ?1",
                     WA_ARGS(wa_text(name))));
    u->job->sent++;
    return wa_clock_us() >= u->next_save_us ? save_manifest(u) : WEBARC_OK;
}

/* The rows are asked for one by one, since `visit` changes them. */
static webarc_status each(upload *u, const char *sql,
                          webarc_status (*visit)(upload *u, const char *name, const char *digest))
{
    WA_BUF(name);
    for (WA_BUF(digest);; wa_buf_clear(&digest)) {
        WA_ROWS(rows);
        wa_value after = {WA_VALUE_TEXT, .bytes = wa_buf_str(&name)};
        webarc_status status = wa_db_query(&rows, u->manifest.db, sql, WA_ARGS(after));
        if (status != WEBARC_OK)
            return wa_end_is_ok(status);
        wa_buf_clear(&name);
        wa_buf_add(&name, wa_rows_str(&rows, 0));
        wa_buf_add(&digest, wa_rows_str(&rows, 1));
        wa_rows_close(&rows);
        WA_TRY(name.failed ? wa_no_memory() : wa_buf_status(&digest));
        WA_TRY(wa_task_tick(u->job->task));
        WA_TRY(visit(u, name.data, digest.data));
    }
}

/* A name is listed before it is sent, so a file under any other is somebody else's. That must not
 * hold up what has to be removed or replaced. */
static webarc_status spare_if_foreign(upload *u, const char *name, const char *digest)
{
    (void)digest;
    bool is_there;
    WA_TRY(wa_target_has(&is_there, &u->target, name));
    if (!is_there)
        return WEBARC_OK;
    wa_failure_keep(&u->refusal,
                    wa_fail(WEBARC_ERR_EXISTS,
                            "the server has a file %s that no upload of ours put there; an upload"
                            " replaces only its own files",
                            name));
    if (u->is_first)
        return wa_failure_raise(&u->refusal);
    return wa_db_run(u->manifest.db, "DELETE FROM file WHERE name = ?1", WA_ARGS(wa_text(name)));
}

/* What must go is removed even if the server has no room for the manifest. */
static webarc_status announce_and_remove(upload *u)
{
    wa_failure failure = {0};
    wa_failure_keep(&failure, save_manifest(u));
    wa_failure_keep(&failure, each(u, EACH_FILE("wanted IS NULL"), remove_file));
    return wa_failure_raise(&failure);
}

static webarc_status bring_up_to_date(upload *u)
{
    bool is_new;
    WA_TRY(prepare(u));
    WA_TRY(load_manifest(u));
    WA_TRY(claim(&is_new, u));
    WA_TRY(each(u, EACH_FILE("listed IS NULL"), spare_if_foreign));
    WA_TRY(each(u, EACH_FILE("NOT is_whole AND listed <> coalesce(wanted, '')"), remove_draft));
    WA_TRY(wa_db_run(
        u->manifest.db,
        "UPDATE file SET listed = coalesce(wanted, listed), is_whole = 0 WHERE " IS_CHANGED, NULL));
    if (wa_db_changes(u->manifest.db) == 0)
        return is_new ? save_manifest(u) : WEBARC_OK;
    WA_TRY(announce_and_remove(u));
    wa_failure failure = {0};
    wa_failure_keep(&failure, each(u, EACH_FILE("NOT is_whole"), send_file));
    wa_failure_keep(&failure, save_manifest(u));
    return wa_failure_raise(&failure);
}

webarc_status wa_upload(wa_upload_job *job)
{
    WA_AUTO(upload_free) upload u = {job};
    webarc_status status = bring_up_to_date(&u);
    return wa_context(status == WEBARC_OK ? wa_failure_raise(&u.refusal) : status, "%s",
                      job->address->shown.data);
}
