#include "format/surt.h"

#include "format/idna.h"
#include "format/ip_address.h"
#include "format/percent.h"
#include "format/surt_session.h"
#include "format/url.h"

static bool is_printable(char c)
{
    return c > ' ' && c <= '~';
}

static void add_printable(wa_buf *out, wa_str text)
{
    for (size_t i = 0; i < text.len; i++) {
        if (is_printable(text.data[i]))
            wa_buf_add_char(out, text.data[i]);
        else
            wa_percent_add_escape(out, text.data[i]);
    }
}

/* Decodes until no escape is left, in one pass: "%2541" gives "A". */
static void unescape(wa_buf *out, wa_str text)
{
    for (size_t i = 0; i < text.len; i++) {
        wa_buf_add_char(out, text.data[i]);
        while (out->len >= 3) {
            int byte = wa_percent_escaped_byte(wa_str_from(wa_buf_str(out), out->len - 3));
            if (byte < 0)
                break;
            wa_buf_set_len(out, out->len - 3);
            wa_buf_add_char(out, (char)byte);
        }
    }
}

/* In lower case, and with the fewest escapes. */
static webarc_status add_canonical(wa_buf *out, wa_str text)
{
    WA_BUF(bytes);
    unescape(&bytes, text);
    for (size_t i = 0; i < bytes.len; i++) {
        char c = bytes.data[i];
        if (is_printable(c) && c != '#' && c != '%')
            wa_buf_add_char(out, wa_lower(c));
        else
            wa_buf_printf(out, "%%%02x", (unsigned char)c);
    }
    WA_TRY(wa_buf_status(&bytes));
    return wa_buf_status(out);
}

static wa_str cut_last(wa_str *rest, char separator)
{
    size_t at = rest->len;
    while (at > 0 && rest->data[at - 1] != separator)
        at--;
    wa_str last = wa_str_from(*rest, at);
    rest->len = at > 0 ? at - 1 : 0;
    return last;
}

static wa_str without_www(wa_str host)
{
    size_t at = strlen("www");
    while (at < host.len && wa_is_digit(host.data[at]))
        at++;
    bool has_it = wa_str_starts(host, WA_STR("www")) && at < host.len && host.data[at] == '.';
    return has_it ? wa_str_from(host, at + 1) : host;
}

static void add_reversed(wa_buf *out, wa_str host, bool keeps_empty_labels)
{
    const char *separator = "";
    for (host = without_www(host); host.len > 0;) {
        wa_str label = cut_last(&host, '.');
        if (label.len > 0 || keeps_empty_labels) {
            wa_buf_add_text(out, separator);
            wa_buf_add(out, label);
            separator = ",";
        }
    }
}

static int compare_bytes(const void *one, const void *other)
{
    const wa_str *a = one, *b = other;
    size_t shared = WA_MIN(a->len, b->len);
    int order = shared > 0 ? memcmp(a->data, b->data, shared) : 0;
    return order != 0 ? order : (a->len > b->len) - (a->len < b->len);
}

static int compare_names_first(const void *one, const void *other)
{
    wa_str a = *(const wa_str *)one, b = *(const wa_str *)other;
    a = wa_str_cut(&a, '=');
    b = wa_str_cut(&b, '=');
    int order = compare_bytes(&a, &b);
    return order != 0 ? order : compare_bytes(one, other);
}

static webarc_status add_sorted_query(wa_buf *out, wa_str query,
                                      int (*compare)(const void *, const void *))
{
    if (query.len == 0)
        return wa_buf_status(out);
    WA_ASSUME(query.data);
    size_t count = 1;
    for (size_t i = 0; i < query.len; i++)
        count += query.data[i] == '&';
    WA_AUTO(wa_free_p) wa_str *arguments = calloc(count, sizeof *arguments);
    if (!arguments)
        return wa_no_memory();
    for (size_t i = 0; i < count; i++)
        arguments[i] = wa_str_cut(&query, '&');
    qsort(arguments, count, sizeof *arguments, compare);
    for (size_t i = 0; i < count; i++)
        wa_buf_printf(out, "%c%.*s", i == 0 ? '?' : '&', WA_STR_ARG(arguments[i]));
    return wa_buf_status(out);
}

static webarc_status add_host(wa_buf *out, wa_str typed)
{
    WA_BUF(bytes);
    WA_BUF(ascii);
    WA_BUF(host);
    uint32_t address;
    unescape(&bytes, typed);
    WA_TRY(wa_buf_status(&bytes));
    webarc_status status = wa_idna_to_ascii(&ascii, wa_buf_str(&bytes));
    WA_TRY(status == WEBARC_ERR_MEMORY ? status : WEBARC_OK);
    wa_str name = wa_buf_str(status == WEBARC_OK ? &ascii : &bytes);
    if (wa_ipv4_is_meant(name) && wa_ipv4_parse(&address, name))
        wa_ipv4_add(&host, address);
    else
        WA_TRY(add_canonical(&host, name));
    add_reversed(out, wa_buf_str(&host), false);
    return wa_buf_status(&host);
}

