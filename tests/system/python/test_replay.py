"""Replay, Memento and CDX, as the library answers them. test_access.py has every role."""

import gzip
import html as markup
import json
import random
import re
from email.utils import format_datetime
from types import SimpleNamespace

import pytest

import webarc
from support import foreign_warc as foreign
from support.replies import head, html, in_turn, page, redirect, reply
from support.shelf import docx, prose

HOST = "http://replay.test"
INSERTED = re.compile(
    rb'<script src="/web/replay.js".*?</script>|<webarc-banner>.*?</webarc-banner>'
)


def ask(store, target, protocol="replay", method="GET", **headers):
    named = {name.replace("_", "-"): value for name, value in headers.items()}
    request = webarc.Request(HOST, target.removeprefix(HOST), method=method, headers=named)
    response = store.answer(protocol, request)
    start, body = response.head, response.body.read()
    assert start.length in (None, len(body))
    return SimpleNamespace(status=start.status, headers=start.headers, body=body)


def follow(store, target):
    for _ in range(5):
        answer = ask(store, target)
        if "Location" not in answer.headers:
            return answer
        target = answer.headers["Location"]
    raise AssertionError(f"{target} goes round")


def link(answer, relation):
    found = re.search(rf'<a rel="{relation}" href="(.*?)"', answer.body.decode())
    return found and markup.unescape(found[1])


def publish(store, url, name="town", **settings):
    snapshot = store.harvest(url, name=name, threshold=100, **settings)
    store.set_rights(name, access="open")
    return snapshot


def test_a_page_changes_only_in_its_links_and_headers_are_made_safe(store, serve):
    text = '<html><head><meta charset=windows-1251><link href="{0}" rel=stylesheet></head>'
    text += '<body>Архив\r\n<a href="{1}">Я</a><img srcset="{2} 2x"></body>'
    sent = {
        "set_cookie": "a=b",
        "strict_transport_security": "max-age=9",
        "content_security_policy": "default-src *",
        "refresh": "60; url=next",
        "link": "<a.css>; rel=preload; as=style",
        "content_encoding": "gzip",
    }
    stored = gzip.compress(
        text.format("a.css", "/next?q=я#end", "//cdn.test/b.png").encode("cp1251")
    )
    css = reply("@import 'b.css'; p{background:url(/c.png)}", content_type="text/css")
    routes = {"/": reply(stored, content_type="text/html", **sent), "/a.css": css}
    site = serve(routes | {"/next": redirect("/a.css#part", 301)})
    publish(store, site.url(), offsite="none")
    store.set_rights("town", holder="Općina <b>")
    capture, url = store.capture(site.url()), site.url()
    at = f"/web/{capture.time:%Y%m%d%H%M%S}"

    answer = ask(store, f"/web/2000/{url}", cookie="a=c")
    links = f"{at}cs_/{url}a.css", f"{at}/{url}next?q=%FF#end", f"{at}im_/http://cdn.test/b.png"
    assert INSERTED.sub(b"", answer.body) == text.format(*links).encode("cp1251")
    assert b"Rights holder: Op&#263;ina &#60;b&#62;" in answer.body
    assert f"{capture.time:%-d %b %Y, %H:%M:%S} UTC".encode() in answer.body
    headers = answer.headers
    assert headers["Content-Type"] == "text/html; charset=windows-1251"
    assert headers["Memento-Datetime"] == format_datetime(capture.time, usegmt=True)
    assert headers["Refresh"] == f"60; url={at}/{url}next"
    assert f"<{at}cs_/{url}a.css>; rel=preload; as=style" in headers.get_all("Link")
    (policy,) = headers.get_all("Content-Security-Policy")
    assert policy.startswith("default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:;")
    for unsafe in "Set-Cookie", "Strict-Transport-Security", "Content-Encoding":
        assert unsafe not in headers
        assert f"X-Archive-Orig-{unsafe}" in headers

    raw = ask(store, f"{at}id_/{url}")
    assert (raw.body, raw.headers["Content-Encoding"]) == (stored, "gzip")
    assert raw.headers["Content-Security-Policy"] == policy
    assert ask(store, f"{at}js_/{url}").body == gzip.decompress(stored)
    assert [found[:7] for found in INSERTED.findall(ask(store, f"{at}if_/{url}").body)] == [
        b"<script"
    ]
    sheet = re.sub(r"/web/\d+", "", ask(store, links[0]).body.decode())
    assert sheet == f"@import 'cs_/{url}b.css'; p{{background:url(im_/{url}c.png)}}"
    moved = ask(store, f"{at}id_/{url}next")
    assert moved.status == 301
    assert re.fullmatch(rf"/web/\d+id_/{url}a.css#part", moved.headers["Location"])

    astray = ask(store, "/a.css", referer=f"{HOST}{at}/{url}", sec_fetch_dest="style")
    assert astray.headers["Location"] == f"{HOST}{at}im_/{url}a.css"
    assert ask(store, "/web/replay.js").headers["Content-Security-Policy"] == policy
    assert ask(store, f"{at}js_/{url}", service_worker="script").status == 403
    wrong = ["/", "/web/", "/web/2026/", "/web/2026/http://a b/", "/web/~/2026/a.test"]
    assert [ask(store, target).status for target in wrong] == [404, 400, 400, 400, 403]


