#include "publish/mirror/map.h"

#include "base/task.h"
#include "format/http.h"
#include "publish/mirror/ending.h"
#include "publish/mirror/name.h"

/* Of twins that want one name, it goes to https before http, and to a folder before its index. */
static const char settle_twins[] =
    "UPDATE mirrored SET name = iif(digest IS first_digest, name, spare),"
    " is_written = digest IS NOT first_digest FROM ("
    "  SELECT url AS twin, row_number() OVER w AS place, first_value(digest) OVER w AS first_digest"
    "  FROM mirrored WHERE name IS NOT NULL"
    "  WINDOW w AS (PARTITION BY name ORDER BY url GLOB 'https:*' DESC, length(url), url))"
    " WHERE url = twin AND place > 1";

static bool has_content(const webarc_capture *capture)
{
    return capture->status == WEBARC_NONE || capture->status / 100 == 2;
}

static webarc_status enter(const wa_row *row, void *context)
{
    const wa_selection *selection = context;
    const webarc_capture *capture = &row->as.capture;
    WA_BUF(name);
    WA_BUF(spare);
    if (has_content(capture) && !capture->content_digest && capture->size > 0) {
        wa_store_log(selection->store, WEBARC_LOG_LEVEL_WARNING,
                     "left out, for it cannot be decoded: %s", capture->url);
        wa_task_add(selection->task, WEBARC_FIGURE_FAILED, 1);
    } else if (has_content(capture)) {
        wa_str url = wa_str_of(capture->url), endings = wa_mirror_endings(capture);
        WA_TRY(wa_mirror_name(&name, url, endings, WA_NAME_USUAL));
        WA_TRY(wa_mirror_name(&spare, url, endings, WA_NAME_SPARE));
    }
    return wa_db_run(
        selection->db,
        "REPLACE INTO mirrored SELECT ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?7 IS NOT NULL, NULL"
        " WHERE NOT EXISTS (SELECT 1 FROM mirrored WHERE url = ?1 AND time > ?4)",
        WA_ARGS(wa_text(capture->url), wa_int(row->id), wa_text(capture->site),
                wa_int(capture->time), wa_text(capture->content_digest), wa_text(capture->redirect),
                wa_text(name.data), wa_text(spare.data)));
}

webarc_status wa_mirror_map_draw(wa_selection *selection)
{
    WA_TRY(wa_db_run(selection->db,
                     "CREATE TEMP TABLE mirrored (url TEXT PRIMARY KEY, capture_id, site, time,"
                     " digest, redirect, name, spare, is_written, description)",
                     NULL));
    WA_TRY(wa_selection_each(selection, enter, selection));
    WA_TRY(
        wa_db_run(selection->db, "CREATE INDEX mirrored_by_site ON mirrored (site, name)", NULL));
    WA_TRY(wa_db_run(selection->db, "CREATE INDEX mirrored_by_name ON mirrored (name)", NULL));
    return wa_db_run(selection->db, settle_twins, NULL);
}

webarc_status wa_mirror_map_name(wa_buf *out, wa_db *map, const wa_row *capture)
{
    return wa_db_text(out, map,
                      "SELECT name FROM mirrored WHERE url = ?1 AND capture_id = ?2 AND is_written",
                      WA_ARGS(wa_text(capture->as.capture.url), wa_int(capture->id)));
}

webarc_status wa_mirror_map_drop(wa_db *map, wa_str name)
{
    return wa_db_run(map,
                     "UPDATE mirrored SET name = NULL, is_written = 0, description = NULL"
                     " WHERE name = ?1",
                     WA_ARGS(wa_span(name)));
}

/* A link that is no URL leads nowhere. */
static webarc_status unless_malformed(webarc_status status)
{
    return status == WEBARC_OK || status == WEBARC_ERR_MEMORY ? status : WEBARC_END;
}

static webarc_status select_url(wa_rows *rows, wa_db *map, const wa_url *url)
{
    wa_rows_close(rows);
    return wa_db_query(rows, map, "SELECT name, redirect FROM mirrored WHERE url = ?1",
                       WA_ARGS(wa_span(wa_buf_str(&url->href))));
}

/* Whether the crawl dropped a link's token depended on its page's other links, so both are tried.
 */
static webarc_status select_link(wa_rows *rows, wa_db *map, wa_canon *canon, wa_str link)
{
    WA_URL(url);
    WA_TRY(unless_malformed(wa_url_parse(&url, link, NULL, NULL)));
    wa_url_normalize(&url);
    webarc_status status = select_url(rows, map, &url);
    for (int drops_token = 0; drops_token <= 1 && status == WEBARC_END; drops_token++) {
        WA_TRY(unless_malformed(wa_canon_apply(canon, &url, drops_token)));
        status = select_url(rows, map, &url);
    }
    return status;
}

webarc_status wa_mirror_map_follow(wa_buf *out, wa_db *map, wa_canon *canon, wa_str link)
{
    WA_ROWS(rows);
    WA_TRY(select_link(&rows, map, canon, link));
    for (int hops = 0; !wa_rows_str(&rows, 0).data; hops++) {
        if (hops == WA_MOST_REDIRECTS)
            return WEBARC_END;
        WA_TRY(select_link(&rows, map, canon, wa_rows_str(&rows, 1)));
    }
    wa_buf_add(out, wa_rows_str(&rows, 0));
    return wa_buf_status(out);
}
