#include "print/flow.h"

#include <string.h>

#include "common/scoped.h"
#include "support/output.h"

enum {
    LINE_WIDTH = 79,
    MARGIN = 2,
    GAP = 2
};

static void start_line(flow *line)
{
    end_line();
    print("%*s", line->indent, "");
    line->column = line->indent;
}

flow flow_begin(const char *label, int indent)
{
    flow line = {.indent = indent, .column = indent};
    int used = *label ? MARGIN + text_width(label) : 0;
    if (*label)
        print("%*s%s", MARGIN, "", label);
    if (*label && used + GAP > indent)
        start_line(&line);
    else
        print("%*s", indent - used, "");
    return line;
}

static void separate(flow *line, const char *separator, int next_width)
{
    print("%s", separator);
    line->column += text_width(separator) + 1;
    if (line->column + next_width > LINE_WIDTH)
        start_line(line);
    else
        print(" ");
}

void flow_item(flow *line, const char *separator, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    SCOPED(memory) char *item = text_vformat(format, arguments);
    va_end(arguments);
    if (line->has_items)
        separate(line, separator, text_width(item));
    print("%s", item);
    line->column += text_width(item);
    line->has_items = true;
}

void flow_words(flow *line, const char *text)
{
    while (*text) {
        size_t length = strcspn(text, " ");
        flow_item(line, "", "%.*s", (int)length, text);
        text += length + strspn(text + length, " ");
    }
}

void print_paragraph(const char *label, int indent, const char *text)
{
    flow line = flow_begin(label, indent);
    flow_words(&line, text);
    end_line();
}

void print_detail(const char *label, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    SCOPED(memory) char *text = text_vformat(format, arguments);
    va_end(arguments);
    flow_begin(label, DETAIL_INDENT);
    print_line("%s", text);
}

void print_if_known(const char *label, const char *text)
{
    if (text)
        print_detail(label, "%s", text);
}
