"""Documents are followed across snapshots and addresses, and judged."""

import gzip
import time

import pytest

import webarc
from support.replies import html, redirect, reply
from support.shelf import docx, pdf, prose, shelf

ACT, PLAN, REPORT = (docx(prose(seed)) for seed in range(3))
ACT_AMENDED = docx(prose(0) + " as amended")


class Publisher:
    """A site whose files are replaced before each harvest, none of which is held."""

    def __init__(self, store, server, name, **settings):
        self.store, self.server, self.name = store, server, name
        store.add_site(server.url(), name=name, threshold=100, **settings)

    def publish(self, files, **routes):
        """Harvests, and gives what changed, by the documents' paths."""
        self.server.routes = shelf(files) | {f"/{path}": answer for path, answer in routes.items()}
        self.store.harvest(self.name)
        return {self.path(d): d.change for d in self.documents(change__ne="unchanged")}

    def path(self, row):
        return row.url and row.url.removeprefix(self.server.url())

    def documents(self, **query):
        return list(self.store.documents(site=self.name, **query))

    def __getitem__(self, path):
        (document,) = self.documents(url=self.server.url(f"/{path}"))
        return document


@pytest.fixture
def publisher(store, serve):
    return lambda name="ministry", **settings: Publisher(store, serve(), name, **settings)


def test_a_document_has_the_facts_of_its_time(store, publisher):
    site = publisher(publisher="Ministry", classification="0406")
    named = {"content_disposition": "attachment; filename=x; filename*=UTF-8''z%C4%8D.docx"}
    packed = reply(gzip.compress(ACT), content_encoding="gzip", **named)
    error = reply("<html><h1>Database error</h1></html>", content_type="application/pdf")
    changes = site.publish({"get?1": ("The <b>A</b>ct (DOCX, 2 kB)", packed), "b.pdf": error})
    assert changes == {"get?1": "new"}
    store.update_site(site.name, publisher="Agency", classification="0500")
    site.publish({"get?1": packed, "plan": PLAN})
    act = store.document(site["get?1"].id)
    assert (act.title, act.file_name, act.format) == ("The Act", "zč.docx", "docx")
    assert (act.size, act.read(), act.via, act.snapshot) == (len(ACT), ACT, site.server.url(), 1)
    assert act.replay_path == f"/web/{act.time:%Y%m%d%H%M%S}/{act.url}"
    assert (act.publisher, act.classification, act.selection) == ("Ministry", "0406", "pending")
    assert [site.path(d) for d in site.documents(sort="publisher")] == ["plan", "get?1"]


@pytest.mark.parametrize("index", ["now", "later"])
def test_titles_come_from_the_link_the_file_or_its_name(store, publisher, index):
    site = publisher(index=index)
    files = {
        "a.pdf": ("Annual report", pdf("one", "Embedded")),
        "b.pdf": ("Download (PDF, 1.2 MB)", pdf("two", "Water strategy")),
        "c.pdf": ("here", pdf("12\nAct on lighthouses\nmore", "Microsoft Word - Dokument1")),
        "d%20e.pdf": ("PDF", b"%PDF-1.4 damaged"),
        "f.docx": ('<img src="/" alt="Flood map">', ACT),
        "get": ("Budget", redirect("/store/1")),
    }
    site.publish(files, **{"store/1": reply(PLAN)})
    if index == "later":
        assert site["b.pdf"].title == "b.pdf"
        store.review_documents()
    titles = ["Annual report", "Water strategy", "Act on lighthouses", "d e.pdf", "Flood map"]
    assert [d.title for d in site.documents()] == [*titles, "Budget"]
    assert site["store/1"].via == site.server.url()


def test_only_the_document_formats_are_documents(publisher):
    files = {"a": ACT, "b": b"%PDF-1.4", "c": b"plain text"}
    assert publisher("usual").publish(files) == {"a": "new", "b": "new"}
    assert publisher("own", document_formats="TXT, .pdf").publish(files) == {"b": "new", "c": "new"}
    contact = {"user_agent": "bot (+http://library.invalid/)", "from": "bot@library.invalid"}
    assert publisher("country", preset="national", delay=0, **contact).publish(files) == {}
    with pytest.raises(webarc.InvalidError, match="none of the formats"):
        publisher(document_formats="pdf,word")


