/* The settings in campaigns' rows, which may name collections and rule sets. */
#ifndef WA_STORE_CAMPAIGN_SETTINGS_H
#define WA_STORE_CAMPAIGN_SETTINGS_H

#include "db/db.h"
#include "store/settings.h"

webarc_status wa_campaign_settings_save(wa_db *db, int64_t id, const webarc_settings *settings);

/* Within a transaction: the campaigns that fill a collection fill `heir` instead, or with NULL
 * neither. Their next site would otherwise bring it back. */
webarc_status wa_campaigns_leave_collection(wa_db *db, const char *name, const char *heir);

/* WEBARC_ERR_BUSY if a campaign uses the rule set. */
webarc_status wa_campaigns_check_rules_unused(wa_db *db, const char *name);

#endif
