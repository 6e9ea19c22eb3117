"""`prune`: what goes, what stays, and what happens beside it or in the middle of it."""

import os
import pty
import shutil
import signal

import pytest

from support import warc
from support.command import QUICK, flags
from support.disk import BadSector, Kill
from support.foreign_files import FORMS, Hit, write_archive
from support.guide import Guide
from support.holdings import Meanwhile, all_records, bodies, sound_captures, unzipped, watched_disk
from support.preserved import Elsewhere, damage, lose_database
from support.process import wait_until
from support.replies import Gate, after, page, reply, unless_unchanged
from support.shelf import docx, prose
from support.sweep import sweep

LOGO = "the logo of every edition"
OLD_NEWS = b"edition1 of the news"


def edition(number, **more):
    """A start page that changes, a file that does not, and one that answers 304."""
    leaves = {
        "/news": reply(f"edition{number} of the news"),
        "/logo": reply(LOGO),
        "/about": unless_unchanged(reply("about us", etag='"1"')),
    } | {f"/{name}": answer for name, answer in more.items()}
    return {"/": page(*leaves), **leaves}


def harvest_editions(webarc, site, *editions, name="docs", **settings):
    for routes in editions:
        site.routes = routes
        webarc.harvest(site.url(), name=name, threshold=100, code=None, **settings)


def allow(webarc, copies, when="on-request"):
    webarc("config", "set", "prune", when)
    webarc("site", "set", "docs", "--copies", copies)


def pruned(webarc):
    return [row["number"] for row in webarc.rows("snapshot", "list") if row["pruned"]]


def paths_of(captures, snapshot, site="docs"):
    own = [row for row in captures if (row["site"], row["snapshot"]) == (site, snapshot)]
    return sorted(row["url"].split("/", 3)[3] for row in own)


def kept_texts(webarc):
    rows = webarc.sql("SELECT content_digest FROM extraction")
    return {f"sha256:{bytes(digest).hex()}" for (digest,) in rows}


def size_of_files(webarc):
    return sum(path.stat().st_size for path in webarc.store.rglob("*.warc.gz"))


def test_the_current_copy_and_the_latest_that_differ_stay(webarc, serve):
    site = serve()
    harvest_editions(webarc, site, *map(edition, [1, 2, 2, 3, 3]))
    before, size, texts = sound_captures(webarc), size_of_files(webarc), kept_texts(webarc)
    assert "Nothing would go" in webarc("prune").out
    webarc("site", "set", "docs", "--copies", 2)
    assert "keeps everything" in webarc("prune", "--yes", code=1).err
    webarc("config", "set", "prune", "on-request")
    shown = webarc.rows("prune")
    assert [(row["snapshot"], row["captures"]) for row in shown] == [(1, 1), (2, 4), (4, 4)]
    assert "Nothing was removed" in webarc("prune", "docs").err
    assert size_of_files(webarc) == size

    assert webarc.rows("prune", "--yes") == shown
    after = sound_captures(webarc)
    assert pruned(webarc) == [1, 2, 4]
    assert size_of_files(webarc) < size - sum(row["bytes"] for row in shown)
    assert all(row["body"] is not None for row in after)
    assert len(after) == len(before) - 9
    assert paths_of(after, 1) == ["", "about", "logo", "robots.txt"]
    assert paths_of(after, 2) == paths_of(after, 4) == ["news"]
    assert all(paths_of(after, number) == paths_of(before, number) for number in (3, 5))
    files = list(webarc.store.rglob("*.warc.gz"))
    requests = [record for record in all_records(webarc.store) if record.type == "request"]
    assert len(requests) == len(after)
    assert len(warc.read_with_warcio(*files)) == 2 * len(after) + len(files)

    assert webarc.cat(site.url("/logo")).decode() == LOGO
    assert webarc.rows("search", "edition1") == []
    assert len(webarc.rows("search", "edition2")) == 1
    assert texts - kept_texts(webarc) == {warc.sha256(OLD_NEWS)}
    assert [row["old_snapshot"] for row in webarc.rows("diff", "docs")] == [3]
    assert "Pruned" in webarc("snapshot", "show", "docs", 1).out
    assert "has been pruned" in webarc("diff", "docs", 1, 5, code=2).err
    audit = webarc.rows("user", "audit", "--where", "action=prune")
    assert [row["detail"] for row in audit] == ["snapshot 1", "snapshot 2", "snapshot 4"]
    assert "Nothing would go" in webarc("prune").out

    snapshots = webarc.rows("snapshot", "list")
    lose_database(webarc)
    webarc("reindex")
    assert webarc.rows("snapshot", "list") == snapshots
    assert sorted(sound_captures(webarc), key=str) == sorted(after, key=str)
    assert webarc.harvest("docs", allow_addresses="127.0.0.1")["not_modified"] == 1


