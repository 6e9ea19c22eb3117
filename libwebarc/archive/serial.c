/* Finding a journal, and correcting its pattern. */
#include <webarc/serial.h>

#include "base/argument.h"
#include "crawl/serial/holdings.h"
#include "crawl/serial/landing.h"
#include "crawl/serial/summary.h"
#include "format/words.h"
#include "store/site.h"

static webarc_status give_serial(webarc_serial **out, webarc_store *store, const wa_row *site)
{
    WA_ROW(row);
    webarc_status status =
        wa_row_select(&row, store, WEBARC_KIND_SERIAL, "s.id = ?1", WA_ARGS(wa_int(site->id)));
    if (status == WEBARC_END)
        return wa_fail(WEBARC_ERR_NOT_FOUND,
                       "\"%s\" has not been harvested as a journal; see the setting serial",
                       site->as.site.name);
    WA_TRY(status);
    *out = WA_ROW_GIVE(row, serial);
    return WEBARC_OK;
}

webarc_status webarc_serial_find(webarc_serial **out, webarc_store *store, const char *site)
{
    WA_NEED_OUT(out);
    WA_NEED(store);
    WA_NEED_TEXT(site);
    WA_ROW(row);
    WA_TRY(wa_site_named(&row, store, site));
    return give_serial(out, store, row);
}

/* A pattern without a scheme lies in the seed's folder, or after a slash on its host. */
static webarc_status add_absolute(wa_buf *out, const char *pattern, const char *seed)
{
    WA_URL(base);
    WA_TRY(wa_url_parse(&base, wa_template_stem(wa_str_of(seed)), NULL, NULL));
    wa_str path = wa_url_path(&base);
    if (!wa_has_text(wa_str_of(pattern), WA_STR("://"))) {
        wa_buf_add(out, wa_url_origin(&base));
        if (pattern[0] != '/')
            wa_buf_add(out, wa_str_first(path, path.len - wa_after_last(path, '/').len));
    }
    wa_buf_add_text(out, pattern);
    return wa_buf_status(out);
}

static webarc_status change_settings(webarc_store *store, const webarc_site *site,
                                     const char *pattern)
{
    WA_SETTINGS(changes);
    WA_BUF(absolute);
    webarc_site *changed;
    if (pattern)
        WA_TRY(add_absolute(&absolute, pattern, site->seeds[0]));
    WA_TRY(webarc_settings_new(&changes));
    WA_TRY(webarc_settings_set(changes, "serial", "yes"));
    WA_TRY(webarc_settings_set(changes, "serial-pattern", absolute.data));
    WA_TRY(webarc_site_update(&changed, store, site->name, changes));
    webarc_row_free(changed);
    return WEBARC_OK;
}

static webarc_status hold_if_good(wa_series *series, const wa_journal *journal, wa_str url)
{
    WA_LANDING(landing);
    wa_issue issue;
    if (!wa_issue_match(&issue, series->pattern, url) || wa_issues_cover(&series->held, &issue))
        return WEBARC_OK;
    webarc_status status = wa_landing_find(&landing, journal, url);
    return status == WEBARC_OK ? wa_series_hold(series, journal, &issue, url)
                               : wa_end_is_ok(status);
}

static webarc_status hold_linked(const wa_journal *journal, wa_str pattern)
{
    WA_AUTO(wa_series_free) wa_series series = {0};
    WA_BUF(urls);
    WA_TRY(wa_series_load(&series, journal, pattern));
    WA_TRY(wa_journal_linked(&urls, journal, pattern));
    for (wa_str rest = wa_buf_str(&urls); rest.len > 0;)
        WA_TRY(hold_if_good(&series, journal, wa_str_cut(&rest, '\n')));
    return WEBARC_OK;
}

static webarc_status reread_current_snapshot(webarc_store *store, const wa_row *site)
{
    WA_SETTINGS(settings);
    WA_AUTO(wa_serial_patterns_free) wa_serial_patterns patterns = {0};
    WA_TRANSACTION(transaction);
    WA_ACT_FOR_STORE(&store->actor);
    WA_TRY(wa_site_settings_in_force(&settings, store, site->id, NULL));
    wa_journal journal = {store, settings, site->id};
    WA_TRY(wa_end_is_ok(wa_db_int(&journal.snapshot_id, store->db,
                                  "SELECT id FROM snapshot WHERE site_id = ?1 AND number = ?2",
                                  WA_ARGS(wa_int(site->id), wa_int(site->as.site.current)))));
    WA_TRY(wa_journal_patterns(&patterns, &journal));
    WA_TRY(wa_transaction_begin(&transaction, store->db));
    WA_TRY(wa_holdings_revise(&journal, &patterns));
    for (wa_str rest = wa_buf_str(&patterns.lines); rest.len > 0;)
        WA_TRY(hold_linked(&journal, wa_str_cut(&rest, '\n')));
    WA_TRY(wa_journal_summarise(&journal, &patterns));
    return wa_transaction_commit(&transaction);
}

webarc_status webarc_serial_set_pattern(webarc_serial **out, webarc_store *store, const char *site,
                                        const char *pattern)
{
    WA_NEED_OUT(out);
    WA_NEED(store);
    WA_NEED_TEXT(site);
    WA_NEED_TEXT_OR_NULL(pattern);
    WA_ROW(row);
    WA_TRY(wa_site_named(&row, store, site));
    WA_TRY(change_settings(store, &row->as.site, pattern));
    WA_TRY(reread_current_snapshot(store, row));
    return give_serial(out, store, row);
}
