#include "format/page_html.h"

#include "format/html/decode.h"
#include "format/html/link_attributes.h"
#include "format/html/tokenizer.h"
#include "format/html/values.h"
#include "format/page_attribute.h"
#include "format/page_guess.h"
#include "format/robots.h"
#include "format/words.h"

typedef struct document document;

/* Uses the text of an element or a comment, which it may leave unread. */
typedef webarc_status text_handler(document *self, wa_reader *text);

/* The page itself, or markup within it. */
struct document {
    wa_page_scan *scan;           /* NULL in an inner document, which gives only links */
    const wa_page_source *source; /* NULL in an inner document, which is read as UTF-8 */
    const wa_charset *charset;    /* for queries */
    wa_html_tokenizer html;
    wa_page_links links;
    wa_buf scratch;
    text_handler *on_text; /* for the text after the last tag, or NULL */
    bool has_title;
    bool in_jump_menu;
    bool reports_text;
};

static void document_free(document *self)
{
    wa_html_free(&self->html);
    wa_page_links_free(&self->links);
    wa_buf_free(&self->scratch);
}

/* Brings `charset` up to date for the current token, and returns the one that its bytes are in. */
static const wa_charset *token_charset(document *self)
{
    if (!self->source)
        return wa_charset_utf8();
    const wa_html_token *token = &self->html.token;
    self->charset = wa_page_source_charset(self->source, token->offset + token->raw.len);
    return wa_page_source_read_as(self->charset);
}

static webarc_status read_attribute(document *self, const wa_html_attribute *attribute)
{
    wa_html_role role = wa_html_role_of(&self->html.token, attribute);
    if (role == WA_ROLE_NONE)
        return WEBARC_OK;
    wa_page_attribute found = {&self->links, &self->html.token, attribute->name,
                               .in_jump_menu = self->in_jump_menu};
    WA_TRY(
        wa_html_decode_value(&found.value, &self->scratch, attribute->value, token_charset(self)));
    found.charset = self->charset;
    return wa_page_attribute_read(&found, role);
}

static webarc_status add_value_as_line(wa_buf *line, document *self, wa_str raw)
{
    wa_str value;
    WA_TRY(wa_html_decode_value(&value, &self->scratch, raw, token_charset(self)));
    wa_utf8_add_line(line, value, WA_PAGE_MAX_META);
    return wa_buf_status(line);
}

static bool addresses_crawler(const wa_page_scan *scan, wa_str name)
{
    return wa_str_is_nocase(name, "robots") || wa_str_equal_nocase(name, scan->agent);
}

static webarc_status report_meta(wa_page_scan *scan, wa_str name, wa_str content)
{
    if (addresses_crawler(scan, name))
        scan->robots |= wa_robots_directives(content, scan->agent);
    return scan->on_meta ? scan->on_meta(scan->context, name, content) : WEBARC_OK;
}

static webarc_status read_meta(document *self, const wa_html_token *meta)
{
    static const char *const namers[] = {"name", "property", "http-equiv"};
    const wa_html_attribute *raw_content = wa_html_find(meta, WA_STR("content"));
    if (!raw_content)
        return WEBARC_OK;
    WA_BUF(name);
    WA_BUF(content);
    for (size_t i = 0; i < WA_COUNT(namers) && name.len == 0; i++)
        WA_TRY(add_value_as_line(&name, self, wa_html_raw_value(meta, wa_str_of(namers[i]))));
    if (name.len == 0 ||
        (!self->scan->on_meta && !addresses_crawler(self->scan, wa_buf_str(&name))))
        return WEBARC_OK;
    WA_TRY(add_value_as_line(&content, self, raw_content->value));
    return report_meta(self->scan, wa_buf_str(&name), wa_buf_str(&content));
}

static webarc_status on_title_text(document *self, wa_reader *text)
{
    WA_BUF(title);
    wa_str first_piece;
    WA_TRY(wa_read(text, &first_piece));
    wa_utf8_add_line(&title, first_piece, WA_PAGE_MAX_TITLE);
    WA_TRY(wa_buf_status(&title));
    self->has_title = title.len > 0;
    return self->has_title ? self->scan->on_title(self->scan->context, wa_buf_str(&title))
                           : WEBARC_OK;
}

static webarc_status on_style_text(document *self, wa_reader *css)
{
    return wa_page_links_add_css(&self->links, css, NULL);
}

static webarc_status on_script_text(document *self, wa_reader *code)
{
    token_charset(self);
    return wa_page_guess_inline(&self->links, code, self->charset);
}

static webarc_status on_fallback_text(document *self, wa_reader *markup)
{
    token_charset(self);
    return wa_page_read_inner_html(wa_page_links_within(&self->links, false), markup,
                                   self->charset);
}

/* NOLINTBEGIN(misc-no-recursion): WA_PAGE_MAX_INNER_DEPTH bounds markup within markup */

static webarc_status on_template_text(document *self, wa_reader *markup)
{
    token_charset(self);
    return wa_page_read_inner_html(wa_page_links_within(&self->links, true), markup, self->charset);
}

static bool holds_template(const wa_html_token *script)
{
    wa_str type = wa_html_raw_value(script, WA_STR("type"));
    return wa_has_text(type, WA_STR("template")) || wa_str_ends(type, WA_STR("html")) ||
           wa_str_ends(type, WA_STR("tmpl"));
}

