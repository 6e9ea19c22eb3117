#include <unistd.h>

#include "format/setting_value.h"
#include "support/check.h"
#include "support/chunks.h"
#include "support/scratch.h"

typedef struct {
    wa_setting setting;
    const char *typed, *expected;
} example;

Test(setting_value, is_kept_clean)
{
    static const example cases[] = {
        {WA_SET_DEPTH, " 0 ", "0"},
        {WA_SET_DEPTH, "ALL", "all"},
        {WA_SET_CONNECTIONS, "64", "64"},
        {WA_SET_ROBOTS, "Pages", "pages"},
        {WA_SET_TIMEOUT, "100ms", "100ms"},
        {WA_SET_DELAY, "0..1h", "0..1h"},
        {WA_SET_TITLE, "\tЗаглавие \n", "Заглавие"},
        {WA_SET_TITLE, " ", ""},
        {WA_SET_EXCLUDE, " a ", " a "},
        {WA_SET_SEED, "Example.ORG:80/a/../b#top", "http://example.org/b"},
        {WA_SET_ALLOW_ADDRESSES, "10.0.0.0/8", "10.0.0.0/8"},
    };
    WA_BUF(clean);
    for (size_t i = 0; i < WA_COUNT(cases); i++) {
        MUST(wa_setting_value_clean(&clean, cases[i].setting, wa_str_of(cases[i].typed)));
        EXPECT_BUF(clean, cases[i].expected);
    }
}

Test(setting_value, a_refusal_names_the_setting_and_what_it_takes)
{
    static const example cases[] = {
        {WA_SET_DEPTH, "-1", "depth: \"-1\" is not a whole number from 0 up or \"all\""},
        {WA_SET_DEPTH, "", "depth: \"\" is not"},
        {WA_SET_DEPTH, "2147483648", "is not a whole number"},
        {WA_SET_CONNECTIONS, "0", "from 1 to 64"},
        {WA_SET_CONNECTIONS, "65", "from 1 to 64"},
        {WA_SET_ROBOTS, "1", "is not \"obey\", \"pages\" or \"ignore\""},
        {WA_SET_TIMEOUT, "99ms", "from 100ms to 3600s"},
        {WA_SET_DELAY, "1..3601", "up to 3600"},
        {WA_SET_WARC_SIZE, "1023", "of 1024 or more"},
        {WA_SET_USER_AGENT, "", "is not some text"},
        {WA_SET_USER_AGENT, "a\r\nB: c", "line break"},
        {WA_SET_TITLE, "a\x7F", "control character"},
        {WA_SET_EXCLUDE, "(", "exclude: \"(\" is not a regular expression"},
        {WA_SET_SEED, "mailto:a@example.org", "seed: cannot use"},
        {WA_SET_SEED, "http://me:secret@example.org/", "user name or password"},
        {WA_SET_ALLOW_ADDRESSES, "localhost", "is not an IP address"},
    };
    WA_BUF(clean);
    for (size_t i = 0; i < WA_COUNT(cases); i++)
        EXPECT_FAILURE(wa_setting_value_clean(&clean, cases[i].setting, wa_str_of(cases[i].typed)),
                       WEBARC_ERR_INVALID, cases[i].expected);
}

Test(setting_value, a_long_one_leaves_room_for_the_reason)
{
    WA_BUF(typed);
    WA_BUF(clean);
    add_repeated(&typed, "x", 8191);
    wa_buf_add_char(&typed, '(');
    MUST(wa_setting_value_clean(&clean, WA_SET_TITLE, wa_buf_str(&typed)));
    EXPECT_FAILURE(wa_setting_value_clean(&clean, WA_SET_DEPTH, wa_buf_str(&typed)),
                   WEBARC_ERR_INVALID, "is not a whole number");
    EXPECT_FAILURE(wa_setting_value_clean(&clean, WA_SET_EXCLUDE, wa_buf_str(&typed)),
                   WEBARC_ERR_INVALID, "missing closing parenthesis at position 8193");
    wa_buf_add_char(&typed, 'x');
    EXPECT_FAILURE(wa_setting_value_clean(&clean, WA_SET_TITLE, wa_buf_str(&typed)),
                   WEBARC_ERR_INVALID, "longer than 8192 bytes");
}

Test(setting_value, every_default_is_clean)
{
    WA_BUF(clean);
    for (wa_setting setting = 0; setting < WA_SETTING_COUNT; setting++) {
        const char *value = wa_setting_table[setting].info.default_value;
        MUST(wa_setting_value_clean(&clean, setting, wa_str_of(value)));
        EXPECT_BUF(clean, value ? value : "");
    }
}

Test(setting_value, a_path_is_made_absolute_and_not_looked_at, IN_SCRATCH_FOLDER)
{
    WA_BUF(clean);
    WA_BUF(absolute);
    WA_AUTO(wa_free_p) char *folder = getcwd(NULL, 0);
    wa_buf_printf(&absolute, "%s/link", folder);
    cr_assert_eq(symlink("target", "link"), 0);
    MUST(wa_setting_value_clean(&clean, WA_SET_CA_FILE, WA_STR("link")));
    EXPECT_BUF(clean, absolute.data);
    MUST(wa_setting_value_clean(&clean, WA_SET_CA_FILE, wa_buf_str(&absolute)));
    EXPECT_BUF(clean, absolute.data);
}

Test(setting_value, numbers_are_in_the_unit_of_the_type)
{
    int64_t low, high;
    cr_expect(wa_setting_value_numbers(&low, &high, WA_SET_MAX_BYTES, WA_STR("1K")));
    cr_expect(low == 1024 && high == 1024);
    cr_expect(wa_setting_value_numbers(&low, &high, WA_SET_DELAY, WA_STR("1..2")));
    cr_expect(low == 1000 && high == 2000);
    cr_expect_not(wa_setting_value_numbers(&low, &high, WA_SET_MAX_BYTES, WA_STR("none")));
}
