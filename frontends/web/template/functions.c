/* The functions for lists and texts, and finding any function. */
#include "web/template/functions.h"

#include "web/support/json.h"
#include "web/template/value.h"

static json_t *length_of(const web_arguments *a)
{
    size_t count = json_array_size(a->first) + json_object_size(a->first);
    return json_integer((json_int_t)count);
}

static json_t *join(const web_arguments *a)
{
    WEB_TEXT(text);
    for (size_t i = 0; i < json_array_size(a->first); i++) {
        web_value_write(&text, i > 0 ? a->second : NULL);
        web_value_write(&text, json_array_get(a->first, i));
    }
    return web_text_json(&text);
}

/* The first so many items of a list, or members of an object. */
static json_t *head(const web_arguments *a)
{
    size_t most = (size_t)json_integer_value(a->second);
    SCOPED(json) json_t *kept = json_is_object(a->first) ? json_object() : json_array();
    const char *name;
    json_t *value;
    json_object_foreach (a->first, name, value)
        if (json_object_size(kept) < most && json_object_set(kept, name, value) != 0)
            return NULL;
    for (size_t i = 0; i < most && i < json_array_size(a->first); i++)
        if (json_array_append(kept, json_array_get(a->first, i)) != 0)
            return NULL;
    return TAKE(kept);
}

/* Keeps that many characters, and marks the cut. */
static json_t *shorten(const web_arguments *a)
{
    WEB_TEXT(text);
    web_value_write(&text, a->first);
    json_int_t left = json_integer_value(a->second);
    for (size_t at = 0; at < text.length; at++)
        if ((text.data[at] & 0xC0) != 0x80 && left-- == 0) {
            web_text_shorten(&text, at);
            web_text_put(&text, "…");
            break;
        }
    return web_text_json(&text);
}

static json_t *starts(const web_arguments *a)
{
    return json_boolean(json_is_string(a->second) &&
                        text_starts(json_string_value(a->first), json_string_value(a->second)));
}

static json_t *ends(const web_arguments *a)
{
    size_t whole = json_string_length(a->first), end = json_string_length(a->second);
    return json_boolean(
        end > 0 && end <= whole &&
        text_equals(json_string_value(a->first) + whole - end, json_string_value(a->second)));
}

/* replace(TEXT, OLD, by=NEW) */
static json_t *replace(const web_arguments *a)
{
    WEB_TEXT(text);
    const char *rest = json_string_value(a->first), *old = json_string_value(a->second);
    for (const char *found; rest && old && *old && (found = strstr(rest, old));
         rest = found + strlen(old)) {
        web_text_add(&text, rest, (size_t)(found - rest));
        web_value_write(&text, json_object_get(a->named, "by"));
    }
    web_text_put(&text, rest);
    return web_text_json(&text);
}

static json_t *round_off(const web_arguments *a)
{
    double number = json_number_value(a->first);
    return json_integer((json_int_t)(number + (number < 0 ? -0.5 : 0.5)));
}

static const web_function plain_functions[] = {
    {"length", length_of}, {"join", join},       {"head", head},
    {"shorten", shorten},  {"starts", starts},   {"ends", ends},
    {"replace", replace},  {"round", round_off}, {0}};

const web_function *web_function_named(const char *name, size_t length)
{
    const web_function *lists[] = {plain_functions, web_wording_functions, web_address_functions};
    for (size_t i = 0; i < COUNT(lists); i++)
        for (const web_function *known = lists[i]; known->name; known++)
            if (strlen(known->name) == length && strncmp(known->name, name, length) == 0)
                return known;
    return NULL;
}
