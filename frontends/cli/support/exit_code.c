#include "support/exit_code.h"

#include "common/scoped.h"
#include "support/output.h"

void complain(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    SCOPED(memory) char *message = text_vformat(format, arguments);
    va_end(arguments);
    note("webarc: %s", message);
}
