/* Readers' leave to see research material. */
#include "web/page/listing.h"

static webarc_status list_grants(web_call *call)
{
    return web_list(call, "grants", &(web_listing){WEBARC_KIND_GRANT, .sort = "-added"});
}

static webarc_status add_grant(web_call *call)
{
    static const char *const required[] = {"grant_site", "grant_reader", "grant_until"};
    webarc_time until;
    for (size_t i = 0; i < COUNT(required); i++)
        if (!web_field(call, required[i]))
            return web_refuse(call, required[i], "mistake.required");
    TRY(web_blame(call, "grant_until",
                  webarc_time_parse(NULL, &until, web_field(call, "grant_until"))));
    webarc_status status =
        webarc_grant_set(call->store, web_field(call, "grant_site"),
                         web_field(call, "grant_reader"), until, web_field(call, "grant_note"));
    TRY(web_blame(call, status == WEBARC_ERR_NOT_FOUND ? "grant_site" : NULL, status));
    TRY(web_notice(call, "grants.added", NULL));
    return web_redirect(call, "/staff/rights/grants");
}

static webarc_status revoke_grant(web_call *call)
{
    TRY(webarc_grant_revoke(call->store, web_field(call, "site"), web_field(call, "reader")));
    TRY(web_notice(call, "grants.revoked", NULL));
    return web_go_back(call);
}

static const web_route routes[] = {
    {"GET", "/staff/rights/grants", WEBARC_ROLE_CONTRIBUTOR, list_grants, "rights/grants"},
    {"POST", "/staff/rights/grants", WEBARC_ROLE_EDITOR, add_grant},
    {"POST", "/staff/rights/grants/revoke", WEBARC_ROLE_EDITOR, revoke_grant,
     .form = "/staff/rights/grants"},
    {0},
};

const web_area web_grants_area = {routes, WEB_PAGES};
