"""Damage beside the WARC records: to the database, to the small files, and to a backup."""

import contextlib
import json
import os
import shutil
import sqlite3

import pytest

import webarc
from support.command import Webarc
from support.foreign_files import Hit, write_archive
from support.holdings import files_with
from support.preserved import flip
from support.replies import reply, unless_unchanged
from support.warc import sha256

from .halfway import harvest_around

pytestmark = pytest.mark.engine("sqlite")
HITS = [Hit(f"http://old.test/{n}", b"page %d" % n, "2005-01-01T00:00:00Z") for n in range(3)]


def messages(problems):
    return {problem.file.name: problem.message for problem in problems}


def change_rows(store, statement):
    """The test's own process has the database open, and shares its SQLite with the library."""
    return Webarc(store.path).sql(statement)


@contextlib.contextmanager
def from_the_files(store, folder):
    shutil.copytree(store.path / "sites", folder / "sites")
    with webarc.Store(folder, recover=True) as bare:
        yield bare


def test_small_files_that_are_lost_are_named_and_repaired(store, snapshot, tmp_path):
    signed, vault = tmp_path / "signed.txt", tmp_path / "vault"
    signed.write_text("We agree.")
    store.attach_agreement(signed, "example")
    (vault / "lost+found").mkdir(parents=True)
    store.backup(vault)
    (agreement,) = store.path.glob("agreements/*")
    description = store.path / snapshot.folder / "snapshot.json"
    agreement.unlink()
    description.unlink()
    assert messages(store.verify()) == {
        agreement.name: "the agreement of example is missing",
        "snapshot.json": "the file is missing",
    }
    assert all("missing" in each.message for each in store.backup(vault))
    assert sum(each.repaired for each in store.verify(repair_from=vault)) == 2
    assert store.open_agreement("example").read() == b"We agree."

    copy = vault / "files" / snapshot.folder / "crawl.log"
    whole = copy.read_bytes()
    os.truncate(copy, 10)
    description.write_text("{")
    assert "sound copy" in messages(store.backup(vault))["snapshot.json"]
    assert copy.read_bytes() == whole


