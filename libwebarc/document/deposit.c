/* Adding a file to a site's documents by hand. */
#include "document/deposit.h"

#include <sys/stat.h>

#include "base/task.h"
#include "document/deposit_file.h"
#include "document/lineage.h"
#include "document/review.h"
#include "document/title.h"
#include "document/who.h"
#include "format/file_name.h"
#include "format/percent.h"
#include "format/warc_fields.h"
#include "format/words.h"
#include "store/audited.h"
#include "store/body.h"
#include "store/erasure.h"
#include "store/event.h"
#include "store/files_lock.h"
#include "store/site.h"

enum {
    MOST_IN_MEMORY = 1024 * 1024
};

typedef struct request {
    wa_docket docket;
    const char *site;
    wa_sighting sighting;
    wa_spool content;
    wa_url url;
    wa_buf who, title, file_name, urn;
    bool is_news; /* and not reindexed */
} request;

static void request_free(request *r)
{
    wa_docket_close(&r->docket);
    wa_spool_clear(&r->content);
    wa_url_free(&r->url);
    wa_buf_free(&r->who);
    wa_buf_free(&r->title);
    wa_buf_free(&r->file_name);
    wa_buf_free(&r->urn);
}

/* A record must have a target, so a file from nowhere gets a name for one. */
static webarc_status read_address(request *r, const char *typed)
{
    wa_sighting *s = &r->sighting;
    if (!typed) {
        wa_buf_add_text(&r->urn, WA_DEPOSIT_URN);
        wa_percent_encode(&r->urn, wa_buf_str(&r->file_name), WA_PERCENT_USERINFO);
        s->captured_as = r->urn.data;
        return wa_buf_status(&r->urn);
    }
    WA_TRY(wa_url_read_argument(&r->url, wa_str_of(typed)));
    s->captured_as = s->url = s->link = r->url.href.data;
    return WEBARC_OK;
}

static webarc_status read_names(request *r, const char *path, const char *title, const char *who)
{
    wa_utf8_add_line(&r->file_name, wa_after_last(wa_str_of(path), '/'), WA_FILE_NAME_MAX);
    wa_utf8_add_line(&r->title, wa_str_of(title), WA_TITLE_MAX);
    WA_TRY(wa_who_add(&r->who, &r->docket.store->actor, who));
    r->docket.depositor = r->who.data;
    r->sighting.file_name = r->file_name.len > 0 ? r->file_name.data : NULL;
    r->sighting.title = r->title.len > 0 ? r->title.data : NULL;
    return r->file_name.failed ? wa_no_memory() : wa_buf_status(&r->title);
}

static webarc_status read_content(request *r, wa_reader *bytes)
{
    wa_str chunk;
    webarc_status status;
    while ((status = wa_read(bytes, &chunk)) == WEBARC_OK) {
        WA_TRY(wa_spool_add(&r->content, chunk));
        wa_task_add(r->docket.task, WEBARC_FIGURE_BYTES, (int64_t)chunk.len);
        WA_TRY(wa_task_tick(r->docket.task));
    }
    return wa_end_is_ok(status);
}

/* It is read several times, and so is copied: the original might change meanwhile. */
static webarc_status read_file(request *r, const char *path)
{
    WA_FILE(file);
    struct stat facts;
    if (stat(path, &facts) == 0 && !S_ISREG(facts.st_mode))
        return wa_fail(WEBARC_ERR_INVALID, "%s is not a regular file", path);
    WA_TRY(wa_file_open(&file, path, WA_FILE_READ));
    WA_AUTO(wa_file_reader_free) wa_file_reader in = wa_file_read(&file, 0, INT64_MAX);
    WA_TRY(read_content(r, &in.reader));
    return r->content.size > 0 ? WEBARC_OK : wa_fail(WEBARC_ERR_INVALID, "%s is empty", path);
}

