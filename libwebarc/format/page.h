/* One pass over a page, style sheet, script, sitemap or feed, for all that a crawl wants from it.
 */
#ifndef WA_FORMAT_PAGE_H
#define WA_FORMAT_PAGE_H

#include "base/reader.h"
#include "format/url.h"

enum {
    WA_PAGE_MAX_TITLE = 1024,    /* bytes; a longer one is cut */
    WA_PAGE_MAX_META = 8 * 1024, /* likewise, of a name and of a content */
    WA_PAGE_MAX_BASE = 8 * 1024, /* a longer one, which every link would repeat, is ignored */
    WA_PAGE_MAX_INNER_DEPTH = 3, /* of markup within noframes, srcdoc, scripts and feeds */
    WA_PAGE_MAX_UNPACKED = 256 * 1024 * 1024 /* of a gzip sitemap; its protocol allows 50 MiB */
};

typedef enum wa_syntax {
    WA_SYNTAX_NONE, /* has no links that can be found */
    WA_SYNTAX_HTML,
    WA_SYNTAX_CSS,
    WA_SYNTAX_SCRIPT,      /* JavaScript and JSON */
    WA_SYNTAX_XML,         /* sitemaps and feeds */
    WA_SYNTAX_URL_LIST,    /* a sitemap in plain text */
    WA_SYNTAX_GZIP_SITEMAP /* a gzip file with either of the last two in it */
} wa_syntax;

typedef enum wa_link_kind {
    WA_LINK_NAVIGATION, /* a reader may go there */
    WA_LINK_REFRESH,    /* the page sends the reader there by itself */
    WA_LINK_EMBED,      /* a browser loads it to show the page */
    WA_LINK_SITEMAP,

    /* Text that looks like a URL, and may be none. */
    WA_LINK_GUESSED_NAVIGATION,
    WA_LINK_GUESSED_EMBED /* it looks like an image, script, style, font or media */
} wa_link_kind;

/* The callbacks' arguments are borrowed for the call. A failure from one ends the scan. */
typedef struct wa_page_scan {
    wa_syntax syntax;
    const wa_url *url;
    const wa_url *page_url;  /* that loaded this script, for its relative guesses; may be NULL */
    bool is_sitemap;         /* robots.txt or a WA_LINK_SITEMAP named this URL */
    wa_str declared_charset; /* the label from the Content-Type header, or empty */
    wa_str agent;            /* for robots meta tags */

    /* Gets each http, https or ftp link, resolved and normalised. Repeats are possible. May be
     * NULL. */
    webarc_status (*on_link)(void *context, const wa_url *link, wa_link_kind kind);

    /* May be NULL. Both get UTF-8 that has passed wa_utf8_add_line. A meta tag's name is its
     * `name`, `property` or `http-equiv`, as written. */
    webarc_status (*on_title)(void *context, wa_str title);
    webarc_status (*on_meta)(void *context, wa_str name, wa_str content);

    /* May be NULL. Gets each run of an HTML page's visible text, undecoded, until it gives false.
     */
    bool (*on_text)(void *context, wa_str text);
    void *context;

    /* Results, which hold for what was read even if the body then failed. */
    const char *charset; /* the Encoding Standard's name, static; NULL if the body is no text */
    unsigned robots;     /* WA_ROBOTS_NO* flags */
    bool unpacks_to_too_much; /* the rest of a gzip sitemap was not read */
} wa_page_scan;

/* Decides from the `first` bytes of the decoded body and from `media_type`, which is in lower case
 * without parameters, and may be empty or wrong. Of `scan` it uses `url` and `is_sitemap`. */
wa_syntax wa_page_syntax(const wa_page_scan *scan, wa_str media_type, wa_str first);

/* Reports the links in the Link and Refresh headers of an HTTP response, whatever the syntax. */
webarc_status wa_page_read_head(const wa_page_scan *scan, wa_str head);

/* Reads the decoded `body` to its end, in memory that does not grow with it. When reading fails,
 * the links before that point have been reported. */
webarc_status wa_page_read(wa_page_scan *scan, wa_reader *body);

#endif
