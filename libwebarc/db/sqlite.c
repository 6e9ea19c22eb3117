/* The driver for SQLite. */
#include <inttypes.h>
#include <libgen.h>
#include <sqlite3.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/map.h"
#include "base/task.h"
#include "db/driver.h"
#include "db/fork_guard.h"
#include "db/sqlite_checkpointer.h"
#include "db/sqlite_functions.h"
#include "db/sqlite_rank.h"

enum {
    CACHED_STATEMENTS = 200,
    STEPS_PER_TICK = 10000,
    BUSY_PAUSE_MS = 2,
    BUSY_LIMIT_MS = 60 * 1000
};

typedef struct lite {
    wa_db base;
    sqlite3 *connection;
    wa_fork_guard *fork_guard;
    wa_checkpointer *checkpointer; /* or NULL */
    wa_map statements;             /* by their SQL */
    int uses;                      /* statements under way, and the checkpointer */
    bool is_at_work;               /* as the fork guard has it */
    struct {
        const char *table;
        int64_t id;
        unsigned changes_before;
    } newest; /* the last new id of this transaction */
} lite;

typedef struct statement {
    sqlite3_stmt *handle;
    bool is_cached, is_in_use;
} statement;

static const wa_driver driver;

static lite *lite_of(wa_db *db)
{
    return WA_CONTAINER(db, lite, base);
}

static sqlite3_stmt *handle_of(const wa_rows *rows)
{
    return ((const statement *)rows->state)->handle;
}

static void count_use(lite *db, int change)
{
    db->uses += change;
    bool is_at_work = db->uses > 0 || !sqlite3_get_autocommit(db->connection);
    if (is_at_work != db->is_at_work)
        wa_fork_guard_count_work(is_at_work ? 1 : -1);
    db->is_at_work = is_at_work;
}

static int execute(lite *db, const char *sql)
{
    count_use(db, 1);
    int code = sqlite3_exec(db->connection, sql, NULL, NULL, NULL);
    count_use(db, -1);
    return code;
}

/* SQLite does not record the errno of a commit that failed, so the thread's own is read first. */
static int system_error(lite *db, int last)
{
    if (last == ENOSPC || last == EDQUOT || last == EFBIG || last == EROFS || last == EIO)
        return last;
    return sqlite3_system_errno(db->connection) ? sqlite3_system_errno(db->connection) : EIO;
}

/* When SQLite cannot make a file it tries reading it, and then blames the want of the file. Making
 * another in the same folder shows the cause, unless that has passed. */
static webarc_status fail_to_make_file(const lite *db)
{
    WA_FILE(file);
    WA_AUTO(wa_free_p) char *path = strdup(db->base.name);
    if (!path)
        return wa_no_memory();
    WA_TRY(wa_file_open(&file, dirname(path), WA_FILE_TEMPORARY));
    return wa_fail(WEBARC_ERR_IO, "cannot use %s: one of its files could not be made",
                   db->base.name);
}

static webarc_status failure(lite *db, int code)
{
    int last = errno;
    const char *cause = sqlite3_errmsg(db->connection);
    switch (code & 0xFF) {
    case SQLITE_NOMEM:
        return wa_no_memory();
    case SQLITE_BUSY:
        return wa_fail(WEBARC_ERR_BUSY, "another program keeps %s locked", db->base.name);
    case SQLITE_READONLY:
        return wa_fail(WEBARC_ERR_IO, "cannot write to %s: no permission, or a read-only disk",
                       db->base.name);
    case SQLITE_FULL:
        return wa_fail(WEBARC_ERR_IO, "cannot write to %s: the disk is full", db->base.name);
    case SQLITE_CANTOPEN:
    case SQLITE_IOERR:
        if (system_error(db, last) == ENOENT && wa_path_exists(db->base.name))
            return fail_to_make_file(db);
        errno = system_error(db, last);
        return wa_fail_errno("cannot use %s", db->base.name);
    case SQLITE_CORRUPT:
    case SQLITE_NOTADB:
        return wa_fail(WEBARC_ERR_DAMAGED, "%s is damaged: %s", db->base.name, cause);
    default:
        return wa_fail(WEBARC_ERR_DATABASE, "%s: %s", db->base.name, cause);
    }
}

