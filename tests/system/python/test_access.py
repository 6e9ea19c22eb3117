"""Every role against every access level, on every way out and for every change."""

import contextlib
import re
import tempfile
from pathlib import Path
from types import SimpleNamespace

import pytest

import webarc
from support.foreign_warc import response, write
from support.replies import html, reply
from support.shelf import docx, prose
from support.sweep import sweep

ACTORS = {
    "anonymous": (None, "anonymous"),
    "reader": ("reader", "reader"),
    "researcher": ("o'researcher", "reader"),
    "contributor": ("contributor", "contributor"),
    "editor": ("editor", "editor"),
    "administrator": ("administrator", "administrator"),
}
ALL = set(ACTORS)
ADMINISTRATOR = {"administrator"}
EDITORS = ADMINISTRATOR | {"editor"}
STAFF = EDITORS | {"contributor"}

# Each is a site with one document: the rights that the site is given, and who may see the document.
LEVELS = {
    "default": ({}, STAFF),
    "closed": ({"access": "closed"}, STAFF),
    "research": ({"access": "research"}, STAFF | {"researcher"}),
    "open": ({"access": "open"}, ALL),
    "embargoed": ({"access": "open", "embargo": "2999"}, STAFF),
    "released": ({"access": "open", "embargo": "2001"}, ALL),
    "rejected": ({"access": "open", "accepted_only": True}, STAFF),
    "accepted": ({"access": "open", "accepted_only": True}, ALL),
    "excepted": ({"access": "open"}, STAFF),
    "blockedurl": ({"access": "open"}, ADMINISTRATOR),
    "blockedprefix": ({"access": "open"}, ADMINISTRATOR),
    "blockedbytes": ({"access": "open"}, ADMINISTRATOR),
}


def by_id(rows, thing):
    return [thing.word for row in rows if thing.document in repr(row)]


def exported(store, form, thing):
    """The URLs of its records or lines, with what is blocked if the actor may ask for that."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "out.warc")
        try:
            store.export(form, file, site=thing.site, blocked=True)
        except webarc.DeniedError:
            store.export(form, file, site=thing.site)
        return re.findall(rb'(?:Target-URI:|"url":) (\S+)', file.read_bytes())


def mirrored(store, thing):
    with tempfile.TemporaryDirectory() as folder:
        try:
            store.export(
                "mirror", folder, captures={"url": thing.url}, site=thing.site, blocked=True
            )
        except webarc.DeniedError:
            store.export("mirror", folder, captures={"url": thing.url}, site=thing.site)
        return [path.name for path in Path(folder).glob("*/**/*.*")]


def replayed(store, target, protocol="replay"):
    response = store.answer(protocol, webarc.Request("http://localhost/", target))
    return response.head.status < 400 and (response.head.headers, response.body.read())


def replayed_by_link(store, thing):
    """Whoever has the link needs no handle of the actor's."""
    link = store.replay_link(thing.capture)
    with webarc.Store(store.path) as other:
        return replayed(other, link)


