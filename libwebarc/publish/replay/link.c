#include <webarc/replay.h>

#include "base/argument.h"
#include "publish/replay/path.h"
#include "publish/replay/token.h"
#include "store/capture.h"
#include "store/settings.h"

/* WEBARC_END if the actor sees no more of the site than anonymous does. */
static webarc_status find_privilege(webarc_store *store, int64_t site_id)
{
    int64_t unused;
    if (store->actor.role != WEBARC_ROLE_READER)
        return wa_actor_is_staff(&store->actor) ? WEBARC_OK : WEBARC_END;
    return wa_db_int(&unused, store->db,
                     "SELECT id FROM research_grant WHERE site_id = ?1 AND reader = ?2"
                     " AND until >= now_ms()",
                     WA_ARGS(wa_int(site_id), wa_text(store->actor.name.text)));
}

static webarc_status add_token(wa_buf *link, webarc_store *store, const char *site)
{
    int64_t site_id;
    WA_TRY(wa_db_int(&site_id, store->db, "SELECT id FROM site WHERE name = ?1",
                     WA_ARGS(wa_text(site))));
    WA_TRY(find_privilege(store, site_id));
    wa_buf_add_char(link, '~');
    WA_TRY(wa_replay_token_add(link, store, site_id));
    wa_buf_add_char(link, '/');
    return WEBARC_OK;
}

static webarc_status add_public_root(wa_buf *link, webarc_store *store)
{
    WA_SETTINGS(settings);
    WA_TRY(wa_store_settings(&settings, store->db));
    wa_settings_add_root(link, settings, WA_SET_PUBLIC_URL);
    return WEBARC_OK;
}

webarc_status webarc_replay_link(char **out, webarc_store *store, const char *capture_id,
                                 webarc_replay_style style)
{
    static const wa_modifier modifiers[] = {[WEBARC_REPLAY_STYLE_PAGE] = WA_AS_PAGE,
                                            [WEBARC_REPLAY_STYLE_FRAME] = WA_AS_FRAME,
                                            [WEBARC_REPLAY_STYLE_STORED] = WA_AS_STORED,
                                            [WEBARC_REPLAY_STYLE_DOWNLOAD] = WA_AS_DOWNLOAD,
                                            [WEBARC_REPLAY_STYLE_PERMANENT] = WA_AS_PAGE};
    WA_NEED_OUT(out);
    WA_NEED(store);
    WA_NEED_TEXT(capture_id);
    WA_NEED_RANGE(style, WEBARC_REPLAY_STYLE_PAGE, WEBARC_REPLAY_STYLE_PERMANENT);
    WA_ROW(row);
    WA_BUF(link);
    WA_TRY(wa_capture_with_id(&row, store, capture_id));
    if (style == WEBARC_REPLAY_STYLE_PERMANENT)
        WA_TRY(add_public_root(&link, store));
    wa_buf_add_text(&link, "/web/");
    if (style != WEBARC_REPLAY_STYLE_PERMANENT)
        WA_TRY(wa_end_is_ok(add_token(&link, store, row->as.capture.site)));
    WA_TRY(wa_capture_add_stamp(&link, store->db, row->id));
    wa_buf_printf(&link, "%s/%s", wa_modifier_names[modifiers[style]], row->as.capture.url);
    return wa_buf_take(out, &link);
}
