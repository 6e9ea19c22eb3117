#include "document/standing.h"

#include "store/kinds/document.h"

#include "base/task.h"
#include "store/copy.h"

enum {
    MOST_LISTED = 64 * 1024,
    MOST_AT_ONCE = 256
};

/* A change to many rows. `list` gives the ids after ?2 of the site ?1, for the snapshot with the
 * number ?3 and the id ?4, and ?5 of them at most. Each of `steps` changes the row ?1, for the
 * snapshot with the number ?2. */
typedef struct sweep {
    const char *list;
    const char *steps[4];
} sweep;

static const sweep ending_stays = {
    "SELECT id FROM document_address WHERE site_id = ?1 AND id + 0 > ?2 AND since <= ?3"
    " AND gone_in IS NULL EXCEPT SELECT a.id FROM capture c JOIN document_address a"
    " ON a.site_id = ?1 AND a.url = c.url AND a.digest = c.content_digest"
    " WHERE " WA_IS_IN_COPY("?4") " ORDER BY 1 LIMIT ?5",
    {"UPDATE document_address SET gone_in = ?2 WHERE id = ?1"}};

#define IN_USE " FROM document_address b WHERE b.document_id = ?1 AND b.gone_in IS NULL"

/* When only an earlier version is left, that is the present one again. */
static const char go_back_sql[] =
    "UPDATE document SET version_id = (SELECT max(b.version_id)" IN_USE "),"
    " collected = (SELECT c.time FROM document_version v JOIN capture c ON c.id = v.capture_id"
    " WHERE v.id = (SELECT max(b.version_id)" IN_USE ")),"
    " selection = " WA_SELECTION_OF(
        "(SELECT max(b.version_id)" IN_USE
        ")") ","
             " change = 'revised', changed_in = ?2 WHERE id = ?1 AND EXISTS (SELECT 1" IN_USE ")"
             " AND version_id NOT IN (SELECT b.version_id" IN_USE ")";

/* The main address stays while it serves. To lose it for one that was there already is no move. */
static const char readdress_sql[] =
    "UPDATE document SET address_id = best.id,"
    " change = CASE WHEN best.is_move THEN 'moved' ELSE change END,"
    " changed_in = CASE WHEN best.is_move THEN ?2 ELSE changed_in END"
    " FROM (SELECT b.id,"
    "  b.since = ?2 AND b.url <> a.url AND coalesce(d.changed_in, 0) <> ?2 AS is_move"
    "  FROM document d JOIN document_address a ON a.id = d.address_id"
    "  JOIN document_address b ON b.document_id = d.id AND b.version_id = d.version_id"
    "  WHERE d.id = ?1 AND b.gone_in IS NULL AND b.url IS NOT NULL"
    "  ORDER BY b.url <> coalesce(a.url, ''), b.id + 0 LIMIT 1) best WHERE document.id = ?1";

static const char withdraw_sql[] =
    "UPDATE document SET change = 'withdrawn', changed_in = ?2"
    " WHERE id = ?1 AND change <> 'withdrawn' AND NOT EXISTS (SELECT 1" IN_USE ")";

static const char rest_sql[] =
    "UPDATE document SET change = 'unchanged'"
    " WHERE id = ?1 AND coalesce(changed_in, 0) <> ?2 AND EXISTS (SELECT 1" IN_USE ")";

#define DOCUMENTS(condition)                                                  \
    "SELECT id FROM document d WHERE site_id = ?1 AND id > ?2 AND " condition \
    " ORDER BY id LIMIT ?5"

static const sweep settling_the_stirred = {
    DOCUMENTS("(change <> 'new' OR coalesce(changed_in, 0) <> ?3) AND EXISTS (SELECT 1"
              " FROM document_address WHERE document_id = d.id AND ?3 IN (since, gone_in))"),
    {go_back_sql, readdress_sql, withdraw_sql, rest_sql}};

static const sweep settling_the_others = {
    DOCUMENTS("change IN ('new', 'revised', 'moved') AND coalesce(changed_in, 0) <> ?3"),
    {rest_sql}};

static webarc_status change(const wa_docket *docket, const sweep *how, const int64_t *ids,
                            size_t count)
{
    wa_db *db = docket->store->db;
    WA_TRANSACTION(transaction);
    WA_TRY(wa_task_poll(docket->task));
    WA_TRY(wa_transaction_begin(&transaction, db));
    for (size_t i = 0; i < count; i++)
        for (size_t step = 0; step < WA_COUNT(how->steps) && how->steps[step]; step++)
            WA_TRY(wa_db_post(db, how->steps[step],
                              WA_ARGS(wa_int(ids[i]), wa_int(docket->snapshot))));
    return wa_transaction_commit(&transaction);
}

static webarc_status run(const wa_docket *docket, const sweep *how, int64_t snapshot_id)
{
    WA_BUF(listed);
    int64_t last_id = 0;
    for (size_t count = MOST_LISTED; count == MOST_LISTED;) {
        wa_buf_clear(&listed);
        WA_TRY(wa_db_ids(&listed, docket->store->db, how->list,
                         WA_ARGS(wa_int(docket->site_id), wa_int(last_id), wa_int(docket->snapshot),
                                 wa_int(snapshot_id), wa_int(MOST_LISTED))));
        const int64_t *ids = (void *)listed.data;
        count = listed.len / sizeof *ids;
        last_id = count > 0 ? ids[count - 1] : last_id;
        for (size_t at = 0; at < count; at += MOST_AT_ONCE)
            WA_TRY(change(docket, how, ids + at, WA_MIN(count - at, MOST_AT_ONCE)));
    }
    return WEBARC_OK;
}

webarc_status wa_standing_end_stays(const wa_docket *docket, int64_t snapshot_id)
{
    return run(docket, &ending_stays, snapshot_id);
}

webarc_status wa_standing_settle(const wa_docket *docket)
{
    WA_TRY(run(docket, &settling_the_stirred, 0));
    return run(docket, &settling_the_others, 0);
}
