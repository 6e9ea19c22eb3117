/* Looks for a journal's issues whenever its crawl has nothing else to do, one request at a time.
 * What it has learnt is in the database, so after a pause it starts again and repeats no request.
 * A probe's links are held back. If it proves to be an issue, it gets another turn for them. */
#ifndef WA_CRAWL_SERIAL_PROBER_H
#define WA_CRAWL_SERIAL_PROBER_H

#include "crawl/serial/trial.h"

/* All zeroes has nothing to do. */
typedef struct wa_prober {
    enum {
        WA_PROBER_DONE,
        WA_PROBER_RECALLS,      /* the issues that are held, which nothing may link to */
        WA_PROBER_INFERS,       /* the pattern */
        WA_PROBER_TAKES_SERIES, /* of the next pattern */
        WA_PROBER_READS_LINKS,
        WA_PROBER_GUESSES
    } stage;
    wa_serial_patterns patterns;
    wa_str patterns_left;
    wa_series series;
    int finds;
} wa_prober;

wa_prober wa_prober_new(const webarc_settings *settings);
void wa_prober_free(wa_prober *prober);

static inline bool wa_prober_has_work(const wa_prober *prober)
{
    return prober->stage != WA_PROBER_DONE;
}

/* Takes one step, within a transaction of the ledger. No URL may be waiting or under way. */
webarc_status wa_prober_step(wa_prober *prober, wa_frontier *frontier);

#endif
