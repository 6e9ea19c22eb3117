#include "publish/upload/target.h"

#include <inttypes.h>

#include "base/clock.h"
#include "base/task.h"

enum {
    PAUSE_MS = 250, /* before the first further try, and so much longer before each next */
    LONGEST_FILE_TO_GET = 1 << 30
};

webarc_status wa_target_open(wa_target *target, const wa_remote_address *address, wa_str folder,
                             const webarc_settings *settings, webarc_task *task)
{
    const char *ca_file = wa_settings_text(settings, WA_SET_CA_FILE);
    wa_remote_options options = {
        .address = address,
        .login = wa_settings_text(settings, WA_SET_UPLOAD_LOGIN),
        .key_file = wa_settings_text(settings, WA_SET_UPLOAD_KEY),
        .ca_file = ca_file ? ca_file : secure_getenv("SSL_CERT_FILE"),
        .timeout_ms = wa_settings_number(settings, WA_SET_TIMEOUT, 0),
        .task = task,
    };
    if (wa_settings_count(settings, WA_SET_UPLOAD_HOST_KEY) > WA_MOST_HOST_KEYS)
        return wa_fail(WEBARC_ERR_INVALID, "upload-host-key has over %d values", WA_MOST_HOST_KEYS);
    for (size_t i = 0; i < WA_MOST_HOST_KEYS; i++)
        options.host_keys[i] = wa_settings_item(settings, WA_SET_UPLOAD_HOST_KEY, i);
    *target = (wa_target){NULL, folder, wa_settings_number(settings, WA_SET_RETRIES, 0), task};
    return wa_remote_new(&target->remote, &options);
}

void wa_target_close(wa_target *target)
{
    wa_remote_free(WA_TAKE(target->remote));
}

static webarc_status locate(wa_buf *path, const wa_target *target, const char *name)
{
    bool needs_slash = target->folder.len > 0 && !wa_str_ends(target->folder, WA_STR("/"));
    wa_buf_printf(path, "%.*s%s%s", WA_STR_ARG(target->folder), needs_slash ? "/" : "", name);
    return wa_buf_status(path);
}

/* Waits, if another try is to follow one that ended with `status`. */
static bool tries_again(const wa_target *target, webarc_status status, int *tries)
{
    if (status != WEBARC_ERR_IO || ++*tries > target->retries ||
        !wa_remote_may_recover(target->remote))
        return false;
    for (int i = 0; i < *tries && wa_task_poll(target->task) == WEBARC_OK; i++)
        wa_nap(PAUSE_MS);
    return true;
}

webarc_status wa_target_get(wa_spool *out, const wa_target *target, const char *name)
{
    WA_BUF(path);
    WA_TRY(locate(&path, target, name));
    for (int tries = 0;;) {
        webarc_status status = wa_remote_get(out, target->remote, path.data, LONGEST_FILE_TO_GET);
        if (!tries_again(target, status, &tries))
            return status;
    }
}

webarc_status wa_target_has(bool *out, const wa_target *target, const char *name)
{
    WA_BUF(path);
    WA_TRY(locate(&path, target, name));
    for (int tries = 0;;) {
        int64_t size;
        webarc_status status = wa_remote_size(&size, target->remote, path.data);
        *out = status == WEBARC_OK && size > 0;
        if (!tries_again(target, status, &tries))
            return status == WEBARC_ERR_NOT_FOUND ? WEBARC_OK : status;
    }
}

/* A server may say that all went well when it has only seen the connection end. */
static webarc_status check_size(wa_remote *remote, const char *path, int64_t expected)
{
    int64_t size;
    WA_TRY(wa_remote_size(&size, remote, path));
    if (size >= 0 && size != expected)
        return wa_fail(WEBARC_ERR_IO, "the server has %" PRId64 " of its %" PRId64 " bytes", size,
                       expected);
    return WEBARC_OK;
}

static webarc_status fill_draft(wa_remote *remote, const char *path, const wa_spool *bytes,
                                wa_draft_use use)
{
    int64_t there = -1;
    webarc_status status =
        use == WA_DRAFT_RESUMED ? wa_remote_size(&there, remote, path) : WEBARC_OK;
    WA_TRY(status == WEBARC_ERR_NOT_FOUND ? WEBARC_OK : status);
    if (there == bytes->size)
        return WEBARC_OK;
    WA_TRY(wa_remote_put(remote, path, bytes, there > 0 && there < bytes->size ? there : 0));
    return check_size(remote, path, bytes->size);
}

webarc_status wa_target_send(const wa_target *target, const char *name, const wa_spool *bytes,
                             const char *draft, wa_draft_use use)
{
    WA_BUF(from);
    WA_BUF(to);
    WA_TRY(locate(&from, target, draft));
    WA_TRY(locate(&to, target, name));
    for (int tries = 0;;) {
        webarc_status status = fill_draft(target->remote, from.data, bytes, use);
        if (status == WEBARC_OK)
            status = wa_remote_rename(target->remote, from.data, to.data);
        if (!tries_again(target, status, &tries))
            return wa_context(status == WEBARC_ERR_NOT_FOUND ? WEBARC_ERR_IO : status,
                              "cannot write %s", name);
    }
}

webarc_status wa_target_remove(const wa_target *target, const char *name)
{
    WA_BUF(path);
    WA_TRY(locate(&path, target, name));
    for (int tries = 0;;) {
        webarc_status status = wa_remote_remove(target->remote, path.data);
        if (!tries_again(target, status, &tries))
            return wa_context(status, "cannot remove %s", name);
    }
}

webarc_status wa_target_prune(const wa_target *target, wa_str name)
{
    WA_BUF(path);
    WA_TRY(locate(&path, target, ""));
    size_t start = path.len;
    wa_buf_add(&path, name);
    WA_TRY(wa_buf_status(&path));
    for (size_t end = path.len; end-- > start;)
        if (path.data[end] == '/')
            WA_TRY(wa_remote_remove_folder(target->remote, (wa_str){path.data, end}));
    return WEBARC_OK;
}