def test_what_others_need_stays(webarc, serve):
    site, other = serve(), serve()
    files = {name: docx(prose(seed)) for seed, name in enumerate(["act", "cited", "draft"])}
    first = {name: reply(content) for name, content in files.items()}
    first |= {name: reply(f"the {name} page") for name in ["shared", "flaky", "noted", "idle"]}
    harvest_editions(webarc, site, edition(1, **first))
    harvest_editions(webarc, other, {"/": reply("the shared page")}, name="other")
    ids = {row["url"].rpartition("/")[2]: row["id"] for row in webarc.rows("document", "list")}
    webarc("document", "accept", ids["act"])
    webarc("document", "reject", ids["draft"])
    webarc("record", "add", "--title", "Cited", "--document", ids["cited"])
    webarc("record", "add", "--title", "Noted", "--site", "docs", "--page", site.url("/noted"))
    harvest_editions(webarc, site, edition(2, flaky=reply(status=503)))
    allow(webarc, 1)
    webarc("prune", "--yes")

    left = {row["url"]: row["body"] for row in sound_captures(webarc) if row["snapshot"] == 1}
    assert {site.url("/idle"), site.url("/news")}.isdisjoint(left)
    assert left[site.url("/draft")] is None
    assert webarc.cat(other.url()) == b"the shared page"
    for name in ("flaky", "noted"):
        assert webarc.cat(site.url(f"/{name}")).decode() == f"the {name} page"
    for name in ("act", "cited"):
        assert webarc("document", "cat", ids[name]).stdout == files[name]
    assert "no longer in the store" in webarc("document", "accept", ids["draft"], code=1).err

    harvest_editions(webarc, site, edition(2, draft=first["draft"]))
    assert webarc.row("document", "show", ids["draft"])["selection"] == "rejected"
    assert webarc("document", "cat", ids["draft"]).stdout == files["draft"]
    lose_database(webarc)
    webarc("reindex")
    sound_captures(webarc)


def test_after_each_harvest_but_not_what_waits_for_a_person(webarc, serve):
    site = serve()
    harvest_editions(webarc, site, edition(1))
    allow(webarc, 1, "after-harvest")
    site.routes = {"/": reply("This domain is for sale")}
    assert webarc.harvest("docs", threshold=1, code=3)["verdict"] == "held"
    harvest_editions(webarc, site, edition(2))
    assert pruned(webarc) == [1]
    webarc("snapshot", "reject", "docs", 2)
    harvest_editions(webarc, site, edition(3))
    assert pruned(webarc) == [1, 2, 3]
    assert paths_of(sound_captures(webarc), 2) == []
    assert webarc.warc_files(webarc.row("snapshot", "show", "docs", 2)) == []


def test_the_scheduler_prunes_in_the_name_of_its_user(webarc, serve):
    site = serve()
    harvest_editions(webarc, site, edition(1), **QUICK)
    allow(webarc, 1, "after-harvest")
    webarc("user", "add", "keeper", "--role", "administrator")
    site.routes = edition(2)
    webarc("queue", "start", "docs")
    webarc("--user", "keeper", "run", "--once")
    assert webarc.row("user", "audit", "--where", "action=prune")["who"] == "keeper"


