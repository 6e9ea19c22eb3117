#include "document/docket.h"

#include <inttypes.h>

#include "base/clock.h"
#include "base/task.h"
#include "db/url_key.h"
#include "format/words.h"
#include "store/capture.h"

enum {
    LOCK_PAUSE_MS = 20,
    LOCK_TRIES = 60 * 1000 / LOCK_PAUSE_MS,
    ID_BYTES = 7
};

static webarc_status lock(wa_docket *docket)
{
    for (int i = 0; i < LOCK_TRIES; i++) {
        webarc_status status =
            wa_store_lock(&docket->lock, docket->store, WA_LOCK_DOCUMENTS, docket->site_id);
        if (status != WEBARC_ERR_BUSY)
            return status;
        WA_TRY(wa_task_poll(docket->task));
        wa_nap(LOCK_PAUSE_MS);
    }
    return wa_fail(WEBARC_ERR_BUSY, "another process is adding to the site's documents");
}

webarc_status wa_docket_open(wa_docket *docket)
{
    WA_ROWS(rows);
    WA_TRY(lock(docket));
    WA_TRY(wa_db_query(&rows, docket->store->db, "SELECT folder FROM site WHERE id = ?1",
                       WA_ARGS(wa_int(docket->site_id))));
    WA_TRY(wa_digest_of(&docket->site_digest, wa_rows_str(&rows, 0)));
    wa_rows_close(&rows);
    return wa_row_select(&docket->site, docket->store, WEBARC_KIND_SITE, "s.id = ?1",
                         WA_ARGS(wa_int(docket->site_id)));
}

void wa_docket_close(wa_docket *docket)
{
    wa_row_free(WA_TAKE(docket->site));
    wa_lock_release(&docket->lock);
}

/* The formats that will stay readable for longest come first. */
static int rank_of(const char *format)
{
    static const char *const ranks[] = {"pdf", "odt ods odp", "docx xlsx pptx", "doc xls ppt",
                                        "rtf"};
    int rank = 0;
    while (rank < (int)WA_COUNT(ranks) && !wa_words_have(wa_str_of(ranks[rank]), wa_str_of(format)))
        rank++;
    return rank;
}

/* A version on its way into the table. */
typedef struct draft {
    wa_buf public_id; /* the document's, until the number is added */
    int64_t number, address_id;
} draft;

static void draft_free(draft *version)
{
    wa_buf_free(&version->public_id);
}

/* It follows from the site and the first file, so that reindexing finds it again. The letter keeps
 * a spreadsheet from reading it as a number. */
static webarc_status add_public_id(wa_buf *out, const wa_docket *docket, const wa_digest *first)
{
    const wa_digest parts[] = {docket->site_digest, *first};
    wa_digest digest;
    WA_TRY(wa_digest_of(&digest, (wa_str){(const char *)parts, sizeof parts}));
    wa_buf_printf(out, "d%.*s", 2 * ID_BYTES, wa_digest_digits(&digest).text);
    return wa_buf_status(out);
}

static webarc_status add_document(const wa_docket *docket, wa_sighting *s, draft *version)
{
    wa_db *db = docket->store->db;
    wa_home *home = &s->home;
    version->number = 1;
    WA_TRY(add_public_id(&version->public_id, docket, &s->digest));
    WA_TRY(wa_db_new_id(&home->document_id, db, "document"));
    return wa_db_put(
        db,
        "INSERT INTO document (id, public_id, site_id, version_id, address_id, change, changed_in)"
        " VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)",
        WA_ARGS(wa_int(home->document_id), wa_text(version->public_id.data),
                wa_int(docket->site_id), wa_int(home->version_id), wa_int(version->address_id),
                wa_text(docket->is_past ? "withdrawn" : "new"), wa_positive(docket->snapshot)));
}

static webarc_status revise_document(const wa_docket *docket, const wa_home *home, draft *version)
{
    WA_ROWS(rows);
    WA_TRY(wa_db_query(
        &rows, docket->store->db,
        "UPDATE document SET version_id = ?2, address_id = ?3, change = 'revised', changed_in = ?4,"
        " selection = 'pending' WHERE id = ?1 RETURNING public_id,"
        " (SELECT max(number) + 1 FROM document_version WHERE document_id = ?1)",
        WA_ARGS(wa_int(home->document_id), wa_int(home->version_id), wa_int(version->address_id),
                wa_positive(docket->snapshot))));
    wa_buf_add(&version->public_id, wa_rows_str(&rows, 0));
    version->number = wa_rows_int(&rows, 1);
    return wa_end_is_ok(wa_rows_next(&rows));
}

