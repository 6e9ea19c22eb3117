/* The WHATWG URL Standard's parser, for the schemes that can be harvested: http, https and ftp. */
#ifndef WA_FORMAT_URL_H
#define WA_FORMAT_URL_H

#include "base/buf.h"

typedef struct wa_charset wa_charset;

enum {
    WA_LONGEST_HOST = 255 /* as DNS has it; the parser takes more */
};

typedef enum wa_scheme {
    WA_SCHEME_HTTP,
    WA_SCHEME_HTTPS,
    WA_SCHEME_FTP
} wa_scheme;

/* A URL as the standard serialises it, in ASCII, with the offsets of its parts. All zeroes is ready
 * for parsing, and parsing into it again reuses its memory. */
typedef struct wa_url {
    wa_buf href;
    wa_scheme scheme;
    int port;           /* -1 for the scheme's default */
    size_t host_at;     /* after "://" and any "user:password@" */
    size_t port_at;     /* the ':' before the port, or path_at */
    size_t path_at;     /* the path's first '/' */
    size_t query_at;    /* the '?', or fragment_at */
    size_t fragment_at; /* the '#', or href.len */
} wa_url;

#define WA_URL(name) WA_AUTO(wa_url_free) wa_url name = {0}

void wa_url_free(wa_url *url);

/* Parses UTF-8 `input` against `base`, and writes its query in `charset`. `base` may be NULL and
 * must not be `url`; a NULL charset is UTF-8. Gives WEBARC_ERR_UNSUPPORTED for any other scheme and
 * WEBARC_ERR_INVALID for what is no URL, with the bare cause as the message; `url` is then empty.
 */
webarc_status wa_url_parse(wa_url *url, wa_str input, const wa_url *base,
                           const wa_charset *charset);

/* What precedes the ':' if `input` starts with a scheme, whichever that is; otherwise nothing. */
wa_str wa_url_scheme_name(wa_str input);

/* Parses an address as a person types or pastes it: "example.org", "localhost:8080/a b",
 * "<HTTP://Example.org/#top>". Without a scheme it is http, or https on port 443. The message of a
 * failure quotes the input. */
webarc_status wa_url_parse_typed(wa_url *url, wa_str input);

/* Makes the URL what a crawl knows it by: no fragment, no user name or password, and percent
 * escapes in upper case. */
void wa_url_normalize(wa_url *url);

/* wa_url_parse_typed and then that, for an argument: any other scheme is WEBARC_ERR_INVALID too. */
webarc_status wa_url_read_argument(wa_url *url, wa_str input);

/* An IPv6 address comes in its brackets. */
static inline wa_str wa_url_host(const wa_url *url)
{
    return (wa_str){url->href.data + url->host_at, url->port_at - url->host_at};
}

/* The host, with the port unless that is the default. */
static inline wa_str wa_url_authority(const wa_url *url)
{
    return (wa_str){url->href.data + url->host_at, url->path_at - url->host_at};
}

/* The same for a host with and without "www.". */
static inline wa_str wa_url_bare_authority(const wa_url *url)
{
    wa_str authority = wa_url_authority(url);
    return wa_str_from(authority, wa_str_starts(authority, WA_STR("www.")) ? strlen("www.") : 0);
}

/* Everything before the path. */
static inline wa_str wa_url_origin(const wa_url *url)
{
    return (wa_str){url->href.data, url->path_at};
}

static inline wa_str wa_url_path(const wa_url *url)
{
    return (wa_str){url->href.data + url->path_at, url->query_at - url->path_at};
}

/* The path and query, as a request line has them. */
static inline wa_str wa_url_target(const wa_url *url)
{
    return (wa_str){url->href.data + url->path_at, url->fragment_at - url->path_at};
}

bool wa_url_has_credentials(const wa_url *url);

#endif
