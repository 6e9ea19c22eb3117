/* A visit while a scheduler works on it. */
#ifndef WA_SCHEDULE_SHIFT_H
#define WA_SCHEDULE_SHIFT_H

#include "archive/harvest.h"
#include "schedule/due.h"
#include "schedule/visit.h"

typedef struct wa_shift {
    wa_node node;
    const wa_worker *worker;
    int64_t site_id;
    wa_harvest harvest;
    webarc_time window_closes;
} wa_shift;

/* Takes the first visit that is ready, or gives WEBARC_END. `*out` is NULL if that visit turned out
 * not to be for now, and has been put off; WEBARC_ERR_FETCH if it could not start, likewise. */
webarc_status wa_shift_begin(wa_shift **out, const wa_worker *worker, wa_queue_pass *pass,
                             wa_calendar *calendar);

/* Whether a failure is the database's, and passes, so that it is no visit's. */
static inline bool wa_is_outage(webarc_status status)
{
    return status == WEBARC_ERR_UNREACHABLE || status == WEBARC_ERR_BUSY;
}

/* True once its crawl is over. */
bool wa_shift_attend(wa_shift *shift, bool is_paused);

/* Frees a shift that is over, and says what its snapshot became. */
webarc_status wa_shift_end(webarc_snapshot_state *out, wa_shift *shift);

#endif
