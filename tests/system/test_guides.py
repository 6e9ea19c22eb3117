"""The three guides. A guide's commands and its Python program must each lead to the same store."""

import contextlib
import signal
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, build_opener

import pytest

from support.guide import Guide
from support.process import PATIENCE
from support.replies import html, page, reply
from support.serving import Serving
from support.shelf import docx, pdf, prose, shelf
from support.warc import read_records


def allow_quick_visits(webarc):
    webarc("config", "set", "allow-addresses", "127.0.0.1")
    webarc("config", "set", "delay", "0")


def column(webarc, field, *command):
    return sorted(row[field] for row in webarc.rows(*command))


class Agency(Guide):
    def __init__(self, webarc, serve):
        self.files = {
            "budget.pdf": ("State budget", pdf(prose(1))),
            "budget.docx": ("State budget in Word", docx(prose(1))),
            "form.docx": ("Application form", docx(prose(2))),
        }
        self.culture = serve(shelf(self.files))
        finance = serve(shelf({"tax.docx": ("Tax code", docx(prose(3)))}))
        hosts = {"culture.example.gov": self.culture, "finance.example.gov": finance}
        super().__init__("guide-agency.md", webarc, hosts | {"archive.example.gov": "a.localhost"})
        self.save("sites.csv", "Setting up")
        allow_quick_visits(webarc)

    def publish_an_act(self):
        self.culture.routes = shelf(self.files | {"act.docx": ("Museums act", docx(prose(4)))})

    def check(self, oai_response):
        accepted = ["Museums act", "State budget", "Tax code"]
        assert column(self.webarc, "title", "--user", "anonymous", "document", "list") == accepted
        assert oai_response.count("<dc:identifier>https://a.localhost/web/") == len(accepted)
        assert all(f"<dc:title>{title}<" in oai_response for title in accepted)


@pytest.mark.engine("sqlite")
def test_the_agencys_commands(webarc, serve):
    guide = Agency(webarc, serve)
    guide.run("Setting up")
    guide.run("Harvesting")
    guide.publish_an_act()
    *_, documents, diff = guide.run("Seeing what changed")
    assert documents.out.split()[3:] == ["culture", "new", "Museums", "act"]
    assert f"added     {guide.culture.url('/act.docx')}" in diff.out
    guide.run("Selecting")
    guide.run("Cataloguing")
    assert guide.commands("Publishing over OAI-PMH") == [["serve"]]
    asked = urlsplit(guide.blocks("Publishing over OAI-PMH")[1].split("'")[1])
    with contextlib.closing(Serving(webarc)) as server:
        guide.check(server.ask(f"{asked.path}?{asked.query}").body.decode())
    assert "5 documents collected: 3 accepted, and 2 rejected" in guide.run("Reporting")[0].out
    assert "2831" in (guide.folder / "classifications.csv").read_text()


@pytest.mark.engine("sqlite")
def test_the_agencys_program(webarc, serve):
    guide = Agency(webarc, serve)
    guide.run_program()
    guide.publish_an_act()
    webarc("queue", "start", "culture", "finance")
    printed = guide.run_program().out
    guide.check(printed)
    assert printed.startswith("2 harvested, 0 failed\nculture new Museums act\n<?xml")
    assert sorted(printed.splitlines()[-2:]) == ["2436 1 1 0", "2831 4 2 2"]


def journal(folder, *issues):
    articles = {f"{folder}{issue}/": html(f"Lighthouses: {prose(issue, 12)}") for issue in issues}
    return articles | {folder: page(*articles)}


class Journals(Guide):
    def __init__(self, webarc, serve):
        self.herald = serve(journal("/journal/", "2025/1", "2025/2", "2026/1"))
        paid, unpaid = journal("/", "no1", "no2"), reply("", 401, www_authenticate="Basic")
        annals = serve(
            {
                path: lambda asked: paid[asked.path] if "authorization" in asked.headers else unpaid
                for path in paid
            }
        )
        hosts = {"herald.example": self.herald, "annals.example": annals}
        super().__init__("guide-journals.md", webarc, hosts)
        self.save("journals.csv", "Setting up")
        (self.folder / "agreement.pdf").write_bytes(pdf("Signed"))
        allow_quick_visits(webarc)

    def park(self):
        self.herald.routes = {"*": html("This domain is for sale")}

    def open_issues(self):
        return [self.herald.url(f"/journal/2025/{number}/") for number in (1, 2)]

    def check(self):
        verdicts = column(self.webarc, "verdict", "snapshot", "list", "--site", "herald")
        assert verdicts == ["first", "rejected"]
        found = {
            user: column(self.webarc, "url", "--user", user, "search", "lighthouse")
            for user in ("anonymous", "visitor")
        }
        assert found["anonymous"] == self.open_issues()
        assert len(found["visitor"]) == 4
        assert self.webarc("rights", "agreement", "herald").stdout == pdf("Signed")


