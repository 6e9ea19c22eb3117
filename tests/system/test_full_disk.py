"""A disk that is full when the store is opened or repaired is named, and nothing is made worse."""

import pytest

from support.disk import Call, FullDisk, NoSpace
from support.holdings import watched_disk
from support.preserved import damage, files
from support.replies import reply

pytestmark = pytest.mark.engine("sqlite")


def test_the_log_of_the_database_cannot_be_made(webarc):
    webarc("config", "set", "depth", 1)
    with watched_disk(webarc.store) as disk:
        result = disk.run(
            "config", "set", "depth", 2, fault=FullDisk(Call("make", "webarc.db-wal", 1))
        )
    assert (result.code, "No space left on device" in result.err) == (1, True), result.err
    assert webarc("config", "get", "depth").out.strip() == "1"


def test_a_repair_leaves_no_half_copy(webarc, serve, tmp_path):
    site = serve({"/": reply("a page")})
    snapshot = webarc.harvest(site.url())
    webarc("backup", tmp_path / "vault")
    damage(webarc.store, webarc.capture(snapshot, site.url()))
    before, repair = files(webarc.store), ("verify", "--repair-from", tmp_path / "vault")
    with watched_disk(webarc.store) as disk:
        result = disk.run(*repair, fault=NoSpace(Call("write", "*.warc.gz.next", 1)))
    assert (result.code, "No space left on device" in result.err) == (1, True)
    assert files(webarc.store) == before
    webarc(*repair)
    assert webarc.cat(site.url()) == b"a page"
