"""Calls that must not run together wait for each other, or say who is in the way."""

import pytest

import webarc
from support.command import Webarc
from support.holdings import files_with
from support.postgresql import execute
from support.preserved import files, flip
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


@pytest.mark.engine("postgresql")
def test_an_heir_that_is_overtaken_touches_no_file(store, database, snapshot):
    """The trigger raises the epoch once more, as a third process would that took the crawl over."""
    execute(
        database,
        """UPDATE snapshot SET state = 'running', ended = NULL;
        CREATE FUNCTION overtake() RETURNS trigger LANGUAGE plpgsql AS
        'BEGIN NEW.epoch = NEW.epoch + 1; RETURN NEW; END';
        CREATE TRIGGER overtake BEFORE UPDATE OF epoch ON snapshot
        FOR EACH ROW EXECUTE FUNCTION overtake()""",
    )
    inodes = {path: (store.path / path).stat().st_ino for path in files(store.path)}
    with pytest.raises(webarc.BusyError, match="being harvested already"):
        store.harvest("example")
    assert {path: (store.path / path).stat().st_ino for path in files(store.path)} == inodes


@pytest.mark.engine("postgresql")
def test_a_crawl_that_died_before_it_made_a_file_is_taken_over(store, database, site):
    task = webarc.Task()
    task.cancel()
    store.add_site(site.url(), name="docs")
    with pytest.raises(webarc.CancelledError):
        store.harvest("docs", task=task)
    execute(database, "UPDATE snapshot SET state = 'running', log_length = 0")
    (store.path / store.snapshot("docs", 1).folder / "crawl.log").unlink(missing_ok=True)
    resumed = store.harvest("docs")
    assert (resumed.number, resumed.state, store.verify()) == (1, "complete", [])


@pytest.mark.engine("sqlite")
def test_a_collection_that_a_site_joins_meanwhile_is_not_dissolved(store):
    for name in ("first", "last"):
        store.add_site(f"{name}.test", name=name, collection="law")
    Webarc(store.path).sql(
        "CREATE TRIGGER rejoin AFTER DELETE ON membership WHEN OLD.site_id = 2 BEGIN"
        " INSERT INTO membership (collection_id, site_id) VALUES (OLD.collection_id, 1); END"
    )
    with pytest.raises(webarc.BusyError, match="changed meanwhile"):
        store.dissolve_collection("law")
    assert [each.name for each in store.collections()] == ["law"]
