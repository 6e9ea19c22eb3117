#include "document/describe.h"

#include "base/task.h"
#include "db/url_key.h"
#include "document/link_text.h"
#include "document/title.h"
#include "format/file_name.h"
#include "format/http.h"
#include "store/body.h"
#include "store/canon.h"

typedef struct describer {
    wa_arrivals *arrivals;
    const wa_docket *docket;
    wa_canon canon;
    wa_map by_link, pages_read;
    const char *page; /* the URL of the one that is being read */
    const wa_charset *charset;
    wa_buf title;
} describer;

static void describer_free(describer *d)
{
    wa_canon_free(&d->canon);
    wa_map_clear(&d->by_link, NULL);
    wa_map_clear(&d->pages_read, NULL);
    wa_buf_free(&d->title);
}

static webarc_status unless_unreadable(webarc_status status)
{
    return status == WEBARC_ERR_DAMAGED || status == WEBARC_ERR_UNSUPPORTED ? WEBARC_OK
                                                                            : wa_end_is_ok(status);
}

static webarc_status open_content(webarc_body **out, webarc_store *store, int64_t capture_id)
{
    WA_ROW(capture);
    WA_TRY(wa_row_select(&capture, store, WEBARC_KIND_CAPTURE, "c.id = ?1",
                         WA_ARGS(wa_int(capture_id))));
    return wa_body_open(out, store, capture, WEBARC_PART_CONTENT);
}

/* Goes back along the redirects, to the URL that a page linked. */
static webarc_status trace(describer *d, wa_arrival *arrival)
{
    wa_sighting *s = &arrival->sighting;
    for (int i = 0; arrival->redirect_id && i < WA_MOST_REDIRECTS; i++) {
        WA_ROWS(rows);
        WA_TRY(wa_db_query(
            &rows, d->docket->store->db,
            "SELECT CASE WHEN way.hops LIKE '%R' THEN via.id END, coalesce(via.long_url, via.url)"
            " FROM decision way LEFT JOIN decision via ON via.id = way.via_id WHERE way.id = ?1",
            WA_ARGS(wa_int(arrival->redirect_id))));
        arrival->redirect_id = wa_rows_int(&rows, 0);
        s->link = s->via;
        s->via = wa_arena_copy(&d->arrivals->arena, wa_rows_str(&rows, 1));
        WA_TRY(wa_arena_status(&d->arrivals->arena));
    }
    return wa_map_get(&d->by_link, wa_str_of(s->link))
               ? WEBARC_OK
               : wa_map_put(&d->by_link, wa_str_of(s->link), arrival);
}

/* Whether the crawl dropped a link's token depended on the page's other links, so both are tried.
 */
static webarc_status find_linked(wa_arrival **out, describer *d, wa_url *link)
{
    *out = wa_map_get(&d->by_link, wa_buf_str(&link->href));
    for (int drops_token = 0; drops_token <= 1 && !*out; drops_token++) {
        webarc_status status = wa_canon_apply(&d->canon, link, drops_token);
        if (status != WEBARC_OK)
            return status == WEBARC_ERR_MEMORY ? status : WEBARC_OK;
        *out = wa_map_get(&d->by_link, wa_buf_str(&link->href));
    }
    return WEBARC_OK;
}

static webarc_status on_link(void *context, wa_url *link, wa_str text, wa_str hint)
{
    describer *d = context;
    wa_arrival *arrival;
    WA_TRY(find_linked(&arrival, d, link));
    if (!arrival || arrival->sighting.title ||
        !wa_str_is(wa_str_of(arrival->sighting.via), d->page))
        return WEBARC_OK;
    arrival->page_charset = d->charset;
    WA_TRY(wa_title_of_link(&d->title, text));
    if (d->title.len == 0)
        WA_TRY(wa_title_of_link(&d->title, hint));
    if (d->title.len > 0)
        arrival->sighting.title = wa_arena_copy(&d->arrivals->arena, wa_buf_str(&d->title));
    return wa_arena_status(&d->arrivals->arena);
}

