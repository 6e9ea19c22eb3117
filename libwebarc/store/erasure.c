#include "store/erasure.h"

#include <unistd.h>

#include "base/file.h"

#define ENDING ".json"

static webarc_status path_of_note(wa_buf *out, const char *root, const wa_digest *digest)
{
    wa_buf_printf(out, "%s/" WA_ERASURES_FOLDER "/%s" ENDING, root, wa_digest_digits(digest).text);
    return wa_buf_status(out);
}

webarc_status wa_is_erased(bool *out, const char *root, const wa_digest *digest)
{
    WA_BUF(path);
    WA_TRY(path_of_note(&path, root, digest));
    *out = access(path.data, F_OK) == 0;
    return *out || errno == ENOENT ? WEBARC_OK : wa_fail_errno("cannot read %s", path.data);
}

webarc_status wa_erasure_note(const char *root, const wa_digest *digest, const json_t *facts)
{
    WA_BUF(folder);
    WA_BUF(path);
    WA_BUF(text);
    wa_buf_printf(&folder, "%s/" WA_ERASURES_FOLDER, root);
    WA_TRY(wa_buf_status(&folder));
    WA_TRY(wa_path_make_folders(folder.data));
    /* Whoever made the folder or the note may have died before syncing it. */
    WA_TRY(wa_path_sync_parent(folder.data));
    WA_TRY(path_of_note(&path, root, digest));
    if (wa_path_exists(path.data))
        return wa_path_sync_parent(path.data);
    WA_TRY(wa_json_write(&text, facts, JSON_INDENT(2)));
    wa_buf_add_char(&text, '\n');
    WA_TRY(wa_buf_status(&text));
    return wa_path_replace(path.data, wa_buf_str(&text));
}

typedef struct visitor {
    wa_erasure_fn visit;
    void *context;
} visitor;

static webarc_status visit_file(const char *path, void *context)
{
    const visitor *v = context;
    wa_str name = wa_str_of(strrchr(path, '/') + 1);
    if (!wa_str_ends(name, WA_STR(ENDING)))
        return WEBARC_OK;
    WA_BUF(text);
    wa_digest digest;
    wa_buf_printf(&text, WA_DIGEST_LABEL "%.*s", (int)(name.len - strlen(ENDING)), name.data);
    WA_TRY(wa_buf_status(&text));
    return wa_digest_parse(&digest, wa_buf_str(&text)) ? v->visit(&digest, v->context) : WEBARC_OK;
}

webarc_status wa_erasures_each(const char *root, wa_erasure_fn visit, void *context)
{
    WA_BUF(folder);
    wa_buf_printf(&folder, "%s/" WA_ERASURES_FOLDER, root);
    WA_TRY(wa_buf_status(&folder));
    return wa_path_each(folder.data, visit_file, &(visitor){visit, context});
}
