"""Records into and out of files."""

import csv
import io
import json
import re
import xml.etree.ElementTree as ET

import pytest

import webarc
from support.foreign_oai import (
    DC,
    MARC,
    RESPONSES,
    dublin_core,
    needs_conformance,
    response,
    validate,
)

RICH = [
    {
        "title": ["Вестник", "Herald", "Вести"],
        "languages": {"title": ["ru", "en", "ru"]},
        "creator": ["=cmd()", "a || b", "c |\\| d |||"],
        "subject": ["78.3", "libraries", "plain"],
        "abstract": ['One; "two",\nthree <&>'],
        "issued": ["1998"],
        "identifier": ["ISSN 0869-608x", "https://example.org/v", "https://doi.org/10.1000/x"],
        "schemes": {"subject": ["BBK", "Eurovoc", None]},
        "language": ["ru-RU"],
        "publisher": ["+Press"],
        "years": "1998-2004",
        "external_id": "x-1",
    },
    {"title": ["Second", "Вторая"], "languages": {"title": ["en", "ru"]}, "collection": ["law"]},
]


@pytest.fixture
def take(store, tmp_path):
    """Imports a text or bytes, and gives the numbers added, updated, unchanged and skipped."""

    def run(content, into=store, **options):
        path = tmp_path / "records"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        run.report = report = into.import_records(path, **options)
        return report.added, report.updated, report.unchanged, len(report.skipped)

    return run


def exported(store, form="json", **conditions):
    return "".join(store.export_records(form, **conditions))


def records(store, **conditions):
    found = [json.loads(line) for line in store.export_records("json", **conditions)]
    assert all(record.pop("based_on") for record in found)
    return found


def titles(store):
    return [record["title"][0] for record in records(store)]


@needs_conformance
def test_every_saved_list_imports_once_and_exports_valid_xml(store, tmp_path):
    with (RESPONSES.parent / "expected.tsv").open() as table:
        cases = list(csv.DictReader(table, delimiter="\t"))
    expected = []
    for case in cases:
        path = RESPONSES.parent / case["file"]
        report = store.import_records(path)
        if case["verb"] not in ("ListRecords", "GetRecord"):
            assert f"response to {case['verb']}, and not" in report.skipped[0].detail
            continue
        assert (report.added, report.skipped) == (int(case["headers"]) - int(case["deleted"]), ())
        assert not [entry for entry in report.noted if "charset" in entry.detail]
        assert store.import_records(path).unchanged == int(case["headers"])
        expected += [title.text.split() for title in ET.parse(path).iter(DC + "title")]
    assert [title.split() for title in titles(store)] == expected
    assert len(expected) == 162
    (tmp_path / "marc.xml").write_text(exported(store, "marcxml"))
    validate(tmp_path / "marc.xml")


def test_each_form_reads_back(store, take, tmp_path, monkeypatch):
    assert take(json.dumps(RICH, indent=2), publish=True) == (2, 0, 0, 0)
    original = records(store)
    monkeypatch.delenv("WEBARC_DATABASE", raising=False)
    for form in ["oai_dc", "json", "csv"]:
        assert take(exported(store, form)) == (0, 0, 2, 0)
    for form in ["json", "csv"]:
        with webarc.Store(tmp_path / form, create=True) as other:
            take(exported(store, form), into=other)
            assert records(other) == [record | {"state": "draft"} for record in original]
    header, *rows = csv.reader(io.StringIO(exported(store, "csv")))
    assert {len(row) for row in rows} == {len(header)}
    assert rows[0][header.index("publisher")] == "'+Press"
    assert not [cell for row in rows for cell in row if cell.startswith(tuple("=+-@"))]
    assert take(exported(store, "oai_dc", state="draft")) == (0, 0, 0, 0)


@pytest.mark.engine("sqlite")
def test_marc(store, take):
    take(json.dumps([RICH[0], {"title": ["я" * 6000], "type": ["Sound"]}]))
    journal, long = ET.fromstring(exported(store, "marcxml"))

    def fields(record):
        return [
            field.get("tag") + "".join(f"${part.get('code')}{part.text}" for part in field)
            for field in record.iter(MARC + "datafield")
        ]

    assert fields(journal) == [
        "022$a0869-608X",
        "024$a10.1000/x$2doi",
        "035$ax-1",
        "084$a78.3$2rubbk",
        "245$aВестник",
        "246$aHerald",
        "246$aВести",
        "260$b+Press$c1998",
        "362$a1998-2004",
        '520$aOne; "two", three <&>',
        "546$aru-RU",
        "650$alibraries$2eurovoc",
        "653$aplain",
        *(f"720$a{name}$eauthor" for name in RICH[0]["creator"]),
        "856$uhttps://example.org/v",
    ]
    leader, number, fixed = (element.text for element in journal[:3])
    assert (leader[5:10], number) == ("nas a", records(store)[0]["id"])
    assert (len(fixed), fixed[6:11], fixed[35:38]) == (40, "s1998", "rus")
    assert long[0].text[5:8] == "nim"
    assert fields(long)[:2] == ["245$a" + "я" * 4500, "246$a" + "я" * 1500]


