/* Links to archived pages. webarc_store_answer, with WEBARC_PROTOCOL_REPLAY, answers them. */
#ifndef WEBARC_REPLAY_H
#define WEBARC_REPLAY_H

#include <webarc/store.h>

#ifdef __cplusplus
extern "C" {
#endif

/** How a link shows a capture. */
typedef enum webarc_replay_style {
    WEBARC_REPLAY_STYLE_PAGE = 0,     /**< With links rewritten, and the banner. */
    WEBARC_REPLAY_STYLE_FRAME = 1,    /**< Likewise, without the banner. */
    WEBARC_REPLAY_STYLE_STORED = 2,   /**< The body as it was sent. */
    WEBARC_REPLAY_STYLE_DOWNLOAD = 3, /**< To be saved under its original name. */
    WEBARC_REPLAY_STYLE_PERMANENT =
        4 /**< For citing: under `public-url`, and never with a token. */
} webarc_replay_style;

/** Gives the path at which replay shows just that capture to the handle's actor, such as
 * "/web/20260314093000/https://example.org/". For staff, and for a reader with a grant, it holds a
 * token, with which anyone sees that one site as this actor does for eight to nine hours.
 *
 * Ownership: free `*out` with webarc_text_free.
 * Errors: WEBARC_ERR_NOT_FOUND.
 * Threads: the store handle's.
 */
WEBARC_API webarc_status webarc_replay_link(char **out, webarc_store *store, const char *capture_id,
                                            webarc_replay_style style);

#ifdef __cplusplus
}
#endif

#endif
