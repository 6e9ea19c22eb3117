/* Settings as the library reads them, lays them over each other, and keeps them as JSON. */
#ifndef WA_STORE_SETTINGS_H
#define WA_STORE_SETTINGS_H

#include "access/actor.h"
#include "base/json.h"
#include "base/setting_table.h"

struct webarc_settings {
    /* NULL if not set, JSON null for "as the layer below", or else an array of clean strings. In a
     * list, "" drops what the layers below have. */
    json_t *values[WA_SETTING_COUNT];
};

WA_DEFINE_AUTO(webarc_settings, webarc_settings_free)

#define WA_SETTINGS(name) WA_AUTO(webarc_settings_free_p) webarc_settings *(name) = NULL

/* The readers take NULL as the empty set. */
size_t wa_settings_count(const webarc_settings *settings, wa_setting setting);
const char *wa_settings_item(const webarc_settings *settings, wa_setting setting, size_t index);

/* The value, or else the default; NULL for none. */
const char *wa_settings_text(const webarc_settings *settings, wa_setting setting);
bool wa_settings_is(const webarc_settings *settings, wa_setting setting, const char *word);

/* Whether a list has that value. */
bool wa_settings_have(const webarc_settings *settings, wa_setting setting, const char *value);

/* Appends a URL, if it is set, without a slash at its end. */
static inline void wa_settings_add_root(wa_buf *out, const webarc_settings *settings,
                                        wa_setting setting)
{
    wa_str url = wa_str_of(wa_settings_text(settings, setting));
    wa_buf_add(out, wa_str_first(url, url.len - wa_str_ends(url, WA_STR("/"))));
}

/* A number, bytes, milliseconds or hundredths; or `if_word` for a word such as "none". */
int64_t wa_settings_number(const webarc_settings *settings, wa_setting setting, int64_t if_word);

/* Appends the values of a list, each with a space after it. */
webarc_status wa_settings_join(wa_buf *out, const webarc_settings *settings, wa_setting setting);

/* Appends a clean value to a list, unless it is there. */
webarc_status wa_settings_append(webarc_settings *settings, wa_setting setting, const char *value);

/* Takes a value out of a list, and says whether it was there. */
bool wa_settings_drop(webarc_settings *settings, wa_setting setting, const char *value);

/* Drops a list's empty and repeated values. With none left, it is not set. */
webarc_status wa_settings_tidy(webarc_settings *settings, wa_setting setting);

/* Edits one layer: what `changes` names replaces what was there, or removes it. */
webarc_status wa_settings_edit(webarc_settings *settings, const webarc_settings *changes);

/* Lays the next layer on top: single values replace, and lists add to, those below. Settings that
 * say what a site is, or are only a store's, are passed over. */
webarc_status wa_settings_overlay(webarc_settings *settings, const webarc_settings *layer);

/* Lays on top the preset that `run`, `site` or else `settings` name. The first two may be NULL. */
webarc_status wa_settings_overlay_preset(webarc_settings *settings, const webarc_settings *run,
                                         const webarc_settings *site);

/* Whether a setting tells one site from another. */
static inline bool wa_setting_identifies(wa_setting setting)
{
    return setting == WA_SET_NAME || setting == WA_SET_SEED || setting == WA_SET_EXTERNAL_ID;
}

/* Checks that `changes`, which may be NULL, names no such setting, so that many sites can take it.
 */
webarc_status wa_settings_fit_many(const webarc_settings *changes);

/* Checks that the actor may give a site or a run all that `changes` names. */
webarc_status wa_settings_permit(const webarc_settings *changes, const wa_actor *actor);

/* Its two steps. The second looks at the files that they name, and must not come first. */
webarc_status wa_settings_permit_names(const webarc_settings *changes, const wa_actor *actor);
webarc_status wa_settings_check_files(const webarc_settings *changes);

enum {
    WA_WITH_DEFAULTS = 1,   /* for the settings that are not set */
    WA_WITH_SECRETS = 2,    /* and not WA_SECRET_SHOWN in their place */
    WA_WITH_COLLECTIONS = 4 /* although that setting is WEBARC_SETTING_OF_SITE */
};

/* Writes an object of the settings that are not WEBARC_SETTING_OF_SITE. Lists are arrays, and all
 * else strings. */
webarc_status wa_settings_to_json(wa_buf *out, const webarc_settings *settings, unsigned with);
webarc_status wa_settings_from_json(webarc_settings **out, wa_str text);

#endif
