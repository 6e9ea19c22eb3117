/* webarc serial show, set and unset */
#include <inttypes.h>

#include "commands/commands.h"
#include "commands/lookup.h"
#include "common/scoped.h"
#include "print/advice.h"
#include "print/figure.h"
#include "print/flow.h"
#include "print/notation.h"
#include "support/output.h"

static void print_labels(const char *heading, const char *const *labels)
{
    char *line = text_format("%s", *labels ? *labels++ : "none");
    for (; *labels; labels++) {
        SCOPED(memory) char *shorter = line;
        line = text_format("%s, %s", shorter, *labels);
    }
    SCOPED(memory) char *whole = line;
    print_paragraph(heading, DETAIL_INDENT, whole);
}

static void print_numbering(const webarc_serial *serial)
{
    const char *source = serial->source == WEBARC_PATTERN_SOURCE_LINKS  ? "inferred from links"
                         : serial->source == WEBARC_PATTERN_SOURCE_SEED ? "a seed"
                                                                        : "set by a curator";
    print_detail("Pattern", "%s (%s)", serial->pattern, source);
    print_labels("Held", serial->holdings);
    print_labels("Gaps", serial->gaps);
    print_detail("Next", "%s, at %s", serial->next, serial->next_url);
}

static exit_code print_serial(const invocation *call, const webarc_serial *serial)
{
    if (has_flag(call, OPTION_JSON))
        return print_row(serial, WEBARC_ROW_FORMAT_JSON);
    print_line("Journal %s: %" PRId64 " issue%s", serial->site, serial->issues,
               serial->issues == 1 ? "" : "s");
    end_line();
    if (serial->pattern)
        print_numbering(serial);
    else
        print_detail("Pattern", "none, since no links look like issues");
    if (serial->renewed != WEBARC_NONE)
        print_detail("Renewed", "%s%s", as_moment(serial->renewed).text,
                     serial->silent ? "; it has been silent for a year or more" : "");
    if (!serial->pattern)
        print_next(call, "serial set", serial->site, "'{year}/{n}/'");
    return EXIT_DONE;
}

exit_code run_serial_show(const invocation *call)
{
    SCOPED(store) webarc_store *store = NULL;
    SCOPED(row) webarc_site *site = NULL;
    SCOPED(row) webarc_serial *serial = NULL;
    TRY(open_store(&store, call));
    TRY(find_site(&site, store, call->operands[0]));
    CHECK(webarc_serial_find(&serial, store, site->name));
    return print_serial(call, serial);
}

/* For "serial unset" too, whose operands end before the pattern. */
exit_code run_serial_set(const invocation *call)
{
    SCOPED(store) webarc_store *store = NULL;
    SCOPED(row) webarc_site *site = NULL;
    SCOPED(row) webarc_serial *serial = NULL;
    TRY(open_store(&store, call));
    TRY(find_site(&site, store, call->operands[0]));
    CHECK(webarc_serial_set_pattern(&serial, store, site->name, call->operands[1]));
    return print_serial(call, serial);
}
