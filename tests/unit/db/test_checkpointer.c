#include <sys/stat.h>

#include "base/clock.h"
#include "db/db.h"
#include "support/check.h"
#include "support/scratch.h"

enum {
    MIB = 1 << 20,
    MIB_PER_COMMIT = 4
};

TestSuite(checkpointer, .init = scratch_enter, .fini = scratch_leave);

static wa_db *connection(void)
{
    wa_db *db;
    MUST(wa_db_open(&db, "test.db", true));
    MUST(wa_db_share(db));
    return db;
}

static int64_t mib_of(const char *path)
{
    struct stat facts;
    cr_assert_eq(stat(path, &facts), 0);
    return facts.st_size / MIB;
}

static void commit_mib(wa_db *db, int mib)
{
    for (; mib > 0; mib -= MIB_PER_COMMIT)
        MUST(wa_db_run(db, "INSERT INTO t VALUES (zeroblob(?1))",
                       WA_ARGS(wa_int((int64_t)MIB_PER_COMMIT * MIB))));
}

Test(checkpointer, copies_while_the_writer_rests_and_keeps_the_log_short, .timeout = 120)
{
    WA_AUTO(wa_db_close_p) wa_db *writer = connection();
    WA_AUTO(wa_db_close_p) wa_db *other = connection();
    MUST(wa_db_write_steadily(writer));
    MUST(wa_db_run(writer, "CREATE TABLE t (bytes BLOB)", NULL));
    commit_mib(writer, 16);
    while (mib_of("test.db") < 16)
        wa_nap(1);
    commit_mib(writer, 160);
    cr_expect_lt(mib_of("test.db-wal"), 144);

    int64_t bytes;
    MUST(wa_db_int(&bytes, other, "SELECT sum(length(bytes)) FROM t", NULL));
    cr_expect_eq(bytes, (int64_t)176 * MIB);
    MUST(wa_db_check(other, NULL));
}