def test_versions_have_permanent_links_a_banner_between_them_and_memento(store, serve):
    site = serve({})
    url, files = site.url(), [docx(prose(number)) for number in range(3)]
    store.update(public_url="https://archive.test/")
    for number, file in enumerate(files):
        site.routes |= {
            "/": html(f"<p>Edition {number}<a href=a.docx></a>"),
            "/a.docx": reply(file),
        }
        publish(store, url)
    captures = list(store.captures(url=url))
    cited = [store.replay_link(capture, "permanent") for capture in captures]
    paths = [each.removeprefix("https://archive.test") for each in cited]
    pages = [ask(store, path) for path in paths]
    assert [re.search(rb"Edition (.)", each.body)[1] for each in pages] == [b"0", b"1", b"2"]
    assert [link(each, "bookmark") for each in pages] == cited
    assert [link(each, "prev") for each in pages] == [None, *paths[:2]]
    assert [link(each, "next") for each in pages] == [*paths[1:], None]
    year = f"{captures[2].time:%Y}"
    for time, edition in [("1999", 0), ("0", 0), (year, 2), ("2", 2), ("9" * 14, 2)]:
        assert ask(store, f"/web/{time}/{url}").headers["Content-Location"] == paths[edition]
    assert re.findall(r'<li><a href="(.*?)"', ask(store, f"/web/*/{url}").body.decode()) == paths

    gate = ask(store, f"/web/{url}", accept_datetime="Thu, 01 Apr 2010 00:00:00 GMT")
    assert (gate.status, gate.headers["Location"]) == (302, HOST + paths[0])
    assert gate.headers["Vary"] == "accept-datetime"
    assert "Memento-Datetime" not in gate.headers
    assert ask(store, f"/web/{url}").headers["Location"] == HOST + paths[2]
    assert ask(store, f"/web/{url}", accept_datetime="2010-04-01").status == 400
    related = {rel: to for to, rel in re.findall(r'<(.*?)>; rel="(.*?)"', pages[0].headers["Link"])}
    assert (related["original"], related["timegate"]) == (url, f"{HOST}/web/{url}")
    timemap = ask(store, related["timemap"])
    assert timemap.headers["Content-Type"] == "application/link-format"
    assert timemap.body.decode().rstrip().split(",\n")[3:] == [
        f'<{HOST}{path}>; rel="{rel}memento"; datetime="{format_datetime(each.time, usegmt=True)}"'
        for path, rel, each in zip(paths, ["first ", "", "last "], captures, strict=True)
    ]

    versions = list(store.document_versions())
    assert [ask(store, version.replay_path).body for version in versions] == files
    store.judge_document(versions[0].id, "accept")
    store.set_rights("town", accepted_only=True)
    withheld = ask(store, versions[1].replay_path)
    assert withheld.status == 404, "another version must not pass for the cited one"
    assert versions[0].replay_path.encode() in withheld.body


