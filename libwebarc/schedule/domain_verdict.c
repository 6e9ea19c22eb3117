#include "schedule/domain_verdict.h"

#include <libpsl.h>

#include "base/address.h"
#include "base/map.h"
#include "base/pattern.h"
#include "crawl/decision.h"
#include "crawl/recall.h"
#include "format/http.h"
#include "store/met.h"
#include "store/snapshot.h"

enum {
    START_READ = 16 * 1024,
    MOST_PARKED_CAPTURES = 100, /* a registrar's own site uses the same words */
    MOST_LINKED = 2000,
    URLS_PER_QUERY = 1000
};

/* What registrars' and brokers' pages say, and whose they are. */
static const char parking[] =
    "(?i)domain( name)?( \\S+)? (is|may be) (for sale|parked)"
    "|(buy|purchase) this domain|parked (free|domain)|domain parking"
    "|diese domain (steht zum verkauf|kaufen)"
    "|domaine est (à|en) vente|dominio (está )?en venta"
    "|домен (продается|продаётся|припаркован)|domena (je )?na prodaju"
    "|\\b(sedoparking|parkingcrew|bodis|hugedomains|afternic)\\.(com|net)";

void wa_domain_verdict_free(wa_domain_verdict *verdict)
{
    wa_buf_free(&verdict->detail);
    wa_buf_free(&verdict->linked);
}

static bool is_within(const wa_url *url, wa_str domain)
{
    for (wa_str host = wa_url_bare_authority(url); host.len > 0; wa_str_cut(&host, '.'))
        if (wa_str_equal(host, domain))
            return true;
    return false;
}

/* A server may send any bytes, so as much is read as can be decoded. */
static webarc_status read_start(wa_buf *text, const webarc_store *store, wa_decisions table,
                                const wa_url *url)
{
    WA_AUTO(wa_arena_free) wa_arena arena = {0};
    WA_AUTO(wa_recall_close) wa_recall recall = {0};
    wa_own_capture capture;
    webarc_status status =
        wa_earlier_capture(&capture, &arena, table.db, table.snapshot_id, wa_buf_str(&url->href));
    if (status != WEBARC_OK)
        return wa_end_is_ok(status);
    status = wa_recall_open(&recall, store->path, &capture);
    if (status == WEBARC_OK)
        status = wa_read_into(&recall.content.reader, text, START_READ);
    return status == WEBARC_ERR_MEMORY ? status : wa_buf_status(text);
}

static webarc_status is_parked(bool *out, const webarc_store *store, wa_decisions table,
                               const wa_entry *start)
{
    WA_BUF(text);
    wa_pattern *pattern;
    wa_buf_printf(&text, "%s\n", start->url.href.data);
    WA_TRY(read_start(&text, store, table, &start->url));
    WA_TRY(wa_pattern_new(&pattern, parking));
    *out = wa_pattern_matches(pattern, wa_buf_str(&text));
    wa_pattern_free(pattern);
    return WEBARC_OK;
}

static bool turns_away(int64_t status)
{
    return status == 401 || status == 403 || status == 429 || status == 451;
}

static int64_t count_of(const webarc_count *counts, const char *name)
{
    for (; counts->name; counts++)
        if (strcmp(counts->name, name) == 0)
            return counts->count;
    return 0;
}

/* Many let the first pages through, and then shut the door. */
static bool is_blocked(const webarc_snapshot *snapshot, const wa_decision *start)
{
    int64_t refusals = count_of(snapshot->statuses, "403") + count_of(snapshot->statuses, "429");
    return turns_away(start->status) || start->rule == WA_RULE_ROBOTS ||
           2 * refusals > snapshot->captures;
}

/* That says nothing of the domain. */
static bool was_kept_out(const wa_decision *start)
{
    return start->rule == WA_RULE_RESTRAINT || start->outcome == WEBARC_OUTCOME_WAITING;
}

static const char *state_of(const webarc_snapshot *snapshot, const wa_decision *start)
{
    if (was_kept_out(start))
        return "skipped";
    if (is_blocked(snapshot, start))
        return "blocked";
    if (snapshot->state == WEBARC_SNAPSHOT_STATE_FAILED)
        return "dead";
    return count_of(snapshot->refused, "max-bytes") > 0 ? "limited" : "harvested";
}

