/* What every engine must do alike. */
#include "db/foresight.h"
#include "db/locks.h"
#include "support/check.h"
#include "support/database.h"
#include "support/random.h"
#include "support/scratch.h"

#define COUNT_ROWS "SELECT count(*) FROM t"

static wa_db *db;

static wa_db *connection(void)
{
    wa_db *fresh;
    MUST(database_address() ? wa_db_connect(&fresh, database_address())
                            : wa_db_open(&fresh, "test.db", true));
    MUST(wa_db_share(fresh));
    return fresh;
}

static void open_database(void)
{
    scratch_enter();
    db = connection();
    MUST(wa_db_run(db, "CREATE TABLE t (id INTEGER PRIMARY KEY, up BIGINT REFERENCES t, word TEXT)",
                   NULL));
    MUST(wa_db_run(db, "INSERT INTO t (word) VALUES ('a'), ('B'), ('?1 TEXT')", NULL));
}

static void close_database(void)
{
    wa_db_close(db);
    database_drop();
    scratch_leave();
}

TestSuite(db, .init = open_database, .fini = close_database);

static int64_t ask(wa_db *whom, const char *sql)
{
    int64_t answer;
    MUST(wa_db_int(&answer, whom, sql, NULL));
    return answer;
}

Test(db, values_come_back_as_they_went)
{
    const wa_value values[] = {wa_null(),           wa_int(INT64_MIN),
                               wa_int(INT64_MAX),   wa_span((wa_str){"abc", 2}),
                               wa_blob(WA_STR("")), wa_blob(WA_STR("\0\xFF")),
                               {WA_VALUE_TEXT}};
    for (size_t i = 0; i < WA_COUNT(values); i++) {
        WA_ROWS(rows);
        WA_BUF(sql);
        wa_buf_printf(&sql, "SELECT ?1 AS of_type_%d", values[i].type);
        MUST(wa_db_query(&rows, db, sql.data, WA_ARGS(values[i])));
        wa_value back = wa_rows_value(&rows, 0);
        cr_expect(back.type == values[i].type && back.number == values[i].number, "value %zu", i);
        cr_expect(wa_str_equal(back.bytes, values[i].bytes), "value %zu", i);
        cr_expect_eq(back.bytes.data != NULL, back.type >= WA_VALUE_TEXT);
        if (back.type == WA_VALUE_TEXT)
            cr_expect_eq(strlen(wa_rows_str(&rows, 0).data), back.bytes.len);
    }
    cr_expect(wa_text("").type == WA_VALUE_NULL && wa_positive(0).type == WA_VALUE_NULL);
}

Test(db, one_number_is_the_first_row_or_the_end)
{
    int64_t id;
    cr_expect_eq(ask(db, "SELECT id FROM t ORDER BY id DESC"), 3);
    cr_expect_eq(wa_db_int(&id, db, "SELECT id FROM t WHERE id > 3", NULL), WEBARC_END);
    MUST(wa_db_run(db, "DELETE FROM t WHERE id > ?1 RETURNING id", WA_ARGS(wa_int(1))));
    cr_expect_eq(wa_db_changes(db), 2);
}

Test(db, a_statement_can_run_within_itself)
{
    static const char sql[] = "SELECT id FROM t WHERE id >= ?1 ORDER BY id";
    WA_ROWS(rows);
    WA_BUF(seen);
    webarc_status status = wa_db_query(&rows, db, sql, WA_ARGS(wa_int(1)));
    for (int64_t inner; status == WEBARC_OK; status = wa_rows_next(&rows)) {
        MUST(wa_db_int(&inner, db, sql, WA_ARGS(wa_int(3))));
        wa_buf_printf(&seen, "%d%d ", (int)wa_rows_int(&rows, 0), (int)inner);
    }
    EXPECT_BUF(seen, "13 23 33 ");
}

static void flood_cache(void)
{
    for (int i = 0; i < 500; i++) {
        WA_BUF(sql);
        wa_buf_printf(&sql, "SELECT %d", i);
        cr_assert_eq(ask(db, sql.data), i);
    }
}

Test(db, a_full_cache_spares_open_rows_and_takes_new_statements)
{
    WA_ROWS(rows);
    MUST(wa_db_query(&rows, db, "SELECT id FROM t ORDER BY id", NULL));
    flood_cache();
    MUST(wa_rows_next(&rows));
    cr_expect_eq(wa_rows_int(&rows, 0), 2);
    cr_expect_eq(ask(db, COUNT_ROWS), 3);
}

