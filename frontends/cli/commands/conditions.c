#include "commands/conditions.h"

#include "commands/lookup.h"
#include "common/scoped.h"

typedef struct comparison {
    const char *sign;
    webarc_operator op;
} comparison;

/* A sign comes before any that it starts with. */
static const comparison comparisons[] = {{"!=", WEBARC_NE},       {"<=", WEBARC_LE},
                                         {">=", WEBARC_GE},       {"^=", WEBARC_STARTS},
                                         {"~=", WEBARC_CONTAINS}, {"==", WEBARC_EQ},
                                         {"=", WEBARC_EQ},        {"<", WEBARC_LT},
                                         {">", WEBARC_GT},        {NULL}};

static exit_code add_condition(webarc_query *query, webarc_kind kind, const char *condition)
{
    size_t name_length = strcspn(condition, "!<>^~=");
    const comparison *found = comparisons;
    while (found->sign && !text_starts(condition + name_length, found->sign))
        found++;
    if (!found->sign)
        return FAIL(EXIT_USAGE,
                    "--where needs FIELD=VALUE, or one of != < <= > >= ^= ~= (in quotes, for the "
                    "shell), not \"%s\"",
                    condition);

    SCOPED(memory) char *name = text_format("%.*s", (int)name_length, condition);
    const char *value = condition + name_length + strlen(found->sign);
    const webarc_field_info *info;
    CHECK(webarc_field_find(&info, kind, name));
    return conclude(webarc_query_where_text(query, info->field, found->op,
                                            text_equals(value, "null") ? NULL : value));
}

exit_code add_conditions(webarc_query *query, webarc_kind kind, const invocation *call,
                         option_id id)
{
    for (const given_flag *flag = call->flags; flag->id != OPTION_END; flag++)
        if (flag->id == id)
            TRY(add_condition(query, kind, flag->value));
    return EXIT_DONE;
}

exit_code query_where(webarc_query **out, webarc_kind kind, const invocation *call)
{
    CHECK(webarc_query_new(out, kind));
    return add_conditions(*out, kind, call, OPTION_WHERE);
}

exit_code keep_flagged_site(webarc_query *query, webarc_field field, webarc_store *store,
                            const invocation *call)
{
    SCOPED(row) webarc_site *site = NULL;
    TRY(find_flagged_site(&site, store, call));
    return site ? conclude(webarc_query_where_text(query, field, WEBARC_EQ, site->name))
                : EXIT_DONE;
}

exit_code keep_collection(webarc_query *sites, webarc_store *store, const char *name)
{
    SCOPED(row) webarc_collection *collection = NULL;
    if (!name)
        return EXIT_DONE;
    CHECK(webarc_collection_find(&collection, store, name));
    return conclude(webarc_query_where_text(sites, WEBARC_SITE_COLLECTIONS, WEBARC_EQ, name));
}
