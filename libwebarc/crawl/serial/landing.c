#include "crawl/serial/landing.h"

#include "crawl/recall.h"
#include "format/http.h"
#include "format/url_noise.h"

void wa_landing_free(wa_landing *landing)
{
    wa_url_free(&landing->url);
    wa_arena_free(&landing->arena);
}

static webarc_status find_capture(wa_landing *out, const wa_journal *journal)
{
    return wa_earlier_capture(&out->capture, &out->arena, journal->store->db, journal->snapshot_id,
                              wa_buf_str(&out->url.href));
}

webarc_status wa_landing_find(wa_landing *out, const wa_journal *journal, wa_str url)
{
    const wa_own_capture *capture = &out->capture;
    for (int i = 0; i <= WA_MOST_REDIRECTS; i++, url = wa_str_of(capture->redirect)) {
        WA_TRY(wa_url_parse(&out->url, url, NULL, NULL));
        webarc_status status = find_capture(out, journal);
        if (status == WEBARC_END && (status = wa_url_drop_noise(&out->url, NULL)) == WEBARC_OK)
            status = find_capture(out, journal);
        WA_TRY(status);
        if (!capture->redirect)
            break;
    }
    bool is_good =
        wa_http_is_success(capture->status) && !capture->truncated && capture->payload.size > 0;
    return is_good ? WEBARC_OK : WEBARC_END;
}

typedef struct reading {
    wa_traits *traits;
    const wa_journal *journal;
} reading;

static webarc_status is_unmet(bool *out, const wa_journal *journal, const wa_url *link)
{
    WA_URL(url);
    wa_decision met;
    WA_TRY(wa_url_parse(&url, wa_buf_str(&link->href), NULL, NULL));
    WA_TRY(wa_url_drop_noise(&url, NULL));
    webarc_status status = wa_decision_find(&met, wa_journal_table(journal), &url);
    *out = status == WEBARC_END;
    return wa_end_is_ok(status);
}

static webarc_status on_link(void *context, const wa_url *link, wa_link_kind kind)
{
    const reading *read = context;
    if (kind != WA_LINK_NAVIGATION && kind != WA_LINK_REFRESH)
        return WEBARC_OK;
    wa_traits_add_link(read->traits, wa_buf_str(&link->href));
    return read->traits->leads_on ? WEBARC_OK
                                  : is_unmet(&read->traits->leads_on, read->journal, link);
}

static bool on_text(void *context, wa_str text)
{
    const reading *read = context;
    wa_traits_add_text(read->traits, text);
    return true;
}

static webarc_status scan(wa_traits *out, const wa_landing *landing, const wa_journal *journal)
{
    WA_AUTO(wa_recall_close) wa_recall recall = {0};
    reading read = {out, journal};
    wa_page_scan page = {
        .url = &landing->url, .on_link = on_link, .on_text = on_text, .context = &read};
    WA_TRY(wa_recall_open(&recall, journal->store->path, &landing->capture));
    WA_TRY(wa_content_scan(&recall.content, &recall.content.reader, &page));
    out->is_page = page.syntax == WA_SYNTAX_HTML;
    if (!out->is_page)
        wa_traits_add_digest(out, wa_digest_str(&landing->capture.payload.digest));
    return wa_traits_status(out);
}

webarc_status wa_landing_read(wa_traits *out, const wa_journal *journal, wa_str url)
{
    WA_LANDING(landing);
    WA_TRY(wa_landing_find(&landing, journal, url));
    wa_traits_begin(out, url);
    webarc_status status = scan(out, &landing, journal);
    /* Damage is for `verify` to report, and must not keep a snapshot from ending. */
    return status == WEBARC_ERR_DAMAGED ? WEBARC_END : status;
}
