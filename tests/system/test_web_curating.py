"""The staff's pages for documents, records, rights, users and reports."""

import csv
import io

import pytest

from support.office import rtf
from support.planted import plant_press
from support.serving import Serving
from support.web import MARKUP, PASSWORD, File, Visitor, add_users, form_fields, settled


@pytest.fixture
def server(webarc):
    add_users(webarc)
    serving = Serving(webarc)
    yield serving
    assert "webarc:" not in serving.close().err


def show(visitor, target, **arguments):
    return settled(visitor, visitor.get(target, **arguments))


def table(page):
    return list(csv.DictReader(io.StringIO(page.body.decode("utf-8-sig"))))


def ticks(page):
    return [box["value"] for box in page.main.all(name="ticked")]


def selections(webarc):
    """Of the documents, in their order. Their present versions must say the same."""
    versions = webarc.rows("document", "versions", "--where", "present=true")
    present = {row["document"]: row["selection"] for row in versions}
    rows = webarc.rows("document", "list")
    assert present == {row["id"]: row["selection"] for row in rows}
    return "".join(row["selection"][0] for row in rows)


def test_a_selector_goes_through_the_ministry(webarc, server, ministry):
    webarc.harvest(ministry.in_month(1), name="ministry", publisher="Ministry")
    editor = Visitor(server).log_in("editor")
    editor.submit(editor.get("/staff/documents/criteria"), "Save", criteria="Own\r\nand lasting")
    assert webarc("document", "criteria").out.strip() == "Own\nand lasting"
    ids = [row["id"] for row in webarc.rows("document", "list")]
    listed = editor.get("/staff/documents")
    assert ticks(listed) == [f"{each}.1" for each in ids]

    first = editor.get(listed.link("Go through them"))
    assert "Own and lasting" in first.text
    assert len(first.main.all(css="sheet")[0].text) > 500
    second = editor.submit(first, "Accept", why="Theirs")
    assert ids[1] in second.target
    third = editor.get(second.link("Next"))
    fourth = editor.submit(third, "Reject")
    assert (ids[3] in fourth.target, selections(webarc)) == (True, "aprppp")
    assert editor.submit(fourth, "Undo").target == third.target
    assert "That changed nothing." in editor.submit(fourth, "Undo").notice
    assert not editor.get(fourth.target).main.all(css="undo")
    assert selections(webarc) == "appppp"
    again = editor.get(first.target)
    assert "Accepted: Theirs" in again.text
    assert "Draft" in editor.get(again.link("Its record")).text
    assert not editor.submit(again, "Accept").main.all(css="undo")

    twin = webarc.rows("document", "list", "--where", "likeness=twin", "--where", "format=pdf")[0]
    sides = editor.get(f"/staff/document/{twin['id']}")
    left, right = sides.main.all(css="sheet")
    assert left.text == right.text
    assert "The two have the same words" in sides.text
    after = editor.submit(sides, "Accept this, reject the other")
    assert sorted(selections(webarc)) == list("aapppr")
    editor.submit(after, "Undo")
    assert selections(webarc) == "appppp"

    # What was revised while its page was open stays pending, and is shown beside what was judged.
    webarc.harvest(ministry.in_month(3), name="ministry")
    editor.submit(sides, "Accept")
    revised = editor.get(f"/staff/document/{twin['id']}?with={twin['id']}.1")
    assert revised.main.one("h1").text.endswith("Pending Revised")
    assert revised.main.all("ins")
    earlier = revised.main.all(css="side")[1]
    assert ("Version 1" in earlier.text, earlier.one(css="badge").text) == (True, "Accepted")
    assert ticks(show(editor, "/staff/documents", change="revised")) == [f"{twin['id']}.2"]
    webarc.harvest(ministry.in_month(1), name="ministry")
    assert selections(webarc).count("a") == 2


def deposit(visitor, number, status=200, **more):
    file = File(f"{number}.rtf", rtf(f"Paper {number}"))
    fields = {"site": "press", "file": file, "title": f"Paper {number}"} | more
    form = visitor.get("/staff/documents/deposit")
    return visitor.submit(form, "Deposit the file", fields, status=status)