static webarc_status find_home(request *r)
{
    WA_ROWS(rows);
    webarc_status status = wa_db_query(
        &rows, r->docket.store->db,
        "SELECT v.document_id, v.id FROM document_file f"
        " JOIN document_version v ON v.id = f.version_id WHERE f.digest = ?1 AND f.site_id = ?2",
        WA_ARGS(wa_blob(wa_digest_str(&r->sighting.digest)), wa_int(r->docket.site_id)));
    if (status == WEBARC_OK)
        r->sighting.home = (wa_home){wa_rows_int(&rows, 0), wa_rows_int(&rows, 1)};
    wa_rows_close(&rows);
    return status == WEBARC_END ? wa_lineage_by_address(&r->docket, &r->sighting) : status;
}

/* A document that the site had withdrawn is back, and one without an address takes this one. */
static webarc_status restore(const request *r)
{
    wa_db *db = r->docket.store->db;
    const wa_home *home = &r->sighting.home;
    WA_TRY(wa_db_post(
        db, "UPDATE document SET change = 'unchanged' WHERE id = ?1 AND change = 'withdrawn'",
        WA_ARGS(wa_int(home->document_id))));
    if (r->sighting.url)
        WA_TRY(wa_db_post(db,
                          "UPDATE document SET address_id ="
                          " (SELECT max(id) FROM document_address WHERE document_id = ?1)"
                          " WHERE id = ?1 AND (SELECT url FROM document_address a"
                          "  WHERE a.id = document.address_id) IS NULL",
                          WA_ARGS(wa_int(home->document_id))));
    return wa_db_post(
        db, "UPDATE document_version SET depositor = coalesce(depositor, ?2) WHERE id = ?1",
        WA_ARGS(wa_int(home->version_id), wa_text(r->who.data)));
}

static webarc_status enter(request *r)
{
    wa_db *db = r->docket.store->db;
    WA_TRANSACTION(transaction);
    WA_TRY(wa_transaction_begin(&transaction, db));
    WA_TRY(wa_docket_enter(&r->docket, &r->sighting));
    WA_TRY(restore(r));
    if (r->is_news) {
        const char *name = r->sighting.file_name;
        WA_TRY(wa_event_add(db, "document-deposited", r->docket.site_id, 0, name));
        WA_TRY(wa_audit(db, &r->docket.store->actor, "document deposit", r->site, name));
    }
    return wa_transaction_commit(&transaction);
}

/* The docket is open, and the file has its capture. */
static webarc_status place(request *r)
{
    wa_docket *docket = &r->docket;
    WA_SETTINGS(settings);
    WA_TRY(find_home(r));
    WA_TRY(enter(r));
    wa_docket_close(docket);
    WA_TRY(wa_site_settings_in_force(&settings, docket->store, docket->site_id, NULL));
    return wa_review_news(docket->store, docket->site_id, settings, docket->task);
}

static webarc_status deposit(request *r)
{
    WA_ACT_FOR_STORE(&r->docket.store->actor);
    WA_TRY(wa_docket_open(&r->docket));
    WA_TRY(wa_deposit_store(&r->docket, &r->sighting, &r->content));
    return place(r);
}

static const char *address_of(const webarc_capture *capture)
{
    return wa_str_starts(wa_str_of(capture->url), WA_STR(WA_DEPOSIT_URN)) ? NULL : capture->url;
}

webarc_status wa_deposit_again(const wa_docket *docket, int64_t capture_id, wa_str file_name)
{
    WA_AUTO(request_free) request r = {*docket};
    WA_ROW(row);
    WA_TRY(wa_row_select(&row, docket->store, WEBARC_KIND_CAPTURE, "c.id = ?1",
                         WA_ARGS(wa_int(capture_id))));
    const webarc_capture *capture = &row->as.capture;
    const char *url = address_of(capture);
    wa_utf8_add_line(&r.file_name, file_name, WA_FILE_NAME_MAX);
    wa_buf_add_text(&r.who, docket->depositor);
    r.sighting = (wa_sighting){capture_id,
                               .time = capture->time,
                               .size = capture->size,
                               .format = capture->format,
                               .captured_as = capture->url,
                               .url = url,
                               .link = url,
                               .file_name = r.file_name.data};
    wa_digest_parse(&r.sighting.digest, wa_str_of(capture->digest));
    WA_TRY(r.file_name.failed || r.who.failed ? wa_no_memory() : wa_docket_open(&r.docket));
    return place(&r);
}