# Each way gives something that holds the document's word, if the actor gets at the document.
PUBLIC_WAYS = {
    "captures": lambda store, it: list(store.captures(site=it.site)),
    "capture": lambda store, it: store.capture(it.url),
    "body": lambda store, it: store.open(it.capture).read(),
    "payload": lambda store, it: store.open(it.capture, "payload").read(),
    "headers": lambda store, it: store.open(it.capture, "headers").read(),
    "text": lambda store, it: store.extract(it.capture).text,
    "diff of captures": lambda store, it: store.diff_captures(it.capture, it.capture) and it.word,
    "documents": lambda store, it: list(store.documents(site=it.site)),
    "document": lambda store, it: store.document(it.document),
    "snippets": lambda store, it: [hit.snippet for hit in store.search(it.word)],
    "hit counts": lambda store, it: [it.word] * store.search(it.word).counts.hits,
    "WARC": lambda store, it: exported(store, "warc", it),
    "CDXJ": lambda store, it: exported(store, "cdxj", it),
    "mirror": mirrored,
    "versions": lambda store, it: list(store.document_versions(site=it.site)),
    "replay": lambda store, it: replayed(store, f"/web/2/{it.url}"),
    "replay link": replayed_by_link,
    "timegate": lambda store, it: replayed(store, f"/web/{it.url}"),
    "timemap": lambda store, it: replayed(store, f"/web/timemap/link/{it.url}"),
    "cdx": lambda store, it: replayed(store, f"?url={it.url}", "cdx"),
}
STAFF_WAYS = {
    "extractions": lambda store, it: list(store.extractions(site=it.site)),
    "preview": lambda store, it: store.preview_rules(it.capture) and it.word,
    "diff of snapshots": lambda store, it: list(store.diff(it.site)),
    "judgements": lambda store, it: by_id(store.judgements(site=it.site), it),
    "duplicates": lambda store, it: list(store.duplicates()),
    "log": lambda store, it: store.open_log(it.site).read(),
    "report": lambda store, it: [it.word] * next(store.report("total", url=it.url)).captures,
}
# These tell only of the address, which a block of bytes does not hide.
ADDRESS_WAYS = {
    "decisions": lambda store, it: list(store.decisions(site=it.site)),
    "why": lambda store, it: store.why(it.url, site=it.site).outcome == "fetched" and it.word,
}
WAYS = PUBLIC_WAYS | STAFF_WAYS | ADDRESS_WAYS


def audience(way, level):
    if way in ADDRESS_WAYS and level == "blockedbytes":
        return STAFF
    return LEVELS[level][1] & (ALL if way in PUBLIC_WAYS else STAFF)


def add_thing(store, server, level):
    word = f"zebra{level}"
    path = f"/{level}/files/{word}.docx"
    server.routes[f"/{level}/"] = html(f'<title>Front</title><a href="{path}">A file</a>')
    server.routes[path] = reply(docx(f"{word} {prose(0, 300)}"), x_word=word)
    store.harvest(server.url(f"/{level}/"), name=level)
    (document,) = store.documents(site=level)
    store.judge_document(document, "accept" if level == "accepted" else "reject")
    if rights := LEVELS[level][0]:
        store.set_rights(level, **rights)
    if level == "excepted":
        store.set_rights(level, document, access="closed")
    if extent := level.partition("blocked")[2]:
        store.set_rights(level, document, access="open")
        store.add_block(document.url.removesuffix(".docx" if extent == "prefix" else ""), extent)
    store.set_grant(level, ACTORS["researcher"][0], "2999")
    return SimpleNamespace(
        site=level, word=word, url=document.url, document=document.id, capture=document.capture
    )


@pytest.fixture
def things(store, serve, database):
    """By level. Both engines get the same SQL, so a sample does for the slower."""
    server = serve({})
    levels = {"research", "accepted", "blockedprefix", *sweep(LEVELS, 1)} if database else LEVELS
    return {level: add_thing(store, server, level) for level in levels}


def who_gets(store, ways, things):
    """The actors who get at a thing's word, by the way and the thing's key."""
    found = {(way, key): set() for way in ways for key in things}
    for actor, identity in ACTORS.items():
        store.act_as(*identity)
        for (way, key), actors in found.items():
            with contextlib.suppress(webarc.NotFoundError, webarc.DeniedError):
                if things[key].word in repr(ways[way](store, things[key])):
                    actors.add(actor)
    return found


def test_every_role_against_every_level_on_every_way_out(store, things):
    found = who_gets(store, WAYS, things)
    assert found == {(way, level): audience(way, level) for way, level in found}


def answer(store, protocol, **arguments):
    request = webarc.Request("http://localhost/", arguments=arguments)
    return store.answer(protocol, request).body.read().decode()


def oai_records(store, _record):
    return answer(store, "oai", verb="ListRecords", metadataPrefix="oai_dc")


def sru_count(store, record):
    """The response repeats the query, so it is the count that tells."""
    xml = answer(store, "sru", version="1.2", operation="searchRetrieve", query=record.word)
    return [record.word] * int(re.search(r"numberOfRecords>(\d+)", xml)[1])


