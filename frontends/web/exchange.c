#include "web/exchange.h"

#include <ctype.h>

#include "web/http/fields.h"
#include "web/page/body.h"
#include "web/page/dispatch.h"
#include "web/page/show.h"
#include "web/replay.h"

struct web_exchange {
    web_call call;
    web_app *app;
    webarc_status refusal; /* which is told once it is known who asks */
    webarc_store *aside;   /* the handle that the reply goes on using */
};

static webarc_status answer_replay(web_call *call)
{
    return web_relay(call, WEBARC_PROTOCOL_REPLAY, "");
}

static const web_route replay_route = {"GET", "*", WEBARC_ROLE_ANONYMOUS, answer_replay};
static const web_area replay_area = {&replay_route, WEB_PROTOCOLS};

/* Keeps the first failure, with its message. */
static bool goes_on(web_exchange *exchange, webarc_status status)
{
    if (exchange->refusal == WEBARC_OK && status != WEBARC_OK) {
        exchange->refusal = status;
        web_keep_message(&exchange->call, status);
    }
    return exchange->refusal == WEBARC_OK;
}

/* A target outside the prefix gets no path, and so no route. */
static void split_target(web_call *call, const char *prefix, const char *target)
{
    web_text_put(&call->prefix, prefix);
    if (call->prefix.length > 0 && prefix[call->prefix.length - 1] == '/')
        web_text_shorten(&call->prefix, call->prefix.length - 1);
    if (!text_starts(target, web_text_string(&call->prefix)) ||
        !strchr("/?", target[call->prefix.length]))
        return;
    target += call->prefix.length;
    web_text_printf(&call->target, "%s%s", target[0] == '/' ? "" : "/", target);
    web_text_add(&call->path, call->target.data, strcspn(web_text_string(&call->target), "?"));
}

/* A protocol has its own ways with an argument that is not text. */
static webarc_status find_way(web_call *call, bool is_replay)
{
    if (is_replay && call->path.length > 0) {
        call->area = &replay_area;
        call->route = &replay_route;
        return WEBARC_OK;
    }
    TRY(web_find_route(call));
    const char *query = strchrnul(call->target.data, '?');
    webarc_status status =
        web_fields_read(call->query, query + (*query != '\0'), strlen(query) - (*query != '\0'));
    if (status != WEBARC_ERR_INVALID)
        return status;
    return call->area->manner == WEB_PROTOCOLS ? WEBARC_OK
                                               : web_turn_away(call, 400, "mistake.text", NULL);
}

static bool has_its_memory(const web_call *call)
{
    return call->query && call->form && call->archive && call->headers && call->parts &&
           call->data && !call->method.has_failed && !call->origin.has_failed &&
           !call->client.has_failed && !call->prefix.has_failed && !call->target.has_failed &&
           !call->path.has_failed;
}

webarc_status web_exchange_new(web_exchange **out, web_app *app, const web_arrival *arrival)
{
    web_exchange *exchange = *out = calloc(1, sizeof *exchange);
    if (!exchange)
        return WEBARC_ERR_MEMORY;
    web_call *call = &exchange->call;
    exchange->app = app;
    *call = (web_call){.query = json_object(),
                       .form = json_object(),
                       .archive = json_object(),
                       .replay_origin = app->replay_origin,
                       .app = app,
                       .headers = json_object(),
                       .parts = json_object(),
                       .data = json_object()};
    web_text_put(&call->method, arrival->method);
    web_text_put(&call->origin, arrival->origin);
    web_text_put(&call->client, arrival->client);
    split_target(call, arrival->prefix, arrival->target);
    if (!has_its_memory(call))
        return WEBARC_ERR_MEMORY;
    goes_on(exchange, find_way(call, arrival->is_replay ||
                                         web_same_host(arrival->origin, app->replay_origin)));
    return WEBARC_OK;
}

