#include "change/worksheet.h"

#include "access/sight.h"
#include "base/task.h"
#include "format/http.h"
#include "format/url_noise.h"
#include "format/words.h"
#include "store/step.h"

#define COPY_COLUMNS                                                                     \
    " (url TEXT PRIMARY KEY, capture_id, warc_id, snapshot_id, format, digest, is_body," \
    " target, counted, decision_id INTEGER, via_id INTEGER, step, leads_on, time) WITHOUT ROWID"

webarc_status wa_worksheet_run(const wa_worksheet *sheet, const char *const *statements)
{
    for (; *statements; statements++)
        WA_TRY(wa_db_run(sheet->db, *statements, NULL));
    return WEBARC_OK;
}

webarc_status wa_worksheet_open(wa_worksheet *sheet)
{
    static const char *const setup[] = {"CREATE TEMP TABLE old_copy" COPY_COLUMNS,
                                        "CREATE TEMP TABLE new_copy" COPY_COLUMNS, NULL};
    WA_TRY(wa_db_open_private(&sheet->db));
    return wa_worksheet_run(sheet, setup);
}

void wa_worksheet_close(wa_worksheet *sheet)
{
    wa_db_close(WA_TAKE(sheet->db));
}

#define MEMBER_COLUMNS                                                                         \
    "coalesce(c.long_url, c.url), c.id, c.warc_id, c.snapshot_id, c.format,"                   \
    " c.content_digest, c.status, c.redirect, d.id, d.via_id, d.step, d.leads_on,"             \
    " CASE WHEN d.is_guess = 1 AND rtrim(d.hops, 'R') = 'I' THEN 1 ELSE 0 END, c.media_type, " \
    "c.time"
#define ITS_DECISION " LEFT JOIN decision d ON d.snapshot_id = c.snapshot_id AND d.url = c.url"

enum column {
    KEY, /* by which the rows are paged */
    URL,
    CAPTURE_ID,
    RECORD_ID,
    SNAPSHOT_ID,
    FORMAT,
    DIGEST,
    STATUS,
    REDIRECT,
    DECISION_ID,
    VIA_ID,
    STEP,
    LEADS_ON,
    IS_PROBE,
    MEDIA_TYPE,
    TIME
};

/* A document is no less one for being shown within a page. */
static bool is_page_or_document(const wa_rows *rows)
{
    static const char documents[] = "pdf doc docx odt rtf xls xlsx ods ppt pptx odp";
    if (!wa_http_is_success(wa_rows_int(rows, STATUS)) ||
        wa_str_ends(wa_rows_str(rows, URL), WA_STR("/robots.txt")))
        return false;
    bool is_document = wa_words_have(wa_str_of(documents), wa_rows_str(rows, FORMAT));
    /* An archive does not say how its crawl came to a file. */
    if (!wa_rows_int(rows, DECISION_ID))
        return is_document || wa_words_have(WA_STR("text/html application/xhtml+xml text/plain"),
                                            wa_rows_str(rows, MEDIA_TYPE));
    wa_step step = (wa_step)wa_rows_int(rows, STEP);
    if (step == WA_STEP_EMBED)
        return is_document;
    return step != WA_STEP_PREREQUISITE && step != WA_STEP_SITEMAP;
}

static webarc_status read_target(wa_url *out, wa_str redirect)
{
    if (redirect.len == 0)
        return WEBARC_OK;
    WA_TRY(wa_url_parse(out, redirect, NULL, NULL));
    return wa_url_drop_noise(out, NULL);
}

/* Of one snapshot's captures of a URL the latest stays, and what it carries goes before those. */
#define ENTER(table)                                                                            \
    "REPLACE INTO " table " SELECT ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14" \
    " WHERE NOT EXISTS (SELECT 1 FROM " table                                                   \
    " WHERE url = ?1 AND snapshot_id = ?4 AND time > ?14)"

