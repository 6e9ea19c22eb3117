#include "format/html/nesting.h"

#include "base/macros.h"

static const wa_html_element special_elements[] = {
    {WA_HTML_NAME("svg"), .foreign = true},         {WA_HTML_NAME("math"), .foreign = true},
    {WA_HTML_NAME("script"), WA_HTML_SCRIPT},       {WA_HTML_NAME("title"), WA_HTML_RCDATA},
    {WA_HTML_NAME("textarea"), WA_HTML_RCDATA},     {WA_HTML_NAME("style"), WA_HTML_RAWTEXT},
    {WA_HTML_NAME("xmp"), WA_HTML_RAWTEXT},         {WA_HTML_NAME("iframe"), WA_HTML_RAWTEXT},
    {WA_HTML_NAME("noembed"), WA_HTML_RAWTEXT},     {WA_HTML_NAME("noframes"), WA_HTML_RAWTEXT},
    {WA_HTML_NAME("plaintext"), WA_HTML_PLAINTEXT},
};

/* The elements of SVG and MathML that have HTML in them. */
static const wa_html_element integration_points[] = {
    {WA_HTML_NAME("foreignobject")},
    {WA_HTML_NAME("desc")},
    {WA_HTML_NAME("title")},
    {WA_HTML_NAME("mi")},
    {WA_HTML_NAME("mo")},
    {WA_HTML_NAME("mn")},
    {WA_HTML_NAME("ms")},
    {WA_HTML_NAME("mtext")},
};

/* The start tags that close foreign content which was left open. */
static const char breakouts[][sizeof "blockquote"] = {
    "b",      "big",  "blockquote", "body",  "br",   "center", "code",    "dd",   "div",
    "dl",     "dt",   "em",         "embed", "h1",   "h2",     "h3",      "h4",   "h5",
    "h6",     "head", "hr",         "i",     "img",  "li",     "listing", "menu", "meta",
    "nobr",   "ol",   "p",          "pre",   "ruby", "s",      "small",   "span", "strike",
    "strong", "sub",  "sup",        "table", "tt",   "u",      "ul",      "var"};

/* Every start tag is looked up. Unrolled, the loop compares its key with constants. */
static inline const wa_html_element *find(const wa_html_element *elements, size_t count,
                                          const wa_html_token *tag)
{
#pragma GCC unroll 16
    for (size_t i = 0; i < count; i++) {
        if (wa_html_tag_is(tag, elements[i].name))
            return &elements[i];
    }
    return NULL;
}

bool wa_html_is_special(wa_html_key key)
{
    bool is_special = false;
#pragma GCC unroll 16
    for (size_t i = 0; i < WA_COUNT(special_elements); i++)
        is_special |= key == wa_html_key_of_literal(special_elements[i].name);
    return is_special;
}

static bool breaks_out(const wa_html_token *tag)
{
    for (size_t i = 0; i < WA_COUNT(breakouts); i++)
        if (wa_eight_at(breakouts[i]) == tag->key)
            return wa_html_name_is(tag->name, wa_str_of(breakouts[i]));
    return false;
}

static bool in_foreign_content(const wa_html_nesting *nesting)
{
    return nesting->depth > 0 && nesting->open[nesting->depth - 1]->foreign;
}

static void leave_foreign_content(wa_html_nesting *nesting)
{
    while (in_foreign_content(nesting))
        nesting->depth--;
}

static void enter(wa_html_nesting *nesting, const wa_html_element *element,
                  const wa_html_token *tag)
{
    if (element && !tag->self_closing && nesting->depth < WA_HTML_MAX_NESTING)
        nesting->open[nesting->depth++] = element;
}

const wa_html_element *wa_html_nesting_start(wa_html_nesting *nesting, const wa_html_token *tag)
{
    const wa_html_element *element = find(special_elements, WA_COUNT(special_elements), tag);
    if (element && element->foreign)
        enter(nesting, element, tag);
    else if (!in_foreign_content(nesting))
        return element;
    else if (breaks_out(tag))
        leave_foreign_content(nesting);
    else
        enter(nesting, find(integration_points, WA_COUNT(integration_points), tag), tag);
    return NULL;
}

void wa_html_nesting_end(wa_html_nesting *nesting, wa_str name)
{
    if (wa_html_name_is(name, WA_STR("p")) || wa_html_name_is(name, WA_STR("br")))
        leave_foreign_content(nesting);
    for (size_t depth = nesting->depth; depth > 0; depth--) {
        if (wa_html_name_is(name, nesting->open[depth - 1]->name)) {
            nesting->depth = depth - 1;
            return;
        }
    }
}
