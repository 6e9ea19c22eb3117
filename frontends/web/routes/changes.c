/* A snapshot beside another, with the words that changed, and the decision on a held one. */
#include <inttypes.h>
#include <stdio.h>

#include "web/harvesting/site.h"
#include "web/page/errand.h"

enum {
    URLS_ON_A_PAGE = 25,
    HUNKS_IN_A_LIST = 4,
    LONGEST_IN_A_LIST = 300,
    HUNKS_ON_A_PAGE = 200,
    LONGEST_ON_A_PAGE = 2000
};

static int64_t number_in(const json_t *data, const char *name)
{
    return json_integer_value(json_object_get(data, name));
}

/* It takes the captures' ids from the object that it adds to. */
static webarc_status add_words(json_t *pair, web_errand *errand, size_t most, size_t longest)
{
    SCOPED(diff) webarc_diff *diff = NULL;
    TRY(webarc_diff_captures(&diff, errand->store, web_json_get_text(pair, "old_capture"),
                             web_json_get_text(pair, "new_capture"), NULL, errand->task));
    return web_add_hunks(pair, diff, most, longest);
}

/* A page that is blocked, or on which a pattern runs away, is listed without its words. */
static webarc_status add_words_to_all(json_t *rows, web_errand *errand)
{
    json_t *row;
    size_t i;
    json_array_foreach (rows, i, row) {
        if (!json_is_integer(json_object_get(row, "gone_words")))
            continue;
        webarc_status status = add_words(row, errand, HUNKS_IN_A_LIST, LONGEST_IN_A_LIST);
        TRY(status == WEBARC_ERR_NOT_FOUND || status == WEBARC_ERR_INVALID ? WEBARC_OK : status);
    }
    return WEBARC_OK;
}

/* The state is the query of differences. */
static webarc_status compare_snapshots(web_errand *errand)
{
    SCOPED(cursor) webarc_cursor *cursor = NULL;
    SCOPED(text) char *token = NULL;
    json_t *data = errand->data, *list = json_object(), *rows;
    const void *further;
    TRY(web_json_set(data, "differences", list));
    TRY(webarc_diff_snapshots(&cursor, errand->store, web_json_get_text(data, "name"),
                              number_in(data, "from"), number_in(data, "to"), NULL, errand->state,
                              errand->task));
    TRY(web_rows(&rows, cursor, URLS_ON_A_PAGE));
    TRY(web_json_set(list, "rows", rows));
    TRY(add_words_to_all(rows, errand));
    TRY(webarc_cursor_token(&token, cursor));
    TRY(webarc_cursor_next(&further, cursor));
    return web_json_set(list, "next", json_string(token));
}

static void free_query(void *query)
{
    webarc_query_free(query);
}

static webarc_status put_differences(web_call *call, const webarc_snapshot *snapshot, int64_t from)
{
    static const web_errand_kind kind = {"changes.comparing", compare_snapshots, free_query};
    SCOPED(query) webarc_query *query = NULL;
    TRY(web_list_query(&query, call, &(web_listing){WEBARC_KIND_DIFFERENCE, NULL, "-gone_words"}));
    if (web_argument(call, "after"))
        TRY(webarc_query_after(query, web_argument(call, "after")));
    json_t *data = json_pack("{s:s, s:I, s:I}", "name", snapshot->site, "from", (json_int_t)from,
                             "to", (json_int_t)snapshot->number);
    return web_errand_await(call, &kind, data, TAKE(query));
}

static webarc_status put_start_page(web_call *call, const char *name,
                                    const webarc_snapshot *snapshot)
{
    char number[sizeof "-9223372036854775808"];
    snprintf(number, sizeof number, "%" PRId64, snapshot->number);
    const web_listing start = {WEBARC_KIND_CAPTURE,
                               WEB_WHERE({WEBARC_CAPTURE_URL, WEBARC_EQ, snapshot->seeds[0]},
                                         {WEBARC_CAPTURE_SITE, WEBARC_EQ, snapshot->site},
                                         {WEBARC_CAPTURE_SNAPSHOT, WEBARC_EQ, number}),
                               "-time"};
    return snapshot->seeds[0] ? web_put_first(call, name, &start) : WEBARC_OK;
}

static webarc_status put_sides(web_call *call, const webarc_snapshot *snapshot, int64_t from)
{
    SCOPED(row) webarc_snapshot *other = NULL;
    if (from == WEBARC_NONE)
        return WEBARC_OK;
    TRY(webarc_snapshot_find(&other, call->store, snapshot->site, from));
    TRY(web_put_row(call, "other", other));
    TRY(put_start_page(call, "old", other));
    return put_start_page(call, "new", snapshot);
}

