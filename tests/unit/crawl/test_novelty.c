#include <criterion/criterion.h>

#include "base/thread.h"
#include "crawl/novelty.h"
#include "support/random.h"

enum {
    ROWS = 673, /* a prime, so that any step meets them all */
    THREADS = 4,
    ROUNDS = 2000000
};

/* Both fall into one slot. */
static const wa_digest neighbours[2] = {{{[7] = 1}}, {{[7] = 2}}};
static wa_memory memory;
static _Atomic int surprises;

static void *learn_both_again(void *unused)
{
    for (int i = 0; i < ROUNDS; i++)
        surprises += wa_memory_learn_bytes(&memory, &neighbours[i % 2]);
    return unused;
}

Test(novelty, what_is_known_never_seems_new_to_threads_that_read_it_at_once)
{
    pthread_t threads[THREADS];
    cr_assert_eq(wa_memory_init(&memory), WEBARC_OK);
    cr_assert(wa_memory_learn_bytes(&memory, &neighbours[0]));
    cr_assert(wa_memory_learn_bytes(&memory, &neighbours[1]));
    for (int i = 0; i < THREADS; i++)
        cr_assert_eq(wa_thread_start(&threads[i], learn_both_again, NULL), WEBARC_OK);
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
    cr_assert_eq(surprises, 0);
    wa_memory_free(&memory);
}

/* Reads a page whose rows all differ, from the one numbered `first` on in steps of `step`. Gives
 * how many were wanted. */
static int read_rows(bool *has_news, const char *address, int first, int step)
{
    WA_URL(url);
    wa_novelty novelty;
    cr_assert_eq(wa_url_parse(&url, wa_str_of(address), NULL, NULL), WEBARC_OK);
    wa_novelty_begin(&novelty, &memory, &url);
    int count = 0;
    for (bool wants_more = true; wants_more && count < ROWS; count++) {
        int row = (first + count * step) % ROWS;
        char line[] = {'q', (char)('a' + row / 26), (char)('a' + row % 26)};
        wa_novelty_read(&novelty, (wa_str){line, sizeof line});
        wants_more = wa_novelty_read(&novelty, WA_STR("Download"));
    }
    *has_news = wa_novelty_conclude(&novelty);
    return count;
}

Test(novelty, a_page_with_news_is_read_in_part_unless_it_has_a_query)
{
    bool has_news;
    cr_assert_eq(wa_memory_init(&memory), WEBARC_OK);
    cr_expect_lt(read_rows(&has_news, "http://example.org/", 1, 1), ROWS / 10);
    cr_expect(has_news);
    cr_expect_lt(read_rows(&has_news, "http://example.org/", 0, 1), ROWS / 10);
    cr_expect(has_news);
    cr_expect_eq(read_rows(&has_news, "http://example.org/?sort=1", 0, 1), ROWS);
    cr_expect(has_news);
    wa_memory_free(&memory);
}

Test(novelty, a_listing_without_a_query_is_soon_known_in_any_order)
{
    rng random = {1};
    int with_news = 0;
    cr_assert_eq(wa_memory_init(&memory), WEBARC_OK);
    for (int page = 0; page < 200; page++) {
        bool has_news;
        read_rows(&has_news, "http://example.org/sorted/1", (int)rng_below(&random, ROWS),
                  1 + (int)rng_below(&random, ROWS - 1));
        with_news += has_news;
    }
    cr_expect_lt(with_news, 2 * ROWS / 16, "%d", with_news);
    wa_memory_free(&memory);
}
