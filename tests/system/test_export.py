"""`webarc export`: what is chosen, and what other people's readers make of each format."""

import contextlib
import gzip
import json
import sys
import xml.etree.ElementTree as ET
import zipfile

import jsonschema
import pytest

from support import foreign_warc, schemas
from support.command import Webarc
from support.guide import Guide
from support.paths import SHARED, SOURCE
from support.preserved import damage
from support.process import run
from support.replies import chunked, head, html, page, redirect, reply, unless_unchanged
from support.shelf import docx, prose
from support.sweep import sweep
from support.warc import read_records, read_with_warcio, sha256

BAGIT = SOURCE / "build/tools/bagit/bagit.py"
TWIN = reply("the same bytes at two addresses")
ZIPPED = b"sent in a content coding"
FILES = {"/act.docx": docx(prose(1)), "/memo.docx": docx(prose(2))}
ROUTES = {
    "/tagged": unless_unchanged(reply("answers 304 the second time", etag='"1"')),
    "/one": TWIN,
    "/two": TWIN,
    "/zipped": reply(gzip.compress(ZIPPED), content_encoding="gzip"),
    "/chunked": chunked(b"in ", b"chunks"),
    "/Dir/?b=2&a=1": html("<title>A &quot;page&quot;</title>with a query"),
    "/moved": redirect("/one"),
    "/flaky": reply("fails the second time"),
    **{path: reply(body) for path, body in FILES.items()},
}


@pytest.fixture
def site(webarc, serve):
    """The site `law` in two snapshots, of which the second stores almost nothing itself."""
    server = serve({"/": page(*ROUTES), **ROUTES})
    webarc.harvest(server.url(), name="law", collection="state", title="Laws & <acts>")
    server.routes["/flaky"] = reply("down", status=500)
    assert webarc.harvest("law", code=3)["current"]
    return server


@pytest.fixture
def export(webarc, tmp_path):
    (folder := tmp_path / "out").mkdir()

    def export(form, name, *choice, code=0, user=()):
        words = *user, "export", "--format", form, "--output", folder / name, *choice
        export.result = webarc(*words, code=code)
        return folder / name

    export.folder = folder
    return export


def names_in(folder):
    return [path.name for path in folder.iterdir()]


def captures_in(warc):
    return [r for r in read_records(warc) if r.type not in ("warcinfo", "request")]


def parse_index(text):
    lines = text.decode().splitlines()
    assert lines == sorted(lines)
    return [(*line.split(" ", 2)[:2], json.loads(line.split(" ", 2)[2])) for line in lines]


def check_index(text, warc):
    """Each capture has one line, which leads to its record."""
    places = {(int(e["offset"]), int(e["length"])): e for _, _, e in parse_index(text)}
    assert len(places) == len(captures_in(warc))
    for record in captures_in(warc):
        entry = places[record.offset, record.length]
        assert (entry["url"], entry["filename"]) == (record.url, warc.name)
        assert entry["digest"] == record.headers["WARC-Payload-Digest"]
        assert (entry["mime"] == "warc/revisit") == (record.type == "revisit")


def check_stands_alone(webarc, warc):
    """By warcio, each capture has its stored bytes in the file itself."""
    stored = {row["id"]: row for row in webarc.rows("capture", "list")}
    records = {record["id"]: record for record in read_with_warcio(warc)}
    for own in captures_in(warc):
        record = records[own.headers["WARC-Record-ID"]]
        holder = records[record["refers_to"]] if record["type"] == "revisit" else record
        capture = stored[record["id"].strip("<>")]
        assert holder["type"] == "response"
        assert (record["url"], holder["digest"]) == (capture["url"], capture["digest"])
        assert holder["content_digest"] == capture["content_digest"]
        assert holder["status"] == capture["status"]
        assert own.headers.get("WARC-Refers-To-Target-URI", own.url) == holder["url"]
        assert own.headers.get("WARC-Block-Digest", sha256(b"")) == sha256(own.block)


def types_of(warc, url):
    kinds = [r.headers.get("WARC-Profile", r.type) for r in captures_in(warc) if r.url == url]
    return [kind.rpartition("/")[2] for kind in kinds]


