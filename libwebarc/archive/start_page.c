#include "archive/start_page.h"

#include "base/json.h"
#include "crawl/decision.h"
#include "crawl/recall.h"
#include "db/url_key.h"
#include "format/http.h"
#include "format/url_noise.h"
#include "store/settings.h"

enum {
    MOST_META_TAGS = 200
};

typedef struct description {
    wa_buf url, title;
    json_t *meta;
    int meta_count;
} description;

static void description_free(description *d)
{
    wa_buf_free(&d->url);
    wa_buf_free(&d->title);
    json_decref(d->meta);
}

static webarc_status on_title(void *context, wa_str title)
{
    description *d = context;
    wa_buf_add(&d->title, title);
    return wa_buf_status(&d->title);
}

static webarc_status on_meta(void *context, wa_str name, wa_str content)
{
    description *d = context;
    if (name.len == 0 || ++d->meta_count > MOST_META_TAGS)
        return WEBARC_OK;
    WA_AUTO(wa_arena_free) wa_arena arena = {0};
    const char *key = wa_arena_copy(&arena, name), *text = wa_arena_copy(&arena, content);
    WA_TRY(wa_arena_status(&arena));
    return wa_json_add_pair(d->meta, key, text ? text : "");
}

/* WEBARC_END if the seed leads to no page. */
static webarc_status find_page(wa_own_capture *out, wa_url *url, wa_arena *arena, wa_db *db,
                               int64_t snapshot_id)
{
    for (int i = 0; i <= WA_MOST_REDIRECTS; i++) {
        webarc_status status =
            wa_earlier_capture(out, arena, db, snapshot_id, wa_buf_str(&url->href));
        if (status == WEBARC_END && (status = wa_url_drop_noise(url, NULL)) == WEBARC_OK)
            status = wa_earlier_capture(out, arena, db, snapshot_id, wa_buf_str(&url->href));
        WA_TRY(status);
        if (!out->redirect)
            return wa_http_is_success(out->status) ? WEBARC_OK : WEBARC_END;
        WA_TRY(wa_url_parse(url, wa_str_of(out->redirect), NULL, NULL));
    }
    return WEBARC_END;
}

static webarc_status read_page(description *d, webarc_store *store, int64_t snapshot_id,
                               const char *address)
{
    WA_AUTO(wa_arena_free) wa_arena arena = {0};
    WA_AUTO(wa_recall_close) wa_recall recall = {0};
    WA_URL(url);
    wa_own_capture capture;
    WA_TRY(wa_url_parse(&url, wa_str_of(address), NULL, NULL));
    WA_TRY(find_page(&capture, &url, &arena, store->db, snapshot_id));
    wa_buf_add(&d->url, wa_buf_str(&url.href));
    WA_TRY(wa_buf_status(&d->url));
    WA_TRY(wa_recall_open(&recall, store->path, &capture));
    wa_page_scan scan = {.url = &url, .on_title = on_title, .on_meta = on_meta, .context = d};
    return wa_content_scan(&recall.content, &recall.content.reader, &scan);
}

static webarc_status read_twin(description *d, webarc_store *store, int64_t snapshot_id)
{
    WA_ENTRY(last);
    WA_TRY(wa_entry_last_of_seeds(&last, (wa_decisions){store->db, snapshot_id}));
    return read_page(d, store, snapshot_id, last.url.href.data);
}

webarc_status wa_start_page_describe(webarc_store *store, const wa_lease *lease,
                                     const webarc_settings *settings)
{
    WA_AUTO(description_free) description d = {.meta = json_object()};
    WA_BUF(meta);
    wa_url_key key;
    webarc_status status =
        read_page(&d, store, lease->snapshot_id, wa_settings_item(settings, WA_SET_SEED, 0));
    if (status == WEBARC_END && wa_settings_is(settings, WA_SET_SEED_VARIANTS, "yes"))
        status = read_twin(&d, store, lease->snapshot_id);
    /* Damage is for `verify` to report. The want of a title must not keep a snapshot from ending.
     */
    if (status != WEBARC_ERR_DAMAGED)
        WA_TRY(wa_end_is_ok(status));
    WA_TRY(wa_json_write(&meta, d.meta, JSON_COMPACT));
    WA_TRY(wa_url_key_make(&key, wa_buf_str(&d.url)));
    return wa_db_run(store->db,
                     "UPDATE snapshot SET title = ?2, meta = ?3, start_id = (SELECT max(id + 0)"
                     " FROM capture WHERE url = ?5 AND snapshot_id + 0 = ?1)"
                     " WHERE id = ?1 AND epoch = ?4",
                     WA_ARGS(wa_int(lease->snapshot_id), wa_span(wa_buf_str(&d.title)),
                             wa_text(meta.data), wa_int(lease->epoch), key.url));
}
