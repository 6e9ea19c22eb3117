/* Logging in and out, and one's own password. */
#include "web/page/listing.h"
#include "web/page/session.h"
#include "web/page/show.h"
#include "web/template/markup.h"

/* Staff who were on their way to nowhere begin at their first page. */
static webarc_status go_on(web_call *call, const char *next)
{
    SCOPED(json) json_t *menu = web_menu(call, true);
    const char *first = web_json_get_text(json_array_get(menu, 0), "path");
    return web_see_other(call, web_is_local_path(next) ? next : first ? first : "/");
}

static webarc_status log_in(web_call *call)
{
    TRY(web_session_begin(call, web_field(call, "name"), web_field(call, "password")));
    return go_on(call, web_field(call, "next"));
}

static webarc_status log_out(web_call *call)
{
    TRY(web_session_end(call));
    TRY(web_notice(call, "login.left", NULL));
    return web_redirect(call, "/");
}

static webarc_status show_account(web_call *call)
{
    return web_list_plainly(call, "grants",
                            &(web_listing){WEBARC_KIND_GRANT,
                                           WEB_WHERE({WEBARC_GRANT_READER, WEBARC_EQ, call->user}),
                                           "-until"});
}

/* The present password is checked as a login is, so that guessing it is throttled too. */
static webarc_status change_password(web_call *call)
{
    const char *password = web_field(call, "password");
    if (!password)
        return web_refuse(call, "password", "mistake.required");
    if (!text_equals(password, web_field(call, "again")))
        return web_refuse(call, "again", "account.differ");
    webarc_status status = web_session_check(call, web_field(call, "present"));
    TRY(status == WEBARC_ERR_DENIED ? web_refuse(call, "present", "account.wrong") : status);
    TRY(web_blame(call, "password", webarc_user_set_password(call->store, call->user, password)));
    TRY(web_session_begin(call, call->user, password));
    TRY(web_notice(call, "account.changed", NULL));
    return web_redirect(call, "/account");
}

static const web_route routes[] = {
    {"GET", "/login", WEBARC_ROLE_ANONYMOUS, web_session_prepare, "account/login"},
    {"POST", "/login", WEBARC_ROLE_ANONYMOUS, log_in},
    {"POST", "/logout", WEBARC_ROLE_ANONYMOUS, log_out},
    {"GET", "/account", WEBARC_ROLE_READER, show_account, "account/account"},
    {"POST", "/account/password", WEBARC_ROLE_READER, change_password, .form = "/account"},
    {0},
};

const web_area web_login_area = {routes, WEB_PAGES, .is_for_readers = true};