Test(db, too_few_arguments_leave_the_rows_closed)
{
    WA_ROWS(rows);
    EXPECT_FAILURE(wa_db_run(db, "SELECT ?1", NULL), WEBARC_ERR_DATABASE, "too few arguments");
    EXPECT_FAILURE(wa_db_query(&rows, db, "SELECT ?1, ?2", WA_ARGS(wa_int(1))), WEBARC_ERR_DATABASE,
                   "too few arguments for: SELECT ?1, ?2");
    cr_expect_null(rows.state);
}

static void delete_all(wa_db *observer, bool commit)
{
    WA_TRANSACTION(transaction);
    MUST(wa_transaction_begin(&transaction, db));
    MUST(wa_db_run(db, "DELETE FROM t", NULL));
    cr_expect_eq(ask(observer, COUNT_ROWS), 3);
    if (commit)
        MUST(wa_transaction_commit(&transaction));
}

Test(db, a_transaction_counts_only_once_committed)
{
    WA_AUTO(wa_db_close_p) wa_db *observer = connection();
    delete_all(observer, false);
    cr_expect_eq(ask(db, COUNT_ROWS), 3);
    delete_all(observer, true);
    cr_expect_eq(ask(observer, COUNT_ROWS), 0);
}

Test(db, a_transaction_within_another_is_refused_and_spares_that)
{
    WA_TRANSACTION(outer);
    MUST(wa_transaction_begin(&outer, db));
    MUST(wa_db_run(db, "DELETE FROM t", NULL));
    {
        WA_TRANSACTION(inner);
        EXPECT_FAILURE(wa_transaction_begin(&inner, db), WEBARC_ERR_DATABASE, "within");
    }
    MUST(wa_transaction_commit(&outer));
    cr_expect_eq(ask(db, COUNT_ROWS), 0);
}

Test(db, text_sorts_by_its_bytes_and_literals_are_left_alone)
{
    cr_expect_eq(ask(db, "SELECT id FROM t ORDER BY word DESC"), 1);
    cr_expect_eq(ask(db, "SELECT id FROM t WHERE word = '?' || '1 TEXT'"), 3);
}

Test(db, rows_that_are_put_end_as_their_last_states)
{
    enum {
        IDS = 3000,
        PUTS = 5000
    };
    static int64_t expected[IDS];
    rng random = {6};
    WA_TRANSACTION(transaction);
    MUST(wa_transaction_begin_beside(&transaction, db));
    MUST(wa_db_post(db, "CREATE TABLE u (id INTEGER PRIMARY KEY, n BIGINT)", NULL));
    for (int64_t n = 1; n <= PUTS; n++) {
        int64_t id = rng_below(&random, IDS), found;
        expected[id] = n;
        MUST(wa_db_put(
            db, "INSERT INTO u VALUES (?1, ?2) ON CONFLICT (id) DO UPDATE SET n = excluded.n",
            WA_ARGS(wa_int(id), wa_int(n))));
        if (n < PUTS / 2 && rng_below(&random, 50) == 0) {
            MUST(wa_db_int(&found, db, "SELECT n FROM u WHERE id = ?1", WA_ARGS(wa_int(id))));
            cr_assert_eq(found, n);
        }
    }
    MUST(wa_transaction_commit(&transaction));
    int64_t sum = 0;
    for (int64_t id = 0; id < IDS; id++)
        sum += id * expected[id];
    cr_expect_eq(ask(db, "SELECT sum(id * n) FROM u"), sum);
}

static webarc_status add_a_row_and_a_twin(void)
{
    WA_TRANSACTION(transaction);
    WA_TRY(wa_transaction_begin(&transaction, db));
    WA_TRY(wa_db_post(db, "INSERT INTO t (id) VALUES (4)", NULL));
    WA_TRY(wa_db_put(db, "INSERT INTO t (id) VALUES (?1)", WA_ARGS(wa_int(1))));
    WA_TRY(wa_db_post(db, "INSERT INTO t (id) VALUES (5)", NULL));
    return wa_transaction_commit(&transaction);
}

Test(db, a_failure_that_is_told_late_still_undoes_its_transaction)
{
    for (int i = 0; i < 2; i++) {
        cr_expect_eq(add_a_row_and_a_twin(), WEBARC_ERR_DATABASE);
        cr_expect_not_null(strcasestr(webarc_error_message(), "unique"));
        cr_expect_eq(ask(db, COUNT_ROWS), 3);
    }
}

