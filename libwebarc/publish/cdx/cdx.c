/* The CDX API, as pywb has it. */
#include "base/clock.h"
#include "format/form.h"
#include "format/http.h"
#include "publish/cdx/question.h"
#include "publish/protocols.h"
#include "publish/spooled.h"
#include "store/capture.h"

#define STRETCH_ROWS 500

enum {
    PATIENCE_US = 20 * 1000 * 1000 /* after which an answer ends, and says where to go on */
};

typedef struct listing {
    wa_cdx_question question;
    wa_spooled *body;
    int64_t lines, deadline;
    wa_buf from, before; /* the keys that are still to be walked */
    wa_buf value, last_id;
    bool has_more;
} listing;

static void listing_free(listing *self)
{
    wa_cdx_question_free(&self->question);
    wa_spooled_free_p(&self->body);
    wa_buf_free(&self->from);
    wa_buf_free(&self->before);
    wa_buf_free(&self->value);
    wa_buf_free(&self->last_id);
}

static webarc_status filter(bool *passes, listing *self, const webarc_capture *capture)
{
    *passes = true;
    for (size_t i = 0; i < self->question.filter_count && *passes; i++) {
        const wa_cdx_filter *each = &self->question.filters[i];
        WA_TRY(wa_cdx_value(&self->value, capture, each->field));
        *passes = wa_cdx_filter_passes(each, wa_buf_str(&self->value));
    }
    return WEBARC_OK;
}

static bool goes_in_object(wa_cdx_output output, wa_cdx_field field)
{
    return output == WA_CDX_JSON || (output == WA_CDX_CDXJ && field > WA_CDX_TIMESTAMP);
}

static webarc_status add_field(listing *self, json_t *object, const webarc_capture *capture,
                               wa_cdx_field field)
{
    wa_buf *value = &self->value;
    WA_TRY(wa_cdx_value(value, capture, field));
    if (!goes_in_object(self->question.output, field))
        wa_buf_printf(&self->body->text, "%s ", value->len > 0 ? value->data : "-");
    else if (value->len > 0)
        return wa_json_set(object, wa_cdx_field_name(field), json_string(value->data));
    return WEBARC_OK;
}

static webarc_status add_line(listing *self, const webarc_capture *capture)
{
    wa_buf *out = &self->body->text;
    WA_JSON(object) = json_object();
    for (size_t i = 0; i < self->question.field_count; i++)
        WA_TRY(add_field(self, object, capture, self->question.fields[i]));
    WA_TRY(wa_buf_status(out));
    if (self->question.output == WA_CDX_TEXT)
        wa_buf_set_len(out, out->len - strlen(" "));
    else
        WA_TRY(wa_json_write(out, object, JSON_ENSURE_ASCII));
    wa_buf_add_char(out, '\n');
    self->lines++;
    return wa_spooled_flush(self->body);
}

static webarc_status visit(void *context, const webarc_capture *capture, const char *stamp)
{
    (void)stamp;
    listing *self = context;
    bool passes;
    WA_TRY(filter(&passes, self, capture));
    self->has_more = (passes && self->lines == self->question.limit) ||
                     (self->last_id.len > 0 && wa_clock_us() > self->deadline);
    if (self->has_more)
        return WEBARC_END;
    wa_buf_clear(&self->last_id);
    wa_buf_add_text(&self->last_id, capture->id);
    WA_TRY(wa_buf_status(&self->last_id));
    return passes ? add_line(self, capture) : WEBARC_OK;
}

/* Of the keys that are left, the bound that parts the next few hundred captures from the others,
 * whoever may see them. WEBARC_END if there are no others. */
static webarc_status find_edge(wa_buf *out, const listing *self, wa_db *db, bool descends)
{
    WA_BUF(sql);
    WA_ROWS(rows);
    wa_buf_printf(&sql,
                  "SELECT urlkey FROM capture WHERE urlkey >= ?1 AND urlkey < ?2 ORDER BY urlkey%s"
                  " LIMIT 1 OFFSET " WA_SPELL(STRETCH_ROWS),
                  descends ? " DESC" : "");
    WA_TRY(wa_buf_status(&sql));
    WA_TRY(
        wa_db_query(&rows, db, sql.data,
                    WA_ARGS(wa_span(wa_buf_str(&self->from)), wa_span(wa_buf_str(&self->before)))));
    wa_buf_printf(out, "%s%s", wa_rows_str(&rows, 0).data, descends ? "" : WA_AFTER_KEY);
    return wa_buf_status(out);
}

