/* Reading a request, and telling its mistakes. */
#include "web/app.h"
#include "web/page/page.h"
#include "web/template/words.h"

enum {
    MOST_DIGITS = 18
};

static const char *value_at(const json_t *fields, const char *name, size_t index)
{
    return json_string_value(json_array_get(json_object_get(fields, name), index));
}

static const char *unless_empty(const char *text)
{
    return text && *text ? text : NULL;
}

const char *web_part(const web_call *call, const char *name)
{
    return web_json_get_text(call->parts, name);
}

const char *web_argument(const web_call *call, const char *name)
{
    return unless_empty(value_at(call->query, name, 0));
}

const char *web_field(const web_call *call, const char *name)
{
    return unless_empty(value_at(call->form, name, 0));
}

const char *web_field_at(const web_call *call, const char *name, size_t index)
{
    return value_at(call->form, name, index);
}

bool web_field_has(const web_call *call, const char *name, const char *value)
{
    const char *each;
    for (size_t i = 0; (each = web_field_at(call, name, i)); i++)
        if (text_equals(each, value))
            return true;
    return false;
}

const web_upload *web_upload_in(const web_call *call, const char *field)
{
    const web_upload *upload;
    for (size_t i = 0; (upload = web_multipart_upload(call->multipart, i)); i++)
        if (text_equals(upload->field, field))
            break;
    return upload;
}

const char *web_header(const web_call *call, const char *name)
{
    return web_json_get_text(call->headers, name);
}

webarc_status web_number(int64_t *out, web_call *call, const char *field, const char *text)
{
    *out = WEBARC_NONE;
    if (!text)
        return WEBARC_OK;
    size_t digits = strspn(text, "0123456789");
    if (digits == 0 || digits > MOST_DIGITS || text[digits])
        return web_blame(
            call, field,
            web_fail(call, WEBARC_ERR_INVALID, "mistake.number", json_pack("{s:s}", "text", text)));
    *out = strtoll(text, NULL, 10);
    return WEBARC_OK;
}

webarc_status web_blame(web_call *call, const char *field, webarc_status status)
{
    if (status < WEBARC_OK && call->mistaken_field.length == 0)
        web_text_put(&call->mistaken_field, field);
    return status;
}

webarc_status web_refuse(web_call *call, const char *field, const char *key)
{
    return web_blame(call, field, web_fail(call, WEBARC_ERR_INVALID, key, NULL));
}

webarc_status web_fail(web_call *call, webarc_status status, const char *key, json_t *values)
{
    SCOPED(json) json_t *held = values;
    web_text_shorten(&call->mistake, 0);
    web_app_say(&call->mistake, call->app, key, held);
    return status;
}
