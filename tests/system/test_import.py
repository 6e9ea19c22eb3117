"""Other tools' archives become snapshots, in the order of time."""

import gzip
import random
import zipfile

import pytest

from support.files import noise
from support.foreign_warc import compressed, record, record_id, response, sha1, write
from support.preserved import Elsewhere, damage, lose_database
from support.process import run, wait_until
from support.replies import chunked, head, html, page, redirect, reply, unless_unchanged
from support.shelf import docx, prose
from support.warc import read_records

HOME = "http://law.test/"
WGET = ["wget", "--no-config", "--no-proxy", "-q", "-r", "-p", "--delete-after", "-nd"]
LABELS = ("status", "media_type", "charset", "encoding", "size", "digest", "content_digest")
LABELS += ("format", "redirect", "noindex", "truncated")


def day(year):
    return f"{year}-05-04T03:02:01Z"


def crawl(path, year, pages, home=HOME):
    """An archive of a start page, and of the texts that it links to."""
    start = "".join(f"<a href={name}>page</a>" for name in pages)
    bodies = {"": start, **{name: f"<p>{text}" for name, text in pages.items()}}
    return write(path, *(response(home + name, day(year), body) for name, body in bodies.items()))


def labels(captures):
    return {capture["url"]: [capture[label] for label in LABELS] for capture in captures}


def test_wgets_archive_reads_as_a_harvest_of_the_same_site_does(webarc, serve, tmp_path):
    routes = {
        "/chunks": chunked(b"a walrus ", b"in two chunks"),
        "/packed": html(gzip.compress(b"<p>packed"), content_encoding="gzip"),
        "/old": html(
            "<meta charset=koi8-r><meta name=robots content=noindex>архив".encode("koi8-r"),
            content_type="text/html",
        ),
        "/moved": redirect("/same"),
        "/same": unless_unchanged(reply("never changes", etag='"1"')),
        "/act.docx": reply(docx(prose(1))),
    }
    site = serve({"/": page(*routes, "gone"), **routes})
    run(*WGET, "--warc-file=first", site.url(), code=8, cwd=tmp_path)
    imported = webarc.row("import", tmp_path / "first.warc.gz")
    assert imported["imported"] == ["first.warc.gz"]
    assert (imported["verdict"], imported["seeds"]) == ("first", [site.url()])
    assert webarc.cat(site.url("/chunks")) == b"a walrus in two chunks"
    assert webarc.why(site.url("/chunks")) == ("fetched", None)
    assert [hit["url"] for hit in webarc.rows("search", "walrus")] == [site.url("/chunks")]
    assert webarc.row("document", "list")["url"] == site.url("/act.docx")

    # An address in an archive is not one that was typed.
    assert "allow-addresses" not in webarc.row("site", "list")["settings"]
    harvested = webarc.harvest(site.url(), allow_addresses="127.0.0.1")
    assert (harvested["number"], harvested["verdict"]) == (2, "unchanged")
    theirs, ours = labels(webarc.captures(imported)), labels(webarc.captures(harvested))
    assert theirs == {url: ours[url] for url in theirs}
    records = read_records(*webarc.warc_files(harvested))
    own_ids = {r.headers["WARC-Record-ID"] for r in records}
    assert {r.headers["WARC-Refers-To"] for r in records if r.type == "revisit"} <= own_ids

    again = webarc("import", tmp_path / "first.warc.gz")
    assert (again.out, "imported before" in again.err) == ("", True)
    assert len(webarc.rows("snapshot", "list")) == 2
    webarc("verify")


def test_comparison_follows_time_and_not_arrival(webarc, serve, tmp_path):
    site = serve({"/": page("a"), "/a": html("<p>as it is today")})
    home = site.url()
    webarc.harvest(home)
    texts = {"a": "as it was", "b": "soon gone"}
    files = [
        crawl(tmp_path / "2012.warc", 2012, {"a": "as it was later"}, home),
        crawl(tmp_path / "2010.warc.gz", 2010, texts, home),
        crawl(tmp_path / "2011.warc.gz", 2011, texts, home),
    ]
    made = webarc.rows("import", *files)
    assert [(s["number"], s["started"][:4], s["ended"][:4]) for s in made] == [
        (number, year, year) for number, year in [(2, "2010"), (3, "2011"), (4, "2012")]
    ]
    assert [(s["verdict"], s["baseline"], s["current"]) for s in made] == [
        ("first", None, False),
        ("unchanged", 2, False),
        ("changed", 3, False),
    ]
    changes = {row["url"]: row["change"] for row in webarc.rows("diff", made[0]["site"], 3, 4)}
    assert changes == {home: "modified", home + "a": "modified", home + "b": "removed"}
    assert webarc.cat(home + "a") == b"<p>as it is today"
    assert webarc.cat(home + "a", "--at", "2011") == b"<p>as it was"
    assert "older than" in webarc("snapshot", "approve", made[0]["site"], 4, code=1).err
    assert webarc.harvest(home)["baseline"] == 1


