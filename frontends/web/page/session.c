#include "web/page/session.h"

#include <openssl/crypto.h>
#include <openssl/hmac.h>
#include <openssl/rand.h>
#include <pthread.h>

#include "web/app.h"
#include "web/http/fields.h"
#include "web/page/show.h"

#define SESSION_COOKIE "webarc-session"
#define BEARER "Bearer "

enum {
    TOKEN_BYTES = 16
};

static void add_hex(web_text *out, const unsigned char *bytes)
{
    for (size_t i = 0; i < TOKEN_BYTES; i++)
        web_text_printf(out, "%02x", bytes[i]);
}

static webarc_status become_anonymous(web_call *call)
{
    webarc_row_free(TAKE(call->account));
    call->user = NULL;
    call->role = WEBARC_ROLE_ANONYMOUS;
    return webarc_store_act_as(call->store, NULL, WEBARC_ROLE_ANONYMOUS);
}

/* Where only readers are served, staff cannot log in. */
static webarc_status log_in(web_call *call, const char *secret,
                            webarc_status (*how)(webarc_user **, webarc_store *, const char *))
{
    TRY(become_anonymous(call));
    TRY(how(&call->account, call->store, secret));
    if (call->app->options.is_for_readers && call->account->role > WEBARC_ROLE_READER) {
        TRY(become_anonymous(call));
        return WEBARC_ERR_DENIED;
    }
    call->user = call->account->name;
    call->role = call->account->role;
    return WEBARC_OK;
}

static webarc_status identify_by_cookie(web_call *call)
{
    web_text_shorten(&call->secret, 0);
    web_cookie_read(&call->secret, web_header(call, "cookie"), SESSION_COOKIE);
    if (call->secret.length == 0 || !web_text_is_valid(&call->secret))
        return web_text_status(&call->secret);
    webarc_status status = log_in(call, call->secret.data, webarc_session_log_in);
    return status == WEBARC_ERR_DENIED ? WEBARC_OK : status;
}

webarc_status web_session_identify(web_call *call)
{
    const char *proof = web_header(call, "authorization");
    TRY(become_anonymous(call));
    if (call->area->manner == WEB_PAGES)
        return identify_by_cookie(call);
    if (!proof || strncasecmp(proof, BEARER, strlen(BEARER)) != 0)
        return WEBARC_OK;
    webarc_status status = log_in(call, proof + strlen(BEARER), webarc_token_log_in);
    return status == WEBARC_ERR_DENIED ? web_fail(call, status, "mistake.token", NULL) : status;
}

webarc_status web_session_prepare(web_call *call)
{
    unsigned char random[TOKEN_BYTES];
    if (call->secret.length > 0)
        return WEBARC_OK;
    if (RAND_bytes(random, sizeof random) != 1)
        return WEBARC_ERR_MEMORY;
    add_hex(&call->secret, random);
    return web_cookie_set(call, SESSION_COOKIE, call->secret.data);
}

/* Each check takes 128 MiB, so they take turns. */
static webarc_status check_password(char **secret, web_call *call, const char *name,
                                    const char *password)
{
    static pthread_mutex_t turn = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&turn);
    webarc_status status = webarc_session_begin(secret, call->store, name ? name : "",
                                                password ? password : "", call->client.data);
    pthread_mutex_unlock(&turn);
    return status;
}

static webarc_status replace_session(web_call *call, const char *name, const char *password)
{
    SCOPED(text) char *secret = NULL;
    TRY(check_password(&secret, call, name, password));
    webarc_status status = log_in(call, secret, webarc_session_log_in);
    const char *unwanted = status == WEBARC_OK ? web_text_string(&call->secret) : secret;
    TRY(webarc_session_end(call->store, unwanted));
    TRY(status);
    web_text_shorten(&call->secret, 0);
    web_text_put(&call->secret, secret);
    return web_cookie_set(call, SESSION_COOKIE, secret);
}

/* A check that fails leaves the store's handle anonymous, but not the session. */
static webarc_status explain(web_call *call, webarc_status status)
{
    if (status != WEBARC_ERR_DENIED && status != WEBARC_ERR_BUSY)
        return status;
    TRY(web_session_identify(call));
    call->status = status == WEBARC_ERR_BUSY ? 429 : 0;
    return web_fail(call, status, status == WEBARC_ERR_BUSY ? "login.throttled" : "login.wrong",
                    NULL);
}

webarc_status web_session_begin(web_call *call, const char *name, const char *password)
{
    return explain(call, replace_session(call, name, password));
}

webarc_status web_session_check(web_call *call, const char *password)
{
    SCOPED(text) char *secret = NULL;
    TRY(explain(call, check_password(&secret, call, call->user, password)));
    return webarc_session_end(call->store, secret);
}

webarc_status web_session_end(web_call *call)
{
    TRY(webarc_session_end(call->store, web_text_string(&call->secret)));
    return web_cookie_set(call, SESSION_COOKIE, NULL);
}

webarc_status web_session_token(web_text *out, const web_call *call)
{
    static const unsigned char purpose[] = "csrf";
    unsigned char digest[EVP_MAX_MD_SIZE];
    if (call->secret.length == 0)
        return WEBARC_OK;
    if (!HMAC(EVP_sha256(), call->secret.data, (int)call->secret.length, purpose, sizeof purpose,
              digest, NULL))
        return WEBARC_ERR_MEMORY;
    add_hex(out, digest);
    return web_text_status(out);
}

/* Another port or subdomain, such as replay's, may be able to set cookies; browsers then tell. */
bool web_session_sent_form(const web_call *call)
{
    WEB_TEXT(wanted);
    const char *given = web_field(call, "csrf"), *site = web_header(call, "sec-fetch-site");
    if (site && !text_equals(site, "same-origin") && !text_equals(site, "none"))
        return false;
    return given && web_session_token(&wanted, call) == WEBARC_OK &&
           strlen(given) == wanted.length && CRYPTO_memcmp(given, wanted.data, wanted.length) == 0;
}
