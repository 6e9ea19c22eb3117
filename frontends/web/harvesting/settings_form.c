#include "web/harvesting/settings_form.h"

static bool has_lines(const webarc_setting_info *info)
{
    return (info->flags & WEBARC_SETTING_REPEATS) && !(info->flags & WEBARC_SETTING_COMMAS);
}

static json_t *values_of(const webarc_settings *settings, const char *name)
{
    SCOPED(json) json_t *values = json_array();
    const char *value;
    for (size_t i = 0; settings && webarc_settings_get(&value, settings, name, i) == WEBARC_OK; i++)
        if (web_json_append(values, json_string(value)) != WEBARC_OK)
            return NULL;
    return TAKE(values);
}

json_t *web_settings_values(const webarc_settings *settings)
{
    SCOPED(json) json_t *all = json_object();
    const webarc_setting_info *info;
    for (size_t i = 0; (info = webarc_setting_at(i)); i++)
        if (web_json_set(all, info->name, values_of(settings, info->name)) != WEBARC_OK)
            return NULL;
    return TAKE(all);
}

const char *web_site_member_of(const webarc_setting_info *info)
{
    const char *setting = info->name;
    const webarc_field_info *field;
    if (!(info->flags & WEBARC_SETTING_OF_SITE))
        return NULL;
    if (text_equals(setting, "seed"))
        return "seeds";
    if (text_equals(setting, "collection"))
        return "collections";
    return webarc_field_find(&field, WEBARC_KIND_SITE, setting) == WEBARC_OK ? field->name : NULL;
}

json_t *web_site_values(const webarc_site *site)
{
    SCOPED(json) json_t *row = web_json_row(site);
    json_t *values = json_object_get(row, "settings");
    const webarc_setting_info *info;
    for (size_t i = 0; values && (info = webarc_setting_at(i)); i++) {
        const char *member = web_site_member_of(info);
        json_t *value = member ? json_object_get(row, member) : NULL;
        if (value && json_object_set(values, info->name, value) != 0)
            return NULL;
    }
    return json_incref(values);
}

/* `values` is a text, a list or nothing. */
static json_t *as_text(const json_t *values, const char *separator)
{
    WEB_TEXT(text);
    size_t count = json_is_string(values) ? 1 : json_array_size(values);
    for (size_t i = 0; i < count; i++) {
        const char *value =
            json_string_value(json_is_string(values) ? values : json_array_get(values, i));
        web_text_printf(&text, "%s%s", i > 0 ? separator : "",
                        value && *value ? value : WEB_NO_VALUE);
    }
    return web_text_json(&text);
}

static json_t *inherited(const webarc_setting_info *info, const webarc_settings *below)
{
    SCOPED(json) json_t *values = values_of(below, info->name);
    return json_array_size(values) > 0 ? as_text(values, ", ") : web_json_text(info->default_value);
}

static json_t *choices(const webarc_setting_info *info)
{
    SCOPED(json) json_t *words = json_array();
    for (size_t i = 0; info->type == WEBARC_SETTING_TYPE_CHOICE && info->words[i]; i++)
        if (web_json_append(words, json_string(info->words[i])) != WEBARC_OK)
            return NULL;
    return TAKE(words);
}

/* What the form that was posted had shown in that field, or NULL if it had no such field. */
static const char *posted_before(const web_call *call, const char *name)
{
    WEB_TEXT(field);
    web_text_printf(&field, "was.%s", name);
    const char *before = web_field(call, web_text_string(&field));
    return !web_field_at(call, name, 0) ? NULL : before ? before : "";
}

static webarc_status add_values(json_t *field, const web_call *call,
                                const webarc_setting_info *info, const web_settings_form *form)
{
    SCOPED(json)
    json_t *own = as_text(json_object_get(form->own, info->name), has_lines(info) ? "\n" : ", ");
    const char *before = posted_before(call, info->name);
    bool is_set = json_string_length(own) > 0;
    TRY(web_json_set(field, "is_set", own ? json_boolean(is_set) : NULL));
    if (info->flags & WEBARC_SETTING_SECRET)
        return WEBARC_OK;
    TRY(web_json_set(field, "inherited", is_set ? json_null() : inherited(info, form->below)));
    TRY(web_json_set(field, "was", before ? json_string(before) : json_incref(own)));
    return web_json_set(field, "value",
                        before ? json_string(web_field_at(call, info->name, 0)) : json_incref(own));
}