static text_handler *text_handler_for(const document *self, const wa_html_token *tag)
{
    if (wa_html_tag_is(tag, WA_STR("style")))
        return on_style_text;
    if (wa_html_tag_is(tag, WA_STR("script")))
        return holds_template(tag) ? on_template_text : on_script_text;
    if (wa_html_tag_is(tag, WA_STR("noframes")) || wa_html_tag_is(tag, WA_STR("noembed")))
        return on_fallback_text;
    if (!wa_html_tag_is(tag, WA_STR("title")) || tag->foreign)
        return NULL;
    return self->scan && !self->has_title && self->scan->on_title ? on_title_text : NULL;
}

static bool is_jump_menu(const wa_html_token *select)
{
    wa_str handler = wa_html_raw_value(select, WA_STR("onchange"));
    return wa_has_text(handler, WA_STR("location")) || wa_has_text(handler, WA_STR("open(")) ||
           wa_has_text(handler, WA_STR("jump"));
}

static webarc_status read_start_tag(document *self, const wa_html_token *tag)
{
    for (size_t i = 0; i < tag->attribute_count; i++)
        WA_TRY(read_attribute(self, &tag->attributes[i]));
    if (wa_html_tag_is(tag, WA_STR("select")))
        self->in_jump_menu = is_jump_menu(tag);
    self->on_text = tag->self_closing ? NULL : text_handler_for(self, tag);
    /* In XHTML, <script/> is empty. Reading on as HTML does would lose the rest of such a page. */
    if (tag->self_closing)
        wa_html_set_mode(&self->html, WA_HTML_DATA, WA_STR(""));
    bool is_meta = self->scan && wa_html_tag_is(tag, WA_STR("meta"));
    return is_meta ? read_meta(self, tag) : WEBARC_OK;
}

/* Gives the current text token in UTF-8, and then its further pieces. */
typedef struct {
    wa_reader reader;
    document *document;
    bool started;
} text_reader;

static webarc_status pull_text(wa_reader *reader, wa_str *chunk)
{
    text_reader *self = WA_CONTAINER(reader, text_reader, reader);
    document *from = self->document;
    if (self->started)
        WA_TRY(wa_html_next_piece(&from->html));
    self->started = true;
    WA_TRY(wa_html_decode_content(chunk, &from->scratch, &from->html.token, token_charset(from)));
    return chunk->len > 0 ? WEBARC_OK : WEBARC_END;
}

static webarc_status on_instruction(document *self, wa_reader *content)
{
    (void)content;
    wa_str url = wa_html_xml_style_sheet(self->html.token.raw);
    WA_TRY(wa_html_decode_value(&url, &self->scratch, url, token_charset(self)));
    return wa_page_links_add(&self->links, url, WA_LINK_EMBED, self->charset);
}

/* Internet Explorer read the markup in <!--[if IE]>...<![endif]-->. */
static text_handler *comment_handler_for(const wa_html_token *comment)
{
    if (wa_str_starts(comment->raw, WA_STR("<!--[if ")))
        return on_template_text;
    return wa_str_starts(comment->raw, WA_STR("<?")) ? on_instruction : NULL;
}

static void report_text(document *self, const wa_html_token *text)
{
    if (self->reports_text && text->mode == WA_HTML_DATA)
        self->reports_text = self->scan->on_text(self->scan->context, text->content);
}

static webarc_status read_token(document *self, const wa_html_token *token)
{
    if (token->type == WA_HTML_START_TAG)
        return read_start_tag(self, token);
    if (token->type == WA_HTML_END_TAG)
        self->on_text = NULL;
    text_handler *handler = token->type == WA_HTML_TEXT ? self->on_text : NULL;
    if (token->type == WA_HTML_COMMENT)
        handler = comment_handler_for(token);
    if (token->type == WA_HTML_TEXT && !handler)
        report_text(self, token);
    if (!handler || token->continued)
        return WEBARC_OK;
    text_reader text = {.reader.pull = pull_text, .document = self};
    return wa_end_is_ok(handler(self, &text.reader));
}

static webarc_status next_token(document *self)
{
    if (!self->reports_text && !self->on_text && !self->in_jump_menu)
        wa_html_pass_plain(&self->html);
    return wa_html_next(&self->html);
}

static webarc_status read_document(document *self, wa_reader *markup)
{
    wa_html_init(&self->html, markup);
    webarc_status status;
    while ((status = next_token(self)) == WEBARC_OK)
        WA_TRY(read_token(self, &self->html.token));
    return wa_end_is_ok(status);
}

webarc_status wa_page_read_html(wa_page_scan *scan, wa_page_source *source)
{
    WA_AUTO(document_free) document page = {.scan = scan, .source = source};
    page.reports_text = scan->on_text != NULL;
    page.links = (wa_page_links){.scan = scan, .base = scan->url};
    return read_document(&page, &source->reader);
}

webarc_status wa_page_read_inner_html(wa_page_links links, wa_reader *markup,
                                      const wa_charset *charset)
{
    if (links.depth > WA_PAGE_MAX_INNER_DEPTH)
        return WEBARC_OK;
    WA_AUTO(document_free) document inner = {.charset = charset, .links = links};
    return read_document(&inner, markup);
}

/* NOLINTEND(misc-no-recursion) */
