"""A store of any size on either engine, and what must take no longer in a larger one.

Its site "real" is harvested. The other rows are made up: five snapshots of each site, with half of
the captures in the site "huge" and the rest in sites of 20 URLs. One URL in 20 is a document.
"""

import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Any

import psycopg2

import webarc

MONTHS = 5
URLS_OF_A_SITE = 20
PAGE = 100
BASE = 100_000_000  # Of made-up ids, which so have equally many digits.
HUGE = 2  # That site's id.
TABLES = "site snapshot file payload capture decision document document_version document_address"


def numbers(count: int) -> str:
    rest = f"SELECT i + 1 FROM n WHERE i + 1 < {BASE + count}"
    return f"WITH RECURSIVE n(i) AS (SELECT CAST({BASE} AS BIGINT) UNION ALL {rest})"


def add_sites(sites: int, digest: str) -> str:
    return f"""
    {numbers(sites)}
    INSERT INTO site (id, name, folder, seeds, seeds_digest, settings, added)
    SELECT i, 'site-' || i, 'sites/' || i, '["https://s' || i || '.test/"]', {digest}, '{{}}', 0
    FROM n;
    INSERT INTO site_host (site_id, host)
    SELECT id, 's' || id || '.test' FROM site WHERE id > {HUGE};
    UPDATE site SET snapshots = {MONTHS}, current_number = {MONTHS} WHERE id >= {HUGE};
    """


def add_snapshots(month: int) -> str:
    """A snapshot's id, and its file's, follows from its month and its site's."""
    return f"""
    INSERT INTO snapshot (id, site_id, number, folder, epoch, state, verdict, started, ended, seeds,
                          settings)
    SELECT id + {2 * BASE * month}, id, {month}, folder || '/{month}', 1, 'complete',
           '{"unchanged" if month > 1 else "first"}', {month}, {month}, seeds, settings
    FROM site WHERE id >= {HUGE} ORDER BY id;
    INSERT INTO file (id, snapshot_id, path, closed)
    SELECT id, id, folder || '/made-up.warc.gz', 1 FROM snapshot WHERE id > {2 * BASE * month};
    INSERT INTO event (time, type, site_id, snapshot_number)
    SELECT {month}, 'snapshot-complete', id, {month} FROM site WHERE id >= {HUGE};
    """


def add_payloads(urls: int, digest: str) -> str:
    """One for each URL. Its site's id is that of its file, less 2 * BASE."""
    site = f"CASE WHEN i < {BASE + urls // 2} THEN {BASE} + (i - {BASE}) / {URLS_OF_A_SITE}"
    return f"""
    {numbers(urls)}, placed AS (SELECT i, {site} ELSE {HUGE} END AS site FROM n)
    INSERT INTO payload (id, digest, size, shared, warc_id, url, time, file_id, start, length,
                         checksum)
    SELECT i, {digest}, 1000, 1, 'urn:uuid:1-' || i, 'https://s' || site || '.test/page/' || i, 1,
           site + {2 * BASE}, i, 1, 0
    FROM placed;
    """


def add_captures(month: int, urls: int) -> str:
    snapshot, earlier = f"file_id + {2 * BASE * (month - 1)}", urls * (month - 1)
    return f"""
    INSERT INTO capture (id, warc_id, snapshot_id, site_id, url, urlkey, time, status, good,
                         format, size, digest, content_digest, storage, noindex, noarchive,
                         payload_id, file_id, start, length)
    SELECT id + {earlier}, 'urn:uuid:{month}-' || id, {snapshot}, file_id - {2 * BASE}, url,
           'test,' || replace(substr(url, 9), '.test', ')'), {month}, 200, 1,
           CASE WHEN id % {URLS_OF_A_SITE} = 0 THEN 'pdf' ELSE 'html' END, size, digest, digest,
           '{"duplicate" if month > 1 else "stored"}', 0, 0, id, {snapshot}, start, length
    FROM payload WHERE id >= {BASE} ORDER BY payload.id;
    INSERT INTO decision (id, snapshot_id, url, outcome, rule, status, hops, depth, beyond, step)
    SELECT id + {earlier}, {snapshot}, url, 'fetched', 'site', 200, 'L', 1, 0, 2
    FROM payload WHERE id >= {BASE} ORDER BY payload.id;
    """


# Each has the id of its first capture, and so have its version and its address.
ADD_DOCUMENTS = f"""
INSERT INTO document (id, public_id, site_id, version_id, address_id, collected, change)
SELECT id, 'd' || id, file_id - {2 * BASE}, id, id, 1, 'unchanged' FROM payload
WHERE id >= {BASE} AND id % {URLS_OF_A_SITE} = 0;
INSERT INTO document_version (id, public_id, site_id, document_id, number, capture_id, address_id,
                              replay_path, format_rank, size, title, is_titled, is_read)
SELECT id, public_id || '.1', site_id, id, 1, id, id, '', 0, 1000, 'Report', 1, 1 FROM document
WHERE id >= {BASE};
INSERT INTO document_address (id, site_id, document_id, version_id, digest, url, link, since)
SELECT id, site_id, id, id, digest, url, url, 1 FROM document JOIN payload USING (id)
WHERE id >= {BASE};
INSERT INTO document_file (digest, site_id, version_id)
SELECT digest, site_id, id FROM document_address WHERE id >= {BASE};
"""


