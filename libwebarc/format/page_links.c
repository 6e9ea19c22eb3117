#include "format/page_links.h"

#include "format/css.h"
#include "format/css_escape.h"
#include "format/guess.h"
#include "format/html/link_attributes.h"
#include "format/words.h"

void wa_page_links_free(wa_page_links *links)
{
    wa_url_free(&links->own_base);
    wa_url_free(&links->link);
    wa_buf_free(&links->previous);
}

wa_page_links wa_page_links_within(const wa_page_links *outer, bool is_guessing)
{
    return (wa_page_links){.scan = outer->scan,
                           .base = outer->base,
                           .is_guessing = is_guessing || outer->is_guessing,
                           .depth = outer->depth + 1};
}

void wa_page_links_rebase(wa_page_links *links, const wa_url *base)
{
    if (base != links->base)
        links->previous_charset = NULL; /* the same text is now another link */
    links->base = base;
}

/* Pages are full of broken addresses, and none of them is the scan's failure. */
static webarc_status forgive_bad_url(webarc_status status)
{
    return status == WEBARC_ERR_INVALID || status == WEBARC_ERR_UNSUPPORTED ? WEBARC_OK : status;
}

static bool has_other_scheme(wa_str text)
{
    wa_str scheme = wa_url_scheme_name(text);
    return scheme.len > 0 && !wa_words_have(WA_STR("https http ftp"), scheme);
}

/* Under a base element, an anchor's "#top" leads to the base. An embed's never leaves the page. */
static bool stays_on_page(const wa_page_links *links, wa_str text, wa_link_kind kind)
{
    return text.len == 0 || (text.data[0] == '#' && (!links->base_is_set || kind == WA_LINK_EMBED));
}

static bool repeats_previous(wa_page_links *links, wa_str address, wa_link_kind kind,
                             const wa_charset *charset)
{
    if (kind == links->previous_kind && charset == links->previous_charset &&
        wa_str_equal(address, wa_buf_str(&links->previous)))
        return true;
    wa_buf_clear(&links->previous);
    wa_buf_add(&links->previous, address);
    links->previous_kind = kind;
    links->previous_charset = charset;
    return false;
}

static wa_link_kind as_guess(wa_link_kind kind)
{
    bool is_embed = kind == WA_LINK_EMBED || kind == WA_LINK_GUESSED_EMBED;
    return is_embed ? WA_LINK_GUESSED_EMBED : WA_LINK_GUESSED_NAVIGATION;
}

webarc_status wa_page_links_add(wa_page_links *links, wa_str text, wa_link_kind kind,
                                const wa_charset *charset)
{
    text = wa_str_trim(text);
    if (!links->scan->on_link || stays_on_page(links, text, kind) || has_other_scheme(text))
        return WEBARC_OK;
    if (links->is_guessing && wa_guess_is_placeholder(text))
        return WEBARC_OK;
    kind = links->is_guessing ? as_guess(kind) : kind;
    size_t fragment_at = wa_str_find(text, '#');
    if (repeats_previous(links, wa_str_first(text, fragment_at), kind, charset))
        return WEBARC_OK;
    WA_TRY(wa_buf_status(&links->previous));
    /* The '#' stays, or a space before it would be trimmed. */
    text = wa_str_first(text, fragment_at + 1);
    webarc_status status = wa_url_parse(&links->link, text, links->base, charset);
    if (status != WEBARC_OK)
        return forgive_bad_url(status);
    wa_url_normalize(&links->link);
    return links->scan->on_link(links->scan->context, &links->link, kind);
}

webarc_status wa_page_links_add_related(wa_page_links *links, wa_str text, wa_str relations)
{
    static const wa_link_kind kinds[WA_ROLE_COUNT] = {[WA_ROLE_NAVIGATION] = WA_LINK_NAVIGATION,
                                                      [WA_ROLE_EMBED] = WA_LINK_EMBED,
                                                      [WA_ROLE_SITEMAP] = WA_LINK_SITEMAP};
    wa_html_role role = wa_html_role_of_relations(relations);
    return role == WA_ROLE_NONE ? WEBARC_OK
                                : wa_page_links_add(links, text, kinds[role], wa_charset_utf8());
}

webarc_status wa_page_links_set_base(wa_page_links *links, wa_str text, const wa_charset *charset)
{
    if (links->base_is_set)
        return WEBARC_OK;
    links->base_is_set = true;
    webarc_status status = wa_url_parse(&links->own_base, text, links->base, charset);
    if (status == WEBARC_OK && links->own_base.href.len <= WA_PAGE_MAX_BASE)
        wa_page_links_rebase(links, &links->own_base);
    return forgive_bad_url(status);
}

webarc_status wa_page_links_add_css(wa_page_links *links, wa_reader *css,
                                    const wa_page_source *source)
{
    WA_BUF(text);
    WA_AUTO(wa_css_free) wa_css_scanner scanner;
    wa_css_init(&scanner, css);
    wa_css_link link;
    webarc_status status;
    while ((status = wa_css_next(&scanner, &link)) == WEBARC_OK) {
        const wa_charset *charset = source ? source->charset : wa_charset_utf8();
        WA_TRY(wa_css_decode(&text, link.raw, wa_page_source_read_as(charset)));
        /* CSS writes queries in UTF-8, whatever its own charset. */
        WA_TRY(wa_page_links_add(links, wa_buf_str(&text), WA_LINK_EMBED, wa_charset_utf8()));
    }
    return wa_end_is_ok(status);
}
