#include "commands/seeds.h"

#include <string.h>
#include <strings.h>

#include "common/scoped.h"

bool is_bare_word(const char *operand)
{
    return !strpbrk(operand, ".:/") && strcasecmp(operand, "localhost") != 0;
}

static exit_code add_seed(webarc_settings *settings, const char *url)
{
    if (!*url)
        return FAIL(EXIT_USAGE, "a seed cannot be empty");
    return conclude(webarc_settings_add(settings, "seed", url));
}

exit_code check_seed(const char *url)
{
    SCOPED(settings) webarc_settings *scratch = NULL;
    CHECK(webarc_settings_new(&scratch));
    return add_seed(scratch, url);
}

exit_code add_further_seeds(const invocation *call)
{
    for (const char **url = call->operands + 1; *url; url++) {
        if (**url && is_bare_word(*url))
            return FAIL(EXIT_USAGE, "\"%s\" is not a URL; if it is a host, write http://%s/", *url,
                        *url);
        TRY(add_seed(call->settings, *url));
    }
    return EXIT_DONE;
}
