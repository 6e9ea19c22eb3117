"""The stores and the programs of earlier releases still work: see docs/compatibility.md."""

import contextlib
import hashlib
import json
import os
import re
import tarfile
from urllib.parse import quote

import pytest

from support.command import Webarc
from support.compatibility import FIXTURES, FOLDER, checksums, unpack
from support.files import contents
from support.paths import BUILD, HOSTS
from support.process import run
from support.replies import html, reply, unless_unchanged
from support.serving import Serving
from support.web import Visitor

PROGRAMS = FOLDER / "programs"
# Of what `checksums` gives for that folder. Like the programs, it is never changed.
PROGRAMS_SHA256 = "a13f2f6ee23875a438bcb0e070b07077a87f9143bbf37ece38c1adbc251ccd20"
NEWEST = FIXTURES[-1]
TOWN = "http://town.example/"
SLOW = "http://slow.example/"

# They have rows only while a scheduler or a prune is at work.
TRANSIENT_TABLES = {"worker", "chore"}
FILES = [
    *("webarc.json", "webarc.db", "search.db", "locks", "damage.log", "agreements/*", "erasures/*"),
    *(f"sites/*/*/partial/*.{kind}" for kind in ("body", "state")),
    "sites/*/*/deposits/*.warc.gz",
    *(f"sites/*/*/[1-9]/{name}" for name in ("crawl.log", "snapshot.json", "[0-9]*.warc.gz")),
    *(f"sites/*/*/[1-9]/{start}-*" for start in ("imported", "original", "kept1", "heads1")),
]
LISTINGS = {
    "AuditEntry": "user audit",
    "Block": "rights blocks",
    "Campaign": "campaign list",
    "Capture": "capture list",
    "Card": "record list",
    "Collection": "collection list",
    "Document": "document list",
    "DocumentVersion": "document versions",
    "Domain": "campaign domains",
    "Event": "event list",
    "Extraction": "extraction list",
    "Grant": "rights grants",
    "Issue": "serial issues",
    "Judgement": "document history",
    "Restraint": "restraint list",
    "Revision": "record history",
    "Rights": "rights list",
    "RuleSet": "rules list",
    "Serial": "serial list",
    "Site": "site list",
    "Snapshot": "snapshot list",
    "Token": "user tokens",
    "User": "user list",
    "Visit": "queue list",
}
# The command lists these only in part.
ROUTES = {"Decision": "decisions", "Duplicate": "duplicates", "Worker": "workers"}

each_format = pytest.mark.parametrize("fixture", FIXTURES, ids=repr)


@pytest.fixture
def copy(webarc, fixture, monkeypatch):
    """The command, on a copy of the fixture. Any other store that it makes is on SQLite."""
    monkeypatch.delenv("WEBARC_DATABASE", raising=False)
    fixture.copy_to(webarc.store, webarc.database)
    return webarc


