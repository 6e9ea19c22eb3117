#include "web/api/operation.h"

static const api_argument after = {"after", "The `next` or `last` of an earlier page."};
static const api_argument limit = {"limit", "The most rows, from 1 to 1,000. 50 by default.",
                                   API_NUMBER};
static const api_argument csv = {"csv", "1 downloads all the rows as CSV."};

const api_argument *api_argument_at(const api_operation *operation, size_t index)
{
    const api_argument *implied[3];
    size_t count = 0;
    for (const api_argument *own = operation->arguments; own && own->name; own++)
        if (index-- == 0)
            return own;
    if (operation->shape == API_PAGE) {
        implied[count++] = &after;
        implied[count++] = &limit;
    }
    if (api_offers_csv(operation))
        implied[count++] = &csv;
    return index < count ? implied[index] : NULL;
}

webarc_status api_refuse(web_call *call, const char *key, const char *name)
{
    return web_blame(call, name,
                     web_fail(call, WEBARC_ERR_INVALID, key, json_pack("{s:s?}", "name", name)));
}

webarc_status api_number(int64_t *out, web_call *call, const char *name)
{
    return web_number(out, call, name, web_field(call, name));
}

webarc_status api_choose(int *out, web_call *call, const char *name, const char *word,
                         const char *const *words)
{
    WEB_TEXT(all);
    *out = WEBARC_NONE;
    for (int i = 0; words[i]; i++) {
        if (text_equals(word, words[i]))
            *out = i;
        web_text_printf(&all, "%s%s", i > 0 ? ", " : "", words[i]);
    }
    if (!word || *out != WEBARC_NONE)
        return WEBARC_OK;
    json_t *values = json_pack("{s:s, s:o}", "name", name, "words", web_text_json(&all));
    return web_blame(call, name, web_fail(call, WEBARC_ERR_INVALID, "api.word", values));
}

webarc_status api_filters(webarc_query **out, web_call *call)
{
    return web_list_query(out, call, &(web_listing){api_operation_of(call->route)->filters});
}

static webarc_status take_from_address(web_call *call, const char *name)
{
    json_t *values = json_object_get(call->query, name);
    if (json_array_size(values) > 1)
        return api_refuse(call, "api.twice", name);
    if (values)
        TRY(web_json_set(call->form, name, json_incref(values)));
    json_object_del(call->query, name);
    return WEBARC_OK;
}

static webarc_status take_from_body(web_call *call, const char *name)
{
    json_t *value = json_object_get(call->json, name);
    if (json_is_string(value))
        TRY(web_json_set(call->form, name, json_pack("[O]", value)));
    else if (value && !json_is_null(value))
        return api_refuse(call, "api.text", name);
    json_object_del(call->json, name);
    return WEBARC_OK;
}

/* A text in the body may be empty. */
static bool is_given(const web_call *call, const api_argument *argument)
{
    if (argument->flags & API_UPLOAD)
        return web_upload_in(call, argument->name);
    return argument->flags & API_IN_BODY ? web_field_at(call, argument->name, 0)
                                         : web_field(call, argument->name);
}

static webarc_status take_arguments(web_call *call, const api_operation *operation)
{
    const api_argument *each;
    for (size_t i = 0; (each = api_argument_at(operation, i)); i++) {
        TRY((each->flags & API_IN_BODY ? take_from_body : take_from_address)(call, each->name));
        if ((each->flags & API_NEEDED) && !is_given(call, each))
            return api_refuse(call, "api.missing", each->name);
    }
    return WEBARC_OK;
}

/* Whether it names a field is for the filters to say. */
static bool may_filter(const api_operation *operation, const char *name)
{
    if (text_equals(name, "sort"))
        return operation->filters && operation->filters == operation->kind;
    return operation->filters && !text_equals(name, after.name) && !text_equals(name, limit.name) &&
           !text_equals(name, csv.name);
}

static bool takes_field(const api_operation *operation, const char *name)
{
    const api_argument *each;
    for (size_t i = 0; (each = api_argument_at(operation, i)); i++)
        if (text_equals(each->name, name))
            break;
    return each;
}

/* A name that is misspelt must not pass for one that was left out. */
static webarc_status refuse_the_rest(web_call *call, const api_operation *operation)
{
    const char *name;
    json_t *value;
    json_object_foreach (call->query, name, value)
        if (!may_filter(operation, name))
            return api_refuse(call, "api.argument", name);
    json_object_foreach (call->form, name, value)
        if (!takes_field(operation, name))
            return api_refuse(call, "api.argument", name);
    name = operation->takes ? NULL : json_object_iter_key(json_object_iter(call->json));
    return name ? api_refuse(call, "api.argument", name) : WEBARC_OK;
}

webarc_status api_answer(web_call *call)
{
    const api_operation *operation = api_operation_of(call->route);
    if ((call->json || operation->takes) && !json_is_object(call->json))
        return api_refuse(call, "api.object", NULL);
    TRY(take_arguments(call, operation));
    TRY(refuse_the_rest(call, operation));
    if (web_field(call, csv.name) && !text_equals(web_field(call, csv.name), "1"))
        return api_refuse(call, "api.csv", csv.name);
    return operation->answer(call);
}
