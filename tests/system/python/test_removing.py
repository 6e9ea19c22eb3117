"""Pruning and erasing in files of unusual shapes, and with rows that cannot be trusted."""

import os

import pytest

import webarc
from support.command import Webarc
from support.files import noise
from support.foreign_files import Hit, warc_records, write_archive
from support.foreign_warc import compressed, record
from support.holdings import files_with
from support.preserved import files
from support.replies import page, reply
from support.warc import sha256

pytestmark = pytest.mark.engine("sqlite")
LARGE = noise(300_000)
URL = "http://old.test/"
SECRET = Hit(URL, b"the secret", "2005-01-01T00:00:00Z")
AMENDED = Hit(URL, b"the amendment", "2006-01-01T00:00:00Z")


@pytest.fixture
def first(store, serve):
    """The captures of a snapshot that is due to go, by path. The next one needs /large."""
    store.update(prune="on-request", copies=1, threshold=100)
    site = serve({"/": page("news"), "/news": page("old", "large"), "/old": reply("old news")})
    site.routes["/large"] = reply(LARGE)
    snapshot = store.harvest(site.url(), name="docs")
    site.routes["/old"] = reply("amended")
    store.harvest("docs")
    return {each.url.removeprefix(site.url()): each for each in snapshot.captures()}


def erase(store, body, **how):
    store.update(prune="on-request")
    store.add_block(sha256(body), "bytes")
    return store.erase(sha256(body), confirm=True, **how)


def test_a_large_file_that_stays_is_copied_whole(store, first):
    store.prune(confirm=True)
    assert not (store.path / first["large"].file).exists()
    assert store.capture(first["large"].url).read() == LARGE
    assert store.verify() == []


def test_erasing_goes_on_past_damage_that_a_file_came_with(store, tmp_path):
    request, response, copy = (compressed(each) for each in warc_records([SECRET]))
    broken = request[:-8] + bytes(8)
    (tmp_path / "old.warc.gz").write_bytes(response + broken + copy)
    store.import_archives(tmp_path / "old.warc.gz", site="old")
    erase(store, SECRET.body)
    (kept,) = store.path.rglob("kept1-*")
    assert kept.read_bytes() == broken


def test_a_file_that_ends_before_a_request_that_stays_is_left_whole(store, first):
    file, last = store.path / first["large"].file, max(first.values(), key=lambda c: c.offset)
    os.truncate(file, last.offset + last.length)
    before = file.read_bytes()
    with pytest.raises(webarc.DamagedError, match="cut short"):
        store.prune(confirm=True)
    assert file.read_bytes() == before


def test_nothing_is_pruned_until_a_reindex_has_ended(store, first):
    Webarc(store.path).sql("UPDATE store SET must_reindex = 1")
    before = files(store.path)
    with pytest.raises(webarc.DamagedError, match="reindex"):
        store.prune(confirm=True)
    assert files(store.path) == before
    store.reindex()
    store.prune(confirm=True)
    assert store.snapshot("docs", 1).pruned


@pytest.mark.parametrize("removal", ["prune", "erase"])
def test_a_replaced_file_that_is_put_back_is_named_and_changes_no_row(store, first, removal):
    file = store.path / first["old"].file
    saved = file.read_bytes()
    store.prune(confirm=True) if removal == "prune" else erase(store, b"old news")
    kept = list(store.captures())
    file.write_bytes(saved)
    (problem,) = store.reindex()
    assert (problem.file, "passed over" in problem.message) == (first["old"].file, True)
    assert (list(store.captures()), store.verify()) == (kept, [])
    assert file.read_bytes() == saved


def test_a_pruned_file_stands_in_for_its_lost_successor(store, first):
    file = store.path / first["old"].file
    saved = file.read_bytes()
    store.prune(confirm=True)
    (kept,) = file.parent.glob("kept1-*")
    kept.unlink()
    file.write_bytes(saved)
    assert store.reindex() == []
    assert store.capture(first["large"].url).read() == LARGE
    assert [each.file.name for each in store.verify()] == [kept.name]
    store.harvest("docs")  # The newest capture is never due.
    with pytest.raises(webarc.ExistsError, match=kept.name):
        store.prune(confirm=True)
    assert file.read_bytes() == saved


def test_erasing_one_capture_of_a_url_leaves_the_other(store, tmp_path):
    store.import_archives(write_archive(tmp_path / "old", ".warc", [SECRET, AMENDED]), site="old")
    erase(store, SECRET.body)
    assert files_with(store.path / "sites", SECRET.body) == []
    assert store.capture(URL).read() == AMENDED.body
    assert store.verify() == []


def test_erasing_all_that_a_file_holds_and_returning_to_a_backup(store, tmp_path):
    alone = tmp_path / "alone.warc"
    alone.write_bytes(record("response", URL, SECRET.date, SECRET.head + SECRET.body))
    store.import_archives(alone, site="old")
    store.backup(tmp_path / "vault")
    (capture,) = store.captures()
    erase(store, SECRET.body)
    assert not list(store.path.rglob("kept*"))
    store.close()
    for lost in (tmp_path / "archive").glob("webarc.db*"):
        lost.unlink()
    assert webarc.Store.restore(tmp_path / "archive", tmp_path / "vault") == []
    with webarc.Store(tmp_path / "archive") as restored:
        assert [each.id for each in restored.captures()] == [capture.id]
        assert files_with(restored.path / "sites", SECRET.body) == []
        assert restored.verify() == []


def test_a_payload_that_no_capture_has_keeps_its_file(store, first):
    Webarc(store.path).sql("DELETE FROM capture WHERE warc_id = ?", first["old"].id)
    store.add_block(sha256(LARGE), "bytes")
    with pytest.raises(webarc.DamagedError, match="no capture's"):
        store.erase(sha256(LARGE), confirm=True)
    assert (store.path / first["old"].file).exists()
    assert store.reindex() == []
    assert [each.read() for each in store.captures(id=first["old"].id)] == [b"old news"]


def test_no_record_stands_in_for_a_capture_whose_row_has_no_digest(store, first):
    Webarc(store.path).sql("UPDATE capture SET digest = NULL WHERE warc_id = ?", first["old"].id)
    with pytest.raises(webarc.DamagedError, match="has no digest"):
        erase(store, b"old news")
    assert (store.path / first["old"].file).exists()
    assert store.reindex() == []
    store.erase(confirm=True)
    assert files_with(store.path / "sites", b"old news") == []
    assert store.verify() == []
