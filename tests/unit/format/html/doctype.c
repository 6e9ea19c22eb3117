#include "doctype.h"

#include "format/words.h"

/* Takes a quoted identifier, and the space around it, off `rest`. False if there is no whole one.
 */
static bool take_identifier(wa_str *identifier, wa_str *rest)
{
    wa_str quoted = wa_skip_space(*rest);
    if (!wa_starts_with_quote(quoted))
        return false;
    *rest = wa_str_from(quoted, 1);
    *identifier = wa_str_cut(rest, quoted.data[0]);
    *rest = wa_skip_space(*rest);
    return identifier->len + 1 < quoted.len;
}

/* False if what follows the name forces quirks mode. */
static bool read_identifiers(wa_html_doctype *doctype, wa_str rest, bool closed)
{
    if (rest.len == 0)
        return closed;
    bool is_public = wa_str_starts_nocase(rest, WA_STR("public"));
    if (!is_public && !wa_str_starts_nocase(rest, WA_STR("system")))
        return false;
    rest = wa_str_from(rest, strlen("public"));
    if (is_public && !take_identifier(&doctype->public_id, &rest))
        return false;
    if (is_public && rest.len == 0)
        return closed;
    /* Anything after the last identifier is passed over, even to the end of the input. */
    return take_identifier(&doctype->system_id, &rest) && (closed || rest.len > 0);
}

wa_html_doctype wa_html_doctype_of(const wa_html_token *token)
{
    wa_str rest = token->content;
    wa_html_doctype doctype = {.name = wa_words_next(&rest)};
    if (doctype.name.len == 0)
        return (wa_html_doctype){.force_quirks = true};
    bool closed = wa_str_ends(token->raw, WA_STR(">"));
    doctype.force_quirks = !read_identifiers(&doctype, wa_skip_space(rest), closed);
    return doctype;
}