def test_redirects_do_not_go_round_and_a_missing_page_offers_what_is_near(store, serve):
    routes = {
        "/": page("acts", "gated", "acts/2026/a", "acts/2026/secret", "gone", "blocked", "z|%7E"),
        "/acts": redirect("/acts/", 301),
        "/acts/": html("<p>All acts"),
        "/z|%7E": reply("Escaped"),
        "/gated": in_turn(
            reply(status=302, location="/gated", set_cookie="in=1"), html("<p>Inside")
        ),
    }
    site = serve(
        routes
        | {path: html(f"<p>{path}") for path in ("/acts/2026/a", "/acts/2026/secret", "/blocked")}
    )
    url = site.url()
    publish(store, url)
    store.set_rights("town", url + "acts/2026/secret", access="closed")
    store.add_block(url + "blocked")
    assert b"All acts" in follow(store, f"/web/1/{url}acts").body
    assert b"Inside" in follow(store, f"/web/1/{url}gated").body
    for spelling in (
        url.replace("http:", "https:"),
        url.replace("//", "/"),
        url.removeprefix("http://"),
    ):
        assert b"All acts" in follow(store, f"/web/1/{spelling}acts/?utm_source=x").body
    for escaped in "z%7C%7E", "z|~":  # as a client would ask again after a redirect
        assert ask(store, f"/web/1/{url}{escaped}").body == b"Escaped"
    gone = ask(store, f"/web/1/{url}gone")
    assert (gone.status, "Memento-Datetime" in gone.headers) == (404, True)
    assert ask(store, f"/web/1/{url}blocked").status == 451

    missing = ask(store, f"/web/1/{url}acts/2026/b?<b>'\"")
    offered = re.findall(r'<li><a href="/web/\d+/(.*?)"', missing.body.decode())
    assert missing.status == 404
    assert sorted(offered) == [url + path for path in ("", "acts/", "acts/2026/a", "gated")]
    assert b"<b>" not in missing.body
    closed, unknown = (ask(store, f"/web/1/{url}acts/2026/{name}") for name in ("secret", "secreu"))
    assert (closed.status, closed.body.replace(b"secret", b"secreu")) == (404, unknown.body)
    assert ask(store, f"/web/1im_/{url}b.png").body == b"Not in the archive\n"


def test_ranges_and_downloads(store, serve, tmp_path):
    film = b"\0\0\0 ftypisom" + random.Random(1).randbytes(200_000)
    name = "attachment; filename*=UTF-8''%C5%BDiv%22.mp4"
    site = serve(
        {
            "/": page("get?id=1"),
            "/get?id=1": reply(film, 200, "video/mp4", content_disposition=name),
        }
    )
    publish(store, site.url())
    capture = store.capture(site.url("/get?id=1"))
    path, size = store.replay_link(capture, "permanent"), len(film)
    whole = ask(store, path)
    assert (whole.body, whole.headers["Accept-Ranges"]) == (film, "bytes")
    parts = {"0-0": (0, 1), "65535-131073": (65535, 131074), "199999-": (199999, size)}
    parts |= {"-5": (size - 5, size), "7-" + "9" * 30: (7, size)}
    for asked, (first, end) in parts.items():
        part = ask(store, path, range=f"bytes={asked}", if_range=whole.headers["ETag"])
        assert (part.status, part.body) == (206, film[first:end])
        assert part.headers["Content-Range"] == f"bytes {first}-{end - 1}/{size}"
    for asked in f"{size}-", "-0":
        beyond = ask(store, path, range=f"bytes={asked}")
        assert (beyond.status, beyond.headers["Content-Range"]) == (416, f"bytes */{size}")
    assert ask(store, path, if_none_match=whole.headers["ETag"]).status == 304
    assert ask(store, path, method="HEAD").status == 200
    (counted,) = store.report("holder")
    assert counted.downloads == 2, "those that began at the start"
    for headers in (
        {"range": "bytes=5-2"},
        {"range": "bytes=0-1,4-5"},
        {"range": "bytes=1-", "if_range": '"x"'},
    ):
        assert ask(store, path, **headers).body == film

    saved = ask(store, store.replay_link(capture, "download")).headers["Content-Disposition"]
    assert saved == "attachment; filename=\"_iv_.mp4\"; filename*=UTF-8''%C5%BDiv%22.mp4"
    (file := tmp_path / "Minutes 1.docx").write_bytes(docx(prose(1)))
    deposited = ask(store, store.deposit(file, "town").replay_path)
    assert deposited.body == file.read_bytes()
    assert deposited.headers["Content-Disposition"].startswith('inline; filename="Minutes 1.docx"')

    with (store.path / capture.file).open("r+b") as warc:
        warc.seek(capture.offset + capture.length - 1000)
        warc.write(b"damage")
    response = store.answer("replay", webarc.Request(HOST, path))
    with pytest.raises(webarc.DamagedError):
        response.body.read(size)


