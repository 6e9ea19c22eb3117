/* A trial's second look at a few pages, and the rules that it proposes.
 *
 * The trial has one site, its first crawl is snapshot 1, and its database is a small SQLite file.
 */
#include "archive/trial.h"
#include "base/argument.h"
#include "base/clock.h"
#include "base/map.h"
#include "base/task.h"
#include "change/propose/candidates.h"
#include "change/propose/noise.h"
#include "change/rules.h"
#include "crawl/way.h"
#include "format/words.h"

enum {
    LARGEST_PAGE = 2 * 1024 * 1024,
    CLOCK_TICK_MS = 1000,
    NAP_MS = 50,
    MOST_EMBEDS = 100
};

#define FIRST "(SELECT min(id) FROM snapshot)"
#define SECOND "(SELECT max(id) FROM snapshot)"
#define IS_PAGE(c) c ".good = 1 AND " c ".redirect IS NULL AND " c ".media_type LIKE '%html%'"

static void forget(wa_map *urls)
{
    wa_map_clear(urls, NULL);
}

/* The first pages, and the redirects that came before the last of them. */
static webarc_status choose(wa_map *urls, size_t *pages, wa_db *db)
{
    WA_ROWS(rows);
    webarc_status status =
        wa_db_query(&rows, db,
                    "SELECT url, redirect FROM capture c WHERE snapshot_id = " FIRST
                    " AND (redirect IS NOT NULL OR " IS_PAGE("c") ") ORDER BY id",
                    NULL);
    for (; status == WEBARC_OK && *pages < WA_NOISE_MAX_PAGES; status = wa_rows_next(&rows)) {
        if (wa_map_get(urls, wa_rows_str(&rows, 0)))
            continue;
        WA_TRY(wa_map_put(urls, wa_rows_str(&rows, 0), urls));
        *pages += wa_rows_str(&rows, 1).len == 0;
    }
    return wa_end_is_ok(status);
}

static int is_chosen(const webarc_decision *decision, void *urls)
{
    return wa_map_get(urls, wa_str_of(decision->url)) != NULL;
}

/* A clock that shows seconds must have moved. */
static webarc_status let_clocks_tick(wa_db *db, webarc_task *task)
{
    int64_t ended;
    WA_TRY(wa_db_int(&ended, db, "SELECT max(ended) FROM snapshot", NULL));
    int64_t until = wa_clock_us() + WA_MIN(ended + CLOCK_TICK_MS - wa_now(), CLOCK_TICK_MS) * 1000;
    while (wa_clock_us() < until) {
        WA_TRY(wa_task_tick(task));
        wa_nap(NAP_MS);
    }
    return WEBARC_OK;
}

/* WEBARC_END if the trial has no page. */
static webarc_status fetch_again(webarc_store *trial, const webarc_site *site,
                                 const webarc_settings *settings, webarc_task *task)
{
    WA_AUTO(forget) wa_map urls = {0};
    size_t pages = 0;
    WA_TRY(choose(&urls, &pages, trial->db));
    if (pages == 0)
        return WEBARC_END;
    WA_TRY(let_clocks_tick(trial->db, task));
    return wa_trial_crawl(trial, site, settings, is_chosen, &urls, task);
}

/* Adds the second look's next page after the capture `*id`, if it is fit; or gives WEBARC_END. */
static webarc_status sample_next(wa_noise_sample *sample, int64_t *id, webarc_store *trial,
                                 webarc_task *task)
{
    WA_ROW(old);
    WA_ROW(new);
    WA_TRY(wa_row_select(&new, trial, WEBARC_KIND_CAPTURE,
                         "c.snapshot_id = " SECOND
                         " AND c.id > ?1 AND " IS_PAGE("c") " ORDER BY c.id",
                         WA_ARGS(wa_int(*id))));
    *id = new->id;
    webarc_status status = wa_row_select(&old, trial, WEBARC_KIND_CAPTURE,
                                         "c.snapshot_id = " FIRST
                                         " AND c.url = ?1 AND " IS_PAGE("c") " ORDER BY c.id DESC",
                                         WA_ARGS(wa_text(new->as.capture.url)));
    struct wa_noise_page *page = &sample->pages[sample->count];
    wa_source_pair *fetches = &page->fetches;
    if (status == WEBARC_OK)
        status = wa_source_of_capture(&fetches->old, trial, old, task);
    if (status == WEBARC_OK)
        status = wa_source_of_capture(&fetches->new, trial, new, task);
    if (status != WEBARC_OK || !fetches->old.is_html || !fetches->new.is_html ||
        WA_MAX(fetches->old.text.len, fetches->new.text.len) > LARGEST_PAGE) {
        wa_source_pair_free(fetches);
        *fetches = (wa_source_pair){0};
        return wa_end_is_ok(status);
    }
    sample->count++;
    wa_buf_add_text(&page->url, new->as.capture.url);
    return wa_buf_status(&page->url);
}

