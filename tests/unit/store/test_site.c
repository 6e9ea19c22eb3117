#include "base/clock.h"
#include "store/fixture.h"

typedef webarc_status site_call(webarc_site **out, webarc_store *store, const char *target,
                                const webarc_settings *settings);

typedef struct {
    const char *target, *assignments;
    webarc_status status;
    const char *name_or_message;
} step;

TestSuite(site, WITH_STORE);

static void take_steps(site_call *call, const step *steps, size_t count)
{
    for (const step *s = steps; s < steps + count; s++) {
        webarc_site *site;
        webarc_status status = call(&site, store, s->target, settings_of(s->assignments));
        if (s->status == WEBARC_OK) {
            MUST(status);
            EXPECT_TEXT(site->name, s->name_or_message);
        } else {
            EXPECT_FAILURE(status, s->status, s->name_or_message);
            cr_expect_null(site);
        }
        webarc_row_free(site);
    }
}

static void expect_sites(webarc_field field, const char *expected)
{
    EXPECT_TEXT(list_field(cursor_of(query_of(WEBARC_KIND_SITE)), field), expected);
}

Test(site, has_what_it_was_given)
{
    webarc_time before = wa_now();
    const webarc_site *site = add_site(
        "a.test", "seed=b.test seed=a.test title=T external-id=E classification=C depth=1");
    EXPECT_TEXT(field_text(site, WEBARC_SITE_SEEDS), "http://a.test/, http://b.test/");
    EXPECT_TEXT(field_text(site, WEBARC_SITE_SETTINGS), "depth=1");
    EXPECT_TEXT(site->title, "T");
    EXPECT_TEXT(site->external_id, "E");
    EXPECT_TEXT(site->classification, "C");
    cr_expect(site->added >= before && site->added <= wa_now());
    cr_expect(site->snapshots == 0 && site->current == WEBARC_NONE);
    cr_expect_eq(site->harvested, WEBARC_NONE);
}

Test(site, adding_needs_new_seeds_or_a_new_name)
{
    static const step steps[] = {
        {"a.test", "", WEBARC_OK, "a.test"},
        {"https://a.test", "", WEBARC_OK, "a.test-2"},
        {NULL, "seed=a.test/?", WEBARC_OK, "a.test-3"},
        {"a.test", "name=again", WEBARC_OK, "again"},
        {"A.test/#top", "", WEBARC_ERR_EXISTS, "\"a.test\" has these seeds already"},
        {"b.test", "name=again", WEBARC_ERR_EXISTS, "there is a site \"again\" already"},
        {"/b", "", WEBARC_ERR_INVALID, "the host is missing"},
        {NULL, "seed=", WEBARC_ERR_INVALID, "needs a seed"},
    };
    take_steps(webarc_site_add, steps, WA_COUNT(steps));
    EXPECT_TEXT(list_field(cursor_of(query_of(WEBARC_KIND_EVENT)), WEBARC_EVENT_SITE),
                "a.test|a.test-2|a.test-3|again|");
}

Test(site, ensuring_adds_only_what_is_new_and_changes_nothing)
{
    static const step steps[] = {
        {"a.test", "name=one depth=1", WEBARC_OK, "one"},
        {"one", "depth=2", WEBARC_OK, "one"},
        {"http://a.test/", "depth=2", WEBARC_OK, "one"},
        {"a.test", "name=two", WEBARC_OK, "two"},
        {"a.test", "", WEBARC_OK, "one"},
        {"a.test", "seed=b.test", WEBARC_OK, "a.test+1"},
        {"b.test", "seed=a.test", WEBARC_OK, "a.test+1"},
        {"b.test", "name=one", WEBARC_ERR_EXISTS, "\"one\" has other seeds"},
        {"c.test", "name=three external-id=7", WEBARC_OK, "three"},
        {"d.test", "external-id=7", WEBARC_ERR_EXISTS, "\"three\" has the external id"},
        {"d.test", "name=four external-id=7", WEBARC_ERR_EXISTS, "\"three\" has the external id"},
        {"onee", "", WEBARC_ERR_NOT_FOUND, "write http://onee/"},
        {"", "", WEBARC_ERR_INVALID, "needs a seed"},
    };
    take_steps(webarc_site_ensure, steps, WA_COUNT(steps));
    expect_sites(WEBARC_SITE_SETTINGS,
                 "depth=1, schedule=never|schedule=never|schedule=never|schedule=never|");
}

