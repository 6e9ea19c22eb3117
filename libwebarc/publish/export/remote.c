/* A server as an export's destination. */
#include "base/file.h"
#include "format/words.h"
#include "publish/export/destination.h"
#include "publish/upload/upload.h"

typedef struct remote {
    wa_destination destination;
    wa_remote_address address;
} remote;

static webarc_status deliver(wa_destination *destination, wa_export *job)
{
    const remote *self = WA_CONTAINER(destination, remote, destination);
    WA_SETTINGS(settings);
    WA_TRY(wa_store_settings(&settings, job->store->db));
    WA_TRY(wa_settings_overlay(settings, job->settings));
    wa_upload_job upload = {job->draft, &self->address, settings, .task = job->task};
    WA_TRY(wa_upload(&upload));
    wa_store_log(job->store, WEBARC_LOG_LEVEL_INFO, "%s: " WA_UPLOAD_FORMAT,
                 self->address.shown.data, upload.sent, upload.removed);
    return WEBARC_OK;
}

static void release(wa_destination *destination)
{
    remote *self = WA_CONTAINER(destination, remote, destination);
    wa_remote_address_free(&self->address);
    free(self);
}

webarc_status wa_destination_of_address(wa_destination **out, const char *address, bool is_folder)
{
    remote *self = calloc(1, sizeof *self);
    if (!self)
        return wa_no_memory();
    self->destination = (wa_destination){.deliver = deliver, .release = release};
    *out = &self->destination;
    WA_TRY(wa_remote_address_parse(&self->address, address));
    wa_str name = wa_after_last(wa_buf_str(&self->address.path), '/');
    if (!is_folder && name.len == 0)
        return wa_fail(WEBARC_ERR_INVALID, "%s must end in a file's name",
                       self->address.shown.data);
    wa_buf_add(&self->destination.shown, wa_buf_str(&self->address.shown));
    WA_TRY(wa_buf_status(&self->destination.shown));
    WA_TRY(wa_path_make_private(&self->destination.scratch));
    return wa_destination_name_draft(&self->destination, is_folder ? WA_STR("export") : name,
                                     is_folder);
}
