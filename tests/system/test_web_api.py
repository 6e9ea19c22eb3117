"""The JSON API, held against its OpenAPI document and against the command line's --json."""

import csv
import gzip
import io
import json
import re
from pathlib import Path

import jsonschema
import pytest

from support.api import Api
from support.paths import SOURCE
from support.process import wait_until
from support.replies import html, page, reply
from support.serving import Serving
from support.web import MARKUP, ROLES, File, add_users, routes

OFFICIAL_SCHEMA = Path("/usr/share/openapi-specification/schemas/v3.0/schema.json")
REPORT = b"{\\rtf1 The fishing quota of the northern sea is raised this year}"
LISTS = {
    "audit": "user audit",
    "blocks": "rights blocks",
    "campaigns": "campaign list",
    "captures": "capture list",
    "collections": "collection list",
    "decisions": "snapshot log",
    "documents": "document list",
    "domains": "campaign domains",
    "duplicates": "document duplicates",
    "events": "event list",
    "extractions": "extraction list",
    "grants": "rights grants",
    "issues": "serial issues",
    "judgements": "document history",
    "queue": "queue list",
    "records": "record list",
    "restraints": "restraint list",
    "revisions": "record history",
    "rights": "rights list",
    "rule-sets": "rules list",
    "serials": "serial list",
    "settings": "config list",
    "sites": "site list",
    "snapshots": "snapshot list",
    "tokens": "user tokens",
    "users": "user list",
    "versions": "document versions",
}


@pytest.fixture
def api(webarc):
    add_users(webarc)
    tokens = {role: webarc("user", "token", role).out.strip() for role in ROLES[1:]}
    server = Serving(webarc)
    yield Api(server, tokens)
    assert "webarc:" not in server.close().err


def in_any_order(rows):
    return sorted(json.dumps(row) for row in rows)


def harvest(webarc, api):
    count = api("harvest-site", site="herald", role="editor")["snapshots"]
    webarc("run", "--once")
    return api("show-snapshot", site="herald", snapshot=count + 1)


def add_and_steer_a_site(webarc, api, url):
    settings = {"delay": 0, "allow-addresses": ["127.0.0.1"], "schedule": "never", "depth": 1}
    wanted = {"name": "herald", "seeds": [url], "collections": ["law"], "settings": settings}
    made = api.ask("add-site", wanted)
    assert api.visitor.ask(made.headers["Location"]).status == 401
    assert made.json == api("show-site", site="herald") == webarc.row("site", "show", "herald")
    api.refusal(409, "add-site", wanted)
    changes = {"title": MARKUP, "settings": {"depth": None, "retries": "0"}}
    site = api("change-site", changes, site="herald", role="editor")
    assert (site["title"], site["collections"]) == (MARKUP, ["law"])
    assert site["settings"].keys() == {"delay", "allow-addresses", "schedule", "retries"}
    in_force = webarc.rows("config", "list", "--site", "herald")
    assert api.rows("list-site-settings", site="herald") == in_force
    assert api("retire-site", site="herald")["retired"]
    assert "retired" in api.refusal(400, "harvest-site", site="herald")["error"]
    assert api("reinstate-site", site="herald")["retired"] is None
    for deed, states in [("harvest", ["waiting"]), ("pause", ["paused"]), ("stop", [])]:
        api(f"{deed}-site", site="herald")
        assert [visit["state"] for visit in api.rows("list-queue")] == states


def read_captures(webarc, api, url):
    capture = api("find-copy", url=url + "report.rtf", site="herald", at="2099")
    assert capture == api("show-capture", capture=capture["id"])
    download = api.ask("download-body", capture=capture["id"])
    assert download.body == REPORT
    assert download.headers["Content-Disposition"].startswith("attachment")
    sent = api.ask("download-body", capture=capture["id"], part="payload").body
    assert gzip.decompress(sent) == REPORT
    assert api.ask("download-body", capture=capture["id"], part="headers").body[:5] == b"HTTP/"
    assert "fishing quota" in api("show-text", capture=capture["id"])["text"]
    for name in ("show-capture", "download-body", "show-text"):
        api.refusal(404, name, capture=capture["id"], role="reader")
    assert api.rows("search", q="quota", role="reader") == []
    hits = api.rows("search", q="quota", limit=1)
    assert (hits, len(hits)) == (webarc.rows("search", "quota"), 2)
    assert api("count-hits", q="quota", url=capture["url"])["formats"] == {"rtf": 1}
    assert api("why", url=url + "absent") == webarc.row("why", url + "absent")
    log = api.ask("download-log", site="herald", snapshot=1).body
    assert log == webarc("snapshot", "log", "herald", "1").stdout