def test_a_token_opens_one_site_to_its_bearer_as_long_as_its_user_may(store, serve):
    sites = {
        name: serve({"/": html(f"<p>Of {name} {prose(1)}<a href=x></a>")})
        for name in ("own", "shut", "open")
    }
    for name, site in sites.items():
        store.harvest(site.url(), name=name)
    store.set_rights("open", access="open")
    store.set_rights("own", access="research")
    url, capture = sites["own"].url(), store.capture(sites["own"].url())
    store.add_user("guest", "reader")
    store.add_user("clerk", "editor")
    store.set_grant("own", "guest", "2999")
    sites["own"].routes["/"] = html("<p>This domain is for sale")
    assert store.harvest("own").verdict == "held"
    starts = {}
    for name in "guest", "clerk":
        store.act_as(name)
        starts[name] = re.match(r"/web/~[^/]+/", store.replay_link(capture))[0]
    store.act_as(None, "administrator")

    def statuses(start):
        return [ask(store, f"{start}2if_/{site.url()}").status for site in sites.values()]

    assert statuses("/web/") == [404, 404, 200]
    assert statuses(starts["guest"]) == statuses(starts["clerk"]) == [200, 404, 200]
    seen = ask(store, f"{starts['guest']}2/{url}")
    assert b"Of own" in seen.body
    assert link(seen, "next") is None
    assert f'href="{starts["guest"]}'.encode() in seen.body
    assert "~" not in link(seen, "bookmark")
    assert seen.headers["Referrer-Policy"] == "no-referrer"
    assert seen.headers["Cache-Control"] == "private, no-store"
    assert [entry.action for entry in store.audit(who="guest")] == ["research download"] * 2
    other = f"2/{sites['open'].url()}"
    assert ask(store, starts["clerk"] + other).headers["Location"] == f"{HOST}/web/{other}"
    for modifier, is_sandboxed in {"": False, "id_": True, "js_": True}.items():
        headers = ask(store, f"{starts['clerk']}2{modifier}/{url}").headers
        assert ("sandbox" in headers.get_all("Content-Security-Policy")) == is_sandboxed
    held = ask(store, f"{starts['clerk']}2/{url}").body
    assert b"for sale" in held
    assert b"This snapshot is held" in held

    parts = starts["guest"].removeprefix("/web/~").removesuffix("/").split(".")
    for index, other in enumerate(["2", "4", "999999999", b"clerk".hex(), "0" * 32]):
        forged = ".".join([*parts[:index], other, *parts[index + 1 :]])
        assert ask(store, f"/web/~{forged}/2/{url}").status == 403
    store.revoke_grant("own", "guest")
    store.set_role("clerk", "reader")
    assert statuses(starts["guest"]) == statuses(starts["clerk"]) == [404, 404, 200]
    store.set_disabled("clerk")
    assert statuses(starts["clerk"]) == [403] * 3


