#include "commands/importing.h"

#include <inttypes.h>

#include "common/scoped.h"
#include "print/figure.h"
#include "print/notation.h"
#include "support/output.h"

static const char *const effect_names[] = {"added", "updated", "unchanged", "skipped", "noted"};

const char **column_map(const invocation *call)
{
    size_t count = 0;
    while (call->flags[count].id != OPTION_END)
        count++;
    const char **map = allocate(count + 1, sizeof *map);
    for (size_t i = 0, mapped = 0; i < count; i++) {
        if (call->flags[i].id == OPTION_MAP)
            map[mapped++] = call->flags[i].value;
    }
    return map;
}

const char *input_path(const char *operand)
{
    return text_equals(operand, "-") ? "/dev/stdin" : operand;
}

exit_code conclude_opening(webarc_status status, const invocation *call)
{
    exit_code code = conclude(status);
    if (code == EXIT_USAGE)
        note("\"webarc help %s\" explains --map and the other flags.", call->command->name);
    return code;
}

char *describe_import(const webarc_task *task, const char *noun)
{
    return text_format("%s read, %s skipped",
                       as_amount(webarc_task_figure(task, WEBARC_FIGURE_DONE), noun).text,
                       as_count(webarc_task_figure(task, WEBARC_FIGURE_FAILED)).text);
}

static void print_entry_as_json(const webarc_import_entry *entry, const char *noun,
                                const char *name)
{
    print("{\"line\":%" PRId64, entry->line);
    print_json_text(",\"effect\":", effect_names[entry->effect]);
    print(",\"%s\"", noun);
    print_json_text(":", name);
    print_json_text(",\"detail\":", entry->detail);
    print_line("}");
}

/* A real import may add a million rows, so only a dry run lists the new ones. */
void report_entry(const webarc_import_entry *entry, void *context)
{
    import_report *report = context;
    const char *name = entry->site ? entry->site : entry->record;
    bool is_dry = has_flag(report->call, OPTION_DRY_RUN);
    bool is_json = has_flag(report->call, OPTION_JSON);
    bool is_remark = entry->effect == WEBARC_IMPORT_EFFECT_SKIPPED ||
                     entry->effect == WEBARC_IMPORT_EFFECT_NOTED;
    bool is_listed = entry->effect == WEBARC_IMPORT_EFFECT_UPDATED ||
                     (entry->effect == WEBARC_IMPORT_EFFECT_ADDED && is_dry);
    report->counts[entry->effect]++;
    if (is_json || is_listed || is_remark)
        watch_wipe(report->progress);
    if (is_remark)
        note("%s, line %" PRId64 ": %s%s%s", report->source, entry->line, name ? name : "",
             name ? ": " : "", entry->detail);
    if (is_json)
        print_entry_as_json(entry, report->noun, name);
    else if (is_listed)
        print_line("%-7s %s%s%s", effect_names[entry->effect], name, entry->detail ? ": " : "",
                   entry->detail ? entry->detail : "");
}

static void print_totals(const import_report *report)
{
    const int64_t *counts = report->counts;
    (has_flag(report->call, OPTION_JSON) ? note : print_line)(
        "%s added, %s updated, %s unchanged, %s skipped.%s",
        as_count(counts[WEBARC_IMPORT_EFFECT_ADDED]).text,
        as_count(counts[WEBARC_IMPORT_EFFECT_UPDATED]).text,
        as_count(counts[WEBARC_IMPORT_EFFECT_UNCHANGED]).text,
        as_count(counts[WEBARC_IMPORT_EFFECT_SKIPPED]).text,
        has_flag(report->call, OPTION_DRY_RUN) ? " This was a dry run: nothing is changed." : "");
}

exit_code conclude_import(webarc_status status, const import_report *report)
{
    const int64_t *counts = report->counts;
    watch_wipe(report->progress);
    if (status == WEBARC_OK || status == WEBARC_ERR_CANCELLED ||
        counts[WEBARC_IMPORT_EFFECT_ADDED] + counts[WEBARC_IMPORT_EFFECT_UPDATED] > 0)
        print_totals(report);
    if (status == WEBARC_ERR_CANCELLED)
        return FAIL(EXIT_ATTENTION, "stopped; the same command imports the rest");
    CHECK(status);
    return counts[WEBARC_IMPORT_EFFECT_SKIPPED] > 0 ? EXIT_ATTENTION : EXIT_DONE;
}
