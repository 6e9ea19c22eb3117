#include "store/cursor_sql.h"

#include "store/row.h"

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
                      parameter(query, WA_CURSOR_LOWEST));
}

/* Ends the list of columns with the key, and goes on until the query's own conditions. */
static void add_key_and_source(wa_buf *sql, const webarc_query *query, const webarc_store *store)
{
    wa_buf_add_text(sql, ", ");
    add_key(sql, query);
    wa_row_add_source(sql, query->kind, store);
}

/* NULL unless the query wants that field to have one value. */
static const wa_condition *find_equation(const webarc_query *query, const char *field)
{
    for (const wa_condition *c = query->conditions; c < query->conditions + query->condition_count;
         c++)
        if (c->equal_to && strcmp(c->column->info.name, field) == 0)
            return c;
    return NULL;
}

/* The rows of one site or snapshot, which an index has in the order of storing. A planner cannot
 * know how many they are, and would either sort them all or look through the whole table. */
typedef struct shelf {
    const char *key; /* NULL if the query is not to go by one */
    const wa_condition *site, *snapshot;
} shelf;

static shelf shelf_of(const webarc_query *query)
{
    const wa_kind *kind = query->kind;
    const wa_condition *site = find_equation(query, "site");
    const wa_condition *snapshot = kind->snapshot_key ? find_equation(query, "snapshot") : NULL;
    const char *key = snapshot ? kind->snapshot_key : kind->site_key;
    bool has_nearer_way = find_equation(query, "id") || find_equation(query, "url");
    return key && site && !query->sort && !has_nearer_way ? (shelf){key, site, snapshot}
                                                          : (shelf){0};
}

/* A server would drop a key with "=" from the order, which other indexes could then give. So it
 * gets a list, with an id that no row has. */
static void add_shelf(wa_buf *sql, const shelf *s, const wa_db *db)
{
    wa_buf_printf(sql, " AND %s %s", s->key, wa_db_is_remote(db) ? "IN (0, (" : "= ((");
    if (s->snapshot)
        wa_buf_printf(sql, "SELECT id FROM snapshot WHERE number = ?%d AND site_id = (",
                      s->snapshot->equal_to);
    wa_buf_printf(sql, "SELECT id FROM site WHERE name = ?%d))%s", s->site->equal_to,
                  s->snapshot ? ")" : "");
}

static void add_other_conditions(wa_buf *sql, const webarc_query *query, const shelf *s)
{
    size_t start = 0;
    for (const wa_condition *c = query->conditions; c < query->conditions + query->condition_count;
         start = c++->end)
        if (c != s->site && c != s->snapshot)
            wa_buf_add(sql, (wa_str){query->where.data + start, c->end - start});
}

static void add_start(wa_buf *sql, const webarc_query *query)
{
    const char *id = query->kind->id;
    if (!query->sort) {
        wa_buf_printf(sql, " AND %s > ?%d", id, parameter(query, WA_CURSOR_ID));
        return;
    }
    wa_buf_add_text(sql, " AND (");
    add_key(sql, query);
    wa_buf_printf(sql, ", %s) %c (?%d, ?%d)", id, query->order == WEBARC_DESCENDING ? '<' : '>',
                  parameter(query, WA_CURSOR_KEY), parameter(query, WA_CURSOR_ID));
}

static void add_order(wa_buf *sql, const webarc_query *query, const shelf *s)
{
    wa_buf_add_text(sql, " ORDER BY ");
    if (s->key)
        wa_buf_printf(sql, "%s, 1", s->key);
    else if (query->sort)
        wa_buf_add_text(sql, query->order == WEBARC_DESCENDING ? "2 DESC, 1 DESC" : "2, 1");
    else
        wa_buf_add_text(sql, "1");
}

webarc_status wa_cursor_write_page_sql(wa_buf *sql, const webarc_query *query,
                                       const webarc_store *store, bool is_first)
{
    shelf s = shelf_of(query);
    wa_buf_printf(sql, "SELECT %s", query->kind->id);
    add_key_and_source(sql, query, store);
    add_other_conditions(sql, query, &s);
    if (s.key)
        add_shelf(sql, &s, store->db);
    if (!is_first)
        add_start(sql, query);
    add_order(sql, query, &s);
    wa_buf_printf(sql, " LIMIT ?%d", parameter(query, WA_CURSOR_LIMIT));
    return wa_buf_status(sql);
}

webarc_status wa_cursor_write_row_sql(wa_buf *sql, const webarc_query *query,
                                      const webarc_store *store)
{
    wa_buf_add_text(sql, "SELECT ");
    wa_row_add_columns(sql, query->kind, store);
    add_key_and_source(sql, query, store);
    wa_buf_add(sql, wa_buf_str(&query->where));
    wa_buf_printf(sql, " AND %s = ?%d", query->kind->id, parameter(query, WA_CURSOR_ID));
    return wa_buf_status(sql);
}
