"""Ten million captures, or $WEBARC_BENCH_CAPTURES, slow nothing down that 100,000 do not."""

import os
import sqlite3
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from pathlib import Path
from statistics import median

from harness.figures import Figure
from harness.hosts import NOT_FOUND, Answer, page, serve_hosts
from harness.paths import BUILD, total_size

sys.path.insert(0, str(BUILD / "python"))

import webarc
from harness.large_store import HUGE, LargeStore

SIZES = 100_000, int(os.environ.get("WEBARC_BENCH_CAPTURES", 10_000_000))
PAGES = 50  # Of each site that is harvested.
REPEATS = 5  # In a round.
# So that the next harvest starts, and does not resume.
GIVE_UP = f"UPDATE snapshot SET state = 'failed' WHERE site_id = {HUGE} AND state = 'paused'"

Times = Iterator[tuple[str, float]]


class Site:
    """Every folder is a site with texts of its own."""

    def __init__(self) -> None:
        self.on_request: Callable[[], None] = lambda: None

    def __call__(self, host: str, path: str) -> Answer:
        self.on_request()
        if "." in path:
            return NOT_FOUND
        return page(path, [f"p{number}" for number in range(PAGES - 1)], f"This is {path}.")


def time_look_ups(large: LargeStore) -> Times:
    """Each has a new handle, with an empty cache."""
    for name, look_up in large.look_ups().items():
        start = time.perf_counter()
        with large.open() as store:
            opened = time.perf_counter()
            if not look_up(store):
                sys.exit(f"wrong answer: {name}")
            yield name, time.perf_counter() - opened
        yield "open", opened - start


def time_harvest(large: LargeStore, site: Site, name: str, target: str) -> Times:
    requests: list[float] = []
    site.on_request = lambda: requests.append(time.perf_counter())
    start = time.perf_counter()
    with large.open() as store:
        if store.harvest(target).capture_count < PAGES:
            sys.exit(f"the harvest of {target} fell short")
    yield f"harvest {name}, to its end", time.perf_counter() - start
    yield f"harvest {name}, to its first request", requests[0] - start


def time_huge_start(large: LargeStore, site: Site) -> Times:
    """Its end would rightly take as long as the site is large."""
    requests: list[float] = []
    task = webarc.Task()

    def cancel() -> None:
        requests.append(time.perf_counter())
        task.cancel()

    site.on_request = cancel
    start = time.perf_counter()
    with large.open() as store, suppress(webarc.CancelledError):
        store.harvest("huge", task=task)
    site.on_request = lambda: None
    yield "harvest the huge site, to its first request", requests[0] - start
    with closing(sqlite3.connect(large.path / "webarc.db")) as database, database:
        database.execute(GIVE_UP)


def time_all(large: LargeStore, site: Site) -> Times:
    yield from time_look_ups(large)
    yield from time_harvest(large, site, "a new site", large.new_seed())
    yield from time_harvest(large, site, "a known site", "real")
    yield from time_huge_start(large, site)


def measure(folder: Path, rounds: int) -> Iterator[Figure]:
    site = Site()
    times: defaultdict[str, dict[int, list[float]]] = defaultdict(lambda: {0: [], 1: []})
    with serve_hosts(site) as port:
        start, url = time.monotonic(), f"http://127.0.0.1:{port}/"
        stores = [LargeStore(folder / str(n), size, url) for n, size in enumerate(SIZES)]
        os.sync()
        yield Figure("Making the stores", time.monotonic() - start, "s")
        yield Figure("The larger database", total_size(stores[1].path, "webarc.db") / 1e9, "GB")
        for _ in range(rounds * REPEATS):
            for number, large in enumerate(stores):
                for name, seconds in time_all(large, site):
                    times[name][number].append(seconds * 1000)
    for name, both in times.items():
        before, after = median(both[0]), median(both[1])
        yield Figure(f"{name}: {before:.2f} to {after:.2f} ms", after / before, "times", at_most=2)
