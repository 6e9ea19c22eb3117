#include "support/check.h"
#include "support/random.h"
#include "text/cleaning.h"
#include "text/html_text.h"

static void expect_text(const char *html, size_t limit, const char *expected)
{
    WA_BUF(text);
    wa_reader source = wa_reader_of(wa_str_of(html));
    MUST(wa_html_text(&text, &source, NULL, limit));
    EXPECT_BUF(text, expected);
}

Test(html_text, ends_in_no_space_wherever_the_limit_falls)
{
    static const char *const texts[] = {"", "a", "ab", "ab", "ab c", "ab cd", "ab cd", "ab cd e"};
    for (size_t limit = 0; limit < WA_COUNT(texts); limit++) {
        expect_text("ab cd e", limit, texts[limit]);
        expect_text("ab  cd\te ", limit, texts[limit]);
    }
}

Test(html_text, is_what_a_reader_sees)
{
    static const char *const cases[][2] = {
        {"<title>A &amp; B</title><h1> One\n two </h1>three<br>four",
         "A & B\nOne two\nthree\nfour"},
        {"un<b>bro</b>ken<img alt=x>apart<!-- no -->!", "unbroken apart!"},
        {"<table><tr><td>1<td>2<tr><th>3</table>", "1 2\n3"},
        {"a<script>if (1<b) x</script><style>p{}</style>b<noscript> c</noscript>", "ab c"},
        {"<template>a<template>b</template>c</template>d", "d"},
        {"<svg><title>tip</title><style>x</style><style/><text>seen</text></svg>", "seen"},
        {"<iframe><p>no</iframe>a&nbsp;b\x1B[c\xFF", "a b [c\uFFFD"},
    };
    for (size_t i = 0; i < WA_COUNT(cases); i++)
        expect_text(cases[i][0], SIZE_MAX, cases[i][1]);
    expect_text("<p>ab <p>яя", 6, "ab\nя");
}

static void expect_cleaned(wa_setting setting, const char *rule, const char *html,
                           const char *expected)
{
    WA_CLEANING(cleaning);
    WA_SOURCE(source);
    WA_BUF(text);
    source.is_html = true;
    wa_buf_add_text(&source.text, html);
    MUST(wa_cleaning_add(&cleaning, setting, rule));
    MUST(wa_cleaning_apply(&text, &cleaning, &source));
    cr_expect_str_eq(wa_buf_text(&text), expected, "%s in %s gives \"%s\"", rule, html,
                     wa_buf_text(&text));
}

Test(cleaning, selects_by_tag_id_class_attribute_and_place)
{
    static const char page[] = "<DIV id=top class='ad  wide'>a <p lang=en-GB>b <i>c </i></p></DIV>"
                               "<p data-x='1 &amp; 2'>d</p><p class='adverb md:big'>e</p>";
    static const char *const cases[][2] = {
        {"div", "d e"},
        {"#top", "d e"},
        {"#TOP", "a b c d e"},
        {".ad", "d e"},
        {"DIV.wide.ad", "d e"},
        {".ad.narrow", "a b c d e"},
        {"div i", "a b d e"},
        {"div > i", "a b c d e"},
        {"div>*>i", "a b d e"},
        {"body > p", "a b c"},
        {"[data-x]", "a b c e"},
        {"[data-x='1 & 2']", "a b c e"},
        {"[lang|=en]", "a d e"},
        {"[class^=ad]", "d"},
        {"[class$=ide]", "d e"},
        {"[class*=verb]", "a b c d"},
        {"[class*='']", "a b c d e"},
        {".md\\:big , i", "a b d"},
        {".md\\3a big", "a b c d"},
    };
    for (size_t i = 0; i < WA_COUNT(cases); i++)
        expect_cleaned(WA_SET_CUT_ELEMENT, cases[i][0], page, cases[i][1]);
}

Test(cleaning, ends_elements_where_a_browser_does)
{
    static const char *const cases[][3] = {
        {".x", "<p class=x>a<p>b", "b"},
        {".x", "<p class=x>a<div>b</div>c", "b c"},
        {".x", "<ul><li class=x>a<ul><li>b</ul>c<li>d</ul>e", "d e"},
        {".x", "<ul><li class=x><div>a<li>b</ul>", "b"},
        {".x", "<dl><dt class=x>a<dd>b<dd class=x>c<dt>d</dl>", "b d"},
        {".x", "<table><tr><td class=x><b>a<td>b<tr class=x><td>c<tr><td>d</table>e", "b d e"},
        {".x", "<table><td class=x><table><td>a</table>b</div><td>c</table>", "c"},
        {"table > tbody > tr > td", "<table><td>a</table>b", "b"},
        {".x", "<select><option class=x>a<option>b</select>", "b"},
        {".x", "<div class=x>a<div>b</div>c</span></p>d</div>e", "e"},
        {".x", "<section><div class=x>a</section>b", "b"},
        {".x", "<img class=x>a<br class=x>b<div class=x />c", "a b"},
        {".x", "<svg class=x />a<svg><g class=x />b</svg>", "a b"},
        {".x", "<font class=x><p>a</font></p>b", "b"},
        {".x", "<b><div class=x>a</b>b</div>c", "c"},
        {".x", "<a class=x>a<a>b</a>", "b"},
        {".x", "<h1 class=x>a</h2>b", "b"},
        {"head", "<title>a</title><p>b", "b"},
        {"head", "<head><title>a</title>b", "b"},
        {"body", "<title>a</title>b</body></html>c", "a"},
    };
    for (size_t i = 0; i < WA_COUNT(cases); i++)
        expect_cleaned(WA_SET_CUT_ELEMENT, cases[i][0], cases[i][1], cases[i][2]);
}

