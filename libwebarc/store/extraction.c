/* Extractions as callers see them: of captures, of files, and tried again. */
#include "base/argument.h"
#include "base/file.h"
#include "base/map.h"
#include "base/task.h"
#include "format/charset.h"
#include "store/audited.h"
#include "store/capture.h"
#include "store/cursor.h"
#include "store/query.h"
#include "store/text.h"

static webarc_status make_row(webarc_extraction **out, const webarc_capture *origin,
                              const wa_extract *extract)
{
    WA_ROW(row);
    WA_TRY(wa_row_new(&row, WEBARC_KIND_EXTRACTION));
    wa_arena *arena = &row->arena;
    bool has_text = wa_extract_has_text(extract);
    row->as.extraction = (webarc_extraction){
        .capture = wa_arena_keep(arena, wa_str_of(origin->id)),
        .site = wa_arena_keep(arena, wa_str_of(origin->site)),
        .snapshot = origin->snapshot,
        .url = wa_arena_keep(arena, wa_str_of(origin->url)),
        .time = origin->time,
        .format = wa_arena_keep(arena, wa_str_of(origin->format)),
        .state = extract->state,
        .reason = wa_arena_keep(arena, wa_str_of(extract->reason.data)),
        .title = wa_arena_keep(arena, wa_str_of(extract->title.data)),
        .language = wa_arena_keep(arena, wa_str_of(extract->language.data)),
        .charset = wa_arena_keep(arena, wa_str_of(extract->charset.data)),
        .meta = wa_row_pairs(arena, extract->meta),
        .size = has_text ? (int64_t)extract->body.len : WEBARC_NONE,
        .shortened = extract->is_cut,
        .text = has_text ? wa_arena_copy(arena, wa_str_of(wa_buf_text(&extract->body))) : NULL};
    WA_TRY(wa_arena_status(arena));
    *out = WA_ROW_GIVE(row, extraction);
    return WEBARC_OK;
}

webarc_status webarc_extract_capture(webarc_extraction **out, webarc_store *store,
                                     const char *capture_id, webarc_task *task)
{
    WA_NEED_OUT(out);
    WA_NEED(store);
    WA_NEED_TEXT(capture_id);
    WA_ROW(capture);
    WA_EXTRACT(extract);
    wa_task_begin(task);
    WA_TRY(wa_capture_with_id(&capture, store, capture_id));
    WA_TRY(wa_text_of_row(&extract, store, capture, WA_FAILURE_STANDS, task));
    WA_TRY(wa_note_use(store->db, &store->actor, capture->id, WA_USE_TEXT));
    return make_row(out, &capture->as.capture, &extract);
}

static webarc_status extract_alone(webarc_extraction **out, wa_reader *content, const char *charset,
                                   webarc_task *task)
{
    WA_EXTRACT(extract);
    if (charset && !wa_charset_find(wa_str_of(charset)))
        return wa_fail(WEBARC_ERR_INVALID, "there is no charset \"%s\"", charset);
    wa_task_begin(task);
    WA_TRY(wa_extract_from(&extract, content, charset, task));
    webarc_capture none = {.snapshot = WEBARC_NONE, .time = WEBARC_NONE, .format = extract.format};
    return make_row(out, &none, &extract);
}

webarc_status webarc_extract_file(webarc_extraction **out, const char *path, const char *charset,
                                  webarc_task *task)
{
    WA_NEED_OUT(out);
    WA_NEED(path);
    WA_NEED_TEXT_OR_NULL(charset);
    WA_FILE(file);
    WA_TRY(wa_file_open(&file, path, WA_FILE_READ));
    WA_AUTO(wa_file_reader_free) wa_file_reader in = wa_file_read(&file, 0, INT64_MAX);
    return extract_alone(out, &in.reader, charset, task);
}

webarc_status webarc_extract_buffer(webarc_extraction **out, const void *bytes, size_t size,
                                    const char *charset, webarc_task *task)
{
    WA_NEED_OUT(out);
    WA_NEED(bytes);
    WA_NEED_TEXT_OR_NULL(charset);
    wa_reader content = wa_reader_of((wa_str){bytes, size});
    return extract_alone(out, &content, charset, task);
}

typedef struct retrial {
    webarc_store *store;
    webarc_task *task;
    wa_map tried; /* the set of contents, each of which may have a capture in every snapshot */
    int64_t mended;
} retrial;

static void retrial_free(retrial *self)
{
    wa_map_clear(&self->tried, NULL);
}

/* WEBARC_END if the capture's content has had its try. */
static webarc_status note_try(retrial *self, const webarc_capture *capture)
{
    WA_BUF(key);
    wa_buf_add_text(&key, capture->content_digest);
    wa_buf_add_text(&key, capture->charset);
    WA_TRY(wa_buf_status(&key));
    return wa_map_include(&self->tried, wa_buf_str(&key));
}

static webarc_status retry_one(retrial *self, const char *capture_id)
{
    WA_ROW(capture);
    WA_EXTRACT(extract);
    WA_TRY(wa_capture_with_id(&capture, self->store, capture_id));
    WA_TRY(note_try(self, &capture->as.capture));
    WA_TRY(wa_text_of_row(&extract, self->store, capture, WA_FAILURE_IS_RETRIED, self->task));
    bool is_mended = wa_extract_has_text(&extract);
    self->mended += is_mended;
    wa_task_add(self->task, is_mended ? WEBARC_FIGURE_DONE : WEBARC_FIGURE_FAILED, 1);
    return WEBARC_OK;
}

static webarc_status retry_listed(retrial *self, const webarc_query *query)
{
    WA_AUTO(webarc_cursor_free_p) webarc_cursor *cursor = NULL;
    const webarc_extraction *row;
    webarc_status status;
    WA_TRY(wa_cursor_open(&cursor, self->store, WEBARC_KIND_EXTRACTION, query));
    while ((status = webarc_extraction_next(&row, cursor)) == WEBARC_OK) {
        WA_TRY(wa_task_tick(self->task));
        if (wa_text_failed(row->state))
            WA_TRY(wa_end_is_ok(retry_one(self, row->capture)));
    }
    return wa_end_is_ok(status);
}

webarc_status webarc_extraction_retry(int64_t *out, webarc_store *store, const webarc_query *query,
                                      webarc_task *task)
{
    WA_NEED_OUT(out);
    WA_NEED(store);
    WA_NEED_THAT(query, !query || query->kind->kind == WEBARC_KIND_EXTRACTION,
                 "is of another kind of row");
    WA_AUTO(retrial_free) retrial self = {store, task};
    WA_TRY(wa_actor_needs(&store->actor, WEBARC_ROLE_EDITOR, "retry extractions"));
    if (wa_db_is_read_only(store->db))
        return wa_fail(WEBARC_ERR_IO, "the store is read-only, so it could keep no text");
    wa_task_begin(task);
    WA_TRY(retry_listed(&self, query));
    if (self.mended > 0)
        WA_TRY(wa_audit_alone(store, (wa_deed){"extraction retry"}));
    *out = self.mended;
    return WEBARC_OK;
}
