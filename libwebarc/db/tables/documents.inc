/* Documents, their duplicates and their selection. Part of schema.c's first migration. */

WA_SKETCH_TABLES,

"CREATE TABLE document ("
" id INTEGER PRIMARY KEY,"
" public_id TEXT NOT NULL UNIQUE,"
" site_id BIGINT NOT NULL REFERENCES site,"
" version_id BIGINT NOT NULL,"      /* its present one */
" address_id BIGINT NOT NULL,"      /* its main one, or its last */
" selection TEXT NOT NULL DEFAULT 'pending'," /* that version's, here for the indexes */
" collected BIGINT NOT NULL DEFAULT 0," /* likewise the time of its capture */
" change TEXT NOT NULL,"
" changed_in BIGINT)",              /* here and below, a snapshot's number */
"CREATE INDEX document_by_site ON document (site_id, id)",
"CREATE INDEX document_by_site_time ON document (site_id, collected, id)",
"CREATE INDEX document_by_selection ON document (selection, id)",
"CREATE INDEX document_by_site_selection ON document (site_id, selection, id)",

"CREATE TABLE document_version ("
" id INTEGER PRIMARY KEY,"
" public_id TEXT NOT NULL UNIQUE,"
" site_id BIGINT NOT NULL REFERENCES site,"
" document_id BIGINT NOT NULL REFERENCES document,"
" number BIGINT NOT NULL,"
" capture_id BIGINT NOT NULL REFERENCES capture,"
" address_id BIGINT NOT NULL,"      /* where that capture was made */
" replay_path TEXT NOT NULL,"
" format_rank INTEGER NOT NULL,"    /* of twins, the lower is preferred */
" size BIGINT NOT NULL,"
" file_name TEXT,"
" title TEXT NOT NULL,"
" is_titled INTEGER NOT NULL,"      /* by a link or a person, so that its text cannot do better */
" publisher TEXT,"
" classification TEXT,"
" depositor TEXT,"
" is_read INTEGER NOT NULL DEFAULT 0,"
" text_digest BLOB,"                /* its sketch's, if it has one */
" judgement_id BIGINT,"             /* the decision in force */
" proposal TEXT,"
" proposal_reason TEXT,"
" UNIQUE (document_id, number))",
"CREATE INDEX document_version_by_site ON document_version (site_id, id)",
"CREATE INDEX document_version_by_capture ON document_version (capture_id)",
"CREATE INDEX document_version_by_text ON document_version (text_digest, site_id, id)"
" WHERE text_digest IS NOT NULL",

/* The bytes that a site has had. Those with the same text share a version. */
"CREATE TABLE document_file ("
" id INTEGER PRIMARY KEY,"
" digest BLOB NOT NULL,"
" site_id BIGINT NOT NULL REFERENCES site,"
" version_id BIGINT NOT NULL REFERENCES document_version,"
" UNIQUE (digest, site_id))",
"CREATE INDEX document_file_by_version ON document_file (version_id)",

/* One stay of one file at one address. */
"CREATE TABLE document_address ("
" id INTEGER PRIMARY KEY,"
" site_id BIGINT NOT NULL REFERENCES site,"
" document_id BIGINT NOT NULL REFERENCES document,"
" version_id BIGINT NOT NULL REFERENCES document_version,"
" digest BLOB NOT NULL,"
" url TEXT,"                        /* a deposit may have none */
" long_url TEXT,"
" link TEXT,"                       /* the key of the URL as it was linked, before redirects */
" via TEXT,"
" since BIGINT,"                    /* NULL for a deposit, which is never gone */
" gone_in BIGINT)",
"CREATE INDEX document_address_by_url ON document_address (site_id, url)",
"CREATE INDEX document_address_by_link ON document_address (site_id, link)",
"CREATE INDEX document_address_by_document ON document_address (document_id, gone_in)",

"CREATE TABLE judgement ("
" id INTEGER PRIMARY KEY,"
" version_id BIGINT NOT NULL REFERENCES document_version,"
" previous_id BIGINT,"              /* the decision that was in force until then */
" time BIGINT NOT NULL,"
" ruling TEXT NOT NULL,"
" selection TEXT NOT NULL,"
" who TEXT NOT NULL,"
" reason TEXT)",
"CREATE INDEX judgement_by_version ON judgement (version_id)",
"CREATE INDEX judgement_by_time ON judgement (time, id)",

/* Two versions that are alike, once each way; or one version and a further address of it. */
"CREATE TABLE duplicate ("
" id INTEGER PRIMARY KEY,"
" version_id BIGINT NOT NULL REFERENCES document_version,"
" address_id BIGINT NOT NULL DEFAULT 0,"
" other_id BIGINT NOT NULL REFERENCES document_version,"
" likeness TEXT NOT NULL,"
" hundredths BIGINT NOT NULL,"
" UNIQUE (version_id, address_id, other_id))",
