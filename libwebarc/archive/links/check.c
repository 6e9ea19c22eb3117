#include "archive/links/check.h"

#include "archive/links/probe.h"
#include "base/argument.h"
#include "base/task.h"
#include "catalog/shelf.h"
#include "format/timetable.h"
#include "store/event.h"
#include "store/kinds/catalog.h"
#include "store/settings.h"

enum {
    BATCH_SIZE = 100,
    FAILURES_UNTIL_BROKEN = 3
};

#define TO_BE_CHECKED " FROM record WHERE link IS NOT NULL AND state <> 'withdrawn'"

typedef struct checker {
    webarc_store *store;
    webarc_task *task;
    int64_t good, bad; /* so far */
    int64_t ids[BATCH_SIZE];
    wa_probed_link links[BATCH_SIZE];
    size_t count;
} checker;

static void empty_batch(checker *c)
{
    for (; c->count > 0; c->count--) {
        wa_buf_free(&c->links[c->count - 1].url);
        wa_buf_free(&c->links[c->count - 1].detail);
    }
}

/* From a row's id and URL. */
static webarc_status add_to_batch(checker *c, const wa_rows *rows)
{
    wa_buf *url = &c->links[c->count].url;
    c->ids[c->count++] = wa_rows_int(rows, 0);
    wa_buf_add(url, wa_rows_str(rows, 1));
    return wa_buf_status(url);
}

/* Gives the finding, which earlier ones may make worse, and tells when a link has broken.
 * WEBARC_END if the record has got another link meanwhile. */
static webarc_status weigh(webarc_link_state *out, wa_db *db, int64_t id,
                           const wa_probed_link *link)
{
    WA_ROWS(rows);
    WA_BUF(news);
    WA_TRY(wa_db_query(&rows, db,
                       "SELECT link, link_failures, public_id" TO_BE_CHECKED
                       " AND id = ?1 AND url = ?2",
                       WA_ARGS(wa_int(id), wa_text(link->url.data))));
    bool was_broken = wa_str_is(wa_rows_str(&rows, 0), wa_link_names[WEBARC_LINK_STATE_BROKEN]);
    bool is_hopeless = was_broken || wa_rows_int(&rows, 1) + 1 >= FAILURES_UNTIL_BROKEN;
    *out = link->finding == WEBARC_LINK_STATE_FAILING && is_hopeless ? WEBARC_LINK_STATE_BROKEN
                                                                     : link->finding;
    if (was_broken || *out != WEBARC_LINK_STATE_BROKEN)
        return WEBARC_OK;
    wa_buf_printf(&news, "record %s: %s", wa_rows_str(&rows, 2).data, wa_buf_text(&link->detail));
    wa_rows_close(&rows);
    WA_TRY(wa_buf_status(&news));
    return wa_event_add(db, "link-broken", 0, 0, news.data);
}

static webarc_status note(checker *c, int64_t id, const wa_probed_link *link)
{
    wa_db *db = c->store->db;
    webarc_link_state finding;
    WA_TRY(weigh(&finding, db, id, link));
    bool is_bad = finding == WEBARC_LINK_STATE_FAILING || finding == WEBARC_LINK_STATE_BROKEN;
    *(is_bad ? &c->bad : &c->good) += 1;
    return wa_db_post(db,
                      "UPDATE record SET link = ?2, link_detail = ?3, link_checked = ?4,"
                      " link_failures = (link_failures + 1) * ?5 WHERE id = ?1",
                      WA_ARGS(wa_int(id), wa_text(wa_link_names[finding]),
                              wa_text(link->detail.data), wa_int(wa_db_now(db)), wa_int(is_bad)));
}

