#include <criterion/criterion.h>
#include <stdio.h>

#include "format/charset_sniff.h"
#include "format/html/token.h"
#include "format/page.h"
#include "format/robots.h"
#include "scan.h"
#include "support/shared.h"

static webarc_status note_title(void *notes, wa_str title)
{
    wa_buf_printf(notes, " title=%.*s", WA_STR_ARG(title));
    return WEBARC_OK;
}

static webarc_status note_meta(void *notes, wa_str name, wa_str content)
{
    wa_buf_printf(notes, " %.*s=%.*s", WA_STR_ARG(name), WA_STR_ARG(content));
    return WEBARC_OK;
}

static void expect_head(const char *page, const char *expected)
{
    wa_page_scan scan = {WA_SYNTAX_HTML, .on_title = note_title, .on_meta = note_meta};
    expect_scan(scan, wa_str_of(page), expected);
}

static void expect_charset(wa_syntax syntax, const char *declared, wa_str bytes, const char *name,
                           const char *links)
{
    wa_page_scan scan = {syntax, .declared_charset = wa_str_of(declared)};
    cr_expect_str_eq(expect_scan(scan, bytes, links).charset, name, "%s expected", name);
}

Test(page, finds_links_in_attributes)
{
    expect_links("<A HREF=a href=no><area href='b'><div href=no src=no>", "N:a N:b");
    expect_links("<img src=a data-src=b><script src=c></script><frame src=d>", "E:a E:b E:c E:d");
    expect_links("<video src=a poster=b><source src=c><track src=d>", "E:a E:b E:c E:d");
    expect_links("<audio src=a><object data=b><embed src=c><td background=d>", "E:a E:b E:c E:d");
    expect_links("<form action=no><input src=no><input src=a type=IMAGE formaction=no>", "E:a");
    expect_links("<svg><image xlink:href=a /><use href='b#i'/><a xlink:href=c>", "E:a E:b N:c");
    expect_links("<img srcset='w=4,h=3/a 1x,b, c 2x (x,y),,d,'>", "E:w=4,h=3/a E:b E:c E:d");
    expect_links("<source data-srcset='a 2x'><link imagesrcset='b 9w'>", "E:a E:b");
}

Test(page, finds_links_in_rare_and_old_attributes)
{
    expect_links("<html manifest=a><q cite=b><img lowsrc=c longdesc=d.html>",
                 "E:a N:b E:c n:d.html");
    expect_links("<param name=Movie value=a><param name=x value=no><param name=x value=b.xml>",
                 "E:a n:b.xml");
    expect_links("<applet codebase=j code=A><applet code=No archive='a.jar, /b.jar'>",
                 "e:j/A.class e:a.jar e:http://site.test/b.jar");
    expect_links("<p fill=url(no)><svg><g fill=url(a#b) filter=url(#no)>", "E:a");
    expect_links("<?xml-stylesheet href='a?b&amp;c'?><link rel=sitemap href=b>", "E:a?b&c S:b");
    expect_links("<amp-img src=a.png><x-link href=b/c><noembed><img src=d></noembed>",
                 "e:a.png n:b/c E:d");
}

Test(page, guesses_in_scripts_and_handlers)
{
    expect_links("<script><!--\nf('a.html')//--></script>'no.html'", "n:a.html");
    expect_links("<script type=application/ld+json>{\"logo\":\"a\\/b\"}</script>", "e:a/b");
    expect_links("<td onClick=\"location=&quot;a&quot;\"><a href=' JavaScript:f(%27b.pdf%27)'>",
                 "n:a n:b.pdf");
    expect_links("<base href=e/><svg><script><![CDATA[f('a.js')]]></script>", "e:e/a.js");
    expect_links("<meta charset=cp1251><script>f('\xE4.php?q=\xE4')</script>",
                 "n:%D0%B4.php?q=%E4");
}

Test(page, guesses_in_templates_and_conditional_comments)
{
    expect_links("<script type=text/x-template><img src=a><a href={{no}}></script>", "e:a");
    expect_links("<!--[if lt IE 9]><script src=a></script><![endif]-->", "e:a");
}

Test(page, guesses_in_data_attributes_and_meta_tags)
{
    expect_links(
        "<p data-zoom=a.jpg data-url=b/c data-x=no/no data-action=/no data-lazy-srcset='d 2x'>",
        "e:a.jpg n:b/c E:d");
    expect_links("<p data-a='[\"a.png\"]' data-b=url(b) data-c='<img src=c>'>", "e:a.png e:b e:c");
    expect_links("<meta property=og:image content=a><meta property=og:image:type content=image/png>"
                 "<meta name=citation_pdf_url content=b.pdf><meta name=keywords content=Node.js>",
                 "e:a n:b.pdf");
}

