"""Each call that changes the disk fails in turn, or is the last before the power is cut."""

import random
import re
import resource

import pytest

from support.disk import BadSector, Call, FullDisk, Kill, NoSpace, ShortWrite
from support.ordeal import Ordeal
from support.process import UNCOUNTED
from support.replies import fan
from support.sweep import sweep

FAILURES = [NoSpace, BadSector, ShortWrite, FullDisk]
SAMPLE = 2


@pytest.fixture(params=[1, 2], ids=["first harvest", "second harvest"])
def ordeal(request, tmp_path, serve):
    return Ordeal(tmp_path, serve(), request.param)


def calls_for(failure, calls):
    """The database's page writes are many and much alike, so the failures share them out."""
    share = FAILURES.index(failure)
    # A page in the log takes two writes, and each failure should meet both.
    pages = [c for c in calls if c.writes_page and (c.count + c.count // 4) % 4 == share]
    others = [c for c in calls if not c.writes_page]
    if failure is ShortWrite:
        others = [call for call in others if call.action == "write"]
    return sweep(others, SAMPLE, seed=share) + sweep(pages, 1, seed=share)


def cause_of(failure, call):
    """SQLite hides why it could not make a file, so that is known only if the cause lasts."""
    is_hidden = call.action == "make" and call.file.startswith("webarc.db")
    return (
        "one of its files could not be made"
        if is_hidden and failure is not FullDisk
        else failure.cause
    )


@pytest.mark.parametrize("failure", FAILURES)
def test_a_failure_is_named_and_the_next_command_repairs_the_store(ordeal, failure):
    def steps(disk, result):
        # Some failures cost nothing, such as that of a checkpoint.
        if result.code == 0:
            assert ordeal.look(disk)
        else:
            assert (result.code, failure.cause is not None) == (1, True), result.err
            cause = cause_of(failure, ordeal.call)
            assert re.search(f"{re.escape(str(ordeal.root))}.*: ({cause})", result.err), result.err
            ordeal.recover(disk)
        ordeal.assert_whole(disk)

    for call in calls_for(failure, ordeal.calls):
        ordeal.strike(failure, call, steps)
    ordeal.conclude()


@pytest.mark.parametrize("loses_all", [True, False], ids=["all unsynced", "some unsynced"])
def test_a_power_cut_loses_nothing_that_was_committed(ordeal, loses_all):
    # Page writes that follow each other leave the same synced state.
    calls = [c for c in ordeal.calls if not c.writes_page or (not loses_all and c.count % 10 == 0)]

    def steps(disk, _result):
        disk.durable.cut_power(None if loses_all else random.Random(str(disk.calls[-1])))
        ordeal.recover(disk)
        ordeal.assert_whole(disk)

    for call in sweep(calls, SAMPLE):
        ordeal.strike(Kill, call, steps)
    ordeal.conclude()


def test_the_narrowest_moments(tmp_path, serve):
    """A sample would seldom meet these."""
    ordeal = Ordeal(tmp_path, serve(), 1)
    after_a_batch = ordeal.calls[ordeal.calls.index(Call("sync", "crawl.log", 2)) :]
    its_commit = next(call for call in after_a_batch if call[:2] == ("sync", "webarc.db-wal"))

    def steps(disk, _result):
        ordeal.recover(disk)
        ordeal.assert_whole(disk)

    ordeal.strike(FullDisk, its_commit, steps)
    for call in [("sync", "disk", 1), ("sync", "sites", 1), ("rename", "snapshot.json", 1)]:
        ordeal.strike(Kill, Call(*call), steps)
    ordeal.conclude()
    assert ordeal.struck == ordeal.aimed


@pytest.mark.parametrize("limit", [2_000, 40_000, 200_000])
@pytest.mark.engine("sqlite")
def test_a_limit_on_file_size_is_named_as_the_cause(webarc, serve, limit):
    def set_limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit))

    site = serve(fan(3))
    result = webarc(
        "harvest", site.url(), "--delay", 0, code=1, preexec_fn=set_limit, env=UNCOUNTED
    )
    assert "webarc.db: File too large" in result.err
    assert webarc.harvest(site.url())["number"] == 1
    webarc("verify")
