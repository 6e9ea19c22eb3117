/* Variables that free what they point at when they leave their scope. */
#ifndef COMMON_SCOPED_H
#define COMMON_SCOPED_H

#include <stdlib.h>

#include <webarc/webarc.h>

/* As in `SCOPED(store) webarc_store *store = NULL;`. Always give the variable a first value. */
#define SCOPED(kind) __attribute__((cleanup(release_##kind)))

#define DEFINE_SCOPED(kind, release)                  \
    static inline void release_##kind(void *variable) \
    {                                                 \
        release(*(void **)variable);                  \
    }

DEFINE_SCOPED(memory, free)
DEFINE_SCOPED(body, webarc_body_free)
DEFINE_SCOPED(crawl, webarc_crawl_free)
DEFINE_SCOPED(cursor, webarc_cursor_free)
DEFINE_SCOPED(diff, webarc_diff_free)
DEFINE_SCOPED(query, webarc_query_free)
DEFINE_SCOPED(record, webarc_record_free)
DEFINE_SCOPED(request, webarc_request_free)
DEFINE_SCOPED(row, webarc_row_free)
DEFINE_SCOPED(settings, webarc_settings_free)
DEFINE_SCOPED(store, webarc_store_free)
DEFINE_SCOPED(text, webarc_text_free)

/* The value of a scoped pointer, which then frees nothing. */
#define TAKE(variable) take_pointer(&(variable))

static inline void *take_pointer(void *variable)
{
    void *value = *(void **)variable;
    *(void **)variable = NULL;
    return value;
}

#endif