def test_a_warc_stands_alone(webarc, site, export):
    second = export("warc", "second.warc.gz", "law", "--snapshot", 2)
    check_stands_alone(webarc, second)
    assert types_of(second, site.url("/tagged")) == ["response"]
    twins = types_of(second, site.url("/one")) + types_of(second, site.url("/two"))
    assert sorted(twins) == ["identical-payload-digest", "response"]
    flaky = [r.payload for r in captures_in(second) if r.url == site.url("/flaky")]
    assert flaky == [b"fails the second time", b"down"], "what the snapshot carries goes too"

    whole = export("warc", "whole.warc.gz", "--json")
    check_stands_alone(webarc, whole)
    count = len(webarc.rows("capture", "list"))
    assert export.result.rows == [{"captures": count, "lacking": 0}]
    assert types_of(whole, site.url("/tagged")) == ["response", "server-not-modified"]
    requests = [r for r in read_records(whole) if r.type == "request"]
    ids = [r.headers["WARC-Record-ID"] for r in captures_in(whole)]
    assert [r.headers["WARC-Concurrent-To"] for r in requests] == ids
    assert len(ids) == count
    assert all(r.block.startswith(b"GET /") for r in requests)

    plain = export("warc", "whole.warc").read_bytes()
    assert plain == gzip.decompress(whole.read_bytes()).replace(b"whole.warc.gz", b"whole.warc")


def test_choosing(webarc, site, serve, export):
    other = serve({"/": reply("another site")}, address="127.0.0.2")
    webarc.harvest(other.url(), name="other")
    webarc("document", "accept", site.url("/act.docx"))
    everything = sorted(row["url"] for row in webarc.rows("capture", "list"))

    def urls(*choice, **options):
        warc = export("warc", f"{len(names_in(export.folder))}.gz", *choice, **options)
        return sorted(record.url for record in captures_in(warc))

    law = [url for url in everything if url.startswith(site.url())]
    assert urls() == everything != law
    assert urls("--collection", "state") == urls("--sites", "name=law") == law
    assert urls("--current").count(site.url("/one")) == 1
    assert urls("--site", "other", "--current") == sorted(set(everything) - set(law))
    assert urls("--where", "status=500") == [site.url("/flaky")]
    assert urls("--documents", "selection=accepted") == [site.url("/act.docx")]

    webarc("rights", "set", "law", "--prefix", site.url("/t"), "--access", "open")
    webarc("rights", "block", site.url("/one"))
    is_open = sorted([site.url("/tagged"), site.url("/two")] * 2)
    assert urls() == [url for url in everything if url != site.url("/one")]
    assert urls("--blocked") == everything
    assert urls("--open-only") == urls(user=("--user", "anonymous")) == is_open
    public = export("warc", "public.warc", "--open-only").read_bytes()
    assert b"the same bytes" in public
    assert not any(word in public for word in (b"/one", b"WARC-IP-Address", b"GET /"))
    details = [row["detail"] for row in webarc.rows("user", "audit", "--where", "action=export")]
    assert f"format warc, captures {len(everything)}, with what is blocked" in details


def test_a_cdxj_leads_to_the_stores_own_records(webarc, site, export):
    entries = parse_index(export("cdxj", "all.cdxj").read_bytes())
    assert len(entries) == len(webarc.rows("capture", "list"))
    port = site.url().split(":")[2].strip("/")
    assert f"1,0,0,127:{port})/dir?a=1&b=2" in [key for key, _, _ in entries]
    for _, time, entry in entries:
        records = {r.offset: r for r in read_records(webarc.store / entry["filename"])}
        record = records[int(entry["offset"])]
        assert (record.url, record.length) == (entry["url"], int(entry["length"]))
        assert time == "".join(filter(str.isdigit, record.headers["WARC-Date"]))[:14]
        assert (entry["mime"] == "warc/revisit") == (record.type == "revisit")


def test_a_wacz(webarc, site, export, tmp_path):
    schema = SHARED / "conformance/wacz/datapackage-1.0.schema.json"
    if not schema.exists():
        pytest.skip("the public test data is missing")
    wacz = export("wacz", "law.wacz", "--snapshot", 2)
    with zipfile.ZipFile(wacz) as archive:
        assert {entry.compress_type for entry in archive.infolist()} == {zipfile.ZIP_STORED}
        files = {name: archive.read(name) for name in archive.namelist()}
    seal, described = files.pop("datapackage-digest.json"), files.pop("datapackage.json")
    package = json.loads(described)
    jsonschema.validate(package, json.loads(schema.read_text()))
    assert json.loads(seal) == {"path": "datapackage.json", "hash": sha256(described)}
    assert (package["wacz_version"], package["title"]) == ("1.1.1", "Laws & <acts>")
    listed = {each["path"]: (each["hash"], each["bytes"]) for each in package["resources"]}
    assert listed == {path: (sha256(content), len(content)) for path, content in files.items()}

    (warc := tmp_path / "data.warc.gz").write_bytes(files["archive/data.warc.gz"])
    check_stands_alone(webarc, warc)
    index = gzip.decompress(files["indexes/index.cdx.gz"])
    check_index(index, warc)
    assert b")/dir/?a=1&b=2 " in index

    header, *pages = map(json.loads, files["pages/pages.jsonl"].splitlines())
    titles = {each["url"].removeprefix(site.url("")): each["title"] for each in pages}
    assert header["format"] == "json-pages-1.0"
    assert titles.keys() == {"/", "/Dir/?b=2&a=1", *FILES}
    assert titles["/Dir/?b=2&a=1"] == 'A "page"'
    assert export("wacz", "again.wacz", "--snapshot", 2).read_bytes() == wacz.read_bytes()


