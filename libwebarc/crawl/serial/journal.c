#include "crawl/serial/journal.h"

#include "crawl/serial/inference.h"
#include "store/met.h"

/* Pages and files that were linked to, without pictures, and whether links were first found there.
 */
static webarc_status query_links(wa_rows *rows, const wa_journal *journal)
{
    return wa_db_query(
        rows, journal->store->db,
        "SELECT d.url, d.rule, CASE WHEN d.id IN (SELECT via_id FROM decision d"
        " WHERE " WA_IS_MET_BY(
            "?1") " AND step = ?2 AND is_guess = 0) THEN 1 ELSE 0 END"
                  " FROM decision d WHERE " WA_IS_MET_BY(
                      "?1") " AND d.outcome = 'fetched' AND d.status < 400"
                            " AND d.is_guess = 0 AND d.long_url IS NULL AND d.step >= ?2 AND "
                            "d.step <> ?3"
                            " AND NOT EXISTS (SELECT 1 FROM capture c WHERE c.url = d.url"
                            " AND c.media_type LIKE 'image/%') ORDER BY d.id",
        WA_ARGS(wa_int(journal->snapshot_id), wa_int(WA_STEP_LINK), wa_int(WA_STEP_SITEMAP)));
}

static wa_str seed_at(const webarc_settings *settings, size_t index)
{
    return wa_str_of(wa_settings_item(settings, WA_SET_SEED, index));
}

static size_t count_numbered_seeds(const webarc_settings *settings)
{
    size_t count = 0;
    for (size_t i = 0; i < wa_settings_count(settings, WA_SET_SEED); i++)
        count += wa_template_is_numbered(seed_at(settings, i));
    return count;
}

bool wa_settings_follow_issues(const webarc_settings *settings)
{
    return wa_settings_is(settings, WA_SET_SERIAL, "yes") || count_numbered_seeds(settings) > 0;
}

bool wa_settings_have_start_page(const webarc_settings *settings)
{
    return count_numbered_seeds(settings) < wa_settings_count(settings, WA_SET_SEED);
}

static wa_str host_of(wa_str url)
{
    wa_str address = wa_issue_address(url);
    return wa_str_cut(&address, '/');
}

/* Documents are taken from any host, and a stranger's must get no probes. */
static bool is_journals_own(const wa_journal *journal, wa_str url, wa_rule rule)
{
    for (size_t i = 0; i < wa_settings_count(journal->settings, WA_SET_SEED); i++)
        if (wa_str_equal(host_of(url), host_of(seed_at(journal->settings, i))))
            return true;
    return rule == WA_RULE_INCLUDE || rule == WA_RULE_ISSUE;
}

static webarc_status add_inferred(wa_buf *out, const wa_journal *journal)
{
    WA_INFERENCE(inference);
    WA_ROWS(rows);
    webarc_status status = query_links(&rows, journal);
    for (; status == WEBARC_OK; status = wa_rows_next(&rows))
        if (is_journals_own(journal, wa_rows_str(&rows, 0), wa_rule_named(wa_rows_str(&rows, 1))))
            WA_TRY(wa_inference_see(&inference, wa_rows_str(&rows, 0), wa_rows_int(&rows, 2)));
    WA_TRY(wa_end_is_ok(status));
    return wa_inference_conclude(out, &inference);
}

static webarc_status add_inferred_before(wa_buf *out, const wa_journal *journal)
{
    return wa_end_is_ok(
        wa_db_text(out, journal->store->db,
                   "SELECT pattern FROM serial WHERE site_id = ?1 AND source = 'links'",
                   WA_ARGS(wa_int(journal->site_id))));
}

void wa_serial_patterns_free(wa_serial_patterns *patterns)
{
    wa_buf_free(&patterns->lines);
}

static void add_given(wa_serial_patterns *out, const webarc_settings *settings)
{
    const char *corrected = wa_settings_text(settings, WA_SET_SERIAL_PATTERN);
    out->source = corrected ? WEBARC_PATTERN_SOURCE_CURATOR : WEBARC_PATTERN_SOURCE_SEED;
    if (corrected)
        wa_buf_printf(&out->lines, "%s\n", corrected);
    for (size_t i = 0; i < wa_settings_count(settings, WA_SET_SEED); i++)
        if (wa_template_is_numbered(seed_at(settings, i)))
            wa_buf_printf(&out->lines, "%s\n", seed_at(settings, i).data);
}

webarc_status wa_journal_patterns(wa_serial_patterns *out, const wa_journal *journal)
{
    add_given(out, journal->settings);
    if (out->lines.len > 0)
        return wa_buf_status(&out->lines);
    WA_TRY(add_inferred(&out->lines, journal));
    if (out->lines.len == 0)
        WA_TRY(add_inferred_before(&out->lines, journal));
    out->source = out->lines.len > 0 ? WEBARC_PATTERN_SOURCE_LINKS : WEBARC_PATTERN_SOURCE_NONE;
    wa_buf_add_text(&out->lines, out->lines.len > 0 ? "\n" : "");
    return wa_buf_status(&out->lines);
}

webarc_status wa_journal_linked(wa_buf *out, const wa_journal *journal, wa_str pattern)
{
    WA_BUF(doubles);
    WA_ROWS(rows);
    webarc_status status = query_links(&rows, journal);
    for (wa_issue issue; status == WEBARC_OK; status = wa_rows_next(&rows))
        if (wa_issue_match(&issue, pattern, wa_rows_str(&rows, 0)))
            wa_buf_printf(issue.last > issue.first ? &doubles : out, "%s\n",
                          wa_rows_str(&rows, 0).data);
    WA_TRY(wa_end_is_ok(status));
    WA_TRY(wa_buf_status(&doubles));
    wa_buf_add(out, wa_buf_str(&doubles));
    return wa_buf_status(out);
}
