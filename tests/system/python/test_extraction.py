"""The text and facts of each format, and the reason when there is none."""

import csv
import dataclasses
import zipfile

import pytest

import webarc
from support import office
from support.files import noise
from support.office import package
from support.paths import SHARED
from support.replies import reply
from support.shelf import pdf, prose, shelf

TEXT, TITLE = "Državni proračun", "Izvješće"
PARAGRAPH = f"<text:p>{TEXT}</text:p>"
CELL = f"<table:table-cell>{PARAGRAPH}</table:table-cell>"
ROW = f"<table:table-row>{CELL * 2}</table:table-row>"
MIB = 1024 * 1024

# Each file, and the text that it has.
OFFICE = {
    "doc": (office.doc(TEXT, TITLE), TEXT),
    "xls": (office.xls(TEXT, TITLE), TEXT),
    "ppt": (office.ppt(TEXT, TITLE), TEXT),
    "rtf": (office.rtf(TEXT, TITLE), TEXT),
    "docx": (package(office.docx_parts(TEXT, TITLE)), TEXT),
    "xlsx": (package(office.xlsx_parts(TEXT, TITLE)), f"{TEXT}\t7\n8"),
    "pptx": (package(office.pptx_parts(TEXT, TITLE)), f"{TEXT}\nThe end"),
    "odt": (package(office.odf_parts("text", PARAGRAPH * 2, TITLE)), f"{TEXT}\n{TEXT}"),
    "odp": (package(office.odf_parts("presentation", PARAGRAPH, TITLE)), TEXT),
    "ods": (
        package(office.odf_parts("spreadsheet", ROW * 2, TITLE)),
        f"{TEXT}\t{TEXT}\n{TEXT}\t{TEXT}",
    ),
}
FILES = {name: file for name, (file, _) in OFFICE.items()} | {"pdf": pdf(prose(0))}

PDF_LOCK = f"/ID[<00><00>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'1' * 64}>/U<{'2' * 64}>>>"
ODF_LOCK = {"META-INF/manifest.xml": "<manifest:encryption-data/>"}
ENCRYPTED = {
    "pdf": pdf(prose(0)).replace(b"/Size", f"{PDF_LOCK}/Size".encode()),
    "doc": office.doc(TEXT, encrypted=True),
    "xls": office.xls(TEXT, encrypted=True),
    "ppt": office.ppt(TEXT, encrypted=True),
    "docx": office.compound({"EncryptedPackage": noise(100)}),
    "odt": package(office.odf_parts("text", noise(100)) | ODF_LOCK),
}


def test_the_shared_documents_give_their_phrases():
    folder = SHARED / "conformance/documents"
    if not folder.exists():
        pytest.skip("the shared test data is missing")
    cases = list(csv.DictReader((folder / "expected.tsv").read_text().splitlines(), delimiter="\t"))
    assert len(cases) == 17
    for case in cases:
        found = webarc.extract(folder / case["file"])
        assert case["phrase"] in " ".join((found.text or "").split()), case["file"]
        assert (found.format, found.language) == (case["file"].rpartition(".")[2], case["language"])


@pytest.mark.parametrize("name", OFFICE)
def test_an_office_file_gives_its_text_and_facts(name):
    file, text = OFFICE[name]
    found = webarc.extract(file)
    assert (found.format, found.state, found.reason) == (name, "extracted", None)
    assert (found.text, found.size, found.shortened) == (text, len(text.encode()), False)
    assert (found.title, found.meta["author"]) == (TITLE, "Office")
    assert found.language == (None if name in ("doc", "xls", "ppt") else "hr")


def test_a_pdf_gives_its_text_and_facts():
    found = webarc.extract(pdf("This is the plan of the fund for a year", "Plan", "20250301"))
    assert found.text == "This is the plan of the fund for a year"
    assert (found.title, found.language, found.meta["pages"]) == ("Plan", "en", "1")
    assert found.meta["modified"].startswith("2025-03-01")


def test_a_page_gives_what_a_reader_sees():
    markup = f"""<html lang=hr-HR><meta charset=windows-1250><title>{TITLE}</title>
        <meta name=Keywords content=a><meta name=keywords content=b><script>hidden()</script>
        <h1>{TEXT}</h1><p>R&amp;<b>D</b><svg><title>Logo</title></svg>"""
    found = webarc.extract(markup.encode("cp1250"))
    assert f"{TEXT}\nR&D" in found.text
    assert "hidden" not in found.text
    assert (found.title, found.language, found.charset) == (TITLE, "hr", "windows-1250")
    assert list(found.meta.get_all("keywords")) == ["a", "b"]


def test_xml_is_read_without_its_entities(tmp_path):
    (tmp_path / "private").write_text("hidden")
    markup = f"""<?xml version="1.0" encoding="iso-8859-2"?>
        <!DOCTYPE act [<!ENTITY e SYSTEM "{(tmp_path / "private").as_uri()}">]>
        <act xml:lang="hr"><title>{TITLE}</title><p><![CDATA[{TEXT}]]></p><p>&e;</p></act>"""
    found = webarc.extract(markup.encode("iso-8859-2"))
    assert (found.format, found.title, found.language) == ("xml", TITLE, "hr")
    assert found.text == f"{TITLE}\n{TEXT}\n&e;"


