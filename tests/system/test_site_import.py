"""Directories of sites: importing them as people save them, and exporting them."""

import csv
import io
import subprocess
import zipfile

import pytest

from support.command import flags

FIRST = "id,url,title,depth\n007,a.example,Tax,2\n7,b.example,Law,\n"


@pytest.fixture
def load(webarc, tmp_path):
    """Imports text or bytes, and gives the Result."""

    def run(content, *arguments, **options):
        path = tmp_path / "directory"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return webarc("site", "import", path, *arguments, **options)

    return run


def column(webarc, field):
    return [site[field] for site in webarc.rows("site", "list")]


def effects(result):
    return [(entry["line"], entry["effect"]) for entry in result.rows]


def workbook(**sheets):
    """An XLSX file of inline strings."""
    listed = "".join(f'<sheet name="{name}" r:id="{name}"/>' for name in sheets)
    related = "".join(f'<Relationship Id="{name}" Target="{name}.xml"/>' for name in sheets)
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as file:
        file.writestr("[Content_Types].xml", "<Types/>")
        file.writestr("xl/workbook.xml", f"<workbook><sheets>{listed}</sheets></workbook>")
        file.writestr("xl/_rels/workbook.xml.rels", f"<Relationships>{related}</Relationships>")
        for name, rows in sheets.items():
            cells = ["".join(f'<c t="inlineStr"><is><t>{c}</t></is></c>' for c in r) for r in rows]
            body = "".join(f"<row>{row}</row>" for row in cells)
            file.writestr(f"xl/{name}.xml", f"<worksheet><sheetData>{body}</sheetData></worksheet>")
    return data.getvalue()


def test_the_next_edition_updates_by_id(webarc, load):
    load(FIRST)
    second = "id,url,title,depth\n7,b.example,Law,\n007,moved.example,Taxes,\n8,c.example,,\n"
    result = load(second, "--json")
    assert effects(result) == [(2, "unchanged"), (3, "updated"), (4, "added")]
    assert 'title: "Tax" -> "Taxes"' in result.rows[1]["detail"]
    assert column(webarc, "external_id") == ["007", "7", "8"]
    assert column(webarc, "seeds")[0] == ["http://moved.example/"]
    assert column(webarc, "settings")[0]["depth"] == "2"
    load(second, "--clear-empty")
    assert "depth" not in column(webarc, "settings")[0]


def test_known_sites_are_not_doubled(webarc, load):
    webarc("site", "add", "a.example", "--name", "mine")
    load(FIRST)
    assert effects(load("A.example\nhttp://b.example/\na.example", "--json")) == [
        (line, "unchanged") for line in (1, 2, 3)
    ]
    assert 'with the id "7"' in load("id,url\n9,b.example\n", code=3).err
    load("id;notes\n7;no URL is needed\n")
    assert column(webarc, "name") == ["mine", "b.example"]
    assert column(webarc, "notes") == [None, "no URL is needed"]


def test_a_dry_run_reports_what_the_import_does(webarc, load, tmp_path):
    (temporary := tmp_path / "temporary").mkdir()
    assert "2 added" in load(FIRST, "--dry-run").out
    assert not webarc.store.exists()
    load(FIRST)
    before = webarc.rows("site", "list"), webarc.rows("event", "list")
    second = "id,url,collection\n7,b.example,x\n8,c.example,\n8,d.example,\n"
    dry = load(second, "--json", "--dry-run", code=3, env={"TMPDIR": temporary})
    assert (webarc.rows("site", "list"), webarc.rows("event", "list")) == before
    assert not list(temporary.iterdir())
    assert effects(dry) == [(2, "updated"), (3, "added"), (4, "skipped")]
    assert dry.rows == load(second, "--json", code=3).rows


@pytest.mark.parametrize(
    ("charset", "separator", "title"),
    [
        ("utf-8-sig", ",", "Úřad vlády"),
        ("utf-16", "\t", "Влада"),
        ("cp1250", ";", "Državni zbor"),
        ("cp1250", ";", "Računsko sodišče"),
        ("cp1250", ";", "Računi"),
        ("cp1250", ",", "Urząd Miasta Łodzi"),
        ("cp1250", ",", "Građevinski fakultet"),
        ("cp1250", ",", "Úřad vlády České republiky"),
        ("cp1251", "|", "Влада Србије"),
        ("cp1251", ";", "МВР"),
        ("cp1251", ";", "Министерство на финансите"),
        ("cp1252", ";", "Ministère de l\u2019Économie à Paris"),
    ],
)
def test_files_as_people_save_them(webarc, load, charset, separator, title):
    rows = [
        ["Sites, 2026"],
        [],
        [" ID", "Url ", "TITLE"],
        ["", "", ""],
        ["007 ", " a.example", title],
    ]
    load("".join(separator.join(row) + "\r\n" for row in rows).encode(charset))
    site = webarc.row("site", "list")
    assert (site["external_id"], site["name"], site["title"]) == ("007", "a.example", title)


def test_a_charset_can_be_named(webarc, load):
    load("url,title\na.example,Ελλάδα".encode("cp1253"), "--charset", "windows-1253")
    assert column(webarc, "title") == ["Ελλάδα"]


def test_a_workbook_and_its_sheets(webarc, load):
    data = workbook(A=[["Sites"], ["id", "url"], ["007", "a.example"]], B=[["b.example"], ["?"]])
    load(data)
    assert "line 2" in load(data, "--sheet", "b", code=3).err
    assert column(webarc, "external_id") == ["007", None]
    load(data, "--sheet", "C", code=1)
    assert "damaged" in load(data.replace(b"xl/A.xml", b"xl/Z.xml"), code=1).err


