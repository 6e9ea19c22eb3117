#include "print/notation.h"

#include <string.h>

#include "common/scoped.h"
#include "support/output.h"

exit_code print_row(const void *row, webarc_row_format notation)
{
    SCOPED(text) char *line = NULL;
    CHECK(webarc_row_write(&line, row, notation));
    print_data(line, strlen(line));
    end_line();
    return EXIT_DONE;
}

void print_json_text(const char *before, const char *text)
{
    print("%s%s", before, text ? "\"" : "null");
    if (!text)
        return;
    for (; *text; text++) {
        if (*text == '"' || *text == '\\')
            print("\\%c", *text);
        else if ((unsigned char)*text < 0x20)
            print("\\u%04x", (unsigned)*text);
        else
            print_data(text, 1);
    }
    print("\"");
}
