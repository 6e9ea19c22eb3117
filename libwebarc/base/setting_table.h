/* The one table of settings. Flags, help, forms and the reference page all come from it. */
#ifndef WA_BASE_SETTING_TABLE_H
#define WA_BASE_SETTING_TABLE_H

#include <webarc/settings.h>

#include "base/error.h"
#include "base/str.h"

typedef enum wa_setting {
    WA_SET_NAME,
    WA_SET_SEED,
    WA_SET_TITLE,
    WA_SET_EXTERNAL_ID,
    WA_SET_CLASSIFICATION,
    WA_SET_PUBLISHER,
    WA_SET_PUBLISHER_NORMALIZED,
    WA_SET_ACTIVITY,
    WA_SET_CONTACT,
    WA_SET_NOTES,
    WA_SET_COLLECTION,
    WA_SET_PRESET,
    WA_SET_DEPTH,
    WA_SET_OFFSITE,
    WA_SET_SUBDOMAINS,
    WA_SET_SEED_VARIANTS,
    WA_SET_INCLUDE,
    WA_SET_EXCLUDE,
    WA_SET_DOCUMENTS,
    WA_SET_KEEP,
    WA_SET_DOCUMENT_FORMATS,
    WA_SET_PROPOSE_ACCEPT,
    WA_SET_PROPOSE_REJECT,
    WA_SET_SITEMAPS,
    WA_SET_ALIASES,
    WA_SET_IGNORE_PARAMS,
    WA_SET_KEEP_PARAMS,
    WA_SET_STRIP,
    WA_SET_CUT,
    WA_SET_REPLACE,
    WA_SET_CUT_ELEMENT,
    WA_SET_KEEP_ELEMENT,
    WA_SET_RULES,
    WA_SET_TRAP_LIMIT,
    WA_SET_DAYS_BACK,
    WA_SET_DAYS_AHEAD,
    WA_SET_SERIAL,
    WA_SET_SERIAL_PATTERN,
    WA_SET_PROBES,
    WA_SET_FIRST_YEAR,
    WA_SET_FIRST_NUMBER,
    WA_SET_ROBOTS,
    WA_SET_DELAY,
    WA_SET_CONNECTIONS,
    WA_SET_ADDRESS_CONNECTIONS,
    WA_SET_BANDWIDTH,
    WA_SET_USER_AGENT,
    WA_SET_FROM,
    WA_SET_RETRIES,
    WA_SET_TIMEOUT,
    WA_SET_TRUST_DATES,
    WA_SET_MAX_FILE_SIZE,
    WA_SET_MAX_BYTES,
    WA_SET_MAX_URLS,
    WA_SET_WARC_SIZE,
    WA_SET_THRESHOLD,
    WA_SET_HOLD_ON,
    WA_SET_JUDGE_BY,
    WA_SET_INDEX,
    WA_SET_COPIES,
    WA_SET_PRUNE,
    WA_SET_SCHEDULE,
    WA_SET_WINDOW,
    WA_SET_TIME_ZONE,
    WA_SET_LINK_CHECK,
    WA_SET_VERIFY,
    WA_SET_VERIFY_SLICE,
    WA_SET_REPAIR_FROM,
    WA_SET_PUBLIC_URL,
    WA_SET_REPLAY_URL,
    WA_SET_ON_EVENT,
    WA_SET_ALLOW_ADDRESSES,
    WA_SET_CA_FILE,
    WA_SET_CERTIFICATES,
    WA_SET_LOGIN,
    WA_SET_HEADER,
    WA_SET_COOKIES,
    WA_SET_PROXY,
    WA_SET_BIND,
    WA_SET_MIRROR_CLEAN,
    WA_SET_MIRROR_META,
    WA_SET_MIRROR_GREENSTONE,
    WA_SET_PUBLISH_TO,
    WA_SET_PUBLISH_ACCESS,
    WA_SET_UPLOAD_LOGIN,
    WA_SET_UPLOAD_KEY,
    WA_SET_UPLOAD_HOST_KEY,
    WA_SET_REPOSITORY_NAME,
    WA_SET_REPOSITORY_ID,
    WA_SET_ADMIN_EMAIL,
    WA_SET_OAI_PAGE_SIZE,
    WA_SET_CRAWLER_ADDRESSES,
    WA_SET_LEGAL_BASIS,
    WA_SET_SESSION_LENGTH,
    WA_SET_DATABASE,
    WA_SET_LEASE,
    WA_SETTING_COUNT
} wa_setting;

enum {
    WA_LONGEST_NAME = 200 /* in bytes, of whatever an index holds by its name */
};

/* What stands for the value of a setting that is WEBARC_SETTING_SECRET. */
#define WA_SECRET_SHOWN "(secret)"

typedef struct wa_setting_row {
    webarc_setting_info info;
    int64_t min, max; /* of a number, bytes, milliseconds, or hundredths of a percent */
} wa_setting_row;

extern const wa_setting_row wa_setting_table[WA_SETTING_COUNT];

/* The message of a failure suggests the nearest name. */
webarc_status wa_setting_find(wa_setting *out, const char *name);

#endif
