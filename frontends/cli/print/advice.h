/* What to type next, in a form that can be pasted into a shell. */
#ifndef CLI_PRINT_ADVICE_H
#define CLI_PRINT_ADVICE_H

#include <webarc/decision.h>

#include "line/invocation.h"

/* How a command starts that works on this call's store: "webarc --store DIR". For free. */
char *advice_program(const invocation *call);

/* A setting as its flag: "--exclude '\.iso$'". For free. */
char *advice_flag(const char *setting, const char *value);

/* The rule of that name, or NULL. `name` may be NULL. */
const webarc_crawl_rule_info *advice_rule(const char *name);

/* Prints, after a blank line, a command to try: `verbs`, the site's name, and `flags` if any. */
void print_next(const invocation *call, const char *verbs, const char *site, const char *flags);

void print_how_to_view(const invocation *call, const char *site);

#endif
