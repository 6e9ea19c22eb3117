/* Why a URL is or is not in a snapshot. */
#include "access/blocklist.h"
#include "base/argument.h"
#include "crawl/start.h"
#include "db/url_key.h"
#include "store/capture.h"
#include "store/site.h"
#include "store/site_hosts.h"

/* Of the last snapshot that met the URL. Every site may have met it, so a given one is asked
 * snapshot by snapshot. */
static webarc_status select_met(wa_row **out, webarc_store *store, const wa_url *url,
                                int64_t site_id, int64_t number)
{
#define ITS_ROW "(SELECT id FROM decision WHERE snapshot_id = k.id AND url = ?1)"
    static const char in_site[] = "d.id = (SELECT " ITS_ROW " FROM snapshot k WHERE site_id = ?2"
                                  " AND number = coalesce(?3, number) AND " ITS_ROW
                                  " IS NOT NULL ORDER BY number DESC LIMIT 1)";
    static const char in_store[] =
        "d.id = (SELECT m.id FROM decision m WHERE m.url = ?1 AND (SELECT number = coalesce(?3, "
        "number)"
        " FROM snapshot WHERE id = m.snapshot_id) ORDER BY m.snapshot_id DESC LIMIT 1)";
    wa_url_key key;
    WA_TRY(wa_url_key_make(&key, wa_buf_str(&url->href)));
    return wa_row_select(out, store, WEBARC_KIND_DECISION, site_id ? in_site : in_store,
                         WA_ARGS(key.url, wa_positive(site_id), wa_positive(number)));
}

/* The scope that a snapshot had or, if `snapshot` is NULL, that the site's first would have. */
static webarc_status scope_of(wa_scope *scope, webarc_store *store, int64_t site_id,
                              const wa_row *snapshot)
{
    WA_SETTINGS(settings);
    if (!snapshot) {
        WA_TRY(wa_site_settings_in_force(&settings, store, site_id, NULL));
        WA_TRY(wa_scope_init(scope, settings));
        return wa_scope_add_rule_sets(scope, store->db, settings);
    }
    WA_TRY(wa_snapshot_settings(&settings, store->db, snapshot->id));
    WA_TRY(wa_scope_init(scope, settings));
    WA_TRY(wa_scope_add_rule_sets(scope, store->db, settings));
    return wa_scope_catch_up(scope, (wa_decisions){store->db, snapshot->id});
}

static webarc_status heed_blocks(wa_ruling *ruling, wa_db *db, const wa_url *url)
{
    WA_AUTO(wa_blocklist_free) wa_blocklist blocks = {0};
    WA_TRY(wa_blocklist_renew(&blocks, db));
    if (wa_blocklist_stops(&blocks, wa_buf_str(&url->href)))
        *ruling = (wa_ruling){.rule = WA_RULE_BLOCK};
    return WEBARC_OK;
}

/* The site may know the URL under another address. Then `*out` becomes the row of that. */
static webarc_status foretell(wa_row **out, webarc_store *store, wa_url *url, const wa_row *site,
                              int64_t number)
{
    WA_ROW(snapshot);
    WA_AUTO(wa_scope_free) wa_scope scope = {0};
    WA_ROW(met);
    wa_row *row = *out;
    webarc_decision *decision = &row->as.decision;
    if (site->as.site.snapshots > 0)
        WA_TRY(wa_snapshot_numbered(&snapshot, store, site->as.site.name, number));
    WA_TRY(scope_of(&scope, store, site->id, snapshot));
    WA_TRY(wa_canon_apply(&scope.canon, url, true));
    WA_TRY(wa_end_is_ok(select_met(&met, store, url, site->id, number)));
    if (met) {
        wa_row_free(row);
        *out = WA_TAKE(met);
        return WEBARC_OK;
    }
    wa_way way = wa_way_on(&(wa_way){0}, WA_STEP_LINK);
    wa_ruling ruling = wa_scope_judge(&scope, url, &way);
    WA_TRY(heed_blocks(&ruling, store->db, url));
    decision->site = wa_arena_copy(&row->arena, wa_str_of(site->as.site.name));
    decision->snapshot = snapshot ? snapshot->as.snapshot.number : WEBARC_NONE;
    decision->rule = wa_rule_name(ruling.rule);
    decision->detail = wa_arena_copy(&row->arena, wa_str_of(ruling.pattern));
    return wa_arena_status(&row->arena);
}

