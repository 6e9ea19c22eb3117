/* A checkpoint that fails loses nothing, since the log keeps the pages for the next. */
#include "db/sqlite_checkpointer.h"

#include <stdlib.h>

#include "base/thread.h"

/* In pages. */
enum {
    SHORTEST_LOG = 4096,
    STEP = 1024,
    LONGEST_LOG = 32 * 1024
};

struct wa_checkpointer {
    sqlite3 *writer, *reader, *copier;
    pthread_t thread;
    bool has_thread;
    wa_channel calls;
    pthread_mutex_t turn;
    int length_at_call;
};

static void checkpoint(sqlite3 *connection)
{
    sqlite3_wal_checkpoint_v2(connection, "main", SQLITE_CHECKPOINT_PASSIVE, NULL, NULL);
}

/* SQLite syncs only after a checkpoint that reaches the log's end, which will be the writer's. */
static void sync_database(sqlite3 *connection)
{
    sqlite3_file *file = NULL;
    sqlite3_file_control(connection, "main", SQLITE_FCNTL_FILE_POINTER, &file);
    if (file && file->pMethods)
        file->pMethods->xSync(file, SQLITE_SYNC_NORMAL);
}

/* The reader keeps any writer from starting the log afresh under the checkpoint. */
static void copy_log(wa_checkpointer *self)
{
    static const char read[] = "PRAGMA schema_version";
    if (sqlite3_exec(self->copier, read, NULL, NULL, NULL) == SQLITE_OK &&
        sqlite3_exec(self->reader, "BEGIN", NULL, NULL, NULL) == SQLITE_OK &&
        sqlite3_exec(self->reader, read, NULL, NULL, NULL) == SQLITE_OK)
        checkpoint(self->copier);
    sqlite3_exec(self->reader, "ROLLBACK", NULL, NULL, NULL);
    sync_database(self->copier);
}

static void *work(void *argument)
{
    wa_checkpointer *self = argument;
    for (wa_queue none; wa_channel_receive_all(&none, &self->calls, INT64_MAX);) {
        pthread_mutex_lock(&self->turn);
        copy_log(self);
        pthread_mutex_unlock(&self->turn);
    }
    return NULL;
}

static bool open_again(sqlite3 **out, sqlite3 *connection)
{
    int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX | SQLITE_OPEN_PRIVATECACHE;
    sqlite3_close(*out);
    return sqlite3_open_v2(sqlite3_db_filename(connection, "main"), out, flags, NULL) == SQLITE_OK;
}

static bool start(wa_checkpointer *self)
{
    if (!self->has_thread)
        self->has_thread = open_again(&self->reader, self->writer) &&
                           open_again(&self->copier, self->writer) &&
                           wa_thread_start(&self->thread, work, self) == WEBARC_OK;
    return self->has_thread;
}

/* The log starts afresh only once all of it is copied, so the writer has to do the last part. */
static int on_commit(void *context, sqlite3 *writer, const char *schema, int length)
{
    (void)schema;
    wa_checkpointer *self = context;
    if (length < SHORTEST_LOG) {
        self->length_at_call = 0;
    } else if (length >= LONGEST_LOG || !start(self)) {
        pthread_mutex_lock(&self->turn);
        checkpoint(writer);
        pthread_mutex_unlock(&self->turn);
    } else if (abs(length - self->length_at_call) >= STEP) {
        self->length_at_call = length;
        wa_channel_wake(&self->calls);
    }
    return SQLITE_OK;
}

webarc_status wa_checkpointer_new(wa_checkpointer **out, sqlite3 *writer)
{
    wa_checkpointer *self = malloc(sizeof *self);
    if (!self)
        return wa_no_memory();
    *self = (wa_checkpointer){writer, .turn = PTHREAD_MUTEX_INITIALIZER};
    wa_channel_init(&self->calls);
    sqlite3_wal_hook(writer, on_commit, self);
    *out = self;
    return WEBARC_OK;
}

void wa_checkpointer_free(wa_checkpointer *checkpointer)
{
    if (!checkpointer)
        return;
    sqlite3_wal_hook(checkpointer->writer, NULL, NULL);
    wa_channel_close(&checkpointer->calls);
    if (checkpointer->has_thread)
        pthread_join(checkpointer->thread, NULL);
    sqlite3_close(checkpointer->reader);
    sqlite3_close(checkpointer->copier);
    wa_channel_destroy(&checkpointer->calls);
    pthread_mutex_destroy(&checkpointer->turn);
    free(checkpointer);
}
