#include "archive/report/counter.h"

#include <stdio.h>

#include "base/task.h"
#include "format/calendar.h"
#include "store/kinds/document.h"
#include "store/row.h"

enum {
    PAGE_SIZE = 10000
};

typedef struct place place;

/* Where a reading of one query's rows has got to. */
struct place {
    const char *sql;
    webarc_status (*add)(wa_count *count, place *at, const wa_rows *rows);
    int64_t owner_id; /* of the captures' snapshot, or the versions' site */
    int64_t last_id;
    int64_t day; /* of the last row, and the month that it lies in */
    wa_group *month;
};

/* The versions of a site's documents whose captures meet the conditions. */
static webarc_status write_versions_sql(wa_counter *counter, const webarc_query *captures)
{
    wa_buf *sql = &counter->versions_sql;
    wa_kind source = {.from =
                          "document_version v JOIN capture c ON c.id = v.capture_id"
                          " JOIN snapshot n ON n.id = c.snapshot_id JOIN site s ON s.id = n.site_id"
                          " LEFT JOIN judgement j ON j.id = v.judgement_id",
                      .sight = wa_sight_of_capture};
    wa_buf_add_text(sql, "SELECT v.id, j.selection, v.classification, c.time, c.format");
    wa_row_add_source(sql, &source, counter->store);
    if (captures)
        wa_buf_add(sql, wa_buf_str(&captures->where));
    wa_buf_printf(sql, " AND v.site_id = ?%d AND v.id > ?%d ORDER BY v.id LIMIT %d",
                  counter->own_at + 1, counter->own_at + 2, PAGE_SIZE);
    return wa_buf_status(sql);
}

webarc_status wa_counter_open(wa_counter *counter, webarc_store *store,
                              const webarc_query *captures)
{
    counter->store = wa_store_keep(store);
    wa_buf_add_text(&counter->sql, "SELECT c.id, c.size, c.storage, c.time, c.format");
    wa_row_add_source(&counter->sql, wa_kind_of(WEBARC_KIND_CAPTURE), store);
    if (captures) {
        WA_TRY(wa_query_copy_arguments(counter->arguments, &counter->arena, captures));
        wa_buf_add(&counter->sql, wa_buf_str(&captures->where));
        counter->own_at = captures->argument_count;
    }
    wa_buf_printf(&counter->sql, " AND c.snapshot_id = ?%d AND c.id > ?%d ORDER BY c.id LIMIT %d",
                  counter->own_at + 1, counter->own_at + 2, PAGE_SIZE);
    WA_TRY(wa_buf_status(&counter->sql));
    return write_versions_sql(counter, captures);
}

void wa_counter_close(wa_counter *counter)
{
    wa_arena_free(&counter->arena);
    wa_buf_free(&counter->sql);
    wa_buf_free(&counter->versions_sql);
    webarc_store_free(counter->store);
}

static webarc_status find_month(place *at, wa_groups *months, webarc_time time)
{
    int64_t day = wa_floor_div(time, WA_DAY);
    if (at->month && day == at->day)
        return WEBARC_OK;
    at->day = day;
    wa_date date = wa_date_of_day(day);
    char name[32];
    snprintf(name, sizeof name, "%04d-%02d", date.year, date.month);
    return wa_groups_find(&at->month, months, wa_str_of(name));
}

static webarc_status add_capture(wa_count *count, place *at, const wa_rows *rows)
{
    wa_str storage = wa_rows_str(rows, 2);
    wa_sums one = {
        .captures = 1,
        .bytes = wa_rows_int(rows, 1),
        .duplicates = wa_str_is(storage, wa_storage_names[WEBARC_STORAGE_DUPLICATE]),
        .not_modified = wa_str_is(storage, wa_storage_names[WEBARC_STORAGE_NOT_MODIFIED]),
    };
    one.spared_bytes = one.duplicates || one.not_modified ? one.bytes : 0;
    at->last_id = wa_rows_int(rows, 0);
    wa_group_add(&count->site, count->site_id, &one);
    if (!count->months)
        return WEBARC_OK;
    wa_group *format;
    WA_TRY(find_month(at, count->months, wa_rows_int(rows, 3)));
    WA_TRY(wa_groups_find(&format, count->formats, wa_rows_str(rows, 4)));
    wa_group_add(at->month, count->site_id, &one);
    wa_group_add(format, count->site_id, &one);
    return WEBARC_OK;
}

