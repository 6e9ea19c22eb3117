"""Session ids, tracking parameters and mirrors do not make a URL new."""

import uuid

import pytest

from support.replies import page, redirect, reply

TOKEN = "9f8e7d6c5b4a39281706f5e4d3c2b1a0"


def asked_for(webarc, serve, *links, **settings):
    site = serve({"/": page(*links)})
    webarc.harvest(site.url(), **settings)
    return site.paths[1:]


@pytest.mark.parametrize(
    ("link", "asked"),
    [
        (f"a?PHPSESSID={TOKEN}", "/a"),
        (f"a;jsessionid={TOKEN}.node1?b=1", "/a?b=1"),
        (f"a?z=1&PHPSESSID={TOKEN}&b=%20", "/a?z=1&b=%20"),
        (f"a?z=1;PHPSESSID={TOKEN};b", "/a?z=1;b"),
        ("(S(lit3py55t21z5v55vlm25s55))/a.aspx", "/a.aspx"),
        ("a?utm_source=x&id=7&fbclid=y", "/a?id=7"),
        ("a?sid=42&session_id=spring2024&session=7", "/a?sid=42&session_id=spring2024&session=7"),
        (f"a?id={TOKEN}&&b", f"/a?id={TOKEN}&&b"),
        ("a;version=2/?", "/a;version=2/?"),
    ],
)
def test_noise_is_dropped_and_all_else_stays_as_it_is(webarc, serve, link, asked):
    assert asked_for(webarc, serve, link) == [asked]


def test_a_site_can_add_and_take_back_rules(webarc, serve):
    links = ["a?visit=1&x_y=2", "a?VISIT=2", "b?utm_term=1", "c/~12/d?e=1"]
    rules = {"ignore_params": "visit,x_*", "keep_params": "utm_term", "strip": r"/~\d+"}
    assert asked_for(webarc, serve, *links, **rules) == ["/a", "/b?utm_term=1", "/c/d?e=1"]


def test_a_url_is_found_as_it_was_linked(webarc, serve):
    site = serve({"/": page("a?utm_source=x"), "/a": reply("text")})
    webarc.harvest(site.url())
    assert webarc.cat(site.url("/a?utm_source=y")) == b"text"
    assert webarc.why(site.url("/a?utm_source=y")) == ("fetched", "site")


def test_a_site_that_insists_on_its_session_id_gets_it(webarc, serve):
    def insist(request):
        path, _, query = request.path.partition("?")
        return page(f"next?{query}") if query else redirect(f"{path}?PHPSESSID={len(site.paths)}")

    site = serve({"/robots.txt": reply(), "*": insist})
    webarc.harvest(site.url())
    assert site.paths == ["/", "/?PHPSESSID=1", "/next", "/next?PHPSESSID=3"]


@pytest.mark.parametrize("target", ["", "=127.0.0.1:{port}"])
def test_a_mirror_is_fetched_once_from_the_site(webarc, serve, target):
    mirror, site = serve(), serve()
    site.routes["/"] = page("a", mirror.url("/a"), mirror.url("/b"))
    alias = f"127.0.0.1:{mirror.port}" + target.format(port=site.port)
    webarc.harvest(site.url(), aliases=alias, offsite="none")
    assert (site.paths, mirror.connections) == (["/", "/a", "/b"], [])
    assert webarc.why(mirror.url("/b")) == ("fetched", "site")


def test_the_first_alias_of_a_mirror_holds(webarc, serve):
    mirror, site, other = serve(), serve(), serve()
    site.routes["/"] = page(mirror.url("/a"))
    aliases = [f"127.0.0.1:{mirror.port}=127.0.0.1:{each.port}" for each in (site, other)]
    webarc.harvest(site.url(), aliases=",".join(aliases))
    assert (site.paths, other.connections) == (["/", "/a"], [])


@pytest.mark.parametrize("token", [f"sid={TOKEN}", f"s={TOKEN}", f"sessionid={uuid.UUID(TOKEN)}"])
def test_a_random_value_that_the_links_of_a_page_share_is_a_session(webarc, serve, token):
    assert asked_for(webarc, serve, f"a?{token}", f"b?c=1&{token}") == ["/a", "/b?c=1"]


def test_random_values_that_differ_choose_content(webarc, serve):
    links = [f"/story?sid={TOKEN}{n}" for n in range(3)]
    assert asked_for(webarc, serve, *links) == links


def test_a_site_that_sends_a_page_without_a_session_back_to_the_start(webarc, serve):
    start = page("a?PHPSESSID=1")
    routes = {"/": start, "/a": redirect("/?PHPSESSID=2"), "/a?PHPSESSID=2": reply("inside")}
    site = serve(routes)
    webarc.harvest(site.url())
    assert site.paths == list(routes)
