"""A store that cannot be written is read as any other, and a change to it says why it fails."""

import contextlib
import os

import pytest

from support.command import Webarc
from support.files import contents
from support.preserved import Elsewhere, damage
from support.replies import html, page, reply
from support.serving import Serving

ROUTES = {
    "/": page("open", "minutes"),
    "/open": html("<title>Open</title><p>a walrus for everybody"),
    "/minutes": reply("for researchers"),
}


class HeldToModes(Webarc):
    """Root may write anywhere, unless it gives up that capability."""

    if os.geteuid() == 0:
        launcher = ("setpriv", "--inh-caps=-dac_override", "--bounding-set=-dac_override")


@pytest.fixture
def seal(monkeypatch):
    """Takes the right to write from a store's folder, and from its connections to a server."""
    sealed = []

    def take_away(webarc):
        sealed.extend([webarc.store, *webarc.store.rglob("*")])
        for path in sealed:
            path.chmod(path.stat().st_mode & ~0o222)
        if webarc.database:
            address = webarc.database + "%20-cdefault_transaction_read_only%3Don"
            monkeypatch.setenv("WEBARC_DATABASE", address)
        return HeldToModes(webarc.store)

    yield take_away
    for path in sealed:
        path.chmod(path.stat().st_mode | 0o200)


def test_it_is_read_searched_exported_and_backed_up(webarc, serve, seal, tmp_path):
    site = serve(ROUTES)
    webarc.harvest(site.url(), name="docs")
    webarc("config", "set", "prune", "on-request")
    webarc("rights", "set", "docs", "--access", "open")
    webarc("rights", "set", "docs", "--prefix", site.url("/minutes"), "--access", "research")
    webarc("user", "add", "visitor", "--role", "reader")
    webarc("rights", "grant", "docs", "visitor", "2999")
    before, asked = contents(webarc.store), len(site.paths)
    reader = seal(webarc)

    assert b"walrus" in reader("--user", "anonymous", "cat", site.url("/open")).stdout
    assert [hit["url"] for hit in reader.rows("search", "walrus")] == [site.url("/open")]
    reader("verify")
    reader("export", "--format", "warc", "--output", tmp_path / "all.warc.gz")
    reader("backup", tmp_path / "vault")
    restored = Elsewhere(tmp_path / "restored")
    restored("restore", tmp_path / "vault")
    assert restored.cat(site.url("/minutes")) == b"for researchers"

    # Research material is given only once that is in the audit log.
    unlogged = reader("--user", "visitor", "cat", site.url("/minutes"), code=1)
    assert (unlogged.stdout, "read-only" in unlogged.err) == (b"", True)
    for change in [
        ("harvest", "docs"),
        ("site", "set", "docs", "--depth", 1),
        ("prune", "--yes"),
        ("index",),
        ("reindex",),
        ("extraction", "retry"),
    ]:
        message = reader(*change, code=1).err
        assert "read-only" in message or "Permission denied" in message, change
    assert (contents(webarc.store), len(site.paths)) == (before, asked)


def test_a_folder_that_cannot_hold_a_store_is_named_with_the_cause(serve, tmp_path):
    site, folder = serve(ROUTES), tmp_path / "archive"
    folder.mkdir(mode=0o555)
    result = HeldToModes(folder)("harvest", site.url(), code=1)
    assert str(folder) in result.err
    assert "Permission denied" in result.err
    assert site.connections == []


@pytest.mark.engine("sqlite")
def test_a_database_that_may_be_written_in_a_folder_that_may_not(webarc, seal):
    webarc("config", "set", "depth", 1)
    reader = seal(webarc)
    (webarc.store / "webarc.db").chmod(0o644)
    assert "read-only" in reader("config", "set", "depth", 2, code=1).err


def test_its_records_are_harvested(webarc, seal):
    record = webarc.row("record", "add", "--title", "Acts", "--url", "https://example.test/")
    webarc("record", "publish", record["id"])
    with contextlib.closing(Serving(seal(webarc))) as server:
        assert b">Acts<" in server.ask("/oai?verb=ListRecords&metadataPrefix=oai_dc").body


@pytest.mark.engine("sqlite")
def test_a_repair_that_cannot_be_written_blames_the_folder(webarc, serve, tmp_path):
    site = serve(ROUTES)
    snapshot = webarc.harvest(site.url())
    webarc("backup", tmp_path / "vault")
    damage(webarc.store, webarc.capture(snapshot, site.url("/open")))
    folder = webarc.store / snapshot["folder"]
    before = contents(folder)
    folder.chmod(0o555)
    result = HeldToModes(webarc.store)("verify", "--repair-from", tmp_path / "vault", code=1)
    folder.chmod(0o755)
    assert "Permission denied" in result.err
    assert contents(folder) == before