Test(db, new_ids_grow_whichever_connection_takes_them)
{
    WA_AUTO(wa_db_close_p) wa_db *other = connection();
    for (int64_t i = 0, last = 3, id; i < 6; i++, last = id) {
        wa_db *taker = i % 2 ? db : other;
        WA_TRANSACTION(transaction);
        MUST(wa_transaction_begin(&transaction, taker));
        MUST(wa_db_new_id(&id, taker, "t"));
        MUST(wa_db_put(taker, "INSERT INTO t (id) VALUES (?1)", WA_ARGS(wa_int(id))));
        MUST(wa_transaction_commit(&transaction));
        cr_expect_gt(id, last);
    }
}

static int64_t add_row(void)
{
    int64_t id;
    MUST(wa_db_new_id(&id, db, "t"));
    MUST(wa_db_put(db, "INSERT INTO t (id) VALUES (?1)", WA_ARGS(wa_int(id))));
    return id;
}

Test(db, new_ids_are_free_whatever_else_a_transaction_adds)
{
    WA_AUTO(wa_db_close_p) wa_db *other = connection();
    for (int round = 0; round < 3; round++) {
        WA_TRANSACTION(transaction);
        MUST(wa_transaction_begin(&transaction, db));
        int64_t first = add_row(), second = add_row();
        MUST(wa_db_run(db, "INSERT INTO t (word) VALUES ('own')", NULL));
        cr_expect(first < second && second < add_row());
        if (round != 1)
            MUST(wa_transaction_commit(&transaction));
        wa_transaction_end(&transaction);
        MUST(wa_db_run(other, "INSERT INTO t (word) VALUES ('other')", NULL));
    }
    cr_expect_eq(ask(db, COUNT_ROWS), 3 + 2 * 4 + 3);
}

Test(db, what_was_foreseen_is_answered_in_any_order_unless_it_is_forgotten)
{
    static const char sql[] = "SELECT word FROM t WHERE id = ?1";
    WA_FORESIGHT(foresight, db);
    WA_ROWS(rows);
    for (int64_t id = 1; id <= 5; id++)
        MUST(wa_foresight_ask(&foresight, sql, WA_ARGS(wa_int(id))));
    MUST(wa_db_run(db, "UPDATE t SET word = 'new' WHERE id = 1", NULL));
    wa_foresight_forget(&foresight, sql, WA_ARGS(wa_int(1)));
    cr_expect_eq(wa_foresight_query(&rows, &foresight, sql, WA_ARGS(wa_int(4))), WEBARC_END);
    MUST(wa_foresight_query(&rows, &foresight, sql, WA_ARGS(wa_int(2))));
    cr_expect_str_eq(wa_rows_str(&rows, 0).data, "B");
    MUST(wa_foresight_query(&rows, &foresight, sql, WA_ARGS(wa_int(1))));
    cr_expect_str_eq(wa_rows_str(&rows, 0).data, "new");
}

static wa_locks *holder(void)
{
    wa_locks *locks;
    MUST(database_address() ? wa_locks_connect(&locks, database_address(), 60 * 1000)
                            : wa_locks_open(&locks, "locks"));
    return locks;
}

Test(db, a_lock_has_one_holder_or_is_shared)
{
    wa_locks *one = holder(), *other = holder();
    wa_lock first = {0}, second = {0};
    int64_t key = wa_lock_key_of_id(WA_LOCK_SITE, 1);
    MUST(wa_lock_take(&first, one, key));
    cr_expect_eq(wa_lock_take(&second, one, key), WEBARC_ERR_BUSY);
    cr_expect_eq(wa_lock_share(&second, other, key), WEBARC_ERR_BUSY);
    cr_expect(wa_lock_is_held(&first) && !wa_lock_is_held(&second));
    MUST(wa_lock_take(&second, other, wa_lock_key_of_id(WA_LOCK_WORKER, 1)));
    wa_lock_release(&second);
    wa_lock_release(&first);

    MUST(wa_lock_share(&first, one, key));
    MUST(wa_lock_share(&second, other, key));
    wa_lock_release(&second);
    cr_expect_eq(wa_lock_take(&second, other, key), WEBARC_ERR_BUSY);
    wa_lock_release(&first);
    wa_locks_free(one);
    wa_locks_free(other);
}
