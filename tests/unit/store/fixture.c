#include "store/fixture.h"

#include "db/url_key.h"
#include "support/chunks.h"
#include "support/database.h"
#include "support/scratch.h"

typedef struct kept {
    struct kept *earlier;
    void *thing;
    void (*release)(void *thing);
} kept;

webarc_store *store;
static kept *last_kept;

static void *keep(void *thing, void (*release)(void *thing))
{
    kept *entry = malloc(sizeof *entry);
    cr_assert_not_null(entry);
    *entry = (kept){last_kept, thing, release};
    last_kept = entry;
    return thing;
}

static void free_settings(void *settings)
{
    webarc_settings_free(settings);
}

static void free_query(void *query)
{
    webarc_query_free(query);
}

static void free_cursor(void *cursor)
{
    webarc_cursor_free(cursor);
}

static const char *keep_text(wa_buf *buf)
{
    char *text;
    MUST(wa_buf_take(&text, buf));
    return keep(text, free);
}

void store_set_up(void)
{
    scratch_enter();
    MUST(webarc_store_connect(&store, "store", database_address(), WEBARC_OPEN_CREATE));
}

void store_tear_down(void)
{
    while (last_kept) {
        kept *entry = last_kept;
        last_kept = entry->earlier;
        entry->release(entry->thing);
        free(entry);
    }
    webarc_store_free(store);
    database_drop();
    scratch_leave();
}

webarc_settings *settings_of(const char *assignments)
{
    webarc_settings *settings;
    MUST(webarc_settings_new(&settings));
    keep(settings, free_settings);
    char *rest = keep(strdup(assignments), free);
    for (char *value; (value = strtok_r(rest, " ", &rest));) {
        const char *name = strsep(&value, "=");
        MUST((value ? webarc_settings_add : webarc_settings_set)(settings, name, value));
    }
    return settings;
}

const webarc_site *add_site(const char *url, const char *assignments)
{
    webarc_site *site;
    MUST(webarc_site_add(&site, store, url, settings_of(assignments)));
    return keep(site, webarc_row_free);
}

webarc_query *query_of(webarc_kind kind)
{
    webarc_query *query;
    MUST(webarc_query_new(&query, kind));
    return keep(query, free_query);
}

webarc_cursor *cursor_of(const webarc_query *query)
{
    webarc_cursor *cursor;
    MUST(webarc_query_run(&cursor, store, query));
    return keep(cursor, free_cursor);
}

const char *field_text(const void *row, webarc_field field)
{
    char *text;
    MUST(webarc_row_text(&text, row, field));
    return keep(text, free);
}

const char *list_field(webarc_cursor *cursor, webarc_field field)
{
    WA_BUF(all);
    const void *row;
    webarc_status status;
    while ((status = webarc_cursor_next(&row, cursor)) == WEBARC_OK)
        wa_buf_printf(&all, "%s|", field_text(row, field));
    MUST(wa_end_is_ok(status));
    return keep_text(&all);
}

void run_sql(const char *sql)
{
    MUST(wa_db_run(store->db, sql, NULL));
}

const char *sample_long_url(void)
{
    WA_BUF(url);
    wa_buf_add_text(&url, "http://example.org/");
    add_repeated(&url, "a", WA_URL_KEY_PREFIX);
    wa_buf_add_text(&url, "/end");
    return keep_text(&url);
}

static void add_sample_snapshots(void)
{
    run_sql("INSERT INTO snapshot (site_id, number, folder, epoch, state, started, seeds, settings)"
            " VALUES (1, 1, 'f', 1, 'complete', 0, '[]', '{}'),"
            " (1, 2, 'f', 1, 'partial', 86399999, '[]', '{}'),"
            " (1, 3, 'f', 1, 'running', 86400000, '[]', '{}')");
    run_sql(
        "UPDATE snapshot SET verdict = 'first', changed_hundredths = 1250, ended = 1000,"
        " bytes = 2048, title = '100% Ёж', statuses = '{\"200\":2,\"404\":1}',"
        " seeds = '[\"http://a/\",\"http://b/\"]', meta = '{\"a\":[\"1\",\"x\\\"y\"],\"b\":\"2\"}'"
        " WHERE number = 1");
    run_sql("UPDATE snapshot SET changed_hundredths = 300, ended = 86400001, title = 'Other'"
            " WHERE number = 2");
    run_sql("UPDATE site SET snapshots = 3, current_number = 1");
}

static void add_sample_capture(int64_t size, const char *url, const char *media_type)
{
    wa_url_key key;
    wa_digest digest;
    MUST(wa_url_key_make(&key, wa_str_of(url)));
    memset(digest.bytes, (int)size, sizeof digest.bytes);
    MUST(wa_db_run(store->db,
                   "INSERT INTO capture (warc_id, snapshot_id, url, long_url, time, good, size,"
                   " media_type, digest, storage, noindex, noarchive, file_id, start, length,"
                   " site_id) VALUES (?1, 1, ?2, ?3, 0, 1, ?1, ?4, ?5, 'stored', 0, 0, 1, 0, 0, 1)",
                   WA_ARGS(wa_int(size), key.url, key.long_url, wa_text(media_type),
                           wa_blob(wa_digest_str(&digest)))));
}

void add_sample_rows(void)
{
    add_site("example.org", "");
    add_sample_snapshots();
    run_sql("INSERT INTO file (path) VALUES ('a.warc.gz')");
    add_sample_capture(1, "http://example.org/b", "text/html");
    add_sample_capture(2, "http://example.org/", "text/html");
    add_sample_capture(3, sample_long_url(), NULL);
}
