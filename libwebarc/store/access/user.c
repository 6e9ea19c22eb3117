#include "store/access/user.h"

#include "access/password.h"
#include "base/argument.h"
#include "store/audited.h"

static webarc_status found(webarc_status status, const char *name)
{
    if (status == WEBARC_END)
        return wa_fail(WEBARC_ERR_NOT_FOUND, "there is no user \"%.200s\"", name);
    return status;
}

webarc_status wa_user_named(wa_row **out, webarc_store *store, const char *name)
{
    return found(wa_row_select(out, store, WEBARC_KIND_USER, "u.name = ?1", WA_ARGS(wa_text(name))),
                 name);
}

static bool is_self(const webarc_store *store, const char *name)
{
    return name[0] && strcmp(name, store->actor.name.text) == 0;
}

webarc_status wa_user_may(const webarc_store *store, const char *name, const char *action)
{
    return is_self(store, name) ? WEBARC_OK : wa_actor_may(&store->actor, action);
}

/* So the last administrator cannot lock all out. */
static webarc_status refuse_self(const webarc_store *store, const char *name)
{
    if (is_self(store, name))
        return wa_fail(WEBARC_ERR_DENIED,
                       "only another administrator can change your role or disable you");
    return WEBARC_OK;
}

webarc_status webarc_user_find(webarc_user **out, webarc_store *store, const char *name)
{
    WA_NEED_OUT(out);
    WA_NEED(store);
    WA_NEED_TEXT(name);
    WA_ROW(row);
    WA_TRY(wa_user_named(&row, store, name));
    *out = WA_ROW_GIVE(row, user);
    return WEBARC_OK;
}

webarc_status webarc_user_add(webarc_user **out, webarc_store *store, const char *name,
                              webarc_role role)
{
    WA_NEED_OUT(out);
    WA_NEED(store);
    WA_NEED_TEXT(name);
    WA_NEED_RANGE(role, WEBARC_ROLE_READER, WEBARC_ROLE_ADMINISTRATOR);
    WA_TRY(wa_actor_may(&store->actor, "add a user"));
    WA_TRY(wa_user_name_read(&(wa_user_name){0}, name));
    webarc_status status = wa_audited_run(
        store, (wa_deed){"user add", name, wa_role_names[role]},
        "INSERT INTO account (name, role, added) VALUES (?1, ?2, now_ms()) ON CONFLICT DO NOTHING",
        WA_ARGS(wa_text(name), wa_text(wa_role_names[role])));
    if (status == WEBARC_END)
        return wa_fail(WEBARC_ERR_EXISTS, "there is a user \"%s\" already", name);
    WA_TRY(status);
    return webarc_user_find(out, store, name);
}

/* `sql` takes the user's name, which is the deed's subject, and `value`. */
static webarc_status change(webarc_store *store, wa_deed deed, const char *sql, wa_value value)
{
    return found(wa_audited_run(store, deed, sql, WA_ARGS(wa_text(deed.subject), value)),
                 deed.subject);
}

webarc_status webarc_user_set_role(webarc_store *store, const char *name, webarc_role role)
{
    WA_NEED(store);
    WA_NEED_TEXT(name);
    WA_NEED_RANGE(role, WEBARC_ROLE_READER, WEBARC_ROLE_ADMINISTRATOR);
    WA_TRY(wa_actor_may(&store->actor, "change a role"));
    WA_TRY(refuse_self(store, name));
    return change(store, (wa_deed){"user set", name, wa_role_names[role]},
                  "UPDATE account SET role = ?2 WHERE name = ?1", wa_text(wa_role_names[role]));
}

webarc_status webarc_user_set_password(webarc_store *store, const char *name, const char *password)
{
    WA_NEED(store);
    WA_NEED_TEXT(name);
    WA_NEED_TEXT_OR_NULL(password);
    WA_TRY(wa_user_may(store, name, "set another user's password"));
    WA_BUF(hash);
    if (password)
        WA_TRY(wa_password_hash(&hash, password));
    return change(store, (wa_deed){"user password", name, password ? NULL : "removed"},
                  "UPDATE account SET password = ?2, epoch = epoch + 1 WHERE name = ?1",
                  wa_text(hash.data));
}

webarc_status webarc_user_set_disabled(webarc_store *store, const char *name, int disabled)
{
    WA_NEED(store);
    WA_NEED_TEXT(name);
    WA_TRY(wa_actor_may(&store->actor, "disable or enable a user"));
    WA_TRY(refuse_self(store, name));
    return change(
        store, (wa_deed){disabled ? "user disable" : "user enable", name},
        "UPDATE account SET disabled = CASE WHEN ?2 = 1 THEN coalesce(disabled, now_ms()) END,"
        " epoch = epoch + ?2 WHERE name = ?1",
        wa_int(disabled != 0));
}