Test(page, guesses_more_boldly_in_a_jump_menu)
{
    expect_links("<select onchange='location=value'><option value=2004/a><option value=0></select>"
                 "<select><option value=Europe/Oslo><option value=b.html>",
                 "n:2004/a n:b.html");
}

Test(page, takes_from_forms_only_a_download)
{
    expect_links("<form action=a.pdf><form action=/no.php><form method=POST action=no.pdf>",
                 "n:a.pdf");
}

static bool note_text(void *notes, wa_str text)
{
    wa_buf_printf(notes, " %.*s", WA_STR_ARG(text));
    return !wa_str_is(text, "enough");
}

Test(page, gives_the_visible_text_until_told_to_stop)
{
    expect_scan((wa_page_scan){WA_SYNTAX_HTML, .on_text = note_text},
                WA_STR("<title>no</title>a&amp;<script>no</script><svg><style>no</style></svg>"
                       "<!--no-->enough<p>no<a href=b>"),
                "a&amp; enough N:b");
}

Test(page, finds_links_in_http_headers)
{
    WA_URL(url);
    WA_BUF(notes);
    cr_assert_eq(wa_url_parse(&url, WA_STR(PAGE_FOLDER), NULL, NULL), WEBARC_OK);
    wa_page_scan scan = {.url = &url, .on_link = note_link, .context = &notes};
    wa_str head =
        WA_STR("HTTP/1.1 200 OK\r\nRefresh: 0; url=\xE4\r\nX-Link: <no>\r\n"
               "link: <a,b>; title=\"\\\", <no>; rel=next\"; REL=\"x preload\",\r\n <c>\r\n"
               "Link: <//no.test>; rel=preconnect, <d>;rel=sitemap, <no\r\n\r\n");
    cr_assert_eq(wa_page_read_head(&scan, head), WEBARC_OK);
    cr_expect_str_eq(words_of(&notes), "R:%E4 E:a,b N:c S:d");
}

Test(page, tells_link_elements_apart_by_their_relation)
{
    expect_links("<link href=a rel='alternate StyleSheet'><link rel=icon href=b>", "E:a E:b");
    expect_links("<link rel=next href=a><link rel=canonical href=b>", "N:a N:b");
    expect_links("<link rel=preconnect href=//no.test><link rel=dns-prefetch href=//no.test>", "");
}

Test(page, follows_a_refresh)
{
    expect_links("<meta http-equiv=Refresh content=\"0;URL='a'b\">", "R:a");
    expect_links("<meta content='1.5 , url = a;b' http-equiv=refresh>", "R:a;b");
    expect_links("<meta http-equiv=refresh content='3 urls'>", "R:urls");
    expect_links("<meta http-equiv=refresh content=30><meta http-equiv=refresh content=5s>", "");
    expect_links("<meta name=refresh content='0;url=no'>", "");
}

Test(page, resolves_against_the_first_base)
{
    expect_links("<a href=a><base target=x><base href=e/><base href=no/><a href=a>", "N:a N:e/a");
    expect_links("<base href=e/><a href=#top><svg><use href=#i>", "N:e/");
    expect_links("<base href='http://['><a href=a>", "N:a");
    WA_BUF(page);
    wa_buf_printf(&page, "<base href=%0*d/><a href=a>", WA_PAGE_MAX_BASE, 0);
    expect_links(page.data, "N:a");
}

Test(page, reads_addresses_as_a_browser_does)
{
    expect_links("<a href='?a=1&amp;b&#61;2&copy=3'>", "N:?a=1&b=2&copy=3");
    expect_links("<a href=' a\n.html '><a href='b #c'><a href=e\\f>", "N:a.html N:b%20 N:e/f");
    expect_links("<a href=a#1><a href=a#2><a href=a><img src=a>", "N:a E:a");
    expect_links("<a href><a href=#a><a href=mailto:a><img src=data:,a><a href=//[>", "");
    expect_links("<a href='java\nscript:a'><a href=FTP://u:p@f.test>", "N:ftp://f.test/");
}

