#include "crawl/novelty.h"

#include <sys/mman.h>

#include "base/eight.h"
#include "format/percent.h"

enum {
    FIRST_SLOTS = 1024,
    MOST_SLOTS = 32 * 1024,
    SLOTS_PER_HASH = 8,
    LEAST_NEW_ROWS = 6,
    SHORTEST_TABLE = 12,
    SHORTEST_SLUG = 3,
    LAST_WEEK = 53,
    MOST_FIGURES_OF_A_MOMENT = 8,
    /* Learning all of every page would slow each crawl. One that has news is read until it has
     * brought that many lines, or has gone on for that many without another. */
    LINES_LEARNT = 16,
    LINES_READ_IN_VAIN = 32,
    BYTES_PER_LINE = 64, /* a paragraph counts as several */
    /* The rows of a listing would seem new in each new order until all are learnt. */
    LINES_LEARNT_OF_LISTING = 2000,
    LONGEST_DATE_WORD = sizeof "wednesday" - 1
};

/* A thousand crawls may run at once, most of them small. Of a mapping, only the pages that are used
 * take memory. */
webarc_status wa_memory_init(wa_memory *memory)
{
    void *slots = mmap(NULL, MOST_SLOTS * sizeof *memory->slots, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (slots == MAP_FAILED)
        return wa_no_memory();
    *memory = (wa_memory){slots, FIRST_SLOTS};
    return WEBARC_OK;
}

void wa_memory_free(wa_memory *memory)
{
    if (memory->slots)
        munmap((void *)WA_TAKE(memory->slots), MOST_SLOTS * sizeof *memory->slots);
}

/* A hash's slot stays or moves up by the old size, so both halves start alike. Other threads keep
 * to the lower half until they do. */
static void count_hash(wa_memory *memory)
{
    size_t size = ++memory->hashes * SLOTS_PER_HASH;
    bool is_power_of_two = (size & (size - 1)) == 0;
    if (!is_power_of_two || size < FIRST_SLOTS || size >= MOST_SLOTS)
        return;
    for (size_t i = 0; i < size; i++)
        memory->slots[size + i] = memory->slots[i];
    memory->size = 2 * size;
}

static uint64_t mix(uint64_t hash)
{
    hash = (hash ^ hash >> 32) * UINT64_C(0x9E3779B97F4A7C15);
    return hash ^ hash >> 29;
}

/* True if it is new. A slot holds its last two hashes, or two lines of one template could oust each
 * other on every page. They change in one step, so that no thread finds either of them missing. */
static bool learn(wa_memory *memory, uint64_t hash)
{
    _Atomic uint64_t *slot = &memory->slots[hash & (memory->size - 1)];
    uint32_t mark = (uint32_t)(hash >> 32) | 1;
    uint64_t pair = atomic_load_explicit(slot, memory_order_relaxed);
    while ((uint32_t)pair != mark && !atomic_compare_exchange_weak(slot, &pair, pair << 32 | mark))
        ;
    if ((uint32_t)pair == mark || pair >> 32 == mark)
        return false;
    count_hash(memory);
    return true;
}

bool wa_memory_learn_bytes(wa_memory *memory, const wa_digest *digest)
{
    uint64_t hash;
    memcpy(&hash, digest->bytes, sizeof hash);
    return learn(memory, hash);
}

typedef struct word {
    wa_str text;
    uint64_t hash;
    bool is_figure;
} word;

/* One group in fifty of a UUID has only letters. */
static inline bool is_group_of_id(wa_str before, wa_str text, wa_str after)
{
    if (text.len < 4 || !(wa_str_ends(before, WA_STR("-")) || wa_str_starts(after, WA_STR("-"))))
        return false;
    for (size_t i = 0; i < text.len; i++)
        if (wa_hex_value(text.data[i]) < 0)
            return false;
    return true;
}

static inline uint64_t letters_among(uint64_t eight)
{
    return wa_eight_alpha(eight) | eight;
}

/* Of the first `length` bytes, in either case. */
static inline uint64_t hash_of(wa_str text, size_t length)
{
    uint64_t hash = 0;
    for (size_t at = 0; at < length; at += WA_EIGHT)
        hash = mix(hash + wa_eight_lower(
                              wa_eight_of((wa_str){text.data + at, length - at}, text.len - at)));
    return mix(hash);
}

/* The word that `text` starts with, which may be empty. */
static inline word first_word(wa_str text)
{
    bool is_figure = false;
    size_t length = wa_eight_span(text, letters_among);
    for (; length < text.len; length++) {
        char c = text.data[length];
        /* Chinese sets no space around a figure. */
        bool goes_on = wa_is_alpha(c) || ((c & 0x80) && !is_figure);
        if (!goes_on && (!wa_is_digit(c) || (length > 0 && (text.data[length - 1] & 0x80))))
            break;
        is_figure |= !goes_on;
    }
    return (word){wa_str_first(text, length), hash_of(text, length), is_figure};
}

static inline bool next_word(word *out, wa_str *rest)
{
    size_t at = 0;
    while (at < rest->len && !wa_is_in_word(rest->data[at]))
        at++;
    wa_str before = wa_str_first(*rest, at);
    *out = first_word(wa_str_from(*rest, at));
    *rest = wa_str_from(*rest, at + out->text.len);
    out->is_figure |= is_group_of_id(before, out->text, *rest);
    return out->text.len > 0;
}

/* Gives how many of them are no figures. */
static int add_url_words(wa_novelty *novelty, wa_str escaped)
{
    WA_BUF(decoded);
    wa_percent_decode(&decoded, escaped);
    wa_str rest = wa_buf_str(&decoded);
    int count = 0;
    for (word w; novelty->url_word_count < WA_URL_WORDS_KEPT && next_word(&w, &rest);
         count += !w.is_figure)
        novelty->url_words[novelty->url_word_count++] = w.hash;
    return count;
}

void wa_novelty_begin(wa_novelty *novelty, wa_memory *memory, const wa_url *url)
{
    *novelty = (wa_novelty){memory, .may_be_listing = url->query_at < url->href.len};
    wa_str path = wa_url_path(url), query = wa_str_from(wa_url_target(url), path.len);
    for (wa_str rest = path; rest.len > 0;) {
        wa_str segment = wa_str_cut(&rest, '/');
        size_t before = novelty->url_word_count;
        /* A last segment of several words is a title, which its page rightly repeats. */
        if (add_url_words(novelty, segment) >= SHORTEST_SLUG && rest.len == 0)
            novelty->url_word_count = before;
    }
    add_url_words(novelty, query);
}

static bool echoes_url(const wa_novelty *novelty, const word *w)
{
    for (size_t i = 0; i < novelty->url_word_count; i++)
        if (novelty->url_words[i] == w->hash)
            return true;
    return false;
}

/* Names in other languages are soon learnt, and only make a calendar last a year or two longer. */
static bool names_a_date(wa_str text)
{
    static const char *const names[] = {
        "January",   "February",  "March",   "April",    "May",      "June",   "July",
        "August",    "September", "October", "November", "December", "Monday", "Tuesday",
        "Wednesday", "Thursday",  "Friday",  "Saturday", "Sunday"};
    if (text.len < 3 || text.len > LONGEST_DATE_WORD || text.data[0] < 'A' || text.data[0] > 'W')
        return false;
    for (size_t i = 0; i < WA_COUNT(names); i++)
        if (names[i][0] == text.data[0] && wa_str_starts(wa_str_of(names[i]), text))
            return true;
    return false;
}

typedef struct line {
    uint64_t words, figures; /* sums of their hashes */
    int figure_count;
    int64_t largest;
    bool has_year, is_more_than_a_moment;
} line;

/* A date with its time is a year and small numbers, or the date in eight digits. */
static void add_figure(line *l, const word *w)
{
    int64_t value = INT64_MAX;
    wa_str_to_int(&value, w->text);
    bool is_year = (w->text.len == 4 || w->text.len == 8) && value < INT64_MAX &&
                   strchr("12", w->text.data[0]);
    l->figures = mix(l->figures + w->hash);
    l->largest = WA_MAX(l->largest, value);
    l->is_more_than_a_moment |= is_year ? l->has_year : w->text.len > 2;
    l->has_year |= is_year;
    l->is_more_than_a_moment |= ++l->figure_count > MOST_FIGURES_OF_A_MOMENT;
}

static void end_run(wa_novelty *novelty)
{
    if (novelty->run.length >= SHORTEST_TABLE && novelty->run.is_more_than_days)
        novelty->new_lines += learn(novelty->memory, mix(novelty->run.sum));
    memset(&novelty->run, 0, sizeof novelty->run);
}

/* "Decision 17/1994" has only a year and a small number, and yet is no date. */
static bool is_a_row(const line *l, bool names_date)
{
    return l->is_more_than_a_moment ||
           (l->has_year && l->figure_count == 2 && !names_date && l->words);
}

static bool has_news(const wa_novelty *novelty)
{
    return novelty->new_lines > 0 || novelty->new_rows >= LEAST_NEW_ROWS;
}

static void count_line(wa_novelty *novelty, size_t size, bool is_new)
{
    size_t lines = 1 + size / BYTES_PER_LINE;
    novelty->new_lines += is_new;
    novelty->lines_learnt += is_new ? lines : 0;
    novelty->lines_in_vain = is_new || !has_news(novelty) ? 0 : novelty->lines_in_vain + lines;
}

static void read_line(wa_novelty *novelty, wa_str text)
{
    line l = {0};
    bool names_date = false;
    size_t size = text.len;
    for (word w; next_word(&w, &text);) {
        if (echoes_url(novelty, &w))
            continue;
        if (w.is_figure)
            add_figure(&l, &w);
        else if (names_a_date(w.text))
            names_date = true;
        else
            l.words += w.hash;
    }
    if (l.words) {
        end_run(novelty);
        count_line(novelty, size, learn(novelty->memory, mix(l.words)));
        novelty->sum_of_lines += mix(l.words);
    } else if (l.figure_count > 0) {
        novelty->run.sum += l.figures;
        novelty->run.length++;
        novelty->run.is_more_than_days |=
            l.largest > LAST_WEEK && (!l.has_year || l.is_more_than_a_moment);
    }
    if (is_a_row(&l, names_date))
        novelty->new_rows += learn(novelty->memory, mix(l.words + l.figures));
}

static bool wants_more(const wa_novelty *novelty)
{
    int of_rows = novelty->new_rows / LEAST_NEW_ROWS;
    if (novelty->may_be_listing)
        return novelty->new_lines + of_rows < LINES_LEARNT_OF_LISTING;
    return novelty->lines_learnt + (size_t)of_rows < LINES_LEARNT &&
           novelty->lines_in_vain < LINES_READ_IN_VAIN;
}

bool wa_novelty_read(wa_novelty *novelty, wa_str text)
{
    while (text.len > 0 && wants_more(novelty))
        read_line(novelty, wa_str_cut(&text, '\n'));
    return wants_more(novelty);
}

bool wa_novelty_conclude(wa_novelty *novelty)
{
    end_run(novelty);
    return has_news(novelty);
}
