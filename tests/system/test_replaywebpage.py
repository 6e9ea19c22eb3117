"""ReplayWeb.page shows an exported WACZ in Chromium, with the site and the store gone."""

import re
import zipfile

import pytest

from support.paths import SOURCE
from support.process import wait_until
from support.replies import head, html, raw, reply, unless_unchanged

pytestmark = [pytest.mark.tooling, pytest.mark.engine("sqlite")]

PACKAGE = SOURCE / "tests/system/replaywebpage/node_modules/replaywebpage"
PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" width="37" height="5"/>'
ARTICLE = "/News/?page=2&id=7"
BULK = [f"/News/{n}?{'x' * 700}" for n in range(400)]  # These spread the index over three blocks.
TEXT = "The council met on Monday and agreed on the budget."
REVISED = TEXT + " It meets again in May."
# The element frames a page that only the service worker serves, and soon gives up on reloading it.
START_WORKER = """
    return navigator.serviceWorker.register("/replay/sw.js?serveIndex=1").then(async (entry) => {
        while (entry.active?.state !== "activated")
            await new Promise((resolve) => setTimeout(resolve, 20));
    });
"""
SHOWN = """
    const within = (root) => [...root.querySelectorAll("*")].flatMap((each) =>
        each.shadowRoot ? within(each.shadowRoot)
        : each.contentDocument ? [each.contentDocument, ...within(each.contentDocument)] : []);
    const page = within(document).find((each) => each.querySelector("#news"));
    if (page?.readyState !== "complete")
        return null;
    const news = page.querySelector("#news");
    return [news.innerText, page.defaultView.getComputedStyle(news).color,
            [...page.images].map((image) => image.naturalWidth)];
"""


def article(text):
    links = "".join(f"<a href={path}></a>" for path in BULK)
    return html(f"<link rel=stylesheet href=/s><p id=news>{text}<img src=/a><img src=/z>{links}")


def in_ranges(content):
    def answer(request):
        if request.method == "HEAD":
            return raw(head(content_length=len(content), accept_ranges="bytes"))
        asked = re.fullmatch(r"bytes=(\d+)-(\d*)", request.headers.get("range", ""))
        if not asked:
            return reply(content, content_type="application/zip", accept_ranges="bytes")
        first, last = int(asked[1]), min(int(asked[2] or len(content)), len(content) - 1)
        place = f"bytes {first}-{last}/{len(content)}"
        return reply(content[first : last + 1], 206, "application/zip", content_range=place)

    return answer


def script(name):
    return reply((PACKAGE / name).read_bytes(), content_type="text/javascript")


def test_a_page_of_a_second_snapshot(webarc, serve, browser, tmp_path):
    if not PACKAGE.exists():
        pytest.skip("ReplayWeb.page is missing")
    picture = reply(PICTURE, content_type="image/svg+xml")
    style = reply("p { color: rgb(1, 2, 3) }", content_type="text/css", etag='"1"')
    embeds = {"/a": picture, "/z": picture, "/s": unless_unchanged(style)}
    site = serve({ARTICLE: article(TEXT), **embeds}, address="127.0.0.2")
    site.routes.update(dict.fromkeys(BULK, reply()))
    first = webarc.harvest(site.url(ARTICLE))
    site.routes[ARTICLE] = article(REVISED)
    second = webarc.harvest(first["site"])
    assert second["not_modified"] == 1
    assert second["duplicates"] >= 2
    webarc("export", "--format", "wacz", "--output", tmp_path / "2.wacz", "--snapshot", 2)
    with zipfile.ZipFile(tmp_path / "2.wacz") as wacz:
        assert wacz.read("indexes/index.idx").count(b'"offset"') == 3
    site.routes.clear()
    webarc.start_afresh()

    address = site.url(ARTICLE).replace("&", "&amp;")
    element = f'<replay-web-page source="/2.wacz" url="{address}"></replay-web-page>'
    viewer = serve(
        {
            "/": html(f'<script src="/ui.js"></script>{element}'),
            "/blank": html(""),
            "/ui.js": script("ui.js"),
            "/replay/ui.js": script("ui.js"),
            "/replay/sw.js": script("sw.js"),
            "/replay/sw.js?serveIndex=1": script("sw.js"),
            "/2.wacz": in_ranges((tmp_path / "2.wacz").read_bytes()),
        }
    )
    browser.open(viewer.url("/blank"))
    browser.run(START_WORKER)
    browser.open(viewer.url())
    wait_until(lambda: browser.run(SHOWN))
    assert browser.run(SHOWN) == [REVISED, "rgb(1, 2, 3)", [37, 37]]
