/* A program that was written for release 1.0, and calls each of its functions. NEVER EDIT IT: if it
 * fails, the library has broken its promise.
 *
 *     frozen STORE URL DATABASE
 *
 * STORE is a copy of the fixture of format 1, URL serves the folder site/, and DATABASE is an empty
 * one in PostgreSQL. It leaves files in the working folder, and asks no other server.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <webarc/webarc.h>

#if WEBARC_VERSION_NUMBER < 10000
#error "this needs libwebarc 1.0"
#endif

#define TOWN "http://town.example/"
#define PASSWORD "made-up password"
#define REPORT                                                                          \
    "The harbour authority kept every lighthouse on the coast lit through the winter. " \
    "It dredged the northern channel, mended the pier and bought a second ferry."

#define CHECK(condition) check((condition), #condition, __LINE__)
#define OK(call) CHECK((call) == WEBARC_OK)
#define LIST(...) ((const char *const[]){__VA_ARGS__, NULL})

/* In these four, `call` gives its result through `&row`, `&text`, `&count` or `&body`. */
#define EXPECT_ROW(type, call, condition) \
    do {                                  \
        type *row;                        \
        OK(call);                         \
        CHECK(condition);                 \
        webarc_row_free(row);             \
    } while (0)

#define EXPECT_TEXT(call, part) \
    do {                        \
        char *text;             \
        OK(call);               \
        CHECK(has(text, part)); \
        webarc_text_free(text); \
    } while (0)

#define EXPECT_COUNT(call, expected) \
    do {                             \
        int64_t count;               \
        OK(call);                    \
        CHECK(count == (expected));  \
    } while (0)

#define EXPECT_BODY(call, part)           \
    do {                                  \
        webarc_body *body;                \
        OK(call);                         \
        CHECK(has(read_all(body), part)); \
    } while (0)

