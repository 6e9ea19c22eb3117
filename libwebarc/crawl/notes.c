#include "crawl/notes.h"

#include <inttypes.h>

enum {
    MOST_WAITING_BYTES = 1 << 20,
    LONGEST_URL_SHOWN = 2000
};

void wa_notes_init(wa_notes *notes)
{
    *notes = (wa_notes){0};
    pthread_mutex_init(&notes->lock, NULL);
}

void wa_notes_destroy(wa_notes *notes)
{
    wa_buf_free(&notes->lines);
    pthread_mutex_destroy(&notes->lock);
}

void wa_notes_add(wa_notes *notes, const char *url, const char *text)
{
    if (!notes)
        return;
    pthread_mutex_lock(&notes->lock);
    size_t before = notes->lines.len;
    if (before < MOST_WAITING_BYTES)
        wa_buf_printf(&notes->lines, "%.*s: %s\n", LONGEST_URL_SHOWN, url, text);
    notes->dropped += notes->lines.len == before;
    pthread_mutex_unlock(&notes->lock);
}

void wa_notes_deliver(wa_notes *notes, const webarc_store *store)
{
    pthread_mutex_lock(&notes->lock);
    WA_AUTO(wa_buf_free) wa_buf lines = notes->lines;
    int64_t dropped = notes->dropped;
    notes->lines = (wa_buf){0};
    notes->dropped = 0;
    pthread_mutex_unlock(&notes->lock);
    for (wa_str rest = wa_buf_str(&lines); rest.len > 0;) {
        wa_str line = wa_str_cut(&rest, '\n');
        wa_store_log(store, WEBARC_LOG_LEVEL_WARNING, "%.*s", WA_STR_ARG(line));
    }
    if (dropped > 0)
        wa_store_log(store, WEBARC_LOG_LEVEL_WARNING, "%" PRId64 " more warnings are left out",
                     dropped);
}
