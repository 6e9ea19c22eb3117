"""Backing up, restoring, and repairing from a backup."""

import contextlib
import errno
import json
import shutil
import sqlite3
from types import SimpleNamespace

import pytest

from support.command import Webarc
from support.disk import GO, KILL, PROGRAM, Disk, Fault, FullDisk, Kill
from support.durable import Durable
from support.files import contents, noise
from support.preserved import Elsewhere, damage, edition, files, flip, furnish, listings
from support.process import wait_until
from support.replies import Gate, after, fan, reply
from support.sweep import sweep


@pytest.fixture
def server(webarc, serve, tmp_path):
    return furnish(webarc, serve, tmp_path)


@pytest.fixture
def vault(tmp_path):
    return tmp_path / "vault"


def stored(webarc):
    """The capture whose record has the bytes of /big and /twin."""
    return webarc.row("capture", "list", "--where", "size=10000", "--where", "storage=stored")


def inodes(folder):
    return {path: path.stat().st_ino for path in folder.rglob("*") if path.is_file()}


def test_all_comes_back_on_either_database(webarc, server, vault, tmp_path, new_database):
    webarc("backup", vault)
    before = inodes(vault / "files")
    assert "0 bytes of files copied" in webarc("backup", vault).out
    server.routes = edition(1)
    webarc.harvest("law")
    webarc("backup", vault)
    assert before.items() < inodes(vault / "files").items()
    assert files(vault / "files") == files(webarc.store)
    assert len(list(vault.glob("*.db*"))) == 1

    rows = listings(webarc)
    for name, database in [("lite", None), ("served", new_database())]:
        copy = Elsewhere(tmp_path / name, database=database)
        copy("restore", vault)
        assert (copy.store / "webarc.db").exists() == (database is None)
        assert listings(copy) == rows
        assert files(copy.store) == files(webarc.store)
        assert copy.row("search", "walrus")["url"] == server.url("/same")
        assert copy.harvest("law")["verdict"] == "unchanged"
        copy("verify")
        assert "has a store in it already" in copy("restore", vault, code=1).err
    copy("backup", vault)
    assert "name a new folder" in webarc("backup", vault, code=1).err


@pytest.mark.engine("sqlite")
def test_every_table_comes_back_by_way_of_a_server(webarc, server, vault, tmp_path, new_database):
    """The schema says which there are, so one that is added is covered."""
    webarc("user", "token", "curator")
    webarc.sql("INSERT INTO publication (site_id, stamp) SELECT id, 'sent' FROM site")
    webarc("backup", vault)
    served = Elsewhere(tmp_path / "served", database=new_database())
    served("restore", vault)
    served("backup", tmp_path / "second")
    ours, theirs = tables(webarc.store / "webarc.db"), tables(*tmp_path.glob("second/*.db"))
    assert ours["token"]
    assert ours["audit"] == theirs["audit"][:-2]
    differing = {name for name in ours if ours[name] != theirs[name]}
    assert differing == {"audit", "store"}  # On a server the store has an identity.


def tables(database):
    with contextlib.closing(sqlite3.connect(database)) as db:
        names = db.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        return {n: db.execute(f"SELECT * FROM {n} ORDER BY 1").fetchall() for (n,) in names}


class SecondFileFails(Fault):
    """As a disk that never lasts for a whole backup."""

    def __init__(self, outcome):
        super().__init__()
        self.outcome, self.files = outcome, 0

    def answer(self, call):
        is_a_copy = call.file.endswith(".next") and ".receipt" not in call.file
        self.files += is_a_copy and call.action == "sync"
        return self.outcome if is_a_copy and self.files > 1 else GO


@pytest.mark.engine("sqlite")
def test_backups_that_are_all_cut_short_add_up(webarc, server, vault, tmp_path):
    def back_up(outcome):
        root = SimpleNamespace(root=tmp_path.resolve(), sync=lambda path: None)
        with contextlib.closing(Webarc(webarc.store, PROGRAM)) as watched:
            return Disk(watched, root).run("backup", vault, fault=SecondFileFails(outcome)).code

    sound = files(webarc.store)
    codes = [back_up(errno.EIO if number % 2 else KILL) for number in range(len(sound))]
    assert codes.index(0) == len(sound) - 1
    assert files(vault / "files") == sound
    assert "copied again" not in webarc("backup", vault, "--check").err


