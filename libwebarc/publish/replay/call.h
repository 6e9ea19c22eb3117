/* One request to replay, and the parts that answer it. */
#ifndef WA_PUBLISH_REPLAY_CALL_H
#define WA_PUBLISH_REPLAY_CALL_H

#include "format/http.h"
#include "publish/replay/path.h"
#include "publish/request.h"
#include "publish/response.h"
#include "store/row.h"
#include "store/settings.h"

typedef struct wa_replay_call {
    webarc_store *store;
    const webarc_request *request;
    wa_replay_path path;
    webarc_settings *settings;
    wa_buf origin; /* of the replay host */
    wa_buf root;   /* the path there that ends in "/web/" */
    wa_buf prefix; /* that, and the token with its slash */

    wa_url url;     /* that is asked for; empty for a deposit's URN */
    wa_str address; /* its text, or that URN */
    wa_buf key;     /* for the column `urlkey` */

    /* With a token, the store's actor is the token's, and this is its site. Otherwise it is 0. */
    int64_t site_id;
    wa_actor bearer; /* who asks, without the token */
} wa_replay_call;

/* Appends the path that shows `url` at a time, with the call's token. */
static inline void wa_replay_add_path(wa_buf *out, const wa_replay_call *call, wa_str stamp,
                                      wa_modifier modifier, wa_str url)
{
    wa_buf_printf(out, "%s%.*s%s/%.*s", call->prefix.data, WA_STR_ARG(stamp),
                  wa_modifier_names[modifier], WA_STR_ARG(url));
}

/* Whether a person will look at the answer. */
static inline bool wa_replay_is_page(const wa_replay_call *call)
{
    return call->path.modifier == WA_AS_PAGE || call->path.modifier == WA_AS_FRAME;
}

/* Sends the client to that path. */
webarc_status wa_replay_redirect(webarc_response **out, const wa_replay_call *call, wa_str stamp,
                                 wa_str url);

#endif
