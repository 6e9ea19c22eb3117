/* What an engine provides for db.h. */
#ifndef WA_DB_DRIVER_H
#define WA_DB_DRIVER_H

#include "db/db.h"

/* Each does what db.h says of the function with the like name. */
typedef struct wa_driver {
    void (*close)(wa_db *db);

    /* Starts a query, without waiting. If it sets `rows->state`, that is dropped in the end. */
    webarc_status (*ask)(wa_rows *rows, const char *sql, const wa_value *arguments);
    webarc_status (*step)(wa_rows *rows);
    wa_value (*value)(const wa_rows *rows, int column);
    void (*drop_rows)(wa_rows *rows);

    webarc_status (*post)(wa_db *db, const char *sql, const wa_value *arguments);
    webarc_status (*put)(wa_db *db, const char *sql, const wa_value *arguments);
    webarc_status (*new_id)(int64_t *out, wa_db *db, const char *table);

    webarc_status (*begin)(wa_db *db, bool is_beside);
    webarc_status (*begin_reading)(wa_db *db);
    webarc_status (*commit)(wa_db *db);
    void (*roll_back)(wa_db *db); /* leaves this thread's message alone */

    webarc_status (*read_stamp)(wa_db_stamp *out, wa_db *db);
    webarc_status (*write_stamp)(wa_db *db, int64_t application, int64_t version);
    webarc_status (*monopolize)(wa_db *db, bool alone);

    /* An engine that has nothing to do for one of these leaves it NULL. */
    webarc_status (*share)(wa_db *db);
    webarc_status (*write_steadily)(wa_db *db);
    webarc_status (*check)(wa_db *db, webarc_task *task);
    webarc_status (*set_patience)(wa_db *db, int64_t milliseconds);
    webarc_status (*pass_ids)(wa_db *db, const char *table);
    webarc_status (*notify)(wa_db *db);
    bool (*await)(wa_db *db, int milliseconds);
} wa_driver;

/* A driver's connection embeds it. */
struct wa_db {
    const wa_driver *driver;
    char *name;
    bool is_remote, is_read_only;
    int64_t changes, activity;
    webarc_status (*check_reconnection)(void *context); /* may be NULL */
    void *context;
    int64_t clock_ahead_ms; /* of this machine's */
};

/* As wa_db_query, but wa_rows_next must come before the first row. */
webarc_status wa_db_ask(wa_rows *rows, wa_db *db, const char *sql, const wa_value *arguments);

#endif
