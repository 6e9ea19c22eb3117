"""The scheduler's queue, steering it from another process, restraints and on-event."""

import json
import signal

import pytest

from support.guide import Guide
from support.process import PATIENCE, wait_until
from support.replies import Gate, after, fan, page, reply


def add(webarc, url, name, *flags):
    webarc("site", "add", url, "--name", name, "--delay", 0, "--retries", 0, *flags)


def states(webarc):
    return [(row["site"], row["state"]) for row in webarc.rows("snapshot", "list")]


@pytest.fixture
def held(webarc, serve):
    """A site "a" whose crawl waits at a gate, once its start page is stored."""
    gate = Gate()
    site = serve(fan(3) | {"/0": after(gate, reply("held"))})
    add(webarc, site.url(), "a")
    return site, gate


def reach(webarc, gate):
    assert gate.reached.wait(PATIENCE)
    wait_until(lambda: len(webarc.rows("capture", "list")) == 2)


def test_visits_go_in_the_order_of_the_queue(webarc, serve):
    for name in "abc":
        add(webarc, serve({"/": page()}).url(), name, "--schedule", "never")
    webarc("queue", "start", "a", "b", "c")
    webarc("queue", "move", "a", "b")
    webarc("queue", "move", "c")
    assert [row["site"] for row in webarc.rows("queue", "list", "--sort", "position")] == list(
        "abc"
    )
    assert "3 sites harvested" in webarc("run", "--once", "--jobs", 1).out
    assert states(webarc) == [(name, "complete") for name in "abc"]


def test_two_schedulers_visit_each_site_once(webarc, serve):
    site = serve({"*": reply("page")})
    for number in range(12):
        add(webarc, site.url(f"/{number}/"), f"s{number}")
    for scheduler in [webarc.start("run", "--once", "--jobs", 3) for _ in range(2)]:
        scheduler.finish()
    assert site.paths == sorted(f"/{number}/" for number in range(12))


def test_hosts_on_one_address_share_its_connections(webarc, serve):
    site = serve({"*": after(0.15, reply("page"))})
    webarc("config", "set", "allow-addresses", "127.0.0.1")
    webarc("config", "set", "address-connections", 2)
    for number in range(8):
        add(webarc, site.url("/", f"h{number}.localhost"), f"s{number}")
    webarc("run", "--once")
    assert (len(site.requests), site.most_at_once()) == (16, 2)


def test_sites_on_one_host_share_its_delay(webarc, serve):
    site = serve({"*": reply("page")})
    for name in "ab":
        add(webarc, site.url(f"/{name}/"), name, "--delay", 0.15)
    webarc("run", "--once", "--jobs", 1)
    assert min(site.pauses()) >= 0.15


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGKILL])
def test_the_next_run_resumes_what_a_stopped_one_left(webarc, held, stop):
    _, gate = held
    scheduler = webarc.start("run")
    reach(webarc, gate)
    assert webarc.row("queue")["state"] == "running"
    scheduler.signal(stop)
    scheduler.finish(0 if stop == signal.SIGTERM else -stop)
    gate.open()
    webarc("run", "--once")
    assert (states(webarc), webarc.rows("queue")) == ([("a", "complete")], [])


def test_another_process_pauses_and_starts_a_crawl(webarc, held):
    _, gate = held
    webarc.start("run")
    reach(webarc, gate)
    webarc("queue", "pause", "a")
    wait_until(lambda: webarc.row("queue")["state"] == "paused")
    assert states(webarc) == [("a", "paused")]
    gate.open()
    webarc("queue", "start", "a")
    wait_until(lambda: states(webarc) == [("a", "complete")])


@pytest.mark.parametrize("verbs", [["stop"], ["pause", "stop"]])
def test_stopping_ends_the_snapshot_with_what_it_has(webarc, held, verbs):
    _, gate = held
    harvest = webarc.start_harvest("a")
    reach(webarc, gate)
    webarc("queue", verbs[0], "a")
    harvest.finish(3)
    for verb in verbs[1:]:
        webarc("queue", verb, "a")
    snapshot = webarc.row("snapshot", "list")
    assert (snapshot["state"], snapshot["reason"]) == ("partial", "it was stopped with 3 URLs left")
    assert "not in the queue" in webarc("queue", "stop", "a", code=1).err


