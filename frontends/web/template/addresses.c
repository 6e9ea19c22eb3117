/* The functions that make and judge addresses. */
#include <ctype.h>

#include "web/support/json.h"
#include "web/template/functions.h"
#include "web/template/markup.h"
#include "web/template/value.h"

static json_t *encode(const web_arguments *a)
{
    WEB_TEXT(plain);
    WEB_TEXT(encoded);
    web_value_write(&plain, a->first);
    web_text_encode(&encoded, plain.data);
    return plain.has_failed ? NULL : web_text_json(&encoded);
}

static json_t *is_url(const web_arguments *a)
{
    return json_boolean(web_is_web_url(json_string_value(a->first)));
}

/* Marks of direction could make an address look like another. */
static bool steers_direction(const char *text)
{
    for (const char *at = text; (at = strstr(at, "\xE2\x80")); at++)
        if (at[2] == '\xAD' || at[2] == '\xAE') /* U+202D and U+202E */
            return true;
    return false;
}

/* A URL for people: with the letters for which its escapes stand, if they are UTF-8. */
static json_t *readable(const web_arguments *a)
{
    WEB_TEXT(text);
    const char *url = json_string_value(a->first);
    for (const char *at = url; at && *at;) {
        size_t run =
            at[0] == '%' && at[1] >= '8' && isxdigit((unsigned char)at[1]) ? strnlen(at, 3) : 1;
        web_text_decode(&text, at, run, false);
        at += run;
    }
    if (url && web_text_is_valid(&text) && !steers_direction(web_text_string(&text)))
        return web_text_json(&text);
    return url ? json_incref(a->first) : json_null();
}

static void add_argument(web_text *address, const char *name, const json_t *value)
{
    WEB_TEXT(text);
    web_value_write(&text, value);
    address->has_failed |= text.has_failed;
    if (text.length == 0)
        return;
    web_text_put(address, strchr(web_text_string(address), '?') ? "&" : "?");
    web_text_encode(address, name);
    web_text_put(address, "=");
    web_text_encode(address, text.data);
}

static void add_arguments(web_text *address, json_t *arguments, const json_t *except)
{
    const char *name;
    json_t *value;
    json_object_foreach (arguments, name, value) {
        size_t count = json_is_array(value) ? json_array_size(value) : 1;
        for (size_t i = 0; i < count && !json_object_get(except, name); i++)
            add_argument(address, name, json_is_array(value) ? json_array_get(value, i) : value);
    }
}

/* link(PATH, NAME=VALUE...) leaves out the values that are empty. */
static json_t *link_to(const web_arguments *a)
{
    WEB_TEXT(address);
    web_value_write(&address, a->first);
    add_arguments(&address, a->named, NULL);
    return web_text_json(&address);
}

/* This page's address with some arguments changed: here(NAME=VALUE...), or here("NAME", VALUE). */
static json_t *here(const web_arguments *a)
{
    WEB_TEXT(address);
    if (json_is_string(a->first) &&
        json_object_set(a->named, json_string_value(a->first), a->second ? a->second : json_null()))
        return NULL;
    web_text_put(&address, web_json_get_text(a->scene->page, "path"));
    add_arguments(&address, json_object_get(a->scene->page, "arguments"), a->named);
    add_arguments(&address, a->named, NULL);
    return web_text_json(&address);
}

/* A built-in file's path, which changes with the file, so that browsers can keep it for good. */
static json_t *asset(const web_arguments *a)
{
    for (const web_file *file = web_assets; file->name; file++)
        if (text_equals(file->name, json_string_value(a->first)))
            return json_sprintf("/assets/%s?v=%s", file->name, file->version);
    web_text_put(a->fault, "there is no such asset");
    return NULL;
}

const web_function web_address_functions[] = {{"encode", encode},
                                              {"is_url", is_url},
                                              {"readable", readable},
                                              {"link", link_to},
                                              {"here", here},
                                              {"asset", asset},
                                              {0}};
