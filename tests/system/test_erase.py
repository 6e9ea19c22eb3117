"""`prune --erase`: blocked bytes and their text go from everywhere, and stay out."""

import contextlib
import gzip
import os
import re
import shutil
import subprocess
import zlib

import pytest

from support import warc
from support.command import QUICK, flags
from support.disk import Kill
from support.foreign_files import Hit, write_archive
from support.holdings import Meanwhile, files_with, sound_captures, watched_disk
from support.preserved import Elsewhere, damage, lose_database
from support.replies import html, page, reply, unless_unchanged
from support.shelf import docx, prose
from support.sweep import sweep

NAME = "quuxley"
SECRET = f"<title>On {NAME}</title><p>The minutes name {NAME}, who is a minor.".encode()
ROUTES = {
    "/": page("minutes", "agenda"),
    "/minutes": unless_unchanged(html(SECRET, etag='"1"')),
    "/agenda": reply("an agenda"),
}


@pytest.fixture
def site(webarc, serve):
    site = serve(dict(ROUTES))
    webarc.harvest(site.url(), name="docs")
    webarc("config", "set", "prune", "on-request")
    return site


def assert_no_trace(webarc):
    assert files_with(webarc.store, NAME.encode()) == []
    captures = sound_captures(webarc)
    assert webarc.rows("search", NAME) == []
    assert len(webarc.rows("search", "agenda")) == 1
    titles = webarc.sql("SELECT title FROM extraction UNION SELECT title FROM snapshot")
    assert NAME not in str(titles)
    return captures


@contextlib.contextmanager
def open_elsewhere(webarc):
    """In another process, since reading the database's file here would drop its locks."""
    reader = webarc.start("user", "password", "reader", stdin=subprocess.PIPE)
    yield
    reader.kill()


def test_the_bytes_and_their_text_go_from_every_site_and_stay_out(webarc, serve, site):
    minutes = site.url("/minutes")
    other = serve({"/": html(gzip.compress(SECRET, mtime=0), content_encoding="gzip")})
    webarc.harvest("docs")
    assert NAME in webarc.harvest(other.url(), name="other")["title"]
    assert len(webarc.rows("search", NAME)) == 2
    assert "no blocked bytes" in webarc("prune", "--erase", minutes, "--yes", code=1).err
    webarc("rights", "block", minutes)
    assert (
        f"{other.url()} is not blocked" in webarc("prune", "--erase", minutes, "--yes", code=3).err
    )
    webarc("rights", "block", "--bytes", minutes)
    shown = webarc.rows("prune", "--erase", minutes)
    assert [row["url"] for row in shown] == [minutes, minutes, other.url()]
    assert webarc.cat(minutes) == SECRET

    webarc("user", "add", "reader", "--role", "reader")
    # Another connection keeps SQLite's log from going with the command.
    with open_elsewhere(webarc):
        webarc("prune", "--erase", minutes, "--yes")
        captures = assert_no_trace(webarc)
    assert [row["url"] for row in captures if row["body"] is None] == [row["url"] for row in shown]
    assert "erased" in webarc("cat", minutes, code=1).err
    assert webarc.cat(site.url("/agenda")) == b"an agenda"
    assert (webarc.store / "erasures" / f"{warc.sha256(SECRET)[7:]}.json").exists()
    assert webarc.row("user", "audit", "--where", "action=prune erase")["subject"] == minutes

    lose_database(webarc)
    webarc("reindex")
    site.routes |= {"/": page("moved", "agenda"), "/moved": html(SECRET)}
    webarc.harvest("docs", threshold=100, allow_addresses="127.0.0.1")
    assert webarc.why(site.url("/moved")) == ("refused", "block")
    assert_no_trace(webarc)


def test_an_accepted_deposit_under_a_prefix_goes_too(webarc, site, tmp_path):
    file = tmp_path / "act.docx"
    file.write_bytes(docx(f"{prose(0)} xyzzy"))
    document = webarc.row("document", "deposit", file, "--url", site.url("/files/act"))
    webarc("document", "accept", document["id"])
    webarc("rights", "block", "--prefix", site.url("/files/"))
    assert webarc.sql("SELECT count(*) FROM extraction") == [(1,)]
    result = webarc("prune", "--erase", site.url("/files/"), "--yes", "--json")
    assert f"record {webarc.row('record', 'list')['id']} describes" in result.err
    (gone,) = result.rows
    assert (gone["snapshot"], gone["url"]) == (None, site.url("/files/act"))
    assert webarc.row("document", "show", document["id"])["title"] == "act.docx"
    assert "erased" in webarc("document", "cat", document["id"], code=1).err
    assert "erased" in webarc("document", "deposit", file, code=1).err
    assert files_with(webarc.store, file.read_bytes()) == files_with(webarc.store, b"xyzzy") == []
    assert webarc.sql("SELECT count(*) FROM extraction") == [(0,)]
    webarc("verify")


def test_a_harvest_that_is_about_to_commit_the_bytes_does_not(webarc, serve, site):
    other = serve({"/": page("copy"), "/copy": html(SECRET + b" ")})
    digest = warc.sha256(SECRET + b" ")

    def is_about_to_commit(call):
        files = webarc.store.rglob("*.open") if call[:2] == ("sync", "*.warc.gz.open") else []
        return other.url("/copy") in [record.url for record in warc.read_records(*files)]

    def erase():
        webarc("rights", "block", "--bytes", digest)
        webarc("prune", "--erase", digest, "--yes")

    with watched_disk(webarc.store) as disk:
        fault = Meanwhile(is_about_to_commit, erase)
        assert disk.run("harvest", other.url(), *flags(**QUICK), fault=fault).code == 0
    assert fault.has_struck
    assert digest not in [row["digest"] for row in sound_captures(webarc)]


