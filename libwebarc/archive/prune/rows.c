#include "archive/prune/rows.h"

#include "archive/backup/bytes.h"
#include "archive/prune/chores.h"

static webarc_status add_file(wa_successor *successor, const wa_plan *plan, wa_db *db)
{
    wa_digest digest = {0};
    if (successor->length == 0)
        return WEBARC_OK;
    if (successor->is_hashed)
        WA_TRY(wa_hasher_finish(&digest, &successor->hasher));
    return wa_db_int(&successor->id, db,
                     "INSERT INTO file (snapshot_id, path, length, digest, closed)"
                     " VALUES (?1, ?2, ?3, ?4, 1) RETURNING id",
                     WA_ARGS(wa_positive(plan->snapshot_id), wa_text(successor->path.data),
                             wa_int(successor->length),
                             successor->is_hashed ? wa_blob(wa_digest_str(&digest)) : wa_null()));
}

static webarc_status remove_capture(int64_t id, wa_db *db)
{
    WA_TRY(wa_db_post(
        db, "DELETE FROM revisit WHERE warc_id = (SELECT warc_id FROM capture WHERE id = ?1)",
        WA_ARGS(wa_int(id))));
    return wa_db_post(db, "DELETE FROM capture WHERE id = ?1", WA_ARGS(wa_int(id)));
}

static webarc_status move_capture(const wa_plan_entry *entry, const wa_successor *to, wa_db *db)
{
    return wa_db_post(db, "UPDATE capture SET file_id = ?2, start = ?3, length = ?4 WHERE id = ?1",
                      WA_ARGS(wa_int(entry->capture_id), wa_int(to->id), wa_int(entry->new_start),
                              wa_int(entry->new_length)));
}

static webarc_status settle_capture(const wa_plan_entry *entry, const wa_successor *successors,
                                    wa_db *db)
{
    const wa_value *id = WA_ARGS(wa_int(entry->capture_id));
    if (entry->fate == WA_FATE_GOES)
        return remove_capture(entry->capture_id, db);
    if (entry->fate == WA_FATE_STAYS)
        return move_capture(entry, &successors[WA_SUCCESSOR_KEPT], db);
    WA_TRY(wa_db_post(db, "UPDATE capture SET storage = 'duplicate' WHERE id = ?1", id));
    return move_capture(entry, &successors[WA_SUCCESSOR_HEADS], db);
}

/* Captures that still have the payload are erased, or are versions' that nobody needs. */
static const char *const remove_payload_sql[] = {
    "DELETE FROM carried WHERE capture_id IN (SELECT id FROM capture WHERE payload_id = ?1)",
    "UPDATE capture SET payload_id = NULL, good = 0 WHERE payload_id = ?1",
    "DELETE FROM payload WHERE id = ?1"};

static webarc_status settle_payload(const wa_plan_entry *entry, const wa_successor *kept, wa_db *db)
{
    wa_value id = wa_int(entry->payload_id);
    if (entry->fate == WA_FATE_STAYS)
        return wa_db_post(db, "UPDATE payload SET file_id = ?2, start = ?3 WHERE id = ?1",
                          WA_ARGS(id, wa_int(kept->id), wa_int(entry->new_start)));
    for (size_t i = 0; i < WA_COUNT(remove_payload_sql); i++)
        WA_TRY(wa_db_post(db, remove_payload_sql[i], WA_ARGS(id)));
    return WEBARC_OK;
}

/* A server does not enforce these references. */
static webarc_status remove_file(const wa_plan *plan, wa_db *db)
{
    WA_TRY(wa_db_run(db,
                     "DELETE FROM file WHERE id = ?1"
                     " AND NOT EXISTS (SELECT 1 FROM capture WHERE file_id = ?1)"
                     " AND NOT EXISTS (SELECT 1 FROM payload WHERE file_id = ?1)",
                     WA_ARGS(wa_int(plan->file_id))));
    if (wa_db_changes(db) == 0)
        return wa_fail(WEBARC_ERR_DAMAGED, "it has a payload that is no capture's");
    WA_BUF(copy); /* which a repair that was killed may have left */
    wa_buf_printf(&copy, "%s" WA_NEXT_SUFFIX, plan->path.data);
    WA_TRY(wa_buf_status(&copy));
    WA_TRY(wa_chore_remove(db, copy.data));
    return wa_chore_remove(db, plan->path.data);
}

/* clang-format off */
#define SUM(value) "coalesce(sum(" value "), 0)"
#define SUM_IF(condition, value) SUM("CASE WHEN " condition " THEN " value " END")

static const char recount_sql[] =
    "UPDATE snapshot SET (captures, duplicates, not_modified, bytes, received_bytes, spared_bytes)"
    " = (SELECT count(*), " SUM_IF("storage = 'duplicate'", "1")
    ", " SUM_IF("storage = 'not-modified'", "1") ", " SUM("size")
    ", " SUM_IF("storage <> 'not-modified'", "size") ", " SUM_IF("storage <> 'stored'", "size")
    " FROM capture WHERE snapshot_id = ?1),"
    " stored_bytes = (SELECT " SUM("length") " FROM file WHERE snapshot_id = ?1)"
    " WHERE id = ?1 AND ended IS NOT NULL";
/* clang-format on */

/* A file that could not be read record by record has the same bytes as its copy. */
static webarc_status remove_originals(const wa_plan *plan, wa_db *db)
{
    const wa_value *snapshot = WA_ARGS(wa_int(plan->snapshot_id));
    WA_TRY(wa_db_post(db,
                      "INSERT INTO chore (path) SELECT path FROM file WHERE snapshot_id = ?1 "
                      "AND " WA_IS_AN_ORIGINAL,
                      snapshot));
    return wa_db_post(db, "DELETE FROM file WHERE snapshot_id = ?1 AND " WA_IS_AN_ORIGINAL,
                      snapshot);
}

webarc_status wa_successors_take_rows(wa_successor successors[WA_SUCCESSOR_COUNT],
                                      const wa_plan *plan, wa_db *db)
{
    for (int i = 0; i < WA_SUCCESSOR_COUNT; i++)
        WA_TRY(add_file(&successors[i], plan, db));
    WA_EACH_ENTRY(entry, plan)
    WA_TRY(settle_capture(entry, successors, db));
    WA_EACH_ENTRY(entry, plan)
    if (entry->payload_id)
        WA_TRY(settle_payload(entry, &successors[WA_SUCCESSOR_KEPT], db));
    WA_TRY(remove_file(plan, db));
    if (plan->is_imported)
        WA_TRY(remove_originals(plan, db));
    WA_TRY(wa_db_post(db, recount_sql, WA_ARGS(wa_int(plan->snapshot_id))));
    return wa_chore_describe(db, plan->snapshot_id);
}
