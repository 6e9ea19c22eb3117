#include "publish/export/selection.h"

#include <inttypes.h>

#include "base/task.h"
#include "store/copy.h"
#include "store/cursor.h"
#include "store/query.h"

#define PAGE_SIZE 256

/* One way to captures, which an index gives in the order of `key`. `condition` ends with the
 * column that holds the id of a snapshot, or for documents of a site. */
typedef struct way {
    const char *key, *version, *join, *condition;
} way;

/* As WA_IS_IN_COPY has it, but asked of one capture at a time. */
#define IS_LAST_GOOD "c.good = 1 AND NOT " WA_IS_SUPERSEDED("c") " AND NOT " WA_IS_PASSED_OVER("c")

static const way own = {"c.id", "NULL", "", "c.snapshot_id"};
static const way own_copy = {"c.id", "NULL", "", IS_LAST_GOOD " AND c.snapshot_id"};
static const way carried = {"y.id", "NULL", " JOIN carried y ON y.capture_id = c.id",
                            "y.snapshot_id"};
static const way documents = {"d.id", "v.id", "", "d.site_id"};
static const way versions = {"v.id", "v.id", "", "v.site_id"};

typedef struct chooser {
    wa_selection *selection;
    const wa_choice *choice;
    const webarc_query *filter;
    const wa_row *site;
    wa_hasher *ids;
} chooser;

/* The query's parameters are followed by the owner's id and the last key. */
static webarc_status write_page_sql(wa_buf *sql, const chooser *self, const way *path)
{
    WA_BUF(from);
    wa_kind kind = *self->filter->kind;
    int own_at = self->filter->argument_count + 1;
    wa_buf_printf(&from, "%s%s", kind.from, path->join);
    WA_TRY(wa_buf_status(&from));
    kind.from = from.data;
    wa_buf_printf(sql, "SELECT %s, c.id, %s, c.content_digest, c.time, c.warc_id", path->key,
                  path->version);
    wa_row_add_source(sql, &kind, self->selection->store);
    wa_buf_printf(sql, "%s AND %s = ?%d AND %s > ?%d ORDER BY 1 LIMIT " WA_SPELL(PAGE_SIZE),
                  wa_buf_text(&self->filter->where), path->condition, own_at, path->key,
                  own_at + 1);
    return wa_buf_status(sql);
}

static webarc_status enter(const chooser *self, const wa_rows *rows)
{
    wa_selection *selection = self->selection;
    webarc_time time = wa_rows_int(rows, 4);
    WA_TRY(wa_db_run(selection->db, "INSERT OR IGNORE INTO chosen VALUES (?1, ?2, ?3, ?4)",
                     WA_ARGS(wa_rows_value(rows, 1), wa_int(self->site->id), wa_rows_value(rows, 2),
                             wa_rows_value(rows, 3))));
    selection->earliest = selection->count > 0 ? WA_MIN(selection->earliest, time) : time;
    selection->latest = WA_MAX(selection->latest, time);
    wa_hasher_add(self->ids, wa_rows_str(rows, 5));
    selection->count += wa_db_changes(selection->db);
    return WEBARC_OK;
}

/* WEBARC_END after the last page. */
static webarc_status take_page(const chooser *self, const char *sql, const wa_value *arguments,
                               wa_value *last_key)
{
    WA_ROWS(rows);
    wa_selection *selection = self->selection;
    int count = 0;
    webarc_status status = wa_db_query(&rows, selection->store->db, sql, arguments);
    for (; status == WEBARC_OK; status = wa_rows_next(&rows), count++) {
        *last_key = wa_rows_value(&rows, 0);
        WA_TRY(enter(self, &rows));
    }
    return status == WEBARC_END && count == PAGE_SIZE ? WEBARC_OK : status;
}

