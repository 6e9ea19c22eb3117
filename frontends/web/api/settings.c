/* Settings, to and from JSON. */
#include "web/api/handlers.h"
#include "web/harvesting/settings_form.h"

static bool repeats(const webarc_setting_info *info)
{
    return info->flags & WEBARC_SETTING_REPEATS;
}

/* As a line of `webarc config list --json`. `values` is the list of what is set. */
static json_t *describe(const webarc_setting_info *info, json_t *values, const char *origin)
{
    bool is_set = json_array_size(values) > 0;
    if (!is_set && info->default_value &&
        web_json_append(values, json_string(info->default_value)) != WEBARC_OK)
        return NULL;
    return json_pack("{s:s, s:O?, s:s?, s:s}", "name", info->name, "value",
                     repeats(info) ? values : json_array_get(values, 0), "default",
                     info->default_value, "origin", is_set ? origin : "default");
}

webarc_status api_list_settings(web_call *call)
{
    SCOPED(settings) webarc_settings *settings = NULL;
    const char *site = web_part(call, "site");
    unsigned without = WEBARC_SETTING_OF_SITE | (site ? WEBARC_SETTING_OF_STORE : 0);
    const webarc_setting_info *info;
    TRY(site ? webarc_site_settings(&settings, call->store, site)
             : webarc_store_settings(&settings, call->store));
    SCOPED(json) json_t *values = web_settings_values(settings);
    SCOPED(json) json_t *rows = json_array();
    TRY(values ? WEBARC_OK : WEBARC_ERR_MEMORY);
    for (size_t i = 0; (info = webarc_setting_at(i)); i++)
        if (!(info->flags & without))
            TRY(web_json_append(
                rows, describe(info, json_object_get(values, info->name), site ? "set" : "store")));
    return api_send(call, json_pack("{s:O}", "rows", rows));
}

static webarc_status add_value(webarc_settings *settings, web_call *call, const char *key,
                               const webarc_setting_info *info, const json_t *value)
{
    if ((info->flags & WEBARC_SETTING_SECRET) && text_equals(json_string_value(value), "(secret)"))
        return api_refuse(call, "api.secret", key);
    if (json_is_string(value))
        return webarc_settings_add(settings, info->name, json_string_value(value));
    if (!json_is_number(value))
        return api_refuse(call, "api.value", key);
    SCOPED(memory) char *digits = json_dumps(value, JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
    return digits ? webarc_settings_add(settings, info->name, digits) : WEBARC_ERR_MEMORY;
}

/* Null, like an empty list, removes the site's own value. */
static webarc_status read_setting(webarc_settings *settings, web_call *call, const char *key,
                                  const webarc_setting_info *info, const json_t *value)
{
    TRY(webarc_settings_set(settings, info->name, NULL));
    if (!json_is_array(value) || !repeats(info))
        return json_is_null(value) ? WEBARC_OK : add_value(settings, call, key, info, value);
    for (size_t i = 0; i < json_array_size(value); i++)
        TRY(add_value(settings, call, key, info, json_array_get(value, i)));
    return WEBARC_OK;
}

static webarc_status read_named(webarc_settings *settings, web_call *call, const char *key,
                                const json_t *value)
{
    const webarc_setting_info *info;
    TRY(webarc_setting_find(&info, key));
    return web_site_member_of(info) ? api_refuse(call, "api.own-field", key)
                                    : read_setting(settings, call, key, info, value);
}

static webarc_status read_settings(webarc_settings *settings, web_call *call, json_t *object)
{
    const char *key;
    json_t *value;
    if (!json_is_object(object))
        return api_refuse(call, "api.object", "settings");
    json_object_foreach (object, key, value)
        TRY(web_blame(call, key, read_named(settings, call, key, value)));
    return WEBARC_OK;
}

static webarc_status read_field(webarc_settings *settings, web_call *call, const char *key,
                                json_t *value)
{
    const webarc_setting_info *info;
    if (text_equals(key, "settings"))
        return read_settings(settings, call, value);
    for (size_t i = 0; (info = webarc_setting_at(i)); i++)
        if (text_equals(web_site_member_of(info), key))
            return read_setting(settings, call, key, info, value);
    return api_refuse(call, "api.site-field", key);
}

webarc_status api_read_site(webarc_settings **out, web_call *call)
{
    SCOPED(settings) webarc_settings *settings = NULL;
    const char *key;
    json_t *value;
    TRY(webarc_settings_new(&settings));
    json_object_foreach (call->json, key, value)
        TRY(web_blame(call, key, read_field(settings, call, key, value)));
    *out = TAKE(settings);
    return WEBARC_OK;
}
