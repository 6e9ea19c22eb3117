#include "archive/report/attention.h"

#include <inttypes.h>

#include "archive/report/groups.h"
#include "archive/report/overdue.h"
#include "store/snapshot.h"

static void add(wa_concerns *to, const webarc_site *site, webarc_concern concern, webarc_time since,
                wa_str detail)
{
    webarc_tally *row = &to->rows[to->count++];
    *row = wa_tally_without_figures(WEBARC_SECTION_ATTENTION, site->name);
    row->concern = concern;
    row->since = since;
    row->detail = wa_arena_copy(&to->arena, detail);
}

static webarc_concern concern_of_state(wa_str state)
{
    if (wa_str_is(state, wa_state_names[WEBARC_SNAPSHOT_STATE_FAILED]))
        return WEBARC_CONCERN_FAILED;
    if (wa_str_is(state, wa_state_names[WEBARC_SNAPSHOT_STATE_PARTIAL]))
        return WEBARC_CONCERN_PARTIAL;
    if (wa_str_is(state, wa_state_names[WEBARC_SNAPSHOT_STATE_PAUSED]))
        return WEBARC_CONCERN_PAUSED;
    return WEBARC_CONCERN_NONE;
}

/* `visited` is as wa_overdue_slot takes it, or INT64_MAX while a crawl runs. */
static webarc_status judge_latest_snapshot(wa_concerns *out, webarc_time *visited, wa_db *db,
                                           const webarc_site *site)
{
    *visited = WEBARC_NONE;
    WA_ROWS(rows);
    webarc_status status =
        wa_db_query(&rows, db,
                    "SELECT state, coalesce(ended, started), reason FROM snapshot n"
                    " WHERE site_id = ?1 AND number > 0 ORDER BY ended IS NULL DESC, " WA_MOMENT_OF(
                        "n") " DESC, number DESC LIMIT 1",
                    WA_ARGS(wa_int(wa_row_of(site)->id)));
    if (status == WEBARC_END)
        add(out, site, WEBARC_CONCERN_NEVER_HARVESTED, site->added, (wa_str){0});
    if (status != WEBARC_OK)
        return wa_end_is_ok(status);
    bool is_running =
        wa_str_is(wa_rows_str(&rows, 0), wa_state_names[WEBARC_SNAPSHOT_STATE_RUNNING]);
    *visited = is_running ? INT64_MAX : wa_rows_int(&rows, 1);
    webarc_concern concern = concern_of_state(wa_rows_str(&rows, 0));
    if (concern != WEBARC_CONCERN_NONE)
        add(out, site, concern, wa_rows_int(&rows, 1), wa_rows_str(&rows, 2));
    return wa_arena_status(&out->arena);
}

/* One that is older than the current snapshot can no longer be approved. */
static webarc_status judge_held(wa_concerns *out, wa_db *db, const webarc_site *site)
{
    WA_ROWS(rows);
    WA_BUF(detail);
    if (site->current == WEBARC_NONE || site->current == site->snapshots)
        return WEBARC_OK;
    webarc_status status = wa_db_query(&rows, db,
                                       "SELECT number, ended FROM snapshot WHERE site_id = ?1"
                                       " AND number > ?2 AND verdict = 'held'"
                                       " ORDER BY number DESC LIMIT 1",
                                       WA_ARGS(wa_int(wa_row_of(site)->id), wa_int(site->current)));
    if (status != WEBARC_OK)
        return wa_end_is_ok(status);
    wa_buf_printf(&detail, "snapshot %" PRId64 " waits to be approved or rejected",
                  wa_rows_int(&rows, 0));
    WA_TRY(wa_buf_status(&detail));
    add(out, site, WEBARC_CONCERN_HELD, wa_rows_int(&rows, 1), wa_buf_str(&detail));
    return wa_arena_status(&out->arena);
}

static webarc_status judge_journal(wa_concerns *out, webarc_store *store, const webarc_site *site)
{
    WA_ROW(row);
    webarc_status status = wa_row_select(&row, store, WEBARC_KIND_SERIAL, "s.id = ?1",
                                         WA_ARGS(wa_int(wa_row_of(site)->id)));
    if (status == WEBARC_OK && row->as.serial.silent)
        add(out, site, WEBARC_CONCERN_SILENT, row->as.serial.renewed, (wa_str){0});
    return wa_end_is_ok(status);
}

/* WEBARC_END for a site that only a campaign visits. That reports its domains itself, and its dead
 * ones would bury the sites that someone looks after. */
static webarc_status check_outside_campaigns(wa_db *db, const webarc_site *site)
{
    int64_t id = wa_row_of(site)->id;
    return wa_db_int(&id, db,
                     "SELECT id FROM site WHERE id = ?1 AND (coalesce(due, 0) < ?2"
                     " OR NOT EXISTS (SELECT 1 FROM domain WHERE site_id = ?1))",
                     WA_ARGS(wa_int(id), wa_int(INT64_MAX)));
}

webarc_status wa_concerns_find(wa_concerns *out, webarc_store *store, const webarc_site *site)
{
    wa_concerns_free(out);
    if (site->retired != WEBARC_NONE)
        return WEBARC_OK;
    webarc_status status = check_outside_campaigns(store->db, site);
    if (status != WEBARC_OK)
        return wa_end_is_ok(status);
    webarc_time visited, slot = WEBARC_NONE;
    bool is_held_back = false;
    WA_TRY(judge_latest_snapshot(out, &visited, store->db, site));
    WA_TRY(judge_held(out, store->db, site));
    if (visited != INT64_MAX)
        WA_TRY(wa_overdue_slot(&slot, &is_held_back, store, wa_row_of(site)->id, visited,
                               wa_db_now(store->db)));
    if (slot != WEBARC_NONE)
        add(out, site, WEBARC_CONCERN_OVERDUE, slot,
            wa_str_of(is_held_back ? "its visit is paused" : NULL));
    return judge_journal(out, store, site);
}

void wa_concerns_free(wa_concerns *concerns)
{
    wa_arena_free(&concerns->arena);
    concerns->count = 0;
}
