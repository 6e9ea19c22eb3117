/* A token is scanned in one go over contiguous bytes. If they run out, nothing is remembered: the
 * window is doubled and the scan repeated, which keeps the total linear. State is carried over only
 * between the pieces of what is too long for one token. */
#include "format/html/tokenizer.h"

#include "format/html/plain.h"

/* What one scan may look at. */
typedef struct {
    wa_str bytes;
    bool last; /* the input ends with these bytes */
    bool full; /* a token can be no longer */
} view;

/* The scans return the length of the token, or this. */
enum {
    NEED_MORE = 0
};

void wa_html_init(wa_html_tokenizer *tokenizer, wa_reader *source)
{
    *tokenizer = (wa_html_tokenizer){0};
    wa_window_init(&tokenizer->window, source);
}

void wa_html_init_bytes(wa_html_tokenizer *tokenizer, wa_str bytes)
{
    wa_html_init(tokenizer, NULL);
    tokenizer->window.rest = bytes;
    tokenizer->window.ended = true;
}

void wa_html_read_as_xml(wa_html_tokenizer *tokenizer)
{
    tokenizer->is_xml = true;
}

void wa_html_free(wa_html_tokenizer *tokenizer)
{
    wa_window_free(&tokenizer->window);
}

void wa_html_set_mode(wa_html_tokenizer *tokenizer, wa_html_mode mode, wa_str end_tag)
{
    tokenizer->mode = mode;
    tokenizer->end_tag = end_tag;
    tokenizer->script_state = WA_SCRIPT_PLAIN;
}

static void follow_tag(wa_html_tokenizer *self)
{
    if (self->token.type == WA_HTML_START_TAG && !self->is_xml) {
        const wa_html_element *element = wa_html_nesting_start(&self->nesting, &self->token);
        if (element)
            wa_html_set_mode(self, element->mode, element->name);
    } else if (self->nesting.depth > 0 && self->end_tag.len == 0) {
        wa_html_nesting_end(&self->nesting, self->token.name);
    } else {
        self->end_tag.len = 0;
    }
}

static void keep_tag_for_next_piece(wa_html_tokenizer *self, wa_tag_state state)
{
    wa_str name = wa_str_first(self->token.name, sizeof self->kept_name);
    memmove(self->kept_name, name.data, name.len);
    self->token.name = (wa_str){self->kept_name, name.len};
    self->tag_state = state;
    self->unfinished = WA_HTML_IN_TAG;
}

static inline size_t scan_tag(wa_html_tokenizer *self, const view *in, wa_tag_state state)
{
    size_t length = wa_html_scan_tag(&self->token, &state, in->bytes);
    if (state == WA_TAG_CLOSED) {
        follow_tag(self);
        return length;
    }
    /* A tag that has filled its attributes is cut in the same place however much is in view. */
    bool crowded = self->token.attribute_count == WA_HTML_MAX_ATTRIBUTES;
    if (in->full || (crowded && length + 1 < in->bytes.len)) {
        keep_tag_for_next_piece(self, state);
        return length;
    }
    if (!in->last)
        return NEED_MORE;
    self->token.type = WA_HTML_IGNORED;
    self->token.attribute_count = 0;
    return in->bytes.len;
}

/* The search for a delimiter in what follows an opening of `start` bytes. */
typedef struct {
    size_t start;
    wa_str body;
    size_t stop;
} search;

static inline search search_after(const view *in, size_t start)
{
    wa_str body = {in->bytes.data + start, in->bytes.len - start};
    return (search){start, body, in->last ? body.len : body.len - WA_HTML_LOOKAHEAD};
}

/* Makes a token of the content before `end`, which is `s.stop` if no delimiter was found. */
static inline size_t end_content(wa_html_tokenizer *self, const view *in, search s, size_t end,
                                 wa_html_construct construct)
{
    if (end == s.stop && !in->last) {
        if (!in->full)
            return NEED_MORE;
        bool has_references = construct == WA_HTML_IN_TEXT &&
                              (self->mode == WA_HTML_DATA || self->mode == WA_HTML_RCDATA);
        /* One byte is left over, so that the next piece is never empty. */
        end = wa_html_find_cut(s.body, end - 1, has_references);
        self->unfinished = construct;
    }
    self->token.content = (wa_str){s.body.data, end};
    return s.start + end;
}