def compare_and_judge_snapshots(webarc, api, server):
    server.routes["/2026/1.html"] = html("<p>one 2 three four five six seven eight nine ten 11")
    server.routes["/"] = page("2026/1.html")
    last = api("list-events", limit=1000)["last"]
    assert api("list-events", after=last) == {"rows": [], "next": None, "last": last}
    assert harvest(webarc, api)["verdict"] == "held"
    assert {event["snapshot"] for event in api.rows("list-events", after=last)} - {None} == {2}
    differences = api.rows("diff-snapshots", site="herald", limit=1, **{"from": 1, "to": 2})
    assert differences == webarc.rows("diff", "herald", "1", "2")
    (issue,) = api.rows("diff-snapshots", site="herald", **{"url.contains": "1.html"})
    pair = {"capture": issue["new_capture"], "from": issue["old_capture"]}
    hunks = api.rows("diff-captures", limit=1, **pair)
    assert [(hunk["gone"], hunk["added"]) for hunk in hunks] == [("two", "2"), ("eleven", "11")]
    assert api("reject-snapshot", site="herald", snapshot=2)["verdict"] == "rejected"
    assert api("approve-snapshot", site="herald", snapshot=2)["current"]


def select_documents(api):
    api("set-criteria", {"text": "Only reports.\n"}, role="editor")
    assert api("show-criteria", role="contributor") == {"text": "Only reports.\n"}
    first = api.rows("list-documents")[0]["id"]
    judged = api("reject-document", {"reason": MARKUP}, document=first, role="editor")
    assert [judged[key] for key in ("judged_by", "reason")] == ["editor", MARKUP]
    assert api("undo-document", document=first)["selection"] == "pending"
    assert api("accept-document", document=f"{first}.1")["selection"] == "accepted"
    form = {"site": "herald", "title": "By hand", "file": File("ü.rtf", b"{\\rtf1 Minutes}")}
    deposit = api("deposit-document", form=form, role="editor")
    assert (deposit["file_name"], deposit["depositor"]) == ("ü.rtf", "editor")
    assert api("show-document", document=deposit["id"]) == deposit
    assert api.refusal(400, "deposit-document", form=form | {"titel": "a"})["field"] == "titel"


def write_records(webarc, api):
    terms = {"title": ["Law", "Pravo"], "languages": {"title": [None, "hr"]}, "date": ["someday"]}
    card = api("add-record", terms | {"creator": ["The ministry"]}, role="contributor")
    record = card["id"]
    assert "someday" in card.pop("warnings")[0]
    assert card == api("show-record", record=record) == webarc.row("record", "show", record)
    whole = api("show-terms", record=record)
    assert whole == json.loads(webarc("record", "show", record, "--format", "json").out)
    api("change-record", {"creator": ["The court"], "date": []}, record=record)
    api.refusal(409, "change-record", {"creator": ["The city"]}, record=record, revision=1)
    merged = api("change-record", whole | {"subject": ["law"]}, record=record, revision=1)
    assert (merged["creator"], merged["date"], merged["subject"]) == (["The court"], [], ["law"])
    assert api("show-terms", record=record)["languages"] == terms["languages"]
    assert api("show-terms", record=record, revision=1) == whole
    api.refusal(404, "show-record", record=record, role="reader")
    api("publish-record", record=record, role="contributor")
    assert api("show-record", record=record, role="reader")["owner"] is None
    assert api("withdraw-record", record=record)["state"] == "withdrawn"
    others = api("add-record", whole | {"title": ["Other"], "state": "published"})
    assert (others["id"] != record, others["state"]) == (True, "published")
    api.refusal(403, "withdraw-record", record=others["id"], role="contributor")


