/* jansson, with the library's way of failing. */
#ifndef WA_BASE_JSON_H
#define WA_BASE_JSON_H

#include <jansson.h>

#include "base/buf.h"

WA_DEFINE_AUTO(json_t, json_decref)

#define WA_JSON(name) WA_AUTO(json_decref_p) json_t *name

/* Reads JSON that the library wrote, so that bad JSON is WEBARC_ERR_DAMAGED. */
webarc_status wa_json_parse(json_t **out, wa_str text);

/* Appends the text of `value`. NULL, which jansson gives for want of memory, is that failure. */
webarc_status wa_json_write(wa_buf *out, const json_t *value, size_t flags);

/* As wa_json_parse. WEBARC_ERR_NOT_FOUND if there is no such file. */
webarc_status wa_json_read_file(json_t **out, const char *path, size_t limit);

/* As wa_path_replace, indented for people to read. */
webarc_status wa_json_write_file(const char *path, const json_t *value);

/* These take over `value`, also when they fail, and fail if it or the container is NULL. */
static inline webarc_status wa_json_set(json_t *object, const char *key, json_t *value)
{
    return json_object_set_new(object, key, value) == 0 ? WEBARC_OK : wa_no_memory();
}

static inline webarc_status wa_json_append(json_t *array, json_t *value)
{
    return json_array_append_new(array, value) == 0 ? WEBARC_OK : wa_no_memory();
}

/* Gives `name` one more text: the first as a string, and from the second on as an array. */
webarc_status wa_json_add_pair(json_t *object, const char *name, const char *text);

/* The first of those texts, or NULL. `object` may be NULL. */
const char *wa_json_first_text(const json_t *object, const char *name);

#endif