def check_bag(bag, code=0):
    if not BAGIT.exists():
        pytest.skip("the BagIt validator is missing")
    run(sys.executable, BAGIT, "--validate", "--quiet", bag, code=code)


def test_a_bag(webarc, site, export):
    webarc("document", "accept", site.url("/act.docx"))
    (accepted,) = webarc.rows("record", "list")
    webarc("record", "edit", accepted["id"], "--title", "The Act")
    of_site = webarc.row("record", "add", "--title", "The site's record", "--site", "law")

    (export.folder / "bag").mkdir()
    bag = export("bagit", "bag", "--documents", "format=docx")
    check_bag(bag)
    check_index((bag / "data/index.cdxj").read_bytes(), bag / "data/archive.warc.gz")
    documents = {path.read_bytes(): path.stem for path in bag.glob("data/documents/*.docx")}
    assert documents.keys() == set(FILES.values())

    def values(name, element):
        return schemas.texts(ET.parse(bag / f"metadata/{name}.xml"), element)

    assert values("dc", "title") == ["Laws & <acts>"]
    assert values("dc", "source") == [site.url()]
    assert values(f"documents/{documents[FILES['/act.docx']]}", "title") == ["The Act"]
    assert values(f"documents/{documents[FILES['/memo.docx']]}", "source") == [
        site.url("/memo.docx")
    ]
    assert values(f"records/{of_site['id']}", "title") == ["The site's record"]
    assert values(f"records/{accepted['id']}", "title") == ["The Act"]
    judge = schemas.Judge(export.folder, schemas.OAI)
    judge.files = list(bag.glob("metadata/**/*.xml"))
    judge.close()
    (bag / "metadata/dc.xml").write_text("changed")
    check_bag(bag, code=1)

    pages = export("bagit", "pages/", "--where", "format=html")
    check_bag(pages)
    assert names_in(pages / "metadata/records") == [f"{of_site['id']}.xml"]
    webarc("rights", "set", "law", "--access", "open")
    assert names_in(export("bagit", "open", "--open-only") / "metadata") == ["dc.xml"]


FACTS = ["url", "time", "status", "media_type", "size", "digest", "content_digest", "redirect"]


def holdings(webarc, **options):
    rows = webarc.rows("capture", "list", **options)
    return {
        row["id"]: {key: row[key] for key in FACTS} | {"cut": bool(row["truncated"])}
        for row in rows
    }


def imported(file, folder):
    """What a new store on SQLite holds once it has imported an export."""
    env = {"WEBARC_DATABASE": ""}
    with contextlib.closing(Webarc(folder / f"from-{file.name}")) as other:
        other("import", file, "--site", "again", "--index", "later", code=None, env=env)
        other("verify", env=env)
        return holdings(other, env=env)


def test_an_export_imports_again(webarc, site, export, tmp_path):
    before = holdings(webarc)
    assert imported(export("warc", "all.warc"), tmp_path) == before
    second = imported(export("wacz", "second.wacz", "--snapshot", 2), tmp_path)
    assert len(second) == len(webarc.captures({"site": "law", "number": 2})) + 1
    assert second == {name: before[name] for name in second}
    webarc("import", export.folder / "second.wacz", "--site", "law")
    assert holdings(webarc) == before


def test_what_other_tools_wrote_goes_out_whole(webarc, export, tmp_path):
    folder = SHARED / "conformance/warc"
    if not folder.exists():
        pytest.skip("the public test data is missing")
    usual = ["warcit-resource.warc.gz", "warcprox-chunked.warc", "example.arc", "wget-1.14.warc"]
    others = [
        line.split("\t")[0] for line in (folder / "expected.tsv").read_text().splitlines()[1:]
    ]
    for name in dict.fromkeys([*usual, *sweep(others, 2)]):
        webarc("import", folder / name, "--site", "others", "--index", "later", code=None)
    warc = export("warc", "all.warc.gz", code=None)
    assert imported(warc, tmp_path) == holdings(webarc)
    assert {"resource", "response", "request"} <= {r["type"] for r in read_with_warcio(warc)}