def fill_the_other_lists(webarc, api, tmp_path):
    (tmp_path / "domains").write_text("one.test\n")
    webarc("rights", "set", "herald", "--access", "research", "--file", tmp_path / "domains")
    assert api.ask("download-agreement", site="herald").body == b"one.test\n"
    webarc("rights", "grant", "herald", "reader", "2099")
    webarc("rights", "block", "http://blocked.test/", "--reason", "asked")
    webarc("restraint", "slow", "slow.test", "10")
    webarc("rules", "set", "ads", "--cut", "buy")
    worker = webarc.start("run")
    wait_until(lambda: api.rows("list-workers"))
    worker.kill()
    webarc("campaign", "set", "national", tmp_path / "domains")
    api("harvest-site", site="herald")


def test_every_operation_does_what_the_document_says(webarc, api, serve, tmp_path):
    server = serve(
        {
            "/": page("report.rtf", "twin.rtf", "2026/1.html"),
            "/report.rtf": reply(gzip.compress(REPORT), content_encoding="gzip"),
            "/twin.rtf": reply(REPORT + b"\n"),
            "/2026/1.html": html("<p>one two three four five six seven eight nine ten eleven"),
        }
    )
    add_and_steer_a_site(webarc, api, server.url("/"))
    webarc("serial", "set", "herald", "{year}/{n}.html")
    assert harvest(webarc, api)["state"] == "complete"
    read_captures(webarc, api, server.url("/"))
    compare_and_judge_snapshots(webarc, api, server)
    select_documents(api)
    write_records(webarc, api)
    fill_the_other_lists(webarc, api, tmp_path)

    for name, command in LISTS.items():
        once = {"other_preferred": "true"} if name == "duplicates" else {}
        rows = api.rows(f"list-{name}", **once)
        assert rows, name
        if name != "decisions":  # of which the command lists one snapshot's
            assert in_any_order(rows) == in_any_order(webarc.rows(*command.split())), name
    times = [row["time"] for row in api.rows("list-documents", sort="-time", limit=1)]
    assert times == sorted((row["time"] for row in api.rows("list-documents")), reverse=True)
    by_url = webarc.rows("capture", "list", "--where", "status<300", "--sort", "-url")
    assert api.rows("list-captures", sort="-url", limit=2, **{"status.lt": 300}) == by_url
    table = api.ask("list-captures", sort="-url", csv=1, **{"status.lt": 300}).body
    listed = csv.DictReader(io.StringIO(table.decode("utf-8-sig")))
    assert [row["id"] for row in listed] == [row["id"] for row in by_url]
    assert api.rows("report") == webarc.rows("report")
    narrowed = api.rows("report", section="site", format="rtf", **{"sites.collections": "law"})
    assert narrowed == webarc.rows("report", "site", "--where", "format=rtf", "--site", "herald")
    assert api("show-overview")["pending_documents"] == 2
    assert [row["file"] for row in api.rows("list-captures", role="reader")][:1] == [None]
    assert [row["name"] for row in api.rows("list-users", role="editor")] == ["editor"]
    assert api("show-root", role="reader")["user"] == "reader"
    assert api("show-root", role="anonymous")["role"] == "anonymous"
    assert api("show-openapi") == api.document
    assert api.used == api.operations.keys()


@pytest.mark.engine("sqlite")
def test_the_document_is_valid_and_has_the_routes_and_every_kind(api):
    jsonschema.Draft4Validator(json.loads(OFFICIAL_SCHEMA.read_text())).validate(api.document)
    described = [(o["method"], o["path"], o["x-least-role"]) for o in api.operations.values()]
    served = [(r["method"], r["path"], r["role"]) for r in routes() if r["manner"] == "api"]
    assert sorted(described) == sorted(served)
    linked = set(re.findall(r'"#/components/schemas/(\w+)"', json.dumps(api.document)))
    assert linked == api.document["components"]["schemas"].keys()
    kinds = re.findall(r"WEBARC_KIND_(\w+) =", (SOURCE / "include/webarc/row.h").read_text())
    assert {kind.title().replace("_", "") for kind in kinds} - linked == {
        "RuleProposal"
    }  # a trial's
    guide = (SOURCE / "docs/web-api.md").read_text()
    assert [path for _, path, _ in served if path.rpartition("/")[2] + "`" not in guide] == []


