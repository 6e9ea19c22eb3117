/* webarc move */
#include <strings.h>

#include "commands/commands.h"
#include "commands/lookup.h"
#include "common/scoped.h"
#include "print/figure.h"
#include "print/watch.h"
#include "support/output.h"

static char *describe_progress(const webarc_task *task)
{
    return text_format("%s copied",
                       as_amount(webarc_task_figure(task, WEBARC_FIGURE_DONE), "row").text);
}

exit_code run_move(const invocation *call)
{
    SCOPED(store) webarc_store *store = NULL;
    SCOPED(watch) watch progress = {.describe = describe_progress};
    bool to_sqlite = strcasecmp(call->operands[0], "sqlite") == 0;
    TRY(open_store(&store, call));
    TRY(watch_begin(&progress));
    webarc_status status =
        webarc_store_move(store, to_sqlite ? NULL : call->operands[0], progress.task);
    watch_wipe(&progress);
    CHECK(status);
    SCOPED(memory) char *figures = describe_progress(progress.task);
    print_line("%s and compared. The store's database is now in %s.", figures,
               to_sqlite ? "SQLite" : "PostgreSQL");
    return EXIT_DONE;
}
