/* The table of decisions, with a row for each URL that a crawl met. It is the seen set; its rows
 * that have a turn are the frontier; and afterwards it answers `why`. */
#ifndef WA_CRAWL_DECISION_H
#define WA_CRAWL_DECISION_H

#include "crawl/rule.h"
#include "crawl/sieve.h"
#include "crawl/way.h"
#include "db/foresight.h"
#include "format/url.h"

enum {
    WA_DETAIL_SIZE = 512
};

/* A row, without its URL. */
typedef struct wa_decision {
    int64_t id; /* 0 until it is saved */
    webarc_outcome outcome;
    wa_rule rule;
    int status;
    int64_t via_id;
    wa_way way;
    int repeats;   /* how often it was asked for again, with a cookie */
    bool leads_on; /* its capture has links, or redirects */
    /* Its place in the frontier, or 0. A URL that has a capture gets another turn when a shorter
     * way to it is found, and its links are then read from the store. So `depth` gives the same
     * URLs in whatever order the answers come. */
    int64_t turn;
    int64_t passed_in; /* the epoch whose filter let it pass, or 0 */
    char detail[WA_DETAIL_SIZE];
} wa_decision;

/* Takes any bytes, and keeps what fits as one line of text. */
void wa_decision_set_detail(wa_decision *decision, wa_str detail);

/* The rows of one snapshot. Each reader gives WEBARC_END if it finds none. */
typedef struct wa_decisions {
    wa_db *db;
    int64_t snapshot_id;
    wa_foresight *foresight; /* these two may be NULL */
    wa_sieve *sieve;
} wa_decisions;

/* Says that the URL will be looked for. */
webarc_status wa_decision_foresee(wa_decisions table, const wa_url *url);
webarc_status wa_decision_find(wa_decision *out, wa_decisions table, const wa_url *url);
webarc_status wa_decision_save(wa_decision *decision, wa_decisions table, const wa_url *url);

/* A row with the URLs that it names. All zeroes is ready, and reading again reuses its memory. */
typedef struct wa_entry {
    wa_decision decision;
    wa_url url;
    wa_buf via;
} wa_entry;

#define WA_ENTRY(name) WA_AUTO(wa_entry_free) wa_entry name = {0}

void wa_entry_free(wa_entry *entry);

/* The origin's first turns after `turn`: up to `*count` of them, which then says how many. */
webarc_status wa_entries_foresee(int64_t count, wa_decisions table, wa_str origin, int64_t turn);
webarc_status wa_entries_next_turns(wa_entry *entries, int64_t *count, wa_decisions table,
                                    wa_str origin, int64_t turn);

/* The URL that was met after the entry's own, of those that were refused unfetched, or got no
 * answer. */
webarc_status wa_entry_next_missed(wa_entry *entry, wa_decisions table);

webarc_status wa_entry_by_id(wa_entry *entry, wa_decisions table, int64_t id);

/* The row after the entry's own, of those whose capture redirects to `url`. */
webarc_status wa_entry_next_sent_to(wa_entry *entry, wa_decisions table, const wa_url *url);

/* The first URL of a trail that is cut. */
webarc_status wa_entry_first_cut(wa_entry *entry, wa_decisions table, int64_t trail);

/* The row after the entry's own, of seeds and of where they redirect to. */
webarc_status wa_entry_next_of_seeds(wa_entry *entry, wa_decisions table);

/* The last of those: of one seed, where its redirects end. WEBARC_END leaves the entry as it is. */
webarc_status wa_entry_last_of_seeds(wa_entry *entry, wa_decisions table);

#endif
