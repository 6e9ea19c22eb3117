/* webarc serve */
#include <signal.h>

#include "commands/commands.h"
#include "commands/lookup.h"
#include "commands/server.h"
#include "common/scoped.h"
#include "support/output.h"

#define USUAL_ADDRESS "127.0.0.1:8080"

static bool can_administer(const webarc_user *user)
{
    return user->role == WEBARC_ROLE_ADMINISTRATOR && user->has_password &&
           user->disabled == WEBARC_NONE;
}

/* Makes the store, if there is none. */
static exit_code find_administrator(bool *found, const invocation *call)
{
    SCOPED(store) webarc_store *store = NULL;
    SCOPED(query) webarc_query *query = NULL;
    SCOPED(cursor) webarc_cursor *cursor = NULL;
    const webarc_user *user;
    TRY(create_store(&store, call));
    CHECK(webarc_query_new(&query, WEBARC_KIND_USER));
    CHECK(webarc_query_run(&cursor, store, query));
    for (*found = false; !*found && webarc_user_next(&user, cursor) == WEBARC_OK;)
        *found = can_administer(user);
    return EXIT_DONE;
}

static void announce(const web_server *server, const invocation *call, bool has_administrator)
{
    print_line("Serving at %s/ until Ctrl-C.", web_server_origin(server));
    print_line("Archived pages are under %s/web/.", web_server_replay_origin(server));
    if (!has_administrator) {
        SCOPED(memory) char *folder = text_for_shell(store_folder(call));
        print_line("Nobody can log in as an administrator yet. In another terminal, make one:");
        print_line("  webarc --store %s user add NAME --role administrator", folder);
        print_line("  webarc --store %s user password NAME", folder);
    }
    if (!has_flag(call, OPTION_JOBS))
        print_line("Queued harvests wait for `webarc run`, unless you serve with --jobs N.");
    output_flush();
}

exit_code run_serve(const invocation *call)
{
    int64_t jobs;
    bool has_administrator;
    TRY(flag_number(&jobs, call, OPTION_JOBS, 1));
    TRY(find_administrator(&has_administrator, call));
    const char *address = flag_value(call, OPTION_LISTEN);
    web_options options = {.listen = address ? address : USUAL_ADDRESS,
                           .replay_listen = flag_value(call, OPTION_REPLAY_LISTEN),
                           .words = flag_value(call, OPTION_WORDS)};

    sigset_t endings = hold_endings();

    web_server *server;
    TRY(start_server(&server, call, options));
    announce(server, call, has_administrator);
    exit_code outcome = EXIT_DONE;
    if (jobs == WEBARC_NONE)
        sigwait(&endings, &(int){0});
    else
        outcome = run_scheduler(call);
    web_server_stop(server);
    return outcome;
}
