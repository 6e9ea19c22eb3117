"""The `document` commands, on a site of our own and on the shared ministry."""

import pytest

from support import warc
from support.guide import Guide
from support.shelf import docx, pdf, prose, shelf

ACT = docx(prose(0))


def test_a_curator_reads_and_judges(webarc, serve):
    site = serve(shelf({"act": ("The Act", ACT), "print": pdf(prose(0)), "copy": ACT}))
    assert "2 new" in webarc("harvest", site.url(), "--delay", "0").out
    act, twin = webarc.rows("document", "list")
    assert webarc.row("document", "show", site.url("/act")) == act
    assert webarc("document", "cat", f"{act['id']}.1").stdout == ACT
    pairs = [(row["likeness"], row["other"]) for row in webarc.rows("document", "duplicates")]
    assert pairs == [("copy", act["id"]), ("twin", twin["id"])]

    assert "no document" in webarc("document", "accept", act["id"], "d0", code=1).err
    assert "name the documents" in webarc("document", "reject", code=2).err
    rejecting = "--where", "proposal=rejected", "--who", "selector", "--reason", "Twin"
    assert webarc("document", "reject", *rejecting).out == "1 document rejected.\n"
    shown = webarc("document", "show", act["id"]).out
    assert all(part in shown for part in ["The Act", "rejected by selector", "/copy", twin["id"]])
    webarc("document", "undo", act["id"])
    assert [row["ruling"] for row in webarc.rows("document", "history")] == ["reject", "undo"]


def test_a_deposit_is_a_resource_record(webarc, dead_url, tmp_path):
    file = tmp_path / "act.docx"
    file.touch()
    webarc("site", "add", dead_url)
    assert "is empty" in webarc("document", "deposit", file, code=2).err
    file.write_bytes(ACT)
    assert "mailto" in webarc("document", "deposit", file, "--url", "mailto:a@b", code=2).err
    first = webarc.row("document", "deposit", file, "--url", dead_url + "act", "--who", "selector")
    assert webarc.row("document", "deposit", file)["id"] == first["id"]
    stored, again = (warc.read_records(path) for path in sorted(webarc.store.rglob("*.warc.gz")))
    assert [record.type for record in stored + again] == [
        "warcinfo",
        "resource",
        "warcinfo",
        "revisit",
    ]
    assert b"operator: selector" in stored[0].block
    assert stored[1].block == webarc.cat(dead_url + "act") == ACT
    assert webarc.rows("snapshot", "list") == []
    webarc("verify")


@pytest.mark.engine("sqlite")
def test_the_guide_works(webarc, serve):
    site = serve(shelf({"budget.pdf": pdf(prose(0)), "form": ("Application form", ACT)}))
    guide = Guide("documents.md", webarc, {"example.org": site})
    webarc("config", "set", "delay", "0")
    (guide.folder / "criteria.txt").write_text("1. Authorship\n")
    (guide.folder / "yearbook.pdf").write_bytes(pdf(prose(1)))
    assert "1. Authorship\n" in [result.out for result in guide.run()]


def test_six_months_of_the_ministry(webarc, ministry):
    def month(number, code=0):
        webarc.harvest(ministry.in_month(number), code=code)
        rows = webarc.rows("document", "list", "--where", "change!=unchanged")
        return {(row["url"].partition("id=")[2], row["change"], row["title"]) for row in rows}

    first = month(1)
    assert sorted(int(number) for number, _, _ in first) == [1, 2, 4, 5, 6, 8]
    assert ("1", "new", "Godišnje izvješće") in first
    assert month(2) == set()
    withdrawn = ("6", "withdrawn", "Obrazac za prijavu")
    third = {("9", "new", "Novi zakon"), ("4", "revised", "Proračun 2026")}
    third |= {("10", "moved", "Strategija"), withdrawn}
    assert month(3) == month(4, code=1) == month(5, code=3) == third
    assert month(6) == {withdrawn}
