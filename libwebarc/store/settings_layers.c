/* Settings in layers, and as they are stored. */
#include "base/presets.h"
#include "store/settings.h"

static bool has_flag(wa_setting setting, unsigned flag)
{
    return wa_setting_table[setting].info.flags & flag;
}

static void clear(webarc_settings *settings, wa_setting setting)
{
    json_decref(settings->values[setting]);
    settings->values[setting] = NULL;
}

webarc_status wa_settings_append(webarc_settings *settings, wa_setting setting, const char *value)
{
    if (wa_settings_have(settings, setting, value))
        return WEBARC_OK;
    if (!json_is_array(settings->values[setting]))
        settings->values[setting] = json_array();
    return wa_json_append(settings->values[setting], json_string(value));
}

bool wa_settings_drop(webarc_settings *settings, wa_setting setting, const char *value)
{
    for (size_t i = 0; i < wa_settings_count(settings, setting); i++)
        if (strcmp(wa_settings_item(settings, setting, i), value) == 0)
            return json_array_remove(settings->values[setting], i) == 0;
    return false;
}

webarc_status wa_settings_tidy(webarc_settings *settings, wa_setting setting)
{
    WA_JSON(values) = WA_TAKE(settings->values[setting]);
    for (size_t i = 0; i < json_array_size(values); i++) {
        const char *value = json_string_value(json_array_get(values, i));
        if (value && value[0])
            WA_TRY(wa_settings_append(settings, setting, value));
    }
    return WEBARC_OK;
}

webarc_status wa_settings_edit(webarc_settings *settings, const webarc_settings *changes)
{
    for (wa_setting setting = 0; changes && setting < WA_SETTING_COUNT; setting++) {
        const json_t *values = changes->values[setting];
        /* Settings that were read from a store may be given back to it. */
        if (has_flag(setting, WEBARC_SETTING_SECRET) &&
            wa_settings_have(changes, setting, WA_SECRET_SHOWN))
            continue;
        if (values)
            clear(settings, setting);
        if (json_is_array(values) && !(settings->values[setting] = json_deep_copy(values)))
            return wa_no_memory();
    }
    return WEBARC_OK;
}

static webarc_status overlay_one(webarc_settings *settings, const webarc_settings *layer,
                                 wa_setting setting)
{
    size_t count = wa_settings_count(layer, setting);
    if (count > 0 &&
        (!has_flag(setting, WEBARC_SETTING_REPEATS) || wa_settings_have(layer, setting, "")))
        clear(settings, setting);
    for (size_t i = 0; i < count; i++) {
        const char *value = wa_settings_item(layer, setting, i);
        if (value[0])
            WA_TRY(wa_settings_append(settings, setting, value));
    }
    return WEBARC_OK;
}

webarc_status wa_settings_overlay(webarc_settings *settings, const webarc_settings *layer)
{
    for (wa_setting setting = 0; setting < WA_SETTING_COUNT; setting++)
        if (!has_flag(setting, WEBARC_SETTING_OF_SITE | WEBARC_SETTING_OF_STORE))
            WA_TRY(overlay_one(settings, layer, setting));
    return WEBARC_OK;
}

webarc_status wa_settings_overlay_preset(webarc_settings *settings, const webarc_settings *run,
                                         const webarc_settings *site)
{
    const char *name = wa_settings_item(run, WA_SET_PRESET, 0);
    name = name ? name : wa_settings_item(site, WA_SET_PRESET, 0);
    const wa_preset *preset =
        wa_preset_named(name ? name : wa_settings_item(settings, WA_SET_PRESET, 0));
    if (!preset)
        return WEBARC_OK;
    WA_SETTINGS(layer);
    WA_TRY(webarc_settings_new(&layer));
    for (const char *const *pair = preset->settings; *pair; pair += 2)
        WA_TRY(webarc_settings_set(layer, pair[0], pair[1]));
    return wa_settings_overlay(settings, layer);
}

