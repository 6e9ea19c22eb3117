/* webarc document show, cat, deposit, review, and the listings about one document */
#include "print/document.h"
#include "commands/commands.h"
#include "commands/document_lookup.h"
#include "commands/list.h"
#include "commands/lookup.h"
#include "common/scoped.h"
#include "print/body.h"
#include "print/figure.h"
#include "print/notation.h"
#include "print/watch.h"

static exit_code show(const invocation *call, webarc_store *store, const webarc_document *document)
{
    return has_flag(call, OPTION_JSON) ? print_row(document, WEBARC_ROW_FORMAT_JSON)
                                       : print_document(store, document);
}

exit_code run_document_show(const invocation *call)
{
    SCOPED(store) webarc_store *store = NULL;
    SCOPED(row) webarc_document *document = NULL;
    TRY(open_store(&store, call));
    TRY(find_document(&document, store, call, call->operands[0]));
    return show(call, store, document);
}

exit_code run_document_cat(const invocation *call)
{
    SCOPED(store) webarc_store *store = NULL;
    SCOPED(row) webarc_document_version *version = NULL;
    SCOPED(body) webarc_body *body = NULL;
    TRY(open_store(&store, call));
    TRY(find_version(&version, store, call, call->operands[0]));
    CHECK(webarc_body_open(&body, store, version->capture, WEBARC_PART_CONTENT));
    return print_body(body);
}

static char *describe_deposit(const webarc_task *task)
{
    return text_format("%s read", as_size(webarc_task_figure(task, WEBARC_FIGURE_BYTES)).text);
}

exit_code run_document_deposit(const invocation *call)
{
    SCOPED(store) webarc_store *store = NULL;
    SCOPED(row) webarc_site *site = NULL;
    SCOPED(row) webarc_document *document = NULL;
    SCOPED(watch) watch progress = {.describe = describe_deposit};
    TRY(open_store(&store, call));
    TRY(find_site(&site, store, flag_value(call, OPTION_SITE)));
    TRY(watch_begin(&progress));
    webarc_status status = webarc_document_deposit(
        &document, store, site->name, call->operands[0], flag_value(call, OPTION_URL),
        flag_value(call, OPTION_TITLE), flag_value(call, OPTION_WHO), progress.task);
    watch_wipe(&progress);
    CHECK(status);
    return show(call, store, document);
}

static char *describe_review(const webarc_task *task)
{
    return text_format("the documents of %s read",
                       as_amount(webarc_task_figure(task, WEBARC_FIGURE_DONE), "site").text);
}

static exit_code review(webarc_store *store, const char *site)
{
    SCOPED(watch) watch progress = {.describe = describe_review};
    TRY(watch_begin(&progress));
    webarc_status status = webarc_document_review(store, site, progress.task);
    watch_wipe(&progress);
    return conclude(status);
}

exit_code run_document_review(const invocation *call)
{
    SCOPED(store) webarc_store *store = NULL;
    SCOPED(row) webarc_site *site = NULL;
    TRY(open_store(&store, call));
    TRY(find_flagged_site(&site, store, call));
    return review(store, name_of(site));
}

/* Has each pair listed once, unless one side is asked for, and all that is unread read. */
static exit_code prepare_duplicates(webarc_query *query, webarc_store *store,
                                    const webarc_site *site, const webarc_document *document)
{
    if (!document)
        CHECK(webarc_query_where_int(query, WEBARC_DUPLICATE_OTHER_PREFERRED, WEBARC_EQ, 1));
    return review(store, document ? document->site : name_of(site));
}

/* Lists the command's rows; with an operand, those whose `field` is that document's id. */
static exit_code list_about(const invocation *call, webarc_field field)
{
    SCOPED(list_request) list_request request = {0};
    SCOPED(store) webarc_store *store = NULL;
    SCOPED(row) webarc_site *site = NULL;
    SCOPED(row) webarc_document *document = NULL;
    int64_t snapshot;
    TRY(flag_number(&snapshot, call, OPTION_SNAPSHOT, 1));
    TRY(list_request_read(&request, call));
    TRY(open_store(&store, call));
    TRY(find_flagged_site(&site, store, call));
    if (call->operands[0]) {
        TRY(find_document(&document, store, call, call->operands[0]));
        CHECK(webarc_query_where_text(request.query, field, WEBARC_EQ, document->id));
    }
    if (request.listing->kind == WEBARC_KIND_DUPLICATE)
        TRY(prepare_duplicates(request.query, store, site, document));
    return list_request_run(&request, store, name_of(site), snapshot);
}

exit_code run_document_duplicates(const invocation *call)
{
    return list_about(call, WEBARC_DUPLICATE_ID);
}

exit_code run_document_versions(const invocation *call)
{
    return list_about(call, WEBARC_DOCUMENT_VERSION_DOCUMENT);
}

exit_code run_document_history(const invocation *call)
{
    return list_about(call, WEBARC_JUDGEMENT_DOCUMENT);
}
