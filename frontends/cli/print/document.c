#include "print/document.h"

#include <inttypes.h>

#include "common/scoped.h"
#include "print/figure.h"
#include "print/flow.h"
#include "support/output.h"

static const char *const selections[] = {"pending", "accepted", "rejected"};

static void print_each(const char *label, const char *const *items)
{
    for (; *items; items++, label = "")
        print_detail(label, "%s", *items);
}

static void print_selection(const char *label, webarc_selection selection, const char *how,
                            const char *reason)
{
    if (selection != WEBARC_SELECTION_NONE)
        print_detail(label, "%s%s%s%s", selections[selection], how, reason ? ": " : "",
                     reason ? reason : "");
}

static char *who_and_when(const char *who, webarc_time time)
{
    return who ? text_format(" by %s, %s", who, as_moment(time).text) : text_format("%s", "");
}

static exit_code print_facts(const webarc_document *d)
{
    SCOPED(text) char *change = NULL;
    CHECK(webarc_row_text(&change, d, WEBARC_DOCUMENT_CHANGE));
    print_detail("Site", "%s", d->site);
    print_if_known("Publisher", d->publisher);
    print_if_known("Class", d->classification);
    print_detail("File", "%s%s%s, %s", d->file_name ? d->file_name : "", d->file_name ? ", " : "",
                 d->format, as_size(d->size).text);
    print_each("Address", d->urls);
    print_each("Formerly", d->former_urls);
    print_if_known("Linked from", d->via);
    print_if_known("Deposited by", d->depositor);
    print_detail("Change", "%s", change);
    return EXIT_DONE;
}

static void print_standing(const webarc_document *d)
{
    SCOPED(memory) char *how = who_and_when(d->judged_by, d->judged);
    SCOPED(memory) char *where = text_format(" on %s", d->elsewhere_site ? d->elsewhere_site : "");
    print_selection("Selection", d->selection, how, d->reason);
    print_selection("Proposal", d->proposal, "", d->proposal_reason);
    print_selection("Elsewhere", d->elsewhere, where, d->elsewhere_reason);
}

static exit_code list(webarc_cursor **out, webarc_store *store, webarc_kind kind,
                      webarc_field field, const char *id)
{
    SCOPED(query) webarc_query *query = NULL;
    CHECK(webarc_query_new(&query, kind));
    CHECK(webarc_query_where_text(query, field, WEBARC_EQ, id));
    return conclude(webarc_query_run(out, store, query));
}

static exit_code print_versions(webarc_store *store, const char *id)
{
    SCOPED(cursor) webarc_cursor *cursor = NULL;
    const webarc_document_version *v;
    webarc_status status;
    TRY(list(&cursor, store, WEBARC_KIND_DOCUMENT_VERSION, WEBARC_DOCUMENT_VERSION_DOCUMENT, id));
    while ((status = webarc_document_version_next(&v, cursor)) == WEBARC_OK) {
        SCOPED(memory) char *label = text_format("Version %" PRId64, v->number);
        SCOPED(memory) char *how = who_and_when(v->judged_by, v->judged);
        print_detail(label, "%s, %s", as_moment(v->time).text, v->replay_path);
        if (!v->present)
            print_selection("", v->selection, how, v->reason);
    }
    return conclude(status);
}

static exit_code print_duplicates(webarc_store *store, const char *id)
{
    static const char *const labels[] = {[WEBARC_LIKENESS_COPY] = "Same file",
                                         [WEBARC_LIKENESS_TWIN] = "Same text",
                                         [WEBARC_LIKENESS_NEAR] = "Similar"};
    SCOPED(cursor) webarc_cursor *cursor = NULL;
    const webarc_duplicate *d;
    webarc_status status;
    TRY(list(&cursor, store, WEBARC_KIND_DUPLICATE, WEBARC_DUPLICATE_ID, id));
    while ((status = webarc_duplicate_next(&d, cursor)) == WEBARC_OK)
        if (!text_equals(d->other, id))
            print_detail(labels[d->likeness], "%s on %s: %s, %.1f%%, %s", d->other, d->other_site,
                         d->other_format, d->similarity, selections[d->other_selection]);
    return conclude(status);
}

exit_code print_document(webarc_store *store, const webarc_document *document)
{
    print_line("Document %s: %s", document->id, document->title);
    end_line();
    TRY(print_facts(document));
    print_standing(document);
    TRY(print_versions(store, document->id));
    return print_duplicates(store, document->id);
}

exit_code print_document_news(webarc_store *store, const char *site, int64_t snapshot)
{
    SCOPED(query) webarc_query *query = NULL;
    SCOPED(cursor) webarc_cursor *cursor = NULL;
    const webarc_event *event;
    CHECK(webarc_query_new(&query, WEBARC_KIND_EVENT));
    CHECK(webarc_query_where_text(query, WEBARC_EVENT_TYPE, WEBARC_EQ, "documents-changed"));
    CHECK(webarc_query_where_text(query, WEBARC_EVENT_SITE, WEBARC_EQ, site));
    CHECK(webarc_query_where_int(query, WEBARC_EVENT_SNAPSHOT, WEBARC_EQ, snapshot));
    CHECK(webarc_query_run(&cursor, store, query));
    CHECK(webarc_event_next(&event, cursor));
    if (event)
        print_detail("Documents", "%s", event->detail);
    return EXIT_DONE;
}
