"""A store with MARKUP in all that was harvested or typed, and the address of each of its pages."""

import re
from html import escape
from urllib.parse import quote

from support.office import rtf
from support.replies import html, reply
from support.web import MARKUP, File, Visitor, routes, settled

NAME = MARKUP.replace("/", "")
WORDS = " ".join(f"word{number}" for number in range(200))
# They answer with a redirect or a file.
NO_PAGES = {
    "/copy",
    "/copy/{capture}",
    "/staff/document/{document}/next",
    "/staff/rights/agreement",
}


def plant_journal(webarc, serve):
    """A site of that NAME, whose second snapshot is held."""
    text = escape(MARKUP)
    issues = {f"/2020/{n}.html": html(f"issue {n}") for n in (1, 2, 4)}
    links = "".join(f'<a href="{to}">a</a>' for to in [*issues, f"/?{text}", f"/no{text}"])
    start = html(f"<title>{text}</title><p>{text}</p>{links}")
    site = serve({"/": start, "*": reply("?", 404, NAME), **issues})
    webarc("rules", "set", NAME, "--cut", MARKUP)
    described = ["publisher", "contact", "notes", "classification", "external_id", "user_agent"]
    typed = dict.fromkeys(described, MARKUP) | {"collection": NAME, "rules": NAME}
    typed |= {"exclude": f"/no|{MARKUP}", "replace": f"issue=>{MARKUP}"}
    webarc.harvest(site.url(), name=NAME, serial="yes", probes=0, **typed)
    site.routes["/"] = html(f"<title>{text}</title>For sale: x{text}")
    webarc.harvest(NAME, serial="no", code=3)
    webarc("queue", "start", NAME)
    domains = webarc.store.parent / "domains.txt"
    domains.write_text("unvisited.test\n")
    webarc("campaign", "set", NAME, domains)

    old, new = (row["id"] for row in webarc.rows("capture", "list", "--where", f"url={site.url()}"))
    own = quote(NAME, safe="")
    tabs = "/settings /cleaning /issues /snapshot/1 /snapshot/1/log /snapshot/2/changes"
    tabs += f" /snapshot/1/why?url={site.url('/no')}{quote(MARKUP, safe='')}"
    tabs += f" /snapshot/2/words?old={old}&new={new}"
    return [
        f"/site/{own}",
        f"/versions?url={site.url()}",
        *(f"/staff/{kind}/{own}" for kind in ("site", "collection", "campaign", "rule-set")),
        *(f"/staff/site/{own}{tab}" for tab in tabs.split()),
    ]


def plant_press(webarc, serve, staff):
    """The site "press", with two like documents. The first is accepted, and has a record."""
    saved = f"attachment; filename*=UTF-8''{quote(MARKUP[:10])}.rtf"
    files = {
        f"/{x}{quote(MARKUP[:12])}": reply(rtf(f"{WORDS} {x}{MARKUP}"), content_disposition=saved)
        for x in "ab"
    }
    links = "".join(f'<a href="{url}">Paper {escape(MARKUP)}</a>' for url in files)
    site = serve({"/": html(f"<title>{escape(MARKUP)}</title>{links}"), **files})
    webarc.harvest(site.url("/"), name="press", publisher=MARKUP, classification="=" + MARKUP)
    first, _ = (row["id"] for row in webarc.rows("document", "list"))
    staff.post("/staff/documents/criteria", criteria=MARKUP)
    judged = staff.submit(staff.get(f"/staff/document/{first}"), "Accept", why=MARKUP)
    record = webarc.row("record", "list")["id"]
    terms = f"description={MARKUP}", f"date={MARKUP}", "source=javascript:1"
    webarc("record", "edit", record, *terms)
    rule = {"holder": MARKUP, "agreement": MARKUP, "file": File(MARKUP[:12], b"signed")}
    staff.post("/staff/rights/rule?site=press", rule)
    webarc("rights", "grant", "press", "reader", "2999", "--note", MARKUP)
    webarc("rights", "block", "https://a.test/", "--reason", MARKUP, "--requester", MARKUP)
    return [judged.target, f"/record/{record}", f"/staff/record/{record}"]


def plant_work(staff):
    """The pages of an import's preview, of a trial and of a decision on many."""
    rows = f"url\tname\t{MARKUP[1:]}\na.test\t{MARKUP[1:]}\tx\n"
    started = [
        staff.post("/staff/sites/import", file=File(f"{MARKUP[-22:]}.tsv", rows.encode())),
        staff.post(f"/staff/site/{quote(NAME, safe='')}/try"),
        staff.post("/staff/documents/all?site=none", ruling="reject"),
    ]
    return [settled(staff, shown).target for shown in started]


def plant(webarc, serve, server):
    """Gives the paths, as the administrator sees them. A route that has none among them fails."""
    staff = Visitor(server).log_in("administrator")
    for setting in ("legal-basis", "repository-name"):
        webarc("config", "set", setting, MARKUP)
    for user in ("editor", "administrator"):
        webarc("user", "token", user, "--label", MARKUP)
    marked = quote(MARKUP)
    public = "/ /search?q=paper&fields=1 /sites /crawler /account /account/tokens /login /staff"
    lists = (
        "queue settings sites sites/new sites/import collections journals campaigns rule-sets"
        " documents?all=1 documents/judgements documents/criteria records records/new?site=press"
        " rights rights/rule?site=press rights/grants rights/blocks user?name=editor audit reports"
        " reports?section=holder reports?section=attention"
        f" documents/deposit?site={marked} users?name.contains={marked}"
    )
    paths = [*public.split(), *(f"/staff/{path}" for path in lists.split())]
    paths += plant_journal(webarc, serve) + plant_press(webarc, serve, staff) + plant_work(staff)
    paths = [path.removeprefix(staff.prefix) for path in paths]
    lacking = routes_without(paths)
    assert lacking == NO_PAGES, f"a new page needs a path here: {lacking ^ NO_PAGES}"
    return paths


def routes_without(paths):
    pages = {r["path"] for r in routes() if (r["method"], r["manner"]) == ("GET", "page")}
    patterns = {page: re.sub("{.*?}", "[^/?]+", page) + r"(\?.*)?" for page in pages}
    return {page for page in pages if not any(re.fullmatch(patterns[page], p) for p in paths)}
