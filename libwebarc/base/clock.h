/* The time of day, a clock for intervals, and times as text. */
#ifndef WA_BASE_CLOCK_H
#define WA_BASE_CLOCK_H

#include <webarc/time.h>

webarc_time wa_now(void);

/* Makes wa_now run on from `time`, so that a test can live through a year. */
void wa_now_set(webarc_time time);

/* Microseconds from some fixed moment. It never jumps. */
int64_t wa_clock_us(void);

/* A signal may cut it short. */
void wa_nap(int milliseconds);

typedef struct wa_time_text {
    char text[32];
} wa_time_text;

/* "2026-03-14T09:30:00.000Z". Outside the years 1970 to 9999, the nearest time within them. */
wa_time_text wa_time_rfc3339(webarc_time time);

/* "2026-03-14" */
wa_time_text wa_time_date(webarc_time time);

/* "20260314093000000" */
wa_time_text wa_time_digits(webarc_time time);

#endif