static json_t *describe(const web_call *call, const webarc_setting_info *info)
{
    bool is_locked =
        call->role <
        (info->flags & WEBARC_SETTING_PRIVILEGED ? WEBARC_ROLE_ADMINISTRATOR : WEBARC_ROLE_EDITOR);
    return json_pack("{s:s, s:s, s:o, s:b, s:b, s:b}", "name", info->name, "help", info->help,
                     "choices", choices(info), "has_lines", has_lines(info), "is_secret",
                     (info->flags & WEBARC_SETTING_SECRET) != 0, "is_locked", is_locked);
}

static const char *group_of(const webarc_setting_info *info, const web_settings_form *form)
{
    static const char *const leading[] = {"seed", "title", "collection", NULL};
    static const char *const common[] = {"preset", "schedule", NULL};
    if (form->only || text_is_among(info->name, leading) || text_equals(info->name, "name"))
        return "main";
    if ((info->flags & WEBARC_SETTING_COMMON) || text_is_among(info->name, common))
        return "common";
    if (info->flags & WEBARC_SETTING_PRIVILEGED)
        return "privileged";
    if (info->flags & WEBARC_SETTING_OF_STORE)
        return "archive";
    return info->flags & WEBARC_SETTING_OF_SITE ? "about" : "other";
}

/* A group is unfolded if anything in it is set, was typed, or is wrong. */
static webarc_status add_field(json_t *groups, const web_call *call,
                               const webarc_setting_info *info, const web_settings_form *form)
{
    const char *name = group_of(info, form);
    if (!json_object_get(groups, name))
        TRY(web_json_set(groups, name, json_pack("{s:[]}", "fields")));
    json_t *group = json_object_get(groups, name), *field = describe(call, info);
    TRY(web_json_append(json_object_get(group, "fields"), field));
    TRY(add_values(field, call, info, form));
    bool is_open = json_is_true(json_object_get(field, "is_set")) || web_field(call, info->name) ||
                   text_equals(call->mistaken_field.data, info->name);
    return is_open ? web_json_set(group, "is_open", json_true()) : WEBARC_OK;
}

webarc_status web_put_settings_form(web_call *call, const web_settings_form *form)
{
    json_t *groups = json_object();
    const webarc_setting_info *info;
    TRY(web_put(call, "groups", groups));
    for (size_t i = 0; (info = webarc_setting_at(i)); i++)
        if (form->only ? text_is_among(info->name, form->only) : !(info->flags & form->without))
            TRY(add_field(groups, call, info, form));
    return WEBARC_OK;
}

webarc_status web_add_posted_setting(webarc_settings *settings, web_call *call, const char *name)
{
    const char *rest = web_field(call, name);
    while (rest && *(rest += strspn(rest, "\r\n"))) {
        size_t length = strcspn(rest, "\r\n");
        SCOPED(memory) char *line = strndup(rest, length);
        TRY(line ? WEBARC_OK : WEBARC_ERR_MEMORY);
        if (strspn(line, " \t") < length)
            TRY(web_blame(
                call, name,
                webarc_settings_add(settings, name, text_equals(line, WEB_NO_VALUE) ? "" : line)));
        rest += length;
    }
    return WEBARC_OK;
}

static bool is_changed(const web_call *call, const char *name)
{
    const char *before = posted_before(call, name);
    return (before && !text_equals(before, web_field_at(call, name, 0))) ||
           web_field_has(call, "clear", name);
}

webarc_status web_read_settings(webarc_settings **out, web_call *call)
{
    SCOPED(settings) webarc_settings *changes = NULL;
    const webarc_setting_info *info;
    TRY(webarc_settings_new(&changes));
    for (size_t i = 0; (info = webarc_setting_at(i)); i++) {
        if (!is_changed(call, info->name))
            continue;
        TRY(webarc_settings_set(changes, info->name, NULL));
        TRY(web_add_posted_setting(changes, call, info->name));
    }
    *out = TAKE(changes);
    return WEBARC_OK;
}