def test_a_later_archive_is_judged_like_a_harvest(webarc, tmp_path):
    texts = {name: " ".join(prose(ord(name), 30).split()) for name in "abcd"}
    webarc("import", crawl(tmp_path / "1.warc", 2010, texts))
    # What it lacks is carried for as long as its pages lead there.
    start = response(HOME, day(2011), "".join(f"<a href={name}>page</a>" for name in texts))
    gone = response(HOME + "d", day(2011), "gone", 404)
    second = webarc.row("import", write(tmp_path / "2.warc", start, gone), "--threshold", 50)
    assert (second["verdict"], second["removed"], second["current"]) == ("changed", 1, True)
    parked = write(tmp_path / "3.warc", response(HOME, day(2012), "for sale"))
    assert webarc.row("import", parked, code=3)["verdict"] == "held"
    assert webarc.cat(HOME) != b"for sale"


def test_the_files_of_one_crawl_make_one_snapshot(webarc, tmp_path):
    files = [
        write(tmp_path / "a-001.warc", response("http://cdn.test/x", day(2010), "x")),
        write(tmp_path / "a-000.warc", response(HOME, day(2010), "start")),
        write(tmp_path / "a-meta.warc", record("metadata", "log:", day(2010), b"all went well")),
        write(tmp_path / "b.warc", response("http://other.test/", "2010-05-04T09:00:00Z", "b")),
    ]
    made = webarc.rows("import", *files)
    assert [(s["site"], s["imported"]) for s in made] == [
        ("law.test", ["a-000.warc", "a-001.warc", "a-meta.warc"]),
        ("other.test", ["b.warc"]),
    ]


def test_a_revisit_finds_its_original_whichever_came_first(webarc, tmp_path):
    body, start = docx("A narwhal. " + prose(2)), head(content_type="application/msword")

    def revisit(name, block=start, **fields):
        return record("revisit", HOME + name, day(2011), block, **fields)

    revisits = write(
        tmp_path / "revisits.warc.gz",
        revisit("by-id", refers_to=record_id(HOME + "act", day(2010))),
        revisit("by-date", refers_to_target_uri=HOME + "act", refers_to_date=day(2010)),
        revisit("by-digest", payload_digest=sha1(body)),
        revisit("act", head(304)),
        revisit("orphan", payload_digest=sha1(b"never imported")),
    )
    originals = write(tmp_path / "originals.warc", response(HOME + "act", day(2010), body))
    assert "5 revisits have no body" in webarc("import", revisits, "--site", "later").err
    assert "not in the store" in webarc("cat", HOME + "by-id", code=1).err
    webarc("verify")
    webarc("import", originals, "--site", "earlier")
    other = Elsewhere(tmp_path / "other")
    other("import", originals, "--site", "earlier")
    other("import", revisits, "--site", "later")
    for store in (webarc, other):
        for name in ("by-id", "by-date", "by-digest", "act"):
            assert store.cat(HOME + name, "--site", "later") == body
        snapshot = store.row("snapshot", "list", "--site", "later")
        assert (snapshot["failures"], snapshot["bytes"]) == (1, 4 * len(body))
        assert len(store.rows("document", "list", "--site", "later")) == 1
        assert store.rows("search", "narwhal", "--site", "later")
        store("verify")