static webarc_status add_authority(wa_buf *out, wa_str authority, wa_str scheme)
{
    wa_str rest = cut_last(&authority, '@');
    bool is_ipv6 = wa_str_starts(rest, WA_STR("["));
    rest = wa_str_from(rest, is_ipv6);
    WA_TRY(add_host(out, wa_str_cut(&rest, is_ipv6 ? ']' : ':')));
    int64_t port;
    int64_t usual = wa_str_is_nocase(scheme, "http")    ? 80
                    : wa_str_is_nocase(scheme, "https") ? 443
                                                        : 0;
    if (wa_str_to_int(&port, wa_str_from(rest, is_ipv6)) && port != usual && port != 0)
        wa_buf_printf(out, ":%lld", (long long)port);
    wa_buf_add_char(out, ')');
    return WEBARC_OK;
}

/* Without empty and dot segments, and so without a last slash unless it is the first. */
static void add_segments(wa_buf *out, wa_str path)
{
    while (path.len > 0) {
        wa_str segment = wa_str_cut(&path, '/'), kept = wa_buf_str(out);
        if (wa_str_is(segment, "..")) {
            cut_last(&kept, '/');
            wa_buf_set_len(out, kept.len);
        } else if (segment.len > 0 && !wa_str_is(segment, ".")) {
            wa_buf_add_char(out, '/');
            wa_buf_add(out, segment);
        }
    }
    if (out->len == 0)
        wa_buf_add_char(out, '/');
}

static webarc_status add_path(wa_buf *out, wa_str typed, bool has_host)
{
    WA_BUF(whole);
    WA_BUF(path);
    WA_TRY(add_canonical(&whole, typed));
    bool has_last_slash = whole.len > 1 && whole.data[whole.len - 1] == '/';
    if (has_host)
        add_segments(&path, wa_buf_str(&whole));
    else
        wa_buf_add(&path, wa_str_first(wa_buf_str(&whole), whole.len - has_last_slash));
    wa_surt_drop_path_session(&path);
    wa_buf_add(out, wa_buf_str(&path));
    return wa_buf_status(&path);
}

/* Takes the scheme and its ':' off `rest`. In "example.org:8080/" there is none. */
static wa_str take_scheme(wa_str *rest)
{
    wa_str scheme = wa_url_scheme_name(*rest), after = wa_str_from(*rest, scheme.len + 1);
    wa_str beyond = after;
    int64_t port;
    if (scheme.len == 0 || wa_str_to_int(&port, wa_str_cut(&beyond, '/')))
        return (wa_str){0};
    *rest = after;
    return scheme;
}

static webarc_status add_for_pywb(wa_buf *out, wa_str url)
{
    WA_BUF(query);
    wa_str arguments = wa_str_cut(&url, '#');
    wa_str rest = wa_str_cut(&arguments, '?');
    wa_str scheme = take_scheme(&rest);
    bool has_slashes = wa_str_starts(rest, WA_STR("//"));
    bool has_host = scheme.len == 0 || has_slashes;
    if (has_host) {
        rest = wa_str_from(rest, has_slashes ? 2 : 0);
        WA_TRY(add_authority(out, wa_str_cut(&rest, '/'), scheme.len ? scheme : WA_STR("http")));
    } else {
        wa_buf_add_lower(out, scheme);
        wa_buf_add_char(out, ':');
    }
    WA_TRY(add_path(out, rest, has_host));
    WA_TRY(add_canonical(&query, arguments));
    wa_surt_drop_query_session(&query);
    return add_sorted_query(out, wa_buf_str(&query), compare_names_first);
}

/* WEBARC_END unless it is an http or https URL. */
static webarc_status add_for_replayweb(wa_buf *out, wa_str text)
{
    WA_BUF(lower);
    WA_URL(url);
    wa_buf_add_lower(&lower, text);
    WA_TRY(wa_buf_status(&lower));
    webarc_status status = wa_url_parse(&url, wa_buf_str(&lower), NULL, NULL);
    if (status != WEBARC_OK || url.scheme == WA_SCHEME_FTP)
        return status == WEBARC_ERR_MEMORY ? status : WEBARC_END;
    wa_str host = wa_url_host(&url), path = wa_url_path(&url);
    add_reversed(out, host, true);
    wa_buf_add(out, wa_str_from(wa_url_authority(&url), host.len));
    wa_buf_printf(out, ")%.*s", WA_STR_ARG(path));
    return add_sorted_query(out, wa_str_from(wa_url_target(&url), path.len + 1), compare_bytes);
}

webarc_status wa_surt_add(wa_buf *out, wa_str url, wa_surt_dialect dialect)
{
    url = wa_str_trim(url);
    bool is_arc_header = wa_str_starts(url, WA_STR("filedesc:"));
    if (dialect == WA_SURT_PYWB && !is_arc_header)
        return add_for_pywb(out, url);
    webarc_status status = add_for_replayweb(out, url);
    if (status != WEBARC_END)
        return status;
    add_printable(out, url);
    return wa_buf_status(out);
}
