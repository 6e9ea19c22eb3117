/* What a request is answered with: a status, headers, and a body that may still be in the making.
 */
#ifndef WEB_HTTP_REPLY_H
#define WEB_HTTP_REPLY_H

#include <webarc/protocol.h>

#include "web/support/text.h"

/* The rest of a body. */
typedef struct web_source {
    /* Appends the next piece, or gives WEBARC_END. */
    webarc_status (*more)(web_text *out, void *state);
    void (*release)(void *state);
    void *state;
} web_source;

/* All zeroes is no reply yet. */
typedef struct web_reply {
    webarc_head head;
    webarc_pair *headers; /* the head's */
    size_t header_count;
    web_text body;
    size_t sent; /* of `body` */
    web_source source;
} web_reply;

/* Line breaks and other controls in the value become spaces. */
PRINTF_LIKE(3, 4)
webarc_status web_reply_header(web_reply *reply, const char *name, const char *format, ...);

/* Makes a reply of what `body` has. `type` may be NULL. */
webarc_status web_reply_finish(web_reply *reply, int status, const char *type);

/* Makes a reply of `body` and then of the source, which it takes over. One that ends soon is read
 * at once, so that a failure can still be told, and the length is known. */
webarc_status web_reply_stream(web_reply *reply, const char *type, web_source source);

/* Takes over `response`. */
webarc_status web_reply_relay(web_reply *reply, webarc_response *response);

/* As webarc_response_read. */
webarc_status web_reply_read(size_t *count, web_reply *reply, void *buffer, size_t size);

void web_reply_clear(web_reply *reply);

#endif
