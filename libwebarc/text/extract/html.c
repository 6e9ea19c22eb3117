#include "format/html/tokenizer.h"
#include "format/words.h"
#include "text/extract/decoded.h"
#include "text/html_text.h"

enum {
    HEAD_SIZE = 256 * 1024, /* where the title and meta tags are looked for */
    LONGEST_CHARACTER = 4
};

static webarc_status on_title(void *draft, wa_str title)
{
    return wa_draft_note(draft, "title", title);
}

static webarc_status on_meta(void *draft, wa_str name, wa_str content)
{
    static const char of_language[] = "content-language language dc.language dcterms.language";
    WA_BUF(lower);
    wa_buf_add_lower(&lower, name);
    WA_TRY(wa_buf_status(&lower));
    if (wa_words_have(wa_str_of(of_language), name))
        WA_TRY(wa_draft_note(draft, "language", content));
    /* It must not take the place of the title element. */
    return wa_str_is_nocase(name, "title") ? WEBARC_OK
                                           : wa_draft_note(draft, wa_buf_text(&lower), content);
}

static wa_str language_of_root(wa_str head)
{
    WA_AUTO(wa_html_free) wa_html_tokenizer html;
    wa_html_init_bytes(&html, head);
    while (wa_html_next(&html) == WEBARC_OK) {
        if (html.token.type != WA_HTML_START_TAG)
            continue;
        wa_str tag = wa_html_raw_value(&html.token, WA_STR("lang"));
        return tag.len > 0 ? tag : wa_html_raw_value(&html.token, WA_STR("xml:lang"));
    }
    return WA_STR("");
}

static webarc_status read_head(wa_draft *draft)
{
    WA_DECODED(file);
    WA_BUF(head);
    WA_URL(nowhere);
    WA_TRY(wa_decoded_open(&file, draft, WA_SYNTAX_HTML));
    WA_TRY(wa_read_into(&file.text.reader, &head, HEAD_SIZE));
    WA_TRY(wa_draft_note(draft, "language", language_of_root(wa_buf_str(&head))));
    WA_TRY(wa_url_parse(&nowhere, WA_STR("http://page.invalid/"), NULL, wa_charset_utf8()));
    wa_page_scan scan = {.syntax = WA_SYNTAX_HTML,
                         .url = &nowhere,
                         .declared_charset = WA_STR("utf-8"),
                         .on_title = on_title,
                         .on_meta = on_meta,
                         .context = draft};
    wa_reader reader = wa_reader_of(wa_buf_str(&head));
    return wa_page_read(&scan, &reader);
}

/* Passes the page on, and ends early if the draft is settled. */
typedef struct meter {
    wa_reader reader;
    wa_reader *source;
    wa_draft *draft;
    bool is_spent;
} meter;

static webarc_status pull_metered(wa_reader *reader, wa_str *chunk)
{
    meter *self = WA_CONTAINER(reader, meter, reader);
    WA_TRY(self->is_spent ? WEBARC_END : wa_read(self->source, chunk));
    webarc_status status = wa_draft_spend(self->draft, chunk->len);
    self->is_spent = status == WEBARC_END;
    return status;
}

webarc_status wa_extract_html(wa_draft *draft)
{
    wa_extract *extract = draft->extract;
    WA_DECODED(file);
    WA_TRY(read_head(draft));
    WA_TRY(wa_decoded_open(&file, draft, WA_SYNTAX_HTML));
    meter page = {{pull_metered}, &file.text.reader, draft};
    WA_TRY(wa_html_text(&extract->body, &page.reader, NULL, WA_TEXT_MAX_SIZE));
    if (!wa_extract_has_text(extract))
        wa_buf_free(&extract->body);
    extract->is_cut |= extract->body.len + 1 + LONGEST_CHARACTER > WA_TEXT_MAX_SIZE;
    return WEBARC_OK;
}
