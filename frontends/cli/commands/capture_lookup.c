#include "commands/capture_lookup.h"

#include <inttypes.h>

#include "commands/lookup.h"
#include "common/scoped.h"
#include "print/advice.h"
#include "support/output.h"

/* The copy tells how the URL that was typed is spelt in the store. */
static exit_code with_that_of_snapshot(const invocation *call, capture_action *act,
                                       webarc_store *store, const webarc_capture *copy,
                                       const char *site, int64_t snapshot)
{
    SCOPED(query) webarc_query *query = NULL;
    SCOPED(cursor) webarc_cursor *cursor = NULL;
    const webarc_capture *capture;
    CHECK(webarc_query_new(&query, WEBARC_KIND_CAPTURE));
    CHECK(webarc_query_where_text(query, WEBARC_CAPTURE_URL, WEBARC_EQ, copy->url));
    if (text_equals(call->operands[0], copy->id))
        CHECK(webarc_query_where_text(query, WEBARC_CAPTURE_ID, WEBARC_EQ, copy->id));
    if (site)
        CHECK(webarc_query_where_text(query, WEBARC_CAPTURE_SITE, WEBARC_EQ, site));
    CHECK(webarc_query_where_int(query, WEBARC_CAPTURE_SNAPSHOT, WEBARC_EQ, snapshot));
    CHECK(webarc_query_sort(query, WEBARC_CAPTURE_TIME, WEBARC_DESCENDING));
    CHECK(webarc_query_run(&cursor, store, query));
    CHECK(webarc_capture_next(&capture, cursor));
    if (!capture)
        return FAIL(EXIT_FAILED, "snapshot %" PRId64 " has no capture of %s", snapshot, copy->url);
    return act(call, store, capture);
}

static exit_code find_copy(webarc_capture **out, const invocation *call, webarc_store *store,
                           const char *site, webarc_time at)
{
    webarc_status status = webarc_capture_find(out, store, call->operands[0], site, at);
    exit_code code = conclude(status);
    if (status == WEBARC_ERR_NOT_FOUND && !text_starts(call->operands[0], "urn:")) {
        SCOPED(memory) char *program = advice_program(call);
        SCOPED(memory) char *url = text_for_shell(call->operands[0]);
        note("For the reason, try: %s why %s", program, url);
    }
    return code;
}

exit_code with_capture(const invocation *call, capture_action *act)
{
    webarc_time at;
    int64_t snapshot;
    TRY(refuse_together(call, OPTION_AT, OPTION_SNAPSHOT));
    TRY(flag_number(&snapshot, call, OPTION_SNAPSHOT, 1));
    TRY(flag_time(&at, call, OPTION_AT));

    SCOPED(store) webarc_store *store = NULL;
    SCOPED(row) webarc_site *site = NULL;
    TRY(open_store(&store, call));
    TRY(find_flagged_site(&site, store, call));
    SCOPED(row) webarc_capture *copy = NULL;
    TRY(find_copy(&copy, call, store, name_of(site), at));
    if (snapshot == WEBARC_NONE)
        return act(call, store, copy);
    return with_that_of_snapshot(call, act, store, copy, name_of(site), snapshot);
}