def test_a_backup_during_a_harvest_resumes_it(webarc, serve, vault, tmp_path):
    gate = Gate()
    site = serve(fan(6) | {"/0": reply(noise(10_000)), "/3": after(gate, reply("late"))})
    harvest = webarc.start_harvest(site.url(), name="slow")
    gate.reached.wait()
    wait_until(lambda: len(webarc.rows("capture", "list")) == 5)
    webarc("backup", vault)
    gate.open()
    (whole,) = harvest.finish().rows

    copy = Elsewhere(tmp_path / "copy")
    copy("restore", vault)
    assert copy.row("snapshot", "list")["state"] == "paused"
    copy("verify")
    site.requests.clear()
    assert copy.harvest("slow")["captures"] == whole["captures"]
    assert "/0" not in site.paths

    # The early copy has the sound record, and the store the later ones.
    sound = files(webarc.store)
    early = webarc.capture(whole, site.url("/0"))
    damage(webarc.store, early)
    webarc("verify", "--repair-from", vault)
    assert files(webarc.store) == sound
    damage(webarc.store, early)
    assert "has a sound copy" in webarc("backup", vault, code=3).out
    assert files(vault / "files") == sound


def test_damage_is_named_kept_from_the_backup_and_repaired(webarc, server, vault):
    webarc("backup", vault)
    sound, original = files(webarc.store), stored(webarc)
    (deposit,) = webarc.store.glob("sites/*/*/deposits/*")
    (agreement,) = webarc.store.glob("agreements/*")
    folder = (webarc.store / original["file"]).parent
    damage(webarc.store, original)
    deposit.unlink()
    flip(agreement, 0)
    (folder / "snapshot.json").write_text("{")
    (folder / "crawl.log").write_text("cut")
    hit = [webarc.store / original["file"], deposit, agreement, *folder.glob("[sc]*")]
    names = {str(path.relative_to(webarc.store)) for path in hit}

    problems = webarc.rows("verify", code=1)
    assert {problem["file"] for problem in problems} == names
    sharers = webarc.rows("capture", "list", "--where", f"digest={original['digest']}")
    affected = [each["capture"] for each in problems if each["file"] == original["file"]]
    assert (len(sharers), set(affected) - {None}) == (4, {each["id"] for each in sharers})

    assert {problem["file"] for problem in webarc.rows("backup", vault, code=3)} == names
    assert files(vault / "files") == sound

    damage(vault / "files", original)
    report = webarc.rows("verify", "--repair-from", vault, code=1)
    assert {each["file"] for each in report if each["repaired"]} == names - {original["file"]}
    damage(vault / "files", original)
    assert "The store is repaired" in webarc("verify", "--repair-from", vault).out
    assert files(webarc.store) == sound
    assert len(webarc.rows("user", "audit", "--where", "action=repair")) == len(names)


@pytest.mark.engine("sqlite")
def test_a_damaged_backup_is_told_and_renewed(webarc, server, vault, tmp_path):
    original = stored(webarc)
    damage(webarc.store, original)
    assert "has no sound copy" in webarc("backup", vault, code=3).out
    assert "when it was backed up" in Elsewhere(tmp_path / "a")("restore", vault, code=3).out
    damage(webarc.store, original)
    webarc("backup", vault)
    assert files(vault / "files") == files(webarc.store)

    damage(vault / "files", original)
    copy = Elsewhere(tmp_path / "b")
    assert [each["file"] for each in copy.rows("restore", vault, code=3)] == [original["file"]]
    assert copy.cat(server.url("/same")) == b"a walrus that never changes"
    assert "copied again" in webarc("backup", vault, "--check").err
    assert files(vault / "files") == files(webarc.store)

    earlier = contents(vault)
    webarc.sql("DELETE FROM payload WHERE size = 10000")
    assert "no backup was made" in webarc("backup", vault, code=1).err
    assert contents(vault) == earlier

    flip(vault / json.loads((vault / "backup.json").read_text())["database"], -1)
    assert "cannot be used" in Elsewhere(tmp_path / "c")("restore", vault, code=1).err


