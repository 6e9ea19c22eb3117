"""What a search finds, and in what order."""

from datetime import UTC, datetime

import pytest

import webarc
from support.replies import html, page, reply
from support.shelf import docx, pdf, prose, shelf


def text(body, title="", language=None):
    declared = f" lang={language}" if language else ""
    return html(f"<!doctype html><html{declared}><meta charset=utf-8><title>{title}</title>{body}")


def site_of(pages):
    return {"/": page(*pages), **{f"/{name}": answer for name, answer in pages.items()}}


def names(store, query, **options):
    """The last parts of the hits' URLs, in their order."""
    return [hit.url.rpartition("/")[2] for hit in store.search(query, **options)]


CROATIAN = "Knjižnica je u gradu i za sve koji će doći na izložbu u Đakovu. " * 5
PAGES = {
    "en": text(f"Let the running libraries keep electronic journals. {prose(1)}", "Keeping", "en"),
    "ru": text("Учёные обсуждают архив научно-исследовательских работ. Мой край.", "Вестник"),
    "hr": text(CROATIAN, language="en"),
    "da": text("Bøgerne står på biblioteket ved sommerens færge i Århus.", language="da"),
    "zh": text("国家图书馆保存网页。 Version 3.11 of libweb.so, ISSN 1234-5678, ﬁne STRAẞE"),
    "hidden": text("<script>lurking</script><!-- lurking --><a title=lurking>Plain</a> words"),
    "style.css": reply("/* lurking */", content_type="text/css"),
    "gone": reply("lurking", 404),
    "notes.txt": reply("Minutes of the board\nelectronic mail, and journals"),
    "r.pdf": reply(pdf("The harbour was dredged.", title="Harbour survey")),
    "w.docx": reply(docx("A harbour for libraries")),
}
QUERIES = {
    "library runs": "en",
    "LIBRARIES": "en w.docx",
    "letter": "",
    "ученый обсуждать архивами": "ru",
    "исследовательская-работа": "ru",
    "мои краи": "ru",
    '"мои краи"': "",
    "knjiznicama dakovo": "hr",
    "izložbe": "hr",
    "bibliotek sommer faergen arhus bøger": "da",
    "图书馆": "zh",
    "图馆": "",
    "3.11 libweb.so 1234-5678 fine strasse": "zh",
    "11.3": "",
    "electronic journals": "en notes.txt",
    '"electronic journals"': "en",
    "«electronic journals»": "en",
    '"electron journal"': "",
    '"journal" OR title:"keep"': "",
    'title:"keeping" "journals" -"run"': "en",
    '"journals electronic"': "",
    '"electronic jour"*': "en",
    "harb*": "r.pdf w.docx",
    "обсужд*": "ru",
    "harbour -dredging": "w.docx",
    'journals -"electronic mail"': "en",
    "dredged OR minutes OR вестник": "notes.txt r.pdf ru",
    "harbour dredged OR minutes": "r.pdf",
    "harbour AND (libraries OR journals)": "w.docx",
    "title:harbours": "r.pdf w.docx",
    "title:dredged": "",
    'title:"harbour survey"': "r.pdf",
    "title:вестн*": "ru",
    "harbour -title:survey": "w.docx",
    "harbour format:PDF": "r.pdf",
    "harbour -format:pdf": "w.docx",
    "format:pdf format:txt": "notes.txt r.pdf",
    "-survey format:pdf OR format:docx": "w.docx",
    "harbour site:shelf after:2001 before:2999": "r.pdf w.docx",
    "harbour site:other": "",
    "harbour date:1905..2001-02": "",
    "lurking": "",
    '"harbour': "r.pdf w.docx",
    'harbour date:[2001..2999] after:(2001) before:2999"': "r.pdf w.docx",
    'harbour {format:pdf} site:(shelf) "title:harb*': "r.pdf",
    'harb*" -format:(pdf)': "w.docx",
    'harbour) ("dredged] -  OR': "r.pdf",
    "'); DROP TABLE site; -- \\ :* & !": "",
    '"" * ( : title:': "",
    "": "",
}


