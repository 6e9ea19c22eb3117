#include "support/output.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

#include "common/scoped.h"

static bool diverted;
static int first_error;

static FILE *destination(void)
{
    return diverted ? stderr : stdout;
}

/* Called straight after each write, while errno is still that write's. */
static void remember_error(void)
{
    if (!first_error && ferror(stdout))
        first_error = errno ? errno : EIO;
}

/* What stands for `byte` on a terminal. The controls U+0080 to U+009F are 0xC2 and a second byte;
 * changing only that one makes them an inverted question mark, with no need to look ahead. */
static char harmless(char byte, char previous)
{
    unsigned char code = (unsigned char)byte;
    if (previous == '\xC2' && code >= 0x80 && code <= 0x9F)
        return '\xBF';
    if (byte == '\t' || byte == '\n' || byte == '\r')
        return ' ';
    return (char)(code < 0x20 || code == 0x7F ? '?' : byte);
}

PRINTF_LIKE(3, 0)
static void write_text(FILE *stream, const char *ending, const char *format, va_list arguments)
{
    SCOPED(memory) char *text = text_vformat(format, arguments);
    char previous = '\0';
    for (char *at = text; *at; at++)
        previous = *at = harmless(*at, previous);
    fprintf(stream, "%s%s", text, ending);
    remember_error();
}

void print(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    write_text(destination(), "", format, arguments);
    va_end(arguments);
}

void print_line(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    write_text(destination(), "\n", format, arguments);
    va_end(arguments);
}

void end_line(void)
{
    fputc('\n', destination());
    remember_error();
}

void note(const char *format, ...)
{
    output_flush(); /* keeps the order where both streams go to one place */
    va_list arguments;
    va_start(arguments, format);
    write_text(stderr, "\n", format, arguments);
    va_end(arguments);
}

static bool output_is_terminal(void)
{
    static int answer = -1;
    if (answer < 0)
        answer = isatty(STDOUT_FILENO);
    return answer;
}

static void write_to_terminal(const char *data, size_t size)
{
    static char previous; /* a character may be split between two calls */
    for (const char *at = data; at < data + size; at++) {
        if (*at == '\r')
            continue;
        putchar(*at == '\n' || *at == '\t' ? *at : harmless(*at, previous));
        previous = *at;
    }
}

void print_data(const char *data, size_t size)
{
    if (output_is_terminal())
        write_to_terminal(data, size);
    else
        fwrite(data, 1, size, stdout);
    remember_error();
}

void output_divert(void)
{
    diverted = true;
}

int output_error(void)
{
    return first_error;
}

int output_flush(void)
{
    fflush(stdout);
    remember_error();
    return first_error;
}