def test_cdx(store, serve):
    paths = ["/A?y=2&x=1", "/a/", "/a/b.css", "/ab"]
    site = serve({"/": page(*paths, "/gone"), **{path: reply(path) for path in paths}})
    hosts = ["town.localhost", "www.town.localhost", "news.town.localhost", "townhall.localhost"]
    port = site.url().split(":")[2].rstrip("/")
    for host in hosts:
        depth = int(host == hosts[0])
        publish(
            store,
            site.url(host=host),
            host,
            depth=depth,
            allow_addresses="127.0.0.1",
            robots="ignore",
        )
    town, key = f"town.localhost:{port}", f"localhost,town:{port})"

    def lines(query):
        answer = ask(store, f"?{query}", "cdx")
        assert answer.status == 200, answer.body
        return answer.body.decode().splitlines()

    def keys(query):
        return [line.removeprefix(key) for line in lines(f"{query}&fl=urlkey")]

    capture = store.capture(site.url("/ab", hosts[0]))
    fields = {"url": capture.url, "mime": "text/plain", "status": "200", "digest": capture.digest}
    stamp = f"{capture.time:%Y%m%d%H%M%S}"
    assert lines(f"url=https://{town}/AB") == [f"{key}/ab {stamp} {json.dumps(fields)}"]
    (line,) = lines(f"url={town}/ab&output=json")
    assert json.loads(line) == fields | {"urlkey": f"{key}/ab", "timestamp": stamp}
    assert keys(f"url={town}/a*") == ["/a", "/a/b.css", "/a?x=1&y=2", "/ab"]
    assert keys(f"url={town}/a/&matchType=prefix") == ["/a/b.css"]
    everything = keys(f"url={town}/ab&matchType=host")
    assert everything == sorted(everything) == keys(f"url={town}/*&sort=reverse")[::-1]
    assert keys(f"url={town}/*&filter=!=status:200&filter=url:gone") == ["/gone"]
    assert keys(f"url={town}/*&filter=~original:.*css$") == ["/a/b.css"]
    assert keys(f"url={town}/*&to=2001") == keys(f"url={town}/*&from=2999") == []
    assert keys(f"url={town}/ab&from={stamp}&to={stamp}") == ["/ab"]
    starts = [site.url(host=host) for host in hosts]
    assert lines(f"url={town}/&closest=2999&fl=url") == starts[1::-1]
    assert set(starts) <= set(lines("url=*.localhost&fl=url"))
    assert lines("url=*.local") == []

    paged, target = [], f"?url={town}/*&fl=urlkey&limit=2"
    while target:
        answer = ask(store, target, "cdx")
        paged += answer.body.decode().split()
        target = re.match(r"<(.*)>|", answer.headers.get("Link", ""))[1]
    assert paged == [key + each for each in everything]
    for wrong in (
        "",
        "matchType=all",
        "from=x",
        "limit=-1",
        "fl=size",
        "filter=~url:(",
        "resumeKey=x",
    ):
        assert ask(store, f"?{wrong}&url={town if wrong else ''}", "cdx").status == 400, wrong
    store.act_as("clerk", "editor")
    assert lines(f"url={town}/ab&fl=filename,offset") == [f"{capture.file} {capture.offset}"]


def test_imported_captures_replay_and_those_without_bytes_are_passed_over(store, tmp_path):
    url, dates = "http://old.test/", [f"{year}-05-01T10:00:00Z" for year in (1999, 2004, 2009)]
    framed = head(content_type="text/css", transfer_encoding="chunked")
    records = [
        foreign.response(url, dates[0], "<p>Early<a href=a.css></a>"),
        foreign.record("response", url + "a.css", dates[0], framed + b"6\r\nurl(b)\r\n0\r\n\r\n"),
        foreign.record("resource", url + "bare.html", dates[0], b"<html><body>Bare</body></html>"),
        foreign.record("revisit", url, dates[1], head(), payload_digest=foreign.sha1(b"lost")),
        foreign.response(url, dates[2], "<p>Late<a href=a.css></a>"),
    ]
    store.update(threshold=100)
    store.import_archives(foreign.write(tmp_path / "old.warc", *records), site="old")
    store.set_rights("old", access="open")
    assert len(list(store.captures(url=url))) == 3
    assert b"Early" in ask(store, f"/web/20040430/{url}").body
    assert b"Late" in ask(store, f"/web/20040601/{url}").body
    assert link(ask(store, f"/web/1999/{url}"), "next") == f"/web/20090501100000/{url}"
    assert ask(store, f"?url={url}&fl=timestamp", "cdx").body == b"19990501100000\n20090501100000\n"
    assert (
        ask(store, f"/web/2cs_/{url}a.css").body == f"url(/web/19990501100000im_/{url}b)".encode()
    )
    bare = ask(store, f"/web/2/{url}bare.html")
    assert bare.headers["Content-Type"].startswith("text/html")
    assert INSERTED.sub(b"", bare.body) == b"<html><body>Bare</body></html>" != bare.body