/* SQLite's own back-off grows to 100 ms, in which time a busy writer takes the lock again. */
static int wait_while_busy(void *unused, int times)
{
    (void)unused;
    sqlite3_sleep(BUSY_PAUSE_MS);
    return times < BUSY_LIMIT_MS / BUSY_PAUSE_MS;
}

/* A database in WAL mode cannot be read without making files beside it. Where that is not allowed
 * and no writer has left any, it is read as a file that does not change. */
static bool must_be_read_as_immutable(const char *path)
{
    WA_BUF(log);
    wa_buf_printf(&log, "%s-wal", path);
    return wa_path_exists(path) && access(path, W_OK) != 0 && !wa_path_exists(wa_buf_text(&log));
}

static void add_uri(wa_buf *uri, const char *path)
{
    wa_buf_add_text(uri, path[0] == '/' ? "file://" : "file:./");
    for (const char *c = path; *c; c++)
        wa_buf_printf(uri, strchr("%?#", *c) ? "%%%02X" : "%c", *c);
    if (must_be_read_as_immutable(path))
        wa_buf_add_text(uri, "?mode=ro&immutable=1");
}

/* SQLite takes such a file for an empty database, and would write over it. */
static bool has_one_byte(const char *path)
{
    struct stat facts;
    return stat(path, &facts) == 0 && S_ISREG(facts.st_mode) && facts.st_size == 1;
}

static webarc_status open_file(lite *db, const char *path, const char *uri, bool create)
{
    int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX |
                SQLITE_OPEN_PRIVATECACHE | (create ? SQLITE_OPEN_CREATE : 0);
    int code = sqlite3_open_v2(path ? uri : db->base.name, &db->connection, flags, NULL);
    if (code == SQLITE_CANTOPEN && create && path) {
        /* SQLite goes on to try reading, and would blame the want of the file. */
        WA_FILE(file);
        WA_TRY(wa_file_open(&file, path, WA_FILE_APPEND));
    }
    if (code == SQLITE_OK)
        code = wa_sqlite_add_functions(db->connection);
    if (code != SQLITE_OK)
        return failure(db, code);
    sqlite3_busy_handler(db->connection, wait_while_busy, NULL);
    db->base.is_read_only = sqlite3_db_readonly(db->connection, "main") == 1;
    return path ? wa_fork_guard_enter(&db->fork_guard, path) : WEBARC_OK;
}

webarc_status wa_db_open(wa_db **out, const char *path, bool create)
{
    if (path && has_one_byte(path))
        return wa_fail(WEBARC_ERR_DAMAGED, "%s is damaged: file is not a database", path);
    WA_BUF(uri);
    if (path)
        add_uri(&uri, path);
    WA_TRY(wa_buf_status(&uri));
    lite *db = calloc(1, sizeof *db);
    if (!db)
        return wa_no_memory();
    db->base = (wa_db){&driver, strdup(path ? path : ":memory:")};
    WA_AUTO(wa_db_close_p) wa_db *opened = &db->base;
    WA_TRY(db->base.name ? open_file(db, path, uri.data, create) : wa_no_memory());
    *out = WA_TAKE(opened);
    return WEBARC_OK;
}

webarc_status wa_db_attach(wa_db *db, const char *path)
{
    WA_BUF(uri);
    add_uri(&uri, path);
    if (!strchr(wa_buf_text(&uri), '?'))
        wa_buf_add_text(&uri, "?mode=ro");
    WA_TRY(wa_buf_status(&uri));
    return wa_db_run(db, "ATTACH ?1 AS attached", WA_ARGS(wa_text(uri.data)));
}

webarc_status wa_db_add_ranking(wa_db *db)
{
    int code = wa_sqlite_add_rank(lite_of(db)->connection);
    return code == SQLITE_OK ? WEBARC_OK : failure(lite_of(db), code);
}

