/* Forms that are made from the library's table of settings. A field is named after its setting. */
#ifndef WEB_HARVESTING_SETTINGS_FORM_H
#define WEB_HARVESTING_SETTINGS_FORM_H

#include "web/page/page.h"

/* Stands for the empty value, which drops what the layers below have. */
#define WEB_NO_VALUE "(none)"

typedef struct web_settings_form {
    const json_t *own;            /* what is set, by name: a text or a list; may be NULL */
    const webarc_settings *below; /* what holds where nothing is, before the default; may be NULL */
    unsigned without;             /* the flags of the settings that are left out */
    const char *const *only;      /* if not NULL, the form's settings, all in the group "main" */
} web_settings_form;

/* Puts `groups`, which settings/fields shows. */
webarc_status web_put_settings_form(web_call *call, const web_settings_form *form);

/* The changes that were made in the posted form. What was left as it was shown is not among them,
 * so it keeps what someone else has set meanwhile. */
webarc_status web_read_settings(webarc_settings **out, web_call *call);

/* Adds each value that was posted for that setting, changed or not. */
webarc_status web_add_posted_setting(webarc_settings *settings, web_call *call, const char *name);

/* The member of a site's row that has this setting, or NULL if that is among its `settings`. */
const char *web_site_member_of(const webarc_setting_info *info);

/* As `own`: a site's description and settings, or any settings. NULL for want of memory. */
json_t *web_site_values(const webarc_site *site);
json_t *web_settings_values(const webarc_settings *settings);

#endif
