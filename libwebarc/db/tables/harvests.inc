/* Snapshots, with their files, captures, decisions, texts and events. Part of schema.c's first migration. */

"CREATE TABLE snapshot ("
" id INTEGER PRIMARY KEY,"
" site_id BIGINT NOT NULL REFERENCES site,"
" number BIGINT NOT NULL,"          /* or -1 in the row that a site's deposits belong to */
" folder TEXT NOT NULL,"
" epoch BIGINT NOT NULL,"           /* of the lease; only its holder may commit */
" state TEXT NOT NULL,"
" finishing TEXT,"                  /* the step of finishing that comes next */
" request INTEGER NOT NULL DEFAULT 0," /* of another process, as archive/harvest.h has it */
" reason TEXT,"
" verdict TEXT,"
" changed_hundredths BIGINT,"
" lost_hundredths BIGINT,"
" baseline_number BIGINT,"          /* of the snapshot that was current when it was judged */
" added BIGINT,"
" modified BIGINT,"
" moved BIGINT,"
" removed BIGINT,"
" started BIGINT NOT NULL,"
" ended BIGINT,"
" pruned BIGINT,"                   /* from then on it has only the captures that others need */
" seeds TEXT NOT NULL,"
" settings TEXT NOT NULL,"
" run_settings TEXT,"               /* these two are for a crawl that resumes, may hold */
" cookies BLOB,"                    /* secrets, and are cleared when the snapshot ends */
" log_length BIGINT NOT NULL DEFAULT 0,"
" attempts BIGINT NOT NULL DEFAULT 0," /* URLs asked for, without robots.txt */
" successes BIGINT NOT NULL DEFAULT 0," /* those of them that answered 2xx, whole */
" captures BIGINT NOT NULL DEFAULT 0,"
" duplicates BIGINT NOT NULL DEFAULT 0,"
" not_modified BIGINT NOT NULL DEFAULT 0,"
" failures BIGINT NOT NULL DEFAULT 0,"
" waiting BIGINT NOT NULL DEFAULT 0,"
" bytes BIGINT NOT NULL DEFAULT 0,"
" received_bytes BIGINT NOT NULL DEFAULT 0,"
" spared_bytes BIGINT NOT NULL DEFAULT 0,"
" stored_bytes BIGINT NOT NULL DEFAULT 0,"
" statuses TEXT,"
" media_types TEXT,"
" refused TEXT,"
" traps TEXT,"
" imported TEXT,"                   /* the names of what it was made of; NULL for a crawl's */
" is_reindexed INTEGER NOT NULL DEFAULT 0," /* from its files, and that is not finished yet */
" is_followed INTEGER NOT NULL DEFAULT 0," /* by the site's documents, if there are any */
" title TEXT,"
" meta TEXT,"
" start_id BIGINT,"                 /* the capture that those two come from */
" UNIQUE (site_id, number))",
"CREATE INDEX snapshot_unfinished ON snapshot (site_id)"
" WHERE state = 'running' OR finishing IS NOT NULL",

"CREATE TABLE file ("
" id INTEGER PRIMARY KEY,"
" snapshot_id BIGINT REFERENCES snapshot," /* which wrote it; others may read it */
" path TEXT NOT NULL,"              /* once closed; until then it ends in ".open" too */
" length BIGINT NOT NULL DEFAULT 0," /* committed; later bytes are not part of the store */
" digest BLOB,"                     /* of all of an imported one; NULL for the store's own */
" is_sifted INTEGER NOT NULL DEFAULT 0," /* an imported one, for bytes that are erased */
" closed INTEGER NOT NULL DEFAULT 0)",
"CREATE INDEX file_by_snapshot ON file (snapshot_id)",

/* A record that holds body bytes. Nothing else says where they lie. */
"CREATE TABLE payload ("
" id INTEGER PRIMARY KEY,"
" digest BLOB NOT NULL,"
" size BIGINT NOT NULL,"
" shared INTEGER NOT NULL,"         /* not empty, cut or imported, so revisits may refer to it */
" stated_digest TEXT,"              /* by which another tool's revisits know an imported one */
" warc_id TEXT NOT NULL,"
" url TEXT NOT NULL,"
" time BIGINT NOT NULL,"
" file_id BIGINT NOT NULL" WA_LOOSELY_REFERENCES "file,"
" start BIGINT NOT NULL,"
" length BIGINT NOT NULL,"
" checksum BIGINT NOT NULL)",       /* 63 bits of the gzip member's XXH3: a quick test of damage */
"CREATE INDEX payload_by_file ON payload (file_id)",
"CREATE INDEX payload_by_digest ON payload (digest) WHERE shared = 1",
"CREATE INDEX payload_by_stated_digest ON payload (stated_digest) WHERE stated_digest IS NOT NULL",

