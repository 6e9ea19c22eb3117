/* webarc record add, draft, edit, show, history, terms and harvest */
#include "print/record.h"

#include <string.h>

#include "commands/commands.h"
#include "commands/harvest.h"
#include "commands/list.h"
#include "commands/lookup.h"
#include "commands/record_terms.h"
#include "common/scoped.h"
#include "print/notation.h"
#include "support/output.h"

static exit_code show(const invocation *call, const webarc_card *card, const webarc_record *record)
{
    return has_flag(call, OPTION_JSON) ? print_row(card, WEBARC_ROW_FORMAT_JSON)
                                       : print_record(card, record);
}

static exit_code save(const invocation *call, webarc_store *store, webarc_record *record)
{
    SCOPED(row) webarc_card *card = NULL;
    const char *warning;
    bool publishes = has_flag(call, OPTION_RECORD_PUBLISH);
    CHECK(webarc_record_save(&card, store, record,
                             publishes ? WEBARC_RECORD_STATE_PUBLISHED : WEBARC_RECORD_STATE_NONE));
    TRY(show(call, card, record));
    output_flush();
    for (size_t i = 0; (warning = webarc_record_warning_at(record, i)); i++)
        complain("warning: %s", warning);
    return EXIT_DONE;
}

exit_code run_record_add(const invocation *call)
{
    SCOPED(store) webarc_store *store = NULL;
    SCOPED(record) webarc_record *record = NULL;
    CHECK(webarc_record_new(&record));
    TRY(apply_terms(record, call, call->operands));
    if (!webarc_record_statement_at(record, 0))
        return FAIL(EXIT_USAGE, "say something about it, as in: webarc %s", call->command->example);
    TRY(create_store(&store, call));
    return save(call, store, record);
}

exit_code run_record_draft(const invocation *call)
{
    SCOPED(store) webarc_store *store = NULL;
    SCOPED(row) webarc_site *site = NULL;
    SCOPED(record) webarc_record *record = NULL;
    TRY(open_store(&store, call));
    TRY(find_site(&site, store, call->operands[0]));
    CHECK(webarc_record_draft(&record, store, site->name));
    TRY(apply_terms(record, call, call->operands + 1));
    return save(call, store, record);
}

static exit_code load(webarc_record **record, webarc_store **store, const invocation *call)
{
    int64_t revision;
    TRY(flag_number(&revision, call, OPTION_REVISION, 1));
    TRY(open_store(store, call));
    return conclude(webarc_record_load(record, *store, call->operands[0], revision));
}

exit_code run_record_edit(const invocation *call)
{
    SCOPED(store) webarc_store *store = NULL;
    SCOPED(record) webarc_record *record = NULL;
    if (!has_terms(call, call->operands + 1))
        return FAIL(EXIT_USAGE, "say what to change, as in: webarc %s", call->command->example);
    TRY(load(&record, &store, call));
    TRY(apply_terms(record, call, call->operands + 1));
    return save(call, store, record);
}

static exit_code print_whole(const webarc_record *record, webarc_record_format form)
{
    SCOPED(text) char *text = NULL;
    CHECK(webarc_record_write(&text, record, form));
    print_data(text, strlen(text));
    end_line();
    return EXIT_DONE;
}

exit_code run_record_show(const invocation *call)
{
    SCOPED(store) webarc_store *store = NULL;
    SCOPED(record) webarc_record *record = NULL;
    SCOPED(row) webarc_card *card = NULL;
    const char *form = flag_value(call, OPTION_RECORD_FORM);
    bool is_json = text_equals(form, "json");
    TRY(refuse_together(call, OPTION_JSON, OPTION_RECORD_FORM));
    TRY(refuse_together(call, OPTION_JSON, OPTION_REVISION));
    if (form && !is_json && !text_equals(form, "oai_dc"))
        return FAIL(EXIT_USAGE, "--format is oai_dc or json, not \"%s\"", form);
    TRY(load(&record, &store, call));
    if (form)
        return print_whole(record,
                           is_json ? WEBARC_RECORD_FORMAT_JSON : WEBARC_RECORD_FORMAT_OAI_DC);
    CHECK(webarc_card_find(&card, store, call->operands[0]));
    return show(call, card, record);
}

exit_code run_record_history(const invocation *call)
{
    SCOPED(list_request) list_request request = {0};
    SCOPED(store) webarc_store *store = NULL;
    SCOPED(row) webarc_card *card = NULL;
    SCOPED(row) webarc_site *site = NULL;
    TRY(list_request_read(&request, call));
    TRY(open_store(&store, call));
    TRY(find_flagged_site(&site, store, call));
    if (call->operands[0]) {
        CHECK(webarc_card_find(&card, store, call->operands[0]));
        CHECK(webarc_query_where_text(request.query, WEBARC_REVISION_RECORD, WEBARC_EQ, card->id));
    }
    return list_request_run(&request, store, name_of(site), WEBARC_NONE);
}

exit_code run_record_terms(const invocation *call)
{
    (void)call;
    print_terms();
    return EXIT_DONE;
}

exit_code run_record_harvest(const invocation *call)
{
    SCOPED(store) webarc_store *store = NULL;
    SCOPED(row) webarc_site *site = NULL;
    TRY(open_store(&store, call));
    CHECK(webarc_record_make_site(&site, store, call->operands[0], call->settings));
    return harvest_site(call, store, site);
}
