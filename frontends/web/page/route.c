#include "web/page/route.h"

#include "web/support/try.h"

static const web_area *const areas[] = {
#define AREA(name) &web_##name##_area,
#include "web/routes/areas.h"
#undef AREA
    NULL};

bool web_route_next(web_route_walk *walk)
{
    if (walk->route && (++walk->route)->method)
        return true;
    while ((walk->area = areas[walk->area_index])) {
        walk->area_index++;
        walk->route = walk->area->routes;
        if (walk->area->is_for_readers || !walk->is_for_readers)
            return true;
    }
    return false;
}

/* A segment that is not text fits no name. */
static bool take_part(json_t *parts, const char *name, const char *segment, size_t length)
{
    WEB_TEXT(value);
    web_text_decode(&value, segment, length, false);
    if (value.length == 0 || !web_text_is_valid(&value))
        return false;
    return !parts ||
           json_object_setn_new(parts, name, strcspn(name, "}"), web_text_json(&value)) == 0;
}

bool web_route_fits(json_t *parts, const web_route *route, const char *path)
{
    for (const char *pattern = route->path; *pattern;) {
        if (*pattern == '*')
            return true;
        if (*pattern != '{') {
            if (*pattern++ != *path++)
                return false;
            continue;
        }
        size_t length = strcspn(path, "/");
        if (!take_part(parts, pattern + 1, path, length))
            return false;
        path += length;
        pattern += strcspn(pattern, "/");
    }
    return !*path || (text_equals(path, "/") && route->path[1]);
}