def as_known(now, then):
    """`now` without the keys that `then` does not have."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: as_known(now[key], then[key]) for key in then if key in now}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(as_known, now, then))
    return now


def assert_same_rows(webarc, fixture, kinds):
    stored = fixture.rows()
    for kind in kinds:
        then, now = stored[kind], webarc.rows(*LISTINGS[kind].split())
        assert then, kind
        if kind == "AuditEntry":
            del now[len(then) :]  # The move to PostgreSQL has added one.
        assert as_known(now, then) == then, kind


def schema_of(webarc):
    if not webarc.database:
        return sorted(webarc.sql("SELECT name, sql FROM sqlite_master"))
    columns = """SELECT table_name, column_name, data_type, is_nullable, column_default
        FROM information_schema.columns WHERE table_schema = current_schema() ORDER BY 1, 2"""
    indexes = """SELECT replace(indexdef, schemaname || '.', '') FROM pg_indexes
        WHERE schemaname = current_schema() ORDER BY 1"""
    # The search index makes and replaces its own tables.
    rows = webarc.sql(columns) + webarc.sql(indexes)
    return [row for row in rows if "search_" not in row[0]]


def format_of(webarc):
    return json.loads((webarc.store / "webarc.json").read_text())["format"]


# The fixtures themselves


def test_no_fixture_and_no_program_was_edited():
    for fixture in FIXTURES:
        assert checksums(fixture.folder) == (fixture.folder / "SHA256SUMS").read_text()
    assert hashlib.sha256(checksums(PROGRAMS).encode()).hexdigest() == PROGRAMS_SHA256


@pytest.mark.parametrize("fixture", [NEWEST], ids=repr)
def test_the_newest_fixture_has_every_table_and_every_kind_of_file(copy):
    assert [pattern for pattern in FILES if not any(copy.store.glob(pattern))] == (
        ["webarc.db", "search.db", "locks"] if copy.database else []
    )
    known = {path for pattern in FILES for path in copy.store.glob(pattern)}
    assert set(contents(copy.store)) - known == set()
    tables = copy.sql(
        "SELECT tablename FROM pg_tables WHERE schemaname = current_schema()"
        if copy.database
        else "SELECT name FROM sqlite_master WHERE type = 'table'"
    )
    empty = " UNION ".join(f"SELECT '{t}' WHERE NOT EXISTS (SELECT 1 FROM {t})" for (t,) in tables)
    assert {name for (name,) in copy.sql(empty)} == TRANSIENT_TABLES


@each_format
def test_an_opened_fixture_has_the_schema_of_a_new_store(copy, tmp_path, new_database):
    """Otherwise a migration was edited. If it is not released yet, make the fixture again."""
    new = Webarc(tmp_path / "new", database=copy.database and new_database())
    new("config", "set", "depth", 1, env={"WEBARC_DATABASE": new.database or ""})
    copy("overview")
    assert format_of(copy) == format_of(new) == NEWEST.number
    assert schema_of(copy) == schema_of(new)


# Stores


@each_format
def test_it_is_sound_and_has_all_its_rows(copy, fixture):
    assert copy.rows("verify") == []
    assert set(fixture.rows()) == {*LISTINGS, *ROUTES}
    assert_same_rows(copy, fixture, LISTINGS)


@each_format
def test_it_is_served_as_before(copy, fixture):
    kept, rows = fixture.kept, fixture.rows()
    copy("index")
    assert [hit["url"] for hit in copy.rows("search", "библиотека")] == [TOWN + "novosti"]
    events = copy.rows("event", "list", "--after", kept["after_3_events"])
    assert events[0]["time"] == rows["Event"][3]["time"]
    assert len(events) == len(rows["Event"]) - 3
    with contextlib.closing(Serving(copy)) as server:
        check_tokens(server, kept)
        check_replay(server)
        assert (
            Visitor(server).log_in("keeper", kept["password"]).get("/account/tokens").status == 200
        )
        keeper = f"Bearer {copy('user', 'token', 'keeper').out.strip()}"
        check_rows(server, keeper, rows)
        check_bodies(server, keeper, rows["Capture"])
        after = quote(kept["after_5_captures_by_falling_url"])
        page = server.ask(f"/api/captures?sort=-url&after={after}", Authorization=keeper)
        urls = sorted((capture["url"] for capture in rows["Capture"]), reverse=True)
        assert json.loads(page.body)["rows"][0]["url"] == urls[5]


def check_tokens(server, kept):
    visitor = {"Authorization": f"Bearer {kept['api_token']}"}
    assert b'"visitor"' in server.ask("/api", **visitor).body
    resumption = quote(kept["after_2_oai_identifiers"])
    assert (
        b"<identifier>"
        in server.ask(f"/oai?verb=ListIdentifiers&resumptionToken={resumption}").body
    )


def check_replay(server):
    def replay(url):
        host = server.address.replace("127.0.0.1", "replay.localhost")
        return server.ask(f"/web/9000id_/{url}", Host=host)

    assert b"on Friday" in replay(TOWN + "news").body
    for withheld in (TOWN + "hidden", TOWN + "minutes", "http://herald.example/"):
        assert 400 <= replay(withheld).status < 500


def check_rows(server, keeper, rows):
    for kind, route in ROUTES.items():
        page = json.loads(server.ask(f"/api/{route}?limit=1000", Authorization=keeper).body)
        assert as_known(page["rows"], rows[kind]) == rows[kind], kind


def check_bodies(server, keeper, captures):
    lacking = set()
    for capture in captures:
        answer = server.ask(
            f"/api/captures/{capture['id']}/body?part=payload", Authorization=keeper
        )
        if answer.status == 200:
            assert f"sha256:{hashlib.sha256(answer.body).hexdigest()}" == capture["digest"]
        else:
            lacking.add(capture["url"])
    assert lacking == {TOWN + "letter.rtf", "http://old.example/elsewhere"}


@each_format
def test_work_goes_on_in_it(copy, fixture, serve, tmp_path):
    """The fixture's sites are reached through a proxy, as they were when it was made."""
    web = serve()
    copy("config", "set", "proxy", web.url())
    etag = re.search(r'ETag: (".*")', copy.cat(TOWN, "--headers").decode())[1]
    web.routes[TOWN] = unless_unchanged(html("", etag=etag))
    web.routes[TOWN + "news"] = html(copy.cat(TOWN + "news"))
    web.routes[TOWN + "minutes"] = html("The council met again.")
    third = copy.harvest("town")
    storage = {capture["url"]: capture["storage"] for capture in copy.captures(third)}
    paths = ["", "news", "minutes"]
    assert [storage[TOWN + path] for path in paths] == ["not-modified", "duplicate", "stored"]
    assert TOWN + "hidden" not in web.paths
    assert web.requests_for(TOWN)[0].headers["x-pass"] == "made-up"

    rest = {"status": 206, "etag": '"reel"', "content_range": "bytes 70000-79999/80000"}
    web.routes[SLOW + "reel.txt"] = reply("rest\n" * 2000, **rest)
    resumed = copy.harvest("slow")
    assert (resumed["number"], resumed["state"]) == (1, "complete")
    assert not {SLOW, SLOW + "two"} & set(web.paths)
    assert web.requests_for(SLOW + "one")[0].headers["cookie"] == "seen=yes"
    assert copy.cat(SLOW + "reel.txt") == b"reel\n" * 14000 + b"rest\n" * 2000

    captures = copy.rows("capture", "list")
    assert copy.rows("reindex") == copy.rows("backup", tmp_path / "backup") == []
    assert copy.rows("capture", "list") == captures


