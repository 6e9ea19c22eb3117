/* A snapshot, as a curator reads it. */
#ifndef CLI_PRINT_SUMMARY_H
#define CLI_PRINT_SUMMARY_H

#include <webarc/snapshot.h>

#include "line/invocation.h"

exit_code print_summary(const invocation *call, webarc_store *store,
                        const webarc_snapshot *snapshot);

/* EXIT_ATTENTION unless it is complete. One that is held needs attention too, and that is noted. */
exit_code conclude_snapshot(const webarc_snapshot *snapshot);

/* One part of the summary: the URLs that each rule refused, and the flag that would take them. */
void print_refusals(const webarc_snapshot *snapshot);

/* Another, which sites have too: up to `most` seeds, a line each. */
void print_seeds(const char *const *seeds, size_t most);

#endif
