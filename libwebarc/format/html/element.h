/* What the HTML Standard says of elements by their names: how they nest, and how they are laid out.
 */
#ifndef WA_FORMAT_HTML_ELEMENT_H
#define WA_FORMAT_HTML_ELEMENT_H

#include "format/html/token.h"

enum {
    WA_ELEMENT_VOID = 1 << 0,     /* has no content and no end tag */
    WA_ELEMENT_LINE = 1 << 1,     /* starts and ends a line */
    WA_ELEMENT_APART = 1 << 2,    /* words do not run on into it, or out of it */
    WA_ELEMENT_UNSEEN = 1 << 3,   /* its content is not shown */
    WA_ELEMENT_CLOSES_P = 1 << 4, /* its start tag ends an open paragraph */
    WA_ELEMENT_BLOCK = 1 << 5,    /* the end tag of an inline element around it does not end it */
    WA_ELEMENT_SCOPE = 1 << 6,    /* only the tags of a table end what is open around it */
    WA_ELEMENT_OF_TABLE = 1 << 7,
    WA_ELEMENT_OF_HEAD = 1 << 8,
    WA_ELEMENT_HEADING = 1 << 9
};

/* Those that apply to an element, whose name may be in any case. An unknown one has none. */
unsigned wa_html_traits_of(wa_str name);
unsigned wa_html_traits_of_tag(const wa_html_token *tag);

#endif
