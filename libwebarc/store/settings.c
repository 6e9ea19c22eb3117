/* The settings handle: setting and reading values. */
#include "store/settings.h"

#include "base/argument.h"
#include "format/setting_value.h"

webarc_status webarc_setting_find(const webarc_setting_info **out, const char *name)
{
    WA_NEED_OUT(out);
    WA_NEED_TEXT(name);
    wa_setting setting;
    WA_TRY(wa_setting_find(&setting, name));
    *out = &wa_setting_table[setting].info;
    return WEBARC_OK;
}

webarc_status webarc_settings_new(webarc_settings **out)
{
    WA_NEED_OUT(out);
    *out = calloc(1, sizeof **out);
    return *out ? WEBARC_OK : wa_no_memory();
}

void webarc_settings_free(webarc_settings *settings)
{
    for (size_t i = 0; settings && i < WA_SETTING_COUNT; i++)
        json_decref(settings->values[i]);
    free(settings);
}

static webarc_status add_clean(json_t *values, wa_setting setting, wa_str value)
{
    WA_BUF(clean);
    WA_TRY(wa_setting_value_clean(&clean, setting, value));
    return wa_json_append(values, json_string(wa_buf_text(&clean)));
}

/* A stray comma adds nothing, since an empty value would drop the lists below. */
static webarc_status add_listed(json_t *values, wa_setting setting, wa_str text)
{
    if (wa_str_is_nocase(wa_str_trim(text), "none"))
        text.len = 0;
    while (text.len > 0) {
        wa_str item = wa_str_trim(wa_str_cut(&text, ','));
        if (item.len > 0)
            WA_TRY(add_clean(values, setting, item));
    }
    return json_array_size(values) > 0 ? WEBARC_OK : add_clean(values, setting, WA_STR(""));
}

static webarc_status put(webarc_settings *settings, const char *name, const char *value, bool add)
{
    wa_setting setting;
    WA_TRY(wa_setting_find(&setting, name));
    WA_JSON(fresh) = value ? json_array() : json_null();
    bool has_commas = wa_setting_table[setting].info.flags & WEBARC_SETTING_COMMAS;
    if (value)
        WA_TRY((has_commas ? add_listed : add_clean)(fresh, setting, wa_str_of(value)));
    json_t **slot = &settings->values[setting];
    bool repeats = wa_setting_table[setting].info.flags & WEBARC_SETTING_REPEATS;
    if (add && repeats && json_is_array(*slot))
        return json_array_extend(*slot, fresh) == 0 ? WEBARC_OK : wa_no_memory();
    json_decref(*slot);
    *slot = WA_TAKE(fresh);
    return WEBARC_OK;
}

webarc_status webarc_settings_set(webarc_settings *settings, const char *name, const char *value)
{
    WA_NEED(settings);
    WA_NEED_TEXT(name);
    WA_NEED_TEXT_OR_NULL(value);
    return put(settings, name, value, false);
}

webarc_status webarc_settings_add(webarc_settings *settings, const char *name, const char *value)
{
    WA_NEED(settings);
    WA_NEED_TEXT(name);
    WA_NEED_TEXT(value);
    return put(settings, name, value, true);
}

webarc_status webarc_settings_get(const char **out, const webarc_settings *settings,
                                  const char *name, size_t index)
{
    WA_NEED_OUT(out);
    WA_NEED(settings);
    WA_NEED_TEXT(name);
    wa_setting setting;
    WA_TRY(wa_setting_find(&setting, name));
    *out = wa_settings_item(settings, setting, index);
    return *out ? WEBARC_OK : WEBARC_END;
}

size_t wa_settings_count(const webarc_settings *settings, wa_setting setting)
{
    return settings ? json_array_size(settings->values[setting]) : 0;
}

const char *wa_settings_item(const webarc_settings *settings, wa_setting setting, size_t index)
{
    return settings ? json_string_value(json_array_get(settings->values[setting], index)) : NULL;
}

const char *wa_settings_text(const webarc_settings *settings, wa_setting setting)
{
    const char *value = wa_settings_item(settings, setting, 0);
    return value && value[0] ? value : wa_setting_table[setting].info.default_value;
}

bool wa_settings_is(const webarc_settings *settings, wa_setting setting, const char *word)
{
    return wa_str_is(wa_str_of(wa_settings_text(settings, setting)), word);
}

bool wa_settings_have(const webarc_settings *settings, wa_setting setting, const char *value)
{
    for (size_t i = 0; i < wa_settings_count(settings, setting); i++)
        if (strcmp(wa_settings_item(settings, setting, i), value) == 0)
            return true;
    return false;
}

int64_t wa_settings_number(const webarc_settings *settings, wa_setting setting, int64_t if_word)
{
    int64_t low, high;
    wa_str text = wa_str_of(wa_settings_text(settings, setting));
    return wa_setting_value_numbers(&low, &high, setting, text) ? low : if_word;
}

webarc_status wa_settings_join(wa_buf *out, const webarc_settings *settings, wa_setting setting)
{
    for (size_t i = 0; i < wa_settings_count(settings, setting); i++)
        wa_buf_printf(out, "%s ", wa_settings_item(settings, setting, i));
    return wa_buf_status(out);
}