/* WEBARC_END if the site has that deposit, or may not have it. */
static webarc_status check_is_wanted(const wa_docket *docket, const webarc_capture *capture)
{
    wa_digest digest = {0};
    int64_t count;
    bool is_erased;
    wa_digest_parse(&digest, wa_str_of(capture->digest));
    WA_TRY(wa_is_erased(&is_erased, docket->store->path, &digest));
    WA_TRY(wa_db_int(&count, docket->store->db,
                     "SELECT count(*) FROM document_file f"
                     " JOIN document_version v ON v.id = f.version_id"
                     " JOIN document_address a ON a.document_id = v.document_id"
                     " WHERE f.digest = ?1 AND f.site_id = ?2 AND a.digest = f.digest"
                     " AND a.since IS NULL AND coalesce(a.long_url, a.url, '') = coalesce(?3, '')",
                     WA_ARGS(wa_blob(wa_digest_str(&digest)), wa_int(docket->site_id),
                             wa_text(address_of(capture)))));
    return is_erased || count > 0 || capture->size == 0 ? WEBARC_END : WEBARC_OK;
}

webarc_status wa_deposit_import(const wa_docket *docket, int64_t capture_id,
                                const wa_deposit_labels *labels)
{
    webarc_store *store = docket->store;
    WA_AUTO(request_free)
    request r = {*docket, .content = {store->path, MOST_IN_MEMORY}, .is_news = true};
    WA_AUTO(webarc_body_free_p) webarc_body *body = NULL;
    WA_ROW(row);
    bool may_name = store->actor.role == WEBARC_ROLE_ADMINISTRATOR;
    WA_TRY(read_names(&r, labels->file_name, labels->title, may_name ? labels->depositor : NULL));
    WA_ACT_FOR_STORE(&store->actor);
    WA_TRY(
        wa_row_select(&row, store, WEBARC_KIND_CAPTURE, "c.id = ?1", WA_ARGS(wa_int(capture_id))));
    const webarc_capture *capture = &row->as.capture;
    webarc_status status = check_is_wanted(docket, capture);
    if (status != WEBARC_OK)
        return wa_end_is_ok(status);
    r.site = capture->site;
    r.sighting.time = capture->time;
    r.sighting.captured_as = capture->url;
    r.sighting.url = r.sighting.link = address_of(capture);
    WA_TRY(wa_body_open(&body, store, row, WEBARC_PART_PAYLOAD));
    WA_TRY(read_content(&r, wa_body_reader(body)));
    return deposit(&r);
}

webarc_status wa_deposit(webarc_document **out, webarc_store *store, const char *site,
                         const char *path, const char *url, const char *title, const char *who,
                         webarc_task *task)
{
    WA_AUTO(request_free)
    request r = {{store, task}, site, .content = {store->path, MOST_IN_MEMORY}, .is_news = true};
    WA_ROW(row);
    wa_task_begin(task);
    WA_TRY(wa_site_id(&r.docket.site_id, store, site));
    WA_TRY(read_names(&r, path, title, who));
    WA_TRY(read_address(&r, url));
    WA_TRY(read_file(&r, path));
    WA_TRY(deposit(&r));
    webarc_status status = wa_row_select(&row, store, WEBARC_KIND_DOCUMENT, "d.id = ?1",
                                         WA_ARGS(wa_int(r.sighting.home.document_id)));
    WA_TRY(status == WEBARC_END ? wa_fail(WEBARC_ERR_DENIED, "%s is kept, but it is blocked", path)
                                : status);
    *out = WA_ROW_GIVE(row, document);
    return WEBARC_OK;
}
