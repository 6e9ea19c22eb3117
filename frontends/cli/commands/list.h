/* Listing the rows of a command's kind, as its flags ask. */
#ifndef CLI_COMMANDS_LIST_H
#define CLI_COMMANDS_LIST_H

#include "print/rows.h"

typedef struct list_request {
    const listing *listing;
    webarc_query *query;
    layout form;
} list_request;

/* Reads all the listing flags but --site and --snapshot into a zeroed request, which is to be
 * released whatever the outcome. It needs no store, so wrong usage is reported first. */
exit_code list_request_read(list_request *request, const invocation *call);

/* Prints the rows. `site` may be NULL, and `snapshot` WEBARC_NONE. */
exit_code list_request_run(const list_request *request, webarc_store *store, const char *site,
                           int64_t snapshot);

void release_list_request(list_request *request);

#endif
