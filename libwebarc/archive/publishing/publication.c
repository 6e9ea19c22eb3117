#include "archive/publishing/publication.h"

#include "archive/publishing/edition.h"
#include "base/task.h"
#include "store/event.h"

enum {
    FIRST_PAUSE_MS = 60 * 1000,
    MOST_DOUBLINGS = 8 /* a little over four hours */
};

#define LAST_ENTRY "coalesce((SELECT max(id) FROM audit), 0)"
#define FROM_PUBLICATIONS \
    " FROM publication p JOIN site s ON s.id = p.site_id WHERE s.current_number IS NOT NULL"

/* ?2 is the urgency, whose values count from 0. */
#define IS_WANTED(has_entries)                                                 \
    "(p.snapshot <> s.current_number OR p.embargo <= now_ms() OR " has_entries \
    " OR ?2 >= 1 AND p.retry <= now_ms() OR ?2 >= 2 AND p.retry IS NOT NULL OR ?2 >= 3)"
#define HAS_TELLING_ENTRIES                                                                       \
    "EXISTS (SELECT 1 FROM audit WHERE id > p.entry_id AND action NOT IN ('export', 'harvest')"   \
    " AND action NOT LIKE 'research %' AND action NOT LIKE 'user %' AND action NOT LIKE 'record " \
    "%')"

webarc_status wa_publication_next(int64_t *site_id, wa_db *db, wa_urgency urgency)
{
    return wa_db_int(site_id, db,
                     "SELECT s.id" FROM_PUBLICATIONS " AND p.site_id > ?1"
                     " AND " IS_WANTED("p.entry_id < " LAST_ENTRY) " ORDER BY p.site_id LIMIT 1",
                     WA_ARGS(wa_int(*site_id), wa_int(urgency)));
}

/* One look at a site, and the upload that it may lead to. */
typedef struct look {
    webarc_store *store;
    int64_t site_id;
    wa_urgency urgency;
    webarc_task *task;
    int64_t entry_id, snapshot, failures;
    wa_value embargo;
    bool is_wanted, has_stamp;
    wa_digest stamp; /* of what the server has */
} look;

/* Before the captures are chosen, so that whatever changes meanwhile is seen by the next look. */
static webarc_status begin(look *l)
{
    WA_ROWS(rows);
    WA_TRY(wa_db_query(&rows, l->store->db,
                       "SELECT " LAST_ENTRY ", s.current_number, p.failures, p.stamp,"
                       " CASE WHEN " IS_WANTED(
                           HAS_TELLING_ENTRIES) " THEN 1 END,"
                                                " (SELECT min(embargo) FROM rights WHERE site_id = "
                                                "s.id AND embargo > now_ms())" FROM_PUBLICATIONS
                                                " AND p.site_id = ?1",
                       WA_ARGS(wa_int(l->site_id), wa_int(l->urgency))));
    l->entry_id = wa_rows_int(&rows, 0);
    l->snapshot = wa_rows_int(&rows, 1);
    l->failures = wa_rows_int(&rows, 2);
    l->has_stamp = wa_digest_parse(&l->stamp, wa_rows_str(&rows, 3));
    l->is_wanted = wa_rows_int(&rows, 4);
    l->embargo = wa_rows_value(&rows, 5);
    return WEBARC_OK;
}

static webarc_status note_look(const look *l)
{
    return wa_db_run(
        l->store->db,
        "UPDATE publication SET entry_id = ?2, snapshot = ?3, embargo = ?4 WHERE site_id = ?1",
        WA_ARGS(wa_int(l->site_id), wa_int(l->entry_id), wa_int(l->snapshot), l->embargo));
}

/* An upload counts as failed until it is known not to be, so that a crash needs no more. */
static webarc_status note_attempt(const look *l)
{
    int64_t pause = (int64_t)FIRST_PAUSE_MS << WA_MIN(l->failures, MOST_DOUBLINGS);
    WA_TRY(wa_db_run(l->store->db,
                     "UPDATE publication SET stamp = NULL, failures = ?2, retry = now_ms() + ?3"
                     " WHERE site_id = ?1",
                     WA_ARGS(wa_int(l->site_id), wa_int(l->failures + 1), wa_int(pause))));
    return note_look(l);
}

static webarc_status note_success(const look *l, const wa_edition *edition)
{
    WA_TRANSACTION(transaction);
    wa_db *db = l->store->db;
    WA_TRY(wa_transaction_begin(&transaction, db));
    WA_TRY(wa_db_post(
        db, "UPDATE publication SET stamp = ?2, failures = 0, retry = NULL WHERE site_id = ?1",
        WA_ARGS(wa_int(l->site_id), wa_text(wa_digest_format(&edition->stamp).text))));
    WA_TRY(wa_event_add(db, "site-published", l->site_id, l->snapshot, edition->outcome.data));
    WA_TRY(wa_transaction_commit(&transaction));
    wa_store_log(l->store, WEBARC_LOG_LEVEL_INFO, "published %s", edition->outcome.data);
    return WEBARC_OK;
}

