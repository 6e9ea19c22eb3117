/* A cursor takes a page of ids at a time, by key, and reads their rows a little ahead of the
 * caller. So it holds no lock between calls. Pages grow: the first row comes soon, and an order
 * that has no index is worked out a few times, not once for every few hundred rows. */
#include "store/cursor.h"

#include "base/argument.h"
#include "db/foresight.h"
#include "store/cursor_sql.h"
#include "store/position.h"

enum {
    FIRST_PAGE = 256,
    PAGE_GROWTH = 16,
    LARGEST_PAGE = 1024 * 1024,
    LARGEST_REMOTE_PAGE = 64 * 1024, /* which comes whole, with its keys */
    MOST_AHEAD = 128
};

/* What an id of the page has given. */
typedef struct answer {
    wa_row *row;
    wa_position position; /* its id is 0 if the row no longer meets the conditions */
} answer;

struct webarc_cursor {
    webarc_store *store;
    wa_db *apart; /* if not NULL, has the rows, and is the cursor's own */
    wa_row *row;
    wa_row_maker *maker; /* if not NULL, gives the rows, and only `row` is used besides */
    int64_t order_code;
    int64_t rows_left;

    wa_buf first_page_sql, next_page_sql, row_sql;
    wa_value arguments[WA_MAX_ARGUMENTS + WA_CURSOR_ARGUMENTS + 1];
    wa_value *own;
    wa_arena arena; /* holds the arguments' bytes */

    wa_buf ids;
    size_t ids_read; /* in bytes */
    int64_t page_size;
    bool is_last_page;
    wa_position page_end, current;

    answer ahead[MOST_AHEAD]; /* for the ids from `ids_read` on, once those taken are left out */
    size_t ahead_count, ahead_taken, stride;
    int64_t activity; /* the database's, when those were read */
};

static wa_value lowest_value(const wa_column *column)
{
    if (column && column->form == WA_FORM_DIGEST)
        return wa_blob(WA_STR(""));
    if (column && (column->info.type == WEBARC_FIELD_TYPE_TEXT ||
                   column->info.type == WEBARC_FIELD_TYPE_ENUM))
        return (wa_value){WA_VALUE_TEXT, 0, WA_STR("")};
    return wa_int(WEBARC_NONE);
}

static webarc_status copy_arguments(webarc_cursor *cursor, const webarc_query *query)
{
    cursor->own = &cursor->arguments[query->argument_count];
    cursor->own[WA_CURSOR_LOWEST] = lowest_value(query->sort);
    return wa_query_copy_arguments(cursor->arguments, &cursor->arena, query);
}

static webarc_status run(webarc_cursor **out, webarc_store *store, const webarc_query *query)
{
    WA_TRY(wa_query_permit(query, &store->actor));
    WA_AUTO(webarc_cursor_free_p) webarc_cursor *cursor = calloc(1, sizeof *cursor);
    if (!cursor)
        return wa_no_memory();
    cursor->store = wa_store_keep(store);
    cursor->order_code = wa_query_order_code(query);
    cursor->rows_left = query->limit;
    cursor->page_size = FIRST_PAGE;
    cursor->stride = 1;
    WA_TRY(wa_row_new(&cursor->row, query->kind->kind));
    WA_TRY(copy_arguments(cursor, query));
    WA_TRY(wa_cursor_write_page_sql(&cursor->first_page_sql, query, store, true));
    WA_TRY(wa_cursor_write_page_sql(&cursor->next_page_sql, query, store, false));
    WA_TRY(wa_cursor_write_row_sql(&cursor->row_sql, query, store));
    if (query->after)
        WA_TRY(wa_position_from_token(&cursor->current, query->after, cursor->order_code));
    WA_TRY(wa_position_set(&cursor->page_end, cursor->current.id, cursor->current.key));
    *out = WA_TAKE(cursor);
    return WEBARC_OK;
}