def test_a_revisit_without_its_original_may_find_it_elsewhere(webarc, export, tmp_path):
    url, then, now = "http://old.test/", "2011-01-01T00:00:00Z", "2012-01-01T00:00:00Z"
    original = foreign_warc.response(url, then, "text")
    fields = {"refers_to_date": then, "payload_digest": foreign_warc.sha1(b"text"), "page_id": "7"}
    revisit = foreign_warc.record("revisit", url, now, head(content_length=4), **fields)
    webarc("import", foreign_warc.write(tmp_path / "a.warc", revisit), code=None)
    warc = export("warc", "lone.warc.gz", code=3)
    (record,) = captures_in(warc)
    assert (record.type, record.headers["WARC-Page-Id"]) == ("revisit", "7")
    warc.write_bytes(warc.read_bytes() + foreign_warc.compressed(original))
    assert [facts["digest"] for facts in imported(warc, tmp_path).values()] == [sha256(b"text")] * 2


def test_erased_bytes_do_not_come_back(webarc, site, export):
    webarc("config", "set", "prune", "on-request")
    webarc("rights", "block", site.url("/memo.docx"))
    webarc("prune", "--erase", site.url("/memo.docx"), "--yes")
    export("warc", "unblocked")
    bag = export("bagit", "bag", "--blocked", "--current", code=3)
    assert "1 capture could not be exported whole" in export.result.err
    check_bag(bag)
    (memo,) = [r for r in captures_in(bag / "data/archive.warc.gz") if "memo" in r.url]
    assert (memo.type, memo.payload) == ("revisit", b"")
    assert memo.headers["WARC-Payload-Digest"] == sha256(FILES["/memo.docx"])
    bag = export("bagit", "documents", "--blocked", "--documents", "format=docx", code=3)
    assert [path.read_bytes() for path in bag.glob("data/documents/*")] == [FILES["/act.docx"]]


@pytest.mark.engine("sqlite")
def test_nothing_is_replaced_or_half_written(webarc, site, export):
    (export.folder / "file").write_text("mine")
    (export.folder / "folder").mkdir()
    (export.folder / "folder/.file").write_text("mine")
    (export.folder / "link").symlink_to("nowhere")
    before = sorted(export.folder.rglob("*"))

    def refused(message, *arguments, code=1):
        export(*arguments, code=code)
        assert message in export.result.err
        assert sorted(export.folder.rglob("*")) == before

    for name in "file", "folder", "link":
        refused("replaces nothing", "warc", name)
        refused("replaces nothing", "bagit", name)
    refused("No such file or directory", "warc", "missing/new")
    refused("nothing to export", "wacz", "new", "--snapshot", 3)
    refused('not "zip"', "zip", "new", code=2)
    refused("span snapshots", "warc", "new", "--current", "--documents", "format=pdf", code=2)
    assert (export.folder / "file").read_text() == "mine"


def test_a_damaged_record_is_named_and_the_rest_goes(webarc, site, export):
    memo = site.url("/memo.docx")
    whole = {r.url for r in captures_in(export("warc", "whole", "--current"))}
    damage(webarc.store, webarc.capture({"site": "law", "number": 1}, memo))
    assert {r.url for r in captures_in(export("warc", "new", code=3))} == whole - {memo}
    assert f"damaged: {memo}" in export.result.err
    check_stands_alone(webarc, export.folder / "new")
    export("wacz", "new.wacz", "--current", code=3)

    bag = export("bagit", "bag", "--documents", "format=docx", "--json", code=3)
    assert export.result.rows == [{"captures": 1, "lacking": 1}]
    assert [f.read_bytes() for f in (bag / "data/documents").iterdir()] == [FILES["/act.docx"]]

    mirror = export("mirror", "mirror", code=3)
    assert [file.name for file in mirror.rglob("*.docx")] == ["act.docx"]
    assert memo in next(mirror.glob("*/index.html")).read_text()
    check_bag(bag)


@pytest.mark.engine("sqlite")
def test_the_guide(webarc, site):
    webarc("site", "set", "law", "--name", "docs")
    results = Guide("export.md", webarc).run("Export")
    assert results[2].out == "Exported 2 captures.\n"