static webarc_status make_unseen(wa_row **out, webarc_store *store, wa_url *url,
                                 const char *site_name, int64_t number)
{
    WA_ROW(site);
    WA_TRY(wa_row_new(out, WEBARC_KIND_DECISION));
    (*out)->as.decision = (webarc_decision){
        .snapshot = WEBARC_NONE,
        .url = wa_arena_copy(&(*out)->arena, wa_buf_str(&url->href)),
        .outcome = WEBARC_OUTCOME_UNSEEN,
        .status = WEBARC_NONE,
        .depth = WEBARC_NONE,
    };
    WA_TRY(wa_arena_status(&(*out)->arena));
    webarc_status status =
        site_name ? wa_site_named(&site, store, site_name) : wa_site_on_host(&site, store, url);
    return status == WEBARC_OK ? foretell(out, store, url, site, number) : wa_end_is_ok(status);
}

/* An import has no decisions, and no rule took its URLs. WEBARC_END if none has this one. */
static webarc_status make_imported(wa_row **out, webarc_store *store, const wa_url *url,
                                   int64_t site_id, int64_t number)
{
    WA_ROW(row);
    wa_url_key key;
    WA_TRY(wa_url_key_make(&key, wa_buf_str(&url->href)));
    WA_TRY(wa_row_select(&row, store, WEBARC_KIND_CAPTURE,
                         "c.url = ?1 AND n.imported IS NOT NULL AND coalesce(s.id = ?2, TRUE)"
                         " AND coalesce(n.number = ?3, TRUE) ORDER BY c.time DESC",
                         WA_ARGS(key.url, wa_positive(site_id), wa_positive(number))));
    WA_TRY(wa_row_new(out, WEBARC_KIND_DECISION));
    const webarc_capture *capture = &row->as.capture;
    (*out)->as.decision = (webarc_decision){
        .site = wa_arena_copy(&(*out)->arena, wa_str_of(capture->site)),
        .snapshot = capture->snapshot,
        .url = wa_arena_copy(&(*out)->arena, wa_str_of(capture->url)),
        .outcome = WEBARC_OUTCOME_FETCHED,
        .status = capture->status,
        .depth = WEBARC_NONE,
    };
    return wa_arena_status(&(*out)->arena);
}

/* Its rows are hidden, and to say that it was never met would be untrue. */
static webarc_status refuse_if_hidden(webarc_store *store, const wa_url *url)
{
    WA_AUTO(wa_blocklist_free) wa_blocklist blocks = {0};
    if (wa_sees_all(&store->actor))
        return WEBARC_OK;
    WA_TRY(wa_blocklist_renew(&blocks, store->db));
    if (wa_blocklist_hides(&blocks, wa_buf_str(&url->href)))
        return wa_fail(WEBARC_ERR_DENIED, "%s was blocked by an administrator", url->href.data);
    return WEBARC_OK;
}

webarc_status webarc_decision_find(webarc_decision **out, webarc_store *store, const char *url,
                                   const char *site, int64_t snapshot)
{
    WA_NEED_OUT(out);
    WA_NEED(store);
    WA_NEED_TEXT(url);
    WA_NEED_TEXT_OR_NULL(site);
    WA_NEED_THAT(snapshot, snapshot == WEBARC_NONE || snapshot > 0, "is out of range");
    WA_TRY(wa_actor_needs(&store->actor, WEBARC_ROLE_CONTRIBUTOR,
                          "ask why a URL was or was not harvested"));
    WA_URL(parsed);
    WA_URL(other);
    WA_ROW(row);
    int64_t site_id;
    WA_TRY(wa_typed_url(&parsed, &other, url));
    WA_TRY(refuse_if_hidden(store, &parsed));
    WA_TRY(wa_site_id(&site_id, store, site));
    webarc_status status = select_met(&row, store, &parsed, site_id, snapshot);
    if (status == WEBARC_END)
        status = select_met(&row, store, &other, site_id, snapshot);
    if (status == WEBARC_END)
        status = make_imported(&row, store, &parsed, site_id, snapshot);
    if (status == WEBARC_END)
        status = make_unseen(&row, store, &parsed, site, snapshot);
    WA_TRY(status);
    *out = WA_ROW_GIVE(row, decision);
    return WEBARC_OK;
}
