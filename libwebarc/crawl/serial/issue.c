#include "crawl/serial/issue.h"

enum {
    MOST_DIGITS = 8,
    MOST_IN_ONE_ISSUE = 4,
    FIRST_YEAR = 1900,
    LAST_YEAR = 2199,
    FIRST_SHORT_YEAR = 1980
};

wa_str wa_issue_address(wa_str url)
{
    url = wa_str_from(url, wa_str_find(url, ':') + strlen("://"));
    return wa_str_from(url, wa_str_starts(url, WA_STR("www.")) ? strlen("www.") : 0);
}

static bool take_number(int *out, wa_str *rest, size_t most_digits)
{
    size_t count = 0;
    for (*out = 0; count < WA_MIN(rest->len, most_digits) && wa_is_digit(rest->data[count]);)
        *out = *out * 10 + rest->data[count++] - '0';
    *rest = wa_str_from(*rest, count);
    return count > 0;
}

static bool take_joint(wa_str *rest)
{
    return wa_str_take(rest, WA_STR("-")) || wa_str_take(rest, WA_STR("_")) ||
           wa_str_take(rest, WA_STR("+")) || wa_str_take(rest, WA_STR(","));
}

/* All of `text` must be a letter, or a word that journals use, with any number after it. */
static bool marks_special(wa_str text, bool follows_number)
{
    static const char *const stems[] = {"spec", "spez", "spets", "supp", "sonder", "extra", "bis"};
    size_t letters = 0;
    while (letters < text.len && (wa_is_alpha(text.data[letters]) || text.data[letters] == '-'))
        letters++;
    int number;
    wa_str rest = wa_str_from(text, letters), word = wa_str_first(text, letters);
    bool has_number = take_number(&number, &rest, 2);
    if (letters == 0 || rest.len > 0)
        return false;
    for (size_t i = 0; i < WA_COUNT(stems); i++)
        if (wa_str_starts_nocase(word, wa_str_of(stems[i])))
            return true;
    return wa_str_is_nocase(word, "s") || wa_str_is_nocase(word, "si") ||
           wa_str_is_nocase(word, "sp") ||
           (follows_number && !has_number && letters == 1 && wa_is_alpha(word.data[0]));
}

static bool read_spelling(wa_issue *issue, wa_str text)
{
    memset(issue->spelling, 0, sizeof issue->spelling);
    memcpy(issue->spelling, text.data, text.len);
    bool has_number = take_number(&issue->first, &text, MOST_DIGITS);
    issue->last = issue->first;
    issue->is_special = false;
    if (text.len == 0)
        return has_number;
    bool is_joined = has_number && take_joint(&text);
    if (is_joined && text.len > 0 && wa_is_digit(text.data[0]))
        return take_number(&issue->last, &text, MOST_DIGITS) && text.len == 0 &&
               issue->last > issue->first && issue->last < issue->first + MOST_IN_ONE_ISSUE;
    issue->is_special = true;
    return marks_special(text, has_number);
}

/* Takes the shortest spelling that `next`, the text after the slot, follows. */
static bool take_spelling(wa_issue *issue, wa_str *rest, wa_str next, bool ends_pattern)
{
    for (size_t length = 1; length <= rest->len && length < WA_SPELLING_SIZE; length++) {
        wa_str after = wa_str_from(*rest, length);
        bool fits = ends_pattern ? wa_str_equal(after, next) : wa_str_starts(after, next);
        if (fits && read_spelling(issue, wa_str_first(*rest, length))) {
            *rest = after;
            return true;
        }
    }
    return false;
}

static bool take_year(int *out, wa_str *rest, int width)
{
    size_t digits = width == 2 ? 2 : 4, before = rest->len;
    if (!take_number(out, rest, digits) || before - rest->len != digits)
        return false;
    if (width == 2)
        *out = FIRST_SHORT_YEAR + (*out + 100 - FIRST_SHORT_YEAR % 100) % 100;
    return *out >= FIRST_YEAR && *out <= LAST_YEAR;
}

