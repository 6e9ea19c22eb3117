#include "catalog/identifier.h"

#include "base/utf8.h"
#include "catalog/address_key.h"
#include "format/percent.h"
#include "format/url_noise.h"

enum {
    ISSN_DIGITS = 8,
    OLD_ISBN_DIGITS = 10,
    ISBN_DIGITS = 13
};

const char *const wa_identifier_names[] = {"identifier", "URL", "ISSN", "ISBN", "DOI", NULL};

static const char wrong_check_digit[] = "has a wrong check digit";

void wa_identifier_free(wa_identifier *identifier)
{
    wa_buf_free(&identifier->key);
    wa_buf_free(&identifier->link);
}

/* Of labels that begin alike, the longer comes first. */
static const struct label {
    const char *text;
    wa_identifier_kind kind;
} labels[] = {
    {"urn:issn", WA_IDENTIFIER_ISSN}, {"issn-l", WA_IDENTIFIER_ISSN},
    {"issn", WA_IDENTIFIER_ISSN},     {"e-issn", WA_IDENTIFIER_ISSN},
    {"eissn", WA_IDENTIFIER_ISSN},    {"p-issn", WA_IDENTIFIER_ISSN},
    {"pissn", WA_IDENTIFIER_ISSN},    {"urn:isbn", WA_IDENTIFIER_ISBN},
    {"isbn-10", WA_IDENTIFIER_ISBN},  {"isbn-13", WA_IDENTIFIER_ISBN},
    {"isbn10:", WA_IDENTIFIER_ISBN},  {"isbn13:", WA_IDENTIFIER_ISBN},
    {"isbn", WA_IDENTIFIER_ISBN},     {"e-isbn", WA_IDENTIFIER_ISBN},
    {"eisbn", WA_IDENTIFIER_ISBN},    {"urn:doi", WA_IDENTIFIER_DOI},
    {"info:doi/", WA_IDENTIFIER_DOI}, {"doi:", WA_IDENTIFIER_DOI},
    {"doi ", WA_IDENTIFIER_DOI},
};

/* Where a URL's key is only another way to write a number. */
static const struct label resolvers[] = {
    {"doi.org/", WA_IDENTIFIER_DOI},
    {"dx.doi.org/", WA_IDENTIFIER_DOI},
    {"portal.issn.org/resource/issn/", WA_IDENTIFIER_ISSN},
};

static wa_identifier_kind take_label(wa_str *text, const struct label *table, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        wa_str label = wa_str_of(table[i].text);
        if (wa_str_starts_nocase(*text, label)) {
            *text = wa_str_from(*text, label.len);
            return table[i].kind;
        }
    }
    return WA_IDENTIFIER_OTHER;
}

/* Passes what stands between a label and its number: " (online): ". */
static wa_str after_label(wa_str text)
{
    text = wa_str_trim(text);
    if (wa_str_starts(text, WA_STR("(")))
        text = wa_str_trim(wa_str_from(text, wa_str_find(text, ')') + 1));
    return wa_str_trim(wa_str_from(text, wa_str_starts(text, WA_STR(":"))));
}

typedef struct number {
    char digits[ISBN_DIGITS + 2];
    size_t count;
    size_t first_dash; /* how many digits precede it; 0 if there is none */
    bool stands_alone; /* nothing follows it but a remark in brackets */
} number;

static bool is_dash(uint32_t c)
{
    return c == '-' || (c >= 0x2010 && c <= 0x2015) || c == 0x2212;
}

/* The check digit 10, which Russian journals often type as the Cyrillic letter. */
static bool is_ten(uint32_t c)
{
    return c == 'X' || c == 'x' || c == 0x425 || c == 0x445;
}

static number read_number(wa_str text)
{
    number n = {0};
    while (text.len > 0 && n.count <= ISBN_DIGITS && !strchr(n.digits, 'X')) {
        wa_str rest = text;
        uint32_t c = wa_utf8_next(&rest);
        if (is_ten(c) || wa_is_digit((int)c))
            n.digits[n.count++] = (char)(is_ten(c) ? 'X' : c);
        else if (is_dash(c) && !n.first_dash)
            n.first_dash = n.count;
        else if (!is_dash(c) && c != ' ' && c != 0xA0)
            break;
        text = rest;
    }
    text = wa_str_trim(text);
    n.stands_alone = text.len == 0 || text.data[0] == '(' || wa_str_is(text, ".");
    return n;
}

