"""The catalogue, in a store."""

import threading
from datetime import UTC, datetime, timedelta
from xml.etree import ElementTree

import pytest

import webarc
from support.process import wait_until
from support.replies import html, in_turn, page, redirect, reply
from support.shelf import pdf, prose, shelf
from webarc import Record

DC = "{http://purl.org/dc/elements/1.1/}"


def add(store, state=None, **values):
    return store.save_record(Record(**values), state)


def warnings_of(store, **values):
    record = Record(**values)
    store.save_record(record)
    return record.warnings


def test_a_record_needs_no_store():
    record = Record(creator=["Ann", "Bo", "Ann"], is_part_of="Herald", cost="Partly free")
    record.add("dc:title", "Вестник\x01 <&>\uffff", language="ru_RU")
    record.add("subject", "78.3", scheme="bbk")
    with pytest.raises(webarc.InvalidError, match="not one of free, partly-free, paid"):
        record["cost"] = "cheap"
    assert Record.parse(record.write()) == record != Record()
    assert [(s.term.name, s.language, s.scheme) for s in record if s.language or s.scheme] == [
        ("title", "ru-RU", None),
        ("subject", None, "BBK"),
    ]
    written = ElementTree.fromstring(record.write("oai_dc"))
    assert [(child.tag.removeprefix(DC), child.text) for child in written] == [
        ("title", "Вестник <&>\ufffd"),
        *[("creator", name) for name in record["creator"]],
        ("subject", "78.3"),
        ("description", "Cost: partly-free"),
        ("relation", "Herald"),
    ]
    assert sum(term.vocabulary == "dc" for term in webarc.terms()) == 15


def test_states_and_history(store):
    journal = {"years": "1998-2004, 2007-", "content": "abstracts", "indexed_in": ["Scopus"]}
    first = add(store, title="Herald", alternative="H", external_id="x:1", **journal)
    assert (first.state, first.resource, first.title) == ("draft", "outside", ("Herald", "H"))
    assert (first.years, first.content, first.link) == (journal["years"], "abstracts", None)

    record = store.record("x:1")
    assert store.save_record(record) == first
    record["title"] = "The Herald"
    published = store.save_record(record, "published")
    assert (published.id, published.revision, record.warnings) == (first.id, 2, ())
    with pytest.raises(webarc.InvalidError, match="cannot be a draft again"):
        store.save_record(record, "draft")
    assert [store.mark_records({"title": "H"}, "withdrawn") for _ in range(2)] == [1, 0]
    assert store.card(first).published == published.published is not None
    assert [(r.state, r.removed, r.added, r.who) for r in first.revisions()] == [
        ("draft", (), (), first.owner),
        ("published", ("title: Herald",), ("title: The Herald",), first.owner),
        ("withdrawn", (), (), first.owner),
    ]
    assert (first.record()["title"], published.record()["title"]) == (("Herald",), ("The Herald",))
    assert (list(store.cards(title="Herald")), len(list(store.cards(title__ne="Herald")))) == (
        [],
        1,
    )


def test_two_people_editing_at_once_lose_nothing(store):
    card = add(store, title="Herald", creator=["A", "B", "C"], subject="law")
    hers, his, late = (card.record() for _ in range(3))
    hers["creator"], hers["title"] = ["Ann", "B", "C"], "The Herald"
    his["creator"], his["date"] = ["A", "B", "Cy", "Di"], "2026"
    hers.add("subject", "art")
    his.add("subject", "music")
    store.save_record(hers)
    merged = store.save_record(his)
    assert (merged.title, merged.date) == (("The Herald",), ("2026",))
    assert (merged.creator, merged.subject) == (("Ann", "B", "Cy", "Di"), ("law", "art", "music"))

    late["title"] = "Daily Herald"
    with pytest.raises(webarc.ConflictError, match='changed the title to "The Herald"'):
        store.save_record(late)
    assert (late["title"], store.card(card)) == (("Daily Herald",), merged)

    def append(name):
        with webarc.Store(store.path) as own:
            for number in range(5):
                record = own.record(card)
                record.add("contributor", f"{name}{number}")
                own.save_record(record)

    threads = [threading.Thread(target=append, args=[name]) for name in "xyz"]
    for step in (threading.Thread.start, threading.Thread.join):
        list(map(step, threads))
    assert sorted(store.card(card).contributor) == [f"{c}{n}" for c in "xyz" for n in range(5)]


