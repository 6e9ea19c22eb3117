"""The programs in examples/ do what their opening comments say."""

import re
from xml.etree import ElementTree

import pytest

from support.files import contents, noise
from support.paths import BUILD, SOURCE
from support.process import run
from support.replies import html, page, reply

EXAMPLES = SOURCE / "examples"


@pytest.fixture(params=["c", "py"])
def example(request, tmp_path):
    """Runs the program of that name, in one language."""

    def run_example(name, *arguments, **options):
        in_python = BUILD / "python/run", EXAMPLES / f"{name}.py"
        program = in_python if request.param == "py" else [BUILD / "examples" / name]
        return run(*program, *arguments, cwd=tmp_path, **options)

    return run_example


def test_every_handle_has_an_example_in_both_languages():
    headers = "".join(path.read_text() for path in SOURCE.glob("include/webarc/*.h"))
    handles = set(re.findall(r"^typedef struct (webarc_\w+) \1;", headers, re.MULTILINE))
    programs = list(EXAMPLES.glob("*.c"))
    freed = set(re.findall(r"(\w+)_free\(", "".join(path.read_text() for path in programs)))
    assert "webarc_store" in handles
    assert handles - freed == set()
    assert [path for path in programs if not path.with_suffix(".py").exists()] == []


def test_harvest_lists_the_captures_and_prints_the_start_page(example, serve):
    markup = '<a href="a.txt">A</a>'
    site = serve({"/": html(markup), "/a.txt": reply("12345")})
    output = example("harvest", "archive", site.url()).out
    assert ["200", "5", site.url("/a.txt")] in [line.split() for line in output.splitlines()]
    assert output.endswith(markup)


def test_harvest_reports_a_failure(example):
    result = example("harvest", "archive", "http://[bad/", code=1)
    assert "http://[bad/" in result.err


def test_documents_saves_each_pdf_once(serve, tmp_path):
    same, other = reply("%PDF-1", 200, "application/pdf"), reply("%PDF-2", 200, "text/plain")
    error = reply("<html><h1>Database error</h1>", 200, "application/pdf")
    site = serve({"/": page(*"abcd"), "/a": same, "/b": same, "/c": other, "/d": error})
    script = EXAMPLES / "documents.py"
    output = run(BUILD / "python/run", script, "archive", site.url(), "pdf", cwd=tmp_path).out
    assert sorted(contents(tmp_path / "pdf").values()) == [b"%PDF-1", b"%PDF-2"]
    assert len(output.splitlines()) == 2


def test_dedup_names_the_first_file_with_the_same_bytes(example, tmp_path):
    content = noise(200_000)
    files = {"a": content, "b": content[:-1] + b"!", "c": content, "d": content}
    for name, body in files.items():
        (tmp_path / name).write_bytes(body)
    output = example("dedup", *files).out
    assert output.splitlines() == ["c is a copy of a", "d is a copy of a"]


def test_dedup_names_twins_and_what_is_near(example, tmp_path):
    words = [f"word{n}" for n in range(102)]
    files = {"a": " ".join(words), "b": "<html><p>" + "<p>".join(words), "c": " ".join(words[:92])}
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    twin, near = example("dedup", *files).out.splitlines()
    assert twin == "b has the text of a"
    assert near in {f"c is {percent}% like a" for percent in (89, 90, 91)}


def test_diff_shows_the_words_that_the_pattern_leaves(example, tmp_path):
    (tmp_path / "old").write_text("<html><p>The fee is ten euros<p>Visitor 17")
    (tmp_path / "new").write_text("<html><p>The fee is twelve euros<p>Visitor 18")
    assert example("diff", "old", "new").out.endswith("2 gone, 2 added\n")
    lines = example("diff", "old", "new", r"Visitor \d+").out.splitlines()
    assert lines == ["The fee is [-ten-] {+twelve+} euros", "1 gone, 1 added"]


def test_diff_compares_other_files_by_their_bytes(example, tmp_path):
    for name in "ab":
        (tmp_path / name).write_bytes(b"GIF89a\0\0" + name.encode())
    assert example("diff", "a", "b").out == "other bytes\n"
    assert example("diff", "a", "a").out == "the same bytes\n"


def test_record_writes_xml_and_warns_of_a_wrong_check_digit(example):
    sound = example("record", "Tides & <Ports>", "2049-3630")
    assert ElementTree.fromstring(sound.out).findtext("{*}title") == "Tides & <Ports>"
    assert sound.err == ""
    assert "2049-3631" in example("record", "Tides", "2049-3631").err


def test_sites_harvests_what_is_due(example, serve, tmp_path):
    site = serve({"/": reply("text")})
    (tmp_path / "sites.csv").write_text(f"name,url,delay\nport,{site.url()},0\nbad,http://[,0\n")
    run(BUILD / "webarc", "config", "set", "allow-addresses", "127.0.0.0/8", cwd=tmp_path)
    first, second = (example("sites", "archive", "sites.csv", "agencies") for _ in range(2))
    assert (first.out, second.out) == ("added port\nport: 1 snapshots\n", "port: 1 snapshots\n")
    assert "line 3: " in first.err
    assert site.paths == ["/"]


def test_catalogue_publishes_records_that_oai_then_lists(example, tmp_path):
    (tmp_path / "records.csv").write_text("title,date\nHarbour dues,2020\n")
    marc = ElementTree.fromstring(example("catalogue", "archive", "records.csv").stdout)
    assert marc.findtext(".//{*}datafield[@tag='245']/{*}subfield") == "Harbour dues"
    answer = example("oai", "archive", "?verb=ListRecords&metadataPrefix=oai_dc").stdout
    head, body = answer.split(b"\n\n", 1)
    assert head.startswith(b"Status: 200\nContent-Type: text/xml")
    assert ElementTree.fromstring(body).findtext(".//{*}title") == "Harbour dues"
