#include "line/parse.h"

#include <ctype.h>
#include <string.h>

#include "common/scoped.h"
#include "support/suggest.h"

typedef struct parser {
    invocation *call;
    char **rest; /* the arguments not yet read */
    size_t flag_count;
} parser;

static bool is_resolved(const invocation *call)
{
    return call->command && call->command->run;
}

static exit_code take_word(invocation *call, const char *word)
{
    if (!is_resolved(call))
        return command_find(&call->command, call->command, word);
    call->operands[call->operand_count++] = word;
    return EXIT_DONE;
}

static exit_code take_default_verb(invocation *call)
{
    const char *verb = call->command ? call->command->default_verb : NULL;
    return verb ? take_word(call, verb) : EXIT_DONE;
}

/* Each of the two searches leaves the nearest name in `best`, for when neither finds the flag. */
static option_id search_options(const option_id *options, suggestion *best)
{
    for (; options && *options != OPTION_END; options++) {
        if (text_equals(option_table[*options].name, best->typed))
            return *options;
        suggestion_consider(best, option_table[*options].name);
    }
    return OPTION_END;
}

static const webarc_setting_info *search_settings(const command *named, suggestion *best)
{
    const webarc_setting_info *setting;
    for (size_t i = 0; (setting = command_setting_at(named, i)); i++) {
        if (text_equals(setting->name, best->typed))
            break;
        suggestion_consider(best, setting->name);
    }
    return setting;
}

/* Fills in `*value` from the next argument, unless it came after '='. What looks like another flag
 * is not taken, for then the value was most likely forgotten. */
static exit_code take_value(parser *parse, const char **value, const char *name,
                            const char *placeholder)
{
    if (*value)
        return EXIT_DONE;
    if (!*parse->rest || text_starts(*parse->rest, "--"))
        return FAIL(EXIT_USAGE, "--%s needs a value: --%s %s", name, name, placeholder);
    *value = *parse->rest++;
    return EXIT_DONE;
}

static exit_code take_option(parser *parse, option_id id, const char *value)
{
    const option *known = &option_table[id];
    if (known->placeholder)
        TRY(take_value(parse, &value, known->name, known->placeholder));
    else if (value)
        return FAIL(EXIT_USAGE, "--%s takes no value", known->name);
    parse->call->flags[parse->flag_count++] = (given_flag){id, value ? value : ""};
    return EXIT_DONE;
}

static exit_code take_setting(parser *parse, const webarc_setting_info *setting, const char *value)
{
    TRY(take_value(parse, &value, setting->name, setting->placeholder));
    parse->call->setting_count++;
    return conclude(webarc_settings_add(parse->call->settings, setting->name, value));
}

static exit_code refuse_flag(const invocation *call, const char *typed, const char *nearest)
{
    int length = (int)strcspn(typed, "=");
    if (nearest)
        complain("there is no flag %.*s; did you mean --%s?", length, typed, nearest);
    else if (is_resolved(call))
        complain("\"%s\" has no flag %.*s", call->command->name, length, typed);
    else
        complain("there is no flag %.*s here; a command's flags follow its name", length, typed);
    return EXIT_USAGE;
}

static exit_code take_flag(parser *parse, const char *argument)
{
    invocation *call = parse->call;
    const char *equals = strchr(argument, '=');
    const char *value = equals ? equals + 1 : NULL;
    const char *start = argument + (text_starts(argument, "--") ? 2 : 0);
    SCOPED(memory) char *name = text_format("%.*s", (int)strcspn(start, "="), start);
    suggestion best = {.typed = name};

    option_id id = search_options(global_options, &best);
    if (id != OPTION_END)
        return take_option(parse, id, value);
    TRY(take_default_verb(call));
    if (is_resolved(call) && (id = search_options(call->command->options, &best)) != OPTION_END)
        return take_option(parse, id, value);
    const webarc_setting_info *setting =
        is_resolved(call) ? search_settings(call->command, &best) : NULL;
    return setting ? take_setting(parse, setting, value)
                   : refuse_flag(call, argument, best.nearest);
}

/* A negative number is a value, though seldom a good one. */
static bool is_flag(const char *argument)
{
    return argument[0] == '-' && argument[1] && !isdigit((unsigned char)argument[1]);
}

static exit_code take_arguments(parser *parse)
{
    bool flags_ended = false;
    while (*parse->rest) {
        const char *argument = *parse->rest++;
        if (flags_ended || !is_flag(argument))
            TRY(take_word(parse->call, argument));
        else if (text_equals(argument, "--"))
            flags_ended = true;
        else
            TRY(take_flag(parse, text_equals(argument, "-h") ? "--help" : argument));
    }
    return EXIT_DONE;
}

static exit_code check_operands(const invocation *call)
{
    const command *named = call->command;
    if (call->operand_count < named->least_operands)
        return FAIL(EXIT_USAGE, "\"%s\" needs %s, as in: webarc %s", named->name, named->usage,
                    named->example);
    if (call->operand_count > named->most_operands)
        return FAIL(EXIT_USAGE, "\"%s\" is one argument too many for \"%s\"",
                    call->operands[named->most_operands], named->name);
    return EXIT_DONE;
}

exit_code parse_arguments(invocation *call, char **arguments)
{
    size_t count = 0;
    while (arguments[count])
        count++;
    *call = (invocation){.operands = allocate(count + 1, sizeof *call->operands),
                         .flags = allocate(count + 1, sizeof *call->flags)};
    CHECK(webarc_settings_new(&call->settings));
    TRY(take_arguments(&(parser){.call = call, .rest = arguments}));
    if (has_flag(call, OPTION_HELP) || has_flag(call, OPTION_VERSION))
        return EXIT_DONE;
    if (text_equals(flag_value(call, OPTION_STORE), ""))
        return FAIL(EXIT_USAGE, "--store needs a folder, and was given an empty name");
    TRY(take_default_verb(call));
    return is_resolved(call) ? check_operands(call) : EXIT_DONE;
}
