/* webarc extraction retry */
#include "commands/commands.h"
#include "commands/conditions.h"
#include "commands/list.h"
#include "commands/lookup.h"
#include "common/scoped.h"
#include "print/advice.h"
#include "print/figure.h"
#include "print/watch.h"
#include "support/output.h"

static char *describe_retries(const webarc_task *task)
{
    int64_t mended = webarc_task_figure(task, WEBARC_FIGURE_DONE);
    int64_t tried = mended + webarc_task_figure(task, WEBARC_FIGURE_FAILED);
    return text_format("%s tried again, %s now with text", as_amount(tried, "file").text,
                       as_count(mended).text);
}

static exit_code retry(const invocation *call, webarc_store *store, const webarc_query *query)
{
    SCOPED(watch) watch progress = {.describe = describe_retries};
    int64_t mended;
    TRY(watch_begin(&progress));
    webarc_status status = webarc_extraction_retry(&mended, store, query, progress.task);
    watch_wipe(&progress);
    CHECK(status);
    SCOPED(memory) char *outcome = describe_retries(progress.task);
    SCOPED(memory) char *program = advice_program(call);
    print_line("%s.", outcome);
    if (mended > 0)
        note("For documents' titles and duplicates, run: %s document review", program);
    return webarc_task_figure(progress.task, WEBARC_FIGURE_FAILED) ? EXIT_ATTENTION : EXIT_DONE;
}

exit_code run_extraction_retry(const invocation *call)
{
    SCOPED(list_request) list_request request = {0};
    SCOPED(store) webarc_store *store = NULL;
    TRY(list_request_read(&request, call));
    TRY(open_store(&store, call));
    TRY(keep_flagged_site(request.query, WEBARC_EXTRACTION_SITE, store, call));
    return retry(call, store, request.query);
}
