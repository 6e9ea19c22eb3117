/* SQL, apart from the engine that runs it.
 *
 * Statements are written once, in what SQLite and PostgreSQL have in common, and with these
 * besides:
 * - Parameters are ?1, ?2 and so on.
 * - Columns are INTEGER PRIMARY KEY, INTEGER, BIGINT, TEXT, which sorts by bytes, and BLOB.
 * - A query may end with " FOR UPDATE" and its options, which SQLite has no need of.
 * - json_group_array, json_group_object and instr are as in SQLite; translate as in PostgreSQL.
 * - now_ms() is the time, as wa_db_now gives it.
 * - has_item(json, text) is 1 if the text is within an item of a list, or a "name=value" of an
 * object.
 *
 * A server's connection that was lost is made again by the next call outside a transaction. A call
 * that cannot reach the server gives WEBARC_ERR_UNREACHABLE. */
#ifndef WA_DB_DB_H
#define WA_DB_DB_H

#include <webarc/task.h>
#include <webarc/time.h>

#include "base/buf.h"
#include "base/digest.h"

/* A reference that a server does not enforce, for a table with a row for each URL. There the check
 * would be a query for each row, and lock the rows that all batches refer to. */
#define WA_LOOSELY_REFERENCES " /* loosely */ REFERENCES "

/* A connection, for one thread at a time. */
typedef struct wa_db wa_db;

typedef enum wa_value_type {
    WA_VALUE_END, /* of a list of arguments */
    WA_VALUE_NULL,
    WA_VALUE_INT,
    WA_VALUE_TEXT,
    WA_VALUE_BLOB
} wa_value_type;

typedef struct wa_value {
    wa_value_type type;
    int64_t number;
    wa_str bytes;
} wa_value;

#define WA_ARGS(...) ((const wa_value[]){__VA_ARGS__, {WA_VALUE_END}})

static inline wa_value wa_null(void)
{
    return (wa_value){WA_VALUE_NULL};
}

static inline wa_value wa_int(int64_t number)
{
    return (wa_value){WA_VALUE_INT, number};
}

/* For ids, numbers and statuses, which start at 1: anything less is NULL. */
static inline wa_value wa_positive(int64_t number)
{
    return number > 0 ? wa_int(number) : wa_null();
}

/* Empty text is NULL. */
static inline wa_value wa_span(wa_str text)
{
    return text.len > 0 ? (wa_value){WA_VALUE_TEXT, 0, text} : wa_null();
}

static inline wa_value wa_text(const char *text)
{
    return wa_span(wa_str_of(text));
}

static inline wa_value wa_blob(wa_str bytes)
{
    return (wa_value){WA_VALUE_BLOB, 0, bytes};
}

/* Opens SQLite's file, changes nothing in it, and makes one only with `create`. NULL is a database
 * in memory. */
webarc_status wa_db_open(wa_db **out, const char *path, bool create);

/* A database for one job's TEMP tables. What outgrows memory goes to a temporary file. Close it
 * after a failure too. */
webarc_status wa_db_open_private(wa_db **out);

/* Connects to PostgreSQL. `address` is a URL or a connection string. */
webarc_status wa_db_connect(wa_db **out, const char *address);

/* Appends such an address without its passwords. */
webarc_status wa_db_show_address(wa_buf *out, const char *address);

void wa_db_close(wa_db *db);
WA_DEFINE_AUTO(wa_db, wa_db_close)

/* For messages. */
const char *wa_db_name(const wa_db *db);
bool wa_db_is_read_only(const wa_db *db);
bool wa_db_is_remote(const wa_db *db);

/* The time by the database's clock, which all who share it agree on. */
webarc_time wa_db_now(const wa_db *db);

/* For SQLite: lets statements read, and not write, the tables of the database in another file. */
webarc_status wa_db_attach(wa_db *db, const char *path);

/* For SQLite: adds the function that db/sqlite_rank.h describes. */
webarc_status wa_db_add_ranking(wa_db *db);

/* Lets a server end the connection once it has been silent within a transaction for that long. */
webarc_status wa_db_set_patience(wa_db *db, int64_t milliseconds);

/* Has `check` say, whenever a connection is made again, whether it may still be used. */
void wa_db_on_reconnect(wa_db *db, webarc_status (*check)(void *context), void *context);

/* The result of a query. It holds a read lock or all its rows, so close it soon and bound it. */
typedef struct wa_rows {
    wa_db *db;
    void *state; /* the driver's */
} wa_rows;

#define WA_ROWS(name) WA_AUTO(wa_rows_close) wa_rows name = {0}

/* Runs a query and steps to its first row, or gives WEBARC_END. `arguments` may be NULL. */
webarc_status wa_db_query(wa_rows *rows, wa_db *db, const char *sql, const wa_value *arguments);
webarc_status wa_rows_next(wa_rows *rows);
void wa_rows_close(wa_rows *rows);