@pytest.mark.engine("sqlite")
def test_one_that_is_killed_is_finished_by_the_next(webarc, site, tmp_path):
    command = "prune", "--erase", site.url("/minutes"), "--yes"
    webarc("rights", "block", site.url("/minutes"))
    start = shutil.copytree(webarc.store, tmp_path / "start")
    with watched_disk(webarc.store) as disk:
        assert disk.run(*command).code == 0
        calls = [call for call in disk.calls if not call.writes_page or call.count % 50 == 1]
    for call in sweep(calls, 3):
        shutil.rmtree(webarc.store)
        shutil.copytree(start, webarc.store)
        with watched_disk(webarc.store) as disk:
            disk.run(*command, fault=Kill(call))
        sound_captures(webarc)
        is_noted = any(webarc.store.glob("erasures/*.json"))
        webarc(*(("prune", "--erase", "--yes") if is_noted else command))
        assert len([row for row in assert_no_trace(webarc) if row["body"] is None]) == 1, call


@pytest.mark.parametrize("harm", ["flipped", "cut", "missing"])
def test_force_erases_from_a_file_that_cannot_be_repaired(webarc, site, harm):
    snapshot = webarc.row("snapshot", "list")
    agenda = webarc.capture(snapshot, site.url("/agenda"))
    file = webarc.store / agenda["file"]
    shutil.copy(file, f"{file}.next")  # As a repair that was killed leaves it.
    if harm == "flipped":
        damage(webarc.store, agenda)
    elif harm == "cut":
        os.truncate(file, agenda["offset"] + 20)
    else:
        file.unlink()
    webarc("rights", "block", site.url("/minutes"))
    refusal = webarc("prune", "--erase", site.url("/minutes"), "--yes", code=1)
    assert "or the removal forced" in refusal.err
    webarc("prune", "--erase", "--yes", "--force")

    assert list(file.parent.glob(f"{file.name}*")) == []
    (kept,) = file.parent.glob("kept1-*")
    assert not any(NAME.encode() in member for member in readable_members(kept))
    assert "erased" in webarc("cat", site.url("/minutes"), code=1).err
    assert NAME not in str(webarc.sql("SELECT title FROM extraction"))
    assert agenda["url"] in [row["url"] for row in webarc.rows("verify", code=1)]
    if harm != "missing":
        assert b"agenda" in webarc.cat(site.url())


def readable_members(path):
    content = path.read_bytes()
    for start in re.finditer(b"\x1f\x8b\x08", content):
        with contextlib.suppress(zlib.error):
            yield zlib.decompressobj(31).decompress(content[start.start() :])


@pytest.mark.engine("sqlite")
def test_a_repair_does_not_bring_back_what_damage_hid(webarc, site, tmp_path):
    hits = [
        Hit(f"http://old.test/{number}", body, "2005-01-01T00:00:00Z")
        for number, body in enumerate([SECRET, b"two"])
    ]
    webarc("import", write_archive(tmp_path / "first", ".arc", hits[:1]))
    webarc("import", write_archive(tmp_path / "second", ".arc", hits))
    webarc("backup", tmp_path / "vault")
    (second,) = webarc.store.rglob("imported-*second*")
    second.write_bytes(second.read_bytes().replace(NAME.encode(), b"x" * len(NAME)))
    webarc("rights", "block", "--bytes", site.url("/minutes"))
    webarc("prune", "--erase", warc.sha256(SECRET), "--yes")
    webarc("verify", "--repair-from", tmp_path / "vault")
    assert files_with(webarc.store, NAME.encode()) == []


def test_an_import_and_a_return_to_a_backup_honour_the_note(webarc, site, tmp_path):
    webarc("backup", tmp_path / "before")
    hits = [
        Hit(f"http://old.test/{number}", body, "2005-01-01T00:00:00Z")
        for number, body in enumerate([b"one", SECRET, SECRET, b"two"])
    ]
    webarc("import", write_archive(tmp_path / "early", ".whole.warc.gz", hits[:3]))
    webarc("rights", "block", "--bytes", site.url("/minutes"))
    assert len(webarc.rows("prune", "--erase", warc.sha256(SECRET), "--yes")) == 3

    # The first has a record that is known, and so no capture. The second has a new one.
    webarc("import", write_archive(tmp_path / "again", ".warc", hits), code=None)
    assert files_with(webarc.store, NAME.encode()) == []
    webarc("import", write_archive(tmp_path / "late", ".arc.gz", hits), code=None)
    assert files_with(webarc.store, NAME.encode()) == []
    assert [webarc.cat(hit.url) for hit in (hits[0], hits[3])] == [b"one", b"two"]
    webarc("verify", "--repair-from", tmp_path / "before")

    elsewhere = Elsewhere(tmp_path / "restored")
    shutil.copytree(webarc.store / "erasures", tmp_path / "before/files/erasures")
    elsewhere("restore", tmp_path / "before")
    assert_no_trace(elsewhere)
