"""The library lives in peace with its host program, and with other threads and processes."""

import subprocess

import pytest

from support import thread_sanitizer
from support.command import Webarc
from support.files import noise
from support.paths import HOSTS
from support.process import PATIENCE, Process, run, wait_until
from support.replies import Gate, after, fan, html, raw, reply, unless_unchanged


def test_a_host_may_use_libcurl_sqlite_and_libxml2_itself(webarc, serve):
    run(HOSTS / "neighbour", "libraries", webarc.store, serve(fan(3)).url())
    assert [row["state"] for row in webarc.rows("snapshot", "list")] == ["complete"] * 2


@pytest.mark.engine("sqlite")
def test_a_child_may_harvest_while_its_parent_does(webarc, serve, tmp_path):
    gate = Gate()
    parents, childs = serve(fan(3) | {"/1": after(gate, reply("held"))}), serve(fan(3))
    child = Webarc(tmp_path / "child")
    arguments = [webarc.store, parents.url(), child.store, childs.url()]
    host = Process(HOSTS / "neighbour", "fork", *arguments, stdin=subprocess.PIPE, bufsize=0)
    webarc.started.append(host)
    assert gate.reached.wait(PATIENCE)
    wait_until(lambda: len(webarc.rows("capture", "list")) == 3)
    host.popen.stdin.write(b"!")
    wait_until(lambda: len(childs.paths) == 4)
    gate.open()
    host.finish()
    for store in (webarc, child):
        assert store.row("snapshot", "list")["captures"] == 5
        store("verify")


def test_a_turkish_locale_changes_nothing(webarc, serve, tmp_path):
    run("localedef", "-i", "tr_TR", "-f", "ISO-8859-9", tmp_path / "tr_TR.ISO-8859-9")
    markup = b"<TITLE>\xcf\xf0\xe0\xe2\xee</TITLE><IMG SRC=I.GIF><LINK REL=ICON HREF=moved>"
    routes = {
        "/robots.txt": reply("USER-AGENT: *\nDISALLOW: /I.GIF\nCRAWL-DELAY: 0.1\n"),
        "/": html(markup, content_type="TEXT/HTML; CHARSET=WINDOWS-1251"),
        "/moved": raw(b"HTTP/1.1 302 Found\r\nLOCATION: /icon\r\n\r\n"),
        "/icon": reply("icon", content_type="IMAGE/GIF", x_robots_tag="NOINDEX"),
    }
    site = serve(routes)
    # glibc's newlocale never frees its copy of LOCPATH.
    (excused := tmp_path / "leaks").write_text("leak:argz_add_sep\n")
    variables = {"LOCPATH": tmp_path, "LSAN_OPTIONS": f"suppressions={excused}"}
    run(HOSTS / "neighbour", "locale", webarc.store, site.url(), env=variables)
    snapshot = webarc.row("snapshot", "list")
    icon = webarc.capture(snapshot, site.url("/icon"))
    assert (snapshot["title"], site.paths) == ("Право", ["/", "/icon", "/moved"])
    assert (icon["media_type"], icon["noindex"]) == ("image/gif", True)
    assert min(site.pauses()) >= 0.1
    webarc("verify")


def twins(serve, count):
    """Sites whose leaves have the same bodies, so that their crawls race to store them."""
    leaves = {f"/{n}": unless_unchanged(reply(noise(3000, seed=n), etag='"1"')) for n in range(100)}
    return [serve(fan(100) | leaves) for _ in range(count)]


def run_threads(webarc, serve, *command):
    sites = twins(serve, 2)
    size = int(run(*command, webarc.store, *(site.url() for site in sites)).out)
    captures = webarc.rows("capture", "list")
    assert (len(captures), size) == (4 * 102, sum(row["size"] for row in captures))
    stored = [row["digest"] for row in captures if row["storage"] == "stored"]
    assert len(stored) == len(set(stored))


def test_two_crawls_and_a_reader_share_a_store(webarc, serve):
    run_threads(webarc, serve, HOSTS / "threads")


@thread_sanitizer.marked
def test_they_do_so_without_a_data_race(webarc, serve):
    run_threads(webarc, serve, *thread_sanitizer.host("threads"))


def test_several_processes_share_a_new_store(webarc, serve):
    harvests = [webarc.start_harvest(site.url(), connections=4) for site in twins(serve, 4)]
    wait_until(lambda: webarc("site", "list", code=None).code == 0)
    while any(harvest.popen.poll() is None for harvest in harvests):
        webarc("verify")
    for harvest in harvests:
        result = harvest.finish()
        assert (result.rows[0]["captures"], result.err) == (102, "")
    webarc("verify")