def test_a_copy_that_lacks_the_damaged_end_repairs_nothing(store, serve, tmp_path):
    *_, last = harvest_around(store, serve, lambda other: other.backup(tmp_path / "vault"))
    file = store.path / last.file
    flip(file, last.offset + last.length // 2)
    before = sorted(file.parent.iterdir()), file.read_bytes()
    assert "will not do" in store.verify(repair_from=tmp_path / "vault")[-1].message
    assert (sorted(file.parent.iterdir()), file.read_bytes()) == before


def test_an_index_that_is_out_of_step_is_found_and_not_backed_up(store, snapshot, tmp_path):
    store.add_user("curator", "editor")
    store.close()
    file = tmp_path / "archive/webarc.db"
    with contextlib.closing(sqlite3.connect(file)) as db:
        ((size,),) = db.execute("PRAGMA page_size")
        ((page,),) = db.execute("SELECT rootpage FROM sqlite_schema WHERE name = 'account'")
    flip(file, file.read_bytes().index(b"curator", (page - 1) * size))
    with webarc.Store(file.parent) as damaged:
        assert "missing from index" in messages(damaged.verify())["webarc.db"]
        with pytest.raises(webarc.DamagedError, match="missing from index"):
            damaged.backup(tmp_path / "vault")


def test_rows_that_make_no_sense_are_errors_and_reindexing_mends_them(store, snapshot, site):
    url = site.url("/a.txt")
    store.harvest("example")
    change_rows(store, f"UPDATE capture SET digest = NULL WHERE url = '{url}'")
    with pytest.raises(webarc.DamagedError, match="has no digest"):
        store.capture(url).read()
    change_rows(store, f"UPDATE capture SET status = NULL WHERE url = '{site.url()}'")
    assert {each.url for each in store.verify()} - {None} == {url, site.url()}
    assert store.reindex() == store.verify() == []
    assert [each.read() for each in store.captures(url=url, status=200)] == [b"12345"] * 2

    change_rows(store, "UPDATE snapshot SET finishing = 'dance' WHERE number = 2")
    with pytest.raises(webarc.DamagedError, match="unknown step"):
        store.harvest("example")
    change_rows(store, "UPDATE site SET seeds = '['")
    with pytest.raises(webarc.DamagedError):
        list(store.sites(seeds__contains=url))
    change_rows(store, "DELETE FROM store")
    with pytest.raises(webarc.DamagedError, match="settings are missing"):
        store.settings()


def test_a_file_that_is_cut_is_neither_read_nor_pruned(store, snapshot, site):
    site.routes["/a.txt"] = reply("67890")
    store.harvest("example", threshold=100)
    store.update(prune="on-request", copies=1)
    *_, last = (each for each in snapshot.captures(sort="offset") if each.size != 5)
    file = store.path / last.file
    os.truncate(file, last.offset + 5)
    with pytest.raises(webarc.DamagedError, match="ends early"):
        last.read()
    with pytest.raises(webarc.DamagedError, match=file.name):
        store.prune(confirm=True)
    assert file.stat().st_size == last.offset + 5
    file.with_name("1-00009.warc.gz").symlink_to("on a disk that is away")
    assert "1-00009.warc.gz" in messages(store.reindex())


def test_reindexing_makes_do_with_what_the_folders_tell(store, snapshot, site, serve, tmp_path):
    old = write_archive(tmp_path / "old", ".whole.warc.gz", HITS)
    store.import_archives(old, site="example")
    store.update_site("example", name="renamed")
    namesake = store.harvest(serve({"/": reply("another")}).url(), name="example")
    store.import_archives(write_archive(tmp_path / "more", ".arc", HITS[:1]), site="nameless")
    nameless = store.path / store.snapshot("nameless").folder
    (nameless / "snapshot.json").unlink()
    (store.path / namesake.folder / "crawl.log").unlink()
    with (store.path / snapshot.folder / "crawl.log").open("a") as log:
        log.write("no line of a log\n" * 2000)

    with from_the_files(store, tmp_path / "bare") as bare:
        (problem,) = bare.reindex()
        assert "seeds" in problem.message
        assert {each.id for each in bare.captures()} == {each.id for each in store.captures()}
        names = sorted(each.name.split("-")[0] for each in bare.sites())
        assert names == sorted(["example", "example", nameless.parent.name])
        assert bare.why(site.url("/a.txt")).outcome == "fetched"
        assert bare.capture(HITS[2].url).read() == HITS[2].body


def test_recovering_makes_no_store_where_none_was_or_a_newer_one_is(store, new_database, tmp_path):
    folder = tmp_path / "folder"
    folder.mkdir()
    with pytest.raises(webarc.NotFoundError, match="no store"):
        webarc.Store(folder, recover=True)
    (folder / "webarc.json").write_text('{"format": 9999}')
    with pytest.raises(webarc.VersionError):
        webarc.Store(folder, recover=True)
    assert [path.name for path in folder.iterdir()] == ["webarc.json"]

    store.backup(tmp_path / "vault")
    webarc.Store(tmp_path / "served", create=True, database=new_database()).close()
    with pytest.raises(webarc.ExistsError, match="another database"):
        webarc.Store.restore(tmp_path / "served", tmp_path / "vault", database=new_database())


def rewrite(vault, statement=None, **label):
    """Changes a backup's rows or its label, and keeps the two in step."""
    known = json.loads((vault / "backup.json").read_text())
    rows = vault / known["database"]
    if statement:
        with contextlib.closing(sqlite3.connect(rows)) as db, db:
            db.execute(statement)
    facts = {"digest": sha256(rows.read_bytes()), "length": rows.stat().st_size}
    (vault / "backup.json").write_text(json.dumps(known | facts | label))


def test_a_backup_that_cannot_be_trusted_makes_no_store(store, snapshot, tmp_path):
    sound, new = tmp_path / "sound", tmp_path / "new"
    store.backup(sound)
    leave = "UPDATE manifest SET path = 'sites/../../out' WHERE path LIKE '%.log'"
    for number, (change, error, message) in enumerate(
        [
            ({"format": 2}, webarc.VersionError, "newer release"),
            ({"statement": "PRAGMA user_version = 9999"}, webarc.VersionError, "newer release"),
            ({"database": "../sound/rows.db"}, webarc.DamagedError, "names no database"),
            ({"statement": leave}, webarc.DamagedError, "outside its store"),
        ]
    ):
        vault = shutil.copytree(sound, tmp_path / f"vault{number}")
        rewrite(vault, **change)
        with pytest.raises(error, match=message):
            webarc.Store.restore(new, vault)
    with pytest.raises(webarc.NotFoundError, match="the folder is missing"):
        webarc.Store.restore(new, tmp_path / "nowhere")
    with pytest.raises(webarc.FileError, match="Not a directory"):
        webarc.Store.restore(new, sound / "backup.json/below")
    assert not any(map(os.path.exists, [new / "webarc.json", new / "webarc.db", tmp_path / "out"]))


def test_a_restore_in_place_keeps_the_file_that_a_crawl_had_open(store, serve, tmp_path):
    crashed = tmp_path / "crashed"

    def back_up_and_crash(other):
        other.backup(tmp_path / "vault")
        shutil.copytree(store.path / "sites", crashed / "sites")

    captures = harvest_around(store, serve, back_up_and_crash)
    (file,) = crashed.rglob("*.open")
    whole = store.path / captures[0].file  # The crawl had got this far.
    shutil.copy(whole, file)
    shutil.copy(whole.with_name("crawl.log"), file.parent)
    assert webarc.Store.restore(crashed, tmp_path / "vault") == []
    with webarc.Store(crashed) as restored:
        assert {each.id for each in restored.captures()} == {each.id for each in captures}
        assert restored.verify() == []


def test_erasing_passes_over_strays_and_imports_that_are_lost(store, snapshot, site, tmp_path):
    store.update(prune="on-request")
    digest = store.add_block(site.url("/a.txt"), "bytes").target
    store.erase(digest, confirm=True)
    (store.path / "erasures/README").write_text("Kept by order of the court.")
    store.import_archives(write_archive(tmp_path / "old", ".warc", HITS), site="old")
    store.backup(tmp_path / "vault")
    (lost,) = (tmp_path / "vault").rglob("imported-*")
    lost.unlink()
    assert list(messages(webarc.Store.restore(tmp_path / "new", tmp_path / "vault"))) == [lost.name]
    assert files_with(tmp_path / "new/sites", b"\r\n12345\r\n") == []


def test_damage_to_an_imported_file_is_placed(store, tmp_path):
    store.import_archives(write_archive(tmp_path / "old", ".warc.gz", HITS), site="old")
    hit = store.capture(HITS[1].url)
    flip(store.path / hit.file, hit.offset + hit.length // 2)
    assert {each.offset for each in store.verify()} - {None} == {hit.offset}


def test_an_imported_file_that_changed_outside_its_captures_is_no_sound_copy(store, tmp_path):
    store.import_archives(write_archive(tmp_path / "old", ".warc", HITS), site="old")
    file = store.path / store.capture(HITS[0].url).file
    flip(file, file.read_bytes().index(b"msgtype"))
    assert "the backup has no sound copy" in messages(store.backup(tmp_path / "vault"))[file.name]


def test_a_site_is_rebuilt_from_a_file_that_says_nothing_of_itself(store, tmp_path):
    store.import_archives(write_archive(tmp_path / "old", ".warc.gz", HITS), site="old")
    folder = store.path / store.snapshot("old").folder
    (folder / "snapshot.json").unlink()
    with from_the_files(store, tmp_path / "bare") as bare:
        (problem,) = bare.reindex()
        assert folder.parent.name in problem.message
        assert [each.read() for each in bare.captures(sort="offset")] == [hit.body for hit in HITS]


def test_a_row_that_cannot_be_read_keeps_none_before_it_from_a_listing(store):
    names = [store.add_site(f"{n}.test", name=f"site{n}").name for n in range(6)]
    change_rows(store, "UPDATE site SET settings = '{' WHERE name = 'site5'")
    with store.sites(sort="name") as sites:
        assert [next(sites).name for _ in range(5)] == names[:5]
        with pytest.raises(webarc.DamagedError):
            next(sites)


def test_a_payload_whose_row_lost_its_digest_is_an_error_until_it_is_mended(store, serve):
    site = serve({"/": unless_unchanged(reply("12345", etag='"1"'))})
    store.harvest(site.url(), name="docs")
    change_rows(store, "UPDATE payload SET digest = x'00' WHERE size = 5")
    with pytest.raises(webarc.DamagedError, match="has no digest"):
        store.harvest("docs")
    assert store.verify() != []
    assert store.reindex() == store.verify() == []
    assert store.harvest("docs").not_modified == 1
    assert store.capture(site.url()).read() == b"12345"