static webarc_status propose_cleaning(wa_proposals *out, webarc_store *trial, const char *site,
                                      const webarc_settings *settings, webarc_task *task)
{
    WA_AUTO(wa_noise_sample_free) wa_noise_sample sample = {0};
    WA_SETTINGS(rules);
    webarc_status status = WEBARC_OK;
    for (int64_t id = 0; status == WEBARC_OK && sample.count < WA_NOISE_MAX_PAGES;)
        status = sample_next(&sample, &id, trial, task);
    WA_TRY(wa_end_is_ok(status));
    WA_TRY(wa_rules_of_site(&rules, trial, site, settings));
    return wa_noise_propose(out, &sample, rules, task);
}

/* clang-format off */
static const char earlier_banner_sql[] =
    "WITH file AS (SELECT snapshot_id, step, via_id, url,"
    "  substr(url, 1, instr(url || '?', '?') - 1) AS path FROM decision"
    "  WHERE substr(url, 1, length(?1)) = ?1)"
    " SELECT f.url, (SELECT count(DISTINCT via_id) FROM file WHERE snapshot_id = " SECOND ")"
    " FROM file f JOIN decision page ON page.id = f.via_id"
    " WHERE f.snapshot_id = " FIRST " AND page.url = ?2"
    " AND NOT EXISTS (SELECT 1 FROM file WHERE step <> ?3)"
    " AND NOT EXISTS (SELECT 1 FROM file GROUP BY path HAVING count(DISTINCT snapshot_id) > 1)";
/* clang-format on */

/* A folder holds banners if a page embedded one of its files at first and another now, and nothing
 * in it is linked to or came twice, even with another query. WEBARC_END if it does not. */
static webarc_status find_earlier_banner(wa_rows *out, wa_db *db, wa_str folder, wa_str page)
{
    return wa_db_query(out, db, earlier_banner_sql,
                       WA_ARGS(wa_span(folder), wa_span(page), wa_int(WA_STEP_EMBED)));
}

static webarc_status propose_folder(wa_proposals *out, wa_db *db, wa_str url, wa_str page)
{
    wa_str path = wa_str_first(url, wa_str_find(url, '?'));
    wa_str folder = wa_str_first(path, path.len - wa_after_last(path, '/').len);
    WA_ROWS(earlier);
    WA_BUF(pattern);
    WA_TRY(find_earlier_banner(&earlier, db, folder, page));
    wa_buf_add_char(&pattern, '^');
    wa_pattern_add_literal(&pattern, folder);
    WA_TRY(wa_buf_status(&pattern));
    return wa_proposals_add(out, &(webarc_rule_proposal){"exclude", pattern.data,
                                                         wa_rows_int(&earlier, 1), page.data,
                                                         wa_rows_str(&earlier, 0).data, url.data});
}

/* The embeds that the second look would have fetched are those that its filter refused. */
static webarc_status propose_excluding(wa_proposals *out, wa_db *db)
{
    WA_ROWS(rows);
    webarc_status status = wa_db_query(
        &rows, db,
        "SELECT d.url, page.url FROM decision d JOIN decision page ON page.id = d.via_id"
        " WHERE d.snapshot_id = " SECOND " AND d.step = ?1 AND d.rule = 'filter' AND d.is_guess = 0"
        " AND NOT EXISTS (SELECT 1 FROM decision WHERE snapshot_id = " FIRST " AND url = d.url)"
        " ORDER BY d.id LIMIT ?2",
        WA_ARGS(wa_int(WA_STEP_EMBED), wa_int(MOST_EMBEDS)));
    for (; status == WEBARC_OK; status = wa_rows_next(&rows))
        WA_TRY(wa_end_is_ok(propose_folder(out, db, wa_rows_str(&rows, 0), wa_rows_str(&rows, 1))));
    return wa_end_is_ok(status);
}

static webarc_status look_again(wa_proposals *out, webarc_store *trial,
                                const webarc_settings *settings, webarc_task *task)
{
    WA_ROW(site);
    WA_TRY(wa_row_select(&site, trial, WEBARC_KIND_SITE, "s.id > 0", NULL));
    WA_TRY(fetch_again(trial, &site->as.site, settings, task));
    WA_TRY(propose_cleaning(out, trial, site->as.site.name, settings, task));
    return propose_excluding(out, trial->db);
}

webarc_status webarc_rules_propose(webarc_cursor **out, webarc_store *trial,
                                   const webarc_settings *settings, webarc_task *task)
{
    WA_NEED_OUT(out);
    WA_NEED(trial);
    WA_NEED_THAT(trial, trial->is_scratch, "did not come from webarc_site_try");
    WA_AUTO(wa_proposals_free_p) wa_proposals *proposals = NULL;
    WA_TRY(wa_proposals_new(&proposals));
    WA_TRY(wa_end_is_ok(look_again(proposals, trial, settings, task)));
    WA_TRY(wa_proposals_give(out, proposals));
    proposals = NULL;
    return WEBARC_OK;
}
