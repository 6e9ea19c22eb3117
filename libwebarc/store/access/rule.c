#include "store/access/rule.h"

#include <stdio.h>

#include "access/place.h"
#include "store/site.h"

void wa_rule_key_free(wa_rule_key *key)
{
    wa_buf_free(&key->place);
    wa_buf_free(&key->prefix);
    wa_buf_free(&key->name);
}

static webarc_status find_document(wa_rule_key *key, webarc_store *store, const char *site,
                                   const char *id)
{
    WA_ROW(row);
    webarc_status status =
        wa_row_select(&row, store, WEBARC_KIND_DOCUMENT, "d.public_id = ?1 AND s.id = ?2",
                      WA_ARGS(wa_text(id), wa_int(key->site_id)));
    if (status == WEBARC_END)
        return wa_fail(WEBARC_ERR_NOT_FOUND, "the site \"%s\" has no document \"%.200s\"", site,
                       id);
    WA_TRY(status);
    key->document_id = row->id;
    return WEBARC_OK;
}

/* Read as a URL, "/private/" would be the host of that name, and the rule would hold for nothing.
 */
static webarc_status read_prefix(wa_rule_key *key, const char *typed)
{
    if (typed[0] == '/')
        return wa_fail(WEBARC_ERR_INVALID, "the prefix \"%.200s\" needs its host", typed);
    return wa_place_read(&key->prefix, &key->place, typed);
}

webarc_status wa_rule_key_read(wa_rule_key *key, webarc_store *store, const char *site,
                               const char *within)
{
    WA_TRY(wa_site_id(&key->site_id, store, site));
    wa_buf_add_text(&key->name, site);
    if (within) {
        WA_TRY(strchr(within, '/') ? read_prefix(key, within)
                                   : find_document(key, store, site, within));
        wa_buf_printf(&key->name, " %s", key->document_id ? within : key->prefix.data);
    }
    return wa_buf_status(&key->name);
}

webarc_status wa_rule_write(wa_db *db, const wa_rule_key *key, const wa_rule_change *changes)
{
    WA_TRY(wa_db_post(db,
                      "INSERT INTO rights (site_id, document_id, place, prefix, changed)"
                      " VALUES (?1, ?2, ?3, ?4, now_ms()) ON CONFLICT (site_id, document_id, place)"
                      " DO UPDATE SET changed = now_ms()",
                      WA_ARGS(WA_RULE_ARGUMENTS(key), wa_text(key->prefix.data))));
    for (; changes->column; changes++) {
        char sql[128];
        snprintf(sql, sizeof sql, "UPDATE rights SET %s = ?4 WHERE " WA_IS_THE_RULE,
                 changes->column);
        WA_TRY(wa_db_post(db, sql, WA_ARGS(WA_RULE_ARGUMENTS(key), changes->value)));
    }
    return wa_db_post(
        db,
        "DELETE FROM rights WHERE " WA_IS_THE_RULE " AND accepted_only = 0 AND embargo IS NULL"
        " AND coalesce(access, holder, agreement, agreement_state, file_name) IS NULL",
        WA_ARGS(WA_RULE_ARGUMENTS(key)));
}

webarc_status wa_rule_remove(wa_db *db, const wa_rule_key *key)
{
    WA_TRY(
        wa_db_run(db, "DELETE FROM rights WHERE " WA_IS_THE_RULE, WA_ARGS(WA_RULE_ARGUMENTS(key))));
    return wa_db_changes(db) > 0 ? WEBARC_OK : WEBARC_END;
}
