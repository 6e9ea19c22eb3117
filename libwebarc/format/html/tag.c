#include "format/html/tag.h"

#include <limits.h>

enum {
    SPACE = 1 << 0,
    SLASH = 1 << 1,
    CLOSE = 1 << 2,
    EQUALS = 1 << 3
};

static const uint8_t classes[UCHAR_MAX + 1] = {
    [' '] = SPACE,  ['\t'] = SPACE, ['\n'] = SPACE, ['\f'] = SPACE,
    ['\r'] = SPACE, ['/'] = SLASH,  ['>'] = CLOSE,  ['='] = EQUALS,
};

typedef struct {
    const char *at, *end;
    wa_tag_state state;
} cursor;

/* These two return false if the bytes run out. */
static inline bool skip_while(cursor *c, unsigned wanted)
{
    while (c->at < c->end && classes[(unsigned char)*c->at] & wanted)
        c->at++;
    return c->at < c->end;
}

static inline bool skip_until(cursor *c, unsigned wanted)
{
    while (c->at < c->end && !(classes[(unsigned char)*c->at] & wanted))
        c->at++;
    return c->at < c->end;
}

static inline wa_str since(const char *start, const cursor *c)
{
    return (wa_str){start, (size_t)(c->at - start)};
}

/* Each step below does nothing unless the cursor is in its state, and leaves the cursor in that
 * state if the bytes run out. A piece can therefore start at any of them. */

static inline void scan_attribute_name(cursor *c, wa_html_attribute *attribute)
{
    const char *start = c->at;
    if (c->state == WA_TAG_BEFORE_ATTRIBUTE) {
        c->at++; /* even '=' starts a name */
        c->state = WA_TAG_ATTRIBUTE_NAME;
    }
    if (c->state == WA_TAG_ATTRIBUTE_NAME && skip_until(c, SPACE | SLASH | CLOSE | EQUALS))
        c->state = WA_TAG_AFTER_ATTRIBUTE_NAME;
    *attribute = (wa_html_attribute){.name = since(start, c)};
}

static inline void scan_to_value(cursor *c)
{
    if (c->state == WA_TAG_AFTER_ATTRIBUTE_NAME && skip_while(c, SPACE)) {
        c->state = *c->at == '=' ? WA_TAG_BEFORE_VALUE : WA_TAG_BEFORE_ATTRIBUTE;
        c->at += *c->at == '=';
    }
    if (c->state == WA_TAG_BEFORE_VALUE && skip_while(c, SPACE)) {
        c->state = *c->at == '"'    ? WA_TAG_DOUBLE_QUOTED_VALUE
                   : *c->at == '\'' ? WA_TAG_SINGLE_QUOTED_VALUE
                                    : WA_TAG_UNQUOTED_VALUE;
        c->at += c->state != WA_TAG_UNQUOTED_VALUE;
    }
}

static inline void scan_value(cursor *c, wa_html_attribute *attribute)
{
    const char *start = c->at;
    if (c->state == WA_TAG_DOUBLE_QUOTED_VALUE || c->state == WA_TAG_SINGLE_QUOTED_VALUE) {
        attribute->quote = c->state == WA_TAG_DOUBLE_QUOTED_VALUE ? '"' : '\'';
        c->at += wa_str_find((wa_str){start, (size_t)(c->end - start)}, attribute->quote);
        attribute->value = since(start, c);
        if (c->at < c->end) {
            c->at++;
            c->state = WA_TAG_BEFORE_ATTRIBUTE;
        }
    } else if (c->state == WA_TAG_UNQUOTED_VALUE && skip_until(c, SPACE | CLOSE)) {
        attribute->value = since(start, c);
        c->state = WA_TAG_BEFORE_ATTRIBUTE;
    }
}

static inline void scan_tag_name(cursor *c, wa_html_token *tag)
{
    bool opening = c->state == WA_TAG_OPEN;
    if (opening) {
        tag->type = c->at[1] == '/' ? WA_HTML_END_TAG : WA_HTML_START_TAG;
        c->at += tag->type == WA_HTML_END_TAG ? strlen("</") : strlen("<");
        c->state = WA_TAG_NAME;
    }
    const char *start = c->at;
    if (c->state == WA_TAG_NAME && skip_until(c, SPACE | SLASH | CLOSE))
        c->state = WA_TAG_BEFORE_ATTRIBUTE;
    if (!opening)
        return;
    tag->name = since(start, c);
    tag->key = wa_html_key_of(tag->name, (size_t)(c->end - start));
}

/* Passes what separates attributes. True if one follows and the token has room for it. */
static inline bool scan_to_attribute(cursor *c, wa_html_token *tag)
{
    const char *start = c->at;
    bool more = skip_while(c, SPACE | SLASH);
    bool after_slash = c->at > start && c->at[-1] == '/';
    if (!more) {
        c->at -= after_slash; /* it may belong to a "/>" */
        return false;
    }
    if (*c->at != '>')
        return tag->attribute_count < WA_HTML_MAX_ATTRIBUTES;
    tag->self_closing = after_slash;
    c->at++;
    c->state = WA_TAG_CLOSED;
    return false;
}

/* False if the bytes run out. The attribute is then left for the next piece, unless it has had
 * this one, which starts at `piece`, all to itself. */
static inline bool scan_attribute(cursor *c, wa_html_token *tag, const char *piece)
{
    cursor before = *c;
    wa_html_attribute *attribute = &tag->attributes[tag->attribute_count];
    scan_attribute_name(c, attribute);
    scan_to_value(c);
    scan_value(c, attribute);
    if (c->state == WA_TAG_BEFORE_ATTRIBUTE) {
        tag->attribute_count += before.state == WA_TAG_BEFORE_ATTRIBUTE;
        return true;
    }
    if (before.at > piece)
        *c = before;
    return false;
}

size_t wa_html_scan_tag(wa_html_token *tag, wa_tag_state *state, wa_str bytes)
{
    cursor c = {bytes.data, bytes.data + bytes.len, *state};
    scan_tag_name(&c, tag);
    bool more = c.state != WA_TAG_NAME;
    while (more) {
        more = (c.state != WA_TAG_BEFORE_ATTRIBUTE || scan_to_attribute(&c, tag)) &&
               scan_attribute(&c, tag, bytes.data);
    }
    *state = c.state;
    return since(bytes.data, &c).len;
}
