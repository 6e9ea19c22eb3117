#include "publish/replay/path.h"

const char *const wa_modifier_names[WA_MODIFIER_COUNT] = {"",    "if_", "im_", "js_",
                                                          "cs_", "id_", "dl_"};

/* Other archives have more, such as "mp_" and "oe_", which are taken for none. */
static bool read_modifier(wa_modifier *out, wa_str text)
{
    *out = WA_AS_PAGE;
    for (wa_modifier each = 0; each < WA_MODIFIER_COUNT; each++)
        if (wa_str_is(text, wa_modifier_names[each]))
            *out = each;
    return text.len == 0 || (text.len == strlen("id_") && wa_str_ends(text, WA_STR("_")));
}

static void take_time(wa_replay_path *path)
{
    wa_str rest = path->url;
    wa_str segment = wa_str_cut(&rest, '/');
    size_t digits = 0;
    while (digits < segment.len && wa_is_digit(segment.data[digits]))
        digits++;
    if (digits > WA_STAMP_LONGEST || !read_modifier(&path->modifier, wa_str_from(segment, digits)))
        return;
    path->url = rest;
    path->stamp = wa_str_first(segment, digits);
    if (wa_stamp_parse(&path->period, path->stamp))
        path->route = WA_REPLAY_CAPTURE;
}

wa_replay_path wa_replay_path_parse(wa_str text)
{
    wa_replay_path path = {WA_REPLAY_ASTRAY};
    wa_stamp_parse(&path.period, WA_STR("9999"));
    if (!wa_str_take(&text, WA_STR("/web/")))
        return path;
    if (wa_str_take(&text, WA_STR("~")))
        path.token = wa_str_cut(&text, '/');
    path.route = wa_str_is(text, WA_REPLAY_SCRIPT)               ? WA_REPLAY_SCRIPT_ROUTE
                 : wa_str_take(&text, WA_STR(WA_REPLAY_TIMEMAP)) ? WA_REPLAY_TIMEMAP_ROUTE
                 : wa_str_take(&text, WA_STR("*/"))              ? WA_REPLAY_VERSIONS
                                                                 : WA_REPLAY_TIMEGATE;
    path.url = text;
    if (path.route == WA_REPLAY_TIMEGATE)
        take_time(&path);
    return path;
}
