/* Narrowing a query as the flags ask. */
#ifndef CLI_COMMANDS_CONDITIONS_H
#define CLI_COMMANDS_CONDITIONS_H

#include "line/invocation.h"

/* Adds a condition for each use of a flag that takes one as --where does. */
exit_code add_conditions(webarc_query *query, webarc_kind kind, const invocation *call,
                         option_id id);

/* A query of the rows that meet --where. `*out` is to be freed whatever the outcome. */
exit_code query_where(webarc_query **out, webarc_kind kind, const invocation *call);

/* With --site, keeps only the rows whose `field` is that site's name. */
exit_code keep_flagged_site(webarc_query *query, webarc_field field, webarc_store *store,
                            const invocation *call);

/* Keeps only the sites of a collection, which must exist. A NULL name keeps all. */
exit_code keep_collection(webarc_query *sites, webarc_store *store, const char *name);

#endif
