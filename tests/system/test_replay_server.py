"""Replay through `serve` and `view`, and in Chromium."""

import contextlib
import http.client
import json
import re
import signal
import struct
import zlib
from urllib.parse import urlsplit

import pytest

from support import ministry
from support.corpus import Corpus
from support.likeness import look_at, strays
from support.process import PATIENCE, wait_until
from support.replies import html, page, reply
from support.serving import Serving
from support.sweep import FULL, sweep

# Of the pages that a browser compares. Each is a test, so that several can run at once.
SHARES = 24 if FULL else 1


def get(address, target, host=None):
    with contextlib.closing(http.client.HTTPConnection(address, timeout=PATIENCE)) as link:
        link.request("GET", target, headers={"Host": host} if host else {})
        response = link.getresponse()
        return response.status, response.headers, response.read()


@contextlib.contextmanager
def started(webarc, *arguments, lines=1, **options):
    """Gives the addresses in the first lines that the command prints."""
    process = webarc.start(*arguments, **options)
    printed = b"".join(process.popen.stdout.readline() for _ in range(lines)).decode()
    yield re.findall(r"http://\S+", printed)
    process.signal(signal.SIGINT)
    assert process.finish().err == ""


def test_only_the_replay_host_serves_harvested_bytes(webarc, serve):
    site = serve({"/": page("a%2Fb//c?d=%26"), "/a%2Fb//c?d=%26": reply("odd", x_empty="")})
    webarc.harvest(site.url(), name="town")
    webarc("rights", "set", "town", "--access", "open")
    target = f"/web/2/{site.url('/a%2Fb//c?d=%26')}"
    with contextlib.closing(Serving(webarc)) as server:
        own = server.address.replace("127.0.0.1", "replay.localhost")
        assert server.ask(target).headers["Location"] == f"http://{own}{target}"
        assert get(server.address, target, own)[::2] == (200, b"odd")
        assert get(server.address, "/oai?verb=Identify", own)[0] == 404
        refused = server.ask(target, "POST", bytes(2**20 + 1), Host=own)
        assert (refused.status, "sandbox" in refused.headers["Content-Security-Policy"]) == (
            413,
            True,
        )
        assert (
            json.loads(server.ask(f"/cdx?url={site.url()}&output=json").body)["url"] == site.url()
        )

    listeners = "--listen", "127.0.0.1:0", "--replay-listen", "127.0.0.2:0"
    with started(webarc, "serve", *listeners, lines=2) as printed:
        main, replay = (urlsplit(url).netloc for url in printed)
        assert get(main, target)[1]["Location"] == f"http://{replay}{target}"
        assert get(replay, target)[::2] == (200, b"odd")
        assert get(replay, "/search?q=odd")[0] == 404

    webarc("config", "set", "replay-url", "https://pages.test/old/")
    with contextlib.closing(Serving(webarc)) as server:
        assert server.ask(target).headers["Location"] == f"https://pages.test/old{target}"
        assert b'href="/old/web/' in get(server.address, f"/web/2/{site.url()}", "pages.test")[2]
    webarc("config", "set", "public-url", "https://pages.test:8443/")
    assert "a host name of its own" in webarc("serve", "--listen", "0", code=2).err


def test_view_shows_a_closed_harvest_and_harvest_names_it(webarc, serve, tmp_path):
    site = serve({"/": html("<p>Our town")})
    last = webarc("harvest", site.url(), "--name", "town", "--delay", "0").out.splitlines()[-1]
    assert last.endswith(" view town")
    (opener := tmp_path / "opener").write_text(f'#!/bin/sh\necho "$1" > {tmp_path}/opened\n')
    opener.chmod(0o755)
    with started(webarc, "view", env={"BROWSER": str(opener)}) as (link,):
        opened, parts = tmp_path / "opened", urlsplit(link)
        wait_until(lambda: opened.exists() and opened.read_text() == f"{link}\n")
        assert parts.hostname == "127.0.0.1"
        assert b"Our town" in get(parts.netloc, parts.path)[2]
        assert get(parts.netloc, re.sub("/~[^/]+", "", parts.path))[0] == 404
    assert webarc.rows("rights", "list") == []
    webarc("site", "add", site.url("/new"), "--name", "new")
    assert "no captures yet" in webarc("view", "new", code=1).err


def png(width):
    def chunk(data):
        return struct.pack(">I", len(data) - 4) + data + struct.pack(">I", zlib.crc32(data))

    parts = [
        b"IHDR" + struct.pack(">IIBxxxx", width, 1, 8),
        b"IDAT" + zlib.compress(bytes(width + 1)),
        b"IEND",
    ]
    return reply(b"\x89PNG\r\n\x1a\n" + b"".join(map(chunk, parts)), content_type="image/png")


BUSY = """<!doctype html><meta name=referrer content=unsafe-url><title>Busy</title><body>
<link rel=stylesheet href=/busy.css integrity="sha256-47DEQpj8HBSa+/TImW+5JCeuQeRkm5NMpJWZG3hSuFU=">
<script type=module src=/main.js></script><p id=out></p><div id=box></div><script>
const far = "%s", at = (n) => far + "/" + n + ".png";
const add = (tag) => document.body.appendChild(document.createElement(tag));
add("meta").name = "referrer";
document.body.lastChild.content = "unsafe-url";
add("img").src = at(1);
add("img").setAttribute("src", "/" + 2 + ".png");
add("img").srcset = at(3) + " 1x, " + at(3) + "?a,b 9x";
add("img").src = location.origin + "/" + 4 + ".png";
add("div").innerHTML = "<img alt='a>b' src=" + at(5) + ">";
document.write("<img src='", at(6), "'>");
box.style.cssText = "height:9px";
box.style.backgroundImage = "url(" + at(7) + ")";
add("style").textContent = "p{background:url('" + at(8) + "')}";
const request = new XMLHttpRequest();
request.open("GET", far + "/one.txt", false);
request.send();
document.cookie = "theme=dark; path=/";
window.done = fetch("/two.txt").then((r) => r.text()).then((t) => out.append(request.response, t));
</script>"""


