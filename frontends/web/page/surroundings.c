/* What surrounds every page: the archive's own description, and the navigation. */
#include "web/app.h"
#include "web/page/show.h"

static json_t *value_of(const webarc_settings *settings, const webarc_setting_info *info)
{
    const char *value;
    if (!(info->flags & WEBARC_SETTING_REPEATS))
        return web_json_text(webarc_settings_get(&value, settings, info->name, 0) == WEBARC_OK &&
                                     *value
                                 ? value
                                 : info->default_value);
    SCOPED(json) json_t *list = json_array();
    for (size_t i = 0; webarc_settings_get(&value, settings, info->name, i) == WEBARC_OK; i++)
        if (*value && web_json_append(list, json_string(value)) != WEBARC_OK)
            return NULL;
    return TAKE(list);
}

webarc_status web_archive_read(web_call *call)
{
    SCOPED(settings) webarc_settings *settings = NULL;
    TRY(webarc_store_public_settings(&settings, call->store));
    const webarc_setting_info *info;
    for (size_t i = 0; (info = webarc_setting_at(i)); i++)
        if (info->flags & WEBARC_SETTING_PUBLIC)
            TRY(web_json_set(call->archive, info->name, value_of(settings, info)));
    return WEBARC_OK;
}

static size_t place_for(const json_t *menu, int rank)
{
    size_t place = json_array_size(menu);
    while (place > 0 &&
           json_integer_value(json_object_get(json_array_get(menu, place - 1), "rank")) > rank)
        place--;
    return place;
}

json_t *web_menu(const web_call *call, bool of_staff)
{
    SCOPED(json) json_t *menu = json_array();
    for (web_route_walk walk = {call->app->options.is_for_readers}; web_route_next(&walk);) {
        const web_route *route = walk.route;
        if (!route->menu || route->role > call->role ||
            (route->role >= WEBARC_ROLE_CONTRIBUTOR) != of_staff)
            continue;
        json_t *item = json_pack("{s:s, s:s, s:i}", "path", route->path, "words", route->menu,
                                 "rank", route->rank);
        if (json_array_insert_new(menu, place_for(menu, route->rank), item) != 0)
            return NULL;
    }
    return TAKE(menu);
}
