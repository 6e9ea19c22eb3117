#include "publish/replay/choose.h"

#include "access/sight.h"
#include "db/url_key.h"
#include "format/url_noise.h"
#include "store/capture.h"
#include "store/copy.h"

/* clang-format off */
#define IS_IN_REACH "coalesce(n.site_id = ?1, TRUE) AND c.payload_id + 0 IS NOT NULL"

/* A cookie gate redirects first and answers later, and replaying the first would go round. */
#define IS_STALE_REDIRECT                                                                          \
    "c.redirect IS NOT NULL AND (" WA_IS_PASSED_OVER("c") " OR " WA_IS_SUPERSEDED("c") ")"

/* ?3 and ?4 are the period. If it names a capture, ?5 is 1 and that one is taken, good or not.
 * Within one second the first to arrive wins, so that no later one changes where a link leads;
 * wa_capture_add_stamp relies on that. Within a longer period, ?6 is 1 and the last wins. */
#define NEAREST_FIRST                                                                              \
    " ORDER BY CASE WHEN ?5 = 1 AND c.time BETWEEN ?3 AND ?4 THEN 0 ELSE 1 END, c.good DESC,"      \
    " CASE WHEN " IS_STALE_REDIRECT " THEN 1 ELSE 0 END,"                                          \
    " CASE WHEN c.time < ?3 THEN ?3 - c.time WHEN c.time > ?4 THEN c.time - ?4 ELSE 0 END,"        \
    " CASE WHEN ?6 = 1 THEN -c.time ELSE 0 END, c.redirect IS NOT NULL, c.id"
/* clang-format on */

void wa_replay_add_source(wa_buf *sql, const wa_replay_call *call)
{
    wa_row_add_source(sql, wa_kind_of(WEBARC_KIND_CAPTURE), call->store);
    wa_buf_add_text(sql, " AND " IS_IN_REACH);
}

static bool names_second(const wa_replay_call *call)
{
    return call->path.stamp.len >= WA_STAMP_SECOND;
}

/* What a page embeds has the page's time, which names none of its own captures. */
static bool may_name_capture(const wa_replay_call *call)
{
    wa_modifier modifier = call->path.modifier;
    return names_second(call) && modifier != WA_AS_IMAGE && modifier != WA_AS_SCRIPT &&
           modifier != WA_AS_STYLE;
}

static webarc_status select_nearest(wa_row **out, const wa_replay_call *call, const char *condition,
                                    wa_value key)
{
    const wa_period *period = &call->path.period;
    return wa_row_select(out, call->store, WEBARC_KIND_CAPTURE, condition,
                         WA_ARGS(wa_positive(call->site_id), key, wa_int(period->first),
                                 wa_int(period->last), wa_int(may_name_capture(call)),
                                 wa_int(period->last - period->first >= 1000)));
}

/* WEBARC_END unless a capture of the URL meets the condition, whatever may be seen of it. */
static webarc_status find_hidden(const wa_replay_call *call, wa_value url, const wa_buf *condition,
                                 wa_period period)
{
    int64_t unused;
    WA_BUF(sql);
    WA_TRY(wa_buf_status(condition));
    wa_buf_printf(&sql,
                  "SELECT 1 FROM capture c JOIN snapshot n ON n.id = c.snapshot_id"
                  " WHERE c.url = ?2 AND c.time BETWEEN ?3 AND ?4"
                  " AND coalesce(n.site_id = ?1, TRUE) AND %s LIMIT 1",
                  condition->data);
    WA_TRY(wa_buf_status(&sql));
    return wa_db_int(
        &unused, call->store->db, sql.data,
        WA_ARGS(wa_positive(call->site_id), url, wa_int(period.first), wa_int(period.last)));
}

/* A document has no banner, so a reader could not tell another version from the cited one. */
static webarc_status find_cited_version(const wa_replay_call *call, wa_value url)
{
    WA_BUF(condition);
    wa_buf_add_text(&condition, "EXISTS (SELECT 1 FROM document_file f JOIN document_version v"
                                " ON v.id = f.version_id WHERE f.digest = c.content_digest"
                                " AND f.site_id = n.site_id AND v.capture_id + 0 = c.id)");
    return find_hidden(call, url, &condition, call->path.period);
}

/* Always fails, as wa_replay_choose does. */
static webarc_status explain_absence(const wa_replay_call *call, wa_value url, wa_period period)
{
    WA_BUF(condition);
    wa_sight_of_takedown(&condition, &call->store->actor);
    WA_TRY(find_hidden(call, url, &condition, period));
    return wa_fail(WEBARC_ERR_DENIED, "%.*s is blocked", WA_STR_ARG(call->address));
}

/* Never a redirect, which may well lead to the spelling that was asked for. Scripts add "_" to get
 * past caches. */
static webarc_status select_other_spelling(wa_row **out, const wa_replay_call *call)
{
    WA_URL(plain);
    WA_BUF(key);
    if (call->url.href.len == 0)
        return WEBARC_END;
    WA_TRY(wa_url_parse(&plain, call->address, NULL, NULL));
    WA_TRY(wa_url_drop_noise(&plain, &(wa_parameter_rules){.ignore = WA_STR("_")}));
    WA_TRY(wa_capture_add_key(&key, wa_buf_str(&plain.href)));
    return select_nearest(out, call,
                          IS_IN_REACH " AND c.urlkey = ?2 AND c.good = 1"
                                      " AND c.redirect IS NULL" NEAREST_FIRST,
                          wa_text(key.data));
}

static bool is_in_period(const wa_row *row, wa_period period)
{
    return row->as.capture.time >= period.first && row->as.capture.time <= period.last;
}

static webarc_status choose_within_reach(wa_row **out, const wa_replay_call *call)
{
    WA_ROW(row);
    wa_url_key key;
    WA_TRY(wa_url_key_make(&key, call->address));
    webarc_status status = select_nearest(
        &row, call,
        IS_IN_REACH " AND c.url = ?2 AND coalesce(c.redirect, '') <> c.url" NEAREST_FIRST, key.url);
    if (status == WEBARC_END) {
        WA_TRY(wa_end_is_ok(explain_absence(call, key.url, (wa_period){0, INT64_MAX})));
        return select_other_spelling(out, call);
    }
    WA_TRY(status);
    if (may_name_capture(call) && !is_in_period(row, call->path.period)) {
        status = find_cited_version(call, key.url);
        if (status != WEBARC_END)
            return status == WEBARC_OK ? explain_absence(call, key.url, call->path.period) : status;
    }
    *out = WA_TAKE(row);
    return WEBARC_OK;
}

webarc_status wa_replay_choose(wa_row **out, wa_replay_call *call)
{
    webarc_status status = choose_within_reach(out, call);
    if (status != WEBARC_END || call->site_id == 0)
        return status;
    wa_actor holder = call->store->actor;
    int64_t site_id = call->site_id;
    call->store->actor = call->bearer;
    call->site_id = 0;
    status = choose_within_reach(out, call);
    if (status != WEBARC_OK) {
        call->store->actor = holder;
        call->site_id = site_id;
    }
    return status;
}
