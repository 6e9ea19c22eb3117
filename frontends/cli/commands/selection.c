#include "commands/selection.h"

#include "commands/conditions.h"
#include "commands/lookup.h"
#include "common/scoped.h"

exit_code select_sites(webarc_query **out, const invocation *call, webarc_store *store,
                       const char *collection)
{
    TRY(query_where(out, WEBARC_KIND_SITE, call));
    return keep_collection(*out, store, collection);
}

static exit_code select_named(webarc_query **out, const invocation *call, webarc_store *store,
                              const char *name)
{
    SCOPED(row) webarc_site *site = NULL;
    TRY(select_sites(out, call, store, flag_value(call, OPTION_COLLECTION)));
    if (!name)
        return EXIT_DONE;
    TRY(find_site(&site, store, name));
    return conclude(webarc_query_where_text(*out, WEBARC_SITE_NAME, WEBARC_EQ, site->name));
}

exit_code act_on_sites(int64_t *count, const invocation *call, webarc_store *store,
                       const char *const *names, site_action act)
{
    for (const char *const *name = names; *name; name++) {
        SCOPED(row) webarc_site *site = NULL;
        TRY(find_site(&site, store, *name));
    }
    *count = 0;
    do {
        SCOPED(query) webarc_query *sites = NULL;
        int64_t part = 0;
        TRY(select_named(&sites, call, store, *names));
        TRY(act(call, store, sites, &part));
        *count += part;
    } while (*names && *++names);
    return EXIT_DONE;
}