def test_a_resource_is_not_described_twice(store):
    long_url = "http://long.test/" + "я" * 2000
    numbers = ["https://www.herald.test/", "0317-8471", "0-306-40615-2", "10.1000/Ab", long_url]
    first = add(store, title="Herald", identifier=numbers, external_id="x:1")
    for again in ["herald.test", "ISSN 03178471", "9780306406157", "doi.org/10.1000/aB", long_url]:
        with pytest.raises(webarc.ExistsError, match=rf'{first.id} \("Herald"\) has the same'):
            add(store, title="Another", identifier=again)
    with pytest.raises(webarc.ExistsError, match=f"{first.id} has the same external_id"):
        add(store, title="Another", external_id="x:1")
    assert first.id in Record(title="New", identifier="0317-8471").check(store)[0]
    add(store, title="On law", type="Journal Article", identifier=["0317-8471", long_url + "2"])

    store.mark_records({"id": first.id}, "withdrawn")
    (warning,) = warnings_of(store, title="Herald", identifier="herald.test")
    assert warning.startswith(f"the withdrawn record {first.id}")
    with pytest.raises(webarc.ExistsError, match="has the same URL, herald"):
        store.mark_records({"id": first.id}, "published")


def test_a_similar_title_warns_among_many(store):
    known = {t: add(store, title=t).id for t in ["Journal of Public Law", "Учёные записки Čakovca"]}
    for number in range(20):
        add(store, title=f"Journal of {prose(number, 3)} law")
    for similar, title in [
        ("JOURNAL OF PUBLIC-LAW.", "Journal of Public Law"),
        ("The Journal of Public Law", "Journal of Public Law"),
        ("Journal of Public Lav", "Journal of Public Law"),
        ("Public Law, Journal of", "Journal of Public Law"),
        ("ученые записки Cakovca", "Учёные записки Čakovca"),
    ]:
        warning = f'the record {known[title]} has a similar title, "{title}"'
        record = Record(title=similar, date="soon")
        about = dict(zip(record.check(store), record.warnings_about, strict=True))
        assert (about[warning], about[record.warnings[0]]) == (known[title], None)
    assert warnings_of(store, title="Journal of Private Medicine") == ()


def test_records_follow_their_collections_and_sites(store):
    store.add_site("http://herald.test/", name="herald")
    of_site = add(store, title="Herald", site="herald", collection=["law", "law"])
    issue = add(store, title="No. 1", site="herald", page="HERALD.test/1#top")
    assert (of_site.resource, issue.resource) == ("site", "page")
    assert issue.url == "http://herald.test/1"
    for again in [{"site": "herald"}, {"identifier": "herald.test"}]:
        with pytest.raises(webarc.ExistsError, match=of_site.id):
            add(store, title="Again", **again)
    with pytest.raises(webarc.NotFoundError, match='no site "nowhere"'):
        add(store, title="Lost", site="nowhere")

    stale = of_site.record()
    wait_until(lambda: datetime.now(UTC) - issue.changed > timedelta(milliseconds=2))
    store.update_site("herald", name="review", collection="press")
    store.dissolve_collection("law", heir="justice")
    stale.add("date", "2026")
    assert store.card(issue).changed > issue.changed
    assert store.save_record(stale).collections == ("justice", "press")
    assert (stale["site"], stale["collection"]) == (("review",), ("justice",))
    assert [len(list(store.cards(collections=name))) for name in ("justice", "press")] == [1, 2]


def test_accepting_a_document_drafts_the_record_of_that_version(store, serve):
    files = {"a.pdf": ("Annual report", pdf(prose(1))), "b.pdf": ("Its annex", pdf(prose(2)))}
    site = serve(shelf(files))
    store.harvest(site.url(), publisher="Ministry", classification="34")
    report, annex = store.documents(sort="url")
    store.judge_document(annex, "reject")
    store.judge_document(report, "accept")
    store.judge_document(report, "accept", reason="For another reason")
    (card,) = store.cards()
    assert (card.state, card.documents, card.site) == ("draft", (f"{report.id}.1",), report.site)
    assert (card.title, card.publisher, card.subject) == ((report.title,), ("Ministry",), ("34",))
    assert (card.identifier, card.source) == ((report.replay_path,), (report.url,))
    assert "until the store has a public-url" in card.record().check()[0]

    store.update(public_url="https://library.test/archive/")
    store.mark_records({}, "published")
    site.routes["/a.pdf"] = reply(pdf(prose(3)))
    store.harvest(site.url(), threshold=100)
    assert store.judge_documents({"selection": "pending"}, "accept") == 1
    links = [version.replay_path for version in store.document_versions(document=report.id)]
    assert [c.url for c in store.cards()] == [f"https://library.test/archive{u}" for u in links]

    both = add(store, title="Report with annex", document=[annex.id, f"{report.id}.1"])
    assert (both.resource, both.documents) == ("documents", (f"{annex.id}.1", f"{report.id}.1"))
    with pytest.raises(webarc.ExistsError, match=f"{card.id} .* describes the same documents"):
        add(store, title="Again", document=f"{report.id}.1")


