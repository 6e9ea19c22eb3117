/* webarc view */
#include <spawn.h>
#include <string.h>
#include <unistd.h>

#include "commands/commands.h"
#include "commands/lookup.h"
#include "commands/server.h"
#include "common/scoped.h"
#include "support/output.h"

static exit_code find_latest_site(webarc_site **out, webarc_store *store)
{
    SCOPED(query) webarc_query *query = NULL;
    SCOPED(cursor) webarc_cursor *cursor = NULL;
    const webarc_snapshot *snapshot;
    CHECK(webarc_query_new(&query, WEBARC_KIND_SNAPSHOT));
    CHECK(webarc_query_sort(query, WEBARC_SNAPSHOT_STARTED, WEBARC_DESCENDING));
    CHECK(webarc_query_limit(query, 1));
    CHECK(webarc_query_run(&cursor, store, query));
    webarc_status status = webarc_snapshot_next(&snapshot, cursor);
    if (status == WEBARC_END)
        return FAIL(EXIT_FAILED, "nothing has been harvested yet");
    CHECK(status);
    return find_site(out, store, snapshot->site);
}

/* An imported site may lack its seeds. WEBARC_END if it has no capture at all. */
static webarc_status link_to_first_capture(char **out, webarc_store *store, const webarc_site *site)
{
    SCOPED(query) webarc_query *query = NULL;
    SCOPED(cursor) webarc_cursor *cursor = NULL;
    const webarc_capture *capture;
    webarc_status status = webarc_query_new(&query, WEBARC_KIND_CAPTURE);
    if (status == WEBARC_OK)
        status = webarc_query_where_text(query, WEBARC_CAPTURE_SITE, WEBARC_EQ, site->name);
    if (status == WEBARC_OK)
        status = webarc_query_run(&cursor, store, query);
    if (status == WEBARC_OK)
        status = webarc_capture_next(&capture, cursor);
    return status == WEBARC_OK
               ? webarc_replay_link(out, store, capture->id, WEBARC_REPLAY_STYLE_PAGE)
               : status;
}

static webarc_status link_to_start(char **out, webarc_store *store, const webarc_site *site,
                                   webarc_time at)
{
    for (const char *const *seed = site->seeds; *seed; seed++) {
        SCOPED(row) webarc_capture *capture = NULL;
        webarc_status status = webarc_capture_find(&capture, store, *seed, site->name, at);
        if (status == WEBARC_OK)
            return webarc_replay_link(out, store, capture->id, WEBARC_REPLAY_STYLE_PAGE);
        if (status != WEBARC_ERR_NOT_FOUND)
            return status;
    }
    return link_to_first_capture(out, store, site);
}

static exit_code find_start(char **out, const invocation *call)
{
    SCOPED(store) webarc_store *store = NULL;
    SCOPED(row) webarc_site *site = NULL;
    const char *name = call->operands[0];
    webarc_time at;
    TRY(flag_time(&at, call, OPTION_AT));
    TRY(open_store(&store, call));
    TRY(name ? find_site(&site, store, name) : find_latest_site(&site, store));
    webarc_status status = link_to_start(out, store, site, at);
    if (status == WEBARC_END)
        return FAIL(EXIT_FAILED, "the site %s has no captures yet", site->name);
    CHECK(status);
    return EXIT_DONE;
}

/* Without a display, xdg-open would start a browser in this terminal. */
static const char *choose_browser(void)
{
    const char *named = getenv("BROWSER");
    if (named)
        return *named ? named : NULL;
    bool has_display = getenv("DISPLAY") || getenv("WAYLAND_DISPLAY");
    return has_display && isatty(STDOUT_FILENO) ? "xdg-open" : NULL;
}

/* In a group of its own, so that Ctrl-C here leaves it alone. The link is printed in any case. */
static void open_in_browser(const char *url)
{
    const char *program = choose_browser();
    posix_spawnattr_t attributes;
    if (!program || posix_spawnattr_init(&attributes) != 0)
        return;
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);
    SCOPED(memory) char *name = text_format("%s", program);
    SCOPED(memory) char *address = text_format("%s", url);
    int error =
        posix_spawnp(NULL, name, NULL, &attributes, (char *[]){name, address, NULL}, environ);
    if (error != 0)
        complain("cannot start %s: %s", program, strerror(error));
    posix_spawnattr_destroy(&attributes);
}

exit_code run_view(const invocation *call)
{
    SCOPED(text) char *path = NULL;
    TRY(find_start(&path, call));
    const char *address = flag_value(call, OPTION_REPLAY_LISTEN);
    web_options options = {.replay_listen = address ? address : "127.0.0.1:0"};
    sigset_t endings = hold_endings();
    web_server *server;
    TRY(start_server(&server, call, options));
    SCOPED(memory) char *url = text_format("%s%s", web_server_replay_origin(server), path);
    print_line("%s", url);
    print_line("This link shows the site to whoever has it, for eight hours or until Ctrl-C.");
    output_flush();
    open_in_browser(url);
    sigwait(&endings, &(int){0});
    web_server_stop(server);
    return EXIT_DONE;
}
