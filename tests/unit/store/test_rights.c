/* What only a caller in C can get wrong. tests/system/python/test_access.py has who sees what. */
#include "store/fixture.h"

TestSuite(rights, WITH_STORE);

Test(rights, a_change_names_its_field_and_is_text)
{
    static const char *const changes[][2] = {{"open"}, {"holder=caf\xE9"}};
    add_site("https://example.org/", "name=docs");
    for (size_t i = 0; i < WA_COUNT(changes); i++)
        EXPECT_FAILURE(webarc_rights_set(store, "docs", NULL, changes[i]), WEBARC_ERR_INVALID,
                       "FIELD=VALUE");
    EXPECT_TEXT(list_field(cursor_of(query_of(WEBARC_KIND_RIGHTS)), WEBARC_RIGHTS_SITE), "");
}

Test(rights, a_prefix_without_captures_is_set_though_nobody_hears_the_warning)
{
    add_site("https://example.org/", "name=docs");
    MUST(webarc_rights_set(store, "docs", "https://example.org/a/",
                           (const char *const[]){"access=open", NULL}));
    EXPECT_TEXT(list_field(cursor_of(query_of(WEBARC_KIND_RIGHTS)), WEBARC_RIGHTS_SITE), "docs|");
}
