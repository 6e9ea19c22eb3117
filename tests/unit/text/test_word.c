#include "support/check.h"
#include "support/random.h"
#include "text/word.h"

static void add_word_by_word(wa_buf *out, wa_str text)
{
    bool last_is_unspaced = false;
    for (wa_str word; (word = wa_word_next(&text)).len > 0;) {
        bool is_unspaced = wa_str_starts(word, WA_STR("語"));
        if (out->len > 0 && !(is_unspaced && last_is_unspaced))
            wa_buf_add_char(out, ' ');
        wa_buf_add(out, word);
        last_is_unspaced = is_unspaced;
    }
}

Test(word, stretches_are_spaced_as_single_words_would_be)
{
    static const char *const parts[] = {"a", "word",   " b c", " ",    "  ",     "\n",   "\x7F",
                                        "é", "\u00A0", "語",   " да ", "\u2003", "\xC3", "\xA0"};
    rng random = {1};
    for (int round = 0; round < 2000; round++) {
        WA_BUF(text);
        WA_BUF(spaced);
        WA_BUF(expected);
        for (uint32_t count = rng_below(&random, 12); count > 0; count--)
            wa_buf_add_text(&text, parts[rng_below(&random, WA_COUNT(parts))]);
        wa_word_add_all(&spaced, wa_buf_str(&text));
        add_word_by_word(&expected, wa_buf_str(&text));
        EXPECT_BUF(spaced, wa_buf_text(&expected));
    }
}
