/* The store itself, its sites, collections and rule sets. Part of schema.c's first migration. */

"CREATE TABLE store ("
" id INTEGER PRIMARY KEY,"
" criteria TEXT,"                   /* of selection */
" identity TEXT,"                   /* which ties a server's database to one folder */
" replay_key BLOB,"                 /* which signs replay's tokens; made when first needed */
" settings TEXT NOT NULL,"
" verified BIGINT NOT NULL DEFAULT 0," /* when the last slice was, and where it ended */
" verified_file_id BIGINT NOT NULL DEFAULT 0,"
" removals BIGINT NOT NULL DEFAULT 0," /* grows whenever payloads may have gone */
" must_scrub INTEGER NOT NULL DEFAULT 0," /* the texts of erased bytes may be left */
" must_reindex INTEGER NOT NULL DEFAULT 0," /* its folders may hold more than the rows say */
" last_told BIGINT NOT NULL DEFAULT 0)", /* the last event that on-event has had */
"INSERT INTO store (settings) VALUES ('{}')",

"CREATE TABLE site ("
" id INTEGER PRIMARY KEY,"
" name TEXT NOT NULL UNIQUE,"
" folder TEXT NOT NULL,"
" seeds TEXT NOT NULL,"
" seeds_digest BLOB NOT NULL,"      /* the same for the same seeds in any order */
" title TEXT,"
" external_id TEXT,"
" classification TEXT,"
" publisher TEXT,"
" publisher_normalized TEXT,"
" activity TEXT,"
" contact TEXT,"
" notes TEXT,"
" collections TEXT,"                /* their names; `membership` is the index of this */
" settings TEXT NOT NULL,"          /* as they are shown */
" whole_settings TEXT NOT NULL DEFAULT '{}'," /* with their secrets */
" added BIGINT NOT NULL,"
" retired BIGINT,"                  /* NULL while it is visited */
" due BIGINT,"                      /* its next slot; NULL until that is worked out anew */
" last_slot BIGINT,"                /* the one for which it was last queued, and when */
" last_queued BIGINT,"
" snapshots BIGINT NOT NULL DEFAULT 0,"
" current_number BIGINT)",
"CREATE INDEX site_by_due ON site (due, id)",
"CREATE INDEX site_by_folder ON site (folder)",
"CREATE INDEX site_by_seeds ON site (seeds_digest)",
"CREATE UNIQUE INDEX site_by_external_id ON site (external_id) WHERE external_id IS NOT NULL",

/* The index of the hosts of sites' seeds and mirrors. */
"CREATE TABLE site_host ("
" id INTEGER PRIMARY KEY,"
" site_id BIGINT NOT NULL REFERENCES site,"
" host TEXT NOT NULL,"              /* without "www.", and with a port that is not the usual */
" UNIQUE (site_id, host))",
"CREATE INDEX site_host_by_host ON site_host (host)",

"CREATE TABLE collection ("
" id INTEGER PRIMARY KEY,"
" name TEXT NOT NULL UNIQUE,"
" added BIGINT NOT NULL)",

"CREATE TABLE membership ("
" id INTEGER PRIMARY KEY,"
" site_id BIGINT NOT NULL REFERENCES site,"
" collection_id BIGINT NOT NULL REFERENCES collection,"
" UNIQUE (site_id, collection_id))",
"CREATE INDEX membership_by_collection ON membership (collection_id, site_id)",

"CREATE TABLE rule_set ("
" id INTEGER PRIMARY KEY,"
" name TEXT NOT NULL UNIQUE,"
" rules TEXT NOT NULL,"             /* as settings are kept */
" changed BIGINT NOT NULL)",
