#include "base/file.h"
#include "store/fixture.h"
#include "support/database.h"
#include "support/scratch.h"

TestSuite(store, WITH_STORE);

static webarc_status try_open(const char *path, unsigned flags)
{
    WA_AUTO(webarc_store_free_p) webarc_store *other = NULL;
    return webarc_store_open(&other, path, flags);
}

Test(store, is_made_only_on_request)
{
    static const char *const paths[] = {"none", ".", "plain", "plain/below"};
    write_file("plain", "");
    for (size_t i = 0; i < WA_COUNT(paths); i++)
        EXPECT_FAILURE(try_open(paths[i], 0), WEBARC_ERR_NOT_FOUND, "there is no store in");
    EXPECT_FAILURE(try_open("plain", WEBARC_OPEN_CREATE), WEBARC_ERR_IO, "Not a directory");
    EXPECT_FAILURE(try_open("none", 1U << 30), WEBARC_ERR_INVALID, "`flags`");
    cr_expect_eq(count_entries("."), 2);
    MUST(try_open("a/b", WEBARC_OPEN_CREATE));
    MUST(try_open("a/b", 0));
}

Test(store, its_marker_is_read_first)
{
    static const struct {
        const char *marker;
        webarc_status status;
        const char *message;
    } cases[] = {{"{\"format\": 9999}", WEBARC_ERR_VERSION, "from a newer release"},
                 {"{\"format\": 1}", WEBARC_ERR_DAMAGED, "has lost its webarc.db"},
                 {"{}", WEBARC_ERR_DAMAGED, "names no format"},
                 {"{", WEBARC_ERR_DAMAGED, "webarc.json: bad JSON"}};
    for (size_t i = 0; i < WA_COUNT(cases); i++) {
        write_file("webarc.json", cases[i].marker);
        EXPECT_FAILURE(try_open(".", WEBARC_OPEN_CREATE), cases[i].status, cases[i].message);
        cr_expect_not(wa_path_exists(WA_DATABASE_NAME));
    }
}

Test(store, a_lost_marker_is_written_again)
{
    MUST(try_open("other", WEBARC_OPEN_CREATE));
    MUST(wa_path_remove("other/webarc.json"));
    MUST(try_open("other", 0));
    cr_expect(wa_path_exists("other/webarc.json"));
}

Test(store, a_visitor_sees_and_changes_nothing)
{
    webarc_site *site;
    add_sample_rows();
    store->actor.role = WEBARC_ROLE_ANONYMOUS;
    for (webarc_kind kind = WEBARC_KIND_SITE; webarc_field_at(kind, 0); kind++)
        EXPECT_TEXT(list_field(cursor_of(query_of(kind)), webarc_field_at(kind, 0)->field), "");
    cr_expect_eq(webarc_site_find(&site, store, "example.org"), WEBARC_ERR_NOT_FOUND);
    cr_expect_eq(webarc_site_add(&site, store, "example.net", NULL), WEBARC_ERR_DENIED);
    cr_expect_eq(webarc_site_update(&site, store, "example.org", settings_of("")),
                 WEBARC_ERR_DENIED);
    cr_expect_eq(webarc_store_update(store, settings_of("")), WEBARC_ERR_DENIED);
}

Test(store, limits_the_note_of_a_restraint)
{
    static char note[64 * 1024 + 2];
    memset(note, 'a', sizeof note - 1);
    EXPECT_FAILURE(webarc_restraint_set(store, "a.test", NULL, note), WEBARC_ERR_INVALID,
                   "the note is longer than");
    MUST(webarc_restraint_set(store, "a.test", NULL, note + 1));
}

Test(store, names_the_log_in_that_got_a_bad_argument)
{
    webarc_user *user;
    EXPECT_FAILURE(webarc_token_log_in(&user, store, NULL), WEBARC_ERR_INVALID,
                   "webarc_token_log_in: `secret`");
}

static void add_a_site(webarc_task *task, void *context)
{
    webarc_task_on_progress(task, NULL, context);
    add_site("https://example.org/", "");
}

/* The copy may lack what the callback wrote. SQLite has nowhere to go without an address. */
Test(store, is_not_moved_if_a_callback_uses_it_meanwhile)
{
    webarc_task *task;
    MUST(webarc_task_new(&task));
    MUST(webarc_task_on_progress(task, add_a_site, NULL));
    cr_expect_eq(webarc_store_move(store, NULL, task),
                 database_address() ? WEBARC_ERR_BUSY : WEBARC_ERR_EXISTS);
    cr_expect_eq(wa_db_is_remote(store->db), database_address() != NULL);
    webarc_task_free(task);
}
