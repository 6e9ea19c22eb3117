/* webarc rights set, unset and file */
#include <string.h>

#include "commands/commands.h"
#include "commands/conditions.h"
#include "commands/document_lookup.h"
#include "commands/lookup.h"
#include "commands/selection.h"
#include "common/scoped.h"
#include "print/body.h"
#include "print/figure.h"
#include "support/output.h"

/* Each is named as the field that it sets. */
static const option_id terms[] = {OPTION_ACCESS, OPTION_EMBARGO,   OPTION_ACCEPTED_ONLY,
                                  OPTION_HOLDER, OPTION_AGREEMENT, OPTION_AGREEMENT_STATE};

enum {
    TERM_COUNT = sizeof terms / sizeof *terms
};

typedef struct changes {
    char *list[TERM_COUNT + 1];
    const char *file; /* "" takes it away */
} changes;

static void release_changes(changes *asked)
{
    for (char **change = asked->list; *change; change++)
        free(*change);
}

static const char *const *list_of(const changes *asked)
{
    return (const char *const *)asked->list;
}

static changes read_changes(const invocation *call)
{
    changes asked = {.file = flag_value(call, OPTION_FILE)};
    for (size_t i = 0, count = 0; i < TERM_COUNT; i++) {
        const char *value = flag_value(call, terms[i]);
        if (value)
            asked.list[count++] = text_format("%s=%s", option_table[terms[i]].name, value);
    }
    return asked;
}

/* The one rule that a command line names. */
typedef struct rule {
    webarc_site *site;
    webarc_document *document;
    const char *within;
} rule;

static void release_rule(rule *named)
{
    webarc_row_free(named->site);
    webarc_row_free(named->document);
}

static exit_code find_rule(rule *named, const invocation *call, webarc_store *store)
{
    const char *prefix = flag_value(call, OPTION_PREFIX), *site = call->operands[0];
    if (prefix && !strchr(prefix, '/'))
        return FAIL(EXIT_USAGE, "--prefix needs the start of a URL, such as example.org/docs/");
    named->within = prefix;
    if (has_flag(call, OPTION_DOCUMENT)) {
        TRY(find_document(&named->document, store, call, flag_value(call, OPTION_DOCUMENT)));
        named->within = named->document->id;
        site = site ? site : named->document->site;
    }
    return find_site(&named->site, store, site);
}

static void print_changed(const rule *named)
{
    print_line("Changed the rights of %s%s%s.", named->within ? named->within : "",
               named->within ? " in " : "", named->site->name);
}

/* The file goes first, as the likelier to be wrong. */
static exit_code change_one(const invocation *call, webarc_store *store, const changes *asked)
{
    SCOPED(rule) rule named = {0};
    TRY(find_rule(&named, call, store));
    const char *site = named.site->name;
    if (asked->file)
        CHECK(webarc_rights_attach_agreement(store, site, named.within,
                                             asked->file[0] ? asked->file : NULL));
    if (asked->list[0])
        CHECK(webarc_rights_set(store, site, named.within, list_of(asked)));
    print_changed(&named);
    return EXIT_DONE;
}

static exit_code change_sites(const invocation *call, webarc_store *store,
                              const webarc_query *sites, int64_t *count)
{
    SCOPED(changes) changes asked = read_changes(call);
    return conclude(webarc_rights_set_all(count, store, sites, list_of(&asked), NULL));
}

static exit_code change_documents_of(const invocation *call, webarc_store *store, const char *site,
                                     int64_t *count)
{
    SCOPED(changes) changes asked = read_changes(call);
    SCOPED(query) webarc_query *documents = NULL;
    int64_t part;
    CHECK(webarc_query_new(&documents, WEBARC_KIND_DOCUMENT));
    CHECK(webarc_query_where_text(documents, WEBARC_DOCUMENT_SITE, WEBARC_EQ, site));
    TRY(add_conditions(documents, WEBARC_KIND_DOCUMENT, call, OPTION_DOCUMENTS));
    CHECK(webarc_rights_set_all(&part, store, documents, list_of(&asked), NULL));
    *count += part;
    return EXIT_DONE;
}

static exit_code change_documents(const invocation *call, webarc_store *store,
                                  const webarc_query *sites, int64_t *count)
{
    SCOPED(cursor) webarc_cursor *cursor = NULL;
    const webarc_site *site;
    webarc_status status;
    CHECK(webarc_query_run(&cursor, store, sites));
    while ((status = webarc_site_next(&site, cursor)) == WEBARC_OK)
        TRY(change_documents_of(call, store, site->name, count));
    return conclude(status);
}

static exit_code change_many(const invocation *call, webarc_store *store)
{
    bool is_of_documents = has_flag(call, OPTION_DOCUMENTS);
    int64_t count;
    TRY(act_on_sites(&count, call, store, call->operands,
                     is_of_documents ? change_documents : change_sites));
    print_line("Changed the rights of %s.",
               as_amount(count, is_of_documents ? "document" : "site").text);
    return EXIT_DONE;
}

exit_code run_rights_set(const invocation *call)
{
    SCOPED(changes) changes asked = read_changes(call);
    SCOPED(store) webarc_store *store = NULL;
    bool is_many = call->operand_count > 1 || has_flag(call, OPTION_COLLECTION) ||
                   has_flag(call, OPTION_WHERE) || has_flag(call, OPTION_DOCUMENTS);
    TRY(refuse_together(call, OPTION_PREFIX, OPTION_DOCUMENT));
    if (!asked.list[0] && !asked.file)
        return FAIL(EXIT_USAGE, "say what to set, such as --access open");
    if (is_many && (has_flag(call, OPTION_PREFIX) || has_flag(call, OPTION_DOCUMENT) ||
                    has_flag(call, OPTION_FILE)))
        return FAIL(EXIT_USAGE, "--prefix, --document and --file are for one site at a time");
    TRY(open_store(&store, call));
    return is_many ? change_many(call, store) : change_one(call, store, &asked);
}

exit_code run_rights_unset(const invocation *call)
{
    SCOPED(store) webarc_store *store = NULL;
    SCOPED(rule) rule named = {0};
    TRY(refuse_together(call, OPTION_PREFIX, OPTION_DOCUMENT));
    TRY(open_store(&store, call));
    TRY(find_rule(&named, call, store));
    CHECK(webarc_rights_remove(store, named.site->name, named.within));
    print_changed(&named);
    return EXIT_DONE;
}

exit_code run_rights_agreement(const invocation *call)
{
    SCOPED(store) webarc_store *store = NULL;
    SCOPED(rule) rule named = {0};
    SCOPED(body) webarc_body *body = NULL;
    TRY(refuse_together(call, OPTION_PREFIX, OPTION_DOCUMENT));
    TRY(open_store(&store, call));
    TRY(find_rule(&named, call, store));
    CHECK(webarc_body_open_agreement(&body, store, named.site->name, named.within));
    return print_body(body);
}
