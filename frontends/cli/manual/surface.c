#include "manual/surface.h"

#include <stdint.h>

#include "line/command.h"
#include "support/output.h"

static void print_options(const char *name, const option_id *ids)
{
    for (; ids && *ids != OPTION_END; ids++)
        print_line("command %s: flag --%s%s", name, option_table[*ids].name,
                   option_table[*ids].placeholder ? " VALUE" : "");
}

static void print_operands(const command *topic)
{
    bool is_endless = topic->most_operands == SIZE_MAX;
    size_t count = is_endless ? topic->least_operands : topic->most_operands;
    for (size_t place = 1; place <= count; place++)
        print_line("command %s: operand %zu, %s", topic->name, place,
                   place <= topic->least_operands ? "required" : "optional");
    if (is_endless)
        print_line("command %s: any further operands", topic->name);
}

static void print_command(const command *topic)
{
    print_line("command %s", topic->name);
    print_operands(topic);
    print_options(topic->name, topic->options);
    if (topic->takes_settings)
        print_line("command %s: a flag for each setting", topic->name);
    for (size_t i = 0; topic->settings && topic->settings[i]; i++)
        print_line("command %s: flag --%s VALUE", topic->name, topic->settings[i]);
    if (topic->default_verb)
        print_line("command %s: by itself %s", topic->name, topic->default_verb);
    if (topic->listing)
        print_line("command %s: lists kind %d", topic->name, (int)topic->listing->kind);
}

void print_surface(void)
{
    print_options("*", global_options);
    for (const command *each = NULL; (each = command_after(each));)
        print_command(each);
}