@pytest.mark.engine("sqlite")
def test_a_table_as_people_save_it(store, take):
    table = (
        "Список;;\r\n\r\nId;Название;dc.date.issued;Authors;Shelf;ISSN\r\n"
        '007;Библиотека и время;2001;"Иванов\nПетров";B2;0869-608X\r\n'
        "8;Too;many;cells;in;this;row\r\n"
        "9;Третья книга;someday;A || B;;\r\n"
    )
    assert take(table.encode("cp1251"), map={"Название": "title[ru]"}) == (2, 0, 0, 1)
    assert take.report.skipped[0].line == 6
    noted = " ".join(entry.detail for entry in take.report.noted)
    assert all(word in noted for word in ["windows-1251", "Список", "Shelf", "someday"])
    first, third = records(store)
    assert first | {"id": None} == {
        "id": None,
        "state": "draft",
        "title": ["Библиотека и время"],
        "creator": ["Иванов", "Петров"],
        "issued": ["2001"],
        "identifier": ["0869-608X"],
        "external_id": "007",
        "languages": {"title": ["ru"]},
        "schemes": {"identifier": ["ISSN"]},
    }
    assert third["creator"] == ["A", "B"]


def test_a_table_changes_only_what_it_speaks_of(store, take):
    take("url,title,creator\nhttp://a.test/,A,Ann\n", collection="one")
    assert take("url,creator,subject\nhttp://A.test,,Law\n", collection="two") == (0, 1, 0, 0)
    (record,) = records(store)
    assert [record[term] for term in ["title", "creator", "subject", "collection"]] == [
        ["A"],
        ["Ann"],
        ["Law"],
        ["one", "two"],
    ]
    take(f"id,creator\n{record['id']},\n", clear_empty=True)
    assert record.keys() - records(store)[0].keys() == {"creator"}


def test_a_double_within_a_file_replaces_nothing(store, take):
    table = "title,issn\nFirst,0869-608X\nSecond,0869608x\nNameless,\n"
    assert take(table) == (2, 0, 0, 1)
    assert take(table) == (0, 0, 2, 1)
    assert records(store)[0]["id"] in take.report.skipped[0].detail
    assert take(response([("oai:a:1", {"title": "Theirs", "identifier": "ISSN 0869-608X"})]))[3]
    assert titles(store) == ["First", "Nameless"]


@pytest.mark.engine("sqlite")
def test_an_edit_of_the_xml_changes_only_that_value(store, take):
    take(json.dumps(RICH[0] | {"audience": ["students"], "date": ["1998"]}))
    (record,) = records(store)
    assert take(exported(store, "oai_dc").replace("plain", "simple")) == (0, 1, 0, 0)
    assert records(store) == [record | {"subject": ["78.3", "libraries", "simple"]}]
    take("id,audience\nx-2,students\n")
    take("id,title,audience\nx-2,Plain,students\n")
    assert take("id,title,audience\nx-2,Plain,\n", clear_empty=True) == (0, 1, 0, 0)


def edit(store, record_id, **terms):
    record = store.record(record_id)
    for term, values in terms.items():
        record[term] = values
    store.save_record(record)


@pytest.mark.parametrize("key", ["issn 0869-608X", "id 000000123456"])
def test_a_second_import_undoes_no_edit(store, take, key):
    column, value = key.split()
    table = f"{column},title,creator\n{value},Law Revew,Ann\n"
    take(table)
    edit(store, records(store)[0]["id"], title="Law Review")
    assert take(table.replace("Ann", "Bo") + f"{value},Another,Cy\n") == (0, 1, 0, 1)
    assert [(each["title"], each["creator"]) for each in records(store)] == [
        (["Law Review"], ["Bo"])
    ]


@pytest.mark.parametrize("form", ["oai_dc", "json", "csv"])
def test_an_export_brings_back_only_its_own_changes(store, take, form):
    take("title,creator,state\nOne,Ann,withdrawn\nTwo,Bo,\n")
    one, two = (record["id"] for record in records(store))
    text = exported(store, form).replace("One", "First").replace("Two", "Second")
    edit(store, one, creator="Anne")
    edit(store, two, title="Other")
    store.mark_records({"id": one}, "published")
    assert take(text) == (0, 1, 0, 1)
    assert 'changed the title to "Other"' in take.report.skipped[0].detail
    assert [(each["title"], each["creator"], each["state"]) for each in records(store)] == [
        (["First"], ["Anne"], "published"),
        (["Other"], ["Bo"], "draft"),
    ]
    assert take(re.sub(r'([",]1-)\w{8}', r"\1foreign", text)) == (0, 2, 0, 0)


@pytest.mark.engine("sqlite")
def test_any_scheme_survives_a_table(store, take):
    values = [{"value": "1998", "scheme": name} for name in ["issued", "a[b]", '"c"', "d.e"]]
    take(json.dumps({"date": [*values, values[1] | {"language": "en"}]}))
    assert take(exported(store, "csv")) == (0, 0, 1, 0)


