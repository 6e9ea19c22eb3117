#include "commands/capture_lookup.h"

#include <inttypes.h>

#include "commands/lookup.h"
#include "common/scoped.h"
#include "print/advice.h"
#include "support/output.h"

/* Acts on the latest capture whose `field` is `value`, within a site and a snapshot if given. */
static exit_code with_exact(const invocation *call, capture_action *act, webarc_store *store,
                            webarc_field field, const char *value, const char *site,
                            int64_t snapshot)
{
    SCOPED(query) webarc_query *query = NULL;
    SCOPED(cursor) webarc_cursor *cursor = NULL;
    const webarc_capture *capture;
    CHECK(webarc_query_new(&query, WEBARC_KIND_CAPTURE));
    CHECK(webarc_query_where_text(query, field, WEBARC_EQ, value));
    if (site)
        CHECK(webarc_query_where_text(query, WEBARC_CAPTURE_SITE, WEBARC_EQ, site));
    if (snapshot != WEBARC_NONE)
        CHECK(webarc_query_where_int(query, WEBARC_CAPTURE_SNAPSHOT, WEBARC_EQ, snapshot));
    CHECK(webarc_query_sort(query, WEBARC_CAPTURE_TIME, WEBARC_DESCENDING));
    CHECK(webarc_query_run(&cursor, store, query));
    CHECK(webarc_capture_next(&capture, cursor));
    if (capture)
        return act(call, store, capture);
    if (snapshot != WEBARC_NONE)
        return FAIL(EXIT_FAILED, "snapshot %" PRId64 " has no capture of %s", snapshot, value);
    return FAIL(EXIT_FAILED, "there is no capture %s", value);
}

static exit_code find_copy(webarc_capture **out, const invocation *call, webarc_store *store,
                           const char *site, webarc_time at)
{
    webarc_status status = webarc_capture_find(out, store, call->operands[0], site, at);
    exit_code code = conclude(status);
    if (status == WEBARC_ERR_NOT_FOUND) {
        SCOPED(memory) char *program = advice_program(call);
        SCOPED(memory) char *url = text_for_shell(call->operands[0]);
        note("For the reason, try: %s why %s", program, url);
    }
    return code;
}

exit_code with_capture(const invocation *call, capture_action *act)
{
    webarc_time at = WEBARC_NONE;
    int64_t snapshot;
    TRY(refuse_together(call, OPTION_AT, OPTION_SNAPSHOT));
    TRY(flag_number(&snapshot, call, OPTION_SNAPSHOT, 1));
    if (has_flag(call, OPTION_AT))
        CHECK(webarc_time_parse(NULL, &at, flag_value(call, OPTION_AT)));

    SCOPED(store) webarc_store *store = NULL;
    SCOPED(row) webarc_site *site = NULL;
    TRY(open_store(&store, call));
    TRY(find_flagged_site(&site, store, call));
    if (text_starts(call->operands[0], "urn:"))
        return with_exact(call, act, store, WEBARC_CAPTURE_ID, call->operands[0], name_of(site),
                          snapshot);

    SCOPED(row) webarc_capture *copy = NULL;
    TRY(find_copy(&copy, call, store, name_of(site), at));
    if (snapshot == WEBARC_NONE)
        return act(call, store, copy);
    /* The copy tells how the URL that was typed is spelt in the store. */
    return with_exact(call, act, store, WEBARC_CAPTURE_URL, copy->url, name_of(site), snapshot);
}