RECORD_LOOK_UPS = {
    "cards": lambda store, it: list(store.cards()),
    "card": lambda store, it: store.card(it.id),
    "record": lambda store, it: store.record(it.id).write(),
    "export": lambda store, it: list(store.export_records()),
}
RECORD_SEARCHES = {
    "snippets": lambda store, it: [hit.snippet for hit in store.search(it.word)],
    "hit counts": lambda store, it: [it.word] * store.search(it.word).counts.hits,
    "SRU": sru_count,
    "SRU by id": lambda store, it: answer(store, "sru", query=f"rec.id = {it.id}"),
}
RECORD_AUDIENCES = [
    (RECORD_LOOK_UPS, {"draft": STAFF, "published": ALL, "withdrawn": STAFF}),
    (RECORD_SEARCHES, {"draft": STAFF, "published": ALL, "withdrawn": set()}),
    ({"OAI-PMH": oai_records}, {"draft": set(), "published": ALL, "withdrawn": set()}),
]


def add_record(store, server, state):
    word = f"okapi{state}"
    store.add_site(server.url(f"/{state}/"), name=state)
    card = store.save_record(
        webarc.Record(title=word, site=state), "published" if state == "withdrawn" else state
    )
    store.mark_records({"id": card.id}, state)
    return SimpleNamespace(id=card.id, word=word)


def test_a_published_record_is_public_though_its_site_is_closed(store, serve):
    records = {state: add_record(store, serve(), state) for state in webarc.RecordState}
    for ways, audiences in RECORD_AUDIENCES:
        found = who_gets(store, ways, records)
        assert found == {(way, state): audiences[state] for way, state in found}
    store.act_as(None, "administrator")
    assert sru_count(store, records["draft"]) == [], "a protocol is anonymous without a named user"


# Who sees any row of each kind, in a store whose one site is open. A new kind must be added here.
KINDS = {
    **dict.fromkeys(["Site", "Capture", "Document", "DocumentVersion"], ALL),
    **dict.fromkeys(["Snapshot", "Decision", "Extraction", "Judgement", "Duplicate"], STAFF),
    **dict.fromkeys(["Event", "Collection", "RuleSet", "Restraint", "Visit", "Rights"], STAFF),
    **dict.fromkeys(["Serial", "Issue", "Campaign", "Domain"], STAFF),
    **dict.fromkeys(["Card", "Revision"], STAFF),
    **dict.fromkeys(["AuditEntry", "Block"], ADMINISTRATOR),
    **dict.fromkeys(["User", "Token"], ADMINISTRATOR | {"reader"}),
    "Grant": STAFF | {"researcher"},
}
NOT_STORED = {"Tally", "RuleProposal", "Difference", "Worker", "Hit", "HitCounts", "Overview"}


@pytest.fixture
def furnished(store, serve, tmp_path):
    """A store with a row of every kind, and the server of its site."""
    files = {f"/{n}.docx": reply(docx(prose(0), stamp=2020 + n)) for n in (1, 2)}
    issues = {f"/2020/{n}.html": html(prose(n)) for n in (1, 2, 3)}
    links = "".join(f"<a href={path}>{path}</a> " for path in files | issues)
    server = serve({"/": html(links), **files, **issues})
    store.harvest(server.url(), name="site", collection="law", serial="yes", probes=0, notes="ours")
    next(store.documents()).accept(reason="ours")
    (tmp_path / "list.txt").write_text("unvisited.test\n")
    store.set_campaign("all", tmp_path / "list.txt")
    store.update_rule_set("ads", cut="advert")
    store.set_restraint("unvisited.test")
    store.start_visit("site")
    store.set_rights("site", access="open")
    store.attach_agreement(tmp_path / "list.txt", "site")
    store.set_grant("site", ACTORS["researcher"][0], "2999", note="ours")
    store.add_block(server.url("/gone"))
    store.add_user("reader", "reader")
    store.add_token("reader")
    return server


