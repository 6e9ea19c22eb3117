/* The HTML Standard's tokenizer, for a stream in any charset that keeps ASCII.
 *
 * The tokens do not depend on how the stream is cut into chunks. Time is linear in its length, and
 * no more of it is held than WA_HTML_MAX_TOKEN and a chunk. */
#ifndef WA_FORMAT_HTML_TOKENIZER_H
#define WA_FORMAT_HTML_TOKENIZER_H

#include "format/html/boundary.h"
#include "format/html/nesting.h"
#include "format/html/tag.h"
#include "format/window.h"

enum {
    WA_HTML_MAX_KEPT_NAME = 64 /* of a tag, in the pieces after its first */
};

/* What the next piece goes on with. */
typedef enum wa_html_construct {
    WA_HTML_IN_NOTHING,
    WA_HTML_IN_TEXT,
    WA_HTML_IN_TAG,
    WA_HTML_IN_COMMENT,
    WA_HTML_IN_BOGUS_COMMENT,
    WA_HTML_IN_DOCTYPE
} wa_html_construct;

typedef struct wa_html_tokenizer {
    wa_html_token token; /* the current one; all other members are private */

    wa_window window;
    wa_html_mode mode;
    wa_str end_tag; /* the name that ends the mode */
    wa_html_nesting nesting;
    bool is_xml;

    wa_html_construct unfinished;
    wa_script_state script_state;
    wa_tag_state tag_state;
    char kept_name[WA_HTML_MAX_KEPT_NAME];
} wa_html_tokenizer;

void wa_html_init(wa_html_tokenizer *tokenizer, wa_reader *source);

/* For input that is all in memory. Such a tokenizer allocates nothing and cannot fail. */
void wa_html_init_bytes(wa_html_tokenizer *tokenizer, wa_str bytes);

/* From now on no element holds raw text, and CDATA sections may stand anywhere. */
void wa_html_read_as_xml(wa_html_tokenizer *tokenizer);

void wa_html_free(wa_html_tokenizer *tokenizer);

/* Sets `token`, whose spans are valid until the next call, or gives WEBARC_END. A failure to read
 * is returned after the tokens of all that came before it. */
webarc_status wa_html_next(wa_html_tokenizer *tokenizer);

/* As wa_html_next if the token is unfinished. Otherwise gives WEBARC_END, or the failure to read
 * that came right after the token and may have cut it short. */
webarc_status wa_html_next_piece(wa_html_tokenizer *tokenizer);

/* Leaves out some or none of the tokens that come next, if they are as format/html/plain.h says. */
void wa_html_pass_plain(wa_html_tokenizer *tokenizer);

/* Overrules how the text that follows is read. `end_tag` is the name that ends raw text: borrowed,
 * in lower case, and of 16 bytes at most. */
void wa_html_set_mode(wa_html_tokenizer *tokenizer, wa_html_mode mode, wa_str end_tag);

#endif
