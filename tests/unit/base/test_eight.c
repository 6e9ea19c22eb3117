#include "base/eight.h"
#include "support/check.h"
#include "support/chunks.h"

static unsigned char byte_at(uint64_t eight, size_t at)
{
    return (unsigned char)(eight >> at * CHAR_BIT);
}

Test(eight, each_byte_is_judged_as_it_would_be_alone)
{
    rng random = {1};
    for (int round = 0; round < 5000; round++) {
        WA_BUF(bytes);
        add_random(&bytes, &random, WA_EIGHT, 256);
        unsigned char first = rng_below(&random, 0x80);
        unsigned char last = first + rng_below(&random, 0x80 - first);
        uint64_t eight = wa_eight_at(bytes.data);
        for (size_t i = 0; i < WA_EIGHT; i++) {
            unsigned char c = bytes.data[i];
            bool agrees = byte_at(wa_eight_between(eight, first, last), i) ==
                              (c >= first && c <= last) * 0x80 &&
                          byte_at(wa_eight_alpha(eight), i) == wa_is_alpha(c) * 0x80 &&
                          (char)byte_at(wa_eight_lower(eight), i) == wa_lower((char)c);
            if (!agrees)
                cr_assert_fail("byte %d, with the range from %d to %d", c, first, last);
        }
    }
}

Test(eight, a_short_run_is_filled_up_whatever_follows_it)
{
    const char *text = "abcdefghij";
    for (size_t length = 1; length <= strlen(text); length++) {
        char padded[WA_EIGHT] = {0};
        memcpy(padded, text, WA_MIN(length, sizeof padded));
        cr_expect_eq(wa_eight_of((wa_str){text, length}, length), wa_eight_at(padded));
        cr_expect_eq(wa_eight_of((wa_str){text, length}, strlen(text)), wa_eight_at(padded));
    }
}

Test(eight, a_span_ends_at_the_first_byte_that_fails)
{
    cr_expect_eq(wa_eight_span(WA_STR("-abcdefghijklmno"), wa_eight_alpha), 0);
    cr_expect_eq(wa_eight_span(WA_STR("abcdefghijk-mn-p"), wa_eight_alpha), 11);
    cr_expect_eq(wa_eight_span(WA_STR("abcdefghijk"), wa_eight_alpha), 8);
}
