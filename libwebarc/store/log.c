#include <stdarg.h>
#include <stdio.h>

#include "base/argument.h"
#include "store/store.h"

enum {
    LONGEST_MESSAGE = 4096
};

webarc_status webarc_store_on_log(webarc_store *store, webarc_log_fn callback, void *context)
{
    WA_NEED(store);
    store->on_log = callback;
    store->log_context = context;
    return WEBARC_OK;
}

void wa_store_log(const webarc_store *store, webarc_log_level level, const char *format, ...)
{
    if (!store->on_log)
        return;
    char text[LONGEST_MESSAGE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    text[wa_utf8_valid_length(wa_str_of(text))] = '\0';
    /* The callback may use the library, and fail. */
    WA_AUTO(wa_failure_restore) wa_failure message = wa_failure_saved();
    store->on_log(level, text, store->log_context);
}