@pytest.mark.parametrize("index", ["now", "later"])
def test_changes_are_as_of_the_current_snapshot(publisher, index):
    site = publisher(index=index)
    stamped, restamped = docx(prose(3)), docx(prose(3), 2026)
    first = {"act": ACT, "plan": PLAN, "report": REPORT, "copy": REPORT, "rule": stamped}
    assert site.publish(first) == dict.fromkeys(["act", "plan", "report", "rule"], "new")
    assert site["report"].urls == (site.server.url("/report"), site.server.url("/copy"))
    assert site.publish(first) == {}

    third = {"act": ACT_AMENDED, "plan2": PLAN, "rule": restamped, "law": docx(prose(4))}
    changes = {"act": "revised", "plan2": "moved", "report": "withdrawn", "law": "new"}
    assert site.publish(third) == changes
    assert [version.read() for version in site["act"].versions()] == [ACT, ACT_AMENDED]
    assert site["plan2"].former_urls == (site.server.url("/plan"),)
    assert (site["rule"].version, site["report"].read()) == (1, REPORT)
    assert site.publish(third) == {"report": "withdrawn"}

    # One comes back, one goes back, and one moves with new bytes and the same text.
    fifth = third | {"report": REPORT, "act": ACT, "rule2": docx(prose(3), 2027)}
    del fifth["rule"]
    assert site.publish(fifth) == {"act": "revised", "rule2": "moved"}
    assert (site["act"].version, len(site.documents())) == (1, 5)
    told = [(e.snapshot, e.detail) for e in site.store.events(type="documents-changed")]
    assert told[:2] == [(1, "4 new"), (3, "1 new, 1 revised, 1 moved, 1 withdrawn")]


def test_addresses_that_are_reused_or_shared_hide_nothing(publisher):
    site = publisher()
    site.publish({"1": ACT, "x": PLAN, "y": PLAN})
    changes = site.publish({"1": REPORT, "2": ACT, "x": docx(prose(5)), "y": docx(prose(6))})
    assert changes == {"1": "new", "2": "moved", "x": "revised", "y": "new"}


def test_a_link_that_redirects_elsewhere_leads_to_a_revision(publisher):
    site = publisher()
    site.publish({"latest": redirect("/v1")}, v1=reply(ACT))
    assert site.publish({"latest": redirect("/v2")}, v2=reply(ACT_AMENDED)) == {"v2": "revised"}


def test_files_without_text_are_compared_by_their_bytes(publisher):
    site = publisher()
    site.publish({"scan": b"%PDF-1.4 one"})
    assert site.publish({"scan": b"%PDF-1.4 two"}) == {"scan": "revised"}


def test_a_failure_moves_no_document(store, publisher):
    site = publisher()
    site.publish({"act": ACT, "plan": PLAN})
    before = site.documents()
    site.server.routes = {"*": html("down", status=503)}
    with pytest.raises(webarc.FetchError):
        store.harvest(site.name)
    assert site.documents() == before
    assert site.publish({"act": reply(status=500), "plan": PLAN}) == {}


def test_decisions_stand_and_undo_in_turn(store, publisher):
    site = publisher()
    site.publish({"act": ACT, "plan": PLAN})
    act = site["act"].accept(who="selector", reason="A law")
    assert (act.selection, act.judged_by, act.reason) == ("accepted", "selector", "A law")
    assert abs(act.judged.timestamp() - time.time()) < 600
    assert store.judge_documents({"format": "docx"}, "reject", who="editor") == 2
    assert store.judge_documents({"format": "docx"}, "reject", who="editor") == 0
    assert site["act"].undo(who="editor") == act
    history = [(j.ruling, j.selection, j.who) for j in act.judgements()]
    assert history[1:] == [("reject", "rejected", "editor"), ("undo", "accepted", "editor")]

    site.publish({"act": ACT_AMENDED})
    assert site.publish({"act": ACT_AMENDED, "again": PLAN}) == {"again": "moved"}
    assert (site["again"].selection, site["act"].selection) == ("rejected", "pending")
    first, _ = site["act"].versions()
    assert (first.selection, first.replay_path) == ("accepted", act.replay_path)
    store.judge_document(first, "undo")
    with pytest.raises(webarc.NotFoundError, match="no decision to undo"):
        store.judge_document(first, "undo")
    assert store.judge_documents({}, "undo") == 1


def test_the_same_file_is_judged_on_each_site(publisher):
    author, mirror = publisher("author"), publisher("mirror")
    author.publish({"act": ACT})
    author["act"].accept(reason="Their own")
    assert mirror.publish({"act": ACT}) == {"act": "new"}
    copy = mirror["act"]
    assert (copy.selection, copy.proposal, copy.likeness) == ("pending", None, "copy")
    assert (copy.elsewhere, copy.elsewhere_site) == ("accepted", "author")
    assert (copy.elsewhere_reason, author["act"].elsewhere) == ("Their own", None)