/* As end_content, and takes in a delimiter that goes up to the next '>'. */
static size_t end_delimited(wa_html_tokenizer *self, const view *in, search s, size_t end,
                            wa_html_construct construct)
{
    size_t length = end_content(self, in, s, end, construct);
    return end < s.stop ? length + wa_str_find(wa_str_from(s.body, end), '>') + 1 : length;
}

static size_t scan_to_bracket(wa_html_tokenizer *self, const view *in, size_t start,
                              wa_html_construct construct)
{
    search s = search_after(in, start);
    self->token.type = construct == WA_HTML_IN_DOCTYPE ? WA_HTML_DOCTYPE : WA_HTML_COMMENT;
    return end_delimited(self, in, s, wa_html_find_byte(s.body, 0, s.stop, '>'), construct);
}

static wa_str without_partial_comment_end(wa_str content)
{
    if (wa_str_ends(content, WA_STR("--!")))
        return wa_str_first(content, content.len - strlen("--!"));
    for (int dashes = 0; dashes < 2 && wa_str_ends(content, WA_STR("-")); dashes++)
        content.len--;
    return content;
}

static size_t scan_comment(wa_html_tokenizer *self, const view *in, size_t start)
{
    search s = search_after(in, start);
    bool abrupt =
        start > 0 && (wa_str_starts(s.body, WA_STR(">")) || wa_str_starts(s.body, WA_STR("->")));
    size_t end = abrupt ? 0 : wa_html_find_comment_end(s.body, s.stop);
    size_t length = end_delimited(self, in, s, end, WA_HTML_IN_COMMENT);
    self->token.type = WA_HTML_COMMENT;
    if (end == s.body.len)
        self->token.content = without_partial_comment_end(self->token.content);
    return length;
}

static size_t scan_cdata(wa_html_tokenizer *self, const view *in, size_t start)
{
    search s = search_after(in, start);
    size_t end = wa_html_find_cdata_end(s.body, s.stop);
    self->token.type = WA_HTML_TEXT;
    self->token.mode = WA_HTML_CDATA;
    if (end < s.stop || in->full)
        self->mode = end < s.stop ? WA_HTML_DATA : WA_HTML_CDATA;
    return end_delimited(self, in, s, end, WA_HTML_IN_TEXT);
}

/* Scans markup other than a tag. */
static size_t scan_declaration(wa_html_tokenizer *self, const view *in)
{
    if (wa_str_starts(in->bytes, WA_STR("<!--")))
        return scan_comment(self, in, strlen("<!--"));
    if (wa_str_starts_nocase(in->bytes, WA_STR("<!doctype")))
        return scan_to_bracket(self, in, strlen("<!doctype"), WA_HTML_IN_DOCTYPE);
    if ((self->is_xml || self->nesting.depth > 0) && wa_str_starts(in->bytes, WA_STR("<![CDATA[")))
        return scan_cdata(self, in, strlen("<![CDATA["));
    if (wa_str_starts(in->bytes, WA_STR("</>"))) {
        self->token.type = WA_HTML_IGNORED;
        return strlen("</>");
    }
    size_t opening = in->bytes.data[1] == '?' ? strlen("<") : strlen("<!");
    return scan_to_bracket(self, in, opening, WA_HTML_IN_BOGUS_COMMENT);
}

static inline size_t scan_data(wa_html_tokenizer *self, const view *in)
{
    const char *first = in->bytes.data;
    if (first[0] == '<' && wa_html_opens_markup(in->bytes)) {
        bool is_tag = wa_is_alpha(first[first[1] == '/' ? 2 : 1]);
        return is_tag ? scan_tag(self, in, WA_TAG_OPEN) : scan_declaration(self, in);
    }
    search s = search_after(in, 0);
    self->token.type = WA_HTML_TEXT;
    self->token.mode = WA_HTML_DATA;
    return end_content(self, in, s, wa_html_find_markup(s.body, s.stop), WA_HTML_IN_TEXT);
}