/* As an ISSN and a ten-digit ISBN do. */
static bool sums_to_elevens(const number *n)
{
    size_t sum = 0;
    for (size_t i = 0; i < n->count; i++)
        sum += (n->count - i) * (size_t)(n->digits[i] == 'X' ? 10 : n->digits[i] - '0');
    return sum % 11 == 0;
}

static char isbn_check_digit(const char *digits)
{
    int sum = 0;
    for (int i = 0; i < ISBN_DIGITS - 1; i++)
        sum += (digits[i] - '0') * (i % 2 ? 3 : 1);
    return (char)('0' + (10 - sum % 10) % 10);
}

static void read_issn(wa_identifier *out, const number *n)
{
    if (n->count != ISSN_DIGITS) {
        out->fault = "does not have 8 digits";
        return;
    }
    wa_buf_printf(&out->key, "%.4s-%s", n->digits, n->digits + 4);
    out->fault = sums_to_elevens(n) ? NULL : wrong_check_digit;
}

static void read_isbn(wa_identifier *out, const number *n)
{
    if (n->count == ISBN_DIGITS) {
        wa_buf_add_text(&out->key, n->digits);
        bool is_right = n->digits[ISBN_DIGITS - 1] == isbn_check_digit(n->digits);
        out->fault = is_right ? NULL : wrong_check_digit;
    } else if (n->count != OLD_ISBN_DIGITS) {
        out->fault = "has neither 10 digits nor 13";
    } else if (!sums_to_elevens(n)) {
        wa_buf_add_text(&out->key, n->digits);
        out->fault = wrong_check_digit;
    } else {
        char longer[ISBN_DIGITS + 1] = "978";
        memcpy(longer + 3, n->digits, OLD_ISBN_DIGITS - 1);
        longer[ISBN_DIGITS - 1] = isbn_check_digit(longer);
        wa_buf_add_text(&out->key, longer);
    }
}

/* "10.", the registrant's code, "/" and anything. */
static bool is_doi(wa_str text)
{
    size_t slash = wa_str_find(text, '/');
    for (size_t i = 0; i < slash; i++)
        if (!wa_is_digit(text.data[i]) && text.data[i] != '.')
            return false;
    return wa_str_starts(text, WA_STR("10.")) && slash > strlen("10.") && slash + 1 < text.len;
}

static void read_doi(wa_identifier *out, wa_str text)
{
    WA_BUF(decoded);
    WA_BUF(line);
    wa_percent_decode(&decoded, text);
    wa_utf8_add_line(&line, wa_buf_str(&decoded), 3 * decoded.len);
    text = wa_buf_str(&line);
    while (text.len > 0 && strchr("./", text.data[text.len - 1]))
        text.len--;
    if (is_doi(text))
        wa_buf_add_lower(&out->key, text);
    else
        out->fault = "does not have the form 10.1000/name";
    out->key.failed |= decoded.failed || line.failed;
}

/* Bare digits are a standard number only if they are laid out as one, or add up as one. */
static wa_identifier_kind guess_kind(wa_str text, const number *n)
{
    if (is_doi(text))
        return WA_IDENTIFIER_DOI;
    if (!n->stands_alone)
        return WA_IDENTIFIER_OTHER;
    if (n->count == ISSN_DIGITS && (n->first_dash == 4 || sums_to_elevens(n)))
        return WA_IDENTIFIER_ISSN;
    if (n->count == OLD_ISBN_DIGITS && (n->first_dash == 1 || sums_to_elevens(n)))
        return WA_IDENTIFIER_ISBN;
    bool is_bookland = strncmp(n->digits, "978", 3) == 0 || strncmp(n->digits, "979", 3) == 0;
    return n->count == ISBN_DIGITS && is_bookland ? WA_IDENTIFIER_ISBN : WA_IDENTIFIER_OTHER;
}

