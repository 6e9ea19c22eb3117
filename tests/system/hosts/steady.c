/* steady FILE COMMITS [failing]: writes as a crawl does, so much that its log is copied on another
 * thread. Prints the number of each commit once it has returned. With `failing`, 20 more come
 * first, and the database's first sync fails. */
#include <errno.h>
#include <stdatomic.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/clock.h"
#include "db/db.h"
#include "host.h"

enum {
    COMMITS_BEFORE_READING = 8,
    COMMITS_BEFORE_COPYING = 20
};

static struct stat database;
static atomic_bool must_fail;

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): glibc's names are reserved */
/* As Linux may after an error of the disk, it drops what was written, and says so only once. */
int fdatasync(int fd)
{
    struct stat now;
    if (fstat(fd, &now) != 0 || now.st_ino != database.st_ino ||
        !atomic_exchange(&must_fail, false))
        return (int)syscall(SYS_fdatasync, fd);
    REQUIRE(now.st_size > database.st_size);
    REQUIRE(ftruncate(fd, database.st_size) == 0 && ftruncate(fd, now.st_size) == 0);
    errno = EIO;
    return -1;
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */

/* Each commit adds a mebibyte, and changes a page that has been copied before. */
static webarc_status commit(wa_db *db)
{
    WA_TRANSACTION(transaction);
    int64_t number;
    WA_TRY(wa_transaction_begin(&transaction, db));
    WA_TRY(
        wa_db_int(&number, db, "UPDATE tally SET commits = commits + 1 RETURNING commits", NULL));
    WA_TRY(
        wa_db_run(db, "INSERT INTO load VALUES (?1, zeroblob(1 << 20))", WA_ARGS(wa_int(number))));
    WA_TRY(wa_transaction_commit(&transaction));
    printf("%lld\n", (long long)number);
    fflush(stdout);
    return WEBARC_OK;
}

static void commit_times(wa_db *db, long times)
{
    for (; times > 0; times--)
        MUST(commit(db));
}

/* A reader keeps the first checkpoint short of the log's end. */
static void live_through_failed_sync(wa_db *db, const char *path)
{
    WA_AUTO(wa_db_close_p) wa_db *reader = NULL;
    WA_TRANSACTION(reading);
    int64_t commits;
    REQUIRE(stat(path, &database) == 0);
    must_fail = true;
    commit_times(db, COMMITS_BEFORE_READING);
    MUST(wa_db_open(&reader, path, false));
    MUST(wa_transaction_begin_reading(&reading, reader));
    MUST(wa_db_int(&commits, reader, "SELECT commits FROM tally", NULL));
    commit_times(db, COMMITS_BEFORE_COPYING - COMMITS_BEFORE_READING);
    while (must_fail)
        wa_nap(1);
}

int main(int argc, char **argv)
{
    REQUIRE(argc == 3 || argc == 4);
    WA_AUTO(wa_db_close_p) wa_db *db = NULL;
    MUST(wa_db_open(&db, argv[1], false));
    MUST(wa_db_share(db));
    MUST(wa_db_write_steadily(db));
    if (argc == 4)
        live_through_failed_sync(db, argv[1]);
    commit_times(db, strtol(argv[2], NULL, 10));
    return 0;
}
