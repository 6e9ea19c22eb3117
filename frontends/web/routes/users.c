/* Users, and the log of what they have done. */
#include "web/page/patient.h"

static webarc_status list_users(web_call *call)
{
    return web_list(call, "users", &(web_listing){WEBARC_KIND_USER, .sort = "name"});
}

static webarc_status read_role(webarc_role *out, web_call *call, const char *field)
{
    *out = text_index(web_field(call, field), role_words());
    return *out >= WEBARC_ROLE_READER ? WEBARC_OK : web_refuse(call, field, "mistake.required");
}

static webarc_status add_user(web_call *call)
{
    const char *name = web_field(call, "new_name");
    webarc_role role;
    if (!name)
        return web_refuse(call, "new_name", "mistake.required");
    TRY(read_role(&role, call, "new_role"));
    SCOPED(row) webarc_user *added = NULL;
    TRY(web_blame(call, "new_name", webarc_user_add(&added, call->store, name, role)));
    TRY(web_notice(call, "users.added", NULL));
    return web_redirect(call, "/staff/user?name=%s", name);
}

/* The name is an argument, since one such as ".." cannot stand in a path. */
static webarc_status show_user(web_call *call)
{
    SCOPED(row) webarc_user *user = NULL;
    if (!web_argument(call, "name"))
        return web_redirect(call, "/staff/users");
    TRY(webarc_user_find(&user, call->store, web_argument(call, "name")));
    TRY(web_put_row(call, "user", user));
    const web_condition *theirs = WEB_WHERE({WEBARC_TOKEN_USER, WEBARC_EQ, user->name},
                                            {WEBARC_TOKEN_REVOKED, WEBARC_EQ, NULL});
    return web_list_plainly(call, "tokens",
                            &(web_listing){WEBARC_KIND_TOKEN, theirs, "-added", WEB_MOST_ROWS});
}

static webarc_status change(web_call *call, const char *name)
{
    const char *password = web_field(call, "password"), *disabled = web_field(call, "disabled");
    webarc_role role;
    if (web_field(call, "token"))
        return webarc_token_revoke(call->store, web_field(call, "token"));
    if (disabled)
        return webarc_user_set_disabled(call->store, name, text_equals(disabled, "yes"));
    if (web_field_at(call, "password", 0))
        return web_blame(call, "password",
                         webarc_user_set_password(call->store, name, password ? password : ""));
    TRY(read_role(&role, call, "role"));
    return webarc_user_set_role(call->store, name, role);
}

/* One's own password is changed on the account's page, which asks for the present one. */
static webarc_status change_user(web_call *call)
{
    const char *name = web_argument(call, "name");
    if (text_equals(name, call->user))
        return web_refuse(call, NULL, "users.own");
    TRY(change(call, name));
    TRY(web_notice(call, "common.saved", NULL));
    return web_go_back(call);
}

static webarc_status list_audit(web_call *call)
{
    static const char *const indexed[] = {NULL};
    return web_list_patiently(call, "audit",
                              &(web_listing){WEBARC_KIND_AUDIT_ENTRY, .sort = "-time"}, indexed);
}

static const web_route routes[] = {
    {"GET", "/staff/users", WEBARC_ROLE_ADMINISTRATOR, list_users, "users/list",
     .menu = "users.title", .rank = 70},
    {"POST", "/staff/users", WEBARC_ROLE_ADMINISTRATOR, add_user},
    {"GET", "/staff/user", WEBARC_ROLE_ADMINISTRATOR, show_user, "users/user"},
    {"POST", "/staff/user", WEBARC_ROLE_ADMINISTRATOR, change_user},
    {"GET", "/staff/audit", WEBARC_ROLE_ADMINISTRATOR, list_audit, "users/audit",
     .menu = "audit.title", .rank = 80},
    {0},
};

const web_area web_users_area = {routes, WEB_PAGES};