@pytest.fixture
def two_editions(webarc, serve):
    site = serve()
    harvest_editions(webarc, site, edition(1), edition(2))
    allow(webarc, 1)
    return site


@pytest.mark.engine("sqlite")
def test_a_terminal_is_asked(webarc, two_editions):
    for answer, gone in [(b"y\n", []), (b"yes\n", [1])]:
        ours, theirs = pty.openpty()
        os.write(ours, answer)
        result = webarc("prune", stdin=theirs)
        os.close(ours), os.close(theirs)
        assert "1 capture would go" in result.out
        assert pruned(webarc) == gone


@pytest.mark.engine("sqlite")
def test_a_file_with_damage_in_what_must_stay_is_left_whole(webarc, two_editions):
    first = webarc.row("snapshot", "show", "docs", 1)
    logo = webarc.capture(first, two_editions.url("/logo"))
    file = webarc.store / logo["file"]
    damaged = bytearray(file.read_bytes())
    damaged[logo["offset"] + logo["length"] - 20] ^= 1
    file.write_bytes(damaged)
    assert "must be repaired first" in webarc("prune", "--yes", code=1).err
    assert {path.name for path in file.parent.iterdir()} == {
        file.name,
        "crawl.log",
        "snapshot.json",
    }
    assert file.read_bytes() == damaged

    webarc("prune", "--yes", "--force")
    assert not file.exists()
    assert two_editions.url("/news") not in [
        row["url"] for row in webarc.rows("capture", "list") if row["snapshot"] == 1
    ]
    assert {row["url"] for row in webarc.rows("verify", code=1)} - {None} == {logo["url"]}
    assert webarc.cat(two_editions.url("/about")) == b"about us"
    assert webarc.row("user", "audit", "--where", "action=prune force")["subject"] == logo["file"]


@pytest.mark.engine("sqlite")
def test_damage_to_a_revisit_or_a_request_is_not_carried_over(webarc, serve, tmp_path):
    """The next backup would drop the only copy that can repair it."""
    site = serve()
    harvest_editions(
        webarc, site, edition(1), edition(2), edition(3) | {"/logo": reply(status=503)}
    )
    allow(webarc, 1)
    webarc("backup", tmp_path / "vault")
    revisit = webarc.capture(webarc.row("snapshot", "show", "docs", 2), site.url("/logo"))
    request = revisit | {"offset": revisit["offset"] + revisit["length"], "length": 200}
    for record in (revisit, request):
        damage(webarc.store, record)
        assert f"{revisit['file']} must be repaired" in webarc("prune", "--yes", code=1).err
        webarc("verify", "--repair-from", tmp_path / "vault")
    webarc("prune", "--yes")
    assert paths_of(sound_captures(webarc), 2) == ["logo"]


def test_a_return_to_a_backup_keeps_what_only_a_pruned_file_has(webarc, serve, tmp_path):
    gate, vault = Gate(), tmp_path / "vault"
    site = serve(edition(1) | {"/logo": after(gate, reply(LOGO))})
    harvest = webarc.start_harvest(site.url(), name="docs", threshold=100)
    gate.reached.wait()
    wait_until(lambda: webarc.rows("capture", "list"))
    webarc("backup", vault)
    gate.open()
    harvest.finish()
    harvest_editions(webarc, site, edition(2))
    allow(webarc, 1)
    webarc("prune", "--yes")
    kept = bodies(webarc.store)
    lose_database(webarc)
    webarc("restore", vault)
    assert kept.items() <= {row["id"]: row["body"] for row in sound_captures(webarc)}.items()
    assert webarc.cat(site.url("/logo")).decode() == LOGO


@pytest.mark.engine("sqlite")
def test_a_damaged_copy_does_not_displace_a_pruned_file(webarc, two_editions, tmp_path):
    logo = webarc.capture(webarc.row("snapshot", "show", "docs", 1), two_editions.url("/logo"))
    webarc("backup", tmp_path / "vault")
    damage(tmp_path / "vault/files", logo)
    webarc("prune", "--yes")
    lose_database(webarc)
    webarc("restore", tmp_path / "vault", code=3)
    assert webarc.cat(logo["url"]).decode() == LOGO