static void finalize(void *value)
{
    statement *s = value;
    sqlite3_finalize(s->handle);
    free(s);
}

static void close_db(wa_db *base)
{
    lite *db = lite_of(base);
    wa_map_clear(&db->statements, finalize);
    wa_checkpointer_free(db->checkpointer);
    wa_fork_guard_close(db->fork_guard, db->connection);
    if (db->is_at_work)
        wa_fork_guard_count_work(-1);
    free(db);
}

static bool finalize_if_idle(void *value, void *unused)
{
    (void)unused;
    bool is_idle = !((statement *)value)->is_in_use;
    if (is_idle)
        finalize(value);
    return is_idle;
}

/* A full cache starts afresh, or the one-off SQL of queries would keep all later statements out. */
static webarc_status cache(lite *db, wa_str sql, statement *s)
{
    if (db->statements.count >= CACHED_STATEMENTS)
        wa_map_sweep(&db->statements, finalize_if_idle, NULL);
    WA_TRY(wa_map_put(&db->statements, sql, s));
    s->is_cached = true;
    return WEBARC_OK;
}

static webarc_status prepare(wa_rows *rows, lite *db, const char *sql)
{
    wa_str key = wa_str_of(sql);
    statement *known = wa_map_get(&db->statements, key);
    statement *s = known && !known->is_in_use ? known : calloc(1, sizeof *s);
    if (!s)
        return wa_no_memory();
    s->is_in_use = true;
    count_use(db, 1);
    rows->state = s;
    if (s == known)
        return WEBARC_OK;
    const char *locking = strstr(sql, " FOR UPDATE");
    int code = sqlite3_prepare_v2(db->connection, sql, locking ? (int)(locking - sql) : -1,
                                  &s->handle, NULL);
    if (code != SQLITE_OK)
        return failure(db, code);
    return known ? WEBARC_OK : cache(db, key, s);
}

static int bind(sqlite3_stmt *handle, int index, const wa_value *value, bool outlives_steps)
{
    const char *bytes = value->bytes.data ? value->bytes.data : "";
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): the constant is SQLite's */
    sqlite3_destructor_type copy = outlives_steps ? SQLITE_STATIC : SQLITE_TRANSIENT;
    switch (value->type) {
    case WA_VALUE_INT:
        return sqlite3_bind_int64(handle, index, value->number);
    case WA_VALUE_TEXT:
        return sqlite3_bind_text64(handle, index, bytes, value->bytes.len, copy, SQLITE_UTF8);
    case WA_VALUE_BLOB:
        return sqlite3_bind_blob64(handle, index, bytes, value->bytes.len, copy);
    default:
        return sqlite3_bind_null(handle, index);
    }
}

static webarc_status prepare_and_bind(wa_rows *rows, const char *sql, const wa_value *arguments,
                                      bool outlive_steps)
{
    lite *db = lite_of(rows->db);
    WA_TRY(prepare(rows, db, sql));
    int wanted = sqlite3_bind_parameter_count(handle_of(rows));
    for (int i = 0; i < wanted; i++) {
        if (!arguments || arguments[i].type == WA_VALUE_END)
            return wa_fail(WEBARC_ERR_DATABASE, "too few arguments for: %s", sql);
        int code = bind(handle_of(rows), i + 1, &arguments[i], outlive_steps);
        if (code != SQLITE_OK)
            return failure(db, code);
    }
    return WEBARC_OK;
}

static webarc_status ask(wa_rows *rows, const char *sql, const wa_value *arguments)
{
    return prepare_and_bind(rows, sql, arguments, false);
}

/* Text gets its NUL here, where the want of memory for that can still be reported. */
static bool terminate_texts(sqlite3_stmt *handle)
{
    for (int i = sqlite3_data_count(handle); i-- > 0;)
        if (sqlite3_column_type(handle, i) == SQLITE_TEXT && !sqlite3_column_text(handle, i))
            return false;
    return true;
}