def test_who_sees_each_kind_of_row(store, furnished):
    kinds = {kind.__name__: kind for kind in webarc.Row.__subclasses__()}
    found = {name: set() for name in kinds.keys() - NOT_STORED}
    for actor, identity in ACTORS.items():
        store.act_as(*identity)
        for name in found:
            if rows := list(store.query(kinds[name])):
                found[name].add(actor)
            assert actor in STAFF or "ours" not in repr(rows)
    assert found == KINDS


@pytest.mark.engine("sqlite")
def test_a_withheld_field_cannot_be_asked_about(store, furnished):
    assert len(list(store.sites(notes__starts="ou"))) == 1
    store.act_as(None)
    for query in ({"notes__starts": "ou"}, {"sort": "contact"}):
        with pytest.raises(webarc.DeniedError, match="only staff"):
            store.sites(**query)
    with pytest.raises(webarc.DeniedError, match="only staff"):
        store.search("act", address="127.0.0.1")
    assert store.site("site").settings == {}


def calls(store, server, folder):
    """Each call that needs a role: who may make it, and its action in the audit log, if any."""
    file, document = folder / "sites.csv", next(store.documents()).id
    file.write_text("url\nhttp://imported.test/\n")
    (records := folder / "records.csv").write_text("title,creator\nImported,Agency\n")
    archive = write(folder / "old.warc", response("http://old.test/", "2010-05-04", "old"))
    outside = store.save_record(webarc.Record(title="Outside", identifier="http://outside.test/"))
    return [
        (STAFF, "record add", lambda: store.save_record(webarc.Record(title="Mine"))),
        (STAFF, "record publish", lambda: store.mark_records({"title": "Mine"}, "published")),
        (EDITORS, "record withdraw", lambda: store.mark_records({"id": outside.id}, "withdrawn")),
        (STAFF, None, lambda: store.draft_record("site")),
        (STAFF, "record add", lambda: store.import_records(records)),
        (ALL, None, store.public_settings),
        (STAFF, None, store.criteria),
        (STAFF, None, lambda: list(store.export_sites())),
        (STAFF, None, lambda: store.open_agreement("site")),
        (STAFF, None, lambda: store.report("holder")),
        (STAFF, None, store.overview),
        (STAFF, None, lambda: store.site_settings("site")),
        (EDITORS, None, store.settings),
        (EDITORS, None, lambda: store.try_site("site", max_urls=1)),
        (EDITORS, None, store.retry_extractions),
        (EDITORS, None, store.publish),
        (EDITORS, "queue pause", lambda: store.pause_visit("site")),
        (EDITORS, "queue move", lambda: store.move_visit("site")),
        (EDITORS, "queue start", lambda: store.start_visit("site")),
        (EDITORS, "queue stop", lambda: store.stop_visit("site")),
        (EDITORS, "document reject", lambda: store.judge_document(document, "reject")),
        (EDITORS, "document undo", lambda: store.judge_document(document, "undo")),
        (EDITORS, "document accept", lambda: store.judge_documents({}, "accept", reason="all")),
        (EDITORS, "document deposit", lambda: store.deposit(file, "site")),
        (EDITORS, "document review", store.review_documents),
        (EDITORS, "document criteria", lambda: store.set_criteria("All.")),
        (EDITORS, "rights set", lambda: store.set_rights("site", holder="Press")),
        (EDITORS, "rights set", lambda: store.set_all_rights(webarc.Site, {}, agreement="1")),
        (EDITORS, "rights attach", lambda: store.attach_agreement(file, "site")),
        (EDITORS, "rights set", lambda: store.set_rights("site", "x.test/", access="open")),
        (EDITORS, "rights unset", lambda: store.remove_rights("site", "x.test/")),
        (EDITORS, "rights grant", lambda: store.set_grant("site", "guest", "2999")),
        (EDITORS, "rights revoke", lambda: store.revoke_grant("site", "guest")),
        (EDITORS, "site set", lambda: store.set_serial_pattern("site", "{year}/{n}.html")),
        (EDITORS, "site set", lambda: store.update_site("site", serial="no")),
        (EDITORS, "site set", lambda: store.update_sites({}, depth=2)),
        (EDITORS, "harvest", lambda: server.routes.update(EMPTIED) or store.harvest("site")),
        (EDITORS, "snapshot reject", lambda: store.reject_snapshot("site", 2)),
        (EDITORS, "snapshot approve", lambda: store.approve_snapshot("site", 2)),
        (EDITORS, "site retire", lambda: store.retire_site("site")),
        (EDITORS, "site reinstate", lambda: store.reinstate_site("site")),
        (EDITORS, "site add", lambda: store.add_site("http://added.test/")),
        (EDITORS, "site import", lambda: store.import_sites(file)),
        (EDITORS, "import", lambda: store.import_archives(archive)),
        (EDITORS, "collection add", lambda: store.ensure_collection("new")),
        (EDITORS, "collection remove", lambda: store.move_sites({}, source="law")),
        (EDITORS, "collection dissolve", lambda: store.dissolve_collection("new")),
        (EDITORS, "rules set", lambda: store.update_rule_set("ads", cut="banner")),
        (EDITORS, "rules remove", lambda: store.remove_rule_set("ads")),
        (ADMINISTRATOR, "site set", lambda: store.update_site("site", allow_addresses="::1")),
        (
            ADMINISTRATOR,
            "document reject",
            lambda: store.judge_document(document, "reject", who="other"),
        ),
        (ADMINISTRATOR, "config set", lambda: store.update(depth=1)),
        (ADMINISTRATOR, "restraint slow", lambda: store.set_restraint("slow.test", delay=5)),
        (ADMINISTRATOR, "restraint lift", lambda: store.lift_restraint("slow.test")),
        (ADMINISTRATOR, "campaign set", lambda: store.set_campaign("all", depth=1)),
        (ADMINISTRATOR, "campaign start", lambda: store.start_campaign("all")),
        (ADMINISTRATOR, "campaign stop", lambda: store.stop_campaign("all")),
        (ADMINISTRATOR, "rights block", lambda: store.add_block(server.url("/x"))),
        (ADMINISTRATOR, "rights lift", lambda: store.lift_block(server.url("/x"))),
        (ADMINISTRATOR, "user add", lambda: store.add_user("new", "reader")),
        (ADMINISTRATOR, "user set", lambda: store.set_role("new", "editor")),
        (ADMINISTRATOR, "user password", lambda: store.set_password("new", None)),
        (ADMINISTRATOR, "user token", lambda: store.add_token("new")),
        (ADMINISTRATOR, "user disable", lambda: store.set_disabled("new")),
        (ADMINISTRATOR, "export", lambda: store.export("wacz", folder / "all", blocked=True)),
        (ADMINISTRATOR, None, store.index),
        (ADMINISTRATOR, None, store.verify),
        (ADMINISTRATOR, "reindex", store.reindex),
        (ADMINISTRATOR, None, store.prune),
        (ADMINISTRATOR, "config set", lambda: store.update(prune="on-request")),
        (ADMINISTRATOR, "site set", lambda: store.update_site("site", copies=1)),
        (ADMINISTRATOR, "prune", lambda: store.prune(confirm=True)),
        (ADMINISTRATOR, "rights block", lambda: store.add_block(NO_FILES, "bytes")),
        (ADMINISTRATOR, "prune erase", lambda: store.erase(NO_FILES, confirm=True)),
        (ADMINISTRATOR, "backup", lambda: store.backup(folder / "vault")),
        (ADMINISTRATOR, None, lambda: store.run(once=True, collection="law")),
    ]