static size_t find_raw_text_end(const wa_html_tokenizer *self, search s, wa_script_state *state)
{
    if (self->mode == WA_HTML_PLAINTEXT)
        return s.stop;
    if (self->mode == WA_HTML_SCRIPT)
        return wa_html_find_script_end(s.body, s.stop, self->end_tag, state);
    return wa_html_find_end_tag(s.body, s.stop, self->end_tag);
}

static size_t scan_raw_text(wa_html_tokenizer *self, const view *in)
{
    search s = search_after(in, 0);
    wa_script_state state = self->script_state;
    size_t end = find_raw_text_end(self, s, &state);
    if (end == 0) {
        self->mode = WA_HTML_DATA;
        return scan_tag(self, in, WA_TAG_OPEN);
    }
    self->token.type = WA_HTML_TEXT;
    self->token.mode = self->mode;
    size_t length = end_content(self, in, s, end, WA_HTML_IN_TEXT);
    /* A piece ends before where the search did, so the state at its end takes another search. */
    if (self->unfinished == WA_HTML_IN_TEXT)
        find_raw_text_end(self, (search){0, s.body, length}, &self->script_state);
    else if (length != NEED_MORE)
        self->script_state = state;
    return length;
}

static inline size_t scan(wa_html_tokenizer *self, const view *in, wa_html_construct resumed)
{
    if (resumed == WA_HTML_IN_NOTHING || resumed == WA_HTML_IN_TEXT) {
        if (self->mode == WA_HTML_DATA)
            return scan_data(self, in);
        return self->mode == WA_HTML_CDATA ? scan_cdata(self, in, 0) : scan_raw_text(self, in);
    }
    if (resumed == WA_HTML_IN_TAG)
        return scan_tag(self, in, self->tag_state);
    if (resumed == WA_HTML_IN_COMMENT)
        return scan_comment(self, in, 0);
    return scan_to_bracket(self, in, 0, resumed);
}

static inline size_t scan_window(wa_html_tokenizer *self, wa_html_construct resumed)
{
    view in = {.bytes = wa_str_first(self->window.rest, WA_HTML_MAX_TOKEN)};
    in.full = in.bytes.len == WA_HTML_MAX_TOKEN;
    in.last = self->window.ended && !in.full;
    self->token.continued = resumed != WA_HTML_IN_NOTHING;
    self->token.foreign = self->nesting.depth > 0;
    self->token.self_closing = false;
    self->token.attribute_count = 0;
    return scan(self, &in, resumed);
}

webarc_status wa_html_next(wa_html_tokenizer *tokenizer)
{
    wa_window *window = &tokenizer->window;
    wa_html_construct resumed = tokenizer->unfinished;
    tokenizer->unfinished = WA_HTML_IN_NOTHING;
    size_t length = NEED_MORE;
    for (size_t wanted = WA_HTML_LOOKAHEAD * 2; length == NEED_MORE;) {
        wa_window_fill(window, wanted);
        if (window->rest.len == 0)
            return wa_window_end(window);
        length = scan_window(tokenizer, resumed);
        wanted = WA_MIN(window->rest.len * 2, (size_t)WA_HTML_MAX_TOKEN);
    }
    tokenizer->token.unfinished = tokenizer->unfinished != WA_HTML_IN_NOTHING;
    tokenizer->token.offset = window->offset;
    tokenizer->token.raw = wa_window_take(window, length);
    return WEBARC_OK;
}

void wa_html_pass_plain(wa_html_tokenizer *tokenizer)
{
    if (tokenizer->mode == WA_HTML_DATA && tokenizer->unfinished == WA_HTML_IN_NOTHING &&
        tokenizer->nesting.depth == 0)
        wa_window_take(&tokenizer->window, wa_html_plain_length(tokenizer->window.rest));
}

webarc_status wa_html_next_piece(wa_html_tokenizer *tokenizer)
{
    if (tokenizer->token.unfinished)
        return wa_html_next(tokenizer);
    return tokenizer->window.rest.len == 0 ? wa_window_end(&tokenizer->window) : WEBARC_END;
}
