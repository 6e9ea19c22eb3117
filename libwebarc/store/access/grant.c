/* Grants, which let a named reader see a site's research material. */
#include "base/argument.h"
#include "base/clock.h"
#include "store/audited.h"
#include "store/site.h"

webarc_status webarc_grant_set(webarc_store *store, const char *site, const char *reader,
                               webarc_time until, const char *note)
{
    WA_NEED(store);
    WA_NEED_TEXT(site);
    WA_NEED_TEXT(reader);
    WA_NEED_TEXT_OR_NULL(note);
    WA_NEED_THAT(until, until >= wa_db_now(store->db), "has passed");
    WA_TRY(wa_actor_needs(&store->actor, WEBARC_ROLE_EDITOR, "grant access"));
    WA_BUF(detail);
    int64_t site_id;
    wa_user_name who = wa_actor_name(&store->actor);
    WA_TRY(wa_user_name_read(&(wa_user_name){0}, reader));
    WA_TRY(wa_remark_check(note, "note"));
    WA_TRY(wa_site_id(&site_id, store, site));
    wa_buf_printf(&detail, "%s until %s", reader, wa_time_rfc3339(until).text);
    WA_TRY(wa_buf_status(&detail));
    return wa_audited_run(
        store, (wa_deed){"rights grant", site, detail.data},
        "INSERT INTO research_grant (site_id, reader, until, note, who, added)"
        " VALUES (?1, ?2, ?3, ?4, ?5, now_ms()) ON CONFLICT (site_id, reader)"
        " DO UPDATE SET until = ?3, note = ?4, who = ?5, added = now_ms()",
        WA_ARGS(wa_int(site_id), wa_text(reader), wa_int(until), wa_text(note), wa_text(who.text)));
}

webarc_status webarc_grant_revoke(webarc_store *store, const char *site, const char *reader)
{
    WA_NEED(store);
    WA_NEED_TEXT(site);
    WA_NEED_TEXT(reader);
    WA_TRY(wa_actor_needs(&store->actor, WEBARC_ROLE_EDITOR, "take a grant back"));
    int64_t site_id;
    WA_TRY(wa_site_id(&site_id, store, site));
    webarc_status status =
        wa_audited_run(store, (wa_deed){"rights revoke", site, reader},
                       "DELETE FROM research_grant WHERE site_id = ?1 AND reader = ?2",
                       WA_ARGS(wa_int(site_id), wa_text(reader)));
    if (status == WEBARC_END)
        return wa_fail(WEBARC_ERR_NOT_FOUND, "\"%.200s\" has no grant for \"%s\"", reader, site);
    return status;
}
