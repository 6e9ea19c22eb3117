/* Beginning and ending sessions. As with tokens, only the digest of a secret is kept. */
#include <webarc/session.h>

#include "base/argument.h"
#include "base/digest.h"
#include "base/random.h"
#include "store/audited.h"
#include "store/settings.h"

enum {
    SECRET_BYTES = 32,
    LONGEST_CLIENT = 200,
    MEMORY_MINUTES = 15,
    FAILURES_OF_CLIENT_FOR_NAME = 5,
    FAILURES_OF_CLIENT = 25,
    FAILURES_FOR_NAME = 50
};

/* A name is kept as a digest, since people type their password there by mistake. */
typedef struct attempt {
    wa_digest name, client;
} attempt;

#define ARGS_OF(a) wa_blob(wa_digest_str(&(a)->name)), wa_blob(wa_digest_str(&(a)->client))

static webarc_status refuse_if_throttled(wa_db *db, const attempt *a)
{
    WA_ROWS(rows);
    WA_TRY(wa_db_query(&rows, db,
                       "SELECT count(CASE WHEN name = ?1 AND client = ?2 THEN 1 END),"
                       " count(CASE WHEN client = ?2 THEN 1 END),"
                       " count(CASE WHEN name = ?1 THEN 1 END) FROM login_attempt",
                       WA_ARGS(ARGS_OF(a))));
    if (wa_rows_int(&rows, 0) < FAILURES_OF_CLIENT_FOR_NAME &&
        wa_rows_int(&rows, 1) < FAILURES_OF_CLIENT && wa_rows_int(&rows, 2) < FAILURES_FOR_NAME)
        return WEBARC_OK;
    return wa_fail(WEBARC_ERR_BUSY, "too many logins have failed; try again in %d minutes",
                   MEMORY_MINUTES);
}

/* An attempt counts as failed until it succeeds, so making many at once gains nothing. */
static webarc_status admit(wa_db *db, const attempt *a)
{
    WA_TRANSACTION(transaction);
    WA_TRY(wa_transaction_begin(&transaction, db));
    WA_TRY(wa_db_run(db, "DELETE FROM login_attempt WHERE time < now_ms() - ?1",
                     WA_ARGS(wa_int(MEMORY_MINUTES * 60 * 1000))));
    WA_TRY(refuse_if_throttled(db, a));
    WA_TRY(wa_db_run(db, "INSERT INTO login_attempt (name, client, time) VALUES (?1, ?2, now_ms())",
                     WA_ARGS(ARGS_OF(a))));
    return wa_transaction_commit(&transaction);
}

static webarc_status open_session(webarc_store *store, const attempt *a, wa_str secret,
                                  int64_t epoch, const char *client)
{
    wa_db *db = store->db;
    const char *name = store->actor.name.text;
    wa_digest digest;
    WA_SETTINGS(settings);
    WA_TRANSACTION(transaction);
    WA_TRY(wa_digest_of(&digest, secret));
    WA_TRY(wa_store_settings(&settings, db));
    WA_TRY(wa_transaction_begin(&transaction, db));
    WA_TRY(wa_db_run(db, "DELETE FROM login_attempt WHERE name = ?1 AND client = ?2",
                     WA_ARGS(ARGS_OF(a))));
    WA_TRY(wa_db_run(db, "DELETE FROM session WHERE until < now_ms()", NULL));
    WA_TRY(wa_db_run(db,
                     "INSERT INTO session (account_id, epoch, digest, until) VALUES"
                     " ((SELECT id FROM account WHERE name = ?1), ?2, ?3, now_ms() + ?4)",
                     WA_ARGS(wa_text(name), wa_int(epoch), wa_blob(wa_digest_str(&digest)),
                             wa_int(wa_settings_number(settings, WA_SET_SESSION_LENGTH, 0)))));
    WA_TRY(wa_audit(db, &store->actor, "user login", name, client));
    return wa_transaction_commit(&transaction);
}

static webarc_status begin(char **out, webarc_store *store, const char *name, const char *password,
                           const char *client)
{
    attempt a;
    WA_TRY(wa_digest_of(&a.name, wa_str_of(name)));
    WA_TRY(wa_digest_of(&a.client, wa_str_of(client)));
    WA_TRY(admit(store->db, &a));
    /* Read first, so that a password which changes during its check opens no lasting session. */
    int64_t epoch = 0;
    WA_TRY(wa_end_is_ok(wa_db_int(&epoch, store->db, "SELECT epoch FROM account WHERE name = ?1",
                                  WA_ARGS(wa_text(name)))));
    webarc_user *user;
    WA_TRY(webarc_user_log_in(&user, store, name, password));
    webarc_row_free(user);
    WA_BUF(secret);
    WA_TRY(wa_random_hex(&secret, SECRET_BYTES));
    WA_TRY(open_session(store, &a, wa_buf_str(&secret), epoch, client));
    return wa_buf_take(out, &secret);
}

webarc_status webarc_session_begin(char **out, webarc_store *store, const char *name,
                                   const char *password, const char *client)
{
    WA_NEED_OUT(out);
    WA_NEED(store);
    WA_NEED_TEXT(name);
    WA_NEED_TEXT(password);
    WA_NEED_TEXT_OR_NULL(client);
    WA_NEED_THAT(client, wa_str_of(client).len <= LONGEST_CLIENT, "is too long");
    webarc_status status = begin(out, store, name, password, client);
    if (status != WEBARC_OK)
        store->actor = (wa_actor){0};
    return status;
}

webarc_status webarc_session_end(webarc_store *store, const char *secret)
{
    WA_NEED(store);
    WA_NEED_TEXT(secret);
    wa_digest digest;
    WA_TRY(wa_digest_of(&digest, wa_str_of(secret)));
    return wa_db_run_in_turn(store->db, "DELETE FROM session WHERE digest = ?1",
                             WA_ARGS(wa_blob(wa_digest_str(&digest))));
}
