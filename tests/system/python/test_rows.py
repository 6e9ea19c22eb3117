"""Queries, rows and bodies."""

import contextlib
import dataclasses
import functools
import gzip
import io
import json
import pickle
from datetime import UTC, date, datetime, timedelta, timezone
from pathlib import Path

import pytest

import webarc
from support.command import Webarc
from support.files import noise
from support.process import wait_until
from support.replies import page, reply
from support.shelf import docx, prose, shelf
from webarc import Named, Part, Storage
from webarc._decode import member_name


def paths(captures):
    return sorted("/" + capture.url.split("/", 3)[3] for capture in captures)


def as_in_json(value):
    if isinstance(value, datetime):
        return value.isoformat(timespec="milliseconds").replace("+00:00", "Z")
    if isinstance(value, Named):
        return {name: value.get_all(name) for name in value}
    if isinstance(value, Path):
        return str(value)
    return list(value) if isinstance(value, tuple) else value


def with_lists(value):
    if not isinstance(value, dict):
        return value
    return {name: item if isinstance(item, list) else [item] for name, item in value.items()}


@pytest.fixture
def rows_of_every_kind(store, snapshot, serve, tmp_path):
    journal = serve({"/": page("no1.html", "no2.html"), "/no1.html": page(), "/no2.html": page()})
    name = store.harvest(journal.url(), preset="journal", collection=["journals"], delay=0).site
    store.start_visit(name)
    store.set_restraint("127.0.0.2", note="asked")
    (domains := tmp_path / "domains").write_text("a.example")
    store.set_campaign("all", domains)
    store.update_rule_set("ads", cut_element=".ad")
    files = shelf({"act": docx(prose(0)), "copy": docx(prose(0))})
    store.harvest(serve(files).url(), name="shelf", delay=0)
    store.judge_documents({}, "accept")
    store.add_user("reader", "reader")
    store.add_token("reader")
    store.set_rights("shelf", access="research", holder="Press", agreement_state="asked")
    store.set_grant("shelf", "reader", "2999")
    store.add_block(journal.url("/gone"))


@pytest.mark.usefixtures("rows_of_every_kind")
def test_every_field_says_what_the_library_writes_as_json(store):
    listings = {
        webarc.Tally: store.report,
        webarc.Hit: lambda: store.search("act"),
        webarc.Difference: lambda: store.diff("shelf"),
    }
    store.add_site("example.invalid", collection="idle", schedule="never")
    with contextlib.closing(Webarc(store.path)) as command:
        command.start("run", "--collection", "idle")
        wait_until(lambda: list(store.workers()))
        # These come without a cursor, and so without JSON.
        single = {webarc.RuleProposal, webarc.HitCounts, webarc.Overview}
        for kind in set(webarc.Row.__subclasses__()) - single:
            check_fields(kind, listings.get(kind) or functools.partial(store.query, kind))


def check_fields(kind, listing):
    rows, lines = list(listing()), list(listing().lines())
    assert rows, kind
    for row, line in zip(rows, lines, strict=True):
        fields = dataclasses.fields(row)
        ours = {member_name(field): as_in_json(getattr(row, field.name)) for field in fields}
        assert ours == {name: with_lists(value) for name, value in json.loads(line).items()}
        for field in fields:
            assert getattr(row, field.name) is not None or isinstance(None, field.type), field.name


def test_a_row_has_python_types(store, snapshot, site):
    capture = store.capture(site.url("/a.txt"))
    assert capture.storage is Storage.STORED
    assert capture.time.tzinfo is UTC
    assert (store.path / capture.file).is_file()
    assert (snapshot.title, snapshot.current, snapshot.changed_percent) == ("Café", True, None)
    assert (snapshot.meta["author"], snapshot.meta.get_all("author")) == ("Ann", ["Ann", "Bo"])
    assert snapshot.capture_count == len(list(snapshot.captures()))


def test_a_row_is_frozen_hashable_and_can_be_pickled(snapshot):
    with pytest.raises(dataclasses.FrozenInstanceError):
        snapshot.number = 2
    with pytest.raises(TypeError):
        snapshot.statuses["200"] = 0
    copy = pickle.loads(pickle.dumps(snapshot))
    assert {copy, snapshot} == {snapshot}
    with pytest.raises(webarc.ClosedError, match="has no store"):
        copy.captures()