@pytest.mark.engine("sqlite")
def test_only_its_own_folder_is_written(webarc, vault, tmp_path):
    other = Elsewhere(tmp_path / "other")
    for store in (webarc, other):
        store("config", "set", "delay", "0")
    webarc.store.chmod(0o700)
    webarc("backup", vault)
    assert vault.stat().st_mode & 0o777 == 0o700
    earlier = contents(tmp_path)
    assert "of another store" in other("backup", vault, code=1).err
    assert "not empty" in webarc("backup", other.store, code=1).err
    assert "within its store" in webarc("backup", webarc.store / "copy", code=2).err
    assert "no complete backup" in Elsewhere(tmp_path / "new")("restore", tmp_path, code=1).err
    assert contents(tmp_path) == earlier


def test_the_scheduler_verifies_in_slices(webarc, server, vault):
    webarc("backup", vault)
    sound, original = files(webarc.store), stored(webarc)
    webarc("config", "set", "verify-slice", "1")
    (deposit,) = webarc.store.glob("sites/*/*/deposits/*")
    flip(deposit, -20)
    for code in (0, 0, 1):  # A slice is one file now, and the deposit is the third.
        webarc("verify", "--slice", code=code)

    damage(webarc.store, original)
    webarc("run", "--once")
    webarc("config", "set", "repair-from", vault)
    webarc("config", "set", "verify", "daily")
    webarc("run", "--once")
    assert webarc.rows("event", "list", "--where", "type^=file") == []
    for _ in range(3):
        webarc.sql("UPDATE store SET verified = verified - 2 * 86400000")
        webarc("run", "--once")
    events = webarc.rows("event", "list", "--where", "type^=file")
    assert [each["type"] for each in events] == ["file-damaged", "file-repaired"] * 2
    assert events[0]["detail"] == f"{original['file']} (4 captures)"
    assert original["id"] in (webarc.store / "damage.log").read_text()
    assert files(webarc.store) == sound


@pytest.mark.engine("sqlite")
def test_a_backup_that_is_cut_short_leaves_one_that_restores(serve, tmp_path):
    root, start = tmp_path.resolve() / "disk", tmp_path / "start"
    webarc, vault, site = Webarc(root / "archive"), root / "vault", serve(fan(2))
    webarc("config", "set", "index", "later")
    webarc.harvest(site.url(), name="a")
    site.routes = {"/": reply("for sale")}
    webarc.harvest("a", code=3)
    webarc("backup", vault)
    old = listings(webarc, ["snapshot"]), files(webarc.store)
    webarc("snapshot", "approve", "a")  # It changes a file that the backup has.
    webarc.harvest("a")
    new = listings(webarc, ["snapshot"]), files(webarc.store)
    shutil.copytree(root, start)

    def back_up(fault=None):
        shutil.rmtree(root)
        shutil.copytree(start, root)
        with contextlib.closing(Durable(root)) as durable:
            disk = Disk(Webarc(webarc.store, PROGRAM), durable)
            disk.run("backup", vault, fault=fault)
            if isinstance(fault, PowerCut):
                durable.cut_power()
        return disk.calls

    calls = [call for call in back_up() if not call.file.startswith(("webarc.db", "rows-"))]
    outcomes = []
    for kind in (Kill, PowerCut, FullDisk):
        for call in {*sweep(calls, 3, seed=kind.__name__), calls[-1]}:
            back_up(kind(call))
            copy = Webarc(root / "copy")
            copy("restore", vault)
            outcomes.append((listings(copy, ["snapshot"]), files(copy.store)))
            assert outcomes[-1] in (old, new), call
            webarc("backup", vault)
            assert files(vault / "files") == new[1], call
    assert old in outcomes
    assert new in outcomes


class PowerCut(Kill):
    """Also drops what was not synced."""
