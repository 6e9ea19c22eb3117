#include "text/html_text.h"

#include "format/html/decode.h"
#include "format/html/element.h"
#include "format/html/tokenizer.h"
#include "text/element_filter.h"
#include "text/word.h"

typedef struct writer {
    wa_buf *out;
    size_t start, limit;
    bool full;
    char gap;         /* what is owed before the next word: a space, a line feed or nothing */
    size_t templates; /* how many are open */
    bool unseen;      /* the last tag began an element that has only text, which is not shown */
    wa_element_filter *filter;
    wa_buf decoded;
} writer;

static void writer_free(writer *w)
{
    wa_element_filter_free(w->filter);
    wa_buf_free(&w->decoded);
}

static void owe(writer *w, char gap)
{
    if (w->gap != '\n')
        w->gap = gap;
}

static void write_words(writer *w, wa_str words)
{
    size_t gap = w->gap && w->out->len > w->start ? 1 : 0;
    size_t room = w->limit - WA_MIN(w->out->len + gap, w->limit);
    if (words.len > room) {
        words.len = wa_utf8_valid_length(wa_str_first(words, room));
        words.len -= wa_str_ends(words, WA_STR(" "));
        w->full = true;
    }
    if (gap && words.len > 0)
        wa_buf_add_char(w->out, w->gap);
    wa_buf_add(w->out, words);
    w->gap = '\0';
}

/* The length of the white space or control character that `text` starts with, or 0. */
static inline size_t blank_length(const char *text, size_t len)
{
    unsigned char first = (unsigned char)text[0];
    if (first == 0xC2 && len > 1)
        return (unsigned char)text[1] <= 0xA0 ? 2 : 0;
    return first <= ' ' || first == 0x7F ? 1 : 0;
}

static void write_text(writer *w, wa_str text)
{
    while (text.len > 0 && !w->full) {
        size_t end = 0, blank = 0;
        while (end < text.len && !(blank = blank_length(text.data + end, text.len - end)))
            end += 1 + wa_word_tidy_length(wa_str_from(text, end + 1));
        if (end > 0)
            write_words(w, wa_str_first(text, end));
        if (blank && text.data[end] != '\0')
            owe(w, ' ');
        text = wa_str_from(text, end + blank);
    }
}

static void follow(writer *w, wa_filter_turn turn)
{
    if (turn == WA_FILTER_FIRST_KEPT)
        wa_buf_set_len(w->out, w->start);
    else if (turn == WA_FILTER_NEXT_KEPT)
        owe(w, '\n');
}

static webarc_status take_text(writer *w, const wa_html_token *token)
{
    if (w->unseen || w->templates > 0)
        return WEBARC_OK;
    wa_str text;
    WA_TRY(wa_html_decode_content(&text, &w->decoded, token, wa_charset_utf8()));
    if (w->filter) {
        wa_filter_turn turn;
        WA_TRY(wa_element_filter_take_text(&turn, w->filter, text));
        follow(w, turn);
    }
    if (!w->filter || wa_element_filter_passes(w->filter))
        write_text(w, text);
    return WEBARC_OK;
}

/* In a drawing, a title is a tooltip. */
static bool describes_drawing(const wa_html_token *tag)
{
    return tag->foreign &&
           (wa_html_tag_is(tag, WA_STR("title")) || wa_html_tag_is(tag, WA_STR("desc")));
}

static void note_unseen(writer *w, const wa_html_token *tag, unsigned traits)
{
    bool starts = tag->type == WA_HTML_START_TAG;
    w->unseen = false;
    if (!wa_html_tag_is(tag, WA_STR("template")))
        w->unseen = starts && !(tag->foreign && tag->self_closing) &&
                    (traits & WA_ELEMENT_UNSEEN || describes_drawing(tag));
    else if (starts)
        w->templates++;
    else if (w->templates > 0)
        w->templates--;
}

static webarc_status take_tag(writer *w, const wa_html_token *tag)
{
    if (tag->continued)
        return WEBARC_OK;
    unsigned traits = wa_html_traits_of_tag(tag);
    note_unseen(w, tag, traits);
    if (traits & (WA_ELEMENT_LINE | WA_ELEMENT_APART))
        owe(w, traits & WA_ELEMENT_LINE ? '\n' : ' ');
    if (!w->filter)
        return WEBARC_OK;
    wa_filter_turn turn;
    WA_TRY(wa_element_filter_take(&turn, w->filter, tag));
    follow(w, turn);
    return WEBARC_OK;
}

webarc_status wa_html_text(wa_buf *out, wa_reader *html, const wa_element_rules *rules,
                           size_t limit)
{
    WA_AUTO(writer_free) writer w = {.out = out, .start = out->len, .limit = limit};
    WA_AUTO(wa_html_free) wa_html_tokenizer tokenizer;
    wa_html_init(&tokenizer, html);
    if (rules)
        WA_TRY(wa_element_filter_new(&w.filter, rules));
    webarc_status status = WEBARC_OK;
    while (!w.full && (status = wa_html_next(&tokenizer)) == WEBARC_OK) {
        const wa_html_token *token = &tokenizer.token;
        if (token->type == WA_HTML_TEXT)
            WA_TRY(take_text(&w, token));
        else if (token->type == WA_HTML_START_TAG || token->type == WA_HTML_END_TAG)
            WA_TRY(take_tag(&w, token));
    }
    WA_TRY(wa_end_is_ok(status));
    return wa_buf_status(out);
}
