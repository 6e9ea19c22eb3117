/* The built-in stylesheet, script and pictures, and what robots may fetch. */
#include "web/page/page.h"
#include "web/support/files.h"

static const char *type_of(const char *name)
{
    static const webarc_pair types[] = {{".css", "text/css; charset=utf-8"},
                                        {".js", "text/javascript; charset=utf-8"},
                                        {".json", "application/json"},
                                        {".svg", "image/svg+xml"}};
    for (size_t i = 0; i < COUNT(types); i++)
        if (text_equals(strrchr(name, '.'), types[i].name))
            return types[i].value;
    return "application/octet-stream";
}

static webarc_status send_asset(web_call *call)
{
    const web_file *file = web_assets;
    while (file->name && !text_equals(file->name, web_part(call, "asset")))
        file++;
    if (!file->name)
        return WEBARC_END;
    bool is_this_version = text_equals(web_argument(call, "v"), file->version);
    TRY(web_reply_header(&call->reply, "Cache-Control", "%s",
                         is_this_version ? "public, max-age=31536000, immutable" : "no-cache"));
    web_text_add(&call->reply.body, file->bytes, file->size);
    return web_reply_finish(&call->reply, 200, type_of(file->name));
}

/* Searches and copies are without end, and the live sites should be found before their copies. */
static webarc_status send_robots(web_call *call)
{
    web_text_put(&call->reply.body, "User-agent: *\nDisallow: /search\nDisallow: /versions\n"
                                    "Disallow: /copy\nDisallow: /web/\nDisallow: /login\n");
    return web_reply_finish(&call->reply, 200, WEB_PLAIN);
}

static const web_route routes[] = {
    {"GET", "/assets/{asset}", WEBARC_ROLE_ANONYMOUS, send_asset},
    {"GET", "/robots.txt", WEBARC_ROLE_ANONYMOUS, send_robots},
    {0},
};

const web_area web_assets_area = {routes, WEB_PROTOCOLS, .is_for_readers = true};
