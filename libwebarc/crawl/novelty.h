/* Whether a response brings anything that the crawl has not had yet. */
#ifndef WA_CRAWL_NOVELTY_H
#define WA_CRAWL_NOVELTY_H

#include <stdatomic.h>

#include "base/digest.h"
#include "format/url.h"

/* What a crawl remembers of its content, for any thread. It is small, and what it has forgotten
 * seems new again, so it errs towards fetching. */
typedef struct wa_memory {
    _Atomic uint64_t *slots;
    _Atomic size_t size, hashes; /* how many slots are in use, and how much they have learnt */
} wa_memory;

webarc_status wa_memory_init(wa_memory *memory);
void wa_memory_free(wa_memory *memory);

/* For what is no page. */
bool wa_memory_learn_bytes(wa_memory *memory, const wa_digest *digest);

enum {
    WA_URL_WORDS_KEPT = 64
};

/* Reads one page's text. It has news if it has any of these that the crawl has not had:
 * - a line's words, in any order, without figures, names of months and days, and echoes of the URL;
 * - several lines with figures that are more than a date, since any page may have a clock or two;
 * - a long run of bare figures, which is a table. */
typedef struct wa_novelty {
    wa_memory *memory;
    bool may_be_listing; /* its URL has a query */
    uint64_t url_words[WA_URL_WORDS_KEPT];
    size_t url_word_count;
    int new_lines, new_rows;
    size_t lines_learnt, lines_in_vain; /* by their size */
    uint64_t sum_of_lines;
    struct {
        uint64_t sum;
        int length;
        bool is_more_than_days;
    } run;
} wa_novelty;

void wa_novelty_begin(wa_novelty *novelty, wa_memory *memory, const wa_url *url);

/* False once it has seen enough. */
bool wa_novelty_read(wa_novelty *novelty, wa_str text);
bool wa_novelty_conclude(wa_novelty *novelty);

#endif
