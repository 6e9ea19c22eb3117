/* webarc-z3950: carries Z39.50 searches to a store's catalogue. libyaz's server does the listening,
 * and forks a process for each client. */
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <webarc/webarc.h>

#include "common/program.h"
#include "session.h"

#define PROGRAM "webarc-z3950"

enum {
    GO_ON = -1,
    LONGEST_ADDRESS = 300
};

static const char usage[] =
    "usage: " PROGRAM " [--store DIR] [--listen ADDR:PORT]\n"
    "\n"
    "Answers Z39.50 searches with the published records of a store.\n"
    "\n"
    "  --store DIR         By default $WEBARC_STORE, or else ./archive.\n"
    "  --listen ADDR:PORT  By default 127.0.0.1:2100. 0.0.0.0 is every IPv4 address.\n"
    "  --help, --version\n";

static const char *store_path, *address = "127.0.0.1:2100";

static int read_options(int argc, char **argv)
{
    static const struct option options[] = {{"store", required_argument, NULL, 's'},
                                            {"listen", required_argument, NULL, 'l'},
                                            {"help", no_argument, NULL, 'h'},
                                            {"version", no_argument, NULL, 'V'},
                                            {NULL}};
    int option;
    while ((option = getopt_long(argc, argv, "h", options, NULL)) == 's' || option == 'l')
        *(option == 's' ? &store_path : &address) = optarg;
    if (option == -1 && optind == argc)
        return GO_ON;
    if (option == 'V')
        printf(PROGRAM " %s\n", webarc_version());
    else
        fputs(usage, option == 'h' ? stdout : stderr);
    return option == 'h' || option == 'V' ? EXIT_DONE : EXIT_USAGE;
}

/* libyaz would take ":2100" or "2100" for something else than was meant. */
static int check_address(void)
{
    const char *colon = strrchr(address, ':');
    char *end = NULL;
    long port = colon && colon > address ? strtol(colon + 1, &end, 10) : 0;
    if (port > 0 && port <= UINT16_MAX && !*end && strlen(address) <= LONGEST_ADDRESS)
        return GO_ON;
    fputs(PROGRAM ": --listen takes an address and a port, such as 127.0.0.1:2100\n", stderr);
    return EXIT_USAGE;
}

static int check_store(void)
{
    webarc_store *store = NULL;
    if (webarc_store_open(&store, store_path, 0) != WEBARC_OK) {
        fprintf(stderr, PROGRAM ": %s\n", webarc_error_message());
        return EXIT_FAILED;
    }
    webarc_store_free(store);
    return GO_ON;
}

static bend_initresult *begin(bend_initrequest *request)
{
    return session_begin(request, store_path);
}

static void announce(statserv_options_block *server)
{
    (void)server;
    fprintf(stderr, "Z39.50 is answered at %s\n", address);
}

int main(int argc, char **argv)
{
    store_path = usual_store();
    int code = read_options(argc, argv);
    code = code == GO_ON ? check_address() : code;
    code = code == GO_ON ? check_store() : code;
    if (code != GO_ON)
        return code;
    /* libyaz would log what each reader asks for. */
    char name[] = PROGRAM, log_levels[] = "-vnone,fatal,warn";
    char listener[sizeof "tcp:" + LONGEST_ADDRESS];
    snprintf(listener, sizeof listener, "tcp:%s", address);
    statserv_getcontrol()->bend_start = announce;
    return statserv_main(3, (char *[]){name, log_levels, listener, NULL}, begin, session_end);
}
