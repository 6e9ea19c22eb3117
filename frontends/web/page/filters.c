/* From an address's arguments to a query. */
#include "web/page/listing.h"

static bool steers_listing(const char *name)
{
    return text_equals(name, "sort") || text_equals(name, "after") || text_equals(name, "limit") ||
           text_equals(name, "csv");
}

static bool read_operator(webarc_operator *out, const char *suffix)
{
    static const char *const suffixes[] = {[WEBARC_EQ] = "",
                                           [WEBARC_NE] = ".ne",
                                           [WEBARC_LT] = ".lt",
                                           [WEBARC_LE] = ".le",
                                           [WEBARC_GT] = ".gt",
                                           [WEBARC_GE] = ".ge",
                                           [WEBARC_STARTS] = ".starts",
                                           [WEBARC_CONTAINS] = ".contains"};
    for (size_t i = 0; i < COUNT(suffixes); i++)
        if (text_equals(suffix, suffixes[i])) {
            *out = (webarc_operator)i;
            return true;
        }
    return false;
}

static webarc_status add_filter(webarc_query *query, web_call *call, webarc_kind kind,
                                const char *name, const char *value)
{
    SCOPED(memory) char *field = strndup(name, strcspn(name, "."));
    const webarc_field_info *info;
    webarc_operator op;
    if (!field)
        return WEBARC_ERR_MEMORY;
    webarc_status status = webarc_field_find(&info, kind, field);
    if (status != WEBARC_OK)
        return call->area->manner == WEB_PAGES ? WEBARC_OK : status;
    if (!read_operator(&op, name + strlen(field)))
        return web_refuse(call, name, "mistake.operator");
    bool is_null = op <= WEBARC_NE && text_equals(value, "null");
    return webarc_query_where_text(query, info->field, op, is_null ? NULL : value);
}

static webarc_status add_filters(webarc_query *query, web_call *call, webarc_kind kind)
{
    const char *name;
    json_t *values, *value;
    size_t i;
    json_object_foreach (call->query, name, values)
        json_array_foreach (values, i, value)
            if (json_string_length(value) > 0 && !steers_listing(name))
                TRY(web_blame(call, name,
                              add_filter(query, call, kind, name, json_string_value(value))));
    return WEBARC_OK;
}

static webarc_status sort_by(webarc_query *query, webarc_kind kind, const char *order)
{
    const webarc_field_info *info;
    if (!order)
        return WEBARC_OK;
    bool descends = order[0] == '-';
    TRY(webarc_field_find(&info, kind, order + descends));
    return webarc_query_sort(query, info->field, descends ? WEBARC_DESCENDING : WEBARC_ASCENDING);
}

/* A NULL `call` has no filters. */
webarc_status web_list_query(webarc_query **out, web_call *call, const web_listing *listing)
{
    SCOPED(query) webarc_query *query = NULL;
    const char *order = call ? web_argument(call, "sort") : NULL;
    TRY(webarc_query_new(&query, listing->kind));
    for (const web_condition *fixed = listing->where; fixed && fixed->field; fixed++)
        TRY(webarc_query_where_text(query, fixed->field, fixed->op, fixed->value));
    if (call)
        TRY(add_filters(query, call, listing->kind));
    TRY(sort_by(query, listing->kind, order ? order : listing->sort));
    *out = TAKE(query);
    return WEBARC_OK;
}