def test_deposits_and_decisions_on_many(webarc, server):
    webarc("site", "add", "https://press.test/", "--name", "press")
    editor, colleague = (Visitor(server).log_in(name) for name in ("editor", "administrator"))
    assert "No document waits" in editor.get("/staff/documents").text
    for field, wrong in [("site", "none"), ("url", "http://["), ("file", File("empty", b""))]:
        form = deposit(editor, 0, status=422, **{field: wrong})
        assert form.main.one(aria_invalid="true")["name"] == field
        assert form.main.one(name="title")["value"] == "Paper 0"
    pages = [deposit(editor, number) for number in range(5)]
    assert "4.rtf" in pages[4].text
    assert webarc.rows("document", "list")[0]["depositor"] == "editor"

    listed = editor.get("/staff/documents?all=1&limit=3")
    every = ticks(listed) + ticks(editor.get(listed.link("Next page")))
    form = editor.submit(listed, "Accept the ticked", why="Kept", status=422)
    assert form.main.one(name="why")["value"] == "Kept"
    editor.submit(listed, "Reject the ticked", ticked=every[:1])
    done = editor.submit(listed, "Reject the ticked", ticked=every[:3])
    assert ("and 1 more" in done.notice, selections(webarc)) == (True, "rrrpp")
    assert editor.submit(done, "Undo").notice == "2 decisions were undone."
    assert selections(webarc) == "rpppp"

    done = settled(editor, editor.submit(listed, "Accept all", why_all="All ours"))
    assert (done.notice, selections(webarc)) == ("5 documents were accepted.", "aaaaa")
    colleague.post("/staff/documents", ruling="reject", ticked=every[4])
    assert settled(editor, editor.submit(done, "Undo")).notice == "4 decisions were undone."
    assert selections(webarc) == "rpppr"
    narrowed = show(editor, "/staff/documents", **{"title.contains": "2"})
    settled(editor, editor.submit(narrowed, "Reject all"))
    assert selections(webarc) == "rprpr"
    assert len(table(editor.get("/staff/documents?csv=1"))) == 2
    assert "Paper 4" in show(editor, "/staff/documents/judgements", who="administrator").text
    assert "soon" in editor.get("/staff/documents?time.ge=soon", status=400).notice
    assert not Visitor(server).log_in("contributor").get(pages[1].target).main.all("form")


def typed(page, **values):
    """The record's form, with each of these in the place of its term's first value."""
    fields = form_fields(page.main.one("form", id="record"))
    for term, value in values.items():
        fields["value"][fields["term"].index(term)] = value
    return {"value": fields["value"]}


def test_records_are_warned_of_merged_and_published(webarc, server):
    contributor, editor = (Visitor(server).log_in(name) for name in ("contributor", "editor"))
    blank = contributor.get("/staff/records/new")
    law = typed(blank, title="Law Review", identifier="https://law.test/", description="a\r\nb")
    mine = contributor.submit(blank, "Save", law)
    card = webarc.row("record", "list")
    assert (card["description"], card["state"]) == (["a\nb"], "draft")

    blank = editor.get(blank.target)
    held = editor.submit(blank, "Save", typed(blank, title="The Law Review"))
    assert "Not saved yet" in held.notice
    assert held.link("See that record") == mine.target
    double = editor.submit(held, "Check", typed(held, identifier="http://www.law.test"))
    assert card["id"] in editor.submit(double, "Save", status=422).notice
    assert len(webarc.rows("record", "list")) == 1
    other = editor.submit(held, "Save")
    assert "Only an editor" in contributor.get(other.target).notice
    contributor.post("/staff/records", state="published", ticked=other.target[-12:], status=403)

    theirs = editor.get(mine.target)
    editor.submit(theirs, "Save", typed(theirs, publisher="Faculty", title="Law Reviews"))
    clash = contributor.submit(mine, "Save", typed(mine, title="Annals", subject="law"), status=422)
    assert "Law Reviews" in clash.notice
    assert clash.main.one(id="term-title")["value"] == "Annals"
    merged = contributor.submit(clash, "Save mine over theirs")
    card = webarc.row("record", "show", card["id"])
    assert (card["title"], card["publisher"], card["subject"]) == (["Annals"], ["Faculty"], ["law"])
    assert "title: Law Reviews" in [line.text for line in merged.main.all("del")]

    fields = form_fields(merged.main.one("form", id="record"))
    wrong = contributor.submit(merged, "Save", language=["?", *fields["language"][1:]], status=422)
    assert wrong.main.all(aria_invalid="true")[0]["value"] == "Annals"
    public, visitor = f"/record/{card['id']}", Visitor(server)
    visitor.get(public, status=404)
    published = contributor.submit(merged, "Save and publish")
    assert "Annals" in visitor.get(public).text
    contributor.submit(published, "Withdraw")
    visitor.get(public, status=404)
    contributor.submit(contributor.get(mine.target, revision=1), "Save")
    card = webarc.row("record", "show", card["id"])
    assert (card["title"], card["publisher"]) == (["Law Review"], [])
    listed = editor.get("/staff/records")
    done = editor.submit(listed, "Publish the ticked", ticked=ticks(listed))
    assert done.notice == "2 records were published."