static webarc_status take(const chooser *self, const way *path, int64_t owner_id)
{
    WA_BUF(sql);
    WA_AUTO(wa_arena_free) wa_arena arena = {0};
    wa_value arguments[WA_MAX_ARGUMENTS + 3] = {0};
    wa_value *own_arguments = &arguments[self->filter->argument_count];
    WA_TRY(wa_query_copy_arguments(arguments, &arena, self->filter));
    WA_TRY(write_page_sql(&sql, self, path));
    own_arguments[0] = wa_int(owner_id);
    webarc_status status = WEBARC_OK;
    for (wa_value last_key = wa_int(0); status == WEBARC_OK;) {
        own_arguments[1] = last_key;
        WA_TRY(wa_task_tick(self->selection->task));
        status = take_page(self, sql.data, arguments, &last_key);
    }
    return wa_end_is_ok(status);
}

static webarc_status take_snapshot(const chooser *self, int64_t number)
{
    WA_ROWS(rows);
    webarc_store *store = self->selection->store;
    webarc_status status = wa_db_query(
        &rows, store->db, "SELECT id, pruned FROM snapshot WHERE site_id = ?1 AND number = ?2",
        WA_ARGS(wa_int(self->site->id), wa_positive(number)));
    if (status != WEBARC_OK)
        return wa_end_is_ok(status);
    int64_t id = wa_rows_int(&rows, 0), pruned = wa_rows_int(&rows, 1);
    wa_rows_close(&rows);
    if (pruned)
        wa_store_log(store, WEBARC_LOG_LEVEL_WARNING,
                     "snapshot %" PRId64 " of %s was pruned, and has only what others need", number,
                     self->site->as.site.name);
    WA_TRY(take(self, self->choice->is_copy ? &own_copy : &own, id));
    return take(self, &carried, id);
}

static webarc_status take_all_snapshots(const chooser *self)
{
    webarc_status status;
    for (int64_t id = 0;
         (status = wa_db_int(&id, self->selection->store->db,
                             "SELECT id FROM snapshot WHERE site_id = ?1 AND id + 0 > ?2"
                             " ORDER BY id + 0 LIMIT 1",
                             WA_ARGS(wa_int(self->site->id), wa_int(id)))) == WEBARC_OK;)
        WA_TRY(take(self, &own, id));
    return wa_end_is_ok(status);
}

static webarc_status take_captures(const chooser *self)
{
    webarc_kind kind = self->filter->kind->kind;
    if (kind != WEBARC_KIND_CAPTURE)
        return take(self, kind == WEBARC_KIND_DOCUMENT ? &documents : &versions, self->site->id);
    if (self->choice->is_current)
        return take_snapshot(self, self->site->as.site.current);
    if (self->choice->snapshot != WEBARC_NONE)
        return take_snapshot(self, self->choice->snapshot);
    return take_all_snapshots(self);
}

static webarc_status take_site(const chooser *self)
{
    int64_t before = self->selection->count;
    WA_TRY(wa_task_tick(self->selection->task));
    WA_TRY(take_captures(self));
    if (self->selection->count == before)
        return WEBARC_OK;
    return wa_db_run(self->selection->db, "INSERT INTO chosen_site VALUES (?1, ?2)",
                     WA_ARGS(wa_int(self->site->id), wa_text(self->site->as.site.name)));
}

static webarc_status open_tables(wa_db **db)
{
    static const char *const setup[] = {
        "CREATE TEMP TABLE chosen_site (id INTEGER PRIMARY KEY, name TEXT)",
        "CREATE TEMP TABLE chosen (capture_id INTEGER PRIMARY KEY, site_id, version_id, content)",
        "CREATE INDEX chosen_by_version ON chosen (version_id) WHERE version_id IS NOT NULL",
    };
    WA_TRY(wa_db_open_private(db));
    for (size_t i = 0; i < WA_COUNT(setup); i++)
        WA_TRY(wa_db_run(*db, setup[i], NULL));
    return WEBARC_OK;
}

