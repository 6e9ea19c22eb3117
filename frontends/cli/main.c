/* webarc: the command line of libwebarc.
 *
 * A folder includes only from those above it in this list:
 *     support/   text, output, exit codes
 *     line/      what a command is, and parsing
 *     print/     tables, summaries, help and progress
 *     commands/  the table of commands, and what each does
 *     manual/    a program of its own, which writes the man page and shell completion
 */
#include <errno.h>
#include <malloc.h>
#include <signal.h>
#include <string.h>

#include "line/parse.h"
#include "print/help.h"
#include "print/watch.h"
#include "support/output.h"

static void point_to_help(const command *named)
{
    if (named)
        note("See \"webarc %s --help\".", named->name);
    else
        note("See \"webarc --help\".");
}

static exit_code run_command(const invocation *call)
{
    exit_code code = call->command->run(call);
    bool is_behind = call->command->may_publish && watch_has_logged_error();
    return code == EXIT_DONE && is_behind ? EXIT_ATTENTION : code;
}

static exit_code run(const invocation *call)
{
    if (has_flag(call, OPTION_VERSION)) {
        print_line("webarc %s", webarc_version());
        return EXIT_DONE;
    }
    if (has_flag(call, OPTION_HELP)) {
        print_help(call->command);
        return EXIT_DONE;
    }
    if (call->command && call->command->run)
        return run_command(call);
    output_divert();
    print_help(call->command);
    return EXIT_USAGE;
}

/* A reader that has seen enough, as `head` does, is no failure. */
static exit_code finish_output(exit_code code)
{
    int error = output_flush();
    if (error && error != EPIPE)
        return FAIL(EXIT_FAILED, "cannot write to standard output: %s", strerror(error));
    return code;
}

/* A harvest takes and frees a buffer for each body. glibc would hand that memory back at once, and
 * the kernel would clear it again. */
static void keep_freed_memory(void)
{
#ifdef M_TRIM_THRESHOLD
    mallopt(M_MMAP_THRESHOLD, 2 << 20);
    mallopt(M_TRIM_THRESHOLD, 16 << 20);
#endif
}

int main(int argc, char **argv)
{
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN); /* a file size limit is then reported like a full disk */
    keep_freed_memory();

    invocation call;
    exit_code code = parse_arguments(&call, argv + (argc > 0));
    if (code == EXIT_DONE)
        code = run(&call);
    else if (code == EXIT_USAGE)
        point_to_help(call.command);
    invocation_release(&call);
    return (int)finish_output(code);
}
