/* webarc site add, show and set, and collection set */
#include <inttypes.h>
#include <string.h>

#include "commands/commands.h"
#include "commands/lookup.h"
#include "commands/seeds.h"
#include "commands/selection.h"
#include "common/scoped.h"
#include "print/advice.h"
#include "print/figure.h"
#include "print/flow.h"
#include "print/notation.h"
#include "print/summary.h"
#include "support/output.h"

static void print_description(const webarc_site *site)
{
    print_if_known("Title", site->title);
    print_seeds(site->seeds, SIZE_MAX);
    print_if_known("Known as", site->external_id);
    print_if_known("Subject", site->classification);
    print_if_known("Publisher", site->publisher);
    print_if_known("Filed as", site->publisher_normalized);
    print_if_known("Activity", site->activity);
    print_if_known("Contact", site->contact);
    print_if_known("Notes", site->notes);
    for (const char *const *name = site->collections; *name; name++)
        print_detail(name == site->collections ? "Listed in" : "", "%s", *name);
}

static void print_history(const webarc_site *site)
{
    print_detail("Added", "%s", as_moment(site->added).text);
    if (site->retired != WEBARC_NONE)
        print_detail("Retired", "%s", as_moment(site->retired).text);
    if (site->current == WEBARC_NONE)
        print_detail("Snapshots", "%" PRId64, site->snapshots);
    else
        print_detail("Snapshots", "%" PRId64 "; the current one is number %" PRId64 ", of %s",
                     site->snapshots, site->current, as_moment(site->harvested).text);
}

static void print_own_settings(const webarc_pair *settings)
{
    if (!settings->name)
        print_detail("Settings", "none of its own");
    for (const webarc_pair *pair = settings; pair->name; pair++)
        print_detail(pair == settings ? "Settings" : "", "%s %s", pair->name,
                     pair->value && *pair->value ? pair->value : "(none)");
}

/* `news` is what just happened to the site, or "". */
static exit_code print_site(const invocation *call, const webarc_site *site, const char *news)
{
    if (has_flag(call, OPTION_JSON))
        return print_row(site, WEBARC_ROW_FORMAT_JSON);
    print_line("Site %s%s", site->name, news);
    end_line();
    print_description(site);
    print_history(site);
    print_own_settings(site->settings);
    print_next(call, site->snapshots > 0 ? "snapshot show" : "harvest", site->name, NULL);
    return EXIT_DONE;
}

exit_code run_site_add(const invocation *call)
{
    SCOPED(store) webarc_store *store = NULL;
    SCOPED(row) webarc_site *site = NULL;
    TRY(check_seed(call->operands[0]));
    TRY(add_further_seeds(call));
    TRY(create_store(&store, call));
    CHECK(webarc_site_add(&site, store, call->operands[0], call->settings));
    return print_site(call, site, " is added.");
}

exit_code run_site_show(const invocation *call)
{
    SCOPED(store) webarc_store *store = NULL;
    SCOPED(row) webarc_site *site = NULL;
    TRY(open_store(&store, call));
    TRY(find_site(&site, store, call->operands[0]));
    return print_site(call, site, "");
}

/* Reads NAME VALUE and NAME=VALUE. */
static exit_code add_assignments(webarc_settings *changes, const char *const *words)
{
    while (*words) {
        const char *word = *words++;
        const char *equals = strchr(word, '=');
        if (!equals && !*words)
            return FAIL(EXIT_USAGE, "\"%s\" needs a value after it", word);
        SCOPED(memory) char *name = text_format("%.*s", (int)strcspn(word, "="), word);
        CHECK(webarc_settings_add(changes, name, equals ? equals + 1 : *words++));
    }
    return EXIT_DONE;
}

static exit_code read_changes(const invocation *call, const char *const *words)
{
    if (!*words && call->setting_count == 0 && !has_flag(call, OPTION_UNSET))
        return FAIL(EXIT_USAGE, "\"%s\" needs a setting to change, as in: webarc %s",
                    call->command->name, call->command->example);
    TRY(add_assignments(call->settings, words));
    return apply_unset(call);
}

static exit_code set_many(const invocation *call, const char *collection, const char *const *words)
{
    SCOPED(store) webarc_store *store = NULL;
    SCOPED(query) webarc_query *sites = NULL;
    int64_t count;
    TRY(read_changes(call, words));
    TRY(open_store(&store, call));
    TRY(select_sites(&sites, call, store, collection));
    CHECK(webarc_site_update_all(&count, store, sites, call->settings, NULL));
    if (has_flag(call, OPTION_JSON))
        print_line("{\"sites\":%" PRId64 "}", count);
    else
        print_line("%s changed.", as_amount(count, "site").text);
    return EXIT_DONE;
}

exit_code run_collection_set(const invocation *call)
{
    return set_many(call, call->operands[0], call->operands + 1);
}

exit_code run_site_set(const invocation *call)
{
    SCOPED(store) webarc_store *store = NULL;
    SCOPED(row) webarc_site *site = NULL;
    SCOPED(row) webarc_site *changed = NULL;
    if (has_flag(call, OPTION_WHERE))
        return set_many(call, NULL, call->operands);
    if (call->operand_count == 0)
        return FAIL(EXIT_USAGE, "\"site set\" needs a SITE or --where; for a whole collection, "
                                "there is \"collection set\"");
    TRY(read_changes(call, call->operands + 1));
    TRY(open_store(&store, call));
    TRY(find_site(&site, store, call->operands[0]));
    CHECK(webarc_site_update(&changed, store, site->name, call->settings));
    return print_site(call, changed, " is changed.");
}
