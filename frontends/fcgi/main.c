/* webarc-fcgi: the web application, for a web server that speaks FastCGI. */
#include <getopt.h>
#include <stdio.h>

#include "common/program.h"
#include "socket.h"
#include "workers.h"

static const char usage[] =
    "usage: webarc-fcgi [OPTION]...\n"
    "\n"
    "Answers a web server's FastCGI requests for a store's pages, API, protocols and replay, "
    "until\n"
    "SIGTERM. Any number may serve one store.\n"
    "\n"
    "  --store DIR       The store; by default $WEBARC_STORE, or else ./archive.\n"
    "  --database URL    Its PostgreSQL database, if that is not where the store remembers.\n"
    "  --listen WHERE    The path of a socket, or ADDR:PORT. By default it is standard input, "
    "where\n"
    "                    systemd puts it.\n"
    "  --readers-only    Leave out the staff's pages and the API, and let no staff log in.\n"
    "  --replay          Show archived pages and nothing else, whatever the host.\n"
    "  --words FILE      A translation of the interface.\n"
    "  --list-words      Print the built-in words, to be translated.\n"
    "  --list-routes     Print each route's method, path and least role, as JSON.\n"
    "  --help, --version\n";

typedef struct request {
    web_options options;
    bool is_replay;
    int instead; /* the letter of an option that only prints */
} request;

static web_listener listener;

static void complain(const char *failure)
{
    fprintf(stderr, "webarc-fcgi: %s\n", failure);
}

static void announce(void)
{
    const char *where = listener.origin;
    printf("Answering FastCGI at %s.\n",
           text_starts(where, "http://") ? where + strlen("http://") : where);
    fflush(stdout);
}

static void take_option(request *out, int letter)
{
    web_options *options = &out->options;
    const char **text = letter == 's'   ? &options->path
                        : letter == 'd' ? &options->database
                        : letter == 'l' ? &options->listen
                        : letter == 'w' ? &options->words
                                        : NULL;
    if (text)
        *text = optarg;
    else if (letter == 'o')
        options->is_for_readers = true;
    else if (letter == 'r')
        out->is_replay = true;
    else
        out->instead = letter;
}

static bool read_arguments(request *out, int count, char **arguments)
{
    static const struct option known[] = {{"store", required_argument, NULL, 's'},
                                          {"database", required_argument, NULL, 'd'},
                                          {"listen", required_argument, NULL, 'l'},
                                          {"words", required_argument, NULL, 'w'},
                                          {"readers-only", no_argument, NULL, 'o'},
                                          {"replay", no_argument, NULL, 'r'},
                                          {"list-words", no_argument, NULL, 'W'},
                                          {"list-routes", no_argument, NULL, 'R'},
                                          {"help", no_argument, NULL, 'h'},
                                          {"version", no_argument, NULL, 'V'},
                                          {0}};
    for (int letter; (letter = getopt_long(count, arguments, "h", known, NULL)) != -1;) {
        if (letter == '?')
            return false;
        take_option(out, letter);
    }
    return optind == count;
}

static int print(const request *asked)
{
    WEB_TEXT(text);
    if (asked->instead == 'R')
        web_app_list_routes(&text, asked->options.is_for_readers);
    else if (asked->instead == 'W')
        web_app_list_words(&text);
    else if (asked->instead == 'V')
        web_text_printf(&text, "webarc-fcgi %s\n", webarc_version());
    else
        web_text_put(&text, usage);
    return !text.has_failed && fputs(text.data, stdout) >= 0 && fflush(stdout) == 0 ? EXIT_DONE
                                                                                    : EXIT_FAILED;
}

static int serve(const request *asked)
{
    web_app app = {0};
    webarc_status status = web_app_open(&app, &asked->options, "", "");
    if (status == WEBARC_OK)
        status = open_socket(&listener, &asked->options);
    if (status == WEBARC_OK && !run_workers(listener.socket, &app, asked->is_replay, announce)) {
        complain("cannot start its threads");
        status = WEBARC_ERR_MEMORY;
    }
    web_app_close(&app);
    return status == WEBARC_OK            ? EXIT_DONE
           : status == WEBARC_ERR_INVALID ? EXIT_USAGE
                                          : EXIT_FAILED;
}

int main(int count, char **arguments)
{
    request asked = {{.path = usual_store(), .complain = complain}};
    if (!read_arguments(&asked, count, arguments)) {
        fputs(usage, stderr);
        return EXIT_USAGE;
    }
    return asked.instead ? print(&asked) : serve(&asked);
}
