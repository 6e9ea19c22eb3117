/* The files that settings name. To look at one tells whether it exists, so that waits until the
 * actor is known to have the right to name it. */
#include <sys/stat.h>
#include <unistd.h>

#include "format/cookies_txt.h"
#include "store/settings.h"

static webarc_status check_readable(const char *path)
{
    struct stat facts;
    bool readable = access(path, R_OK) == 0 && stat(path, &facts) == 0;
    if (readable && !S_ISDIR(facts.st_mode))
        return WEBARC_OK;
    wa_message_set_errno(readable ? EISDIR : errno, "cannot read %s", path);
    return WEBARC_ERR_INVALID;
}

static webarc_status check_file(wa_setting setting, const char *path)
{
    WA_BUF(cookies);
    if (setting == WA_SET_REPAIR_FROM) /* a folder, on a disk that may be away */
        return WEBARC_OK;
    WA_TRY(check_readable(path));
    if (setting == WA_SET_ON_EVENT && access(path, X_OK) != 0)
        return wa_fail(WEBARC_ERR_INVALID, "%s is not executable", path);
    return setting == WA_SET_COOKIES ? wa_cookies_read(&cookies, path) : WEBARC_OK;
}

webarc_status wa_settings_check_files(const webarc_settings *changes)
{
    for (wa_setting setting = 0; setting < WA_SETTING_COUNT; setting++) {
        const webarc_setting_info *info = &wa_setting_table[setting].info;
        const char *path = wa_settings_text(changes, setting);
        if (path && info->type == WEBARC_SETTING_TYPE_PATH)
            WA_TRY(wa_context(check_file(setting, path), "%s", info->name));
    }
    return WEBARC_OK;
}
