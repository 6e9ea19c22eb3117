/* steady FILE COMMITS: writes as a crawl does, so much that its log is copied on another thread.
 * Prints the number of each commit once it has returned. */
#include "db/db.h"
#include "host.h"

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

int main(int argc, char **argv)
{
    REQUIRE(argc == 3);
    WA_AUTO(wa_db_close_p) wa_db *db = NULL;
    MUST(wa_db_open(&db, argv[1], false));
    MUST(wa_db_share(db));
    MUST(wa_db_write_steadily(db));
    for (long left = strtol(argv[2], NULL, 10); left > 0; left--)
        MUST(commit(db));
    return 0;
}
