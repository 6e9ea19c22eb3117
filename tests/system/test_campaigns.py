"""Campaigns: stages, what domains turn out to be, stopping, and later rounds."""

import gzip
from datetime import UTC, datetime, timedelta

import pytest

from support.command import QUICK, flags
from support.files import noise
from support.paths import HOSTS
from support.process import PATIENCE, run, wait_until
from support.replies import Gate, after, fan, html, page, raw, redirect, reply


@pytest.fixture
def campaign(webarc, tmp_path):
    def set_up(lines, *more, code=0):
        (domains := tmp_path / "domains.txt").write_text("\n".join(lines))
        quick = flags(**QUICK, allow_addresses="127.0.0.1", offsite="none")
        return webarc("campaign", "set", "all", domains, *quick, *more, code=code)

    return set_up


def work(webarc, *more, code=0):
    webarc("campaign", "start", "all")
    webarc("run", "--once", *more, code=code)


def run_at(webarc, *moments):
    run(HOSTS / "calendar", webarc.store, *(int(moment.timestamp()) for moment in moments))


def domains(webarc, *fields):
    rows = webarc.rows("campaign", "domains")
    return {row["name"].split(".")[0]: tuple(row[field] for field in fields) for row in rows}


def sized(serve, count):
    return serve(fan(count) | {f"/{n}": reply(noise(1000, seed=n)) for n in range(count)})


def test_only_domains_that_use_up_a_stage_go_on_from_where_they_were(webarc, serve, campaign):
    sites = {"large": sized(serve, 40), "middle": sized(serve, 8), "small": sized(serve, 1)}
    campaign([s.url("/", f"{n}.localhost") for n, s in sites.items()], "--stages", "4K,12K,24K")
    work(webarc, "--jobs", 1)
    expected = {"large": ("limited", 3), "middle": ("harvested", 2), "small": ("harvested", 1)}
    assert domains(webarc, "state", "stage") == expected
    assert all(len(set(site.paths)) == len(site.paths) for site in sites.values())
    assert (len(sites["middle"].paths), len(sites["large"].paths)) == (9, 25)
    assert sites["small"].requests[-1].arrived < sites["large"].requests[6].arrived
    assert [row["number"] for row in webarc.rows("snapshot", "list")] == [1] * 3
    done = webarc.row("campaign")
    assert (done["state"], done["sizes"], done["due"]) == ("finished", {"<100 kB": 3}, None)
    assert done["bytes"] == sum(row["size"] for row in webarc.rows("capture", "list"))


def test_domains_are_told_apart(webarc, serve, campaign, dead_url):
    good = serve()
    links = [good.url("/a", "sub.good.localhost"), "http://a.new.localhost/", "//b.new.localhost/"]
    good.routes["/"] = page(*links)
    sites = {
        "good": good,
        "parked": serve({"*": html("<title>This domain is for sale!</title>")}),
        "alias": serve({"/": redirect("http://www.new.localhost/")}),
        "blocked": serve({"*": reply(status=403)}),
    }
    lines = [site.url("/", f"{name}.localhost") for name, site in sites.items()]
    campaign([*lines, dead_url.replace("127.0.0.1", "dead.localhost")])
    work(webarc)
    expected = {name: (name, 0) for name in ("parked", "alias", "blocked", "dead")}
    assert domains(webarc, "state", "links") == expected | {
        "good": ("harvested", 0),
        "new": ("unlisted", 2),
    }
    assert (good.paths, webarc.rows("queue")) == (["/", "/a"], [])


def by_host(routes):
    """A route that answers as `routes` has it for the first label of the host."""
    return lambda request: routes[request.headers["host"].split(".")[0]]


def hosts_asked(site):
    return [r.headers["host"].split(".")[0] for r in site.requests if r.path != "/robots.txt"]


def test_subdomains_share_their_domains_budget(webarc, serve, campaign):
    site = serve()
    names = [f"s{n}" for n in range(30)]
    start = page(*(site.url("/", f"{name}.wild.localhost") for name in names))
    bodies = {name: reply(noise(1000, seed=n)) for n, name in enumerate(names)}
    site.routes["/"] = by_host(bodies | {"wild": start})
    campaign([site.url("/deep/page.html", "wild.localhost")], "--stages", "5K,10K")
    work(webarc)
    assert domains(webarc, "state", "stage") == {"wild": ("limited", 2)}
    # Besides the budget, what was under way at the one address.
    assert 8 <= len(hosts_asked(site)) == len(set(hosts_asked(site))) <= 11 + 4