/* Replay knows its users by their links alone, whatever an archived script sends. */
webarc_status web_exchange_add_header(web_exchange *exchange, const char *name, const char *value)
{
    web_call *call = &exchange->call;
    WEB_TEXT(key);
    WEB_TEXT(joined);
    for (const char *at = name; *at; at++)
        web_text_add(&key, &(char){(char)tolower((unsigned char)*at)}, 1);
    if (key.length == 0 || (call->route == &replay_route && text_equals(key.data, "authorization")))
        return web_text_status(&key);
    const char *earlier = web_header(call, key.data);
    if (earlier)
        web_text_printf(&joined, "%s%s", earlier, text_equals(key.data, "cookie") ? "; " : ", ");
    web_text_put(&joined, value);
    TRY(web_text_status(&joined));
    return json_object_set_new_nocheck(call->headers, key.data,
                                       json_string_nocheck(web_text_string(&joined))) == 0
               ? WEBARC_OK
               : WEBARC_ERR_MEMORY;
}

/* Runs `step` with a handle that is the call's meanwhile. */
static webarc_status with_store(web_exchange *exchange, webarc_status (*step)(web_exchange *))
{
    web_call *call = &exchange->call;
    web_stores *stores = &exchange->app->stores;
    TRY(web_stores_take(&call->store, stores));
    webarc_status status = step(exchange);
    if (status == WEBARC_OK && call->keeps_store) {
        if (web_stores_set_aside(stores)) {
            exchange->aside = TAKE(call->store);
            return WEBARC_OK;
        }
        status = web_fail(call, WEBARC_ERR_BUSY, "mistake.downloads", NULL);
    }
    if (status < WEBARC_OK) {
        web_keep_message(call, status);
        web_reply_clear(&call->reply);
    }
    web_stores_give_back(stores, TAKE(call->store));
    return status;
}

static webarc_status admit(web_exchange *exchange)
{
    return web_admit(&exchange->call);
}

/* Only those who may send a file can fill the disk with one. */
bool web_exchange_end_headers(web_exchange *exchange)
{
    if (exchange->refusal == WEBARC_OK && exchange->call.route->largest_upload > 0)
        goes_on(exchange, with_store(exchange, admit));
    return exchange->refusal == WEBARC_OK && goes_on(exchange, web_body_begin(&exchange->call));
}

bool web_exchange_feed(web_exchange *exchange, const char *bytes, size_t size)
{
    return exchange->refusal == WEBARC_OK &&
           goes_on(exchange, web_body_feed(&exchange->call, bytes, size));
}

static webarc_status answer(web_exchange *exchange)
{
    web_call *call = &exchange->call;
    if (call->area->manner == WEB_PAGES)
        TRY(web_archive_read(call));
    TRY(web_admit(call));
    TRY(exchange->refusal);
    TRY(web_body_end(call));
    return web_dispatch(call);
}

webarc_status web_exchange_answer(const webarc_head **out, web_exchange *exchange)
{
    webarc_status status = with_store(exchange, answer);
    *out = &exchange->call.reply.head;
    return status < WEBARC_OK ? web_tell_failure(&exchange->call, status) : WEBARC_OK;
}

webarc_status web_exchange_read(size_t *count, web_exchange *exchange, void *buffer, size_t size)
{
    web_call *call = &exchange->call;
    call->store = exchange->aside;
    webarc_status status = web_reply_read(count, &call->reply, buffer, size);
    if (status < WEBARC_OK) {
        web_keep_message(call, status);
        web_log_cause(call);
    }
    return status;
}

void web_exchange_free(web_exchange *exchange)
{
    if (!exchange)
        return;
    web_call *call = &exchange->call;
    web_reply_clear(&call->reply);
    if (exchange->aside)
        web_stores_drop(&exchange->app->stores, exchange->aside);
    json_t *values[] = {call->query,   call->form,  call->json, call->archive,
                        call->headers, call->parts, call->data};
    web_text *texts[] = {&call->method,  &call->origin,        &call->prefix, &call->client,
                         &call->target,  &call->path,          &call->body,   &call->secret,
                         &call->mistake, &call->mistaken_field};
    for (size_t i = 0; i < COUNT(values); i++)
        json_decref(values[i]);
    for (size_t i = 0; i < COUNT(texts); i++)
        web_text_free(texts[i]);
    web_multipart_free(call->multipart);
    webarc_row_free(call->account);
    free(exchange);
}
