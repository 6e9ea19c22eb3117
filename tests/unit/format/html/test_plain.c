#include "format/html/plain.h"
#include "format/html/tokenizer.h"
#include "support/check.h"
#include "support/chunks.h"

#define ENOUGH_TO_FOLLOW "<!-- the last tags of a chunk are left -->"

static size_t plain_length(const char *html)
{
    WA_BUF(bytes);
    wa_buf_printf(&bytes, "%s" ENOUGH_TO_FOLLOW, html);
    return wa_html_plain_length(wa_buf_str(&bytes));
}

Test(plain, is_text_and_tags_with_a_class_or_an_id)
{
    static const char usual[] = "a <p>b</p><h1 class=\"<a href=c>\" id=\"\">d &amp; e</script>";
    cr_expect_eq(plain_length(usual), strlen(usual));
    cr_expect_eq(plain_length("<b>x<a href=y>"), strlen("<b>x"));
    cr_expect_eq(plain_length("<a id=\"x\" href=y>"), 0);
    cr_expect_eq(plain_length("<script>"), 0);
    cr_expect_eq(plain_length("<svg class=\"x\">"), 0);
    cr_expect_eq(plain_length("<p class=\"never closed>"), 0);
}

static bool is_plain(const wa_html_token *token)
{
    if (token->type == WA_HTML_TEXT)
        return token->mode == WA_HTML_DATA && !token->foreign;
    for (size_t i = 0; i < token->attribute_count; i++)
        if (!wa_str_is(token->attributes[i].name, "class") &&
            !wa_str_is(token->attributes[i].name, "id"))
            return false;
    return (token->type == WA_HTML_START_TAG || token->type == WA_HTML_END_TAG) && !token->foreign;
}

/* Lists where the other tokens lie. Gives the number of all tokens. */
static size_t list_others(wa_buf *out, wa_str html, uint32_t largest_chunk, bool passes)
{
    CHUNKS(source, html, largest_chunk);
    WA_AUTO(wa_html_free) wa_html_tokenizer tokenizer;
    const wa_html_token *token = &tokenizer.token;
    size_t count = 0;
    for (wa_html_init(&tokenizer, &source.reader); wa_html_next(&tokenizer) == WEBARC_OK; count++) {
        if (!is_plain(token))
            wa_buf_printf(out, "%d %zu %zu\n", token->type, (size_t)token->offset, token->raw.len);
        if (passes)
            wa_html_pass_plain(&tokenizer);
    }
    return count;
}

Test(plain, passing_over_it_changes_no_other_token)
{
    static const char *const parts[] = {"<p>",         "</p>",       "<span class=\"x\">",
                                        "<a href=x>",  "<b",         " class=\"",
                                        " id=\"",      "\"",         "'",
                                        ">",           "<",          "</",
                                        "/>",          "some text ", "<script>",
                                        "</script>",   "<svg>",      "</svg>",
                                        "<title>",     "</title>",   "<textarea>",
                                        "</textarea>", "<!--",       "-->",
                                        "<h1>",        "<1>",        "<STYLE>",
                                        "</style>",    "<![CDATA[",  "]]>"};
    rng random = {1};
    size_t all = 0, left = 0;
    for (uint32_t round = 0; round < 4000; round++) {
        WA_BUF(html);
        WA_BUF(wanted);
        WA_BUF(found);
        mix_parts(&html, &random, parts, WA_COUNT(parts), 40);
        all += list_others(&wanted, wa_buf_str(&html), WHOLE, false);
        left += list_others(&found, wa_buf_str(&html), round % 2 ? WHOLE : 100, true);
        cr_assert(wa_str_equal(wa_buf_str(&found), wa_buf_str(&wanted)), "%s", html.data);
    }
    cr_expect_lt(left, all * 9 / 10);
}
