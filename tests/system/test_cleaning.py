"""Cleaning rules, rule sets, previews and proposals, and the commands of docs/cleaning.md."""

import itertools

import pytest

from support.command import QUICK, flags
from support.guide import Guide
from support.replies import html, page, redirect, reply

STORY = "The council met on 3 May and passed the budget of 120 million after a long debate."
MARKUP = f"""<title>News</title><div class="banner">Buy soap</div><main><p>{STORY}</main>
    <p>Visitors: 4711<img src="/banners/soap.gif"><img src="/logo.gif">"""


def removals(rows):
    return [(row["setting"], row["rule"], row["gone"], row["added"]) for row in rows]


@pytest.mark.engine("sqlite")
@pytest.mark.parametrize(
    ("flag", "rule", "message"),
    [
        ("--cut", "ab(c", "at position 5"),
        ("--cut", "(a+)+b", '"(a+)+b" runs away'),
        ("--replace", r"(\w+\s?)*; => x", "runs away"),
        ("--cut-element", "p:hover", "at position 2"),
        ("--rules", "missing", 'no rule set "missing"'),
    ],
)
def test_a_bad_rule_is_refused(webarc, flag, rule, message):
    assert message in webarc("site", "add", "http://127.0.0.1:1/", flag, rule, code=2).err


def test_a_preview_shows_each_rule_and_the_bytes_stay(webarc, serve):
    site = serve({"/": html(MARKUP + "\x1b[2J\x7f"), "/logo.gif": reply(b"GIF89a\0\1")})
    webarc.harvest(site.url(), cut_element="div.banner", cut="never there")
    more = flags(replace=r"\d{4} => N", keep_element=["main", "title"])
    assert removals(webarc.rows("rules", "preview", site.url(), *more)) == [
        ("replace", r"\d{4} => N", "4711", "N"),
        ("cut-element", "div.banner", "Buy soap", ""),
        ("keep-element", "main, title", "Visitors: N [2J", ""),
    ]
    shown = webarc("rules", "preview", site.url()).out
    assert "--cut-element div.banner\n    News [-Buy soap-] The council met" in shown
    assert "remove 2 of 23 words" in shown
    assert webarc.cat(site.url()).startswith(MARKUP.encode())
    assert "has no text" in webarc("rules", "preview", site.url("/logo.gif"), code=1).err


def test_a_rule_set_is_shared_and_keeps_banners_from_being_fetched(webarc, serve):
    one, other = serve({"/": html(MARKUP)}), serve({"/": html(MARKUP)})
    webarc("rules", "set", "ads", "--exclude", "/banners/", "--cut", "Buy")
    webarc("rules", "set", "ad", "--cut", "x")
    for name, site in ("one", one), ("other", other):
        webarc.harvest(site.url(), rules="ads", name=name)
        assert site.paths == ["/", "/logo.gif"]
    for path in "/banners/soap.gif", "/banners/unseen.gif":
        why = webarc.row("why", one.url(path), "--site", "one")
        assert (why["rule"], why["detail"]) == ("rules", "ads: /banners/")
    changed = webarc.row("rules", "set", "ads", "--unset", "cut", "--cut-element", ".banner")
    assert changed["rules"] == {"exclude": ["/banners/"], "cut-element": [".banner"]}
    assert webarc.row("rules", "preview", other.url())["gone"] == "Buy soap"

    webarc("rules", "remove", "ad")
    assert '"one" uses' in webarc("rules", "remove", "ads", code=1).err
    assert "no rule set" in webarc("harvest", "one", "--rules", "ad", code=2).err
    assert "but not depth" in webarc("rules", "set", "ads", "--depth", "1", code=2).err
    webarc("site", "set", "--where", "name~=o", "--unset", "rules")
    webarc("rules", "remove", "ads")
    assert webarc.rows("rules", "list") == []


def test_a_runaway_is_reported_and_harvests_go_on(webarc, serve):
    count = itertools.count()
    site = serve({"/": lambda _: html(f"<p>{'a' * 50} b {STORY} {next(count)}")})
    webarc.harvest(site.url(), cut="<p>(a+)+b", name="it")
    assert '"<p>(a+)+b" runs away' in webarc("rules", "preview", site.url(), code=2).err
    assert webarc.harvest("it")["state"] == "complete"


def restless_site(serve):
    """Each page has a clock, a counter and banners, and a date of the clock's class that stays."""
    visits = itertools.count(998)
    ads = itertools.cycle(["Buy our soap", "Fly south for less"])

    def answer(request):
        n = next(visits)
        return html(f"""<title>Town</title><div id="side"><span class="date">Friday 10:15:{n}</span>
            </div><div class="ad slot{n}000"><a href="/a"><b>{next(ads)}</b></a></div>
            <img src="/rotation/{n}.gif"><img src="/images/logo.gif?v={n}">
            <h1>{request.path}</h1><p>{STORY} <span class="date">3 May</span> <a href="/b">More</a>
            <p class="foot">All that the town publishes here may be copied freely by anyone, for any
            purpose. Visitors: <b>{n}</b>. Made in 0.{n} seconds""")

    return serve({"/": redirect("/start"), "/start": answer, "/a": answer, "/b": answer})


def test_proposals_calm_a_site_and_spare_its_content(webarc, serve):
    site = restless_site(serve)
    proposals = webarc.rows("rules", "propose", site.url(), *flags(**QUICK))
    assert {(row["setting"], row["value"]) for row in proposals} >= {
        ("cut-element", "div#side span.date"),
        ("cut-element", "div.ad b"),
        ("exclude", "^" + site.url("/rotation/").replace(".", r"\.")),
    }
    rules = [word for row in proposals for word in ("--" + row["setting"], row["value"])]
    assert not any("images" in word for word in rules)
    assert "no cleaning rule" in webarc("site", "try", site.url(), *rules, *flags(**QUICK)).err
    webarc("harvest", site.url(), *rules, *flags(**QUICK))
    gone = " ".join(row["gone"] for row in webarc.rows("rules", "preview", site.url("/a")))
    assert not {"council", "120", "May", "Visitors:", "publishes", "seconds"} & set(gone.split())


@pytest.mark.engine("sqlite")
def test_content_that_differs_is_not_proposed_away(webarc, serve):
    count = itertools.count()

    def article(_):
        n = next(count)
        return html(f'<div class="text">{" ".join(f"w{n}x{i}" for i in range(60 + n))}</div>')

    site = serve({"/": page("random"), "/random": article})
    assert webarc.rows("rules", "propose", site.url(), *flags(**QUICK)) == []


@pytest.mark.engine("sqlite")
def test_the_guide(webarc, serve):
    count = itertools.count(1)
    site = serve({"/": lambda _: html(MARKUP.replace("soap", f"soap{next(count)}"))})
    for name, value in QUICK.items():
        webarc("config", "set", name, value)
    results = Guide("cleaning.md", webarc, {"example.org": site}).run()
    assert any("  --cut-element div.banner\n" in result.err for result in results)
    assert any("[-Buy soap" in result.out for result in results)
