"""Journals: inferring their numbering, probing for the next issue, and `webarc serial`."""

import itertools
import random
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from support.guide import Guide
from support.replies import Gate, after, html, page, redirect, reply

YEAR = datetime.now(UTC).year
LAST = YEAR - 1
WORDS = ["archive", "library", "museum", "county", "report", "council", "theatre", "plan"]


def prose(seed):
    return " ".join(random.Random(seed).choices(WORDS, k=12))


def issue(path):
    """Routes for a folder with its contents and one article."""
    contents = f'<a href="/">Home</a><h1>Contents</h1><a href="text.html">{prose(path)}</a>'
    return {path: html(contents), f"{path}text.html": html(prose(path + "text"))}


def journal(*paths):
    routes = {"/": page(*paths)}
    for path in paths:
        routes |= issue(path)
    return routes


def follow(webarc, site, **settings):
    site.requests.clear()
    return webarc.harvest(site.url(), preset="journal", **settings)


def held(webarc):
    return webarc.row("serial", "show")["holdings"]


def misses(site):
    return [path for path in site.paths if path not in site.routes]


@pytest.fixture
def site(serve):
    return serve(journal(*(f"/{LAST}/{number}/" for number in (1, 2, 3, 4))))


def test_unlinked_issues_are_crawled_at_once_and_ever_after(webarc, site):
    follow(webarc, site)
    assert 0 < len(misses(site)) <= 8
    unlinked = issue(f"/{YEAR}/1/") | issue(f"/{YEAR}/2-3/")
    site.routes |= unlinked
    for probes in (None, 0):
        snapshot = follow(webarc, site, probes=probes)
        assert (snapshot["state"], snapshot["failures"]) == ("complete", 0)
        assert {site.url(path) for path in unlinked} <= {
            c["url"] for c in webarc.captures(snapshot)
        }
        assert len(set(site.paths)) == len(site.paths)
        assert len(misses(site)) <= (12 if probes is None else 0)
    assert webarc.why(site.url(f"/{YEAR}/2-3/")) == ("fetched", "issue")
    assert webarc.why(site.url(f"/{YEAR}/4/")) == ("fetched", "probe")
    probed = webarc.rows("serial", "issues", "--where", "probed=true")
    assert [(row["label"], row["snapshot"]) for row in probed] == [
        (f"{YEAR}/1", 2),
        (f"{YEAR}/2-3", 2),
    ]
    assert webarc.row("serial", "list")["next"] == f"{YEAR}/4"
    webarc("verify")


def test_the_shared_sample_journal(webarc, ministry):
    url = ministry.journal
    webarc.harvest(url, preset="journal")
    ministry.in_month(3)
    captures = webarc.captures(webarc.harvest(url))
    articles = {f"{url}2026/{number}/article.html" for number in ("1", "2-3")}
    assert articles <= {capture["url"] for capture in captures if capture["status"] == 200}


def test_nothing_is_probed_without_the_setting(webarc, site):
    webarc.harvest(site.url())
    assert misses(site) == []
    assert "has not been harvested as a journal" in webarc("serial", "show", code=1).err


def test_contents_and_texts_in_separate_folders_behind_covers(webarc, serve):
    def pages(number):
        texts = [f"/texts/{number:02}_{article}.html" for article in range(1, 6)]
        return {f"/toc/{number:02}.html": page(*texts)} | {
            text: html(prose(text)) for text in texts
        }

    covers = [f'<a href="toc/0{n}.html"><img src="{LAST}/{n}.gif"></a>' for n in (7, 8)]
    pictures = {f"/{LAST}/{n}.gif": reply("GIF89a", 200, "image/gif") for n in (7, 8)}
    site = serve({"/": html("".join(covers))} | pictures | pages(7) | pages(8) | pages(10))
    follow(webarc, site)
    serial = webarc.row("serial", "show")
    assert serial["pattern"] == site.url("/toc/{n:2}.html")
    assert (serial["holdings"], serial["gaps"], serial["next"]) == (["7", "8", "10"], ["9"], "11")
    assert "/texts/10_5.html" in site.paths


