/* Telling a store's events to its on-event program: in order, and each at least once. */
#ifndef WA_ARCHIVE_HERALD_H
#define WA_ARCHIVE_HERALD_H

#include <webarc/task.h>

#include "base/subprocess.h"
#include "store/store.h"

/* Set `store`, and leave the rest zero. */
typedef struct wa_herald {
    webarc_store *store;
    wa_lock lock; /* held while an event is being told, so that one process tells at a time */
    wa_subprocess program;
    int64_t event_id;
    int64_t next_look_us; /* after one that found nothing */
} wa_herald;

/* Never waits. True while there is more to tell. What goes wrong is only logged: no harvest should
 * fail for a mail. */
bool wa_herald_tend(wa_herald *herald);

/* Waits until all is told, or the task is cancelled. */
void wa_herald_drain(wa_herald *herald, webarc_task *task);

#endif