webarc_status webarc_query_run(webarc_cursor **out, webarc_store *store, const webarc_query *query)
{
    WA_NEED_OUT(out);
    WA_NEED(store);
    WA_NEED(query);
    WA_NEED_THAT(query, !query->kind->is_apart, "is of rows that only a comparison gives");
    return run(out, store, query);
}

webarc_status wa_cursor_open(webarc_cursor **out, webarc_store *store, webarc_kind kind,
                             const webarc_query *query)
{
    WA_AUTO(webarc_query_free_p) webarc_query *all = NULL;
    if (!query)
        WA_TRY(webarc_query_new(&all, kind));
    return webarc_query_run(out, store, query ? query : all);
}

webarc_status wa_cursor_apart(webarc_cursor **out, webarc_store *store, const webarc_query *query,
                              wa_db **db)
{
    WA_TRY(run(out, store, query));
    (*out)->apart = WA_TAKE(*db);
    return WEBARC_OK;
}

wa_row_maker *wa_cursor_maker(const webarc_cursor *cursor, webarc_kind kind)
{
    return cursor->row->kind->kind == kind ? cursor->maker : NULL;
}

webarc_status wa_cursor_of_maker(webarc_cursor **out, webarc_kind kind, wa_row_maker *maker)
{
    WA_AUTO(webarc_cursor_free_p) webarc_cursor *cursor = calloc(1, sizeof *cursor);
    if (!cursor)
        return wa_no_memory();
    WA_TRY(wa_row_new(&cursor->row, kind));
    cursor->maker = maker;
    *out = WA_TAKE(cursor);
    return WEBARC_OK;
}

void webarc_cursor_free(webarc_cursor *cursor)
{
    if (!cursor)
        return;
    if (cursor->maker)
        cursor->maker->release(cursor->maker);
    for (answer *a = cursor->ahead; a < cursor->ahead + MOST_AHEAD; a++) {
        wa_row_free(a->row);
        wa_position_free(&a->position);
    }
    wa_position_free(&cursor->current);
    wa_position_free(&cursor->page_end);
    wa_buf_free(&cursor->ids);
    wa_buf_free(&cursor->row_sql);
    wa_buf_free(&cursor->next_page_sql);
    wa_buf_free(&cursor->first_page_sql);
    wa_arena_free(&cursor->arena);
    wa_row_free(cursor->row);
    wa_db_close(cursor->apart);
    webarc_store_free(cursor->store);
    free(cursor);
}

static wa_db *db_of(const webarc_cursor *cursor)
{
    return cursor->apart ? cursor->apart : cursor->store->db;
}

static webarc_status take_page(webarc_cursor *cursor)
{
    bool is_first = cursor->page_end.id == 0;
    int64_t wanted = WA_MIN(cursor->page_size, cursor->rows_left);
    cursor->own[WA_CURSOR_ID] = wa_int(cursor->page_end.id);
    cursor->own[WA_CURSOR_KEY] = is_first ? wa_null() : cursor->page_end.key;
    cursor->own[WA_CURSOR_LIMIT] = wa_int(wanted);
    cursor->page_size = WA_MIN(cursor->page_size * PAGE_GROWTH,
                               wa_db_is_remote(db_of(cursor)) ? LARGEST_REMOTE_PAGE : LARGEST_PAGE);
    cursor->ids_read = 0;
    wa_buf_clear(&cursor->ids);

    WA_ROWS(rows);
    const wa_buf *sql = is_first ? &cursor->first_page_sql : &cursor->next_page_sql;
    webarc_status status = wa_db_query(&rows, db_of(cursor), sql->data, cursor->arguments);
    for (; status == WEBARC_OK; status = wa_rows_next(&rows), wanted--) {
        int64_t id = wa_rows_int(&rows, 0);
        wa_buf_add(&cursor->ids, (wa_str){(const char *)&id, sizeof id});
        WA_TRY(wa_buf_status(&cursor->ids));
        WA_TRY(wa_position_set(&cursor->page_end, id, wa_rows_value(&rows, 1)));
    }
    cursor->own[WA_CURSOR_KEY] = wa_null();
    cursor->is_last_page = status == WEBARC_END && wanted > 0;
    return wa_end_is_ok(status);
}

