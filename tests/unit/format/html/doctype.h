/* The parts of a doctype. The tokenizer only finds its end, which is always the first '>'. */
#ifndef WA_FORMAT_HTML_DOCTYPE_H
#define WA_FORMAT_HTML_DOCTYPE_H

#include "format/html/token.h"

/* Spans of the token. `data` is NULL in one that is missing. */
typedef struct wa_html_doctype {
    wa_str name;
    wa_str public_id;
    wa_str system_id;
    bool force_quirks;
} wa_html_doctype;

wa_html_doctype wa_html_doctype_of(const wa_html_token *token);

#endif
