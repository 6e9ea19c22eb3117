#include "line/command.h"

#include <string.h>

#include "common/scoped.h"
#include "support/suggest.h"

const char *command_verb(const command *group, const command *member)
{
    const char *verb = member->name;
    if (group) {
        size_t length = strlen(group->name);
        if (!text_starts(verb, group->name) || verb[length] != ' ')
            return NULL;
        verb += length + 1;
    }
    return strchr(verb, ' ') ? NULL : verb;
}

/* A verb that was typed without its group, such as "log", means the first command that has it. */
static const char *full_name_of_verb(const char *word)
{
    for (const command *each = NULL; (each = command_after(each));) {
        const char *space = strrchr(each->name, ' ');
        if (space && text_equals(space + 1, word))
            return each->name;
    }
    return NULL;
}

static void complain_of_unknown(const command *group, const suggestion *best)
{
    SCOPED(memory) char *within = group ? text_format("%s ", group->name) : text_format("%s", "");
    const char *full_name = group ? NULL : full_name_of_verb(best->typed);
    const char *meant = full_name ? full_name : best->nearest;
    if (meant)
        complain("there is no command \"%s%s\"; did you mean \"%s%s\"?", within, best->typed,
                 within, meant);
    else
        complain("there is no command \"%s%s\"", within, best->typed);
}

exit_code command_find(const command **out, const command *group, const char *word)
{
    suggestion best = {.typed = word};
    for (const command *each = NULL; (each = command_after(each));) {
        const char *verb = command_verb(group, each);
        if (text_equals(verb, word)) {
            *out = each;
            return EXIT_DONE;
        }
        if (verb)
            suggestion_consider(&best, verb);
    }
    complain_of_unknown(group, &best);
    return EXIT_USAGE;
}

const webarc_setting_info *command_setting_at(const command *self, size_t index)
{
    if (self->takes_settings)
        return webarc_setting_at(index);
    const webarc_setting_info *setting = NULL;
    if (self->settings && self->settings[index])
        webarc_setting_find(&setting, self->settings[index]);
    return setting;
}
