/* Starting the web server, for "serve" and "view". */
#ifndef CLI_COMMANDS_SERVER_H
#define CLI_COMMANDS_SERVER_H

#include "line/invocation.h"
#include "web/server.h"

/* Serves the call's store where `options` say. Call hold_endings first. */
exit_code start_server(web_server **out, const invocation *call, web_options options);

#endif