static webarc_status move_on(listing *self, wa_str edge, bool descends)
{
    wa_buf *bound = descends ? &self->before : &self->from;
    wa_buf_clear(bound);
    wa_buf_add(bound, edge);
    return wa_buf_status(bound);
}

/* In stretches, since one statement could pass over a whole closed domain and never come to a
 * capture at which to see the time. WEBARC_END after the last. */
static webarc_status walk_stretch(listing *self, webarc_store *store, wa_key_walk *walk)
{
    WA_BUF(edge);
    bool descends = walk->order == WA_KEY_DESCENDING;
    WA_TRY(wa_end_is_ok(find_edge(&edge, self, store->db, descends)));
    walk->from = wa_buf_str(edge.len > 0 && descends ? &edge : &self->from);
    walk->before = wa_buf_str(edge.len > 0 && !descends ? &edge : &self->before);
    WA_TRY(wa_key_walk_run(walk, store));
    walk->after = NULL;
    if (self->has_more || edge.len == 0)
        return WEBARC_END;
    self->has_more = wa_clock_us() > self->deadline;
    if (self->has_more && self->last_id.len == 0)
        return wa_fail(WEBARC_ERR_INVALID, "nothing was found in 20 s; give a narrower url");
    return self->has_more ? WEBARC_END : move_on(self, wa_buf_str(&edge), descends);
}

static webarc_status resume(wa_row **after, listing *self, webarc_store *store)
{
    WA_BUF(key);
    bool descends = self->question.walk.order == WA_KEY_DESCENDING;
    webarc_status status = wa_capture_with_id(after, store, self->question.resume_id);
    WA_TRY(wa_context(status == WEBARC_ERR_NOT_FOUND ? WEBARC_ERR_INVALID : status, "resumeKey"));
    WA_TRY(wa_capture_add_key(&key, wa_str_of((*after)->as.capture.url)));
    wa_buf_add_text(&key, descends ? WA_AFTER_KEY : "");
    WA_TRY(wa_buf_status(&key));
    return move_on(self, wa_buf_str(&key), descends);
}

static webarc_status list(listing *self, webarc_store *store)
{
    WA_ROW(after);
    wa_key_walk walk = self->question.walk;
    WA_TRY(move_on(self, walk.from, false));
    WA_TRY(move_on(self, walk.before, true));
    if (self->question.resume_id)
        WA_TRY(resume(&after, self, store));
    walk.after = after ? &after->as.capture : NULL;
    walk.visit = visit;
    walk.context = self;
    self->deadline = wa_clock_us() + PATIENCE_US;
    WA_TRY(wa_spooled_new(&self->body));
    webarc_status status;
    while ((status = walk_stretch(self, store, &walk)) == WEBARC_OK)
        continue;
    return wa_end_is_ok(status);
}

static webarc_status link_to_next(webarc_response *response, const listing *self)
{
    WA_BUF(link);
    wa_buf_printf(&link, "<?%sresumeKey=", self->question.query.data);
    wa_form_encode(&link, wa_buf_str(&self->last_id));
    wa_buf_add_text(&link, ">; rel=\"next\"");
    return wa_response_add_built(response, "Link", &link);
}

webarc_status wa_cdx_answer(webarc_response **out, webarc_store *store,
                            const webarc_request *request)
{
    static const char *const media_types[] = {"text/x-cdxj", "text/x-ndjson", WA_TEXT_MEDIA_TYPE};
    WA_AUTO(listing_free) listing self = {0};
    WA_RESPONSE(response);
    webarc_status status = wa_cdx_question_read(&self.question, request);
    if (status == WEBARC_OK)
        status = list(&self, store);
    if (status == WEBARC_ERR_INVALID)
        return wa_response_say(out, WA_HTTP_BAD_REQUEST, webarc_error_message());
    WA_TRY(status);
    WA_TRY(wa_spooled_respond(&response, media_types[self.question.output], &self.body));
    if (self.has_more && self.last_id.len > 0)
        WA_TRY(link_to_next(response, &self));
    *out = WA_TAKE(response);
    return WEBARC_OK;
}