Test(page, looks_into_styles_and_inner_markup_only)
{
    expect_links("<p style='a:rgb(0,0,0)'><p style='a:rgb(0,0,0) URL(a)'><p style='a:ur\\6c(b)'>"
                 "<p style='a:image-set(\"c\" 1x)'>",
                 "E:a E:b E:c");
    expect_links("<style>@import 'a&amp;';</style>url(no)<p style='b:url(&quot;b&quot;)'>",
                 "E:a&amp; E:b");
    expect_links("<svg><style><![CDATA[a{b:url(a)}]]></style></svg>", "E:a");
    expect_links("<noframes><base href=e/><a href=a></noframes><a href=b>", "N:e/a N:b");
    expect_links("<base href=e/><iframe srcdoc='&lt;img src=a>' src=b>", "E:e/a E:e/b");
    expect_links("<textarea><a href=no></textarea><!--<a href=no>--><noscript><img src=a>", "E:a");
    expect_links("<script src='a'/><a href='b'>", "E:a N:b");
}

Test(page, limits_the_depth_of_inner_markup)
{
    WA_BUF(page);
    add_repeated(&page, "<noframes><a href=a>", 10000);
    expect_links(page.data, "N:a N:a N:a");
}

Test(page, loses_nothing_around_a_giant_data_url)
{
    static const char *const cases[][2] = {
        {"<img data-src=a src='data:", "' srcset=b><img src=c>"},
        {"<style>a{b:url(a),url(data:", "),url(b)}</style><img src=c>"},
    };
    for (size_t i = 0; i < WA_COUNT(cases); i++) {
        WA_BUF(page);
        wa_buf_printf(&page, "%s%0*d%s", cases[i][0], 2 * WA_HTML_MAX_TOKEN, 0, cases[i][1]);
        expect_links(page.data, "E:a E:b E:c");
    }
}

Test(page, gives_the_title_and_meta_tags)
{
    expect_head("<svg><title>no</title></svg><title> A\n&amp; <b> </title><title>no",
                "title=A & <b>");
    expect_head("<meta name=DC.Title content=' a  b'><meta property=og:x content=c><meta name=no>",
                "DC.Title=a b og:x=c");
    expect_head("<iframe srcdoc='<title>no</title><meta name=no content=no>'>", "");
}

Test(page, heeds_robots_tags_for_all_and_for_its_agent)
{
    wa_page_scan scan = expect_links("<meta name=ROBOTS content=nofollow>"
                                     "<meta name=WebArc content=noarchive>"
                                     "<meta name=otherbot content=noindex>",
                                     "");
    cr_assert_eq(scan.robots, WA_ROBOTS_NOFOLLOW | WA_ROBOTS_NOARCHIVE);
}

Test(page, takes_the_charset_from_the_first_that_names_one)
{
    wa_str page = WA_STR("<meta charset=windows-1251><a href=\xE4?\xE4>");
    expect_charset(WA_SYNTAX_HTML, "bogus", page, "windows-1251", "N:%D0%B4?%E4");
    expect_charset(WA_SYNTAX_HTML, "latin1", page, "windows-1252", "N:%C3%A4?%E4");
    expect_charset(WA_SYNTAX_HTML, "latin1", WA_STR("\xEF\xBB\xBF<a href=ä>"), "UTF-8", "N:%C3%A4");
    expect_charset(WA_SYNTAX_HTML, "", WA_STR("<?xml encoding='koi8-r'?>"), "KOI8-R", "");
    expect_charset(WA_SYNTAX_CSS, "", WA_STR("@charset \"cp1251\";a{b:url(\xE4)}"), "windows-1251",
                   "E:%D0%B4");
    expect_charset(WA_SYNTAX_CSS, "", WA_STR("a{b:url(../d/a#b)}"), "UTF-8", "E:a");
}

Test(page, reads_charsets_that_do_not_keep_ascii)
{
    expect_charset(WA_SYNTAX_HTML, "", WA_STR("\xFF\xFE<\0a\0 \0h\0r\0e\0f\0=\0?\0\x34\x04>\0"),
                   "UTF-16LE", "N:?%D0%B4");
    expect_charset(WA_SYNTAX_HTML, "", WA_STR("<a href=\"\x1B$B\x24\x22\x1B(B\">"), "ISO-2022-JP",
                   "N:%E3%81%82");
    expect_charset(WA_SYNTAX_CSS, "sjis", WA_STR("@import '\x95\x5C';"), "Shift_JIS",
                   "E:%E8%A1%A8");
    expect_charset(WA_SYNTAX_HTML, "hz-gb-2312", WA_STR("<a href=no>"), "replacement", "");
}

