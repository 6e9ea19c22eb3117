#include "store/text.h"

#include "base/clock.h"
#include "base/decoder.h"
#include "base/digest.h"
#include "base/gzip.h"
#include "base/utf8.h"
#include "store/body.h"
#include "store/capture.h"
#include "store/erasure.h"
#include "store/row.h"

/* What an extract is kept under. */
typedef struct text_key {
    wa_digest content;
    const char *charset;
} text_key;

#define KEY_ARGUMENTS(key)                   \
    wa_blob(wa_digest_str(&(key)->content)), \
        (wa_value){WA_VALUE_TEXT, 0, wa_str_of((key)->charset)}, wa_int(WA_EXTRACTOR_VERSION)

static webarc_status pack(wa_spool *out, wa_str body)
{
    WA_AUTO(wa_gzip_free_p) wa_gzip *gzip = NULL;
    WA_TRY(wa_gzip_new(&gzip));
    wa_gzip_begin(gzip, out);
    return wa_gzip_end(gzip, body);
}

static webarc_text_state state_named(wa_str name)
{
    int state = wa_str_index(name, wa_text_state_names);
    return state < 0 ? WEBARC_TEXT_STATE_DAMAGED : (webarc_text_state)state;
}

/* WEBARC_END if none is kept. */
static webarc_status load(wa_extract *out, wa_db *db, const text_key *key)
{
    WA_ROWS(rows);
    WA_TRY(wa_db_query(&rows, db,
                       "SELECT reason, title, language, charset, state, is_cut, meta, body"
                       " FROM extraction"
                       " WHERE content_digest = ?1 AND given_charset = ?2 AND version = ?3",
                       WA_ARGS(KEY_ARGUMENTS(key))));
    wa_buf *const lines[] = {&out->reason, &out->title, &out->language, &out->charset};
    for (int i = 0; i < (int)WA_COUNT(lines); i++) {
        wa_buf_add(lines[i], wa_rows_str(&rows, i));
        WA_TRY(wa_buf_status(lines[i]));
    }
    out->state = state_named(wa_rows_str(&rows, 4));
    out->is_cut = wa_rows_int(&rows, 5) != 0;
    if (wa_rows_str(&rows, 6).len > 0)
        WA_TRY(wa_json_parse(&out->meta, wa_rows_str(&rows, 6)));
    return wa_context(wa_gunzip(&out->body, wa_rows_str(&rows, 7), (size_t)WA_TEXT_MAX_SIZE + 1),
                      "a kept text");
}

/* Text that is kept stays, whatever another process made of the same content meanwhile. */
static webarc_status keep(wa_db *db, const text_key *key, const wa_extract *text)
{
    WA_AUTO(wa_spool_clear) wa_spool body = {.memory_limit = SIZE_MAX};
    WA_BUF(meta);
    WA_TRY(pack(&body, wa_buf_str(&text->body)));
    if (text->meta)
        WA_TRY(wa_json_write(&meta, text->meta, JSON_COMPACT));
    return wa_db_run(
        db,
        "INSERT INTO extraction (content_digest, given_charset, version, time, state, reason,"
        " title, language, charset, meta, size, is_cut, body)"
        " VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13)"
        " ON CONFLICT (content_digest, given_charset, version) DO UPDATE SET time = ?4,"
        " state = ?5, reason = ?6, title = ?7, language = ?8, charset = ?9, meta = ?10,"
        " size = ?11, is_cut = ?12, body = ?13 WHERE extraction.state <> 'extracted'",
        WA_ARGS(KEY_ARGUMENTS(key), wa_int(wa_now()), wa_text(wa_text_state_names[text->state]),
                wa_text(text->reason.data), wa_text(text->title.data), wa_text(text->language.data),
                wa_text(text->charset.data), wa_text(meta.data), wa_int((int64_t)text->body.len),
                wa_int(text->is_cut), wa_blob(wa_buf_str(&body.memory))));
}

static webarc_status do_without(wa_extract *out, webarc_text_state state, const char *reason)
{
    wa_extract_free(out);
    out->state = state;
    wa_utf8_add_line(&out->reason, wa_str_of(reason), WA_MESSAGE_SIZE);
    return wa_buf_status(&out->reason);
}

static webarc_status extract(wa_extract *out, webarc_store *store, const wa_row *capture,
                             webarc_task *task)
{
    WA_AUTO(webarc_body_free_p) webarc_body *body = NULL;
    WA_TRY(wa_body_open(&body, store, capture, WEBARC_PART_CONTENT));
    return wa_extract_from(out, wa_body_reader(body), capture->as.capture.charset, task);
}

/* Damage to the store says nothing of the content, of which another capture may be sound. */
static webarc_status extract_and_keep(wa_extract *out, webarc_store *store, const wa_row *capture,
                                      const text_key *key, webarc_task *task)
{
    webarc_status status = extract(out, store, capture, task);
    if (status == WEBARC_ERR_DAMAGED)
        return do_without(out, WEBARC_TEXT_STATE_DAMAGED, webarc_error_message());
    if (status == WEBARC_ERR_UNSUPPORTED)
        return do_without(out, WEBARC_TEXT_STATE_NO_EXTRACTOR, webarc_error_message());
    WA_TRY(status);
    bool is_erased; /* since its body was opened */
    WA_TRY(wa_is_erased(&is_erased, store->path, &key->content));
    return is_erased || wa_db_is_read_only(store->db) ? WEBARC_OK : keep(store->db, key, out);
}

webarc_status wa_text_of_row(wa_extract *out, webarc_store *store, const wa_row *row,
                             wa_on_failure on_failure, webarc_task *task)
{
    const webarc_capture *capture = &row->as.capture;
    text_key key = {.charset = capture->charset ? capture->charset : ""};
    wa_extract_free(out);
    if (capture->size == 0)
        return do_without(out, WEBARC_TEXT_STATE_TEXTLESS, WA_EMPTY_REASON);
    if (!wa_digest_parse(&key.content, wa_str_of(capture->content_digest)))
        return do_without(out, WEBARC_TEXT_STATE_DAMAGED, "its body cannot be decoded");
    if (!wa_format_may_have_text(capture->format))
        return do_without(out, WEBARC_TEXT_STATE_TEXTLESS, WA_TEXTLESS_REASON);
    webarc_status status = load(out, store->db, &key);
    if (status == WEBARC_OK && on_failure == WA_FAILURE_IS_RETRIED && wa_text_failed(out->state))
        status = WEBARC_END;
    return status == WEBARC_END ? extract_and_keep(out, store, row, &key, task) : status;
}

webarc_status wa_text_of(wa_extract *out, webarc_store *store, int64_t capture_id,
                         webarc_task *task)
{
    WA_ROW(capture);
    WA_TRY(wa_capture_in_row(&capture, store, capture_id));
    return wa_text_of_row(out, store, capture, WA_FAILURE_STANDS, task);
}
