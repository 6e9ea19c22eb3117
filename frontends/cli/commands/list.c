#include "commands/list.h"

#include <string.h>

#include "commands/commands.h"
#include "commands/lookup.h"
#include "common/scoped.h"
#include "support/output.h"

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

exit_code add_condition(webarc_query *query, webarc_kind kind, const char *condition)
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

exit_code keep_collection(webarc_query *sites, webarc_store *store, const char *name)
{
    SCOPED(row) webarc_collection *collection = NULL;
    if (!name)
        return EXIT_DONE;
    CHECK(webarc_collection_find(&collection, store, name));
    return conclude(webarc_query_where_text(sites, WEBARC_SITE_COLLECTIONS, WEBARC_EQ, name));
}

static exit_code add_order(const list_request *request, const char *order)
{
    bool descending = order[0] == '-';
    const webarc_field_info *info;
    CHECK(webarc_field_find(&info, request->listing->kind, order + descending));
    return conclude(webarc_query_sort(request->query, info->field,
                                      descending ? WEBARC_DESCENDING : WEBARC_ASCENDING));
}

exit_code list_request_read(list_request *request, const invocation *call)
{
    request->listing = call->command->listing;
    TRY(layout_read(&request->form, call));
    CHECK(webarc_query_new(&request->query, request->listing->kind));
    for (const given_flag *flag = call->flags; flag->id != OPTION_END; flag++) {
        if (flag->id == OPTION_WHERE)
            TRY(add_condition(request->query, request->listing->kind, flag->value));
        else if (flag->id == OPTION_SORT)
            TRY(add_order(request, flag->value));
        else if (flag->id == OPTION_AFTER)
            CHECK(webarc_query_after(request->query, flag->value));
    }
    int64_t limit;
    TRY(flag_number(&limit, call, OPTION_LIMIT, 0));
    return conclude(webarc_query_limit(request->query, limit));
}

/* Not after a failed write: whoever went on from the token would miss rows. */
static exit_code note_token(const webarc_cursor *cursor)
{
    SCOPED(text) char *token = NULL;
    CHECK(webarc_cursor_token(&token, cursor));
    if (!output_flush())
        note("Continue with --after=%s", token);
    return EXIT_DONE;
}

exit_code list_request_run(const list_request *request, webarc_store *store, const char *site,
                           int64_t snapshot)
{
    const listing *listed = request->listing;
    SCOPED(cursor) webarc_cursor *cursor = NULL;
    if (site)
        CHECK(webarc_query_where_text(request->query, listed->site_field, WEBARC_EQ, site));
    if (snapshot != WEBARC_NONE)
        CHECK(webarc_query_where_int(request->query, listed->snapshot_field, WEBARC_EQ, snapshot));
    CHECK(webarc_query_run(&cursor, store, request->query));
    TRY(print_rows(cursor, &request->form));
    return listed->prints_token ? note_token(cursor) : EXIT_DONE;
}

void release_list_request(list_request *request)
{
    webarc_query_free(request->query);
    release_layout(&request->form);
}

exit_code run_list(const invocation *call)
{
    SCOPED(list_request) list_request request = {0};
    SCOPED(store) webarc_store *store = NULL;
    SCOPED(row) webarc_site *site = NULL;
    int64_t snapshot;
    TRY(flag_number(&snapshot, call, OPTION_SNAPSHOT, 1));
    TRY(list_request_read(&request, call));
    TRY(open_store(&store, call));
    TRY(find_flagged_site(&site, store, call));
    TRY(keep_collection(request.query, store, flag_value(call, OPTION_COLLECTION)));
    return list_request_run(&request, store, name_of(site), snapshot);
}
