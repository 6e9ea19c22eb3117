#include "web/template/markup.h"

#include "web/support/try.h"

static bool has_controls(const char *text)
{
    while ((unsigned char)*text >= ' ')
        text++;
    return *text;
}

/* Browsers take a backslash for a slash, and skip tabs and line breaks. */
bool web_is_local_path(const char *address)
{
    return text_starts(address, "/") && address[1] != '/' && address[1] != '\\' &&
           !has_controls(address);
}

bool web_is_web_url(const char *address)
{
    static const char *const schemes[] = {"http://", "https://", "ftp://"};
    for (size_t i = 0; address && i < COUNT(schemes); i++)
        if (strncasecmp(address, schemes[i], strlen(schemes[i])) == 0)
            return true;
    return false;
}

static bool opens_address(const web_text *out)
{
    static const char *const ends[] = {"href=", "src=", "action=", "-url="};
    for (size_t i = 0; i < COUNT(ends); i++)
        if (out->length >= strlen(ends[i]) &&
            text_equals(out->data + out->length - strlen(ends[i]), ends[i]))
            return true;
    return false;
}

/* Where `mark`, one that ends the present place, leads. */
static web_place place_after(const web_markup *markup, char mark)
{
    if (markup->place != WEB_IN_TAG)
        return WEB_IN_TAG;
    if (mark == '>')
        return WEB_IN_TEXT;
    return opens_address(markup->out) ? WEB_AT_ADDRESS : WEB_IN_ATTRIBUTE;
}

static void add_escaped(web_text *out, const char *text)
{
    for (;; text++) {
        size_t run = strcspn(text, "&<>\"'");
        web_text_add(out, text, run);
        if (!*(text += run))
            return;
        web_text_put(out, *text == '&'   ? "&amp;"
                          : *text == '<' ? "&lt;"
                          : *text == '>' ? "&gt;"
                          : *text == '"' ? "&quot;"
                                         : "&#39;");
    }
}

static void begin_address(web_markup *markup, const char *start)
{
    if (start[0] == '/')
        add_escaped(markup->out, markup->prefix);
    markup->place = WEB_IN_ADDRESS;
}

static bool ends_place(web_place place, char byte)
{
    return place == WEB_IN_TEXT ? byte == '<' : byte == '"' || (place == WEB_IN_TAG && byte == '>');
}

void web_markup_literal(web_markup *markup, const char *text, size_t length)
{
    for (const char *end = text + length; text < end;) {
        if (markup->place == WEB_AT_ADDRESS)
            begin_address(markup, text);
        const char *mark = text;
        while (mark < end && !ends_place(markup->place, *mark))
            mark++;
        web_text_add(markup->out, text, (size_t)(mark - text));
        if (mark == end)
            return;
        markup->place = place_after(markup, *mark);
        web_text_add(markup->out, mark, 1);
        text = mark + 1;
    }
}

bool web_markup_value(web_markup *markup, const char *text)
{
    if (markup->place == WEB_IN_TAG)
        return false;
    if (markup->place == WEB_IN_ADDRESS) {
        web_text_encode(markup->out, text);
        return true;
    }
    if (markup->place == WEB_AT_ADDRESS) {
        if (!web_is_local_path(text) && !web_is_web_url(text) && text[0] != '#' &&
            !text_starts(text, "mailto:"))
            text = "#";
        begin_address(markup, text);
    }
    add_escaped(markup->out, text);
    return true;
}
