"""What a host program hears of a crawl, and how it steers one."""

import subprocess

import pytest

from support.paths import HOSTS
from support.process import PATIENCE, Process
from support.replies import Gate, after, fan, page, reply


class Host:
    """hosts/callbacks.c, and the lines that it has printed."""

    def __init__(self, store, url):
        self.process = Process(HOSTS / "callbacks", store, url, stdin=subprocess.PIPE, bufsize=0)
        self.lines = []

    def read_until(self, start):
        while line := self.process.popen.stdout.readline().decode():
            self.lines.append(line.rstrip("\n"))
            if line.startswith(start):
                return
        pytest.fail(f"no line starts with {start}: {self.lines} {self.process.finish(None).err}")

    def order(self, letter):
        """Returns once the crawl's thread has had two looks at its task."""
        self.process.popen.stdin.write(letter.encode())
        self.read_until("obeyed")
        if letter == "p":
            self.read_until("progress")
            self.read_until("progress")

    def finish(self):
        self.lines += self.process.finish().out.splitlines()
        return self

    def said(self, kind):
        return [line.split(" ", 1)[1] for line in self.lines if line.startswith(kind + " ")]


@pytest.fixture
def host(webarc):
    def start(url):
        started = Host(webarc.store, url)
        webarc.started.append(started.process)
        return started

    return start


def test_each_capture_is_told_once_in_order_and_can_be_read(webarc, serve, host):
    site = serve(fan(300))
    host(site.url()).finish()
    second = host(site.url()).finish()
    captures = webarc.rows("capture", "list", "--snapshot", 2)
    assert len(captures) == 302
    assert second.said("capture") == [f"{row['url']} {row['size']}" for row in captures]


def test_the_filter_is_asked_once_for_each_url_that_the_rules_take(webarc, serve, host):
    other = serve()
    start = page("a", "refuse", "/outside", embeds=[other.url("/refuse.png")])
    site = serve({"/in/": start, "/in/a": page("refuse", "a")})
    asked = host(site.url("/in/")).finish().said("filter")
    rules = {"/in/": "seed", "/in/a": "site", "/in/refuse": "site"}
    expected = [f"{site.url(path)} {rule}" for path, rule in rules.items()]
    assert sorted(asked) == sorted([*expected, other.url("/refuse.png") + " embed"])
    assert (site.paths, other.connections) == (["/in/", "/in/a"], [])
    assert webarc.why(site.url("/in/refuse")) == ("refused", "filter")
    assert webarc.row("snapshot", "list")["state"] == "complete"


def test_the_answer_of_a_filter_that_cancels_does_not_count(webarc, serve, host):
    site = serve({"/": page("cancel")})
    assert host(site.url()).finish().said("end") == ["cancelled"]
    assert webarc.why(site.url("/cancel")) == ("waiting", "site")
    assert webarc.harvest(site.url())["number"] == 1
    assert site.paths == ["/", "/cancel"]


def test_the_log_tells_of_the_snapshot_and_of_failures(webarc, serve, host):
    site = serve(fan(2) | {"/1": reply(status=503)})
    done = host(site.url()).finish()
    name = webarc.row("site", "list")["name"]
    assert done.said("info") == [f"{name}: snapshot 1 {end}" for end in ("has begun", "is partial")]
    assert done.said("warning") == [site.url("/1") + ": the server answered 503"]


@pytest.mark.parametrize(("order", "end", "asked"), [("r", "done", 6), ("c", "cancelled", 2)])
def test_a_paused_crawl_ends_its_transfer_and_starts_no_other(serve, host, order, end, asked):
    gate = Gate()
    site = serve(fan(5) | {"/0": after(gate, reply("held"))})
    running = host(site.url())
    assert gate.reached.wait(PATIENCE)
    running.order("p")
    gate.open()
    running.read_until("capture " + site.url("/0"))
    for _ in range(3):
        running.read_until("progress")
    assert site.paths == ["/", "/0"]
    running.order(order)
    assert running.finish().said("end") == [end]
    assert len(site.paths) == asked
