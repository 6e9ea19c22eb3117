/* Reports. One reads every capture that it counts, so an errand makes it. */
#include "web/page/errand.h"
#include "web/page/listing.h"

enum {
    MOST_ROWS = 200 /* of a section on the page, but for the months */
};

typedef struct request {
    webarc_section section;
    webarc_query *sites, *captures;
} request;

static void free_request(void *state)
{
    request *self = state;
    if (!self)
        return;
    webarc_query_free(self->sites);
    webarc_query_free(self->captures);
    free(self);
}

DEFINE_SCOPED(report_request, free_request)

static webarc_status narrow(webarc_query *query, web_call *call, const char *name,
                            webarc_field field, webarc_operator op)
{
    const char *value = web_argument(call, name);
    return value ? web_blame(call, name, webarc_query_where_text(query, field, op, value))
                 : WEBARC_OK;
}

static webarc_status read_section(webarc_section *out, web_call *call)
{
    const char *word = web_argument(call, "section");
    *out = text_index(word, words_of(WEBARC_KIND_TALLY, WEBARC_TALLY_SECTION));
    return word && *out == WEBARC_SECTION_NONE ? web_refuse(call, NULL, "reports.no-section")
                                               : WEBARC_OK;
}

static webarc_status read_request(request *self, web_call *call)
{
    TRY(read_section(&self->section, call));
    TRY(webarc_query_new(&self->sites, WEBARC_KIND_SITE));
    TRY(webarc_query_sort(self->sites, WEBARC_SITE_NAME, WEBARC_ASCENDING));
    TRY(narrow(self->sites, call, "site", WEBARC_SITE_NAME, WEBARC_EQ));
    TRY(narrow(self->sites, call, "collection", WEBARC_SITE_COLLECTIONS, WEBARC_EQ));
    TRY(narrow(self->sites, call, "classification", WEBARC_SITE_CLASSIFICATION, WEBARC_EQ));
    TRY(webarc_query_new(&self->captures, WEBARC_KIND_CAPTURE));
    TRY(narrow(self->captures, call, "since", WEBARC_CAPTURE_TIME, WEBARC_GE));
    return narrow(self->captures, call, "until", WEBARC_CAPTURE_TIME, WEBARC_LE);
}

/* Charts are scaled by the largest value of each figure. */
static webarc_status raise_peaks(json_t *most, json_t *row)
{
    const char *name;
    json_t *value;
    json_object_foreach (row, name, value)
        if (json_integer_value(value) > json_integer_value(json_object_get(most, name)))
            TRY(web_json_set(most, name, json_incref(value)));
    return WEBARC_OK;
}

/* Each section is {rows, most, is_cut}. Gives WEBARC_END once it is full. */
static webarc_status add_row(json_t *sections, const webarc_tally *tally)
{
    SCOPED(json) json_t *row = web_json_row(tally);
    const char *name = web_json_get_text(row, "section");
    if (!json_object_get(sections, name))
        TRY(web_json_set(sections, name, json_pack("{s:[], s:{}}", "rows", "most")));
    json_t *section = json_object_get(sections, name), *rows = json_object_get(section, "rows");
    if (json_array_size(rows) == MOST_ROWS && tally->section != WEBARC_SECTION_MONTH) {
        TRY(web_json_set(section, "is_cut", json_true()));
        return WEBARC_END;
    }
    TRY(raise_peaks(json_object_get(section, "most"), row));
    return web_json_append(rows, TAKE(row));
}

static webarc_status read_sections(json_t *sections, webarc_cursor *cursor, webarc_section only)
{
    const webarc_tally *tally;
    for (;;) {
        TRY(webarc_tally_next(&tally, cursor));
        if (tally->section == WEBARC_SECTION_ATTENTION && only == WEBARC_SECTION_NONE)
            return WEBARC_END; /* it comes last, and has a page of its own */
        webarc_status status = add_row(sections, tally);
        TRY(only == WEBARC_SECTION_NONE ? end_is_ok(status) : status);
    }
}

/* "2026-03" as a number of months. */
static int64_t month_of(const json_t *row)
{
    char *rest;
    int64_t year = strtol(web_json_get_text(row, "name"), &rest, 10);
    return year * 12 + strtol(rest + 1, NULL, 10);
}

/* Gives each month its `column` of a chart, in which those without captures leave gaps. */
static webarc_status place_months(json_t *months)
{
    json_t *rows = json_object_get(months, "rows"), *row;
    int64_t column = 0;
    size_t i;
    json_array_foreach (rows, i, row) {
        column = month_of(row) - month_of(json_array_get(rows, 0));
        TRY(web_json_set(row, "column", json_integer(column)));
    }
    return months ? web_json_set(months, "span", json_integer(column + 1)) : WEBARC_OK;
}

static webarc_status make_report(web_errand *errand)
{
    SCOPED(cursor) webarc_cursor *cursor = NULL;
    const request *self = errand->state;
    json_t *sections = json_object();
    TRY(web_json_set(errand->data, "report", sections));
    TRY(webarc_report_run(&cursor, errand->store, self->section, self->sites, self->captures,
                          errand->task));
    TRY(end_is_ok(read_sections(sections, cursor, self->section)));
    return place_months(json_object_get(sections, "month"));
}

static webarc_status send_csv(web_call *call, const request *self)
{
    webarc_cursor *cursor;
    TRY(webarc_report_run(&cursor, call->store, self->section, self->sites, self->captures, NULL));
    return web_send_csv(call, "report", WEBARC_KIND_TALLY, cursor);
}

static webarc_status show_report(web_call *call)
{
    static const web_errand_kind kind = {"reports.counting", make_report, free_request};
    SCOPED(report_request) request *self = calloc(1, sizeof *self);
    webarc_status status = self ? read_request(self, call) : WEBARC_ERR_MEMORY;
    if (status == WEBARC_ERR_INVALID && call->mistaken_field.length > 0) {
        call->status = 400;
        return web_put(call, "mistake", json_string(webarc_error_message()));
    }
    TRY(status);
    if (web_argument(call, "csv"))
        return send_csv(call, self);
    return web_errand_await(call, &kind, json_object(), TAKE(self));
}

static const web_route routes[] = {
    {"GET", "/staff/reports", WEBARC_ROLE_CONTRIBUTOR, show_report, "reports/report",
     .menu = "reports.title", .rank = 60},
    {0},
};

const web_area web_reports_area = {routes, WEB_PAGES};
