/* One rule of rights: finding out what it is for, and writing it. */
#ifndef WA_STORE_ACCESS_RULE_H
#define WA_STORE_ACCESS_RULE_H

#include "store/store.h"

/* With no document and no place, it is the whole site's. */
typedef struct wa_rule_key {
    int64_t site_id, document_id;
    wa_buf place, prefix;
    wa_buf name; /* for people: the site's, and then any prefix or document */
} wa_rule_key;

void wa_rule_key_free(wa_rule_key *key);

#define WA_RULE_KEY(name) WA_AUTO(wa_rule_key_free) wa_rule_key name = {0}

/* A statement's condition on the table `rights`, and its first three arguments. */
#define WA_IS_THE_RULE "site_id = ?1 AND document_id = ?2 AND place = ?3"
#define WA_RULE_ARGUMENTS(key)                                     \
    wa_int((key)->site_id), wa_int((key)->document_id), (wa_value) \
    {                                                              \
        WA_VALUE_TEXT, 0, wa_buf_str(&(key)->place)                \
    }

/* `within` is as webarc_rights_set has it. */
webarc_status wa_rule_key_read(wa_rule_key *key, webarc_store *store, const char *site,
                               const char *within);

/* A column's new value. A list of these ends with a NULL column. */
typedef struct wa_rule_change {
    const char *column;
    wa_value value;
} wa_rule_change;

/* Within a transaction. It makes the rule if need be, and removes one that is left empty. */
webarc_status wa_rule_write(wa_db *db, const wa_rule_key *key, const wa_rule_change *changes);

/* WEBARC_END if there is none. */
webarc_status wa_rule_remove(wa_db *db, const wa_rule_key *key);

#endif
