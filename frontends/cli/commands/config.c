/* webarc config list, get, set and unset */
#include "commands/commands.h"
#include "commands/lookup.h"
#include "common/scoped.h"
#include "print/notation.h"
#include "print/table.h"
#include "support/output.h"

/* Without a store, nothing is set. */
static exit_code load_settings(webarc_settings **out, const invocation *call)
{
    SCOPED(store) webarc_store *store = NULL;
    TRY(open_store_if_any(&store, call));
    return conclude(store ? webarc_store_settings(out, store) : webarc_settings_new(out));
}

static exit_code load_site_settings(webarc_settings **out, const invocation *call)
{
    SCOPED(store) webarc_store *store = NULL;
    SCOPED(row) webarc_site *site = NULL;
    TRY(open_store(&store, call));
    TRY(find_flagged_site(&site, store, call));
    return conclude(webarc_site_settings(out, store, site->name));
}

/* The setting that the first operand names, which must be one that a store can have. */
static exit_code find_setting(const webarc_setting_info **out, const invocation *call)
{
    const char *name = call->operands[0];
    CHECK(webarc_setting_find(out, name));
    if ((*out)->flags & WEBARC_SETTING_OF_SITE)
        return FAIL(EXIT_USAGE, "\"%s\" is a setting of one site; see \"webarc site set\"", name);
    return EXIT_DONE;
}

static bool is_set(const webarc_settings *stored, const webarc_setting_info *setting)
{
    const char *value;
    return webarc_settings_get(&value, stored, setting->name, 0) == WEBARC_OK;
}

/* A value in force, from 0, or NULL past the last. */
static const char *value_at(const webarc_settings *stored, const webarc_setting_info *setting,
                            size_t index)
{
    const char *value;
    if (webarc_settings_get(&value, stored, setting->name, index) == WEBARC_OK)
        return value;
    return index == 0 ? setting->default_value : NULL;
}

static void print_as_json(const webarc_settings *stored, const webarc_setting_info *setting,
                          const char *origin)
{
    print_json_text("{\"name\":", setting->name);
    if (setting->flags & WEBARC_SETTING_REPEATS) {
        const char *value;
        print(",\"value\":[");
        for (size_t i = 0; (value = value_at(stored, setting, i)); i++)
            print_json_text(i > 0 ? "," : "", value);
        print("]");
    } else {
        print_json_text(",\"value\":", value_at(stored, setting, 0));
    }
    print_json_text(",\"default\":", setting->default_value);
    print_json_text(",\"origin\":", origin);
    print_line("}");
}

/* A row for each value, and one even for none. */
static void add_to_table(table *grid, const webarc_settings *stored,
                         const webarc_setting_info *setting, const char *origin)
{
    const char *value;
    for (size_t i = 0; (value = value_at(stored, setting, i)) || i == 0; i++) {
        table_add(grid, setting->name);
        table_add(grid, origin);
        table_add(grid, value ? value : "");
    }
}

exit_code run_config_list(const invocation *call)
{
    SCOPED(settings) webarc_settings *stored = NULL;
    bool is_of_site = has_flag(call, OPTION_SITE);
    TRY((is_of_site ? load_site_settings : load_settings)(&stored, call));
    table_column columns[] = {{"name"}, {"origin"}, {"value"}};
    table *grid = table_begin(columns, COUNT(columns));
    const webarc_setting_info *setting;
    for (size_t i = 0; (setting = webarc_setting_at(i)); i++) {
        if (setting->flags & (WEBARC_SETTING_OF_SITE | (is_of_site ? WEBARC_SETTING_OF_STORE : 0)))
            continue;
        const char *origin = !is_set(stored, setting) ? "default" : is_of_site ? "set" : "store";
        if (has_flag(call, OPTION_JSON))
            print_as_json(stored, setting, origin);
        else
            add_to_table(grid, stored, setting, origin);
    }
    table_end(grid);
    return EXIT_DONE;
}

exit_code run_config_get(const invocation *call)
{
    SCOPED(settings) webarc_settings *stored = NULL;
    const webarc_setting_info *setting;
    const char *value;
    TRY(find_setting(&setting, call));
    TRY(load_settings(&stored, call));
    for (size_t i = 0; (value = value_at(stored, setting, i)); i++)
        print_line("%s", value);
    return EXIT_DONE;
}

exit_code run_config_set(const invocation *call)
{
    SCOPED(store) webarc_store *store = NULL;
    const webarc_setting_info *setting;
    TRY(find_setting(&setting, call));
    if (call->operand_count > 2 && !(setting->flags & WEBARC_SETTING_REPEATS))
        return FAIL(EXIT_USAGE, "\"%s\" takes one value; put one with spaces in quotes",
                    setting->name);
    for (const char **value = call->operands + 1; *value; value++)
        CHECK(webarc_settings_add(call->settings, setting->name, *value));
    TRY(text_equals(setting->name, "database") ? create_store_in(&store, call, call->operands[1])
                                               : create_store(&store, call));
    return conclude(webarc_store_update(store, call->settings));
}

exit_code run_config_unset(const invocation *call)
{
    SCOPED(store) webarc_store *store = NULL;
    const webarc_setting_info *setting;
    TRY(find_setting(&setting, call));
    CHECK(webarc_settings_set(call->settings, setting->name, NULL));
    TRY(open_store(&store, call));
    return conclude(webarc_store_update(store, call->settings));
}
