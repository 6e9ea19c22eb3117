"""Sites, with snapshots in every state that lasts."""

import contextlib
import gzip
from dataclasses import replace
from pathlib import Path

import webarc
from generator import files
from generator.web import Answer, Web, ftp_server_for, page
from support.shelf import pdf

TOWN = "http://town.example/"
PORT = "http://port.example/"
HERALD = "http://herald.example/"
SLOW = "http://slow.example/"


def first_town() -> Web:
    links = ["news", "minutes", "moved", "fees.txt", "long.txt", "broken.txt", "private/", "gone"]
    links += ["report.pdf", "report.rtf", "form.rtf", "letter.rtf", "hidden", "novosti"]
    cyrillic = "<title>Новости</title><p>Библиотеки города открыты.".encode("koi8-r")
    packed = gzip.compress(b"Mooring costs three crowns.", mtime=0)
    by_path = {
        "": replace(page("Town", "Welcome to the town.", *links), has_etag=True),
        "robots.txt": Answer(b"User-agent: *\nDisallow: /private/\n"),
        "news": page("News", "The ferry sails on Monday from the old pier."),
        "minutes": page("Minutes", "The council met and adjourned."),
        "novosti": Answer(cyrillic, "text/html; charset=koi8-r"),
        "hidden": page("Hidden", "This page was taken down."),
        "moved": Answer(status=301, headers={"Location": "/news"}),
        "fees.txt": Answer(packed, headers={"Content-Encoding": "gzip"}),
        "long.txt": Answer(b"on and " * 1000),
        "broken.txt": Answer(b"It breaks o", headers={"Content-Length": "100"}),
        "report.pdf": Answer(pdf(files.REPORT), "application/pdf", has_etag=True),
        "report.rtf": Answer(files.rtf(files.REPORT), "application/rtf"),
        "form.rtf": Answer(files.rtf("Apply for a berth."), "application/rtf"),
        "letter.rtf": Answer(files.rtf("A letter that a court has had erased."), "application/rtf"),
    }
    return {TOWN + path: answer for path, answer in by_path.items()}


def town(store: webarc.Store, web: Web) -> None:
    """Both profiles of revisit, cut bodies, a carried page and a revised document."""
    web |= first_town()
    store.update_rule_set("clocks", cut=r"\d\d:\d\d", cut_element="div.clock")
    site = store.add_site(
        TOWN,
        name="town",
        external_id="T-1",
        classification="352",
        publisher="Town Council",
        collection="civic",
        rules="clocks",
        max_file_size="4K",
        threshold=100,
        header="X-Pass: made-up",
    )
    site.harvest()
    web[TOWN + "news"] = page("News", "The ferry sails on Friday from the old pier.")
    web[TOWN + "form.rtf"] = Answer(files.rtf("Apply for a mooring."), "application/rtf")
    web[TOWN + "minutes"] = Answer(status=500)
    site.harvest()


def port(store: webarc.Store, web: Web) -> None:
    """Its snapshots are pruned, approved, unchanged, rejected, failed and held."""

    def harvest(text: str) -> webarc.Snapshot:
        web[PORT] = page("Port", text)
        return store.harvest(PORT, name="port", robots="ignore", collection="civic")

    harvest("Cranes unload barges daily.")
    harvest("Tugs tow tankers nightly.").approve()
    store.update_site("port", copies=1)
    store.prune("port", confirm=True)
    harvest("Tugs tow tankers nightly.")
    harvest("This domain is for sale.").reject()
    web[PORT] = Answer(status=500)
    with contextlib.suppress(webarc.FetchError):
        store.harvest("port")
    harvest("Closed for repairs.")


def herald(store: webarc.Store, web: Web) -> None:
    """A journal that fell silent long ago, and so is silent whenever it is looked at."""
    issues = ["2001/1/", "2001/2/", "2001/4/"]
    web[HERALD] = page("Herald", "All issues.", *issues)
    web |= {HERALD + issue: page(f"Herald {issue}", f"Essays of {issue}") for issue in issues}
    store.harvest(HERALD, name="herald", serial="yes", probes=1, robots="ignore")


def depot(store: webarc.Store, work: Path) -> None:
    """It is retired, since its seed names a port where anything may listen later."""
    (work / "depot").mkdir()
    (work / "depot/timetable.txt").write_text("Trams leave hourly.")
    with ftp_server_for(work / "depot") as url:
        store.harvest(url, name="depot", proxy="")
    store.retire_site("depot")


def old(store: webarc.Store, work: Path) -> None:
    for name, content in {
        "old.arc.gz": gzip.compress(files.foreign_arc(), mtime=0),
        "old.warc.gz": files.foreign_warc(),
    }.items():
        (work / name).write_bytes(content)
        store.import_archives(name, site="old", threshold=100)


def slow(store: webarc.Store, web: Web) -> None:
    """Paused amid a download, with a cookie, a URL that waits and a setting of that run."""
    start = page("Slow", "Chapters.", "reel.txt", "one", "two")
    web[SLOW] = replace(start, headers={"Set-Cookie": "seen=yes"})
    promised = {"Content-Length": "80000", "ETag": '"reel"'}
    web[SLOW + "reel.txt"] = Answer(b"reel\n" * 14000, headers=promised, stalls=True)
    task = webarc.Task()

    def cancel_once_saved(_: webarc.Progress) -> None:
        if any(store.path.glob("sites/*/*/partial/*.state")):
            task.cancel()

    site = store.add_site(SLOW, name="slow", robots="ignore")
    with contextlib.suppress(webarc.CancelledError):
        site.harvest(exclude="/two", task=task, on_progress=cancel_once_saved)


def repair(store: webarc.Store, work: Path) -> None:
    """Scheduled verifying finds a damaged file, and mends it."""
    store.backup("spare")
    victim = next((store.path / store.snapshot("herald").folder).glob("*.warc.gz"))
    victim.write_bytes(victim.read_bytes()[:-20] + bytes(20))
    store.update(verify="daily", repair_from=work / "spare")
    store.run(once=True)
    store.update(verify=None, repair_from=None)


def campaign(store: webarc.Store, web: Web, work: Path) -> None:
    web["http://alpha.example/"] = page("Alpha", "A bakery.", "http://beta.example/")
    (work / "domains.txt").write_text("alpha.example\n")
    store.set_campaign("national", "domains.txt", stages="10K,1M", robots="ignore")
    store.start_campaign("national")
    store.run(once=True, campaign="national")


def queue(store: webarc.Store) -> None:
    """Its site has no copy, so nothing is ever sent to where it publishes."""
    store.add_site(
        "http://later.example/",
        name="later",
        schedule="monthly",
        publish_to="ftp://mirror.invalid/later",
        upload_login="editor:made-up",
    )
    store.start_visit("later")
    store.pause_visit("later")
    store.set_restraint("touchy.example", delay=10, note="Its owner asked.")
    store.set_restraint("192.0.2.0/24", delay=None)


def fill(store: webarc.Store, web: Web, work: Path) -> None:
    for step in (town, port, herald):
        step(store, web)
    depot(store, work)
    old(store, work)
    campaign(store, web, work)
    repair(store, work)
    slow(store, web)
    queue(store)
