"""Rules, grants, agreements and blocks."""

import hashlib
import time
from datetime import UTC, datetime, timedelta

import pytest

import webarc
from support.replies import Gate, after, html, page, reply
from support.shelf import docx, prose, shelf


def seen(store, server, name=None):
    """The paths of the captures that anonymous sees, or that reader."""
    store.act_as(name, name and "reader")
    urls = {capture.url for capture in store.captures()}
    store.act_as(None, "administrator")
    return sorted({url.removeprefix(server.url()) for url in urls} - {"robots.txt"})


@pytest.fixture
def ministry(store, serve):
    files = {"a/1.docx": docx(prose(1)), "a/b/2.docx": docx(prose(2)), "c.docx": docx(prose(3))}
    server = serve(shelf(files))
    store.harvest(server.url(), name="ministry", collection="law", threshold=100)
    return server


def test_the_most_specific_rule_wins(store, ministry):
    (second,) = store.documents(url=ministry.url("/a/b/2.docx"))
    elsewhere = ministry.url("/a/b/", scheme="https")
    steps = [
        (ministry.url("/a/"), {"access": "open"}, ["a/1.docx", "a/b/2.docx"]),
        (elsewhere, {"holder": "Press"}, ["a/1.docx", "a/b/2.docx"]),
        (elsewhere, {"embargo": "2999"}, ["a/1.docx"]),
        (second, {"access": "open"}, ["a/1.docx", "a/b/2.docx"]),
        (None, {"access": "open"}, ["", "a/1.docx", "a/b/2.docx", "c.docx"]),
        (ministry.url("/a/"), {"accepted_only": True}, ["", "a/b/2.docx", "c.docx"]),
        (second, {"access": None}, ["", "c.docx"]),
    ]
    for within, changes, paths in steps:
        store.set_rights("ministry", within, **changes)
        assert seen(store, ministry) == paths, changes
    assert [rule.prefix for rule in store.rights()] == [ministry.url("/a/"), elsewhere, None]


def test_a_rule_follows_its_document_to_new_bytes_and_addresses(store, ministry):
    store.set_rights("ministry", access="open")
    assert store.set_all_rights(webarc.Document, {"url__contains": "/a/"}, access="closed") == 2
    ministry.routes = shelf({"a/1.docx": docx(prose(1) + " amended"), "moved": docx(prose(2))})
    store.harvest("ministry")
    assert seen(store, ministry) == ["", "c.docx"]


def test_a_site_shows_once_a_part_is_open_but_not_its_closed_start_page(store, serve):
    server = serve({"/": html("<title>Inner</title><a href=a/></a>"), "/a/": html("open")})
    store.harvest(server.url(), name="site")
    titles = []
    for within in (server.url("/a/"), None):
        store.act_as(None)
        titles.append([site.title for site in store.sites()])
        store.act_as(None, "administrator")
        store.set_rights("site", within, access="open")
    store.act_as(None)
    assert [*titles, store.site("site").title] == [[], [None], "Inner"]


def test_a_held_snapshot_is_for_staff_until_it_is_approved(store, ministry):
    store.set_all_rights(webarc.Site, {"collections": "law"}, access="open")
    ministry.routes = {"/": page("sale"), "/sale": html("This domain is for sale")}
    held = store.harvest("ministry", threshold=10)
    assert (held.verdict, "sale" in seen(store, ministry)) == ("held", False)
    held.approve()
    assert "sale" in seen(store, ministry)


def test_grants_and_embargoes_end_by_themselves(store, ministry):
    soon = datetime.now(UTC) + timedelta(seconds=0.2)
    store.set_grant("ministry", "guest", soon)
    store.set_grant("ministry", "resident", "2999")
    store.set_rights("ministry", ministry.url("/a/b/"), access="research")
    store.set_rights("ministry", ministry.url("/c"), access="open", embargo=soon)
    time.sleep(0.21)
    assert seen(store, ministry, "guest") == ["c.docx"]
    assert seen(store, ministry, "resident") == ["a/b/2.docx", "c.docx"]
    store.revoke_grant("ministry", "resident")
    assert seen(store, ministry, "resident") == ["c.docx"]
    with pytest.raises(webarc.InvalidError, match="has passed"):
        store.set_grant("ministry", "guest", "2001")


