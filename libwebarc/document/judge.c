/* Decisions. Each is a row that remembers which was in force before it, so they undo as a stack. */
#include "document/judge.h"

#include <inttypes.h>

#include "base/argument.h"
#include "base/task.h"
#include "document/who.h"
#include "store/audited.h"
#include "store/kinds/document.h"
#include "store/query.h"
#include "store/row.h"
#include "store/stint.h"

/* A version by its id, or else by the other two. */
typedef struct version_key {
    int64_t id, document_id, number;
} version_key;

typedef struct judge {
    webarc_store *store;
    webarc_ruling ruling;
    const char *reason;
    wa_on_accept *on_accept;
    wa_buf who;
    webarc_cursor *cursor;
    wa_buf versions; /* their keys */
    int64_t count;
} judge;

static void judge_free(judge *j)
{
    wa_buf_free(&j->who);
    wa_buf_free(&j->versions);
    webarc_cursor_free(j->cursor);
}

static webarc_status prepare(judge *j, const char *who)
{
    WA_TRY(wa_actor_needs(&j->store->actor, WEBARC_ROLE_EDITOR, "judge documents"));
    WA_TRY(wa_remark_check(j->reason, "reason"));
    return wa_who_add(&j->who, &j->store->actor, who);
}

#define ADD_JUDGEMENT(selection)                                                            \
    "INSERT INTO judgement (version_id, previous_id, time, ruling, who, reason, selection)" \
    " SELECT v.id, v.judgement_id, ?2, ?3, ?4, ?5, " selection " FROM document_version v"   \
    " LEFT JOIN judgement j ON j.id = v.judgement_id WHERE v.id = ?1"

/* Each gives the id of the judgement that is then in force, or no row if it changes nothing. */
/* clang-format off */
static const char decide_sql[] =
    ADD_JUDGEMENT("?6")
    " AND (j.id IS NULL OR j.selection <> ?6 OR coalesce(j.reason, '') <> ?5) RETURNING id";
static const char undo_sql[] =
    ADD_JUDGEMENT("coalesce((SELECT selection FROM judgement WHERE id = j.previous_id), ?6)")
    " AND j.id IS NOT NULL RETURNING"
    " (SELECT undone.previous_id FROM judgement undone WHERE undone.id = judgement.previous_id)";
/* clang-format on */

static webarc_status audit(const judge *j, int64_t version_id)
{
    static const char *const actions[] = {"document accept", "document reject", "document undo"};
    WA_BUF(id);
    WA_TRY(wa_db_text(&id, j->store->db, "SELECT public_id FROM document_version WHERE id = ?1",
                      WA_ARGS(wa_int(version_id))));
    return wa_audit(j->store->db, &j->store->actor, actions[j->ruling], id.data, j->reason);
}

/* A ruling on many passes over the versions that were pruned or erased. */
static webarc_status check_has_bytes(const judge *j, int64_t version_id)
{
    WA_ROWS(rows);
    webarc_status status = wa_db_query(&rows, j->store->db,
                                       "SELECT v.public_id FROM document_version v"
                                       " JOIN capture c ON c.id = v.capture_id"
                                       " WHERE v.id = ?1 AND c.payload_id IS NULL",
                                       WA_ARGS(wa_int(version_id)));
    if (status != WEBARC_OK)
        return wa_end_is_ok(status);
    return j->cursor ? WEBARC_END
                     : wa_fail(WEBARC_ERR_NOT_FOUND, "the bytes of %s are no longer in the store",
                               wa_rows_str(&rows, 0).data);
}

static webarc_status put_in_force(wa_db *db, int64_t version_id, int64_t judgement_id)
{
    WA_TRY(wa_db_post(db, "UPDATE document_version SET judgement_id = ?2 WHERE id = ?1",
                      WA_ARGS(wa_int(version_id), wa_positive(judgement_id))));
    return wa_db_post(
        db,
        "UPDATE document SET selection = " WA_SELECTION_OF(
            "?1") " WHERE id = (SELECT document_id FROM document_version WHERE id = ?1)"
                  " AND version_id = ?1",
        WA_ARGS(wa_int(version_id)));
}

/* Within a transaction. WEBARC_END if it changes nothing. */
static webarc_status judge_version(const judge *j, version_key version)
{
    static const webarc_selection results[] = {[WEBARC_RULING_ACCEPT] = WEBARC_SELECTION_ACCEPTED,
                                               [WEBARC_RULING_REJECT] = WEBARC_SELECTION_REJECTED,
                                               [WEBARC_RULING_UNDO] = WEBARC_SELECTION_PENDING};
    wa_db *db = j->store->db;
    int64_t in_force;
    if (!version.id)
        WA_TRY(wa_db_int(&version.id, db,
                         "SELECT id FROM document_version WHERE document_id = ?1 AND number = ?2",
                         WA_ARGS(wa_int(version.document_id), wa_int(version.number))));
    if (j->ruling == WEBARC_RULING_ACCEPT)
        WA_TRY(check_has_bytes(j, version.id));
    WA_TRY(wa_db_int(&in_force, db, j->ruling == WEBARC_RULING_UNDO ? undo_sql : decide_sql,
                     WA_ARGS(wa_int(version.id), wa_int(wa_db_now(db)),
                             wa_text(wa_ruling_names[j->ruling]), wa_text(j->who.data),
                             wa_text(j->reason), wa_text(wa_selection_names[results[j->ruling]]))));
    WA_TRY(audit(j, version.id));
    WA_TRY(put_in_force(db, version.id, in_force));
    return j->ruling == WEBARC_RULING_ACCEPT ? j->on_accept(j->store, version.id) : WEBARC_OK;
}

