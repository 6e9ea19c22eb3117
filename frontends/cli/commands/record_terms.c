#include "commands/record_terms.h"

#include <string.h>
#include <strings.h>

#include "common/scoped.h"

typedef struct shorthand {
    const char *name, *scheme;
} shorthand;

/* Each adds an identifier, and leaves the others. */
static const shorthand shorthands[] = {
    {"url"}, {"issn", "ISSN"}, {"isbn", "ISBN"}, {"doi", "DOI"}, {NULL}};

typedef struct editor {
    webarc_record *record;
    bool *is_cleared; /* for each term */
} editor;

typedef struct assignment {
    const char *name, *scheme, *language, *value;
    char sign; /* '=', '+' or '-' */
} assignment;

static size_t index_of(const webarc_term *term)
{
    size_t index = 0;
    while (webarc_term_at(index) != term)
        index++;
    return index;
}

static assignment spelled_out(assignment a)
{
    for (const shorthand *each = shorthands; each->name; each++)
        if (strcasecmp(a.name, each->name) == 0)
            return (assignment){"identifier", each->scheme, a.language, a.value,
                                a.sign == '-' ? '-' : '+'};
    return a;
}

static exit_code assign(editor *e, assignment a)
{
    const webarc_term *term;
    CHECK(webarc_term_find(&term, a.name));
    if (a.sign == '-')
        return conclude(webarc_record_remove(e->record, a.name, a.value));
    if (a.sign == '=' && !e->is_cleared[index_of(term)])
        CHECK(webarc_record_remove(e->record, a.name, NULL));
    e->is_cleared[index_of(term)] = true;
    return conclude(webarc_record_add(e->record, a.name, a.value, a.language, a.scheme));
}

/* Ends `text` at `mark`, and gives what followed; or NULL. */
static char *cut_off(char *text, char mark)
{
    char *found = text ? strchr(text, mark) : NULL;
    if (found)
        *found++ = '\0';
    return found;
}

static exit_code assign_word(editor *e, const char *word)
{
    SCOPED(memory) char *name = text_format("%s", word);
    assignment a = {name, .value = cut_off(name, '='), .sign = '='};
    if (!a.value || !name[0])
        return FAIL(EXIT_USAGE, "\"%s\" is not TERM=VALUE, such as title=Herald", word);
    char *last = name + strlen(name) - 1;
    if (*last == '+' || *last == '-') {
        a.sign = *last;
        *last = '\0';
    }
    char *language = cut_off(name, '@'), *scheme = cut_off(name, '/');
    a.scheme = scheme ? scheme : cut_off(language, '/');
    a.language = language;
    return assign(e, spelled_out(a));
}

static bool is_term(option_id id)
{
    return id >= OPTION_TERM_TITLE && id <= OPTION_TERM_EXTERNAL_ID;
}

exit_code apply_terms(webarc_record *record, const invocation *call, const char *const *words)
{
    SCOPED(memory) bool *is_cleared = allocate(index_of(NULL), sizeof *is_cleared);
    editor e = {record, is_cleared};
    for (const given_flag *flag = call->flags; flag->id != OPTION_END; flag++)
        if (is_term(flag->id))
            TRY(assign(&e, spelled_out((assignment){option_table[flag->id].name,
                                                    .value = flag->value, .sign = '='})));
    for (; *words; words++)
        TRY(assign_word(&e, *words));
    return EXIT_DONE;
}

bool has_terms(const invocation *call, const char *const *words)
{
    for (const given_flag *flag = call->flags; flag->id != OPTION_END; flag++)
        if (is_term(flag->id))
            return true;
    return *words != NULL;
}