@pytest.mark.engine("sqlite")
def test_the_guide_works(webarc, serve):
    site = serve()
    harvest_editions(webarc, site, edition(1, **{"report.docx": reply(docx(prose(0)))}))
    *_, erased = Guide("prune.md", webarc, {"example.org": site}).run()
    assert "Erased: 1 capture" in erased.out


def test_bytes_that_a_harvest_takes_up_during_the_copying_stay(webarc, serve, two_editions):
    other = serve({"/": reply(OLD_NEWS)})
    fault = Meanwhile(
        lambda call: call[:2] == ("sync", "spool"), lambda: webarc.harvest(other.url())
    )
    with watched_disk(webarc.store) as disk:
        assert disk.run("prune", "--yes", fault=fault).code == 0
    (taken,) = [row for row in sound_captures(webarc) if row["url"] == other.url()]
    assert (taken["storage"], taken["body"]) == ("duplicate", OLD_NEWS)


@pytest.mark.engine("postgresql")
def test_one_that_has_lost_its_lock_removes_nothing(webarc, two_editions):
    """A backup may have taken the lock, and be copying the file."""
    webarc("config", "set", "lease", 1)
    before = sound_captures(webarc)
    sessions = (
        "FROM pg_locks WHERE locktype = 'advisory'"
        " AND objid = CAST(CAST(current_schema() AS regnamespace) AS oid)"
    )

    def cut_off():
        webarc.sql(f"SELECT pg_terminate_backend(pid, 60000) {sessions}")
        wait_until(lambda: webarc.sql(f"SELECT 1 {sessions}"))  # It has noticed, and is back.

    with watched_disk(webarc.store) as disk:
        fault = Meanwhile(lambda call: call[:2] == ("sync", "spool"), cut_off)
        result = disk.run("prune", "--yes", fault=fault)
    assert (result.code, "the lock on the store's files was lost" in result.err) == (1, True)
    assert sound_captures(webarc) == before
    webarc("prune", "--yes")
    assert len(sound_captures(webarc)) < len(before)


def test_a_harvest_whose_original_goes_before_it_commits_fetches_again(webarc, serve, two_editions):
    other = serve({"/": reply(OLD_NEWS)})

    def is_about_to_commit(call):
        if call[:2] != ("sync", "*.warc.gz.open"):
            return False
        return other.url() in [r.url for r in warc.read_records(*webarc.store.rglob("*.open"))]

    fault = Meanwhile(is_about_to_commit, lambda: webarc("prune", "--yes"))
    with watched_disk(webarc.store) as disk:
        assert disk.run("harvest", other.url(), *flags(**QUICK), fault=fault).code == 0
    (taken,) = [row for row in sound_captures(webarc) if row["url"] == other.url()]
    assert (taken["storage"], taken["body"]) == ("stored", OLD_NEWS)
    assert other.paths == ["/", "/"]


@pytest.mark.engine("sqlite")
@pytest.mark.parametrize("kind", [Kill, BadSector])
def test_a_fault_at_any_call_loses_nothing(webarc, serve, tmp_path, kind):
    harvest_editions(webarc, serve(), *map(edition, [1, 2, 3]))
    allow(webarc, 1)
    start = shutil.copytree(webarc.store, tmp_path / "start")
    with watched_disk(webarc.store) as disk:
        assert disk.run("prune", "--yes").code == 0
        calls = [call for call in disk.calls if not call.writes_page or call.count % 20 == 1]
    kept = bodies(webarc.store)
    for number, call in sweep(enumerate(calls), 5, seed=len(kind.__name__)):
        shutil.rmtree(webarc.store)
        shutil.copytree(start, webarc.store)
        with watched_disk(webarc.store) as disk:
            assert disk.run("prune", "--yes", fault=kind(call)).code in (0, 1, -signal.SIGKILL)
            if number % 2:
                disk.durable.cut_power()
        assert kept.items() <= bodies(webarc.store).items(), call
        assert all(row["body"] is not None for row in sound_captures(webarc)), call
        webarc("prune", "--yes")
        assert bodies(webarc.store) == kept, call