@pytest.mark.parametrize(
    ("conditions", "expected"),
    [
        ({"size": 5}, ["/a.txt"]),
        ({"size__gt": 5, "size__le": 6}, ["/b.pdf", "/deeper"]),
        ({"url__contains": "deep"}, ["/deep", "/deeper"]),
        ({"media_type__starts": "application/"}, ["/b.pdf"]),
        ({"charset__ne": None}, ["/", "/deep"]),
        ({"status__ne": 200, "storage": Storage.STORED, "noindex": False}, ["/robots.txt"]),
        ({"time__lt": date(2000, 1, 1)}, []),
        ({"time__ge": "2000-01", "size": 5}, ["/a.txt"]),
    ],
)
def test_conditions(snapshot, conditions, expected):
    assert paths(snapshot.captures(**conditions)) == expected


def test_a_condition_takes_a_rows_own_values(store, snapshot, site):
    capture = store.capture(site.url("/a.txt"))
    elsewhere = capture.time.astimezone(timezone(timedelta(hours=9)))
    assert capture in store.captures(time=elsewhere, file=capture.file, site=store.site("example"))
    assert list(store.snapshots(capture_count=snapshot.capture_count)) == [snapshot]
    assert list(store.snapshots(changed_percent__gt=0.5)) == []


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ({"mediatype": "a"}, "media_type"),
        ({"size__above": 1}, "size__above"),
        ({"size": "big"}, "size"),
        ({"size": -1}, "size"),
        ({"size": 2**64}, "size"),
        ({"time": datetime(2026, 1, 1)}, "time zone"),
        ({"sort": "colour"}, "colour"),
        ({"limit": -1}, "limit"),
        ({"after": "nonsense"}, "token"),
    ],
)
def test_a_bad_query_fails_at_once(store, query, message):
    with pytest.raises(webarc.InvalidError, match=message):
        store.captures(**query)


def test_sort_and_limit(snapshot):
    sizes = sorted((capture.size for capture in snapshot.captures()), reverse=True)
    assert [capture.size for capture in snapshot.captures(sort="-size", limit=3)] == sizes[:3]
    assert next(snapshot.captures(sort="size")).size == sizes[-1]


def test_a_cursor_is_lazy(store, site):
    sites = store.sites()
    added = store.add_site(site.url())
    assert list(sites) == [added]


def test_events_go_on_from_a_token(store, snapshot):
    events = store.events()
    assert [e.type for e in events] == ["site-added", "snapshot-started", "snapshot-complete"]
    store.harvest("example")
    assert [event.snapshot for event in store.events(after=events.token)] == [2, 2]


def test_rows_as_text(store, snapshot):
    listing = Webarc(store.path)("capture", "list", "--csv").out.splitlines()
    assert sorted(store.captures().lines("csv")) == sorted(listing[1:])
    assert list(store.snapshots().cells("site", "state", "reason")) == [["example", "complete", ""]]


def test_a_capture_is_found_as_it_was_at_a_time(store, snapshot, site):
    url = site.url("/a.txt")
    site.routes["/a.txt"] = reply("new")
    store.harvest("example")
    assert store.capture(url, at=snapshot.ended, site="example").read() == b"12345"
    assert store.capture(url).read() == store.capture(url, at="9999").read() == b"new"
    with pytest.raises(webarc.NotFoundError):
        store.capture(site.url("/other"))


def test_a_period_has_a_first_and_a_last_moment():
    first, last = webarc.parse_time("2026-02")
    assert first == datetime(2026, 2, 1, tzinfo=UTC)
    assert last == datetime(2026, 3, 1, tzinfo=UTC) - timedelta(milliseconds=1)


def test_the_parts_of_a_capture(store, serve):
    content = noise(300_000)
    sent = gzip.compress(content)
    site = serve({"/": reply(sent, content_encoding="gzip")})
    (capture,) = store.harvest(site.url()).captures(status=200)
    assert (capture.read(), capture.read(Part.PAYLOAD)) == (content, sent)
    assert capture.read("headers").startswith(b"HTTP/1.1 200 OK\r\n")
    with capture.open() as body:
        start = bytearray(10)
        assert (body.readinto(start), body.raw.read(0)) == (10, b"")
        assert start + body.read(100_000) + body.read() == content
        assert (body.read(), body.seekable()) == (b"", False)


def test_a_body_can_be_read_as_lines_of_text(snapshot, site):
    with io.TextIOWrapper(snapshot.open_log(), encoding="utf-8") as log:
        assert len([line for line in log if site.url("/b.pdf") in line]) == 1
