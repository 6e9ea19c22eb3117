/* Pages: the variables that all templates share, and the headers that keep a page safe. */
#ifndef WEB_PAGE_SHOW_H
#define WEB_PAGE_SHOW_H

#include "web/page/page.h"

/* Reads the settings that all may know. */
webarc_status web_archive_read(web_call *call);

/* The items of the navigation that the user may follow, for readers or for staff. */
json_t *web_menu(const web_call *call, bool of_staff);

/* Sets a cookie for this application alone; a NULL `value` removes it. */
webarc_status web_cookie_set(web_call *call, const char *name, const char *value);

/* To an address as it is; one that is a path gets the prefix. */
webarc_status web_see_other(web_call *call, const char *address);

/* Appends the notice that a redirect left, and has the browser forget it. */
webarc_status web_notice_take(web_text *out, web_call *call);

#endif
