"""The reading room: what visitors find, and that harvested text stays text."""

from html import escape

import pytest

from support.replies import html, page, reply
from support.serving import Serving
from support.shelf import pdf
from support.web import MARKUP, Visitor, add_users

HOSTILE = "Сохранение " + MARKUP


def titles(found):
    return [hit.one("h2").one("a").text for hits in found.main.all("ol") for hit in hits.all("li")]


def test_a_visitor_finds_and_cites_what_is_open(webarc, serve):
    odd = "a%22%3E%3Cplanted%3E.pdf"
    start = f'<title>{escape(HOSTILE)}</title>архивов {escape(MARKUP)} <a href="{odd}">Yearbook</a>'
    name = 'x/y ""><planted>«»'
    site = serve({"/": html(start), f"/{odd}": reply(pdf("The yearbook of archives", "Yearbook"))})
    webarc.harvest(site.url(), name=name, publisher=HOSTILE, activity=HOSTILE, notes="For staff")
    (document,) = webarc.rows("document", "list")
    terms = [f"{term}={HOSTILE}" for term in ("subject", "description", "publisher", "type")]
    terms += ["title=Yearbook", "creator=Čapek, Karel", "date=1998", "identifier=javascript:go()"]
    record = webarc.row("record", "add", *terms, "--document", document["id"], "--publish")["id"]
    draft = webarc.row("record", "add", "--title", "Draft", "--site", name)["id"]
    add_users(webarc)
    server = Serving(webarc)
    visitor, editor = Visitor(server), Visitor(server).log_in("editor")

    assert titles(visitor.get("/search", q="yearbook")) == ["Yearbook"]
    assert "No copy is open to you" in visitor.get(f"/record/{record}").text
    assert "Nothing is open" in visitor.get("/sites").text
    site_path = editor.get("/sites").link(HOSTILE)
    for closed in (site_path, f"/record/{draft}", f"/copy/{document['capture']}"):
        visitor.get(closed, status=404)
    assert "no copy of this address" in visitor.get("/versions", url=site.url(), status=404).text
    sent_on = editor.ask(editor.get(f"/record/{draft}").link("Open")).headers
    assert "/web/~" in sent_on["Location"]
    assert sent_on["Cross-Origin-Opener-Policy"] == "same-origin", "or its opener reads the token"

    webarc("rights", "set", name, "--access", "open")
    found = visitor.submit(visitor.get("/"), "Search", q="архивы OR yearbook")
    assert sorted(titles(found)) == ["Yearbook", "Yearbook", HOSTILE]
    assert "архивов" in [mark.text for mark in found.main.all("mark")]
    assert MARKUP in found.text
    narrowed = visitor.get(found.link("PDF"))
    assert titles(narrowed) == ["Yearbook"]
    assert titles(visitor.get(narrowed.link("Show all"))) == titles(found)
    assert len(titles(visitor.get(found.main.one("aside").all("ul")[1].one("a")["href"]))) == 3
    for asked, count in [
        ("karel capek", 1),
        ('"karel capek"', 0),
        ("capek -karel", 0),
        ("x OR capek", 1),
    ]:
        assert len(titles(visitor.submit(found, "Search", q="", creator=asked))) == count
    assert titles(visitor.get("/search", subject="capek")) == []
    assert "is no date" in visitor.get("/search", q="a", date=MARKUP[1:], status=400).notice

    described = visitor.get(f"/record/{record}")
    citation = described.main.one(id="citation")
    assert citation.text.startswith(
        f"Čapek, Karel. Yearbook. {HOSTILE}, 1998. Web archive, archived"
    )
    assert citation.one("a")["href"] == server.url(document["replay_path"])
    assert "javascript:go()" in described.text
    assert titles(visitor.get(described.link("Čapek, Karel"))) == ["Yearbook"]
    copy = visitor.ask(described.link("Open")).headers["Location"]
    assert (
        copy == f"http://replay.localhost:{server.address.split(':')[1]}{document['replay_path']}"
    )
    assert b"<dc:date>1998<" in visitor.get(f"/record/{record}", xml=1).body

    about = visitor.get(site_path)
    assert about.link("Yearbook").startswith("/copy/")
    assert "For staff" not in about.text
    assert titles(visitor.submit(about, "Search", q="архивы")) == [HOSTILE]
    others = [
        "/",
        "/sites",
        described.link("All versions"),
        f"/site/{MARKUP}",
        f"/search?q={MARKUP}",
    ]
    for shown in [found, described, about, *(visitor.get(path, status=None) for path in others)]:
        shown.check_markup()
    assert server.close().err == ""


