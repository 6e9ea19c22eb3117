#include "store/capture.h"

#include "base/argument.h"
#include "db/url_key.h"
#include "format/http.h"
#include "format/robots.h"
#include "format/surt.h"
#include "format/url_noise.h"
#include "store/copy.h"
#include "store/site.h"

webarc_status wa_payload_read(wa_payload *out, wa_arena *arena, const wa_rows *rows)
{
    *out = (wa_payload){
        .id = wa_rows_int(rows, 0),
        .record = {wa_arena_copy(arena, wa_rows_str(rows, 1)),
                   wa_arena_copy(arena, wa_rows_str(rows, 2)), wa_rows_int(rows, 3)},
        .size = wa_rows_int(rows, 5),
        .checksum = wa_rows_int(rows, 9),
        .place = {wa_arena_copy(arena, wa_rows_str(rows, 6)), wa_rows_int(rows, 7),
                  wa_rows_int(rows, 8)},
    };
    if (!wa_rows_digest(&out->digest, rows, 4))
        return wa_fail(WEBARC_ERR_DAMAGED, "a payload's row has no digest");
    return wa_arena_status(arena);
}

webarc_status wa_payload_check(const wa_payload *payload, const char *root)
{
    const wa_place *place = &payload->place;
    WA_FILE(file);
    WA_TRY(wa_warc_file_open(&file, root, place->path));
    WA_AUTO(wa_file_reader_free)
    wa_file_reader in = wa_file_read(&file, place->start, place->start + place->length);
    int64_t checksum;
    WA_TRY(wa_checksum(&checksum, &in.reader));
    return checksum == payload->checksum ? WEBARC_OK
                                         : wa_fail(WEBARC_ERR_DAMAGED, "its record is damaged");
}

webarc_status wa_capture_add_key(wa_buf *out, wa_str url)
{
    size_t limit = out->len + WA_URL_KEY_PREFIX;
    WA_TRY(wa_surt_add(out, url, WA_SURT_PYWB));
    wa_buf_set_len(out, WA_MIN(out->len, limit));
    return WEBARC_OK;
}

static webarc_status insert_payload(wa_db *db, const wa_capture *capture)
{
    wa_payload *payload = capture->payload;
    WA_TRY(wa_db_new_id(&payload->id, db, "payload"));
    return wa_db_put(
        db,
        "INSERT INTO payload (id, digest, size, shared, warc_id, url, time, file_id, start,"
        " length, checksum, stated_digest)"
        " VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12)",
        WA_ARGS(
            wa_int(payload->id), wa_blob(wa_digest_str(&payload->digest)), wa_int(payload->size),
            wa_int(!payload->stated_digest && wa_capture_can_share(capture, payload->size)),
            wa_text(capture->record.id), wa_text(capture->record.url), wa_int(capture->record.time),
            wa_int(capture->file_id), wa_int(capture->start), wa_int(capture->length),
            wa_int(payload->checksum), wa_text(payload->stated_digest)));
}

webarc_status wa_capture_insert(wa_db *db, int64_t site_id, int64_t snapshot_id,
                                const wa_capture *capture)
{
    static const wa_payload unknown;
    const wa_payload *payload = capture->payload ? capture->payload : &unknown;
    bool good = !capture->truncated && !capture->is_aside && capture->has_content_digest &&
                (wa_http_is_success(capture->status) || wa_http_is_redirect(capture->status));
    wa_url_key key;
    WA_BUF(urlkey);
    WA_TRY(wa_url_key_make(&key, wa_str_of(capture->record.url)));
    WA_TRY(wa_capture_add_key(&urlkey, wa_str_of(capture->record.url)));
    if (capture->payload && capture->storage == WEBARC_STORAGE_STORED)
        WA_TRY(insert_payload(db, capture));
    return wa_db_put(
        db,
        "INSERT INTO capture (warc_id, snapshot_id, url, long_url, time, status, good,"
        " media_type, charset, encoding, size, digest, content_digest, truncated, storage,"
        " redirect, address, noindex, noarchive, etag, last_modified, payload_id, file_id, start,"
        " length, format, urlkey, site_id) VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, "
        "?12, ?13,"
        " ?14, ?15, ?16, ?17, ?18, ?19, ?20, ?21, ?22, ?23, ?24, ?25, ?26, ?27, ?28)",
        WA_ARGS(wa_text(capture->record.id), wa_int(snapshot_id), key.url, key.long_url,
                wa_int(capture->record.time), wa_positive(capture->status), wa_int(good),
                wa_text(capture->media_type), wa_text(capture->charset), wa_text(capture->encoding),
                wa_int(payload->size),
                capture->payload ? wa_blob(wa_digest_str(&payload->digest)) : wa_null(),
                capture->has_content_digest ? wa_blob(wa_digest_str(&capture->content_digest))
                                            : wa_null(),
                wa_text(capture->truncated), wa_text(wa_storage_names[capture->storage]),
                wa_text(capture->redirect), wa_text(capture->address),
                wa_int((capture->robots & WA_ROBOTS_NOINDEX) != 0),
                wa_int((capture->robots & WA_ROBOTS_NOARCHIVE) != 0), wa_text(capture->etag),
                wa_text(capture->last_modified), wa_positive(payload->id), wa_int(capture->file_id),
                wa_int(capture->start), wa_int(capture->length), wa_text(capture->format),
                wa_span(wa_buf_str(&urlkey)), wa_int(site_id)));
}

