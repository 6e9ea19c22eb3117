/* Building JSON. Each call takes over `value`, and a NULL one is WEBARC_ERR_MEMORY. */
#ifndef WEB_SUPPORT_JSON_H
#define WEB_SUPPORT_JSON_H

#include "web/support/try.h"

static inline webarc_status web_json_set(json_t *object, const char *name, json_t *value)
{
    return json_object_set_new(object, name, value) == 0 ? WEBARC_OK : WEBARC_ERR_MEMORY;
}

static inline webarc_status web_json_append(json_t *array, json_t *value)
{
    return json_array_append_new(array, value) == 0 ? WEBARC_OK : WEBARC_ERR_MEMORY;
}

/* NULL gives null. */
static inline json_t *web_json_text(const char *text)
{
    return text ? json_string(text) : json_null();
}

/* The member's text, or NULL. */
static inline const char *web_json_get_text(const json_t *object, const char *name)
{
    return json_string_value(json_object_get(object, name));
}

/* Any row of the library as an object; or NULL for want of memory. */
static inline json_t *web_json_row(const void *row)
{
    SCOPED(text) char *text = NULL;
    webarc_status status = webarc_row_write(&text, row, WEBARC_ROW_FORMAT_JSON);
    return status == WEBARC_OK ? json_loads(text, 0, NULL) : NULL;
}

#endif
