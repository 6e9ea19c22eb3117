#include "search/matches.h"

#include <webarc/capture.h>

#include "access/sight.h"
#include "base/map.h"
#include "search/record_index.h"

typedef struct finder {
    wa_matches *out;
    wa_index *index;
    const wa_question *question;
    wa_stemmer *stemmer;
    wa_buf found;
    wa_map names;
} finder;

static void finder_free(finder *f)
{
    wa_buf_free(&f->found);
    wa_map_clear(&f->names, NULL);
}

void wa_matches_free(wa_matches *matches)
{
    free(matches->items);
    wa_arena_free(&matches->arena);
}

enum column {
    SCORE,
    ID,
    PLACE,
    TIME,
    STANDING, /* 1 if current, -1 if held */
    FIRST_FACET
};

/* A deposit is never gone. */
/* clang-format off */
#define PAGE_COLUMNS(capture_id, of)                                                              \
    capture_id ", v.place, " of ".time, CASE WHEN v.is_held = 1 THEN -1"                          \
    " WHEN n.number = s.current_number OR n.number < 0 OR EXISTS (SELECT 1 FROM snapshot now"     \
    "  JOIN capture own ON own.id = " capture_id " JOIN carried k ON k.snapshot_id = now.id"      \
    "  AND k.url = own.url AND k.capture_id = own.id"                                             \
    "  WHERE now.site_id = s.id AND now.number = s.current_number) THEN 1 ELSE 0 END,"            \
    " s.name, " of ".format"
/* clang-format on */

static const char record_columns[] = "r.id, -r.id, -1, 1, s.name, '" WA_FORMAT_OF_RECORDS "'";

static webarc_status intern(const char **out, finder *f, wa_str name)
{
    if (!name.data || (*out = wa_map_get(&f->names, name)))
        return WEBARC_OK;
    char *copy = wa_arena_copy(&f->out->arena, name);
    *out = copy;
    return copy ? wa_map_put(&f->names, name, copy) : wa_no_memory();
}

static webarc_status take_row(finder *f, const wa_rows *rows)
{
    int64_t standing = wa_rows_int(rows, STANDING);
    wa_found found = {wa_rows_int(rows, ID),   wa_rows_int(rows, PLACE),   wa_rows_int(rows, SCORE),
                      wa_rows_int(rows, TIME), .is_current = standing > 0, .is_held = standing < 0};
    for (int i = 0; i < WA_FACET_COUNT; i++)
        WA_TRY(intern(&found.facets[i], f, wa_rows_str(rows, FIRST_FACET + i)));
    wa_buf_add(&f->found, (wa_str){(const char *)&found, sizeof found});
    return wa_buf_status(&f->found);
}

static webarc_status run(finder *f, wa_sql *statement, wa_matching matching,
                         const wa_clause *clause)
{
    WA_ROWS(rows);
    WA_TRY(wa_formula_of(&matching.formula, &statement->arena, f->stemmer, clause, WA_TO_RANK));
    f->index->engine->select(statement, &matching);
    wa_buf_printf(&statement->text, " LIMIT %d", WA_MOST_MATCHES + 1);
    webarc_status status = wa_sql_query(&rows, f->index->db, statement);
    for (int i = 0; status == WEBARC_OK && i < WA_MOST_MATCHES; i++, status = wa_rows_next(&rows))
        WA_TRY(take_row(f, &rows));
    f->out->is_capped |= status == WEBARC_OK;
    return wa_end_is_ok(status);
}

static void add_filter(wa_buf *conditions, wa_sql *statement, const char *column,
                       const wa_filter_value *values, bool is_excluded)
{
    size_t count = 0;
    for (const wa_filter_value *value = values; value; value = value->next) {
        if (value->is_excluded != is_excluded)
            continue;
        if (count++ == 0)
            wa_buf_printf(conditions, " AND %s%s IN (", column, is_excluded ? " NOT" : "");
        wa_buf_printf(conditions, "%s?%d", count > 1 ? ", " : "",
                      wa_sql_bind(statement, wa_span(value->text)));
    }
    wa_buf_add_text(conditions, count > 0 ? ")" : "");
}

static void add_filters(wa_buf *conditions, wa_sql *statement, const wa_question *question,
                        const char *format)
{
    const char *columns[] = {[WA_FACET_SITE] = "coalesce(s.name, '')", [WA_FACET_FORMAT] = format};
    for (int i = 0; i < WA_FACET_COUNT; i++) {
        add_filter(conditions, statement, columns[i], question->filters[i], false);
        add_filter(conditions, statement, columns[i], question->filters[i], true);
    }
}

/* All the captures of a version have one site and one URL. */
static bool tells_captures_apart(const webarc_query *captures)
{
    for (size_t i = 0; captures && i < captures->condition_count; i++) {
        webarc_field field = captures->conditions[i].column->info.field;
        if (field != WEBARC_CAPTURE_SITE && field != WEBARC_CAPTURE_URL)
            return true;
    }
    return false;
}

