#include "catalog/record.h"

#include "base/argument.h"

enum {
    LONGEST_TAG = 64,
    LONGEST_SUBTAG = 8,
    LONGEST_SCHEME = 200
};

webarc_status webarc_record_new(webarc_record **out)
{
    WA_NEED_OUT(out);
    *out = calloc(1, sizeof **out);
    if (!*out)
        return wa_no_memory();
    (*out)->state = WEBARC_RECORD_STATE_NONE;
    return WEBARC_OK;
}

void webarc_record_free(webarc_record *record)
{
    while (record) {
        webarc_record *base = record->base;
        wa_buf_free(&record->statements);
        wa_buf_free(&record->warnings);
        wa_arena_free(&record->arena);
        free(record);
        record = base;
    }
}

wa_statements wa_record_all(const webarc_record *record)
{
    static const webarc_statement none[1];
    const void *first = record->statements.data;
    return (wa_statements){first ? first : none, record->statements.len / sizeof *none};
}

const webarc_statement *webarc_record_statement_at(const webarc_record *record, size_t index)
{
    return record && index < wa_record_all(record).count ? &wa_record_all(record).at[index] : NULL;
}

/* How many statements have an earlier term. */
static size_t count_before(wa_statements all, size_t term)
{
    size_t low = 0, high = all.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (wa_term_id_of(all.at[middle].term) < term)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static wa_statements between(const webarc_record *record, size_t first_term, size_t end_term)
{
    wa_statements all = wa_record_all(record);
    size_t first = count_before(all, first_term);
    return (wa_statements){all.at + first, count_before(all, end_term) - first};
}

wa_statements wa_record_term(const webarc_record *record, wa_term_id term)
{
    return between(record, term, term + 1);
}

wa_statements wa_record_element(const webarc_record *record, wa_term_id element)
{
    size_t end = element + 1;
    while (end < WA_TERM_COUNT && wa_term_falls_under(&wa_terms[end], element))
        end++;
    return between(record, element, end);
}

const char *wa_record_first(const webarc_record *record, wa_term_id term)
{
    wa_statements found = wa_record_term(record, term);
    return found.count > 0 ? found.at->value : NULL;
}

bool wa_record_has(const webarc_record *record, wa_term_id term, const char *value)
{
    wa_statements found = wa_record_term(record, term);
    for (size_t i = 0; i < found.count; i++)
        if (strcmp(found.at[i].value, value) == 0)
            return true;
    return false;
}

/* Removes the term's statements of that value, or for NULL of any, and counts them. */
static size_t drop(webarc_record *record, wa_term_id term, const char *value)
{
    webarc_statement *all = (void *)record->statements.data;
    size_t count = wa_record_all(record).count, kept = 0;
    for (size_t i = 0; all && i < count; i++) {
        if (all[i].term == &wa_terms[term] && (!value || strcmp(all[i].value, value) == 0))
            record->bytes -= strlen(all[i].value);
        else
            all[kept++] = all[i];
    }
    wa_buf_set_len(&record->statements, kept * sizeof *all);
    return count - kept;
}

void wa_record_clear(webarc_record *record, wa_term_id term)
{
    drop(record, term, NULL);
}

static const char *keep(webarc_record *record, const char *text)
{
    return wa_arena_keep(&record->arena, wa_str_of(text));
}

static webarc_status need_room(const webarc_record *record, size_t bytes)
{
    if (wa_record_all(record).count == WA_RECORD_MOST_STATEMENTS)
        return wa_fail(WEBARC_ERR_INVALID, "a record holds up to %d values",
                       WA_RECORD_MOST_STATEMENTS);
    if (record->bytes + bytes > WA_RECORD_MOST_BYTES)
        return wa_fail(WEBARC_ERR_INVALID, "a record holds up to 1 MiB of text");
    return WEBARC_OK;
}

/* For a statement that is clean. */
static webarc_status insert(webarc_record *record, const webarc_statement *given)
{
    wa_term_id term = wa_term_id_of(given->term);
    WA_TRY(need_room(record, strlen(given->value)));
    webarc_statement own = {given->term, keep(record, given->value), keep(record, given->language),
                            keep(record, given->scheme)};
    WA_TRY(wa_arena_status(&record->arena));
    if (!wa_buf_reserve(&record->statements, sizeof own))
        return wa_no_memory();
    if (!given->term->repeats)
        wa_record_clear(record, term);

    webarc_statement *all = (void *)record->statements.data;
    size_t count = wa_record_all(record).count, at = count_before(wa_record_all(record), term + 1);
    memmove(all + at + 1, all + at, (count - at) * sizeof own);
    all[at] = own;
    wa_buf_set_len(&record->statements, (count + 1) * sizeof own);
    record->bytes += strlen(given->value);
    return WEBARC_OK;
}

/* Keeps the breaks between lines, and at most one blank line. */
static void add_paragraphs(wa_buf *out, wa_str text)
{
    WA_BUF(line);
    for (size_t breaks = 0; text.len > 0 && out->len <= WA_RECORD_MOST_BYTES; breaks++) {
        wa_buf_clear(&line);
        wa_utf8_add_line(&line, wa_str_cut(&text, '\n'), 2 * (size_t)WA_RECORD_MOST_BYTES);
        if (line.len == 0)
            continue;
        if (out->len > 0)
            wa_buf_add_text(out, breaks > 1 ? "\n\n" : "\n");
        wa_buf_add(out, wa_buf_str(&line));
        breaks = 0;
    }
    out->failed |= line.failed;
}

static webarc_status choose_word(wa_buf *value, const webarc_term *term)
{
    WA_BUF(all);
    for (size_t i = 0; i < value->len; i++)
        value->data[i] = (char)(strchr(" _", value->data[i]) ? '-' : wa_lower(value->data[i]));
    for (const char *const *word = term->words; *word; word++) {
        if (wa_str_is(wa_buf_str(value), *word))
            return WEBARC_OK;
        wa_buf_printf(&all, "%s%s", all.len > 0 ? ", " : "", *word);
    }
    return wa_fail(WEBARC_ERR_INVALID, "\"%.100s\" is not one of %s", value->data,
                   wa_buf_text(&all));
}

/* A value that is too long stays so, and is refused for that. */
static webarc_status clean_value(wa_buf *out, const webarc_term *term, wa_str value)
{
    if (wa_term_falls_under(term, WA_TERM_DESCRIPTION))
        add_paragraphs(out, value);
    else
        wa_utf8_add_line(out, value, 2 * (size_t)WA_RECORD_MOST_BYTES);
    WA_TRY(wa_buf_status(out));
    return term->words && out->len > 0 ? choose_word(out, term) : WEBARC_OK;
}

/* As XML Schema's type `language` has it. */
bool wa_is_language_tag(wa_str tag)
{
    size_t length = 0;
    for (size_t i = 0; i < tag.len; i++) {
        char c = tag.data[i];
        if ((c == '-' || c == '_') && length > 0)
            length = 0;
        else if (!(wa_is_alpha(c) || (wa_is_digit(c) && length < i)) || ++length > LONGEST_SUBTAG)
            return false;
    }
    return length > 0 && tag.len <= LONGEST_TAG;
}

static webarc_status clean_language(char out[static LONGEST_TAG + 1], wa_str tag)
{
    tag = wa_str_trim(tag);
    if (tag.len > 0 && !wa_is_language_tag(tag))
        return wa_fail(WEBARC_ERR_INVALID, "the language is not a tag such as \"ru\" or \"en-GB\"");
    for (size_t i = 0; i < tag.len; i++)
        out[i] = (char)(tag.data[i] == '_' ? '-' : tag.data[i]);
    out[tag.len] = '\0';
    return WEBARC_OK;
}

static webarc_status clean_scheme(wa_buf *out, wa_str scheme)
{
    if (scheme.len > LONGEST_SCHEME)
        return wa_fail(WEBARC_ERR_INVALID, "the scheme is longer than %d bytes", LONGEST_SCHEME);
    wa_utf8_add_line(out, wa_scheme_spelling(wa_str_trim(scheme)), LONGEST_SCHEME);
    return wa_buf_status(out);
}

static webarc_status put(webarc_record *record, const webarc_term *term, wa_str value,
                         wa_str language, wa_str scheme)
{
    WA_BUF(text);
    WA_BUF(scheme_name);
    char tag[LONGEST_TAG + 1];
    if (term->vocabulary == WEBARC_VOCABULARY_WEBARC && language.len + scheme.len > 0)
        return wa_fail(WEBARC_ERR_INVALID, "this term takes no language and no scheme");
    WA_TRY(clean_value(&text, term, value));
    WA_TRY(clean_language(tag, language));
    WA_TRY(clean_scheme(&scheme_name, scheme));
    if (text.len == 0)
        return WEBARC_OK;
    return insert(record, &(webarc_statement){term, text.data, tag, scheme_name.data});
}

webarc_status wa_record_put(webarc_record *record, wa_term_id term, wa_str value, wa_str language,
                            wa_str scheme)
{
    return wa_context(put(record, &wa_terms[term], value, language, scheme), "%s",
                      wa_terms[term].name);
}

webarc_status wa_record_put_text(webarc_record *record, wa_term_id term, const char *value)
{
    return wa_record_put(record, term, wa_str_of(value), (wa_str){0}, (wa_str){0});
}

webarc_status wa_record_put_all(webarc_record *record, wa_statements statements)
{
    for (size_t i = 0; i < statements.count; i++)
        WA_TRY(insert(record, &statements.at[i]));
    return WEBARC_OK;
}

webarc_status webarc_record_add(webarc_record *record, const char *term, const char *value,
                                const char *language, const char *scheme)
{
    WA_NEED(record);
    WA_NEED_TEXT(term);
    WA_NEED_TEXT(value);
    WA_NEED_TEXT_OR_NULL(language);
    WA_NEED_TEXT_OR_NULL(scheme);
    const webarc_term *found;
    WA_TRY(webarc_term_find(&found, term));
    return wa_record_put(record, wa_term_id_of(found), wa_str_of(value), wa_str_of(language),
                         wa_str_of(scheme));
}

webarc_status webarc_record_remove(webarc_record *record, const char *term, const char *value)
{
    WA_NEED(record);
    WA_NEED_TEXT(term);
    WA_NEED_TEXT_OR_NULL(value);
    const webarc_term *found;
    WA_TRY(webarc_term_find(&found, term));
    if (drop(record, wa_term_id_of(found), value) == 0 && value)
        return wa_fail(WEBARC_ERR_NOT_FOUND, "the record has no %s \"%.200s\"", found->name, value);
    return WEBARC_OK;
}

webarc_status wa_record_copy(webarc_record **out, const webarc_record *record)
{
    WA_RECORD(copy);
    WA_TRY(webarc_record_new(&copy));
    WA_TRY(wa_record_put_all(copy, wa_record_all(record)));
    memcpy(copy->id, record->id, sizeof copy->id);
    copy->state = record->state;
    *out = WA_TAKE(copy);
    return WEBARC_OK;
}

/* It starts with a letter, which tells it from another catalogue's number of as many digits. */
static bool is_id(wa_str id)
{
    for (size_t i = 0; i < id.len; i++)
        if (wa_hex_value(id.data[i]) < 0 || id.data[i] != wa_lower(id.data[i]))
            return false;
    return id.len == WA_RECORD_ID_LENGTH && wa_is_alpha(id.data[0]);
}

webarc_status wa_record_identify(webarc_record *record, wa_str id)
{
    if (is_id(id))
        memcpy(record->id, id.data, WA_RECORD_ID_LENGTH);
    else if (!wa_record_first(record, WA_TERM_EXTERNAL_ID))
        return wa_record_put(record, WA_TERM_EXTERNAL_ID, id, (wa_str){0}, (wa_str){0});
    return WEBARC_OK;
}

void wa_record_base_on(webarc_record *record, wa_str revision)
{
    memset(record->based_on, 0, sizeof record->based_on);
    if (revision.len > 0 && revision.len < sizeof record->based_on)
        memcpy(record->based_on, revision.data, revision.len);
}

static bool same_text(const char *a, const char *b)
{
    return strcmp(a ? a : "", b ? b : "") == 0;
}

bool wa_statement_equal(const webarc_statement *a, const webarc_statement *b)
{
    return a->term == b->term && same_text(a->value, b->value) &&
           same_text(a->language, b->language) && same_text(a->scheme, b->scheme);
}

bool wa_statements_equal(wa_statements a, wa_statements b)
{
    for (size_t i = 0; a.count == b.count && i < a.count; i++)
        if (!wa_statement_equal(&a.at[i], &b.at[i]))
            return false;
    return a.count == b.count;
}
