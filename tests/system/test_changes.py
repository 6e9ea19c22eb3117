"""A site's current copy, the differences between snapshots, and their verdicts."""

import json
import random

import pytest

from support.ministry import NOISE
from support.replies import html, redirect, reply

PARKED = html("<title>For sale</title>Buy this domain today")


def words(seed, count=20):
    return [f"w{number}" for number in random.Random(seed).sample(range(10**6), count)]


def article(seed, *links, extra=""):
    """Twenty words of its own, and links that have none."""
    anchors = "".join(f'<a href="{link}"></a>' for link in links)
    return html(f"<!doctype html><p>{' '.join(words(seed))}</p>{anchors}{extra}")


def articles(*paths):
    return {"/": article("/", *paths), **{path: article(path) for path in paths}}


def ten_pages():
    return articles(*(f"/{number}" for number in range(9)))


def changes(webarc, site, *arguments):
    """The diff, as each path's change."""
    rows = webarc.rows("diff", *arguments)
    return {row["url"].removeprefix(site.url("")): row["change"] for row in rows}


def outcome(snapshot):
    return snapshot["verdict"], snapshot["lost_percent"], snapshot["changed_percent"]


def current(webarc):
    return webarc.row("site", "list")["current"]


def test_each_kind_of_change_is_named_and_weighed(webarc, serve):
    site = serve(ten_pages())
    first = webarc.harvest(site.url(), name="s")
    assert outcome(first) == ("first", None, None)
    assert set(changes(webarc, site).values()) == {"added"}

    site.routes |= {
        "/": article("/", "/0", "/1", "/two", "/3", "/4", "/5", "/6", "/7", "/8", "/new"),
        "/0": reply(status=410),
        "/1": html(f"<p>{' '.join(words('/1')[5:])} five brand new words here"),
        "/two": article("/2"),
        "/3": article("/3", extra="<!-- other bytes -->"),
        "/new": article("/new"),
    }
    second = webarc.harvest("s")
    assert outcome(second) == ("changed", 12.5, round(100 * (1 + 10 / 25 + 1) / 11, 2))
    figures = "baseline", "added", "modified", "moved", "removed", "current"
    assert [second[name] for name in figures] == [1, 1, 1, 1, 1, True]
    expected = {"/0": "removed", "/1": "modified", "/new": "added", "/two": "moved"}
    assert changes(webarc, site) == changes(webarc, site, "s", "1", "2") == expected
    backwards = {"/0": "added", "/1": "modified", "/2": "moved", "/new": "removed"}
    assert changes(webarc, site, "s", "2", "1") == backwards
    assert webarc.row("diff", "s", "--where", "change=moved")["old_url"] == site.url("/2")
    most_lost = webarc.rows("diff", "s", "--sort", "-lost_percent", "--limit", "2")
    assert [(row["lost_percent"], row["gone_words"]) for row in most_lost] == [(100, None), (25, 5)]

    text = webarc("diff", "s").out
    assert f"[-{' '.join(words('/1')[:5])}-]" in text
    assert "{+five brand new words here+}" in text
    assert "12.5% lost" in webarc("snapshot", "show").out
    assert "no snapshot 7" in webarc("diff", "s", "1", "7", code=1).err
    assert "two snapshots" in webarc("diff", "s", "1", code=2).err


def test_embeds_and_signposts_are_listed_and_weigh_nothing(webarc, serve):
    def routes(version):
        return {
            "/robots.txt": reply(f"Sitemap: /map.xml\n# {version}"),
            "/map.xml": reply(f"<urlset>{version}</urlset>", content_type="text/xml"),
            "/": article("/", "/go", extra=f'<img src="/logo"><img src="/banner{version}">'),
            "/go": redirect(f"http://example.invalid/{version}"),
            "/logo": reply(bytes([0, version]), content_type="image/png"),
            f"/banner{version}": reply(bytes([1, version]), content_type="image/png"),
        }

    site = serve(routes(1))
    webarc.harvest(site.url(), offsite="none")
    site.routes = routes(2)
    assert outcome(webarc.harvest(site.url())) == ("unchanged", 0, 0)
    modified = dict.fromkeys(["/robots.txt", "/map.xml", "/go", "/logo"], "modified")
    assert changes(webarc, site) == {"/banner1": "removed", "/banner2": "added", **modified}
    assert webarc.rows("diff", "--where", "counted=true") == []


