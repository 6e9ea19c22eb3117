#include "store/marker.h"

#include "base/file.h"
#include "base/json.h"
#include "db/schema.h"
#include "store/store.h"

enum {
    LARGEST_MARKER = 64 * 1024
};

void wa_marker_free(wa_marker *marker)
{
    wa_buf_free(&marker->address);
    wa_buf_free(&marker->identity);
}

static webarc_status parse(wa_marker *marker, wa_str text, const char *path)
{
    WA_JSON(object) = NULL;
    WA_TRY(wa_context(wa_json_parse(&object, text), "%s", path));
    marker->format = json_integer_value(json_object_get(object, "format"));
    if (marker->format < 1)
        return wa_fail(WEBARC_ERR_DAMAGED, "%s names no format", path);
    wa_buf_add_text(&marker->address, json_string_value(json_object_get(object, "database")));
    wa_buf_add_text(&marker->identity, json_string_value(json_object_get(object, "identity")));
    WA_TRY(wa_buf_status(&marker->address));
    return wa_buf_status(&marker->identity);
}

webarc_status wa_marker_read(wa_marker *marker, const char *root)
{
    WA_BUF(path);
    WA_BUF(text);
    WA_TRY(wa_store_path(&path, root, WA_MARKER_NAME, NULL));
    webarc_status status = wa_path_read(&text, path.data, LARGEST_MARKER);
    if (status != WEBARC_OK)
        return status == WEBARC_ERR_NOT_FOUND ? WEBARC_OK : status;
    return parse(marker, wa_buf_str(&text), path.data);
}

webarc_status wa_marker_write(const char *root, const char *address, const char *identity)
{
    WA_BUF(shown);
    WA_BUF(text);
    WA_BUF(path);
    WA_JSON(object) = json_pack("{s:s, s:I}", "software", "libwebarc", "format",
                                (json_int_t)wa_store_schema.version);
    if (address) {
        WA_TRY(wa_db_show_address(&shown, address));
        WA_TRY(wa_json_set(object, "database", json_string(shown.data)));
        WA_TRY(wa_json_set(object, "identity", json_string(identity)));
    }
    WA_TRY(wa_json_write(&text, object, 0));
    wa_buf_add_char(&text, '\n');
    WA_TRY(wa_buf_status(&text));
    WA_TRY(wa_store_path(&path, root, WA_MARKER_NAME, NULL));
    /* Whoever made the folder may have died before syncing it. */
    WA_TRY(wa_path_sync_parent(root));
    return wa_path_replace(path.data, wa_buf_str(&text));
}