static webarc_status enter(wa_db *db, wa_side side, const wa_rows *rows)
{
    WA_URL(target);
    if (wa_rows_int(rows, IS_PROBE))
        return WEBARC_OK;
    WA_TRY(read_target(&target, wa_rows_str(rows, REDIRECT)));
    return wa_db_run(db, side == WA_SIDE_OLD ? ENTER("old_copy") : ENTER("new_copy"),
                     WA_ARGS(wa_rows_value(rows, URL), wa_rows_value(rows, CAPTURE_ID),
                             wa_rows_value(rows, RECORD_ID), wa_rows_value(rows, SNAPSHOT_ID),
                             wa_rows_value(rows, FORMAT), wa_rows_value(rows, DIGEST),
                             wa_int(wa_http_is_success(wa_rows_int(rows, STATUS))),
                             wa_span(wa_buf_str(&target.href)), wa_int(is_page_or_document(rows)),
                             wa_rows_value(rows, DECISION_ID), wa_rows_value(rows, VIA_ID),
                             wa_rows_value(rows, STEP), wa_rows_value(rows, LEADS_ON),
                             wa_rows_value(rows, TIME)));
}

enum {
    PAGE_SIZE = 2000
};

/* Enters the rows after `*key`, and moves that on. WEBARC_END after the last page. */
static webarc_status load_page(int64_t *key, const wa_worksheet *sheet, wa_side side,
                               const char *sql, int64_t snapshot_id)
{
    WA_ROWS(rows);
    int count = 0;
    webarc_status status =
        wa_db_query(&rows, sheet->store->db, sql,
                    WA_ARGS(wa_int(snapshot_id), wa_int(*key), wa_int(PAGE_SIZE)));
    for (; status == WEBARC_OK; status = wa_rows_next(&rows), count++) {
        *key = wa_rows_int(&rows, KEY);
        WA_TRY(enter(sheet->db, side, &rows));
    }
    return count == PAGE_SIZE ? wa_end_is_ok(status) : status;
}

/* `select` ends with its conditions, and its first column is the key. */
static webarc_status load(const wa_worksheet *sheet, wa_side side, const char *select,
                          int64_t snapshot_id)
{
    WA_BUF(sql);
    wa_buf_printf(&sql, "%s AND ", select);
    wa_sight_of_capture(&sql, &sheet->store->actor);
    wa_buf_add_text(&sql, " ORDER BY 1 LIMIT ?3");
    WA_TRY(wa_buf_status(&sql));
    int64_t key = 0;
    webarc_status status;
    while ((status = load_page(&key, sheet, side, sql.data, snapshot_id)) == WEBARC_OK)
        WA_TRY(wa_task_tick(sheet->task));
    return wa_end_is_ok(status);
}

webarc_status wa_worksheet_load_own(const wa_worksheet *sheet, wa_side side, int64_t snapshot_id)
{
    return load(sheet, side,
                "SELECT c.id, " MEMBER_COLUMNS " FROM capture c" ITS_DECISION
                " WHERE c.snapshot_id = ?1 AND c.id > ?2 AND c.good = 1",
                snapshot_id);
}

webarc_status wa_worksheet_load(const wa_worksheet *sheet, wa_side side, int64_t snapshot_id)
{
    WA_TRY(wa_worksheet_load_own(sheet, side, snapshot_id));
    return load(sheet, side,
                "SELECT k.id, " MEMBER_COLUMNS " FROM carried k"
                " JOIN capture c ON c.id = k.capture_id" ITS_DECISION
                " WHERE k.snapshot_id = ?1 AND k.id > ?2",
                snapshot_id);
}

webarc_status wa_worksheet_follow(wa_buf *url, const wa_worksheet *sheet)
{
    for (int i = 0; i < WA_MOST_REDIRECTS; i++) {
        WA_ROWS(rows);
        webarc_status status = wa_db_query(
            &rows, sheet->db, "SELECT target FROM new_copy WHERE url = ?1 AND target IS NOT NULL",
            WA_ARGS(wa_span(wa_buf_str(url))));
        if (status != WEBARC_OK)
            return wa_end_is_ok(status);
        wa_buf_clear(url);
        wa_buf_add(url, wa_rows_str(&rows, 0));
        WA_TRY(wa_buf_status(url));
    }
    return WEBARC_OK;
}
