#include "commands/server.h"

#include "commands/lookup.h"

static void tell(const char *failure)
{
    complain("%s", failure);
}

exit_code start_server(web_server **out, const invocation *call, web_options options)
{
    options.path = store_folder(call);
    options.database = flag_value(call, OPTION_DATABASE);
    options.complain = tell;
    webarc_status status = web_server_start(out, &options);
    return status == WEBARC_OK            ? EXIT_DONE
           : status == WEBARC_ERR_INVALID ? EXIT_USAGE
                                          : EXIT_FAILED;
}
