/* A command line, once it is parsed. Its text is borrowed from argv. */
#ifndef CLI_LINE_INVOCATION_H
#define CLI_LINE_INVOCATION_H

#include <webarc/settings.h>

#include "line/command.h"

typedef struct given_flag {
    option_id id;
    const char *value; /* "" for a flag that takes none */
} given_flag;

struct invocation {
    const command *command; /* as far as it was named: a group, or even NULL */
    const char **operands;  /* ends with NULL */
    size_t operand_count;
    given_flag *flags;         /* in the order given; ends with OPTION_END */
    webarc_settings *settings; /* from the flags that are settings */
    size_t setting_count;      /* of those flags */
};

void invocation_release(invocation *call);

/* The last value that a flag was given, or NULL. */
const char *flag_value(const invocation *call, option_id id);
bool has_flag(const invocation *call, option_id id);

/* Reads a flag's value as a whole number from `least` up. WEBARC_NONE if it was not given. */
exit_code flag_number(int64_t *out, const invocation *call, option_id id, int64_t least);

/* As flag_number for any text, which may be NULL. `what` names it in the message. */
exit_code read_number(int64_t *out, const char *text, const char *what, int64_t least);

/* The end of the period that a flag names. WEBARC_NONE if it was not given. */
exit_code flag_time(webarc_time *out, const invocation *call, option_id id);

/* Has the call's settings remove each that --unset names. */
exit_code apply_unset(const invocation *call);

/* A usage error if both flags were given. */
exit_code refuse_together(const invocation *call, option_id one, option_id other);

#endif
