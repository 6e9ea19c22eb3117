#include "crawl/seen.h"
#include "support/check.h"
#include "support/random.h"

enum {
    URLS = 3000,
    VALUES = 3
};

static bool offered[URLS][VALUES][VALUES][WA_STEP_SEED];

static bool was_offered_no_worse(size_t url, const wa_way *way)
{
    for (int64_t depth = 0; depth <= way->depth; depth++)
        for (int64_t beyond = 0; beyond <= way->beyond; beyond++)
            for (wa_step step = way->step; step < WA_STEP_SEED; step++)
                if (offered[url][depth][beyond][step])
                    return true;
    return false;
}

Test(seen, it_never_claims_what_was_not_offered_and_remembers_much)
{
    WA_AUTO(wa_seen_clear) wa_seen seen = {0};
    rng random = {1};
    int remembered = 0, wrong = 0;
    for (int i = 0; i < 50000; i++) {
        size_t url = rng_below(&random, URLS);
        wa_fingerprint print = wa_fingerprint_of((wa_str){(const char *)&url, sizeof url}, 7);
        wa_way way = {rng_below(&random, VALUES), rng_below(&random, VALUES),
                      (wa_step)(WA_STEP_NOFOLLOW + rng_below(&random, 4))};
        if (wa_seen_has(&seen, print, &way)) {
            wrong += !was_offered_no_worse(url, &way);
            remembered++;
        } else {
            wrong +=
                wa_seen_add(&seen, print, &way) != WEBARC_OK || !wa_seen_has(&seen, print, &way);
            offered[url][way.depth][way.beyond][way.step] = true;
        }
    }
    cr_expect_eq(wrong, 0);
    cr_expect_gt(remembered, 5000);
}

static wa_fingerprint print_of(size_t url)
{
    return wa_fingerprint_of((wa_str){(const char *)&url, sizeof url}, 7);
}

Test(seen, it_keeps_nearly_all_as_it_grows_and_no_way_that_is_too_long_to_keep)
{
    enum {
        MANY = 300000
    };
    WA_AUTO(wa_seen_clear) wa_seen seen = {0};
    const wa_way way = {40, .step = WA_STEP_LINK}, far = {UINT16_MAX + 1, .step = WA_STEP_LINK};
    size_t kept = 0, failed = 0;
    for (size_t url = 0; url < MANY; url++)
        failed += wa_seen_add(&seen, print_of(url), &way) != WEBARC_OK;
    for (size_t url = 0; url < MANY; url++)
        kept += wa_seen_has(&seen, print_of(url), &way);
    cr_expect(failed == 0 && kept > MANY / 100 * 99, "%zu", kept);
    MUST(wa_seen_add(&seen, print_of(MANY), &far));
    cr_expect_not(wa_seen_has(&seen, print_of(MANY), &way));
}