"CREATE TABLE capture ("
" id INTEGER PRIMARY KEY,"
" warc_id TEXT NOT NULL UNIQUE,"
" snapshot_id BIGINT NOT NULL" WA_LOOSELY_REFERENCES "snapshot,"
" site_id BIGINT NOT NULL,"         /* that snapshot's, here for the index */
" url TEXT NOT NULL,"
" long_url TEXT,"
" urlkey TEXT,"                     /* as wa_capture_add_key gives it */
" time BIGINT NOT NULL,"
" status INTEGER,"
" good INTEGER NOT NULL,"
" media_type TEXT,"
" format TEXT,"
" charset TEXT,"
" encoding TEXT,"
" size BIGINT NOT NULL,"
" digest BLOB,"                     /* NULL in a revisit whose original is not in the store */
" content_digest BLOB,"
" truncated TEXT,"
" storage TEXT NOT NULL,"
" redirect TEXT,"
" address TEXT,"
" noindex INTEGER NOT NULL,"
" noarchive INTEGER NOT NULL,"
" etag TEXT,"
" last_modified TEXT,"
" payload_id BIGINT" WA_LOOSELY_REFERENCES "payload,"
" file_id BIGINT NOT NULL" WA_LOOSELY_REFERENCES "file,"
" start BIGINT NOT NULL,"
" length BIGINT NOT NULL)",
"CREATE INDEX capture_by_url ON capture (url, time)",
"CREATE INDEX capture_by_key ON capture (urlkey)",
"CREATE INDEX capture_redirecting ON capture (snapshot_id, substr(redirect, 1, 200))"
" WHERE redirect IS NOT NULL",
"CREATE INDEX capture_by_payload ON capture (payload_id)",
"CREATE INDEX capture_by_file ON capture (file_id, start)",
"CREATE INDEX capture_by_snapshot ON capture (snapshot_id, id)",
"CREATE INDEX capture_by_site ON capture (site_id, id)",

/* What a revisit says of its original, until that is in the store. */
"CREATE TABLE revisit ("
" id INTEGER PRIMARY KEY,"
" warc_id TEXT NOT NULL UNIQUE,"    /* its capture's */
" original_id TEXT,"
" original_url TEXT NOT NULL,"      /* as db/url_key.h has it */
" original_time BIGINT,"
" stated_digest TEXT,"
" is_due INTEGER NOT NULL)",        /* to be looked for, since something has come that may be it */
"CREATE INDEX revisit_due ON revisit (id) WHERE is_due = 1",
"CREATE INDEX revisit_by_id ON revisit (original_id)",
"CREATE INDEX revisit_by_url ON revisit (original_url)",
"CREATE INDEX revisit_by_digest ON revisit (stated_digest)",

/* What text/extract.h gave for some content, which all captures of that content share. */
"CREATE TABLE extraction ("
" id INTEGER PRIMARY KEY,"
" content_digest BLOB NOT NULL,"
" given_charset TEXT NOT NULL,"     /* the capture's, or '' */
" version INTEGER NOT NULL,"        /* of the extractor */
" time BIGINT NOT NULL,"
" state TEXT NOT NULL,"
" reason TEXT,"
" title TEXT,"
" language TEXT,"
" charset TEXT,"
" meta TEXT,"
" size BIGINT NOT NULL,"
" is_cut INTEGER NOT NULL,"
" body BLOB,"                       /* a gzip member; last, so that listings need not read it */
" UNIQUE (content_digest, given_charset, version))",

/* What a snapshot's copy of its site has from earlier snapshots, as store/copy.h describes. */
"CREATE TABLE carried ("
" id INTEGER PRIMARY KEY,"
" snapshot_id BIGINT NOT NULL REFERENCES snapshot,"
" url TEXT NOT NULL,"
" capture_id BIGINT NOT NULL REFERENCES capture,"
" UNIQUE (snapshot_id, url))",
"CREATE INDEX carried_by_capture ON carried (capture_id)",
"CREATE INDEX carried_by_snapshot ON carried (snapshot_id, id)",

/* Each URL that a crawl has met: its seen set, its frontier, and afterwards its reasons. */
"CREATE TABLE decision ("
" id INTEGER PRIMARY KEY,"
" snapshot_id BIGINT NOT NULL" WA_LOOSELY_REFERENCES "snapshot,"
" url TEXT NOT NULL,"
" long_url TEXT,"
" outcome TEXT NOT NULL,"
" rule TEXT NOT NULL,"
" detail TEXT,"
" status INTEGER,"
" via_id BIGINT,"
" hops TEXT,"
" depth BIGINT NOT NULL,"
" beyond BIGINT NOT NULL,"          /* links since the way there left the site */
" step INTEGER NOT NULL,"           /* the last of that way, as store/step.h numbers them */
" is_guess INTEGER NOT NULL DEFAULT 0,"
" trail BIGINT,"                    /* these two are as crawl/traps.h has them */
" barren BIGINT NOT NULL DEFAULT 0,"
" repeats INTEGER NOT NULL DEFAULT 0," /* how often it was asked for again, with a cookie */
" leads_on INTEGER NOT NULL DEFAULT 0," /* its capture has links, or redirects */
" passed_in BIGINT,"                /* the epoch whose filter let it pass */
" origin TEXT,"                     /* these two place it in the frontier, or are NULL */
" turn BIGINT,"
" UNIQUE (url, snapshot_id))",
"CREATE INDEX decision_by_snapshot ON decision (snapshot_id, id)"
" WHERE url <> ''",                 /* which all are: see store/met.h */
"CREATE INDEX frontier ON decision (snapshot_id, origin, turn) WHERE turn IS NOT NULL",
"CREATE INDEX decision_cut ON decision (snapshot_id, trail, id) WHERE rule = 'trap'",
"CREATE INDEX decision_of_seed ON decision (snapshot_id, id)"
" WHERE coalesce(rtrim(hops, 'R'), '') = ''",

/* What a prune has yet to do on disk: see archive/prune/chores.h. */
"CREATE TABLE chore ("
" id INTEGER PRIMARY KEY,"
" path TEXT,"                       /* it has one of these two */
" snapshot_id BIGINT REFERENCES snapshot,"
" tries BIGINT NOT NULL DEFAULT 0)",

"CREATE TABLE event ("
" id INTEGER PRIMARY KEY,"
" time BIGINT NOT NULL,"
" type TEXT NOT NULL,"
" site_id BIGINT REFERENCES site,"
" snapshot_number BIGINT,"
" detail TEXT)",