/* Bytes are borrowed until the next step. */
wa_value wa_rows_value(const wa_rows *rows, int column);

/* NULL reads as 0. */
static inline int64_t wa_rows_int(const wa_rows *rows, int column)
{
    return wa_rows_value(rows, column).number;
}

/* Text ends in NUL. NULL reads as a run whose `data` is NULL. */
static inline wa_str wa_rows_str(const wa_rows *rows, int column)
{
    return wa_rows_value(rows, column).bytes;
}

/* False, with `out` as it was, unless the column holds a digest's bytes. */
bool wa_rows_digest(wa_digest *out, const wa_rows *rows, int column);

/* Runs a statement to its end. */
webarc_status wa_db_run(wa_db *db, const char *sql, const wa_value *arguments);

/* Likewise, and gives the first column of its first row, or WEBARC_END if it has none. */
webarc_status wa_db_int(int64_t *out, wa_db *db, const char *sql, const wa_value *arguments);

/* These two are for queries. This one appends the text in the first column of the first row, or
 * gives WEBARC_END. */
webarc_status wa_db_text(wa_buf *out, wa_db *db, const char *sql, const wa_value *arguments);

/* Appends the first column of every row, as int64_t. */
webarc_status wa_db_ids(wa_buf *out, wa_db *db, const char *sql, const wa_value *arguments);

/* How many rows the last statement changed. */
int64_t wa_db_changes(wa_db *db);

/* These two go within a transaction, and do not wait for a server: their failure may be told by a
 * later call, and is by the commit at the latest. */
webarc_status wa_db_post(wa_db *db, const char *sql, const wa_value *arguments);

/* For "INSERT ... VALUES (?1, ..., ?N) ...", whose rows a server gets many at a time. The SQL must
 * stay where it is until the next query or the transaction's end.
 * Rows that have the same first argument may be reduced to the last of them. */
webarc_status wa_db_put(wa_db *db, const char *sql, const wa_value *arguments);

/* An id for a row that this transaction adds to `table`, a literal, before asking again. */
webarc_status wa_db_new_id(int64_t *out, wa_db *db, const char *table);

/* Grows whenever this connection begins a transaction or runs a statement to its end. */
int64_t wa_db_activity(const wa_db *db);

/* A write transaction, which is rolled back if it leaves its scope uncommitted. Keep it short, and
 * never hold one across the network or a callback. */
typedef struct wa_transaction {
    wa_db *db;
} wa_transaction;

#define WA_TRANSACTION(name) WA_AUTO(wa_transaction_end) wa_transaction name = {0}

/* These take turns, so what one has read stays true until it ends. */
webarc_status wa_transaction_begin(wa_transaction *transaction, wa_db *db);

/* May run beside others, so it writes only rows that it has locked or that are its alone. */
webarc_status wa_transaction_begin_beside(wa_transaction *transaction, wa_db *db);

/* Only reads, and sees the database as it was at its first query. It holds no writer up, so it may
 * last long. */
webarc_status wa_transaction_begin_reading(wa_transaction *transaction, wa_db *db);

/* The changes are durable when it returns. */
webarc_status wa_transaction_commit(wa_transaction *transaction);
void wa_transaction_end(wa_transaction *transaction);

/* Runs one statement in a transaction of its own, which takes turns. */
webarc_status wa_db_run_in_turn(wa_db *db, const char *sql, const wa_value *arguments);

/* What a database is for, and how many of its migrations it has had. Both are 0 in a new one. */
typedef struct wa_db_stamp {
    int64_t application, version;
    bool has_tables;
} wa_db_stamp;

webarc_status wa_db_stamp_read(wa_db_stamp *out, wa_db *db);
webarc_status wa_db_stamp_write(wa_db *db, int64_t application, int64_t version);

/* Sets a database up for durable use by many connections. */
webarc_status wa_db_share(wa_db *db);

/* Readies a shared connection, once, for a long run of commits. That may take a thread. */
webarc_status wa_db_write_steadily(wa_db *db);

/* Tells those in wa_db_await that there is work, once the transaction is committed. */
webarc_status wa_db_notify(wa_db *db);

/* Waits that long, or until there is a signal. True at once if there was a notification. */
bool wa_db_await(wa_db *db, int milliseconds);

/* Keeps all other connections out, or lets them in again. WEBARC_ERR_BUSY if there are any.
 * Meanwhile a connection that is lost is not made again. */
webarc_status wa_db_monopolize(wa_db *db, bool alone);

/* Has new ids follow those that rows of `table` were given. */
webarc_status wa_db_pass_ids(wa_db *db, const char *table);

/* Rewrites the database without what was deleted from it, and keeps other writers waiting
 * meanwhile. A server rewrites only the `tables`, which are parted by commas. */
webarc_status wa_db_scrub(wa_db *db, const char *tables);

/* Has the engine check its own structures. WEBARC_ERR_DAMAGED names the first fault. */
webarc_status wa_db_check(wa_db *db, webarc_task *task);

#endif
