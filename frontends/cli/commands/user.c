/* webarc user */
#include "commands/commands.h"
#include "commands/lookup.h"
#include "common/scoped.h"
#include "print/advice.h"
#include "support/output.h"
#include "support/password.h"

static exit_code read_role(webarc_role *out, const invocation *call)
{
    *out = text_index(flag_value(call, OPTION_ROLE), role_words());
    if (*out < WEBARC_ROLE_READER)
        return FAIL(EXIT_USAGE, "give --role reader, contributor, editor or administrator");
    return EXIT_DONE;
}

exit_code run_user_add(const invocation *call)
{
    SCOPED(store) webarc_store *store = NULL;
    SCOPED(row) webarc_user *user = NULL;
    webarc_role role;
    TRY(read_role(&role, call));
    TRY(create_store(&store, call));
    CHECK(webarc_user_add(&user, store, call->operands[0], role));
    print_line("Added the %s %s.", flag_value(call, OPTION_ROLE), user->name);
    print_next(call, "user password", user->name, NULL);
    return EXIT_DONE;
}

exit_code run_user_set(const invocation *call)
{
    SCOPED(store) webarc_store *store = NULL;
    webarc_role role;
    TRY(read_role(&role, call));
    TRY(open_store(&store, call));
    return conclude(webarc_user_set_role(store, call->operands[0], role));
}

exit_code run_user_password(const invocation *call)
{
    SCOPED(store) webarc_store *store = NULL;
    SCOPED(row) webarc_user *user = NULL;
    SCOPED(memory) char *password = NULL;
    TRY(open_store(&store, call));
    CHECK(webarc_user_find(&user, store, call->operands[0]));
    if (!has_flag(call, OPTION_REMOVE))
        TRY(read_new_password(&password));
    return conclude(webarc_user_set_password(store, user->name, password));
}

static exit_code set_disabled(const invocation *call, bool disabled)
{
    SCOPED(store) webarc_store *store = NULL;
    TRY(open_store(&store, call));
    return conclude(webarc_user_set_disabled(store, call->operands[0], disabled));
}

exit_code run_user_disable(const invocation *call)
{
    return set_disabled(call, true);
}

exit_code run_user_enable(const invocation *call)
{
    return set_disabled(call, false);
}

exit_code run_user_token(const invocation *call)
{
    SCOPED(store) webarc_store *store = NULL;
    SCOPED(text) char *secret = NULL;
    webarc_time until = WEBARC_NONE;
    if (call->operands[1])
        CHECK(webarc_time_parse(NULL, &until, call->operands[1]));
    TRY(open_store(&store, call));
    CHECK(
        webarc_token_add(&secret, store, call->operands[0], flag_value(call, OPTION_LABEL), until));
    print_line("%s", secret);
    note("Keep it now: it cannot be shown again.");
    return EXIT_DONE;
}

exit_code run_user_revoke(const invocation *call)
{
    SCOPED(store) webarc_store *store = NULL;
    TRY(open_store(&store, call));
    return conclude(webarc_token_revoke(store, call->operands[0]));
}
