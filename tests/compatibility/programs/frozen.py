"""A script that was written for release 1.0. NEVER EDIT IT: if it fails, the package or the web
application has broken its promise.

    frozen.py STORE URL SERVER

STORE is a copy of the fixture of format 1, URL serves the folder site/, and SERVER is the URL of
`webarc serve` on STORE. It leaves files in the working folder, and asks no other server.
"""

import csv
import dataclasses
import hashlib
import http.client
import io
import json
import pickle
import sys
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from datetime import UTC, date, datetime, timedelta
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import quote, urlsplit
from xml.etree import ElementTree

import webarc

STORE, URL, SERVER = sys.argv[1:]
TOWN = "http://town.example/"
PASSWORD = "made-up password"
ACT = "Every lighthouse on the coast shall be kept lit from dusk to dawn."
DC_TITLE = ".//{http://purl.org/dc/elements/1.1/}title"

T = TypeVar("T")


def one(rows: Iterable[T]) -> T:
    (row,) = rows
    return row


def count(rows: Iterable[object]) -> int:
    return sum(1 for _ in rows)


@contextmanager
def raises(*kinds: type[Exception]) -> Iterator[None]:
    try:
        yield
    except webarc.Error as error:
        assert all(isinstance(error, kind) for kind in kinds), repr(error)
    else:
        raise AssertionError(f"no {kinds}")


def titles_in(xml: bytes | str) -> set[str | None]:
    return {title.text for title in ElementTree.fromstring(xml).iterfind(DC_TITLE)}


# What needs no store


def use_tables() -> None:
    assert int(webarc.__version__.split(".")[0]) >= 1
    assert one(each for each in webarc.settings() if each.name == "depth").default_value == "3"
    assert one(each for each in webarc.crawl_rules() if each.name == "robots").setting == "robots"
    assert one(each for each in webarc.terms() if each.name == "title").repeats
    assert webarc.parse_time("1970-01-02")[0] == datetime(1970, 1, 2, tzinfo=UTC)


def use_texts() -> None:
    hunk = one(webarc.diff(b"a red door", b"a tan door", content_type="text/plain").hunks)
    assert (hunk.gone, hunk.added, hunk.position) == ("red", "tan", 1)
    assert not webarc.diff(b"at 10:15", b"at 11:30", cut=r"\d+:\d+").differs
    page = webarc.extract(b"<!doctype html><title>Hello</title><p>Good day")
    assert (page.format, page.title) == ("html", "Hello") and "Good day" in (page.text or "")


def use_dedup() -> None:
    with webarc.Dedup("dedup.db", look_for="near") as index:
        assert index.add("act", ACT.encode()).key is None
    with webarc.Dedup("dedup.db", look_for="near") as index:
        assert index.find(io.BytesIO(ACT.encode())).likeness == webarc.Likeness.COPY
        twin = one(index.find_all(text=ACT.upper()))
        assert (twin.key, twin.likeness, twin.similarity) == ("act", "twin", 100)


def use_records() -> None:
    record = webarc.Record(title="Tides", subject=["sea", "moon"])
    record.add("title", "Marées", language="fr")
    record.remove("subject", "moon")
    again = webarc.Record.parse(record.write("json"))
    assert again["subject"] == ("sea",)
    assert ("Marées", "fr") in {(each.value, each.language) for each in again}
    assert titles_in(again.write("oai_dc")) == {"Tides", "Marées"}
    with raises(webarc.InvalidError, ValueError):
        record.add("title", "a\0b")


# What the fixture holds