@pytest.mark.engine("sqlite")
def test_the_journal_librarys_commands(webarc, serve):
    guide = Journals(webarc, serve)
    guide.run("Setting up")
    assert "2025/1, 2025/2, 2026/1" in guide.run("Checking the numbering")[1].out
    guide.park()
    guide.run("When a journal vanishes", codes=[3])
    guide.run("Rights and embargo")
    assert [hits.out.count("*Lighthouses*") for hits in guide.run("Searching")] == [5, 4, 2]
    guide.check()

    view = webarc.start(*guide.commands("Reading")[0], env={"BROWSER": "true"})
    link = view.popen.stdout.readline().decode().strip()
    assert urlsplit(link).hostname == "127.0.0.1"
    with build_opener(ProxyHandler({})).open(link, timeout=PATIENCE) as start_page:
        assert b"/journal/2026/1/" in start_page.read()
    view.signal(signal.SIGINT)
    view.finish()

    assert "The store is sound" in guide.run("Backing up")[-1].out
    assert (guide.folder / "trial/webarc.db").exists()


@pytest.mark.engine("sqlite")
def test_the_journal_librarys_program(webarc, serve):
    guide = Journals(webarc, serve)
    guide.run_program()
    guide.park()
    webarc("queue", "start", "herald")
    printed = guide.run_program().out.splitlines()
    guide.check()
    assert any(line.startswith("herald 2026/1 ") for line in printed)
    assert any(line.startswith("herald held ") for line in printed)
    replayed = [line.split()[0] for line in printed if line.endswith(" 200")]
    assert sorted(replayed) == guide.open_issues()
    assert (guide.folder / "backup/backup.json").exists()


class National(Guide):
    def __init__(self, webarc, serve):
        alpha = {"/": page("private/"), "/private/": html("The name of a minor")}
        self.sites = {"alpha": serve(alpha), "beta": serve({"/": page()}), "gamma": serve()}
        hosts = {
            "postgresql://webarc@db.example.org/archive": webarc.database,
            "http://alpha.example": self.url("alpha", ""),
        }
        names = {f"{name}.example": f"{name}.localhost" for name in [*self.sites, "library"]}
        super().__init__("guide-national.md", webarc, hosts | names)
        (self.folder / "domains.txt").write_text("\n".join(map(self.url, self.sites)))

    def url(self, name, path="/"):
        return self.sites[name].url(path, f"{name}.localhost")

    def check(self):
        assert self.webarc.row("campaign")["domains"] == {"harvested": 2, "skipped": 1}
        assert self.webarc.row("restraint", "list", "--where", "delay_ms=1500")["note"]
        assert self.sites["gamma"].requests == []
        assert "/private/" in self.sites["alpha"].paths
        stored = read_records(*self.webarc.store.rglob("*.warc.gz"))
        assert not any(b"a minor" in record.block for record in stored)
        exported = {record.url for record in read_records(self.folder / "country.warc.gz")}
        assert exported >= {self.url("alpha"), self.url("beta")}
        assert self.url("alpha", "/private/") not in exported


@pytest.mark.engine("postgresql")
def test_the_national_librarys_commands(webarc, serve, monkeypatch):
    guide = National(webarc, serve)
    monkeypatch.delenv("WEBARC_DATABASE")
    guide.run("Setting up")
    assert not (webarc.store / "webarc.db").exists()
    allow_quick_visits(webarc)
    guide.run("Answering complaints")
    second_worker = webarc.start(*guide.commands("Running the workers")[0])
    guide.run("Running the workers")
    second_worker.finish()
    assert "gamma.localhost" in guide.run("Following the round")[2].out
    guide.run("Taking down")
    guide.run("Exporting")
    guide.check()


@pytest.mark.engine("postgresql")
def test_the_national_librarys_program(webarc, serve):
    guide = National(webarc, serve)
    allow_quick_visits(webarc)
    result = guide.run_program()
    assert "Traceback" not in result.err
    assert result.out.startswith("gamma.localhost")
    assert result.out.endswith("The store is sound.\n")
    guide.check()
