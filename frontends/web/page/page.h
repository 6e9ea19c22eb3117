/* All that a route's handler needs. docs/web-pages.md shows how the pieces fit. */
#ifndef WEB_PAGE_PAGE_H
#define WEB_PAGE_PAGE_H

#include "web/http/multipart.h"
#include "web/http/reply.h"
#include "web/page/route.h"
#include "web/support/json.h"

#define WEB_MIB ((int64_t)1024 * 1024)
#define WEB_HTML "text/html; charset=utf-8"
#define WEB_PLAIN "text/plain; charset=utf-8"
#define WEB_CSV "text/csv; charset=utf-8"

/* One request. Handlers use the first group, and reach the rest through the functions below. */
struct web_call {
    webarc_store *store; /* acts as the user */
    const char *user;    /* NULL for anonymous */
    webarc_role role;
    const web_route *route;
    json_t *query, *form;      /* as http/fields.h has them */
    json_t *json;              /* the body of a request to the API, or NULL */
    json_t *archive;           /* the store's settings that all may read, by name */
    const char *replay_origin; /* where archived pages are shown, without a slash at its end */
    int status;                /* of the template's reply; 200 unless it is set */
    web_reply reply;

    const struct web_app *app;
    const web_area *area;
    web_text method, origin, prefix, client;
    web_text target, path; /* after the prefix, as they were sent; `path` has no query */
    json_t *headers;       /* by their names in lower case */
    json_t *parts, *data;
    web_text body;
    web_multipart *multipart;
    webarc_user *account;
    web_text secret; /* of the session's cookie */
    web_text mistake, mistaken_field;
    bool is_returned; /* the form is being shown again */
    bool keeps_store; /* until the reply has been read */
};

/* -- Reading the request. What these give is borrowed for as long as it lasts. -- */

/* The value of a {name} in the route's path. */
const char *web_part(const web_call *call, const char *name);

/* An argument in the address, or a field of the posted form. NULL if it is missing or empty. */
const char *web_argument(const web_call *call, const char *name);
const char *web_field(const web_call *call, const char *name);

/* The value at `index` of a field that repeats, which may be empty; or NULL past the last. */
const char *web_field_at(const web_call *call, const char *name, size_t index);

/* Whether a field that repeats has this among its values. */
bool web_field_has(const web_call *call, const char *name, const char *value);

/* The file that was sent in a field, or NULL. The route needs a `largest_upload`. */
const web_upload *web_upload_in(const web_call *call, const char *field);

/* `name` is in lower case. NULL if there is none. */
const char *web_header(const web_call *call, const char *name);

/* Reads a whole number from 0 up. NULL gives WEBARC_NONE; a mistake is laid on `field`. */
webarc_status web_number(int64_t *out, web_call *call, const char *field, const char *text);

/* -- Failing. Any failure that is the client's shows its message: the library's last, or what is
 * given here. After a POST, the page with the form is shown again, filled in. `field` may be NULL.
 * -- */

/* Passes `status` on, and if it is a failure, lays the library's message on that field. */
webarc_status web_blame(web_call *call, const char *field, webarc_status status);

/* Gives WEBARC_ERR_INVALID, with the words of `key` as the message. */
webarc_status web_refuse(web_call *call, const char *field, const char *key);

/* Gives `status`, with the words of `key` and the members of `values`, which it takes over. */
webarc_status web_fail(web_call *call, webarc_status status, const char *key, json_t *values);

/* -- Filling the template's variables. -- */

/* Takes over `value`. NULL is WEBARC_ERR_MEMORY. */
webarc_status web_put(web_call *call, const char *name, json_t *value);

/* Any row of the library; NULL gives null. */
webarc_status web_put_row(web_call *call, const char *name, const void *row);

/* -- Replying. -- */

/* With another template than the route's. */
webarc_status web_show(web_call *call, const char *template);

/* To a path of this application. Each %s of it gets percent escapes; PRId64 is the only other
 * conversion. */
PRINTF_LIKE(2, 3) webarc_status web_redirect(web_call *call, const char *path, ...);

/* To the page that the form was sent from, with its filters. */
webarc_status web_go_back(web_call *call);

/* Has the page after a redirect show the words of `key`. It takes over `values`, which may be NULL.
 */
webarc_status web_notice(web_call *call, const char *key, json_t *values);

/* Takes over `value`. */
webarc_status web_send_json(web_call *call, int status, json_t *value);

/* Sends a body as it is made, and takes over the source, which may go on using `call->store`. With
 * a `file_name` the browser saves it. */
webarc_status web_send_stream(web_call *call, const char *type, const char *file_name,
                              web_source source);

/* Sends stored bytes to be saved, and takes over `body`. */
webarc_status web_send_body(web_call *call, webarc_body *body, const char *file_name);

/* Has the library answer. `service` is the part of the path that leads to it, such as "/oai". */
webarc_status web_relay(web_call *call, webarc_protocol protocol, const char *service);

#endif