def read_harvests(store: webarc.Store) -> None:
    town = store.site("town")
    assert (town.seeds, town.current, town.collections) == ((TOWN,), 2, ("civic",))
    snapshot = town.snapshot()
    assert snapshot.verdict is webarc.Verdict.CHANGED and snapshot.not_modified == 2
    assert (store.path / snapshot.folder / "snapshot.json").is_file()
    assert snapshot.why(TOWN + "private/").rule == "robots"
    with snapshot.open_log() as log:
        assert (TOWN + "news").encode() in log.read()
    fees = store.capture(TOWN + "fees.txt")
    assert fees.read() == b"Mooring costs three crowns."
    assert fees.digest == "sha256:" + hashlib.sha256(fees.read("payload")).hexdigest()
    assert pickle.loads(pickle.dumps(fees)).id == fees.id
    assert b"earlier year" in store.capture("http://old.example/", at=date(2000, 1, 1)).read()
    assert store.extract(store.capture(TOWN + "novosti")).title == "Новости"
    assert store.serial("herald").gaps == ("2001/3",)
    assert store.overview().held_sites == 1
    assert one(store.report("total", sites={"name": "town"})).not_modified == 2
    with raises(webarc.NotFoundError, LookupError):
        store.site("nowhere")
    try:
        town.name = "city"  # type: ignore[misc]
    except dataclasses.FrozenInstanceError:
        return
    raise AssertionError("a row could be changed")


def list_rows(store: webarc.Store) -> None:
    page = store.snapshots(site="port", sort="-number", limit=4)
    assert [snapshot.number for snapshot in page] == [6, 5, 4, 3]
    rest = store.snapshots(site="port", sort="-number", after=page.token)
    assert [snapshot.number for snapshot in rest] == [2, 1]
    large = store.captures(url__starts=TOWN, size__ge="4K", truncated__ne=None)
    assert {capture.url for capture in large} == {TOWN + "long.txt"}
    assert {capture.site for capture in store.captures(time="2004-05")} == {"old"}
    assert json.loads(one(store.sites(name="town").lines("json")))["external_id"] == "T-1"
    assert one(csv.DictReader(store.export_sites(name="town")))["name"] == "town"
    assert one(store.query(webarc.Visit, state="paused")).site == "later"
    assert one(store.events(type="snapshot-rejected")).snapshot == 4
    assert one(store.domains(state="unlisted")).name == "beta.example"
    assert {issue.label for issue in store.issues()} == {"2001/1", "2001/2", "2001/4"}


def compare(store: webarc.Store) -> None:
    news = one(store.diff("town", 1, 2, url=TOWN + "news"))
    assert news.change == "modified" and news.old_capture and news.new_capture
    hunk = one(store.diff_captures(news.old_capture, news.new_capture).hunks)
    assert (hunk.gone, hunk.added) == ("Monday", "Friday")
    assert not store.diff_captures(news.old_capture, news.new_capture, cut=r"\w+day").differs
    assert one(store.preview_rules(news.new_capture, cut="Friday").hunks).gone == "Friday"


def search_and_answer(store: webarc.Store) -> None:
    store.index()
    hits = store.search("sailing", site="town")
    hit = one(hits)
    assert hit.url == TOWN + "news" and "sails" in hit.highlights[1::2]
    assert hits.counts.hits == 1 and hits.counts.sites["town"] == 1
    link = store.replay_link(store.capture(TOWN + "news"), "stored")
    response = store.answer("replay", webarc.Request("http://archive.example", link))
    with response.body as body:
        assert response.head.status == 200 and b"on Friday" in body.read()
    request = webarc.Request("http://archive.example/sru", arguments={"query": "dc.title=atlas"})
    with store.answer(webarc.Protocol.SRU, request).body as body:
        assert titles_in(body.read()) == {"Atlas of the Stars"}


# Changes to the fixture