/* Of the first row of `source`, a cursor, which it frees. */
#define EXPECT_FIRST(type, source, condition) \
    do {                                      \
        webarc_cursor *rows = (source);       \
        const type *row;                      \
        OK(type##_next(&row, rows));          \
        CHECK(condition);                     \
        webarc_cursor_free(rows);             \
    } while (0)

#define WHERE(kind, field, value) where(WEBARC_KIND_##kind, WEBARC_##kind##_##field, value)
#define ROWS(kind, field, value) run(WHERE(kind, field, value))

typedef struct copied {
    char text[300];
} copied;

static webarc_store *store;
static webarc_task *task;
static webarc_settings *last_settings;
static webarc_query *last_query;
static const char *site_url;
static char buffer[1 << 16];

static void check(int holds, const char *what, int line)
{
    if (!holds) {
        fprintf(stderr, "line %d: %s (last error: %s)\n", line, what, webarc_error_message());
        exit(1);
    }
}

static int same(const char *text, const char *expected)
{
    return text && strcmp(text, expected) == 0;
}

static int has(const char *text, const char *part)
{
    return text && strstr(text, part);
}

static copied joined(const char *start, const char *end)
{
    copied result;
    snprintf(result.text, sizeof result.text, "%s%s", start, end);
    return result;
}

static void write_file(const char *path, const char *text)
{
    FILE *file = fopen(path, "w");
    CHECK(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

/* Takes the body. */
static const char *read_all(webarc_body *body)
{
    size_t length = 0, count;
    webarc_status status;
    while (!(status = webarc_body_read(&count, body, buffer + length, sizeof buffer - 1 - length)))
        length += count;
    CHECK(status == WEBARC_END);
    webarc_body_free(body);
    buffer[length] = '\0';
    return buffer;
}

/* Names and values by turns. The result lasts until the next call, as does that of `where`. */
static webarc_settings *settings(const char *const *words)
{
    webarc_settings_free(last_settings);
    OK(webarc_settings_new(&last_settings));
    for (; *words; words += 2)
        OK(webarc_settings_set(last_settings, words[0], words[1]));
    return last_settings;
}

static webarc_query *where(webarc_kind kind, webarc_field field, const char *value)
{
    webarc_query_free(last_query);
    OK(webarc_query_new(&last_query, kind));
    OK(webarc_query_where_text(last_query, field, WEBARC_EQ, value));
    return last_query;
}

static webarc_cursor *run(const webarc_query *query)
{
    webarc_cursor *cursor;
    OK(webarc_query_run(&cursor, store, query));
    return cursor;
}

/* Takes the cursor. */
static int count_of(webarc_cursor *cursor)
{
    const void *row;
    int count = 0;
    webarc_status status;
    while ((status = webarc_cursor_next(&row, cursor)) == WEBARC_OK)
        count++;
    CHECK(status == WEBARC_END);
    webarc_cursor_free(cursor);
    return count;
}

static copied capture_id(const char *url, int64_t snapshot)
{
    webarc_query *query = WHERE(CAPTURE, URL, url);
    copied id;
    OK(webarc_query_where_int(query, WEBARC_CAPTURE_SNAPSHOT, WEBARC_EQ, snapshot));
    EXPECT_FIRST(webarc_capture, run(query), (id = joined(row->id, ""), has(id.text, "urn:uuid:")));
    return id;
}

static copied document_id(const char *url)
{
    copied id;
    EXPECT_FIRST(webarc_document, ROWS(DOCUMENT, URL, url), (id = joined(row->id, ""), id.text[0]));
    return id;
}

/* Callbacks, each of which counts into its context */

static void on_log(webarc_log_level level, const char *message, void *count)
{
    CHECK(message[0]);
    *(int *)count += level == WEBARC_LOG_LEVEL_INFO;
}

static void on_progress(webarc_task *watched, void *count)
{
    CHECK(watched == task);
    ++*(int *)count;
}

static void on_capture(const webarc_capture *capture, void *count)
{
    *(int *)count += capture->status == 200;
}

static int on_filter(const webarc_decision *decision, void *count)
{
    int is_refused = has(decision->url, "skipped");
    *(int *)count += is_refused;
    return !is_refused;
}

static void on_entry(const webarc_import_entry *entry, void *count)
{
    *(int *)count += entry->effect == WEBARC_IMPORT_EFFECT_ADDED;
}

static void on_snapshot(const webarc_snapshot *snapshot, void *count)
{
    *(int *)count += snapshot->imported[0] != NULL;
}

static void on_removal(const webarc_removal *removal, void *count)
{
    *(int *)count += (int)removal->captures;
}

static void on_problem(const webarc_problem *problem, void *count)
{
    fprintf(stderr, "%s: %s\n", problem->file, problem->message);
    ++*(int *)count;
}

/* What needs no store */

static void use_tables(void)
{
    const webarc_setting_info *setting;
    const webarc_field_info *field;
    const webarc_term *term;
    webarc_time first, last;
    CHECK(strtol(webarc_version(), NULL, 10) >= 1);
    OK(webarc_setting_find(&setting, "max_urls"));
    CHECK(same(setting->name, "max-urls") && setting->type == WEBARC_SETTING_TYPE_NUMBER);
    OK(webarc_field_find(&field, WEBARC_KIND_CAPTURE, "media-type"));
    CHECK(field->field == WEBARC_CAPTURE_MEDIA_TYPE && field->type == WEBARC_FIELD_TYPE_TEXT);
    OK(webarc_term_find(&term, "dc:title"));
    CHECK(term->vocabulary == WEBARC_VOCABULARY_DC && term->repeats);
    CHECK(webarc_setting_at(0)->help && !webarc_setting_at(100000));
    CHECK(webarc_field_at(WEBARC_KIND_SITE, 0)->name && !webarc_field_at(WEBARC_KIND_SITE, 100000));
    CHECK(webarc_term_at(14)->name && webarc_crawl_rule_at(0)->meaning);
    OK(webarc_time_parse(&first, &last, "1970-01-02"));
    CHECK(first == 86400000 && last == 2 * first - 1);
}

static void use_settings(void)
{
    const char *value;
    webarc_settings *set = settings(LIST("exclude", "one"));
    OK(webarc_settings_add(set, "exclude", "two"));
    OK(webarc_settings_get(&value, set, "exclude", 1));
    CHECK(same(value, "two"));
    CHECK(webarc_settings_get(&value, set, "exclude", 2) == WEBARC_END);
    CHECK(webarc_settings_set(set, "depth", "deep") == WEBARC_ERR_INVALID);
    CHECK(webarc_error_message()[0]);
}

static void use_dedup(void)
{
    webarc_dedup *dedup;
    const webarc_match *match;
    OK(webarc_dedup_open(&dedup, "dedup.db"));
    OK(webarc_dedup_look_for(dedup, WEBARC_LIKENESS_NEAR));
    OK(webarc_dedup_feed(dedup, REPORT, strlen(REPORT)));
    OK(webarc_dedup_add(&match, dedup, "first"));
    CHECK(!match->key && match->likeness == WEBARC_LIKENESS_NONE);
    OK(webarc_dedup_feed(dedup, "other bytes", 11));
    OK(webarc_dedup_set_text(dedup, REPORT));
    OK(webarc_dedup_find(&match, dedup));
    CHECK(same(match->key, "first") && match->likeness == WEBARC_LIKENESS_TWIN);
    CHECK(webarc_dedup_next(&match, dedup) == WEBARC_END);
    webarc_dedup_free(dedup);
}

/* Takes the diff. */
static void expect_one_change(webarc_diff *diff, const char *gone, const char *added)
{
    const webarc_diff_summary *summary;
    const webarc_hunk *hunk;
    OK(webarc_diff_summarize(&summary, diff));
    CHECK(summary->differs && summary->by_words && summary->gone_words == 1);
    OK(webarc_diff_hunk_at(&hunk, diff, 0));
    CHECK(same(hunk->gone, gone) && same(hunk->added, added));
    CHECK(webarc_diff_hunk_at(&hunk, diff, 1) == WEBARC_END);
    webarc_diff_free(diff);
}

static void use_texts(void)
{
    static const char page[] = "<!doctype html><title>Hello</title><p>Good day";
    webarc_diff *diff;
    OK(webarc_diff_buffers(&diff, "a red door", 10, "a tan door", 10, "text/plain", NULL, task));
    expect_one_change(diff, "red", "tan");
    EXPECT_ROW(webarc_extraction, webarc_extract_buffer(&row, page, strlen(page), NULL, task),
               same(row->title, "Hello") && has(row->text, "Good day"));
    write_file("notice.rtf", "{\\rtf1\\ansi The bridge is shut.\\par}");
    EXPECT_ROW(webarc_extraction, webarc_extract_file(&row, "notice.rtf", NULL, task),
               same(row->format, "rtf") && has(row->text, "The bridge is shut."));
}

/* What the fixture holds */

static void read_harvests(void)
{
    EXPECT_ROW(webarc_site, webarc_site_find(&row, store, "town"),
               same(row->seeds[0], TOWN) && row->current == 2 && same(row->external_id, "T-1"));
    EXPECT_ROW(webarc_snapshot, webarc_snapshot_find(&row, store, "town", WEBARC_NONE),
               row->verdict == WEBARC_VERDICT_CHANGED && row->not_modified == 2);
    EXPECT_ROW(webarc_capture, webarc_capture_find(&row, store, TOWN, NULL, WEBARC_NONE),
               row->storage == WEBARC_STORAGE_NOT_MODIFIED && row->status == 200);
    EXPECT_ROW(webarc_decision,
               webarc_decision_find(&row, store, TOWN "private/", "town", WEBARC_NONE),
               row->outcome == WEBARC_OUTCOME_REFUSED && same(row->rule, "robots"));
    EXPECT_ROW(webarc_serial, webarc_serial_find(&row, store, "herald"),
               row->issues == 3 && same(row->gaps[0], "2001/3"));
    EXPECT_ROW(webarc_overview, webarc_store_overview(&row, store),
               row->sites == 8 && row->held_sites == 1);
    copied fees = capture_id(TOWN "fees.txt", 2);
    EXPECT_BODY(webarc_body_open(&body, store, fees.text, WEBARC_PART_CONTENT), "three crowns");
    EXPECT_BODY(webarc_body_open(&body, store, fees.text, WEBARC_PART_HEADERS), "gzip");
    EXPECT_BODY(webarc_body_open_log(&body, store, "town", 1), TOWN "news");
    EXPECT_ROW(webarc_extraction,
               webarc_extract_capture(&row, store, capture_id(TOWN "novosti", 1).text, task),
               same(row->title, "Новости"));
    EXPECT_COUNT(webarc_extraction_retry(&count, store, WHERE(EXTRACTION, SITE, "port"), task), 0);
}

static void list_harvests(void)
{
    EXPECT_FIRST(webarc_site, ROWS(SITE, NAME, "depot"), row->retired != WEBARC_NONE);
    EXPECT_FIRST(webarc_snapshot, ROWS(SNAPSHOT, STATE, "paused"), same(row->site, "slow"));
    EXPECT_FIRST(webarc_capture, ROWS(CAPTURE, TRUNCATED, "length"), row->size == 4096);
    EXPECT_FIRST(webarc_decision, ROWS(DECISION, URL, TOWN "gone"), row->status == 404);
    EXPECT_FIRST(webarc_event, ROWS(EVENT, TYPE, "snapshot-rejected"), row->snapshot == 4);
    EXPECT_FIRST(webarc_collection, ROWS(COLLECTION, NAME, "civic"), row->sites == 2);
    EXPECT_FIRST(webarc_serial, ROWS(SERIAL, SITE, "herald"), same(row->latest, "2001/4"));
    EXPECT_FIRST(webarc_issue, ROWS(ISSUE, LABEL, "2001/2"), row->year == 2001);
    EXPECT_FIRST(webarc_visit, ROWS(VISIT, STATE, "paused"), same(row->site, "later"));
    EXPECT_FIRST(webarc_restraint, ROWS(RESTRAINT, TARGET, "touchy.example"),
                 row->delay_ms == 10000);
    EXPECT_FIRST(webarc_campaign, ROWS(CAMPAIGN, NAME, "national"), row->round == 1);
    EXPECT_FIRST(webarc_domain, ROWS(DOMAIN, STATE, "unlisted"), same(row->name, "beta.example"));
    EXPECT_FIRST(webarc_rule_set, ROWS(RULE_SET, NAME, "clocks"), has(row->rules[0].name, "cut"));
    EXPECT_FIRST(webarc_extraction, ROWS(EXTRACTION, URL, TOWN "form.rtf"),
                 same(row->format, "rtf"));
}

static void list_curation(void)
{
    EXPECT_FIRST(webarc_document, ROWS(DOCUMENT, SELECTION, "accepted"), same(row->format, "pdf"));
    EXPECT_FIRST(webarc_document_version, ROWS(DOCUMENT_VERSION, NUMBER, "2"),
                 same(row->url, TOWN "form.rtf") && row->present);
    EXPECT_FIRST(webarc_duplicate, ROWS(DUPLICATE, FORMAT, "rtf"),
                 row->likeness == WEBARC_LIKENESS_TWIN && same(row->other_format, "pdf"));
    EXPECT_FIRST(webarc_judgement, ROWS(JUDGEMENT, RULING, "reject"), same(row->reason, "A form"));
    EXPECT_FIRST(webarc_card, ROWS(CARD, STATE, "withdrawn"), same(row->title[0], "A leaflet"));
    EXPECT_FIRST(webarc_revision, ROWS(REVISION, TERMS, "subject"),
                 same(row->added[0], "subject: navigation"));
    EXPECT_FIRST(webarc_user, ROWS(USER, NAME, "former"), row->disabled != WEBARC_NONE);
    EXPECT_FIRST(webarc_token, ROWS(TOKEN, USER, "visitor"), same(row->label, "reading room"));
    EXPECT_FIRST(webarc_audit_entry, ROWS(AUDIT_ENTRY, SUBJECT, "town"), same(row->who, "keeper"));
    EXPECT_FIRST(webarc_rights, ROWS(RIGHTS, ACCESS, "open"), same(row->holder, "Town Council"));
    EXPECT_FIRST(webarc_grant, ROWS(GRANT, SITE, "herald"), same(row->reader, "visitor"));
    EXPECT_FIRST(webarc_block, ROWS(BLOCK, EXTENT, "bytes"), has(row->target, "sha256:"));
}

static void page_through(void)
{
    const void *row;
    char *token;
    webarc_query *query = WHERE(SNAPSHOT, SITE, "port");
    OK(webarc_query_sort(query, WEBARC_SNAPSHOT_NUMBER, WEBARC_DESCENDING));
    OK(webarc_query_limit(query, 4));
    webarc_cursor *cursor = run(query);
    for (int i = 0; i < 4; i++)
        OK(webarc_cursor_next(&row, cursor));
    EXPECT_TEXT(webarc_row_text(&text, row, WEBARC_SNAPSHOT_VERDICT), "unchanged");
    EXPECT_TEXT(webarc_row_write(&text, row, WEBARC_ROW_FORMAT_CSV), "unchanged");
    EXPECT_TEXT(webarc_row_write(&text, row, WEBARC_ROW_FORMAT_JSON), "\"lost_percent\"");
    OK(webarc_cursor_token(&token, cursor));
    webarc_cursor_free(cursor);
    OK(webarc_query_after(query, token));
    webarc_text_free(token);
    CHECK(count_of(run(query)) == 2);
}

static void compare(void)
{
    webarc_cursor *cursor;
    webarc_diff *diff;
    const webarc_hunk *hunk;
    copied before = capture_id(TOWN "news", 1), now = capture_id(TOWN "news", 2);
    OK(webarc_diff_snapshots(&cursor, store, "town", 1, 2, NULL,
                             WHERE(DIFFERENCE, URL, TOWN "news"), task));
    EXPECT_FIRST(webarc_difference, cursor,
                 row->change == WEBARC_URL_CHANGE_MODIFIED && same(row->new_capture, now.text));
    OK(webarc_diff_captures(&diff, store, before.text, now.text, NULL, task));
    expect_one_change(diff, "Monday", "Friday");
    OK(webarc_diff_preview(&diff, store, now.text, settings(LIST("cut", "Friday")), task));
    OK(webarc_diff_hunk_at(&hunk, diff, 0));
    CHECK(same(hunk->gone, "Friday") && same(hunk->setting, "cut"));
    webarc_diff_free(diff);
    OK(webarc_report_run(&cursor, store, WEBARC_SECTION_TOTAL, WHERE(SITE, NAME, "town"), NULL,
                         task));
    EXPECT_FIRST(webarc_tally, cursor, row->sites == 1 && row->not_modified == 2);
}

static void search(void)
{
    webarc_cursor *hits;
    OK(webarc_index_run(store, WEBARC_INDEX_MODE_UPDATE, task));
    EXPECT_COUNT(webarc_index_backlog(&count, store), 0);
    OK(webarc_search_run(&hits, store, "sailing site:town", NULL, 0));
    EXPECT_ROW(webarc_hit_counts, webarc_search_counts(&row, hits),
               row->hits == 1 && same(row->sites[0].name, "town"));
    EXPECT_FIRST(webarc_hit, hits, same(row->url, TOWN "news") && has(row->snippet, "Friday"));
}

/* Takes the request. */
static const char *answer(webarc_protocol protocol, webarc_request *request)
{
    webarc_response *response;
    const webarc_head *head;
    size_t length = 0, count;
    OK(webarc_store_answer(&response, store, protocol, request));
    webarc_request_free(request);
    OK(webarc_response_head(&head, response));
    CHECK(head->status == 200 && head->headers[0].name);
    while (!webarc_response_read(&count, response, buffer + length, sizeof buffer - 1 - length))
        length += count;
    webarc_response_free(response);
    buffer[length] = '\0';
    return buffer;
}

static webarc_request *new_request(const char *method, const char *rest)
{
    webarc_request *request;
    OK(webarc_request_new(&request, method, "http://archive.example", rest));
    return request;
}

static void answer_protocols(void)
{
    char *link;
    webarc_request *request = new_request("POST", "");
    OK(webarc_request_add_header(request, "Content-Type", "application/x-www-form-urlencoded"));
    OK(webarc_request_feed(request, "verb=Identify", 13));
    EXPECT_TEXT(webarc_request_argument(&text, request, "verb"), "Identify");
    CHECK(has(answer(WEBARC_PROTOCOL_OAI, request), ">2.0<"));
    request = new_request("GET", "");
    OK(webarc_request_add_argument(request, "query", "dc.subject=navigation"));
    CHECK(has(answer(WEBARC_PROTOCOL_SRU, request), "Coastal Review"));
    CHECK(has(answer(WEBARC_PROTOCOL_CDX, new_request("GET", "?url=town.example/news")),
              "example,town)/news "));
    OK(webarc_replay_link(&link, store, capture_id(TOWN "news", 1).text,
                          WEBARC_REPLAY_STYLE_STORED));
    CHECK(has(answer(WEBARC_PROTOCOL_REPLAY, new_request("GET", link)), "on Monday"));
    webarc_text_free(link);
}

/* Changes to the fixture */

static void configure(void)
{
    webarc_settings *found[3];
    const char *value;
    OK(webarc_store_update(
        store, settings(LIST("allow-addresses", "127.0.0.1", "repository-name", "Frozen"))));
    OK(webarc_store_settings(&found[0], store));
    OK(webarc_store_public_settings(&found[1], store));
    OK(webarc_site_settings(&found[2], store, "town"));
    for (int i = 0; i < 3; i++) {
        OK(webarc_settings_get(&value, found[i], i < 2 ? "repository-name" : "threshold", 0));
        CHECK(same(value, i < 2 ? "Frozen" : "100"));
        webarc_settings_free(found[i]);
    }
}

static void harvest(void)
{
    static int logged, captured, refused, ticks;
    webarc_site *site;
    webarc_crawl *crawl;
    OK(webarc_store_on_log(store, on_log, &logged));
    OK(webarc_task_on_progress(task, on_progress, &ticks));
    OK(webarc_site_add(&site, store, site_url, settings(LIST("name", "sky"))));
    OK(webarc_crawl_new(&crawl, store, site, settings(LIST("depth", "1"))));
    OK(webarc_crawl_on_capture(crawl, on_capture, &captured));
    OK(webarc_crawl_on_filter(crawl, on_filter, &refused));
    webarc_task_pause(task);
    webarc_task_resume(task);
    OK(webarc_crawl_run(crawl, task));
    CHECK(captured == 3 && refused == 1);
    CHECK(webarc_task_figure(task, WEBARC_FIGURE_DONE) >= 3);
    EXPECT_ROW(webarc_snapshot, webarc_crawl_snapshot(&row, crawl),
               row->state == WEBARC_SNAPSHOT_STATE_COMPLETE && same(row->title, "Observatory"));
    webarc_crawl_free(crawl);
    webarc_row_free(site);
}

static void try_out(void)
{
    webarc_store *trial;
    webarc_cursor *cursor;
    const webarc_rule_proposal *proposal;
    const webarc_settings *shallow = settings(LIST("depth", "0", "delay", "0"));
    OK(webarc_site_try(&trial, store, "sky", shallow, task));
    OK(webarc_query_run(&cursor, trial, WHERE(DECISION, RULE, "depth")));
    CHECK(count_of(cursor) >= 2);
    OK(webarc_rules_propose(&cursor, trial, shallow, task));
    CHECK(webarc_rule_proposal_next(&proposal, cursor) == WEBARC_END);
    webarc_cursor_free(cursor);
    webarc_store_free(trial);
}

static void keep_sites(void)
{
    EXPECT_ROW(webarc_site, webarc_site_ensure(&row, store, site_url, NULL),
               same(row->name, "sky"));
    EXPECT_ROW(webarc_site, webarc_site_update(&row, store, "sky", settings(LIST("notes", "Dark"))),
               same(row->notes, "Dark"));
    EXPECT_COUNT(webarc_site_update_all(&count, store, WHERE(SITE, COLLECTIONS, "civic"),
                                        settings(LIST("depth", "5")), task),
                 2);
    EXPECT_ROW(webarc_site, webarc_site_retire(&row, store, "sky"), row->retired != WEBARC_NONE);
    EXPECT_ROW(webarc_site, webarc_site_reinstate(&row, store, "sky"), row->retired == WEBARC_NONE);
    EXPECT_ROW(webarc_collection, webarc_collection_ensure(&row, store, "stars"), row->sites == 0);
    EXPECT_COUNT(
        webarc_collection_move(&count, store, NULL, "stars", WHERE(SITE, NAME, "sky"), task), 1);
    OK(webarc_collection_dissolve(store, "stars", "civic", task));
    EXPECT_ROW(webarc_collection, webarc_collection_find(&row, store, "civic"), row->sites == 3);
    EXPECT_ROW(webarc_rule_set,
               webarc_rule_set_update(&row, store, "ads", settings(LIST("cut-element", "div.ad"))),
               same(row->rules[0].value, "div.ad"));
    EXPECT_ROW(webarc_rule_set, webarc_rule_set_find(&row, store, "ads"), same(row->name, "ads"));
    OK(webarc_rule_set_remove(store, "ads"));
    CHECK(webarc_rule_set_remove(store, "clocks") == WEBARC_ERR_BUSY);
    EXPECT_ROW(webarc_serial, webarc_serial_set_pattern(&row, store, "herald", "{year}/{n}/"),
               row->source == WEBARC_PATTERN_SOURCE_CURATOR && row->issues == 3);
    EXPECT_ROW(webarc_snapshot, webarc_snapshot_reject(&row, store, "port", WEBARC_NONE, task),
               row->number == 6 && row->verdict == WEBARC_VERDICT_REJECTED);
    EXPECT_ROW(webarc_snapshot, webarc_snapshot_approve(&row, store, "port", 6, task),
               row->current && row->verdict == WEBARC_VERDICT_APPROVED);
}

static void exchange_sites(void)
{
    webarc_directory *directory;
    int added = 0;
    write_file("sites.csv", "name,Web\nmuseum,http://museum.example/\n");
    OK(webarc_directory_open(&directory, "sites.csv", LIST("Web=url"), NULL, NULL));
    OK(webarc_directory_import(directory, store, NULL, 0, on_entry, &added, task));
    webarc_directory_free(directory);
    CHECK(added == 1);
    EXPECT_TEXT(webarc_directory_row(&text, store, "museum"), "http://museum.example/");
}

static void select_documents(void)
{
    copied survey = document_id(joined(site_url, "survey.rtf").text);
    OK(webarc_document_judge(store, survey.text, WEBARC_RULING_ACCEPT, "selector", "A survey"));
    OK(webarc_document_review(store, "sky", task));
    EXPECT_ROW(webarc_document, webarc_document_find(&row, store, survey.text),
               row->selection == WEBARC_SELECTION_ACCEPTED && same(row->judged_by, "selector"));
    EXPECT_ROW(webarc_document_version, webarc_document_version_find(&row, store, survey.text),
               same(row->id, joined(survey.text, ".1").text));
    EXPECT_ROW(
        webarc_document,
        webarc_document_deposit(&row, store, "sky", "notice.rtf", NULL, "Notice", NULL, task),
        same(row->title, "Notice") && row->snapshot == WEBARC_NONE);
    EXPECT_COUNT(webarc_document_judge_all(&count, store, WHERE(DOCUMENT, TITLE, "Notice"),
                                           WEBARC_RULING_REJECT, NULL, NULL, task),
                 1);
    EXPECT_TEXT(webarc_criteria_get(&text, store), "Reports are kept");
    OK(webarc_criteria_set(store, "Surveys too."));
    EXPECT_TEXT(webarc_criteria_get(&text, store), "Surveys too.");
}

static void describe(void)
{
    webarc_record *record;
    copied review;
    EXPECT_ROW(webarc_card, webarc_card_find(&row, store, "review"),
               (review = joined(row->id, ""), row->revision == 2));
    OK(webarc_record_new(&record));
    OK(webarc_record_add(record, "title", "Coastal Reviews", "en", NULL));
    OK(webarc_record_check(record, store));
    int doubles = 0;
    for (size_t i = 0; webarc_record_warning_at(record, i); i++)
        doubles += same(webarc_record_warning_about(record, i), review.text);
    CHECK(doubles > 0);
    CHECK(same(webarc_record_statement_at(record, 0)->language, "en"));
    webarc_record_free(record);

    OK(webarc_record_load(&record, store, review.text, WEBARC_NONE));
    OK(webarc_record_remove(record, "subject", "navigation"));
    EXPECT_TEXT(webarc_record_write(&text, record, WEBARC_RECORD_FORMAT_OAI_DC), "0317-8471");
    EXPECT_ROW(webarc_card, webarc_record_save(&row, store, record, WEBARC_RECORD_STATE_NONE),
               row->revision == 3 && !row->subject[0]);
    webarc_record_free(record);
    EXPECT_ROW(webarc_site, webarc_record_make_site(&row, store, review.text, NULL),
               same(row->seeds[0], "http://review.example/"));

    OK(webarc_record_draft(&record, store, "sky"));
    EXPECT_TEXT(webarc_record_write(&text, record, WEBARC_RECORD_FORMAT_JSON), "Observatory");
    webarc_record_free(record);
}

static void check_a_link(void)
{
    webarc_record *record;
    OK(webarc_record_parse(&record, "{\"title\": [\"Lost page\"]}"));
    OK(webarc_record_add(record, "identifier", joined(site_url, "lost.html").text, NULL, NULL));
    EXPECT_ROW(webarc_card, webarc_record_save(&row, store, record, WEBARC_RECORD_STATE_DRAFT),
               row->resource == WEBARC_RESOURCE_OUTSIDE);
    webarc_record_free(record);
    const webarc_query *lost = WHERE(CARD, HEADING, "Lost page");
    EXPECT_COUNT(webarc_record_check_links(&count, store, lost, task), 1);
    EXPECT_COUNT(webarc_record_mark_all(&count, store, lost, WEBARC_RECORD_STATE_PUBLISHED, task),
                 1);
}

/* Takes the feed. */
static int records_added_by(webarc_feed *feed)
{
    int added = 0;
    OK(webarc_feed_import(feed, store, NULL, WEBARC_IMPORT_PUBLISH, on_entry, &added, task));
    webarc_feed_free(feed);
    return added;
}

static void exchange_records(void)
{
    webarc_feed *feed;
    webarc_dump *dump;
    const char *piece;
    write_file("records.csv", "title,language\nBook of Tides,en\n");
    OK(webarc_feed_open(&feed, "records.csv", NULL, NULL, NULL));
    CHECK(records_added_by(feed) == 1);
    OK(webarc_dump_new(&dump, store, WHERE(CARD, HEADING, "Book of Tides"),
                       WEBARC_DUMP_FORMAT_JSON));
    buffer[0] = '\0';
    while (webarc_dump_next(&piece, dump, task) == WEBARC_OK)
        strncat(buffer, piece, sizeof buffer - 1 - strlen(buffer));
    CHECK(has(buffer, "Book of Tides"));
    webarc_dump_free(dump);
}

static void keep_users(void)
{
    char *secret;
    EXPECT_ROW(webarc_user, webarc_user_add(&row, store, "clerk", WEBARC_ROLE_READER),
               !row->has_password);
    OK(webarc_user_set_role(store, "clerk", WEBARC_ROLE_EDITOR));
    OK(webarc_user_set_password(store, "clerk", NULL));
    OK(webarc_user_set_disabled(store, "former", 0));
    EXPECT_ROW(webarc_user, webarc_user_find(&row, store, "former"), row->disabled == WEBARC_NONE);
    OK(webarc_token_add(&secret, store, "clerk", "a script", WEBARC_NONE));
    EXPECT_ROW(webarc_user, webarc_token_log_in(&row, store, secret),
               row->role == WEBARC_ROLE_EDITOR);
    OK(webarc_token_revoke(store, secret));
    webarc_user *nobody;
    CHECK(webarc_token_log_in(&nobody, store, secret) == WEBARC_ERR_DENIED && !nobody);
    webarc_text_free(secret);

    OK(webarc_session_begin(&secret, store, "keeper", PASSWORD, NULL));
    EXPECT_ROW(webarc_user, webarc_session_log_in(&row, store, secret), same(row->name, "keeper"));
    OK(webarc_session_end(store, secret));
    CHECK(webarc_session_log_in(&nobody, store, secret) == WEBARC_ERR_DENIED);
    webarc_text_free(secret);
    EXPECT_ROW(webarc_user, webarc_user_log_in(&row, store, "keeper", PASSWORD),
               row->role == WEBARC_ROLE_ADMINISTRATOR);
}

static int visitor_sees(const char *url)
{
    OK(webarc_store_act_as(store, "visitor", WEBARC_ROLE_NONE));
    int count = count_of(ROWS(CAPTURE, URL, url));
    OK(webarc_store_act_as(store, NULL, WEBARC_ROLE_ADMINISTRATOR));
    return count > 0;
}

static void keep_rights(void)
{
    webarc_time far_away;
    OK(webarc_time_parse(&far_away, NULL, "9000"));
    CHECK(visitor_sees(TOWN) && !visitor_sees(TOWN "hidden") && !visitor_sees(site_url));
    OK(webarc_rights_set(store, "sky", NULL, LIST("access=research")));
    OK(webarc_grant_set(store, "sky", "visitor", far_away, NULL));
    CHECK(visitor_sees(site_url));
    OK(webarc_grant_revoke(store, "sky", "visitor"));
    CHECK(!visitor_sees(site_url));
    EXPECT_COUNT(
        webarc_rights_set_all(&count, store, WHERE(SITE, NAME, "sky"), LIST("access=open"), task),
        1);
    EXPECT_ROW(webarc_block,
               webarc_block_add(&row, store, WEBARC_EXTENT_URL, site_url, "A mistake", NULL),
               same(row->reason, "A mistake"));
    CHECK(!visitor_sees(site_url));
    OK(webarc_block_lift(store, WEBARC_EXTENT_URL, site_url, NULL));
    CHECK(visitor_sees(site_url));
    OK(webarc_rights_attach_agreement(store, "sky", NULL, "notice.rtf"));
    EXPECT_BODY(webarc_body_open_agreement(&body, store, "sky", NULL), "The bridge is shut.");
    OK(webarc_rights_remove(store, "sky", NULL));
    CHECK(!visitor_sees(site_url));
    CHECK(webarc_store_publish(store, "sky", task) == WEBARC_ERR_NOT_FOUND);
}

static void preserve(void)
{
    int pruned = 0, erased = 0, problems = 0;
    OK(webarc_store_prune(store, "port", WEBARC_PRUNE_MODE_REMOVE, on_removal, &pruned, task));
    OK(webarc_store_erase(store, TOWN "hidden", WEBARC_PRUNE_MODE_PREVIEW, on_removal, &erased,
                          task));
    CHECK(pruned > 0 && erased == 2);
    OK(webarc_store_export(store, WEBARC_EXPORT_FORMAT_WARC, "herald.warc.gz",
                           WHERE(SITE, NAME, "herald"), WEBARC_NONE, NULL, NULL, 0, task));
    OK(webarc_store_backup(store, "backup", WEBARC_BACKUP_CHECK, on_problem, &problems, task));
    int captures = count_of(ROWS(CAPTURE, STATUS, "200"));
    webarc_store_free(store);
    OK(webarc_store_restore("restored", NULL, "backup", on_problem, &problems, task));
    OK(webarc_store_open(&store, "restored", 0));
    OK(webarc_store_reindex(store, on_problem, &problems, task));
    OK(webarc_store_verify(store, NULL, 0, on_problem, &problems, task));
    CHECK(problems == 0 && count_of(ROWS(CAPTURE, STATUS, "200")) == captures);
}

/* A new store, in which the scheduler finds only what this program has put there */

static void bring_in(void)
{
    webarc_feed *feed;
    int snapshots = 0;
    OK(webarc_store_update(store, settings(LIST("delay", "0"))));
    OK(webarc_store_import(store, LIST("herald.warc.gz"), "herald",
                           settings(LIST("schedule", "never")), on_snapshot, NULL, &snapshots,
                           task));
    CHECK(snapshots == 1 && count_of(ROWS(CAPTURE, STATUS, "200")) == 4);
    EXPECT_ROW(webarc_site, webarc_site_retire(&row, store, "herald"), row->current == 1);
    OK(webarc_feed_of_endpoint(&feed, joined(site_url, "oai").text, NULL));
    CHECK(records_added_by(feed) == 1);
}

static void schedule(void)
{
    const webarc_worker *worker;
    EXPECT_ROW(webarc_site,
               webarc_site_ensure(&row, store, site_url, settings(LIST("name", "sky"))),
               row->snapshots == 0);
    OK(webarc_queue_start(store, "sky"));
    OK(webarc_queue_move(store, "sky", NULL));
    OK(webarc_queue_pause(store, "sky"));
    CHECK(count_of(ROWS(VISIT, STATE, "paused")) == 1);
    OK(webarc_queue_stop(store, "sky"));
    CHECK(count_of(ROWS(VISIT, SITE, "sky")) == 0);
    OK(webarc_queue_start(store, "sky"));
    OK(webarc_store_run(store, NULL, NULL, 2, WEBARC_RUN_ONCE, task));
    CHECK(count_of(ROWS(SNAPSHOT, SITE, "sky")) == 1);
    webarc_cursor *workers = ROWS(WORKER, JOBS, "2");
    CHECK(webarc_worker_next(&worker, workers) == WEBARC_END);
    webarc_cursor_free(workers);
}

static void plan(void)
{
    write_file("domains.txt", "one.example\ntwo.example\n");
    OK(webarc_campaign_set(store, "small", "domains.txt", "1M,2M", NULL, task));
    OK(webarc_campaign_start(store, "small"));
    OK(webarc_campaign_stop(store, "small"));
    CHECK(count_of(ROWS(CAMPAIGN, STATE, "stopped")) == 1);
    CHECK(count_of(ROWS(DOMAIN, CAMPAIGN, "small")) == 2);
    OK(webarc_restraint_set(store, "one.example", "2m", NULL));
    CHECK(count_of(ROWS(RESTRAINT, DELAY_MS, "120000")) == 1);
    OK(webarc_restraint_lift(store, "one.example"));
    CHECK(webarc_restraint_lift(store, "one.example") == WEBARC_ERR_NOT_FOUND);
}

static void move_and_cancel(const char *database)
{
    OK(webarc_store_move(store, database, task));
    webarc_store_free(store);
    OK(webarc_store_connect(&store, "new", database, 0));
    CHECK(count_of(ROWS(SNAPSHOT, NUMBER, "1")) == 2);
    webarc_task_cancel(task);
    CHECK(webarc_store_verify(store, NULL, 0, NULL, NULL, task) == WEBARC_ERR_CANCELLED);
}

int main(int argc, char **argv)
{
    static void (*const steps[])(void) = {
        use_tables,       use_settings,     use_dedup,    use_texts,    read_harvests,
        list_harvests,    list_curation,    page_through, compare,      search,
        answer_protocols, configure,        harvest,      try_out,      keep_sites,
        exchange_sites,   select_documents, describe,     check_a_link, exchange_records,
        keep_users,       keep_rights,      preserve,
    };
    CHECK(argc == 4);
    site_url = argv[2];
    OK(webarc_task_new(&task));
    CHECK(webarc_store_open(&store, "new", 0) == WEBARC_ERR_NOT_FOUND);
    OK(webarc_store_open(&store, argv[1], 0));
    for (size_t i = 0; i < sizeof steps / sizeof *steps; i++)
        steps[i]();
    webarc_store_free(store);

    OK(webarc_store_open(&store, "new", WEBARC_OPEN_CREATE));
    bring_in();
    schedule();
    plan();
    move_and_cancel(argv[3]);
    webarc_store_free(store);
    webarc_task_free(task);
    webarc_query_free(last_query);
    webarc_settings_free(last_settings);
    puts("all is as in 1.0");
    return 0;
}
