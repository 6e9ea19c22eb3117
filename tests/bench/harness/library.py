"""A national library's store, in made-up rows: nothing has bytes, and each document is a scan."""

import hashlib
import sqlite3
from contextlib import closing
from pathlib import Path

from harness.programs import webarc

SITES = 5000
MONTHS = 12
DOCUMENTS = 330_000
JUDGED = DOCUMENTS - 1000  # So those that are pending come last, where a scan finds them late.
LOG = 100_000  # URLs of one snapshot.
USER, PASSWORD = "keeper", "password"
KEY = hashlib.scrypt(PASSWORD.encode(), salt=bytes(16), n=2, r=1, p=1, dklen=32)
YEAR_BEGAN = 1767225600000


def numbers(count: int) -> str:
    return f"WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n LIMIT {count})"


# All are open and queued, but paused. One in a hundred has failed, and one is held.
HARVESTS = f"""
{numbers(SITES)}
INSERT INTO site (name, folder, seeds, seeds_digest, settings, collections, classification, added,
                  due, snapshots, current_number)
SELECT 'site-' || i, i, printf('["https://%d.test/"]', i), '', '{{"depth":"5"}}',
       printf('["region-%d"]', i % 20), i % 21, 0, 1 << 42, {MONTHS}, {MONTHS} - (i % 100 < 2)
FROM n;
{numbers(20)} INSERT INTO collection (name, added) SELECT 'region-' || i, 0 FROM n;
INSERT INTO membership (collection_id, site_id) SELECT (id - 1) % 20 + 1, id FROM site;
{numbers(SITES * MONTHS)}
INSERT INTO snapshot (site_id, number, folder, epoch, state, verdict, started, ended, seeds,
                      settings, bytes, title, start_id)
SELECT i % {SITES} + 1, i / {SITES} + 1, '', 1, 'complete', 'changed', i, i,
       printf('["https://%d.test/"]', i % {SITES}),
       printf('{{"user-agent":"%0900d"}}', i), i,
       char(iif(i % 2, 65, 1040) + i % {SITES} * 7 % 26) || ' Ministry ' || (i % {SITES} * 7919),
       i % {SITES} + 1
FROM n;
UPDATE snapshot SET state = 'failed', verdict = NULL WHERE number = {MONTHS} AND site_id % 100 = 1;
UPDATE snapshot SET verdict = 'held' WHERE number = {MONTHS} AND site_id % 100 = 2;
INSERT INTO file (snapshot_id, path, length, closed)
SELECT id, printf('%080d', id), 1000000, 1 FROM snapshot;
INSERT INTO event (time, type, site_id, snapshot_number)
SELECT ended, 'snapshot-' || state, site_id, number FROM snapshot;
INSERT INTO visit (site_id, number, position, queued, paused)
SELECT id, {MONTHS} + 1, id, 0, 1 FROM site;
INSERT INTO rights (site_id, access, holder, changed) SELECT id, 'open', name, id FROM site;
{numbers(LOG)}
INSERT INTO decision (snapshot_id, url, outcome, rule, depth, beyond, step)
SELECT 1, printf('https://0.test/documents/%040d', i), 'fetched', 'site', 1, 0, 0 FROM n;
"""

# The first site has a tenth of the documents.
CURATION = f"""
{numbers(DOCUMENTS)}
INSERT INTO document (public_id, site_id, version_id, address_id, collected, change, selection)
SELECT 'd' || i, iif(i % 10 OR i < {SITES}, i % {SITES} + 1, 1), i + 1, i + 1,
       {YEAR_BEGAN} + i * 90000, 'new', iif(i < {JUDGED}, 'accepted', 'pending') FROM n;
INSERT INTO capture (warc_id, snapshot_id, url, urlkey, time, status, good, format, size,
                     content_digest, storage, noindex, noarchive, file_id, start, length, site_id)
SELECT id, site_id, printf('https://%d.test/%040d', site_id - 1, id),
       printf('test,%d)/%040d', site_id - 1, id), collected, 200, 1, 'pdf', id,
       randomblob(32), 'stored', 0, 0, 1, 0, 0, site_id FROM document ORDER BY id;
INSERT INTO document_address (site_id, document_id, version_id, digest, url)
SELECT snapshot_id, id, id, content_digest, url FROM capture;
INSERT INTO document_version (public_id, site_id, document_id, number, capture_id, address_id,
                              replay_path, format_rank, size, title, is_titled, is_read,
                              judgement_id)
SELECT public_id || '.1', site_id, id, 1, id, id, printf('%080d', id), 0, id, 'Report ' || id, 1, 1,
       iif(id <= {JUDGED}, id, NULL) FROM document ORDER BY id;
INSERT INTO document_file (digest, site_id, version_id)
SELECT digest, site_id, version_id FROM document_address;
INSERT INTO extraction (content_digest, given_charset, version, time, state, size, is_cut)
SELECT content_digest, '', 1, time, 'scanned', 0, 0 FROM capture;
INSERT INTO duplicate (version_id, other_id, likeness, hundredths)
SELECT id, id - 1, 'twin', 10000 FROM document WHERE id % 10 = 0;
INSERT INTO judgement (version_id, time, ruling, selection, who)
SELECT id, id, 'accept', 'accepted', '{USER}' FROM document WHERE id <= {JUDGED};
INSERT INTO audit (time, who, action, subject) SELECT id, who, 'document accept', id FROM judgement;
INSERT INTO record (public_id, state, change_number, datestamp, added, published, revision, owner,
                    site_id, resource, heading, title, documents, body)
SELECT 'r' || id, iif(id % 50000, 'published', 'draft'), id, id, id, nullif(id % 50000, 0), 1,
       '{USER}', site_id, 'document', title, json_array(title), json_array(public_id),
       json_object('title', json_array(title), 'document', json_array(public_id))
FROM document_version WHERE id <= {JUDGED};
INSERT INTO record_document (record_id, version_id) SELECT id, id FROM record;
INSERT INTO record_revision (record_id, number, time, who, state)
SELECT id, 1, id, owner, state FROM record;
"""


def make_library(store: Path) -> None:
    """Its administrator's password has a cheap hash."""
    webarc(store, "user", "add", USER, "--role", "administrator")
    with closing(sqlite3.connect(store / "webarc.db")) as database:
        database.execute(
            "UPDATE account SET password = ?", [f"scrypt:1:1:1:{'0' * 32}:{KEY.hex()}"]
        )
        database.executescript(f"PRAGMA cache_size = -500000; BEGIN; {HARVESTS} {CURATION} COMMIT;")
