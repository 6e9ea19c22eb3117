/* webarc export */
#include <inttypes.h>

#include "commands/commands.h"
#include "commands/conditions.h"
#include "commands/lookup.h"
#include "common/scoped.h"
#include "print/figure.h"
#include "print/watch.h"
#include "support/output.h"

static const char *const format_names[] = {
    [WEBARC_EXPORT_FORMAT_WARC] = "warc",     [WEBARC_EXPORT_FORMAT_CDXJ] = "cdxj",
    [WEBARC_EXPORT_FORMAT_WACZ] = "wacz",     [WEBARC_EXPORT_FORMAT_BAGIT] = "bagit",
    [WEBARC_EXPORT_FORMAT_MIRROR] = "mirror", NULL};

typedef struct order {
    webarc_export_format format;
    const char *output;
    webarc_query *sites, *filter;
    int64_t snapshot;
} order;

static void release_order(order *self)
{
    webarc_query_free(self->sites);
    webarc_query_free(self->filter);
}

static exit_code read_format(webarc_export_format *out, const char *name)
{
    const char *known = option_table[OPTION_EXPORT_FORMAT].placeholder;
    if (!name)
        return FAIL(EXIT_USAGE, "export needs --format %s", known);
    for (*out = 0; format_names[*out]; ++*out)
        if (text_equals(name, format_names[*out]))
            return EXIT_DONE;
    return FAIL(EXIT_USAGE, "--format is one of %s, not \"%s\"", known, name);
}

static exit_code read_conditions(order *self, const invocation *call)
{
    webarc_kind kind =
        has_flag(call, OPTION_EXPORT_DOCUMENTS) ? WEBARC_KIND_DOCUMENT : WEBARC_KIND_CAPTURE;
    TRY(refuse_together(call, OPTION_EXPORT_DOCUMENTS, OPTION_WHERE));
    CHECK(webarc_query_new(&self->sites, WEBARC_KIND_SITE));
    TRY(add_conditions(self->sites, WEBARC_KIND_SITE, call, OPTION_SITES));
    TRY(query_where(&self->filter, kind, call));
    return add_conditions(self->filter, kind, call, OPTION_EXPORT_DOCUMENTS);
}

static exit_code read_order(order *self, const invocation *call)
{
    TRY(read_format(&self->format, flag_value(call, OPTION_EXPORT_FORMAT)));
    self->output = flag_value(call, OPTION_EXPORT_OUTPUT);
    if (!self->output)
        return FAIL(EXIT_USAGE, "export needs --output PATH");
    if (call->operands[0] && has_flag(call, OPTION_SITE))
        return FAIL(EXIT_USAGE, "name the site once, with --site or without");
    TRY(refuse_together(call, OPTION_SNAPSHOT, OPTION_EXPORT_CURRENT));
    TRY(flag_number(&self->snapshot, call, OPTION_SNAPSHOT, 1));
    return read_conditions(self, call);
}

static exit_code keep_site(webarc_query *sites, webarc_store *store, const invocation *call)
{
    SCOPED(row) webarc_site *site = NULL;
    TRY(call->operands[0] ? find_site(&site, store, call->operands[0])
                          : find_flagged_site(&site, store, call));
    if (site)
        CHECK(webarc_query_where_text(sites, WEBARC_SITE_NAME, WEBARC_EQ, site->name));
    return keep_collection(sites, store, flag_value(call, OPTION_COLLECTION));
}

static unsigned export_flags(const invocation *call)
{
    return (has_flag(call, OPTION_EXPORT_CURRENT) ? WEBARC_EXPORT_CURRENT : 0U) |
           (has_flag(call, OPTION_EXPORT_OPEN_ONLY) ? WEBARC_EXPORT_OPEN_ONLY : 0U) |
           (has_flag(call, OPTION_EXPORT_BLOCKED) ? WEBARC_EXPORT_BLOCKED : 0U);
}

static char *describe_progress(const webarc_task *task)
{
    return text_format("%s exported, %s waiting",
                       as_amount(webarc_task_figure(task, WEBARC_FIGURE_DONE), "capture").text,
                       as_count(webarc_task_figure(task, WEBARC_FIGURE_WAITING)).text);
}

static exit_code summarize(const webarc_task *task, bool as_json)
{
    int64_t captures = webarc_task_figure(task, WEBARC_FIGURE_DONE);
    int64_t lacking = webarc_task_figure(task, WEBARC_FIGURE_FAILED);
    if (as_json)
        print_line("{\"captures\":%" PRId64 ",\"lacking\":%" PRId64 "}", captures, lacking);
    else
        print_line("Exported %s.", as_amount(captures, "capture").text);
    if (lacking == 0)
        return EXIT_DONE;
    return FAIL(EXIT_ATTENTION, "%s could not be exported whole",
                as_amount(lacking, "capture").text);
}

exit_code run_export(const invocation *call)
{
    SCOPED(order) order wanted = {0};
    SCOPED(store) webarc_store *store = NULL;
    SCOPED(watch) watch progress = {.describe = describe_progress};
    TRY(read_order(&wanted, call));
    TRY(open_store(&store, call));
    TRY(keep_site(wanted.sites, store, call));
    TRY(watch_begin(&progress));
    CHECK(webarc_store_on_log(store, watch_log, &progress));
    webarc_status status =
        webarc_store_export(store, wanted.format, wanted.output, wanted.sites, wanted.snapshot,
                            wanted.filter, call->settings, export_flags(call), progress.task);
    watch_wipe(&progress);
    CHECK(status);
    return summarize(progress.task, has_flag(call, OPTION_JSON));
}
