#include "commands/document_lookup.h"

#include <string.h>

#include "commands/lookup.h"
#include "common/scoped.h"

static bool is_address(const char *word)
{
    return strchr(word, '/') != NULL;
}

static exit_code find_by_address(webarc_document **out, webarc_store *store, const invocation *call,
                                 const char *url)
{
    SCOPED(row) webarc_site *site = NULL;
    SCOPED(query) webarc_query *query = NULL;
    SCOPED(cursor) webarc_cursor *cursor = NULL;
    const webarc_document *document;
    TRY(find_flagged_site(&site, store, call));
    CHECK(webarc_query_new(&query, WEBARC_KIND_DOCUMENT));
    CHECK(webarc_query_where_text(query, WEBARC_DOCUMENT_URL, WEBARC_EQ, url));
    if (site)
        CHECK(webarc_query_where_text(query, WEBARC_DOCUMENT_SITE, WEBARC_EQ, site->name));
    CHECK(webarc_query_run(&cursor, store, query));
    CHECK(webarc_document_next(&document, cursor));
    if (!document)
        return FAIL(EXIT_FAILED, "no document has %s as its main address", url);
    CHECK(webarc_document_find(out, store, document->id));
    CHECK(webarc_document_next(&document, cursor));
    if (document)
        return FAIL(EXIT_USAGE, "both %s and %s have the address %s; name one by its id",
                    (*out)->id, document->id, url);
    return EXIT_DONE;
}

exit_code find_document(webarc_document **out, webarc_store *store, const invocation *call,
                        const char *word)
{
    if (is_address(word))
        return find_by_address(out, store, call, word);
    return conclude(webarc_document_find(out, store, word));
}

exit_code find_version(webarc_document_version **out, webarc_store *store, const invocation *call,
                       const char *word)
{
    SCOPED(row) webarc_document *document = NULL;
    if (is_address(word))
        TRY(find_by_address(&document, store, call, word));
    return conclude(webarc_document_version_find(out, store, document ? document->id : word));
}