def test_research_is_logged_by_name_and_open_downloads_are_counted_without(store, ministry):
    store.set_rights("ministry", access="open", holder=" The  State", agreement_state="signed")
    store.set_rights("ministry", ministry.url("/a/"), holder="Press", agreement_state="asked")
    store.set_rights("ministry", ministry.url("/a/b/"), access="research")
    store.set_grant("ministry", "guest", "2999")
    first, second, third = store.documents(sort="url")
    first.read()
    store.act_as("guest", "reader")
    for document in (first, first, second, third):
        document.read()
    store.extract(second.capture)
    assert len(list(store.search("act format:docx"))) == 3
    store.act_as(None)
    first.read()
    store.act_as(None, "administrator")
    assert [(e.action, e.subject, e.detail) for e in store.audit(who="guest")] == [
        ("research download", second.capture, second.url),
        ("research text", second.capture, second.url),
        ("research snippet", second.capture, second.url),
    ]

    def holders(**conditions):
        rows = store.report("holder", **conditions)
        return [(r.name, r.downloads, r.agreements_asked, r.agreements_signed) for r in rows]

    assert holders(time__ge="2001") == [("Press", 3, 1, 0), ("The State", 1, 0, 1)]
    assert holders(time="2001") == [("Press", 0, 1, 0), ("The State", 0, 0, 1)]
    with pytest.raises(webarc.InvalidError, match="by site and time, not by status"):
        holders(status=200)


def test_the_signed_file_is_kept_and_checked(store, ministry, tmp_path):
    (tmp_path / "ugovor č.pdf").write_bytes(b"signed")
    store.attach_agreement(tmp_path / "ugovor č.pdf", "ministry")
    (rule,) = store.rights()
    digest = hashlib.sha256(b"signed").hexdigest()
    assert (rule.file_name, rule.file_digest) == ("ugovor č.pdf", f"sha256:{digest}")
    assert store.open_agreement("ministry").read() == b"signed"
    (store.path / "agreements" / digest).write_bytes(b"forged")
    with pytest.raises(webarc.DamagedError):
        store.open_agreement("ministry").read()
    store.attach_agreement(None, "ministry")
    assert list(store.rights()) == []
    with pytest.raises(webarc.InvalidError, match="not a regular file"):
        store.attach_agreement(tmp_path, "ministry")


@pytest.mark.engine("sqlite")
def test_a_bad_change_is_named_and_changes_nothing(store, ministry):
    for within, changes, message in [
        (None, {"holder": "x", "access": "public"}, "closed, research, open"),
        (None, {"embargo": "soon"}, "embargo"),
        (None, {"acess": "open"}, '"access"'),
        (None, {"site": "other"}, "cannot be set"),
        (None, {"holder": "x" * 1001}, "longer than 1000"),
        (None, {}, "empty"),
        ("/a/", {"access": "closed"}, "needs its host"),
        (ministry.url("/" + "x" * 2000), {"access": "closed"}, "longer than 2000"),
    ]:
        with pytest.raises(webarc.InvalidError, match=message):
            store.set_rights("ministry", within, **changes)
    assert list(store.rights()) == []


