#include "support/password.h"

#include <stdio.h>
#include <string.h>
#include <termios.h>
#include <unistd.h>

#include "common/scoped.h"
#include "support/output.h"

enum {
    ROOM = 2048 /* for more than the library takes, so that it can refuse what is too long */
};

static exit_code read_line(char *line)
{
    size_t length = 0;
    for (int c; length < ROOM - 1 && (c = getchar()) != EOF && c != '\n';)
        line[length++] = (char)c;
    if (strlen(line) < length)
        return FAIL(EXIT_USAGE, "a password cannot hold a NUL");
    if (length > 0 && line[length - 1] == '\r')
        line[length - 1] = '\0';
    return EXIT_DONE;
}

static exit_code ask_twice(char *password)
{
    SCOPED(memory) char *again = allocate(ROOM, 1);
    note("New password:");
    TRY(read_line(password));
    note("Once more:");
    TRY(read_line(again));
    return text_equals(password, again) ? EXIT_DONE : FAIL(EXIT_FAILED, "the two are not the same");
}

exit_code read_new_password(char **out)
{
    struct termios usual;
    *out = allocate(ROOM, 1);
    if (tcgetattr(STDIN_FILENO, &usual) != 0)
        return read_line(*out);
    struct termios silent = usual;
    silent.c_lflag &= ~(tcflag_t)ECHO;
    tcsetattr(STDIN_FILENO, TCSAFLUSH, &silent);
    exit_code code = ask_twice(*out);
    tcsetattr(STDIN_FILENO, TCSAFLUSH, &usual);
    return code;
}