def test_damage_is_named_with_its_offset_and_the_rest_goes_in(webarc, tmp_path):
    chance = random.Random(1)
    for suffix, pack in [("warc.gz", compressed), ("warc", bytes)]:
        home = f"http://{suffix}.test/"
        parts = [pack(response(f"{home}{n}", day(2010), noise(300 + n))) for n in range(9)]
        flipped = bytearray(parts[2])
        flipped[-chance.randrange(20, 200)] ^= 1
        parts[2], parts[4], parts[8] = bytes(flipped), parts[4][:-150], parts[8][:-150]
        parts[6] = pack(response(home + "6", "yesterday", "no date"))
        (file := tmp_path / f"damaged.{suffix}").write_bytes(b"".join(parts))
        (text := tmp_path / "notes.txt").write_text("no archive")
        result = webarc("import", file, text, "--json", code=3)
        named = [line.split(":")[0] for line in result.err.splitlines()]
        assert named == [str(text)] + [
            f"{file}, offset {len(b''.join(parts[:n]))}" for n in (2, 4, 6, 8)
        ]
        (snapshot,) = result.rows
        assert (snapshot["state"], "4 places" in snapshot["reason"]) == ("partial", True)
        whole = [row for row in webarc.captures(snapshot) if not row["truncated"]]
        assert [row["url"] for row in whole] == [f"{home}{n}" for n in (0, 1, 3, 5, 7)]
        assert noise(308).startswith(webarc("cat", home + "8", code=3).stdout)
    webarc("verify")
    damage(webarc.store, whole[1] | {"offset": whole[1]["offset"] + whole[1]["length"] // 3})
    problems = webarc.rows("verify", code=1)
    assert {problem["url"] for problem in problems} == {None, whole[1]["url"]}
    assert "not as it was imported" in problems[0]["message"]


@pytest.mark.engine("sqlite")
def test_an_archive_within_a_record_is_only_a_body(webarc, tmp_path):
    """It lies where a thread looks for the first record of its stretch of the file."""
    inner = compressed(
        *(response(f"{HOME}in{n}", day(2009), b"x" * 30_000) for n in range(90)), level=0
    )
    records = [response(HOME + name, day(2010), inner, content_type="a/b") for name in "ab"]
    records += [response(f"{HOME}{n}", day(2010), "") for n in range(2100)]
    (file := tmp_path / "nested.warc.gz").write_bytes(compressed(*records, level=0))
    assert webarc.row("import", file, "--index", "later")["captures"] == len(records)
    assert webarc.cat(HOME + "b") == inner


def test_what_was_exported_imports_again(webarc, serve, tmp_path):
    routes = {"/a": reply(noise(999)), "/twin": reply(noise(999)), "/moved": redirect("/a")}
    snapshot = webarc.harvest(serve({"/": page(*routes), **routes}).url())
    for form in ("warc", "wacz"):
        webarc("export", "--format", form, "--output", file := tmp_path / f"out.{form}")
        assert webarc.rows("import", file) == []
        if form == "wacz":
            file = deflated(file)
        other = Elsewhere(tmp_path / form)
        copy = other.row("import", file)
        assert labels(other.captures(copy)) == labels(webarc.captures(snapshot))
        assert {c["id"] for c in other.captures(copy)} == {
            c["id"] for c in webarc.captures(snapshot)
        }
        other("verify")


def deflated(package):
    copy = package.with_name("deflated.wacz")
    with zipfile.ZipFile(package) as old, zipfile.ZipFile(copy, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, old.read(name))
    return copy


def test_what_is_no_archive_is_refused(webarc, tmp_path):
    assert "is missing" in webarc("import", tmp_path / "typo.warc", code=1).err
    assert not webarc.store.exists()
    for name, content in [("empty", b""), ("a.gz", gzip.compress(b"text")), ("a.docx", docx("a"))]:
        (tmp_path / name).write_bytes(content)
        assert f"{name}: it is " in webarc("import", tmp_path / name, code=1).err
    (folder := tmp_path / "law.test").mkdir()
    crawl(folder / "old.warc.gz", 2010, {})
    assert "name the files in it" in webarc("import", folder, code=1).err
    assert webarc.rows("site", "list") == []


def test_a_copy_has_the_latest_capture_wherever_it_lies_in_the_file(webarc, tmp_path):
    def crawled(year, seed):
        return (
            response(HOME, day(year), f"<p>of {year} <a href=act.docx>act</a>"),
            response(HOME + "act.docx", day(year), docx(prose(seed)), content_type="x/y"),
        )

    both = write(tmp_path / "both.warc", *crawled(2012, 2), *crawled(2010, 1))
    site = webarc.row("import", both)["site"]
    webarc("export", "--format", "mirror", "--output", tmp_path / "mirror")
    assert "of 2012" in (tmp_path / "mirror/law.test/index.html").read_text()
    assert webarc.row("document", "list")["time"].startswith("2012")
    again = write(
        tmp_path / "again.warc", *(r.replace(b"2012-", b"2013-") for r in crawled(2012, 2))
    )
    assert webarc.row("import", again, "--site", site)["verdict"] == "unchanged"


def test_files_that_only_an_older_archive_has_are_withdrawn_documents(webarc, tmp_path):
    def archive(year, **files):
        start = response(HOME, day(year), "".join(f"<a href={name}>act</a>" for name in files))
        acts = [response(HOME + n, day(year), docx(prose(seed))) for n, seed in files.items()]
        return write(tmp_path / f"{year}.warc", start, *acts)

    def documents():
        rows = webarc.rows("document", "list")
        return sorted((row["url"][len(HOME) :], row["time"][:4], row["change"]) for row in rows)

    webarc("import", archive(2012, same=1, amended=2), "--threshold", 100)
    webarc("import", archive(2010, same=1, amended=3, repealed=4))
    past = [("amended", "2010", "withdrawn"), ("repealed", "2010", "withdrawn")]
    assert documents() == sorted([*past, ("amended", "2012", "new"), ("same", "2012", "new")])
    webarc("import", archive(2014, same=1, amended=5))
    expected = sorted([*past, ("amended", "2014", "revised"), ("same", "2012", "unchanged")])
    assert documents() == expected
    lose_database(webarc)
    webarc("reindex")
    assert documents() == expected


def test_a_package_is_held_to_its_hashes(webarc, tmp_path):
    webarc("import", crawl(tmp_path / "a.warc", 2010, {"a": "first", "b": "second"}))
    webarc("export", "--format", "wacz", "--output", tmp_path / "whole.wacz")
    with zipfile.ZipFile(tmp_path / "whole.wacz") as whole:
        members = {name: whole.read(name) for name in whole.namelist()}
    del members["pages/pages.jsonl"]
    members["archive/data.warc.gz"] = crawl(tmp_path / "b.warc.gz", 2011, {}).read_bytes()
    members["datapackage.json"] += b"\n"
    with zipfile.ZipFile(tmp_path / "bad.wacz", "w", zipfile.ZIP_DEFLATED) as bad:
        for name, content in members.items():
            bad.writestr(name, content)
    result = webarc("import", tmp_path / "bad.wacz", "--site", "other", "--json", code=3)
    assert (result.rows[0]["state"], result.rows[0]["captures"]) == ("partial", 1)
    assert "in 3 places" in result.rows[0]["reason"]
    assert "archive/data.warc.gz: it does not match" in result.err
    assert "datapackage.json: it does not match" in result.err
    assert "pages/pages.jsonl: the package lists it, but it is missing" in result.err

    with zipfile.ZipFile(tmp_path / "bomb.wacz", "w") as bomb:
        bomb.writestr("archive/a.warc", response(HOME, day(2012), noise(9000)))
        bomb.filelist *= 20
    assert "same bytes twice" in webarc("import", tmp_path / "bomb.wacz", code=1).err


def test_deposits_come_back_as_deposits(webarc, tmp_path):
    webarc("import", crawl(tmp_path / "a.warc", 2010, {"a": "text"}), "--site", "law")
    (gift := tmp_path / "dar č. 1.docx").write_bytes(docx("a walrus " + prose(1)))
    (lost := tmp_path / "lost.docx").write_bytes(docx(prose(2)))
    webarc("document", "deposit", gift, "--title", "A gift", "--who", "The clerk")
    webarc("document", "deposit", lost, "--url", HOME + "lost.docx")
    webarc("export", "--format", "warc", "--output", file := tmp_path / "all.warc.gz")
    assert webarc.rows("import", file) == []

    def deposits(store):
        fields = "url", "title", "file_name", "depositor", "time", "digest"
        return [[row[name] for name in fields] for row in store.rows("document", "list")]

    other = Elsewhere(tmp_path / "other")
    assert other.row("import", file, "--site", "law")["ended"].startswith("2010")
    assert deposits(other) == deposits(webarc)
    assert other.row("search", "walrus")["url"].startswith("urn:webarc:deposit:dar")
    later = other.row("import", crawl(tmp_path / "b.warc", 2999, {"a": "text"}), "--site", "law")
    assert later["verdict"] == "unchanged"
    assert other.rows("document", "list", "--where", "change=withdrawn") == []
    other("verify")
    lose_database(other)
    other("reindex")
    assert len(deposits(other)) == 2

    only = tmp_path / "only.warc"
    webarc("export", "--format", "warc", "--output", only, "--documents", "title=A gift")
    third = Elsewhere(tmp_path / "third")
    assert "only deposits" in third("import", only, code=1).err
    third("import", only, "--seed", HOME)
    document = third.row("document", "list")
    assert document["title"] == "A gift"

    third("config", "set", "prune", "on-request")
    third("rights", "block", "--bytes", document["digest"])
    third("prune", "--erase", document["digest"], "--yes")
    third("import", file, "--site", document["site"], "--threshold", 100)
    for kept in third.store.rglob("*.warc*"):
        content = kept.read_bytes()
        content = gzip.decompress(content) if kept.suffix == ".gz" else content
        assert gift.read_bytes() not in content
    third("verify")


@pytest.mark.engine("sqlite")
def test_a_paused_harvest_must_end_before_an_import(webarc, serve, tmp_path):
    site = serve({"/": page("slow"), "/slow": reply("text")})
    harvest = webarc.start_harvest(site.url(), name="law", delay=60, robots="ignore")
    wait_until(lambda: site.requests)
    webarc("queue", "pause", "law")
    harvest.finish(3)
    words = "import", crawl(tmp_path / "a.warc", 2010, {}, site.url()), "--site", "law"
    assert "queue stop" in webarc(*words, code=1).err
    webarc("queue", "stop", "law")
    assert webarc.row(*words)["number"] == 2
