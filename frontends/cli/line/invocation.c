#include "line/invocation.h"

#include <errno.h>
#include <inttypes.h>

#include "common/scoped.h"

void invocation_release(invocation *call)
{
    free(call->operands);
    free(call->flags);
    webarc_settings_free(call->settings);
}

const char *flag_value(const invocation *call, option_id id)
{
    const char *value = NULL;
    for (const given_flag *flag = call->flags; flag->id != OPTION_END; flag++) {
        if (flag->id == id)
            value = flag->value;
    }
    return value;
}

bool has_flag(const invocation *call, option_id id)
{
    return flag_value(call, id) != NULL;
}

exit_code read_number(int64_t *out, const char *text, const char *what, int64_t least)
{
    *out = WEBARC_NONE;
    if (!text)
        return EXIT_DONE;
    errno = 0;
    *out = strtoll(text, NULL, 10);
    if (!text_is_digits(text) || errno == ERANGE || *out < least)
        return FAIL(EXIT_USAGE, "%s must be a whole number from %" PRId64 " up, not \"%s\"", what,
                    least, text);
    return EXIT_DONE;
}

exit_code flag_number(int64_t *out, const invocation *call, option_id id, int64_t least)
{
    SCOPED(memory) char *flag = text_format("--%s", option_table[id].name);
    return read_number(out, flag_value(call, id), flag, least);
}

exit_code flag_time(webarc_time *out, const invocation *call, option_id id)
{
    const char *period = flag_value(call, id);
    *out = WEBARC_NONE;
    return period ? conclude(webarc_time_parse(NULL, out, period)) : EXIT_DONE;
}

exit_code apply_unset(const invocation *call)
{
    for (const given_flag *flag = call->flags; flag->id != OPTION_END; flag++)
        if (flag->id == OPTION_UNSET)
            CHECK(webarc_settings_set(call->settings, flag->value, NULL));
    return EXIT_DONE;
}

exit_code refuse_together(const invocation *call, option_id one, option_id other)
{
    if (has_flag(call, one) && has_flag(call, other))
        return FAIL(EXIT_USAGE, "--%s and --%s cannot be used together", option_table[one].name,
                    option_table[other].name);
    return EXIT_DONE;
}
