#include "crawl/decision.h"

#include "base/argument.h"
#include "db/url_key.h"
#include "store/kinds.h"
#include "store/met.h"

#define DECISION_COLUMNS                                                                          \
    "d.id, d.outcome, d.rule, d.status, d.via_id, d.depth, d.beyond, d.step, d.hops, d.leads_on," \
    " d.turn, d.passed_in, d.is_guess, d.trail, d.barren,"                                        \
    " d.repeats, d.detail"

/* With a join, a server that last saw the frontier empty would sort all of it for each few turns.
 */
#define SELECT_ENTRY_WHERE                                                        \
    "SELECT " DECISION_COLUMNS ", coalesce(d.long_url, d.url),"                   \
    " (SELECT coalesce(v.long_url, v.url) FROM decision v WHERE v.id = d.via_id)" \
    " FROM decision d WHERE "
#define SELECT_ENTRY SELECT_ENTRY_WHERE "d.snapshot_id = ?1"

enum column {
    ID,
    OUTCOME,
    RULE,
    STATUS,
    VIA_ID,
    DEPTH,
    BEYOND,
    STEP,
    HOPS,
    LEADS_ON,
    TURN,
    PASSED_IN,
    IS_GUESS,
    TRAIL,
    BARREN,
    REPEATS,
    DETAIL,
    URL,
    VIA
};

/* `out` must be zeroed. */
static void copy_text(char *out, size_t size, wa_str text)
{
    if (text.len > 0)
        memcpy(out, text.data, WA_MIN(text.len, size - 1));
}

void wa_decision_set_detail(wa_decision *decision, wa_str detail)
{
    WA_BUF(line);
    wa_utf8_add_line(&line, detail, sizeof decision->detail - 1);
    memcpy(decision->detail, wa_buf_text(&line), line.len + 1);
}

static webarc_outcome outcome_named(wa_str name)
{
    return (webarc_outcome)wa_str_index(name, wa_outcome_names);
}

static webarc_status read_decision(wa_decision *out, const wa_rows *rows)
{
    *out = (wa_decision){
        .id = wa_rows_int(rows, ID),
        .outcome = outcome_named(wa_rows_str(rows, OUTCOME)),
        .rule = wa_rule_named(wa_rows_str(rows, RULE)),
        .status = (int)wa_rows_int(rows, STATUS),
        .via_id = wa_rows_int(rows, VIA_ID),
        .way = {wa_rows_int(rows, DEPTH), wa_rows_int(rows, BEYOND),
                (wa_step)wa_rows_int(rows, STEP), .is_guess = wa_rows_int(rows, IS_GUESS) != 0,
                .trail = wa_rows_int(rows, TRAIL), .barren = wa_rows_int(rows, BARREN)},
        .repeats = (int)wa_rows_int(rows, REPEATS),
        .leads_on = wa_rows_int(rows, LEADS_ON) != 0,
        .turn = wa_rows_int(rows, TURN),
        .passed_in = wa_rows_int(rows, PASSED_IN),
    };
    copy_text(out->way.hops, sizeof out->way.hops, wa_rows_str(rows, HOPS));
    copy_text(out->detail, sizeof out->detail, wa_rows_str(rows, DETAIL));
    if (out->outcome == WEBARC_OUTCOME_NONE || out->rule == WA_RULE_COUNT)
        return wa_fail(WEBARC_ERR_DAMAGED, "a decision has an unknown outcome or rule");
    return WEBARC_OK;
}

static const char find_sql[] =
    "SELECT " DECISION_COLUMNS " FROM decision d WHERE d.snapshot_id = ?1 AND d.url = ?2";

static webarc_status query(wa_rows *rows, wa_decisions table, const char *sql,
                           const wa_value *arguments)
{
    return table.foresight ? wa_foresight_query(rows, table.foresight, sql, arguments)
                           : wa_db_query(rows, table.db, sql, arguments);
}

