/* Redirects, and the cookies that outlast them. */
#include <inttypes.h>

#include "web/app.h"
#include "web/http/fields.h"
#include "web/page/show.h"
#include "web/template/markup.h"

#define NOTICE_COOKIE "webarc-notice"

enum {
    SEE_OTHER = 303,
    LONGEST_NOTICE = 600 /* with its escapes, it must fit into a cookie */
};

webarc_status web_cookie_set(web_call *call, const char *name, const char *value)
{
    WEB_TEXT(encoded);
    web_text_encode(&encoded, value);
    TRY(web_text_status(&encoded));
    return web_reply_header(
        &call->reply, "Set-Cookie", "%s=%s; Path=%s/; HttpOnly; SameSite=Lax%s%s", name,
        web_text_string(&encoded), web_text_string(&call->prefix),
        text_starts(call->origin.data, "https:") ? "; Secure" : "", value ? "" : "; Max-Age=0");
}

webarc_status web_see_other(web_call *call, const char *address)
{
    TRY(web_reply_header(&call->reply, "Location", "%s%s",
                         address[0] == '/' ? web_text_string(&call->prefix) : "", address));
    TRY(web_reply_header(&call->reply, "Cache-Control", "no-store"));
    return web_reply_finish(&call->reply, SEE_OTHER, NULL);
}

webarc_status web_redirect(web_call *call, const char *path, ...)
{
    WEB_TEXT(address);
    va_list arguments;
    va_start(arguments, path);
    for (const char *at = path; *at; at++) {
        if (text_starts(at, "%s")) {
            web_text_encode(&address, va_arg(arguments, const char *));
            at++;
        } else if (text_starts(at, "%" PRId64)) {
            web_text_printf(&address, "%" PRId64, va_arg(arguments, int64_t));
            at += strlen(PRId64);
        } else {
            web_text_add(&address, at, 1);
        }
    }
    va_end(arguments);
    TRY(web_text_status(&address));
    return web_see_other(call, web_text_string(&address));
}

webarc_status web_go_back(web_call *call)
{
    const char *back = web_field(call, "back");
    return web_see_other(call, web_is_local_path(back) ? back : "/");
}

webarc_status web_notice(web_call *call, const char *key, json_t *values)
{
    SCOPED(json) json_t *held = values;
    WEB_TEXT(notice);
    web_app_say(&notice, call->app, key, held);
    web_text_shorten(&notice, LONGEST_NOTICE);
    TRY(web_text_status(&notice));
    return web_cookie_set(call, NOTICE_COOKIE, notice.data);
}

webarc_status web_notice_take(web_text *out, web_call *call)
{
    /* A script that renews part of a page would take the notice of another. */
    if (!web_header(call, "x-requested-with"))
        web_cookie_read(out, web_header(call, "cookie"), NOTICE_COOKIE);
    return out->length > 0 ? web_cookie_set(call, NOTICE_COOKIE, NULL) : web_text_status(out);
}