@pytest.mark.engine("sqlite")
def test_doubles_in_a_list_of_periodicals(take):
    rows = [
        "title;type;issn;eISSN;identifier",
        "A;Newspaper;1606-5484;;",
        "B;Yearbook;;16065484;",
        "C;Newspaper article;1606-5484;;",
        "D;Journal;20493630, 0317-8471 (online);;ISBN 0-306-40615-2",
        "E;Journal;03178471;;",
        "F;Book;;;eISBN 9780306406157",
    ]
    take("\n".join(rows))
    assert [entry.line for entry in take.report.skipped] == [3, 6, 7]


@pytest.mark.engine("sqlite")
def test_a_row_with_no_id_is_known_again_after_edits(store, take):
    take("title\nLaw Revew\n")
    edit(store, records(store)[0]["id"], title="Law Review", identifier="http://a.test/")
    edit(store, records(store)[0]["id"], creator="Ann")
    assert take("title\nLaw Revew\n") == (0, 0, 1, 0)
    assert titles(store) == ["Law Review"]


@pytest.mark.engine("sqlite")
def test_bad_xml_costs_only_its_record(store, take, tmp_path):
    (tmp_path / "secret").write_text("secret")
    names = ["One", "AT&T", "Un<b>closed", "&file;", "Pasted\x0ctext", "Lacks its end", "Last"]
    text = response([(f"oai:a:{n}", {"title": name}) for n, name in enumerate(names)])
    text = text.replace("its end</dc:title></oai_dc:dc></metadata></record>", "")
    text = text.replace("</metadata>", f"</metadata><about>{dublin_core(title='No')}</about>")
    doctype = f'<!DOCTYPE OAI-PMH [<!ENTITY file SYSTEM "{tmp_path}/secret">]>'
    assert take(doctype + text) == (3, 0, 0, 4)
    assert titles(store) == ["One", "Pasted text", "Last"]
    assert [(entry.line, entry.detail[:7]) for entry in take.report.skipped] == [
        (n + 2, f"oai:a:{n}") for n in [1, 2, 3, 5]
    ]
    take(text[: text.index("Last")])
    assert "cut short" in take.report.skipped[-1].detail


@pytest.mark.engine("sqlite")
def test_xml_in_any_wrapping_and_charset(store, take):
    spaces = f'xmlns="http://www.openarchives.org/OAI/2.0/oai_dc/" xmlns:d="{DC[1:-1]}"'
    text = f"<all {spaces}><dc><d:title>Ёж</d:title></dc><dc><d:title>Уж</d:title></dc></all>"
    assert take(f'<?xml version="1.0" encoding="KOI8-R"?>{text}'.encode("koi8-r")) == (2, 0, 0, 0)
    assert take(f'<?xml version="1.0" encoding="UTF-8"?>{text}'.encode("utf-16")) == (0, 0, 2, 0)
    assert take(dublin_core(title="Alone").encode("utf-8-sig")) == (1, 0, 0, 0)
    assert titles(store) == ["Ёж", "Уж", "Alone"]


@pytest.mark.engine("sqlite")
def test_bad_json_costs_only_its_record(store, take):
    lines = ['{"title": "A }"}', '{"title": "cut', '{"title": ["B\\"{"]}', '{"titel": "x"}', "7"]
    assert take("\n".join([*lines, '{"title": [', '{"title": "C"}'])) == (3, 0, 0, 4)
    assert [entry.line for entry in take.report.skipped] == [2, 4, 5, 6]
    assert take('[{"title": "D"}, {"title": }, null, {"title": "E"}]') == (2, 0, 0, 2)
    assert titles(store) == ["A }", 'B"{', "C", "D", "E"]


@pytest.mark.engine("sqlite")
def test_a_contributor_changes_only_their_own(store, take, serve):
    take("id,title\n1,Ours\n")
    store.act_as("ann", "contributor")
    assert take("id,title\n1,Taken\n2,Own\n") == (1, 0, 0, 1)
    with pytest.raises(webarc.DeniedError):
        store.import_endpoint(serve().url())
    store.act_as("bo", "reader")
    assert records(store) == []
    with pytest.raises(webarc.DeniedError):
        take("title\nMore\n")


@pytest.mark.engine("sqlite")
def test_what_cannot_be_imported_is_refused(store, take):
    for content, options, message in [
        ("", {}, "no rows"),
        ("Name,Web\nA,b\n", {}, 'as in 2=title. The columns are 1 "Name", 2 "Web"'),
        ("title\nA\n", {"map": {1: "titel"}}, "a term such as"),
        ("title\nA\n", {"depth": 2}, "depth has no bearing"),
        ("id,heading,title,link_checked\n", {}, "a listing of cards"),
        ("[]", {"sheet": "A"}, "no table"),
        ("<collection><record><leader/></record></collection>", {}, "<collection>, which has no"),
    ]:
        with pytest.raises(webarc.Error, match=message):
            take(content, **options)
    assert records(store) == []
