/* webarc rights block and lift */
#include "commands/commands.h"
#include "commands/lookup.h"
#include "common/scoped.h"
#include "support/output.h"

static exit_code read_target(webarc_extent *extent, const char **target, const invocation *call)
{
    const char *given[] = {[WEBARC_EXTENT_URL] = call->operands[0],
                           [WEBARC_EXTENT_PREFIX] = flag_value(call, OPTION_PREFIX),
                           [WEBARC_EXTENT_BYTES] = flag_value(call, OPTION_BYTES)};
    int count = 0;
    for (webarc_extent each = WEBARC_EXTENT_URL; each <= WEBARC_EXTENT_BYTES; each++) {
        if (given[each]) {
            *extent = text_starts(given[each], "sha256:") ? WEBARC_EXTENT_BYTES : each;
            *target = given[each];
            count++;
        }
    }
    return count == 1 ? EXIT_DONE : FAIL(EXIT_USAGE, "give one of a URL, --prefix and --bytes");
}

static void describe(const webarc_block *block)
{
    print_line("Blocked %s%s.",
               block->extent == WEBARC_EXTENT_PREFIX ? "all that begins with " : "", block->target);
    for (const char *const *url = block->urls; *url; url++)
        print_line("  The store has it from %s", *url);
}

exit_code run_rights_block(const invocation *call)
{
    SCOPED(store) webarc_store *store = NULL;
    SCOPED(row) webarc_block *block = NULL;
    webarc_extent extent = WEBARC_EXTENT_URL;
    const char *target = NULL;
    TRY(read_target(&extent, &target, call));
    TRY(open_store(&store, call));
    CHECK(webarc_block_add(&block, store, extent, target, flag_value(call, OPTION_REASON),
                           flag_value(call, OPTION_REQUESTER)));
    describe(block);
    return EXIT_DONE;
}

exit_code run_rights_lift(const invocation *call)
{
    SCOPED(store) webarc_store *store = NULL;
    webarc_extent extent = WEBARC_EXTENT_URL;
    const char *target = NULL;
    TRY(read_target(&extent, &target, call));
    TRY(open_store(&store, call));
    return conclude(webarc_block_lift(store, extent, target, flag_value(call, OPTION_REASON)));
}
