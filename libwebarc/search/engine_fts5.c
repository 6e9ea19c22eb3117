/* SQLite's FTS5. Its tables keep no text, and its tokenizer has only to split at spaces. */
#include "search/engine.h"

enum {
    PENDING_BYTES = 16 * 1024 * 1024, /* so that a transaction writes one segment */
    SEGMENTS_MERGED = 8 /* at once; with FTS5's 4, each word is written half as often again */
};

static webarc_status run(wa_db *db, wa_buf *sql, const wa_value *arguments)
{
    WA_TRY(wa_buf_status(sql));
    WA_TRY(wa_db_post(db, sql->data, arguments));
    wa_buf_clear(sql);
    return WEBARC_OK;
}

static webarc_status configure(wa_db *db, const char *table, const char *option, int value)
{
    WA_BUF(sql);
    wa_buf_printf(&sql, "INSERT INTO %s (%s, rank) VALUES ('%s', %d)", table, table, option, value);
    return run(db, &sql, NULL);
}

static webarc_status create(wa_db *db, const char *table)
{
    WA_BUF(sql);
    wa_buf_printf(&sql,
                  "CREATE VIRTUAL TABLE %s USING fts5 (words, bag, content = '', columnsize = 0,"
                  " tokenize = \"ascii tokenchars '_'\")",
                  table);
    WA_TRY(run(db, &sql, NULL));
    WA_TRY(configure(db, table, "hashsize", PENDING_BYTES));
    return configure(db, table, "automerge", SEGMENTS_MERGED);
}

static webarc_status put(wa_db *db, const char *table, int64_t id, const wa_lexemes *lexemes)
{
    WA_BUF(sql);
    wa_buf_printf(&sql, "INSERT INTO %s (rowid, words, bag) VALUES (?1, ?2, ?3)", table);
    return run(db, &sql,
               WA_ARGS(wa_int(id), wa_span(wa_buf_str(&lexemes->words)),
                       wa_span(wa_buf_str(&lexemes->bag))));
}

/* A statement reads the file as it was when it began. */
static webarc_status begin_reading(wa_transaction *transaction, wa_db *db)
{
    (void)transaction, (void)db;
    return WEBARC_OK;
}

static void spell_ways(wa_buf *out, const wa_way *ways, void *unused)
{
    (void)unused;
    for (const wa_way *way = ways; way; way = way->next)
        wa_buf_printf(out, "%s%s\"%.*s\"%s", way == ways ? "" : " OR ",
                      way->is_literal || wa_way_is_phrase(way) ? "words:" : "",
                      WA_STR_ARG(way->lexemes), way->is_prefix ? "*" : "");
}

static void select_matches(wa_sql *out, const wa_matching *m)
{
    static const wa_spelling spelling = {" AND ", " OR ", " NOT ", spell_ways};
    WA_BUF(query);
    wa_formula_spell(&query, m->formula, &spelling, NULL);
    if (m->size)
        wa_buf_printf(&out->text, "SELECT rank_of(m.%s, %s)", m->table, m->size);
    else
        wa_buf_add_text(&out->text, "SELECT 0");
    wa_buf_printf(&out->text,
                  ", %s FROM %s m%s WHERE m.%s MATCH ?%d AND %s = m.rowid%s ORDER BY m.rowid DESC",
                  m->columns, m->table, m->joins, m->table, wa_sql_bind_text(out, &query), m->id,
                  m->conditions);
}

const wa_engine wa_fts5_engine = {
    .has_table = "SELECT 1 FROM main.sqlite_master WHERE name = ?1",
    .clustered = " WITHOUT ROWID",
    .create = create,
    .put = put,
    .begin_reading = begin_reading,
    .select = select_matches,
};
