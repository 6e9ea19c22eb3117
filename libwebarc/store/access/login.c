/* The ways in which a handle comes to act as somebody. Each leaves it anonymous if it fails. */
#include <webarc/session.h>

#include "access/password.h"
#include "base/argument.h"
#include "base/digest.h"
#include "store/access/user.h"

static const wa_actor anonymous;

static webarc_status become(webarc_store *store, const char *name, webarc_role role)
{
    wa_actor actor = {role};
    if (name)
        WA_TRY(wa_user_name_read(&actor.name, name));
    if (name ? role < WEBARC_ROLE_READER
             : role != WEBARC_ROLE_ANONYMOUS && role != WEBARC_ROLE_ADMINISTRATOR)
        return wa_fail(WEBARC_ERR_INVALID,
                       name ? "a named user is a reader at least"
                            : "only anonymous and an administrator need no name");
    store->actor = actor;
    return WEBARC_OK;
}

static webarc_status find_anybody(wa_row **out, webarc_store *store, const char *name)
{
    WA_ACT_FOR_STORE(&store->actor);
    return wa_user_named(out, store, name);
}

static webarc_status become_user(wa_row **row, webarc_store *store, const char *name)
{
    WA_TRY(find_anybody(row, store, name));
    const webarc_user *user = &(*row)->as.user;
    if (user->disabled != WEBARC_NONE)
        return wa_fail(WEBARC_ERR_DENIED, "the user \"%s\" is disabled", name);
    return become(store, user->name, user->role);
}

webarc_status webarc_store_act_as(webarc_store *store, const char *name, webarc_role role)
{
    WA_NEED(store);
    WA_NEED_TEXT_OR_NULL(name);
    WA_NEED_RANGE(role, WEBARC_ROLE_NONE, WEBARC_ROLE_ADMINISTRATOR);
    WA_ROW(row);
    store->actor = anonymous;
    return name && role == WEBARC_ROLE_NONE ? become_user(&row, store, name)
                                            : become(store, name, role);
}

static webarc_status let_in(webarc_user **out, webarc_store *store, const char *name)
{
    WA_ROW(row);
    WA_TRY(become_user(&row, store, name));
    *out = WA_ROW_GIVE(row, user);
    return WEBARC_OK;
}

/* Appends the text that a query of one argument gives, if it gives any. */
static webarc_status look_up(wa_buf *out, wa_db *db, const char *sql, wa_value key)
{
    return wa_end_is_ok(wa_db_text(out, db, sql, WA_ARGS(key)));
}

webarc_status webarc_user_log_in(webarc_user **out, webarc_store *store, const char *name,
                                 const char *password)
{
    WA_NEED_OUT(out);
    WA_NEED(store);
    WA_NEED_TEXT(name);
    WA_NEED_TEXT(password);
    WA_BUF(kept);
    bool matches;
    store->actor = anonymous;
    WA_TRY(look_up(&kept, store->db,
                   "SELECT password FROM account WHERE name = ?1 AND disabled IS NULL",
                   wa_text(name)));
    WA_TRY(wa_password_check(&matches, wa_buf_str(&kept), password));
    if (!matches)
        return wa_fail(WEBARC_ERR_DENIED, "the name or the password is wrong");
    return let_in(out, store, name);
}

/* `sql` gives the user's name for the digest of a secret. */
static webarc_status log_in_by_secret(webarc_user **out, webarc_store *store, const char *secret,
                                      const char *what, const char *sql)
{
    WA_BUF(name);
    wa_digest digest;
    store->actor = anonymous;
    WA_TRY(wa_digest_of(&digest, wa_str_of(secret)));
    WA_TRY(look_up(&name, store->db, sql, wa_blob(wa_digest_str(&digest))));
    if (name.len == 0)
        return wa_fail(WEBARC_ERR_DENIED, "the %s is not valid", what);
    return let_in(out, store, name.data);
}

webarc_status webarc_token_log_in(webarc_user **out, webarc_store *store, const char *secret)
{
    WA_NEED_OUT(out);
    WA_NEED(store);
    WA_NEED_TEXT(secret);
    return log_in_by_secret(out, store, secret, "token",
                            "SELECT u.name FROM token t JOIN account u ON u.id = t.account_id"
                            " WHERE t.digest = ?1 AND t.revoked IS NULL AND u.disabled IS NULL"
                            " AND (t.until IS NULL OR t.until >= now_ms())");
}

webarc_status webarc_session_log_in(webarc_user **out, webarc_store *store, const char *secret)
{
    WA_NEED_OUT(out);
    WA_NEED(store);
    WA_NEED_TEXT(secret);
    return log_in_by_secret(out, store, secret, "session",
                            "SELECT u.name FROM session x JOIN account u ON u.id = x.account_id"
                            " WHERE x.digest = ?1 AND x.epoch = u.epoch AND x.until >= now_ms()");
}
