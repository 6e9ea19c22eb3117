#include "web/page/dispatch.h"

#include "web/app.h"
#include "web/http/fields.h"
#include "web/page/session.h"
#include "web/page/show.h"
#include "web/template/markup.h"

webarc_status web_turn_away(web_call *call, int status, const char *key, json_t *values)
{
    call->status = status;
    return web_fail(call, WEBARC_ERR_INVALID, key, values);
}

static size_t vagueness(const web_route *route)
{
    size_t count = 0;
    for (const char *at = route->path; (at = strpbrk(at, "{*")); at++)
        count += *at == '*' ? 100 : 1;
    return count;
}

/* A NULL `method` is any. */
static web_route_walk best_route(const web_call *call, const char *method, const char *path)
{
    web_route_walk best = {0};
    for (web_route_walk walk = {call->app->options.is_for_readers}; web_route_next(&walk);)
        if ((!method || text_equals(walk.route->method, method)) &&
            web_route_fits(NULL, walk.route, path) &&
            (!best.route || vagueness(walk.route) < vagueness(best.route)))
            best = walk;
    return best;
}

webarc_status web_find_route(web_call *call)
{
    static const web_area pages = {NULL, WEB_PAGES}, api = {NULL, WEB_API};
    const char *method = text_equals(call->method.data, "HEAD") ? "GET" : call->method.data;
    const char *path = web_text_string(&call->path);
    web_route_walk found = best_route(call, method, path);
    call->area = found.area;
    if ((call->route = found.route))
        return web_route_fits(call->parts, found.route, path) ? WEBARC_OK : WEBARC_ERR_MEMORY;
    if ((call->area = best_route(call, NULL, path).area))
        return web_turn_away(call, 405, "mistake.method", NULL);
    call->area = text_starts(path, "/api/") ? &api : &pages;
    return web_turn_away(call, 404, "mistake.address", NULL);
}

static bool only_reads(const web_call *call)
{
    return text_equals(call->route->method, "GET");
}

webarc_status web_admit(web_call *call)
{
    webarc_status status = web_session_identify(call);
    if (status == WEBARC_ERR_DENIED)
        call->status = 401;
    TRY(status);
    if (!call->route || call->role >= call->route->role)
        return WEBARC_OK;
    if (call->user)
        return web_turn_away(call, 403, "mistake.role", NULL);
    if (call->area->manner != WEB_PAGES)
        return web_turn_away(call, 401, "mistake.token", NULL);
    if (!only_reads(call))
        return web_turn_away(call, 403, "mistake.logged-out", NULL);
    TRY(web_redirect(call, "/login?next=%s", call->target.data));
    return WEBARC_END;
}

/* WEBARC_END means that there is a reply, or else that the handler did not find what it shows. */
static webarc_status run(web_call *call)
{
    const web_route *route = call->route;
    webarc_status status = route->answer ? route->answer(call) : WEBARC_OK;
    if (status < WEBARC_OK || call->reply.head.status)
        return end_is_ok(status);
    if (status == WEBARC_END)
        return web_fail(call, WEBARC_ERR_NOT_FOUND, "mistake.address", NULL);
    return web_show(call, route->template ? route->template : route->path);
}

static bool is_mistake(webarc_status status)
{
    return status == WEBARC_ERR_INVALID || status == WEBARC_ERR_NOT_FOUND ||
           status == WEBARC_ERR_EXISTS || status == WEBARC_ERR_BUSY ||
           status == WEBARC_ERR_DENIED || status == WEBARC_ERR_CONFLICT ||
           status == WEBARC_ERR_FETCH || status == WEBARC_ERR_UNSUPPORTED;
}

static const web_route *route_with_form(const web_call *call)
{
    const char *path = call->route->form ? call->route->form : call->route->path;
    for (web_route_walk walk = {call->app->options.is_for_readers}; web_route_next(&walk);)
        if (text_equals(walk.route->method, "GET") && text_equals(walk.route->path, path) &&
            walk.route->role <= call->role)
            return walk.route;
    return NULL;
}

/* Takes the address that the form was sent from, if that is the route's. */
static webarc_status stand_at_form(web_call *call)
{
    const char *back = web_field(call, "back");
    if (!web_is_local_path(back))
        return WEBARC_OK;
    WEB_TEXT(path);
    web_text_add(&path, back, strcspn(back, "?"));
    if (!web_route_fits(NULL, call->route, web_text_string(&path)))
        return web_text_status(&path);
    web_route_fits(call->parts, call->route, path.data);
    web_text_shorten(&call->path, 0);
    web_text_shorten(&call->target, 0);
    web_text_put(&call->path, path.data);
    web_text_put(&call->target, back);
    json_object_clear(call->query);
    const char *query = back + path.length + (back[path.length] == '?');
    return web_fields_read(call->query, query, strlen(query));
}

static bool has_its_parts(const web_call *call)
{
    for (const char *name = call->route->path; (name = strchr(name, '{')); name++)
        if (!json_object_getn(call->parts, name + 1, strcspn(name + 1, "}")))
            return false;
    return true;
}

static webarc_status return_form(web_call *call, webarc_status mistake)
{
    const web_route *route = route_with_form(call);
    web_keep_message(call, mistake);
    if (!route)
        return mistake;
    call->route = route;
    TRY(stand_at_form(call));
    if (!has_its_parts(call))
        return mistake;
    web_reply_clear(&call->reply);
    call->is_returned = true;
    if (!call->status)
        call->status = mistake == WEBARC_ERR_DENIED ? 403 : 422;
    webarc_status status = run(call);
    call->status = status == WEBARC_OK ? call->status : 0;
    return status;
}

webarc_status web_dispatch(web_call *call)
{
    if (only_reads(call) || call->area->manner != WEB_PAGES)
        return run(call);
    if (!web_session_sent_form(call))
        return web_turn_away(call, 403, "mistake.csrf", NULL);
    webarc_status status = run(call);
    return is_mistake(status) ? return_form(call, status) : status;
}