static webarc_status put_version(const wa_docket *docket, const wa_sighting *s, draft *version)
{
    const webarc_site *site = &docket->site->as.site;
    const char *title = s->title ? s->title : s->file_name ? s->file_name : s->captured_as;
    WA_BUF(replay_path);
    wa_buf_add_text(&replay_path, "/web/");
    WA_TRY(wa_capture_add_stamp(&replay_path, docket->store->db, s->capture_id));
    wa_buf_printf(&replay_path, "/%s", s->captured_as);
    wa_buf_printf(&version->public_id, ".%" PRId64, version->number);
    WA_TRY(wa_buf_status(&replay_path));
    WA_TRY(wa_buf_status(&version->public_id));
    return wa_db_put(
        docket->store->db,
        "INSERT INTO document_version (id, public_id, site_id, document_id, number, capture_id,"
        " address_id, replay_path, format_rank, size, file_name, title, is_titled, publisher,"
        " classification, depositor)"
        " VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15, ?16)",
        WA_ARGS(wa_int(s->home.version_id), wa_text(version->public_id.data),
                wa_int(docket->site_id), wa_int(s->home.document_id), wa_int(version->number),
                wa_int(s->capture_id), wa_int(version->address_id), wa_text(replay_path.data),
                wa_int(rank_of(s->format)), wa_int(s->size), wa_text(s->file_name), wa_text(title),
                wa_int(s->title != NULL), wa_text(site->publisher), wa_text(site->classification),
                wa_text(docket->depositor)));
}

/* Whenever a document's present version, or that one's capture, may have become another. */
static webarc_status note_time(const wa_docket *docket, const wa_home *home)
{
    return wa_db_post(docket->store->db,
                      "UPDATE document SET collected = (SELECT c.time FROM document_version v"
                      " JOIN capture c ON c.id = v.capture_id WHERE v.id = ?2)"
                      " WHERE id = ?1 AND version_id = ?2",
                      WA_ARGS(wa_int(home->document_id), wa_int(home->version_id)));
}

static webarc_status add_version(const wa_docket *docket, wa_sighting *s, int64_t address_id)
{
    WA_AUTO(draft_free) draft version = {.address_id = address_id};
    WA_TRY(wa_db_new_id(&s->home.version_id, docket->store->db, "document_version"));
    WA_TRY(s->home.document_id ? revise_document(docket, &s->home, &version)
                               : add_document(docket, s, &version));
    WA_TRY(put_version(docket, s, &version));
    return note_time(docket, &s->home);
}

/* For a version that was pruned, and has come back. */
static const char regain_bytes_sql[] =
    "UPDATE document_version SET capture_id = c.id, size = c.size FROM capture c, capture was"
    " WHERE document_version.id = ?1 AND c.id = ?2 AND was.id = document_version.capture_id"
    " AND was.payload_id IS NULL";

static webarc_status add_copy(const wa_docket *docket, const wa_sighting *s, int64_t address_id)
{
    wa_db *db = docket->store->db;
    if (s->title)
        WA_TRY(wa_db_post(
            db,
            "UPDATE document_version SET title = ?2, is_titled = 1 WHERE id = ?1 AND is_titled = 0",
            WA_ARGS(wa_int(s->home.version_id), wa_text(s->title))));
    WA_TRY(wa_db_post(db, regain_bytes_sql,
                      WA_ARGS(wa_int(s->home.version_id), wa_int(s->capture_id))));
    WA_TRY(note_time(docket, &s->home));
    if (!s->url)
        return WEBARC_OK;
    return wa_db_put(
        db,
        "INSERT INTO duplicate (address_id, version_id, other_id, likeness, hundredths)"
        " VALUES (?1, ?2, ?3, ?4, ?5)",
        WA_ARGS(wa_int(address_id), wa_int(s->home.version_id), wa_int(s->home.version_id),
                wa_text("copy"), wa_int(10000)));
}

static webarc_status put_address(const wa_docket *docket, const wa_sighting *s, int64_t id)
{
    wa_url_key key, link;
    WA_TRY(wa_url_key_make(&key, wa_str_of(s->url)));
    WA_TRY(wa_url_key_make(&link, wa_str_of(s->link)));
    return wa_db_put(
        docket->store->db,
        "INSERT INTO document_address (id, site_id, document_id, version_id, digest, url, long_url,"
        " link, via, since, gone_in) VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11)",
        WA_ARGS(wa_int(id), wa_int(docket->site_id), wa_int(s->home.document_id),
                wa_int(s->home.version_id), wa_blob(wa_digest_str(&s->digest)), key.url,
                key.long_url, link.url, wa_text(s->via), wa_positive(docket->snapshot),
                wa_positive(docket->is_past ? docket->snapshot : 0)));
}

webarc_status wa_docket_enter(const wa_docket *docket, wa_sighting *sighting)
{
    wa_db *db = docket->store->db;
    int64_t address_id;
    WA_TRY(wa_db_new_id(&address_id, db, "document_address"));
    WA_TRY(sighting->home.version_id ? add_copy(docket, sighting, address_id)
                                     : add_version(docket, sighting, address_id));
    WA_TRY(put_address(docket, sighting, address_id));
    return wa_db_put(db,
                     "INSERT INTO document_file (digest, site_id, version_id) VALUES (?1, ?2, ?3)"
                     " ON CONFLICT DO NOTHING",
                     WA_ARGS(wa_blob(wa_digest_str(&sighting->digest)), wa_int(docket->site_id),
                             wa_int(sighting->home.version_id)));
}
