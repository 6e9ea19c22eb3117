/* The differences of two snapshots, as rows. */
#include <inttypes.h>

#include "base/argument.h"
#include "base/task.h"
#include "change/compare.h"
#include "store/cursor.h"
#include "store/query.h"
#include "store/site.h"
#include "store/snapshot.h"

static webarc_status find_ended(wa_row **out, webarc_store *store, const char *site, int64_t number)
{
    WA_TRY(wa_snapshot_numbered(out, store, site, number));
    const webarc_snapshot *snapshot = &(*out)->as.snapshot;
    if (snapshot->ended != WEBARC_NONE && snapshot->pruned == WEBARC_NONE)
        return WEBARC_OK;
    return wa_fail(WEBARC_ERR_INVALID, "snapshot %" PRId64 " of \"%s\" has %s", number, site,
                   snapshot->ended == WEBARC_NONE ? "not ended" : "been pruned");
}

/* In place of a baseline that is pruned, the last copy before it that is not, if there is one. */
/* clang-format off */
static const char stand_in_sql[] =
    "SELECT k.number FROM snapshot n JOIN snapshot b ON b.site_id = n.site_id"
    " AND b.number = n.baseline_number JOIN snapshot k ON k.site_id = n.site_id"
    " WHERE n.id = ?1 AND b.pruned IS NOT NULL AND k.pruned IS NULL"
    " AND (" WA_MOMENT_OF("k") ", k.number) < (" WA_MOMENT_OF("b") ", b.number)"
    " AND k.verdict NOT IN ('held', 'rejected')"
    " ORDER BY " WA_MOMENT_OF("k") " DESC, k.number DESC LIMIT 1";
/* clang-format on */

static webarc_status find_baseline(int64_t *out, wa_db *db, const wa_row *snapshot)
{
    int64_t number;
    webarc_status status = wa_db_int(&number, db, stand_in_sql, WA_ARGS(wa_int(snapshot->id)));
    *out = status == WEBARC_OK ? number : snapshot->as.snapshot.baseline;
    return wa_end_is_ok(status);
}

static webarc_status find_latest(wa_row **out, webarc_store *store, const char *site)
{
    webarc_status status = wa_row_select(out, store, WEBARC_KIND_SNAPSHOT,
                                         "s.name = ?1 AND n.verdict <> 'rejected'"
                                         " ORDER BY " WA_MOMENT_OF("n") " DESC, n.number DESC",
                                         WA_ARGS(wa_text(site)));
    if (status != WEBARC_END)
        return status;
    return wa_fail(WEBARC_ERR_NOT_FOUND, "the site \"%s\" has no snapshot to compare yet", site);
}

/* A snapshot that got nothing proves nothing, so its copy is the one that was current. */
static webarc_status load(const wa_worksheet *sheet, wa_side side, const char *site, int64_t number)
{
    WA_ROW(row);
    WA_ROW(baseline);
    if (number == WEBARC_NONE)
        return WEBARC_OK;
    WA_TRY(find_ended(&row, sheet->store, site, number));
    if (row->as.snapshot.state != WEBARC_SNAPSHOT_STATE_FAILED)
        return wa_worksheet_load(sheet, side, row->id);
    if (row->as.snapshot.baseline == WEBARC_NONE)
        return WEBARC_OK;
    WA_TRY(find_ended(&baseline, sheet->store, site, row->as.snapshot.baseline));
    return wa_worksheet_load(sheet, side, baseline->id);
}

static webarc_status load_both(const wa_worksheet *sheet, const char *site, int64_t from,
                               int64_t to)
{
    WA_ROW(row);
    WA_TRY(to == WEBARC_NONE ? find_latest(&row, sheet->store, site)
                             : find_ended(&row, sheet->store, site, to));
    to = row->as.snapshot.number;
    if (from == WEBARC_NONE)
        WA_TRY(find_baseline(&from, sheet->store->db, row));
    WA_TRY(load(sheet, WA_SIDE_OLD, site, from));
    WA_TRY(load(sheet, WA_SIDE_NEW, site, to));
    return wa_db_run(
        sheet->db,
        "CREATE TEMP TABLE heading AS SELECT ?1 AS site, ?2 AS old_number, ?3 AS new_number",
        WA_ARGS(wa_text(site), wa_positive(from), wa_int(to)));
}

static webarc_status compare(const wa_worksheet *sheet, const webarc_settings *in_force)
{
    WA_AUTO(wa_cleaner_free_p) wa_cleaner *cleaner = NULL;
    WA_TRY(wa_cleaner_new(&cleaner, sheet->store->db, in_force));
    wa_cleaner_heed(cleaner, sheet->task);
    WA_TRY(wa_compare_all(sheet, cleaner));
    if (wa_cleaner_complaint(cleaner))
        wa_store_log(sheet->store, WEBARC_LOG_LEVEL_WARNING, "%s", wa_cleaner_complaint(cleaner));
    return WEBARC_OK;
}

webarc_status webarc_diff_snapshots(webarc_cursor **out, webarc_store *store, const char *site,
                                    int64_t from, int64_t to, const webarc_settings *settings,
                                    const webarc_query *query, webarc_task *task)
{
    WA_NEED_OUT(out);
    WA_NEED(store);
    WA_NEED_TEXT(site);
    WA_NEED_RANGE(from, WEBARC_NONE, INT64_MAX);
    WA_NEED_RANGE(to, WEBARC_NONE, INT64_MAX);
    WA_NEED_THAT(query, !query || query->kind->kind == WEBARC_KIND_DIFFERENCE,
                 "is of another kind of row");
    WA_TRY(wa_actor_needs(&store->actor, WEBARC_ROLE_CONTRIBUTOR, "compare snapshots"));
    WA_AUTO(wa_worksheet_close) wa_worksheet sheet = {store, task};
    WA_AUTO(webarc_query_free_p) webarc_query *all = NULL;
    WA_SETTINGS(in_force);
    int64_t site_id;
    wa_task_begin(task);
    WA_TRY(wa_site_id(&site_id, store, site));
    WA_TRY(wa_site_settings_in_force(&in_force, store, site_id, settings));
    WA_TRY(webarc_query_new(&all, WEBARC_KIND_DIFFERENCE));
    WA_TRY(wa_worksheet_open(&sheet));
    WA_TRY(load_both(&sheet, site, from, to));
    WA_TRY(compare(&sheet, in_force));
    return wa_cursor_apart(out, store, query ? query : all, &sheet.db);
}