def test_issues_that_are_files(webarc, serve):
    files = {f"/{LAST}-{n}.pdf": reply(f"%PDF-1.7 {n}", 200, "application/pdf") for n in (1, 2, 3)}
    site = serve({"/": page(*list(files)[:2]), "*": html("Sorry")} | files)
    follow(webarc, site)
    assert held(webarc) == [f"{LAST}/1", f"{LAST}/2", f"{LAST}/3"]


banners = itertools.count()
NOT_FOUND = {
    "plain": html('<a href="/">Home</a><p>Страница не найдена</p><a href="lost.html">Map</a>'),
    "echoing": lambda request: html(f"<p>{prose(next(banners))}</p><p>No {request.path} here</p>"),
    "start page": redirect("/"),
    "error page": redirect("/sorry.html"),
    "server error": reply("oops", 500),
}


@pytest.mark.parametrize("kind", NOT_FOUND)
def test_what_a_site_says_for_not_found_is_no_issue(webarc, site, kind):
    site.routes |= {"*": NOT_FOUND[kind], "/robots.txt": reply(""), "/sorry.html": html("Sorry")}
    site.routes |= issue(f"/{YEAR}/1/")
    assert follow(webarc, site)["state"] == "complete"
    assert held(webarc)[3:] == [f"{LAST}/4", f"{YEAR}/1"]
    assert f"/{YEAR}/1/text.html" in site.paths
    assert all(path.endswith("/") for path in misses(site))
    assert len(misses(site)) <= 14


def test_a_link_to_an_issue_that_is_not_out_yet_is_no_issue(webarc, site):
    site.routes |= {"/": page(f"/{LAST}/4/", f"/{LAST}/5/"), "*": html("Coming soon")}
    follow(webarc, site)
    assert held(webarc) == [f"{LAST}/4"]


def test_a_placeholder_is_no_issue_though_impossible_ones_give_404(webarc, site):
    site.routes[f"/{LAST}/5/"] = html('<a href="/">Home</a><h1>Not out yet</h1>')
    site.routes[f"/{LAST}/6/"] = page("in-a-new-design.pdf")
    follow(webarc, site)
    assert held(webarc)[3:] == [f"{LAST}/4", f"{LAST}/6"]
    assert "its answer is no issue" in webarc("why", site.url(f"/{LAST}/5/")).out


def test_a_probe_may_redirect_to_its_issue(webarc, site):
    site.routes |= {f"/{LAST}/5/": redirect("/fifth/")} | issue("/fifth/")
    follow(webarc, site)
    assert held(webarc)[-1] == f"{LAST}/5"
    assert "/fifth/text.html" in site.paths


def test_probes_obey_robots_and_end_at_trouble(webarc, site):
    site.routes["/robots.txt"] = reply(f"User-agent: *\nDisallow: /{LAST}/5/")
    site.routes[f"/{LAST}/5-6/"] = reply("later", 429)
    assert follow(webarc, site)["state"] == "complete"
    assert webarc.why(site.url(f"/{LAST}/5/")) == ("refused", "robots")
    assert site.requests[-1].path == f"/{LAST}/5-6/"


def test_a_budget_that_only_probes_exceed_leaves_the_snapshot_complete(webarc, site):
    assert follow(webarc, site, max_urls=9)["state"] == "complete"
    assert misses(site) == []


def test_probing_goes_on_after_a_pause(webarc, site):
    gate, path = Gate(), f"/{YEAR}/1/"
    site.routes |= issue(path) | {path: after(gate, issue(path)[path])}
    harvest = webarc.start_harvest(site.url(), preset="journal")
    assert gate.reached.wait(60)
    harvest.kill()
    gate.open()
    assert follow(webarc, site)["number"] == 1
    assert f"{path}text.html" in site.paths
    assert f"/{LAST}/5/" not in site.paths


def test_a_curator_corrects_the_pattern(webarc, site):
    site.routes |= journal(f"/{LAST}/1/", f"/{LAST}/2/", "/b1/", "/b2/") | issue("/b3/")
    name = follow(webarc, site)["site"]
    serial = webarc.row("serial", "set", name, "b{n}/")
    assert (serial["source"], serial["holdings"]) == ("curator", ["1", "2"])
    assert serial["next_url"] == site.url("/b3/")
    follow(webarc, site)
    assert [row["label"] for row in webarc.rows("serial", "issues")] == ["1", "2", "3"]
    assert webarc.row("serial", "unset", name)["pattern"] == site.url("/{year}/{n}/")
    assert "needs {year}" in webarc("serial", "set", name, "b1/", code=2).err