webarc_status wa_settings_fit_many(const webarc_settings *changes)
{
    for (wa_setting setting = 0; changes && setting < WA_SETTING_COUNT; setting++)
        if (changes->values[setting] && wa_setting_identifies(setting))
            return wa_fail(WEBARC_ERR_INVALID,
                           "%s tells sites apart, so it is set for one at a time",
                           wa_setting_table[setting].info.name);
    return WEBARC_OK;
}

webarc_status wa_settings_permit_names(const webarc_settings *changes, const wa_actor *actor)
{
    for (wa_setting setting = 0; changes && setting < WA_SETTING_COUNT; setting++) {
        const char *name = wa_setting_table[setting].info.name;
        if (changes->values[setting] && has_flag(setting, WEBARC_SETTING_OF_STORE))
            return wa_fail(WEBARC_ERR_INVALID, "%s belongs to the whole store, not to a site",
                           name);
        if (changes->values[setting] && has_flag(setting, WEBARC_SETTING_PRIVILEGED))
            WA_TRY(wa_context(wa_actor_may(actor, "set this"), "%s", name));
    }
    return WEBARC_OK;
}

webarc_status wa_settings_permit(const webarc_settings *changes, const wa_actor *actor)
{
    WA_TRY(wa_settings_permit_names(changes, actor));
    return wa_settings_check_files(changes);
}

webarc_status wa_settings_to_json(wa_buf *out, const webarc_settings *settings, unsigned with)
{
    WA_JSON(object) = json_object();
    for (wa_setting setting = 0; setting < WA_SETTING_COUNT; setting++) {
        const webarc_setting_info *info = &wa_setting_table[setting].info;
        const char *value = wa_settings_item(settings, setting, 0);
        if (!value && (with & WA_WITH_DEFAULTS) && !has_flag(setting, WEBARC_SETTING_OF_STORE))
            value = info->default_value;
        bool is_asked_for = setting == WA_SET_COLLECTION && (with & WA_WITH_COLLECTIONS);
        if (!value || (has_flag(setting, WEBARC_SETTING_OF_SITE) && !is_asked_for))
            continue;
        bool repeats = has_flag(setting, WEBARC_SETTING_REPEATS);
        json_t *json;
        if (has_flag(setting, WEBARC_SETTING_SECRET) && !(with & WA_WITH_SECRETS))
            json = json_pack(repeats ? "[s]" : "s", WA_SECRET_SHOWN);
        else
            json = repeats ? json_deep_copy(settings->values[setting]) : json_string(value);
        WA_TRY(wa_json_set(object, info->name, json));
    }
    return wa_json_write(out, object, JSON_COMPACT);
}

static bool is_array_of_strings(const json_t *array)
{
    for (size_t i = 0; i < json_array_size(array); i++)
        if (!json_is_string(json_array_get(array, i)))
            return false;
    return json_is_array(array);
}

webarc_status wa_settings_from_json(webarc_settings **out, wa_str text)
{
    WA_JSON(object) = NULL;
    WA_SETTINGS(settings);
    WA_TRY(wa_json_parse(&object, text));
    if (!json_is_object(object))
        return wa_fail(WEBARC_ERR_DAMAGED, "the stored settings have no names");
    WA_TRY(webarc_settings_new(&settings));
    const char *name;
    json_t *value;
    json_object_foreach (object, name, value) {
        wa_setting setting;
        if (wa_setting_find(&setting, name) != WEBARC_OK)
            return wa_fail(WEBARC_ERR_VERSION, "the setting \"%s\" is from a newer release", name);
        if (!json_is_string(value) && !is_array_of_strings(value))
            return wa_fail(WEBARC_ERR_DAMAGED, "the stored setting \"%s\" is not text", name);
        clear(settings, setting);
        settings->values[setting] = json_pack(json_is_array(value) ? "O" : "[O]", value);
        if (!settings->values[setting])
            return wa_no_memory();
    }
    *out = WA_TAKE(settings);
    return WEBARC_OK;
}