static webarc_status step(wa_rows *rows)
{
    lite *db = lite_of(rows->db);
    errno = 0;
    int code = sqlite3_step(handle_of(rows));
    if (code == SQLITE_ROW)
        return terminate_texts(handle_of(rows)) ? WEBARC_OK : wa_no_memory();
    db->base.changes = sqlite3_changes(db->connection);
    return code == SQLITE_DONE ? WEBARC_END : failure(db, code);
}

/* As wa_db_run, without a copy of each argument. */
static webarc_status post(wa_db *db, const char *sql, const wa_value *arguments)
{
    WA_ROWS(rows);
    rows.db = db;
    db->activity++;
    webarc_status status = prepare_and_bind(&rows, sql, arguments, true);
    while (status == WEBARC_OK)
        status = step(&rows);
    return wa_end_is_ok(status);
}

static void drop_rows(wa_rows *rows)
{
    statement *s = rows->state;
    s->is_in_use = false;
    if (s->is_cached)
        sqlite3_reset(s->handle);
    else
        finalize(s);
    count_use(lite_of(rows->db), -1);
}

/* The connection has no mutex, so its values need no protection, and are quicker to read. */
static wa_value value_at(const wa_rows *rows, int column)
{
    sqlite3_value *value = sqlite3_column_value(handle_of(rows), column);
    int type = sqlite3_value_type(value);
    if (type == SQLITE_NULL)
        return wa_null();
    if (type != SQLITE_TEXT && type != SQLITE_BLOB)
        return wa_int(sqlite3_value_int64(value));
    const char *bytes = sqlite3_value_blob(value);
    return (wa_value){type == SQLITE_TEXT ? WA_VALUE_TEXT : WA_VALUE_BLOB,
                      0,
                      {bytes ? bytes : "", (size_t)sqlite3_value_bytes(value)}};
}

static webarc_status find_free_id(int64_t *out, wa_db *db, const char *table)
{
    char sql[128];
    snprintf(sql, sizeof sql, "SELECT coalesce(max(id), 0) + 1 FROM %s", table);
    return wa_db_int(out, db, sql, NULL);
}

/* If the only change since the last id is the row that took it, the next is free. */
static webarc_status new_id(int64_t *out, wa_db *base, const char *table)
{
    lite *db = lite_of(base);
    unsigned changes = (unsigned)sqlite3_total_changes(db->connection);
    *out = db->newest.id + 1;
    if (table != db->newest.table || changes != db->newest.changes_before + 1)
        WA_TRY(find_free_id(out, base, table));
    db->newest.table = sqlite3_get_autocommit(db->connection) ? NULL : table;
    db->newest.id = *out;
    db->newest.changes_before = changes;
    return WEBARC_OK;
}

/* SQLite has one writer at a time, whatever they write. */
static webarc_status begin(wa_db *db, bool is_beside)
{
    (void)is_beside;
    return wa_db_run(db, "BEGIN IMMEDIATE", NULL);
}

static webarc_status begin_reading(wa_db *db)
{
    return wa_db_run(db, "BEGIN", NULL);
}

static webarc_status commit(wa_db *db)
{
    lite_of(db)->newest.table = NULL;
    return wa_db_run(db, "COMMIT", NULL);
}

static void roll_back(wa_db *base)
{
    lite *db = lite_of(base);
    db->newest.table = NULL;
    if (!sqlite3_get_autocommit(db->connection))
        execute(db, "ROLLBACK");
}

static webarc_status run_script(wa_db *base, const char *sql)
{
    lite *db = lite_of(base);
    int code = execute(db, sql);
    return code == SQLITE_OK ? WEBARC_OK : failure(db, code);
}

static webarc_status read_stamp(wa_db_stamp *out, wa_db *db)
{
    WA_ROWS(rows);
    WA_TRY(wa_db_query(&rows, db,
                       "SELECT application_id, user_version, EXISTS (SELECT 1 FROM sqlite_master)"
                       " FROM pragma_application_id, pragma_user_version",
                       NULL));
    *out = (wa_db_stamp){wa_rows_int(&rows, 0), wa_rows_int(&rows, 1), wa_rows_int(&rows, 2) != 0};
    return WEBARC_OK;
}

