"""The staff's pages about sites, their snapshots and the queue."""

import contextlib

import pytest

from support.ministry import NOISE
from support.process import wait_until
from support.replies import Gate, after, page, reply
from support.serving import Serving
from support.web import File, Visitor, add_users, settled


@contextlib.contextmanager
def serving(webarc, *options):
    server = Serving(webarc, "127.0.0.1:0", *options)
    yield server
    assert "webarc:" not in server.close().err


@pytest.fixture
def server(webarc):
    add_users(webarc)
    webarc("config", "set", "delay", "0")
    with serving(webarc) as running:
        yield running


def cells(shown):
    return [[cell.text for cell in row.all("td")] for row in shown.main.all("tr") if row.all("td")]


def figures(shown):
    return [figure.text for figure in shown.main.all(css="figure")]


def test_settings_forms_change_only_what_was_changed_and_keep_secrets(webarc, server):
    editor, administrator = (Visitor(server).log_in(name) for name in ("editor", "administrator"))
    form = administrator.get("/staff/settings")
    administrator.submit(form, "Save", preset="documents", proxy="http://me:hush@proxy.test:1")
    assert webarc("config", "get", "preset").out == "documents\n"

    assert "pdf" in editor.get("/staff/sites/new").main.one(name="keep")["placeholder"]
    typed = {
        "seed": "a.test\r\nb.test\r\n",
        "name": "a/b c",
        "exclude": "x,y\n\nz",
        "login": "u:hush",
    }
    form = editor.submit(
        editor.get("/staff/sites/new"), "Add the site", typed, depth="deep", status=422
    )
    assert form.main.one(aria_invalid="true")["name"] == "depth"
    assert form.main.one(name="exclude").raw_text.strip() == "x,y\n\nz"
    assert b"hush" not in form.body
    shown = editor.submit(form, "Add the site", depth="2", login="u:hush", collection="law, arts")
    site = webarc.row("site", "show", "a/b c")
    assert (site["seeds"], site["collections"]) == (
        ["http://a.test/", "http://b.test/"],
        ["law", "arts"],
    )
    assert site["settings"].keys() == {"depth", "exclude", "login"}

    form = editor.get(shown.link("Settings"))
    names = [label["for"].removeprefix("field-") for label in form.main.all("label")]
    assert names.index("depth") < names.index("subdomains")
    assert {row["name"] for row in webarc.rows("config", "list", "--site", "a/b c")} < set(names)
    assert "pdf" in form.main.one(name="keep")["placeholder"], "as the preset has it"
    assert "disabled" in form.main.one(name="cookies").attributes
    assert b"hush" not in form.body + administrator.get("/staff/settings").body
    assert "hush" not in webarc("config", "list", "--site", "a/b c").out
    webarc("site", "set", "a/b c", "depth", "7")
    editor.submit(form, "Save", exclude="", title="Both")
    settings = webarc.row("site", "show", "a/b c")["settings"]
    assert (settings.keys(), settings["depth"]) == ({"depth", "login"}, "7")

    assert "cookies" in editor.post(form.target, cookies="/a/file", status=403).notice
    assert b"hush" not in editor.post(form.target, header="hush", status=422).body
    administrator.submit(administrator.get(form.target), "Save", clear="login", bind="127.0.0.1")
    assert webarc.row("site", "show", "a/b c")["settings"].keys() == {"depth", "bind"}