static void read_standard_number(wa_identifier *out, wa_str text, wa_identifier_kind kind)
{
    number n = read_number(text);
    out->kind = kind == WA_IDENTIFIER_OTHER ? guess_kind(text, &n) : kind;
    if (out->kind == WA_IDENTIFIER_ISSN)
        read_issn(out, &n);
    else if (out->kind == WA_IDENTIFIER_ISBN)
        read_isbn(out, &n);
    else if (out->kind == WA_IDENTIFIER_DOI)
        read_doi(out, text);
}

/* A link may become a seed, in which braces would make a template. */
static void add_link(wa_buf *out, const wa_url *url)
{
    for (const char *c = url->href.data; *c; c++)
        (*c == '{' || *c == '}' ? wa_percent_add_escape : wa_buf_add_char)(out, *c);
}

static webarc_status read_url(wa_identifier *out, wa_str text)
{
    WA_URL(url);
    WA_BUF(key);
    webarc_status status = wa_url_parse_typed(&url, text);
    out->kind = WA_IDENTIFIER_URL;
    if (status != WEBARC_OK) {
        out->fault = "is not a valid address";
        return status == WEBARC_ERR_MEMORY ? status : WEBARC_OK;
    }
    wa_url_normalize(&url);
    add_link(&out->link, &url);
    WA_TRY(wa_url_drop_noise(&url, NULL));
    wa_address_key_add(&key, &url, text);
    wa_str rest = wa_buf_str(&key);
    wa_identifier_kind kind = take_label(&rest, resolvers, WA_COUNT(resolvers));
    if (kind == WA_IDENTIFIER_OTHER)
        wa_buf_add(&out->key, rest);
    else
        read_standard_number(out, rest, kind);
    return wa_buf_status(&key);
}

/* "example.org/journal" is one, but "report.pdf" and "vol.3" are not. */
static bool is_bare_address(wa_str text)
{
    static const char *const extensions[] = {".pdf", ".doc", ".docx", ".rtf",  ".txt",
                                             ".xml", ".htm", ".html", ".djvu", ".jpg"};
    wa_str host = wa_str_first(text, wa_str_find(text, '/')), ending = host;
    if (wa_str_find(text, ' ') < text.len || wa_str_find(host, '@') < host.len ||
        wa_str_find(host, ':') < host.len || wa_str_find(host, '.') == host.len)
        return false;
    for (size_t i = 0; i < WA_COUNT(extensions); i++)
        if (wa_str_ends(host, wa_str_of(extensions[i])))
            return false;
    while (wa_str_find(ending, '.') < ending.len)
        wa_str_cut(&ending, '.');
    for (size_t i = 0; i < ending.len; i++)
        if (!wa_is_alpha(ending.data[i]) && (unsigned char)ending.data[i] < 0x80)
            return false;
    return ending.len >= 2;
}

static bool is_address(wa_str text)
{
    wa_str scheme = wa_url_scheme_name(wa_str_from(text, wa_str_starts(text, WA_STR("<"))));
    return wa_str_is_nocase(scheme, "http") || wa_str_is_nocase(scheme, "https") ||
           wa_str_is_nocase(scheme, "ftp") || is_bare_address(text);
}

static wa_identifier_kind kind_named(const char *scheme)
{
    for (wa_identifier_kind kind = WA_IDENTIFIER_ISSN; wa_identifier_names[kind]; kind++)
        if (wa_str_is_nocase(wa_str_of(scheme), wa_identifier_names[kind]))
            return kind;
    return WA_IDENTIFIER_OTHER;
}

webarc_status wa_identifier_read(wa_identifier *out, const char *value, const char *scheme)
{
    wa_str text = wa_str_trim(wa_str_of(value));
    wa_identifier_kind kind = take_label(&text, labels, WA_COUNT(labels));
    if (kind == WA_IDENTIFIER_OTHER)
        kind = kind_named(scheme);
    else
        text = after_label(text);
    wa_buf_clear(&out->key);
    wa_buf_clear(&out->link);
    out->fault = NULL;
    if (is_address(text))
        WA_TRY(read_url(out, text));
    else
        read_standard_number(out, text, kind);
    WA_TRY(wa_buf_status(&out->link));
    return wa_buf_status(&out->key);
}