def test_pages_move_with_their_noise_and_behind_redirects(webarc, serve):
    def clocked(seed, time, *links):
        return article(seed, *links, extra=f"<p>at {time}</p>")

    site = serve(articles("/a", "/b", "/c", "/d") | {"/a": clocked("/a", 1)})
    webarc.harvest(site.url(), cut=r"at \d+", threshold=100)
    site.routes |= {
        "/": article("/", "/a2", "/b", "/c", "/d"),
        "/a2": clocked("/a", 2),
        "/b": redirect("/b1"),
        "/b1": redirect("/b2", 301),
        "/b2": article("/b"),
        "/c": redirect("/c2"),
        "/c2": html(" ".join(words("/c")[2:])),
        "/d": redirect("/sorry"),
        "/sorry": html("No such page"),
    }
    assert webarc.harvest(site.url())["lost_percent"] == 22
    assert changes(webarc, site, "--where", "counted=true") == {
        "/a2": "moved",
        "/b2": "moved",
        "/c2": "modified",
        "/d": "removed",
        "/sorry": "added",
    }


def test_rules_apply_to_both_sides_whenever_they_were_made(webarc, serve):
    site = serve({"/": article("/", extra="<p>visitor 1</p>")})
    webarc.harvest(site.url())
    site.routes["/"] = article("/", extra="<p>visitor 2</p>")
    assert webarc.harvest(site.url())["verdict"] == "changed"
    assert changes(webarc, site) == {"/": "modified"}
    assert changes(webarc, site, "--cut", r"visitor \d") == {}
    webarc("site", "set", site.url(), "--cut", r"visitor \d")
    site.routes["/"] = article("/", extra="<p>visitor 3</p>")
    assert webarc.harvest(site.url())["verdict"] == "unchanged"


def chain():
    return {
        "/": article("/", "/a", "/b"),
        "/a": article("/a", "/a/1"),
        "/a/1": article("/a/1", "/a/2"),
        "/a/2": article("/a/2"),
        "/b": article("/b"),
    }


@pytest.mark.parametrize(
    ("routes", "settings", "code"),
    [
        ({"/a": reply(status=503)}, {}, 3),
        ({"/a": reply(status=403)}, {}, 0),
        ({"/a": redirect("/down"), "/down": reply(status=503)}, {}, 3),
        ({}, {"max_urls": 1}, 3),
        ({}, {"depth": 1}, 0),
        ({}, {"exclude": "/a$"}, 0),
    ],
    ids=["failure", "forbidden", "redirect to a failure", "budget", "depth", "exclude"],
)
def test_what_a_harvest_did_not_get_is_carried(webarc, serve, routes, settings, code):
    site = serve(chain())
    webarc.harvest(site.url())
    site.routes |= routes
    assert outcome(webarc.harvest(site.url(), code=code, **settings)) == ("unchanged", 0, 0)
    assert changes(webarc, site) == {}
    assert words("/a")[0].encode() in webarc.cat(site.url("/a"))
    site.routes = chain()
    assert outcome(webarc.harvest(site.url())) == ("unchanged", 0, 0)


def test_a_carried_page_keeps_all_that_it_links_to_and_no_more(webarc, serve):
    """The first crawl came to /shared by the start page, so only /a's own links can keep it."""
    site = serve(articles("/a", "/shared", "/b", "/dropped"))
    site.routes |= {
        "/a": article("/a", "/shared?PHPSESSID=0123456789abcdef0123456789abcdef"),
        "/b": article("/b", "/behind"),
        "/behind": article("/behind"),
    }
    webarc.harvest(site.url(), threshold=100)
    site.routes |= {"/": article("/", "/a", "/b"), "/a": reply(status=500), "/b": reply(status=404)}
    assert webarc.harvest(site.url(), code=3)["lost_percent"] == 50
    assert changes(webarc, site) == dict.fromkeys(["/b", "/behind", "/dropped"], "removed")
    site.routes["/a"] = article("/a")
    webarc.harvest(site.url())
    assert changes(webarc, site) == {"/shared": "removed"}


