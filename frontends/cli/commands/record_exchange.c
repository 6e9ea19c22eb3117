/* webarc record import and export */
#include <string.h>
#include <strings.h>

#include "commands/commands.h"
#include "commands/conditions.h"
#include "commands/importing.h"
#include "commands/lookup.h"
#include "common/scoped.h"
#include "support/output.h"

DEFINE_SCOPED(feed, webarc_feed_free)
DEFINE_SCOPED(dump, webarc_dump_free)

static const char *const form_names[] = {[WEBARC_DUMP_FORMAT_OAI_DC] = "oai_dc",
                                         [WEBARC_DUMP_FORMAT_JSON] = "json",
                                         [WEBARC_DUMP_FORMAT_CSV] = "csv",
                                         [WEBARC_DUMP_FORMAT_MARCXML] = "marcxml",
                                         NULL};

static char *describe_progress(const webarc_task *task)
{
    return describe_import(task, "record");
}

static bool is_endpoint(const char *source)
{
    return strncasecmp(source, "http://", strlen("http://")) == 0 ||
           strncasecmp(source, "https://", strlen("https://")) == 0;
}

static exit_code open_feed(webarc_feed **out, const invocation *call, const char *source)
{
    if (is_endpoint(source))
        return conclude(webarc_feed_of_endpoint(out, source, flag_value(call, OPTION_SET)));
    if (has_flag(call, OPTION_SET))
        return FAIL(EXIT_USAGE, "--set is for an endpoint, and %s is no http or https URL", source);
    SCOPED(memory) const char **map = column_map(call);
    return conclude_opening(webarc_feed_open(out, input_path(source), map,
                                             flag_value(call, OPTION_CHARSET),
                                             flag_value(call, OPTION_SHEET)),
                            call);
}

static unsigned import_flags(const invocation *call)
{
    return (has_flag(call, OPTION_IMPORT_PUBLISH) ? WEBARC_IMPORT_PUBLISH : 0U) |
           (has_flag(call, OPTION_AFRESH) ? WEBARC_IMPORT_AFRESH : 0U) |
           (has_flag(call, OPTION_CLEAR_EMPTY) ? WEBARC_IMPORT_CLEAR_EMPTY : 0U);
}

/* Among several files, one that cannot be read is skipped like a bad record. */
exit_code run_record_import(const invocation *call)
{
    SCOPED(store) webarc_store *store = NULL;
    SCOPED(watch) watch progress = {.describe = describe_progress};
    import_report report = {.call = call, .noun = "record", .progress = &progress};
    webarc_status status = WEBARC_OK;
    for (size_t i = 0; status == WEBARC_OK && (report.source = call->operands[i]); i++) {
        SCOPED(feed) webarc_feed *feed = NULL;
        exit_code code = open_feed(&feed, call, report.source);
        if (code != EXIT_DONE && !store && i + 1 == call->operand_count)
            return code;
        report.counts[WEBARC_IMPORT_EFFECT_SKIPPED] += code != EXIT_DONE;
        if (feed && !store) {
            TRY(create_store(&store, call));
            TRY(watch_begin(&progress));
        }
        if (feed)
            status = webarc_feed_import(feed, store, call->settings, import_flags(call),
                                        report_entry, &report, progress.task);
    }
    return conclude_import(status, &report);
}

static exit_code read_form(webarc_dump_format *out, const invocation *call)
{
    const char *name = flag_value(call, OPTION_DUMP_FORM);
    TRY(refuse_together(call, OPTION_DUMP_FORM, OPTION_JSON));
    TRY(refuse_together(call, OPTION_DUMP_FORM, OPTION_CSV));
    TRY(refuse_together(call, OPTION_JSON, OPTION_CSV));
    if (!name)
        name = has_flag(call, OPTION_JSON) ? "json" : has_flag(call, OPTION_CSV) ? "csv" : "oai_dc";
    for (*out = 0; form_names[*out]; ++*out)
        if (text_equals(name, form_names[*out]))
            return EXIT_DONE;
    return FAIL(EXIT_USAGE, "--format is oai_dc, json, csv or marcxml, not \"%s\"", name);
}

exit_code run_record_export(const invocation *call)
{
    SCOPED(store) webarc_store *store = NULL;
    SCOPED(query) webarc_query *records = NULL;
    SCOPED(dump) webarc_dump *dump = NULL;
    webarc_dump_format form;
    webarc_status status = WEBARC_OK;
    TRY(read_form(&form, call));
    TRY(query_where(&records, WEBARC_KIND_CARD, call));
    TRY(open_store(&store, call));
    CHECK(webarc_dump_new(&dump, store, records, form));
    for (const char *piece;
         !output_error() && (status = webarc_dump_next(&piece, dump, NULL)) == WEBARC_OK;)
        print_data(piece, strlen(piece));
    return conclude(status);
}
