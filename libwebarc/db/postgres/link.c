#include "db/postgres/link.h"

#include "base/utf8.h"
#include "db/db.h"

enum {
    OLDEST_SERVER = 14, /* the first that can end an idle session, and so a lease */
    VERSION_PER_MAJOR = 10000,
    LONGEST_CAUSE = 400
};

WA_DEFINE_AUTO(PQconninfoOption, PQconninfoFree)
WA_DEFINE_AUTO(PGconn, PQfinish)

/* A password with a bare "@" or "/" in it ends up in other parts of a URL. */
static bool has_stray_password(const char *address, const PQconninfoOption *option)
{
    if (!strstr(address, "://") || strcmp(option->keyword, "user") == 0)
        return false;
    return (option->val[0] && strchr(option->val + 1, '@')) ||
           (strcmp(option->keyword, "port") == 0 &&
            option->val[strspn(option->val, "0123456789,")]);
}

static void add_option(wa_buf *out, const PQconninfoOption *option)
{
    const char *quote = !option->val[0] || strpbrk(option->val, " \t\n\r\f\v'\\") ? "'" : "";
    wa_buf_printf(out, "%s%s=%s", out->len > 0 ? " " : "", option->keyword, quote);
    for (const char *c = option->val; *c; c++)
        wa_buf_printf(out, strchr("'\\", *c) ? "\\%c" : "%c", *c);
    wa_buf_add_text(out, quote);
}

/* libpq's own message would quote what it cannot read, which may be the password. */
static webarc_status bad_address(void)
{
    return wa_fail(WEBARC_ERR_INVALID,
                   "the database must be given as postgresql://USER@HOST:PORT/NAME, with any @, / "
                   "or %% in a password percent-encoded, or as \"host=HOST dbname=NAME\"");
}

webarc_status wa_db_show_address(wa_buf *out, const char *address)
{
    WA_AUTO(PQconninfoFree_p) PQconninfoOption *options = PQconninfoParse(address, NULL);
    WA_BUF(shown);
    if (!options)
        return bad_address();
    for (const PQconninfoOption *option = options; option->keyword; option++) {
        if (!option->val || option->dispchar[0] == '*')
            continue;
        if (has_stray_password(address, option) || !wa_utf8_is_valid(wa_str_of(option->val)))
            return bad_address();
        add_option(&shown, option);
    }
    WA_TRY(wa_buf_status(&shown));
    wa_buf_add_text(out, shown.len > 0 ? shown.data : "postgresql://");
    return wa_buf_status(out);
}

static webarc_status fail_with(webarc_status status, const char *doing, const char *name,
                               const char *cause)
{
    WA_BUF(line);
    wa_utf8_add_line(&line, wa_str_of(cause), LONGEST_CAUSE);
    return wa_fail(status, "%s%s: %s", doing, name, wa_buf_text(&line));
}

static webarc_status status_of(wa_str state)
{
    static const struct {
        const char *state; /* or how it starts */
        webarc_status status;
    } known[] = {{"08", WEBARC_ERR_UNREACHABLE},    {"57P", WEBARC_ERR_UNREACHABLE},
                 {"25P03", WEBARC_ERR_UNREACHABLE}, {"55P03", WEBARC_ERR_BUSY},
                 {"40P01", WEBARC_ERR_BUSY},        {"53100", WEBARC_ERR_IO},
                 {"XX001", WEBARC_ERR_DAMAGED},     {"XX002", WEBARC_ERR_DAMAGED}};
    for (size_t i = 0; i < WA_COUNT(known); i++)
        if (wa_str_starts(state, wa_str_of(known[i].state)))
            return known[i].status;
    return WEBARC_ERR_DATABASE;
}

webarc_status wa_pg_failure(const PGconn *link, const PGresult *result, const char *name)
{
    const char *state = PQresultErrorField(result, PG_DIAG_SQLSTATE);
    const char *cause = PQresultErrorField(result, PG_DIAG_MESSAGE_PRIMARY);
    webarc_status status = state ? status_of(wa_str_of(state)) : WEBARC_ERR_UNREACHABLE;
    return fail_with(status, status == WEBARC_ERR_UNREACHABLE ? "lost the connection to " : "",
                     name, cause ? cause : PQerrorMessage(link));
}

static void say_nothing(void *context, const char *message)
{
    (void)context, (void)message;
}

static webarc_status check_server(const PGconn *link, const char *name)
{
    const char *encoding = PQparameterStatus(link, "server_encoding");
    int major = PQserverVersion(link) / VERSION_PER_MAJOR;
    if (major < OLDEST_SERVER)
        return wa_fail(WEBARC_ERR_VERSION, "%s is on PostgreSQL %d; version %d or later is needed",
                       name, major, OLDEST_SERVER);
    if (!wa_str_is(wa_str_of(encoding), "UTF8"))
        return wa_fail(WEBARC_ERR_DATABASE, "%s has the encoding %s; UTF8 is needed", name,
                       encoding ? encoding : "unknown");
    return WEBARC_OK;
}

/* What comes before the address is a default that it may overrule. By these, a machine that has
 * vanished is noticed in half a minute. */
static const char *const keywords[] = {
    "connect_timeout", "keepalives_idle", "keepalives_interval", "tcp_user_timeout",
    "dbname",          "client_encoding", "application_name",    NULL};

webarc_status wa_pg_link(PGconn **out, const char *address, const char *name)
{
    const char *const values[] = {"10", "10", "5", "30000", address, "UTF8", WA_PG_APPLICATION,
                                  NULL};
    WA_AUTO(PQfinish_p) PGconn *link = PQconnectdbParams(keywords, values, true);
    /* A server that is up and refuses us is wrongly addressed, unless it has only just come up. */
    bool is_up =
        PQstatus(link) == CONNECTION_OK || PQpingParams(keywords, values, true) == PQPING_OK;
    if (is_up && PQstatus(link) != CONNECTION_OK)
        PQreset(link);
    if (!link)
        return wa_no_memory();
    if (PQstatus(link) != CONNECTION_OK && PQconnectionNeedsPassword(link))
        return fail_with(WEBARC_ERR_DATABASE, "cannot connect to ", name,
                         "it needs a password, which the store never keeps: put it in ~/.pgpass "
                         "or $PGPASSWORD");
    if (PQstatus(link) != CONNECTION_OK)
        return fail_with(is_up ? WEBARC_ERR_DATABASE : WEBARC_ERR_UNREACHABLE, "cannot connect to ",
                         name, PQerrorMessage(link));
    PQsetNoticeProcessor(link, say_nothing, NULL);
    WA_TRY(check_server(link, name));
    *out = WA_TAKE(link);
    return WEBARC_OK;
}