@pytest.mark.engine("sqlite")
def test_search_results_come_in_pages(webarc, tmp_path):
    (tmp_path / "records.csv").write_text("title\n" + "".join(f"Act {n}\n" for n in range(41)))
    webarc("record", "import", tmp_path / "records.csv", "--publish")
    visitor = Visitor(Serving(webarc))
    pages = [visitor.get("/search", q="act")]
    while pages[-1].main.all(rel="next"):
        pages.append(visitor.get(pages[-1].link("Next page")))
    assert sorted(t for each in pages for t in titles(each)) == sorted(
        f"Act {n}" for n in range(41)
    )
    assert titles(visitor.get("/search", q="act", site="other")) == []
    assert "41 results · 41 to 41 are shown" in pages[2].text
    assert titles(visitor.get(pages[1].link("Previous page"))) == titles(pages[0])


def test_sites_are_filed_by_their_titles(webarc, serve):
    filed = [
        "3 Rivers",
        "Æble",
        "apple",
        "“Avala”",
        "Čakovec",
        "Cres",
        "Đakovo",
        *(f"Law {n:03}" for n in range(101)),
        "Ёлка",
        "Енисей",
        "Иркутск",
        "Йошкар-Ола",
        "Љубовија",
    ]
    webarc.harvest(serve({"/": reply("x" * 2048)}).url(), name="model", title=filed[0])
    webarc("site", "add", "http://never.localhost/")
    copy_site(webarc, filed[:0:-1])
    webarc("rights", "set", "--where", "name!=", "--access", "open")
    visitor = Visitor(Serving(webarc))

    def listed(shown):
        return [row.one("a").text for row in shown.main.one("tbody").all("tr")]

    first = visitor.get("/sites")
    assert listed(first) + listed(visitor.get(first.link("Next page"))) == filed
    assert first.main.all("tr")[1].all("td")[2].text == "2.0 KiB"
    letters = [link.text for link in first.main.one("nav").all("a") if "href" in link.attributes]
    assert sorted(letters) == sorted(["All", *"ACDLЕИЙЉ#"])
    assert listed(visitor.get(first.link("C"))) == ["Čakovec", "Cres"]
    assert listed(visitor.get(first.link("Е"))) == ["Ёлка", "Енисей"]
    assert listed(visitor.get(first.link("#"))) == ["3 Rivers"]
    assert listed(visitor.get(visitor.get(first.link("L")).link("Next page"))) == ["Law 100"]


def copy_site(webarc, new_titles):
    """Rows for further sites, harvested as the model was."""
    of_site = "folder, seeds, seeds_digest, settings, added, snapshots, current_number"
    of_snapshot = "number, folder, epoch, state, started, ended, seeds, settings"
    titled = " UNION ALL ".join(["SELECT ? AS called"] * len(new_titles))
    webarc.sql(
        f"INSERT INTO site (name, title, {of_site}) SELECT called, called, {of_site}"
        f" FROM site, ({titled}) t WHERE name = 'model'",
        *new_titles,
    )
    webarc.sql(
        f"INSERT INTO snapshot (site_id, {of_snapshot}) SELECT s.id, n.*"
        f" FROM site s, (SELECT {of_snapshot} FROM snapshot) n WHERE s.name = s.title"
    )


def test_a_timeline_tells_versions_apart(webarc, serve):
    site = serve({"/": page("a")})
    for answer in (
        reply("one"),
        reply("one"),
        reply("gone", status=404),
        reply("one"),
        reply("two"),
    ):
        site.routes["/a"] = answer
        webarc.harvest(site.url(), code=None, threshold=100)
    add_users(webarc)
    editor = Visitor(Serving(webarc)).log_in("editor")
    timeline = editor.submit(editor.get("/versions"), "Show versions", url=site.url("/x/../a#top"))
    badges = [badge.text for badge in timeline.main.all(css="badge")]
    assert badges == ["Changed", "Same as before", "Error 404", "Same as before", "First"]
    assert len({link["href"] for link in timeline.main.all("a", "when")}) == 5
    assert editor.get("/versions", url="http://[", status=400).notice


@pytest.mark.engine("sqlite")
def test_the_crawler_is_described_by_the_settings(webarc):
    visitor = Visitor(Serving(webarc))
    assert "0.3–1 seconds" in visitor.get("/crawler").text
    told = {
        "user-agent": "Keeper/2",
        "crawler-addresses": "192.0.2.0/28",
        "legal-basis": HOSTILE,
        "from": "web@archive.localhost",
        "repository-name": "Arhiv " + MARKUP,
        "delay": "500ms",
    }
    for name, value in told.items():
        webarc("config", "set", name, value)
    about = visitor.get("/crawler")
    assert [value for value in told.values() if value not in about.text] == []
    assert about.link(told["from"]) == "mailto:web@archive.localhost"
    about.check_markup()