/* The version that a row of a document or of a version tells of. */
static version_key key_of(const wa_row *row)
{
    if (row->kind->kind == WEBARC_KIND_DOCUMENT)
        return (version_key){.document_id = row->id, .number = row->as.document.version};
    return (version_key){.id = row->id};
}

static webarc_status find(wa_row **out, webarc_store *store, webarc_kind kind, const char *id)
{
    bool is_version = kind == WEBARC_KIND_DOCUMENT_VERSION;
    webarc_status status =
        wa_row_select(out, store, kind, is_version ? "v.public_id = ?1" : "d.public_id = ?1",
                      WA_ARGS(wa_text(id)));
    if (status == WEBARC_END)
        return wa_fail(WEBARC_ERR_NOT_FOUND, "there is no %s \"%.200s\"", wa_kind_of(kind)->name,
                       id);
    return status;
}

static bool is_of_version(const char *id)
{
    return strchr(id, '.');
}

webarc_status webarc_document_find(webarc_document **out, webarc_store *store, const char *id)
{
    WA_NEED_OUT(out);
    WA_NEED(store);
    WA_NEED_TEXT(id);
    WA_ROW(version);
    WA_ROW(row);
    if (is_of_version(id))
        WA_TRY(find(&version, store, WEBARC_KIND_DOCUMENT_VERSION, id));
    WA_TRY(find(&row, store, WEBARC_KIND_DOCUMENT,
                version ? version->as.document_version.document : id));
    *out = WA_ROW_GIVE(row, document);
    return WEBARC_OK;
}

/* A document's id is replaced by that of its present version. */
static webarc_status add_version_id(wa_buf *out, webarc_store *store, const char *id)
{
    WA_ROW(document);
    wa_buf_add_text(out, id);
    if (!is_of_version(id)) {
        WA_TRY(find(&document, store, WEBARC_KIND_DOCUMENT, id));
        wa_buf_printf(out, ".%" PRId64, document->as.document.version);
    }
    return wa_buf_status(out);
}

webarc_status webarc_document_version_find(webarc_document_version **out, webarc_store *store,
                                           const char *id)
{
    WA_NEED_OUT(out);
    WA_NEED(store);
    WA_NEED_TEXT(id);
    WA_BUF(whole);
    WA_ROW(row);
    WA_TRY(add_version_id(&whole, store, id));
    WA_TRY(find(&row, store, WEBARC_KIND_DOCUMENT_VERSION, whole.data));
    *out = WA_ROW_GIVE(row, document_version);
    return WEBARC_OK;
}

webarc_status wa_document_judge(webarc_store *store, const char *id, webarc_ruling ruling,
                                const char *who, const char *reason, wa_on_accept *on_accept)
{
    WA_AUTO(judge_free) judge j = {store, ruling, reason, on_accept};
    WA_ROW(row);
    WA_TRANSACTION(transaction);
    WA_TRY(prepare(&j, who));
    WA_TRY(find(&row, store,
                is_of_version(id) ? WEBARC_KIND_DOCUMENT_VERSION : WEBARC_KIND_DOCUMENT, id));
    WA_TRY(wa_transaction_begin(&transaction, store->db));
    webarc_status status = judge_version(&j, key_of(row));
    if (status == WEBARC_END && ruling == WEBARC_RULING_UNDO)
        return wa_fail(WEBARC_ERR_NOT_FOUND, "%s has no decision to undo", id);
    WA_TRY(wa_end_is_ok(status));
    return wa_transaction_commit(&transaction);
}

/* All are listed before any is judged, since that may change which the query lists, and where. */
static webarc_status list_versions(judge *j, const webarc_query *query, webarc_task *task)
{
    const void *row;
    webarc_status status;
    WA_TRY(webarc_query_run(&j->cursor, j->store, query));
    while ((status = webarc_cursor_next(&row, j->cursor)) == WEBARC_OK) {
        version_key key = key_of(wa_row_of(row));
        wa_buf_add(&j->versions, (wa_str){(const char *)&key, sizeof key});
        WA_TRY(wa_task_tick(task));
    }
    WA_TRY(wa_end_is_ok(status));
    return wa_buf_status(&j->versions);
}

/* Goes on from the version at `*next`, for one stint. */
static webarc_status judge_some(judge *j, size_t *next, size_t count)
{
    const version_key *keys = (void *)j->versions.data;
    WA_STINT(stint);
    WA_TRY(wa_stint_begin(&stint, j->store->db));
    for (; *next < count && !wa_stint_is_over(&stint); ++*next) {
        webarc_status status = judge_version(j, keys[*next]);
        WA_TRY(wa_end_is_ok(status));
        j->count += status == WEBARC_OK;
    }
    return wa_stint_commit(&stint);
}

static webarc_status judge_all(judge *j, const webarc_query *query, webarc_task *task)
{
    WA_TRY(list_versions(j, query, task));
    for (size_t next = 0, count = j->versions.len / sizeof(version_key); next < count;) {
        WA_TRY(wa_task_tick(task));
        WA_TRY(judge_some(j, &next, count));
        wa_task_set(task, WEBARC_FIGURE_DONE, j->count);
    }
    return WEBARC_OK;
}

webarc_status wa_document_judge_all(int64_t *out, webarc_store *store, const webarc_query *query,
                                    webarc_ruling ruling, const char *who, const char *reason,
                                    wa_on_accept *on_accept, webarc_task *task)
{
    WA_AUTO(judge_free) judge j = {store, ruling, reason, on_accept};
    WA_TRY(prepare(&j, who));
    wa_task_begin(task);
    WA_TRY(judge_all(&j, query, task));
    *out = j.count;
    return WEBARC_OK;
}