/* A document keeps the classification that its site had when it was collected. */
static webarc_status add_version(wa_count *count, place *at, const wa_rows *rows)
{
    wa_str selection = wa_rows_str(rows, 1);
    wa_yield one = {1, wa_str_is(selection, wa_selection_names[WEBARC_SELECTION_ACCEPTED]),
                    wa_str_is(selection, wa_selection_names[WEBARC_SELECTION_REJECTED])};
    at->last_id = wa_rows_int(rows, 0);
    wa_yield_add(&count->site.yield, &one);
    if (!count->months)
        return WEBARC_OK;
    wa_group *class, *format;
    WA_TRY(wa_groups_find(&class, count->classes, wa_rows_str(rows, 2)));
    WA_TRY(find_month(at, count->months, wa_rows_int(rows, 3)));
    WA_TRY(wa_groups_find(&format, count->formats, wa_rows_str(rows, 4)));
    wa_yield_add(&class->yield, &one);
    wa_yield_add(&at->month->yield, &one);
    wa_yield_add(&format->yield, &one);
    return WEBARC_OK;
}

/* WEBARC_END after the last page. */
static webarc_status count_page(wa_counter *counter, wa_count *count, place *at)
{
    counter->arguments[counter->own_at] = wa_int(at->owner_id);
    counter->arguments[counter->own_at + 1] = wa_int(at->last_id);
    WA_ROWS(rows);
    int64_t read = 0, captures_before = count->site.sums.captures;
    webarc_status status = wa_db_query(&rows, counter->store->db, at->sql, counter->arguments);
    for (; status == WEBARC_OK; status = wa_rows_next(&rows), read++)
        WA_TRY(at->add(count, at, &rows));
    wa_task_add(count->task, WEBARC_FIGURE_DONE, count->site.sums.captures - captures_before);
    return read == PAGE_SIZE ? wa_end_is_ok(status) : status;
}

static webarc_status count_rows(wa_counter *counter, wa_count *count, place at)
{
    for (;;) {
        WA_TRY(wa_task_tick(count->task));
        webarc_status status = count_page(counter, count, &at);
        if (status != WEBARC_OK)
            return wa_end_is_ok(status);
    }
}

static webarc_status next_snapshot(int64_t *id, int64_t *number, wa_db *db, int64_t site_id)
{
    WA_ROWS(rows);
    WA_TRY(wa_db_query(&rows, db,
                       "SELECT id, number FROM snapshot WHERE site_id = ?1 AND number > ?2"
                       " ORDER BY number LIMIT 1",
                       WA_ARGS(wa_int(site_id), wa_int(*number))));
    *id = wa_rows_int(&rows, 0);
    *number = wa_rows_int(&rows, 1);
    return WEBARC_OK;
}

webarc_status wa_counter_run(wa_counter *counter, wa_count *count)
{
    int64_t id, number = INT64_MIN; /* before that of the deposits */
    webarc_status status;
    while ((status = next_snapshot(&id, &number, counter->store->db, count->site_id)) == WEBARC_OK)
        WA_TRY(count_rows(counter, count, (place){counter->sql.data, add_capture, id}));
    if (status != WEBARC_END || count->site.sums.captures == 0)
        return wa_end_is_ok(status);
    return count_rows(counter, count,
                      (place){counter->versions_sql.data, add_version, count->site_id});
}
