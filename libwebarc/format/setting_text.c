#include "format/setting_text.h"

#include "base/address.h"
#include "format/email.h"
#include "format/file_format.h"
#include "format/proposing_rule.h"
#include "format/remote_address.h"
#include "format/replacement.h"
#include "format/selector.h"
#include "format/time_window.h"
#include "format/timetable.h"
#include "format/words.h"

static webarc_status check_name(wa_buf *name)
{
    if (name->len > WA_LONGEST_NAME)
        return wa_fail(WEBARC_ERR_INVALID, "it is longer than %d bytes", WA_LONGEST_NAME);
    return WEBARC_OK;
}

static webarc_status check_site_name(wa_buf *name)
{
    WA_TRY(check_name(name));
    if (name->data[0] == '-' || strstr(name->data, "://"))
        return wa_fail(WEBARC_ERR_INVALID, "\"%s\" looks like a flag or a URL", name->data);
    return WEBARC_OK;
}

static webarc_status replace(wa_buf *value, wa_str text)
{
    wa_buf_clear(value);
    wa_buf_add(value, text);
    return wa_buf_status(value);
}

/* People write formats as they write the endings of files. */
static webarc_status clean_format(wa_buf *value)
{
    static const char *const others[][2] = {
        {"jpg", "jpeg"}, {"tif", "tiff"}, {"htm", "html"}, {"gz", "gzip"}};
    wa_str name = wa_str_from(wa_buf_str(value), strspn(value->data, "*."));
    for (size_t i = 0; i < WA_COUNT(others); i++)
        name = wa_str_is_nocase(name, others[i][0]) ? wa_str_of(others[i][1]) : name;
    WA_BUF(known);
    for (const char *const *format = wa_file_format_names; *format; format++) {
        if (wa_str_is_nocase(name, *format))
            return replace(value, wa_str_of(*format));
        wa_buf_printf(&known, "%s%s", known.len ? ", " : "", *format);
    }
    return wa_fail(WEBARC_ERR_INVALID, "\"%.40s\" is none of the formats %s", value->data,
                   wa_buf_text(&known));
}

/* The URL standard allows far more in a host than DNS does, and than reads back when it is typed.
 */
static bool is_plain_host(const wa_url *url)
{
    wa_str host = wa_url_host(url);
    for (size_t i = 0; i < host.len; i++)
        if (!wa_is_alpha(host.data[i]) && !wa_is_digit(host.data[i]) &&
            !strchr(".-_[:]", host.data[i]))
            return false;
    return host.data[0] != '.' && !wa_url_has_credentials(url);
}

static webarc_status clean_formats(wa_buf *value)
{
    WA_BUF(clean);
    WA_BUF(format);
    for (wa_str rest = wa_buf_str(value); rest.len > 0;) {
        WA_TRY(replace(&format, wa_str_trim(wa_str_cut(&rest, ','))));
        if (format.len == 0)
            continue;
        WA_TRY(clean_format(&format));
        wa_buf_printf(&clean, "%s%s", clean.len > 0 ? "," : "", format.data);
    }
    WA_TRY(wa_buf_status(&clean));
    return replace(value, clean.len > 0 ? wa_buf_str(&clean) : WA_STR("none"));
}

static webarc_status check_proposing_rule(wa_buf *text)
{
    WA_AUTO(wa_proposing_rule_free) wa_proposing_rule rule = {0};
    return wa_proposing_rule_compile(&rule, text->data);
}

static webarc_status add_host(wa_buf *out, wa_str typed)
{
    WA_URL(url);
    webarc_status status = wa_url_parse_typed(&url, typed);
    WA_TRY(status == WEBARC_ERR_UNSUPPORTED ? WEBARC_ERR_INVALID : status);
    if (wa_url_target(&url).len > 1)
        return wa_fail(WEBARC_ERR_INVALID, "\"%.*s\" is more than a host", WA_STR_ARG(typed));
    if (!is_plain_host(&url))
        return wa_fail(WEBARC_ERR_INVALID, "\"%.*s\" is no host", WA_STR_ARG(typed));
    wa_buf_add(out, wa_url_authority(&url));
    return wa_buf_status(out);
}

static webarc_status clean_alias(wa_buf *value)
{
    WA_BUF(clean);
    wa_str rest = wa_buf_str(value);
    WA_TRY(add_host(&clean, wa_str_cut(&rest, '=')));
    if (strchr(value->data, '=')) {
        wa_buf_add_char(&clean, '=');
        WA_TRY(add_host(&clean, rest));
    }
    return replace(value, wa_buf_str(&clean));
}

