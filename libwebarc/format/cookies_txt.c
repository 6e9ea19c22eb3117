#include "format/cookies_txt.h"

#include "base/file.h"
#include "format/charset_sniff.h"
#include "format/words.h"

enum field {
    DOMAIN,
    SUBDOMAINS,
    PATH,
    SECURE,
    EXPIRES,
    NAME,
    VALUE,
    FIELDS
};

static void split(wa_str fields[FIELDS], wa_str line)
{
    bool has_tabs = wa_str_find(line, '\t') < line.len;
    for (int i = 0; i < VALUE; i++)
        fields[i] = has_tabs ? wa_str_trim(wa_str_cut(&line, '\t')) : wa_words_next(&line);
    fields[VALUE] = wa_str_trim(line);
}

static const char *flag(wa_str word)
{
    return wa_str_is_nocase(word, "true")    ? "TRUE"
           : wa_str_is_nocase(word, "false") ? "FALSE"
                                             : NULL;
}

/* Some add-ons write fractions of a second, and -1 or nothing for a cookie of the session. */
static bool read_expiry(wa_str *text)
{
    int64_t number;
    wa_str fraction = *text;
    *text = wa_str_cut(&fraction, '.');
    if (text->len == 0 || wa_str_is(*text, "-1"))
        *text = WA_STR("0");
    return wa_str_to_int(&number, *text) && (fraction.len == 0 || wa_str_to_int(&number, fraction));
}

/* libcurl would drop a cookie with a tab in its value without a word, and send other controls. */
static bool has_control(const wa_str fields[FIELDS])
{
    for (const wa_str *field = fields; field < fields + FIELDS; field++)
        for (size_t i = 0; i < field->len; i++)
            if ((unsigned char)field->data[i] < ' ')
                return true;
    return false;
}

static bool add_cookie(wa_buf *out, wa_str line)
{
    wa_str f[FIELDS];
    split(f, line);
    if (has_control(f) || f[DOMAIN].len == 0 || !flag(f[SUBDOMAINS]) || !flag(f[SECURE]) ||
        !read_expiry(&f[EXPIRES]) || f[NAME].len == 0)
        return false;
    /* wget writes the port after the host, where libcurl would never match it. */
    wa_str domain =
        wa_str_find(f[DOMAIN], ':') < f[DOMAIN].len && !wa_str_starts(f[DOMAIN], WA_STR(":"))
            ? wa_str_cut(&f[DOMAIN], ':')
            : f[DOMAIN];
    wa_buf_printf(out, "%.*s\t%s\t%.*s\t%s\t%.*s\t%.*s\t%.*s\n", WA_STR_ARG(domain),
                  flag(f[SUBDOMAINS]), WA_STR_ARG(f[PATH]), flag(f[SECURE]), WA_STR_ARG(f[EXPIRES]),
                  WA_STR_ARG(f[NAME]), WA_STR_ARG(f[VALUE]));
    return true;
}

static wa_str next_line(wa_str *rest)
{
    size_t end = 0;
    while (end < rest->len && rest->data[end] != '\n' && rest->data[end] != '\r')
        end++;
    wa_str line = wa_str_first(*rest, end);
    *rest = wa_str_from(*rest, end);
    *rest = wa_str_from(*rest, wa_str_starts(*rest, WA_STR("\r\n")) ? 2 : 1);
    return wa_str_trim(line);
}

static webarc_status parse_lines(wa_buf *out, wa_str text)
{
    const wa_str http_only = WA_STR("#HttpOnly_");
    for (int number = 1; text.len > 0; number++) {
        wa_str line = next_line(&text);
        if (wa_str_starts(line, http_only))
            line = wa_str_from(line, http_only.len);
        if (line.len > 0 && line.data[0] != '#' && !add_cookie(out, line))
            return wa_fail(
                WEBARC_ERR_INVALID,
                "line %d is not a cookie in the Netscape format, whose fields are domain, "
                "TRUE or FALSE, path, TRUE or FALSE, expiry, name and value",
                number);
    }
    return wa_buf_status(out);
}

webarc_status wa_cookies_parse(wa_buf *out, wa_str text)
{
    size_t mark_length;
    const wa_charset *charset = wa_charset_of_bom(&mark_length, text);
    if (!charset)
        return parse_lines(out, text);
    WA_BUF(decoded);
    WA_TRY(wa_charset_decode(&decoded, charset, wa_str_from(text, mark_length)));
    return parse_lines(out, wa_buf_str(&decoded));
}

webarc_status wa_cookies_read(wa_buf *out, const char *path)
{
    WA_BUF(text);
    WA_TRY(wa_path_read(&text, path, WA_COOKIES_MAX_SIZE + 1));
    if (text.len == 0)
        return wa_fail(WEBARC_ERR_INVALID, "%s is empty; export the cookies again", path);
    if (text.len > WA_COOKIES_MAX_SIZE)
        return wa_fail(WEBARC_ERR_INVALID, "%s is larger than 4 MiB", path);
    return wa_context(wa_cookies_parse(out, wa_buf_str(&text)), "%s", path);
}
