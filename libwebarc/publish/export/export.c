#include "publish/export/export.h"

#include <inttypes.h>

#include "base/argument.h"
#include "base/task.h"
#include "format/remote_address.h"
#include "publish/export/destination.h"
#include "store/audited.h"
#include "store/files_lock.h"
#include "store/query.h"
#include "store/settings.h"

enum {
    ALL_FLAGS = WEBARC_EXPORT_CURRENT | WEBARC_EXPORT_OPEN_ONLY | WEBARC_EXPORT_BLOCKED
};

static const wa_export_format *const formats[] = {
    [WEBARC_EXPORT_FORMAT_WARC] = &wa_format_warc,
    [WEBARC_EXPORT_FORMAT_CDXJ] = &wa_format_cdxj,
    [WEBARC_EXPORT_FORMAT_WACZ] = &wa_format_wacz,
    [WEBARC_EXPORT_FORMAT_BAGIT] = &wa_format_bagit,
    [WEBARC_EXPORT_FORMAT_MIRROR] = &wa_format_mirror,
};

webarc_status wa_export_note_use(const wa_export *job, const wa_row *capture)
{
    return wa_note_use(job->store->db, &job->caller, capture->id, WA_USE_DOWNLOAD);
}

/* An editor sees all that an administrator does, but for what is blocked. */
static webarc_role narrowed_role(const wa_export *job)
{
    if (job->flags & WEBARC_EXPORT_OPEN_ONLY)
        return WEBARC_ROLE_ANONYMOUS;
    return job->flags & WEBARC_EXPORT_BLOCKED ? job->caller.role
                                              : WA_MIN(job->caller.role, WEBARC_ROLE_EDITOR);
}

static webarc_status write_draft(wa_export *job, const wa_export_format *format,
                                 const wa_choice *choice)
{
    WA_LOCK(files);
    WA_TRY(wa_files_share(&files, job->store, job->task));
    WA_AUTO(wa_stand_in_end)
    wa_stand_in narrowed = wa_stand_in_begin(&job->store->actor, narrowed_role(job));
    WA_TRY(wa_selection_open(&job->selection, choice));
    if (job->selection.count == 0)
        return wa_fail(WEBARC_ERR_NOT_FOUND, "there is nothing to export: no capture %sis chosen",
                       wa_actor_is_staff(&job->store->actor) ? "" : "that may be seen ");
    return format->write(job);
}

/* Before the delivery, so that nothing leaves unlogged. What others than staff take is counted or
 * logged capture by capture. */
static webarc_status audit(const wa_export *job, const wa_export_format *format, const char *output)
{
    WA_BUF(detail);
    if (!wa_actor_is_staff(&job->caller) || wa_db_is_read_only(job->store->db))
        return WEBARC_OK;
    wa_buf_printf(&detail, "format %s, captures %" PRId64 "%s", format->name, job->selection.count,
                  job->flags & WEBARC_EXPORT_BLOCKED ? ", with what is blocked" : "");
    WA_TRY(wa_buf_status(&detail));
    return wa_audit_alone(job->store, (wa_deed){"export", output, detail.data});
}

static void end_job(wa_export *job)
{
    wa_selection_close(&job->selection);
}

static webarc_status find_destination(wa_destination **out, const wa_export *job,
                                      const char *output, bool is_folder)
{
    if (!wa_is_remote_address(output))
        return wa_destination_of_path(out, output, is_folder);
    WA_TRY(wa_actor_may(&job->caller, "export to a server"));
    return wa_destination_of_address(out, output, is_folder);
}

static webarc_status run(wa_export *job, const wa_export_format *format, const wa_choice *choice,
                         const char *output)
{
    WA_AUTO(wa_destination_free_p) wa_destination *destination = NULL;
    if (job->flags & WEBARC_EXPORT_BLOCKED)
        WA_TRY(wa_actor_may(&job->caller, "export what is blocked"));
    if (job->settings)
        WA_TRY(wa_settings_permit(job->settings, &job->caller));
    wa_task_begin(job->task);
    WA_TRY(find_destination(&destination, job, output, format->is_folder));
    job->draft = destination->draft.data;
    job->scratch = destination->scratch.data;
    WA_TRY(write_draft(job, format, choice));
    WA_TRY(wa_task_poll(job->task));
    WA_TRY(audit(job, format, destination->shown.data));
    return destination->deliver(destination, job);
}

static webarc_status check_choice(const wa_choice *choice, unsigned flags)
{
    webarc_kind kind = choice->filter ? choice->filter->kind->kind : WEBARC_KIND_CAPTURE;
    bool is_current = flags & WEBARC_EXPORT_CURRENT, is_numbered = choice->snapshot != WEBARC_NONE;
    if (kind != WEBARC_KIND_CAPTURE && kind != WEBARC_KIND_DOCUMENT &&
        kind != WEBARC_KIND_DOCUMENT_VERSION)
        return wa_fail(WEBARC_ERR_INVALID, "an export's filter is of captures or of documents");
    if (kind != WEBARC_KIND_CAPTURE && (is_current || is_numbered))
        return wa_fail(WEBARC_ERR_INVALID, "documents span snapshots, so they take none");
    if (is_current && is_numbered)
        return wa_fail(WEBARC_ERR_INVALID, "a snapshot is the current one or a numbered one");
    if ((flags & WEBARC_EXPORT_OPEN_ONLY) && (flags & WEBARC_EXPORT_BLOCKED))
        return wa_fail(WEBARC_ERR_INVALID, "what is blocked is not open");
    return WEBARC_OK;
}

webarc_status webarc_store_export(webarc_store *store, webarc_export_format format,
                                  const char *output, const webarc_query *sites, int64_t snapshot,
                                  const webarc_query *filter, const webarc_settings *settings,
                                  unsigned flags, webarc_task *task)
{
    WA_NEED(store);
    WA_NEED_RANGE(format, 0, (int64_t)WA_COUNT(formats) - 1);
    WA_NEED(output);
    WA_NEED_THAT(sites, !sites || sites->kind->kind == WEBARC_KIND_SITE, "is of another kind");
    WA_NEED_THAT(snapshot, snapshot == WEBARC_NONE || snapshot > 0, "is out of range");
    WA_NEED_BITS(flags, ALL_FLAGS);
    bool is_copy = formats[format]->takes_copy;
    bool is_current = (flags & WEBARC_EXPORT_CURRENT) || (is_copy && snapshot == WEBARC_NONE);
    wa_choice choice = {sites, filter, snapshot, is_current, is_copy};
    WA_TRY(check_choice(&choice, flags));
    WA_AUTO(end_job)
    wa_export job = {store, task, settings, flags, {store, task}, .caller = store->actor};
    return run(&job, formats[format], &choice, output);
}
