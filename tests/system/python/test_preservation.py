"""Seeded histories, with kills and restores, lose just what was pruned or erased."""

import contextlib
import random
from types import SimpleNamespace

import pytest

import webarc
from support.command import Webarc
from support.disk import GO, KILL, PROGRAM, Disk, Fault
from support.foreign_files import FORMS, Hit, write_archive
from support.holdings import files_with
from support.preserved import lose_database
from support.replies import page, reply, unless_unchanged
from support.shelf import docx, prose
from support.sweep import FULL
from support.warc import sha256

TEXTS = [prose(seed, 30).encode() for seed in range(6)]
DOCUMENTS = [docx(prose(seed)) for seed in range(6, 10)]
BODIES = {sha256(body): body for body in TEXTS + DOCUMENTS}
NAMES = ["a", "b", "c"]
STEPS = ["harvest"] * 7 + ["import"] * 3 + ["prune"] * 4 + ["accept", "backup", "backup"]
STEPS += ["restore", "recover", "erase"]
LAST_STEPS = ["backup", "erase", "import", "recover", "backup", "prune", "restore", "prune"]


class KillAfter(Fault):
    """The database's many page writes count for less."""

    def __init__(self, calls):
        super().__init__()
        self.left = calls

    def answer(self, call):
        self.left -= 0.05 if call.writes_page else 1
        self.has_struck |= self.left < 0
        return KILL if self.has_struck else GO


class History:
    def __init__(self, seed, folder, servers, database, new_database):
        self.chance = random.Random(seed)
        self.folder, self.servers, self.new_database = folder, servers, new_database
        self.path, self.backup = folder / "archive", folder / "backup"
        self.database = database
        self.step = self.kills = 0
        self.digests = {}  # A capture that is reindexed without its bytes has none in its row.
        self.is_erasing = False  # A killed command may have left bytes that have a note.
        self.state = self.look()
        self.backed_up = []  # The states of which the backup has one.

    def run(self, *arguments, codes=(0, 3)):
        """One command in three is killed, unless it ends first. Gives whether it ended."""
        is_doomed = self.chance.random() < 1 / 3
        fault = KillAfter(self.chance.uniform(0, 45)) if is_doomed else Fault()
        with contextlib.closing(Webarc(self.path, PROGRAM)) as command:
            disk = Disk(command, SimpleNamespace(root=self.folder, sync=lambda path: None))
            result = disk.run(*arguments, fault=fault)
        self.kills += fault.has_struck
        must_wait = "has a paused" in result.err  # An import for a harvest, or the other way round.
        assert fault.has_struck or must_wait or result.code in codes, result.err
        return not fault.has_struck

    def look(self):
        """Reads every capture back. Only erased ones, and unaccepted documents, may lack bytes."""
        erased = {f"sha256:{note.stem}" for note in self.path.glob("erasures/*.json")}
        with webarc.Store(self.path) as store:
            assert store.verify() == []
            pruned = {(row.site, row.number) for row in store.snapshots() if row.pruned}
            assert not any(row.current and row.pruned for row in store.snapshots())
            captures = {row.id: row for row in store.captures()}
            self.digests |= {name: row.digest for name, row in captures.items() if row.digest}
            gone = {name for name in captures if self.digests.get(name) in erased}
            versions = list(store.query(webarc.DocumentVersion))
            readable = {name for name, row in captures.items() if reads_back(row)}
            kept = {n for n, row in captures.items() if (row.site, row.snapshot) not in pruned}
            kept |= {row.capture for row in versions if row.selection == "accepted"}
            assert [captures[name] for name in kept - gone - readable] == []
            assert all(captures[n].url.endswith("/act") for n in captures.keys() - readable - gone)
            assert self.is_erasing or not gone & readable
            # There a reader gets an earlier capture, for as long as one is kept.
            holes = {captures[name].url for name in gone}
            return SimpleNamespace(
                pruned=pruned,
                erased=erased,
                holes=holes,
                snapshots={n: (row.site, row.snapshot) for n, row in captures.items()},
                digests={name: captures[name].digest for name in readable - gone},
                copies=copies_of(store),
            )

    def take(self, step):
        self.step += 1
        before = self.state
        getattr(self, f"do_{step}")()
        self.state = now = self.look()
        if step == "restore":
            return
        for name, digest in before.digests.items():
            may_go = before.snapshots[name] in now.pruned or digest in now.erased
            assert now.digests.get(name) == digest or may_go
        assert len(now.erased - before.erased) <= (step == "erase")
        assert now.erased >= before.erased
        if step in ("prune", "erase"):
            for url in {*before.copies, *now.copies} - before.holes - now.holes:
                assert now.copies.get(url) == before.copies.get(url), url
        if step not in ("prune", "recover"):
            assert now.pruned == before.pruned

    def answer(self):
        body = self.chance.choice(TEXTS)
        tagged = unless_unchanged(reply(body, etag=f'"{sha256(body)}"'))
        return self.chance.choice([reply(body), reply(body), tagged, tagged, reply(status=503)])

    def do_harvest(self):
        name, server = self.chance.choice(list(self.servers.items()))
        leaves = {path: answer for path, answer in server.routes.items() if path != "/"}
        for path in self.chance.sample(NAMES, self.chance.randrange(3)):
            leaves[f"/{path}"] = self.answer()
        if self.chance.random() < 0.5:
            leaves["/act"] = reply(self.chance.choice(DOCUMENTS))
        server.routes = {"/": page(*leaves), **leaves}
        self.run("harvest", name)

    def do_import(self):
        name, server = self.chance.choice(list(self.servers.items()))
        date = f"{self.chance.randrange(2001, 2020)}-01-01T00:00:{self.step % 60:02}Z"
        hits = [Hit(server.url(f"/{path}"), self.chance.choice(TEXTS), date) for path in NAMES]
        file = write_archive(self.folder / f"file{self.step}", self.chance.choice(FORMS), hits)
        if not self.run("import", file, "--site", name):
            self.is_erasing = True
            if self.chance.random() < 0.5:
                self.run("import", file, "--site", name)

    def do_accept(self):
        with webarc.Store(self.path) as store:
            present = [row for row in store.documents() if row.change != "withdrawn"]
            present = [row for row in present if row.digest not in self.state.erased]
            if present:
                store.judge_document(self.chance.choice(present).id, "accept")

    def do_prune(self):
        with webarc.Store(self.path) as store:
            name = self.chance.choice(list(self.servers))
            store.update_site(name, copies=self.chance.choice([1, 1, 2, 3]))
        self.run("prune", "--yes", *self.chance.choice([[], [name]]), codes=[0])

    def do_erase(self):
        """The block is lifted afterwards, so the note alone must keep the bytes out."""
        held = sorted(BODIES.keys() & self.state.digests.values())
        if not held:
            return
        digest = self.chance.choice(held)
        with webarc.Store(self.path) as store:
            store.add_block(digest, "bytes")
        self.is_erasing = True
        while not self.run("prune", "--erase", digest, "--yes", codes=[0]):
            self.look()
        self.is_erasing = False
        for erased in [digest, *self.state.erased]:
            assert files_with(self.path / "sites", BODIES[erased]) == []
        with webarc.Store(self.path) as store:
            store.lift_block(digest, "bytes")

    def do_backup(self):
        if self.run("backup", self.backup, codes=[0]):
            self.backed_up = []
        elif not self.backed_up:
            return
        self.backed_up.append(self.state)

    def do_restore(self):
        """The history goes on in the new store, which needs a backup of its own."""
        if not self.backed_up:
            self.do_backup()
            return
        self.path = self.folder / f"archive{self.step}"
        self.database = self.database and self.new_database()
        database = ["--database", self.database] if self.database else []
        while not self.run("restore", self.backup, *database, codes=[0]):
            if (self.path / "webarc.json").exists():
                self.is_erasing = True
                break
        assert self.look() in self.backed_up
        self.backup, self.backed_up = self.folder / f"backup{self.step}", []

    def do_recover(self):
        """Only the database is lost. What came since the backup is in the files."""
        if not self.backed_up:
            self.do_backup()
            return
        command = Webarc(self.path, database=self.database)
        lose_database(command)
        command("restore", self.backup)
        self.backup, self.backed_up = self.folder / f"backup{self.step}", []