def filling(captures: int, digest: str) -> str:
    urls, months = captures // MONTHS, range(1, MONTHS + 1)
    parts = [add_sites(urls // 2 // URLS_OF_A_SITE, digest), *map(add_snapshots, months)]
    parts += [add_payloads(urls, digest), *(add_captures(month, urls) for month in months)]
    return "".join(parts) + ADD_DOCUMENTS


def fill_sqlite(path: Path, captures: int) -> None:
    quickly = "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -500000;"
    rows = filling(captures, "randomblob(32)")
    with closing(sqlite3.connect(path / "webarc.db")) as database:
        database.executescript(f"{quickly} BEGIN; {rows} COMMIT; PRAGMA journal_mode = WAL;")


def fill_postgresql(address: str, captures: int) -> None:
    with closing(psycopg2.connect(address)) as database, database, database.cursor() as cursor:
        cursor.execute(filling(captures, "sha256(int8send(i))"))
        for table in TABLES.split():
            sequence = f"pg_get_serial_sequence('{table}', 'id')"
            cursor.execute(f"SELECT setval({sequence}, max(id)) FROM {table}")


class LargeStore:
    """`url` leads to a small site, and so does `url` with any folder after it."""

    def __init__(self, path: Path, captures: int, url: str, database: str | None = None) -> None:
        self.path, self.url, self.database = path, url, database
        self.last_url = f"https://s{HUGE}.test/page/{BASE + captures // MONTHS - 1}"
        self.late_url = f"https://s{HUGE}.test/page/{BASE + captures // MONTHS - 2 * PAGE}"
        self.harvests = 0
        with webarc.Store(path, create=True, database=database) as store:
            store.update(delay=0, retries=0, offsite="none")
            store.harvest(url, name="real")
            store.add_site(f"{url}huge/", name="huge", aliases=f"s{HUGE}.test")
        if database:
            fill_postgresql(database, captures)
        else:
            fill_sqlite(path, captures)
        with self.open() as store:
            late = store.captures(url=self.late_url, snapshot=MONTHS)
            next(late)
            self.late_token = late.token
            del late

    def open(self) -> webarc.Store:
        return webarc.Store(self.path, database=self.database)

    def new_seed(self) -> str:
        self.harvests += 1
        return f"{self.url}{self.harvests}/"

    def look_ups(self) -> dict[str, Callable[[webarc.Store], object]]:
        """Each gives something true if it has found what it should."""
        url, last, small = self.url, self.last_url, f"site-{BASE + 3}"
        return {
            "cat": lambda s: s.capture(url).read(),
            "find a made-up capture": lambda s: s.capture(last).snapshot == MONTHS,
            "why": lambda s: s.why(f"https://s{BASE}.test/page/{BASE}").snapshot == MONTHS,
            "why, in the huge site": lambda s: s.why(last, site="huge").snapshot == MONTHS,
            "why, of a URL never met": lambda s: s.why(f"https://s{BASE + 3}.test/x").site == small,
            "why, of an unknown host": lambda s: s.why("https://unknown.test/").site is None,
            "captures of a URL": rows(MONTHS, webarc.Capture, url=last),
            "captures of a URL in a site": rows(MONTHS, webarc.Capture, url=last, site="huge"),
            "captures": rows(PAGE, webarc.Capture),
            "captures, from a late token": rows(PAGE, webarc.Capture, after=self.late_token),
            "captures of a small site": rows(PAGE, webarc.Capture, site=small),
            "captures of the huge site": rows(PAGE, webarc.Capture, site="huge"),
            "those, from a late token": rows(
                PAGE, webarc.Capture, site="huge", after=self.late_token
            ),
            "those of its last snapshot": rows(PAGE, webarc.Capture, site="huge", snapshot=MONTHS),
            "decisions of that snapshot": rows(PAGE, webarc.Decision, site="huge", snapshot=MONTHS),
            "sites": rows(PAGE, webarc.Site),
            "sites by name": rows(PAGE, webarc.Site, sort="name"),
            "snapshots": rows(PAGE, webarc.Snapshot),
            "snapshots of a site": rows(MONTHS, webarc.Snapshot, site=small),
            "documents": rows(PAGE, webarc.Document),
            "documents of a small site": rows(1, webarc.Document, site=small),
            "documents of the huge site": rows(PAGE, webarc.Document, site="huge"),
            "those that are pending": rows(PAGE, webarc.Document, site="huge", selection="pending"),
        }


def rows(count: int, kind: type[webarc.Row], **query: Any) -> Callable[[webarc.Store], bool]:
    return lambda store: len(list(store.query(kind, limit=PAGE, **query))) == count
