/* Sites, and their places in the queue. */
#include "web/api/handlers.h"

typedef webarc_status site_fn(webarc_site **out, webarc_store *store, const char *name);
typedef webarc_status queue_fn(webarc_store *store, const char *site);

static webarc_status send_site(web_call *call, site_fn *get)
{
    SCOPED(row) webarc_site *site = NULL;
    TRY(get(&site, call->store, web_part(call, "site")));
    return api_send_row(call, site);
}

webarc_status api_show_site(web_call *call)
{
    return send_site(call, webarc_site_find);
}

webarc_status api_retire_site(web_call *call)
{
    return send_site(call, webarc_site_retire);
}

webarc_status api_reinstate_site(web_call *call)
{
    return send_site(call, webarc_site_reinstate);
}

webarc_status api_add_site(web_call *call)
{
    SCOPED(settings) webarc_settings *settings = NULL;
    SCOPED(row) webarc_site *site = NULL;
    TRY(api_read_site(&settings, call));
    TRY(webarc_site_add(&site, call->store, NULL, settings));
    TRY(api_locate(call, "/api/sites", site->name));
    return api_send_row(call, site);
}

webarc_status api_change_site(web_call *call)
{
    SCOPED(settings) webarc_settings *changes = NULL;
    SCOPED(row) webarc_site *site = NULL;
    TRY(api_read_site(&changes, call));
    TRY(webarc_site_update(&site, call->store, web_part(call, "site"), changes));
    return api_send_row(call, site);
}

/* The site is read first, so that whatever snapshot a worker now begins is not yet counted. */
static webarc_status steer(web_call *call, queue_fn *deed)
{
    SCOPED(row) webarc_site *site = NULL;
    TRY(webarc_site_find(&site, call->store, web_part(call, "site")));
    TRY(deed(call->store, site->name));
    return api_send_row(call, site);
}

webarc_status api_harvest_site(web_call *call)
{
    return steer(call, webarc_queue_start);
}

webarc_status api_pause_site(web_call *call)
{
    return steer(call, webarc_queue_pause);
}

webarc_status api_stop_site(web_call *call)
{
    return steer(call, webarc_queue_stop);
}

webarc_status api_send_agreement(web_call *call)
{
    webarc_body *body;
    TRY(webarc_body_open_agreement(&body, call->store, web_part(call, "site"),
                                   web_field(call, "within")));
    return web_send_body(call, body, "agreement");
}
