/* The ways to archived copies. Pages link to /copy, which makes the link that lets this user in. */
#include "web/page/show.h"
#include "web/reading/reading.h"

enum {
    VERSIONS_ON_A_PAGE = 200
};

static webarc_replay_style style_of(const char *word)
{
    return text_equals(word, "download") ? WEBARC_REPLAY_STYLE_DOWNLOAD
           : text_equals(word, "frame")  ? WEBARC_REPLAY_STYLE_FRAME
           : text_equals(word, "stored") ? WEBARC_REPLAY_STYLE_STORED
                                         : WEBARC_REPLAY_STYLE_PAGE;
}

/* An archived page may open this address in a window. Unless that is cut off from it, the page
 * could read the token there, since the window ends up in its own origin. */
static webarc_status go_to_copy(web_call *call, const char *capture)
{
    SCOPED(text) char *path = NULL;
    WEB_TEXT(address);
    TRY(webarc_replay_link(&path, call->store, capture, style_of(web_argument(call, "as"))));
    web_text_printf(&address, "%s%s", call->replay_origin, path);
    TRY(web_text_status(&address));
    TRY(web_reply_header(&call->reply, "Cross-Origin-Opener-Policy", "same-origin"));
    return web_see_other(call, address.data);
}

webarc_status web_open_capture(web_call *call)
{
    return go_to_copy(call, web_part(call, "capture"));
}

webarc_status web_open_url(web_call *call)
{
    SCOPED(row) webarc_capture *capture = NULL;
    webarc_time at = WEBARC_NONE;
    if (!web_argument(call, "url"))
        return web_redirect(call, "/versions");
    if (web_argument(call, "at"))
        TRY(webarc_time_parse(NULL, &at, web_argument(call, "at")));
    TRY(webarc_capture_find(&capture, call->store, web_argument(call, "url"),
                            web_argument(call, "site"), at));
    return go_to_copy(call, capture->id);
}

webarc_status web_add_copy(json_t *copies, web_call *call, const void *row, const char *capture)
{
    SCOPED(text) char *link = NULL;
    WEB_TEXT(permanent);
    json_t *copy = web_json_row(row);
    TRY(web_json_append(copies, copy));
    TRY(web_json_set(copy, "capture", json_string(capture)));
    TRY(webarc_replay_link(&link, call->store, capture, WEBARC_REPLAY_STYLE_PERMANENT));
    if (link[0] == '/')
        web_text_printf(&permanent, "%s%s", call->origin.data, web_text_string(&call->prefix));
    web_text_put(&permanent, link);
    return web_json_set(copy, "permanent", web_text_json(&permanent));
}

webarc_status web_add_latest_copy(json_t *copies, web_call *call, const char *url, const char *site)
{
    SCOPED(row) webarc_capture *capture = NULL;
    webarc_status status = webarc_capture_find(&capture, call->store, url, site, WEBARC_NONE);
    if (status == WEBARC_ERR_NOT_FOUND || status == WEBARC_ERR_INVALID)
        return WEBARC_OK;
    TRY(status);
    return web_add_copy(copies, call, capture, capture->id);
}

/* Captures come newest first. One that failed is compared with nothing, and nothing with it. */
static webarc_status mark_changes(json_t *list)
{
    json_t *rows = json_object_get(list, "rows"), *newer = NULL, *row;
    size_t i;
    json_array_foreach (rows, i, row) {
        json_t *digest = json_object_get(row, "content_digest");
        if (json_integer_value(json_object_get(row, "status")) / 100 != 2 ||
            json_is_string(json_object_get(row, "truncated")))
            continue;
        bool is_same = json_equal(json_object_get(newer, "content_digest"), digest);
        if (newer)
            TRY(web_json_set(newer, "change", json_string(is_same ? "unchanged" : "changed")));
        newer = row;
    }
    bool is_first = newer && json_is_null(json_object_get(list, "next"));
    return is_first ? web_json_set(newer, "change", json_string("first")) : WEBARC_OK;
}

static webarc_status group_by_year(web_call *call, const json_t *rows)
{
    json_t *years = json_object(), *row;
    size_t i;
    TRY(web_put(call, "years", years));
    json_array_foreach (rows, i, row) {
        char year[sizeof "2026"];
        snprintf(year, sizeof year, "%s", web_json_get_text(row, "time"));
        if (!json_object_get(years, year))
            TRY(web_json_set(years, year, json_array()));
        TRY(web_json_append(json_object_get(years, year), json_incref(row)));
    }
    return WEBARC_OK;
}

/* The list is of the URL that was found, however that was typed. */
static webarc_status list_versions(web_call *call, const webarc_capture *latest)
{
    const web_listing captures = {WEBARC_KIND_CAPTURE, NULL, "-time", VERSIONS_ON_A_PAGE};
    TRY(web_json_set(call->query, "url", json_pack("[s]", latest->url)));
    json_object_del(call->query, "sort");
    TRY(web_list(call, "versions", &captures));
    json_t *list = json_object_get(call->data, "versions");
    TRY(mark_changes(list));
    return group_by_year(call, json_object_get(list, "rows"));
}

webarc_status web_show_versions(web_call *call)
{
    SCOPED(row) webarc_capture *latest = NULL;
    const char *url = web_argument(call, "url");
    if (!url)
        return WEBARC_OK;
    webarc_status status =
        webarc_capture_find(&latest, call->store, url, web_argument(call, "site"), WEBARC_NONE);
    if (status == WEBARC_ERR_NOT_FOUND || status == WEBARC_ERR_INVALID) {
        call->status = status == WEBARC_ERR_NOT_FOUND ? 404 : 400;
        return web_put(call, "mistake",
                       status == WEBARC_ERR_INVALID ? json_string(webarc_error_message())
                                                    : json_null());
    }
    TRY(status);
    TRY(web_put_row(call, "latest", latest));
    return list_versions(call, latest);
}
