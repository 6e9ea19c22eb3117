#include "web/http/fields.h"

#include "web/support/json.h"

static json_t *with_plain_breaks(const web_text *value)
{
    WEB_TEXT(plain);
    const char *rest = web_text_string(value);
    for (const char *pair; (pair = strstr(rest, "\r\n")); rest = pair + 1)
        web_text_add(&plain, rest, (size_t)(pair - rest));
    web_text_put(&plain, rest);
    return web_text_json(&plain);
}

webarc_status web_fields_add(json_t *fields, const web_text *name, const web_text *value)
{
    TRY(web_text_status(name));
    TRY(web_text_status(value));
    if (!web_text_is_valid(name) || !web_text_is_valid(value))
        return WEBARC_ERR_INVALID;
    const char *key = web_text_string(name);
    if (!json_object_get(fields, key))
        TRY(web_json_set(fields, key, json_array()));
    return web_json_append(json_object_get(fields, key), with_plain_breaks(value));
}

static webarc_status read_field(json_t *fields, const char *bytes, size_t length)
{
    WEB_TEXT(name);
    WEB_TEXT(value);
    const char *sign = memchr(bytes, '=', length);
    web_text_decode(&name, bytes, sign ? (size_t)(sign - bytes) : length, true);
    if (sign)
        web_text_decode(&value, sign + 1, length - (size_t)(sign + 1 - bytes), true);
    return web_fields_add(fields, &name, &value);
}

webarc_status web_fields_read(json_t *fields, const char *bytes, size_t length)
{
    for (size_t at = 0, count = 0, size; at < length; at += size + 1) {
        const char *end = memchr(bytes + at, '&', length - at);
        size = end ? (size_t)(end - bytes) - at : length - at;
        if (size > 0)
            TRY(++count > WEB_MOST_FIELDS ? WEBARC_ERR_INVALID
                                          : read_field(fields, bytes + at, size));
    }
    return WEBARC_OK;
}

void web_cookie_read(web_text *out, const char *header, const char *name)
{
    for (const char *at = header; at && *(at += strspn(at, "; ")); at += strcspn(at, ";"))
        if (text_starts(at, name) && at[strlen(name)] == '=') {
            at += strlen(name) + 1;
            web_text_decode(out, at, strcspn(at, ";"), false);
            return;
        }
}
