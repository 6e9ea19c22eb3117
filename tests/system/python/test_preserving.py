"""Backup, restore, repair and reindex from Python."""

import pytest

import webarc
from support.preserved import flip
from support.replies import fan


def test_a_store_is_repaired_restored_and_reindexed(store, serve, tmp_path):
    vault, copy = tmp_path / "vault", tmp_path / "copy"
    captures = list(store.harvest(serve(fan(2)).url(), delay=0).captures())
    ids, last = [capture.id for capture in captures], captures[-1]
    stopped = webarc.Task()
    stopped.cancel()
    with pytest.raises(webarc.CancelledError):
        store.backup(vault, task=stopped)
    with pytest.raises(webarc.NotFoundError, match="no complete backup"):
        webarc.Store.restore(copy, vault, database="")
    assert store.backup(vault, check=True) == []

    flip(store.path / last.file, last.offset + last.length // 2)
    problems = store.verify(slice=True, repair_from=vault)
    assert [(each.capture, each.repaired) for each in problems[-2:]] == [
        (last.id, False),
        (None, True),
    ]
    assert store.verify() == []

    assert webarc.Store.restore(copy, vault, database="") == []
    (copy / "webarc.db").unlink()
    with pytest.raises(webarc.DamagedError, match="reindex"):
        webarc.Store(copy, database="")
    with webarc.Store(copy, database="", recover=True) as recovered:
        assert recovered.reindex() == []
        assert [capture.id for capture in recovered.captures()] == ids