def test_past_seeds_and_listed_sitemaps_lead_on(webarc, serve):
    site = serve({"/": article("/", "/old"), "/old": article("/old"), "/only": article("/only")})
    site.routes |= {
        "/robots.txt": reply("Sitemap: /map.txt"),
        "/map.txt": reply(site.url("/only") + "\n"),
    }
    webarc.harvest(site.url(), site.url("/old"), name="s", threshold=100)
    webarc("site", "set", "s", "--seed", site.url())
    webarc.harvest("s")
    site.routes["/"] = article("/")
    assert outcome(webarc.harvest("s", sitemaps="none")) == ("unchanged", 0, 0)
    site.routes["/robots.txt"] = reply("")
    webarc.harvest("s")
    assert changes(webarc, site, "--where", "counted=true") == {"/only": "removed"}


def test_a_failed_snapshot_changes_nothing(webarc, serve):
    site = serve(chain())
    webarc.harvest(site.url(), name="s")
    site.routes = {"/robots.txt": reply(status=404), "*": reply(status=503)}
    assert outcome(webarc.harvest("s", code=1)) == (None, None, None)
    assert (current(webarc), changes(webarc, site, "s", "1", "2")) == (1, {})
    assert "it has failed" in webarc("snapshot", "approve", "s", "2", code=1).err
    site.routes = chain()
    third = webarc.harvest("s")
    assert (third["verdict"], third["baseline"]) == ("unchanged", 1)


def test_a_parking_page_is_held_and_the_good_copy_stays(webarc, serve, tmp_path):
    def older_than_any_date(request):
        return reply(status=304) if "if-modified-since" in request.headers else chain()["/"]

    told, program = tmp_path / "told", tmp_path / "tell"
    program.write_text(f"#!/bin/sh\ncat >> {told}\n")
    program.chmod(0o755)
    site = serve(chain())
    webarc.harvest(site.url(), name="s")
    webarc("config", "set", "on-event", program)
    site.routes = {"*": html("Buy this domain", last_modified="Wed, 01 Jan 2025 00:00:00 GMT")}
    held = webarc.harvest("s", code=3)
    assert (held["state"], held["current"], current(webarc)) == ("complete", False, 1)
    assert outcome(held) == ("held", 100, 100)
    assert changes(webarc, site)["/a/2"] == "removed"
    assert b"Buy" not in webarc.cat(site.url())
    assert b"Buy" in webarc.cat(site.url(), "--snapshot", "2")

    def concerns():
        return [row["concern"] for row in webarc.rows("report") if row["concern"]]

    assert concerns() == ["held"]
    assert webarc.row("snapshot", "reject")["verdict"] == "rejected"
    assert (current(webarc), concerns()) == (1, [])
    assert (
        json.loads((webarc.store / held["folder"] / "snapshot.json").read_text())["verdict"]
        == "rejected"
    )
    events = [json.loads(line) for line in told.read_text().splitlines()]
    assert [(event["type"], event["detail"]) for event in events[-2:]] == [
        ("snapshot-held", "100.00% is lost since snapshot 1"),
        ("snapshot-rejected", None),
    ]

    site.routes = chain() | {"/": older_than_any_date}
    assert outcome(webarc.harvest("s")) == ("unchanged", 0, 0)
    assert "older than the current" in webarc("snapshot", "approve", "s", "2", code=1).err
    assert "not held" in webarc("snapshot", "reject", "s", "3", code=1).err
    assert "no held snapshot" in webarc("snapshot", "approve", code=1).err