def harvest(store: webarc.Store) -> None:
    store.update(allow_addresses="127.0.0.1", timeout=timedelta(minutes=2))
    assert store.settings().get_all("allow-addresses")
    captured: list[webarc.Capture] = []
    first = store.harvest(
        URL,
        name="sky",
        delay=(0, 0),
        on_capture=captured.append,
        url_filter=lambda decision: "skipped" not in decision.url,
    )
    assert (first.number, first.state, first.verdict) == (1, "complete", "first")
    assert {URL, URL + "about.html", URL + "survey.rtf"} <= {each.url for each in captured}
    assert first.why(URL + "skipped.html").outcome == webarc.Outcome.REFUSED
    second = store.site("sky").harvest(exclude=["skipped"])
    assert (second.verdict, count(second.diff())) == ("unchanged", 0)
    assert one(second.captures(url=URL)).storage == webarc.Storage.DUPLICATE
    task = webarc.Task()
    task.cancel()
    with raises(webarc.CancelledError):
        store.verify(task=task)


def keep_sites(store: webarc.Store) -> None:
    with raises(webarc.ExistsError):
        store.add_site("http://museum.example/", name="town")
    Path("sites.csv").write_text("name,Web\nmuseum,http://museum.example/\n")
    assert store.import_sites("sites.csv", map={"Web": "url"}).added == 1
    assert store.retire_site("museum").retired is not None
    assert store.update_site("sky", notes="Dark").notes == "Dark"
    assert store.update_sites({"collections": "civic"}, depth=5) == 2
    assert store.site_settings("port")["depth"] == "5"
    store.ensure_collection("stars")
    assert store.move_sites({"name": "sky"}, target="stars") == 1
    store.dissolve_collection("stars", heir="civic")
    assert store.collection("civic").sites == 3
    assert store.update_rule_set("ads", cut_element="div.ad").rules["cut-element"] == "div.ad"
    assert store.snapshot("port", 6).approve().current
    store.stop_visit("later")
    assert count(store.visits(site="later")) == 0
    store.set_restraint("museum.example", delay=2)
    assert one(store.restraints(target="museum.example")).delay_ms == 2000


def curate(store: webarc.Store) -> None:
    survey = one(store.documents(site="sky")).accept(reason="A survey")
    assert survey.selection == "accepted" and b"Nine comets" in survey.read()
    assert one(survey.judgements()).reason == "A survey"
    assert {each.number for each in store.document_versions(url=TOWN + "form.rtf")} == {1, 2}
    assert one(one(store.documents(url=TOWN + "report.rtf")).duplicates()).likeness == "twin"
    Path("notice.rtf").write_text(r"{\rtf1\ansi The bridge is shut.\par}")
    assert store.deposit("notice.rtf", "sky", title="Notice").title == "Notice"
    assert store.judge_documents({"title": "Notice"}, "reject") == 1
    mine, theirs = store.record("review"), store.record("review")
    mine["publisher"], theirs["publisher"] = "Pilots", "Keepers"
    assert store.save_record(mine).revision == 3
    with raises(webarc.ConflictError):
        store.save_record(theirs)
    assert store.record("review", revision=2)["publisher"] == ("Harbour Institute",)
    assert store.save_record(store.draft_record("sky"), "published").title == ("Observatory",)
    Path("records.csv").write_text("title,language\nBook of Tides,en\n")
    assert store.import_records("records.csv", publish=True).added == 1
    assert titles_in("".join(store.export_records(language="en"))) >= {"Book of Tides"}


def keep_access(store: webarc.Store) -> None:
    def visitor_sees(url: str) -> bool:
        with webarc.Store(STORE) as other:
            other.act_as("visitor")
            return count(other.captures(url=url)) > 0

    assert visitor_sees(TOWN) and not visitor_sees(TOWN + "hidden") and not visitor_sees(URL)
    store.set_rights("sky", access="research")
    store.set_grant("sky", "visitor", date(9000, 1, 1))
    assert visitor_sees(URL)
    store.add_block(URL, "prefix", reason="A mistake")
    assert not visitor_sees(URL + "about.html")
    store.lift_block(URL, "prefix")
    with store.open_agreement("town") as agreement:
        assert agreement.read() == b"The council agrees.\n"
    with webarc.Store(STORE) as other:
        with raises(webarc.DeniedError):
            other.log_in("keeper", "another password")
        assert other.log_in("keeper", PASSWORD).role is webarc.Role.ADMINISTRATOR
        assert other.log_in_with_token(other.add_token("visitor")).name == "visitor"
        with raises(webarc.DeniedError):
            other.add_user("intruder", "editor")
    with raises(webarc.ClosedError):
        other.site("town")