static bool is_new(wa_decisions table, const wa_url *url)
{
    return table.sieve && wa_sieve_lacks(table.sieve, wa_buf_str(&url->href));
}

webarc_status wa_decision_foresee(wa_decisions table, const wa_url *url)
{
    if (is_new(table, url))
        return WEBARC_OK;
    wa_url_key key;
    WA_TRY(wa_url_key_make(&key, wa_buf_str(&url->href)));
    return wa_foresight_ask(table.foresight, find_sql, WA_ARGS(wa_int(table.snapshot_id), key.url));
}

webarc_status wa_decision_find(wa_decision *out, wa_decisions table, const wa_url *url)
{
    if (is_new(table, url))
        return WEBARC_END;
    WA_ROWS(rows);
    wa_url_key key;
    WA_TRY(wa_url_key_make(&key, wa_buf_str(&url->href)));
    WA_TRY(query(&rows, table, find_sql, WA_ARGS(wa_int(table.snapshot_id), key.url)));
    return read_decision(out, &rows);
}

/* clang-format off */
#define CHANGING(of)                                                                              \
    of "outcome," of "rule," of "status," of "via_id," of "depth," of "beyond," of "step,"        \
    of "hops," of "leads_on," of "detail," of "turn," of "origin," of "passed_in," of "is_guess," \
    of "trail," of "barren," of "repeats"

/* One statement for new rows and old, so that a server gets only a row's last state. */
static const char save_sql[] =
    "INSERT INTO decision (id, snapshot_id, url, long_url," CHANGING(" ") ")"
    " VALUES (?1, ?2, ?3, ?4,"
    " ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15, ?16, ?17, ?18, ?19, ?20, ?21)"
    " ON CONFLICT (id) DO UPDATE SET (" CHANGING(" ") ") = (" CHANGING(" excluded.") ")";
/* clang-format on */

webarc_status wa_decision_save(wa_decision *decision, wa_decisions table, const wa_url *url)
{
    const wa_decision *d = decision;
    wa_url_key key;
    WA_TRY(wa_url_key_make(&key, wa_buf_str(&url->href)));
    if (table.foresight)
        wa_foresight_forget(table.foresight, find_sql, WA_ARGS(wa_int(table.snapshot_id), key.url));
    if (!d->id && table.sieve)
        wa_sieve_add(table.sieve, wa_buf_str(&url->href));
    if (!d->id)
        WA_TRY(wa_db_new_id(&decision->id, table.db, "decision"));
    return wa_db_put(table.db, save_sql,
                     WA_ARGS(wa_int(d->id), wa_int(table.snapshot_id), key.url, key.long_url,
                             wa_text(wa_outcome_names[d->outcome]), wa_text(wa_rule_name(d->rule)),
                             wa_positive(d->status), wa_positive(d->via_id), wa_int(d->way.depth),
                             wa_int(d->way.beyond), wa_int(d->way.step), wa_text(d->way.hops),
                             wa_int(d->leads_on), wa_text(d->detail), wa_positive(d->turn),
                             d->turn ? wa_span(wa_url_origin(url)) : wa_null(),
                             wa_positive(d->passed_in), wa_int(d->way.is_guess),
                             wa_positive(d->way.trail), wa_int(d->way.barren), wa_int(d->repeats)));
}

void wa_entry_free(wa_entry *entry)
{
    wa_url_free(&entry->url);
    wa_buf_free(&entry->via);
}

static webarc_status read_entry(wa_entry *entry, const wa_rows *rows)
{
    WA_TRY(read_decision(&entry->decision, rows));
    wa_buf_clear(&entry->via);
    wa_buf_add(&entry->via, wa_rows_str(rows, VIA));
    WA_TRY(wa_buf_status(&entry->via));
    return wa_url_parse(&entry->url, wa_rows_str(rows, URL), NULL, NULL);
}