Test(page, guesses_a_charset_however_late_it_shows)
{
    static const char *const cases[][2] = {
        {"UTF-8", "N:%D0%B4?%D0%B4"}, {"windows-1251", "N:%D0%B4?%E4"}, {"KOI8-R", "N:%D0%B4?%C4"}};
    wa_str text = WA_STR("<a href=д?д>Библиотека собирает и хранит страницы, чтобы читатели могли "
                         "найти их и через много лет после того, как сайт был закрыт.");
    for (size_t i = 0; i < WA_COUNT(cases); i++) {
        WA_BUF(page);
        add_repeated(&page, "<p>", WA_SNIFF_SIZE);
        wa_charset_encode(&page, wa_charset_find(wa_str_of(cases[i][0])), text, "", "");
        expect_charset(WA_SYNTAX_HTML, "", wa_buf_str(&page), cases[i][0], cases[i][1]);
    }
}

static void expect_failure(wa_syntax syntax, const char *bytes, const char *message,
                           const char *links)
{
    WA_BUF(notes);
    CHUNKS(body, wa_str_of(bytes), 4);
    body.ending = WEBARC_ERR_IO;
    wa_page_scan scan = {syntax};
    cr_expect_neq(scan_into(&scan, &notes, &body), WEBARC_OK);
    cr_expect_str_eq(webarc_error_message(), message);
    cr_expect_str_eq(words_of(&notes), links);
}

Test(page, reports_the_whole_links_before_a_failure)
{
    expect_failure(WA_SYNTAX_HTML, "<a href=a><a href=//[><a href=cu", "the source broke", "N:a");
    expect_failure(WA_SYNTAX_HTML, "<style>a{b:url(a),url(cu", "the source broke", "E:a");
    expect_failure(WA_SYNTAX_CSS, "a{b:url(a),url(cu", "the source broke", "E:a");
    expect_failure(WA_SYNTAX_HTML, "<a href=refused><a href=no>", "refused", "N:refused");
}

Test(page, finds_the_same_in_any_bytes_in_any_chunks)
{
    static const char *const parts[] = {"<a href=",
                                        "<img srcset=",
                                        "<base href=",
                                        "<p style=",
                                        "<iframe srcdoc=",
                                        "</iframe>",
                                        ">",
                                        ">",
                                        ">",
                                        "<style>",
                                        "</style>",
                                        "<noframes>",
                                        "</noframes>",
                                        "<title>",
                                        "</title>",
                                        "url(",
                                        ")",
                                        "'",
                                        " ",
                                        ",",
                                        "a",
                                        "?",
                                        "#",
                                        "é",
                                        "&#1076;",
                                        "<meta name=a content=",
                                        "<meta charset=sjis>"};
    rng random = {4};
    WA_BUF(page);
    for (uint32_t i = 0; i < 1000; i++) {
        mix_parts(&page, &random, parts, WA_COUNT(parts), 120);
        wa_page_scan scan = {WA_SYNTAX_HTML, .on_title = note_title, .on_meta = note_meta};
        WA_BUF(notes);
        CHUNKS(body, wa_buf_str(&page), 1 + i % 200);
        cr_assert_eq(scan_into(&scan, &notes, &body), WEBARC_OK);
        expect_scan(scan, wa_buf_str(&page), words_of(&notes));
    }
}

/* Takes what precedes `marker` off `rest`, and the marker. */
static wa_str take_until(wa_str *rest, const char *marker)
{
    const char *found = memmem(rest->data, rest->len, marker, strlen(marker));
    wa_str before = wa_str_first(*rest, found ? (size_t)(found - rest->data) : rest->len);
    *rest = wa_str_from(*rest, before.len + strlen(marker));
    return before;
}

static size_t run_encoding_cases(const char *path)
{
    static char bytes[WA_SNIFF_SIZE];
    FILE *file = fopen(path, "rb");
    cr_assert_not_null(file);
    wa_str rest = {bytes, fread(bytes, 1, sizeof bytes, file)};
    fclose(file);
    size_t count = 0;
    for (take_until(&rest, "#data\n"); rest.len > 0; count++) {
        wa_str page = take_until(&rest, "\n#encoding\n");
        const wa_charset *expected = wa_charset_find(take_until(&rest, "#data\n"));
        cr_assert_not_null(expected);
        expect_charset(WA_SYNTAX_HTML, "", page, wa_charset_name(expected), "");
    }
    return count;
}

Test(html5lib, encoding_cases)
{
    size_t count = run_encoding_cases(shared_path("conformance/html/encoding/tests1.dat"));
    count += run_encoding_cases(shared_path("conformance/html/encoding/tests2.dat"));
    count += run_encoding_cases(shared_path("conformance/html/encoding/test-yahoo-jp.dat"));
    cr_assert_eq(count, 82);
}
