/* A cursor takes a page of ids at a time, by key, and reads each row when it is asked for. So it
 * holds no lock between calls. Pages grow: the first row comes soon, and an order that has no index
 * is worked out a few times, not once for every few hundred rows. */
#include "store/cursor.h"

#include "base/argument.h"
#include "db/foresight.h"
#include "store/position.h"

enum {
    FIRST_PAGE = 256,
    PAGE_GROWTH = 16,
    LARGEST_PAGE = 1024 * 1024,
    LARGEST_REMOTE_PAGE = 64 * 1024, /* which comes whole, with its keys */
    ROWS_AHEAD = 128
};

/* The cursor's own parameters, which follow the query's. */
enum {
    ARGUMENT_LOWEST, /* sorts before every value, and stands in for NULL */
    ARGUMENT_ID,
    ARGUMENT_KEY,
    ARGUMENT_LIMIT,
    OWN_ARGUMENTS
};

struct webarc_cursor {
    webarc_store *store;
    wa_db *apart; /* if not NULL, has the rows, and is the cursor's own */
    wa_row *row;
    wa_row_maker *maker; /* if not NULL, gives the rows, and only `row` is used besides */
    int64_t order_code;
    int64_t rows_left;

    wa_buf first_page_sql, next_page_sql, row_sql;
    wa_value arguments[WA_MAX_ARGUMENTS + OWN_ARGUMENTS + 1];
    wa_value *own;
    wa_arena arena; /* holds the arguments' bytes */

    wa_buf ids;
    size_t ids_read; /* in bytes */
    int64_t page_size;
    bool is_last_page;
    wa_position page_end, current;
    wa_foresight rows_ahead;
    int64_t activity; /* the database's, when those were asked for */
};

WA_DEFINE_AUTO(webarc_cursor, webarc_cursor_free)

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
    cursor->own[ARGUMENT_LOWEST] = lowest_value(query->sort);
    return wa_query_copy_arguments(cursor->arguments, &cursor->arena, query);
}

static int parameter(const webarc_query *query, int own_argument)
{
    return query->argument_count + own_argument + 1;
}

static void add_key(wa_buf *sql, const webarc_query *query)
{
    if (!query->sort || query->sort->key)
        wa_buf_add_text(sql, query->sort ? query->sort->key : query->kind->id);
    else
        wa_buf_printf(sql, "coalesce(%s, ?%d)", query->sort->sql,
                      parameter(query, ARGUMENT_LOWEST));
}

/* Ends the list of columns with the key, and goes on to the conditions. */
static void add_key_and_source(wa_buf *sql, const webarc_query *query, const webarc_store *store)
{
    wa_buf_add_text(sql, ", ");
    add_key(sql, query);
    wa_row_add_source(sql, query->kind, store);
    wa_buf_add(sql, wa_buf_str(&query->where));
}

static webarc_status write_page_sql(wa_buf *sql, const webarc_query *query,
                                    const webarc_store *store, bool is_first)
{
    const char *id = query->kind->id;
    bool down = query->order == WEBARC_DESCENDING;
    wa_buf_printf(sql, "SELECT %s", id);
    add_key_and_source(sql, query, store);
    if (!is_first && query->sort) {
        wa_buf_add_text(sql, " AND (");
        add_key(sql, query);
        wa_buf_printf(sql, ", %s) %c (?%d, ?%d)", id, down ? '<' : '>',
                      parameter(query, ARGUMENT_KEY), parameter(query, ARGUMENT_ID));
    } else if (!is_first) {
        wa_buf_printf(sql, " AND %s > ?%d", id, parameter(query, ARGUMENT_ID));
    }
    wa_buf_printf(sql, " ORDER BY %s LIMIT ?%d",
                  !query->sort ? "1"
                  : down       ? "2 DESC, 1 DESC"
                               : "2, 1",
                  parameter(query, ARGUMENT_LIMIT));
    return wa_buf_status(sql);
}