@pytest.mark.tooling
@pytest.mark.engine("sqlite")
def test_what_a_script_builds_stays_in_the_archive(webarc, serve, browser):
    site = serve({f"/{width}.png": png(width) for width in range(1, 9)})
    site.routes |= {
        "/one.txt": reply("one "),
        "/two.txt": reply("two"),
        "/busy.css": reply("body{color:rgb(1,2,3)}", content_type="text/css"),
        "/main.js": reply("import '/lib.js'", content_type="text/javascript"),
        "/lib.js": reply("document.title = 'Imported'", content_type="text/javascript"),
        "/busy": html(BUSY % site.url().rstrip("/")),
        "/framed": html("<frameset cols=*><frame src=one.txt></frameset>"),
        "/strict": reply(
            "<html xmlns='http://www.w3.org/1999/xhtml'><head/><body><p>Strict</p></body></html>",
            content_type="application/xhtml+xml",
        ),
    }
    site.routes["/"] = page(*site.routes)
    webarc.harvest(site.url(), name="busy", offsite="none")
    webarc("rights", "set", "busy", "--access", "open", "--holder", "Busy Ltd")
    site.close()
    with started(webarc, "view") as (link,):
        with_token = link.removesuffix(site.url())
        public = re.sub("/~[^/]+", "", with_token)
        for address in with_token + site.url(), public + site.url().removeprefix("http://"):
            browser.open(address + "busy")
            browser.run("return done")
            seen = browser.run(
                "return [document.title, getComputedStyle(document.body).color, document.cookie]"
            )
            assert seen == ["Imported", "rgb(1, 2, 3)", "theme=dark"]
            assert browser.text == "one two"
            assert browser.run("return [...document.images].map(i => i.naturalWidth)") == [
                1,
                2,
                3,
                4,
                5,
                6,
            ]
            browser.run("location.href = arguments[0]", site.url("/one.txt"))
            browser.wait_for("location.pathname.endsWith('one.txt')")
            requests = browser.requests()
            assert {urlsplit(each["url"]).netloc for each in requests} == {urlsplit(link).netloc}
            assert {"7.png", "8.png"} <= {each["url"].rpartition("/")[2] for each in requests}
            told = [each["url"] for each in requests if "~" in each["headers"].get("Referer", "")]
            # For inline styles Chromium heeds no policy, but those requests have the token anyway.
            assert {url.rpartition("/")[2] for url in told} <= {"7.png", "8.png"}
            assert all("/web/~" in url for url in told)
            assert browser.driver.get_cookies() == []

        for path in "/framed", "/strict", "/":
            browser.open(with_token + site.url(path))
            banner = browser.run(
                "return document.querySelector('webarc-banner').shadowRoot.querySelector('aside')"
            )
            assert banner.size["height"] > 0
            assert "Rights holder: Busy Ltd" in banner.get_property("textContent")

        live = serve({"/": reply("live")})
        escape = (
            "const i = new Image(), a = document.createAttribute('src'); a.value = arguments[0];"
        )
        browser.run(escape + "i.setAttributeNode(a); return i.decode().catch(() => 0)", live.url())
        assert live.paths == []
        assert any("Content Security Policy" in line for line in browser.complaints())

        browser.open(with_token.removesuffix("/") + "id_/" + site.url("/busy"))
        browser.requests()
        browser.run("location.href = arguments[0]", live.url())
        wait_until(lambda: live.paths)
        assert [
            each for each in browser.requests() if "~" in each["headers"].get("Referer", "")
        ] == []


@pytest.mark.tooling
@pytest.mark.engine("sqlite")
@pytest.mark.parametrize("share", range(SHARES))
def test_the_ministry_and_the_corpus_look_as_they_did_with_their_servers_down(
    webarc, serve, browser, share
):
    corpus = serve({})
    corpus.routes = Corpus()
    paths = {"/sqlite/atomiccommit.html", *corpus.routes.pages(3)[share::SHARES]}
    seeds = [corpus.url(path) for path in paths]
    noise = "document.querySelectorAll('.banner, .clock').forEach(each => each.remove());"
    with ministry.running() as sample:
        webarc.harvest(sample.url, sample.journal, name="ministry", offsite="none")
        pages = webarc.rows(
            "capture", "list", "--where", "media_type=text/html", "--where", "status=200"
        )
        urls = [
            sample.url,
            sample.journal,
            *sweep([each["url"] for each in pages], 2)[share::SHARES],
        ]
        webarc.harvest(*seeds, name="corpus", depth=0, offsite="none")
        live = {url: look_at(browser, url, noise) for url in urls + seeds}
    corpus.close()
    browser.requests()
    assert any(width > 0 for look in live.values() for width, _ in look["images"])
    assert re.search("[а-я]", live[sample.journal]["text"])
    for name in "ministry", "corpus":
        webarc("rights", "set", name, "--access", "open")
    with started(webarc, "serve", "--listen", "0", lines=2) as (main, replay):
        origin = replay.removesuffix("/web/.")
        browser.open(f"{main}web/2/{sample.url}")
        assert browser.driver.current_url.startswith(origin)
        browser.requests()
        for url, look in live.items():
            assert look_at(browser, f"{origin}/web/2/{url}", noise) == look, url
            assert strays(browser, origin) == []
