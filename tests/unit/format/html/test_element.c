#include "format/html/element.h"
#include "format/html/tokenizer.h"
#include "support/check.h"

/* The same by the name alone, at the end of a page, and with more to follow. */
static unsigned traits_of(wa_str name)
{
    unsigned traits = wa_html_traits_of(name);
    for (int has_more = 0; has_more <= 1; has_more++) {
        WA_BUF(page);
        WA_AUTO(wa_html_free) wa_html_tokenizer html;
        wa_buf_add_char(&page, '<');
        wa_buf_add(&page, name);
        wa_buf_add_text(&page, has_more ? ">and some text" : ">");
        wa_html_init_bytes(&html, wa_buf_str(&page));
        MUST(wa_html_next(&html));
        cr_expect_eq(wa_html_traits_of_tag(&html.token), traits, "%s", page.data);
    }
    return traits;
}

Test(element, is_known_by_its_whole_name_in_any_case)
{
    cr_expect(traits_of(WA_STR("P")) & WA_ELEMENT_LINE);
    cr_expect(traits_of(WA_STR("Template")) & WA_ELEMENT_UNSEEN);
    cr_expect(traits_of(WA_STR("blockQUOTE")) & WA_ELEMENT_BLOCK);
    cr_expect_eq(traits_of(WA_STR("blockquo")), 0);
    cr_expect_eq(traits_of(WA_STR("blockquota")), 0);
    cr_expect_eq(traits_of(WA_STR("templates")), 0);
    cr_expect_eq(traits_of(WA_STR("p\0")), 0);
    cr_expect_eq(traits_of(WA_STR("h\x11")), 0);
}
