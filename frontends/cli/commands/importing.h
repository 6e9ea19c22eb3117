/* What the imports of sites and of records share: the flags for a file, and the report. */
#ifndef CLI_COMMANDS_IMPORTING_H
#define CLI_COMMANDS_IMPORTING_H

#include <webarc/directory.h>

#include "line/invocation.h"
#include "print/watch.h"

typedef struct import_report {
    const invocation *call;
    const char *noun;   /* "site" or "record" */
    const char *source; /* as it was typed */
    watch *progress;
    int64_t counts[WEBARC_IMPORT_EFFECT_NOTED + 1];
} import_report;

/* The values of --map, in a list that ends with NULL and is for free. */
const char **column_map(const invocation *call);

/* "-" is standard input. */
const char *input_path(const char *operand);

/* As conclude, for the call that opens a file. */
exit_code conclude_opening(webarc_status status, const invocation *call);

/* The live line, for free. */
char *describe_import(const webarc_task *task, const char *noun);

/* A callback, whose context is the report. */
void report_entry(const webarc_import_entry *entry, void *context);

/* Prints the totals, unless the import failed before it did anything. */
exit_code conclude_import(webarc_status status, const import_report *report);

#endif
