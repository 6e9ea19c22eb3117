/* A checkpoint that fails loses nothing, since the log keeps the pages for the next. */
#include "db/sqlite_checkpointer.h"

#include <stdint.h>
#include <stdlib.h>

#include "base/thread.h"

/* In pages. */
enum {
    SHORTEST_LOG = 4096,
    STEP = 1024,
    LONGEST_LOG = 32 * 1024
};

/* The log's shared index, as SQLite's "WAL-mode File Format" has it. */
enum {
    INDEX_BLOCK_SIZE = 32 * 1024,
    COPIED_FRAMES_AT = 96,
    CHECKPOINT_LOCK = 1
};

struct wa_checkpointer {
    sqlite3 *writer, *reader, *copier;
    pthread_t thread;
    bool has_thread;
    wa_channel calls;
    pthread_mutex_t turn;
    int length_at_call;
};

static int checkpoint(sqlite3 *connection)
{
    return sqlite3_wal_checkpoint_v2(connection, "main", SQLITE_CHECKPOINT_PASSIVE, NULL, NULL);
}

/* After a failed sync the system may drop the pages, and say no more. SQLite counts those of an
 * earlier checkpoint as copied all the same, and has no call to take that back. */
static void forget_copies(sqlite3_file *file)
{
    const sqlite3_io_methods *io = file->pMethods;
    volatile void *index = NULL;
    while (io->xShmLock(file, CHECKPOINT_LOCK, 1, SQLITE_SHM_LOCK | SQLITE_SHM_EXCLUSIVE) ==
           SQLITE_BUSY)
        sqlite3_sleep(1);
    if (io->xShmMap(file, 0, INDEX_BLOCK_SIZE, false, &index) == SQLITE_OK && index)
        ((volatile uint32_t *)index)[COPIED_FRAMES_AT / sizeof(uint32_t)] = 0;
    io->xShmLock(file, CHECKPOINT_LOCK, 1, SQLITE_SHM_UNLOCK | SQLITE_SHM_EXCLUSIVE);
}

/* SQLite itself syncs only after a checkpoint that reaches the log's end. */
static void copy_and_sync(sqlite3 *connection)
{
    sqlite3_file *file = NULL;
    sqlite3_file_control(connection, "main", SQLITE_FCNTL_FILE_POINTER, &file);
    int code = checkpoint(connection);
    if (code == SQLITE_OK)
        code = file->pMethods->xSync(file, SQLITE_SYNC_NORMAL);
    if (code != SQLITE_OK && code != SQLITE_BUSY)
        forget_copies(file);
}

/* The reader keeps any writer from starting the log afresh meanwhile. */
static void copy_log(wa_checkpointer *self)
{
    static const char read[] = "PRAGMA schema_version";
    pthread_mutex_lock(&self->turn);
    if (sqlite3_exec(self->copier, read, NULL, NULL, NULL) == SQLITE_OK &&
        sqlite3_exec(self->reader, "BEGIN", NULL, NULL, NULL) == SQLITE_OK &&
        sqlite3_exec(self->reader, read, NULL, NULL, NULL) == SQLITE_OK)
        copy_and_sync(self->copier);
    sqlite3_exec(self->reader, "ROLLBACK", NULL, NULL, NULL);
    pthread_mutex_unlock(&self->turn);
}

static void *work(void *argument)
{
    wa_checkpointer *self = argument;
    for (wa_queue none; wa_channel_receive_all(&none, &self->calls, INT64_MAX);)
        copy_log(self);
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
    } else if (!start(self)) {
        checkpoint(writer);
    } else if (length >= LONGEST_LOG) {
        copy_log(self);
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