NO_FILES = "sha256:" + "0" * 64
EMPTIED = {"/": html("This domain is for sale")}


def test_each_change_needs_its_role_and_is_in_the_audit_log(store, furnished, tmp_path):
    table, log = calls(store, furnished, tmp_path), store.audit()
    list(log)
    for allowed, action, call in table:
        lowest = next(actor for actor in ACTORS if actor in allowed)
        for actor in ("anonymous", "researcher", "contributor", "editor"):
            store.act_as(*ACTORS[actor])
            if actor not in allowed:
                with pytest.raises(webarc.DeniedError):
                    call()
        store.act_as(*ACTORS[lowest])
        call()
        store.act_as(None, "administrator")
        log = store.audit(after=log.token)
        entries = {(entry.who, entry.action) for entry in log}
        assert (lowest, action) in entries if action else not entries


@pytest.mark.engine("sqlite")
def test_a_contributor_makes_no_site_even_of_their_own_record(store):
    store.act_as(*ACTORS["contributor"])
    card = store.save_record(webarc.Record(title="Mine", identifier="http://outside.test/"))
    with pytest.raises(webarc.DeniedError, match="add a site"):
        store.make_site(card)


def test_anybody_reads_the_public_settings_and_no_others(store):
    store.update(repository_name="State archive", depth=7)
    store.act_as(None)
    assert dict(store.public_settings()) == {"repository-name": "State archive", "delay": "0"}


