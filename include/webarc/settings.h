/* Settings: named values, given as text. They apply in layers, each over the one before: the
 * defaults, the store's, the site's, and those of one run. A single value replaces the one below.
 * A list adds to the lists below, unless an empty value in it drops them. */
#ifndef WEBARC_SETTINGS_H
#define WEBARC_SETTINGS_H

#include <stddef.h>

#include <webarc/status.h>

#ifdef __cplusplus
extern "C" {
#endif

/** A set of values. It holds only what was set; all else is left to the layers below. */
typedef struct webarc_settings webarc_settings;

/** What a setting's text stands for. */
typedef enum webarc_setting_type {
    WEBARC_SETTING_TYPE_TEXT = 0,     /**< One line of text. */
    WEBARC_SETTING_TYPE_NUMBER = 1,   /**< A whole number. */
    WEBARC_SETTING_TYPE_SIZE = 2,     /**< Bytes: "500", "10K", "1.5G". K is 1024. */
    WEBARC_SETTING_TYPE_DURATION = 3, /**< Seconds: "60", "0.5", "300ms", "2m", "1h". */
    WEBARC_SETTING_TYPE_RANGE = 4,    /**< A duration, or two as in "0.3..1". */
    WEBARC_SETTING_TYPE_CHOICE = 5,   /**< One of the setting's words. */
    WEBARC_SETTING_TYPE_PATTERN = 6,  /**< A PCRE2 regular expression. */
    WEBARC_SETTING_TYPE_ADDRESS = 7,  /**< IP addresses or CIDR ranges, separated by commas. */
    WEBARC_SETTING_TYPE_PATH = 8,     /**< A file on this machine. */
    WEBARC_SETTING_TYPE_URL = 9,      /**< A web address, as a person would type it. */
    WEBARC_SETTING_TYPE_PERCENT = 10  /**< A percentage: "20", "2.5%". */
} webarc_setting_type;

/** The bits of webarc_setting_info.flags. */
typedef enum webarc_setting_flag {
    WEBARC_SETTING_REPEATS = 1,    /**< Holds a list: see webarc_settings_add. */
    WEBARC_SETTING_PRIVILEGED = 2, /**< Only an administrator may set it. */
    WEBARC_SETTING_OF_SITE = 4,    /**< Says what a site is, so neither a store nor a run has it. */
    WEBARC_SETTING_COMMON = 8,     /**< One of the few to show first. */
    WEBARC_SETTING_SECRET = 16,    /**< Once it is stored, it reads as "(secret)". */
    WEBARC_SETTING_COMMAS = 32,    /**< It repeats, and one value may list several with commas. */
    WEBARC_SETTING_NOT_OF_STORE = 64, /**< A site or a run may have it, but not a whole store. */
    WEBARC_SETTING_OF_STORE = 128,    /**< Only a whole store has it. */
    WEBARC_SETTING_PUBLIC = 256       /**< Anybody may read the store's value. */
} webarc_setting_flag;

/** A row of the settings table. */
typedef struct webarc_setting_info {
    const char *name;          /**< Lower case, with hyphens: "max-urls". */
    webarc_setting_type type;  /**< What its text stands for. */
    unsigned flags;            /**< webarc_setting_flag bits. */
    const char *default_value; /**< NULL when there is none. */
    const char *const *words;  /**< Words it takes as well, such as "all"; ends with NULL. */
    const char *placeholder;   /**< Stands for the value in a usage line: "N|all". */
    const char *help;          /**< One or two sentences. */
} webarc_setting_info;

/** Lists the settings: the one at `index`, from 0, or NULL past the last.
 *
 * Ownership: static.
 * Errors: none.
 * Threads: any.
 */
WEBARC_API const webarc_setting_info *webarc_setting_at(size_t index);

/** Finds a setting by its name, in which '_' may stand for '-'.
 *
 * Ownership: `*out` is static.
 * Errors: WEBARC_ERR_INVALID for an unknown name, with the nearest one in the message.
 * Threads: any.
 */
WEBARC_API webarc_status webarc_setting_find(const webarc_setting_info **out, const char *name);

/** Makes an empty set.
 *
 * Ownership: free `*out` with webarc_settings_free.
 * Errors: only the common ones.
 * Threads: any.
 */
WEBARC_API webarc_status webarc_settings_new(webarc_settings **out);

/** Frees a set.
 *
 * Ownership: takes `settings`.
 * Errors: none.
 * Threads: the handle's.
 */
WEBARC_API void webarc_settings_free(webarc_settings *settings);

/** Gives a setting this one value. In `name`, '_' may stand for '-'. An empty value is "none": the
 * empty list, or no text. A NULL `value` is "as the layer below": given to webarc_site_update or
 * webarc_store_update, it removes what that layer had.
 *
 * It is safe with what anybody has typed. The call that is given the set refuses a privileged
 * setting to others than administrators, and only then looks at a file that it names.
 *
 * Ownership: nothing changes hands.
 * Errors: WEBARC_ERR_INVALID for an unknown name, with the nearest one in the message, and for a
 * bad value, with what is allowed. The set is then as it was.
 * Threads: the handle's.
 */
WEBARC_API webarc_status webarc_settings_set(webarc_settings *settings, const char *name,
                                             const char *value);

/** Appends a value to a setting that repeats. For any other it is webarc_settings_set.
 *
 * Ownership: nothing changes hands.
 * Errors: as webarc_settings_set.
 * Threads: the handle's.
 */
WEBARC_API webarc_status webarc_settings_add(webarc_settings *settings, const char *name,
                                             const char *value);

/** The value of a setting in this set. `index` counts the values of a list, and is otherwise 0.
 * Gives WEBARC_END when there is no such value.
 *
 * Ownership: `*out` is borrowed until the set changes.
 * Errors: WEBARC_ERR_INVALID for an unknown name.
 * Threads: any number may read a set that none changes.
 */
WEBARC_API webarc_status webarc_settings_get(const char **out, const webarc_settings *settings,
                                             const char *name, size_t index);

#ifdef __cplusplus
}
#endif

#endif
