"""Each of the library's allocations fails in turn. Leaks show under `tests/run --sanitize`."""

import gzip

import pytest

from support.paths import HOSTS
from support.process import run
from support.replies import html, redirect, reply, unless_unchanged
from support.sweep import sweep

ERR_MEMORY = -12
SHARES = 4
START = """<meta charset=windows-1251><title>Start</title><meta name=a content=b>
<link rel=stylesheet href=a.css><a href=old></a><a href=private></a><img src=twin>"""
ROUTES = {
    "/robots.txt": reply("User-agent: *\nDisallow: /private\n"),
    "/": unless_unchanged(html(START, content_type="text/html", etag='"1"')),
    "/a.css": reply(
        gzip.compress(b"p { background: url(image) }"),
        content_type="text/css",
        content_encoding="gzip",
    ),
    "/old": redirect("image"),
    "/image": reply("pixels"),
    "/twin": reply("pixels"),
}


def starve(webarc, site, doomed):
    webarc.start_afresh()
    *numbers, message = run(HOSTS / "starve", webarc.store, site.url(), doomed).out.split(" ", 3)
    return *map(int, numbers), message


@pytest.mark.parametrize("share", range(SHARES))
def test_the_want_of_memory_is_a_clean_error(webarc, serve, share):
    site = serve(ROUTES)
    allocations, whole_size, status, _ = starve(webarc, site, 0)
    assert (status, allocations > 500) == (0, True)
    failures = 0
    for doomed in sweep(range(1 + share, allocations + 1, SHARES), 6, seed=share):
        _, size, status, message = starve(webarc, site, doomed)
        # Some allocations can be done without, and then the result must be whole.
        if status == 0:
            assert size == whole_size, doomed
        else:
            assert (status, "out of memory" in message) == (ERR_MEMORY, True), (doomed, message)
            failures += 1
        assert webarc.harvest(site.url())["state"] == "complete", doomed
        assert webarc.cat(site.url("/image")) == b"pixels", doomed
        webarc("verify")
    assert failures > 0
