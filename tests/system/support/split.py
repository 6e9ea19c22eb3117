"""Shares the tests between a plain run and one under sanitizers, which takes thrice as long.

The latter has a seeded sixth of each file's tests, each on one engine. The plain run has every
test, on every engine that the other leaves to it. A run that counts coverage has every test once.
"""

import zlib
from collections import defaultdict

ENGINES = ("sqlite", "postgresql")


def engine_of(item):
    """None unless the test runs on both."""
    if item.get_closest_marker("engine") or not hasattr(item, "callspec"):
        return None
    return item.callspec.params.get("database")


def draw(item):
    """The same on both engines."""
    return zlib.crc32(item.name.replace(engine_of(item) or "", "").encode())


def sanitized(items):
    files = defaultdict(list)
    for item in items:
        if not any(map(item.get_closest_marker, ["slow", "tooling"])):
            files[item.path].append(item)
    for tests in files.values():
        drawn = sorted(set(map(draw, tests)))[::6]
        engines = {number: ENGINES[place % 2] for place, number in enumerate(drawn, drawn[0])}
        for item in tests:
            if draw(item) in engines and engine_of(item) in (None, engines[draw(item)]):
                yield item


def share_of(run, items):
    if run == "once":
        return [item for item in items if engine_of(item) in (None, ENGINES[draw(item) % 2])]
    taken = set(sanitized(items))
    if run == "sanitized":
        return [item for item in items if item in taken]
    return [item for item in items if item not in taken or not engine_of(item)]