webarc_status wa_selection_open(wa_selection *selection, const wa_choice *choice)
{
    WA_AUTO(webarc_query_free_p) webarc_query *all_captures = NULL;
    WA_AUTO(webarc_cursor_free_p) webarc_cursor *sites = NULL;
    WA_TRY(webarc_query_new(&all_captures, WEBARC_KIND_CAPTURE));
    WA_AUTO(wa_hasher_free) wa_hasher ids = {0};
    chooser self = {selection, choice, choice->filter ? choice->filter : all_captures, .ids = &ids};
    WA_TRY(wa_query_permit(self.filter, &selection->store->actor));
    WA_TRY(open_tables(&selection->db));
    WA_TRY(wa_cursor_open(&sites, selection->store, WEBARC_KIND_SITE, choice->sites));
    webarc_status status;
    for (const webarc_site *site; (status = webarc_site_next(&site, sites)) == WEBARC_OK;) {
        self.site = wa_row_of(site);
        WA_TRY(take_site(&self));
    }
    WA_TRY(wa_end_is_ok(status));
    return wa_hasher_finish(&selection->digest, &ids);
}

void wa_selection_close(wa_selection *selection)
{
    wa_db_close(WA_TAKE(selection->db));
}

/* How the chosen rows of one kind are found: the next id after ?1, and the row of the id ?1.
 * `drop` takes its capture out of the selection. */
typedef struct listing {
    webarc_kind kind;
    const char *next_id, *condition, *drop;
} listing;

static webarc_status leave_out(wa_selection *selection, const listing *listed, int64_t id)
{
    wa_store_log(selection->store, WEBARC_LOG_LEVEL_WARNING, "left out, for it is damaged: %s",
                 webarc_error_message());
    selection->left_out++;
    wa_task_add(selection->task, WEBARC_FIGURE_FAILED, 1);
    wa_task_add(selection->task, WEBARC_FIGURE_DONE, -1);
    return wa_db_run(selection->db, listed->drop, WA_ARGS(wa_int(id)));
}

static webarc_status each(wa_selection *selection, const listing *listed, wa_row_visitor *visit,
                          void *context)
{
    for (int64_t id = 0;;) {
        WA_ROW(row);
        webarc_status status = wa_db_int(&id, selection->db, listed->next_id, WA_ARGS(wa_int(id)));
        if (status != WEBARC_OK)
            return wa_end_is_ok(status);
        WA_TRY(wa_task_tick(selection->task));
        WA_TRY(wa_end_is_ok(wa_row_select(&row, selection->store, listed->kind, listed->condition,
                                          WA_ARGS(wa_int(id)))));
        status = row ? visit(row, context) : WEBARC_OK;
        if (listed->kind == WEBARC_KIND_CAPTURE) {
            wa_task_add(selection->task, WEBARC_FIGURE_DONE, row != NULL);
            wa_task_add(selection->task, WEBARC_FIGURE_WAITING, -1);
        }
        WA_TRY(status == WEBARC_ERR_DAMAGED && listed->drop ? leave_out(selection, listed, id)
                                                            : status);
    }
}

#define NEXT(column, table) \
    "SELECT " column " FROM " table " WHERE " column " > ?1 ORDER BY 1 LIMIT 1"

webarc_status wa_selection_each(wa_selection *selection, wa_row_visitor *visit, void *context)
{
    static const listing listed = {WEBARC_KIND_CAPTURE, NEXT("capture_id", "chosen"), "c.id = ?1",
                                   "DELETE FROM chosen WHERE capture_id = ?1"};
    wa_task_set(selection->task, WEBARC_FIGURE_DONE, 0);
    wa_task_set(selection->task, WEBARC_FIGURE_WAITING, selection->count - selection->left_out);
    return each(selection, &listed, visit, context);
}

webarc_status wa_selection_each_site(wa_selection *selection, wa_row_visitor *visit, void *context)
{
    static const listing listed = {WEBARC_KIND_SITE, NEXT("id", "chosen_site"), "s.id = ?1"};
    return each(selection, &listed, visit, context);
}

webarc_status wa_selection_each_version(wa_selection *selection, wa_row_visitor *visit,
                                        void *context)
{
    static const listing listed = {WEBARC_KIND_DOCUMENT_VERSION, NEXT("version_id", "chosen"),
                                   "v.id = ?1", "DELETE FROM chosen WHERE version_id = ?1"};
    return each(selection, &listed, visit, context);
}