def ask(method: str, target: str, token: str = "", value: object = None) -> tuple[int, bytes]:
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    headers |= {"Content-Type": "application/json"} if value else {}
    with closing(http.client.HTTPConnection(urlsplit(SERVER).netloc)) as connection:
        connection.request(method, target, json.dumps(value) if value else None, headers)
        response = connection.getresponse()
        return response.status, response.read()


def use_routes(store: webarc.Store) -> None:
    token = store.add_token("keeper")

    def api(target: str, method: str = "GET", value: object = None) -> Any:
        status, body = ask(method, "/api/" + target, token, value)
        assert 200 <= status < 300, (target, status, body)
        return json.loads(body)

    assert ask("GET", "/api/sites")[0] == 401
    assert ask("GET", "/api/sites/nowhere", token)[0] == 404
    assert "/api/sites" in json.loads(ask("GET", "/api/openapi.json")[1])["paths"]
    page = api("snapshots?site=port&sort=-number&limit=4")
    rest = api(f"snapshots?site=port&sort=-number&after={quote(page['next'])}")
    assert [row["number"] for row in rest["rows"]] == [2, 1] and rest["next"] is None
    capture = api("copy?url=" + quote(TOWN + "fees.txt"))
    assert b"three crowns" in ask("GET", f"/api/captures/{capture['id']}/body", token)[1]
    assert one(api("search?q=telescope")["rows"])["url"] == URL + "about.html"
    assert api("sites/sky", "PATCH", {"title": "Night sky"})["title"] == "Night sky"
    assert store.site("sky").title == "Night sky"
    card = api("records", "POST", {"title": ["Star chart"]})
    assert api(f"records/{card['id']}/publish", "POST")["state"] == "published"
    record = (
        f"/oai?verb=GetRecord&metadataPrefix=oai_dc&identifier=oai:archive.example:{card['id']}"
    )
    assert titles_in(ask("GET", record)[1]) == {"Star chart"}
    assert titles_in(ask("GET", "/sru?query=dc.title%3Datlas")[1]) == {"Atlas of the Stars"}
    assert b"example,town)/news " in ask("GET", "/cdx?url=town.example/news")[1]
    assert b"town.example/news" in ask("GET", "/search?q=sailing")[1]


def preserve(store: webarc.Store) -> None:
    assert store.export("wacz", "herald.wacz", site="herald").captures >= 4
    with zipfile.ZipFile("herald.wacz") as package:
        assert "datapackage.json" in package.namelist()
    store.export(webarc.ExportFormat.BAGIT, "bag", site="sky")
    assert Path("bag/bagit.txt").is_file()
    assert sum(removal.captures for removal in store.prune("port", confirm=True)) > 0
    assert store.backup("backup") == [] and webarc.Store.restore("restored", "backup") == []
    with webarc.Store("restored") as restored:
        assert restored.verify() == [] and restored.reindex() == []
        assert {each.id for each in restored.captures()} == {each.id for each in store.captures()}
    with webarc.Store("new", create=True) as new:
        assert one(new.import_archives("herald.wacz", site="herald")).number == 1
        assert b"Essays" in new.capture("http://herald.example/2001/4/").read()


def main() -> None:
    if not __debug__:
        sys.exit("this checks with assert, which -O turns off")
    for alone in (use_tables, use_texts, use_dedup, use_records):
        alone()
    with webarc.Store(STORE) as store:
        for read in (read_harvests, list_rows, compare, search_and_answer):
            read(store)
        for change in (harvest, keep_sites, curate, keep_access, use_routes, preserve):
            change(store)
    print("all is as in 1.0")


main()
