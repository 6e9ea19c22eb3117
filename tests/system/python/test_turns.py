"""Calls that must not run together wait for each other, or say who is in the way."""

import pytest

import webarc
from support.holdings import files_with
from support.preserved import flip
from support.replies import reply
from support.warc import sha256

from .halfway import START, harvest_around


@pytest.fixture
def other(store):
    """A second handle, as another program has."""
    with webarc.Store(store.path) as handle:
        yield handle


def once(action):
    """A callback that acts the first time. Its `calls` tell whether it did."""

    def callback(*arguments):
        callback.calls += 1
        if callback.calls == 1:
            action()

    callback.calls = 0
    return callback


def test_while_a_backup_is_made(store, other, snapshot, site, tmp_path, caplog):
    vault = tmp_path / "vault"
    site.routes["/a.txt"] = reply("67890")
    store.update(prune="after-harvest", copies=1, threshold=100)
    (store.path / snapshot.folder / "snapshot.json").write_text("{")

    def meanwhile():
        with pytest.raises(webarc.BusyError, match="another program is using the backup"):
            other.backup(vault)
        assert other.harvest("example").current

    heard = once(meanwhile)
    store.backup(vault, on_problem=heard)
    assert heard.calls == 1
    assert "pruning is left for the next time: the store's files are in use" in caplog.text
    assert not store.snapshot("example", 1).pruned
    store.prune(confirm=True)
    assert store.snapshot("example", 1).pruned


def test_one_program_mends_at_a_time(store, other, snapshot, site, tmp_path):
    store.backup(tmp_path / "vault")
    hit = store.capture(site.url("/a.txt"))
    flip(store.path / hit.file, hit.offset + hit.length // 2)

    def meanwhile():
        with pytest.raises(webarc.BusyError, match="repairing or reindexing"):
            other.verify(repair_from=tmp_path / "vault")

    heard = once(meanwhile)
    store.reindex(on_problem=heard)
    assert heard.calls > 0
    assert other.verify(repair_from=tmp_path / "vault")[-1].repaired


def test_while_a_site_is_harvested(store, serve):
    store.update(prune="on-request")

    def meanwhile(other):
        (problem,) = other.reindex()
        assert "being harvested, and was passed over" in problem.message
        other.add_block(sha256(START), "bytes")
        with pytest.raises(webarc.BusyError, match='"docs" is being harvested'):
            other.erase(sha256(START), confirm=True)

    harvest_around(store, serve, meanwhile)
    assert files_with(store.path / "sites", START) != []
    store.erase(confirm=True)
    assert files_with(store.path / "sites", START) == []
    assert store.verify() == []


@pytest.mark.engine("postgresql")
def test_a_move_that_is_cancelled_leaves_no_draft(store, snapshot):
    task, before = webarc.Task(), sorted(store.path.iterdir())
    task.cancel()
    with pytest.raises(webarc.CancelledError):
        store.move(None, task=task)
    assert sorted(store.path.iterdir()) == before
    assert store.verify() == []
