/* Making a site of a catalogued resource. */
#include "base/argument.h"
#include "catalog/filing.h"
#include "store/audited.h"
#include "store/seeds.h"
#include "store/site.h"

typedef struct making {
    webarc_store *store;
    webarc_card *card;
    webarc_record *record;
    webarc_site *site;
} making;

static void making_free(making *m)
{
    webarc_row_free(m->card);
    webarc_record_free(m->record);
    webarc_row_free(m->site);
}

static webarc_status describe(webarc_settings *site, const webarc_card *card,
                              const webarc_settings *settings)
{
    WA_TRY(webarc_settings_set(site, "seed", card->url));
    if (card->heading)
        WA_TRY(webarc_settings_set(site, "title", card->heading));
    if (card->publisher[0])
        WA_TRY(webarc_settings_set(site, "publisher", card->publisher[0]));
    for (const char *const *name = card->collections; *name; name++)
        WA_TRY(webarc_settings_add(site, "collection", *name));
    WA_TRY(wa_settings_edit(site, settings));
    return wa_seeds_tidy(site);
}

static webarc_status find_or_add(making *m, const webarc_settings *settings)
{
    WA_SETTINGS(site);
    int64_t id;
    if (!m->card->url)
        return wa_fail(WEBARC_ERR_INVALID, "the record %s has no URL among its identifiers",
                       m->card->id);
    webarc_status status = webarc_site_find(&m->site, m->store, m->card->url);
    if (status != WEBARC_ERR_NOT_FOUND)
        return status;
    WA_TRY(webarc_settings_new(&site));
    WA_TRY(describe(site, m->card, settings));
    WA_TRY(wa_site_insert(&id, m->store, site));
    WA_TRY(wa_settings_check_files(site));
    WA_TRY(wa_audit_settings(m->store, "site add", wa_settings_text(site, WA_SET_NAME), site));
    WA_TRY(wa_db_notify(m->store->db));
    return webarc_site_find(&m->site, m->store, wa_settings_text(site, WA_SET_NAME));
}

static webarc_status make_site(making *m, const char *id, const webarc_settings *settings)
{
    WA_TRANSACTION(transaction);
    wa_filed filed;
    WA_TRY(wa_actor_needs(&m->store->actor, WEBARC_ROLE_CONTRIBUTOR, "change the catalogue"));
    WA_TRY(wa_transaction_begin(&transaction, m->store->db));
    WA_TRY(webarc_card_find(&m->card, m->store, id));
    if (m->card->site)
        return webarc_site_find(&m->site, m->store, m->card->site);
    WA_TRY(find_or_add(m, settings));
    WA_TRY(webarc_record_load(&m->record, m->store, id, WEBARC_NONE));
    WA_TRY(wa_record_put_text(m->record, WA_TERM_SITE, m->site->name));
    WA_TRY(wa_record_file(&filed, m->store, m->record, WEBARC_RECORD_STATE_NONE));
    return wa_transaction_commit(&transaction);
}

webarc_status webarc_record_make_site(webarc_site **out, webarc_store *store, const char *id,
                                      const webarc_settings *settings)
{
    WA_NEED_OUT(out);
    WA_NEED(store);
    WA_NEED_TEXT(id);
    WA_AUTO(making_free) making m = {store};
    WA_TRY(make_site(&m, id, settings));
    *out = WA_TAKE(m.site);
    return WEBARC_OK;
}
