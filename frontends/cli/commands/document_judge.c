/* webarc document accept, reject, undo and criteria */
#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "commands/commands.h"
#include "commands/conditions.h"
#include "commands/document_lookup.h"
#include "commands/lookup.h"
#include "common/scoped.h"
#include "print/figure.h"
#include "support/output.h"

enum {
    CRITERIA_ROOM = 1024 * 1024 + 2 /* for a byte more than the library takes, and a NUL */
};

/* All are found before any is judged, so that a mistyped id changes nothing. */
static exit_code judge_named(const invocation *call, webarc_store *store, webarc_ruling ruling)
{
    for (int judges = 0; judges <= 1; judges++) {
        for (const char **word = call->operands; *word; word++) {
            SCOPED(row) webarc_document_version *version = NULL;
            TRY(find_version(&version, store, call, *word));
            if (judges)
                CHECK(webarc_document_judge(store, version->id, ruling,
                                            flag_value(call, OPTION_WHO),
                                            flag_value(call, OPTION_REASON)));
        }
    }
    return EXIT_DONE;
}

static exit_code judge_selected(int64_t *count, const invocation *call, webarc_store *store,
                                webarc_ruling ruling)
{
    SCOPED(query) webarc_query *query = NULL;
    int64_t snapshot;
    TRY(flag_number(&snapshot, call, OPTION_SNAPSHOT, 1));
    TRY(query_where(&query, WEBARC_KIND_DOCUMENT, call));
    if (snapshot != WEBARC_NONE)
        CHECK(webarc_query_where_int(query, WEBARC_DOCUMENT_SNAPSHOT, WEBARC_EQ, snapshot));
    TRY(keep_flagged_site(query, WEBARC_DOCUMENT_SITE, store, call));
    return conclude(webarc_document_judge_all(count, store, query, ruling,
                                              flag_value(call, OPTION_WHO),
                                              flag_value(call, OPTION_REASON), NULL));
}

static exit_code judge(const invocation *call, webarc_ruling ruling, const char *noun,
                       const char *done)
{
    SCOPED(store) webarc_store *store = NULL;
    int64_t count = (int64_t)call->operand_count;
    bool has_filter = has_flag(call, OPTION_WHERE) || has_flag(call, OPTION_SNAPSHOT);
    if (count > 0 && has_filter)
        return FAIL(EXIT_USAGE, "name the documents or select them with flags, but not both");
    if (count == 0 && !has_filter && !has_flag(call, OPTION_SITE))
        return FAIL(EXIT_USAGE, "name the documents, or give --where, --site or --snapshot");
    TRY(open_store(&store, call));
    TRY(count > 0 ? judge_named(call, store, ruling) : judge_selected(&count, call, store, ruling));
    print_line("%s %s.", as_amount(count, noun).text, done);
    return EXIT_DONE;
}

exit_code run_document_accept(const invocation *call)
{
    return judge(call, WEBARC_RULING_ACCEPT, "document", "accepted");
}

exit_code run_document_reject(const invocation *call)
{
    return judge(call, WEBARC_RULING_REJECT, "document", "rejected");
}

exit_code run_document_undo(const invocation *call)
{
    return judge(call, WEBARC_RULING_UNDO, "decision", "undone");
}

static exit_code read_criteria(char *text, const char *path)
{
    FILE *file = text_equals(path, "-") ? stdin : fopen(path, "rb");
    size_t size = file ? fread(text, 1, CRITERIA_ROOM - 1, file) : 0;
    int error = !file || ferror(file) ? errno : 0;
    if (file && file != stdin)
        fclose(file);
    if (error)
        return FAIL(EXIT_FAILED, "cannot read %s: %s", path, strerror(error));
    return strlen(text) == size ? EXIT_DONE : FAIL(EXIT_USAGE, "%s is not plain text", path);
}

static exit_code set_criteria(const invocation *call)
{
    SCOPED(store) webarc_store *store = NULL;
    SCOPED(memory) char *text = allocate(CRITERIA_ROOM, 1);
    TRY(read_criteria(text, call->operands[0]));
    TRY(create_store(&store, call));
    return conclude(webarc_criteria_set(store, text));
}

exit_code run_document_criteria(const invocation *call)
{
    SCOPED(store) webarc_store *store = NULL;
    SCOPED(text) char *text = NULL;
    if (call->operands[0])
        return set_criteria(call);
    TRY(open_store(&store, call));
    CHECK(webarc_criteria_get(&text, store));
    print_data(text, strlen(text));
    return EXIT_DONE;
}