@each_format
def test_its_backup_is_restored(webarc, fixture, tmp_path):
    with tarfile.open(unpack(fixture.folder / "backup.tar.gz", tmp_path)) as archive:
        archive.extractall(tmp_path)
    assert webarc.rows("restore", tmp_path / "backup") == []
    assert_same_rows(webarc, fixture, ["Capture", "Card", "Document", "Rights", "User"])


@each_format
@pytest.mark.engine("sqlite")
def test_its_files_alone_give_the_captures_back(copy, fixture):
    def whole(captures):
        return {(row["id"], row["digest"]) for row in captures if row["url"] != TOWN + "letter.rtf"}

    (copy.store / "webarc.db").unlink()
    assert copy.rows("reindex") == []
    assert whole(copy.rows("capture", "list")) == whole(fixture.rows()["Capture"])


@each_format
def test_its_index_of_duplicates_is_read(fixture, tmp_path):
    script = """import sys, webarc
with webarc.Dedup(sys.argv[1], look_for="near") as index:
    print(index.find(text=sys.argv[2] + " Amen.").key, index.find(b"\\x89 no text").key)"""
    index = unpack(fixture.folder / "dedup.db.gz", tmp_path)
    found = run(BUILD / "python/run", "-c", script, index, fixture.kept["dedup_text"])
    assert found.out == "report picture\n"


# A later format


@pytest.mark.parametrize("fixture", [NEWEST], ids=repr)
def test_a_migration_is_whole_or_undone_and_shuts_older_releases_out(copy, fixture, tmp_path):
    later = Webarc(copy.store, HOSTS / "next_format", copy.database)
    before = schema_of(copy)
    assert "no_such_table" in later("overview", code=1, env={"MIGRATION_FAILS": 1}).err
    assert (format_of(copy), schema_of(copy)) == (fixture.number, before)
    copy("overview")

    old_marker = (copy.store / "webarc.json").read_text()
    assert later.rows("verify") == []
    assert format_of(later) == fixture.number + 1
    sites = [(site["name"], "none") for site in fixture.rows()["Site"]]
    remarks = "SELECT body, motto FROM remark JOIN site ON site.id = site_id ORDER BY site.id"
    assert later.sql(remarks) == sites
    assert_same_rows(later, fixture, ["Site", "Capture", "Card"])

    later("backup", tmp_path / "backup")
    assert "newer release" in Webarc(tmp_path / "new")("restore", tmp_path / "backup", code=1).err
    assert_is_refused(copy, fixture.number)
    # As after a crash between the commit and the marker.
    (copy.store / "webarc.json").write_text(old_marker)
    assert_is_refused(copy, fixture.number)
    later("overview")
    assert format_of(later) == fixture.number + 1


def assert_is_refused(webarc, known):
    before = contents(webarc.store)
    for command in (["site", "list"], ["reindex"]):
        message = webarc(*command, code=1).err
        assert f"format {known + 1}, from a newer release" in message
        assert f"up to format {known}" in message
    assert contents(webarc.store) == before


# Programs


@pytest.fixture
def observatory(serve):
    """The URL of the frozen programs' site, which has an OAI-PMH endpoint too."""
    folder = PROGRAMS / "site"
    routes = {f"/{path.name}": html(path.read_bytes()) for path in folder.glob("*.html")}
    routes["/"] = routes["/index.html"]
    routes["/survey.rtf"] = reply((folder / "survey.rtf").read_bytes(), 200, "application/rtf")

    def other(request):
        verb = re.search(r"^/oai\?.*verb=(Identify|ListRecords)", request.path)
        if not verb:
            return reply(status=404)
        return reply((folder / f"oai.{verb[1]}").read_bytes(), 200, "text/xml")

    return serve(routes | {"*": other}).url()


@pytest.mark.engine("sqlite")
@pytest.mark.parametrize("fixture", FIXTURES[:1], ids=repr)
class TestFrozen:
    DONE = "all is as in 1.0\n"

    def test_the_c_program(self, copy, observatory, new_database, tmp_path):
        result = run(HOSTS / "frozen", copy.store, observatory, new_database(), cwd=tmp_path)
        assert result.out == self.DONE

    def test_the_python_script(self, copy, observatory, tmp_path):
        script = [BUILD / "python/run", PROGRAMS / "frozen.py", copy.store, observatory]
        with contextlib.closing(Serving(copy)) as server:
            assert run(*script, server.url("/"), cwd=tmp_path).out == self.DONE

    def test_the_shell_script(self, copy, observatory, tmp_path):
        script = ["sh", PROGRAMS / "frozen.sh", copy.store, observatory]
        result = run(*script, cwd=tmp_path, env={"PATH": f"{BUILD}:{os.environ['PATH']}"})
        assert result.out == self.DONE
