#include "search/analyzer.h"

#include "text/language.h"

enum {
    MOST_REMEMBERED = 250 * 1000, /* words, of about 70 bytes each */
    MOST_BYTES_REMEMBERED = 32 << 20,
    PERCENT_KEPT = 80,
    WORDS_AT_ONCE = 32,
    WORDS_TO_TELL_BY = 50, /* fewer say little of their language */
    WORDS_PER_EVIDENCE = 16,
    LONGEST_TELLING_WORD = 6 /* bytes */
};

/* No phrase goes across it. */
#define BREAK "_ "

/* One going through a text. */
typedef struct pass {
    wa_analyzer *analyzer;
    wa_lexemes *out;
    const char *element;
    wa_term distinct; /* the first of its words; each names the next */
    size_t words, evidence[WA_STEMMING_COUNT];
} pass;

void wa_analyzer_free(wa_analyzer *analyzer)
{
    wa_vocabulary_clear(&analyzer->vocabulary);
    wa_stemmer_free(&analyzer->stemmer);
}

static wa_stemmings suggested_by(wa_str letters)
{
    wa_stemmings found = 0;
    for (int i = 0; i < WA_STEMMING_COUNT && letters.len <= LONGEST_TELLING_WORD; i++)
        if (wa_language_is_suggested_by(wa_stemming_code((wa_stemming)i), letters))
            found |= 1U << i;
    return found;
}

static webarc_status learn(wa_term *out, wa_vocabulary *vocabulary, const wa_written_word *written)
{
    wa_folded room;
    wa_str folded = wa_fold(&room, written->letters);
    WA_TRY(wa_vocabulary_add(out, vocabulary, written, folded));
    wa_known_word *word = wa_vocabulary_word(vocabulary, *out);
    word->scripts = (uint8_t)wa_stemmings_of_word(folded);
    word->suggested = word->scripts ? (uint8_t)suggested_by(written->letters) : 0;
    return WEBARC_OK;
}

static webarc_status take_word(pass *p, const wa_written_word *written)
{
    wa_vocabulary *vocabulary = &p->analyzer->vocabulary;
    wa_term term = wa_vocabulary_find(vocabulary, written);
    if (!term)
        WA_TRY(learn(&term, vocabulary, written));
    wa_known_word *word = wa_vocabulary_word(vocabulary, term);
    if (word->folded_length == 0)
        return WEBARC_OK;
    wa_lexeme_of_word(&p->out->words, p->element, wa_known_word_folded(word));
    wa_buf_add_char(&p->out->words, ' ');
    p->words++;
    for (int i = 0; i < WA_STEMMING_COUNT; i++)
        p->evidence[i] += wa_stemmings_have(word->suggested, i);
    if (word->pass != p->analyzer->passes) {
        word->pass = p->analyzer->passes;
        word->next = p->distinct;
        p->distinct = term;
    }
    return WEBARC_OK;
}

static bool is_filled_to(const wa_vocabulary *vocabulary, size_t percent)
{
    return vocabulary->count >= MOST_REMEMBERED / 100 * percent ||
           vocabulary->terms.len >= MOST_BYTES_REMEMBERED / 100 * percent;
}

static webarc_status take_some_words(pass *p, wa_str *rest)
{
    wa_written_word words[WORDS_AT_ONCE];
    size_t count = 0;
    while (count < WA_COUNT(words) && rest->len > 0)
        words[count++].letters = wa_letters_next(rest);
    wa_vocabulary_foresee(&p->analyzer->vocabulary, words, count);
    for (size_t i = 0; i < count; i++)
        WA_TRY(take_word(p, &words[i]));
    return WEBARC_OK;
}

/* Stops early when the vocabulary is full. It starts with room to spare, so that only a text of
 * very many words is judged in parts. */
static webarc_status take_words(pass *p, wa_str *rest)
{
    wa_analyzer *analyzer = p->analyzer;
    if (is_filled_to(&analyzer->vocabulary, PERCENT_KEPT) || analyzer->passes == UINT32_MAX) {
        wa_vocabulary_clear(&analyzer->vocabulary);
        analyzer->passes = 0;
    }
    analyzer->passes++;
    p->distinct = 0;
    while (rest->len > 0 && !is_filled_to(&analyzer->vocabulary, 100))
        WA_TRY(take_some_words(p, rest));
    return WEBARC_OK;
}

