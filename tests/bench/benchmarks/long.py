"""One crawl of two million URLs, or of $WEBARC_BENCH_URLS, keeps its memory and its pace."""

import os
import sqlite3
import subprocess
import time
from collections.abc import Iterator
from contextlib import closing
from itertools import pairwise
from pathlib import Path

from harness.figures import Figure
from harness.paths import BUILD, total_size
from harness.programs import webarc

URLS = int(os.environ.get("WEBARC_BENCH_URLS", 2_000_000))
SETTINGS = "--delay 0 --connections 4 --depth all --offsite none --index later --exclude /private/"
COUNTING = """
SELECT (SELECT count(*) FROM capture WHERE url NOT LIKE '%/robots.txt'),
       (SELECT count(DISTINCT url) FROM capture WHERE url NOT LIKE '%/robots.txt'),
       (SELECT count(*) FROM payload WHERE shared = 1), (SELECT count(*) FROM decision)
"""


def exactly(name: str, count: int) -> Figure:
    return Figure(name, count, at_least=URLS, at_most=URLS)


def measure(folder: Path, rounds: int) -> Iterator[Figure]:
    store, command = folder / "store", [str(BUILD / "tests/bench/vast-site"), str(URLS)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as site:
        assert site.stdout
        url = f"http://127.0.0.1:{int(site.stdout.readline())}/"
        run = webarc(store, "harvest", url, *SETTINGS.split())
        ended = time.monotonic()
        *marks, asked_once = map(float, site.communicate()[0].split())
    with closing(sqlite3.connect(store / "webarc.db")) as database:
        captures, urls, bodies, met = database.execute(COUNTING).fetchone()
    yield exactly("Pages that were asked for once", int(asked_once))
    yield exactly("Captures of pages", captures)
    yield exactly("Their different URLs", urls)
    yield exactly("Their different bodies", bodies)
    yield Figure("URLs met", met)
    yield Figure("Time", run.seconds, "s")
    yield Figure("Of which after the last request", ended - marks[-1], "s")
    yield Figure("Peak memory", run.peak_mib, "MiB", at_most=200)
    yield Figure("The database", total_size(store, "webarc.db") / 1e6, "MB")
    rates = [URLS / 10 / (end - start) for start, end in pairwise(marks)]
    for number, rate in enumerate(rates, 1):
        yield Figure(f"Tenth {number}", round(rate), "URLs/s")
    yield Figure("The last tenth against the first", 100 * rates[-1] / rates[0], "%", at_least=70)