def test_rights_grants_and_blocks_decide_who_sees(webarc, server):
    webarc("site", "add", "https://press.test/", "--name", "press")
    administrator, reader = (Visitor(server).log_in(name) for name in ("administrator", "reader"))
    deposit(administrator, 1, url="https://press.test/papers/1.rtf")
    copy = "/copy/" + webarc.row("document", "list")["capture"]

    def seen():
        return [visitor.ask(copy).status == 303 for visitor in (Visitor(server), reader)]

    rules = administrator.get("/staff/rights")
    assert "none" in administrator.submit(rules, "Continue", rule_site="none", status=422).notice
    form = administrator.submit(rules, "Continue", rule_site="press")
    wrong = administrator.submit(form, "Save", embargo="soon", holder="Press", status=422)
    assert seen() == [False, False]
    signed = File("ugovor č.html", b"<script>1</script>")
    rules = administrator.submit(wrong, "Save", embargo="", access="open", file=signed)
    assert seen() == [True, True]
    file = administrator.get(rules.link(signed.name))
    assert (file.body, file.headers["Content-Type"]) == (signed.content, "application/octet-stream")
    assert file.headers["Content-Disposition"].startswith("attachment")
    administrator.submit(form, "Save", agreement="12/2026")  # opened before the other change
    rule = webarc.row("rights", "list")
    assert (rule["access"], rule["holder"], rule["agreement"]) == ("open", "Press", "12/2026")

    within = {"rule_site": "press", "rule_within": "https://press.test/papers/"}
    administrator.submit(administrator.submit(rules, "Continue", within), "Save", access="research")
    assert seen() == [False, False]
    grants = administrator.get("/staff/rights/grants")
    grant = {"grant_site": "press", "grant_reader": "reader", "grant_until": "2999"}
    administrator.submit(grants, "Give a grant", grant, grant_until="2001", status=422)
    grants = administrator.submit(grants, "Give a grant", grant)
    assert seen() == [False, True]
    administrator.submit(grants, "Take back")
    assert seen() == [False, False]
    administrator.submit(administrator.submit(rules, "Continue", within), "Remove the rule")
    assert seen() == [True, True]

    blocks = administrator.get("/staff/rights/blocks")
    block = {"block_target": "https://press.test/papers/1.rtf", "block_extent": "bytes"}
    blocks = administrator.submit(blocks, "Block it", block)
    assert seen() == [False, False]
    assert "Lifted on" in administrator.submit(blocks, "Lift").text
    assert seen() == [True, True]
    assert "Press" in show(administrator, "/staff/reports", section="holder").text


def test_users_and_the_audit_log(webarc, server):
    administrator = Visitor(server).log_in("administrator")
    users = administrator.get("/staff/users")
    administrator.submit(users, "Add a user", new_name="editor", status=422)
    page = administrator.submit(users, "Add a user", new_name="new one", new_role="editor")
    administrator.submit(page, "Set the password", password="short", status=422)
    administrator.submit(page, "Set the password", password=PASSWORD)
    newcomer = Visitor(server).log_in("new one")
    newcomer.get("/staff/documents/deposit")
    webarc("user", "token", "new one")
    page = administrator.submit(page, "Change the role", role="contributor")
    newcomer.get("/staff/documents/deposit", status=403)
    page = administrator.submit(page, "Revoke")
    assert webarc.row("user", "tokens")["revoked"]
    assert "Enable this user" in administrator.submit(page, "Disable this user").text
    assert newcomer.ask("/account").status == 303
    administrator.post("/staff/user?name=administrator", role="reader", status=422)

    log = administrator.get("/staff/audit")
    assert "user disable" in log.main.one("tbody").all("tr")[0].text
    narrowed = settled(administrator, administrator.submit(log, "Filter", who="new one"))
    assert "user login" in narrowed.main.one("tbody").one("tr").text
    assert len(table(administrator.get(log.link("Download as CSV")))) == len(
        webarc.rows("user", "audit")
    )


def test_reports_add_up(webarc, server, serve):
    staff = Visitor(server).log_in("administrator")
    plant_press(webarc, serve, staff)
    webarc.sql("UPDATE capture SET time = time - ? WHERE format = 'rtf'", 100 * 86400_000)
    report = show(staff, "/staff/reports")
    rows = table(staff.get(report.link("Download the whole report as CSV")))
    assert rows == list(csv.DictReader(io.StringIO(webarc("report", "--csv").out.lstrip("\ufeff"))))
    assert "'=" + MARKUP in [row["name"] for row in rows]
    months = [row for row in rows if row["section"] == "month"]
    bars = report.main.all(css="columns")[1].all("rect")
    heights = [float(bar["height"][:-1]) for bar in bars]
    assert heights[0] / heights[1] == pytest.approx(
        int(months[0]["bytes"]) / int(months[1]["bytes"])
    )
    assert float(bars[1]["x"][:-1]) > 3 * float(bars[0]["width"][:-1])  # the empty months between
    assert "Nothing has been harvested" in show(staff, "/staff/reports", until="2001").text
    assert "soon" in staff.get("/staff/reports", since="soon", status=400).notice
    assert "No site needs" in show(staff, "/staff/reports", section="attention").text