static webarc_status check_parameter(wa_buf *name)
{
    if (strpbrk(name->data, "=&?; "))
        return wa_fail(WEBARC_ERR_INVALID, "\"%s\" is more than a parameter's name", name->data);
    return WEBARC_OK;
}

webarc_status wa_setting_take_place(wa_url *place, wa_str *value)
{
    wa_str rest = *value;
    wa_str word = wa_words_next(&rest);
    wa_str scheme = wa_url_scheme_name(word);
    wa_buf_clear(&place->href);
    if (!wa_words_have(WA_STR("http https ftp"), scheme) ||
        !wa_str_starts(wa_str_from(word, scheme.len), WA_STR("://")))
        return WEBARC_OK;
    *value = wa_str_trim(rest);
    return wa_context(wa_url_parse(place, word, NULL, NULL), "its URL");
}

static webarc_status check_login(wa_buf *login)
{
    WA_URL(place);
    wa_str text = wa_buf_str(login);
    WA_TRY(wa_setting_take_place(&place, &text));
    if (wa_str_find(text, ':') == text.len)
        return wa_fail(WEBARC_ERR_INVALID,
                       "write USER:PASSWORD, after a URL and a space if it is for another host");
    return WEBARC_OK;
}

static webarc_status check_header(wa_buf *header)
{
    static const char own[] =
        "host range if-range if-none-match if-modified-since content-length transfer-encoding";
    WA_URL(place);
    wa_str value = wa_buf_str(header);
    WA_TRY(wa_setting_take_place(&place, &value));
    wa_str name = wa_str_cut(&value, ':');
    bool is_name = name.len > 0;
    for (size_t i = 0; i < name.len; i++)
        is_name &=
            wa_is_alpha(name.data[i]) || wa_is_digit(name.data[i]) || strchr("-_.", name.data[i]);
    if (!is_name || wa_str_trim(value).len == 0)
        return wa_fail(WEBARC_ERR_INVALID,
                       "write NAME: VALUE, after a URL and a space if it is for another host");
    if (wa_words_have(wa_str_of(own), name))
        return wa_fail(WEBARC_ERR_INVALID, "%.*s is the crawl's own to set", WA_STR_ARG(name));
    return WEBARC_OK;
}

static webarc_status check_proxy(wa_buf *proxy)
{
    const char *slashes = strstr(proxy->data, "://");
    wa_str scheme =
        slashes ? (wa_str){proxy->data, (size_t)(slashes - proxy->data)} : WA_STR("http");
    WA_BUF(as_http);
    WA_URL(url);
    wa_buf_printf(&as_http, "http://%s", slashes ? slashes + strlen("://") : proxy->data);
    WA_TRY(wa_buf_status(&as_http));
    webarc_status status = wa_url_parse(&url, wa_buf_str(&as_http), NULL, NULL);
    if (status == WEBARC_ERR_MEMORY)
        return status;
    if (status != WEBARC_OK || wa_url_target(&url).len > 1 ||
        wa_str_is(wa_buf_str(proxy), WA_SECRET_SHOWN) ||
        !wa_words_have(WA_STR("http https socks5 socks5h"), scheme))
        return wa_fail(
            WEBARC_ERR_INVALID,
            "write http://, https://, socks5:// or socks5h://, and then [USER:PASSWORD@]HOST:PORT");
    return WEBARC_OK;
}

/* It is shown to all staff. */
static webarc_status check_publishing_address(wa_buf *text)
{
    WA_REMOTE_ADDRESS(address);
    WA_TRY(wa_remote_address_parse(&address, text->data));
    if (address.password.len > 0)
        return wa_fail(WEBARC_ERR_INVALID,
                       "give the password as upload-login, which is kept secret");
    return WEBARC_OK;
}

static webarc_status check_upload_login(wa_buf *login)
{
    return strchr(login->data, ':') ? WEBARC_OK
                                    : wa_fail(WEBARC_ERR_INVALID, "write USER:PASSWORD");
}

static webarc_status check_fingerprint(wa_buf *key)
{
    static const size_t base64_digits = 43;
    if (!wa_str_starts(wa_buf_str(key), WA_STR("SHA256:")) ||
        key->len != strlen("SHA256:") + base64_digits)
        return wa_fail(WEBARC_ERR_INVALID, "write SHA256: and 43 digits, as ssh-keygen -l does");
    return WEBARC_OK;
}

