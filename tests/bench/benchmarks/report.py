"""A report on a million captures. It reads only the database, so the rows are made up."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from statistics import median

from harness.figures import Figure
from harness.library import numbers
from harness.programs import webarc

SITES = 470
MONTHS = 12
CAPTURES = 1_000_000
AT_ONCE = 10  # Crawls, whose rows lie mixed.
SNAPSHOTS = SITES * MONTHS

FILLING = f"""
{numbers(SITES)}
INSERT INTO site (name, folder, seeds, seeds_digest, classification, settings, added)
SELECT 'site-' || i, '', '[]', '', i % 21, '{{}}', 0 FROM n;
{numbers(SNAPSHOTS)}
INSERT INTO snapshot (site_id, number, folder, epoch, state, started, seeds, settings)
SELECT i % {SITES} + 1, i / {SITES} + 1, '', 1, 'complete', 0, '[]', '{{}}' FROM n;
{numbers(CAPTURES)}
INSERT INTO capture (warc_id, snapshot_id, url, time, good, format, size, digest, content_digest,
                     storage, noindex, noarchive, file_id, start, length, site_id)
SELECT printf('urn:uuid:%036d', i),
       i * {SNAPSHOTS // AT_ONCE} / {CAPTURES} * {AT_ONCE} + i % {AT_ONCE} + 1,
       printf('https://example.org/documents/%040d', i), 1767225600000 + i * 31000, 1,
       iif(i % 7, 'html', 'pdf'), i, randomblob(32), randomblob(32),
       iif(i % 3, 'duplicate', 'stored'), 0, 0, 1, 0, 0,
       (i * {SNAPSHOTS // AT_ONCE} / {CAPTURES} * {AT_ONCE} + i % {AT_ONCE}) % {SITES} + 1
FROM n;
"""


def measure(folder: Path, rounds: int) -> Iterator[Figure]:
    store = folder / "store"
    webarc(store, "config", "set", "depth", "3")
    with closing(sqlite3.connect(store / "webarc.db")) as database:
        database.executescript(FILLING)
    runs = [webarc(store, "report", "--json") for _ in range(rounds)]
    (total,) = [row for row in runs[0].rows() if row["section"] == "total"]
    yield Figure("Captures counted", total["captures"], at_least=CAPTURES, at_most=CAPTURES)
    yield Figure("Bytes miscounted", abs(total["bytes"] - sum(range(CAPTURES))), at_most=0)
    yield Figure("Time", median(run.seconds for run in runs), "s", at_most=5)
    yield Figure("Peak memory", max(run.peak_mib for run in runs), "MiB", at_most=50)
