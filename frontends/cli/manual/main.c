/* Prints the tables of commands, options and settings for man, bash, zsh or the check of the
 * interface. The build runs it. */
#include "manual/man.h"
#include "manual/shell.h"
#include "manual/surface.h"
#include "support/exit_code.h"
#include "support/output.h"

int main(int argc, char **argv)
{
    const char *format = argc == 2 ? argv[1] : NULL;
    if (text_equals(format, "man")) {
        print_man_page();
    } else if (text_equals(format, "bash")) {
        print_shell_tables();
    } else if (text_equals(format, "zsh")) {
        print_line("#compdef webarc");
        print_shell_tables();
    } else if (text_equals(format, "surface")) {
        print_surface();
    } else {
        return FAIL(EXIT_USAGE, "usage: webarc_describe man|bash|zsh|surface");
    }
    return output_flush() ? FAIL(EXIT_FAILED, "cannot write to standard output") : EXIT_DONE;
}