static webarc_status clean_address(wa_buf *value)
{
    wa_address address;
    if (!wa_address_parse(&address, wa_buf_str(value)))
        return wa_fail(WEBARC_ERR_INVALID, "\"%.100s\" is not an IP address", value->data);
    return replace(value, wa_str_of(wa_address_format(&address).text));
}

static webarc_status check_schedule(wa_buf *schedule)
{
    return wa_timetable_check(schedule->data);
}

static webarc_status check_window(wa_buf *window)
{
    return wa_window_check(window->data);
}

static webarc_status check_time_zone(wa_buf *name)
{
    WA_ZONE(zone);
    return wa_zone_load(&zone, name->data);
}

static webarc_status check_cut(wa_buf *pattern)
{
    WA_AUTO(wa_substitution_free_p) wa_substitution *cut = NULL;
    WA_TRY(wa_substitution_new(&cut, pattern->data, ""));
    return wa_substitution_probe(cut);
}

static webarc_status check_replacement(wa_buf *rule)
{
    WA_AUTO(wa_substitution_free_p) wa_substitution *replacement = NULL;
    WA_TRY(wa_replacement_parse(&replacement, rule->data));
    return wa_substitution_probe(replacement);
}

static webarc_status check_selector(wa_buf *selector)
{
    WA_AUTO(wa_selectors_free) wa_selectors list = {0};
    return wa_selectors_add(&list, selector->data);
}

static webarc_status check_rule_set_name(wa_buf *name)
{
    if (strchr(name->data, ','))
        return wa_fail(WEBARC_ERR_INVALID, "a rule set's name cannot hold a comma");
    return check_site_name(name);
}

static webarc_status check_email(wa_buf *address)
{
    if (!wa_is_email(wa_buf_str(address)))
        return wa_fail(WEBARC_ERR_INVALID, "\"%.100s\" is no address such as archive@example.org",
                       address->data);
    return WEBARC_OK;
}

/* The syntax is the OAI identifier scheme's, where each label starts with a letter. */
static webarc_status check_repository_id(wa_buf *id)
{
    bool fits = strchr(id->data, '.') && wa_is_alpha(id->data[0]);
    for (const char *c = id->data; *c; c++)
        fits &= *c == '.' ? wa_is_alpha(c[1]) : wa_is_alpha(*c) || wa_is_digit(*c) || *c == '-';
    if (!fits)
        return wa_fail(WEBARC_ERR_INVALID,
                       "\"%.100s\" is no domain such as archive.example.org, in ASCII and with a "
                       "letter at the start of each part",
                       id->data);
    return check_name(id);
}

webarc_status wa_setting_text_clean(wa_buf *value, wa_setting setting)
{
    static webarc_status (*const cleaners[WA_SETTING_COUNT])(wa_buf *) = {
        [WA_SET_NAME] = check_site_name,
        [WA_SET_EXTERNAL_ID] = check_name,
        [WA_SET_COLLECTION] = check_name,
        [WA_SET_DOCUMENT_FORMATS] = clean_formats,
        [WA_SET_PROPOSE_ACCEPT] = check_proposing_rule,
        [WA_SET_PROPOSE_REJECT] = check_proposing_rule,
        [WA_SET_KEEP] = clean_format,
        [WA_SET_ALIASES] = clean_alias,
        [WA_SET_IGNORE_PARAMS] = check_parameter,
        [WA_SET_KEEP_PARAMS] = check_parameter,
        [WA_SET_LOGIN] = check_login,
        [WA_SET_HEADER] = check_header,
        [WA_SET_PROXY] = check_proxy,
        [WA_SET_PUBLISH_TO] = check_publishing_address,
        [WA_SET_UPLOAD_LOGIN] = check_upload_login,
        [WA_SET_UPLOAD_HOST_KEY] = check_fingerprint,
        [WA_SET_BIND] = clean_address,
        [WA_SET_SCHEDULE] = check_schedule,
        [WA_SET_LINK_CHECK] = check_schedule,
        [WA_SET_VERIFY] = check_schedule,
        [WA_SET_WINDOW] = check_window,
        [WA_SET_TIME_ZONE] = check_time_zone,
        [WA_SET_CUT] = check_cut,
        [WA_SET_REPLACE] = check_replacement,
        [WA_SET_CUT_ELEMENT] = check_selector,
        [WA_SET_KEEP_ELEMENT] = check_selector,
        [WA_SET_RULES] = check_rule_set_name,
        [WA_SET_REPOSITORY_ID] = check_repository_id,
        [WA_SET_ADMIN_EMAIL] = check_email,
    };
    return cleaners[setting] ? cleaners[setting](value) : WEBARC_OK;
}