@pytest.mark.parametrize("robots", ["obey", "ignore"])
def test_the_twin_of_a_dead_domain_is_tried(webarc, serve, campaign, robots):
    alive = html("<title>Alive</title>")
    sites = {
        "mute": serve({"*": by_host({"mute": raw(), "www": alive})}),
        "www.lost": serve({"*": by_host({"www": reply(status=404), "lost": alive})}),
        "gone": serve(),
        "shut": serve({"*": by_host({"shut": reply(status=403), "www": alive})}),
    }
    campaign([s.url("/", f"{name}.localhost") for name, s in sites.items()], "--robots", robots)
    work(webarc)
    states = {name: state for name, (state,) in domains(webarc, "state").items()}
    assert states == {"mute": "harvested", "lost": "harvested", "gone": "dead", "shut": "blocked"}
    assert (hosts_asked(sites["gone"]), hosts_asked(sites["shut"])) == (["gone", "www"], ["shut"])
    assert [row["title"] for row in webarc.rows("snapshot", "list")] == ["Alive"] * 2 + [None] * 2
    assert webarc.rows("report", "attention") == []


def test_the_last_variants_are_secure(webarc, serve):
    proxy = serve()
    settings = {"proxy": proxy.url(), "allow_addresses": "127.0.0.1", "sitemaps": "none"}
    webarc.harvest("http://a.localhost/", seed_variants="yes", robots="ignore", **settings, code=1)
    plain = ["http://a.localhost/", "http://www.a.localhost/"]
    assert [r.path for r in proxy.requests] == [*plain, "a.localhost:443", "www.a.localhost:443"]


def test_a_start_page_that_cannot_be_decoded_stops_nothing(webarc, serve, campaign):
    spoilt = reply(gzip.compress(noise(9000))[:50] + noise(99), content_encoding="gzip")
    campaign([serve({"/": spoilt}).url("/", "a.localhost")])
    work(webarc)
    assert webarc.row("campaign")["state"] == "finished"


def test_links_are_found_among_many(webarc, serve, campaign):
    links = [*(f"http://many.localhost/{n}" for n in range(1500)), "http://zebra.localhost/"]
    campaign([serve({"/": page(*links)}).url("/", "a.localhost")])
    work(webarc)
    assert domains(webarc, "links") == {"a": (0,), "many": (1,), "zebra": (1,)}


def test_domains_that_the_library_keeps_out_are_skipped(webarc, serve, campaign):
    site = serve({"/": page()})
    campaign([site.url("/", f"{name}.localhost") for name in ("angry", "retired", "calm")])
    work(webarc)
    webarc("restraint", "exclude", "angry.localhost")
    webarc("site", "retire", domains(webarc, "site")["retired"][0])
    site.requests.clear()
    work(webarc)
    assert webarc.row("campaign")["domains"] == {"skipped": 2, "harvested": 1}
    assert (hosts_asked(site), webarc.rows("queue")) == (["calm"], [])


def test_a_campaign_whose_crawls_cannot_run_is_stopped(webarc, serve, campaign, tmp_path):
    site = serve({"/": page()})
    cookies, cookie = tmp_path / "cookies.txt", "a.test\tFALSE\t/\tFALSE\t0\tname\tvalue\n"
    cookies.write_text(cookie)
    campaign([site.url("/", f"d{n}.localhost") for n in range(22)], "--cookies", cookies)
    cookies.unlink()
    work(webarc, code=3)
    stopped = webarc.row("campaign")
    assert (stopped["state"], stopped["domains"]) == ("stopped", {"running": 20, "waiting": 2})
    *_, cause, stop = webarc.rows("event", "list")
    assert (cause["type"], stop["type"]) == ("visit-failed", "campaign-stopped")
    cookies.write_text(cookie)
    work(webarc)
    assert webarc.row("campaign")["domains"] == {"harvested": 22}


def test_a_campaign_waits_for_its_window(webarc, serve, campaign):
    campaign([serve({"/": page()}).url("/", "a.localhost")], "--window", "22:00-23:00")
    webarc("campaign", "start", "all")
    run_at(webarc, datetime(2031, 1, 1, 12, tzinfo=UTC))
    assert (webarc.row("campaign")["domains"], webarc.rows("queue")) == ({"waiting": 1}, [])
    run_at(webarc, datetime(2031, 1, 1, 22, tzinfo=UTC))
    assert webarc.row("campaign")["state"] == "finished"


def test_a_header_names_the_column_of_domains(webarc, campaign):
    lines = ["Registrar,Domain name", "reg.test,a.test.", "reg.test,", "reg.test,b..test"]
    assert "line 3" in campaign(lines, code=3).err
    assert webarc.row("campaign", "domains")["name"] == "a.test"