def test_sites_are_imported_after_a_preview_and_sorted_into_collections(webarc, server):
    editor = Visitor(server).log_in("editor")
    table = File("list.csv", "Web;Naziv\na.test;Đakovo\nb.test;B\nftp://;C\n".encode("cp1250"))
    form = editor.get("/staff/sites/import")
    form = editor.submit(form, "Preview", file=table, map="Nowhere=url", status=422)
    assert "list.csv: " in form.notice.lower()
    assert "/" not in form.notice
    more = {"map": "Web=url\r\nNaziv=title", "encoding": "windows-1250", "collection": "law"}
    preview = settled(editor, editor.submit(form, "Preview", more, file=table))
    assert figures(preview) == [
        "2 to be added",
        "0 to be updated",
        "0 unchanged",
        "1 to be skipped",
    ]
    assert webarc.rows("site", "list") == []
    Visitor(server).log_in("administrator").get(preview.target, status=404)
    assert figures(settled(editor, editor.submit(preview, "Import")))[0] == "2 added"
    editor.submit(preview, "Import", status=404)
    assert [site["title"] for site in webarc.rows("site", "list")] == ["Đakovo", "B"]
    assert webarc.rows("user", "audit")[-1]["who"] == "editor"

    assert len(cells(editor.get("/staff/sites", **{"title.contains": "đAK"}))) == 1
    assert len(cells(editor.get("/staff/sites", **{"seeds.contains": "B.Test"}))) == 1

    listed = editor.get("/staff/sites")
    assert "Tick at least one" in editor.submit(listed, "Add to it", status=422).notice
    shown = settled(editor, editor.submit(listed, "Add to it", site="b.test", collection="arts"))
    assert [row[2] for row in cells(shown)] == ["law, arts"]
    settled(editor, editor.submit(listed, "Take out of it", site="b.test", collection="law"))
    form, to_all = editor.get("/staff/collection/arts"), "Set for all its sites"
    editor.submit(form, to_all, access="open", embargo="soon", status=422)
    settled(editor, editor.submit(form, to_all, access="research", embargo="2999"))
    assert "1 site in arts" in settled(editor, editor.submit(form, to_all, access="open")).notice
    rule = webarc.row("rights", "list")
    assert (rule["site"], rule["access"], rule["embargo"][:4]) == ("b.test", "open", "2999")
    settled(editor, editor.submit(editor.get("/staff/collection/arts"), "Rename", heir="culture"))
    shown = editor.submit(editor.get("/staff/collection/law"), "Dissolve the collection")
    assert [row[:2] for row in cells(settled(editor, shown))] == [["culture", "1"]]

    queue = settled(editor, editor.submit(listed, "Harvest now", site=["a.test", "b.test"]))
    assert "No worker is running" in queue.notice
    assert [row[0] for row in cells(editor.submit(queue, "Put last"))] == ["b.test", "a.test"]
    shown = editor.submit(editor.get("/staff/site/a.test"), "Retire")
    assert webarc.row("site", "show", "a.test")["retired"]
    editor.submit(shown, "Reinstate")
    assert not webarc.row("site", "show", "a.test")["retired"]


@pytest.mark.engine("sqlite")
def test_a_trial_outlives_its_request_and_proposes_rules(webarc, server, serve, ministry):
    administrator = Visitor(server).log_in("administrator")
    gate = Gate()
    slow = serve({"/": after(gate, page())})
    form = administrator.get("/staff/sites/new")
    waiting = administrator.submit(form, "Try it first", seed=slow.url())
    assert "It goes on if you leave" in waiting.text
    assert administrator.get("/staff/queue").link(f"Trial of {slow.url()}") == waiting.target
    assert "was stopped" in settled(administrator, administrator.submit(waiting, "Stop")).notice
    administrator.submit(form, "Try it first", seed=slow.url())  # and the server ends without it

    typed = {"seed": ministry.url, "name": "ministry", "exclude": "download", "cut-element": "nav"}
    trial = settled(administrator, administrator.submit(form, "Try it first", typed))
    assert "matches an exclude pattern" in trial.text
    assert webarc.rows("site", "list") == []
    administrator.submit(trial, "Add the site")
    rules = webarc.row("site", "show", "ministry")["settings"]["cut-element"]
    assert sorted(rules) == ["div.banner", "div.clock", "nav"]


