#include "search/hit.h"

#include "access/sight.h"
#include "base/clock.h"
#include "base/decoder.h"
#include "base/utf8.h"
#include "catalog/shelf.h"
#include "search/index.h"

static webarc_status query_as(wa_rows *rows, wa_db *db, const char *select, wa_sight_fn *sight,
                              const wa_actor *actor, int64_t id)
{
    WA_BUF(sql);
    wa_buf_printf(&sql, "%s AND ", select);
    sight(&sql, actor);
    WA_TRY(wa_buf_status(&sql));
    return wa_db_query(rows, db, sql.data, WA_ARGS(wa_int(id)));
}

/* Its values, with its descriptions first. */
static webarc_status write_record(wa_buf *out, const webarc_record *record)
{
    wa_statements all = wa_record_all(record);
    for (int is_first = 1; is_first >= 0; is_first--) {
        for (const webarc_statement *s = all.at; s < all.at + all.count; s++) {
            if (wa_term_falls_under(s->term, WA_TERM_DESCRIPTION) != is_first ||
                s->term->vocabulary == WEBARC_VOCABULARY_WEBARC)
                continue;
            wa_buf_add_text(out, out->len > 0 ? " · " : "");
            wa_utf8_add_line(out, wa_str_of(s->value), SIZE_MAX / 2);
        }
    }
    return wa_buf_status(out);
}

static webarc_status describe_record(wa_row *out, int64_t id, const wa_marking *marking, wa_db *db,
                                     const wa_actor *actor)
{
    webarc_hit *hit = &out->as.hit;
    WA_RECORD(record);
    WA_ROWS(rows);
    WA_BUF(text);
    WA_TRY(query_as(&rows, db,
                    "SELECT r.url, nullif(r.heading, ''), " WA_RECORD_COLUMNS
                    " FROM record r WHERE r.id = ?1",
                    wa_sight_of_record, actor, id));
    WA_TRY(wa_record_read(&record, &rows, 2));
    hit->url = wa_arena_copy(&out->arena, wa_rows_str(&rows, 0));
    hit->title = wa_arena_copy(&out->arena, wa_rows_str(&rows, 1));
    hit->record = wa_arena_copy(&out->arena, wa_str_of(record->id));
    WA_TRY(write_record(&text, record));
    return wa_snippet_make(hit, &out->arena, marking, wa_buf_str(&text), WA_ALL_STEMMINGS);
}

/* By the capture's id, which means the same in an index that was rebuilt since the search. */
static const char page_sql[] =
    "SELECT coalesce(c.long_url, c.url), coalesce(t.title, dv.title), c.warc_id, d.public_id,"
    " n.number, t.stemmings, t.body FROM capture c JOIN snapshot n ON n.id = c.snapshot_id"
    " JOIN search_capture k ON k.id = c.id JOIN search_text t ON t.id = k.text_id"
    " LEFT JOIN document_file f ON f.digest = c.content_digest AND f.site_id = n.site_id"
    " LEFT JOIN document_version dv ON dv.id = f.version_id"
    " LEFT JOIN document d ON d.id = dv.document_id WHERE c.id = ?1";

static webarc_status describe_page(wa_row *out, int64_t id, const wa_marking *marking,
                                   webarc_store *store, const wa_actor *actor)
{
    webarc_hit *hit = &out->as.hit;
    WA_INDEX(index, store, WA_INDEX_LIVE);
    WA_TRANSACTION(transaction);
    WA_ROWS(rows);
    WA_BUF(text);
    WA_TRY(wa_index_open(&index));
    WA_TRY(index.engine->begin_reading(&transaction, index.db));
    WA_TRY(query_as(&rows, index.db, page_sql, wa_sight_of_capture, actor, id));
    const char **members[] = {&hit->url, &hit->title, &hit->capture, &hit->document};
    for (int i = 0; i < (int)WA_COUNT(members); i++)
        *members[i] = wa_arena_copy(&out->arena, wa_rows_str(&rows, i));
    hit->snapshot = WA_MAX(wa_rows_int(&rows, 4), WEBARC_NONE);
    WA_TRY(wa_context(wa_gunzip(&text, wa_rows_str(&rows, 6), SIZE_MAX), "the search index"));
    return wa_snippet_make(hit, &out->arena, marking, wa_buf_str(&text),
                           (wa_stemmings)wa_rows_int(&rows, 5));
}

static webarc_status list_versions(webarc_pair *out, wa_arena *arena, const wa_ranked *hit,
                                   wa_db *db)
{
    for (const wa_found *version = hit->versions; version < hit->versions + hit->count; version++) {
        WA_ROWS(rows);
        WA_TRY(wa_db_query(&rows, db, "SELECT warc_id FROM capture WHERE id = ?1",
                           WA_ARGS(wa_int(version->id))));
        *out++ = (webarc_pair){wa_arena_copy(arena, wa_str_of(wa_time_rfc3339(version->time).text)),
                               wa_arena_copy(arena, wa_rows_str(&rows, 0))};
    }
    return wa_arena_status(arena);
}

webarc_status wa_hit_describe(wa_row *out, const wa_ranked *hit, const wa_marking *marking,
                              webarc_store *store, const wa_actor *actor)
{
    const wa_found *shown = hit->versions;
    wa_arena_free(&out->arena);
    webarc_pair *versions = wa_arena_alloc(&out->arena, (hit->count + 1) * sizeof *versions);
    if (!versions)
        return wa_no_memory();
    out->as.hit = (webarc_hit){.site = shown->facets[WA_FACET_SITE],
                               .format = shown->facets[WA_FACET_FORMAT],
                               .time = shown->time,
                               .snapshot = WEBARC_NONE,
                               .current = shown->is_current,
                               .versions = versions};
    if (wa_found_is_record(shown))
        return describe_record(out, shown->id, marking, store->db, actor);
    WA_TRY(describe_page(out, shown->id, marking, store, actor));
    WA_TRY(list_versions(versions, &out->arena, hit, store->db));
    return wa_note_use(store->db, actor, shown->id, WA_USE_SNIPPET);
}