def reads_back(capture):
    try:
        return sha256(capture.read("payload")) == capture.digest
    except webarc.DamagedError:
        return False


def copies_of(store):
    """What a reader gets at each address that the sites may have had."""
    copies = {}
    for site in filter(lambda site: site.current, store.sites()):
        for url in (site.seeds[0] + path for path in ["", *NAMES]):
            with contextlib.suppress(webarc.NotFoundError):
                found = store.capture(url, site=site.name)
                if found.status == 200 and found.time.year > 2020:
                    copies[url] = found.digest
    return copies


@pytest.mark.parametrize("seed", range(12 if FULL else 1))
def test_every_kept_capture_reads_back(
    store, database, serve, tmp_path, request, monkeypatch, seed
):
    servers = {name: serve({}) for name in ("one", "two")}
    store.update(prune="on-request", threshold=100)
    for name, server in servers.items():
        store.add_site(server.url(), name=name)
    monkeypatch.delenv("WEBARC_DATABASE", raising=False)
    new_database = database and request.getfixturevalue("new_database")
    history = History(seed, tmp_path.resolve(), servers, database, new_database)
    steps = history.chance.choices(STEPS, k=40 if FULL else 16)
    for step in [*["harvest"] * 4, *steps, *LAST_STEPS]:
        history.take(step)
    end = history.state
    print(f"{history.kills} kills, {len(end.pruned)} snapshots pruned, {len(end.erased)} erased")


def test_only_a_call_that_confirms_removes(store, site):
    store.harvest(site.url(), name="example")
    site.routes["/a.txt"] = reply("67890")
    store.harvest("example", threshold=100)
    store.update(copies=1)
    old = store.capture(site.url("/a.txt"), at=store.snapshot("example", 1).ended)
    assert store.prune() == [webarc.Removal("example", 1, None, 1, old.length)]
    with pytest.raises(webarc.DeniedError, match="keeps everything"):
        store.prune(confirm=True)
    store.update(prune="on-request")
    with pytest.raises(TypeError):
        store.prune(confirm="no")
    with pytest.raises(TypeError):
        store.prune(confirm=True, force="no")
    assert store.prune(force=True) == store.prune()
    with old.open() as opened_before:
        assert store.prune("example") == store.prune("example", confirm=True)
        assert opened_before.read() == b"12345"
    with pytest.raises(webarc.NotFoundError):
        old.read()