def test_a_block_stops_fetches_until_it_is_lifted(store, ministry):
    store.add_block(
        ministry.url("/a/b/", scheme="https"), "prefix", reason="Order 1", requester="Court"
    )
    assert store.add_block(ministry.url("/c.docx"), "bytes").urls == (ministry.url("/c.docx"),)
    ministry.requests.clear()
    store.act_as("editor", "editor")
    store.try_site("ministry")
    assert store.harvest("ministry").verdict == "unchanged"
    assert ministry.paths == ["/", "/", "/a/1.docx", "/a/1.docx"]
    with pytest.raises(webarc.DeniedError, match="was blocked"):
        store.why(ministry.url("/a/b/2.docx"))
    store.act_as(None, "administrator")
    assert {store.why(ministry.url(path)).rule for path in ("/a/b/2.docx", "/a/b/3")} == {"block"}
    store.lift_block(ministry.url("/a/b/"), "prefix")
    store.harvest("ministry")
    assert "/a/b/2.docx" in ministry.paths
    cases = [(case.reason, case.requester, bool(case.lifted)) for case in store.blocks()]
    assert cases == [("Order 1", "Court", True), (None, None, False)]
    with pytest.raises(webarc.NotFoundError, match="no block"):
        store.lift_block(ministry.url("/a/b/"), "prefix")


def test_prefixes_within_each_other_are_blocked_and_lifted_singly(store, ministry):
    store.set_rights("ministry", access="open")
    for change, prefix, paths in [
        (store.add_block, "/a/1", ["", "a/b/2.docx", "c.docx"]),
        (store.add_block, "/a/", ["", "c.docx"]),
        (store.add_block, "/a/a", ["", "c.docx"]),
        (store.lift_block, "/a/", ["", "a/b/2.docx", "c.docx"]),
        (store.lift_block, "/a/1", ["", "a/1.docx", "a/b/2.docx", "c.docx"]),
    ]:
        change(ministry.url(prefix), "prefix")
        assert seen(store, ministry) == paths, prefix


def test_a_prefix_or_a_block_that_covers_nothing_is_warned_of(store, ministry, caplog):
    for path in ("/a/", "/A/"):
        store.set_rights("ministry", ministry.url(path), access="closed")
    for path in ("/c.docx", "/c.doc"):
        store.add_block(ministry.url(path))
    assert caplog.messages == [
        f"the site has no capture that begins with {ministry.url('/A/')} yet",
        f"the store has no capture of {ministry.url('/c.doc')} yet",
    ]


def test_a_block_holds_with_and_without_www(store, serve):
    server = serve({"/": page("gone"), "/gone": reply("text")})
    store.harvest(server.url(host="www.site.localhost"), allow_addresses="127.0.0.1")
    store.add_block(server.url("/gone", host="site.localhost"))
    store.act_as("editor", "editor")
    store.harvest(server.url(host="www.site.localhost"))
    assert server.paths == ["/", "/", "/gone"]
    assert list(store.captures(url__contains="gone")) == []


def test_blocked_bytes_are_hidden_wherever_they_turn_up(store, ministry, serve):
    store.add_block("sha256:" + hashlib.sha256(docx(prose(3))).hexdigest(), "bytes")
    mirror = serve(shelf({"copy": docx(prose(3)), "other": docx(prose(4))}))
    store.add_site(mirror.url(), name="mirror")
    store.set_rights("mirror", access="open")
    store.act_as("editor", "editor")
    store.harvest("mirror")
    assert [document.url for document in store.documents(site="mirror")] == [mirror.url("/other")]
    assert seen(store, mirror) == ["", "other"]
    assert len(list(store.documents(site="mirror"))) == 2


@pytest.mark.engine("sqlite")
def test_a_running_crawl_heeds_a_block(store, serve):
    gate = Gate()
    server = serve({"/": after(gate, page("late", "fine")), "*": reply("text")})

    def block_meanwhile(_progress):
        if gate.reached.is_set() and not gate.opened.is_set():
            store.add_block(server.url("/late"))
            time.sleep(0.5)
            gate.open()

    store.harvest(server.url(), on_progress=block_meanwhile)
    assert server.paths == ["/", "/fine"]


@pytest.mark.engine("sqlite")
def test_only_an_administrator_allows_a_private_address_by_typing_it(store, serve):
    server = serve({"/": reply("inner")})
    store.act_as("editor", "editor")
    with pytest.raises(webarc.FetchError):
        store.harvest(server.url())
    assert server.connections == []