/* One that could still become current stands beside what it would replace. */
static webarc_status show_changes(web_call *call)
{
    SCOPED(row) webarc_snapshot *snapshot = NULL;
    SCOPED(row) webarc_site *site = NULL;
    int64_t from;
    TRY(web_put_snapshot(&snapshot, &site, call));
    TRY(web_number(&from, call, "with", web_argument(call, "with")));
    bool is_candidate = snapshot->number > site->current && site->current != WEBARC_NONE;
    if (from == WEBARC_NONE && is_candidate)
        from = site->current;
    TRY(put_sides(call, snapshot, from == WEBARC_NONE ? snapshot->baseline : from));
    return snapshot->ended == WEBARC_NONE ? WEBARC_OK : put_differences(call, snapshot, from);
}

static webarc_status compare_captures(web_errand *errand)
{
    return add_words(json_object_get(errand->data, "pair"), errand, HUNKS_ON_A_PAGE,
                     LONGEST_ON_A_PAGE);
}

/* Puts the capture that the argument `name` has the id of. WEBARC_END if there is none. */
static webarc_status put_capture(web_call *call, const char *name)
{
    const web_listing capture = {
        WEBARC_KIND_CAPTURE, WEB_WHERE({WEBARC_CAPTURE_ID, WEBARC_EQ, web_argument(call, name)})};
    TRY(web_argument(call, name) ? web_put_first(call, name, &capture) : WEBARC_END);
    return json_is_null(json_object_get(call->data, name)) ? WEBARC_END : WEBARC_OK;
}

static webarc_status show_versions(web_call *call)
{
    static const web_errand_kind kind = {"changes.comparing", compare_captures};
    TRY(web_put_snapshot(NULL, NULL, call));
    TRY(put_capture(call, "old"));
    TRY(put_capture(call, "new"));
    json_t *data = json_pack("{s:{s:s, s:s}}", "pair", "old_capture", web_argument(call, "old"),
                             "new_capture", web_argument(call, "new"));
    return web_errand_await(call, &kind, data, NULL);
}

static webarc_status decide(web_errand *errand)
{
    SCOPED(row) webarc_snapshot *decided = NULL;
    bool approves = json_is_true(json_object_get(errand->data, "approves"));
    return (approves ? webarc_snapshot_approve : webarc_snapshot_reject)(
        &decided, errand->store, web_json_get_text(errand->data, "name"),
        number_in(errand->data, "number"), errand->task);
}

static webarc_status tell_of_decision(web_call *call)
{
    bool approves = json_is_true(json_object_get(call->data, "approves"));
    TRY(web_notice(call, approves ? "changes.approved" : "changes.rejected",
                   json_incref(call->data)));
    return web_redirect(call, "/staff/site/%s", web_json_get_text(call->data, "name"));
}

/* Approving follows the documents and indexes the texts, which for a large site takes minutes. */
static webarc_status start_deciding(web_call *call, bool approves)
{
    static const web_errand_kind kind = {"changes.deciding", decide, NULL, tell_of_decision};
    int64_t number;
    TRY(web_number(&number, call, NULL, web_part(call, "snapshot")));
    json_t *data = json_pack("{s:s, s:I, s:b}", "name", web_part(call, "site"), "number",
                             (json_int_t)number, "approves", approves);
    return web_errand_start(call, &kind, data, NULL);
}

static webarc_status approve_snapshot(web_call *call)
{
    return start_deciding(call, true);
}

static webarc_status reject_snapshot(web_call *call)
{
    return start_deciding(call, false);
}

#define SNAPSHOT "/staff/site/{site}/snapshot/{snapshot}"

static const web_route routes[] = {
    {"GET", SNAPSHOT "/changes", WEBARC_ROLE_CONTRIBUTOR, show_changes, "snapshots/changes"},
    {"GET", SNAPSHOT "/words", WEBARC_ROLE_CONTRIBUTOR, show_versions, "snapshots/words"},
    {"POST", SNAPSHOT "/approve", WEBARC_ROLE_EDITOR, approve_snapshot,
     .form = SNAPSHOT "/changes"},
    {"POST", SNAPSHOT "/reject", WEBARC_ROLE_EDITOR, reject_snapshot, .form = SNAPSHOT "/changes"},
    {0},
};

const web_area web_changes_area = {routes, WEB_PAGES};
