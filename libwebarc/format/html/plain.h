/* Most of a page is text, end tags, and start tags with no attribute but class and id. Whoever
 * wants only its links can pass over those in less time than they take to become tokens. */
#ifndef WA_FORMAT_HTML_PLAIN_H
#define WA_FORMAT_HTML_PLAIN_H

#include "base/str.h"

/* The length of such markup at the start of `bytes`, which are ordinary HTML content. No tag in it
 * changes how the rest is read. It knows only their usual spelling, so more of it may follow. */
size_t wa_html_plain_length(wa_str bytes);

#endif
