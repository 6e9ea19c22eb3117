#include "catalog/title_likeness.h"

#include <utf8proc.h>

#include "base/json.h"
#include "base/utf8.h"

enum {
    MOST_TITLES = 4,
    MOST_LETTERS = 400, /* of a title, that are compared */
    KEY_LETTERS = 48,
    MOST_FINDS = 3,
    LEAST_PERCENT_ALIKE = 80
};

#define NEIGHBOURS "6"

/* A title in lower case, without accents, and with one space after each word. */
typedef struct plain_title {
    uint32_t letters[MOST_LETTERS + 1];
    size_t count;
} plain_title;

static void end_word(plain_title *title)
{
    if (title->count > 0 && title->letters[title->count - 1] != ' ')
        title->letters[title->count++] = ' ';
}

static void add_letter(plain_title *title, utf8proc_int32_t c)
{
    utf8proc_category_t category = utf8proc_category(c);
    bool is_letter = category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO;
    if (is_letter || category == UTF8PROC_CATEGORY_ND)
        title->letters[title->count++] = (uint32_t)c;
    else
        end_word(title);
}

static void make_plain(plain_title *out, wa_str text)
{
    const utf8proc_option_t options =
        UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_STRIPMARK;
    out->count = 0;
    while (text.len > 0 && out->count < MOST_LETTERS) {
        utf8proc_int32_t parts[32];
        utf8proc_ssize_t count = utf8proc_decompose_char((utf8proc_int32_t)wa_utf8_next(&text),
                                                         parts, WA_COUNT(parts), options, NULL);
        for (utf8proc_ssize_t i = 0; i < count && out->count < MOST_LETTERS; i++)
            add_letter(out, parts[i]);
    }
    end_word(out);
}

static int compare_words(const void *first, const void *second)
{
    const uint32_t *a = *(const uint32_t *const *)first, *b = *(const uint32_t *const *)second;
    while (*a == *b && *a != ' ')
        a++, b++;
    return (*a > *b) - (*a < *b);
}

static void sort_words(plain_title *out, const plain_title *title)
{
    const uint32_t *words[MOST_LETTERS];
    size_t count = 0;
    for (size_t i = 0; i < title->count; i++)
        if (i == 0 || title->letters[i - 1] == ' ')
            words[count++] = &title->letters[i];
    qsort((void *)words, count, sizeof *words, compare_words);
    out->count = 0;
    for (size_t i = 0; i < count; i++)
        do
            out->letters[out->count++] = *words[i];
        while (*words[i]++ != ' ');
}

static void add_key(wa_buf *keys, char sort, const plain_title *title, bool is_backwards)
{
    wa_buf_add_char(keys, sort);
    for (size_t i = 0, taken = 0; i < title->count && taken < KEY_LETTERS; i++) {
        uint32_t c = title->letters[is_backwards ? title->count - 1 - i : i];
        if (c != ' ')
            wa_utf8_add(keys, c);
        taken += c != ' ';
    }
    wa_buf_add_char(keys, '\0');
}

static void add_keys(wa_buf *keys, const plain_title *title)
{
    plain_title sorted;
    if (title->count == 0)
        return;
    sort_words(&sorted, title);
    add_key(keys, '>', title, false);
    add_key(keys, '<', title, true);
    add_key(keys, '+', &sorted, false);
}

static wa_statements titles_of(const webarc_record *record)
{
    wa_statements titles = wa_record_element(record, WA_TERM_TITLE);
    return (wa_statements){titles.at, WA_MIN(titles.count, (size_t)MOST_TITLES)};
}

webarc_status wa_title_keys_add(wa_buf *keys, const webarc_record *record)
{
    plain_title title;
    wa_statements titles = titles_of(record);
    for (size_t i = 0; i < titles.count; i++) {
        make_plain(&title, wa_str_of(titles.at[i].value));
        add_keys(keys, &title);
    }
    return wa_buf_status(keys);
}

static int compare_pairs(const void *first, const void *second)
{
    uint64_t a = *(const uint64_t *)first, b = *(const uint64_t *)second;
    return (a > b) - (a < b);
}

