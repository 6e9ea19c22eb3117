/* Checking and reading the text of a setting, by its type. */
#ifndef WA_FORMAT_SETTING_VALUE_H
#define WA_FORMAT_SETTING_VALUE_H

#include "base/buf.h"
#include "base/setting_table.h"

/* Writes one value as it is kept: trimmed, a word in lower case, a URL normalised, a path absolute.
 * No file that it names is looked at. The message of a failure names the setting and says what it
 * takes. */
webarc_status wa_setting_value_clean(wa_buf *out, wa_setting setting, wa_str value);

/* Reads a number, bytes or milliseconds; the two differ only for a range. False for a word. */
bool wa_setting_value_numbers(int64_t *low, int64_t *high, wa_setting setting, wa_str value);

#endif
