#include "format/page_attribute.h"

#include "format/html/values.h"
#include "format/page_guess.h"
#include "format/page_html.h"
#include "format/percent.h"
#include "format/words.h"

enum {
    LONGEST_CODEBASE = 256 /* each file of an applet repeats it */
};

static webarc_status guess(const wa_page_attribute *self, wa_hint hint)
{
    return wa_page_guess(self->links, self->value, hint, self->charset);
}

static webarc_status read_script(const wa_page_attribute *self, wa_str code)
{
    wa_reader reader = wa_reader_of(code);
    return wa_page_guess_inline(self->links, &reader, self->charset);
}

static bool is_script_url(wa_str url)
{
    return wa_html_name_is(wa_str_first(wa_skip_space(url), strlen("javascript:")),
                           WA_STR("javascript:"));
}

static webarc_status read_script_url(const wa_page_attribute *self)
{
    WA_BUF(code);
    wa_percent_decode(&code, self->value);
    WA_TRY(wa_buf_status(&code));
    return read_script(self, wa_buf_str(&code));
}

static webarc_status add(const wa_page_attribute *self, wa_str url, wa_link_kind kind)
{
    return wa_page_links_add(self->links, url, kind, self->charset);
}

static webarc_status on_navigation(const wa_page_attribute *self)
{
    return is_script_url(self->value) ? read_script_url(self)
                                      : add(self, self->value, WA_LINK_NAVIGATION);
}

static webarc_status on_embed(const wa_page_attribute *self)
{
    return add(self, self->value, WA_LINK_EMBED);
}

static webarc_status on_sitemap(const wa_page_attribute *self)
{
    return add(self, self->value, WA_LINK_SITEMAP);
}

static webarc_status on_base(const wa_page_attribute *self)
{
    return wa_page_links_set_base(self->links, self->value, self->charset);
}

static webarc_status on_refresh(const wa_page_attribute *self)
{
    return add(self, wa_html_refresh_url(self->value), WA_LINK_REFRESH);
}

static webarc_status on_srcset(const wa_page_attribute *self)
{
    for (wa_str rest = self->value; rest.len > 0;)
        WA_TRY(add(self, wa_html_srcset_next(&rest), WA_LINK_EMBED));
    return WEBARC_OK;
}

/* A link is in url() or image-set(), whose names may have escapes. Most functions are colours. */
static bool may_have_link(wa_str style)
{
    if (wa_str_find(style, '\\') < style.len)
        return true;
    while (wa_str_find(style, '(') < style.len) {
        wa_str before = wa_str_cut(&style, '(');
        if (before.len > 0 && strchr("lLtT", before.data[before.len - 1]))
            return true;
    }
    return false;
}

static webarc_status on_css(const wa_page_attribute *self)
{
    wa_reader reader = wa_reader_of(self->value);
    return may_have_link(self->value) ? wa_page_links_add_css(self->links, &reader, NULL)
                                      : WEBARC_OK;
}

static webarc_status on_html(const wa_page_attribute *self)
{
    wa_reader reader = wa_reader_of(self->value);
    return wa_page_read_inner_html(wa_page_links_within(self->links, false), &reader,
                                   wa_charset_utf8());
}

static webarc_status on_script(const wa_page_attribute *self)
{
    return read_script(self, self->value);
}

static webarc_status on_data(const wa_page_attribute *self)
{
    wa_str value = wa_skip_space(self->value);
    bool is_json = wa_str_starts(value, WA_STR("{")) || wa_str_starts(value, WA_STR("["));
    return is_json ? on_script(self) : guess(self, wa_hint_of_name(self->name));
}

static webarc_status on_option(const wa_page_attribute *self)
{
    return guess(self, self->in_jump_menu ? WA_HINT_LINK_NAME : WA_HINT_NONE);
}

/* Most meta tags hold titles and keywords, where "Node.js" is no file. */
static webarc_status on_meta(const wa_page_attribute *self)
{
    static const char *const namers[] = {"property", "name", "itemprop"};
    wa_str name = {0};
    for (size_t i = 0; i < WA_COUNT(namers) && name.len == 0; i++)
        name = wa_html_raw_value(self->tag, wa_str_of(namers[i]));
    if (wa_words_have(WA_STR("og:image og:image:url og:image:secure_url twitter:image"), name))
        return guess(self, WA_HINT_EMBED);
    wa_hint hint = wa_words_have(WA_STR("og:video og:audio"), name) ? WA_HINT_EMBED_NAME
                                                                    : wa_hint_of_name(name);
    bool has_slash = wa_str_find(self->value, '/') < self->value.len;
    return hint != WA_HINT_NONE || has_slash ? guess(self, hint) : WEBARC_OK;
}

static webarc_status add_applet_file(const wa_page_attribute *self, wa_str name)
{
    wa_str folder = wa_html_raw_value(self->tag, WA_STR("codebase"));
    bool is_relative = !wa_str_starts(name, WA_STR("/")) && wa_url_scheme_name(name).len == 0;
    WA_BUF(url);
    if (is_relative && folder.len > 0 && folder.len <= LONGEST_CODEBASE) {
        wa_buf_add(&url, folder);
        wa_buf_add_text(&url, wa_str_ends(folder, WA_STR("/")) ? "" : "/");
    }
    wa_buf_add(&url, name);
    if (wa_html_name_is(self->name, WA_STR("code")) && !wa_str_ends(name, WA_STR(".class")))
        wa_buf_add_text(&url, ".class");
    WA_TRY(wa_buf_status(&url));
    return add(self, wa_buf_str(&url), WA_LINK_GUESSED_EMBED);
}

/* An applet separates them with commas, and an object with spaces. */
static webarc_status on_applet(const wa_page_attribute *self)
{
    for (wa_str rest = self->value; rest.len > 0;) {
        wa_str names = wa_str_cut(&rest, ',');
        for (wa_str name = wa_words_next(&names); name.len > 0; name = wa_words_next(&names))
            WA_TRY(add_applet_file(self, name));
    }
    return WEBARC_OK;
}

webarc_status wa_page_attribute_read(const wa_page_attribute *self, wa_html_role role)
{
    static webarc_status (*const handlers[WA_ROLE_COUNT])(const wa_page_attribute *) = {
        [WA_ROLE_NAVIGATION] = on_navigation,
        [WA_ROLE_EMBED] = on_embed,
        [WA_ROLE_SITEMAP] = on_sitemap,
        [WA_ROLE_BASE] = on_base,
        [WA_ROLE_REFRESH] = on_refresh,
        [WA_ROLE_SRCSET] = on_srcset,
        [WA_ROLE_CSS] = on_css,
        [WA_ROLE_HTML] = on_html,
        [WA_ROLE_SCRIPT] = on_script,
        [WA_ROLE_DATA] = on_data,
        [WA_ROLE_OPTION] = on_option,
        [WA_ROLE_META] = on_meta,
        [WA_ROLE_APPLET] = on_applet,
    };
    return handlers[role](self);
}
