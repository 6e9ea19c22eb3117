#include "archive/report/holders.h"

#include "base/task.h"
#include "store/row.h"

/* The rules and the downloads of one site, as a holder and the figures of wa_dealings. A download
 * stands where a capture would, so that a condition on a capture's time holds for its day. */
#define DEALINGS                                                                             \
    "SELECT holder, 0, count(*) FILTER (WHERE agreement_state = 'asked'),"                   \
    " count(*) FILTER (WHERE agreement_state = 'signed'),"                                   \
    " count(*) FILTER (WHERE agreement_state = 'refused') FROM rights WHERE site_id = ?%1$d" \
    " AND coalesce(holder, agreement_state) IS NOT NULL GROUP BY holder"                     \
    " UNION ALL SELECT c.holder, CAST(sum(c.total) AS BIGINT), 0, 0, 0"                      \
    " FROM (SELECT site_id, holder, total, day AS time FROM download) c"                     \
    " JOIN site s ON s.id = c.site_id WHERE s.id = ?%1$d%2$s GROUP BY c.holder"

typedef struct statement {
    wa_buf sql;
    wa_value arguments[WA_MAX_ARGUMENTS + 2];
    wa_value *site_id;
    wa_arena arena;
} statement;

static void statement_free(statement *s)
{
    wa_buf_free(&s->sql);
    wa_arena_free(&s->arena);
}

static webarc_status check_conditions(const webarc_query *captures)
{
    for (size_t i = 0; i < captures->condition_count; i++) {
        const webarc_field_info *info = &captures->conditions[i].column->info;
        if (info->field != WEBARC_CAPTURE_TIME && info->field != WEBARC_CAPTURE_SITE)
            return wa_fail(WEBARC_ERR_INVALID, "downloads are counted by site and time, not by %s",
                           info->name);
    }
    return WEBARC_OK;
}

static webarc_status prepare(statement *s, const webarc_query *captures)
{
    int given = captures ? captures->argument_count : 0;
    if (captures) {
        WA_TRY(check_conditions(captures));
        WA_TRY(wa_query_copy_arguments(s->arguments, &s->arena, captures));
    }
    s->site_id = &s->arguments[given];
    wa_buf_printf(&s->sql, DEALINGS, given + 1, captures ? wa_buf_text(&captures->where) : "");
    return wa_buf_status(&s->sql);
}

static webarc_status count_site(wa_groups *holders, wa_db *db, statement *s, int64_t site_id)
{
    WA_ROWS(rows);
    *s->site_id = wa_int(site_id);
    webarc_status status = wa_db_query(&rows, db, s->sql.data, s->arguments);
    for (; status == WEBARC_OK; status = wa_rows_next(&rows)) {
        wa_group *holder;
        WA_TRY(wa_groups_find(&holder, holders, wa_rows_str(&rows, 0)));
        wa_group_add(holder, site_id, &(wa_sums){0});
        holder->dealings.downloads += wa_rows_int(&rows, 1);
        holder->dealings.asked += wa_rows_int(&rows, 2);
        holder->dealings.agreed += wa_rows_int(&rows, 3);
        holder->dealings.refused += wa_rows_int(&rows, 4);
    }
    return wa_end_is_ok(status);
}

webarc_status wa_holders_count(wa_groups *out, webarc_store *store, webarc_cursor *sites,
                               const webarc_query *captures, webarc_task *task)
{
    WA_AUTO(statement_free) statement s = {0};
    const webarc_site *site;
    webarc_status status;
    WA_TRY(prepare(&s, captures));
    while ((status = webarc_site_next(&site, sites)) == WEBARC_OK) {
        WA_TRY(wa_task_tick(task));
        WA_TRY(count_site(out, store->db, &s, wa_row_of(site)->id));
    }
    wa_groups_sort(out, WEBARC_SECTION_HOLDER);
    return wa_end_is_ok(status);
}

webarc_tally wa_holder_tally(const wa_group *holder)
{
    webarc_tally tally = wa_tally_without_figures(WEBARC_SECTION_HOLDER, holder->name);
    tally.sites = holder->sites;
    tally.downloads = holder->dealings.downloads;
    tally.agreements_asked = holder->dealings.asked;
    tally.agreements_signed = holder->dealings.agreed;
    tally.agreements_refused = holder->dealings.refused;
    return tally;
}