@pytest.mark.engine("postgresql")
def test_a_kill_at_any_call_loses_nothing_on_a_server(webarc, two_editions, tmp_path, new_database):
    webarc("backup", tmp_path / "vault")

    def prune_a_copy(name, fault=None):
        copy = Elsewhere(tmp_path / name, database=new_database())
        copy("restore", tmp_path / "vault")
        with watched_disk(copy.store) as disk:
            disk.run("prune", "--yes", "--database", copy.database, fault=fault)
        return copy, disk.calls

    whole, calls = prune_a_copy("whole")
    kept = bodies(whole.store)
    assert len(kept) < len(bodies(webarc.store))
    for number, call in sweep(enumerate(calls), 3):
        fault = Kill(call)
        copy, _ = prune_a_copy(f"copy{number}", fault)
        assert fault.has_struck
        assert kept.items() <= bodies(copy.store).items(), call
        copy("verify")
        copy("prune", "--yes")
        assert {row["id"]: row["body"] for row in sound_captures(copy)} == kept, call


@pytest.mark.parametrize("form", sweep(FORMS, 2))
@pytest.mark.engine("sqlite")
def test_another_tools_file_keeps_its_form(webarc, serve, tmp_path, form):
    site, texts = serve(), [b"a past seed", b"not needed", b"cited by a record", b"last of all"]
    hits = [Hit(site.url(f"/{n}"), text, "2005-01-01T00:00:00Z") for n, text in enumerate(texts)]
    webarc("import", write_archive(tmp_path / "old", form, hits), "--site", "docs")
    webarc("record", "add", "--title", "Cited", "--site", "docs", "--page", site.url("/2"))
    webarc("site", "set", "docs", "--seed", site.url(), "--allow-addresses", "127.0.0.1")
    site.routes = {"/": reply("all is new")}
    webarc.harvest("docs", threshold=100)
    allow(webarc, 1)
    webarc("prune", "--yes")
    webarc("verify")
    assert webarc.cat(site.url("/2")) == texts[2]
    (file,) = (path for path in webarc.store.glob("sites/*/*/1/*") if "arc" in path.name)
    alone = write_archive(tmp_path / "alone", form.replace(".whole", ""), hits[::2])
    assert unzipped(file) == unzipped(alone)
    lose_database(webarc)
    webarc("reindex")
    webarc("verify")
    assert webarc.cat(site.url("/2")) == texts[2]


@pytest.mark.engine("sqlite")
def test_damage_to_another_tools_file(webarc, serve, tmp_path):
    site, vault = serve({"/": reply("all is new")}), tmp_path / "vault"
    texts = [b"a past seed", b"not needed", b"cited by a record"]
    hits = [Hit(site.url(f"/{n}"), text, "2005-01-01T00:00:00Z") for n, text in enumerate(texts)]
    webarc("import", write_archive(tmp_path / "old", ".arc", hits), "--site", "docs")
    webarc("record", "add", "--title", "Cited", "--site", "docs", "--page", site.url("/2"))
    webarc("site", "set", "docs", "--seed", site.url(), "--allow-addresses", "127.0.0.1")
    webarc.harvest("docs", threshold=100)
    allow(webarc, 1)
    webarc("backup", vault)
    for folder, text in [(webarc.store, texts[1]), (vault, texts[2])]:
        (file,) = folder.rglob("imported-*")
        file.write_bytes(file.read_bytes().replace(text, text.upper()))

    assert "not as it was imported" in webarc("prune", "--yes", code=1).err
    webarc("prune", "--yes", "--force")
    webarc("verify")
    assert webarc.cat(site.url("/2")) == texts[2]

    lose_database(webarc)
    webarc("restore", vault, code=3)
    (saved,) = webarc.store.rglob("imported-9-*")
    assert [text in saved.read_bytes() for text in texts] == [False, False, True]
