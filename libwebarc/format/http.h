/* What the head of an HTTP response says. A head is its status line and its headers. */
#ifndef WA_FORMAT_HTTP_H
#define WA_FORMAT_HTTP_H

#include "format/headers.h"
#include "format/url.h"

enum {
    WA_HTTP_OK = 200,
    WA_HTTP_PARTIAL = 206,
    WA_HTTP_MOVED = 301,
    WA_HTTP_FOUND = 302,
    WA_HTTP_NOT_MODIFIED = 304,
    WA_HTTP_BAD_REQUEST = 400,
    WA_HTTP_UNAUTHORIZED = 401,
    WA_HTTP_FORBIDDEN = 403,
    WA_HTTP_NOT_FOUND = 404,
    WA_HTTP_BAD_METHOD = 405,
    WA_HTTP_GONE = 410,
    WA_HTTP_BAD_RANGE = 416,
    WA_HTTP_TOO_MANY_REQUESTS = 429,
    WA_HTTP_TAKEN_DOWN = 451,
    WA_HTTP_NOT_IMPLEMENTED = 501
};

enum {
    WA_MOST_REDIRECTS = 20 /* that are followed among stored captures, as browsers follow them */
};

/* 0 if the head has no status line. */
int wa_http_status(wa_str head);

static inline bool wa_http_is_success(int64_t status)
{
    return status >= 200 && status <= 299;
}

static inline bool wa_http_is_redirect(int64_t status)
{
    return status >= 300 && status <= 399 && status != WA_HTTP_NOT_MODIFIED;
}

/* The server could not answer now, which says nothing about the URL. */
static inline bool wa_http_is_failure(int64_t status)
{
    return status == 429 || status >= 500;
}

/* Appends "type/subtype" in lower case, or nothing if the head has none that is well formed. */
void wa_http_add_media_type(wa_buf *out, wa_str head);

/* The charset parameter of Content-Type, or empty. */
wa_str wa_http_charset(wa_str head);

/* Appends the content codings in the order they were applied, in lower case: "gzip, br". */
void wa_http_add_encoding(wa_buf *out, wa_str head);

/* Content-Length, or -1 if the head has none that counts. */
int64_t wa_http_length(wa_str head);

typedef struct wa_byte_range {
    int64_t first, last, total;
} wa_byte_range;

/* Reads Content-Range. False unless it gives all three numbers. */
bool wa_http_range(wa_byte_range *out, wa_str head);

/* A validator such as ETag, if it is safe to send back; otherwise its `data` is NULL. */
wa_str wa_http_validator(wa_str head, const char *name);

/* Where Location leads, normalised. WEBARC_END if to nothing that can be harvested. */
webarc_status wa_http_location(wa_url *out, wa_str head, const wa_url *base);

/* Appends the head as it is stored with a body that has lost its chunk framing: byte for byte, but
 * with Transfer-Encoding renamed, so that no reader looks for chunks. */
void wa_http_add_stored_head(wa_buf *out, wa_str head);

#endif
