/* A child inherits SQLite's memory of its parent's locks, and none of the locks. So the child's own
 * connections take none, and the parent's last one would delete the log under them. Before a fork,
 * the two locks that say "in use" are therefore taken again, in the form that a child inherits.
 *
 * Nothing can do that for the locks of a transaction, so a child that may have inherited any is
 * refused the files that were open. */
#include "db/fork_guard.h"

#include <fcntl.h>
#include <pthread.h>
#include <stdatomic.h>
#include <unistd.h>

#include "base/buf.h"
#include "base/map.h"

/* Where SQLite's file format has those locks. */
static const struct {
    const char *suffix;
    off_t start, length;
} ranges[] = {{"", 0x40000002, 510}, {"-shm", 128, 1}};

struct wa_fork_guard {
    char *path;
    size_t connections;
    bool is_spoilt;                    /* for this process, by the fork that made it */
    int descriptors[WA_COUNT(ranges)]; /* -1 until a fork */
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static wa_map guards; /* by path */
static atomic_int connections_at_work;

static bool take_locks(void *value, void *unused)
{
    (void)unused;
    wa_fork_guard *guard = value;
    for (size_t i = 0; i < WA_COUNT(ranges); i++) {
        WA_BUF(path);
        wa_buf_printf(&path, "%s%s", guard->path, ranges[i].suffix);
        if (guard->descriptors[i] < 0)
            guard->descriptors[i] = open(wa_buf_text(&path), O_RDONLY | O_CLOEXEC);
        struct flock range = {
            .l_type = F_RDLCK, .l_start = ranges[i].start, .l_len = ranges[i].length};
        fcntl(guard->descriptors[i], F_OFD_SETLK, &range);
    }
    return false;
}

/* A thread at work takes it so often that a child would now and then find it taken for ever. */
static sqlite3_mutex *allocators_lock(void)
{
    return sqlite3_mutex_alloc(SQLITE_MUTEX_STATIC_MEM);
}

static void before_fork(void)
{
    pthread_mutex_lock(&lock);
    wa_map_sweep(&guards, take_locks, NULL);
    sqlite3_mutex_enter(allocators_lock());
}

static void after_fork(void)
{
    sqlite3_mutex_leave(allocators_lock());
    pthread_mutex_unlock(&lock);
}

static bool spoil(void *value, void *unused)
{
    (void)unused;
    ((wa_fork_guard *)value)->is_spoilt = true;
    return false;
}

static void after_fork_in_child(void)
{
    if (atomic_exchange(&connections_at_work, 0) > 0)
        wa_map_sweep(&guards, spoil, NULL);
    after_fork();
}

static void watch_for_forks(void)
{
    pthread_atfork(before_fork, after_fork, after_fork_in_child);
}

void wa_fork_guard_count_work(int change)
{
    connections_at_work += change;
}

/* Takes over `*path` if the guard is new. */
static webarc_status find_or_add(wa_fork_guard **out, char **path)
{
    wa_fork_guard *known = wa_map_get(&guards, wa_str_of(*path));
    if (known && known->is_spoilt)
        return wa_fail(WEBARC_ERR_BUSY,
                       "cannot use %s in a process that was forked while its parent worked on a "
                       "store; start a new program instead",
                       *path);
    *out = known;
    if (known)
        return WEBARC_OK;
    WA_AUTO(wa_free_p) wa_fork_guard *guard = malloc(sizeof *guard);
    if (!guard)
        return wa_no_memory();
    WA_TRY(wa_map_put(&guards, wa_str_of(*path), guard));
    *guard = (wa_fork_guard){WA_TAKE(*path), .descriptors = {-1, -1}};
    *out = WA_TAKE(guard);
    return WEBARC_OK;
}

webarc_status wa_fork_guard_enter(wa_fork_guard **out, const char *path)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, watch_for_forks);
    WA_AUTO(wa_free_p) char *real = realpath(path, NULL);
    if (!real)
        return wa_fail_errno("cannot find %s", path);
    pthread_mutex_lock(&lock);
    webarc_status status = find_or_add(out, &real);
    if (status == WEBARC_OK)
        (*out)->connections++;
    pthread_mutex_unlock(&lock);
    return status;
}

static void dismiss(wa_fork_guard *guard)
{
    wa_map_remove(&guards, wa_str_of(guard->path));
    if (guards.count == 0)
        wa_map_clear(&guards, NULL);
    for (size_t i = 0; i < WA_COUNT(ranges); i++)
        if (guard->descriptors[i] >= 0)
            close(guard->descriptors[i]);
    free(guard->path);
    free(guard);
}

/* Closing any descriptor of a file drops all of a process's own locks on it. So the guard keeps
 * its descriptors until the last connection closes, and none may enter until SQLite too knows that
 * the locks are gone. */
void wa_fork_guard_close(wa_fork_guard *guard, sqlite3 *connection)
{
    pthread_mutex_lock(&lock);
    if (guard && --guard->connections == 0)
        dismiss(guard);
    sqlite3_close(connection);
    pthread_mutex_unlock(&lock);
}
