#include "publish/export/pages.h"

#include "base/clock.h"
#include "format/http.h"
#include "format/page.h"
#include "store/body.h"

enum {
    TITLE_REACH = 32 * 1024 /* bytes of a page */
};

webarc_status wa_export_pages_begin(wa_spool *out)
{
    return wa_spool_add(
        out, WA_STR("{\"format\": \"json-pages-1.0\", \"id\": \"pages\", \"title\": \"Pages\"}\n"));
}

static webarc_status on_title(void *title, wa_str text)
{
    wa_buf_add(title, text);
    return wa_buf_status(title);
}

static webarc_status read_page_title(wa_buf *title, webarc_store *store, const wa_row *capture)
{
    WA_URL(url);
    WA_BUF(start);
    WA_AUTO(webarc_body_free_p) webarc_body *body = NULL;
    WA_TRY(wa_url_parse(&url, wa_str_of(capture->as.capture.url), NULL, NULL));
    WA_TRY(wa_body_open(&body, store, capture, WEBARC_PART_CONTENT));
    WA_TRY(wa_read_into(wa_body_reader(body), &start, TITLE_REACH));
    wa_reader in = wa_reader_of(wa_buf_str(&start));
    wa_page_scan scan = {WA_SYNTAX_HTML, &url,
                         .declared_charset = wa_str_of(capture->as.capture.charset),
                         .on_title = on_title, .context = title};
    return wa_page_read(&scan, &in);
}

static webarc_status read_document_title(wa_buf *title, wa_db *db, const wa_row *capture)
{
    return wa_db_text(
        title, db,
        "SELECT v.title FROM capture c JOIN snapshot n ON n.id = c.snapshot_id"
        " JOIN document_file f ON f.digest = c.content_digest AND f.site_id = n.site_id"
        " JOIN document_version v ON v.id = f.version_id WHERE c.id = ?1",
        WA_ARGS(wa_int(capture->id)));
}

/* WEBARC_END if it is neither a page nor a document. A page that cannot be read has no title. */
static webarc_status read_title(wa_buf *title, webarc_store *store, const wa_row *capture)
{
    if (!wa_str_is(wa_str_of(capture->as.capture.format), "html"))
        return read_document_title(title, store->db, capture);
    webarc_status status = read_page_title(title, store, capture);
    return status == WEBARC_ERR_MEMORY ? status : WEBARC_OK;
}

webarc_status wa_export_pages_add(wa_spool *out, const wa_export *job, const wa_row *capture)
{
    const webarc_capture *facts = &capture->as.capture;
    WA_BUF(title);
    WA_BUF(line);
    bool is_whole = wa_http_is_success(facts->status) && !facts->truncated;
    webarc_status status = is_whole ? read_title(&title, job->store, capture) : WEBARC_END;
    if (status != WEBARC_OK)
        return wa_end_is_ok(status);
    WA_JSON(page) = json_pack("{s:s, s:s, s:s, s:s}", "id", facts->id, "url", facts->url, "ts",
                              wa_time_rfc3339(facts->time).text, "title",
                              title.len > 0 ? title.data : facts->url);
    WA_TRY(wa_json_write(&line, page, 0));
    wa_buf_add_char(&line, '\n');
    WA_TRY(wa_buf_status(&line));
    return wa_spool_add(out, wa_buf_str(&line));
}