static webarc_status check_batch(checker *c)
{
    WA_TRANSACTION(transaction);
    if (c->count == 0)
        return WEBARC_OK;
    WA_TRY(wa_links_probe(c->links, c->count, c->store, c->task));
    WA_TRY(wa_transaction_begin(&transaction, c->store->db));
    for (size_t i = 0; i < c->count; i++)
        WA_TRY(wa_end_is_ok(note(c, c->ids[i], &c->links[i])));
    WA_TRY(wa_transaction_commit(&transaction));
    empty_batch(c);
    wa_task_set(c->task, WEBARC_FIGURE_DONE, c->good);
    wa_task_set(c->task, WEBARC_FIGURE_FAILED, c->bad);
    return WEBARC_OK;
}

/* Fills the batch with up to `most` that are due at `now`. */
static webarc_status take_due(checker *c, int64_t most, webarc_time now)
{
    WA_SETTINGS(settings);
    WA_AUTO(wa_zone_free_p) wa_zone *zone = NULL;
    WA_ROWS(rows);
    WA_TRY(wa_store_settings(&settings, c->store->db));
    const char *schedule = wa_settings_text(settings, WA_SET_LINK_CHECK);
    if (wa_str_is_nocase(wa_str_of(schedule), "never"))
        return WEBARC_OK;
    webarc_status status = wa_db_query(&rows, c->store->db,
                                       "SELECT id, url, link_checked" TO_BE_CHECKED
                                       " ORDER BY link_checked, id LIMIT ?1",
                                       WA_ARGS(wa_int(most)));
    if (status == WEBARC_OK)
        WA_TRY(wa_zone_load(&zone, wa_settings_text(settings, WA_SET_TIME_ZONE)));
    for (; status == WEBARC_OK; status = wa_rows_next(&rows)) {
        webarc_time last = wa_rows_int(&rows, 2), due = 0;
        if (last > 0)
            WA_TRY(wa_timetable_next(&due, schedule, zone, last, last));
        if (due > now)
            break;
        WA_TRY(add_to_batch(c, &rows));
    }
    return wa_end_is_ok(status);
}

webarc_status wa_links_are_due(bool *out, webarc_store *store)
{
    WA_AUTO(empty_batch) checker c = {store};
    WA_TRY(take_due(&c, 1, wa_db_now(store->db)));
    *out = c.count > 0;
    return WEBARC_OK;
}

webarc_status wa_links_check_due(webarc_store *store, webarc_task *task)
{
    WA_AUTO(empty_batch) checker c = {store, task};
    for (webarc_time began = wa_db_now(store->db);;) {
        WA_TRY(take_due(&c, BATCH_SIZE, began));
        if (c.count == 0)
            return WEBARC_OK;
        WA_TRY(check_batch(&c));
    }
}

static webarc_status take_listed(checker *c, int64_t id)
{
    WA_ROWS(rows);
    WA_TRY(wa_db_query(&rows, c->store->db, "SELECT id, url" TO_BE_CHECKED " AND id = ?1",
                       WA_ARGS(wa_int(id))));
    return add_to_batch(c, &rows);
}

static webarc_status check_listed(checker *c, const webarc_query *query)
{
    WA_BUF(list);
    WA_TRY(wa_record_ids_list(&list, c->store, query, c->task));
    const int64_t *ids = (const void *)list.data;
    for (size_t i = 0; i < list.len / sizeof *ids; i++) {
        WA_TRY(wa_end_is_ok(take_listed(c, ids[i])));
        WA_TRY(c->count == BATCH_SIZE ? check_batch(c) : wa_task_tick(c->task));
    }
    return check_batch(c);
}

webarc_status webarc_record_check_links(int64_t *out, webarc_store *store,
                                        const webarc_query *query, webarc_task *task)
{
    WA_NEED_OUT(out);
    WA_NEED(store);
    WA_AUTO(empty_batch) checker c = {store, task};
    WA_TRY(wa_actor_needs(&store->actor, WEBARC_ROLE_EDITOR, "check links"));
    wa_task_begin(task);
    WA_TRY(check_listed(&c, query));
    *out = c.bad;
    return WEBARC_OK;
}