static webarc_status add_linked(wa_buf *linked, wa_map *known, const wa_url *url)
{
    WA_BUF(host);
    wa_address address;
    wa_buf_add(&host, wa_url_host(url));
    WA_TRY(wa_buf_status(&host));
    const char *name = wa_address_parse(&address, wa_buf_str(&host))
                           ? NULL
                           : psl_registrable_domain(psl_builtin(), host.data);
    if (!name || wa_map_get(known, wa_str_of(name)))
        return WEBARC_OK;
    wa_buf_printf(linked, "%s ", name);
    return wa_map_put(known, wa_str_of(name), linked);
}

/* Of the URLs that were met after the one with the id `last`, which it moves on. WEBARC_END if they
 * were the last. */
static webarc_status find_some_linked(wa_buf *linked, wa_map *known, int64_t *last,
                                      wa_decisions table, wa_str domain)
{
    WA_ROWS(rows);
    WA_URL(url);
    int count = 0;
    webarc_status status =
        wa_db_query(&rows, table.db,
                    "SELECT url, id FROM decision d WHERE " WA_IS_MET_BY(
                        "?1") " AND id > ?2"
                              " AND is_guess = 0 AND rule IN ('offsite', 'redirect', 'embed', "
                              "'document', 'beyond')"
                              " ORDER BY id LIMIT ?3",
                    WA_ARGS(wa_int(table.snapshot_id), wa_int(*last), wa_int(URLS_PER_QUERY)));
    for (; status == WEBARC_OK && known->count < MOST_LINKED; status = wa_rows_next(&rows)) {
        if (wa_url_parse(&url, wa_rows_str(&rows, 0), NULL, NULL) == WEBARC_OK &&
            !is_within(&url, domain))
            WA_TRY(add_linked(linked, known, &url));
        if (++count == URLS_PER_QUERY) {
            *last = wa_rows_int(&rows, 1);
            return WEBARC_OK;
        }
    }
    return status == WEBARC_OK ? WEBARC_END : status;
}

static webarc_status find_linked(wa_buf *linked, wa_decisions table, wa_str domain)
{
    int64_t last = 0;
    wa_map known = {0};
    webarc_status status;
    do
        status = find_some_linked(linked, &known, &last, table, domain);
    while (status == WEBARC_OK);
    wa_map_clear(&known, NULL);
    WA_TRY(wa_end_is_ok(status));
    return wa_buf_status(linked);
}

webarc_status wa_domain_judge(wa_domain_verdict *verdict, webarc_store *store, int64_t snapshot_id)
{
    wa_decisions table = {store->db, snapshot_id};
    WA_ROW(row);
    WA_URL(seed);
    WA_ENTRY(start);
    bool parked = false;
    WA_TRY(wa_snapshot_by_id(&row, store, snapshot_id));
    const webarc_snapshot *snapshot = &row->as.snapshot;
    WA_TRY(wa_url_parse(&seed, wa_str_of(snapshot->seeds[0]), NULL, NULL));
    WA_TRY(wa_url_parse(&start.url, wa_buf_str(&seed.href), NULL, NULL));
    WA_TRY(wa_end_is_ok(wa_entry_last_of_seeds(&start, table)));
    if (snapshot->captures <= MOST_PARKED_CAPTURES)
        WA_TRY(is_parked(&parked, store, table, &start));
    verdict->bytes = snapshot->bytes;
    verdict->state = "parked";
    if (parked)
        return WEBARC_OK;
    wa_str domain = wa_url_bare_authority(&seed);
    bool is_alias = !is_within(&start.url, domain);
    verdict->state = is_alias ? "alias" : state_of(snapshot, &start.decision);
    wa_buf_add(&verdict->detail,
               is_alias ? wa_url_bare_authority(&start.url) : wa_str_of(snapshot->reason));
    WA_TRY(wa_buf_status(&verdict->detail));
    return find_linked(&verdict->linked, table, domain);
}
