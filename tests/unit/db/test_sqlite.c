#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"
#include "db/db.h"
#include "support/check.h"
#include "support/scratch.h"

#define COUNT_ROWS "SELECT count(*) FROM t"

static wa_db *db;

static void open_database(void)
{
    scratch_enter();
    MUST(wa_db_open(&db, "test.db", true));
    MUST(wa_db_share(db));
    MUST(wa_db_run(db, "CREATE TABLE t (id INTEGER PRIMARY KEY, up REFERENCES t)", NULL));
    MUST(wa_db_run(db, "INSERT INTO t (id) VALUES (1), (2), (3)", NULL));
}

static void close_database(void)
{
    wa_db_close(db);
    scratch_leave();
}

TestSuite(sqlite, .init = open_database, .fini = close_database);

Test(sqlite, failures_have_a_status_of_their_kind)
{
    WA_AUTO(wa_db_close_p) wa_db *other = NULL;
    EXPECT_FAILURE(wa_db_run(db, "SELEKT", NULL), WEBARC_ERR_DATABASE, "test.db: near");
    EXPECT_FAILURE(wa_db_open(&other, "none.db", false), WEBARC_ERR_IO, "none.db: No such file");
    cr_expect_not(wa_path_exists("none.db"));

    write_file("text.db", "This is some text, and no database.");
    MUST(wa_db_open(&other, "text.db", false));
    EXPECT_FAILURE(wa_db_run(other, COUNT_ROWS, NULL), WEBARC_ERR_DAMAGED, "text.db is damaged");

    MUST(wa_db_run(db, "PRAGMA max_page_count = 1", NULL));
    EXPECT_FAILURE(wa_db_run(db, "CREATE TABLE more (a)", NULL), WEBARC_ERR_IO, "disk is full");
}

Test(sqlite, a_path_is_never_read_as_a_uri)
{
    static const char *const paths[] = {":memory:", "file:a", "b?mode=ro", "c#d", "%41", "я e"};
    for (size_t i = 0; i < WA_COUNT(paths); i++) {
        WA_AUTO(wa_db_close_p) wa_db *other = NULL;
        MUST(wa_db_open(&other, paths[i], true));
        MUST(wa_db_stamp_write(other, 1, 1));
        cr_expect(wa_path_exists(paths[i]), "%s", paths[i]);
    }
}

Test(sqlite, references_are_enforced_and_checked)
{
    static const char orphan[] = "INSERT INTO t VALUES (4, 9)";
    EXPECT_FAILURE(wa_db_run(db, orphan, NULL), WEBARC_ERR_DATABASE, "FOREIGN KEY");
    MUST(wa_db_check(db, NULL));
    MUST(wa_db_run(db, "PRAGMA foreign_keys = OFF", NULL));
    MUST(wa_db_run(db, orphan, NULL));
    EXPECT_FAILURE(wa_db_check(db, NULL), WEBARC_ERR_DAMAGED, "refers to a t row that is missing");
}

static webarc_status open_in_child(void)
{
    pid_t child = fork();
    wa_db *own;
    if (child == 0)
        _exit(-wa_db_open(&own, "test.db", false));
    int status;
    cr_assert(waitpid(child, &status, 0) == child && WIFEXITED(status));
    return (webarc_status)-WEXITSTATUS(status);
}

Test(sqlite, a_child_is_refused_if_it_may_have_inherited_the_locks_of_a_transaction)
{
    WA_TRANSACTION(transaction);
    WA_ROWS(rows);
    cr_expect_eq(open_in_child(), WEBARC_OK);
    MUST(wa_db_query(&rows, db, "SELECT id FROM t", NULL));
    cr_expect_eq(open_in_child(), WEBARC_ERR_BUSY);
    wa_rows_close(&rows);
    cr_expect_eq(open_in_child(), WEBARC_OK);
    MUST(wa_transaction_begin(&transaction, db));
    cr_expect_eq(open_in_child(), WEBARC_ERR_BUSY);
    wa_transaction_end(&transaction);
    cr_expect_eq(open_in_child(), WEBARC_OK);
}
