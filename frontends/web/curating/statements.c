#include "web/curating/statements.h"

static webarc_status add(json_t *statements, const char *term, const char *value,
                         const char *language, const char *scheme)
{
    if (!json_object_get(statements, term))
        TRY(web_json_set(statements, term, json_array()));
    return web_json_append(json_object_get(statements, term),
                           json_pack("{s:s, s:s*, s:s*}", "value", value, "language",
                                     language && *language ? language : NULL, "scheme",
                                     scheme && *scheme ? scheme : NULL));
}

webarc_status web_statements_of_record(json_t **out, const webarc_record *record)
{
    SCOPED(json) json_t *statements = json_object();
    const webarc_statement *each;
    for (size_t i = 0; (each = webarc_record_statement_at(record, i)); i++)
        TRY(add(statements, each->term->name, each->value, each->language, each->scheme));
    return (*out = TAKE(statements)) ? WEBARC_OK : WEBARC_ERR_MEMORY;
}

webarc_status web_statements_of_form(json_t **out, web_call *call)
{
    SCOPED(json) json_t *statements = json_object();
    const char *name;
    for (size_t i = 0; (name = web_field_at(call, "term", i)); i++) {
        const char *value = web_field_at(call, "value", i);
        const webarc_term *term;
        if (!value || !*value)
            continue;
        TRY(webarc_term_find(&term, name));
        TRY(add(statements, term->name, value, web_field_at(call, "language", i),
                web_field_at(call, "scheme", i)));
    }
    return (*out = TAKE(statements)) ? WEBARC_OK : WEBARC_ERR_MEMORY;
}

static webarc_status replace(webarc_record *record, const char *term, const json_t *values)
{
    const json_t *each;
    size_t i;
    webarc_status status = webarc_record_remove(record, term, NULL);
    TRY(status == WEBARC_ERR_NOT_FOUND ? WEBARC_OK : status);
    json_array_foreach (values, i, each)
        TRY(webarc_record_add(record, term, web_json_get_text(each, "value"),
                              web_json_get_text(each, "language"),
                              web_json_get_text(each, "scheme")));
    return WEBARC_OK;
}

/* What was typed, as a record keeps it: so that a stray space is no change. */
static webarc_status tidy(json_t **out, web_call *call, const json_t *typed)
{
    SCOPED(record) webarc_record *record = NULL;
    const webarc_term *term;
    TRY(webarc_record_new(&record));
    for (size_t i = 0; (term = webarc_term_at(i)); i++)
        TRY(web_blame(call, term->name,
                      replace(record, term->name, json_object_get(typed, term->name))));
    return web_statements_of_record(out, record);
}

webarc_status web_statements_apply(webarc_record *record, web_call *call, const json_t *typed,
                                   const json_t *before)
{
    SCOPED(json) json_t *after = NULL;
    const webarc_term *term;
    TRY(tidy(&after, call, typed));
    for (size_t i = 0; (term = webarc_term_at(i)); i++) {
        const json_t *old = json_object_get(before, term->name),
                     *new = json_object_get(after, term->name);
        if ((old || new) && !json_equal(old, new))
            TRY(replace(record, term->name, new));
    }
    return WEBARC_OK;
}

static json_t *describe(const webarc_term *term)
{
    SCOPED(json) json_t *words = json_array();
    for (const char *const *word = term->words; word && *word; word++)
        if (web_json_append(words, json_string(*word)) != WEBARC_OK)
            return NULL;
    return json_pack("{s:s, s:s, s:b, s:O, s:b}", "name", term->name, "help", term->help, "repeats",
                     term->repeats, "words", words, "is_own",
                     term->vocabulary == WEBARC_VOCABULARY_WEBARC);
}

json_t *web_terms(void)
{
    SCOPED(json) json_t *terms = json_array();
    const webarc_term *term;
    for (size_t i = 0; (term = webarc_term_at(i)); i++)
        if (web_json_append(terms, describe(term)) != WEBARC_OK)
            return NULL;
    return TAKE(terms);
}