/* A word that is its own stem says so, which spares reading that. */
static webarc_status learn_stem(wa_analyzer *analyzer, wa_term term, wa_stemming stemming)
{
    wa_vocabulary *vocabulary = &analyzer->vocabulary;
    wa_str folded = wa_known_word_folded(wa_vocabulary_word(vocabulary, term)), text;
    wa_term stem = term;
    WA_TRY(wa_stem(&text, &analyzer->stemmer, stemming, folded));
    if (!wa_str_equal(text, folded))
        WA_TRY(wa_vocabulary_add_stem(&stem, vocabulary, text));
    wa_vocabulary_word(vocabulary, term)->stems[stemming] = stem;
    return WEBARC_OK;
}

static webarc_status add_stem(pass *p, wa_term term, wa_stemming stemming)
{
    const wa_vocabulary *vocabulary = &p->analyzer->vocabulary;
    if (!wa_vocabulary_word(vocabulary, term)->stems[stemming])
        WA_TRY(learn_stem(p->analyzer, term, stemming));
    const wa_known_word *word = wa_vocabulary_word(vocabulary, term);
    wa_term stem = word->stems[stemming];
    if (wa_stems_are_labelled(stemming) || stem != term) {
        wa_lexeme_of_stem(&p->out->bag, p->element, stemming,
                          stem == term ? wa_known_word_folded(word)
                                       : wa_vocabulary_stem(vocabulary, stem));
        wa_buf_add_char(&p->out->bag, ' ');
    }
    return WEBARC_OK;
}

static webarc_status add_stems(pass *p)
{
    const wa_vocabulary *vocabulary = &p->analyzer->vocabulary;
    for (wa_term term = p->distinct; term; term = wa_vocabulary_word(vocabulary, term)->next) {
        wa_stemmings wanted =
            wa_vocabulary_word(vocabulary, term)->scripts & p->analyzer->stemmings;
        for (int i = 0; i < WA_STEMMING_COUNT; i++)
            if (wa_stemmings_have(wanted, i))
                WA_TRY(add_stem(p, term, (wa_stemming)i));
    }
    return WEBARC_OK;
}

/* A language that comes close to the likeliest counts too, since a text may be in two. */
static wa_stemmings choose_stemmings(const pass *p, wa_str language)
{
    if (p->words < WORDS_TO_TELL_BY && wa_language_in_tag(language).len == 0)
        return WA_ALL_STEMMINGS;
    size_t best = 0;
    for (int i = 0; i < WA_STEMMING_COUNT; i++)
        best = WA_MAX(best, p->evidence[i]);
    wa_stemmings chosen = wa_stemmings_of_language(language);
    for (int i = 0; i < WA_STEMMING_COUNT; i++) {
        bool is_likely =
            p->evidence[i] * WORDS_PER_EVIDENCE >= p->words && p->evidence[i] * 2 > best;
        /* Running text in any language has common words. This is a list or a table. */
        bool is_open = best * WORDS_PER_EVIDENCE < p->words && p->evidence[i] == best &&
                       wa_language_in_tag(language).len == 0;
        if (is_likely || is_open || !wa_stems_are_labelled((wa_stemming)i))
            chosen |= 1U << i;
    }
    return chosen;
}

static webarc_status finish(wa_lexemes *out)
{
    wa_buf_add_text(&out->words, BREAK);
    WA_TRY(wa_buf_status(&out->words));
    return wa_buf_status(&out->bag);
}

webarc_status wa_analyze_text(wa_lexemes *out, wa_analyzer *analyzer, wa_str text, wa_str language)
{
    pass p = {analyzer, out};
    do {
        WA_TRY(take_words(&p, &text));
        analyzer->stemmings = choose_stemmings(&p, language);
        WA_TRY(add_stems(&p));
    } while (text.len > 0);
    return finish(out);
}

webarc_status wa_analyze_field(wa_lexemes *out, wa_analyzer *analyzer, wa_str text,
                               const char *element)
{
    pass p = {analyzer, out, element};
    while (text.len > 0) {
        WA_TRY(take_words(&p, &text));
        WA_TRY(add_stems(&p));
    }
    return finish(out);
}