@pytest.mark.parametrize("codec", ["utf-8", "utf-16", "koi8-r", "cp1251"])
def test_the_charset_and_language_of_plain_text_are_found(codec):
    text = "Это отчет о том, как и на что был потрачен бюджет, и что из него осталось для музея"
    found = webarc.extract(text.encode(codec))
    assert (found.format, found.text, found.language) == ("txt", text, "ru")
    assert text.encode(codec).decode(found.charset).endswith(text)


def test_a_given_charset_is_heeded_and_checked():
    assert webarc.extract(b"\xe8a", charset="iso-8859-7").text == "θa"
    with pytest.raises(webarc.InvalidError, match="klingon"):
        webarc.extract(b"a", charset="klingon")


@pytest.mark.parametrize("name", ENCRYPTED)
def test_an_encrypted_file_says_so(name):
    found = webarc.extract(ENCRYPTED[name])
    assert (found.state, found.reason, found.text) == ("encrypted", "it takes a password", None)


def test_a_pdf_without_words_is_scanned_and_keeps_its_title():
    found = webarc.extract(pdf("", "Minutes"))
    assert (found.state, found.title, found.text, found.size) == ("scanned", "Minutes", None, None)


@pytest.mark.parametrize(
    "file",
    [b"", b"GIF89a\1\0\1\0", package({"word/notes.txt": "Notes"})],
    ids=["empty", "gif", "zip"],
)
def test_other_formats_are_textless(file):
    assert webarc.extract(file).state == "textless"


@pytest.mark.parametrize("name", FILES)
def test_a_file_that_lost_its_end_is_damaged(name):
    file = FILES[name]
    found = webarc.extract(file[: len(file) // 2])
    assert (found.state, found.text) == ("damaged", None)
    assert found.reason


def test_rtf_that_lost_its_end_gives_what_it_has():
    found = webarc.extract(rb"{\rtf1 First\par Second {\b thi")
    assert (found.text, found.shortened) == ("First\nSecond thi", True)


@pytest.mark.parametrize(
    ("file", "reason"),
    [
        (b"%PDF-1.4\n" + noise(500), "pdftotext says"),
        (rb"{\rtf1" + b"{" * 1000, "nested too deeply"),
        (office.compound({"WordDocument": b"rubbish"}), "does not start as Word's"),
        (package(office.ooxml({"word/styles.xml": ""})), "word/document.xml is missing"),
        (package(office.docx_parts(TEXT), zipfile.ZIP_BZIP2), "packed in an unusual way"),
        (FILES["xls"][:-200], "has lost its end"),
    ],
    ids=range(6),
)
def test_damage_is_named(file, reason):
    found = webarc.extract(file)
    assert found.state == "damaged"
    assert reason in found.reason


def test_a_bomb_of_words_is_cut():
    found = webarc.extract(package(office.docx_parts("bomb " * (4 * MIB))))
    assert (found.state, found.shortened) == ("extracted", True)
    assert 16 * MIB - 8 < found.size <= 16 * MIB


def test_a_bomb_of_markup_is_given_up():
    """One slide of 1 MiB, shown a hundred thousand times."""
    slides = {"ppt/presentation.xml": '<p:sldId r:id="a"/>' * 100_000, "ppt/a.xml": " " * MIB}
    found = webarc.extract(package(office.pptx_parts("") | slides))
    assert (found.state, found.reason) == ("over-limit", "it has too much markup")


def test_a_wrong_source_is_refused(tmp_path):
    with pytest.raises(webarc.NotFoundError, match="absent"):
        webarc.extract(tmp_path / "absent")
    with pytest.raises(webarc.FileError, match="directory"):
        webarc.extract(tmp_path)
    with pytest.raises(TypeError, match="Path"):
        webarc.extract("a.pdf")


def test_a_store_lists_what_it_extracted(store, serve):
    plain = reply(b"\xe8a", content_type="text/plain; charset=iso-8859-7")
    site = serve(shelf({"a": FILES["xlsx"], "b": ENCRYPTED["doc"], "c": plain}))
    store.harvest(site.url(), index="later")
    assert list(store.extractions()) == []

    found = [store.extract(store.capture(site.url(f"/{name}"))) for name in "abc"]
    assert [each.text for each in found] == [OFFICE["xlsx"][1], None, "θa"]
    assert found == [store.extract(each.capture) for each in found]
    listed = list(store.extractions(sort="url"))
    assert listed == [dataclasses.replace(each, text=None) for each in found]
    assert store.retry_extractions({"state": "encrypted"}) == 0
    with pytest.raises(webarc.InvalidError, match="leave this field out"):
        store.extractions(text="θa")
    with pytest.raises(webarc.NotFoundError, match="urn:uuid:0"):
        store.extract("urn:uuid:0")
