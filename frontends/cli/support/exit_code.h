/* How a command ends. Whoever makes a code other than EXIT_DONE has already said why. */
#ifndef CLI_SUPPORT_EXIT_CODE_H
#define CLI_SUPPORT_EXIT_CODE_H

#include <webarc/status.h>

#include "common/program.h"
#include "support/text.h"

/* Returns from the calling function unless `step` gives EXIT_DONE. */
#define TRY(step)                 \
    do {                          \
        exit_code code_ = (step); \
        if (code_ != EXIT_DONE)   \
            return code_;         \
    } while (0)

/* TRY for a call of the library. */
#define CHECK(call)                     \
    do {                                \
        webarc_status status_ = (call); \
        if (status_ < WEBARC_OK)        \
            return conclude(status_);   \
    } while (0)

/* Says what went wrong on standard error, and yields `code`. */
#define FAIL(code, ...) (complain(__VA_ARGS__), (code))

void complain(const char *format, ...) PRINTF_LIKE(1, 2);

/* The code for the status of the library's last call. After a failure it says the message. */
static inline exit_code conclude(webarc_status status)
{
    if (status >= WEBARC_OK)
        return EXIT_DONE;
    complain("%s", webarc_error_message());
    return status == WEBARC_ERR_INVALID ? EXIT_USAGE : EXIT_FAILED;
}

#endif
