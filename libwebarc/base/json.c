#include "base/json.h"

#include "base/file.h"

/* For want of memory jansson may blame the text, or drop a part of it. Only errno tells. */
webarc_status wa_json_parse(json_t **out, wa_str text)
{
    json_error_t error = {0};
    errno = 0;
    *out = json_loadb(text.data ? text.data : "", text.len, 0, &error);
    if (errno == ENOMEM) {
        json_decref(WA_TAKE(*out));
        return wa_no_memory();
    }
    return *out ? WEBARC_OK
                : wa_fail(WEBARC_ERR_DAMAGED, "bad JSON in line %d: %s", error.line, error.text);
}

static int add_piece(const char *piece, size_t size, void *buf)
{
    wa_buf_add(buf, (wa_str){piece, size});
    return 0;
}

webarc_status wa_json_write(wa_buf *out, const json_t *value, size_t flags)
{
    if (json_dump_callback(value, add_piece, out, flags | JSON_REAL_PRECISION(15)) != 0)
        return wa_no_memory();
    return wa_buf_status(out);
}

webarc_status wa_json_read_file(json_t **out, const char *path, size_t limit)
{
    WA_BUF(text);
    WA_TRY(wa_path_read(&text, path, limit));
    return wa_json_parse(out, wa_buf_str(&text));
}

webarc_status wa_json_write_file(const char *path, const json_t *value)
{
    WA_BUF(text);
    WA_TRY(wa_json_write(&text, value, JSON_INDENT(2)));
    wa_buf_add_char(&text, '\n');
    WA_TRY(wa_buf_status(&text));
    return wa_path_replace(path, wa_buf_str(&text));
}

webarc_status wa_json_add_pair(json_t *object, const char *name, const char *text)
{
    json_t *before = json_object_get(object, name);
    if (json_is_array(before))
        return wa_json_append(before, json_string(text));
    return wa_json_set(object, name, before ? json_pack("[Os]", before, text) : json_string(text));
}

const char *wa_json_first_text(const json_t *object, const char *name)
{
    const json_t *value = json_object_get(object, name);
    return json_string_value(json_is_array(value) ? json_array_get(value, 0) : value);
}
