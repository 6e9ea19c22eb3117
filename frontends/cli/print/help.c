#include "print/help.h"

#include "common/scoped.h"
#include "print/flow.h"
#include "support/output.h"

enum {
    COMMAND_INDENT = 18,
    FLAG_INDENT = 26
};

const char help_on_layers[] =
    "Settings apply in layers, each over the one before: the defaults, the store's (\"config "
    "set\"), the site's (\"site set\"), and the flags of one harvest. An empty value means none.";

/* Each of the program's own commands and groups is here once. */
static const webarc_pair purposes[] = {
    {"Harvest sites", "harvest site collection serial config"},
    {"Harvest on a schedule", "run queue worker campaign restraint"},
    {"Check a harvest", "overview snapshot why diff rules event report"},
    {"Read what is stored", "view search cat text capture extraction"},
    {"Select and describe", "document record"},
    {"Let others in", "rights user serve publish"},
    {"Exchange archives", "import export"},
    {"Look after the store", "verify backup restore index reindex prune move"},
    {"Learn more", "help"},
};

static void print_heading(const char *heading)
{
    end_line();
    print_line("%s:", heading);
}

static flow begin_flag(const char *name, const char *placeholder)
{
    SCOPED(memory)
    char *label =
        placeholder ? text_format("--%s %s", name, placeholder) : text_format("--%s", name);
    return flow_begin(label, FLAG_INDENT);
}

static void print_options(const option_id *options)
{
    for (; options && *options != OPTION_END; options++) {
        const option *each = &option_table[*options];
        flow line = begin_flag(each->name, each->placeholder);
        flow_words(&line, each->help);
        end_line();
    }
}

static void print_setting(const webarc_setting_info *setting)
{
    flow line = begin_flag(setting->name, setting->placeholder);
    flow_words(&line, setting->help);
    if (setting->flags & WEBARC_SETTING_REPEATS)
        flow_item(&line, "", "May repeat.");
    if (setting->default_value)
        flow_item(&line, "", "Default: %s", setting->default_value);
    end_line();
}

/* Those that have all the webarc_setting_flag bits in `wanted`, and none in `unwanted`. */
static void print_settings(unsigned wanted, unsigned unwanted)
{
    const webarc_setting_info *setting;
    for (size_t i = 0; (setting = webarc_setting_at(i)); i++) {
        if ((setting->flags & wanted) == wanted && !(setting->flags & unwanted))
            print_setting(setting);
    }
}

static void print_fields(webarc_kind kind)
{
    flow line = flow_begin("", 2);
    const webarc_field_info *field;
    for (size_t i = 0; (field = webarc_field_at(kind, i)); i++)
        flow_item(&line, ",", "%s", field->name);
    end_line();
}

static void print_commands(const command *group)
{
    print_heading("Commands");
    for (const command *each = NULL; (each = command_after(each));) {
        if (command_verb(group, each))
            print_paragraph(each->name, COMMAND_INDENT, each->summary);
    }
}

static void print_example(const char *example)
{
    print_heading("Example");
    print_line("  webarc %s", example);
}

static void print_overview(void)
{
    print_line("Usage: webarc [--store DIR] COMMAND [FLAG]...");
    end_line();
    print_line("Harvests web sites into WARC files, and keeps them.");
    print_heading("Commands (\"webarc COMMAND --help\" explains one, or lists its verbs)");
    for (size_t i = 0; i < COUNT(purposes); i++)
        print_paragraph(purposes[i].name, FLAG_INDENT, purposes[i].value);
    print_heading("Flags");
    print_options(global_options);
    print_heading("Exit codes");
    print_line("  0 done, 1 failed, 2 wrong usage, 3 done but needs attention");
    print_example("harvest https://example.org/");
}

static void print_flags(const command *topic)
{
    if (topic->takes_settings) {
        print_heading("Common settings (\"webarc help settings\" has them all)");
        print_settings(WEBARC_SETTING_COMMON, 0);
    }
    if (topic->settings)
        print_heading("Settings");
    for (size_t i = 0; topic->settings && topic->settings[i]; i++)
        print_setting(command_setting_at(topic, i));
    print_heading("Flags");
    print_options(topic->options);
    print_options((const option_id[]){OPTION_STORE, OPTION_END});
    if (topic->listing) {
        print_heading("Fields");
        print_fields(topic->listing->kind);
    }
}

void print_help(const command *topic)
{
    if (!topic) {
        print_overview();
        return;
    }
    print_line("Usage: webarc %s%s%s [FLAG]...", topic->name, topic->usage ? " " : "",
               topic->usage ? topic->usage : "");
    end_line();
    print_paragraph("", 0, topic->summary);
    if (topic->description) {
        end_line();
        print_paragraph("", 0, topic->description);
    }
    if (topic->run)
        print_flags(topic);
    else
        print_commands(topic);
    print_example(topic->example);
}

void print_settings_help(void)
{
    print_paragraph("", 0, help_on_layers);
    print_heading("What a site is");
    print_settings(WEBARC_SETTING_OF_SITE, 0);
    print_heading("How it is harvested");
    print_settings(0, WEBARC_SETTING_OF_SITE);
    print_example("harvest https://example.org/ --depth all --exclude '/calendar/'");
}
