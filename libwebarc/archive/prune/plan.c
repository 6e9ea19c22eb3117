#include "archive/prune/plan.h"

/* clang-format off */
#define ENTRIES(fate)                                                                              \
    "SELECT c.id, CASE WHEN " WA_HAS_THE_BYTES " THEN p.id END, p.checksum,"        \
    " c.start, c.length, " fate ", coalesce(c.long_url, c.url)"                                    \
    " FROM capture c LEFT JOIN payload p ON p.id = c.payload_id"                                   \
    " WHERE c.file_id = ?1 ORDER BY c.start"

#define IS_NOT_PRUNED(n) n ".pruned IS NULL"

/* A record outlasts its revisits in other files, so that at no moment does one lack its bytes. */
static const char pruning_sql[] =
    ENTRIES(WA_FATE(IS_NOT_PRUNED, "r.file_id <> c.file_id AND NOT " WA_IS_A_VERSIONS("r")));

static const char erasing_sql[] =
    ENTRIES("CASE WHEN " WA_HAS_THE_BYTES " AND " WA_IS_ERASED " THEN 2 ELSE 0 END");
/* clang-format on */

static const bool stays = false, goes = true;

void wa_plan_free(wa_plan *plan)
{
    wa_buf_free(&plan->path);
    wa_buf_free(&plan->entries);
    wa_map_clear(&plan->urls, NULL);
}

/* Where a URL has captures of both fates, a prune errs towards keeping and an erasure does not. */
static webarc_status note_url(wa_plan *plan, wa_str url, wa_fate fate, bool erases)
{
    const bool *now = fate == WA_FATE_STAYS ? &stays : &goes;
    const bool *before = wa_map_get(&plan->urls, url);
    if (before && *before == erases)
        return WEBARC_OK;
    wa_map_remove(&plan->urls, url);
    return wa_map_put(&plan->urls, url, (void *)now);
}

bool wa_plan_drops(const wa_plan *plan, wa_str url)
{
    return wa_map_get(&plan->urls, url) == &goes;
}

static webarc_status add_entry(wa_plan *plan, const wa_rows *rows, bool erases)
{
    wa_plan_entry entry = {wa_rows_int(rows, 0), wa_rows_int(rows, 1),
                           wa_rows_int(rows, 2), wa_rows_int(rows, 3),
                           wa_rows_int(rows, 4), (wa_fate)wa_rows_int(rows, 5)};
    plan->counts[entry.fate]++;
    wa_buf_add(&plan->entries, (wa_str){(const char *)&entry, sizeof entry});
    WA_TRY(wa_buf_status(&plan->entries));
    return note_url(plan, wa_rows_str(rows, 6), entry.fate, erases);
}

webarc_status wa_plan_make(wa_plan *plan, const wa_pruner *pruner)
{
    wa_db *db = pruner->store->db;
    WA_ROWS(rows);
    WA_TRY(wa_db_query(&rows, db,
                       "SELECT path, length, snapshot_id, digest FROM file"
                       " WHERE id = ?1 AND closed = 1",
                       WA_ARGS(wa_int(plan->file_id))));
    wa_buf_add(&plan->path, wa_rows_str(&rows, 0));
    WA_TRY(wa_buf_status(&plan->path));
    plan->length = wa_rows_int(&rows, 1);
    plan->snapshot_id = wa_rows_int(&rows, 2);
    plan->is_imported = wa_rows_digest(&plan->digest, &rows, 3);
    webarc_status status = wa_db_query(&rows, db, pruner->erases ? erasing_sql : pruning_sql,
                                       WA_ARGS(wa_int(plan->file_id)));
    for (; status == WEBARC_OK; status = wa_rows_next(&rows))
        WA_TRY(add_entry(plan, &rows, pruner->erases));
    return wa_end_is_ok(status);
}

webarc_status wa_plan_check(const wa_plan *plan, const wa_pruner *pruner)
{
    WA_PLAN(now, plan->file_id);
    WA_TRY(wa_plan_make(&now, pruner));
    if (now.entries.len != plan->entries.len)
        return WEBARC_END;
    const wa_plan_entry *is = (void *)now.entries.data;
    WA_EACH_ENTRY(was, plan)
    {
        if (is->capture_id != was->capture_id ||
            (was->fate != WA_FATE_STAYS && is->fate != was->fate))
            return WEBARC_END;
        is++;
    }
    return WEBARC_OK;
}
