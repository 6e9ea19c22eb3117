#include "print/advice.h"

#include "common/scoped.h"
#include "support/output.h"

char *advice_flag(const char *setting, const char *value)
{
    SCOPED(memory) char *word = text_for_shell(value ? value : "");
    return text_format("--%s %s", setting, word);
}

char *advice_program(const invocation *call)
{
    const char *folder = flag_value(call, OPTION_STORE);
    if (!folder)
        return text_format("webarc");
    SCOPED(memory) char *flag = advice_flag(option_table[OPTION_STORE].name, folder);
    return text_format("webarc %s", flag);
}

const webarc_crawl_rule_info *advice_rule(const char *name)
{
    const webarc_crawl_rule_info *rule;
    for (size_t i = 0; (rule = webarc_crawl_rule_at(i)); i++) {
        if (text_equals(rule->name, name))
            break;
    }
    return rule;
}

void print_next(const invocation *call, const char *verbs, const char *site, const char *flags)
{
    SCOPED(memory) char *program = advice_program(call);
    SCOPED(memory) char *name = text_for_shell(site);
    end_line();
    print_line("Next: %s %s %s%s%s", program, verbs, name, flags ? " " : "", flags ? flags : "");
}

void print_how_to_view(const invocation *call, const char *site)
{
    SCOPED(memory) char *program = advice_program(call);
    SCOPED(memory) char *name = text_for_shell(site);
    print_line("See it in a browser: %s view %s", program, name);
}
