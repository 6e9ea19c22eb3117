#include "manual/shell.h"

#include <stdint.h>

#include "common/scoped.h"
#include "line/command.h"
#include "support/output.h"

static void print_word(const char *before, const char *word, const char *after)
{
    SCOPED(memory) char *quoted = text_for_shell(word);
    print("%s%s%s", before, quoted, after);
}

static void print_item(const char *name, const char *help)
{
    SCOPED(memory) char *item = text_format("%s:%s", name, help);
    end_line();
    print_word("            ", item, "");
}

static void print_verbs(const command *group)
{
    print("        verbs=(");
    for (const command *each = NULL; (each = command_after(each));) {
        const char *verb = command_verb(group, each);
        if (verb)
            print_item(verb, each->summary);
    }
    print_line(")");
}

static void print_flags(const command *topic)
{
    print("        flags=(%s", topic->takes_settings ? "\"${settings[@]}\"" : "");
    for (size_t i = 0; topic->settings && topic->settings[i]; i++)
        print_item(topic->settings[i], command_setting_at(topic, i)->help);
    const option_id *lists[] = {topic->options, global_options};
    for (size_t i = 0; i < COUNT(lists); i++)
        for (const option_id *id = lists[i]; id && *id != OPTION_END; id++)
            print_item(option_table[*id].name, option_table[*id].help);
    print_line(")");
}

static void print_fields(const listing *rows)
{
    const webarc_field_info *field;
    print("        fields=(");
    for (size_t i = 0; rows && (field = webarc_field_at(rows->kind, i)); i++)
        print_word(i == 0 ? "" : " ", field->name, "");
    print_line(")");
}

/* `within` is what command_verb takes: `topic`, or NULL for the program. */
static void print_command(const command *topic, const command *within)
{
    print_word("    ", topic->name, ")");
    end_line();
    print_verbs(within);
    print_flags(topic);
    print_fields(topic->listing);
    print_word("        operands=", topic->usage ? topic->usage : "", "");
    print_line(" repeats=%d ;;", topic->most_operands == SIZE_MAX);
}

static void begin_lookup(const char *name)
{
    end_line();
    print_line("%s() {", name);
    print_line("    case $1 in");
}

static void end_lookup(void)
{
    print_line("    *) return 1 ;;");
    print_line("    esac");
    print_line("}");
}

static void print_commands(void)
{
    begin_lookup("_webarc_command");
    print_command(&(const command){.name = ""}, NULL);
    for (const command *each = NULL; (each = command_after(each));)
        print_command(each, each);
    end_lookup();
}

static void print_value(const char *name, const char *stands_for, const char *const *choices)
{
    print_word("    ", name, ")");
    print_word(" stands_for=", stands_for, " choices=(");
    for (size_t i = 0; choices && choices[i]; i++)
        print_word(i == 0 ? "" : " ", choices[i], "");
    print_line(") ;;");
}

/* A setting's placeholder is left out, since its NAME or SITE means something else. */
static void print_values(void)
{
    begin_lookup("_webarc_flag");
    for (const option *each = option_table; each < option_table + OPTION_COUNT; each++)
        if (each->placeholder)
            print_value(each->name, each->placeholder, NULL);
    const webarc_setting_info *setting;
    for (size_t i = 0; (setting = webarc_setting_at(i)); i++)
        print_value(setting->name, setting->type == WEBARC_SETTING_TYPE_PATH ? "FILE" : "",
                    setting->words);
    end_lookup();
}

static void print_settings(void)
{
    const webarc_setting_info *setting;
    print_line("_webarc_settings() {");
    print("    settings=(");
    for (size_t i = 0; (setting = webarc_setting_at(i)); i++)
        print_item(setting->name, setting->help);
    print_line(")");
    print_line("}");
}

void print_shell_tables(void)
{
    print_line("# Completion for webarc %s, generated from its tables.", webarc_version());
    end_line();
    print_settings();
    print_commands();
    print_values();
}
