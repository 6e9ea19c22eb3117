#include <criterion/criterion.h>

#include "base/thread.h"
#include "crawl/novelty.h"

enum {
    LINES = 26 * 26,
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

/* Of a page whose lines all differ. */
static int lines_read(const char *address, bool *has_news)
{
    WA_URL(url);
    wa_novelty novelty;
    cr_assert_eq(wa_url_parse(&url, wa_str_of(address), NULL, NULL), WEBARC_OK);
    wa_novelty_begin(&novelty, &memory, &url);
    int count = 0;
    for (bool wants_more = true; wants_more && count < LINES; count++) {
        char line[] = {'q', (char)('a' + count / 26), (char)('a' + count % 26)};
        wants_more = wa_novelty_read(&novelty, (wa_str){line, sizeof line});
    }
    *has_news = wa_novelty_conclude(&novelty);
    return count;
}

Test(novelty, each_reading_learns_a_little_more_and_a_listing_is_learnt_whole)
{
    bool has_news;
    cr_assert_eq(wa_memory_init(&memory), WEBARC_OK);
    int first = lines_read("http://example.org/", &has_news);
    cr_expect(has_news && first < LINES / 10);
    cr_expect_eq(lines_read("http://example.org/", &has_news), 2 * first);
    cr_expect(has_news);
    cr_expect_eq(lines_read("http://example.org/?sort=1", &has_news), LINES);
    cr_expect(has_news);
    wa_memory_free(&memory);
}