@pytest.mark.engine("sqlite")
def test_mistakes_are_named_and_change_nothing(webarc, api, tmp_path):
    api("add-site", {"name": "a/b ü", "seeds": "a.test", "settings": {"login": "me:hush"}})
    site, audit = {"site": "a/b ü"}, webarc.rows("user", "audit")
    assert "hush" not in json.dumps([api("show-site", **site), api("list-site-settings", **site)])
    for name, body, arguments, field in [
        ("list-sites", None, {"colour": "red"}, "colour"),
        ("list-sites", None, {"added.like": "2026"}, "added.like"),
        ("list-sites", None, {"added": "soon"}, "added"),
        ("list-sites", None, {"limit": 0}, "limit"),
        ("list-sites", None, {"limit": 1001}, "limit"),
        ("list-sites", None, {"limit": [1, 2]}, "limit"),
        ("list-sites", None, {"csv": "yes"}, "csv"),
        ("list-sites", None, {"after": "1"}, None),
        ("list-sites", None, {"sort": "colour"}, None),
        ("show-site", None, site | {"title": "a"}, "title"),
        ("search", None, {}, "q"),
        ("search", None, {"q": "a", "sort": "url"}, "sort"),
        ("search", None, {"q": "a", "after": "x"}, "after"),
        ("report", None, {"section": "colour"}, "section"),
        ("report", None, {"limit": 1}, "limit"),
        ("download-body", None, {"capture": "a", "part": "tail"}, "part"),
        ("show-snapshot", None, site | {"snapshot": "last"}, "snapshot"),
        ("add-site", None, {}, None),
        ("add-site", ["b.test"], {}, None),
        ("change-site", {"title": "New", "depth": 3}, site, "depth"),
        ("change-site", {"added": None}, site, "added"),
        ("change-site", {"title": ["a", "b"]}, site, "title"),
        ("change-site", {"settings": []}, site, "settings"),
        ("change-site", {"settings": {"title": "a"}}, site, "title"),
        ("change-site", {"settings": {"dept": 3}}, site, "dept"),
        ("change-site", {"settings": {"depth": "deep"}}, site, "depth"),
        ("change-site", {"settings": {"cut": [{}]}}, site, "cut"),
        ("change-site", {"settings": {"login": "(secret)"}}, site, "login"),
        ("harvest-site", {"depth": 1}, site, "depth"),
        ("accept-document", {"reason": 1}, {"document": "a"}, "reason"),
        ("set-criteria", {}, {}, "text"),
        ("deposit-document", {"site": "a"}, {}, "file"),
        ("add-record", {"title": ["a"], "url": "http://a.test/"}, {}, "url"),
        ("add-record", {"title": ["a"], "state": "lost"}, {}, "state"),
        ("add-record", {"title": [True]}, {}, None),
    ]:
        assert api.refusal(400, name, body, **arguments).get("field") == field, (name, arguments)
    api.refusal(413, "set-criteria", {"text": "a" * 2**20})
    api.refusal(403, "list-sites", role="reader", **{"notes.contains": "a"})
    bearer = {"Authorization": f"Bearer {api.tokens['editor']}"}
    assert "not JSON" in api.visitor.ask("/api/sites", "POST", "{", **bearer).json["error"]
    assert api.visitor.ask("/api/sites", "DELETE", **bearer).headers["Allow"] == "GET, HEAD, POST"

    changes = api.components["schemas"]["SiteChanges"]["properties"]["settings"]["properties"]
    privileged = [name for name, each in changes.items() if "administrator may" in str(each)]
    assert {"allow-addresses", "ca-file"} <= set(privileged)
    absent = [(name, str(tmp_path / "absent")) for name in ("ca-file", "cookies", "upload-key")]
    for name, value in [*dict.fromkeys(privileged).items(), *absent, ("allow-addresses", "::1")]:
        body = {"settings": {name.replace("-", "_"): value}}
        assert name in api.refusal(403, "change-site", body, role="editor", **site)["error"]
    assert webarc.rows("user", "audit") == audit
    private = api("add-site", {"seeds": ["http://127.0.0.1:1/"]}, role="editor")
    assert "allow-addresses" not in private["settings"]


@pytest.mark.engine("sqlite")
def test_a_page_of_large_rows_ends_early(webarc, api):
    for number in range(6):
        webarc.sql("INSERT INTO event (time, type, detail) VALUES (0, ?, ?)", number, "a" * 2**20)
    assert len(api("list-events")["rows"]) == 4
    assert [row["type"] for row in api.rows("list-events")] == list("012345")