def test_duplicates_are_found_at_three_levels(store, publisher):
    site = publisher(index="later")
    files = {"word": ACT, "print": pdf(prose(0)), "plan": PLAN, "copy": PLAN}
    site.publish(files | {"draft": docx(prose(1) + " in draft"), "report": REPORT})
    assert [d.likeness for d in store.duplicates()] == ["copy"]
    store.review_documents(site.name)
    pairs = {site.path(d): d for d in store.duplicates(other_preferred=True)}
    assert {path: (d.likeness, d.other) for path, d in pairs.items()} == {
        "copy": ("copy", site["plan"].id),
        "word": ("twin", site["print"].id),
        "draft": ("near", site["plan"].id),
    }
    assert 90 < site["plan"].similarity == pairs["draft"].similarity < 100
    assert [(site.path(d), d.proposal) for d in site.documents(proposal__ne=None)] == [
        ("word", "rejected")
    ]

    site.publish(files | {"print": pdf(prose(0) + " as amended")})
    store.review_documents()
    assert (site["word"].proposal, site["word"].likeness) == (None, "near")


def test_rules_propose_and_decide_nothing(store, publisher):
    store.update(propose_reject=["title:obrazac", "url:/vijesti/č"])
    site = publisher(propose_accept="format:docx|doc")
    site.publish({"a": ("OBRAZAC 3", ACT), "vijesti/%C4%8D": PLAN, "c": REPORT, "d": b"%PDF-1.4"})
    assert [d.proposal for d in site.documents()] == ["rejected", "rejected", "accepted", None]
    assert site["a"].proposal_reason == "propose-reject title:obrazac"
    assert {d.selection for d in site.documents()} == {"pending"}
    store.update(propose_reject=None)
    store.update_site(site.name, propose_accept="format:doc")
    store.review_documents()
    assert {d.proposal for d in site.documents()} == {None}
    for rule, complaint in [("name:x", "title:REGEX"), ("url:a(", "position 3")]:
        with pytest.raises(webarc.InvalidError, match=complaint):
            store.update(propose_accept=rule)


def test_a_deposit_is_a_capture_that_no_harvest_withdraws(store, publisher, tmp_path):
    site, file = publisher(), tmp_path / "act.docx"
    file.write_bytes(ACT)
    act = store.deposit(file, site.name, title="The Act", who="selector")
    assert (act.url, act.snapshot, act.change, act.depositor) == (None, None, "new", "selector")
    assert (act.title, act.file_name, act.read()) == ("The Act", "act.docx", ACT)
    assert next(store.report("attention")).concern == "never-harvested"

    assert site.publish({"plan": PLAN}) == {"plan": "new"}
    file.write_bytes(PLAN)
    assert store.deposit(file, site.name, url=site.server.url("/old")).id == site["plan"].id
    assert [c.storage for c in store.captures(format="docx")] == ["stored", "stored", "duplicate"]
    assert site.publish({"act": ACT}) == {}
    assert (site["act"].id, site["act"].read()) == (act.id, ACT)
    assert site.publish({}) == {}
    assert [snapshot.number for snapshot in store.snapshots()] == [1, 2, 3]
    assert store.capture(site.server.url("/old")).read() == PLAN
    assert next(store.report("total")).captures == len(list(store.captures()))
    assert store.verify() == []


def test_reports_count_what_was_collected_and_decided(store, publisher):
    site = publisher(classification="0406")
    site.publish({"act": ACT, "scan": b"%PDF-1.4"})
    site["act"].accept()
    site["scan"].reject()
    store.update_site(site.name, classification="0500")
    site.publish({"act": ACT_AMENDED, "scan": b"%PDF-1.4"})

    def counts(section, **conditions):
        rows = store.report(section, **conditions)
        return {r.name: (r.collected, r.accepted, r.rejected) for r in rows if r.collected}

    assert counts("format") == {"docx": (2, 1, 0), "pdf": (1, 0, 1)}
    assert counts("classification") == {"0406": (2, 1, 1), "0500": (1, 0, 0)}
    assert counts("month", snapshot=2) == {f"{site['act'].time:%Y-%m}": (1, 0, 0)}
    assert counts("site") == counts("top-size") == {site.name: counts("total")[None]}


def test_the_criteria_are_kept_for_all(store):
    assert store.criteria() == ""
    store.set_criteria("1. Authorship\n2. Trajnost č\n")
    with webarc.Store(store.path) as other:
        assert other.criteria() == "1. Authorship\n2. Trajnost č\n"