/* Each letter with the one before it, so the order of words does not count. */
static void sort_pairs(uint64_t *out, const plain_title *title)
{
    for (size_t i = 0; i < title->count; i++)
        out[i] = (uint64_t)(i > 0 ? title->letters[i - 1] : ' ') << 32 | title->letters[i];
    qsort(out, title->count, sizeof *out, compare_pairs);
}

/* By Dice's coefficient. */
static bool are_alike(const plain_title *a, const plain_title *b)
{
    uint64_t first[MOST_LETTERS + 1], second[MOST_LETTERS + 1];
    size_t shared = 0;
    sort_pairs(first, a);
    sort_pairs(second, b);
    for (size_t i = 0, j = 0; i < a->count && j < b->count;) {
        int order = compare_pairs(&first[i], &second[j]);
        shared += order == 0;
        i += order <= 0;
        j += order >= 0;
    }
    return 200 * shared >= LEAST_PERCENT_ALIKE * (a->count + b->count);
}

typedef struct search {
    wa_buf *warnings;
    wa_db *db;
    plain_title title;
    int64_t known[MOST_FINDS + 1]; /* the exception, and the finds */
    size_t known_count;
} search;

static bool wants(const search *s, int64_t row_id)
{
    for (size_t i = 0; i < s->known_count; i++)
        if (s->known[i] == row_id)
            return false;
    return s->known_count < WA_COUNT(s->known);
}

static webarc_status compare_with_row(search *s, const wa_rows *rows)
{
    WA_JSON(titles) = NULL;
    plain_title other;
    int64_t row_id = wa_rows_int(rows, 0);
    WA_TRY(wa_json_parse(&titles, wa_rows_str(rows, 2)));
    for (size_t i = 0; i < MOST_TITLES && i < json_array_size(titles) && wants(s, row_id); i++) {
        wa_str text = wa_str_of(json_string_value(json_array_get(titles, i)));
        make_plain(&other, text);
        if (!are_alike(&s->title, &other))
            continue;
        s->known[s->known_count++] = row_id;
        const char *id = wa_rows_str(rows, 1).data;
        wa_buf_printf(s->warnings, "%s%cthe record %s has a similar title, \"", id, '\0', id);
        wa_utf8_add_line(s->warnings, text, MOST_LETTERS);
        wa_buf_add(s->warnings, WA_STR("\"\0"));
    }
    return wa_buf_status(s->warnings);
}

static webarc_status compare_with_neighbours(search *s, wa_str key)
{
    WA_ROWS(rows);
    webarc_status status =
        wa_db_query(&rows, s->db,
                    "SELECT r.id, r.public_id, r.title FROM record r WHERE r.id IN ("
                    "SELECT record_id FROM (SELECT record_id FROM record_key WHERE spelling >= ?1"
                    " ORDER BY spelling LIMIT " NEIGHBOURS ") later UNION "
                    "SELECT record_id FROM (SELECT record_id FROM record_key WHERE spelling < ?1"
                    " ORDER BY spelling DESC LIMIT " NEIGHBOURS ") earlier)"
                    " AND r.state <> 'withdrawn' AND r.title IS NOT NULL ORDER BY r.id",
                    WA_ARGS(wa_span(key)));
    for (; status == WEBARC_OK; status = wa_rows_next(&rows))
        WA_TRY(compare_with_row(s, &rows));
    return wa_end_is_ok(status);
}

static webarc_status search_title(search *s, const char *title)
{
    WA_BUF(keys);
    make_plain(&s->title, wa_str_of(title));
    add_keys(&keys, &s->title);
    WA_TRY(wa_buf_status(&keys));
    for (wa_str rest = wa_buf_str(&keys); rest.len > 0;)
        WA_TRY(compare_with_neighbours(s, wa_str_cut(&rest, '\0')));
    return WEBARC_OK;
}

webarc_status wa_titles_find_similar(wa_buf *warnings, wa_db *db, const webarc_record *record,
                                     int64_t except)
{
    search s = {warnings, db, .known = {except}, .known_count = 1};
    wa_statements titles = titles_of(record);
    for (size_t i = 0; i < titles.count; i++)
        WA_TRY(search_title(&s, titles.at[i].value));
    return WEBARC_OK;
}
