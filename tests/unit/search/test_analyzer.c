#include "search/analyzer.h"
#include "support/check.h"

static void expect_danish_lexemes(wa_analyzer *analyzer)
{
    WA_AUTO(wa_lexemes_free) wa_lexemes lexemes = {0};
    MUST(wa_analyze_text(&lexemes, analyzer, WA_STR("Bøgerne, BØGERNE og books"), WA_STR("da")));
    EXPECT_BUF(lexemes.words, "bogerne bogerne og books _ ");
    EXPECT_BUF(lexemes.bag, "book _da_book _da_og bogern _da_bog bogern _da_bog ");
}

/* Words with a digit have no stems, which keeps this quick. */
Test(analyzer, gives_the_same_lexemes_whatever_it_has_met_and_forgotten)
{
    enum {
        MORE_THAN_REMEMBERED = 260 * 1000
    };
    WA_ANALYZER(analyzer);
    WA_AUTO(wa_lexemes_free) wa_lexemes lexemes = {0};
    WA_BUF(text);
    expect_danish_lexemes(&analyzer);
    for (int i = 0; i < MORE_THAN_REMEMBERED; i++)
        wa_buf_printf(&text, "w%d ", i);
    MUST(wa_analyze_text(&lexemes, &analyzer, wa_buf_str(&text), WA_STR("en")));
    cr_expect_lt(analyzer.vocabulary.count, MORE_THAN_REMEMBERED / 2);
    wa_buf_add_text(&text, "_ ");
    cr_expect(wa_str_equal(wa_buf_str(&lexemes.words), wa_buf_str(&text)));
    expect_danish_lexemes(&analyzer);
    expect_danish_lexemes(&analyzer);
}