def test_cdx_lists_more_than_one_batch_in_either_direction(store, tmp_path):
    urls = [f"http://old.test/{path}" for path in ["!", *range(7)] + [*range(7)] * 79 + ["z"]]
    dates = [f"2001-01-01T{number // 60:02}:{number % 60:02}:00Z" for number in range(len(urls))]
    records = [foreign.response(*pair, "", 404) for pair in zip(urls, dates, strict=True)]
    store.import_archives(foreign.write(tmp_path / "old.warc", *records), site="old")
    store.act_as("clerk", "editor")
    expected = sorted(
        f"{url} {re.sub('[-T:Z]', '', date)}" for url, date in zip(urls, dates, strict=True)
    )
    for order, step in ("regular", 1), ("reverse", -1):
        answer = ask(store, f"?url=old.test/*&fl=url,timestamp&sort={order}", "cdx")
        assert answer.body.decode().splitlines() == expected[::step]
        first = ask(store, f"?url=old.test/*&fl=url,timestamp&sort={order}&limit=9", "cdx")
        rest = ask(
            store, re.match("<(.*?)&limit=9(.*)>", first.headers["Link"]).expand(r"\1\2"), "cdx"
        )
        assert first.body + rest.body == answer.body


def test_what_is_pruned_or_erased_is_gone_and_nothing_passes_for_it(store, tmp_path):
    url, years = "http://old.test/", (2001, 2002, 2003)
    files = [docx(prose(year)) for year in years]
    store.update(threshold=100, prune="on-request", copies=2)
    for year, file in zip(years, files, strict=True):
        date = f"{year}-05-01T10:00:00Z"
        records = [
            foreign.response(url, date, f"<p>Edition {year}<a href=a.docx></a>"),
            foreign.response(url + "a.docx", date, file, content_type="application/octet-stream"),
        ]
        store.import_archives(foreign.write(tmp_path / f"{year}.warc.gz", *records), site="old")
    store.set_rights("old", access="open")
    cited = [version.replay_path for version in store.document_versions()]
    token = re.match(r"/web/~[^/]+/", store.replay_link(store.capture(url)))[0]

    def answers(start="/web/"):
        got = [follow(store, path.replace("/web/", start)) for path in cited]
        return [each.body if each.status == 200 else each.status for each in got]

    def listed():
        return ask(store, f"?url={url}a.docx&fl=timestamp", "cdx").body.decode().split()

    assert answers() == files
    assert store.prune("old", confirm=True)
    assert answers() == answers(token) == [404, *files[1:]]
    assert b"Edition 2002" in ask(store, f"/web/20010501100000/{url}").body
    assert listed() == ["20020501100000", "20030501100000"]

    digest = store.capture(url + "a.docx").digest
    store.add_block(digest, "bytes")
    assert answers() == [404, files[1], 451]
    assert answers(token) == [404, *files[1:]]
    store.erase(digest, confirm=True)
    assert answers() == answers(token) == [404, files[1], 451]
    store.lift_block(digest, "bytes")
    assert answers() == answers(token) == [404, files[1], 404]
    assert listed() == ["20020501100000"]
    assert b"2003" not in ask(store, f"/web/timemap/link/{url}a.docx").body