/* Makes the id that is so far ahead the argument of row_sql. */
static int64_t aim_at(webarc_cursor *cursor, size_t ahead)
{
    int64_t id;
    memcpy(&id, cursor->ids.data + cursor->ids_read + ahead * sizeof id, sizeof id);
    cursor->own[WA_CURSOR_ID] = wa_int(id);
    return id;
}

static webarc_status read_answer(webarc_cursor *cursor, wa_foresight *foresight, size_t ahead)
{
    WA_ROWS(rows);
    answer *a = &cursor->ahead[ahead];
    const wa_kind *kind = cursor->row->kind;
    int64_t id = aim_at(cursor, ahead);
    a->position.id = 0;
    webarc_status status =
        wa_foresight_query(&rows, foresight, cursor->row_sql.data, cursor->arguments);
    if (status != WEBARC_OK)
        return wa_end_is_ok(status);
    if (!a->row)
        WA_TRY(wa_row_new(&a->row, kind->kind));
    WA_TRY(wa_row_read(a->row, &rows));
    return wa_position_set(&a->position, id, wa_rows_value(&rows, (int)kind->column_count + 1));
}

/* A server answers all in one round trip. SQLite takes one lock for all, while a query is open. */
static webarc_status prepare_to_read(webarc_cursor *cursor, size_t count, wa_foresight *foresight,
                                     wa_rows *lock)
{
    if (!wa_db_is_remote(foresight->db))
        return cursor->apart ? WEBARC_OK
                             : wa_db_query(lock, foresight->db, "SELECT id FROM store", NULL);
    for (size_t i = 0; i < count; i++) {
        aim_at(cursor, i);
        WA_TRY(wa_foresight_ask(foresight, cursor->row_sql.data, cursor->arguments));
    }
    return WEBARC_OK;
}

/* A row that cannot be read keeps none before it from the caller: it fails when its turn comes. */
static webarc_status read_ahead(webarc_cursor *cursor)
{
    WA_FORESIGHT(foresight, db_of(cursor));
    WA_ROWS(lock);
    size_t count = WA_MIN(cursor->stride, (cursor->ids.len - cursor->ids_read) / sizeof(int64_t));
    cursor->stride =
        wa_db_is_remote(foresight.db) ? MOST_AHEAD : WA_MIN(2 * cursor->stride, (size_t)MOST_AHEAD);
    cursor->ahead_count = cursor->ahead_taken = 0;
    WA_TRY(prepare_to_read(cursor, count, &foresight, &lock));
    for (; cursor->ahead_count < count; cursor->ahead_count++) {
        webarc_status status = read_answer(cursor, &foresight, cursor->ahead_count);
        if (status != WEBARC_OK)
            return cursor->ahead_count > 0 ? WEBARC_OK : status;
    }
    return WEBARC_OK;
}

/* Rows that were read before this handle may have written are dropped. A caller that writes after
 * each row gets each by itself. */
static void drop_stale_answers(webarc_cursor *cursor)
{
    int64_t activity = wa_db_activity(db_of(cursor));
    if (cursor->activity == activity)
        return;
    cursor->activity = activity;
    cursor->ahead_count = cursor->ahead_taken = 0;
    cursor->stride = 1;
}

/* Moves past the page's next id. False if that has no row. */
static bool take_answer(webarc_cursor *cursor)
{
    answer *next = &cursor->ahead[cursor->ahead_taken++];
    answer spent = {cursor->row, cursor->current};
    cursor->ids_read += sizeof(int64_t);
    if (next->position.id == 0)
        return false;
    cursor->row = next->row;
    cursor->current = next->position;
    *next = spent;
    return true;
}

