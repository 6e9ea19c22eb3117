/* Threads that make captures ready for the index, while the caller's writes it. */
#ifndef WA_SEARCH_READERS_H
#define WA_SEARCH_READERS_H

#include "base/digest.h"
#include "base/queue.h"
#include "search/lexemes.h"
#include "store/settings.h"
#include "store/store.h"

/* One capture on its way into the index. */
typedef struct wa_reading {
    wa_node node;   /* the caller's */
    wa_node errand; /* the readers' */
    int64_t capture_id, place;
    bool is_indexed; /* already, though perhaps as held, or by other rules */
    bool is_wanted;  /* the index does not know its content, so it is to be read */

    /* The outcome, once it is done. The status is that of wa_page_text_of. */
    bool is_done;
    webarc_status status;
    char *complaint;
    wa_digest digest; /* of the text */
    size_t size;      /* 0 if it has none */
    wa_stemmings stemmings;
    wa_buf title, packed_body;
    wa_lexemes lexemes;

    int64_t new_text_id; /* once it is written, unless the index had that text */
} wa_reading;

/* The memory that it holds. */
size_t wa_reading_weight(const wa_reading *reading);

enum {
    WA_READ_AHEAD_BYTES = 20 * 1024 * 1024 /* readers wait while that much has not been dropped */
};

typedef struct wa_readers wa_readers;

/* For captures that are cleaned by `rules`, which are borrowed. Without threads, the caller reads
 * while it waits. */
webarc_status wa_readers_new(wa_readers **out, webarc_store *store, const webarc_settings *rules,
                             bool has_threads);

/* No reading is touched after that. */
void wa_readers_free(wa_readers *readers);

void wa_readers_ask(wa_readers *readers, wa_reading *reading);

/* Await readings in the order of asking. WEBARC_END if it is not done within a moment. */
webarc_status wa_readers_await(wa_readers *readers, wa_reading *reading, webarc_task *task);

/* Frees a reading that is done, or any if `readers` is NULL. */
void wa_readers_drop(wa_readers *readers, wa_reading *reading);

#endif