static bool take_slot(wa_issue *issue, wa_str *rest, const wa_slot *slot, wa_str pattern_after)
{
    wa_str next = wa_template_stem(pattern_after);
    bool touches_next = next.len == 0 && pattern_after.len > 0 && slot->width > 0;
    if (slot->kind == WA_SLOT_YEAR)
        return take_year(&issue->year, rest, slot->width);
    if (slot->kind == WA_SLOT_VOLUME)
        return take_number(&issue->volume, rest, touches_next ? (size_t)slot->width : MOST_DIGITS);
    if (!touches_next)
        return take_spelling(issue, rest, next, next.len == pattern_after.len);
    wa_str digits = wa_str_first(*rest, (size_t)slot->width);
    *rest = wa_str_from(*rest, digits.len);
    return digits.len > 0 && read_spelling(issue, digits);
}

/* A slot that comes twice must say the same both times. */
static bool agrees(const wa_issue *was, const wa_issue *is)
{
    return (!was->year || was->year == is->year) && (!was->volume || was->volume == is->volume) &&
           (!was->spelling[0] || (was->first == is->first && was->last == is->last));
}

bool wa_issue_match(wa_issue *out, wa_str pattern, wa_str url)
{
    *out = (wa_issue){0};
    pattern = wa_issue_address(pattern);
    url = wa_issue_address(url);
    for (wa_slot slot; wa_template_next(&slot, &pattern);) {
        wa_issue was = *out;
        if (!wa_str_take(&url, slot.before) || !take_slot(out, &url, &slot, pattern) ||
            !agrees(&was, out))
            return false;
    }
    return wa_str_equal(url, pattern);
}

void wa_issue_add_url(wa_buf *out, wa_str pattern, const wa_issue *issue)
{
    for (wa_slot slot; wa_template_next(&slot, &pattern);) {
        wa_buf_add(out, slot.before);
        if (slot.kind == WA_SLOT_YEAR)
            wa_buf_printf(out, "%02d", slot.width == 2 ? issue->year % 100 : issue->year);
        else if (slot.kind == WA_SLOT_VOLUME)
            wa_buf_printf(out, "%0*d", slot.width, issue->volume);
        else if (issue->spelling[0])
            wa_buf_add_text(out, issue->spelling);
        else
            wa_buf_printf(out, "%0*d", slot.width, issue->first);
    }
    wa_buf_add(out, pattern);
}

void wa_issue_add_label(wa_buf *out, const wa_issue *issue)
{
    bool has_number = issue->first > 0 || issue->spelling[0];
    if (wa_issue_period(issue))
        wa_buf_printf(out, "%d%s", wa_issue_period(issue), has_number ? "/" : "");
    if (issue->is_special)
        wa_buf_add_text(out, issue->spelling);
    else if (issue->last > issue->first)
        wa_buf_printf(out, "%d-%d", issue->first, issue->last);
    else if (has_number)
        wa_buf_printf(out, "%d", issue->first);
}

void wa_issues_free(wa_issues *issues)
{
    free(issues->items);
    *issues = (wa_issues){0};
}

static bool overlap(const wa_issue *a, const wa_issue *b)
{
    if (a->year != b->year || a->volume != b->volume || a->is_special != b->is_special)
        return false;
    return a->is_special ? strcmp(a->spelling, b->spelling) == 0
                         : a->first <= b->last && b->first <= a->last;
}

bool wa_issues_cover(const wa_issues *issues, const wa_issue *issue)
{
    for (size_t i = 0; i < issues->count; i++)
        if (overlap(&issues->items[i], issue))
            return true;
    return false;
}

static bool comes_after(const wa_issue *a, const wa_issue *b)
{
    if (a->year != b->year)
        return a->year > b->year;
    return a->volume != b->volume ? a->volume > b->volume : a->first > b->first;
}

webarc_status wa_issues_add(wa_issues *issues, const wa_issue *issue)
{
    if (wa_issues_cover(issues, issue))
        return WEBARC_OK;
    if (issues->count == issues->capacity) {
        size_t capacity = issues->capacity * 2 + 1;
        wa_issue *items = realloc(issues->items, capacity * sizeof *items);
        if (!items)
            return wa_no_memory();
        issues->items = items;
        issues->capacity = capacity;
    }
    size_t at = issues->count++;
    for (; at > 0 && comes_after(&issues->items[at - 1], issue); at--)
        issues->items[at] = issues->items[at - 1];
    issues->items[at] = *issue;
    return WEBARC_OK;
}