def test_the_language_of_queries(store, serve):
    store.harvest(serve(site_of(PAGES)).url(), name="shelf")
    assert {query: " ".join(sorted(names(store, query))) for query in QUERIES} == QUERIES
    refused = {
        "date:2024-02-30": "is no date",
        "after:yesterday": "is no date",
        "-year:2024": "cannot be excluded",
        "a " * 65: "64 words and phrases",
        '"' + "a " * 65 + '"': "64 words at most",
        "a" * 4097: "4096 bytes",
    }
    for query, message in refused.items():
        with pytest.raises(webarc.InvalidError, match=message):
            store.search(query)
    assert names(store, " OR ".join(f"word{n}s" for n in range(63)) + " OR dredged") == ["r.pdf"]

    marked = {
        "library runs": ["running", "libraries"],
        "ученый архивами": ["Учёные", "архив"],
        '"electronic journals" -mail': ["electronic journals"],
        "title:вестн*": ["Вестник"],
        '"journal" OR libraries format:html': ["libraries"],
        "bibliotek": ["biblioteket"],
        "图书馆": ["图书馆"],
    }
    for query, words in marked.items():
        (hit,) = store.search(query)
        assert list(hit.highlights[1::2]) == words
        assert "".join(hit.highlights) == hit.snippet

    (hit,) = store.search("dredged")
    (document,) = store.documents(format="pdf")
    assert (hit.title, hit.snippet) == ("Harbour survey", "The harbour was dredged.")
    assert (hit.site, hit.snapshot, hit.document, hit.current) == ("shelf", 1, document.id, True)


NOUNS = {
    "журнал журнала журналы журналов": "ru",
    "музей музея музеи музеев": "ru",
    "grad grada gradovi gradovima": "hr",
    "år året årene": "da",
    "by byen byerne": "da",
    "library libraries library's": "en",
}


@pytest.mark.engine("sqlite")
def test_a_noun_is_found_by_the_forms_that_snowball_stems_apart(store):
    for forms, language in NOUNS.items():
        for form in forms.split():
            record = webarc.Record()
            record.add("title", form, language=language)
            store.save_record(record)
    for forms in map(str.split, NOUNS):
        for form in forms:
            assert {hit.title for hit in store.search(form) if hit.highlights[1]} == set(forms)


def test_hits_are_ranked_counted_and_paged(store, serve):
    filler = prose(1, 300)
    pages = {
        "once": text(f"{filler} whale {filler}"),
        "often": text(f"{filler} {'whale ' * 6} {filler}"),
        "titled": text(f"{filler} {'whale ' * 6} {filler}", "Whales"),
    }
    store.harvest(serve(site_of(pages)).url(), name="sea")
    store.harvest(serve(shelf({"w.docx": docx(f"{filler * 4} whale")})).url(), name="coast")
    assert names(store, "whale") == ["titled", "often", "once", "w.docx"]
    assert names(store, "whale", skip=1, limit=2) == ["often", "once"]
    assert names(store, "whale", url__contains="/o") == ["often", "once"]
    assert names(store, "whale", skip=4) == []
    counts = store.search("whale", limit=0).counts
    assert (counts.hits, counts.capped) == (4, False)
    assert list(counts.sites.items()) == [("sea", 3), ("coast", 1)]
    assert dict(counts.formats) == {"html": 3, "docx": 1}
    assert dict(counts.years) == {str(datetime.now(UTC).year): 4}
    (hit,) = store.search("whale", url__contains="once")
    before, _, after = hit.highlights
    assert (before[0], len(before.split()), after[-1]) == ("…", 8, "…")


def test_a_url_is_one_hit_with_its_versions(store, serve):
    server = serve(site_of({"a": text("tide one"), "b": text("tide tide"), "c": text("tide")}))
    store.harvest(server.url(), name="sea", threshold=100)
    server.routes |= {"/a": text("tide two"), "/b": reply("", 404), "/c": reply("", 503)}
    store.harvest("sea")
    store.harvest("sea")
    hits = {hit.url[-1]: hit for hit in store.search("tide")}
    assert [(h.current, h.snapshot) for h in map(hits.get, "acb")] == [(1, 3), (1, 1), (0, 1)]
    assert list(hits)[-1] == "b"
    first, _, third = (capture.id for capture in store.captures(url=server.url("/a")))
    assert list(hits["a"].versions.values()) == [third, first]
    assert [(hit.capture, hit.current) for hit in store.search("one")] == [(first, False)]
    assert [hit.snapshot for hit in store.search("two", snapshot=2)] == [2]


