#include "commands/list.h"

#include "commands/commands.h"
#include "commands/conditions.h"
#include "commands/lookup.h"
#include "common/scoped.h"
#include "support/output.h"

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
    TRY(query_where(&request->query, request->listing->kind, call));
    for (const given_flag *flag = call->flags; flag->id != OPTION_END; flag++) {
        if (flag->id == OPTION_SORT)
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