webarc_status wa_capture_with_id(wa_row **out, webarc_store *store, const char *id)
{
    webarc_status status =
        wa_row_select(out, store, WEBARC_KIND_CAPTURE, "c.warc_id = ?1", WA_ARGS(wa_text(id)));
    return status == WEBARC_END ? wa_fail(WEBARC_ERR_NOT_FOUND, "there is no capture %s", id)
                                : status;
}

webarc_status wa_capture_in_row(wa_row **out, webarc_store *store, int64_t row_id)
{
    webarc_status status =
        wa_row_select(out, store, WEBARC_KIND_CAPTURE, "c.id = ?1", WA_ARGS(wa_int(row_id)));
    return status == WEBARC_END ? wa_fail(WEBARC_ERR_NOT_FOUND, "there is no such capture")
                                : status;
}

webarc_status wa_capture_add_stamp(wa_buf *out, wa_db *db, int64_t capture_id)
{
    WA_ROWS(rows);
    WA_TRY(wa_db_query(&rows, db, "SELECT " WA_STAMP_COLUMNS " FROM capture c WHERE c.id = ?1",
                       WA_ARGS(wa_int(capture_id))));
    wa_buf_add_text(out, wa_stamp_read(&rows, 0).text);
    return wa_buf_status(out);
}

wa_time_text wa_stamp_read(const wa_rows *rows, int column)
{
    wa_time_text stamp = wa_time_digits(wa_rows_int(rows, column));
    stamp.text[wa_rows_int(rows, column + 1)] = '\0';
    return stamp;
}

webarc_status wa_typed_url(wa_url *url, wa_url *other, const char *typed)
{
    WA_TRY(wa_url_read_argument(url, wa_str_of(typed)));
    WA_BUF(text);
    bool has_scheme = strchr(typed, '/') && strchr(typed, '/')[1] == '/';
    wa_str scheme = has_scheme ? wa_url_scheme_name(wa_buf_str(&url->href)) : WA_STR("https");
    wa_buf_printf(&text, "%.*s://%s", WA_STR_ARG(scheme), url->href.data + url->host_at);
    WA_TRY(wa_buf_status(&text));
    return wa_url_parse(other, wa_buf_str(&text), NULL, NULL);
}

/* clang-format off */
#define IS_SET_ASIDE                                                        \
    "CASE WHEN n.state = 'failed' OR n.verdict = 'rejected'"                \
    " OR (n.verdict = 'held' AND ?6 = 1) OR " WA_IS_PASSED_OVER("c") " THEN 1 ELSE 0 END"
/* clang-format on */

/* Over http and https alike, a page is wanted rather than the redirect from one to the other. */
static webarc_status select_copy(wa_row **out, webarc_store *store, const wa_url *url,
                                 const wa_url *other, int64_t site_id, webarc_time at)
{
    wa_url_key key, other_key;
    WA_TRY(wa_url_key_make(&key, wa_buf_str(&url->href)));
    WA_TRY(wa_url_key_make(&other_key, wa_buf_str(&other->href)));
    return wa_row_select(out, store, WEBARC_KIND_CAPTURE,
                         "c.url IN (?1, ?2) AND coalesce(s.id = ?3, TRUE)"
                         " ORDER BY c.good DESC, " IS_SET_ASIDE ","
                         " c.time > ?4, c.url = ?1 AND coalesce(c.redirect, '') = ?5,"
                         " CASE WHEN c.time > ?4 THEN c.time ELSE -c.time END, c.id DESC",
                         WA_ARGS(key.url, other_key.url, wa_positive(site_id),
                                 wa_int(at == WEBARC_NONE ? INT64_MAX : at),
                                 wa_text(url->scheme == other->scheme ? "-" : other->href.data),
                                 wa_int(at == WEBARC_NONE)));
}

static webarc_status find_by_id(wa_row **out, webarc_store *store, const char *id, const char *site)
{
    WA_TRY(wa_capture_with_id(out, store, id));
    if (site && strcmp((*out)->as.capture.site, site) != 0)
        return wa_fail(WEBARC_ERR_NOT_FOUND, "the site \"%s\" has no capture %s", site, id);
    return WEBARC_OK;
}

static webarc_status find_by_url(wa_row **out, webarc_store *store, const char *url,
                                 int64_t site_id, webarc_time at)
{
    WA_URL(parsed);
    WA_URL(other);
    WA_TRY(wa_typed_url(&parsed, &other, url));
    webarc_status status = select_copy(out, store, &parsed, &other, site_id, at);
    if (status == WEBARC_END) {
        WA_TRY(wa_url_drop_noise(&parsed, NULL));
        WA_TRY(wa_url_drop_noise(&other, NULL));
        status = select_copy(out, store, &parsed, &other, site_id, at);
    }
    if (status == WEBARC_END)
        return wa_fail(WEBARC_ERR_NOT_FOUND, "there is no capture of %s", parsed.href.data);
    return status;
}

webarc_status webarc_capture_find(webarc_capture **out, webarc_store *store, const char *url,
                                  const char *site, webarc_time at)
{
    WA_NEED_OUT(out);
    WA_NEED(store);
    WA_NEED_TEXT(url);
    WA_NEED_TEXT_OR_NULL(site);
    WA_NEED_RANGE(at, WEBARC_NONE, INT64_MAX);
    WA_ROW(row);
    int64_t site_id;
    WA_TRY(wa_site_id(&site_id, store, site));
    WA_TRY(wa_str_starts(wa_str_of(url), WA_STR("urn:"))
               ? find_by_id(&row, store, url, site)
               : find_by_url(&row, store, url, site_id, at));
    *out = WA_ROW_GIVE(row, capture);
    return WEBARC_OK;
}