static webarc_status step(webarc_cursor *cursor)
{
    if (cursor->maker)
        return cursor->maker->make(cursor->maker, cursor->row);
    drop_stale_answers(cursor);
    while (cursor->rows_left > 0) {
        if (cursor->ids_read == cursor->ids.len) {
            WA_TRY(cursor->is_last_page ? WEBARC_END : take_page(cursor));
        } else if (cursor->ahead_taken == cursor->ahead_count) {
            WA_TRY(read_ahead(cursor));
        } else if (take_answer(cursor)) {
            cursor->rows_left--;
            return WEBARC_OK;
        }
    }
    return WEBARC_END;
}

webarc_status webarc_cursor_next(const void **out, webarc_cursor *cursor)
{
    WA_NEED_OUT(out);
    WA_NEED(cursor);
    WA_TRY(step(cursor));
    *out = &cursor->row->as;
    return WEBARC_OK;
}

#define DEFINE_NEXT(name, KIND)                                                               \
    webarc_status webarc_##name##_next(const webarc_##name **out, webarc_cursor *cursor)      \
    {                                                                                         \
        WA_NEED_OUT(out);                                                                     \
        WA_NEED(cursor);                                                                      \
        WA_NEED_THAT(cursor, cursor->row->kind->kind == (KIND), "lists another kind of row"); \
        WA_TRY(step(cursor));                                                                 \
        *out = &cursor->row->as.name;                                                         \
        return WEBARC_OK;                                                                     \
    }

DEFINE_NEXT(site, WEBARC_KIND_SITE)
DEFINE_NEXT(collection, WEBARC_KIND_COLLECTION)
DEFINE_NEXT(snapshot, WEBARC_KIND_SNAPSHOT)
DEFINE_NEXT(difference, WEBARC_KIND_DIFFERENCE)
DEFINE_NEXT(capture, WEBARC_KIND_CAPTURE)
DEFINE_NEXT(extraction, WEBARC_KIND_EXTRACTION)
DEFINE_NEXT(document, WEBARC_KIND_DOCUMENT)
DEFINE_NEXT(document_version, WEBARC_KIND_DOCUMENT_VERSION)
DEFINE_NEXT(judgement, WEBARC_KIND_JUDGEMENT)
DEFINE_NEXT(duplicate, WEBARC_KIND_DUPLICATE)
DEFINE_NEXT(card, WEBARC_KIND_CARD)
DEFINE_NEXT(revision, WEBARC_KIND_REVISION)
DEFINE_NEXT(tally, WEBARC_KIND_TALLY)
DEFINE_NEXT(hit, WEBARC_KIND_HIT)
DEFINE_NEXT(decision, WEBARC_KIND_DECISION)
DEFINE_NEXT(serial, WEBARC_KIND_SERIAL)
DEFINE_NEXT(issue, WEBARC_KIND_ISSUE)
DEFINE_NEXT(event, WEBARC_KIND_EVENT)
DEFINE_NEXT(campaign, WEBARC_KIND_CAMPAIGN)
DEFINE_NEXT(domain, WEBARC_KIND_DOMAIN)
DEFINE_NEXT(visit, WEBARC_KIND_VISIT)
DEFINE_NEXT(rule_set, WEBARC_KIND_RULE_SET)
DEFINE_NEXT(rule_proposal, WEBARC_KIND_RULE_PROPOSAL)
DEFINE_NEXT(user, WEBARC_KIND_USER)
DEFINE_NEXT(token, WEBARC_KIND_TOKEN)
DEFINE_NEXT(audit_entry, WEBARC_KIND_AUDIT_ENTRY)
DEFINE_NEXT(rights, WEBARC_KIND_RIGHTS)
DEFINE_NEXT(grant, WEBARC_KIND_GRANT)
DEFINE_NEXT(block, WEBARC_KIND_BLOCK)
DEFINE_NEXT(worker, WEBARC_KIND_WORKER)
DEFINE_NEXT(restraint, WEBARC_KIND_RESTRAINT)

webarc_status webarc_cursor_token(char **out, const webarc_cursor *cursor)
{
    WA_NEED_OUT(out);
    WA_NEED(cursor);
    WA_NEED_THAT(cursor, !cursor->maker, "is of a report, which has no token");
    return wa_position_to_token(out, &cursor->current, cursor->order_code);
}
