#include "base/clock.h"
#include "format/setting_value.h"
#include "fuzz.h"

static void read_setting(wa_setting setting, wa_str value)
{
    WA_BUF(clean);
    WA_BUF(again);
    if (wa_setting_value_clean(&clean, setting, value) != WEBARC_OK)
        return;
    REQUIRE(wa_setting_value_clean(&again, setting, wa_buf_str(&clean)) == WEBARC_OK);
    REQUIRE(wa_str_equal(wa_buf_str(&again), wa_buf_str(&clean)));
}

static void read_time(const char *text)
{
    webarc_time first, last, again;
    if (webarc_time_parse(&first, &last, text) != WEBARC_OK)
        return;
    REQUIRE(first <= last);
    REQUIRE(webarc_time_parse(&again, NULL, wa_time_rfc3339(first).text) == WEBARC_OK);
    REQUIRE(again == first);
}

/* One value, read as a time and as each setting. A path is left out: it is looked for, not parsed.
 */
void fuzz_settings(wa_str input)
{
    WA_AUTO(wa_free_p) char *text = wa_str_dup(input);
    read_time(text);
    for (wa_setting setting = 0; setting < WA_SETTING_COUNT; setting++) {
        if (wa_setting_table[setting].info.type != WEBARC_SETTING_TYPE_PATH)
            read_setting(setting, input);
    }
}
