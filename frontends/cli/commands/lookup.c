#include "commands/lookup.h"

#include "common/scoped.h"
#include "print/advice.h"
#include "print/watch.h"
#include "support/output.h"

const char *store_folder(const invocation *call)
{
    return has_flag(call, OPTION_STORE) ? flag_value(call, OPTION_STORE) : usual_store();
}

static exit_code act_as_named(webarc_store *store, const invocation *call)
{
    const char *name = flag_value(call, OPTION_USER);
    if (text_equals(name, "anonymous"))
        return conclude(webarc_store_act_as(store, NULL, WEBARC_ROLE_ANONYMOUS));
    return name ? conclude(webarc_store_act_as(store, name, WEBARC_ROLE_NONE)) : EXIT_DONE;
}

exit_code create_store(webarc_store **out, const invocation *call)
{
    return create_store_in(out, call, flag_value(call, OPTION_DATABASE));
}

static exit_code open_with(webarc_store **out, const invocation *call, const char *database,
                           unsigned flags)
{
    /* A new database would have no such user. */
    CHECK(webarc_store_connect(out, store_folder(call), database,
                               has_flag(call, OPTION_USER) ? 0 : flags));
    return act_as_named(*out, call);
}

exit_code create_store_in(webarc_store **out, const invocation *call, const char *database)
{
    return open_with(out, call, database, WEBARC_OPEN_CREATE);
}

exit_code recover_store(webarc_store **out, const invocation *call)
{
    return open_with(out, call, flag_value(call, OPTION_DATABASE), WEBARC_OPEN_RECOVER);
}

exit_code open_store_if_any(webarc_store **out, const invocation *call)
{
    webarc_status status =
        webarc_store_connect(out, store_folder(call), flag_value(call, OPTION_DATABASE), 0);
    if (status == WEBARC_ERR_NOT_FOUND && !has_flag(call, OPTION_USER))
        return EXIT_DONE;
    CHECK(status);
    if (call->command->may_publish)
        CHECK(webarc_store_on_log(*out, watch_log, NULL));
    return act_as_named(*out, call);
}

exit_code open_store(webarc_store **out, const invocation *call)
{
    TRY(open_store_if_any(out, call));
    if (*out)
        return EXIT_DONE;
    SCOPED(memory) char *program = advice_program(call);
    complain("there is no store in %s", store_folder(call));
    note("Make one with \"%s harvest URL\", or name another with --store DIR.", program);
    return EXIT_FAILED;
}

static exit_code find_only_site(webarc_site **out, webarc_store *store)
{
    SCOPED(query) webarc_query *query = NULL;
    SCOPED(cursor) webarc_cursor *cursor = NULL;
    const webarc_site *site;
    CHECK(webarc_query_new(&query, WEBARC_KIND_SITE));
    CHECK(webarc_query_run(&cursor, store, query));
    CHECK(webarc_site_next(&site, cursor));
    if (!site)
        return FAIL(EXIT_FAILED, "the store has no site yet");
    SCOPED(memory) char *name = text_format("%s", site->name);
    CHECK(webarc_site_next(&site, cursor));
    if (site)
        return FAIL(EXIT_USAGE, "the store has several sites, so name one, such as %s", name);
    return conclude(webarc_site_find(out, store, name));
}

exit_code find_site(webarc_site **out, webarc_store *store, const char *name)
{
    return name ? conclude(webarc_site_find(out, store, name)) : find_only_site(out, store);
}

exit_code find_flagged_site(webarc_site **out, webarc_store *store, const invocation *call)
{
    const char *name = flag_value(call, OPTION_SITE);
    return name ? find_site(out, store, name) : EXIT_DONE;
}

const char *name_of(const webarc_site *site)
{
    return site ? site->name : NULL;
}