static webarc_status note_failure(const look *l, const char *cause)
{
    WA_TRY(note_attempt(l));
    return wa_event_add_alone(l->store->db, "site-publishing-failed", l->site_id, l->snapshot,
                              cause);
}

/* A site that has been given an address again meanwhile keeps its row. */
static webarc_status forget(const look *l)
{
    return wa_db_run(l->store->db,
                     "DELETE FROM publication WHERE site_id = ?1 AND ?2 = " LAST_ENTRY,
                     WA_ARGS(wa_int(l->site_id), wa_int(l->entry_id)));
}

/* Nothing will take down what lies at the last address, so a person must know of it. */
static webarc_status note_address(const look *l, const char *address)
{
    WA_BUF(old);
    WA_TRANSACTION(transaction);
    wa_db *db = l->store->db;
    const wa_value *arguments = WA_ARGS(wa_int(l->site_id), wa_text(address));
    WA_TRY(wa_db_text(&old, db, "SELECT address FROM publication WHERE site_id = ?1",
                      WA_ARGS(arguments[0])));
    if (wa_str_equal(wa_buf_str(&old), wa_str_of(address)))
        return WEBARC_OK;
    WA_TRY(wa_transaction_begin(&transaction, db));
    WA_TRY(wa_db_post(db, "UPDATE publication SET address = ?2 WHERE site_id = ?1", arguments));
    if (old.len > 0)
        WA_TRY(wa_event_add(db, "site-publishing-ended", l->site_id, l->snapshot, old.data));
    WA_TRY(wa_transaction_commit(&transaction));
    if (old.len > 0)
        wa_store_log(l->store, WEBARC_LOG_LEVEL_WARNING,
                     "what was published at %s stays there, and no longer follows rights or"
                     " blocks; remove it on the server",
                     old.data);
    return WEBARC_OK;
}

static webarc_status act(bool *has_sent, const look *l)
{
    WA_AUTO(wa_edition_free) wa_edition edition = {0};
    if (!l->is_wanted)
        return note_look(l);
    webarc_status status = wa_edition_choose(&edition, l->store, l->site_id, l->task);
    WA_TRY(wa_end_is_ok(status));
    WA_TRY(note_address(l, edition.address.shown.data));
    if (status == WEBARC_END)
        return forget(l);
    if (l->urgency != WA_IN_ANY_CASE && l->has_stamp && wa_digest_equal(&l->stamp, &edition.stamp))
        return note_look(l);
    WA_TRY(note_attempt(l));
    WA_TRY(wa_edition_send(&edition));
    *has_sent = true;
    return note_success(l, &edition);
}

/* Others pass a site over while it is locked, so what changes during an upload is ours to send. */
static webarc_status look_until_settled(look *l)
{
    webarc_status result = WEBARC_END;
    for (bool has_sent = true; has_sent; l->urgency = WA_IF_CHANGED) {
        wa_failure failure = {0};
        has_sent = false;
        WA_TRY(begin(l));
        wa_failure_keep(&failure, act(&has_sent, l));
        if (failure.status != WEBARC_OK && failure.status != WEBARC_ERR_CANCELLED)
            wa_failure_keep(&failure, note_failure(l, failure.message));
        WA_TRY(wa_failure_raise(&failure));
        result = has_sent ? WEBARC_OK : result;
    }
    return result;
}

static void heed_caller(webarc_task *own, void *callers)
{
    if (wa_task_poll(callers) != WEBARC_OK)
        webarc_task_cancel(own);
}

WA_DEFINE_AUTO(webarc_task, webarc_task_free)

webarc_status wa_publication_update(webarc_store *store, int64_t site_id, wa_urgency urgency,
                                    webarc_task *task)
{
    WA_LOCK(lock);
    WA_ACT_FOR_STORE(&store->actor);
    WA_AUTO(webarc_task_free_p) webarc_task *own = NULL;
    webarc_status status = wa_store_lock(&lock, store, WA_LOCK_PUBLISHING, site_id);
    WA_TRY(status == WEBARC_ERR_BUSY ? wa_fail(status, "it is being published already") : status);
    WA_TRY(wa_task_poll(task));
    WA_TRY(webarc_task_new(&own));
    WA_TRY(webarc_task_on_progress(own, heed_caller, task));
    return look_until_settled(&(look){store, site_id, urgency, own});
}
