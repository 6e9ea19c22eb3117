"""Listings: their filters, and their three forms."""

import csv
import io
import os
from pathlib import Path

import pytest

from support.replies import page, redirect, reply


@pytest.fixture
def server(webarc, serve):
    """A small site called "docs", harvested once."""
    routes = {
        "/": page("/small", "/large.pdf", "/missing", "/moved", "mailto:someone@example.org"),
        "/small": reply("x"),
        "/large.pdf": reply("x" * 5000, content_type="application/pdf"),
        "/moved": redirect("/small"),
        "/robots.txt": reply("User-agent: *\n"),
    }
    server = serve(routes)
    webarc.harvest(server.url(), name="docs")
    return server


@pytest.mark.parametrize(
    ("conditions", "paths"),
    [
        (["status=404"], ["/missing"]),
        (["status!=200"], ["/missing", "/moved"]),
        (["size>1000"], ["/large.pdf"]),
        (["size>=5000"], ["/large.pdf"]),
        (["size<1"], ["/moved"]),
        (["size<=1", "status=200"], ["/small"]),
        (["media-type^=application/"], ["/large.pdf"]),
        (["url~=mall"], ["/small"]),
        (["redirect!=null"], ["/moved"]),
        (["status=500"], []),
    ],
)
def test_where(webarc, server, conditions, paths):
    rows = webarc.rows("capture", "list", *(f"--where={each}" for each in conditions))
    assert sorted(row["url"] for row in rows) == [server.url(path) for path in paths]


def test_sort_and_limit(webarc, server):
    sizes = sorted(row["size"] for row in webarc.rows("capture", "list"))
    assert [row["size"] for row in webarc.rows("capture", "list", "--sort", "size")] == sizes
    assert webarc.row("capture", "list", "--sort", "-size", "--limit", 1)["size"] == sizes[-1]


def test_site_and_snapshot(webarc, server, serve):
    webarc.harvest("docs")
    webarc.harvest(serve({"/": page()}).url(), name="other")
    rows = webarc.rows("capture", "list", "--site", server.url(), "--snapshot", 1)
    assert {(row["site"], row["snapshot"]) for row in rows} == {("docs", 1)}
    assert [row["number"] for row in webarc.rows("snapshot", "list", "--site", "docs")] == [1, 2]
    assert webarc.row("site", "list", "--site", "other")["name"] == "other"
    assert "absent" in webarc("capture", "list", "--site", "absent", code=1).err


@pytest.mark.parametrize(
    "line", ["site list", "snapshot list", "snapshot log", "capture list", "event list"]
)
def test_the_three_forms_have_the_same_rows(webarc, server, line):
    objects = webarc.rows(*line.split())
    records = list(csv.DictReader(io.StringIO(webarc(*line.split(), "--csv").out)))
    table = webarc(*line.split(), "--limit", 100).out.splitlines()
    assert len(objects) == len(records) == len(table) - 1 > 0
    for row, record in zip(objects, records, strict=True):
        assert list(row) == list(record)
        assert all(record[name] == value for name, value in row.items() if isinstance(value, str))


def test_the_table_has_the_chosen_columns(webarc, server):
    flags = ["--fields", "size,truncated,url", "--where", "status=200", "--where", "url~=l"]
    assert webarc("capture", "list", *flags, "--sort", "size").out.splitlines() == [
        "SIZE  TRUNCATED  URL",
        f"   1  -          {server.url('/small')}",
        f"5000  -          {server.url('/large.pdf')}",
    ]


def test_a_long_table_has_every_row(webarc, serve):
    paths = [f"/{number}" for number in range(1000)]
    server = serve({"/": page(*paths)})
    webarc.harvest(server.url(), depth=0)
    lines = webarc("snapshot", "log", "--where", "rule=depth", "--fields", "url").out.split()
    assert sorted(lines[1:]) == sorted(map(server.url, paths))


def test_the_log_is_the_file(webarc, server):
    log = webarc.store / webarc.row("snapshot", "show")["folder"] / "crawl.log"
    assert webarc("snapshot", "log", "docs", 1).stdout == log.read_bytes() != b""
    webarc("user", "add", "clerk", "--role", "contributor")
    assert webarc("--user", "clerk", "snapshot", "log", "docs", 1).stdout == log.read_bytes()


def test_events_continue_from_a_token(webarc, server):
    token_flag = webarc("event", "list").err.split()[-1]
    assert webarc.rows("event", "list", token_flag) == []
    webarc("site", "add", "https://example.org/", "--name", "new")
    event = webarc.row("event", "list", token_flag)
    assert (event["type"], event["site"]) == ("site-added", "new")


@pytest.mark.parametrize("line", ["capture list", "capture list --json", "snapshot log"])
def test_a_closed_pipe_ends_quietly(webarc, server, line):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer) as pipe:
        assert webarc(*line.split(), stdout=pipe).err == ""


def test_a_failed_write_is_an_error(webarc, server):
    with Path("/dev/full").open("w") as full:
        for words in [["capture", "list"], ["cat", server.url("/large.pdf")], ["--help"]]:
            assert "No space left" in webarc(*words, stdout=full, code=1).err
