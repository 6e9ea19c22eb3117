#include "archive/reindex/folder.h"

#include <fnmatch.h>

#include "base/utf8.h"
#include "format/warc_fields.h"
#include "store/snapshot.h"
#include "store/stored.h"

enum {
    LARGEST_INFO = 64 * 1024
};

typedef struct listing {
    wa_names *names;
    const char *pattern;
} listing;

static webarc_status add_name(const char *path, void *context)
{
    const listing *l = context;
    const char *name = strrchr(path, '/') + 1;
    if (fnmatch(l->pattern, name, FNM_EXTMATCH) != 0)
        return WEBARC_OK;
    const char *copy = wa_arena_copy(&l->names->arena, wa_str_of(name));
    wa_buf_add(&l->names->list, (wa_str){(const char *)&copy, sizeof copy});
    WA_TRY(wa_arena_status(&l->names->arena));
    return wa_buf_status(&l->names->list);
}

static int compare_names(const void *a, const void *b)
{
    return strverscmp(*(const char *const *)a, *(const char *const *)b);
}

webarc_status wa_names_list(wa_names *out, const char *root, const char *folder,
                            const char *pattern)
{
    WA_BUF(path);
    wa_buf_printf(&path, "%s/%s/.", root, folder); /* which only a folder has */
    WA_TRY(wa_buf_status(&path));
    if (wa_path_exists(path.data))
        WA_TRY(wa_path_each(path.data, add_name, &(listing){out, pattern}));
    out->items = (const char **)(void *)out->list.data;
    out->count = out->list.len / sizeof *out->items;
    if (out->items)
        qsort(out->list.data, out->count, sizeof *out->items, compare_names);
    return WEBARC_OK;
}

void wa_names_free(wa_names *names)
{
    wa_buf_free(&names->list);
    wa_arena_free(&names->arena);
}

/* One that is damaged counts as none. */
static webarc_status read_description(wa_folder *folder)
{
    WA_BUF(path);
    WA_TRY(wa_store_path(&path, folder->verifier->store->path, folder->path.data,
                         WA_DESCRIPTION_NAME));
    webarc_status status =
        wa_json_read_file(&folder->description, path.data, WA_LARGEST_DESCRIPTION);
    if (!wa_folder_text(folder, "site") || wa_folder_time(folder, "started") == WEBARC_NONE)
        json_decref(WA_TAKE(folder->description));
    return status == WEBARC_ERR_MEMORY ? status : WEBARC_OK;
}

webarc_status wa_folder_open(wa_folder *folder, const char *site_folder, const char *name)
{
    if (!wa_str_to_int(&folder->number, wa_str_of(name)))
        folder->number = WA_DEPOSITS_NUMBER;
    WA_TRY(wa_store_path(&folder->path, site_folder, name, NULL));
    WA_TRY(read_description(folder));
    return wa_end_is_ok(wa_db_int(&folder->snapshot_id, folder->verifier->store->db,
                                  "SELECT id FROM snapshot WHERE site_id = ?1 AND number = ?2",
                                  WA_ARGS(wa_int(folder->site_id), wa_int(folder->number))));
}

void wa_folder_close(wa_folder *folder)
{
    wa_buf_free(&folder->path);
    json_decref(WA_TAKE(folder->description));
}

const char *wa_folder_text(const wa_folder *folder, const char *member)
{
    return json_string_value(json_object_get(folder->description, member));
}

webarc_time wa_folder_time(const wa_folder *folder, const char *member)
{
    const char *text = wa_folder_text(folder, member);
    webarc_time time;
    return text && webarc_time_parse(&time, NULL, text) == WEBARC_OK ? time : WEBARC_NONE;
}

static webarc_status read_info(wa_buf *fields, const char *root, const char *path)
{
    WA_FILE(file);
    WA_TRY(wa_warc_file_open(&file, root, path));
    WA_AUTO(wa_file_reader_free) wa_file_reader in = wa_file_read(&file, 0, INT64_MAX);
    WA_AUTO(wa_warc_close) wa_warc_reader record = {0};
    WA_TRY(wa_warc_open(&record, &in.reader));
    if (!wa_warc_is(&record, "warcinfo"))
        return WEBARC_OK;
    wa_buf_add_text(fields, "warcinfo\r\n"); /* headers come after a first line */
    return wa_read_into(&record.reader, fields, LARGEST_INFO);
}

webarc_status wa_info_field(wa_buf *out, const char *root, const char *path, const char *name)
{
    WA_BUF(fields);
    webarc_status status = read_info(&fields, root, path);
    if (status == WEBARC_OK)
        wa_utf8_add_line(out, wa_headers_get(wa_buf_str(&fields), name), WA_MESSAGE_SIZE);
    return status == WEBARC_ERR_MEMORY ? status : wa_buf_status(out);
}

webarc_status wa_folder_tolerate(const wa_folder *folder, const char *name, webarc_status status)
{
    WA_BUF(path);
    if (status != WEBARC_ERR_DAMAGED && status != WEBARC_ERR_NOT_FOUND)
        return status;
    WA_TRY(wa_store_path(&path, folder->path.data, name, NULL));
    wa_verifier_report(folder->verifier, path.data, WEBARC_NONE, NULL);
    return WEBARC_OK;
}