def test_a_list_from_a_pipe(webarc):
    process = webarc.start("site", "import", "-", stdin=subprocess.PIPE)
    process.popen.stdin.write(b"Our sites\n# two\nhttp://a.example/1,2\n\nb.example, www.c.example")
    process.finish()
    assert column(webarc, "seeds") == [
        ["http://a.example/1,2"],
        ["http://b.example/", "http://www.c.example/"],
    ]


def test_columns_are_mapped(webarc, load):
    text = "Šifra;Spletna stran;Name;Staff\n007;a.example;Tax Office;12\n"
    assert '2 "Spletna stran"' in load(text, code=2).err
    assert "no such column" in load(text, *flags(map=["2=url", "Web=title"]), code=2).err
    assert not webarc.store.exists()
    assert "map it to url" in load(text, "--dry-run", *flags(map=["šifra=id"]), code=3).err
    result = load(text, *flags(map=["šifra=id", "SPLETNA STRAN=url", "Name=publisher"]))
    assert '"Staff" is left out' in result.err
    load("x;b.example;08\n", *flags(map=["2=url", "3=id"]))
    assert column(webarc, "external_id") == ["007", "08"]
    assert column(webarc, "publisher") == ["Tax Office", None]
    assert "both title" in load("url,Title,title\nc.example,1,2", code=2).err


def test_a_header_is_told_from_the_rows(webarc, load):
    load("https://source.example/\nReg.no;URL\n1;a.example\n")
    assert "line 4" in load("b.example\nc.example\nd.example\nwebsite\ne.example", code=3).err
    assert column(webarc, "name") == [f"{letter}.example" for letter in "abcde"]


def test_a_seed_may_be_a_template(webarc, load):
    seed = "http://a.example/{date:%Y/%m}/all.pdf"
    load(f"url,days back\n{seed},3\n")
    assert column(webarc, "seeds") == [[seed]]
    assert "1 unchanged" in load(webarc("site", "export").out).out


def test_bad_rows_are_reported_and_the_rest_goes_in(webarc, load):
    rows = ["n/a,,", "b.example,,deep", "c.example,Law, courts,1", 'd.example,"open,1', ",Lost,"]
    text = "\n".join(["url,title,depth", 'a.example,"two\nlines",3.0', *rows, "z.example"])
    result = load(text, code=3)
    for line, cause in enumerate(["not a URL", "depth", "4 cells", "quote", "no URL"], start=4):
        assert any(f"line {line}: " in said and cause in said for said in result.err.splitlines())
    assert column(webarc, "title") == ["two lines", None]


def test_flags_hold_where_a_row_has_no_value(webarc, load):
    load(FIRST, *flags(depth=9, collection="old"))
    load(FIRST, *flags(collection="new"))
    assert [settings["depth"] for settings in column(webarc, "settings")] == ["2", "9"]
    assert column(webarc, "collections") == [["old", "new"]] * 2
    load(FIRST, "--name", "same", code=2)


def test_a_file_grants_no_privilege(webarc, load):
    text = "url,allow-addresses,certificates\nhttp://127.0.0.1:9/,127.0.0.0/8,ignore\n"
    assert load(text, code=3).err.count("privileged") == 2
    assert not {"allow-addresses", "certificates"} & set(column(webarc, "settings")[0])
    load(text, "--map", "2=proxy", code=2)


def test_a_file_cannot_send_a_login_elsewhere(webarc, load):
    webarc("site", "add", "a.example", *flags(external_id=1, login="ann:secret"))
    assert "another host" in load("id,url\n1,a.example.evil.example\n", code=3).err
    load("id,url\n1,a.example/new/\n")
    assert column(webarc, "seeds") == [["http://a.example/new/"]]


def test_an_export_round_trips_without_formulas_or_secrets(webarc, load, tmp_path):
    texts = {"title": "=1+1", "notes": '\'=x; "y"', "contact": "+386 1", "publisher": "@Влада"}
    lists = {"exclude": ["", r"\d{1,2}", "-x"], "keep": "pdf,doc", "collection": "a,b c"}
    described = flags(**texts, **lists, external_id="007", delay="0.5..2")
    webarc("site", "add", "a.example/x,", "b.example", *described)
    webarc("site", "add", "c.example", "--name", "one")
    webarc("site", "add", "c.example", "--name", "two")
    webarc("site", "retire", "two")
    sites = [site | {"added": None} for site in webarc.rows("site", "list")]
    webarc("site", "set", "one", *flags(login="ann:hush", proxy="http://hush.example"))
    exported = webarc("site", "export").out
    cells = [cell for row in csv.reader(io.StringIO(exported)) for cell in row]
    assert "'=1+1" in cells
    assert not [cell for cell in cells if cell.startswith(tuple("=+-@")) or "hush" in cell]
    assert "3 unchanged" in load(exported, "--clear-empty").out
    webarc.start_afresh()
    load(exported)
    assert [site | {"added": None} for site in webarc.rows("site", "list")] == sites


def test_a_long_file_takes_many_transactions(webarc, load):
    text = "".join(f"d{number % 3000}.example\n" for number in range(3100))
    assert "3,000 added, 0 updated, 100 unchanged" in load(text, "--collection", "all").out
    assert webarc.row("collection", "set", "all", "depth=1") == {"sites": 3000}