/* The conditions are asked again, since the row may have changed after its id was taken. */
static webarc_status write_row_sql(wa_buf *sql, const webarc_query *query,
                                   const webarc_store *store)
{
    wa_buf_add_text(sql, "SELECT ");
    wa_row_add_columns(sql, query->kind, store);
    add_key_and_source(sql, query, store);
    wa_buf_printf(sql, " AND %s = ?%d", query->kind->id, parameter(query, ARGUMENT_ID));
    return wa_buf_status(sql);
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
    WA_TRY(wa_row_new(&cursor->row, query->kind->kind));
    WA_TRY(copy_arguments(cursor, query));
    WA_TRY(write_page_sql(&cursor->first_page_sql, query, store, true));
    WA_TRY(write_page_sql(&cursor->next_page_sql, query, store, false));
    WA_TRY(write_row_sql(&cursor->row_sql, query, store));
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
    wa_foresight_clear(&cursor->rows_ahead);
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
    cursor->own[ARGUMENT_ID] = wa_int(cursor->page_end.id);
    cursor->own[ARGUMENT_KEY] = is_first ? wa_null() : cursor->page_end.key;
    cursor->own[ARGUMENT_LIMIT] = wa_int(wanted);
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
    cursor->own[ARGUMENT_KEY] = wa_null();
    cursor->is_last_page = status == WEBARC_END && wanted > 0;
    return wa_end_is_ok(status);
}

/* Makes the id at that byte of the page the argument of row_sql. */
static int64_t aim_at(webarc_cursor *cursor, size_t at)
{
    int64_t id;
    memcpy(&id, cursor->ids.data + at, sizeof id);
    cursor->own[ARGUMENT_ID] = wa_int(id);
    return id;
}

/* Rows that were asked for before this handle may have written are dropped. A caller that writes
 * after each row gets each by itself. */
static webarc_status look_ahead(webarc_cursor *cursor)
{
    wa_foresight *ahead = &cursor->rows_ahead;
    wa_db *db = ahead->db = db_of(cursor);
    bool was_active = cursor->activity != wa_db_activity(db);
    cursor->activity = wa_db_activity(db);
    if (was_active)
        wa_foresight_clear(ahead);
    if (was_active || ahead->answers.count > 0 || !wa_db_is_remote(db))
        return WEBARC_OK;
    size_t end = WA_MIN(cursor->ids.len, cursor->ids_read + ROWS_AHEAD * sizeof(int64_t));
    for (size_t at = cursor->ids_read; at < end; at += sizeof(int64_t)) {
        aim_at(cursor, at);
        WA_TRY(wa_foresight_ask(ahead, cursor->row_sql.data, cursor->arguments));
    }
    return WEBARC_OK;
}

/* WEBARC_END if the next id's row no longer meets the conditions. */
static webarc_status read_row(webarc_cursor *cursor)
{
    WA_ROWS(rows);
    WA_TRY(look_ahead(cursor));
    int64_t id = aim_at(cursor, cursor->ids_read);
    WA_TRY(wa_foresight_query(&rows, &cursor->rows_ahead, cursor->row_sql.data, cursor->arguments));
    WA_TRY(wa_row_read(cursor->row, &rows));
    return wa_position_set(&cursor->current, id,
                           wa_rows_value(&rows, (int)cursor->row->kind->column_count + 1));
}

static webarc_status step(webarc_cursor *cursor)
{
    if (cursor->maker)
        return cursor->maker->make(cursor->maker, cursor->row);
    while (cursor->rows_left > 0) {
        if (cursor->ids_read == cursor->ids.len) {
            WA_TRY(cursor->is_last_page ? WEBARC_END : take_page(cursor));
            continue;
        }
        webarc_status status = read_row(cursor);
        WA_TRY(wa_end_is_ok(status));
        cursor->ids_read += sizeof(int64_t);
        if (status == WEBARC_OK) {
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