def test_an_approved_snapshot_becomes_the_baseline(webarc, serve):
    site = serve(chain())
    webarc.harvest(site.url(), name="s")
    site.routes = articles("/x", "/y")
    webarc.harvest("s", code=3)
    site.routes["/x"] = reply(status=503)
    assert webarc.harvest("s", code=3)["verdict"] == "held"

    approved = webarc.row("snapshot", "approve", "s", "2")
    assert (approved["verdict"], approved["current"]) == ("approved", True)
    assert words("/y")[0].encode() in webarc.cat(site.url("/y"))
    # The later one must now carry what it lacks from this one.
    later = webarc.row("snapshot", "approve")
    assert (later["number"], later["baseline"], outcome(later)) == (3, 2, ("approved", 0, 0))
    site.routes = articles("/x", "/y")
    assert outcome(webarc.harvest("s")) == ("unchanged", 0, 0)
    assert len(webarc.rows("event", "list", "--where", "type=snapshot-approved")) == 2


def test_the_threshold_applies_to_loss_or_to_change(webarc, serve):
    site = serve(ten_pages())
    webarc.harvest(site.url(), name="s")
    del site.routes["/0"], site.routes["/1"]
    assert outcome(webarc.harvest("s", threshold="19.9%", code=3)) == ("held", 20, 20)
    assert outcome(webarc.harvest("s")) == ("changed", 20, 20)
    site.routes = articles(*(f"/{number}" for number in range(2, 17)))
    assert outcome(webarc.harvest("s", hold_on="change", code=3)) == ("held", 0, 50)
    assert outcome(webarc.harvest("s")) == ("changed", 0, 50)
    assert "percentage from 0 to 100" in webarc("harvest", "s", "--threshold", "101", code=2).err


def texts_kept(webarc):
    return webarc.sql("SELECT count(*) FROM extraction")[0][0]


def test_text_is_read_only_where_digests_differ(webarc, serve):
    site = serve(ten_pages())
    webarc.harvest(site.url(), index="later")
    webarc.harvest(site.url())
    assert texts_kept(webarc) == 0


def test_the_national_preset_holds_nothing_and_reads_no_text(webarc, serve):
    site = serve(chain())
    contact = {"user_agent": "bot (+http://library.invalid/)", "from": "bot@library.invalid"}
    webarc.harvest(site.url(), preset="national", **contact)
    site.routes = {"*": PARKED}
    assert outcome(webarc.harvest(site.url())) == ("changed", 100, 100)
    assert texts_kept(webarc) == 0


def test_the_scheduler_judges_snapshots_too(webarc, serve):
    sites = [serve(chain()) for _ in range(6)]
    for number, site in enumerate(sites):
        webarc("site", "add", site.url(), "--name", f"s{number}", "--delay", "0")
    webarc("run", "--once")
    sites[0].routes = {"*": PARKED}
    webarc("queue", "start", *(f"s{number}" for number in range(6)))
    webarc("run", "--once")
    second = webarc.rows("snapshot", "list", "--snapshot", "2", "--sort", "site")
    assert [row["verdict"] for row in second] == ["held", *["unchanged"] * 5]


def test_six_months_of_the_shared_ministry(webarc, ministry):
    codes = {1: 0, 2: 0, 3: 0, 4: 1, 5: 3, 6: 0}
    months = [
        webarc.harvest(ministry.in_month(n), cut=NOISE, code=code) for n, code in codes.items()
    ]
    verdicts = ["first", "unchanged", "changed", None, "held", "unchanged"]
    assert [month["verdict"] for month in months] == verdicts
    assert [month["changed_percent"] for month in months[1::4]] == [0, 0]
    assert 100 / 18 < months[2]["lost_percent"] < months[2]["changed_percent"] < 20
    assert months[4]["lost_percent"] > 99
    rows = webarc.rows("diff", "2", "3")
    assert {row["url"].rpartition("/")[2]: row["change"] for row in rows} == {
        "": "modified",
        "docs.php": "modified",
        "news.php?id=9": "added",
        "download.php?id=4": "modified",
        "download.php?id=6": "removed",
        "download.php?id=9": "added",
        "download.php?id=10": "moved",
    }


def test_the_shared_ministrys_noise_is_slight_without_a_rule(webarc, ministry):
    webarc.harvest(ministry.in_month(1))
    assert 0 < webarc.harvest(ministry.in_month(2))["changed_percent"] < 5