def test_a_harvest_is_started_watched_paused_and_resumed(webarc, serve):
    add_users(webarc)
    gate = Gate()
    site = serve({"/": page("/slow"), "/slow": after(gate, reply("at last"))})
    webarc("site", "add", site.url(), "--name", "s", "--delay", "0", "--schedule", "never")
    with serving(webarc, "--jobs", "2") as server:
        editor = Visitor(server).log_in("editor")
        editor.submit(editor.get("/staff/site/s"), "Harvest now")
        wait_until(lambda: "2 fetched, 1 waiting" in editor.get("/staff").text)
        queue = editor.get("/staff/queue")
        assert "1 of 2 jobs in use" in queue.text
        assert queue.main.one("progress")["max"] == "3"
        now = webarc.row("overview")
        assert (now["crawls"], now["visits"], now["workers"]) == (1, 1, 1)
        editor.submit(queue, "Pause")
        wait_until(lambda: webarc.row("site", "show", "s")["state"] == "paused")
        gate.opened.set()
        editor.submit(editor.get("/staff/site/s"), "Resume")
        wait_until(lambda: "Complete" in editor.get("/staff/site/s").text)


def test_the_parking_month_is_held_compared_and_decided(webarc, server, ministry, dead_url):
    webarc.harvest(ministry.url, name="ministry", exclude="news.php.id=8")
    editor = Visitor(server).log_in("editor")
    form = editor.get("/staff/site/ministry/cleaning")
    assert "remove nothing" in form.text
    assert (
        editor.submit(form, "Preview", cut="(", status=422).main.one(aria_invalid="true")["name"]
        == "cut"
    )
    preview = editor.submit(form, "Preview", cut=NOISE)
    assert "Oglas" in preview.main.all("del")[0].text
    assert "cut" not in webarc.row("site", "show", "ministry")["settings"]
    form = editor.submit(preview, "Save")
    assert form.main.all("del")
    assert not editor.submit(form, "Preview", cut="").main.all("del")

    at = "/staff/site/ministry/snapshot/1"
    assert "matches an exclude pattern" in editor.get(at).text
    ((url, outcome, *_),) = cells(editor.get(at + "/log", outcome="refused"))
    assert (url, outcome) == (ministry.url + "news.php?id=8", "Refused")
    why = editor.get(at + "/why", url=url)
    assert why.link('To take it, change the setting "Exclude addresses".').endswith(
        "#field-exclude"
    )
    assert "Nothing that was harvested leads" in editor.get(at + "/why", url=url + "0").text

    webarc.harvest(ministry.in_month(5), code=3)
    webarc.harvest(dead_url, name="dead", code=1)
    dashboard = editor.get("/staff")
    pending = len(webarc.rows("document", "list", "--where", "selection=pending"))
    assert figures(dashboard) == [
        "1 held snapshot",
        "1 failing site",
        f"{pending} pending documents",
    ]
    assert webarc.row("overview")["stored_bytes"] == sum(
        f.stat().st_size for f in webarc.store.rglob("*.warc.gz")
    )
    assert len(cells(editor.get("/staff/sites", failing="true"))) == 1
    held = settled(editor, editor.get(dashboard.link("Review")))
    assert [side["title"] for side in held.main.all("iframe")] == [
        "Current: snapshot 1",
        "Held: snapshot 2",
    ]
    assert "Ministarstvo" in " ".join(gone.text for gone in held.main.all("del"))
    assert settled(editor, editor.get(held.link("See both side by side"))).main.all("ins")
    moved = settled(editor, editor.get(held.target, change="moved"))
    assert "Nothing matches" in moved.text

    assert "is rejected" in settled(editor, editor.submit(held, "Reject")).notice
    webarc("site", "retire", "dead")
    assert figures(editor.get("/staff"))[:2] == ["0 held snapshots", "0 failing sites"]
    assert webarc.row("site", "show", "ministry")["current"] == 1
    settled(editor, editor.submit(held, "Approve"))
    assert webarc.row("site", "show", "ministry")["current"] == 2
