/* Telling a client that their request failed. */
#include "web/app.h"
#include "web/page/dispatch.h"

static int http_status(webarc_status failure)
{
    switch (failure) {
    case WEBARC_ERR_INVALID:
        return 400;
    case WEBARC_ERR_DENIED:
        return 403;
    case WEBARC_ERR_NOT_FOUND:
        return 404;
    case WEBARC_ERR_EXISTS:
    case WEBARC_ERR_CONFLICT:
        return 409;
    case WEBARC_ERR_FETCH:
    case WEBARC_ERR_UNSUPPORTED:
        return 422;
    case WEBARC_ERR_BUSY:
    case WEBARC_ERR_UNREACHABLE:
        return 503;
    default:
        return 500;
    }
}

void web_keep_message(web_call *call, webarc_status failure)
{
    if (call->mistake.length == 0)
        web_text_put(&call->mistake,
                     failure == WEBARC_ERR_MEMORY ? "out of memory" : webarc_error_message());
}

void web_log_cause(const web_call *call)
{
    WEB_TEXT(line);
    web_text_printf(&line, "%s %s: %s", call->route ? call->route->method : "",
                    call->route ? call->route->path : "", web_text_string(&call->mistake));
    call->app->options.complain(line.data ? line.data : "out of memory");
}

/* Staff may learn what holds them up. */
static void choose_message(web_call *call, webarc_status failure)
{
    web_keep_message(call, failure);
    if (call->status < 500 || (failure == WEBARC_ERR_BUSY && call->role >= WEBARC_ROLE_CONTRIBUTOR))
        return;
    web_log_cause(call);
    web_fail(call, failure, call->status == 503 ? "mistake.away" : "mistake.failed", NULL);
}

static webarc_status list_methods(web_call *call)
{
    WEB_TEXT(methods);
    for (web_route_walk walk = {call->app->options.is_for_readers}; web_route_next(&walk);)
        if (web_route_fits(NULL, walk.route, call->path.data) &&
            !strstr(web_text_string(&methods), walk.route->method))
            web_text_printf(&methods, "%s%s%s", methods.length > 0 ? ", " : "", walk.route->method,
                            text_equals(walk.route->method, "GET") ? ", HEAD" : "");
    return web_reply_header(&call->reply, "Allow", "%s", web_text_string(&methods));
}

static webarc_status begin_reply(web_call *call)
{
    web_reply_clear(&call->reply);
    call->keeps_store = false;
    if (call->status == 401)
        return web_reply_header(&call->reply, "WWW-Authenticate", "Bearer");
    if (call->status == 503) /* with which OAI-PMH has harvesters wait and try again */
        return web_reply_header(&call->reply, "Retry-After", "30");
    return call->status == 405 ? list_methods(call) : WEBARC_OK;
}

static webarc_status tell_in_page(web_call *call)
{
    call->is_returned = false;
    TRY(web_put(call, "status", json_integer(call->status)));
    return web_show(call, "error");
}

static webarc_status tell_in_json(web_call *call)
{
    return web_send_json(call, call->status,
                         json_pack("{s:i, s:o, s:s*}", "status", call->status, "error",
                                   web_text_json(&call->mistake), "field",
                                   call->mistaken_field.data));
}

webarc_status web_tell_failure(web_call *call, webarc_status failure)
{
    web_manner manner = call->area->manner;
    if (call->status < 400 || http_status(failure) == 500)
        call->status = http_status(failure);
    choose_message(call, failure);
    TRY(begin_reply(call));
    if (manner != WEB_PROTOCOLS &&
        (manner == WEB_PAGES ? tell_in_page(call) : tell_in_json(call)) == WEBARC_OK)
        return WEBARC_OK;
    TRY(begin_reply(call));
    /* An archived page could frame an answer that has no policy, and load anything through it. */
    TRY(web_reply_header(&call->reply, "Content-Security-Policy", "default-src 'none'; sandbox"));
    web_text_printf(&call->reply.body, "%s\n", web_text_string(&call->mistake));
    return web_reply_finish(&call->reply, call->status, WEB_PLAIN);
}
