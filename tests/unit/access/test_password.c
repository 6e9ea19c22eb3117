#include "access/password.h"
#include "support/check.h"

/* From Python's hashlib.scrypt(b"caf\xc3\xa9 latte", salt=bytes(range(16)), n=16, r=8, p=1,
 * dklen=32). */
#define AFTER_COST                           \
    ":8:1:000102030405060708090a0b0c0d0e0f:" \
    "86b13c76dfe47d40c942debb1f8e428d7446c0ff722acbf3e203a36562ac9a4a"
#define KEPT "scrypt:4" AFTER_COST

static bool matches(const char *kept, const char *password)
{
    bool result;
    MUST(wa_password_check(&result, wa_str_of(kept), password));
    return result;
}

Test(password, is_scrypt_of_the_composed_text)
{
    cr_assert(matches(KEPT, "caf\xC3\xA9 latte"));
    cr_assert(matches(KEPT, "cafe\xCC\x81 latte"));
    cr_assert_not(matches(KEPT, "cafe latte"));
}

Test(password, is_kept_at_full_cost)
{
    WA_BUF(kept);
    MUST(wa_password_hash(&kept, "eight ch"));
    cr_assert(wa_str_starts(wa_buf_str(&kept), WA_STR("scrypt:17:8:1:")));
}

Test(password, counts_characters_and_not_bytes)
{
    WA_BUF(kept);
    cr_assert_eq(wa_password_hash(&kept, "\xC4\x8D\xC4\x8D\xC4\x8D\xC4\x8D"), WEBARC_ERR_INVALID);
}

Test(password, one_that_is_too_long_to_be_set_is_just_wrong)
{
    char endless[2000] = "";
    memset(endless, 'a', sizeof endless - 1);
    cr_assert_not(matches(KEPT, endless));
}

Test(password, refuses_a_cost_that_would_take_all_memory)
{
    bool result;
    wa_str kept = WA_STR("scrypt:40" AFTER_COST);
    cr_assert_eq(wa_password_check(&result, kept, "anything"), WEBARC_ERR_DAMAGED);
    cr_assert_not(result);
}