def test_a_site_is_drafted_from_its_start_page(store, serve):
    tags = [
        ("og:title", "Home"),
        ("DC.Title", "Herald"),
        ("DC.Date.Issued", "1998"),
        ("dc.site", "elsewhere"),
        ("citation_author", "Ann"),
        ("citation_author", "Bo"),
        ("citation_issn", "0317-8471"),
        ("citation_date", "2026/03/14"),
        ("keywords", "law, art"),
        ("description", "Plain"),
        ("og:description", "Social"),
        ("og:locale", "hr_HR"),
    ]
    site = serve({"/": html("".join(f'<meta name="{n}" content="{v}">' for n, v in tags))})
    store.harvest(site.url(), name="herald", publisher="Faculty")
    assert store.draft_record("herald") == Record.parse(
        f"""{{"title": "Herald", "creator": ["Ann", "Bo"], "subject": ["law", "art"],
        "description": "Social", "publisher": "Faculty", "date": "2026-03-14", "issued": 1998,
        "type": "website", "language": "hr-HR", "site": "herald",
        "identifier": ["{site.url()}", {{"value": "0317-8471", "scheme": "ISSN"}}]}}"""
    )


def test_links_are_checked_under_the_address_guard(store, serve, dead_url):
    routes = {
        "/robots.txt": reply("User-agent: *\nDisallow: /barred"),
        "/fine": page("deeper", embeds=["logo"]),
        "/large": reply(b"x" * 200_000),
        "/old": redirect("/fine", 301),
        "/door": redirect("/fine", 302),
        "/loop": redirect("/loop", 302),
        "/paid": reply(status=403),
        "/shaky": in_turn(reply(status=503), reply("back")),
    }
    site = serve(routes)
    names = ["fine", "large", "old", "door", "loop", "paid", "shaky", "gone", "barred"]
    for name, url in {**{name: site.url(f"/{name}") for name in names}, "dead": dead_url}.items():
        add(store, title=name, identifier=url)

    def findings():
        return {card.heading: card.link for card in store.cards()}

    assert (store.check_links(), set(findings().values()), site.paths) == (0, {"refused"}, [])
    store.update(allow_addresses="127.0.0.0/8")
    assert store.check_links() == 4
    assert findings() == {
        **dict.fromkeys(["fine", "large", "door"], "ok"),
        **dict.fromkeys(["loop", "shaky", "dead"], "failing"),
        **dict.fromkeys(["paid", "barred"], "refused"),
        "old": "moved",
        "gone": "broken",
    }
    assert [card.link_detail for card in store.cards(link="moved")] == [site.url("/fine")]
    assert not {"/deeper", "/logo", "/barred"} & set(site.paths)

    assert [store.check_links({"link": "failing"}) for _ in range(2)] == [2, 2]
    assert [findings()[name] for name in ("shaky", "dead")] == ["ok", "broken"]
    assert len(list(store.events(type="link-broken"))) == 3
    assert (list(store.sites()), {card.revision for card in store.cards()}) == ([], {1})

    record = next(store.cards(title="gone")).record()
    record["title"] = "Gone"
    assert store.save_record(record).link == "broken"
    record["identifier"] = site.url("/new")
    assert store.save_record(record).link == "unchecked"


def test_a_resource_becomes_a_site(store, site):
    card = add(store, title="Café", publisher="Ann", identifier=site.url(), collection="food")
    made = store.make_site(card, depth=1)
    assert (made.seeds, made.publisher, made.collections) == ((site.url(),), "Ann", ("food",))
    assert "allow-addresses" not in made.settings
    assert store.make_site(card) == made
    now = store.card(card)
    assert (now.resource, now.site, now.link) == ("site", made.name, None)
    with pytest.raises(webarc.InvalidError, match="has no URL"):
        store.make_site(add(store, title="On paper"))


def test_articles_cited_by_a_bare_issn_stay_apart_in_simple_dublin_core(store):
    for title in ("On soil", "Rivers in winter"):
        article = Record(title=title, bibliographic_citation="0317-8471")
        flattened = Record.parse(article.write("oai_dc"))
        assert flattened["identifier"] == ("In: 0317-8471",)
        store.save_record(flattened)
    assert len(list(store.cards())) == 2