def test_the_end_of_a_long_text_is_found(store, serve):
    """It is past all the limits of a tsvector, and the phrases lie on every boundary."""
    numbered = " ".join(f"the w{number}" for number in range(4000))
    distinct = " ".join(f"{number:x}{'q' * 60}" for number in range(20_000))
    long = reply(f"Prologue {numbered} {distinct} the closing remarks")
    store.harvest(serve(site_of({"long": long, "short": reply("prologue")})).url())
    assert names(store, 'prologue "the closing remarks" remark') == ["long"]
    assert next(store.search("closed remark")).snippet.endswith("the closing remarks")
    assert names(store, "prologue -remarks") == ["short"]
    assert names(store, "-prologue w3999") == names(store, '"w7 w8"') == []
    for first in range(240, 520, 25):
        phrase = " ".join(f"the w{number}" for number in range(first, first + 30))
        assert names(store, f'"{phrase}"') == ["long"]


def test_only_what_the_actor_may_see_is_found_or_counted(store, serve):
    pages = {name: text(f"signal {name} {prose(name)}") for name in ("open", "study", "blocked")}
    server = serve(site_of(pages))
    store.harvest(server.url(), name="base")
    store.harvest(serve(site_of(pages)).url(), name="closed")
    server.routes |= {
        "/": text("signal for sale"),
        **{f"/{name}": reply("", 404) for name in pages},
    }
    assert store.harvest("base").verdict == "held"
    store.set_rights("base", access="open")
    store.set_rights("base", server.url("/study"), access="research")
    store.add_block(server.url("/blocked"))
    store.add_user("ida", "reader")
    store.set_grant("base", "ida", "2999")

    def found(name, role):
        store.act_as(name, role)
        hits = store.search("signal")
        store.act_as(None, "administrator")
        seen = sorted(hit.url.removeprefix(server.url()) for hit in hits if hit.site == "base")
        assert hits.counts.sites["base"] == len(seen)
        return seen, hits.counts.hits - len(seen)

    assert found(None, "anonymous") == (["open"], 0)
    assert found("ida", "reader") == (["open", "study"], 0)
    assert found("ed", "editor") == (["", "open", "study"], 3)
    assert found(None, "administrator") == (["", "blocked", "open", "study"], 3)
    assert [entry.who for entry in store.audit(action="research snippet")] == ["ida"]
    store.approve_snapshot("base")
    assert found(None, "anonymous") == (["", "open"], 0)
    assert [len(hit.versions) for hit in store.search("sale")] == [1]


def test_records_are_found_at_once_and_without_a_harvest(store):
    assert list(store.search("anything")) == []
    journal = webarc.Record(title="Вестник архивов", creator="Čapek, Ana", date="1905-03")
    journal.add("abstract", "Studies of river boats.")
    journal.add("identifier", "https://journal.example/")
    card = store.save_record(journal, "published")
    draft = store.save_record(webarc.Record(title="Boats", subject="Capek", date="2024"))

    def found(query):
        return [hit.record for hit in store.search(query)]

    (hit,) = store.search("description:boat")
    assert (hit.record, hit.url, hit.format) == (card.id, "https://journal.example/", "record")
    assert (hit.title, hit.highlights[1]) == ("Вестник архивов", "boats")
    assert found("boat") == [draft.id, card.id]
    assert found("creator:capek") == found("архив before:1906") == [card.id]
    assert found("capek date:1905-04..") == found("format:record -river") == [draft.id]
    assert found("boat format:pdf") == found('"capek ana studies"') == []
    journal["title"] = "Ferries"
    store.save_record(journal)
    assert (found("title:ferry"), found("вестник")) == ([card.id], [])
    store.act_as(None, "anonymous")
    assert found("boat") == [card.id]
    store.act_as(None, "administrator")
    store.save_record(journal, "withdrawn")
    assert found("boat") == [draft.id]