static webarc_status find(webarc_site **out, webarc_store *in, const char *name,
                          const webarc_settings *unused)
{
    (void)unused;
    return webarc_site_find(out, in, name);
}

Test(site, is_found_by_name_before_its_one_seed)
{
    static const step steps[] = {
        {"a.test", "", WEBARC_OK, "a.test"},
        {"HTTP://a.test", "", WEBARC_OK, "one"},
        {"b.test", "", WEBARC_ERR_NOT_FOUND, "there is no site \"b.test\""},
        {"/no url", "", WEBARC_ERR_NOT_FOUND, "there is no site"},
        {"", "", WEBARC_ERR_NOT_FOUND, "there is no site"},
    };
    add_site("a.test", "name=one");
    add_site("b.test", "name=a.test seed=c.test");
    take_steps(find, steps, WA_COUNT(steps));
}

Test(site, updating_changes_what_is_named_or_nothing)
{
    static const step steps[] = {
        {"one", "name=first depth title= exclude=b", WEBARC_OK, "first"},
        {"first", "seed=127.0.0.2", WEBARC_OK, "first"},
        {"one", "retries=9", WEBARC_ERR_NOT_FOUND, "there is no site \"one\""},
        {"first", "retries=9 name=two", WEBARC_ERR_EXISTS, "\"two\" already"},
        {"first", "retries=9 name=", WEBARC_ERR_INVALID, "needs a name"},
        {"first", "retries=9 seed", WEBARC_ERR_INVALID, "needs a seed"},
    };
    static const step by_seed[] = {{"127.0.0.2", "", WEBARC_OK, "first"},
                                   {"a.test", "", WEBARC_ERR_NOT_FOUND, "there is no site"}};
    add_site("a.test", "name=one title=T external-id=E depth=1 retries=1 exclude=a");
    add_site("b.test", "name=two");
    take_steps(webarc_site_update, steps, WA_COUNT(steps));
    take_steps(find, by_seed, WA_COUNT(by_seed));
    expect_sites(WEBARC_SITE_SETTINGS, "exclude=b, retries=1, allow-addresses=127.0.0.2||");
    expect_sites(WEBARC_SITE_TITLE, "||");
    expect_sites(WEBARC_SITE_EXTERNAL_ID, "E||");
}

Test(site, takes_title_and_time_from_its_current_snapshot)
{
    add_sample_rows();
    expect_sites(WEBARC_SITE_TITLE, "100% Ёж|");
    expect_sites(WEBARC_SITE_HARVESTED, "1970-01-01T00:00:01.000Z|");
    take_steps(webarc_site_update, &(step){"example.org", "title=Own", WEBARC_OK, "example.org"},
               1);
    expect_sites(WEBARC_SITE_TITLE, "Own|");
}

Test(site, a_secret_outlives_being_given_back_as_it_was_shown)
{
    WA_SETTINGS(shown);
    webarc_site *site;
    int64_t kept;
    add_site("https://example.org/", "name=docs login=curator:walrus");
    MUST(webarc_site_settings(&shown, store, "docs"));
    EXPECT_TEXT(wa_settings_text(shown, WA_SET_LOGIN), WA_SECRET_SHOWN);
    MUST(webarc_site_update(&site, store, "docs", shown));
    webarc_row_free(site);
    MUST(wa_db_int(&kept, store->db,
                   "SELECT count(*) FROM site WHERE whole_settings LIKE '%walrus%'", NULL));
    cr_expect_eq(kept, 1);
}

Test(site, a_query_of_another_kind_changes_no_site)
{
    int64_t count;
    add_sample_rows();
    cr_expect_eq(webarc_site_update_all(&count, store, query_of(WEBARC_KIND_SNAPSHOT),
                                        settings_of("title=Own"), NULL),
                 WEBARC_ERR_INVALID);
    expect_sites(WEBARC_SITE_TITLE, "100% Ёж|");
}
