"""Keeping the search index."""

import shutil
import sqlite3
from contextlib import closing

import pytest

import webarc
from support.replies import html, page, reply
from support.shelf import docx, pdf


def found(store, query):
    return store.search(query).counts.hits


def numbered(count):
    pages = {f"/{number}": reply(f"leaf n{number // 2}") for number in range(count)}
    return {"/": page(*pages), **pages}


def test_each_text_is_indexed_once_and_only_when_asked(store, serve, tmp_path):
    server = serve(numbered(80))
    store.harvest(server.url(), name="tree", index="later", connections=4)
    assert (found(store, "leaf"), store.index_backlog()) == (0, 1)
    assert not (store.path / "search.db").exists()
    done = store.index()
    assert (done.done, done.stored, done.failed, store.index_backlog()) == (81, 41, 0, 0)
    assert (found(store, "leaf"), found(store, "n39"), store.index().done) == (80, 2, 0)

    server.routes["/0"] = html("<p>leaf\n<b>n7</b>")
    server.routes["/1"] = html("<div>leaf n7</div>")
    store.harvest("tree")
    done = store.index()
    assert (done.done, done.stored, done.bytes) == (81, 1, 2 * len("leaf n7"))

    store.update_site("tree", index="now")
    (tmp_path / "gift.docx").write_bytes(docx("A donated manuscript"))
    document = store.deposit(tmp_path / "gift.docx", "tree")
    assert [(hit.document, hit.current) for hit in store.search("manuscripts")] == [
        (document.id, 1)
    ]


def test_a_rebuild_applies_new_rules_and_leaves_search_up(store, serve):
    server = serve({"/": html("<title>Home advert</title><p class=ad>advert</p><p>content")})
    store.harvest(server.url(), name="shop")
    store.update_site("shop", cut_element="p.ad", cut=" advert")
    task, meanwhile = webarc.Task(), []

    def look_and_stop(_):
        meanwhile.append(found(store, "advert"))
        task.cancel()

    with pytest.raises(webarc.CancelledError):
        store.index(rebuild=True, task=task, on_progress=look_and_stop)
    assert (meanwhile, found(store, "advert")) == ([1], 1)
    begun = store.search("content")
    assert store.index().stored == 1
    assert found(store, "advert") == 0
    assert [(hit.title, hit.snippet) for hit in begun] == [("Home", "Home content")]
    assert store.index(rebuild=True).stored == 1
    assert found(store, "content") == 1


def test_an_approved_snapshot_is_no_longer_found_as_it_was_held(store, serve):
    server = serve({"/": html("A long article about the tides")})
    store.harvest(server.url(), name="sea")
    server.routes["/"] = html("For sale, advert")
    assert [store.harvest("sea").verdict for _ in range(2)] == ["held", "held"]
    store.update_site("sea", cut="advert")
    store.approve_snapshot("sea", 3)
    assert [hit.snapshot for hit in store.search("advert")] == [2]
    store.harvest("sea")
    store.set_rights("sea", access="open")
    store.act_as(None)
    assert found(store, "advert") == 0
    assert [(hit.snapshot, len(hit.versions)) for hit in store.search("sale")] == [(4, 1)]


def test_a_text_that_a_retry_gave_is_indexed(store, serve, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("PATH", "/nonexistent")
        store.harvest(serve({"/": reply(pdf("The harbour was dredged."))}).url())
    assert (store.index().done, found(store, "dredged")) == (0, 0)
    assert store.retry_extractions() == 1
    assert (store.index().stored, found(store, "dredged"), store.index().done) == (1, 1, 0)


def test_a_missing_file_stops_nothing_else_and_is_tried_again(store, serve):
    files = {"/": html("word <a href=w.docx>one</a>"), "/w.docx": reply(docx("word"))}
    lost = store.harvest(serve(files).url(), index="later")
    store.harvest(serve({"/": reply("word two")}).url(), index="later")
    folder, aside = store.path / lost.folder, store.path / "aside"
    folder.rename(aside)
    assert (store.index().failed, found(store, "word")) == (2, 1)
    aside.rename(folder)
    assert (store.index().failed, found(store, "word")) == (0, 3)


@pytest.mark.engine("sqlite")
def test_the_file_is_disposable_and_its_damage_fails_no_harvest(store, serve):
    server = serve({"/": reply("word")})
    store.harvest(server.url(), name="site")
    for file in store.path.glob("search.db*"):
        file.unlink()
    assert found(store, "word") == 0
    (store.path / "search.db").write_bytes(b"no database" * 1000)
    warnings = []
    with webarc.Store(store.path, on_log=lambda _, message: warnings.append(message)) as again:
        assert again.harvest("site").state == "complete"
    assert any("search index is not up to date" in message for message in warnings)
    with pytest.raises(webarc.DamagedError, match="index --rebuild"):
        store.search("word")
    store.index(rebuild=True)
    assert found(store, "word") == 1


@pytest.mark.engine("sqlite")
def test_an_index_of_other_rows_is_never_believed(store, serve, tmp_path):
    """Its ids would lend one capture's text the rights of another."""
    store.harvest(serve({"/": reply("secret")}).url())
    store.close()
    with webarc.Store(tmp_path / "other", create=True) as other:
        other.harvest(serve({"/": reply("public")}).url(), delay=0, index="later")
        shutil.copy(store.path / "search.db", other.path)
        with pytest.raises(webarc.VersionError, match="no longer has"):
            other.search("secret")
        other.index()
        assert (found(other, "secret"), found(other, "public")) == (0, 1)


@pytest.mark.engine("sqlite")
def test_dates_pick_a_capture_and_counting_stops(store, serve):
    server = serve({"/": reply("word")})
    for _ in range(3):
        store.harvest(server.url(), index="later")
    with closing(sqlite3.connect(store.path / "webarc.db")) as db, db:
        db.execute("UPDATE capture SET time = unixepoch((2020 + snapshot_id) || '-06-15') * 1000")
    store.index()
    years = {"": [2023], "date:2022": [2022], "before:2022-06-15": [2021], "after:2023": []}
    years |= {"date:..2022-06-15": [2022], "date:2022-07": []}
    assert {q: [hit.time.year for hit in store.search(f"word {q}")] for q in years} == years

    with closing(sqlite3.connect(store.path / "webarc.db")) as db, db:
        db.executescript(
            """CREATE TEMP TABLE more AS WITH RECURSIVE n(i) AS
                 (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT 10000)
               SELECT c.* FROM n, capture c WHERE c.snapshot_id = 3 AND c.status = 200;
               UPDATE more SET id = 100 + rowid, warc_id = rowid, url = url || rowid;
               INSERT INTO capture SELECT * FROM more"""
        )
    store.index()
    counts = store.search("word").counts
    assert (counts.hits, counts.capped) == (10_000, True)
    assert found(store, "word date:2021") == 1