/* A version stands for its latest capture, or for the latest within the dates and conditions. */
static void add_capture(wa_buf *conditions, wa_sql *statement, const wa_question *question,
                        const webarc_query *captures)
{
    bool is_choosy = tells_captures_apart(captures);
    wa_buf_add_text(conditions, " AND n.id = c.snapshot_id AND s.id = n.site_id AND c.id = ");
    if (!question->dates && !is_choosy) {
        wa_buf_add_text(conditions, "v.capture_id");
        return;
    }
    int first = wa_sql_bind(statement, wa_int(question->first));
    wa_buf_printf(conditions,
                  "(SELECT k.id FROM search_capture k WHERE k.text_id = v.text_id"
                  " AND k.place = v.place AND k.is_held = v.is_held"
                  " AND k.time BETWEEN ?%d AND ?%d",
                  first, wa_sql_bind(statement, wa_int(question->last)));
    if (is_choosy)
        wa_buf_printf(conditions,
                      " AND EXISTS (SELECT 1 FROM capture c JOIN snapshot n ON n.id = c.snapshot_id"
                      " JOIN site s ON s.id = n.site_id WHERE c.id = k.id%s)",
                      captures->where.data);
    wa_buf_add_text(conditions, " ORDER BY k.time DESC LIMIT 1)");
}

static webarc_status find_pages_by(finder *f, wa_sql *statement, const char *columns,
                                   const char *joins, const wa_buf *conditions)
{
    WA_TRY(wa_buf_status(conditions));
    wa_matching matching = {"search_page_words", .columns = columns,
                            .size = "v.size",    .joins = joins,
                            .id = "v.text_id",   .conditions = conditions->data};
    return run(f, statement, matching, f->question->clause);
}

/* The captures' rows lie far apart, and reading one for each match would double the time. */
static webarc_status find_among_all_pages(finder *f)
{
    WA_SQL(statement);
    WA_BUF(conditions);
    wa_buf_add_text(&conditions, " AND n.id = v.snapshot_id AND s.id = n.site_id");
    add_filters(&conditions, &statement, f->question, "v.format");
    return find_pages_by(f, &statement, PAGE_COLUMNS("v.capture_id", "v"),
                         " CROSS JOIN search_version v CROSS JOIN snapshot n CROSS JOIN site s",
                         &conditions);
}

static webarc_status find_pages(finder *f, const webarc_query *captures)
{
    const wa_actor *actor = &f->index->store->actor;
    if (wa_sees_all(actor) && !f->question->dates && (!captures || captures->condition_count == 0))
        return find_among_all_pages(f);
    WA_SQL(statement);
    WA_BUF(conditions);
    if (captures) {
        wa_value arguments[WA_MAX_ARGUMENTS];
        WA_TRY(wa_query_copy_arguments(arguments, &statement.arena, captures));
        for (int i = 0; i < captures->argument_count; i++)
            wa_sql_bind(&statement, arguments[i]);
        wa_buf_add(&conditions, wa_buf_str(&captures->where));
    }
    add_capture(&conditions, &statement, f->question, captures);
    add_filters(&conditions, &statement, f->question, "c.format");
    wa_buf_add_text(&conditions, " AND ");
    wa_sight_of_capture(&conditions, actor);
    return find_pages_by(f, &statement, PAGE_COLUMNS("c.id", "c"),
                         " CROSS JOIN search_version v CROSS JOIN capture c CROSS JOIN snapshot n"
                         " CROSS JOIN site s",
                         &conditions);
}

static webarc_status find_records(finder *f)
{
    const wa_question *question = f->question;
    const wa_clause dated = {WA_CLAUSE_AND, question->clause, question->dates};
    wa_matching matching = {.columns = record_columns, .size = "500"};
    WA_SQL(statement);
    WA_BUF(conditions);
    add_filters(&conditions, &statement, question, "'" WA_FORMAT_OF_RECORDS "'");
    WA_TRY(wa_records_matching(&matching, &conditions, &f->index->store->actor));
    return run(f, &statement, matching, question->dates ? &dated : question->clause);
}

webarc_status wa_matches_find(wa_matches *out, webarc_store *store, const wa_question *question,
                              const webarc_query *captures, wa_stemmer *stemmer)
{
    WA_INDEX(index, store, WA_INDEX_LIVE);
    WA_AUTO(finder_free) finder f = {out, &index, question, stemmer};
    WA_TRANSACTION(transaction);
    webarc_status status = wa_index_open_for_search(&index);
    if (status != WEBARC_OK)
        return wa_end_is_ok(status);
    WA_TRY(index.engine->begin_reading(&transaction, index.db));
    WA_TRY(find_pages(&f, captures));
    if (!captures || captures->condition_count == 0)
        WA_TRY(find_records(&f));
    out->count = f.found.len / sizeof *out->items;
    out->items = (void *)WA_TAKE(f.found.data);
    return WEBARC_OK;
}