Test(cleaning, keeps_elements_or_else_the_whole_page)
{
    expect_cleaned(WA_SET_KEEP_ELEMENT, "b", "a<b>b<b>c</b></b>d<b>e</b>f", "bc e");
    expect_cleaned(WA_SET_KEEP_ELEMENT, "body", "<title>a</title>b", "b");
    expect_cleaned(WA_SET_KEEP_ELEMENT, "main", "<p>a<p>b", "a b");
}

Test(cleaning, cuts_and_replaces_in_the_source)
{
    expect_cleaned(WA_SET_CUT, "(?s)<div class=\"ad\">.*?</div>", "a<div class=\"ad\">\nb</div> c",
                   "a c");
    expect_cleaned(WA_SET_CUT, "Гость: \\K\\w+", "Гость: Иван!", "Гость: !");
    expect_cleaned(WA_SET_CUT, "x*", "axxb", "ab");
    expect_cleaned(WA_SET_REPLACE, "(\\d+),(\\d+)(x)? => $$$1.$2$3", "1,5 and 2,25",
                   "$1.5 and $2.25");
    expect_cleaned(WA_SET_REPLACE, "a=>b=>", "a=>bc", "c");
}

/* No markup may make it loop, or lose text that no rule is about. */
Test(cleaning, survives_tag_soup_of_any_depth)
{
    static const char *const tags[] = {"table", "tr",   "td",   "p",   "li",     "b",    "a",
                                       "div",   "head", "body", "svg", "option", "html", "h1"};
    rng random = {7};
    for (uint32_t round = 0; round < 40; round++) {
        WA_BUF(html);
        for (int i = 0; i < 2000; i++)
            wa_buf_printf(&html, "<%s%s>", rng_below(&random, 2 + round) ? "" : "/",
                          tags[rng_below(&random, 1 + round % WA_COUNT(tags))]);
        wa_buf_add_text(&html, "<span class=x>a</span>b");
        expect_cleaned(WA_SET_CUT_ELEMENT, ".x", html.data, "b");
    }
}

Test(cleaning, explains_a_bad_rule)
{
    static const struct {
        wa_setting setting;
        const char *rule, *message;
    } cases[] = {
        {WA_SET_CUT_ELEMENT, "div.", "a name is missing at position 5"},
        {WA_SET_CUT_ELEMENT, "a,", "a name is missing at position 3"},
        {WA_SET_CUT_ELEMENT, "a[b=c", "] is missing at position 6"},
        {WA_SET_CUT_ELEMENT, "a[b='c\\", "the closing quote is missing at position 8"},
        {WA_SET_KEEP_ELEMENT, "li:first-child", "not supported at position 3"},
        {WA_SET_KEEP_ELEMENT, "[a]b", "a space is missing at position 4"},
        {WA_SET_CUT, "ab(", "at position 4"},
        {WA_SET_REPLACE, "a", "is not PATTERN => TEXT"},
        {WA_SET_REPLACE, "(a) => $1$2", "no group of the pattern at position 3"},
        {WA_SET_REPLACE, "a => $", "no group of the pattern at position 1"},
    };
    for (size_t i = 0; i < WA_COUNT(cases); i++) {
        WA_CLEANING(cleaning);
        EXPECT_FAILURE(wa_cleaning_add(&cleaning, cases[i].setting, cases[i].rule),
                       WEBARC_ERR_INVALID, cases[i].message);
    }
}

Test(cleaning, gives_a_runaway_up_on_both_sides)
{
    WA_CLEANING(cleaning);
    WA_SOURCE_PAIR(sources);
    WA_TEXT_PAIR(texts);
    wa_buf_add_text(&sources.old.text, "<ab 1");
    wa_buf_add_text(&sources.new.text, "<aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa b 2");
    MUST(wa_cleaning_add(&cleaning, WA_SET_CUT, "<(a+)+b"));
    MUST(wa_cleaning_add(&cleaning, WA_SET_CUT, "\\d"));
    MUST(wa_cleaning_apply_to_both(&texts.old, &texts.new, &cleaning, &sources));
    EXPECT_BUF(texts.old, "<ab");
    EXPECT_FAILURE(wa_failure_raise(&cleaning.runaway), WEBARC_ERR_INVALID,
                   "\"<(a+)+b\" runs away");
}
