#include <webarc/restraint.h>

#include "base/address.h"
#include "base/argument.h"
#include "base/clock.h"
#include "format/quantity.h"
#include "format/url.h"
#include "store/audited.h"

enum {
    LONGEST_DELAY_MS = 24 * 60 * 60 * 1000
};

/* People paste the URL from the complaint, or write "*.example.org". */
static webarc_status clean_target(wa_buf *out, const char *typed)
{
    wa_str text = wa_str_trim(wa_str_of(typed));
    wa_address_range range;
    WA_URL(url);
    if (wa_address_range_parse(&range, text)) {
        wa_buf_add_lower(out, text);
        return wa_buf_status(out);
    }
    WA_TRY(wa_url_read_argument(&url, wa_str_from(text, strspn(text.data, "*."))));
    wa_str host = wa_url_bare_authority(&url);
    host.len -= url.path_at - url.port_at;
    host.len -= wa_str_ends(host, WA_STR("."));
    if (host.len > WA_LONGEST_HOST)
        return wa_fail(WEBARC_ERR_INVALID, "a domain has at most %d bytes", WA_LONGEST_HOST);
    wa_buf_add(out, host);
    return wa_buf_status(out);
}

webarc_status webarc_restraint_set(webarc_store *store, const char *target, const char *delay,
                                   const char *note)
{
    WA_NEED(store);
    WA_NEED_TEXT(target);
    WA_NEED_TEXT_OR_NULL(delay);
    WA_NEED_TEXT_OR_NULL(note);
    WA_TRY(wa_remark_check(note, "note"));
    WA_TRY(wa_actor_may(&store->actor, "restrain crawls"));
    WA_BUF(clean);
    int64_t ms = 0;
    WA_TRY(clean_target(&clean, target));
    if (delay && (!wa_duration_parse(&ms, wa_str_of(delay)) || ms < 1 || ms > LONGEST_DELAY_MS))
        return wa_fail(WEBARC_ERR_INVALID,
                       "the delay \"%.40s\" is not seconds such as 10 or 2m, up to a day", delay);
    return wa_audited_run(
        store, (wa_deed){delay ? "restraint slow" : "restraint exclude", clean.data, delay},
        "INSERT INTO restraint (target, delay_ms, note, added) VALUES (?1, ?2, ?3, ?4)"
        " ON CONFLICT (target) DO UPDATE SET delay_ms = ?2, note = ?3, added = ?4",
        WA_ARGS(wa_text(clean.data), wa_positive(ms), wa_text(note), wa_int(wa_now())));
}

webarc_status webarc_restraint_lift(webarc_store *store, const char *target)
{
    WA_NEED(store);
    WA_NEED_TEXT(target);
    WA_TRY(wa_actor_may(&store->actor, "restrain crawls"));
    WA_BUF(clean);
    WA_TRY(clean_target(&clean, target));
    webarc_status status =
        wa_audited_run(store, (wa_deed){"restraint lift", clean.data},
                       "DELETE FROM restraint WHERE target = ?1", WA_ARGS(wa_text(clean.data)));
    if (status == WEBARC_END)
        return wa_fail(WEBARC_ERR_NOT_FOUND, "there is no restraint on %s", clean.data);
    return status;
}
