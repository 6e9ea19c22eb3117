/* webarc text */
#include <unistd.h>

#include "commands/capture_lookup.h"
#include "commands/commands.h"
#include "commands/lookup.h"
#include "common/scoped.h"
#include "print/notation.h"
#include "print/watch.h"
#include "support/output.h"

static exit_code print_extraction(const invocation *call, const webarc_extraction *row)
{
    if (has_flag(call, OPTION_JSON)) {
        TRY(print_row(row, WEBARC_ROW_FORMAT_JSON));
    } else if (row->size > 0) {
        print_data(row->text, (size_t)row->size);
        end_line();
    }
    if (!row->text)
        return FAIL(EXIT_ATTENTION, "%s has no text: %s", call->operands[0], row->reason);
    if (row->shortened)
        return FAIL(EXIT_ATTENTION, "this is only the start of the text of %s", call->operands[0]);
    return EXIT_DONE;
}

static char *describe_extraction(const webarc_task *task)
{
    (void)task;
    return text_format("extracting");
}

/* With no capture, it is the operand's file. Ctrl-C must go through a task, since the terminal
 * does not send it to an extractor. */
static exit_code extract(const invocation *call, webarc_store *store, const webarc_capture *capture)
{
    SCOPED(row) webarc_extraction *row = NULL;
    SCOPED(watch) watch progress = {.describe = describe_extraction};
    const char *charset = flag_value(call, OPTION_CHARSET);
    TRY(watch_begin(&progress));
    webarc_status status =
        capture ? webarc_extract_capture(&row, store, capture->id, progress.task)
                : webarc_extract_file(&row, call->operands[0], charset, progress.task);
    watch_wipe(&progress);
    CHECK(status);
    return print_extraction(call, row);
}

/* A URL may be typed without its scheme, and then only the disk can tell. */
static bool names_file(const char *word)
{
    return word[0] == '/' || word[0] == '.' || access(word, F_OK) == 0;
}

exit_code run_text(const invocation *call)
{
    bool is_file = names_file(call->operands[0]);
    if (!is_file && has_flag(call, OPTION_CHARSET))
        return FAIL(EXIT_USAGE, "--charset is for a file, and there is no file %s",
                    call->operands[0]);
    if (!is_file)
        return with_capture(call, extract);
    if (has_flag(call, OPTION_AT) || has_flag(call, OPTION_SITE) || has_flag(call, OPTION_SNAPSHOT))
        return FAIL(EXIT_USAGE, "--at, --site and --snapshot are for a capture, and %s is a file",
                    call->operands[0]);
    return extract(call, NULL, NULL);
}