@pytest.mark.engine("sqlite")
def test_only_an_administrator_learns_whether_a_file_that_a_setting_names_exists(store, tmp_path):
    store.add_site("http://site.test/", name="site")
    card = store.save_record(webarc.Record(title="Outside", identifier="http://outside.test/"))
    (there := tmp_path / "there").write_text("")
    calls = [
        lambda **it: store.add_site("http://new.test/", **it),
        lambda **it: store.update_site("site", **it),
        lambda **it: store.update_sites({}, **it),
        lambda **it: store.harvest("site", **it),
        lambda **it: store.try_site("site", **it),
        lambda **it: store.try_site("http://new.test/", **it),
        lambda **it: store.make_site(card, **it),
        lambda **it: store.export("warc", tmp_path / "out", **it),
        lambda **it: store.update(**it),
    ]
    for call in calls:
        store.act_as(*ACTORS["editor"])
        refusals = set()
        for path in (there, tmp_path / "missing"):
            with pytest.raises(webarc.DeniedError) as refusal:
                call(cookies=path)
            refusals.add(str(refusal.value))
        assert len(refusals) == 1
        store.act_as(*ACTORS["administrator"])
        with pytest.raises(webarc.InvalidError, match=r"cookies: cannot read .*No such file"):
            call(cookies=tmp_path / "missing")
    with pytest.raises(webarc.InvalidError, match="Is a directory"):
        store.update(ca_file=tmp_path)
    with pytest.raises(webarc.InvalidError, match="not executable"):
        store.update(on_event=there)
    assert [site.name for site in store.sites()] == ["site"]


def test_administrators_cannot_lock_themselves_out(store):
    store.add_user("chief", "administrator")
    store.act_as("chief")
    for change in (lambda: store.set_role("chief", "reader"), lambda: store.set_disabled("chief")):
        with pytest.raises(webarc.DeniedError, match="another administrator"):
            change()
    assert (store.user("chief").role, store.user("chief").disabled) == ("administrator", None)


def test_an_id_finds_what_the_actor_may_see(store, furnished):
    document = next(store.documents())
    version = store.document_version(document.id)
    assert version.id == f"{document.id}.{document.version}"
    finds = [
        (lambda: store.document_version(version.id).capture, version.capture),
        (lambda: store.document(version.id).id, document.id),
        (lambda: store.capture(version.capture, site="site").url, document.url),
    ]
    store.add_site("http://other.test/", name="other")
    with pytest.raises(webarc.NotFoundError):
        store.capture(version.capture, site="other")
    with pytest.raises(webarc.NotFoundError):
        store.document(f"{document.id}.9")
    store.act_as(None)
    assert [find() for find, _ in finds] == [found for _, found in finds]
    store.act_as(None, "administrator")
    store.remove_rights("site")
    assert list(store.rights()) == []
    store.act_as(None)
    for find, _ in finds:
        with pytest.raises(webarc.NotFoundError):
            find()