@pytest.mark.parametrize("target", ["news.localhost", "127.0.0.0/24"])
def test_a_restraint_slows_a_domain_or_an_address_as_a_whole(webarc, serve, target):
    site = serve()
    site.routes["/"] = page(embeds=[site.url("/a", "img.news.localhost"), "b"])
    webarc("config", "set", "allow-addresses", "127.0.0.1")
    webarc("restraint", "slow", target, 0.3)
    webarc.harvest(site.url("/", "www.news.localhost"), connections=4)
    first, *_, last = site.requests
    assert (len(site.requests), last.arrived - first.arrived > 3 * 0.3) == (5, True)


def test_a_running_crawl_heeds_an_exclusion(webarc, serve):
    site = serve(fan(2000))
    harvest = webarc.start_harvest(site.url(), delay=0.05)
    wait_until(lambda: len(site.paths) > 2)
    webarc("restraint", "exclude", "127.0.0.1", "--note", "asked")
    (snapshot,) = harvest.finish().rows
    assert snapshot["refused"] == {"restraint": 2001 - len(site.paths)}
    assert webarc.row("restraint")["note"] == "asked"
    webarc("restraint", "lift", "127.0.0.1")
    assert webarc.rows("restraint") == []


def test_on_event_gets_each_later_event_as_json(webarc, serve, tmp_path):
    add(webarc, serve({"/": reply(status=404)}).url(), "$(touch oops); `x`")
    program, told = tmp_path / "tell me; now", tmp_path / "told"
    program.write_text(f"#!/bin/sh\ncat >> {told}\nexit 1\n")
    assert "not executable" in webarc("config", "set", "on-event", program, code=2).err
    program.chmod(0o755)
    webarc("config", "set", "on-event", program)
    assert "on-event: its exit code was 1" in webarc("run", "--once", code=3).err
    webarc.harvest(serve({"/": page()}).url())
    events = [json.loads(line) for line in told.read_text().splitlines()]
    assert events == webarc.rows("event", "list")[1:]
    assert [event["type"] for event in events[:2]] == ["snapshot-started", "snapshot-failed"]


def test_the_national_preset_needs_a_way_to_complain(webarc, serve):
    site = serve(fan(1) | {"/robots.txt": reply("User-agent: *\nDisallow: /")})
    settings = {"preset": "national", "user_agent": "bot (+https://library.test/)"}
    assert "user-agent" in webarc.start_harvest(site.url(), preset="national").finish(2).err
    assert "from" in webarc.start_harvest(site.url(), **settings).finish(2).err
    assert site.requests == []
    assert webarc.harvest(site.url(), **settings, **{"from": "a@library.test"})["number"] == 1
    assert site.paths == ["/", "/0"]


def test_many_visits_are_steered_by_flags(webarc, dead_url):
    for name in "abcd":
        add(webarc, dead_url + name, name, "--collection", "law" if name < "d" else "art")
    webarc("site", "retire", "c")
    assert webarc("queue", "start", "--collection", "law").out == "Done for 2 sites.\n"
    assert webarc("queue", "pause", "--where", "name>a").out == "Done for 1 site.\n"
    visits = {row["site"]: row["state"] for row in webarc.rows("queue", "list")}
    assert visits == {"a": "waiting", "b": "paused"}
    for neither_or_both in ([], ["a", "--collection", "law"]):
        assert "either name" in webarc("queue", "stop", *neither_or_both, code=2).err
    webarc("queue", "stop", "--collection", "law")
    assert webarc.rows("queue", "list") == []


def test_the_documents_preset_keeps_no_images(webarc, serve):
    files = {"/": page("a.pdf", embeds=["logo"]), "/a.pdf": reply("%PDF-1.4"), "/logo": reply("x")}
    assert webarc.harvest(serve(files).url(), preset="documents")["refused"] == {"keep": 1}


def test_the_manuals_complaints(webarc):
    webarc("config", "set", "delay", "0")
    Guide("scheduling.md", webarc).run("Complaints")
    assert [row["target"] for row in webarc.rows("restraint")] == ["192.0.2.0/24"]