def test_a_list_as_people_keep_it(webarc, campaign):
    lines = ["Register of 1.5.2026", "no;domain", "1;WWW.A.test ", "2;a.test", "3;oops", "4;č.test"]
    result = campaign(lines, code=3)
    assert "line 5" in result.err
    assert [row["name"] for row in webarc.rows("campaign", "domains")] == ["a.test", "xn--bea.test"]
    assert "no domain" in campaign(["nothing here"], code=2).err
    assert "growing" in campaign(["a.test"], "--stages", "2M,1M", code=2).err


def test_a_campaign_is_stopped_and_resumed_from_another_process(webarc, serve, campaign):
    gate = Gate()
    first, second = serve(fan(1, after(gate, reply("held")))), serve(fan(1))
    campaign([first.url("/", "a.localhost"), second.url("/", "b.localhost")])
    webarc("campaign", "start", "all")
    scheduler = webarc.start("run", "--once", "--jobs", 1)
    assert gate.reached.wait(PATIENCE)
    wait_until(lambda: len(webarc.rows("capture", "list")) == 2)
    webarc("campaign", "stop", "all")
    scheduler.finish()
    assert second.requests == []
    gate.open()
    work(webarc)
    assert (first.paths, webarc.row("campaign")["domains"]) == (["/", "/0", "/0"], {"harvested": 2})


def test_a_repeat_reads_the_new_list_and_starts_at_the_last_size(webarc, serve, campaign, tmp_path):
    large, old, new = (sized(serve, n).url("/", f"d{n}.localhost") for n in (8, 1, 2))
    campaign([large, old], "--stages", "4K,12K", "--schedule", "quarterly")
    work(webarc)
    (tmp_path / "domains.txt").write_text(f"{large}\n{new}\n")
    run_at(webarc, datetime.now(UTC) + timedelta(days=80))
    assert webarc.row("campaign")["round"] == 1
    run_at(webarc, datetime.now(UTC) + timedelta(days=95))
    assert webarc.row("campaign")["round"] == 2
    expected = {"d8": ("harvested", 2), "d1": ("unlisted", 1), "d2": ("harvested", 1)}
    assert domains(webarc, "state", "stage") == expected
    pauses = webarc.rows("event", "list", "--where", "type=snapshot-paused")
    assert [row["snapshot"] for row in pauses] == [1]
    (tmp_path / "domains.txt").unlink()
    assert "keeps its last list" in webarc("campaign", "start", "all").err
    assert webarc.row("campaign")["domains"] == {"waiting": 2, "unlisted": 1}


def test_a_killed_campaign_goes_on_in_its_stage(webarc, serve, campaign):
    gate, site = Gate(), sized(serve, 10)
    site.routes["/7"] = after(gate, reply("held"))
    campaign([site.url("/", "a.localhost")], "--stages", "4K,1M")
    webarc("campaign", "start", "all")
    scheduler = webarc.start("run")
    assert gate.reached.wait(PATIENCE)
    scheduler.kill()
    gate.open()
    webarc("run", "--once")
    assert domains(webarc, "state", "stage") == {"a": ("harvested", 2)}
    assert (webarc.row("snapshot", "list")["state"], len(set(site.paths))) == ("complete", 11)
    webarc("verify")


def test_new_and_known_sites_join_the_campaigns_collection(webarc, serve, campaign):
    known, new = (serve({"/": page()}).url("/", f"{name}.localhost") for name in ("known", "new"))
    campaign([known], "--collection", "first")
    work(webarc)
    campaign([known, new], "--collection", "country")
    work(webarc)
    sites = webarc.rows("site", "list", "--collection", "country", "--sort", "name")
    assert [sorted(row["collections"]) for row in sites] == [["country", "first"], ["country"]]


def test_a_campaign_follows_its_collection_to_a_new_name_and_to_its_end(webarc, serve, campaign):
    old, new = (serve({"/": page()}).url("/", f"{name}.localhost") for name in ("old", "new"))
    campaign([old], "--collection", "draft", "--collection", "spare")
    work(webarc)
    webarc("collection", "rename", "draft", "country")
    webarc("collection", "dissolve", "spare")
    campaign([old, new])
    work(webarc)
    assert [row["collections"] for row in webarc.rows("site", "list")] == [["country"]] * 2
    assert [row["name"] for row in webarc.rows("collection", "list")] == ["country"]


def test_a_campaign_never_names_a_missing_rule_set(webarc, campaign):
    assert '"ads"' in campaign(["a.localhost"], "--rules", "ads", code=2).err
    webarc("rules", "set", "ads", "--exclude", "/ads/")
    campaign(["a.localhost"], "--rules", "ads")
    assert 'the campaign "all" uses' in webarc("rules", "remove", "ads", code=1).err
    campaign(["a.localhost"], "--rules", "")
    webarc("rules", "remove", "ads")
