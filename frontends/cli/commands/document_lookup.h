/* Finding the document that a command line means. */
#ifndef CLI_COMMANDS_DOCUMENT_LOOKUP_H
#define CLI_COMMANDS_DOCUMENT_LOOKUP_H

#include <webarc/webarc.h>

#include "line/invocation.h"

/* By its id, a version's id, or its address within any --site. */
exit_code find_document(webarc_document **out, webarc_store *store, const invocation *call,
                        const char *word);

/* Likewise. Unless a version is named, it is the present one. */
exit_code find_version(webarc_document_version **out, webarc_store *store, const invocation *call,
                       const char *word);

#endif
