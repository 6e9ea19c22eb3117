"""What a user does all day reads no more of a large store than of a small one."""

import re
import secrets
from pathlib import Path

from support import postgresql
from support.large_store import LargeStore
from support.process import wait_until
from support.replies import page, reply

SIZES = 20_000, 80_000
# From every row and for good, so that the plans are the same each time.
ANALYZE = """
SET default_statistics_target = 300;
DO $$ DECLARE name text; BEGIN
FOR name IN SELECT tablename FROM pg_tables WHERE schemaname = current_schema()
LOOP EXECUTE format('ALTER TABLE %1$I SET (autovacuum_enabled = off); ANALYZE %1$I', name);
END LOOP; END $$
"""
TUPLES_READ = """
SELECT CAST(sum(pg_stat_get_tuples_returned(oid)) AS bigint) FROM pg_class
WHERE relnamespace = current_schema()::regnamespace
"""


def read_so_far(large):
    """Pages on SQLite. A server counts rows and index entries, and tells when a session ends."""
    if not large.database:
        return int(re.search(r"rchar: (\d+)", Path("/proc/self/io").read_text())[1]) // 4096
    others = (
        "SELECT 1 FROM pg_stat_activity WHERE pid <> pg_backend_pid()"
        " AND application_name = current_setting('application_name')"
    )
    wait_until(lambda: not postgresql.execute(large.database, others))
    return postgresql.execute(large.database, TUPLES_READ)[0][0]


def costs(large):
    errands = large.look_ups() | {
        "open": lambda store: store,
        "harvest a new site": lambda store: store.harvest(large.new_seed()).captures,
        "harvest a known site": lambda store: store.harvest("real").verdict == "unchanged",
        "scan": lambda store: not list(store.captures(status=418)),
    }
    spent, before = {}, read_so_far(large)
    for name, errand in errands.items():
        with large.open() as store:
            assert errand(store), name
        after = read_so_far(large)
        spent[name], before = after - before, after
    return spent


def grown(small, large, slack):
    """A scan would read four times as much."""
    return {
        name: (was, large[name]) for name, was in small.items() if large[name] > 1.5 * was + slack
    }


def test_only_a_scan_reads_more_of_a_larger_store(tmp_path, serve, database, request):
    url = serve({"/robots.txt": reply(""), "*": page("a", "b")}).url()
    name = f"&application_name={secrets.token_hex(8)}"
    places = [database and request.getfixturevalue("new_database")() + name for _ in SIZES]
    stores = [
        LargeStore(tmp_path / str(size), size, url, place)
        for size, place in zip(SIZES, places, strict=True)
    ]
    if database:
        for place in places:
            postgresql.execute(place, ANALYZE)
    # A server rightly reads the 2,000 snapshots at one go, while they are so few.
    growth = grown(*map(costs, stores), slack=2000 if database else 0)
    assert list(growth) == ["scan"], growth
