/* Addresses from people, who leave out the scheme and paste what stood around the address. */
#include "base/utf8.h"
#include "format/url.h"

enum {
    LONGEST_QUOTE = 300,
    HTTPS_PORT = 443
};

/* After ASCII's: the no-break space, its narrow form, the zero-width and the ideographic space, the
 * two marks of direction and the byte order mark. */
static const char *const blanks[] = {" ",      "\t",     "\n",     "\r",     "\f",     "\u00A0",
                                     "\u202F", "\u200B", "\u3000", "\u200E", "\u200F", "\uFEFF"};

static const char *const wrappers[][2] = {{"<", ">"}, {"(", ")"}, {"\"", "\""},
                                          {"'", "'"}, {"`", "`"}, {"“", "”"},
                                          {"‘", "’"}, {"„", "“"}, {"«", "»"}};

/* Removes `before` and `after` if `s` has both. */
static void strip(wa_str *s, const char *before, const char *after)
{
    wa_str inside = wa_str_from(*s, strlen(before));
    if (wa_str_starts(*s, wa_str_of(before)) && wa_str_ends(inside, wa_str_of(after)))
        *s = wa_str_first(inside, inside.len - strlen(after));
}

static wa_str unwrap(wa_str s)
{
    size_t len_before;
    do {
        len_before = s.len;
        for (size_t i = 0; i < WA_COUNT(blanks); i++) {
            strip(&s, blanks[i], "");
            strip(&s, "", blanks[i]);
        }
        for (size_t i = 0; i < WA_COUNT(wrappers); i++)
            strip(&s, wrappers[i][0], wrappers[i][1]);
    } while (s.len < len_before);
    return s;
}

static bool starts_with_port(wa_str s)
{
    size_t digits = 0;
    while (digits < s.len && wa_is_digit(s.data[digits]))
        digits++;
    return digits > 0 && (digits == s.len || strchr("/?#", s.data[digits]));
}

/* To the standard, "localhost:8080" and "example.org:80x" start with a scheme too. */
static bool has_scheme(wa_str address)
{
    wa_str name = wa_url_scheme_name(address);
    wa_str rest = wa_str_from(address, name.len + 1);
    if (name.len == 0 || starts_with_port(rest))
        return false;
    return wa_str_find(name, '.') == name.len || wa_str_starts(rest, WA_STR("//"));
}

static bool is_path(wa_str address)
{
    return strchr("/\\.~", address.data[0]) && !wa_str_starts(address, WA_STR("//"));
}

static bool lacks_colon(wa_str address)
{
    return wa_str_starts_nocase(address, WA_STR("http//")) ||
           wa_str_starts_nocase(address, WA_STR("https//")) ||
           wa_str_starts_nocase(address, WA_STR("ftp//"));
}

static webarc_status parse_after(wa_url *url, const char *prefix, wa_str address)
{
    WA_BUF(whole);
    wa_buf_add_text(&whole, prefix);
    wa_buf_add(&whole, address);
    WA_TRY(wa_buf_status(&whole));
    return wa_url_parse(url, wa_buf_str(&whole), NULL, NULL);
}

static webarc_status parse_address(wa_url *url, wa_str address)
{
    if (address.len == 0)
        return wa_fail(WEBARC_ERR_INVALID, "the address is empty");
    if (has_scheme(address))
        return wa_url_parse(url, address, NULL, NULL);
    if (is_path(address))
        return wa_fail(WEBARC_ERR_INVALID, "this is a path, and the host is missing");
    if (lacks_colon(address))
        return wa_fail(WEBARC_ERR_INVALID, "the ':' after the scheme is missing");
    WA_TRY(parse_after(url, "http://", address));
    return url->port == HTTPS_PORT ? parse_after(url, "https://", address) : WEBARC_OK;
}

webarc_status wa_url_parse_typed(wa_url *url, wa_str input)
{
    webarc_status status = parse_address(url, unwrap(input));
    if (status == WEBARC_OK)
        return WEBARC_OK;
    WA_BUF(quote);
    wa_utf8_add_line(&quote, input, LONGEST_QUOTE);
    return wa_context(status, "cannot use \"%s\" as a URL", wa_buf_text(&quote));
}

webarc_status wa_url_read_argument(wa_url *url, wa_str input)
{
    webarc_status status = wa_url_parse_typed(url, input);
    WA_TRY(status == WEBARC_ERR_UNSUPPORTED ? WEBARC_ERR_INVALID : status);
    wa_url_normalize(url);
    return WEBARC_OK;
}