def test_a_journal_is_silent_after_a_year_without_an_issue(webarc, serve):
    site = serve(journal("/issue1/", "/issue2/"))

    def silent_after(days):
        webarc.sql("UPDATE issue SET dated = dated - ?", days * 86_400_000)
        follow(webarc, site)
        return webarc.row("serial")["silent"]

    follow(webarc, site)
    assert not silent_after(364)
    assert silent_after(2)
    assert "silent for a year" in webarc("serial", "show").out
    site.routes |= issue("/issue3/")
    assert not silent_after(0)
    webarc.sql("UPDATE snapshot SET started = started - ?", 400 * 86_400_000)
    webarc.sql("UPDATE serial SET renewed = renewed - ?", 400 * 86_400_000)
    assert webarc.row("serial", "list", "--where", "silent=true")


def test_a_journal_that_ended_long_ago_is_silent_at_once(webarc, serve):
    follow(webarc, serve(journal("/2019/1/", "/2019/2/")))
    assert webarc.row("serial")["silent"]


@pytest.mark.parametrize("zone", ["Pacific/Kiritimati", "Pacific/Pago_Pago"])
def test_a_dated_seed_stands_for_days_around_today(webarc, serve, zone):
    site = serve({"*": html("news")})
    seed = site.url("/{date:%Y/%m/%d}/?day={date:%-d}")
    snapshot = webarc.harvest(seed, days_back=2, days_ahead=1, time_zone=zone)
    today = datetime.fromisoformat(snapshot["started"]).astimezone(ZoneInfo(zone))
    days = [today + timedelta(offset) for offset in (-2, -1, 0, 1)]
    assert site.paths == [f"/{day:%Y/%m/%d}/?day={day.day}" for day in days]
    assert webarc.row("site", "list")["seeds"] == [seed]


def test_a_numbered_seed_walks_to_the_latest_issue(webarc, serve):
    paths = [f"/j/{LAST}/01/", f"/j/{LAST}/02/", f"/j/{YEAR}/01/"]
    site = serve(journal(*paths))
    assert webarc.harvest(site.url("/j/{year}/{n:2}/"))["state"] == "complete"
    assert [path for path in site.paths if "text" in path] == [f"{p}text.html" for p in paths]
    assert "/" not in site.paths
    assert webarc.row("serial")["source"] == "seed"


def test_a_numbered_seed_without_issues_fails_with_a_reason(webarc, serve):
    snapshot = webarc.harvest(serve().url("/{n}.pdf"), code=1)
    assert snapshot["reason"] == "no issue of the seed's pattern was found"


def test_the_guide(webarc, serve):
    paths = [f"/journal/2025/{number}/" for number in (1, 3, 4)]
    herald = serve(journal(*paths) | {"/journal/": page(*paths[:2])})
    annals = serve({"/2024/no01.html": html("First"), "/2025/no01.html": html("Second")})
    hosts = {"herald.example": herald, "annals.example": annals}
    guide = Guide("journals.md", webarc, hosts | {"daily.example": serve({"*": html("news")})})
    webarc("config", "set", "delay", "0")
    webarc("config", "set", "allow-addresses", "127.0.0.1")
    webarc.harvest(herald.url("/journal/"), name="herald", preset="journal")
    _, shown, probed, why, *_ = guide.run("Reading the numbering")
    sample = guide.blocks("Reading the numbering")[1]
    assert " ".join(sample.split()) in " ".join(shown.out.split())
    assert "2025/4" in probed.out
    assert 'The rule "issue" took it' in why.out
    corrected, inferred = guide.run("Correcting a pattern")
    assert "set by a curator" in corrected.out
    assert "inferred from links" in inferred.out
    guide.run("Seeds with dates or numbers")
    assert webarc.row("serial", "show", "annals")["holdings"] == ["2024/1", "2025/1"]
