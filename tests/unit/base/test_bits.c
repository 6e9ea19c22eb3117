#include "base/bits.h"
#include "support/check.h"

Test(bits, have_just_what_was_added)
{
    WA_AUTO(wa_bits_free) wa_bits bits = {0};
    cr_expect(!wa_bits_have(&bits, 0));
    for (int64_t number = 994; number >= 0; number -= 7)
        MUST(wa_bits_add(&bits, number));
    for (int64_t number = 0; number < 2000; number++)
        cr_expect(wa_bits_have(&bits, number) == (number <= 994 && number % 7 == 0));
}