static webarc_status select_entry(wa_entry *entry, wa_db *db, const char *sql,
                                  const wa_value *arguments)
{
    WA_ROWS(rows);
    WA_TRY(wa_db_query(&rows, db, sql, arguments));
    return read_entry(entry, &rows);
}

static const char turns_sql[] =
    SELECT_ENTRY " AND d.origin = ?2 AND d.turn > ?3 ORDER BY d.turn LIMIT ?4";

webarc_status wa_entries_foresee(int64_t count, wa_decisions table, wa_str origin, int64_t turn)
{
    return wa_foresight_ask(
        table.foresight, turns_sql,
        WA_ARGS(wa_int(table.snapshot_id), wa_span(origin), wa_int(turn), wa_int(count)));
}

webarc_status wa_entries_next_turns(wa_entry *entries, int64_t *count, wa_decisions table,
                                    wa_str origin, int64_t turn)
{
    WA_ROWS(rows);
    webarc_status status =
        query(&rows, table, turns_sql,
              WA_ARGS(wa_int(table.snapshot_id), wa_span(origin), wa_int(turn), wa_int(*count)));
    for (*count = 0; status == WEBARC_OK; status = wa_rows_next(&rows))
        WA_TRY(read_entry(&entries[(*count)++], &rows));
    return *count > 0 ? wa_end_is_ok(status) : status;
}

webarc_status wa_entry_next_missed(wa_entry *entry, wa_decisions table)
{
    return select_entry(entry, table.db,
                        SELECT_ENTRY_WHERE WA_IS_MET_BY(
                            "?1") " AND d.id > ?2"
                                  " AND d.outcome IN ('refused', 'failed') AND d.status IS NULL"
                                  " ORDER BY d.id LIMIT 1",
                        WA_ARGS(wa_int(table.snapshot_id), wa_int(entry->decision.id)));
}

webarc_status wa_entry_by_id(wa_entry *entry, wa_decisions table, int64_t id)
{
    return select_entry(entry, table.db, SELECT_ENTRY " AND d.id = ?2",
                        WA_ARGS(wa_int(table.snapshot_id), wa_int(id)));
}

webarc_status wa_entry_next_sent_to(wa_entry *entry, wa_decisions table, const wa_url *url)
{
    return select_entry(
        entry, table.db,
        SELECT_ENTRY " AND d.url IN (SELECT url FROM capture WHERE snapshot_id = ?1"
                     " AND substr(redirect, 1, 200) = substr(?2, 1, 200) AND redirect = ?2)"
                     " AND d.id + 0 > ?3 ORDER BY d.id + 0 LIMIT 1",
        WA_ARGS(wa_int(table.snapshot_id), wa_text(url->href.data), wa_int(entry->decision.id)));
}

webarc_status wa_entry_first_cut(wa_entry *entry, wa_decisions table, int64_t trail)
{
    return select_entry(entry, table.db,
                        SELECT_ENTRY " AND d.rule = 'trap' AND d.trail = ?2 ORDER BY d.id LIMIT 1",
                        WA_ARGS(wa_int(table.snapshot_id), wa_int(trail)));
}

webarc_status wa_entry_next_of_seeds(wa_entry *entry, wa_decisions table)
{
    return select_entry(entry, table.db,
                        SELECT_ENTRY " AND d.id > ?2 AND coalesce(rtrim(d.hops, 'R'), '') = ''"
                                     " ORDER BY d.id LIMIT 1",
                        WA_ARGS(wa_int(table.snapshot_id), wa_int(entry->decision.id)));
}

webarc_status wa_entry_last_of_seeds(wa_entry *entry, wa_decisions table)
{
    return select_entry(entry, table.db,
                        SELECT_ENTRY " AND coalesce(rtrim(d.hops, 'R'), '') = ''"
                                     " ORDER BY d.id DESC LIMIT 1",
                        WA_ARGS(wa_int(table.snapshot_id)));
}
