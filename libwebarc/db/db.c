/* What is the same for every engine. */
#include "base/clock.h"
#include "db/driver.h"

void wa_db_close(wa_db *db)
{
    if (!db)
        return;
    WA_AUTO(wa_free_p) char *name = db->name;
    db->driver->close(db);
}

const char *wa_db_name(const wa_db *db)
{
    return db->name;
}

bool wa_db_is_read_only(const wa_db *db)
{
    return db->is_read_only;
}

bool wa_db_is_remote(const wa_db *db)
{
    return db->is_remote;
}

webarc_time wa_db_now(const wa_db *db)
{
    return wa_now() + db->clock_ahead_ms;
}

webarc_status wa_db_set_patience(wa_db *db, int64_t milliseconds)
{
    return db->driver->set_patience ? db->driver->set_patience(db, milliseconds) : WEBARC_OK;
}

void wa_db_on_reconnect(wa_db *db, webarc_status (*check)(void *context), void *context)
{
    db->check_reconnection = check;
    db->context = context;
}

webarc_status wa_db_ask(wa_rows *rows, wa_db *db, const char *sql, const wa_value *arguments)
{
    wa_rows_close(rows);
    rows->db = db;
    webarc_status status = db->driver->ask(rows, sql, arguments);
    if (status != WEBARC_OK)
        wa_rows_close(rows);
    return status;
}

webarc_status wa_db_query(wa_rows *rows, wa_db *db, const char *sql, const wa_value *arguments)
{
    WA_TRY(wa_db_ask(rows, db, sql, arguments));
    return wa_rows_next(rows);
}

webarc_status wa_rows_next(wa_rows *rows)
{
    webarc_status status = rows->db->driver->step(rows);
    if (status != WEBARC_OK)
        wa_rows_close(rows);
    return status;
}

void wa_rows_close(wa_rows *rows)
{
    if (rows->state)
        rows->db->driver->drop_rows(rows);
    *rows = (wa_rows){0};
}

wa_value wa_rows_value(const wa_rows *rows, int column)
{
    return rows->db->driver->value(rows, column);
}

bool wa_rows_digest(wa_digest *out, const wa_rows *rows, int column)
{
    return wa_digest_from_bytes(out, wa_rows_str(rows, column));
}

webarc_status wa_db_int(int64_t *out, wa_db *db, const char *sql, const wa_value *arguments)
{
    WA_ROWS(rows);
    db->activity++;
    webarc_status status = wa_db_query(&rows, db, sql, arguments);
    *out = status == WEBARC_OK ? wa_rows_int(&rows, 0) : 0;
    WA_TRY(status);
    while (status == WEBARC_OK)
        status = wa_rows_next(&rows);
    return wa_end_is_ok(status);
}

webarc_status wa_db_run(wa_db *db, const char *sql, const wa_value *arguments)
{
    int64_t unused;
    return wa_end_is_ok(wa_db_int(&unused, db, sql, arguments));
}

webarc_status wa_db_text(wa_buf *out, wa_db *db, const char *sql, const wa_value *arguments)
{
    WA_ROWS(rows);
    WA_TRY(wa_db_query(&rows, db, sql, arguments));
    wa_buf_add(out, wa_rows_str(&rows, 0));
    return wa_buf_status(out);
}

webarc_status wa_db_ids(wa_buf *out, wa_db *db, const char *sql, const wa_value *arguments)
{
    WA_ROWS(rows);
    webarc_status status = wa_db_query(&rows, db, sql, arguments);
    for (; status == WEBARC_OK; status = wa_rows_next(&rows)) {
        int64_t id = wa_rows_int(&rows, 0);
        wa_buf_add(out, (wa_str){(const char *)&id, sizeof id});
    }
    WA_TRY(wa_end_is_ok(status));
    return wa_buf_status(out);
}

int64_t wa_db_changes(wa_db *db)
{
    return db->changes;
}

webarc_status wa_db_post(wa_db *db, const char *sql, const wa_value *arguments)
{
    return db->driver->post(db, sql, arguments);
}

webarc_status wa_db_put(wa_db *db, const char *sql, const wa_value *arguments)
{
    return db->driver->put(db, sql, arguments);
}

webarc_status wa_db_new_id(int64_t *out, wa_db *db, const char *table)
{
    return db->driver->new_id(out, db, table);
}

int64_t wa_db_activity(const wa_db *db)
{
    return db->activity;
}

static webarc_status begin(wa_transaction *transaction, wa_db *db, bool is_beside)
{
    db->activity++;
    WA_TRY(db->driver->begin(db, is_beside));
    transaction->db = db;
    return WEBARC_OK;
}

webarc_status wa_transaction_begin(wa_transaction *transaction, wa_db *db)
{
    return begin(transaction, db, false);
}

webarc_status wa_transaction_begin_beside(wa_transaction *transaction, wa_db *db)
{
    return begin(transaction, db, true);
}

webarc_status wa_transaction_begin_reading(wa_transaction *transaction, wa_db *db)
{
    transaction->db = db;
    return db->driver->begin_reading(db);
}

webarc_status wa_transaction_commit(wa_transaction *transaction)
{
    WA_TRY(transaction->db->driver->commit(transaction->db));
    transaction->db = NULL;
    return WEBARC_OK;
}

void wa_transaction_end(wa_transaction *transaction)
{
    if (transaction->db)
        transaction->db->driver->roll_back(transaction->db);
    transaction->db = NULL;
}

webarc_status wa_db_run_in_turn(wa_db *db, const char *sql, const wa_value *arguments)
{
    WA_TRANSACTION(transaction);
    WA_TRY(wa_transaction_begin(&transaction, db));
    WA_TRY(wa_db_post(db, sql, arguments));
    return wa_transaction_commit(&transaction);
}

webarc_status wa_db_stamp_read(wa_db_stamp *out, wa_db *db)
{
    return db->driver->read_stamp(out, db);
}

webarc_status wa_db_stamp_write(wa_db *db, int64_t application, int64_t version)
{
    return db->driver->write_stamp(db, application, version);
}

webarc_status wa_db_share(wa_db *db)
{
    return db->driver->share ? db->driver->share(db) : WEBARC_OK;
}

webarc_status wa_db_write_steadily(wa_db *db)
{
    return db->driver->write_steadily ? db->driver->write_steadily(db) : WEBARC_OK;
}

webarc_status wa_db_notify(wa_db *db)
{
    return db->driver->notify ? db->driver->notify(db) : WEBARC_OK;
}

bool wa_db_await(wa_db *db, int milliseconds)
{
    if (db->driver->await)
        return db->driver->await(db, milliseconds);
    wa_nap(milliseconds);
    return false;
}

webarc_status wa_db_monopolize(wa_db *db, bool alone)
{
    return db->driver->monopolize(db, alone);
}

webarc_status wa_db_pass_ids(wa_db *db, const char *table)
{
    return db->driver->pass_ids ? db->driver->pass_ids(db, table) : WEBARC_OK;
}

webarc_status wa_db_check(wa_db *db, webarc_task *task)
{
    return db->driver->check ? db->driver->check(db, task) : WEBARC_OK;
}

webarc_status wa_db_open_private(wa_db **out)
{
    WA_TRY(wa_db_open(out, NULL, true));
    WA_TRY(wa_db_run(*out, "PRAGMA temp.journal_mode = OFF", NULL));
    WA_TRY(wa_db_run(*out, "PRAGMA temp.cache_size = -16384", NULL)); /* KiB */
    return wa_db_run(*out, "BEGIN", NULL); /* never committed, so nothing need be written */
}
