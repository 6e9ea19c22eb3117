#include "archive/herald.h"

#include "base/clock.h"
#include "base/task.h"
#include "store/row.h"
#include "store/settings.h"

enum {
    TIME_LIMIT_MS = 60 * 1000,
    LOOK_INTERVAL_US = 250 * 1000,
    NAP_MS = 2
};

static webarc_status next_event(wa_row **out, webarc_store *store)
{
    return wa_row_select(out, store, WEBARC_KIND_EVENT,
                         "e.id > (SELECT last_told FROM store) ORDER BY e.id", NULL);
}

static webarc_status start_program(wa_herald *herald, const char *program, const wa_row *event)
{
    WA_JSON(object) = NULL;
    WA_BUF(text);
    WA_FILE(input);
    WA_TRY(wa_row_to_json(&object, event));
    WA_TRY(wa_json_write(&text, object, JSON_COMPACT));
    WA_TRY(wa_file_open(&input, herald->store->path, WA_FILE_TEMPORARY));
    WA_TRY(wa_file_write(&input, wa_buf_str(&text)));
    WA_TRY(wa_file_write(&input, WA_STR("\n")));
    return wa_subprocess_start(&herald->program, program, &input, TIME_LIMIT_MS);
}

static webarc_status take_lock(wa_herald *herald)
{
    webarc_status status = wa_store_lock(&herald->lock, herald->store, WA_LOCK_EVENTS, 0);
    return status == WEBARC_ERR_BUSY ? WEBARC_END : status;
}

/* WEBARC_END if there is nothing for this process to tell. */
static webarc_status begin_next(wa_herald *herald)
{
    WA_SETTINGS(settings);
    WA_ROW(event);
    WA_TRY(wa_store_settings(&settings, herald->store->db));
    const char *program = wa_settings_text(settings, WA_SET_ON_EVENT);
    if (!program || herald->store->is_scratch)
        return WEBARC_END;
    WA_TRY(take_lock(herald));
    WA_TRY(next_event(&event, herald->store));
    herald->event_id = event->id;
    return start_program(herald, program, event);
}

static void warn(const wa_herald *herald, webarc_status status)
{
    if (status < WEBARC_OK && status != WEBARC_ERR_UNREACHABLE)
        wa_store_log(herald->store, WEBARC_LOG_LEVEL_WARNING, "on-event: %s",
                     webarc_error_message());
}

/* An event that was being told will be told again. */
static void let_go(wa_herald *herald)
{
    wa_subprocess_end(&herald->program);
    wa_lock_release(&herald->lock);
    herald->event_id = 0;
}

bool wa_herald_tend(wa_herald *herald)
{
    bool was_running = herald->program.id;
    if (!was_running && wa_clock_us() < herald->next_look_us)
        return false;
    webarc_status status = was_running ? wa_subprocess_check(&herald->program) : begin_next(herald);
    if (herald->program.id)
        return true;
    warn(herald, status);
    /* An event on which the program fails must not hold back all later ones. */
    bool has_moved_on = false;
    if (herald->event_id) {
        status =
            wa_db_run(herald->store->db, "UPDATE store SET last_told = ?1 WHERE last_told < ?1",
                      WA_ARGS(wa_int(herald->event_id)));
        warn(herald, status);
        has_moved_on = status == WEBARC_OK;
    }
    let_go(herald);
    herald->next_look_us = has_moved_on ? 0 : wa_clock_us() + LOOK_INTERVAL_US;
    return has_moved_on;
}

void wa_herald_drain(wa_herald *herald, webarc_task *task)
{
    herald->next_look_us = 0;
    while (wa_task_poll(task) == WEBARC_OK && wa_herald_tend(herald))
        wa_nap(NAP_MS);
    let_go(herald);
}
