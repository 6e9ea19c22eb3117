#include "change/diff_handle.h"

#include "base/arena.h"
#include "base/argument.h"
#include "text/word.h"
#include "text/word_diff.h"

enum {
    CONTEXT_BYTES = 40
};

/* The hunks between two texts. A preview has one such part for each rule that does anything. */
typedef struct part {
    struct part *next;
    wa_text_pair texts;
    wa_word_diff words;
    const char *setting;
    wa_buf rule;
} part;

struct webarc_diff {
    webarc_diff_summary summary;
    part *parts;
    webarc_hunk hunk;
    wa_arena hunk_texts;
};

webarc_status wa_diff_new(webarc_diff **out)
{
    *out = calloc(1, sizeof **out);
    return *out ? WEBARC_OK : wa_no_memory();
}

void webarc_diff_free(webarc_diff *diff)
{
    if (!diff)
        return;
    while (diff->parts) {
        part *first = diff->parts;
        diff->parts = first->next;
        wa_word_diff_free(&first->words);
        wa_text_pair_free(&first->texts);
        wa_buf_free(&first->rule);
        free(first);
    }
    wa_arena_free(&diff->hunk_texts);
    free(diff);
}

void wa_diff_by_digest(webarc_diff *diff, bool differs)
{
    diff->summary = (webarc_diff_summary){.differs = differs};
}

static webarc_diff_summary summary_of(wa_word_counts words)
{
    return (webarc_diff_summary){.differs = words.gone + words.added > 0,
                                 .by_words = true,
                                 .kept_words = (int64_t)words.kept,
                                 .gone_words = (int64_t)words.gone,
                                 .added_words = (int64_t)words.added};
}

webarc_status wa_diff_by_words(webarc_diff *diff, const wa_text_pair *texts)
{
    wa_word_counts words;
    WA_TRY(wa_word_diff_count(&words, wa_buf_str(&texts->old), wa_buf_str(&texts->new)));
    diff->summary = summary_of(words);
    return WEBARC_OK;
}

webarc_status wa_diff_add_hunks(webarc_diff *diff, wa_text_pair *texts, const char *setting,
                                const char *rule)
{
    part **end = &diff->parts;
    while (*end)
        end = &(*end)->next;
    part *last = *end = calloc(1, sizeof *last);
    if (!last)
        return wa_no_memory();
    *last = (part){.texts = *texts, .setting = setting};
    *texts = (wa_text_pair){0};
    wa_buf_add_text(&last->rule, rule);
    WA_TRY(wa_buf_status(&last->rule));
    WA_TRY(
        wa_word_diff_of(&last->words, wa_buf_str(&last->texts.old), wa_buf_str(&last->texts.new)));
    if (last == diff->parts)
        diff->summary = summary_of(last->words.words);
    return WEBARC_OK;
}

webarc_status webarc_diff_summarize(const webarc_diff_summary **out, const webarc_diff *diff)
{
    WA_NEED_OUT(out);
    WA_NEED(diff);
    *out = &diff->summary;
    return WEBARC_OK;
}

/* The whole words within the first few bytes. */
static wa_str first_words(wa_str text)
{
    size_t length = 0;
    for (wa_str rest = text; wa_word_next(&rest).len > 0 && text.len - rest.len <= CONTEXT_BYTES;)
        length = text.len - rest.len;
    return wa_str_first(text, length);
}

static wa_str last_words(wa_str text)
{
    while (text.len > CONTEXT_BYTES)
        wa_word_next(&text);
    return text;
}

/* The kept words before the hunk at `index`; past the last hunk, those that end the text. */
static wa_str kept_before(const part *in, size_t index)
{
    wa_str text = wa_buf_str(&in->texts.old);
    const wa_hunk *hunks = in->words.hunks;
    const char *start =
        index > 0 ? hunks[index - 1].gone.text.data + hunks[index - 1].gone.text.len : text.data;
    const char *end =
        index < in->words.hunk_count ? hunks[index].gone.text.data : text.data + text.len;
    return (wa_str){start, (size_t)(end - start)};
}

static const char *keep(webarc_diff *diff, wa_str text)
{
    text = wa_str_trim(text);
    return text.len > 0 ? wa_arena_copy(&diff->hunk_texts, text) : "";
}

webarc_status webarc_diff_hunk_at(const webarc_hunk **out, webarc_diff *diff, size_t index)
{
    WA_NEED_OUT(out);
    WA_NEED(diff);
    const part *in = diff->parts;
    for (; in && index >= in->words.hunk_count; in = in->next)
        index -= in->words.hunk_count;
    if (!in)
        return WEBARC_END;
    const wa_hunk *hunk = &in->words.hunks[index];
    wa_arena_free(&diff->hunk_texts);
    diff->hunk = (webarc_hunk){
        .position = (int64_t)hunk->gone.first,
        .gone_words = (int64_t)hunk->gone.count,
        .added_words = (int64_t)hunk->added.count,
        .before = keep(diff, last_words(kept_before(in, index))),
        .gone = keep(diff, hunk->gone.text),
        .added = keep(diff, hunk->added.text),
        .after = keep(diff, first_words(kept_before(in, index + 1))),
        .setting = in->setting,
        .rule = in->rule.data,
    };
    WA_TRY(wa_arena_status(&diff->hunk_texts));
    *out = &diff->hunk;
    return WEBARC_OK;
}