static webarc_status write_stamp(wa_db *db, int64_t application, int64_t version)
{
    char sql[128];
    snprintf(sql, sizeof sql, "PRAGMA application_id = %" PRId64 "; PRAGMA user_version = %" PRId64,
             application, version);
    return run_script(db, sql);
}

static webarc_status share(wa_db *base)
{
    static const char sql[] = "PRAGMA journal_mode = WAL;"
                              "PRAGMA synchronous = FULL;"
                              "PRAGMA foreign_keys = ON;"
                              "PRAGMA cache_size = -16384;"
                              "PRAGMA wal_autocheckpoint = 4096";
    lite *db = lite_of(base);
    if (base->is_read_only)
        return WEBARC_OK;
    /* A change of journal mode does not wait for a lock by itself. */
    int code, times = 0;
    do
        code = execute(db, sql);
    while (code == SQLITE_BUSY && wait_while_busy(NULL, times++));
    return code == SQLITE_OK ? WEBARC_OK : failure(db, code);
}

static webarc_status write_steadily(wa_db *base)
{
    lite *db = lite_of(base);
    count_use(db, 1);
    return wa_checkpointer_new(&db->checkpointer, db->connection);
}

/* Each connection to a database in WAL mode keeps a shared lock on it while it is open. */
static webarc_status monopolize(wa_db *db, bool alone)
{
    sqlite3 *connection = lite_of(db)->connection;
    sqlite3_busy_handler(connection, NULL, NULL);
    webarc_status status =
        run_script(db, alone ? "PRAGMA locking_mode = EXCLUSIVE; BEGIN IMMEDIATE; COMMIT"
                             : "PRAGMA locking_mode = NORMAL; BEGIN IMMEDIATE; COMMIT");
    sqlite3_busy_handler(connection, wait_while_busy, NULL);
    return status;
}

static webarc_status check_structures(wa_db *db)
{
    WA_ROWS(rows);
    WA_TRY(wa_db_query(&rows, db, "PRAGMA integrity_check(1)", NULL));
    if (!wa_str_is(wa_rows_str(&rows, 0), "ok"))
        return wa_fail(WEBARC_ERR_DAMAGED, "%s", wa_rows_str(&rows, 0).data);
    webarc_status status = wa_db_query(&rows, db, "PRAGMA foreign_key_check", NULL);
    if (status != WEBARC_OK)
        return wa_end_is_ok(status);
    return wa_fail(WEBARC_ERR_DAMAGED, "a %s row refers to a %s row that is missing",
                   wa_rows_str(&rows, 0).data, wa_rows_str(&rows, 2).data);
}

static int is_cancelled(void *task)
{
    return wa_task_tick(task) != WEBARC_OK;
}

static webarc_status check(wa_db *callers, webarc_task *task)
{
    /* The task's callback may use the caller's connection, which SQLite forbids within a step. */
    WA_AUTO(wa_db_close_p) wa_db *db = NULL;
    WA_TRY(wa_db_open(&db, callers->name, false));
    WA_ASSUME(db);
    sqlite3_progress_handler(lite_of(db)->connection, STEPS_PER_TICK, is_cancelled, task);
    webarc_status status = check_structures(db);
    WA_TRY(wa_task_poll(task));
    return status;
}

static const wa_driver driver = {
    .close = close_db,
    .ask = ask,
    .step = step,
    .value = value_at,
    .drop_rows = drop_rows,
    .post = post,
    .put = post,
    .new_id = new_id,
    .begin = begin,
    .begin_reading = begin_reading,
    .commit = commit,
    .roll_back = roll_back,
    .read_stamp = read_stamp,
    .write_stamp = write_stamp,
    .monopolize = monopolize,
    .share = share,
    .write_steadily = write_steadily,
    .check = check,
};
