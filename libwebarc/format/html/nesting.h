/* The little of tree construction that tokenizing depends on: which elements hold raw text, and
 * whether a tag is within SVG or MathML, where none does. Scripting counts as off. */
#ifndef WA_FORMAT_HTML_NESTING_H
#define WA_FORMAT_HTML_NESTING_H

#include "format/html/token.h"

enum {
    WA_HTML_MAX_NESTING = 32
};

typedef struct wa_html_element {
    wa_str name;
    wa_html_mode mode; /* of its content */
    bool foreign;      /* its content is not HTML */
} wa_html_element;

/* The open elements that lead into foreign content or back out of it. Deeper ones are ignored. */
typedef struct wa_html_nesting {
    size_t depth;
    const wa_html_element *open[WA_HTML_MAX_NESTING];
} wa_html_nesting;

/* Whether a start tag with this key may change how its content is read, outside foreign content. */
bool wa_html_is_special(wa_html_key key);

/* Returns the element if its content is to be read in a mode of its own, and otherwise NULL. */
const wa_html_element *wa_html_nesting_start(wa_html_nesting *nesting, const wa_html_token *tag);

void wa_html_nesting_end(wa_html_nesting *nesting, wa_str name);

#endif