static webarc_status find_page(int64_t *capture_id, describer *d, int64_t snapshot_id)
{
    WA_ROWS(rows);
    wa_url_key key;
    WA_TRY(wa_url_key_make(&key, wa_str_of(d->page)));
    WA_TRY(
        wa_db_query(&rows, d->docket->store->db,
                    "SELECT id, charset FROM capture WHERE url = ?1 AND snapshot_id + 0 = ?2"
                    " AND (format = 'html' OR media_type LIKE '%html%') ORDER BY time DESC LIMIT 1",
                    WA_ARGS(key.url, wa_int(snapshot_id))));
    *capture_id = wa_rows_int(&rows, 0);
    d->charset = wa_charset_find(wa_rows_str(&rows, 1));
    return d->charset ? WEBARC_OK : WEBARC_END;
}

static webarc_status read_page_of(describer *d, wa_arrival *arrival)
{
    WA_URL(url);
    WA_AUTO(webarc_body_free_p) webarc_body *page = NULL;
    int64_t capture_id;
    d->page = arrival->sighting.via;
    WA_TRY(d->page ? wa_map_include(&d->pages_read, wa_str_of(d->page)) : WEBARC_END);
    WA_TRY(find_page(&capture_id, d, arrival->snapshot_id));
    WA_TRY(wa_url_parse(&url, wa_str_of(d->page), NULL, NULL));
    WA_TRY(open_content(&page, d->docket->store, capture_id));
    return wa_link_texts_read(&(wa_link_texts){&url, d->charset, on_link, d}, wa_body_reader(page));
}

static webarc_status name(describer *d, wa_arrival *arrival)
{
    WA_AUTO(wa_stored_close) wa_stored stored = {0};
    WA_URL(url);
    WA_BUF(file_name);
    WA_TRY(unless_unreadable(wa_stored_open(&stored, d->docket->store->path, &arrival->head)));
    WA_TRY(wa_url_parse(&url, wa_str_of(arrival->sighting.url), NULL, NULL));
    WA_TRY(wa_file_name_add(&file_name, wa_buf_str(&stored.head), &url, arrival->page_charset));
    if (file_name.len > 0)
        arrival->sighting.file_name = wa_arena_copy(&d->arrivals->arena, wa_buf_str(&file_name));
    return wa_arena_status(&d->arrivals->arena);
}

/* A capture's size is that of its body as it was sent. */
static webarc_status measure(const describer *d, wa_sighting *sighting)
{
    WA_AUTO(webarc_body_free_p) webarc_body *file = NULL;
    WA_TRY(open_content(&file, d->docket->store, sighting->capture_id));
    wa_str chunk;
    webarc_status status;
    for (sighting->size = 0; (status = wa_read(wa_body_reader(file), &chunk)) == WEBARC_OK;)
        sighting->size += (int64_t)chunk.len;
    return status;
}

static webarc_status describe(describer *d, wa_arrival *arrival)
{
    WA_TRY(wa_task_poll(d->docket->task));
    WA_TRY(unless_unreadable(read_page_of(d, arrival)));
    if (arrival->sighting.home.version_id || arrival->first)
        return WEBARC_OK;
    WA_TRY(name(d, arrival));
    return arrival->is_coded ? unless_unreadable(measure(d, &arrival->sighting)) : WEBARC_OK;
}

webarc_status wa_arrivals_describe(wa_arrivals *arrivals, const wa_docket *docket,
                                   const webarc_settings *settings)
{
    WA_AUTO(describer_free) describer d = {arrivals, docket};
    WA_TRY(wa_canon_init(&d.canon, settings));
    for (size_t i = 0; i < arrivals->count; i++)
        WA_TRY(wa_end_is_ok(trace(&d, &arrivals->items[i])));
    for (size_t i = 0; i < arrivals->count; i++)
        WA_TRY(describe(&d, &arrivals->items[i]));
    return WEBARC_OK;
}
